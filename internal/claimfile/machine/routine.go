package machine

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A Routine is a [tree.Routine] for one number type. It must not change its arguments, and gets a number as a 1×1 matrix.
type Routine[T any] struct {
	Run  func(m *Machine[T], a, b, c arith.Matrix[T]) arith.Matrix[T]
	Cost func(a, b, result tree.Extent) float64
}

func (r *Routine[T]) Nanoseconds(a, b, result tree.Extent) float64 { return r.Cost(a, b, result) }
