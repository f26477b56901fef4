package fast

import (
	"unsafe"

	"gonum.org/v1/gonum/blas"
)

// addSymmetricProduct adds a·x to y, and reads each stored entry once.
func addSymmetricProduct(y []float64, t view, x []float64) {
	n := t.rows
	if kernels == nil {
		BLAS().Dsymv(blas.Upper, n, 1, t.data, t.rowStep, x, 1, 1, y, 1)
		return
	}
	for i := addOddRows(y, t, x); i < n; i += kernels.lanes {
		kernels.symmetricStrip(t.at(i, i), t.rowStep, (n-i)/kernels.lanes-1, &x[i], &y[i])
	}
}

// addOddRows adds the part of the first few rows, after which the rest are whole strips.
func addOddRows(y []float64, t view, x []float64) (rows int) {
	rows = t.rows % kernels.lanes
	for i := range rows {
		row := t.row(i, i, t.rows)
		y[i] += Dot(row, x[i:])
		AddScaled(y[i+1:], x[i], row[1:])
	}
	return rows
}

const (
	// roundedTolerance is the finest tolerance that rounding each entry by 2⁻²⁴ of itself stays well within.
	roundedTolerance = 1e-6
	// roundedFrom is the order from which a product waits for memory, so that half the bytes repay a copy.
	roundedFrom = 800
)

// A rounded matrix keeps the strips of an upper triangle back to back, in single precision. Sums are still in double
// precision, and so is the diagonal, which may dwarf the rest.
type rounded struct {
	exact    view
	diagonal []float64
	strips   []float32
	memory   *Workspace
}

// round reports false where it would not pay, or the entries are beyond the range of single precision.
func round(t view) (rounded, bool) {
	n := t.rows
	if n < roundedFrom || kernels == nil || kernels.roundedStrip == nil {
		return rounded{}, false
	}
	lanes := kernels.lanes
	pairs := n * (n + lanes) / 4
	r := rounded{exact: t, memory: reserve(pairs + n)}
	r.strips = unsafe.Slice((*float32)(unsafe.Pointer(&r.memory.floats(pairs)[0])), 2*pairs)
	r.diagonal = r.memory.floats(n)
	free, largest := r.strips, 0.0
	for i := n % lanes; i < n; i++ {
		zeros, beyond := (i-n%lanes)%lanes+1, t.row(i, i+1, n)
		r.diagonal[i] = *t.at(i, i)
		clear(free[:zeros])
		row := free[zeros:][:len(beyond)]
		for j, entry := range beyond {
			row[j] = float32(entry)
		}
		largest = max(largest, length(beyond))
		free = free[zeros+len(beyond):]
	}
	if !(largest > 1e-25 && largest < 1e25) {
		r.memory.Release()
		return rounded{}, false
	}
	return r, true
}

func (r rounded) addProduct(y, x []float64) {
	n, lanes, strips := len(x), kernels.lanes, r.strips
	for i := addOddRows(y, r.exact, x); i < n; i += lanes {
		kernels.roundedStrip(&strips[0], n-i, (n-i)/lanes-1, &x[i], &y[i])
		strips = strips[lanes*(n-i):]
		for j := i; j < i+lanes; j++ {
			y[j] += r.diagonal[j] * x[j]
		}
	}
}
