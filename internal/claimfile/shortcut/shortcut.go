// Package shortcut rewrites a statement so that its random draws take less time in float64. It changes no value but by
// rounding. Exact judges and higher precisions evaluate what was typed.
package shortcut

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/routine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// typicalSize is the size on a ladder for which products are ordered.
const typicalSize = 200

// Rewrite takes a claim that has only the steps of one conclusion.
func Rewrite(claim *tree.Claim, conclusion *tree.Conclusion) (*tree.Claim, *tree.Conclusion) {
	// These evaluate their parts, and the steps behind them, in other arithmetics, which have no routines.
	if claim.Contains(conclusion, func(e *tree.Expr) bool { return e.Op == tree.Derivative || e.Op == tree.Optimum }) {
		return claim, conclusion
	}
	r := &rewriter{
		sizes: cost.Within(claim, 1, typicalSize).InBulk(), slots: claim.Slots,
		definitions: map[int]*tree.Expr{}, uses: map[int]int{}, done: map[*tree.Expr]*tree.Expr{},
	}
	for _, step := range claim.Steps {
		if step.Action == tree.Define {
			r.definitions[step.Slot] = step.Expr
		}
		for _, part := range step.Parts() {
			r.countUses(part, step.Action == tree.Define)
		}
	}
	for _, side := range conclusion.Sides() {
		r.countUses(side, true)
	}
	quick, concluded := *claim, *conclusion
	quick.Steps, quick.InBulk = nil, true
	for _, step := range claim.Steps {
		if step.Action == tree.Define && step.Needs != 0 {
			step = new(*step)
			step.Expr = r.rewrite(step.Expr)
		}
		quick.Steps = append(quick.Steps, step)
	}
	if concluded.Left, concluded.Steps = r.rewrite(conclusion.Left), nil; conclusion.Form == tree.Comparison {
		concluded.Right = r.rewrite(conclusion.Right)
	}
	quick.Slots = r.slots
	return quick.For(&concluded), &concluded
}

type rewriter struct {
	sizes *cost.Scenario
	// definitions and uses are by slot. A use that may be skipped or repeated counts as several.
	definitions map[int]*tree.Expr
	uses        map[int]int
	done        map[*tree.Expr]*tree.Expr
	slots       int
}

func (r *rewriter) countUses(e *tree.Expr, once bool) {
	switch {
	case e == nil || e.Op.DrawsForItself():
	case e.Op == tree.Variable && once:
		r.uses[e.Slot]++
	case e.Op == tree.Variable:
		r.uses[e.Slot] += 2
	default:
		for _, operand := range e.Operands() {
			r.countUses(operand, once && (e.Op.IsPlain() && !isPower(e) || e.Op == tree.Moment))
		}
	}
}

// opened returns the definition of a random matrix that is named only to be used once, and otherwise e.
func (r *rewriter) opened(e *tree.Expr) *tree.Expr {
	if definition := r.definitions[e.Slot]; e.Op == tree.Variable && definition != nil && r.uses[e.Slot] == 1 &&
		e.Needs&tree.Chance != 0 && !e.Shape.IsScalar() && !definition.Op.DrawsForItself() {
		return r.opened(definition)
	}
	return e
}

func (r *rewriter) size(e *tree.Expr) float64 { return max(r.sizes.Value(e), 1) }

func (r *rewriter) entries(e *tree.Expr) float64 { return r.size(e.Shape.Rows) * r.size(e.Shape.Cols) }

func (r *rewriter) rewrite(e *tree.Expr) *tree.Expr {
	if r.done[e] == nil {
		r.done[e] = r.rewritten(r.opened(e))
	}
	return r.done[e]
}

func (r *rewriter) rewritten(e *tree.Expr) *tree.Expr {
	// An equation between draws is an identity, which the order of the operations could make true.
	if len(e.Args) == 0 || e.Op.DrawsForItself() || e.Op.IsNumerical() || e.Op == tree.Compare && e.Relation == evidence.Equal {
		return e
	}
	var quick *tree.Expr
	switch {
	case e.Needs&tree.Mean != 0:
	case e.Op == tree.Loop:
		quick = r.loop(e)
	case e.Op == tree.Apply:
		quick = r.apply(e)
	case (e.Op == tree.Call || e.Op == tree.Entry) && r.isLarge(e):
		quick = r.call(e)
	}
	if quick == nil {
		quick = e.WithOperands(r.rewrite)
	}
	return quick
}

func (r *rewriter) isLarge(e *tree.Expr) bool {
	for _, part := range append(e.Operands(), e) {
		if r.entries(part) >= 2*tree.FewEntries {
			return true
		}
	}
	return false
}

// routines stand for built-in functions, with the same arguments.
var routines = map[tree.Function]tree.Routine{
	tree.Sum: routine.Sum, tree.SumOfSquares: routine.SumOfSquares, tree.Least: routine.Least, tree.Greatest: routine.Greatest,
	tree.Determinant: routine.Determinant, tree.LogDeterminant: routine.LogDeterminant, tree.Gegenbauer: routine.Gegenbauer,
	tree.Eigenvalues: routine.Eigenvalues, tree.SingularValues: routine.SingularValues, tree.OperatorNorm: routine.OperatorNorm,
	tree.Sort: routine.Sort, tree.LeastForm: routine.LeastForm, tree.Softmax: routine.Softmax, tree.LogSumExp: routine.LogSumExp,
	tree.Cholesky: routine.Cholesky, tree.Rank: routine.Rank, tree.Eigenvectors: routine.Eigenvectors,
}

// call returns nil if there is no shortcut.
func (r *rewriter) call(e *tree.Expr) *tree.Expr {
	a := r.opened(e.Args[0])
	ofInner := func(by tree.Routine) *tree.Expr { return tree.Run(by, tree.Scalar, r.rewrite(a.Args[0])) }
	switch {
	case a.Applies(tree.Eigenvalues) && e.Applies(tree.Least):
		return ofInner(routine.LeastEigenvalue)
	case a.Applies(tree.Eigenvalues) && e.Applies(tree.Greatest):
		return ofInner(routine.GreatestEigenvalue)
	case a.Applies(tree.SingularValues) && (e.Applies(tree.Greatest) || e.Op == tree.Entry && e.Args[1].Is(1) && e.Args[2].Is(1)):
		return ofInner(routine.OperatorNorm)
	case e.Applies(tree.Frobenius):
		return tree.Unary(tree.Sqrt, tree.Run(routine.SumOfSquares, tree.Scalar, r.rewrite(a)))
	case routines[e.Function] != nil:
		return tree.Run(routines[e.Function], e.Shape, tree.Map(e.Args, r.rewrite)...)
	case e.Applies(tree.Trace):
		return r.chainOf(a).trace()
	case e.Applies(tree.Diagonal):
		return r.chainOf(a).diagonal(e.Shape)
	case e.Op == tree.Entry:
		return r.chainOf(a).entry(r.rewrite(e.Args[1]), r.rewrite(e.Args[2]))
	}
	if c := r.chainOf(e); len(c.factors) > 1 || c.factors[0].kind != plain || c.factors[0].source != e {
		return c.value()
	}
	return nil
}
