package checker

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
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
func (c *checker) settled(check func() *Expr) *Expr {
	defer func(previous bool) { c.means.settled = previous }(c.means.settled)
	c.means.settled = true
	return check()
}

// expectationName recognises E[…], Var[…], Cov[…] and P[…], in either kind of bracket. A matrix may be called
// E or P too: it is then told apart by its argument.
func (c *checker) expectationName(n *syntax.Node) (string, bool) {
	head := n.Args[0]
	if head.Kind != syntax.Name {
		return "", false
	}
	name := map[string]string{"E": "E", "P": "P", "Pr": "P"}[head.Text]
	if lower := strings.ToLower(head.Text); lower == "var" || lower == "cov" {
		name = lower
	}
	meaning := c.lookup(head.Text)
	if name == "" || meaning == nil {
		return name, name != ""
	}
	if len(n.Args) != 2 || meaning.params != nil || n.Args[1].Kind == syntax.Whole || n.Args[1].Is("..") {
		return "", false
	}
	if name == "P" {
		return name, n.Args[1].IsComparison() || n.Args[1].Is("and") || n.Args[1].Is("or")
	}
	v := meaning.value
	return name, v != nil && !v.isFamily() && (v.Shape.Scalar() || !v.Shape.vector())
}

func (c *checker) expectation(name string, n *syntax.Node) *Expr {
	usage := map[string]string{"E": "E[x]", "P": "P[x > t]", "var": "Var[x]", "cov": "Cov[x, y]"}[name]
	if len(n.Args) != 2+strings.Count(usage, ",") || len(n.Clauses) > 0 {
		return c.fail(n.Args[0].At, "write "+usage, "wrong arguments for %s", n.Args[0].Text)
	}
	check := c.expr
	if name == "P" {
		check = c.condition
	}
	defer func(outer int) { c.means.firstSlot = outer }(c.means.firstSlot)
	c.means.depth, c.means.firstSlot = c.means.depth+1, c.claim.Slots
	args, ok := all(n.Args[1:], check)
	c.means.depth--
	switch {
	case !ok:
		return nil
	case needsOf(args)&Chance == 0:
		return c.fail(n.Args[1].Start(), "declare a random variable with random x ~ LAW; for means for all", "%s is not random", brief(n.Args[1]))
	case name == "E" || name == "P":
		return c.mean(name, n, args[0])
	}
	for i, arg := range args {
		if !arg.Shape.Cols.is(1) {
			return c.fail(n.Args[i+1].Start(), "take one entry or one column", "%s is %s, where a number or a column is needed", brief(n.Args[i+1]), arg.Shape)
		}
		args[i] = c.share(arg)
	}
	x, y := args[0], args[len(args)-1]
	both, ofX, ofY := c.mean("E", n, times(x, transposed(y))), c.mean("E", n, x), c.mean("E", n, y)
	if both == nil || ofX == nil || ofY == nil {
		return nil
	}
	return entrywise("-", both, times(ofX, transposed(ofY)))
}

const (
	// maxPoints is the number of evaluations, at a middling size, up to which a polynomial's mean is cheaper to find than to sample.
	maxPoints, middlingSize = 1000, 32
	// maxComputing is the nominal nanoseconds up to which any other mean is. It allows a plain function of two numbers.
	maxComputing = 40e6
)

// mean returns the expectation of arg, in the form that suits its place.
func (c *checker) mean(name string, n *syntax.Node, arg *Expr) *Expr {
	if arg.Needs&Chance == 0 {
		return arg
	}
	arg = c.hoist(arg)
	e := build(Moment, name, arg.Shape, arg)
	e.At, e.Degree, e.Steps = n.Start(), 0, randomSteps(arg)
	polynomial := arg.Degree <= maxExactDegree
	cheap := polynomial && c.claim.Scenario(1, middlingSize).cubaturePoints(e) <= maxPoints
	// A polynomial in an array that grows would keep its ladder short.
	var computed *Expr
	if !cheap || arg.Needs&Size != 0 {
		computed = c.computed(e)
	}
	if c.means.depth == 0 {
		c.means.costly = c.means.costly || !cheap && computed == nil
		c.means.impossible = c.means.impossible || !polynomial && computed == nil
	}
	switch {
	case c.means.depth == 0 && !c.means.settled:
		e.Needs = arg.Needs&^Chance | Mean
	case computed != nil:
		return computed
	case polynomial:
		e.Op, e.Needs = ExactMean, arg.Needs&^Chance
	case c.means.depth > 0 && arg.outer == noLocal:
		e.Op, e.Slot, e.Degree = RunningMean, c.newSlot(), notPolynomial
		return c.share(e)
	default:
		return c.fail(n.Start(), "write its value in closed form",
			"an expectation in this place must be of a polynomial of degree at most 4, or of a function of one or two random numbers")
	}
	return e
}

// computed returns a mean as sums and quadratures, or nil if those would take too long.
func (c *checker) computed(mean *Expr) *Expr {
	arg := mean.Args[0]
	if factor, count := c.independentFactors(arg); factor != nil {
		return entrywise("^", factor, count)
	}
	e := *mean
	e.Op, e.Needs = Computed, arg.Needs&^Chance
	if reduced, steps := c.reduce(arg, false); reduced != nil {
		reduced = new(*reduced) // its degree changes, and it may be shared
		e.Args, e.Steps = []*Expr{reduced}, steps
		if reduced.degreeIn(steps) <= maxExactDegree {
			e.Op = ExactMean
		}
	}
	var work Work
	if c.claim.Scenario(1, middlingSize).count(&work, &e, 1); work.Nanoseconds > maxComputing || slices.ContainsFunc(e.Steps, func(step *Step) bool {
		return step.Expr != nil && step.Expr.Op == RunningMean
	}) {
		return nil
	}
	return &e
}

// degreeIn sets the degree of a reduced expression anew, now that its statistics are defined, and returns it.
func (e *Expr) degreeIn(steps []*Step) int {
	degrees := map[int]int{}
	var degree func(*Expr) int
	degree = func(e *Expr) int {
		switch {
		case e.Needs&Chance == 0:
			return 0
		case e.Op == Variable:
			return degrees[e.Slot]
		case e.Op != Entrywise || len(e.Args) != 2:
			return notPolynomial
		}
		a, b := degree(e.Args[0]), degree(e.Args[1])
		power, whole := e.Args[1].whole()
		switch {
		case e.Name == "+" || e.Name == "-" || e.Name == "/" && b == 0:
			return max(a, b)
		case e.Name == "*":
			return min(a+b, notPolynomial)
		case e.Name == "^" && whole && power >= 0:
			return min(a*int(min(power, notPolynomial)), notPolynomial)
		}
		return notPolynomial
	}
	for _, step := range steps {
		switch degrees[step.Slot] = 1; {
		case step.Expr != nil:
			degrees[step.Slot] = degree(step.Expr)
		case step.Count != nil || step.Source.Needs()&Chance != 0 || step.Source.traits().HeavyTails:
			degrees[step.Slot] = notPolynomial
		}
	}
	e.Degree = degree(e)
	return e.Degree
}

// independentFactors recognises the product of one function of each entry of an array, and returns the mean of one factor.
func (c *checker) independentFactors(e *Expr) (factor, count *Expr) {
	defer stopIfIrreducible()
	r := c.newReducer(false)
	var entry *Expr
	switch {
	case e.Name != "prod" || !e.Shape.Scalar():
		return nil, nil
	case e.Op == Function:
		entry, count = r.entryOf(e.Args[0], nil), e.Args[0].Shape.length()
	default:
		giveUpUnless(r.fullRange(e) != nil)
		entry, count = r.entryOf(e.Args[0], &e.Clauses[0]), e.Clauses[0].Args[1]
	}
	giveUpUnless(len(r.arrays) == 1 && len(r.steps)+len(r.sums) == 0 && entry.Shape.Scalar())
	factor = build(Computed, "E", scalar, entry)
	factor.Steps, factor.Needs, factor.Degree = []*Step{r.arrays[0].one}, entry.Needs&^Chance, 0
	return factor, count
}

// MeanDegree is the degree of e as a polynomial in the expectations that the judge estimates, or more than 2.
func (e *Expr) MeanDegree() int {
	switch {
	case e.Needs&Mean == 0:
		return 0
	case e.Op == Moment:
		return 1
	}
	first := e.Args[0].MeanDegree()
	switch rest := e.Operands()[1:]; {
	case e.Name == "+", e.Name == "-":
		return max(first, rest[0].MeanDegree())
	case e.Name == "*", e.Name == "product":
		return first + rest[0].MeanDegree()
	case e.Name == "^" && rest[0].is(2):
		return 2 * first
	case needsOf(rest)&Mean == 0 && slices.Contains([]string{"/", "sum", "mean", "tr", "transpose", "entry"}, e.Name):
		return first
	}
	return notPolynomial
}

// randomSteps lists, in order, the steps that must be repeated for a new draw of e.
func randomSteps(e *Expr) []*Step {
	var steps []*Step
	seen := map[*Step]bool{}
	var visit func(*Expr)
	visit = func(e *Expr) {
		if e == nil || e.Needs&Chance == 0 {
			return
		}
		if step := e.step; step != nil && !seen[step] {
			steps, seen[step] = append(steps, step), true
			for _, input := range append([]*Expr{step.Expr}, step.Source.Args...) {
				visit(input)
			}
		}
		for _, operand := range e.Operands() {
			visit(operand)
		}
	}
	visit(e)
	slices.SortFunc(steps, func(a, b *Step) int { return cmp.Compare(a.Slot, b.Slot) })
	return steps
}

// share sets a value aside so that it is computed once, unless it depends on a loop around it.
func (c *checker) share(e *Expr) *Expr {
	if e.Op == Constant || e.Op == Variable || e.outer != noLocal || e.Needs&Mean != 0 {
		return e
	}
	return c.store(c.definition(e))
}

// hoist sets aside the parts of e that do not change from draw to draw. It leaves alone those that may never be
// evaluated, since they may be undefined.
func (c *checker) hoist(e *Expr) *Expr {
	if e.Needs&Chance == 0 && e.outer == noLocal {
		return c.share(e)
	}
	if e.Op != Entrywise && e.Op != Function && e.Op != Relation {
		return e
	}
	hoisted := *e
	hoisted.Args = make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		hoisted.Args[i] = c.hoist(arg)
	}
	return &hoisted
}

// Densities counts the continuous random variables of a mean, with an array as two.
func (e *Expr) Densities() (count int) {
	for _, step := range e.Steps {
		if step.Action == Sample && !step.Source.discrete() {
			if count++; !step.Shape.Scalar() {
				count++
			}
		}
	}
	return count
}
