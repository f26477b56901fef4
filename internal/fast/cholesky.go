package fast

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// A Whitener is the inverse W of the upper Cholesky factor of a matrix H: WᵀHW = I and H⁻¹ = WWᵀ.
// Its methods take work space of the same order as H, and overwrite it.
type Whitener struct{ w blas64.Triangular }

// Whiten overwrites h with its Whitener, in 2n³/3 operations. It reports whether h is finite and
// positive definite.
func Whiten(h blas64.Symmetric) (Whitener, bool) {
	w := blas64.Triangular{N: h.N, Stride: h.Stride, Data: h.Data, Uplo: blas.Upper, Diag: blas.NonUnit}
	if !Cholesky(h) {
		return Whitener{}, false
	}
	if kernels == nil {
		return Whitener{w}, lapack64.Trtri(w)
	}
	invertUpper(triangle(h))
	return Whitener{w}, true
}

// Cholesky overwrites h with the upper triangle R of h = RᵀR, and reports whether h is finite and
// positive definite. A pivot that is no larger than its own rounding error counts as a failure.
func Cholesky(h blas64.Symmetric) (ok bool) {
	r, noise := triangle(h), make([]float64, h.N)
	for i := range noise {
		noise[i] = float64(h.N+2) * 0x1p-52 * *r.at(i, i)
	}
	if kernels == nil {
		_, ok = lapack64.Potrf(h)
	} else {
		ok = factorise(r)
	}
	for i := range noise {
		ok = ok && *r.at(i, i) > math.Sqrt(noise[i])
	}
	return ok
}

func (w Whitener) view() view { return stored(blas.Upper, w.w.Data, w.w.N, w.w.Stride) }

// Inverse sets dst to H⁻¹, in n³/3 operations.
func (w Whitener) Inverse(dst blas64.Symmetric) {
	if kernels == nil {
		w.timesUpper(dst, blas64.Symmetric{N: w.w.N, Stride: w.w.Stride, Data: w.w.Data}, blas.Trans)
		return
	}
	multiply(1, w.view(), w.view().t(), 0, triangle(dst))
}

// Trace returns tr(H⁻¹s), in n³/3 operations, and destroys s.
func (w Whitener) Trace(s, work blas64.Symmetric) float64 {
	w.halfProduct(work, s)
	return 2 * dotUpper(w.view(), triangle(work))
}

// Congruence overwrites s with WᵀsW, in n³ operations.
func (w Whitener) Congruence(s, work blas64.Symmetric) {
	w.halfProduct(work, s)
	y, result := triangle(work), triangle(s)
	if kernels != nil {
		multiply(1, w.view().t(), y, 0, result)
		multiply(1, y.t(), w.view(), 1, result)
		return
	}
	w.multiply(blas.Left, blas.Trans, work)
	for i := range s.N {
		for j := i; j < s.N; j++ {
			*result.at(i, j) = *y.at(i, j) + *y.at(j, i)
		}
	}
}

// halfProduct overwrites s with the upper triangle U of s = U + Uᵀ, and sets dst to the triangle UW.
func (w Whitener) halfProduct(dst, s blas64.Symmetric) {
	u := triangle(s)
	for i := range s.N {
		*u.at(i, i) /= 2
	}
	if kernels == nil {
		w.timesUpper(dst, s, blas.NoTrans)
		return
	}
	multiply(1, u, w.view(), 0, triangle(dst))
}

// timesUpper has gonum set the whole square of dst to the upper triangle of u times op(W).
func (w Whitener) timesUpper(dst, u blas64.Symmetric, op blas.Transpose) {
	to, from := triangle(dst), triangle(u)
	for i := range u.N {
		clear(to.row(i, 0, i))
		copy(to.row(i, i, u.N), from.row(i, i, u.N))
	}
	w.multiply(blas.Right, op, dst)
}

// multiply replaces the whole square of b by its product with op(W), from that side.
func (w Whitener) multiply(side blas.Side, op blas.Transpose, b blas64.Symmetric) {
	BLAS().Dtrmm(side, w.w.Uplo, op, w.w.Diag, b.N, b.N, 1, w.w.Data, w.w.Stride, b.Data, b.Stride)
}

func factorise(a view) bool {
	n := a.rows
	if n <= cacheLine {
		return factoriseSmall(a)
	}
	h := half(n)
	head, side, tail := a.corner(0, h), a.block(0, h, h, n), a.corner(h, n)
	if !factorise(head) {
		return false
	}
	solve(head.t(), false, side)
	multiply(-1, side.t(), side, 1, tail)
	return factorise(tail)
}

func factoriseSmall(a view) bool {
	n := a.rows
	for i := range n {
		row := a.row(i, i, n)
		if !(row[0] > 0) {
			return false
		}
		row[0] = math.Sqrt(row[0])
		for j := 1; j < len(row); j++ {
			row[j] /= row[0]
		}
		for k := 1; k < len(row); k++ {
			below := a.row(i+k, i+k, n)
			for j, x := range row[k:] {
				below[j] -= row[k] * x
			}
		}
	}
	return true
}

func invertUpper(r view) {
	n := r.rows
	if n <= kernels.panel() {
		inverse, w := temporary(n, n)
		defer w.Release()
		clear(inverse.data)
		for i := range n {
			*inverse.at(i, i) = 1
		}
		solve(r, false, inverse)
		for i := range n {
			copy(r.row(i, i, n), inverse.row(i, i, n))
		}
		return
	}
	h := half(n)
	head, side, tail := r.corner(0, h), r.block(0, h, h, n), r.corner(h, n)
	invertUpper(tail)
	original, w := temporary(h, n-h)
	copyView(original, side)
	multiply(-1, original, tail, 0, side)
	w.Release()
	solve(head, false, side)
	invertUpper(head)
}

// OrthonormaliseRows does to a square matrix what the Gram–Schmidt process would. It reports false where there are no
// kernels, and where the rows are nearly dependent. They may then have been combined with earlier ones.
func OrthonormaliseRows(a blas64.General) bool {
	squares, w := Squares(a.Rows, 1)
	defer w.Release()
	rows := rowMajor(a.Data, a.Rows, a.Cols, a.Stride)
	// The second pass removes what the first lost to the square of the condition number.
	return kernels != nil && orthonormalise(rows, squares[0]) && orthonormalise(rows, squares[0])
}

// orthonormalise divides some rows by the Cholesky factor of their Gram matrix.
func orthonormalise(rows view, gram blas64.Symmetric) bool {
	multiply(1, rows, rows.t(), 0, triangle(gram))
	if !Cholesky(gram) {
		return false
	}
	solve(triangle(gram).t(), false, rows)
	return true
}
