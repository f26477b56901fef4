package eval

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A fusion is a formula of entrywise functions. It runs on one stretch of the entries at a time, so that only its
// result goes through memory.
type fusion[T any] struct {
	parts  []fusedPart[T]
	places map[*tree.Expr]int
	// bulk is nil in an arithmetic that takes its numbers one by one.
	bulk arith.InBulk[T]
}

// A fusedPart is a number, a matrix, or a function of the earlier parts a and b.
type fusedPart[T any] struct {
	number   numberCode[T]
	matrix   matrixCode[T]
	function *builtin.Function[T]
	a, b     int
	// traced says that a quadrature must know where it jumps or bends.
	traced bool
}

// ofEntries compiles entrywise functions of matrices.
func (p *Program[T]) ofEntries(e *tree.Expr) matrixCode[T] {
	formula := &fusion[T]{places: map[*tree.Expr]int{}}
	formula.bulk, _ = p.Arithmetic.(arith.InBulk[T])
	formula.add(p, e)
	return formula.evaluate
}

func (u *fusion[T]) add(p *Program[T], e *tree.Expr) (place int) {
	// Expectations are read in order, once for each time that they stand in the formula.
	if place, known := u.places[e]; known && e.Needs&tree.Mean == 0 {
		return place
	}
	var part fusedPart[T]
	switch {
	case e.Shape.IsScalar():
		part.number = p.number(e)
	case e.Op != tree.Entrywise:
		part.matrix = p.matrix(e)
	default:
		operands := tree.Map(e.Args, func(arg *tree.Expr) int { return u.add(p, arg) })
		part.function, part.a, part.b = &p.builtins.Functions[e.Function], operands[0], operands[len(operands)-1]
		part.traced = p.tracing && e.Needs&tree.Chance != 0 && e.Applies(tree.Order, tree.Sign, tree.Abs)
	}
	u.places[e], u.parts = len(u.parts), append(u.parts, part)
	return len(u.parts) - 1
}

func (u *fusion[T]) evaluate(f *Frame[T]) arith.Matrix[T] {
	const usualParts = 16
	var room [usualParts][]T
	values := slices.Grow(room[:0], len(u.parts))[:len(u.parts)]
	var shape arith.Matrix[T]
	for i, first := 0, true; i < len(values); i++ {
		if part := &u.parts[i]; part.number != nil {
			values[i] = f.Boxed(part.number(f)).Data
		} else if part.matrix != nil {
			a := part.matrix(f)
			if first {
				shape, first = a, false
			}
			machine.RequireSameShape(shape, a)
			values[i] = a.Data
		}
	}
	out := f.Alloc(shape.Rows, shape.Cols)
	before, longest, last := f.Arena.Mark(), min(len(out.Data), arith.BulkLength), len(values)-1
	for i := range last {
		if u.parts[i].matrix == nil {
			stretch := f.Arena.Take(longest)
			if u.parts[i].number != nil {
				machine.Fill(stretch, values[i][0])
			}
			values[i] = stretch
		}
	}
	values[last] = out.Data
	for from := 0; from < len(out.Data); from += longest {
		length := min(longest, len(out.Data)-from)
		stretch := func(i int) []T {
			if i == last || u.parts[i].matrix != nil {
				return values[i][from : from+length]
			}
			return values[i][:length]
		}
		for i := range u.parts {
			if part := &u.parts[i]; part.function != nil {
				if part.traced {
					f.traceEntries(part.function.ID, stretch(part.a), stretch(part.b))
				}
				u.apply(f, part.function, stretch(i), stretch(part.a), stretch(part.b))
			}
		}
	}
	f.Arena.Release(before)
	return out
}

func (f *Frame[T]) traceEntries(function tree.Function, a, b []T) {
	for i, x := range a {
		if function == tree.Order {
			x = f.Sub(x, b[i])
		}
		f.trace.Add(f.Float64(x))
	}
}

func (u *fusion[T]) apply(f *Frame[T], function *builtin.Function[T], dst, a, b []T) {
	if f.watched != nil {
		f.watchEntries(&function.FunctionTraits, function.OfNumber != nil, a, b)
	}
	switch {
	case u.bulk != nil && len(dst) >= tree.FewEntries && u.bulk.Each(function.Bulk, dst, a, b):
	case function.OfNumber != nil:
		for i, x := range a {
			dst[i] = function.OfNumber(&f.Machine, x)
		}
	default:
		for i, x := range a {
			dst[i] = function.OfNumbers(&f.Machine, x, b[i])
		}
	}
}
