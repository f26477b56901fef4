package m22

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A RidgeSolver fits kernel ridge regression to the labels y at the rows x_i of x. It returns the a that
// minimises Σ (y_i − f(x_i))² + λ‖f‖²_H over f = Σ a_i·h(⟨·,x_i⟩/d). It may be called concurrently.
type RidgeSolver func(x *mat.Dense, y []float64, h func(cosine float64) float64, lambda float64) []float64

// RidgeSolverClaim returns Theorem 3 as a claim about your own code: on random targets, noise and designs,
// the test error of its fits must tend to the theorem's limit. Pass it to [oracles.Test] or [oracles.Judge].
func RidgeSolverClaim(id string, solve RidgeSolver) oracles.Claim {
	return oracles.Claim{
		ID:         id,
		Title:      "The test error of a single fit, with its target and noise drawn at random",
		Where:      "Theorem 3",
		Statement:  theorem3Test.Statement,
		Hypotheses: theorem3Hypotheses,
		Note: `Nothing is averaged: each trial draws the target's coefficients and the noise from laws that may be skewed or heavy-tailed, ` +
			`and the trials must concentrate. ` + repairedAssumption1c,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			s := drawRegime(c, 1, 2).with(c, generators.FiniteKernel)
			coefficients, noise := generators.Noise(c, "coefficients"), generators.Noise(c, "noise")
			sequence := s.testError(s.testErrorLimit())
			sequence.Trial = func(d int, rng *rand.Rand) float64 { return s.singleFit(solve, coefficients, noise, d, rng) }
			sequence.Cost = func(d int) time.Duration {
				n := s.n(d)
				return nominal(5e-5 + numerics.InverseCost(n) + 8*numerics.GramCost(n) + (s.samples(d)*4e-9+3e-8)*s.domain.DimUpTo(d, s.ell+1))
			}
			// One fit scatters like 1/√n, so many small trials resolve more than a few large ones.
			sequence.To = sequence.From + 8
			for s.n(sequence.To) < 60*s.ell {
				sequence.To++
			}
			return sequence
		}).Weighing(3),
	}
}

// singleFit draws a target, a design and noise, and returns the test error of the solver's fit by Parseval's identity.
func (s setting) singleFit(solve RidgeSolver, coefficients, noise generators.Law, d int, rng *rand.Rand) (risk float64) {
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
	h, mu := s.kernel.Monomials(s.domain, d), s.kernel.Mu(s.domain, d)
	fit := solve(mat.DenseCopyOf(x), y.RawVector().Data, func(t float64) float64 { return numerics.Horner(h, t) }, s.lambda)
	if len(fit) != n {
		panic(fmt.Sprintf("the solver returned %d coefficients for %d samples", len(fit), n))
	}
	a, xi := mat.NewVecDense(n, fit), s.domain.Xi(d, mu)
	for k := range parts {
		risk -= 2 * xi[k] * mat.Dot(a, &parts[k])
	}
	return risk + mat.Inner(a, numerics.PolynomialGram(x, s.model(d).Regression().Second), a)
}

var theorem3SingleDraw = RidgeSolverClaim("m22/thm-3/single-draw", func(x *mat.Dense, y []float64, h func(float64) float64, lambda float64) []float64 {
	system := numerics.ShiftDiagonal(numerics.Entrywise(numerics.Cosines(x), h), lambda)
	return mat.Col(nil, 0, numerics.SolvePD(system, mat.NewVecDense(len(y), y)))
})
