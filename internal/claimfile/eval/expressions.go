package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
)

// Code evaluates the arguments of an expression from left to right: [Frame.Expect] relies on that.

// number compiles an expression whose shape is 1×1.
func (p *Program[T]) number(e *checker.Expr) numberCode[T] {
	if code := p.nativeNumber(e); code != nil {
		return code
	}
	code := p.nativeMatrix(e)
	return func(f *Frame[T]) T { return nonEmpty(code(f)).Data[0] }
}

// matrix compiles an expression of any shape.
func (p *Program[T]) matrix(e *checker.Expr) matrixCode[T] {
	if e.Shape.Scalar() {
		if code := p.nativeNumber(e); code != nil {
			return func(f *Frame[T]) arith.Matrix[T] {
				x := code(f)
				a := arith.Column(f.arena.take(1))
				a.Data[0] = x
				return a
			}
		}
	}
	return p.nativeMatrix(e)
}

// entries is matrix for a reader that needs no shape, and spares it the copying of one.
func (p *Program[T]) entries(e *checker.Expr) func(*Frame[T]) []T {
	if slot := e.Slot; e.Op == checker.Variable && !e.Shape.Scalar() {
		return func(f *Frame[T]) []T { return f.matrices[slot].Data }
	}
	code := p.matrix(e)
	return func(f *Frame[T]) []T { return code(f).Data }
}

// count compiles a size, an index or an end of a range.
func (p *Program[T]) count(e *checker.Expr) countCode[T] {
	if e.Op == checker.Constant {
		if n, ok := p.Whole(p.Rational(e.Value)); ok {
			return func(*Frame[T]) int { return n }
		}
	}
	code, ar := p.number(e), p.Arithmetic
	return func(f *Frame[T]) int {
		n, ok := ar.Whole(code(f))
		arith.Require(ok, "a size or an index that is not a whole number")
		return n
	}
}

func each[Code any](exprs []*checker.Expr, compile func(*checker.Expr) Code) []Code {
	codes := make([]Code, len(exprs))
	for i, e := range exprs {
		codes[i] = compile(e)
	}
	return codes
}

// nativeNumber returns nil for an operation that works on matrices even when they are 1×1.
func (p *Program[T]) nativeNumber(e *checker.Expr) numberCode[T] {
	switch e.Op {
	case checker.Constant:
		x := p.Rational(e.Value)
		return func(*Frame[T]) T { return x }
	case checker.Variable:
		slot := e.Slot
		return func(f *Frame[T]) T { return f.Numbers[slot] }
	case checker.Entrywise:
		return p.scalarOperation(e)
	case checker.Function:
		return p.numberFunction(e)
	case checker.Relation, checker.Logic:
		if e.Name == "ifelse" {
			return p.ifElse(e)
		}
		holds, no, yes := p.test(e), p.Zero, p.One
		return func(f *Frame[T]) T {
			if holds(f) {
				return yes
			}
			return no
		}
	case checker.Loop:
		if e.Name != "list" {
			return p.numberLoop(e)
		}
	}
	return nil
}

func (p *Program[T]) nativeMatrix(e *checker.Expr) matrixCode[T] {
	switch e.Op {
	case checker.Variable:
		slot := e.Slot
		return func(f *Frame[T]) arith.Matrix[T] { return f.matrices[slot] }
	case checker.Member:
		return p.member(e)
	case checker.Entrywise:
		return p.entrywise(e)
	case checker.Loop:
		return p.matrixLoop(e)
	case checker.Apply:
		return p.apply(e)
	case checker.Moment:
		return p.moment(e)
	case checker.ExactMean:
		return p.exactMean(e)
	case checker.Computed:
		return p.computed(e)
	case checker.RunningMean:
		return p.runningMean(e)
	}
	return p.matrixFunction(e)
}

func (p *Program[T]) binary(name string) func(T, T) T {
	switch name {
	case "+":
		return p.Add
	case "-":
		return p.Sub
	case "*":
		return p.Mul
	case "/":
		return p.Quo
	case "^":
		return p.Power
	case "min":
		return p.Min
	}
	return p.Max
}

func (p *Program[T]) scalarOperation(e *checker.Expr) numberCode[T] {
	ar, first, second := p.Arithmetic, p.number, p.number
	if len(e.Args) == 1 {
		a, op := p.traced(e.Args[0]), p.Unary(e.Name)
		return func(f *Frame[T]) T { return op(a(f)) }
	}
	if e.Name == "/" {
		second = p.traced
	} else if power := e.Args[1]; e.Name == "^" && (power.Op != checker.Constant || !power.Value.IsInt() || power.Value.Sign() < 0) {
		first = p.traced
	}
	a, b := first(e.Args[0]), second(e.Args[1])
	switch e.Name { // the commonest operators save a call each
	case "+":
		return func(f *Frame[T]) T { return ar.Add(a(f), b(f)) }
	case "-":
		return func(f *Frame[T]) T { return ar.Sub(a(f), b(f)) }
	case "*":
		return func(f *Frame[T]) T { return ar.Mul(a(f), b(f)) }
	case "/":
		return func(f *Frame[T]) T { return ar.Quo(a(f), b(f)) }
	}
	op := p.binary(e.Name)
	if e.Name != "^" {
		return func(f *Frame[T]) T { return op(p.compared(f, a(f), b(f))) }
	}
	return func(f *Frame[T]) T { return op(a(f), b(f)) }
}

// compared passes on two numbers, and has a quadrature watch for where they cross.
func (p *Program[T]) compared(f *Frame[T], x, y T) (_, _ T) {
	if p.tracing {
		f.trace.Add(p.Float64(p.Sub(x, y)))
	}
	return x, y
}

func (p *Program[T]) entrywise(e *checker.Expr) matrixCode[T] {
	if len(e.Args) == 1 {
		a, op := p.matrix(e.Args[0]), p.Unary(e.Name)
		return func(f *Frame[T]) arith.Matrix[T] { return f.mapped(a(f), op) }
	}
	a, b, op := p.matrix(e.Args[0]), p.matrix(e.Args[1]), p.binary(e.Name)
	// A scalar has stride 0, so that it pairs with every entry.
	strideA, strideB := 1, 1
	if e.Args[0].Shape.Scalar() {
		strideA = 0
	} else if e.Args[1].Shape.Scalar() {
		strideB = 0
	}
	return func(f *Frame[T]) arith.Matrix[T] {
		x, y := a(f), b(f)
		if strideA == strideB {
			requireSameShape(x, y)
		}
		shape := x
		if strideA == 0 {
			shape = y
		}
		out := f.alloc(shape.Rows, shape.Cols)
		for i := range out.Data {
			out.Data[i] = op(x.Data[i*strideA], y.Data[i*strideB])
		}
		return out
	}
}

func (f *Frame[T]) mapped(a arith.Matrix[T], op func(T) T) arith.Matrix[T] {
	out := f.alloc(a.Rows, a.Cols)
	for i, x := range a.Data {
		out.Data[i] = op(x)
	}
	return out
}

// apply compiles the entrywise part of a kernel matrix.
func (p *Program[T]) apply(e *checker.Expr) matrixCode[T] {
	entries, body, symmetric := p.matrix(e.Args[0]), p.number(e.Args[1]), e.Name == "symmetric"
	return func(f *Frame[T]) arith.Matrix[T] {
		a := entries(f)
		out := f.alloc(a.Rows, a.Cols)
		before := f.arena.mark()
		for i := range a.Rows {
			for j, x := range a.Row(i) {
				if symmetric && j > i {
					break
				}
				f.Numbers[e.Slot] = x
				y := body(f)
				if out.Set(i, j, y); symmetric {
					out.Set(j, i, y)
				}
				f.arena.release(before)
			}
		}
		return out
	}
}
