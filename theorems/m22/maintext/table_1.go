package maintext

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// tableRow gives the limits of the bias and the variance on a subspace. A zero is resolved against the
// target's squared norm there, or against the variance of the noise.
func tableRow(row func(s models.Setting) (v numerics.Degrees, bias, variance float64)) func(*oracles.Case) oracles.Sequences {
	return func(c *oracles.Case) oracles.Sequences {
		s := models.DrawSetting(c, 1, 2, 3)
		v, bias, variance := row(s)
		return oracles.Sequences{
			Ladder: s.Balanced(s.Ladder(func(n int) float64 { return 2 * price.TestError(n) })),
			Trial: func(d int, rng *rand.Rand) []float64 {
				x, model := s.Design(rng, d), s.Model(d)
				return []float64{model.BiasOn(v)(x), model.VarianceOn(v)(x)}
			},
			Parts: []oracles.Part{
				{Name: "bias", Limit: bias, Scale: v.Sum(s.Energy), Bridge: func(d int) float64 { return v.Sum(s.Equivalent(d).Bias) }},
				{Name: "variance", Limit: variance, Scale: s.Sigma2, Bridge: func(d int) float64 { return v.Sum(s.Equivalent(d).Variance) }},
			},
		}
	}
}

var tableLow = oracles.Claim{
	ID:         "m22/table-1/low",
	Title:      "The degrees below ℓ are learned exactly",
	Where:      "Table 1, row 1",
	Statement:  `On the degrees below $ℓ$, the bias and the variance both tend to 0.`,
	Hypotheses: models.Theorem3Hypotheses,
	Note:       models.RepairedAssumption1c,
	Uses:       []string{"m22/bias-variance-split"},
	Quantity:   `the error on the degrees below $ℓ$`,
	Check: oracles.Limits(tableRow(func(s models.Setting) (numerics.Degrees, float64, float64) {
		return numerics.Degrees{From: 0, To: s.Ell - 1}, 0, 0
	})).Weighing(2),
}

var tableLevel = oracles.Claim{
	ID:         "m22/table-1/level",
	Title:      "Degree ℓ is learned in part",
	Where:      "Table 1, row 2",
	Statement:  `On degree $ℓ$, the bias tends to $F_ℓ^2 B + F_{>ℓ}^2 V$ and the variance to $σ^2 V$.`,
	Hypotheses: models.Theorem3Hypotheses,
	Note:       models.RepairedAssumption1c,
	Uses:       []string{"m22/bias-variance-split", "m22/lemma-7/eq-62", "m22/lemma-7/eq-63", "m22/lemma-7/eq-64"},
	Quantity:   `the error on degree $ℓ$`,
	Check: oracles.Limits(tableRow(func(s models.Setting) (numerics.Degrees, float64, float64) {
		b, v := s.BiasAndVariance()
		return numerics.Degrees{From: s.Ell, To: s.Ell}, s.F2()*b + s.F2Above()*v, s.Sigma2 * v
	})).Weighing(4),
}

var tableHigh = oracles.Claim{
	ID:         "m22/table-1/high",
	Title:      "The degrees above ℓ are not learned at all",
	Where:      "Table 1, row 3",
	Statement:  `On the degrees above $ℓ$, the bias tends to $F_{>ℓ}^2$ and the variance to 0.`,
	Hypotheses: models.Theorem3Hypotheses,
	Note:       models.RepairedAssumption1c,
	Uses:       []string{"m22/bias-variance-split"},
	Quantity:   `the error on the degrees above $ℓ$`,
	Check: oracles.Limits(tableRow(func(s models.Setting) (numerics.Degrees, float64, float64) {
		return numerics.DegreesAbove(s.Ell), s.F2Above(), 0
	})).Weighing(2),
}

var spikyComponent = oracles.Claim{
	ID:         "m22/spiky-component",
	Title:      "The spikes with which the solution interpolates have no weight",
	Where:      "Section 4.1",
	Statement:  `$‖P_{>ℓ} \hat{f}‖^2 → 0$ in probability, also at $λ = 0^+$.`,
	Hypotheses: []string{models.UniformCovariates, models.LevelRatio, models.Assumption1a, models.Assumption1b, models.Assumption1c, models.Assumptions2And3},
	Note:       `$0^+$ is $λ = 10^{−4}$, far below the kernel's own ridge $μ_{>ℓ}$. ` + models.RepairedAssumption1c,
	Uses:       []string{"m22/table-1/high"},
	Quantity:   `$‖P_{>ℓ} \hat{f}‖^2$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := models.DrawRegime(c, 1, 2, 3)
		s := models.Setting{Regime: r, Kernel: generators.Kernel(c, r.Ell), Energy: generators.Target(c, r.Ell+1), Sigma2: c.Real("sigma2", 0, 1), Lambda: 1e-4}
		high := numerics.DegreesAbove(s.Ell)
		return oracles.Sequence{
			Ladder: s.RiskLadder(),
			Trial: func(d int, rng *rand.Rand) float64 {
				return s.Model(d).DistanceOn(high, func(int) float64 { return 0 })(s.Design(rng, d))
			},
			Bridge: func(d int) float64 { return high.Sum(s.Equivalent(d).Fitted) },
			Scale:  s.F2Above() + s.Sigma2,
		}
	}),
}
