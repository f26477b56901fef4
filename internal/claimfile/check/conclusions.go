package check

import (
	"cmp"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// conclude checks the statement of a check line. A chain or a conjunction is several conclusions.
func (c *checker) conclude(n *syntax.Node) {
	switch {
	case n.Kind == syntax.Group:
		c.conclude(n.Args[0])
	case n.Is("and"):
		c.conclude(n.Args[0])
		c.conclude(n.Args[1])
	case n.IsComparison() && n.Args[0].IsComparison():
		for _, link := range links(n) {
			c.conclude(link)
		}
	default:
		conclusion := c.withBestMeans(n)
		if conclusion == nil {
			return
		}
		conclusion.At, conclusion.Text = n.Start(), n.Worded()
		if line := c.lines[c.line]; line.Step {
			conclusion.At, conclusion.Step = line.At, true
		}
		c.reading.statements[conclusion] = n
		if conclusion.Form != tree.Comparison && conclusion.Left.Needs&tree.Chance != 0 {
			conclusion.Left = c.hoist(conclusion.Left)
		}
		c.claim.Conclusions = append(c.claim.Conclusions, conclusion)
	}
}

// withBestMeans checks a statement with expectations left to the judge's sampling, and again with computed ones if
// that is possible and cheap, or if it is necessary because a random variable stands beside them.
func (c *checker) withBestMeans(n *syntax.Node) *tree.Conclusion {
	if c.means = (meanState{}); !c.decide(n) {
		return nil
	}
	sampled := c.statement(n)
	if sampled == nil {
		return nil
	}
	conclusion := sampled
	necessary := sampled.Needs()&tree.Chance != 0 || sampled.Form != tree.Comparison && tree.NeedsOf(sampled.Sides()[1:])&tree.Mean != 0
	// Sampling noise would put a floor under a rate that it does not average out of.
	preferred := !c.means.costly || !c.means.impossible && sampled.Form == tree.Rate && MeanDegree(sampled.Left) > 2
	if sampled.Needs()&tree.Mean != 0 && (necessary || preferred) {
		c.means.settled = true
		conclusion = c.statement(n)
		if c.means.settled = false; conclusion == nil {
			return nil
		}
		if conclusion.Integral = !necessary; !necessary {
			conclusion.Sampled = sampled
		}
	}
	if conclusion.Form != tree.Comparison {
		conclusion.Limiting = cmp.Or(c.limiting(conclusion), c.limiting(sampled))
	}
	return conclusion
}

func (c *checker) statement(n *syntax.Node) *tree.Conclusion {
	if n.Is("->") {
		return c.growing(n, c.limit(n))
	}
	if order, rest := c.splitOrder(n); order != nil {
		return c.growing(n, c.rate(n, order, rest))
	}
	if n.IsComparison() && !n.Is("!=") {
		relation, left, right := c.comparison(n)
		if left == nil {
			return nil
		} else if root := mustNotVanish(relation, left, right); root != nil {
			return &tree.Conclusion{Relation: evidence.Equal, Left: tree.Logical(tree.Not, tree.Compared(evidence.Equal, root, tree.Integer(0))), Right: tree.One, Condition: true}
		}
		return &tree.Conclusion{Relation: relation, Left: left, Right: right}
	}
	e := c.expr(n)
	switch {
	case e == nil:
		return nil
	case !e.Condition:
		c.fail(n.Start(), "write a == b, a <= b, ispsd(A), a -> b or a == O(g)", "%s is not a statement", brief(n))
		return nil
	case e.Relation == evidence.AtLeast && e.Args[0].Applies(tree.LeastForm):
		return &tree.Conclusion{Relation: evidence.LoewnerAtMost, Left: e.Args[0].Args[0], Right: e.Args[0].Args[1]}
	case e.Op == tree.Compare:
		return &tree.Conclusion{Relation: e.Relation, Left: e.Args[0], Right: e.Args[1]}
	case e.Needs&tree.Mean != 0 && c.means.costly:
		c.fail(n.Start(), "state it with ==, <= or >=", "sampling cannot decide this condition")
		return nil
	}
	return &tree.Conclusion{Relation: evidence.Equal, Left: e, Right: tree.One, Condition: true}
}

// mustNotVanish returns the a of |a| > 0 or a² > 0. Those fail only at a root of a, which has to be solved for.
func mustNotVanish(relation evidence.Relation, left, right *tree.Expr) *tree.Expr {
	if relation == evidence.Below {
		relation, left, right = evidence.Above, right, left
	}
	if relation != evidence.Above || !right.Is(0) || !left.Shape.IsScalar() || left.Needs != 0 {
		return nil
	}
	if left.Applies(tree.Abs) || left.Applies(tree.Power) && left.Args[1].Is(2) {
		return left.Args[0]
	}
	return nil
}
