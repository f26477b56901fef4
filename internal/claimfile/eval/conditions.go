package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/calculus"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

type testCode[T any] func(*Frame[T]) bool

func (p *Program[T]) test(e *tree.Expr) testCode[T] {
	switch {
	case e.Op == tree.Compare:
		return p.relation(e)
	case !e.Op.IsLogical() || e.Op == tree.IfElse:
		code := p.number(e)
		return func(f *Frame[T]) bool { return p.Sign(code(f)) != 0 }
	}
	a := p.test(e.Args[0])
	if e.Op == tree.Not {
		return func(f *Frame[T]) bool { return !a(f) }
	}
	// Expectations are read in order, so none may be skipped.
	b, decisive, lazy := p.test(e.Args[1]), e.Op == tree.Or, e.Needs&tree.Mean == 0
	return func(f *Frame[T]) bool {
		decided := a(f) == decisive
		if !decided || !lazy {
			decided = b(f) == decisive || decided
		}
		return decided == decisive
	}
}

// accepted is indexed by a relation, and by one more than the sign of the left side less the right.
var accepted = map[evidence.Relation][3]bool{
	evidence.Below: {true, false, false}, evidence.AtMost: {true, true, false}, evidence.Equal: {false, true, false},
	evidence.AtLeast: {false, true, true}, evidence.Above: {false, false, true},
}

func (p *Program[T]) relation(e *tree.Expr) testCode[T] {
	accepts := accepted[e.Relation]
	ar := p.Arithmetic
	if e.Args[0].Shape.IsScalar() {
		a, b := p.compareEach(e.Args[0], e.Args[1]), p.compareEach(e.Args[1], e.Args[0])
		return func(f *Frame[T]) bool {
			sign := ar.Compare(p.compared(f, a(f), b(f)))
			f.tied = f.tied || sign == 0
			return accepts[1+sign]
		}
	}
	a, b := p.matrix(e.Args[0]), p.matrix(e.Args[1])
	return func(f *Frame[T]) bool {
		x, y := a(f), b(f)
		machine.RequireSameShape(x, y)
		scale := p.Max(p.Largest(x.Data), p.Largest(y.Data))
		for i := range x.Data {
			sign := 0
			if !ar.Negligible(ar.Sub(p.compared(f, x.Data[i], y.Data[i])), scale) {
				sign = ar.Compare(x.Data[i], y.Data[i])
			}
			if !accepts[1+sign] {
				return false
			}
		}
		return true
	}
}

// compareEach compiles one side of a comparison. If that is an extreme entry, a quadrature watches where each entry crosses
// the other side: the extreme itself may cross only within a narrow wedge.
func (p *Program[T]) compareEach(side, other *tree.Expr) numberCode[T] {
	code := p.number(side)
	if !p.tracing || !side.Applies(tree.Least, tree.Greatest) || side.Needs&tree.Chance == 0 {
		return code
	}
	entries, level := p.entries(side.Args[0]), p.number(other)
	return func(f *Frame[T]) T {
		y := level(f)
		for _, x := range entries(f) {
			p.compared(f, x, y)
		}
		return code(f)
	}
}

// indicator compiles a condition as 1 or 0.
func (p *Program[T]) indicator(e *tree.Expr) numberCode[T] {
	holds, no, yes := p.test(e), p.Zero, p.One
	return func(f *Frame[T]) T {
		if holds(f) {
			return yes
		}
		return no
	}
}

// choice compiles ifelse. Expectations are read in order, so a branch that holds one is never skipped.
func choice[T, Value any, Code ~func(*Frame[T]) Value](p *Program[T], e *tree.Expr, compile func(*tree.Expr) Code) Code {
	holds, a, b := p.test(e.Args[0]), compile(e.Args[1]), compile(e.Args[2])
	lazy := e.Needs&tree.Mean == 0
	return func(f *Frame[T]) Value {
		if !holds(f) {
			if !lazy {
				a(f)
			}
			return b(f)
		}
		x := a(f)
		if !lazy {
			b(f)
		}
		return x
	}
}

// compared passes on two numbers, and has a quadrature watch for where they cross.
func (p *Program[T]) compared(f *Frame[T], x, y T) (_, _ T) {
	if f.watched != nil {
		f.watch(p.Sub(x, y), calculus.AtZero)
	}
	if p.tracing {
		f.trace.Add(p.Float64(p.Sub(x, y)))
	}
	return x, y
}
