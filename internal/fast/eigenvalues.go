package fast

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"
)

const (
	// smallOrder is the order up to which gonum's one-stage reduction is the faster.
	smallOrder = 16
	// hugeNorm leaves room for sums of a few norms below the overflow threshold.
	hugeNorm = 0x1p1020
)

// Eigenvalues returns the eigenvalues of a in ascending order, and reports whether a is finite and
// they were found. A one-stage reduction to a tridiagonal matrix is bound by memory, so it goes by
// way of a band.
func Eigenvalues(a blas64.Symmetric) ([]float64, bool) {
	n, original := a.N, triangle(a)
	norm := 0.0
	for i := range n {
		norm = max(norm, floats.Norm(original.row(i, i, n), 1))
	}
	if !(norm < hugeNorm) {
		return nil, false
	}
	squares, w := Squares(n, 1)
	defer w.Release()
	unit, scaled := powerOfTwoAbove(norm), triangle(squares[0])
	Polynomial(squares[0], a, []float64{0, 1 / unit})

	var diagonal, beside []float64
	if kernels == nil || n <= smallOrder {
		diagonal, beside = make([]float64, n), make([]float64, n-1)
		work := make([]float64, 32*n) // enough for the block that Dsytrd uses
		gonum.Implementation{}.Dsytrd(blas.Upper, n, scaled.data, scaled.rowStep, diagonal, beside, make([]float64, n-1), work, len(work))
	} else {
		reduceToBand(scaled)
		diagonal, beside = chaseBulges(scaled)
	}
	values, ok := tridiagonalEigenvalues(diagonal, beside, false)
	floats.Scale(unit, values)
	return values, ok
}
