package m22

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const averagedGivenDesign = `Each trial draws a design and averages exactly over target and noise; m22/thm-3/single-draw samples those too. `

// testErrorLimit is the right side of eq 19.
func (s setting) testErrorLimit() float64 {
	b, v := s.biasAndVariance()
	return s.f2()*b + (s.f2Above()+s.sigma2)*v + s.f2Above()
}

func (s setting) riskLadder() oracles.Ladder { return s.balanced(s.ladder(numerics.TestErrorCost)) }

// testError is the test error along a ladder, with the limit claimed for it.
func (s setting) testError(ladder oracles.Ladder, limit float64) oracles.Sequence {
	return oracles.Sequence{
		Ladder: ladder,
		Trial:  func(d int, rng *rand.Rand) float64 { return s.model(d).Regression().TestError(s.design(rng, d)) },
		Bridge: func(d int) float64 { return s.equivalent(d).Test },
		Limit:  limit,
	}
}

var theorem3Test = oracles.Claim{
	ID:    "m22/thm-3/test",
	Title: "The test error of kernel ridge regression in the polynomial regime",
	Where: "Theorem 3, eq 19; Section 1.1.2, eq 5",
	Statement: `$R_{\mathrm{test}} → F_ℓ^2 B + (F_{>ℓ}^2 + σ^2) V + F_{>ℓ}^2$ in probability, where $B = 1 − ψ + ψ ζ^2 r′(−ζ)$, ` +
		`$V = ψ (r(−ζ) − ζ r′(−ζ))$, $ζ = (λ + μ_{>ℓ})/μ_ℓ$ and $r$ is the Stieltjes transform of the Marchenko–Pastur law.`,
	Hypotheses: theorem3Hypotheses,
	Note:       averagedGivenDesign + repairedAssumption1c,
	Uses:       []string{"m22/eq-16", "m22/eq-47", "m22/prop-3/low", "m22/prop-3/level", "m22/prop-3/high", "m22/prop-4"},
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawSetting(c, 1, 2, 3)
		return s.testError(s.riskLadder(), s.testErrorLimit())
	}).Weighing(20),
}

var theorem3Train = oracles.Claim{
	ID:         "m22/thm-3/train",
	Title:      "The training error of kernel ridge regression in the polynomial regime",
	Where:      "Theorem 3, eq 20",
	Statement:  `$R_{\mathrm{train}} → \frac{λ^2}{μ_ℓ^2} (F_ℓ^2 (r − ζ r′) + (F_{>ℓ}^2 + σ^2) r′)$ in probability, with $r$ and $r′$ taken at $−ζ$.`,
	Hypotheses: theorem3Hypotheses,
	Note: averagedGivenDesign + `Level 3 is resolved coarsely when the training error is small, most of all on the hypercube, ` +
		`where a repeated corner cannot be fitted; more effort reaches a $d$ at which repeats are rare. ` + repairedAssumption1c,
	Uses: []string{"m22/eq-17", "m22/train-variance", "m22/lemma-6", "m22/lemma-7/eq-63"},
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawSetting(c, 1, 2, 3)
		r, rPrime := s.stieltjes()
		ratio := s.lambda / s.mu()
		return oracles.Sequence{
			Ladder: s.riskLadder(),
			Trial: func(d int, rng *rand.Rand) float64 {
				train, _ := s.model(d).Regression().Fit(s.design(rng, d))
				return train
			},
			Bridge: func(d int) float64 { return s.equivalent(d).Train },
			Limit:  ratio * ratio * (s.f2()*(r-s.zeta()*rPrime) + (s.f2Above()+s.sigma2)*rPrime),
		}
	}).Weighing(6),
}

var theorem3Norm = oracles.Claim{
	ID:    "m22/thm-3/norm",
	Title: "The RKHS norm of the solution in the polynomial regime",
	Where: "Theorem 3, eqs 21-22",
	Statement: `$‖\hat{f}‖_H^2/n → \frac{F_ℓ^2}{μ_ℓ} (1 − ζ r − \frac{λ}{μ_ℓ} (r − ζ r′)) + \frac{F_{>ℓ}^2 + σ^2}{μ_ℓ} (r − \frac{λ}{μ_ℓ} r′)$ ` +
		`in probability, with $r$ and $r′$ taken at $−ζ$.`,
	Hypotheses: theorem3Hypotheses,
	Note:       averagedGivenDesign + repairedAssumption1c,
	Uses:       []string{"m22/eq-18/corrected", "m22/rkhs-b21-woodbury", "m22/lemma-6", "m22/lemma-7/eq-62", "m22/lemma-7/eq-63"},
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawSetting(c, 1, 2, 3)
		r, rPrime := s.stieltjes()
		zeta, ratio := s.zeta(), s.lambda/s.mu()
		return oracles.Sequence{
			Ladder: s.riskLadder(),
			Trial: func(d int, rng *rand.Rand) float64 {
				_, norm := s.model(d).Regression().Fit(s.design(rng, d))
				return norm / s.samples(d)
			},
			Bridge: func(d int) float64 { return s.equivalent(d).Norm / s.samples(d) },
			Limit:  s.f2()/s.mu()*(1-zeta*r-ratio*(r-zeta*rPrime)) + (s.f2Above()+s.sigma2)/s.mu()*(r-ratio*rPrime),
		}
	}).Weighing(6),
}
