package m22

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// tableRow checks the limits of the bias and the variance on a subspace. A zero is resolved against the
// target's squared norm there, or against the variance of the noise.
func tableRow(row func(s setting) (v numerics.Degrees, bias, variance float64)) oracles.Check {
	return oracles.Limits(func(c *oracles.Case) oracles.Sequences {
		s := drawSetting(c, 1, 2, 3)
		v, bias, variance := row(s)
		return oracles.Sequences{
			Ladder: s.balanced(s.ladder(func(n int) float64 { return 2 * numerics.TestErrorCost(n) })),
			Trial: func(d int, rng *rand.Rand) []float64 {
				x, model := s.design(rng, d), s.model(d)
				return []float64{model.BiasOn(v)(x), model.VarianceOn(v)(x)}
			},
			Parts: []oracles.Part{
				{Name: "bias", Limit: bias, Scale: v.Sum(s.energy), Bridge: func(d int) float64 { return v.Sum(s.equivalent(d).Bias) }},
				{Name: "variance", Limit: variance, Scale: s.sigma2, Bridge: func(d int) float64 { return v.Sum(s.equivalent(d).Variance) }},
			},
		}
	}).Weighing(2)
}

var tableLow = oracles.Claim{
	ID:         "m22/table-1/low",
	Title:      "The degrees below ℓ are learned exactly",
	Where:      "Table 1, row 1",
	Statement:  `On the degrees below $ℓ$, the bias and the variance both tend to 0.`,
	Hypotheses: theorem3Hypotheses,
	Note:       repairedAssumption1c,
	Uses:       []string{"m22/bias-variance-split"},
	Check: tableRow(func(s setting) (numerics.Degrees, float64, float64) {
		return numerics.Degrees{From: 0, To: s.ell - 1}, 0, 0
	}),
}

var tableLevel = oracles.Claim{
	ID:         "m22/table-1/level",
	Title:      "Degree ℓ is learned in part",
	Where:      "Table 1, row 2",
	Statement:  `On degree $ℓ$, the bias tends to $F_ℓ^2 B + F_{>ℓ}^2 V$ and the variance to $σ^2 V$.`,
	Hypotheses: theorem3Hypotheses,
	Note:       repairedAssumption1c,
	Uses:       []string{"m22/bias-variance-split", "m22/lemma-7/eq-62", "m22/lemma-7/eq-63", "m22/lemma-7/eq-64"},
	Check: tableRow(func(s setting) (numerics.Degrees, float64, float64) {
		b, v := s.biasAndVariance()
		return numerics.Degrees{From: s.ell, To: s.ell}, s.f2()*b + s.f2Above()*v, s.sigma2 * v
	}).Weighing(4),
}

var tableHigh = oracles.Claim{
	ID:         "m22/table-1/high",
	Title:      "The degrees above ℓ are not learned at all",
	Where:      "Table 1, row 3",
	Statement:  `On the degrees above $ℓ$, the bias tends to $F_{>ℓ}^2$ and the variance to 0.`,
	Hypotheses: theorem3Hypotheses,
	Note:       repairedAssumption1c,
	Uses:       []string{"m22/bias-variance-split"},
	Check: tableRow(func(s setting) (numerics.Degrees, float64, float64) {
		return numerics.DegreesAbove(s.ell), s.f2Above(), 0
	}),
}

var spikyComponent = oracles.Claim{
	ID:         "m22/spiky-component",
	Title:      "The spikes with which the solution interpolates have no weight",
	Where:      "Section 4.1",
	Statement:  `$‖P_{>ℓ} \hat{f}‖^2 → 0$ in probability, also at $λ = 0^+$.`,
	Hypotheses: []string{uniformCovariates, levelRatio, assumption1a, assumption1b, assumption1c, assumptions2And3},
	Note:       `$0^+$ is $λ = 10^{−4}$, far below the kernel's own ridge $μ_{>ℓ}$. ` + repairedAssumption1c,
	Uses:       []string{"m22/table-1/high"},
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, 1, 2, 3)
		s := setting{r, generators.Kernel(c, r.ell), generators.Target(c, r.ell+1), c.Real("sigma2", 0, 1), 1e-4}
		high := numerics.DegreesAbove(s.ell)
		return oracles.Sequence{
			Ladder: s.riskLadder(),
			Trial: func(d int, rng *rand.Rand) float64 {
				return s.model(d).DistanceOn(high, func(int) float64 { return 0 })(s.design(rng, d))
			},
			Bridge: func(d int) float64 { return high.Sum(s.equivalent(d).Fitted) },
			Scale:  s.f2Above() + s.sigma2,
		}
	}),
}
