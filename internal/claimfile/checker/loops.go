package checker

import (
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// loop checks fold(body for … if …).
func (c *checker) loop(fold string, n, bodyNode *syntax.Node) *Expr {
	defer func(previous *scope) { c.scope = previous }(c.scope)
	firstSlot, ok := c.claim.Slots, true
	e := &Expr{Op: Loop, Name: fold, Slot: c.newSlot()}
	for _, clause := range n.Clauses {
		if len(clause.Targets) == 0 {
			filter := c.settled(func() *Expr { return c.condition(clause.Source) })
			e.Clauses, ok = append(e.Clauses, Clause{Source: Source{"if", []*Expr{filter}}}), ok && filter != nil
			continue
		}
		source, shape, valid := c.loopSource(clause.Source)
		for _, target := range clause.Targets {
			if len(target.Sizes) > 0 {
				valid = c.fail(target.At, "use a plain name", "a loop variable has no indices") != nil
			}
			meaning := &symbol{}
			if valid {
				meaning.value = c.local(target.Name, shape)
				e.Clauses = append(e.Clauses, Clause{source, meaning.value.Slot})
			}
			c.scope, ok = c.scope.with(target.Name, meaning), ok && valid
		}
	}
	body := c.expr(bodyNode)
	if body == nil || !ok {
		return nil
	}
	e.Args, e.Shape = []*Expr{body}, body.Shape
	if !c.shapeOfLoop(e, n, firstSlot) {
		return nil
	}
	e.inherit().bind(firstSlot)
	e.print = hash("loop", uint64(firstSlot))
	e.condition = body.condition && (fold == "min" || fold == "max")
	if fold == "sum" || fold == "mean" || fold == "list" {
		e.linear(1)
	}
	return e
}

// bind records that the loop variables from slot on are no longer free in e.
func (e *Expr) bind(slot int) {
	if e.outer >= slot {
		e.outer = noLocal
	}
}

func (c *checker) loopSource(n *syntax.Node) (source Source, shape Shape, ok bool) {
	switch {
	case n.Is(".."):
		args, ok := all(n.Args, c.count)
		return Source{"range", args}, scalar, ok
	case n.Kind == syntax.Set:
		args, ok := all(n.Args, func(n *syntax.Node) *Expr { return c.settled(func() *Expr { return c.number(n) }) })
		return Source{"set", args}, scalar, ok
	case n.Kind == syntax.Call && len(n.Args) == 2 && strings.EqualFold(n.Args[0].Text, "permutations"):
		m := c.size(n.Args[1])
		return Source{"permutations", []*Expr{m}}, Shape{m, one}, m != nil
	}
	c.fail(n.Start(), "write a..b, {a, b, c} or permutations(m)", "cannot loop over %s", brief(n))
	return Source{}, scalar, false
}

func (c *checker) shapeOfLoop(e *Expr, n *syntax.Node, firstSlot int) bool {
	varies := func(size *Expr) bool { return size.outer != noLocal && size.outer >= firstSlot }
	switch shape := e.Shape; {
	case len(n.Clauses[0].Targets) == 0:
		c.fail(n.At, "write for before if, or use ifelse(condition, a, b)", "this filter has no loop")
	case varies(shape.Rows) || varies(shape.Cols):
		c.fail(n.At, "reduce each term to a number first", "the terms of this loop change shape")
	case e.Name == "prod" && !shape.square():
		c.fail(n.At, "multiply numbers or square matrices", "the factors of this product are %s", shape)
	case e.Name != "sum" && e.Name != "mean" && e.Name != "prod" && !shape.Scalar():
		c.fail(n.At, "reduce each term to a number first", "the terms of this loop are %s, where numbers are needed", shape)
	case e.Name != "list":
		return true
	default:
		sizes := []*Expr{one, one}
		for i, clause := range e.Clauses {
			if i >= len(sizes) || clause.Name != "range" || needsOf(clause.Args)&Chance != 0 || varies(clause.Args[0]) || varies(clause.Args[1]) {
				c.fail(n.At, "write [EXPRESSION for i in 1..n for j in 1..m], with ifelse for a condition", "a matrix is built from one or two fixed ranges")
				return false
			}
			sizes[i] = rangeLength(clause.Args[0], clause.Args[1])
		}
		e.Shape = Shape{sizes[0], sizes[1]}
		return true
	}
	return false
}
