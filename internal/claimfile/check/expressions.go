package check

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// expr checks an expression that must stand on its own.
func (c *checker) expr(n *syntax.Node) *tree.Expr { return c.sized(c.operand(n), n) }

func (c *checker) sized(e *tree.Expr, n *syntax.Node) *tree.Expr {
	if e != nil && e.TimesIdentity {
		return c.fail(n.Start(), "write I(n)", "nothing here gives I its size")
	}
	return e
}

// all checks every node, so that a mistake in one hides none in the next.
func all(nodes []*syntax.Node, check func(*syntax.Node) *tree.Expr) (exprs []*tree.Expr, ok bool) {
	for _, n := range nodes {
		exprs = append(exprs, check(n))
	}
	return exprs, !slices.Contains(exprs, nil)
}

// operand checks an expression that may be a multiple of an I whose size its neighbour will give.
func (c *checker) operand(n *syntax.Node) *tree.Expr {
	if *c.budget--; *c.budget < 0 || c.depth > maxDepth {
		*c.budget = -1 // so that the rest unwinds at once
		return c.fail(c.lines[c.line].At, "split the file, or name repeated parts with let",
			"the file expands to more than %d operations, or to more than %d within one another", maxFileNodes, maxDepth)
	}
	if c.claim.Slots > maxSlots || len(c.claim.Conclusions) >= maxConclusions {
		return c.fail(c.lines[0].At, "split it into several claims", "this claim has more than %d variables or %d conclusions", maxSlots, maxConclusions)
	}
	c.depth++
	e := c.lower(n)
	c.depth--
	if e == nil {
		return nil
	}
	if max(e.Nodes, e.Shape.Rows.Nodes, e.Shape.Cols.Nodes) > tree.MaxNodes {
		return c.fail(c.lines[c.line].At, "name repeated parts with let", "this expands to more than %d operations", tree.MaxNodes)
	}
	if digits(e) > maxDigits {
		return c.fail(n.Start(), "compare logarithms, with lgamma(n + 1) for log(n!)", "%s has about %.2g digits, and the limit is %g", brief(n), digits(e), maxDigits)
	}
	c.remember(n, e)
	if e.At == (syntax.Pos{}) && e != tree.One {
		e.At = n.Start()
	}
	return e
}

func (c *checker) lower(n *syntax.Node) *tree.Expr {
	if !c.decide(n) {
		return nil
	}
	if len(n.Given) > 0 && (n.Kind == syntax.Matrix || c.expectationIn(n) == nil) {
		return c.fail(n.Given[0].Start(), syntax.BarAdvice, "only E, Var, Cov and P take a bar")
	}
	//exhaustive:enforce
	switch n.Kind {
	case syntax.Number:
		return c.literal(n)
	case syntax.Name:
		return c.name(n)
	case syntax.Group:
		return c.operand(n.Args[0])
	case syntax.Prefix:
		return c.prefix(n)
	case syntax.Postfix:
		return c.postfix(n)
	case syntax.Infix:
		return c.infix(n)
	case syntax.Call:
		return c.call(n)
	case syntax.Index:
		return c.index(n)
	case syntax.Matrix:
		return c.matrix(n)
	case syntax.Set:
		return c.fail(n.At, "group with ( and )", "a set is allowed only after in")
	case syntax.Row, syntax.Whole, syntax.Formula:
	}
	return c.fail(n.At, "use it as in A[i, :]", "a colon is not a value")
}

func (c *checker) literal(n *syntax.Node) *tree.Expr {
	mantissa, exponent, _ := strings.Cut(strings.ToLower(n.Text), "e")
	x, err := strconv.ParseFloat(n.Text, 64)
	if err != nil || len(exponent) > 5 || math.Abs(x) < 1e-300 && strings.Trim(mantissa, "0.") != "" {
		return c.fail(n.At, "keep it between 1e-300 and 1e300", "the number %s is out of range", n.Text)
	}
	value, _ := new(big.Rat).SetString(n.Text) // ParseFloat has accepted it
	return tree.Rational(value)
}

// number checks an expression that must be a scalar.
func (c *checker) number(n *syntax.Node) *tree.Expr { return c.shaped(builtin.Number, c.expr(n), n) }

// count checks an index, or a bound of a range.
func (c *checker) count(n *syntax.Node) *tree.Expr {
	return c.whole(c.settled(func() *tree.Expr { return c.number(n) }), n)
}

func (c *checker) whole(e *tree.Expr, n *syntax.Node) *tree.Expr {
	switch {
	case e == nil:
		return nil
	case e.Fractional || e.Op == tree.Constant && !e.Value.IsInt():
		return c.fail(n.Start(), fmt.Sprintf("write round(%s); for a range of real numbers, write real(a, b)", brief(n)), "%s is not a whole number", brief(n))
	case e.Text == "":
		e.Text = brief(n)
	}
	return e
}

// size checks a number of rows or columns.
func (c *checker) size(n *syntax.Node) *tree.Expr {
	e := c.count(n)
	switch {
	case e == nil:
		return nil
	case e.Needs&tree.Chance != 0:
		return c.fail(n.Start(), "draw it with for", "a size cannot be random")
	case e.Op == tree.Constant && e.Value.Sign() <= 0:
		return c.fail(n.Start(), "sizes start at 1", "the size %s is not positive", brief(n))
	}
	return e
}

func (c *checker) condition(n *syntax.Node) *tree.Expr {
	e := c.expr(n)
	if e != nil && !e.Condition {
		return c.fail(n.Start(), "compare it with something, as in "+brief(n)+" > 0", "%s is not a condition", brief(n))
	}
	return e
}

// brief is the text of an expression, cut to fit in a message.
func brief(n *syntax.Node) string {
	const room = 40
	text := []rune(n.String())
	if len(text) > room {
		return string(text[:room]) + "…"
	}
	return string(text)
}

func multipleOfIdentity(factor *tree.Expr) *tree.Expr {
	marked := *factor
	marked.TimesIdentity = true
	return &marked
}

// factorOfIdentity undoes multipleOfIdentity.
func factorOfIdentity(e *tree.Expr) *tree.Expr {
	plain := *e
	plain.TimesIdentity = false
	return &plain
}

func (c *checker) prefix(n *syntax.Node) *tree.Expr {
	if n.Text == "not" {
		if e := c.condition(n.Args[0]); e != nil {
			return tree.Logical(tree.Not, e)
		}
		return nil
	}
	e := c.operand(n.Args[0])
	if e == nil || n.Text == "+" {
		return e
	}
	negated := tree.Negated(e)
	negated.TimesIdentity = e.TimesIdentity
	return negated
}

func (c *checker) postfix(n *syntax.Node) *tree.Expr {
	e := c.expr(n.Args[0])
	switch {
	case e == nil:
		return nil
	case n.Text == "!":
		return tree.Unary(tree.Factorial, e)
	case n.Args[0].Kind == syntax.Number:
		return c.fail(n.At, "to transpose a power, write (A^"+n.Args[0].Text+")'", "this transposes the number %s", n.Args[0].Text)
	}
	return tree.Transposed(e)
}
