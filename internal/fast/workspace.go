package fast

import (
	"slices"
	"sync"
	"unsafe"
	"weak"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
)

const (
	cacheLine = 8 // float64s
	// Up to this many float64s a workspace comes from a sync.Pool. That keeps one for each processor,
	// which is too many of the large ones.
	smallWorkspace = 1 << 17
)

// A Workspace is reusable memory that starts on a cache line and holds arbitrary values.
type Workspace struct {
	memory, free []float64
}

var (
	small = sync.Pool{New: func() any { return new(Workspace) }}
	large struct {
		sync.Mutex
		idle []weak.Pointer[Workspace]
	}
)

// Squares returns count n×n matrices of arbitrary values, which are valid until Release.
func Squares(n, count int) ([]blas64.Symmetric, *Workspace) {
	stride := paddedStride(n)
	w := reserve(count * n * stride)
	squares := make([]blas64.Symmetric, count)
	for i := range squares {
		squares[i] = blas64.Symmetric{N: n, Stride: stride, Uplo: blas.Upper, Data: w.floats(n * stride)}
	}
	return squares, w
}

// paddedStride is an odd number of cache lines, so that a column spreads over the whole cache.
func paddedStride(columns int) int { return roundUp(columns, cacheLine) | cacheLine }

func reserve(floats int) *Workspace {
	var w *Workspace
	if floats <= smallWorkspace {
		w = small.Get().(*Workspace)
	} else {
		w = reuseLarge(floats)
	}
	if len(w.memory) < floats {
		memory := make([]float64, floats+cacheLine)
		misalignment := int(uintptr(unsafe.Pointer(&memory[0])) / 8 % cacheLine)
		w.memory = memory[cacheLine-misalignment:][:floats]
	}
	w.free = w.memory
	return w
}

// reuseLarge returns the smallest idle workspace that is large enough, or else an empty one.
func reuseLarge(floats int) *Workspace {
	large.Lock()
	defer large.Unlock()
	var best *Workspace
	for _, pointer := range large.idle {
		if w := pointer.Value(); w != nil && len(w.memory) >= floats && (best == nil || len(w.memory) < len(best.memory)) {
			best = w
		}
	}
	large.idle = slices.DeleteFunc(large.idle, func(pointer weak.Pointer[Workspace]) bool {
		w := pointer.Value()
		return w == nil || w == best
	})
	if best == nil {
		return new(Workspace)
	}
	return best
}

// Release offers the memory for reuse until the garbage collector takes it.
func (w *Workspace) Release() {
	if len(w.memory) <= smallWorkspace {
		small.Put(w)
		return
	}
	large.Lock()
	defer large.Unlock()
	large.idle = append(large.idle, weak.Make(w))
}

func (w *Workspace) floats(n int) []float64 {
	taken := w.free[:n:n]
	w.free = w.free[n:]
	return taken
}

func (w *Workspace) matrix(rows, columns, stride int) view {
	return rowMajor(w.floats(rows*stride), rows, columns, stride)
}

// temporary returns a matrix in a workspace of its own.
func temporary(rows, columns int) (view, *Workspace) {
	w := reserve(rows * paddedStride(columns))
	return w.matrix(rows, columns, paddedStride(columns)), w
}
