package eval

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/calculus"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// call compiles a built-in function by whichever evaluation it has.
func (p *Program[T]) call(e *tree.Expr) (c code[T]) {
	function := &p.builtins.Functions[e.Function]
	if of := function.OfNumbers; of != nil {
		a, b := p.number(e.Args[0]), p.number(e.Args[1])
		return code[T]{number: func(f *Frame[T]) T {
			x, y := a(f), b(f)
			if f.watched != nil && function.Jumps && p.Sign(y) != 0 {
				f.watch(p.Quo(x, y), calculus.AtIntegers)
			}
			return of(&f.Machine, x, y)
		}}
	}
	args := tree.Map(e.Args, p.matrix)
	switch {
	case p.tracing && e.Applies(tree.Least, tree.Greatest) && e.Needs&tree.Chance != 0:
		// An extreme entry bends where another takes over, and may peak there.
		c.number = func(f *Frame[T]) T {
			a := args[0](f)
			for i := 1; i < len(a.Data); i++ {
				p.compared(f, a.Data[i-1], a.Data[i])
			}
			return function.Reduce(&f.Machine, a)
		}
	case function.Reduce != nil:
		reduce, a := function.Reduce, args[0]
		c.number = func(f *Frame[T]) T { return reduce(&f.Machine, a(f)) }
	case function.Transform != nil:
		c.matrix = func(f *Frame[T]) arith.Matrix[T] { return function.Transform(&f.Machine, args[0](f)) }
	case function.Kinked:
		c.matrix = func(f *Frame[T]) arith.Matrix[T] {
			a, b := args[0](f), args[1](f)
			if f.watched != nil || p.tracing && e.Needs&tree.Chance != 0 {
				p.watchBends(f, function.Bends(&f.Machine, a, b))
			}
			return function.Combine(&f.Machine, a, b)
		}
	case function.Combine != nil:
		c.matrix = func(f *Frame[T]) arith.Matrix[T] { return function.Combine(&f.Machine, args[0](f), args[1](f)) }
	case len(args) == 0:
		x := function.General(&machine.Machine[T]{Algebra: p.Algebra}, nil).Data[0]
		c.number = func(*Frame[T]) T { return x }
	default:
		c.matrix = func(f *Frame[T]) arith.Matrix[T] { return function.General(&f.Machine, f.values(args)) }
	}
	return c
}

// watchBends shows a line or a quadrature where a function has kinks. A trace is short, so it gets their products, with neighbours apart.
func (p *Program[T]) watchBends(f *Frame[T], bends []T) {
	products := [...]float64{1, 1, 1}
	for i, x := range bends {
		if products[i%len(products)] *= math.Atan(p.Float64(x)); f.watched != nil {
			f.watch(x, calculus.AtZero)
		}
	}
	for i := 0; p.tracing && i < min(len(bends), len(products)); i++ {
		f.trace.Add(products[i])
	}
}

func (f *Frame[T]) values(codes []matrixCode[T]) []arith.Matrix[T] {
	values := make([]arith.Matrix[T], len(codes))
	for i, code := range codes {
		values[i] = code(f)
	}
	return values
}

// ofNumbers compiles an entrywise function or operator where the entries are single numbers.
func (p *Program[T]) ofNumbers(e *tree.Expr) numberCode[T] {
	function := &p.builtins.Functions[e.Function]
	if of := function.OfNumber; of != nil {
		a := p.traced(e.Args[0], kindOf(&function.FunctionTraits))
		return func(f *Frame[T]) T { return of(&f.Machine, a(f)) }
	}
	// A quadrature must know where a divisor vanishes, or the base of a power that is no polynomial.
	first, second := p.number, p.number
	traced := func(e *tree.Expr) numberCode[T] { return p.traced(e, kindOf(&function.FunctionTraits)) }
	switch power, whole := e.Args[1].Whole(); {
	case e.Applies(tree.Power) && (!whole || power < 0):
		first = traced
	case e.Applies(tree.Power):
		first = func(e *tree.Expr) numberCode[T] { return p.watched(e, calculus.AtZero) }
	case e.Applies(tree.Divide) || function.Waves:
		second = traced
	}
	a, b, ar, of := first(e.Args[0]), second(e.Args[1]), p.Arithmetic, function.OfNumbers
	switch e.Function { // the commonest operators save a call each
	case tree.Add:
		return func(f *Frame[T]) T { return ar.Add(a(f), b(f)) }
	case tree.Subtract:
		return func(f *Frame[T]) T { return ar.Sub(a(f), b(f)) }
	case tree.Multiply:
		return func(f *Frame[T]) T { return ar.Mul(a(f), b(f)) }
	case tree.Divide:
		return func(f *Frame[T]) T { return ar.Quo(a(f), b(f)) }
	case tree.Lesser, tree.Greater:
		return func(f *Frame[T]) T {
			x, y := p.compared(f, a(f), b(f))
			return of(&f.Machine, x, y)
		}
	default:
		return func(f *Frame[T]) T { return of(&f.Machine, a(f), b(f)) }
	}
}

func (p *Program[T]) shortcut(e *tree.Expr) matrixCode[T] {
	run, args := e.Routine.(*machine.Routine[T]).Run, tree.Map(e.Args, p.matrix)
	return func(f *Frame[T]) arith.Matrix[T] {
		var values [3]arith.Matrix[T]
		for i, arg := range args {
			values[i] = arg(f)
		}
		return run(&f.Machine, values[0], values[1], values[2])
	}
}
