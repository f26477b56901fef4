package models

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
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

// DistinctDesign draws a design with no repeated point. That event tends to certainty, so a limit in probability is the
// same given it, and on a small hypercube one repeat can outweigh the training error of all other points.
func (s Setting) DistinctDesign(rng *rand.Rand, d int) *mat.Dense {
	return s.Domain.DistinctDesign(rng, s.N(d), d)
}

// Refined is the bridge of a regression on a DistinctDesign.
func (s Setting) Refined(d int) numerics.RidgeErrors { return s.Model(d).Refined(s.Samples(d)) }

// A RiskMeasure is one of the errors of a regression, with the way to compute it on a design.
type RiskMeasure struct {
	Of    func(numerics.RidgeErrors) float64
	Given func(r numerics.RidgeRegression, x *mat.Dense) float64
}

var (
	TestRisk  = RiskMeasure{func(e numerics.RidgeErrors) float64 { return e.Test }, numerics.RidgeRegression.TestError}
	TrainRisk = RiskMeasure{func(e numerics.RidgeErrors) float64 { return e.Train }, func(r numerics.RidgeRegression, x *mat.Dense) float64 {
		train, _ := r.Fit(x)
		return train
	}}
)

// Sharp follows an error on distinct points over the refined bridge, less the scatter that comes from their pairs.
// At level 3 that is left in: there the bridge is off by as much as the trials scatter, and sharper ones only dispute it.
func (s Setting) Sharp(measure RiskMeasure, ladder oracles.Ladder, limit float64) oracles.Sequence {
	// The trials of one rung come in a row, and share what depends on d alone.
	var (
		rung       int
		regression numerics.RidgeRegression
		scatter    func(x *mat.Dense) float64
	)
	return oracles.Sequence{
		Ladder: ladder,
		Trial: func(d int, rng *rand.Rand) float64 {
			if d != rung {
				rung, regression, scatter = d, s.Model(d).Regression(), nil
			}
			x := s.DistinctDesign(rng, d)
			if s.Ell >= 3 {
				return measure.Given(regression, x)
			}
			if scatter == nil {
				scatter = s.Model(d).PairScatter(s.Samples(d), measure.Of)
			}
			return measure.Given(regression, x) - scatter(x)
		},
		Bridge: func(d int) float64 { return measure.Of(s.Refined(d)) },
		Limit:  limit,
	}
}

// SingleFit draws a design, the target's coefficients from degree ℓ on and noise, and returns the test error of one fit.
func (s Setting) SingleFit(coefficients, noise generators.Law, d int, rng *rand.Rand) float64 {
	n, x := s.N(d), s.Design(rng, d)
	parts, squaredNorm := s.fixedPart(x), floats.Sum(s.Energy[:s.Ell])
	for k := s.Ell; k < len(s.Energy); k++ {
		b := s.Domain.Dim(d, k)
		beta := mat.NewVecDense(int(b), coefficients.Sample(rng, int(b), math.Sqrt(s.Energy[k]/b)))
		parts = append(parts, mat.NewVecDense(n, nil))
		parts[k].MulVec(s.Domain.FeatureMatrix(k, x), beta)
		squaredNorm += mat.Dot(beta, beta)
	}
	return s.errorOfFit(x, parts, squaredNorm, mat.NewVecDense(n, noise.Sample(rng, n, math.Sqrt(s.Sigma2))))
}

// FixedLowFit draws a design, and returns the test error for a deterministic target below degree ℓ, averaged exactly over
// the rest of the target and the noise. These are centred, so the two errors add.
func (s Setting) FixedLowFit(d int, rng *rand.Rand) float64 {
	x, random := s.DistinctDesign(rng, d), s.Model(d)
	random.Energy = numerics.DegreesAbove(s.Ell - 1).Keep(random.Energy)
	fixed := s.errorOfFit(x, s.fixedPart(x), floats.Sum(s.Energy[:s.Ell]), mat.NewVecDense(s.N(d), nil))
	return fixed + random.Regression().TestError(x)
}

// errorOfFit is ‖f − f̂‖² by Parseval's identity, for a target whose component of degree k has the values parts[k].
func (s Setting) errorOfFit(x *mat.Dense, parts []*mat.VecDense, squaredNorm float64, noise *mat.VecDense) float64 {
	_, d := x.Dims()
	y := mat.VecDenseCopyOf(noise)
	for _, part := range parts {
		y.AddVec(y, part)
	}
	regression, xi := s.Model(d).Regression(), s.Domain.Xi(d, s.Kernel.Mu(s.Domain, d))
	a := numerics.SolvePD(numerics.ShiftDiagonal(numerics.PolynomialGram(x, regression.Kernel), s.Lambda), y).ColView(0)
	overlap := 0.0
	for k, part := range parts {
		overlap += xi[k] * mat.Dot(a, part)
	}
	return squaredNorm - 2*overlap + mat.Inner(a, numerics.PolynomialGram(x, regression.Second), a)
}

// SumOfSquares returns the squared Frobenius norm of a matrix, or the squared length of a vector.
func SumOfSquares(a mat.Matrix) float64 { return math.Pow(mat.Norm(a, 2), 2) }
