package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// Code evaluates the arguments of an expression from left to right: [Frame.Expect] relies on that.

// number compiles an expression whose shape is 1×1.
func (p *Program[T]) number(e *tree.Expr) numberCode[T] {
	code := p.compile(e)
	if code.number != nil {
		return code.number
	}
	return func(f *Frame[T]) T { return machine.NonEmpty(code.matrix(f)).Data[0] }
}

// matrix compiles an expression of any shape.
func (p *Program[T]) matrix(e *tree.Expr) matrixCode[T] {
	code := p.compile(e)
	if code.matrix != nil {
		return code.matrix
	}
	return func(f *Frame[T]) arith.Matrix[T] { return f.Boxed(code.number(f)) }
}

// entries is matrix for a reader that needs no shape, and spares it the copying of one.
func (p *Program[T]) entries(e *tree.Expr) func(*Frame[T]) []T {
	if slot := e.Slot; e.Op == tree.Variable && !e.Shape.IsScalar() {
		return func(f *Frame[T]) []T { return f.matrices[slot].Data }
	}
	code := p.matrix(e)
	return func(f *Frame[T]) []T { return code(f).Data }
}

// count compiles a size, an index or an end of a range.
func (p *Program[T]) count(e *tree.Expr) countCode[T] {
	if e.Op == tree.Constant {
		if n, ok := p.Whole(p.Rational(e.Value)); ok {
			return func(*Frame[T]) int { return n }
		}
	}
	code := p.number(e)
	return func(f *Frame[T]) int { return p.Count(code(f)) }
}

// A code is an expression in the form that suits it: as a number, or as a matrix that may be 1×1.
type code[T any] struct {
	number numberCode[T]
	matrix matrixCode[T]
}

// byShape compiles an operation that has both forms.
func byShape[T any](e *tree.Expr, number func(*tree.Expr) numberCode[T], matrix func(*tree.Expr) matrixCode[T]) code[T] {
	if e.Shape.IsScalar() {
		return code[T]{number: number(e)}
	}
	return code[T]{matrix: matrix(e)}
}

func (p *Program[T]) compile(e *tree.Expr) (c code[T]) {
	//exhaustive:enforce
	switch e.Op {
	case tree.Constant:
		x := p.Rational(e.Value)
		c.number = func(*Frame[T]) T { return x }
	case tree.Variable:
		c = p.variable(e)
	case tree.Parameter:
		c = p.parameter(e)
	case tree.Member:
		c.matrix = p.member(e)
	case tree.Entry:
		c.number = p.entry(e)
	case tree.Block:
		c.matrix = p.block(e)
	case tree.Above, tree.Beside:
		c.matrix = p.joined(e)
	case tree.Fill:
		c.matrix = p.filled(e)
	case tree.Entrywise:
		c = byShape(e, p.ofNumbers, p.ofEntries)
	case tree.Call:
		c = p.call(e)
	case tree.Shortcut:
		c.matrix = p.shortcut(e)
	case tree.Either:
		c.matrix = p.either(e)
	case tree.Compare, tree.Not, tree.And, tree.Or:
		c.number = p.indicator(e)
	case tree.IfElse:
		c = byShape(e,
			func(e *tree.Expr) numberCode[T] { return choice(p, e, p.number) },
			func(e *tree.Expr) matrixCode[T] { return choice(p, e, p.matrix) })
	case tree.Loop:
		c = p.loop(e)
	case tree.Lambda:
		panic("a function is compiled by what calls it")
	case tree.Invoke:
		c.matrix = p.invoke(e)
	case tree.Recur:
		c.matrix = p.recur(e)
	case tree.Apply:
		c.matrix = p.apply(e)
	case tree.Sequence:
		panic("a sequence is compiled by what reads a term of it")
	case tree.Term:
		c.matrix = p.term(e)
	case tree.Derivative:
		c.matrix = p.differentiate(e)
	case tree.Integral:
		c.matrix = p.integral(e)
	case tree.Series:
		c.matrix = p.endlessSum(e)
	case tree.Root:
		c.number = p.root(e)
	case tree.Optimum:
		c.matrix = p.optimum(e)
	case tree.Moment:
		c.matrix = p.moment(e)
	case tree.ExactMean:
		c.matrix = p.exactMean(e)
	case tree.Computed:
		c.matrix = p.computed(e)
	case tree.RunningMean:
		c.matrix = p.runningMean(e)
	case tree.External:
		c.matrix = p.external(e)
	}
	return c
}

func (p *Program[T]) variable(e *tree.Expr) code[T] {
	slot := e.Slot
	if e.Shape.IsScalar() {
		return code[T]{number: func(f *Frame[T]) T { return f.Numbers[slot] }}
	}
	return code[T]{matrix: func(f *Frame[T]) arith.Matrix[T] { return f.matrices[slot] }}
}
