package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// littleO is no order of the judges: it becomes a limit.
const littleO evidence.Relation = "o"

// orders maps each way to write a rate to its relation.
var orders = map[string]evidence.Relation{
	"O": evidence.BigO, "𝒪": evidence.BigO, "o": littleO, "Omega": evidence.Omega, "Ω": evidence.Omega, "Theta": evidence.Theta, "Θ": evidence.Theta,
}

// growing makes sure that a limit or a rate has something to tend to infinity.
func (c *checker) growing(n *syntax.Node, conclusion *tree.Conclusion) *tree.Conclusion {
	switch {
	case conclusion == nil:
	case c.claim.Grow == nil && slices.ContainsFunc(c.lines, func(l syntax.Line) bool { return l.Broken && l.Keyword != "check" }):
		// That line may have been the one to grow something.
	case c.claim.Grow == nil:
		c.fail(n.At, "add a line `grow n` above, in place of any `for n`", "nothing tends to infinity in this claim")
	case conclusion.Needs()&tree.Size == 0:
		c.fail(n.At, "use it in the statement", "this does not depend on %s", c.claim.Grow.Name)
	default:
		return conclusion
	}
	return nil
}

// magnitude reduces a matrix to a number that tends to zero when it does. At a fixed shape any norm will do.
func magnitude(e *tree.Expr) *tree.Expr {
	switch {
	case e.Shape.IsScalar():
		return e
	case e.Shape.Needs()&tree.Size == 0:
		return tree.CallOf(tree.Frobenius, tree.Scalar, e)
	}
	return tree.CallOf(tree.OperatorNorm, tree.Scalar, e)
}

func (c *checker) limit(n *syntax.Node) *tree.Conclusion {
	target := n.Args[1]
	if c.isLaw(target) {
		return c.limitInLaw(n)
	}
	sign := 1
	if target.Kind == syntax.Prefix && target.Text != "not" {
		if target.Text == "-" {
			sign = -1
		}
		target = target.Args[0]
	}
	if c.isInfinity(target) {
		if a := c.number(n.Args[0]); a != nil {
			return &tree.Conclusion{Form: tree.Limit, Left: a, Right: tree.Integer(0), Infinite: sign}
		}
		return nil
	}
	args, ok := all(n.Args, c.operand)
	if !ok {
		return nil
	}
	a, b, ok := c.align(n, args[0], args[1])
	switch {
	case !ok:
		return nil
	case !b.Shape.IsScalar() && b.Needs == 0:
		size := c.share(magnitude(b))
		size = tree.Choice(tree.Compared(evidence.Above, size, tree.Integer(0)), size, tree.One)
		a, b = tree.Binary(tree.Divide, magnitude(tree.Binary(tree.Subtract, a, b)), size), tree.Integer(0)
	case !a.Shape.IsScalar() || !b.Shape.IsScalar() || b.Needs != 0:
		a, b = magnitude(tree.Binary(tree.Subtract, a, b)), tree.Integer(0)
	}
	return &tree.Conclusion{Form: tree.Limit, Left: a, Right: b}
}

// isLaw tells a law from a number. Where a function has the same name, as binomial(n, p) does, it is the law if its last
// argument can lie strictly between 0 and 1.
func (c *checker) isLaw(n *syntax.Node) bool {
	name := sourceName(n)
	law, function := builtin.Laws[name], builtin.Functions[name]
	switch {
	case law == nil || c.lookup(name) != nil || c.lookup(headOf(n).Text) != nil:
		return false
	case law.Number.OverItsFunction:
		return true
	case function == nil || len(law.Parameters) != len(function.Parameters):
		return function == nil || len(n.Args)-1 == len(law.Parameters)
	case len(n.Args)-1 != len(law.Parameters):
		return false
	}
	p := c.number(n.Args[len(n.Args)-1])
	if p != nil && p.Op == tree.Constant {
		return p.Value.Sign() > 0 && p.Value.Cmp(tree.One.Value) < 0
	}
	return p != nil && p.Needs == 0 && p.Contains(func(part *tree.Expr) bool {
		fromSet := part.Step != nil && part.Step.Source.Domain == tree.Set
		return part.Fractional || part.Op == tree.Constant && !part.Value.IsInt() || part.Applies(tree.Divide, tree.Exp) || fromSet
	})
}

func (c *checker) limitInLaw(n *syntax.Node) *tree.Conclusion {
	a := c.settled(func() *tree.Expr { return c.argument(builtin.Vector, n.Args[0]) })
	law, ok := c.law(n.Args[1])
	switch {
	case a == nil || !ok:
	case law.Law == tree.MemberLaw:
		c.fail(n.Args[1].Start(), "state the limit of a probability or of a mean", "the limiting law must be a named one")
	case !builtin.OfNumbers(law):
		c.fail(n.Args[1].Start(), "project on a vector u, and check u'*x -> normal(…)", "a limit in law needs a law of numbers")
	case tree.NeedsOf(law.Args) != 0:
		c.fail(n.Args[1].Start(), "centre and scale the left side instead", "the limiting law cannot be random or change with the size")
	case a.Needs&tree.Chance == 0 && a.Shape.IsScalar():
		c.fail(n.Args[0].Start(), "declare a random variable with random x ~ LAW", "%s is not random", brief(n.Args[0]))
	default:
		return &tree.Conclusion{Form: tree.LimitInLaw, Left: a, Law: law}
	}
	return nil
}

// splitOrder finds the O(g) of a == O(g) or a == rest + O(g).
func (c *checker) splitOrder(n *syntax.Node) (order, rest *syntax.Node) {
	if !n.IsComparison() {
		return nil, nil
	}
	order = n.Args[1]
	if order.Is("+") || order.Is("-") {
		rest, order = order.Args[0], order.Args[1]
	}
	if order.Kind != syntax.Call || orders[order.Args[0].Text] == "" {
		return nil, nil
	}
	if meaning := c.lookup(order.Args[0].Text); meaning != nil && meaning.params != nil {
		return nil, nil
	}
	return order, rest
}

func (c *checker) rate(n, order, rest *syntax.Node) *tree.Conclusion {
	name := order.Args[0].Text
	if !n.Is("==") {
		c.fail(n.At, "write == "+name+"(…), which bounds the absolute value", "a rate is stated with ==")
		return nil
	}
	left := n.Args[0]
	if rest != nil {
		left = &syntax.Node{Kind: syntax.Infix, At: n.At, Text: "-", Args: []*syntax.Node{left, rest}}
	}
	a := c.expr(left)
	args, ok := c.arguments(order, builtin.Signature{Name: name, Parameters: []builtin.Parameter{{Name: "g"}}})
	switch {
	case a == nil || !ok:
	case args[0].Needs&tree.Chance != 0:
		c.fail(order.Args[1].Start(), "divide the left side by it, and write "+name+"(1)", "the rate cannot be random")
	case orders[name] == littleO:
		return &tree.Conclusion{Form: tree.Limit, Left: tree.Binary(tree.Divide, magnitude(a), args[0]), Right: tree.Integer(0)}
	default:
		if a.Applies(tree.Abs) {
			a = a.Args[0] // a rate bounds the absolute value anyway
		}
		return &tree.Conclusion{Form: tree.Rate, Relation: orders[name], Left: magnitude(a), Right: args[0]}
	}
	return nil
}

// limiting returns a limit or a rate in the form in which it can be expanded at infinity, or nil if it has none.
// Of the expectations that change with the size only probabilities have one, since only they must follow their draws.
func (c *checker) limiting(conclusion *tree.Conclusion) *tree.Conclusion {
	if tree.NeedsOf(conclusion.Sides()[1:])&tree.Mean != 0 || conclusion.Left.Needs&tree.Mean != 0 && (conclusion.Form != tree.Limit || !onlyProbabilities(conclusion.Left)) {
		return nil
	}
	limiting := *conclusion
	if limiting.Left, limiting.Steps = c.reduce(conclusion.Left, true); limiting.Left == nil {
		return nil
	}
	grows := func(e *tree.Expr) bool {
		return e.Shape.Needs()&tree.Size != 0 || (e.Op == tree.Computed || e.Op == tree.Term || e.Op.IsNumerical()) && e.Needs&tree.Size != 0 ||
			e.Op == tree.Invoke && e.Args[0].IsRecursive() && e.Needs&tree.Size != 0
	}
	if limiting.Left.Contains(grows) || slices.ContainsFunc(c.claim.For(&limiting).Steps, func(step *tree.Step) bool {
		return step.Expr != nil && step.Expr.Contains(grows)
	}) {
		return nil
	}
	return &limiting
}

// onlyProbabilities reports whether e depends on the size and on chance through probabilities alone.
func onlyProbabilities(e *tree.Expr) bool {
	switch {
	case e.Op == tree.Moment || e.Needs == 0:
		return e.Needs == 0 || e.Probability
	case e.Applies(tree.Divide):
		return e.Args[1].Needs == 0 && onlyProbabilities(e.Args[0])
	}
	return e.Applies(tree.Add, tree.Subtract, tree.Multiply, tree.Abs) &&
		!slices.ContainsFunc(e.Args, func(arg *tree.Expr) bool { return !onlyProbabilities(arg) })
}
