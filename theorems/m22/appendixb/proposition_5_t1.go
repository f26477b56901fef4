package appendixb

import (
	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func equation65() []oracles.Claim {
	sides := func(c *oracles.Case) (left, right float64) {
		domain, d, ell := generators.Domain(c), c.Int("d", 3, 8), c.Int("ell", 1, 2)
		energy := append(make([]float64, ell), c.Reals("F2", c.Int("degrees", 2, d+1-ell), 0, 10)...)
		variances := domain.Xi(d, energy)
		for k, variance := range variances {
			left += domain.Dim(d, k) * variance * variance
		}
		return left, floats.Sum(energy) * floats.Max(variances)
	}
	printed := oracles.Claim{
		ID: "m22/eq-65", Title: "The variance of the target's squared norm", Where: "Appendix B.3.1, eq 65",
		Statement:  `$∑_{k≥ℓ} ∑_s F_{d,k}^4/B(d,k)^2 = ∑_{k≥ℓ} F_{d,k}^2 · \max_{k≥ℓ} F_{d,k}^2/B(d,k)$.`,
		Hypotheses: []string{randomTarget},
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Cause:        equalsForAtMost,
			Reason:       `Replacing each $F_{d,k}^2/B(d,k)$ by the largest makes the sum larger.`,
			Confirmation: unitExample + `The left side is 5/3 and the right side 3.`,
			Repair:       writeAtMost,
			Consequence:  onlyBoundIsUsed,
		},
		Check: oracles.Identity(sides).Costing(stepCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$∑_{k≥ℓ} ∑_s F_{d,k}^4/B(d,k)^2 ≤ ∑_{k≥ℓ} F_{d,k}^2 · \max_{k≥ℓ} F_{d,k}^2/B(d,k)$.`,
		oracles.Inequality(sides).Costing(stepCost))}
}
