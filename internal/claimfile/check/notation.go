package check

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// notation is what the checker keeps while it decides what LaTeX left open, such as whether |A| is a determinant.
type notation struct {
	decided map[decision]bool
	// probing says that an expression is checked for its type only, and will be thrown away.
	probing bool
}

// A decision is made anew in each call of a function, since the arguments may have other shapes.
type decision struct {
	node *syntax.Node
	call *invocation
}

// decide replaces open notation by its meaning, and reports whether it can be checked.
func (c *checker) decide(n *syntax.Node) bool {
	key := decision{n, c.scope.call}
	if n.Open == nil || c.decided[key] {
		return true
	}
	meaning, mistake := n.Open(c.typeOf)
	switch {
	case mistake != nil:
		c.report.Add(mistake.At, mistake.Message, mistake.Suggestion)
		return false
	case meaning == nil:
		return true
	case !n.Decided:
		meaning.Open, meaning.Decided = n.Open, true
		*n = *meaning
	case meaning.String() != n.String():
		c.fail(n.Start(), "define one function for each shape", "this is %s in one call and %s in another", brief(n), brief(meaning))
		return false
	}
	if c.decided == nil {
		c.decided = map[decision]bool{}
	}
	c.decided[key] = true
	return true
}

// typeOf checks an expression, and leaves no trace of that.
func (c *checker) typeOf(n *syntax.Node) (syntax.Type, bool) {
	if terms, isName := c.termsOf(n); isName {
		return terms, true
	}
	mistakes, steps, slots, means, probing := len(c.report.Mistakes), len(c.claim.Steps), c.claim.Slots, c.means, c.probing
	c.probing = true
	e := c.operand(n)
	c.claim.Steps, c.means, c.probing = c.claim.Steps[:steps], means, probing
	if *c.budget >= 0 {
		c.report.Mistakes = c.report.Mistakes[:mistakes]
	}
	if c.scope.call == nil && c.sequences.rule == nil {
		c.claim.Slots = slots
	}
	if e == nil {
		return syntax.Type{}, false
	}
	t := syntax.Type{Class: syntax.Oblong, Rows: c.plainSize(e.Shape.Rows, n.At), Cols: c.plainSize(e.Shape.Cols, n.At)}
	switch {
	case e.TimesIdentity:
		return syntax.Type{Class: syntax.Square, IsIdentity: true}, true
	case e.Shape.IsScalar():
		t.Class = syntax.Scalar
	case e.Shape.IsVector():
		t.Class = syntax.Vector
	case e.Shape.IsSquare():
		t.Class = syntax.Square
	}
	return t, true
}

// termsOf recognises the name of a sequence or a family, which has no value by itself.
func (c *checker) termsOf(n *syntax.Node) (syntax.Type, bool) {
	if n.Kind != syntax.Name {
		return syntax.Type{}, false
	}
	meaning := c.meaningOf(n)
	for meaning != nil && meaning.argument != nil && meaning.argument.node.Kind == syntax.Name {
		meaning = c.lookupIn(meaning.argument.scope, meaning.argument.node.Text)
	}
	if meaning != nil && meaning.value != nil && meaning.value.IsFamily() {
		return syntax.Type{Class: syntax.Terms, Rows: c.plainSize(meaning.value.Step.Members, n.At)}, true
	}
	return syntax.Type{Class: syntax.Terms}, meaning != nil && meaning.sequence != nil
}

// plainSize writes a size that is a number, or a name that means it here.
func (c *checker) plainSize(size *tree.Expr, at syntax.Pos) *syntax.Node {
	if _, whole := size.Whole(); whole {
		return &syntax.Node{Kind: syntax.Number, At: at, Text: size.Value.RatString()}
	}
	if meaning := c.lookup(size.Text); meaning != nil && meaning.value != nil && meaning.value.Print == size.Print {
		return &syntax.Node{Kind: syntax.Name, At: at, Text: size.Text}
	}
	return nil
}
