package fast

import "gonum.org/v1/gonum/blas/blas64"

// Transpose sets dst to srcᵀ.
func Transpose(dst, src blas64.General) {
	to, from := rowMajor(dst.Data, src.Cols, src.Rows, dst.Stride), rowMajor(src.Data, src.Rows, src.Cols, src.Stride)
	if kernels == nil {
		for i := range from.rows {
			for j, x := range from.row(i, 0, from.columns) {
				*to.at(j, i) = x
			}
		}
		return
	}
	const strip = 64 // rows of dst that stay in the cache while they are filled
	for i := 0; i < to.rows; i += strip {
		end := min(i+strip, to.rows)
		copyView(to.block(i, end, 0, to.columns), from.block(0, from.rows, i, end).t())
	}
}

// Mirror copies the upper triangle of a into the lower.
func Mirror(a blas64.Symmetric) { expand(triangle(a).as(full), triangle(a)) }
