package compile

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A maximum that was only searched for is a lower bound. A violation counts only if a better optimum would not lessen it.

// restsOnASearch reports whether an evaluation has a violation beyond some tolerance that a better optimum might remove.
func restsOnASearch[T any](q comparison, f *eval.Frame[T], inputs *domain.Inputs, left, right arith.Matrix[T], tolerance T, again func() *eval.Frame[T]) bool {
	violation := excess(f.Algebra, q.relation, left, right)
	if f.Sign(f.Sub(violation, tolerance)) <= 0 {
		return false
	}
	// A condition does not move with a push, though it might with a larger one.
	return f.Misplaced || slices.ContainsFunc(f.Doubted, func(slot int) bool {
		pushed := again()
		pushed.Thorough, pushed.Pushed = f.Thorough, &slot
		left, right := evaluate(q, pushed, inputs)
		return f.Sign(f.Sub(f.Midpoint(excess(f.Algebra, q.relation, left, right)), f.Midpoint(violation))) <= 0
	})
}

// confirmOptima searches again, and thoroughly, where a violation rests on a search. If it still does, the case is undecided.
func (q comparison) confirmOptima(r *rough) {
	al := q.double.Algebra
	again := func() *eval.Frame[float64] { return rebuilt(q.double, &r.inputs, nil) }
	for r.frame.IsInDoubt() {
		tolerance := q.accuracy() * max(al.Largest(r.left.Data), al.Largest(r.right.Data))
		if !restsOnASearch(q, r.frame, &r.inputs, r.left, r.right, tolerance, again) {
			return
		}
		if r.thorough {
			r.failed = &arith.Undefined{Reason: eval.FallsShort} // a higher precision tells whether the violation is mere error
			return
		}
		earlier := r.frame
		r.thorough, r.frame = true, again()
		r.frame.Thorough, r.frame.Evaluations = true, earlier.Evaluations
		r.left, r.right = evaluate(q, r.frame, &r.inputs)
	}
}
