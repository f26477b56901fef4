package compile

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/constant"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A loosened statement is laid out so that it is quick to evaluate at many values of its unnamed constants.
type loosened struct {
	statement
	constants []*tree.Step
	// hypotheses are those that hold a constant. A case in which one fails is covered.
	hypotheses []*tree.Expr
	moved      tree.Slots
}

// loosened sets aside whatever the constants do not move, and lets the ranges that have no end go on.
func (s statement) loosened() *loosened {
	l := &loosened{statement: s.withInputs(func(step *tree.Step) {
		if step.Source.Capped {
			step.Source = tree.Source{Domain: tree.Onward, Args: step.Source.Args[:1]}
		}
	})}
	l.constants, l.Conclusion = l.claim.ConstantsOf(s.Conclusion), new(*s.Conclusion)
	l.moved = l.claim.MovedBy(func(step *tree.Step) bool { return slices.Contains(l.constants, step) })
	steps := l.claim.Steps
	l.claim.Steps = nil
	for _, step := range steps {
		switch {
		case !l.moved.Moves(step.Parts()...):
		case step.Action == tree.Assume:
			l.hypotheses = append(l.hypotheses, l.setAside(step.Expr))
			continue
		default:
			if step = new(*step); step.Expr != nil {
				step.Expr = l.setAside(step.Expr)
			}
			step.Needs |= tree.Size
		}
		l.claim.Steps = append(l.claim.Steps, step)
	}
	if l.hypotheses == nil || l.Needs()&tree.Mean != 0 { // under a hypothesis the sides may have no value
		l.Left, l.Right = l.setAside(l.Left), l.setAside(l.Right)
	}
	return l
}

func (l *loosened) setAside(e *tree.Expr) *tree.Expr {
	switch {
	case len(e.Args) == 0:
	case !l.moved.Moves(e) && e.IsClosed() && e.Needs&tree.Mean == 0 && e.Op != tree.Sequence:
		step := &tree.Step{Action: tree.Define, At: e.At, Slot: l.claim.Slots, Needs: e.Needs, Shape: e.Shape, Expr: e}
		l.claim.Steps, l.claim.Slots = append(l.claim.Steps, step), l.claim.Slots+1
		v := tree.Stored(step.Slot, e.Shape)
		v.Step, v.Needs, v.Condition = step, e.Needs, e.Condition
		return v
	case e.Op.IsPlain() || e.Op == tree.Moment || e.Op == tree.Not:
		return e.WithOperands(l.setAside)
	}
	return e
}

// tiedTo gives every constant its value for one need K: K itself, or 1/K where a smaller value loosens. Some values
// will do for a case exactly if some K does, so a ray diverges for every c exactly if K does.
func tiedTo[T any](l *loosened, al *arith.Algebra[T], need T) []T {
	values := make([]T, len(l.constants))
	for i, constant := range l.constants {
		if values[i] = need; constant.Unnamed.Loosens < 0 {
			values[i] = al.Quo(al.One, need)
		}
	}
	return values
}

// relativeGap is positive if the sides violate the statement, and no larger than 2 in size.
func relativeGap[T any](l *loosened, al *arith.Algebra[T], left, right arith.Matrix[T]) float64 {
	arith.Require(left.Rows == right.Rows && left.Cols == right.Cols && len(left.Data) > 0, "sides of different shapes")
	scale := al.Max(al.Largest(left.Data), al.Largest(right.Data))
	arith.Reach(!al.IsRough() || al.Float64(scale) < math.MaxFloat64/4, arith.Overflow)
	if al.Sign(scale) == 0 {
		return -1
	}
	gap := al.Float64(al.Quo(excess(al, l.Relation, left, right), scale))
	if l.Relation == evidence.Equal { // nothing here moves it, but for a condition
		return 2*min(gap/suspectEquality, 1) - 1
	}
	return gap
}

// gapIn returns the gap of a statement with no sampling, at any values of its constants.
func gapIn[T any](l *loosened, p *eval.Program[T], margins []func(*eval.Frame[T]) float64, f *eval.Frame[T]) func(values []T) float64 {
	return func(values []T) float64 {
		if f.Loosen(l.constants, values); l.Needs()&tree.Chance != 0 {
			f.Draw(nil)
			f.Rebuilt = true
		}
		room := leastMargin(margins, f)
		if room < 0 {
			return room
		}
		return min(room, relativeGap(l, p.Algebra, f.Side(0), f.Side(1)))
	}
}

func leastMargin[T any](margins []func(*eval.Frame[T]) float64, f *eval.Frame[T]) float64 {
	room := math.Inf(1)
	for _, margin := range margins {
		room = min(room, margin(f))
	}
	return room
}

// leastNeed solves for it. A constant that is too tight may leave the statement with no value, as in sqrt(log(C/delta)).
func leastNeed(gap func(need float64) float64, guess, tolerance float64) float64 {
	var last *arith.Undefined
	need := constant.Least(func(need float64) (g float64) {
		g = 1
		if last = arith.Try(func() { g = gap(need) }); last != nil && (last.Cause == arith.Unmet || last.Reason == arith.TooCostly) {
			panic(*last)
		}
		return g
	}, guess, tolerance)
	if math.IsInf(need, 1) && last != nil {
		panic(*last)
	}
	return need
}
