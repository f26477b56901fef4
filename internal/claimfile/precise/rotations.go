package precise

import (
	"math/big"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// maxSweeps is far above what Jacobi's method takes, since it converges quadratically.
const maxSweeps = 60

// A rotation of the plane, by its cosine and sine.
type rotation struct{ c, s *big.Float }

// diagonalising returns the rotation that makes [p, q; q, r] diagonal, and its tangent.
func (ar *Arithmetic) diagonalising(p, q, r Number) (rotation, Number) {
	w := width(ar.bits)
	ar.spend(32)
	one := w.of(1)
	theta := w.quo(w.sub(ar.float(r), ar.float(p)), w.shift(ar.float(q), 1))
	root := w.new().Sqrt(w.add(w.mul(theta, theta), one))
	if theta.Sign() < 0 {
		root.Neg(root)
	}
	t := w.quo(one, w.add(theta, root))
	c := w.quo(one, w.new().Sqrt(w.add(w.mul(t, t), one)))
	return rotation{c, w.mul(t, c)}, ar.result(t, noError)
}

// rotate replaces the rounded rows x and y with c·x − s·y and s·x + c·y.
func (ar *Arithmetic) rotate(r rotation, x, y []Number) {
	ar.spend(4 * float64(len(x)))
	w := width(ar.bits)
	for i := range x {
		a, b := ar.float(x[i]), ar.float(y[i])
		x[i] = Number{rounded: w.sub(w.mul(r.c, a), w.mul(r.s, b)), err: noError}
		y[i] = Number{rounded: w.add(w.mul(r.s, a), w.mul(r.c, b)), err: noError}
	}
}

// belowLastBit is a stricter Negligible, for ending an iteration without using up the allowance for noise.
func (ar *Arithmetic) belowLastBit(x, scale Number) bool {
	return x.IsZero() || x.magnitude() < scale.magnitude()-float64(ar.bits)+8
}

// sweep calls rotated on every pair of indices below n, until it reports no change for any.
func sweep(n int, rotated func(p, q int) bool) {
	for range maxSweeps {
		changed := false
		for q := range n {
			for p := range q {
				changed = rotated(p, q) || changed
			}
		}
		if !changed {
			return
		}
	}
	arith.Reach(false, arith.NoConvergence)
}

// accumulator returns the matrix that gathers n-dimensional rotations in its rows, with no columns if it is unwanted.
func (ar *Arithmetic) accumulator(n int, wanted bool) matrix {
	if !wanted {
		return arith.NewMatrix[Number](n, 0)
	}
	return arith.Map(arith.Over(ar).Identity(n), ar.round)
}

func (ar *Arithmetic) diagonalise(a matrix, vectors bool) (diagonal, basis matrix) {
	n, scale := a.Rows, ar.round(arith.Over(ar).Largest(a.Data))
	a, basis = arith.Map(a, ar.round), ar.accumulator(n, vectors)
	sweep(n, func(p, q int) bool {
		app, apq, aqq := a.At(p, p), a.At(p, q), a.At(q, q)
		if ar.belowLastBit(apq, scale) {
			return false
		}
		r, tangent := ar.diagonalising(app, apq, aqq)
		ar.rotate(r, a.Row(p), a.Row(q))
		ar.rotate(r, basis.Row(p), basis.Row(q))
		a.Set(p, p, ar.Sub(app, ar.Mul(tangent, apq)))
		a.Set(q, q, ar.Add(aqq, ar.Mul(tangent, apq)))
		a.Set(p, q, ar.round(Number{}))
		a.Set(q, p, a.At(p, q))
		for i := range n {
			a.Set(i, p, a.At(p, i))
			a.Set(i, q, a.At(q, i))
		}
		return true
	})
	return a, basis
}

// orthogonalise finds the SVD by the one-sided Jacobi method: it rotates the rows of a wide matrix until they are orthogonal.
func (ar *Arithmetic) orthogonalise(a matrix, vectors bool) (values []Number, u, v matrix) {
	if a.Rows > a.Cols {
		values, v, u = ar.orthogonalise(a.Transpose(), vectors)
		return values, u, v
	}
	al := arith.Over(ar)
	a, basis := arith.Map(a, ar.round), ar.accumulator(a.Rows, vectors)
	scale := al.Norm(a.Data)
	sweep(a.Rows, func(p, q int) bool {
		x, y := a.Row(p), a.Row(q)
		xx, xy, yy := al.Dot(x, x), al.Dot(x, y), al.Dot(y, y)
		if ar.belowLastBit(xy, ar.Sqrt(ar.Mul(xx, yy))) || ar.belowLastBit(ar.Sqrt(al.Min(xx, yy)), scale) {
			return false
		}
		r, _ := ar.diagonalising(xx, xy, yy)
		ar.rotate(r, x, y)
		ar.rotate(r, basis.Row(p), basis.Row(q))
		return true
	})
	values = make([]Number, a.Rows)
	for i := range values {
		if values[i] = al.Norm(a.Row(i)); ar.Sign(values[i]) != 0 {
			copy(a.Row(i), al.Scaled(ar.Quo(al.One, values[i]), arith.Column(a.Row(i))).Data)
		}
	}
	order := ar.ordering(values, -1)
	return pickRows(arith.Column(values), order).Data, pickRows(basis, order).Transpose(), pickRows(a, order).Transpose()
}

// deflate finds real eigenvalues by the QR iteration with Wilkinson's shift, which stays real and so cannot split a complex pair.
func (ar *Arithmetic) deflate(a matrix) []Number {
	al := arith.Over(ar)
	a = arith.Map(a, ar.round)
	scale := al.Largest(a.Data)
	var values []Number
	for stalled := 0; a.Rows > 0; stalled++ {
		last := a.Rows - 1
		if !ar.belowLastBit(al.Largest(a.Row(last)[:last]), scale) {
			arith.Require(stalled < int(ar.bits), arith.Complex)
			a = ar.qrStep(a, ar.wilkinsonShift(a))
			continue
		}
		values, stalled = append(values, a.At(last, last)), 0
		rest := arith.NewMatrix[Number](last, last)
		for i := range last {
			copy(rest.Row(i), a.Row(i))
		}
		a = rest
	}
	return pickRows(arith.Column(values), ar.ordering(values, 1)).Data
}

// wilkinsonShift is the real part of the eigenvalue of the last 2×2 block that is nearer to the last entry.
func (ar *Arithmetic) wilkinsonShift(a matrix) Number {
	p, q := a.Rows-2, a.Rows-1
	half := ar.Mul(ar.Float(0.5), ar.Sub(a.At(p, p), a.At(q, q)))
	shift := ar.Add(a.At(q, q), half)
	square := ar.Add(ar.Mul(half, half), ar.Mul(a.At(p, q), a.At(q, p)))
	switch {
	case ar.Sign(square) <= 0:
		return shift
	case ar.Sign(half) < 0:
		return ar.Add(shift, ar.Sqrt(square))
	}
	return ar.Sub(shift, ar.Sqrt(square))
}

// qrStep returns QᵀAQ, where A − shift·I = QR.
func (ar *Arithmetic) qrStep(a matrix, shift Number) matrix {
	al := arith.Over(ar)
	r, qt := arith.Zip(a, al.Scaled(shift, al.Identity(a.Rows)), ar.Sub), ar.accumulator(a.Rows, true)
	for j := range a.Rows {
		for i := j + 1; i < a.Rows; i++ {
			if x, y := r.At(j, j), r.At(i, j); ar.Sign(y) != 0 {
				length := al.Norm([]Number{x, y})
				givens := rotation{ar.float(ar.Quo(x, length)), ar.float(ar.Quo(ar.Neg(y), length))}
				ar.rotate(givens, r.Row(j), r.Row(i))
				ar.rotate(givens, qt.Row(j), qt.Row(i))
			}
		}
	}
	return al.Times(al.Times(qt, a), qt.Transpose())
}

// ordering returns the indices that sort values: ascending for direction 1, descending for −1.
func (ar *Arithmetic) ordering(values []Number, direction int) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return direction * ar.Sign(ar.Sub(values[i], values[j])) })
	return order
}

func pickRows(a matrix, order []int) matrix {
	out := arith.NewMatrix[Number](a.Rows, a.Cols)
	for i, from := range order {
		copy(out.Row(i), a.Row(from))
	}
	return out
}
