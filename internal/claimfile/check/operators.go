package check

import (
	"fmt"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

func (c *checker) infix(n *syntax.Node) *tree.Expr {
	switch {
	case n.Is("and"), n.Is("or"):
		return c.connective(n)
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
		if !b.Shape.IsScalar() || b.TimesIdentity {
			return c.fail(n.At, "multiply by inv("+brief(n.Args[1])+"), or divide entry by entry with ./", "cannot divide by %s, which is not a number", brief(n.Args[1]))
		}
		quotient := tree.Binary(tree.Divide, a, b)
		quotient.TimesIdentity = a.TimesIdentity
		return quotient
	}
	if c.sized(a, n.Args[0]) == nil || c.sized(b, n.Args[1]) == nil {
		return nil
	}
	switch n.Text {
	case "^":
		return c.power(n, a, b)
	case "⊗":
		return tree.KroneckerProduct(a, b)
	case `\`:
		return c.backslash(n, a, b)
	}
	if !a.Shape.IsScalar() && !b.Shape.IsScalar() && !a.Shape.Fits(b.Shape) {
		return c.mismatch(n, a, b)
	}
	return tree.Binary(operators[strings.TrimPrefix(n.Text, ".")], a, b)
}

var operators = map[string]tree.Function{"+": tree.Add, "-": tree.Subtract, "*": tree.Multiply, "/": tree.Divide, "^": tree.Power}

func (c *checker) connective(n *syntax.Node) *tree.Expr {
	args, ok := all(n.Args, c.condition)
	switch {
	case ok && n.Is("and"):
		return tree.Logical(tree.And, args...)
	case ok:
		return tree.Logical(tree.Or, args...)
	case c.isInferring():
		return args[0]
	}
	return nil
}

// describe names the shapes of an operator's two operands.
func describe(n *syntax.Node, a, b *tree.Expr) string {
	return fmt.Sprintf("%s is %s and %s is %s", brief(n.Args[0]), a.Shape, brief(n.Args[1]), b.Shape)
}

func (c *checker) mismatch(n *syntax.Node, a, b *tree.Expr) *tree.Expr {
	suggestion := "give both the same shape"
	switch {
	case a.Shape.Fits(tree.Transposed(b).Shape):
		suggestion = "transpose one of them with '; [1; 2] is a column and [1, 2] a row"
	case a.Shape.IsScalar() || b.Shape.IsScalar():
		suggestion = "multiply the number by I or by ones(n, m); to add it to each entry, write .+"
	}
	return c.fail(n.At, suggestion, "the shapes around %s do not match: %s", n.Text, describe(n, a, b))
}

// align gives two operands one shape, or leaves a number beside a vector. A bare I takes its neighbour's size.
// Beside a matrix a number could mean a multiple of I or of ones, so only zero is accepted.
func (c *checker) align(n *syntax.Node, a, b *tree.Expr) (_, _ *tree.Expr, ok bool) {
	widen := func(e, other *tree.Expr) *tree.Expr {
		switch {
		case e.TimesIdentity && other.Shape.IsSquare() && !other.Shape.IsScalar():
			return tree.Times(factorOfIdentity(e), tree.IdentityMatrix(other.Shape.Rows))
		case e.Is(0) && !other.Shape.IsScalar():
			return tree.Filled(other.Shape, e)
		}
		return e
	}
	a, b = widen(a, b), widen(b, a)
	switch {
	case a.TimesIdentity != b.TimesIdentity:
		c.fail(n.At, "write I(n) with the size that you mean", "a bare I needs a square matrix beside it")
	case a.Shape.Fits(b.Shape), a.Shape.IsScalar() && b.Shape.IsVector(), b.Shape.IsScalar() && a.Shape.IsVector():
		return a, b, true
	default:
		c.mismatch(n, a, b)
	}
	return nil, nil, false
}

func (c *checker) sum(n *syntax.Node, a, b *tree.Expr) *tree.Expr {
	a, b, ok := c.align(n, a, b)
	if !ok {
		return nil
	}
	e := tree.Binary(operators[n.Text], a, b)
	e.TimesIdentity = a.TimesIdentity
	return e
}

func (c *checker) product(n *syntax.Node, a, b *tree.Expr) *tree.Expr {
	if a.Shape.IsScalar() || b.Shape.IsScalar() || tree.MayEqual(a.Shape.Cols, b.Shape.Rows) {
		e := tree.Times(a, b)
		e.TimesIdentity = (a.TimesIdentity || b.TimesIdentity) && e.Shape.IsScalar()
		return e
	}
	left, right := brief(n.Args[0]), brief(n.Args[1])
	suggestion := "the columns of the first must number the rows of the second"
	switch columns := a.Shape.Cols.Is(1) && a.Shape.Fits(b.Shape); {
	case columns && n.Is("·"):
		n.Inner = true
		return tree.Times(tree.Transposed(a), b)
	case columns:
		suggestion = fmt.Sprintf("write %[1]s'*%[2]s for the inner product, %[1]s*%[2]s' for the outer one, or .* for entry by entry", left, right)
	case tree.MayEqual(a.Shape.Rows, b.Shape.Rows):
		suggestion = "transpose the first with '"
	case tree.MayEqual(a.Shape.Cols, b.Shape.Cols):
		suggestion = "transpose the second with '"
	}
	return c.fail(n.At, suggestion, "cannot multiply: %s", describe(n, a, b))
}

func (c *checker) power(n *syntax.Node, a, b *tree.Expr) *tree.Expr {
	switch {
	case !b.Shape.IsScalar():
		return c.fail(n.At, "write expm(A) for the matrix exponential, or .^ for entry by entry", "the exponent %s is %s", brief(n.Args[1]), b.Shape)
	case a.Shape.IsScalar():
		return tree.Binary(tree.Power, a, b)
	case !a.Shape.IsSquare():
		return c.fail(n.At, "write .^ for entry by entry, or norm(x)^2 for a squared length", "a power needs a square matrix, and %s is %s", brief(n.Args[0]), a.Shape)
	}
	e := tree.CallOf(tree.MatrixPower, a.Shape, a, b)
	if power, ok := b.Whole(); ok {
		e.Raised(power)
	}
	return e
}

// backslash solves a square system, and otherwise gives the least squares solution of least norm.
func (c *checker) backslash(n *syntax.Node, a, b *tree.Expr) *tree.Expr {
	switch {
	case a.Shape.Rows.Print == a.Shape.Cols.Print:
		return c.product(n, tree.CallOf(tree.Inverse, a.Shape, a), b)
	case !tree.MayEqual(a.Shape.Rows, b.Shape.Rows):
		return c.fail(n.At, "give both as many rows", "cannot solve: %s", describe(n, a, b))
	}
	return tree.Times(tree.CallOf(tree.Divisor, a.Shape.Transposed(), a), b)
}
