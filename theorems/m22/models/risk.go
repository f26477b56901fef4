package models

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// TestError is the test error along a ladder, with the limit claimed for it.
func (s Setting) TestError(ladder oracles.Ladder, limit float64) oracles.Sequence {
	return oracles.Sequence{
		Ladder: ladder,
		Trial:  func(d int, rng *rand.Rand) float64 { return s.Model(d).Regression().TestError(s.Design(rng, d)) },
		Bridge: func(d int) float64 { return s.Equivalent(d).Test },
		Limit:  limit,
	}
}

// SingleFit draws a target, a design and noise, and returns the test error of one fit by Parseval's identity.
func (s Setting) SingleFit(coefficients, noise generators.Law, d int, rng *rand.Rand) (risk float64) {
	n, x := s.N(d), s.Design(rng, d)
	y := mat.NewVecDense(n, noise.Sample(rng, n, math.Sqrt(s.Sigma2)))
	parts := make([]mat.VecDense, len(s.Energy))
	for k, energy := range s.Energy {
		b := s.Domain.Dim(d, k)
		beta := mat.NewVecDense(int(b), coefficients.Sample(rng, int(b), math.Sqrt(energy/b)))
		parts[k].MulVec(s.Domain.FeatureMatrix(k, x), beta)
		y.AddVec(y, &parts[k])
		risk += mat.Dot(beta, beta)
	}
	regression, xi := s.Model(d).Regression(), s.Domain.Xi(d, s.Kernel.Mu(s.Domain, d))
	a := numerics.SolvePD(numerics.ShiftDiagonal(numerics.PolynomialGram(x, regression.Kernel), s.Lambda), y).ColView(0)
	for k := range parts {
		risk -= 2 * xi[k] * mat.Dot(a, &parts[k])
	}
	return risk + mat.Inner(a, numerics.PolynomialGram(x, regression.Second), a)
}

// SumOfSquares returns the squared Frobenius norm of a matrix, or the squared length of a vector.
func SumOfSquares(a mat.Matrix) float64 { return math.Pow(mat.Norm(a, 2), 2) }
