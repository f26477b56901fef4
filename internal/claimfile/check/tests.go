package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// tests checks the argument of any or all, in which conditions hold or fail entry by entry.
func (c *checker) tests(n *syntax.Node) *tree.Expr {
	e := c.entrywiseTests(n)
	// An extreme entry stands for an inequality unless there may be none.
	if e != nil && e.Op == tree.Compare && (e.Relation == evidence.Equal || e.Contains(func(part *tree.Expr) bool { return part.Op == tree.Block })) {
		return indicators(e)
	}
	return e
}

// indicators writes a Compare as an array of 1 and 0.
func indicators(e *tree.Expr) *tree.Expr {
	if e.Op != tree.Compare {
		return e
	}
	return tree.Indicator(e.Relation, tree.Binary(tree.Order, e.Args[0], e.Args[1]))
}

func (c *checker) entrywiseTests(n *syntax.Node) *tree.Expr {
	joined := func(by tree.Function, nodes []*syntax.Node) *tree.Expr {
		parts, ok := all(nodes, c.entrywiseTests)
		if !ok {
			return nil
		}
		e := indicators(parts[0])
		for _, part := range parts[1:] {
			if part = indicators(part); !isBroadcast(e, part) {
				return c.mismatch(n, e, part)
			}
			e = tree.Binary(by, e, part)
		}
		return e
	}
	meaning := c.lookup(n.Text)
	switch {
	case n.Kind == syntax.Group:
		return c.entrywiseTests(n.Args[0])
	case n.Is("and"):
		return joined(tree.Lesser, n.Args)
	case n.Is("or"):
		return joined(tree.Greater, n.Args)
	case n.Kind == syntax.Prefix && n.Text == "not":
		return denied(c.entrywiseTests(n.Args[0]))
	case n.IsComparison() && n.Args[0].IsComparison():
		return joined(tree.Lesser, links(n))
	case n.IsComparison() && relations[n.Text] != "":
		return c.entrywiseComparison(n)
	case n.Kind == syntax.Name && meaning != nil && meaning.argument != nil && !meaning.argument.varies:
		return c.testsIn(meaning.argument.scope, meaning.argument.node)
	case n.Kind == syntax.Name && meaning != nil && meaning.written != nil && meaning.value.Condition:
		return c.testsIn(meaning.written.scope, meaning.written.body)
	}
	e := c.expr(n)
	if e != nil && !holdsConditions(e) {
		return c.fail(n.Start(), "compare it with something, as in "+brief(n)+" > 0", "%s is not a condition", brief(n))
	} else if e != nil && e.Condition {
		return tree.Binary(tree.Multiply, tree.One, e)
	}
	return e
}

func (c *checker) testsIn(s *scope, n *syntax.Node) *tree.Expr {
	defer func(previous *scope) { c.scope = previous }(c.scope)
	c.scope = s
	return c.entrywiseTests(n)
}

func (c *checker) entrywiseComparison(n *syntax.Node) *tree.Expr {
	args, ok := all(n.Args, c.expr)
	switch {
	case !ok:
		return nil
	case !isBroadcast(args[0], args[1]):
		return c.mismatch(n, args[0], args[1])
	case n.Is("!="):
		return denied(tree.Compared(evidence.Equal, args[0], args[1]))
	}
	return tree.Compared(relations[n.Text], args[0], args[1])
}

func denied(tests *tree.Expr) *tree.Expr {
	if tests == nil {
		return nil
	}
	return tree.Binary(tree.Subtract, tree.One, indicators(tests))
}

func isBroadcast(a, b *tree.Expr) bool {
	return a.Shape.IsScalar() || b.Shape.IsScalar() || a.Shape.Fits(b.Shape)
}

// holdsConditions reports whether e is a condition, or a list of them.
func holdsConditions(e *tree.Expr) bool {
	switch {
	case e.Step != nil && e.Step.Expr != nil:
		return holdsConditions(e.Step.Expr)
	case e.Op == tree.Above || e.Op == tree.Beside || e.Fold == tree.List:
		return !slices.ContainsFunc(e.Args, func(arg *tree.Expr) bool { return !holdsConditions(arg) })
	}
	return e.Condition
}
