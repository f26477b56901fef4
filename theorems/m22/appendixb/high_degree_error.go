package appendixb

import (
	"math"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func highDegreeError() []oracles.Claim {
	parts := func(c *oracles.Case) (mean, a, b float64) {
		s := smallSetting(c).withTarget(c)
		r := s.everyTarget()
		return r.meanError(s.above()), meanSquare(r.on(s.above(), r.target)), meanSquare(r.on(s.above(), r.solution))
	}
	const terms = `With $a = E ‖P_{>ℓ} f_*‖^2$ and $b = E ‖P_{>ℓ} \hat{f}‖^2$, `
	split := oracles.Claim{
		ID: "m22/eq-53", Title: "The error above degree ℓ from the two norms", Where: "Appendix B.2, eq 53",
		Statement:  terms + `$E ‖P_{>ℓ}(f_* − \hat{f})‖^2 = a + b + 2\sqrt{ab}$.`,
		Hypotheses: anyDesign(randomTarget),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Cause:        equalsForAtMost,
			Reason:       `The cross term is only bounded by $2\sqrt{ab}$, by Cauchy–Schwarz, and it is negative.`,
			Confirmation: unitExample + `With one point and $β_* = 1$, $a = 2$ and $b = 4/15$: the left side is 26/15, and the right side is about 3.73.`,
			Repair:       `Write $≤$ for $=$. In eq 53 both directions are needed: $|E ‖P_{>ℓ}(f_* − \hat{f})‖^2 − a − b| ≤ 2\sqrt{ab}$.`,
			Consequence:  `None: $b = o_P(1)$ still gives Proposition 3(b).`,
		},
		Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
			mean, a, b := parts(c)
			return mean, a + b + 2*math.Sqrt(a*b)
		}).Costing(targetsCost),
	}
	return []oracles.Claim{split, split.Corrected(terms+`$|E ‖P_{>ℓ}(f_* − \hat{f})‖^2 − a − b| ≤ 2\sqrt{ab}$.`,
		oracles.IntegralBound(func(c *oracles.Case) (gap, bound float64) {
			mean, a, b := parts(c)
			return math.Abs(mean - a - b), 2 * math.Sqrt(a*b)
		}).Costing(targetsCost))}
}
