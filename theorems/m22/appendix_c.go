package m22

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func appendixC() []oracles.Claim {
	return slices.Concat(sphereBackgroundClaims(), hermiteClaims(), hypercubeBackgroundClaims(), hypercontractivityClaims())
}

// entriesUpTo returns the matrix of entry(j, k) for 0 ≤ j, k ≤ top.
func entriesUpTo(top int, entry func(j, k int) float64) *mat.Dense {
	m := mat.NewDense(top+1, top+1, nil)
	m.Apply(func(j, k int, _ float64) float64 { return entry(j, k) }, m)
	return m
}

// diagonalUpTo returns the matrix of δ_jk·entry(k) for 0 ≤ j, k ≤ top.
func diagonalUpTo(top int, entry func(k int) float64) *mat.Dense {
	m := mat.NewDense(top+1, top+1, nil)
	for k := range top + 1 {
		m.Set(k, k, entry(k))
	}
	return m
}

// tabulated returns the matrix whose row i is f at point i of the cubature.
func tabulated(cubature numerics.Cubature, f func(x []float64) []float64) *mat.Dense {
	var values []float64
	for i := range cubature.Weights {
		values = append(values, f(cubature.Points.RawRowView(i))...)
	}
	return mat.NewDense(len(cubature.Weights), len(values)/len(cubature.Weights), values)
}

// basisCoefficients returns the inner products of f with the functions whose values are the columns of basis.
func basisCoefficients(cubature numerics.Cubature, basis mat.Matrix, f func(x []float64) float64) []float64 {
	return cubature.Moments(basis, tabulated(cubature, func(x []float64) []float64 { return []float64{f(x)} })).RawMatrix().Data
}
