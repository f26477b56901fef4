package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// external checks a line that takes a value from the user's code. The function's name belongs to that code, and may be a built-in's too.
func (c *checker) external(line syntax.Line) {
	sizes, sized := c.declaredSizes(line.Name, 2)
	args, ok := all(line.Body.Args[1:], func(n *syntax.Node) *tree.Expr { return c.settled(func() *tree.Expr { return c.expr(n) }) })
	if !sized || !ok {
		c.declare(line.Name, &symbol{})
		return
	}
	e := &tree.Expr{Op: tree.External, At: line.Body.Start(), Args: args, Shape: tree.ShapeOf(sizes...), Slot: c.newSlot(), Needs: tree.NeedsOf(sizes)}
	e.Callee = &tree.Callee{Name: line.Body.Args[0].Text, Value: line.Name.Name, Forms: tree.Map(args, formOf), Rank: len(sizes), Random: line.Random}
	if line.Random {
		e.Needs |= tree.Chance
	}
	c.introduce(line.Name, c.definition(e.Inherit()))
}

func formOf(e *tree.Expr) tree.ArgumentForm {
	drawnFrom := func(domain string) bool {
		return e.Step != nil && e.Step.Action == tree.Draw && builtin.DomainOf(e.Step.Source).Name == domain
	}
	switch {
	case !e.Shape.IsColumn() || drawnFrom("matrix"):
		return tree.AsMatrix
	case !e.Shape.IsScalar() || drawnFrom("vector"):
		return tree.AsVector
	case integers{}.has(e):
		return tree.AsInteger
	}
	return tree.AsReal
}

// integers remembers which definitions are whole in every case.
type integers map[*tree.Step]bool

func (known integers) has(e *tree.Expr) bool {
	allIntegers := func(args []*tree.Expr) bool {
		return !slices.ContainsFunc(args, func(arg *tree.Expr) bool { return !known.has(arg) })
	}
	switch step := e.Step; {
	case e.Op == tree.Constant:
		return e.Value.IsInt()
	case e.Condition || builtin.FunctionOf(e).Rounds && len(e.Args) == 1:
		return true
	case e.Op == tree.Entry || e.Applies(tree.Add, tree.Subtract, tree.Multiply, tree.Lesser, tree.Greater, tree.Abs, tree.Sum):
		return allIntegers(e.Args)
	case e.Applies(tree.Power):
		power, whole := e.Args[1].Whole()
		return whole && power >= 0 && known.has(e.Args[0])
	case e.Op != tree.Variable || step == nil:
		return false
	case step.Action == tree.Define:
		if _, seen := known[step]; !seen {
			known[step] = known.has(step.Expr)
		}
		return known[step]
	case step.Action == tree.Sample:
		return builtin.LawOf(step.Source).Number.Atoms != nil
	default:
		return step.Action == tree.Grow || step.Source.Domain == tree.Range || step.Source.Domain == tree.Set && allIntegers(step.Source.Args)
	}
}

// stateAccuracy applies the "within" of a line to its conclusions.
func (c *checker) stateAccuracy(n *syntax.Node, conclusions []*tree.Conclusion) {
	if n == nil {
		return
	}
	accuracy, relative := c.number(n), 0.0
	if accuracy != nil && !accuracy.Contains(func(e *tree.Expr) bool { return e.Op != tree.Constant && e.Op != tree.Entrywise }) {
		relative = cost.Within(c.claim, 0, 0).Value(accuracy)
	}
	if !(0 < relative && relative < 1) {
		c.fail(n.Start(), "write within 1e-6, or within 1%", "an accuracy is a constant between 0 and 1")
		return
	}
	for _, conclusion := range conclusions {
		left, right := conclusion.Left, conclusion.Right
		conclusion.Text += plainAccuracy(n)
		switch {
		case conclusion.Form != tree.Comparison:
			c.fail(n.Start(), "ask for a resolution, on a line such as: resolve 1%", "a limit or a rate has no accuracy")
		case conclusion.Condition || conclusion.Relation == evidence.Below || conclusion.Relation == evidence.Above:
			c.fail(n.Start(), "state it with ==, <= or >=", "this statement has no accuracy")
		case isZero(left) || isZero(right):
			loosen(conclusion, accuracy)
		case conclusion.Needs()&tree.Mean == 0:
			conclusion.Within = relative
		default:
			if right.Needs&tree.Mean != 0 {
				right = left
			}
			loosen(conclusion, tree.Binary(tree.Multiply, accuracy, largestEntry(right)))
		}
	}
}

// loosen writes a relation with some room in it as a bound.
func loosen(conclusion *tree.Conclusion, room *tree.Expr) {
	gap := tree.Binary(tree.Subtract, conclusion.Left, conclusion.Right)
	switch conclusion.Relation {
	case evidence.Equal:
		gap = tree.Unary(tree.Abs, gap)
	case evidence.AtLeast:
		gap = tree.Negated(gap)
	case evidence.LoewnerAtMost:
		gap = tree.Negated(tree.CallOf(tree.LeastForm, tree.Scalar, conclusion.Left, conclusion.Right))
	}
	conclusion.Relation, conclusion.Left, conclusion.Right = evidence.AtMost, gap, spread(room, gap.Shape)
}

func isZero(e *tree.Expr) bool { return e.Is(0) || e.Op == tree.Fill && e.Args[0].Is(0) }

func largestEntry(e *tree.Expr) *tree.Expr {
	if e = tree.Unary(tree.Abs, e); e.Shape.IsScalar() {
		return e
	}
	return tree.CallOf(tree.Greatest, tree.Scalar, e)
}

// plainExternal writes the line in its plain spelling.
func plainExternal(line syntax.Line) string {
	return syntax.External + " " + syntax.Clause{Targets: []syntax.Target{line.Name}}.Names() + " = " + line.Body.String()
}

// plainAccuracy writes the end of a check line.
func plainAccuracy(n *syntax.Node) string {
	if n == nil {
		return ""
	}
	return " within " + n.String()
}
