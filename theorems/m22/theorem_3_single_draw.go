package m22

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var theorem3SingleDraw = oracles.Claim{
	ID:         "m22/thm-3/single-draw",
	Title:      "The test error of a single fit, with its target and noise drawn at random",
	Where:      "Theorem 3",
	Statement:  theorem3Test.Statement,
	Hypotheses: theorem3Hypotheses,
	Note: `Nothing is averaged: each trial draws the target's coefficients and the noise from laws that may be skewed or heavy-tailed, ` +
		`and the trials must concentrate. ` + repairedAssumption1c,
	Uses: []string{"m22/thm-3/test", "m22/prop-4"},
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawRegime(c, 1, 2).with(c, generators.FiniteKernel)
		coefficients, noise := generators.Noise(c, "coefficients"), generators.Noise(c, "noise")
		sequence := s.testError(s.singleFitLadder(), s.testErrorLimit())
		sequence.Trial = func(d int, rng *rand.Rand) float64 { return s.singleFit(coefficients, noise, d, rng) }
		return sequence
	}).Weighing(3),
}

// singleFitLadder ends early: one fit scatters like 1/√n, so many small trials resolve more than a few large ones.
func (s setting) singleFitLadder() oracles.Ladder {
	ladder := s.ladder(numerics.InverseCost)
	ladder.Cost = func(d int) time.Duration {
		n, features := s.n(d), s.domain.DimUpTo(d, s.ell+1)
		return nominal(5e-5 + numerics.InverseCost(n) + 8*numerics.GramCost(n) + features*(3e-8+4e-9*float64(n)))
	}
	ladder.To = ladder.From + 8
	for s.n(ladder.To) < 60*s.ell {
		ladder.To++
	}
	return ladder
}

// singleFit draws a target, a design and noise, and returns the test error of one fit by Parseval's identity.
func (s setting) singleFit(coefficients, noise generators.Law, d int, rng *rand.Rand) (risk float64) {
	n, x := s.n(d), s.design(rng, d)
	y := mat.NewVecDense(n, noise.Sample(rng, n, math.Sqrt(s.sigma2)))
	parts := make([]mat.VecDense, len(s.energy))
	for k, energy := range s.energy {
		b := s.domain.Dim(d, k)
		beta := mat.NewVecDense(int(b), coefficients.Sample(rng, int(b), math.Sqrt(energy/b)))
		parts[k].MulVec(s.domain.FeatureMatrix(k, x), beta)
		y.AddVec(y, &parts[k])
		risk += mat.Dot(beta, beta)
	}
	regression, xi := s.model(d).Regression(), s.domain.Xi(d, s.kernel.Mu(s.domain, d))
	a := numerics.SolvePD(numerics.ShiftDiagonal(numerics.PolynomialGram(x, regression.Kernel), s.lambda), y).ColView(0)
	for k := range parts {
		risk -= 2 * xi[k] * mat.Dot(a, &parts[k])
	}
	return risk + mat.Inner(a, numerics.PolynomialGram(x, regression.Second), a)
}
