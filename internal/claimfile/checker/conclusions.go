package checker

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// orders maps each way to write a rate to its plain name.
var orders = map[string]string{"O": "O", "𝒪": "O", "o": "o", "Omega": "Omega", "Ω": "Omega", "Theta": "Theta", "Θ": "Theta"}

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
		conclusion.At, conclusion.Text = n.Start(), n.String()
		if conclusion.Form != Comparison && conclusion.Left.Needs&Chance != 0 {
			conclusion.Left = c.hoist(conclusion.Left)
		}
		c.claim.Conclusions = append(c.claim.Conclusions, conclusion)
	}
}

// withBestMeans checks a statement with expectations left to the judge's sampling, and again with computed ones if
// that is possible and cheap, or if it is necessary because a random variable stands beside them.
func (c *checker) withBestMeans(n *syntax.Node) *Conclusion {
	c.means = meanState{}
	sampled := c.statement(n)
	if sampled == nil {
		return nil
	}
	conclusion := sampled
	necessary := sampled.Needs()&Chance != 0 || sampled.Form != Comparison && needsOf(sampled.Sides()[1:])&Mean != 0
	// Sampling noise would put a floor under a rate that it does not average out of.
	preferred := !c.means.costly || !c.means.impossible && sampled.Form == Rate && sampled.Left.MeanDegree() > 2
	if sampled.Needs()&Mean != 0 && (necessary || preferred) {
		c.means.settled = true
		conclusion = c.statement(n)
		if c.means.settled = false; conclusion == nil {
			return nil
		}
		conclusion.Integral = !necessary
	}
	if conclusion.Form != Comparison {
		conclusion.Limiting = cmp.Or(c.limiting(conclusion), c.limiting(sampled))
	}
	return conclusion
}

// limiting returns a limit or a rate in the form in which it can be expanded at infinity, or nil if it has none.
// Of the expectations that change with the size only probabilities have one, since only they must follow their draws.
func (c *checker) limiting(conclusion *Conclusion) *Conclusion {
	if needsOf(conclusion.Sides()[1:])&Mean != 0 || conclusion.Left.Needs&Mean != 0 && (conclusion.Form != Limit || !conclusion.Left.onlyProbabilities()) {
		return nil
	}
	limiting := *conclusion
	if limiting.Left, limiting.Steps = c.reduce(conclusion.Left, true); limiting.Left == nil {
		return nil
	}
	grows := func(e *Expr) bool {
		return (e.Shape.Rows.Needs|e.Shape.Cols.Needs)&Size != 0 || e.Op == Computed && e.Needs&Size != 0
	}
	if limiting.Left.Contains(grows) || slices.ContainsFunc(c.claim.For(&limiting).Steps, func(step *Step) bool {
		return step.Expr != nil && step.Expr.Contains(grows)
	}) {
		return nil
	}
	return &limiting
}

// onlyProbabilities reports whether e depends on the size and on chance through probabilities alone.
func (e *Expr) onlyProbabilities() bool {
	if e.Op == Moment || e.Needs == 0 {
		return e.Needs == 0 || e.Name == "P"
	}
	return e.Op == Entrywise && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !arg.onlyProbabilities() }) &&
		slices.Contains([]string{"+", "-", "*", "abs"}, e.Name) || e.Name == "/" && e.Args[1].Needs == 0 && e.Args[0].onlyProbabilities()
}

func (c *checker) statement(n *syntax.Node) *Conclusion {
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
			return &Conclusion{Relation: "==", Left: truth(Logic, "not", truth(Relation, "==", root, integer(0))), Right: one, Condition: true}
		}
		return &Conclusion{Relation: relation, Left: left, Right: right}
	}
	e := c.expr(n)
	switch {
	case e == nil:
		return nil
	case !e.condition:
		c.fail(n.Start(), "write a == b, a <= b, ispsd(A), a -> b or a == O(g)", "%s is not a statement", brief(n))
		return nil
	case e.Op == Relation && e.Name == ">=" && e.Args[0].Name == "leastform":
		return &Conclusion{Relation: "⪯", Left: e.Args[0].Args[0], Right: e.Args[0].Args[1]}
	case e.Op == Relation:
		return &Conclusion{Relation: e.Name, Left: e.Args[0], Right: e.Args[1]}
	case e.Needs&Mean != 0 && c.means.costly:
		c.fail(n.Start(), "state it with ==, <= or >=", "sampling cannot decide this condition")
		return nil
	}
	return &Conclusion{Relation: "==", Left: e, Right: one, Condition: true}
}

// mustNotVanish returns the a of |a| > 0 or a² > 0. Those fail only at a root of a, which has to be solved for.
func mustNotVanish(relation string, left, right *Expr) *Expr {
	if relation == "<" {
		relation, left, right = ">", right, left
	}
	isConstant := func(e *Expr, n int64) bool { return e.Op == Constant && e.Value.Cmp(big.NewRat(n, 1)) == 0 }
	if relation != ">" || !isConstant(right, 0) || left.Op != Entrywise || !left.Shape.Scalar() || left.Needs != 0 {
		return nil
	}
	if left.Name == "abs" || left.Name == "^" && isConstant(left.Args[1], 2) {
		return left.Args[0]
	}
	return nil
}

// growing makes sure that a limit or a rate has something to tend to infinity.
func (c *checker) growing(n *syntax.Node, conclusion *Conclusion) *Conclusion {
	switch {
	case conclusion == nil:
	case c.claim.Grow == nil && slices.ContainsFunc(c.lines, func(l syntax.Line) bool { return l.Broken && l.Keyword != "check" }):
		// That line may have been the one to grow something.
	case c.claim.Grow == nil:
		c.fail(n.At, "add a line `grow n` above, in place of any `for n`", "nothing tends to infinity in this claim")
	case conclusion.Needs()&Size == 0:
		c.fail(n.At, "use it in the statement", "this does not depend on %s", c.claim.Grow.Name)
	default:
		return conclusion
	}
	return nil
}

// magnitude reduces a matrix to a number that tends to zero when it does. At a fixed shape any norm will do.
func magnitude(e *Expr) *Expr {
	switch {
	case e.Shape.Scalar():
		return e
	case (e.Shape.Rows.Needs|e.Shape.Cols.Needs)&Size == 0:
		return call("fro", scalar, e)
	}
	return call("opnorm", scalar, e)
}

func (c *checker) limit(n *syntax.Node) *Conclusion {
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
			return &Conclusion{Form: Limit, Left: a, Right: integer(0), Infinite: sign}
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
	case !b.Shape.Scalar() && b.Needs == 0:
		size := c.share(magnitude(b))
		size = build(Logic, "ifelse", scalar, truth(Relation, ">", size, integer(0)), size, one)
		a, b = entrywise("/", magnitude(entrywise("-", a, b)), size), integer(0)
	case !a.Shape.Scalar() || !b.Shape.Scalar() || b.Needs != 0:
		a, b = magnitude(entrywise("-", a, b)), integer(0)
	}
	return &Conclusion{Form: Limit, Left: a, Right: b}
}

// isLaw tells a law from a number. binomial(n, p) is the law where p can lie strictly between 0 and 1.
func (c *checker) isLaw(n *syntax.Node) bool {
	name := sourceName(n)
	if _, known := laws[name]; !known || c.lookup(name) != nil {
		return false
	}
	if name != "binomial" || len(n.Args) != 3 {
		return name != "binomial"
	}
	p := c.number(n.Args[2])
	if p != nil && p.Op == Constant {
		return p.Value.Sign() > 0 && p.Value.Cmp(one.Value) < 0
	}
	return p != nil && p.Needs == 0 && p.Contains(func(part *Expr) bool {
		return part.real || part.Op == Constant && !part.Value.IsInt() || part.Name == "/" || part.Name == "exp" || part.step != nil && part.step.Source.Name == "set"
	})
}

func (c *checker) limitInLaw(n *syntax.Node) *Conclusion {
	a := c.settled(func() *Expr { return c.argument("v", n.Args[0]) })
	law, ok := c.law(n.Args[1])
	switch {
	case a == nil || !ok:
	case !law.OfNumbers():
		c.fail(n.Args[1].Start(), "project on a vector u, and check u'*x -> normal(…)", "a limit in law needs a law of numbers")
	case needsOf(law.Args) != 0:
		c.fail(n.Args[1].Start(), "centre and scale the left side instead", "the limiting law cannot be random or change with the size")
	case a.Needs&Chance == 0 && a.Shape.Scalar():
		c.fail(n.Args[0].Start(), "declare a random variable with random x ~ LAW", "%s is not random", brief(n.Args[0]))
	default:
		return &Conclusion{Form: LimitInLaw, Left: a, Law: law}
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

func (c *checker) rate(n, order, rest *syntax.Node) *Conclusion {
	name := orders[order.Args[0].Text]
	if !n.Is("==") {
		c.fail(n.At, "write == "+name+"(…), which bounds the absolute value", "a rate is stated with ==")
		return nil
	}
	left := n.Args[0]
	if rest != nil {
		left = &syntax.Node{Kind: syntax.Infix, At: n.At, Text: "-", Args: []*syntax.Node{left, rest}}
	}
	a := c.expr(left)
	args, ok := c.arguments(order, "g", 0)
	switch {
	case a == nil || !ok:
	case args[0].Needs&Chance != 0:
		c.fail(order.Args[1].Start(), "divide the left side by it, and write "+name+"(1)", "the rate cannot be random")
	case name == "o":
		return &Conclusion{Form: Limit, Left: entrywise("/", magnitude(a), args[0]), Right: integer(0)}
	default:
		if a.Op == Entrywise && a.Name == "abs" {
			a = a.Args[0] // a rate bounds the absolute value anyway
		}
		return &Conclusion{Form: Rate, Relation: name, Left: magnitude(a), Right: args[0]}
	}
	return nil
}
