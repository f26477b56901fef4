// Package appendixc holds the claims of Appendix C, the background on harmonics.
package appendixc

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// Claims returns the claims in the order of the paper.
func Claims() []oracles.Claim {
	return slices.Concat(sphereBackgroundClaims(), hermiteClaims(), hypercubeBackgroundClaims(), hypercontractivityClaims())
}

// diagonalUpTo returns the matrix of δ_jk·entry(k) for 0 ≤ j, k ≤ top.
func diagonalUpTo(top int, entry func(k int) float64) *mat.Dense {
	m := mat.NewDense(top+1, top+1, nil)
	for k := range top + 1 {
		m.Set(k, k, entry(k))
	}
	return m
}

// basisCoefficients returns the inner products of f with the functions whose values are the columns of basis.
func basisCoefficients(cubature numerics.Cubature, basis mat.Matrix, f func(x []float64) float64) []float64 {
	return cubature.Moments(basis, models.Tabulated(cubature, func(x []float64) []float64 { return []float64{f(x)} })).RawMatrix().Data
}
