package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A mean over n draws from k atoms has kⁿ outcomes. If their order does not matter, it has far fewer.

// unordered returns the steps of a mean, with each array from a class of laws marked whose order is no matter to it.
func unordered(arg *tree.Expr, steps []*tree.Step) []*tree.Step {
	steps = slices.Clone(steps)
	for i, step := range steps {
		s := shuffle{step.Slot, map[*tree.Expr]bool{}}
		drawnFromIt := slices.ContainsFunc(steps, func(other *tree.Step) bool {
			return slices.ContainsFunc(other.Source.Args, func(arg *tree.Expr) bool { return !s.leaves(arg) })
		})
		if step.Source.Law == tree.MemberLaw && !step.Shape.IsScalar() && !drawnFromIt && s.leaves(arg) {
			steps[i] = new(*step)
			steps[i].Unordered = true
		}
	}
	return steps
}

// A shuffle is one of the entries of the array in a slot.
type shuffle struct {
	slot int
	left map[*tree.Expr]bool
}

// leaves reports whether e surely stays as it is.
func (s shuffle) leaves(e *tree.Expr) bool {
	if _, known := s.left[e]; !known {
		s.left[e] = false // a sequence may lead back to itself
		s.left[e] = s.findIfLeft(e)
	}
	return s.left[e]
}

func (s shuffle) findIfLeft(e *tree.Expr) bool {
	switch {
	case e.Needs&tree.Chance == 0:
		return true
	case e.Op == tree.Variable:
		return e.Slot != s.slot && e.Step != nil && (e.Step.Expr == nil || s.leaves(e.Step.Expr))
	case e.Op == tree.Call && (foldedBy(e) != tree.NoFunction || e.Applies(tree.SumOfSquares, tree.Frobenius, tree.Sort, tree.LogSumExp)) && s.carries(e.Args[0]):
		return true
	case e.Applies(tree.Product) && e.Shape.IsScalar() && s.carries(e.Args[0]) && s.carries(e.Args[1]):
		return true
	}
	return (e.Op.IsPlain() || e.Op.IsLogical()) && !slices.ContainsFunc(e.Args, func(arg *tree.Expr) bool { return !s.leaves(arg) })
}

// carries reports whether the entries of e are shuffled along.
func (s shuffle) carries(e *tree.Expr) bool {
	switch {
	case e.Op == tree.Variable:
		return e.Slot == s.slot || e.Step != nil && e.Step.Expr != nil && s.carries(e.Step.Expr)
	case e.Applies(tree.Transpose):
		return e.Shape.IsVector() && s.carries(e.Args[0])
	case e.Applies(tree.MemberValue):
		return !e.Shape.IsScalar() && s.carries(e.Args[1])
	case e.Op == tree.Fill:
		return s.leaves(e.Args[0])
	}
	return e.Op == tree.Entrywise && !slices.ContainsFunc(e.Args, func(arg *tree.Expr) bool { return !s.carries(arg) && (!arg.Shape.IsScalar() || !s.leaves(arg)) })
}

// hasUnseenKinks reports whether a quadrature would meet a member of a class of functions in more than one dimension.
func hasUnseenKinks(mean *tree.Expr) bool {
	kinked := func(e *tree.Expr) bool { return builtin.FunctionOf(e).Kinked && e.Needs&tree.Chance != 0 }
	return builtin.Densities(mean) > 1 && (mean.Args[0].Contains(kinked) ||
		slices.ContainsFunc(mean.Steps, func(step *tree.Step) bool { return step.Expr != nil && step.Expr.Contains(kinked) }))
}
