package numerics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// PairScatter returns a control variate for one of the errors on a [Domain.DistinctDesign] of n points: most of
// their scatter is the sum over pairs of the terms of [RidgeModel.Refined]. Each term is replaced by a Gegenbauer series,
// whose mean is known, so the result has the mean 0 however poor the terms are.
func (m RidgeModel) PairScatter(n float64, of func(RidgeErrors) float64) func(x *mat.Dense) float64 {
	const degree = 12
	rule := m.Domain.CosineRule(m.D, 4*monomialDegree)
	terms := m.differentiate(n, func(correlation []float64) []float64 {
		logs := make([]float64, len(rule.Nodes))
		for i, t := range rule.Nodes {
			if t < 1 {
				logs[i] = math.Log1p(-math.Pow(m.Domain.Series(m.D, correlation, t), 2))
			}
		}
		return logs
	})
	series := make([]float64, degree+1)
	for i, t := range rule.Nodes {
		floats.AddScaled(series, rule.Weights[i]*of(terms[i]), m.Domain.GegenbauerUpTo(m.D, degree, t))
	}
	for k := range series {
		series[k] *= m.Domain.Dim(m.D, k)
	}
	// From degree 1 on, Q_k has the mean 0 at two independent points, and −1/(2^d − 1) at two distinct corners.
	if series[0] = 0; m.Domain == Hypercube {
		series[0] = floats.Sum(series) / (math.Exp2(float64(m.D)) - 1)
	}
	monomials := m.Domain.SeriesMonomials(m.D, series)
	return func(x *mat.Dense) (sum float64) {
		pairs := PolynomialGram(x, monomials).RawSymmetric()
		for i := range pairs.N {
			sum += floats.Sum(pairs.Data[i*pairs.Stride+i+1 : i*pairs.Stride+pairs.N])
		}
		return sum
	}
}
