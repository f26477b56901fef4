package fast

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
)

// bracketWidth is the accuracy of an eigenvalue of a matrix that is scaled to norm at most one.
const bracketWidth = 0x1p-51

// A bracket holds the eigenvalues whose ranks run from first up to last, as Sturm counts certify.
type bracket struct {
	lo, hi      float64
	first, last int
	probe       float64 // where to count next
	step        float64 // the length of the step that led to probe
}

// tridiagonalEigenvalues returns the eigenvalues of a finite symmetric tridiagonal matrix in ascending
// order; with extremesOnly, only the first and the last mean anything. Unlike the QR iteration,
// refining brackets fills vector lanes, and cannot fail to converge.
func tridiagonalEigenvalues(diagonal, beside []float64, extremesOnly bool) (values []float64, ok bool) {
	n := len(diagonal)
	if kernels == nil || n <= smallOrder {
		// Not Dsterf, which panics when it has to rescale (gonum 0.17).
		values = slices.Clone(diagonal)
		return values, gonum.Implementation{}.Dsteqr(lapack.EVCompNone, n, values, slices.Clone(beside), nil, 1, nil)
	}
	values = make([]float64, n)
	scaled, squares, unit := normaliseTridiagonal(diagonal, beside)
	if unit == 0 {
		return values, true
	}
	batch := kernels.lanes * kernels.lanes / 2
	probes, curvatures, counts := make([]float64, batch), make([]float64, batch), make([]int, batch)
	open := append(make([]bracket, 0, batch), bracket{lo: -1, hi: 1, last: n, step: math.Inf(1)})
	var taken []bracket
	keep := func(b bracket, estimate float64) {
		switch {
		case b.first == b.last || extremesOnly && b.first > 0 && b.last < n:
		case b.hi-b.lo > bracketWidth:
			open = append(open, b.aimed(estimate))
		default:
			if !(estimate >= b.lo && estimate <= b.hi) {
				estimate = (b.lo + b.hi) / 2
			}
			for rank := b.first; rank < b.last; rank++ {
				values[rank] = estimate * unit
			}
		}
	}
	for len(open) > 0 {
		taken, open = open, taken[:0]
		for brackets := range slices.Chunk(taken, batch) {
			for i := range brackets {
				probes[i] = brackets[i].probe
			}
			kernels.sturm(n, &scaled[0], &squares[0], &probes[0], &counts[0], &curvatures[0])
			for i, b := range brackets {
				// No eigenvalue is nearer than this, and the nearest is further only by a cubic term.
				distance := 1 / math.Sqrt(curvatures[i])
				count := min(max(counts[i], b.first), b.last)
				left, right := b, b
				left.hi, left.last, right.lo, right.first = b.probe, count, b.probe, count
				keep(left, b.probe-distance)
				keep(right, b.probe+distance)
			}
		}
	}
	return values, true
}

// aimed moves the probe just past the estimate of a lone eigenvalue, so that the bracket closes from
// both sides. It bisects instead unless the steps are shrinking fast.
func (b bracket) aimed(estimate float64) bracket {
	step := math.Abs(estimate - b.probe)
	probe := estimate + math.Copysign(bracketWidth/3, (b.lo+b.hi)/2-b.probe)
	if b.last-b.first == 1 && step < 0.6*b.step && probe > b.lo && probe < b.hi {
		b.probe, b.step = probe, step
	} else {
		b.probe, b.step = (b.lo+b.hi)/2, b.hi-b.lo
	}
	return b
}

// normaliseTridiagonal divides the matrix by unit, a power of two above its norm, or zero for a zero matrix.
func normaliseTridiagonal(diagonal, beside []float64) (scaled, squares []float64, unit float64) {
	norm, left := 0.0, 0.0
	for i, entry := range diagonal {
		right := 0.0
		if i < len(beside) {
			right = math.Abs(beside[i])
		}
		norm, left = max(norm, left+math.Abs(entry)+right), right
	}
	if norm == 0 {
		return nil, nil, 0
	}
	unit = powerOfTwoAbove(norm)
	scaled, squares = make([]float64, len(diagonal)), make([]float64, len(diagonal))
	for i, entry := range diagonal {
		scaled[i] = entry / unit
	}
	for i, entry := range beside {
		// Without the floor, a zero pivot would lead to 0·∞.
		squares[i+1] = max((entry/unit)*(entry/unit), negligible)
	}
	return scaled, squares, unit
}

// powerOfTwoAbove returns a scale that can be divided by, and inverted, without rounding.
func powerOfTwoAbove(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, max(exponent, -1022))
}
