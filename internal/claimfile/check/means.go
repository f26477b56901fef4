package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// meanState says how the expectations now being checked are to be found.
type meanState struct {
	// depth counts the expectations around the expression.
	depth int
	// settled expectations must have a value before any sampling.
	settled bool
	// costly says that one of them is cheaper to sample, and impossible that it can only be sampled.
	costly, impossible bool
	// firstSlot is the first that was given out within the innermost expectation.
	firstSlot int
}

// settled checks an expression that cannot wait for the judge's estimates.
func (c *checker) settled(check func() *tree.Expr) *tree.Expr {
	defer func(previous bool) { c.means.settled = previous }(c.means.settled)
	c.means.settled = true
	return check()
}

// An expectation is one of the four ways to write a mean.
type expectation struct {
	usage     string
	arguments int
	// ofEvent takes a condition, and centred is a covariance.
	ofEvent, centred bool
}

func expectationNamed(name string) *expectation {
	switch {
	case name == "E":
		return &expectation{usage: "E[x]", arguments: 1}
	case name == "P" || name == "Pr":
		return &expectation{usage: "P[x > t]", arguments: 1, ofEvent: true}
	case strings.EqualFold(name, "Var"):
		return &expectation{usage: "Var[x]", arguments: 1, centred: true}
	case strings.EqualFold(name, "Cov"):
		return &expectation{usage: "Cov[x, y]", arguments: 2, centred: true}
	}
	return nil
}

// expectationIn recognises one in either kind of bracket. A matrix may be called E or P too: it is then told apart by its argument.
func (c *checker) expectationIn(n *syntax.Node) *expectation {
	head := n.Args[0]
	if head.Kind != syntax.Name {
		return nil
	}
	kind, meaning := expectationNamed(head.Text), c.lookup(head.Text)
	if kind == nil || meaning == nil || head.Unshadowed || len(n.Given) > 0 {
		return kind
	}
	if len(n.Args) != 2 || meaning.params != nil || n.Args[1].Kind == syntax.Whole || n.Args[1].Is("..") {
		return nil
	}
	v, inside := meaning.value, n.Args[1]
	isEvent := inside.IsComparison() || inside.Is("and") || inside.Is("or")
	takesOneIndex := v == nil || v.IsFamily() || v.Shape.IsVector() && !v.Shape.IsScalar()
	if kind.ofEvent && isEvent || !kind.ofEvent && !takesOneIndex {
		return kind
	}
	return nil
}

func (c *checker) expectation(kind *expectation, n *syntax.Node) *tree.Expr {
	if len(n.Args) != 1+kind.arguments || len(n.Clauses) > 0 {
		return c.fail(n.Args[0].At, "write "+kind.usage, "wrong arguments for %s", n.Args[0].Text)
	}
	check := c.expr
	if kind.ofEvent {
		check = c.condition
	}
	given := c.conditioning(n.Given)
	defer func(outer int) { c.means.firstSlot = outer }(c.means.firstSlot)
	c.means.depth, c.means.firstSlot = c.means.depth+1, c.claim.Slots
	args, ok := all(n.Args[1:], check)
	events, valid := all(given.events, c.event)
	c.means.depth--
	switch {
	case !ok || !valid:
		return nil
	case tree.NeedsOf(args)&tree.Chance == 0 && len(n.Given) == 0:
		return c.fail(n.Args[1].Start(), "declare a random variable with random x ~ LAW; for means for all", "%s is not random", brief(n.Args[1]))
	}
	for i, arg := range args {
		if kind.centred && !arg.Shape.Cols.Is(1) {
			return c.fail(n.Args[i+1].Start(), "take one entry or one column", "%s is %s, where a number or a column is needed", brief(n.Args[i+1]), arg.Shape)
		}
	}
	if len(given.held) > 0 {
		return c.heldFixed(given, n, args, events, kind)
	}
	return c.moments(kind, n, args, events)
}

// moments returns the mean or the covariance of checked arguments, given some events.
func (c *checker) moments(kind *expectation, n *syntax.Node, args, events []*tree.Expr) *tree.Expr {
	mean := func(arg *tree.Expr) *tree.Expr { return c.mean(n, arg, kind.ofEvent) }
	if len(events) > 0 {
		mean = func(arg *tree.Expr) *tree.Expr { return c.meanGiven(n, arg, events, kind.ofEvent) }
	}
	if !kind.centred {
		return mean(args[0])
	}
	if len(events) == 0 { // under an event they need a value only where it occurs
		args = tree.Map(args, c.share)
	}
	x, y := args[0], args[len(args)-1]
	both, ofX, ofY := mean(tree.Times(x, tree.Transposed(y))), mean(x), mean(y)
	if both == nil || ofX == nil || ofY == nil {
		return nil
	}
	return tree.Binary(tree.Subtract, both, tree.Times(ofX, tree.Transposed(ofY)))
}

const (
	// maxPoints is the number of evaluations, at a middling size, up to which a polynomial's mean is cheaper to find than to sample.
	maxPoints, middlingSize = 1000, 32
	// MaxComputing is the nominal nanoseconds up to which any other mean is. It allows a plain function of two numbers.
	MaxComputing = 40e6
)

// mean returns the expectation of arg, in the form that suits its place.
func (c *checker) mean(n *syntax.Node, arg *tree.Expr, ofEvent bool) *tree.Expr {
	if arg.Needs&tree.Chance == 0 {
		return arg
	}
	arg = c.hoist(arg)
	e := moment(arg)
	e.At, e.Probability = n.Start(), ofEvent
	polynomial := arg.Degree <= tree.MaxExactDegree
	cheap := polynomial && c.costliestCase().CubaturePoints(e) <= maxPoints
	// A polynomial in an array that grows would keep its ladder short.
	var computed *tree.Expr
	if !cheap || arg.Needs&tree.Size != 0 {
		computed = c.computed(e)
	} else if c.hasConstants() && !isOfNumbers(e) {
		if reduced := c.computed(e); reduced != nil && isOfNumbers(reduced) {
			computed = reduced
		}
	}
	if c.means.depth == 0 {
		c.means.costly = c.means.costly || !cheap && computed == nil
		c.means.impossible = c.means.impossible || !polynomial && computed == nil
	}
	switch {
	case c.means.depth == 0 && !c.means.settled:
		e.Needs = arg.Needs&^tree.Chance | tree.Mean
	case computed != nil:
		return computed
	case polynomial:
		e.Op, e.Needs = tree.ExactMean, arg.Needs&^tree.Chance
	case c.means.depth > 0 && arg.IsClosed():
		e.Op, e.Slot, e.Degree = tree.RunningMean, c.newSlot(), tree.NotPolynomial
		return c.share(e)
	default:
		return c.fail(n.Start(), "write its value in closed form",
			"an expectation in this place must be of a polynomial of degree at most 4, or of a function of one or two random numbers")
	}
	return e
}

// costliestCase is the one by which a mean is computed or not. The judge of an unnamed constant chooses case by case instead.
func (c *checker) costliestCase() *cost.Scenario {
	if c.hasConstants() {
		return cost.Within(c.claim, 0, middlingSize)
	}
	return cost.Within(c.claim, 1, middlingSize)
}

// isOfNumbers reports whether a mean draws no array.
func isOfNumbers(mean *tree.Expr) bool {
	return !slices.ContainsFunc(mean.Steps, func(step *tree.Step) bool { return step.Action == tree.Sample && !step.Shape.IsScalar() })
}

func moment(arg *tree.Expr) *tree.Expr {
	e := tree.Build(tree.Moment, arg.Shape, arg)
	e.Degree, e.Steps = 0, randomSteps(arg)
	return e
}

// computed returns a mean as sums and quadratures, or nil if those would take too long.
func (c *checker) computed(mean *tree.Expr) *tree.Expr {
	arg := mean.Args[0]
	if slices.ContainsFunc(mean.Steps, (*tree.Step).IsExternal) {
		return nil // a quadrature could not find where code jumps
	}
	if at := slices.IndexFunc(mean.Steps, func(step *tree.Step) bool { return step.Source.Law == tree.Density }); at >= 0 {
		return c.overDensity(mean, mean.Steps[at])
	}
	if factor, count := c.independentFactors(arg); factor != nil {
		return tree.Binary(tree.Power, factor, count)
	}
	e := *mean
	e.Op, e.Needs = tree.Computed, arg.Needs&^tree.Chance
	if reduced, steps := c.reduce(arg, false); reduced != nil {
		reduced = new(*reduced) // its degree changes, and it may be shared
		e.Args, e.Steps = []*tree.Expr{reduced}, steps
		if degreeIn(reduced, steps) <= tree.MaxExactDegree {
			e.Op = tree.ExactMean
		}
	}
	e.Steps = unordered(e.Args[0], e.Steps)
	sampled := hasUnseenKinks(&e) || slices.ContainsFunc(e.Steps, func(step *tree.Step) bool {
		vector := builtin.LawOf(step.Source).Vector
		return step.Expr != nil && step.Expr.Op == tree.RunningMean || e.Op == tree.Computed && vector != nil && vector.TwoMoments
	})
	if sampled || c.costliestCase().WorkOf(&e).Nanoseconds > MaxComputing {
		return nil
	}
	return &e
}

// independentFactors recognises the product of one function of each entry of an array, and returns the mean of one factor.
func (c *checker) independentFactors(e *tree.Expr) (factor, count *tree.Expr) {
	defer tree.StopIfGivenUp()
	r := c.newReducer(false)
	var entry *tree.Expr
	switch {
	case foldedBy(e) != tree.Multiply || !e.Shape.IsScalar():
		return nil, nil
	case e.Op == tree.Call:
		entry, count = r.entryOf(e.Args[0], nil), e.Args[0].Shape.Length()
	default:
		tree.GiveUpUnless(r.fullRange(e) != nil)
		entry, count = r.entryOf(e.Args[0], &e.Clauses[0]), e.Clauses[0].Args[1]
	}
	tree.GiveUpUnless(len(r.arrays) == 1 && len(r.steps)+len(r.sums) == 0 && entry.Shape.IsScalar())
	factor = tree.Build(tree.Computed, tree.Scalar, entry)
	factor.Steps, factor.Needs, factor.Degree = []*tree.Step{r.arrays[0].draw}, entry.Needs&^tree.Chance, 0
	return factor, count
}

// randomSteps lists, in order, the steps that must be repeated for a new draw of e.
func randomSteps(e *tree.Expr) []*tree.Step {
	var steps []*tree.Step
	seen := map[*tree.Step]bool{}
	var visit func(*tree.Expr)
	visit = func(e *tree.Expr) {
		if e == nil || e.Needs&tree.Chance == 0 {
			return
		}
		if step := e.Step; step != nil && !seen[step] {
			steps, seen[step] = append(steps, step), true
			for _, input := range append([]*tree.Expr{step.Expr}, step.Source.Args...) {
				visit(input)
			}
		}
		for _, operand := range e.Operands() {
			visit(operand)
		}
	}
	visit(e)
	slices.SortFunc(steps, func(a, b *tree.Step) int { return cmp.Compare(a.Slot, b.Slot) })
	return steps
}
