package maintext

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

const averagedGivenDesign = `Each trial draws a design without repeated points, which become rare as $d$ grows, and averages exactly over target and noise; m22/thm-3/fixed-low keeps the target fixed below degree $ℓ$, and m22/thm-3/single-draw samples the rest too. `

const lessPairScatter = `For $ℓ ≤ 2$ a sum over the pairs of points is subtracted, which has the mean $0$ and carries most of the scatter. `

// TestErrorLimit is the right side of eq 19.
func TestErrorLimit(s models.Setting) float64 {
	b, v := s.BiasAndVariance()
	return s.F2()*b + (s.F2Above()+s.Sigma2)*v + s.F2Above()
}

var Theorem3Test = oracles.Claim{
	ID:    "m22/thm-3/test",
	Title: "The test error of kernel ridge regression in the polynomial regime",
	Where: "Theorem 3, eq 19; Section 1.1.2, eq 5",
	Statement: `$R_{\mathrm{test}} → F_ℓ^2 B + (F_{>ℓ}^2 + σ^2) V + F_{>ℓ}^2$ in probability, where $B = 1 − ψ + ψ ζ^2 r′(−ζ)$, ` +
		`$V = ψ (r(−ζ) − ζ r′(−ζ))$, $ζ = (λ + μ_{>ℓ})/μ_ℓ$ and $r$ is the Stieltjes transform of the Marchenko–Pastur law.`,
	Hypotheses: models.Theorem3Hypotheses,
	Note:       averagedGivenDesign + lessPairScatter + models.RepairedAssumption1c,
	Uses:       []string{"m22/assumption-1c", "m22/eq-16", "m22/eq-47", "m22/prop-3/low", "m22/prop-3/level", "m22/prop-3/high", "m22/prop-4"},
	Quantity:   `the test error $R_{\mathrm{test}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := models.DrawSetting(c, 1, 2, 3)
		return s.Sharp(models.TestRisk, s.SharpRiskLadder(), TestErrorLimit(s))
	}).Weighing(12).Resolving(0.01),
}

var theorem3Train = oracles.Claim{
	ID:         "m22/thm-3/train",
	Title:      "The training error of kernel ridge regression in the polynomial regime",
	Where:      "Theorem 3, eq 20",
	Statement:  `$R_{\mathrm{train}} → \frac{λ^2}{μ_ℓ^2} (F_ℓ^2 (r − ζ r′) + (F_{>ℓ}^2 + σ^2) r′)$ in probability, with $r$ and $r′$ taken at $−ζ$.`,
	Hypotheses: models.Theorem3Hypotheses,
	Note:       averagedGivenDesign + lessPairScatter + models.RepairedAssumption1c,
	Uses:       []string{"m22/assumption-1c", "m22/eq-17", "m22/train-variance", "m22/lemma-6", "m22/lemma-7/eq-63"},
	Quantity:   `the training error $R_{\mathrm{train}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := models.DrawSetting(c, 1, 2, 3)
		r, rPrime := s.Stieltjes()
		ratio := s.Lambda / s.Mu()
		return s.Sharp(models.TrainRisk, s.SharpRiskLadder(), ratio*ratio*(s.F2()*(r-s.Zeta()*rPrime)+(s.F2Above()+s.Sigma2)*rPrime))
	}).Weighing(8).Resolving(0.03),
}

var theorem3Norm = oracles.Claim{
	ID:    "m22/thm-3/norm",
	Title: "The RKHS norm of the solution in the polynomial regime",
	Where: "Theorem 3, eqs 21-22",
	Statement: `$‖\hat{f}‖_H^2/n → \frac{F_ℓ^2}{μ_ℓ} (1 − ζ r − \frac{λ}{μ_ℓ} (r − ζ r′)) + \frac{F_{>ℓ}^2 + σ^2}{μ_ℓ} (r − \frac{λ}{μ_ℓ} r′)$ ` +
		`in probability, with $r$ and $r′$ taken at $−ζ$.`,
	Hypotheses: models.Theorem3Hypotheses,
	Note:       averagedGivenDesign + models.RepairedAssumption1c,
	Uses:       []string{"m22/assumption-1c", "m22/eq-18", "m22/rkhs-b21-woodbury", "m22/lemma-6", "m22/lemma-7/eq-62", "m22/lemma-7/eq-63"},
	Quantity:   `$‖\hat{f}‖_H^2/n$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := models.DrawSetting(c, 1, 2, 3)
		r, rPrime := s.Stieltjes()
		zeta, ratio := s.Zeta(), s.Lambda/s.Mu()
		return oracles.Sequence{
			Ladder: s.RiskLadder(),
			Trial: func(d int, rng *rand.Rand) float64 {
				_, norm := s.Model(d).Regression().Fit(s.DistinctDesign(rng, d))
				return norm / s.Samples(d)
			},
			Bridge: func(d int) float64 { return s.Refined(d).Norm / s.Samples(d) },
			Limit:  s.F2()/s.Mu()*(1-zeta*r-ratio*(r-zeta*rPrime)) + (s.F2Above()+s.Sigma2)/s.Mu()*(r-ratio*rPrime),
		}
	}).Weighing(6),
}

var theorem3FixedLow = oracles.Claim{
	ID:         "m22/thm-3/fixed-low",
	Title:      "The test error for a target that is deterministic below degree ℓ",
	Where:      "Theorem 3; Assumption 2",
	Statement:  Theorem3Test.Statement,
	Hypotheses: models.Theorem3Hypotheses,
	Note: `Below degree $ℓ$ the target is one fixed function, as Assumption 2 has it. By symmetry its mean error over designs is that of ` +
		`m22/thm-3/test, whose trials scatter less. ` + models.RepairedAssumption1c,
	Uses:     []string{"m22/assumption-1c", "m22/thm-3/test"},
	Quantity: `the test error $R_{\mathrm{test}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := models.DrawSetting(c, 1, 2, 3)
		sequence := s.Sharp(models.TestRisk, s.Balanced(s.Ladder(func(n int) float64 { return price.TestError(n) + price.Inverse(n) })), TestErrorLimit(s))
		sequence.Trial = s.FixedLowFit
		return sequence
	}).Weighing(3),
}

var theorem3SingleDraw = oracles.Claim{
	ID:         "m22/thm-3/single-draw",
	Title:      "The test error of a single fit, with its target and noise drawn at random",
	Where:      "Theorem 3",
	Statement:  Theorem3Test.Statement,
	Hypotheses: models.Theorem3Hypotheses,
	Note: `Nothing is averaged: the target is fixed below degree $ℓ$, each trial draws its other coefficients and the noise from laws that may be skewed or heavy-tailed, ` +
		`and the trials must concentrate. ` + models.RepairedAssumption1c,
	Uses:     []string{"m22/assumption-1c", "m22/thm-3/test", "m22/prop-4"},
	Quantity: `the test error $R_{\mathrm{test}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := models.DrawRegime(c, 1, 2).With(c, generators.FiniteKernel)
		coefficients, noise := generators.Noise(c, "coefficients"), generators.Noise(c, "noise")
		sequence := s.TestError(s.SingleFitLadder(), TestErrorLimit(s))
		sequence.Trial = func(d int, rng *rand.Rand) float64 { return s.SingleFit(coefficients, noise, d, rng) }
		return sequence
	}).Weighing(3),
}
