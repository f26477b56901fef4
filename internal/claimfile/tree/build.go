package tree

import (
	"fmt"
	"hash/fnv"
	"math/big"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

const (
	// MaxExactDegree is the highest degree of a polynomial whose mean is found without sampling.
	MaxExactDegree = 4
	NotPolynomial  = MaxExactDegree + 1
)

// Hash makes a print that is unrelated to any other.
func Hash(name string, parts ...uint64) uint64 {
	h := fnv.New64a()
	fmt.Fprint(h, name, parts)
	return h.Sum64()
}

// Rational returns a constant.
func Rational(value *big.Rat) *Expr {
	e := &Expr{Value: value, Shape: Scalar, Nodes: 1}
	if n, ok := e.Whole(); ok {
		e.Print, e.Text = uint64(n), fmt.Sprint(n)
	} else {
		e.Print, e.Opaque = Hash(value.String()), true
	}
	return e
}

// Integer returns a whole constant.
func Integer(n int64) *Expr { return Rational(big.NewRat(n, 1)) }

// Stored returns the variable that reads a slot.
func Stored(slot int, shape Shape) *Expr {
	return &Expr{Op: Variable, Slot: slot, Shape: shape, Print: Hash("slot", uint64(slot)), Nodes: 1}
}

// Build returns an operation, with what follows from its arguments filled in.
func Build(op Op, shape Shape, args ...*Expr) *Expr {
	return (&Expr{Op: op, Shape: shape, Args: args}).Inherit()
}

// Inherit fills in what follows from the operands of e, and returns e.
func (e *Expr) Inherit() *Expr {
	e.Free, e.Nodes, e.Opaque = nil, 1, true
	prints := []uint64{uint64(e.Op), uint64(e.Function), uint64(e.Fold), uint64(e.Slot)}
	for _, arg := range e.Operands() {
		e.Needs |= arg.Needs
		e.Free, e.Nodes = append(e.Free, arg.Free...), min(e.Nodes+arg.Nodes, MaxNodes+1)
		prints = append(prints, arg.Print)
	}
	if e.Op.binds() {
		e.Free = slices.DeleteFunc(e.Free, func(slot int) bool { return slot >= e.Slot })
	}
	if e.Op == Recur {
		e.Free = append(e.Free, e.Slot)
	}
	slices.Sort(e.Free)
	e.Free, e.Print = slices.Compact(e.Free), Hash(string(e.Relation), prints...)
	if e.Needs&Chance != 0 {
		e.Degree = NotPolynomial
	}
	return e
}

// LinearIn marks e as linear in its first count arguments together.
func (e *Expr) LinearIn(count int) *Expr {
	e.degreeFrom = func(e *Expr) *Expr { return e.LinearIn(count) }
	if NeedsOf(e.Operands()[count:])&Chance == 0 {
		e.Degree = 0
		for _, arg := range e.Args[:count] {
			e.Degree = max(e.Degree, arg.Degree)
		}
	}
	return e
}

// Bilinear marks e as linear in each of its two arguments.
func (e *Expr) Bilinear() *Expr {
	e.degreeFrom = (*Expr).Bilinear
	e.Degree = min(e.Args[0].Degree+e.Args[1].Degree, NotPolynomial)
	return e
}

// Raised marks e as that power of its first argument.
func (e *Expr) Raised(power int64) *Expr {
	e.degreeFrom = func(e *Expr) *Expr { return e.Raised(power) }
	if power >= 0 {
		e.Degree = min(int(min(power, NotPolynomial))*e.Args[0].Degree, NotPolynomial)
	}
	return e
}

// CallOf applies a function to its arguments as wholes.
func CallOf(f Function, shape Shape, args ...*Expr) *Expr {
	return (&Expr{Op: Call, Function: f, Shape: shape, Args: args}).Inherit()
}

// Unary applies a function to each entry.
func Unary(f Function, a *Expr) *Expr {
	return (&Expr{Op: Entrywise, Function: f, Shape: a.Shape, Args: []*Expr{a}}).Inherit()
}

// Negated returns −a.
func Negated(a *Expr) *Expr { return Binary(Multiply, Integer(-1), a) }

// Total returns the sum of the entries.
func Total(a *Expr) *Expr { return CallOf(Sum, Scalar, a).LinearIn(1) }

// Transposed returns aᵀ.
func Transposed(a *Expr) *Expr {
	if a.Shape.IsScalar() {
		return a
	}
	return CallOf(Transpose, a.Shape.Transposed(), a).LinearIn(1)
}

// Times is the product of a number and anything, or of two matrices that fit.
func Times(a, b *Expr) *Expr {
	if a.Shape.IsScalar() || b.Shape.IsScalar() {
		return Binary(Multiply, a, b)
	}
	return CallOf(Product, Shape{a.Shape.Rows, b.Shape.Cols}, a, b).Bilinear()
}

// KroneckerProduct returns a ⊗ b.
func KroneckerProduct(a, b *Expr) *Expr {
	shape := Shape{SizeOf(Multiply, a.Shape.Rows, b.Shape.Rows), SizeOf(Multiply, a.Shape.Cols, b.Shape.Cols)}
	return CallOf(Kronecker, shape, a, b).Bilinear()
}

// Filled repeats a number over a shape.
func Filled(shape Shape, value *Expr) *Expr {
	return Build(Fill, shape, value, shape.Rows, shape.Cols).LinearIn(1)
}

// IdentityMatrix is that of order n.
func IdentityMatrix(n *Expr) *Expr { return CallOf(Identity, Shape{n, n}, n) }

// Compared is the condition that a relation holds in every entry.
func Compared(relation evidence.Relation, a, b *Expr) *Expr {
	return (&Expr{Op: Compare, Relation: relation, Shape: Scalar, Args: []*Expr{a, b}, Condition: true}).Inherit()
}

// Ordered is a ⪯ b for [evidence.AtLeast], and a ≺ b for [evidence.Above].
func Ordered(ofLeastForm evidence.Relation, a, b *Expr) *Expr {
	return Compared(ofLeastForm, CallOf(LeastForm, Scalar, a, b), Integer(0))
}

// Indicator is 1 where a relation holds and otherwise 0, from the Order of its sides.
func Indicator(relation evidence.Relation, order *Expr) *Expr {
	switch relation {
	case evidence.Equal:
		return Binary(Subtract, One, Unary(Abs, order))
	case evidence.Above:
		return Binary(Greater, order, Integer(0))
	case evidence.AtMost:
		return Binary(Subtract, One, Indicator(evidence.Above, order))
	case evidence.Below:
		return Indicator(evidence.Above, Negated(order))
	default:
		return Indicator(evidence.AtMost, Negated(order))
	}
}

// Logical combines conditions by Not, And or Or.
func Logical(op Op, args ...*Expr) *Expr {
	return (&Expr{Op: op, Shape: Scalar, Args: args, Condition: true}).Inherit()
}

// Choice is a if the test holds, and otherwise b.
func Choice(test, a, b *Expr) *Expr { return Build(IfElse, a.Shape, test, a, b) }

// Substitute returns e with a replacement for one of its parts, which no expectation in e may hold.
func Substitute(e, old, replacement *Expr) *Expr {
	if e == old {
		return replacement
	}
	if !e.Contains(func(part *Expr) bool { return part == old }) {
		return e
	}
	copied := e.WithOperands(func(operand *Expr) *Expr { return Substitute(operand, old, replacement) })
	copied.Needs = 0
	return copied.Inherit()
}

// Revised finds the needs and the degree anew, once some operands have become less random. It returns e.
func (e *Expr) Revised() *Expr {
	e.Needs, e.Degree = 0, 0
	if e.Inherit(); e.degreeFrom != nil {
		e.degreeFrom(e)
	}
	return e
}

// WithOperands returns a copy of e whose operands are rewritten.
func (e *Expr) WithOperands(rewrite func(*Expr) *Expr) *Expr {
	copied := *e
	copied.Args, copied.Clauses = Map(e.Args, rewrite), slices.Clone(e.Clauses)
	for i, clause := range e.Clauses {
		copied.Clauses[i].Args = Map(clause.Args, rewrite)
	}
	return &copied
}

// Map returns f of each expression.
func Map[V any](exprs []*Expr, f func(*Expr) V) []V {
	values := make([]V, len(exprs))
	for i, e := range exprs {
		values[i] = f(e)
	}
	return values
}
