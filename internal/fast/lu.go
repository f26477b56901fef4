package fast

import (
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/lapack/lapack64"
)

// LU overwrites a square matrix with its factors, and records the row that was swapped with each, as LAPACK's getrf does.
// It reports false if a pivot is zero.
func LU(a blas64.General, pivots []int) bool {
	if kernels == nil {
		return lapack64.Getrf(a, pivots)
	}
	w := reserve(a.Rows*cacheLine + a.Rows)
	defer w.Release()
	e := elimination{rowMajor(a.Data, a.Rows, a.Cols, a.Stride), pivots, w.floats(a.Rows * cacheLine), w.floats(a.Rows)}
	return e.columns(0, a.Rows)
}

type elimination struct {
	a            view
	pivots       []int
	panel, spare []float64
}

// columns eliminates those from j0 to j1, below the diagonal.
func (e *elimination) columns(j0, j1 int) bool {
	if j1-j0 <= cacheLine {
		return e.fewColumns(j0, j1)
	}
	n, h := e.a.rows, j0+half(j1-j0)
	if !e.columns(j0, h) {
		return false
	}
	side := e.a.block(j0, h, h, j1)
	solve(e.a.corner(j0, h).as(lower), true, side)
	multiply(-1, e.a.block(h, n, j0, h), side, 1, e.a.block(h, n, h, j1))
	return e.columns(h, j1)
}

// fewColumns works on their transpose, in which each is contiguous.
func (e *elimination) fewColumns(j0, j1 int) bool {
	n := e.a.rows
	original, t := e.a.block(j0, n, j0, j1), rowMajor(e.panel, j1-j0, n-j0, n-j0)
	copyView(t, original.t())
	for j := range t.rows {
		column, best, size := t.row(j, 0, t.columns), j, 0.0
		for i := j; i < len(column); i++ {
			if x := math.Abs(column[i]); x > size {
				best, size = i, x
			}
		}
		if size == 0 {
			return false
		}
		if e.pivots[j0+j] = j0 + best; best != j {
			first, second := e.a.row(j0+j, 0, n), e.a.row(j0+best, 0, n)
			copy(e.spare, first)
			copy(first, second)
			copy(second, e.spare)
			for k := range t.rows {
				*t.at(k, j), *t.at(k, best) = *t.at(k, best), *t.at(k, j)
			}
		}
		below, inverse := column[j+1:], 1/column[j]
		for i := range below {
			below[i] *= inverse
		}
		for k := j + 1; k < t.rows; k++ {
			AddScaled(t.row(k, j+1, t.columns), -*t.at(k, j), below)
		}
	}
	copyView(original, t.t())
	return true
}
