package checker

import (
	"fmt"
	"hash/fnv"
	"math"
	"math/big"
	"slices"
)

const (
	noLocal = math.MaxInt
	// maxExactDegree is the highest degree of a polynomial whose mean is found without sampling.
	maxExactDegree = 4
	notPolynomial  = maxExactDegree + 1
)

var (
	one    = unitSize()
	scalar = Shape{one, one}
)

func unitSize() *Expr {
	e := &Expr{Value: big.NewRat(1, 1), text: "1", print: 1, outer: noLocal, nodes: 1}
	e.Shape = Shape{e, e}
	return e
}

func constant(value *big.Rat) *Expr {
	e := &Expr{Value: value, Shape: scalar, outer: noLocal, nodes: 1}
	if n, ok := e.whole(); ok {
		e.print, e.text = uint64(n), fmt.Sprint(n)
	} else {
		e.print, e.opaque = hash(value.String()), true
	}
	return e
}

func integer(n int64) *Expr { return constant(big.NewRat(n, 1)) }

// whole returns the value of a constant integer.
func (e *Expr) whole() (int64, bool) {
	if e.Op != Constant || !e.Value.IsInt() || !e.Value.Num().IsInt64() {
		return 0, false
	}
	return e.Value.Num().Int64(), true
}

func (e *Expr) is(n int64) bool {
	value, ok := e.whole()
	return ok && value == n
}

func hash(name string, parts ...uint64) uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, name, parts)
	return h.Sum64()
}

// build returns an operation, with what follows from its arguments filled in.
func build(op Op, name string, shape Shape, args ...*Expr) *Expr {
	return (&Expr{Op: op, Name: name, Shape: shape, Args: args}).inherit()
}

func (e *Expr) inherit() *Expr {
	e.outer, e.nodes, e.opaque = noLocal, 1, true
	var prints []uint64
	for _, arg := range e.Operands() {
		e.Needs |= arg.Needs
		e.outer, e.nodes = min(e.outer, arg.outer), min(e.nodes+arg.nodes, MaxNodes+1)
		prints = append(prints, arg.print)
	}
	e.print = hash(e.Name, prints...)
	if e.Needs&Chance != 0 {
		e.Degree = notPolynomial
	}
	return e
}

func call(name string, shape Shape, args ...*Expr) *Expr {
	return build(Function, name, shape, args...)
}

// linear marks e as linear in its first count arguments together.
func (e *Expr) linear(count int) *Expr {
	if needsOf(e.Operands()[count:])&Chance == 0 {
		e.Degree = 0
		for _, arg := range e.Args[:count] {
			e.Degree = max(e.Degree, arg.Degree)
		}
	}
	return e
}

// bilinear marks e as linear in each of its two arguments.
func (e *Expr) bilinear() *Expr {
	e.Degree = min(e.Args[0].Degree+e.Args[1].Degree, notPolynomial)
	return e
}

// raised marks e as that power of its first argument.
func (e *Expr) raised(power int64) *Expr {
	if power >= 0 {
		e.Degree = min(int(min(power, notPolynomial))*e.Args[0].Degree, notPolynomial)
	}
	return e
}

// entrywise applies an operator to two values of one shape, either of which may instead be a scalar.
func entrywise(op string, a, b *Expr) *Expr {
	if folded := fold(op, a, b); folded != nil {
		return constant(folded)
	}
	if op == "^" && b.is(1) {
		return a
	}
	shape := a.Shape
	if shape.Scalar() {
		shape = b.Shape
	}
	e := build(Entrywise, op, shape, a, b)
	e.real = a.real || b.real
	polynomial := func(print uint64) { e.print, e.opaque = print, a.opaque || b.opaque }
	switch op {
	case "+":
		polynomial(a.print + b.print)
		e.linear(2)
	case "-":
		polynomial(a.print - b.print)
		e.linear(2)
	case "*":
		polynomial(a.print * b.print)
		e.bilinear()
	case "/":
		e.linear(1)
	case "^":
		if b.is(2) {
			polynomial(a.print * a.print)
		}
		if power, ok := b.whole(); ok && power%2 == 0 && a.Op == Function && a.Name == "fro" {
			squared := call("sumsq", scalar, a.Args[0]).raised(2) // no square root, so it stays exact
			return entrywise("^", squared, integer(power/2))
		} else if ok {
			e.raised(power)
		}
	}
	return e
}

// fold does arithmetic on constants of modest size, and returns nil for the rest.
func fold(op string, a, b *Expr) *big.Rat {
	if a.Op != Constant || b.Op != Constant {
		return nil
	}
	bits := func(x *big.Rat) int { return x.Num().BitLen() + x.Denom().BitLen() }
	const modest = 512
	power, wholePower := b.whole()
	switch x, y := a.Value, b.Value; {
	case bits(x)+bits(y) > modest:
	case op == "+":
		return new(big.Rat).Add(x, y)
	case op == "-":
		return new(big.Rat).Sub(x, y)
	case op == "*":
		return new(big.Rat).Mul(x, y)
	case op == "/" && y.Sign() != 0:
		return new(big.Rat).Quo(x, y)
	case op == "^" && wholePower && 0 <= power && power <= modest/int64(bits(x)):
		return new(big.Rat).SetFrac(new(big.Int).Exp(x.Num(), y.Num(), nil), new(big.Int).Exp(x.Denom(), y.Num(), nil))
	}
	return nil
}

func transposed(a *Expr) *Expr {
	if a.Shape.Scalar() {
		return a
	}
	return call("transpose", Shape{a.Shape.Cols, a.Shape.Rows}, a).linear(1)
}

// times is the product of a scalar and anything, or of two matrices that fit.
func times(a, b *Expr) *Expr {
	if a.Shape.Scalar() || b.Shape.Scalar() {
		return entrywise("*", a, b)
	}
	return call("product", Shape{a.Shape.Rows, b.Shape.Cols}, a, b).bilinear()
}

func filled(shape Shape, value *Expr) *Expr {
	return call("fill", shape, value, shape.Rows, shape.Cols).linear(1)
}

func identityMatrix(n *Expr) *Expr { return call("I", Shape{n, n}, n) }

func truth(op Op, name string, args ...*Expr) *Expr {
	e := build(op, name, scalar, args...)
	e.condition = true
	return e
}

// sizeOf combines two sizes with + or *, or takes their min.
func sizeOf(op string, a, b *Expr) *Expr {
	switch {
	case op == "*" && a.is(1):
		return b
	case op == "*" && b.is(1), op == "min" && (a.print == b.print || a.is(1)):
		return a
	case op == "min" && b.is(1):
		return b
	}
	e := entrywise(op, a, b)
	if e.Op != Constant && e.nodes < 20 {
		e.text = a.text + op + b.text
		if op == "min" {
			e.text = "min(" + a.text + ", " + b.text + ")"
		}
	}
	return e
}

// Scalar reports whether the shape is 1×1 in every case.
func (s Shape) Scalar() bool { return s.Rows.is(1) && s.Cols.is(1) }

// Column reports whether the shape has one column in every case.
func (s Shape) Column() bool { return s.Cols.is(1) }

func (s Shape) vector() bool { return s.Rows.is(1) || s.Cols.is(1) }

func (s Shape) length() *Expr { return sizeOf("*", s.Rows, s.Cols) }

func (s Shape) square() bool { return mayEqual(s.Rows, s.Cols) }

func (s Shape) fits(t Shape) bool { return mayEqual(s.Rows, t.Rows) && mayEqual(s.Cols, t.Cols) }

// mayEqual is false only for sizes that surely differ. Evaluation compares the others.
func mayEqual(a, b *Expr) bool {
	return a.print == b.print || (a.opaque || b.opaque) && !a.is(1) && !b.is(1)
}

func (s Shape) String() string {
	if s.Scalar() {
		return "a number"
	}
	texts := []string{s.Rows.text, s.Cols.text}
	for i, size := range []*Expr{s.Rows, s.Cols} {
		if texts[i] == "" {
			texts[i] = "…"
		} else if size.Op == Entrywise && slices.Contains([]string{"+", "-"}, size.Name) {
			texts[i] = "(" + texts[i] + ")"
		}
	}
	return texts[0] + "×" + texts[1]
}
