package precise

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
)

type matrix = arith.Matrix[Number]

func (ar *Arithmetic) Sum(xs []Number) Number     { return arith.Sum(ar, xs) }
func (ar *Arithmetic) Dot(xs, ys []Number) Number { return arith.Dot(ar, xs, ys) }
func (ar *Arithmetic) Product(dst, a, b matrix)   { arith.Product(ar, dst, a, b) }

func (ar *Arithmetic) Inverse(a matrix) matrix     { return arith.Inverse(ar, a, betterPivot) }
func (ar *Arithmetic) Determinant(a matrix) Number { return arith.Determinant(ar, a, betterPivot) }

func betterPivot(a, b Number) bool {
	return a.significant() && (!b.significant() || a.magnitude() > b.magnitude())
}

// The factorisations are backward stable: the values are as good as the entries, relative to the largest.
// The vectors may be worse, by the inverse of a gap in the spectrum, for which vectorBits allows.
const vectorBits = 16

// SymmetricEigen uses Jacobi's method. The eigenvalues of a diagonal matrix stay exact.
func (ar *Arithmetic) SymmetricEigen(a matrix, vectors bool) (values []Number, basis matrix) {
	diagonal := true
	for k, x := range a.Data {
		diagonal = diagonal && (k/a.Cols == k%a.Cols || x.IsZero())
	}
	if diagonal {
		return ar.sorted(a, arith.Over(ar).Identity(a.Rows))
	}
	relative := ar.iterate(a, func(a matrix) { values, basis = ar.sorted(ar.diagonalise(a, vectors)) })
	ar.withError(values, relative)
	ar.withError(basis.Data, min(relative+vectorBits, 0))
	return values, basis
}

func (ar *Arithmetic) sorted(diagonal, basis matrix) ([]Number, matrix) {
	values := make([]Number, diagonal.Rows)
	for i := range values {
		values[i] = diagonal.At(i, i)
	}
	order := ar.ordering(values, 1)
	return pickRows(arith.Column(values), order).Data, pickRows(basis, order).Transpose()
}

func (ar *Arithmetic) SVD(a matrix, vectors bool) (values []Number, u, v matrix) {
	relative := ar.iterate(a, func(a matrix) { values, u, v = ar.orthogonalise(a, vectors) })
	ar.withError(values, relative)
	ar.withError(u.Data, min(relative+vectorBits, 0))
	ar.withError(v.Data, min(relative+vectorBits, 0))
	return values, u, v
}

func (ar *Arithmetic) RealEigenvalues(a matrix) (values []Number) {
	relative := ar.iterate(a, func(a matrix) { values = ar.deflate(a) })
	ar.withError(values, relative/2) // a double eigenvalue moves by the square root
	return values
}
