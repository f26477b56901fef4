// Package machine is what a built-in computes with: an algebra, memory for its results, and a count of its work.
package machine

import (
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A Machine serves one evaluation at a time. Its methods panic with an [arith.Undefined] where there is no value.
type Machine[T any] struct {
	*arith.Algebra[T]
	Vocabulary Vocabulary[T]
	Arena      Arena[T]
	// Turns counts those of loops since the evaluation began.
	Turns int
}

// A LimitError is the panic of an evaluation that passes one of the limits after all.
type LimitError struct {
	What  string
	Limit int
}

func (e LimitError) Error() string {
	return fmt.Sprintf("more than the limit of %d %s", e.Limit, e.What)
}

// Spend counts turns of loops.
func (m *Machine[T]) Spend(turns int) {
	// Triangular loops are foreseen only roughly, so the limit here leaves them room.
	if m.Turns += turns; m.Turns > 4*tree.MaxIterations {
		panic(LimitError{"turns of a loop in one evaluation", tree.MaxIterations})
	}
}

// The reasons for which an expression has no value at any precision.
const (
	NoEntries    = "a matrix with no entries"
	OutOfBounds  = "an index out of range"
	ShapesDiffer = "shapes that do not match"
	EmptyLoop    = "min, max or mean of no terms"
	NoSuchTerm   = "a term that no rule of its sequence gives"
	DefinedTwice = "a term that two rules of its sequence give"
	TooDeep      = "a term that waits for more than 100,000 others in a row"
	Cycle        = "a term of a sequence that leads back to itself"
)

// Structural lists those reasons.
var Structural = []string{NoEntries, OutOfBounds, ShapesDiffer, EmptyLoop, NoSuchTerm, DefinedTwice, TooDeep, Cycle}

// Entries counts those of a matrix, which must have some, and not too many.
func Entries(rows, cols int) int {
	arith.Require(rows > 0 && cols > 0, NoEntries)
	if rows > tree.MaxEntries || cols > tree.MaxEntries || rows*cols > tree.MaxEntries {
		panic(LimitError{"entries in a matrix", tree.MaxEntries})
	}
	return rows * cols
}

// Alloc returns a matrix whose entries are all still to be set.
func (m *Machine[T]) Alloc(rows, cols int) arith.Matrix[T] {
	if rows <= 0 || cols <= 0 { // an empty slice, or what was made of one
		return arith.Matrix[T]{Rows: max(rows, 0), Cols: max(cols, 0)}
	}
	return arith.Matrix[T]{Rows: rows, Cols: cols, Data: m.Arena.Take(Entries(rows, cols))}
}

// Boxed returns a number as a 1×1 matrix.
func (m *Machine[T]) Boxed(x T) arith.Matrix[T] {
	a := arith.Column(m.Arena.Take(1))
	a.Data[0] = x
	return a
}

// Zeros returns a matrix of them.
func (m *Machine[T]) Zeros(rows, cols int) arith.Matrix[T] {
	a := m.Alloc(rows, cols)
	clear(a.Data)
	return a
}

// Copy returns a matrix that may be changed.
func (m *Machine[T]) Copy(a arith.Matrix[T]) arith.Matrix[T] {
	out := m.Alloc(a.Rows, a.Cols)
	copy(out.Data, a.Data)
	return out
}

// Mapped returns f of each entry.
func (m *Machine[T]) Mapped(a arith.Matrix[T], f func(T) T) arith.Matrix[T] {
	out := m.Alloc(a.Rows, a.Cols)
	for i, x := range a.Data {
		out.Data[i] = f(x)
	}
	return out
}

// Multiplied returns a·b.
func (m *Machine[T]) Multiplied(a, b arith.Matrix[T]) arith.Matrix[T] {
	arith.Require(a.Cols == b.Rows, ShapesDiffer)
	if len(a.Data) == 0 || len(b.Data) == 0 {
		return m.Zeros(a.Rows, b.Cols)
	}
	out := m.Alloc(a.Rows, b.Cols)
	m.Product(out, a, b)
	return out
}

// RequireSameShape makes an operation on two matrices undefined unless they have it.
func RequireSameShape[T any](a, b arith.Matrix[T]) {
	arith.Require(a.Rows == b.Rows && a.Cols == b.Cols, ShapesDiffer)
}

// Square passes on a square matrix that has entries.
func Square[T any](a arith.Matrix[T]) arith.Matrix[T] {
	arith.Require(a.Rows == a.Cols, ShapesDiffer)
	return NonEmpty(a)
}

// NonEmpty passes on a matrix that has entries.
func NonEmpty[T any](a arith.Matrix[T]) arith.Matrix[T] {
	arith.Require(len(a.Data) > 0, NoEntries)
	return a
}

// Fill sets every entry. It doubles what it has set, which is quicker than a loop.
func Fill[T any](xs []T, x T) {
	if len(xs) > 0 {
		xs[0] = x
	}
	for done := 1; done < len(xs); done *= 2 {
		copy(xs[done:], xs[:done])
	}
}

// RequireWithin checks that length indices from first on lie in 1..size.
func RequireWithin(first, length, size int) {
	arith.Require(length <= 0 || first >= 1 && first+length-1 <= size, OutOfBounds)
}
