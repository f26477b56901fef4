package checker

import (
	"fmt"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

func (c *checker) infix(n *syntax.Node) *Expr {
	switch {
	case n.Is("and"), n.Is("or"):
		if args, ok := all(n.Args, c.condition); ok {
			return truth(Logic, n.Text, args...)
		}
		return nil
	case n.Is(".."):
		return c.fail(n.At, "for the vector of these numbers, write [i for i in "+brief(n)+"]", "a range is allowed only after in, or as an index")
	case n.Is("->"):
		return c.fail(n.At, "write check a -> b on a line of its own; define a function with let h(t) = …", "a limit is a whole statement")
	case n.IsComparison():
		return c.comparisons(n)
	}
	args, ok := all(n.Args, c.operand)
	if !ok {
		return nil
	}
	a, b := args[0], args[1]
	switch n.Text {
	case "+", "-":
		return c.sum(n, a, b)
	case "*", "·":
		return c.product(n, a, b)
	case "/":
		if !b.Shape.Scalar() || b.identity {
			return c.fail(n.At, "multiply by inv("+brief(n.Args[1])+"), or divide entry by entry with ./", "cannot divide by %s, which is not a number", brief(n.Args[1]))
		}
		quotient := entrywise("/", a, b)
		quotient.identity = a.identity
		return quotient
	}
	if c.sized(a, n.Args[0]) == nil || c.sized(b, n.Args[1]) == nil {
		return nil
	}
	switch n.Text {
	case "^":
		return c.power(n, a, b)
	case "⊗":
		return kronecker(a, b)
	case `\`:
		if !a.Shape.square() {
			return c.fail(n.At, "multiply by pinv("+brief(n.Args[0])+")", `\ needs a square matrix, and %s is %s`, brief(n.Args[0]), a.Shape)
		}
		return c.product(n, call("inv", a.Shape, a), b)
	}
	if !a.Shape.Scalar() && !b.Shape.Scalar() && !a.Shape.fits(b.Shape) {
		return c.mismatch(n, a, b)
	}
	return entrywise(strings.TrimPrefix(n.Text, "."), a, b)
}

func kronecker(a, b *Expr) *Expr {
	return call("kron", Shape{sizeOf("*", a.Shape.Rows, b.Shape.Rows), sizeOf("*", a.Shape.Cols, b.Shape.Cols)}, a, b).bilinear()
}

// describe names the shapes of an operator's two operands.
func describe(n *syntax.Node, a, b *Expr) string {
	return fmt.Sprintf("%s is %s and %s is %s", brief(n.Args[0]), a.Shape, brief(n.Args[1]), b.Shape)
}

func (c *checker) mismatch(n *syntax.Node, a, b *Expr) *Expr {
	suggestion := "give both the same shape"
	switch {
	case a.Shape.fits(transposed(b).Shape):
		suggestion = "transpose one of them with '; [1; 2] is a column and [1, 2] a row"
	case a.Shape.Scalar() || b.Shape.Scalar():
		suggestion = "multiply the number by I or by ones(n, m); to add it to each entry, write .+"
	}
	return c.fail(n.At, suggestion, "the shapes around %s do not match: %s", n.Text, describe(n, a, b))
}

// align gives two operands one shape, or leaves a number beside a vector. A bare I takes its neighbour's size.
// Beside a matrix a number could mean a multiple of I or of ones, so only zero is accepted.
func (c *checker) align(n *syntax.Node, a, b *Expr) (_, _ *Expr, ok bool) {
	widen := func(e, other *Expr) *Expr {
		switch {
		case e.identity && other.Shape.square() && !other.Shape.Scalar():
			return times(e.factor(), identityMatrix(other.Shape.Rows))
		case e.is(0) && !other.Shape.Scalar():
			return filled(other.Shape, e)
		}
		return e
	}
	a, b = widen(a, b), widen(b, a)
	switch {
	case a.identity != b.identity:
		c.fail(n.At, "write I(n) with the size that you mean", "a bare I needs a square matrix beside it")
	case a.Shape.fits(b.Shape), a.Shape.Scalar() && b.Shape.vector(), b.Shape.Scalar() && a.Shape.vector():
		return a, b, true
	default:
		c.mismatch(n, a, b)
	}
	return nil, nil, false
}

func (c *checker) sum(n *syntax.Node, a, b *Expr) *Expr {
	a, b, ok := c.align(n, a, b)
	if !ok {
		return nil
	}
	e := entrywise(n.Text, a, b)
	e.identity = a.identity
	return e
}

func (c *checker) product(n *syntax.Node, a, b *Expr) *Expr {
	if a.Shape.Scalar() || b.Shape.Scalar() || mayEqual(a.Shape.Cols, b.Shape.Rows) {
		e := times(a, b)
		e.identity = (a.identity || b.identity) && e.Shape.Scalar()
		return e
	}
	left, right := brief(n.Args[0]), brief(n.Args[1])
	suggestion := "the columns of the first must number the rows of the second"
	switch columns := a.Shape.Cols.is(1) && a.Shape.fits(b.Shape); {
	case columns && n.Is("·"):
		n.Inner = true
		return times(transposed(a), b)
	case columns:
		suggestion = fmt.Sprintf("write %[1]s'*%[2]s for the inner product, %[1]s*%[2]s' for the outer one, or .* for entry by entry", left, right)
	case mayEqual(a.Shape.Rows, b.Shape.Rows):
		suggestion = "transpose the first with '"
	case mayEqual(a.Shape.Cols, b.Shape.Cols):
		suggestion = "transpose the second with '"
	}
	return c.fail(n.At, suggestion, "cannot multiply: %s", describe(n, a, b))
}

func (c *checker) power(n *syntax.Node, a, b *Expr) *Expr {
	switch {
	case !b.Shape.Scalar():
		return c.fail(n.At, "write expm(A) for the matrix exponential, or .^ for entry by entry", "the exponent %s is %s", brief(n.Args[1]), b.Shape)
	case a.Shape.Scalar():
		return entrywise("^", a, b)
	case !a.Shape.square():
		return c.fail(n.At, "write .^ for entry by entry, or norm(x)^2 for a squared length", "a power needs a square matrix, and %s is %s", brief(n.Args[0]), a.Shape)
	}
	e := call("power", a.Shape, a, b)
	if power, ok := b.whole(); ok {
		e.raised(power)
	}
	return e
}

// links splits a < b <= c into a < b and b <= c.
func links(n *syntax.Node) []*syntax.Node {
	previous := n.Args[0]
	if !previous.IsComparison() {
		return []*syntax.Node{n}
	}
	link := *n
	link.Args = []*syntax.Node{previous.Args[1], n.Args[1]}
	return append(links(previous), &link)
}

func (c *checker) comparisons(n *syntax.Node) *Expr {
	tests, ok := all(links(n), func(link *syntax.Node) *Expr {
		relation, a, b := c.comparison(link)
		switch {
		case a == nil:
			return nil
		case relation == "⪯":
			return truth(Relation, ">=", call("leastform", scalar, a, b), integer(0))
		case relation == "!=":
			return truth(Logic, "not", truth(Relation, "==", a, b))
		}
		return truth(Relation, relation, a, b)
	})
	if !ok {
		return nil
	}
	for _, test := range tests[1:] {
		tests[0] = truth(Logic, "and", tests[0], test)
	}
	return tests[0]
}

// comparison checks one relation, and returns it as ==, !=, <, <=, >, >= or ⪯ between values of one shape.
func (c *checker) comparison(n *syntax.Node) (relation string, a, b *Expr) {
	args, ok := all(n.Args, c.operand)
	if ok {
		a, b, ok = c.align(n, args[0], args[1])
	}
	if !ok {
		return "", nil, nil
	}
	a, b = spread(a, b.Shape), spread(b, a.Shape)
	switch n.Text {
	case "⪯", "⪰", "≺", "≻":
		if !a.Shape.square() {
			return "", c.fail(n.At, "compare vectors with <=", "%s needs square matrices: %s", n.Text, describe(n, args[0], args[1])), nil
		}
		if n.Is("⪰") || n.Is("≻") {
			a, b = b, a
		}
		if n.Is("≺") || n.Is("≻") {
			return ">", call("leastform", scalar, a, b), integer(0)
		}
		return "⪯", a, b
	case "<", "<=", ">", ">=":
		if !a.Shape.vector() {
			small, large := n.Args[0], n.Args[1]
			if n.Text[0] == '>' {
				small, large = large, small
			}
			difference := brief(large) + " - " + brief(small)
			if small.Is("+") || small.Is("-") {
				difference = brief(large) + " - (" + brief(small) + ")"
			}
			return "", c.fail(n.At, fmt.Sprintf("for the Loewner order write ispsd(%[1]s) or %[2]s ⪯ %[3]s; for entry by entry, min(%[1]s) >= 0", difference, brief(small), brief(large)),
				"%s between matrices is ambiguous", n.Text), nil
		}
	}
	return n.Text, a, b
}

// spread repeats a scalar over a shape.
func spread(e *Expr, shape Shape) *Expr {
	if e.Shape.Scalar() && !shape.Scalar() {
		return filled(shape, e)
	}
	return e
}
