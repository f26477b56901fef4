package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// alwaysGiven lists the names that every expectation of a claim holds fixed. The claim is one for every draw of those,
// so they are inputs of its cases, and the rest may be sampled. Under grow they change with the size, and cannot be.
func alwaysGiven(lines []syntax.Line) (names []string) {
	first := true
	for _, line := range lines {
		if line.Keyword == "grow" {
			return nil
		}
		line.Walk(func(n *syntax.Node) {
			if n.Kind != syntax.Call && n.Kind != syntax.Index || expectationNamed(n.Args[0].Text) == nil {
				return
			}
			var given []string
			for _, part := range n.Given {
				if part.Kind == syntax.Name && (first || slices.Contains(names, part.Text)) {
					given = append(given, part.Text)
				}
			}
			names, first = given, false
		})
	}
	return names
}

// A conditioning is what follows the bar.
type conditioning struct {
	// held are random variables, and parameters stand for them within the expectation.
	held, parameters []*tree.Expr
	events           []*syntax.Node
}

func (c *checker) conditioning(given []*syntax.Node) (g conditioning) {
	for _, n := range given {
		meaning := c.lookup(n.Text)
		for n.Kind == syntax.Name && meaning != nil && meaning.argument != nil && meaning.argument.node.Kind == syntax.Name {
			meaning = c.lookupIn(meaning.argument.scope, meaning.argument.node.Text)
		}
		switch {
		case n.Kind != syntax.Name || meaning == nil || meaning.value == nil || meaning.value.Condition:
			g.events = append(g.events, n)
		case meaning.value.Needs&tree.Chance != 0 && meaning.value.Step != nil:
			p := c.parameter(meaning.value.Shape)
			p.Needs, p.Fractional = meaning.value.Needs&^tree.Chance, meaning.value.Fractional
			g.held, g.parameters = append(g.held, meaning.value), append(g.parameters, p)
		}
	}
	return g
}

func (c *checker) event(n *syntax.Node) *tree.Expr {
	e := c.expr(n)
	if e != nil && !e.Condition {
		return c.fail(n.Start(), "name whole random variables, as in E[y | X], or an event, as in E[y | y > 0]", "cannot condition on %s", brief(n))
	}
	return e
}

// meanGiven is the mean over an event, divided by its probability. Where that is zero it has no value.
func (c *checker) meanGiven(n *syntax.Node, arg *tree.Expr, events []*tree.Expr, ofEvent bool) *tree.Expr {
	event := events[0]
	for _, other := range events[1:] {
		event = tree.Logical(tree.And, event, other)
	}
	within := tree.Logical(tree.And, event, arg)
	if !ofEvent {
		within = tree.Choice(event, arg, spread(tree.Integer(0), arg.Shape))
	}
	mass, probability := c.mean(n, within, ofEvent), c.mean(n, event, true)
	if mass == nil || probability == nil {
		return nil
	}
	return tree.Binary(tree.Divide, mass, tree.Unary(tree.Possible, probability))
}

// heldFixed returns an expectation as a function of the variables that it holds fixed, applied to them.
func (c *checker) heldFixed(g conditioning, n *syntax.Node, args, events []*tree.Expr, kind *expectation) *tree.Expr {
	parts := c.holding(g.held, g.parameters, slices.Concat(args, events))
	if parts == nil {
		return c.fail(n.Start(), "hold the same variables fixed in every expectation of the claim, with no grow",
			"cannot hold these fixed within a sequence, a derivative or an external value")
	}
	moving := randomSteps(tree.Build(tree.Beside, tree.Scalar, parts...))
	for _, held := range g.held {
		for _, step := range randomSteps(held) {
			if slices.ContainsFunc(moving, func(other *tree.Step) bool {
				return other.Action == tree.Sample && other.At == step.At && other.Name == step.Name
			}) {
				return c.fail(n.Given[0].Start(), "condition on an event, as in E[x | "+held.Text+" == 1], or write the posterior as a ratio of integrals",
					"%s depends on %s, so holding it fixed would change the law of %[2]s", held.Text, step.Name)
			}
		}
	}
	mean := c.settled(func() *tree.Expr { return c.moments(kind, n, parts[:len(args)], parts[len(args):]) })
	if mean == nil {
		return nil
	}
	return tree.Build(tree.Invoke, mean.Shape, slices.Insert(slices.Clone(g.held), 0, c.function(g.parameters[0].Slot, g.parameters, mean))...)
}

// overDensity writes a mean over a user's density as a ratio of integrals. It returns nil if that cannot be done, or would take too long.
func (c *checker) overDensity(mean *tree.Expr, step *tree.Step) *tree.Expr {
	if !step.Shape.IsScalar() || step.Source.Needs()&tree.Chance != 0 {
		return nil
	}
	mass, x := step.Source.Args[0], c.local(step.Name, tree.Scalar)
	x.Needs = step.Source.Needs()
	parts := c.holding([]*tree.Expr{{Step: step}}, []*tree.Expr{x}, mean.Args)
	if parts == nil {
		return nil
	}
	inner := parts[0]
	if rest := moment(inner); inner.Needs&tree.Chance != 0 && inner.Degree <= tree.MaxExactDegree {
		rest.Op, rest.Needs, inner = tree.ExactMean, inner.Needs&^tree.Chance, rest
	} else if inner.Needs&tree.Chance != 0 {
		// At high precision one integral within another would take too long.
		if inner = c.computed(rest); inner == nil || inner.Contains(func(e *tree.Expr) bool { return e.Op == tree.Integral }) {
			return nil
		}
	}
	density := &tree.Expr{Op: tree.Lambda, Shape: tree.Scalar, Args: mass.Args[:1], Slot: mass.Slot}
	density.Parameters = slices.Insert(slices.Clone(mass.Parameters), 0, tree.Stored(mass.Slot, tree.Scalar))
	weight := tree.Unary(tree.NotNegative, tree.Build(tree.Invoke, tree.Scalar, slices.Concat([]*tree.Expr{density.Inherit(), x}, mass.Args[1:])...))
	e := &tree.Expr{Op: tree.Integral, At: mean.At, Shape: inner.Shape, Slot: x.Slot, Args: []*tree.Expr{tree.Times(weight, inner)}}
	e.Clauses = []tree.Clause{{Source: mass.Clauses[0].Source, Slot: x.Slot}}
	if cost.Within(c.claim, 1, middlingSize).WorkOf(e.Inherit()).Nanoseconds > MaxComputing {
		return nil
	}
	return tree.Binary(tree.Divide, e, tree.Unary(tree.Possible, mass))
}

// A holder puts values in the place of random variables, and finds again what is still random and to what degree.
type holder struct {
	*checker
	steps map[*tree.Step]*tree.Expr
	done  map[*tree.Expr]*tree.Expr
	slots []int
}

// holding returns nil where it cannot be done.
func (c *checker) holding(held, values, parts []*tree.Expr) []*tree.Expr {
	defer tree.StopIfGivenUp()
	h := &holder{checker: c, steps: map[*tree.Step]*tree.Expr{}, done: map[*tree.Expr]*tree.Expr{}}
	for i, v := range held {
		h.steps[v.Step], h.slots = values[i], append(h.slots, values[i].Slot)
	}
	return tree.Map(parts, h.rewrite)
}

func (h *holder) reaches(e *tree.Expr) bool {
	return slices.ContainsFunc(randomSteps(e), func(step *tree.Step) bool { return h.steps[step] != nil })
}

func (h *holder) rewrite(e *tree.Expr) *tree.Expr {
	switch {
	case h.done[e] != nil:
	case e.Step != nil && h.steps[e.Step] != nil:
		return h.steps[e.Step]
	case e.Step != nil && e.Step.Expr != nil && e.Step.Expr.Op == tree.RunningMean, !h.reaches(e):
		h.done[e] = e
	case e.Step != nil:
		h.steps[e.Step] = h.variable(e.Step)
		return h.steps[e.Step]
	default:
		tree.GiveUpUnless(e.Op != tree.Term && (e.Op != tree.Derivative || len(e.Steps) == 0 && e.Parameters[0].Step == nil))
		revised := e.WithOperands(h.rewrite).Revised()
		revised.Free = h.withSlots(revised.Free, revised.Operands())
		h.done[e] = revised
	}
	return h.done[e]
}

// withSlots adds those of the values that some parts read. A loop that was checked before them takes them for its own.
func (h *holder) withSlots(free []int, parts []*tree.Expr) []int {
	for _, slot := range h.slots {
		if !slices.Contains(free, slot) && slices.ContainsFunc(parts, func(part *tree.Expr) bool { return part != nil && slices.Contains(part.Free, slot) }) {
			free = append(slices.Clip(free), slot)
		}
	}
	return free
}

// variable returns what stands for a step that depends on a held one: its value, or else a step of the mean's own.
func (h *holder) variable(step *tree.Step) *tree.Expr {
	tree.GiveUpUnless(!step.IsExternal())
	copied := *step
	copied.Source.Args = tree.Map(step.Source.Args, h.rewrite)
	if step.Expr != nil {
		if copied.Expr = h.rewrite(step.Expr); copied.Expr.Needs&tree.Chance == 0 {
			return copied.Expr
		}
	}
	copied.Slot = h.newSlot()
	v := tree.Stored(copied.Slot, step.Shape)
	v.Step, v.Needs, v.Degree, v.Free = &copied, step.Needs, degreeOfDraw(&copied), h.withSlots(nil, copied.Parts())
	if copied.Expr != nil {
		v.Degree, v.Condition = copied.Expr.Degree, copied.Expr.Condition
	}
	return v
}
