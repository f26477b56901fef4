package check

import (
	"cmp"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// differentiatedIn lists the names that a derivative may be taken in. A constant that has one is not folded away.
func differentiatedIn(lines []syntax.Line) (names []string) {
	for _, line := range lines {
		line.Walk(func(n *syntax.Node) {
			if n.Kind == syntax.Call && len(n.Args) > 2 && builtin.Derivatives[n.Args[0].Text] != nil {
				names = append(names, n.Args[2].Text)
			}
		})
	}
	return names
}

// derivative checks diff(EXPRESSION, x), diff(f, point) and their kind.
func (c *checker) derivative(kind *builtin.Derivative, n *syntax.Node) *tree.Expr {
	args := n.Args[1:]
	if len(n.Clauses) > 0 || len(args) < 2 || len(args) > 3 || len(args) == 3 && kind.Partial != tree.Slope {
		return c.fail(n.Args[0].At, "write "+kind.Name+"(EXPRESSION, x), or "+kind.Name+"(f, POINT) for a function f", "wrong arguments for %s", kind.Name)
	}
	return c.settled(func() *tree.Expr {
		point, order := c.argument(kind.At, args[1]), tree.One
		if len(args) == 3 {
			order = c.count(args[2])
		}
		if point == nil || order == nil {
			return nil
		}
		e := &tree.Expr{Op: tree.Derivative, Partial: kind.Partial, Slot: c.newSlot(), Fractional: true}
		e.Symmetric = point.Symmetric && point.Op == tree.Variable || point.Step != nil && builtin.DomainOf(point.Step.Source).Symmetric ||
			point.Op == tree.Member && builtin.DomainOf(point.Args[0].Step.Source).Symmetric
		variable, body := c.differentiand(args[0], args[1], point, e.Symmetric)
		if body = c.shaped(kind.Of, c.sized(body, args[0]), args[0]); body == nil {
			return nil
		}
		e.Args, e.Parameters, e.Shape = []*tree.Expr{body, point, order}, []*tree.Expr{variable}, kind.Shape(body.Shape, point.Shape)
		d := dependents{variable: variable, known: map[tree.Visit]bool{}}
		if d.moves(tree.Visit{Expr: body}); d.jumps != nil {
			return c.fail(d.jumps.At, "write it as an integral", "cannot differentiate the expectation of a function with jumps")
		}
		if at := slices.IndexFunc(d.steps, (*tree.Step).IsExternal); at >= 0 {
			return c.fail(n.Args[0].At, "differentiate the formula, or take the derivative from the code on an external line",
				"cannot differentiate through %s, which comes from code", d.steps[at].Name)
		}
		slices.SortFunc(d.steps, func(a, b *tree.Step) int { return cmp.Compare(a.Slot, b.Slot) })
		e.Steps = slices.Compact(d.steps)
		return e.Inherit()
	})
}

// differentiand checks what is differentiated, and returns it with the variable that is to move.
func (c *checker) differentiand(of, at *syntax.Node, point *tree.Expr, symmetric bool) (variable, body *tree.Expr) {
	defer func(previous *scope) { c.scope = previous }(c.scope)
	fresh := func(name string) *tree.Expr {
		v := c.local(name, point.Shape)
		v.Needs, v.Degree, v.Fractional, v.Symmetric = point.Needs, point.Degree, true, symmetric
		c.scope = c.scope.with(name, &symbol{value: v})
		return v
	}
	switch meaning := c.lookup(at.Text); {
	case c.passedFunction(c.scope, of) != callee{}:
		variable = fresh(placeholder)
		return variable, c.operand(onPlaceholder(of))
	case at.Kind != syntax.Name || meaning == nil || meaning.body != nil:
		return nil, c.fail(at.Start(), "name a variable, or define let f(t) = … and pass f with this point", "cannot differentiate with respect to %s", brief(at))
	case meaning.argument != nil:
		variable = fresh(at.Text)
		return variable, c.operand(of)
	}
	return point, c.operand(of)
}

// dependents finds the definitions through which an expression depends on a variable.
type dependents struct {
	variable *tree.Expr
	known    map[tree.Visit]bool
	steps    []*tree.Step
	// jumps is a computed mean whose derivative is not that of its terms.
	jumps *tree.Expr
}

func (d *dependents) moves(e tree.Visit) bool {
	if moves, seen := d.known[e]; seen || e.Expr == nil {
		return moves
	}
	if e.Op == tree.Variable && e.Slot == d.variable.Slot {
		return true
	}
	d.known[e] = e.Op == tree.Term // a sequence may lead back to itself, and is computed anew in any case
	parts, moves := e.Operands(), e.Op == tree.Term
	if step := e.Step; step != nil && (step.Action == tree.Define || e.Enclosed && step.Needs&tree.Chance != 0) {
		parts = step.Parts()
	}
	for _, step := range e.Steps {
		parts = append(parts, step.Parts()...)
	}
	for _, part := range parts {
		moves = d.moves(tree.Visit{Expr: part, Enclosed: e.Enclosed || e.Op.DrawsForItself()}) || moves
	}
	if step := e.Step; moves && step != nil && step.Action == tree.Define && (!e.Enclosed || step.Needs&tree.Chance == 0) {
		d.steps = append(d.steps, step)
	}
	if moves && e.Op == tree.Computed && hasJumps(e.Expr) {
		d.jumps = e.Expr
	}
	d.known[e] = moves
	return moves
}

// hasJumps reports whether a mean is that of a function that jumps somewhere in the support of a density.
func hasJumps(mean *tree.Expr) bool {
	jumps := func(e *tree.Expr) bool {
		return e.Needs&tree.Chance != 0 && (e.Op == tree.Compare || builtin.FunctionOf(e).Jumps || builtin.FunctionOf(e).Kinked || e.Applies(tree.Order, tree.Sign))
	}
	return builtin.Densities(mean) > 0 && (mean.Args[0].Contains(jumps) ||
		slices.ContainsFunc(mean.Steps, func(step *tree.Step) bool { return step.Expr != nil && step.Expr.Contains(jumps) }))
}
