package fast

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
)

// tinyVolume is the count of multiplications below which packing costs more than it saves.
const tinyVolume = 400

// Install puts the kernels under gonum's mat and lapack packages, for the whole process. It leaves
// in place any other BLAS that the program has chosen.
func Install() {
	if _, stock := blas64.Implementation().(gonum.Implementation); stock {
		blas64.Use(BLAS())
	}
}

// BLAS returns the kernels, or gonum's routines where there are none, whatever the process has installed.
func BLAS() blas.Float64 {
	if kernels == nil {
		return gonum.Implementation{}
	}
	return level3{}
}

// level3 is gonum's BLAS with the matrix-matrix routines replaced.
type level3 struct{ gonum.Implementation }

func trivial(m, n, k int, alpha float64) bool { return m*n*k < tinyVolume || alpha == 0 }

// operand views op(a) as a matrix of the given dimensions.
func operand(op blas.Transpose, a []float64, rows, columns, stride int) view {
	if op == blas.NoTrans {
		return rowMajor(a, rows, columns, stride)
	}
	return rowMajor(a, columns, rows, stride).t()
}

func stored(uplo blas.Uplo, a []float64, n, stride int) view {
	if uplo == blas.Upper {
		return rowMajor(a, n, n, stride).as(upper)
	}
	return rowMajor(a, n, n, stride).as(lower)
}

// fromLeft views op(a) and b so that a triangle acts on b from the left, whichever side was asked for.
func fromLeft(side blas.Side, uplo blas.Uplo, op blas.Transpose, m, n int, a []float64, lda int, b []float64, ldb int) (t, x view) {
	x = rowMajor(b, m, n, ldb)
	if side == blas.Right {
		x = x.t()
	}
	t = stored(uplo, a, x.rows, lda)
	if (op != blas.NoTrans) != (side == blas.Right) {
		t = t.t()
	}
	return t, x
}

func order(side blas.Side, m, n int) int {
	if side == blas.Left {
		return m
	}
	return n
}

func (l level3) Dgemm(opA, opB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	if trivial(m, n, k, alpha) {
		l.Implementation.Dgemm(opA, opB, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	multiply(alpha, operand(opA, a, m, k, lda), operand(opB, b, k, n, ldb), beta, rowMajor(c, m, n, ldc))
}

func (l level3) Dsyrk(uplo blas.Uplo, op blas.Transpose, n, k int, alpha float64, a []float64, lda int, beta float64, c []float64, ldc int) {
	if trivial(n, n/2, k, alpha) {
		l.Implementation.Dsyrk(uplo, op, n, k, alpha, a, lda, beta, c, ldc)
		return
	}
	x := operand(op, a, n, k, lda)
	multiply(alpha, x, x.t(), beta, stored(uplo, c, n, ldc))
}

func (l level3) Dsyr2k(uplo blas.Uplo, op blas.Transpose, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	if trivial(n, n/2, k, alpha) {
		l.Implementation.Dsyr2k(uplo, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	x, y, sum := operand(op, a, n, k, lda), operand(op, b, n, k, ldb), stored(uplo, c, n, ldc)
	multiply(alpha, x, y.t(), beta, sum)
	multiply(alpha, y, x.t(), 1, sum)
}

func (l level3) Dsymm(side blas.Side, uplo blas.Uplo, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	k := order(side, m, n)
	if trivial(m, n, k, alpha) {
		l.Implementation.Dsymm(side, uplo, m, n, alpha, a, lda, b, ldb, beta, c, ldc)
		return
	}
	whole, w := temporary(k, k)
	defer w.Release()
	expand(whole, stored(uplo, a, k, lda))
	left, right := whole, rowMajor(b, m, n, ldb)
	if side == blas.Right {
		left, right = right, left
	}
	multiply(alpha, left, right, beta, rowMajor(c, m, n, ldc))
}

func (l level3) Dtrmm(side blas.Side, uplo blas.Uplo, op blas.Transpose, diag blas.Diag, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int) {
	if trivial(m, n, order(side, m, n)/4, alpha) {
		l.Implementation.Dtrmm(side, uplo, op, diag, m, n, alpha, a, lda, b, ldb)
		return
	}
	t, x := fromLeft(side, uplo, op, m, n, a, lda, b, ldb)
	if diag == blas.Unit {
		unit, w := temporary(t.rows, t.rows)
		defer w.Release()
		copyView(unit, t)
		for i := range t.rows {
			*unit.at(i, i) = 1
		}
		t = unit.as(t.shape)
	}
	original, w := temporary(m, n)
	defer w.Release()
	if side == blas.Right {
		original = original.t()
	}
	copyView(original, x)
	multiply(alpha, t, original, 0, x)
}

func (l level3) Dtrsm(side blas.Side, uplo blas.Uplo, op blas.Transpose, diag blas.Diag, m, n int, alpha float64, a []float64, lda int, b []float64, ldb int) {
	if trivial(m, n, order(side, m, n), alpha) {
		l.Implementation.Dtrsm(side, uplo, op, diag, m, n, alpha, a, lda, b, ldb)
		return
	}
	t, x := fromLeft(side, uplo, op, m, n, a, lda, b, ldb)
	for i := 0; i < m && alpha != 1; i++ {
		l.Dscal(n, alpha, b[i*ldb:], 1)
	}
	solve(t, diag == blas.Unit, x)
}

// expand fills dst with the symmetric matrix of which t is one half.
func expand(dst, t view) {
	if t.shape == lower {
		t = t.t()
	}
	n := t.rows
	if kernels == nil || n <= kernels.lanes {
		for i := range n {
			for j := i; j < n; j++ {
				*dst.at(i, j), *dst.at(j, i) = *t.at(i, j), *t.at(i, j)
			}
		}
		return
	}
	h := half(n)
	expand(dst.corner(0, h), t.corner(0, h))
	expand(dst.corner(h, n), t.corner(h, n))
	copyView(dst.block(0, h, h, n), t.block(0, h, h, n))
	copyView(dst.block(h, n, 0, h), t.block(0, h, h, n).t())
}
