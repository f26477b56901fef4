package appendixb

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// regressions are runs of kernel ridge regression on one design, a column for each target and noise. They
// are computed from explicit features, so they share no formula with the traces that the proof derives.
type regressions struct {
	s        *proofSetting
	features *mat.Dense // Y_k for every degree of the kernel
	target   *mat.Dense // the coefficients of f_*
	labels   *mat.Dense // y
	weights  *mat.Dense // â
	solution *mat.Dense // the coefficients of f̂
}

// sourcesOfRandomness counts the random coefficients of the target and the entries of the noise.
func (s *proofSetting) sourcesOfRandomness() int {
	return int(s.domain.DimUpTo(s.d, len(s.mu)-1)) - s.lowRank() + s.n
}

// regress takes a row of standardised draws for each source of randomness.
func (s *proofSetting) regress(draws *mat.Dense) regressions {
	r := regressions{s: s, features: s.domain.StackedFeatures(len(s.mu)-1, s.x)}
	_, count := r.features.Dims()
	sources, runs := draws.Dims()
	r.target = mat.NewDense(count, runs, nil)
	variances, eigenvalues := s.perFeature(s.domain.Xi(s.d, s.energy)), s.perFeature(s.eigenvalues())
	weighted := mat.DenseCopyOf(r.features.T())
	for j := range count {
		floats.Scale(eigenvalues.At(j, j), weighted.RawRowView(j))
		if low := s.beta.Len(); j < low {
			floats.AddConst(s.beta.AtVec(j), r.target.RawRowView(j))
		} else {
			floats.ScaleTo(r.target.RawRowView(j), math.Sqrt(variances.At(j, j)), draws.RawRowView(j-low))
		}
	}
	noise := numerics.Scaled(math.Sqrt(s.noise), draws.Slice(sources-s.n, sources, 0, runs))
	r.labels = numerics.Plus(numerics.Product(r.features, r.target), noise)
	r.weights = numerics.Product(s.Xi(), r.labels)
	r.solution = numerics.Product(weighted, r.weights)
	return r
}

// everyTarget runs through a law with 2N atoms that has the two moments of Assumption 2, so that the mean
// of a quadratic function over its runs is exactly the expectation over target and noise.
func (s *proofSetting) everyTarget() regressions {
	sources := s.sourcesOfRandomness()
	draws := mat.NewDense(sources, 2*sources, nil)
	for j := range sources {
		draws.Set(j, 2*j, math.Sqrt(float64(sources)))
		draws.Set(j, 2*j+1, -math.Sqrt(float64(sources)))
	}
	return s.regress(draws)
}

// on keeps the rows of the degrees in v.
func (r regressions) on(v numerics.Degrees, coefficients *mat.Dense) mat.Matrix {
	_, runs := coefficients.Dims()
	first, last := r.s.domain.DimUpTo(r.s.d, v.From-1), r.s.domain.DimUpTo(r.s.d, min(v.To, len(r.s.mu)-1))
	return coefficients.Slice(int(first), int(last), 0, runs)
}

// meanError returns the mean of ‖P_v(f_* − f̂)‖².
func (r regressions) meanError(v numerics.Degrees) float64 {
	return meanSquare(r.on(v, numerics.Minus(r.target, r.solution)))
}

// testErrors returns ‖f_* − f̂‖² for each run.
func (r regressions) testErrors() []float64 {
	gap := numerics.Minus(r.target, r.solution)
	_, runs := gap.Dims()
	errors := make([]float64, runs)
	for run := range errors {
		errors[run] = models.SumOfSquares(gap.ColView(run))
	}
	return errors
}

// meanSquare returns the mean squared length of the columns.
func meanSquare(columns mat.Matrix) float64 {
	_, runs := columns.Dims()
	return models.SumOfSquares(columns) / float64(runs)
}
