package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// folded checks NAME(body for … if …).
func (c *checker) folded(n *syntax.Node) *tree.Expr {
	head := n.Args[0]
	fold := builtin.Folds[head.Text]
	if fold == nil || len(n.Args) != 2 {
		names := strings.Join(slices.Sorted(maps.Keys(builtin.Folds)), ", ")
		return c.fail(head.At, "write sum(EXPRESSION for i in 1..n), with one of: "+names, "%s cannot take this loop", head.Text)
	}
	return c.loop(fold.ID, n, n.Args[1])
}

// loop checks a body under the clauses of n.
func (c *checker) loop(id tree.Fold, n, bodyNode *syntax.Node) *tree.Expr {
	defer func(previous *scope) { c.scope = previous }(c.scope)
	e, ok := &tree.Expr{Op: tree.Loop, Fold: id, Slot: c.newSlot()}, true
	fold := builtin.FoldOf(e)
	for _, clause := range n.Clauses {
		clauses, valid := c.clause(clause, fold)
		e.Clauses, ok = append(e.Clauses, clauses...), ok && valid
	}
	endless := fold.Only || slices.ContainsFunc(e.Clauses, isEndless)
	check := func() *tree.Expr { return c.expr(bodyNode) }
	if fold.Terms == builtin.Condition {
		check = func() *tree.Expr { return c.condition(bodyNode) }
	}
	var body *tree.Expr
	if endless {
		body = c.settled(check)
	} else {
		body = check()
	}
	if body == nil || !ok {
		return nil
	}
	e.Args, e.Shape = []*tree.Expr{body}, body.Shape
	switch {
	case !c.takesItsTerms(e, n) || id == tree.List && !c.shapeOfList(e, n):
		return nil
	case endless:
		return c.endless(e, n)
	}
	return finished(e)
}

func finished(loop *tree.Expr) *tree.Expr {
	fold := builtin.FoldOf(loop)
	loop.Inherit().Condition = loop.Args[0].Condition && fold.KeepsConditions
	if fold.Linear {
		loop.LinearIn(1)
	}
	return loop
}

// clause checks a filter, or a for with a clause for each of its names, which it brings into scope.
func (c *checker) clause(clause syntax.Clause, fold *builtin.Fold) (clauses []tree.Clause, ok bool) {
	if len(clause.Targets) == 0 {
		filter := c.settled(func() *tree.Expr { return c.condition(clause.Source) })
		return []tree.Clause{{Source: tree.Source{Args: []*tree.Expr{filter}}}}, filter != nil
	}
	source, ok := c.loopSource(clause.Source, fold)
	if fold.Endless != tree.Constant {
		c.newSlot() // for a loop that starts here, beside endless ones
	}
	for _, target := range clause.Targets {
		if len(target.Sizes) > 0 {
			c.fail(target.At, "use a plain name", "a loop variable has no indices")
			ok = false
		}
		meaning := &symbol{}
		if ok {
			meaning.value = c.local(target.Name, shapeOfMember(source))
			meaning.value.Fractional = builtin.DomainOf(source).Fractional
			meaning.value.Symmetric = builtin.DomainOf(source).Symmetric
			clauses = append(clauses, tree.Clause{Source: source, Slot: meaning.value.Slot})
		}
		c.scope = c.scope.with(target.Name, meaning)
	}
	return clauses, ok
}

func (c *checker) loopSource(n *syntax.Node, fold *builtin.Fold) (source tree.Source, ok bool) {
	named := builtin.Domains[sourceName(n)]
	onward := n.Is("..") && c.isInfinity(n.Args[1])
	finite := n.Is("..") && !onward || n.Kind == syntax.Set || named != nil && named.Members != nil
	usages := builtin.DomainUsages(func(d *builtin.DomainTraits) bool { return d.Members != nil })
	switch fold.Endless {
	case tree.Optimum:
		ok = true
	case tree.Integral, tree.Root:
		ok, usages = named != nil && (named.ID == tree.Real || named.ID == tree.Positive), []string{"real(a, b)", "real", "positive"}
	case tree.Series:
		ok, usages = finite || onward, append(usages, "a..inf")
	default:
		ok = finite
	}
	if !ok {
		c.fail(n.Start(), "write one of: "+strings.Join(usages, ", "), "cannot loop over %s", brief(n))
		return source, false
	}
	if source, ok = c.anyDomain(n); source.Domain == tree.Positive {
		source = tree.Source{Domain: tree.Real, Args: []*tree.Expr{tree.Integer(0)}}
	}
	return source, ok
}

func (c *checker) takesItsTerms(e *tree.Expr, n *syntax.Node) bool {
	switch shape, terms := e.Shape, builtin.FoldOf(e).Terms; {
	case len(n.Clauses[0].Targets) == 0:
		c.fail(n.At, "write for before if, or use ifelse(condition, a, b)", "this filter has no loop")
	case shape.MovesFrom(e.Slot):
		c.fail(n.At, "reduce each term to a number first", "the terms of this loop change shape")
	case terms == builtin.Square && !shape.IsSquare():
		c.fail(n.At, "multiply numbers or square matrices", "the factors of this product are %s", shape)
	case terms == builtin.Number && !shape.IsScalar():
		c.fail(n.At, "reduce each term to a number first", "the terms of this loop are %s, where numbers are needed", shape)
	default:
		return true
	}
	return false
}

// shapeOfList gives a list a row for each turn of its first range, and a column for each of its second.
func (c *checker) shapeOfList(e *tree.Expr, n *syntax.Node) bool {
	moves := func(end *tree.Expr) bool { return end.Needs&tree.Chance != 0 || end.MovesFrom(e.Slot) }
	var sizes []*tree.Expr
	for i, clause := range e.Clauses {
		if i >= 2 || clause.Domain != tree.Range || slices.ContainsFunc(clause.Args, moves) {
			c.fail(n.At, "write [EXPRESSION for i in 1..n for j in 1..m], with ifelse for a condition", "a matrix is built from one or two fixed ranges")
			return false
		}
		sizes = append(sizes, tree.RangeLength(clause.Args[0], clause.Args[1]))
	}
	e.Shape = tree.ShapeOf(sizes...)
	return true
}
