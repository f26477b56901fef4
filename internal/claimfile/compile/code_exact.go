package compile

import (
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/exact"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	// A case of an exact claim is given callOverhead more than a call in a batch, since it must suit slower code.
	callOverhead = 100 * time.Microsecond
	// codeWeight is the least weight of such a claim.
	codeWeight = 6
	// Far cases keep to what a product of a few inputs does not overflow: in float64, and under a stated accuracy in float32.
	codeDecades, statedDecades = 32, 8
	// beyondFloat64 is the reason for leaving a case that no plain transcription of the formula would get right.
	beyondFloat64 = "the formula fails in float64"
)

// A tested comparison has the user's code in it.
type tested struct {
	comparison
	// formula has the steps and the sides that are free of the code.
	formula   comparison
	hasArrays bool
}

// testing adapts the check of a comparison to the code that it calls, and returns its nominal time and its weight.
func (q comparison) testing(check *exact.Comparison, nominal time.Duration, weight float64) (time.Duration, float64) {
	if check.Within = q.Within; !q.claim.CallsCode() {
		return nominal, weight
	}
	slots := slotsOfCode(q.claim)
	free := [2]bool{!slots.move(q.Left), !slots.move(q.Right)}
	t := &tested{comparison: q, formula: q.withoutCode(slots)}
	t.hasArrays = slices.ContainsFunc(t.formula.claim.Steps, func(step *tree.Step) bool { return step.Action != tree.Assume && !step.Shape.IsScalar() })

	check.Sides, check.Climb, check.Decades = t.sides, min(check.Climb, leastClimb), codeDecades
	check.Tested = &exact.Tested{Formula: free, Truth: t.truth, Inputs: func(c *draw.Case) { t.formula.sides(c) }}
	for _, step := range q.claim.Steps {
		check.Tested.Computed = check.Tested.Computed || step.IsExternal() && slices.ContainsFunc(step.Expr.Args, isComputed)
	}
	if q.Within > 0 {
		check.Decades = statedDecades
	}
	// Only a formula for the code's own value says how far out that can be expected to be right.
	isCall := func(e *tree.Expr) bool { return e.Step != nil && e.Step.IsExternal() }
	direct := q.relation == evidence.Equal && (free[0] && isCall(q.Right) || free[1] && isCall(q.Left))
	check.Moderate = check.Moderate || !direct || t.formula.Left.Op == tree.Constant
	return nominal + callOverhead, max(weight, codeWeight)
}

// withoutCode returns what can be evaluated before the first call: the other steps, and a side set beside itself.
func (q comparison) withoutCode(slots ofCode) comparison {
	var later tree.Needs
	if slices.ContainsFunc(q.claim.Steps, func(step *tree.Step) bool { return step.IsExternal() && step.Needs == 0 }) {
		later = tree.Chance
	}
	conclusion, claim := tree.Conclusion{Relation: q.relation, Left: tree.One, Right: tree.One}, *q.claim
	for _, side := range q.Sides() {
		if !slots.move(side) && side.Needs&later == 0 {
			conclusion.Left, conclusion.Right = side, side
		}
	}
	claim.Steps = slices.DeleteFunc(slices.Clone(claim.Steps), func(step *tree.Step) bool { return slots.reach(step) || step.Needs&later != 0 })
	formula := statement{claim: &claim, whole: q.whole, Conclusion: &conclusion}.comparison()
	formula.double = eval.Compile(watchful{}, machine.Numerics{}, &claim, &conclusion)
	return formula
}

// isComputed reports whether an argument is rounded on its way to the code, as an expression is, or an input built from factors.
func isComputed(argument *tree.Expr) bool {
	switch step := argument.Step; {
	case step == nil:
		_, whole := argument.Whole()
		return !whole
	case step.Action == tree.Draw:
		return !builtin.OfNumbers(step.Source) && !slices.Contains([]string{"vector", "matrix", "symmetric", "box"}, builtin.DomainOf(step.Source).Name)
	default:
		return step.Action == tree.Define && !step.IsExternal()
	}
}

// sides calls the code only once the formula is seen to cover the case. Code may well fail where the formula has no value.
func (t *tested) sides(c *draw.Case) (left, right oracles.Value) {
	vetted, origin := c.IsProbe(), c.Origin()
	defer func() {
		if vetted && origin.Source.Decades == 0 {
			c.Insist(arith.Overflow) // it is the code's value that overflows the statement
		}
	}()
	c.Through(func(call external.Call) evidence.Value {
		if !vetted {
			c.Require(func(again *draw.Case) { t.vet(again, origin.Source.Decades > 0) })
		}
		vetted = true
		return origin.Caller.OrDirectly()(call)
	}, func() { left, right = t.comparison.sides(c) })
	return left, right
}

// vet leaves a case in which the formula has no value that float64 holds. Far out, it also leaves one in which the formula
// overflows on the way, or loses digits to arrays of very different scales.
func (t *tested) vet(c *draw.Case, far bool) {
	defer domain.LeaveUndefined((*oracles.Case)(c))
	r := t.formula.roughly(c)
	if r.failed == nil && (!far || !t.hasArrays) {
		return
	}
	truth := t.formula.truthOf(r, casualOperations)
	known := !truth.Declined
	switch {
	case r.failed != nil && !known:
		panic(*r.failed)
	case r.failed != nil:
		arith.Reach(!far && r.failed.Reason == arith.Overflow, beyondFloat64)
	default:
		arith.Reach(known && float.Distance(truth.Left.Data, r.left.Data) <= float.RoundingFloor(float.Largest(truth.Left.Data)), beyondFloat64)
	}
}

func (t *tested) truth(c *draw.Case) exact.Precise {
	defer domain.LeaveUndefined((*oracles.Case)(c))
	r, operations := t.roughly(c), float64(casualOperations)
	if al := t.double.Algebra; r.failed != nil || excess(al, t.relation, r.left, r.right) > suspectGap*max(al.Largest(r.left.Data), al.Largest(r.right.Data)) {
		operations = suspectOperations
	}
	return t.truthOf(r, operations)
}

// truthOf rounds the sides of a precise evaluation. It declines if that cannot be afforded, or float64 does not hold them.
func (q comparison) truthOf(r *rough, operations float64) exact.Precise {
	p := exact.Precise{Declined: true}
	q.afford(r, operations, func(budget *precise.Budget) {
		d := precise.Approximate(budget, q.precisely(r, nil))
		arith.Reach(d.Scale >= 0, "below the range of float64")
		// A huge value may be the code's doing, so it is no reason to leave the case.
		p = exact.Precise{Left: eval.ValueOf(d.Left, q.Left.Shape), Right: eval.ValueOf(d.Right, q.Left.Shape), Error: d.Error, Declined: d.Scale > 0 || d.Infinite}
	})
	return p
}

// watchful is float64 that does not pass over an overflow, as 1/(1 + exp(1000)) otherwise would.
type watchful struct{ arith.Double }

func (w watchful) Function(function arith.Elementary) func(float64) float64 {
	plain := w.Double.Function(function)
	return func(x float64) float64 { return finite(plain(x)) }
}

func (watchful) Pow(a, b float64) float64 { return finite(math.Pow(a, b)) }

func (watchful) Mul(a, b float64) float64 { return finite(a * b) }
