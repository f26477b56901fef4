package numerics

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"
)

// The dense routines leave their arguments alone, and panic with one of these errors rather than
// return a number that means nothing.
var (
	ErrNotPositiveDefinite = errors.New("numerics: Cholesky factorisation failed: the matrix is not positive definite")
	ErrNoSpectrum          = errors.New("numerics: no spectrum: the matrix is not finite, or the iteration did not converge")
)

// InversePD returns the inverse of a positive-definite matrix.
func InversePD(a mat.Symmetric) *mat.SymDense {
	var inverse mat.SymDense
	if cholesky(a).InverseTo(&inverse) != nil {
		panic(ErrNotPositiveDefinite)
	}
	return &inverse
}

// SolvePD returns a⁻¹b for a positive-definite a.
func SolvePD(a mat.Symmetric, b mat.Matrix) *mat.Dense {
	var x mat.Dense
	if cholesky(a).SolveTo(&x, b) != nil {
		panic(ErrNotPositiveDefinite)
	}
	return &x
}

func cholesky(a mat.Symmetric) *mat.Cholesky {
	var c mat.Cholesky
	if !c.Factorize(a) {
		panic(ErrNotPositiveDefinite)
	}
	return &c
}

// Eigenvalues returns every eigenvalue of a, in ascending order.
func Eigenvalues(a mat.Symmetric) []float64 {
	var e mat.EigenSym
	if !e.Factorize(a, false) {
		panic(ErrNoSpectrum)
	}
	return e.Values(nil)
}

// OperatorNorm returns the largest singular value of a, to rounding error.
func OperatorNorm(a mat.Matrix) float64 {
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDNone) {
		panic(ErrNoSpectrum)
	}
	return svd.Values(nil)[0]
}

// LanczosNorm returns the operator norm of a large symmetric matrix, to six digits.
func LanczosNorm(a *mat.SymDense) float64 {
	values := Eigenvalues(a)
	return math.Max(-values[0], values[len(values)-1])
}

// TraceProduct returns tr(ab) without forming the product.
func TraceProduct(a, b mat.Matrix) float64 {
	rows, columns := a.Dims()
	if r, c := b.Dims(); r != columns || c != rows {
		panic(mat.ErrShape)
	}
	sum := 0.0
	for i := range rows {
		for j := range columns {
			sum += a.At(i, j) * b.At(j, i)
		}
	}
	return sum
}
