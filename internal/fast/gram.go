package fast

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
)

// Gram sets dst to the polynomial p of each entry of scale·xxᵀ, in one pass over one triangle.
func Gram(dst blas64.Symmetric, scale float64, x blas64.General, p []float64) {
	if kernels == nil {
		BLAS().Dsyrk(dst.Uplo, blas.NoTrans, x.Rows, x.Cols, scale, x.Data, x.Stride, 0, dst.Data, dst.Stride)
		Polynomial(dst, dst, p)
		return
	}
	if len(p) == 0 {
		p = []float64{0}
	}
	rows := rowMajor(x.Data, dst.N, x.Cols, x.Stride)
	(&product{alpha: scale, a: rows, b: rows.t(), c: triangle(dst), polynomial: p}).run()
}

// Polynomial sets each entry of dst to Σₖ p[k]·tᵏ, where t is that entry of src. They may be one matrix.
func Polynomial(dst, src blas64.Symmetric, p []float64) {
	to, from := triangle(dst), triangle(src)
	for i := range dst.N {
		Evaluate(to.row(i, i, dst.N), from.row(i, i, dst.N), p)
	}
}

// Evaluate is [Polynomial] for arrays that are not empty.
func Evaluate(dst, src, p []float64) {
	if kernels != nil && kernels.horner != nil && len(p) > 0 {
		kernels.horner(&dst[0], &src[0], len(dst), &p[0], len(p)-1)
		return
	}
	for i, t := range src {
		sum := 0.0
		for k := len(p) - 1; k >= 0; k-- {
			sum = sum*t + p[k]
		}
		dst[i] = sum
	}
}

// TraceProduct returns tr(ab).
func TraceProduct(a, b blas64.Symmetric) float64 {
	x, y := triangle(a), triangle(b)
	diagonal := 0.0
	for i := range a.N {
		diagonal += *x.at(i, i) * *y.at(i, i)
	}
	return 2*dotUpper(x, y) - diagonal
}

func dotUpper(x, y view) float64 {
	sum := 0.0
	for i := range x.rows {
		sum += Dot(x.row(i, i, x.rows), y.row(i, i, x.rows))
	}
	return sum
}
