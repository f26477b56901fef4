package compile

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/exact"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	// A claim file has few claims and someone waiting for each, so it searches longer than the catalogue does.
	identityWeight, boundWeight = 2, 4
	// A costly bound gets more, up to mostWeight, so that it still sees ampleCases.
	mostWeight, ampleCases = 40, 800
	// weightUnit is the nominal time that a weight of 1 buys.
	weightUnit = 40 * time.Millisecond
	// A bound climbs for this many times as long as it samples: more with more inputs, since a gradient visits each.
	leastClimb, mostClimb, entriesPerClimb = 3, 12, 4
	// judgeOverhead is what the judge spends on a case besides evaluating it.
	judgeOverhead = 8 * time.Microsecond
	// callTime is the nominal time of a call that a function makes of itself.
	callTime = 200 * time.Nanosecond
	// bodyTime is the least nominal time of one evaluation within an integral, a series, a root or an optimum.
	bodyTime = 200 * time.Nanosecond
	// The operations that a precise evaluation may take: for a case that seems fine, for a suspect or a case that
	// float64 cannot evaluate, and for a counterexample that is to be shown.
	casualOperations, suspectOperations, shownOperations = 200_000, 2_000_000, 10_000_000
	// preciseOperation is the nominal time of one of them at the first precision, and refinement how many times that
	// all the precisions may take. A small case may always take leastPatience.
	preciseOperation = 300 * time.Nanosecond
	refinement       = 24
	leastPatience    = 60 * time.Millisecond
	// One with an integral, a series, a root or an optimum may take numericalPatience, since their work is hard to foresee.
	numericalPatience = 2 * time.Second
)

// A comparison is a statement with no sampling in it.
type comparison struct {
	statement
	relation evidence.Relation
	double   *eval.Program[float64]
	// foreseen is the nominal time of a case.
	foreseen time.Duration
	// margin is not nil for a condition that is claimed to hold.
	margin func(*eval.Frame[float64]) float64
}

func (s statement) comparison() comparison {
	q := comparison{statement: s, relation: s.Relation, double: s.inDouble()}
	const typical = 0.6 // of the way through each range, since work grows faster than size
	q.foreseen = nanoseconds(cost.Within(s.claim, typical, 0).Work(s.Conclusion).Nanoseconds)
	if s.Condition {
		q.margin = q.double.Margin(s.Left)
	}
	return q
}

func (s statement) exact() oracles.Check {
	q := s.comparison()
	check := exact.Comparison{Relation: q.relation, Sides: q.sides, Precise: q.precise, Guided: s.Condition, Accuracy: s.accuracy()}
	written := s.Sides()
	for _, step := range s.claim.Steps {
		if step.Action == tree.Assume {
			written = append(written, step.Expr)
		}
	}
	check.Landmarks = s.constants(written...)
	check.Open = s.isOpen()
	check.Moderate = check.Accuracy > 0
	nominal := judgeOverhead + q.foreseen
	weight := float64(identityWeight)
	if q.relation != evidence.Equal || s.Condition {
		weight, check.LeastCases = min(max(boundWeight, float64(ampleCases*nominal)/float64(weightUnit)), mostWeight), leastCases
		// The climb of a costly bound would otherwise take minutes.
		check.Climb = int(min(max(cost.Within(s.claim, 1, 0).InputEntries()/entriesPerClimb, leastClimb), mostClimb, 4*mostWeight/weight))
	}
	if check.Accuracy > 0 {
		check.LeastCases, weight, check.Climb = 0, min(weight, mostWeight/4), min(check.Climb, leastClimb)
	}
	if check.Kinked = s.hasMembers(); check.Kinked {
		weight = max(weight, min(classWeight*weight, mostWeight))
	}
	nominal, weight = q.testing(&check, nominal, weight)
	return run.NewCheck(q.kind(), evidence.Exact, &check).Costing(nominal).Weighing(weight)
}

func (q comparison) kind() evidence.Kind {
	switch {
	case q.Integral:
		return evidence.KindExpectation
	case q.relation == evidence.Equal:
		return evidence.KindIdentity
	}
	return evidence.KindInequality
}

func (q comparison) strict() bool {
	return q.relation == evidence.Below || q.relation == evidence.Above
}

// atAnEnd is the reason to pass over an end of real(a, b), which may be read as open, under a strict inequality.
const atAnEnd = "an end of an interval, under a strict inequality"

func evaluate[T any](q comparison, f *eval.Frame[T], inputs *domain.Inputs) (left, right arith.Matrix[T]) {
	if f.Start(); q.Needs()&tree.Chance != 0 {
		f.Draw(nil)
	}
	if q.strict() && inputs.OnBoundary {
		inputs.Case.Discard(atAnEnd)
	}
	left, right = f.Side(0), f.Side(1)
	arith.Require(left.Rows == right.Rows && left.Cols == right.Cols, "sides of different shapes")
	arith.Require(len(left.Data) > 0, "sides with no entries")
	return left, right
}

// A rough evaluation is one in float64.
type rough struct {
	inputs      domain.Inputs
	frame       *eval.Frame[float64]
	left, right arith.Matrix[float64]
	// failed says why there are no sides. More digits or a wider range might give some.
	failed *arith.Undefined
	// nearness is what guides a condition.
	nearness float64
	// thorough says that its optima were searched for in that way.
	thorough bool
}

// excess is NaN if there are no sides.
func (r *rough) excess(q comparison) float64 {
	if r.failed != nil {
		return math.NaN()
	}
	return excess(q.double.Algebra, q.relation, r.left, r.right)
}

func (q comparison) roughly(c *draw.Case) *rough {
	r := &rough{inputs: domain.Inputs{Case: (*oracles.Case)(c), Confirmable: true}, nearness: -1}
	r.frame = q.double.NewFrame(&r.inputs)
	r.failed = arith.Try(func() {
		r.left, r.right = evaluate(q, r.frame, &r.inputs)
		overflowed := func(x float64) bool { return !(math.Abs(x) < math.MaxFloat64/4) }
		arith.Reach(!slices.ContainsFunc(r.left.Data, overflowed) && !slices.ContainsFunc(r.right.Data, overflowed), arith.Overflow)
		if q.margin != nil {
			r.nearness = -min(math.Abs(q.margin(r.frame)), 1)
		}
	})
	c.Charge(time.Duration(r.frame.Unforeseen) * callTime)
	if r.failed == nil {
		q.confirmOptima(r)
	}
	c.Charge(max(time.Duration(r.frame.Evaluations)*bodyTime-q.foreseen, 0))
	r.frame.ShowSequences()
	if r.failed != nil && slices.Contains(machine.Structural, r.failed.Reason) {
		panic(*r.failed)
	}
	return r
}

// patience is the nominal time that all the precisions may take, where the first is foreseen to take so long.
func (s statement) patience(first time.Duration) time.Duration {
	if s.isNumerical() {
		return min(max(refinement*first, numericalPatience), 8*numericalPatience)
	}
	return leastPatience + refinement*first
}

// afford runs a precise evaluation, and charges the case for it. It reports false if that would take more than so many operations.
func (q comparison) afford(r *rough, operations float64, evaluation func(*precise.Budget)) bool {
	work := cost.At(q.claim, r.frame.Numbers, 0).Work(q.Conclusion)
	// A numerical operation has no measured rounding to fall back on.
	if work.Operations > operations && (!q.isNumerical() || operations == casualOperations) {
		return false
	}
	budget := &precise.Budget{Limit: q.patience(nanoseconds(work.Operations * float64(preciseOperation)))}
	if r.inputs.State().Showing() {
		budget.Limit *= 2
	}
	defer func() { r.inputs.State().Charge(budget.Spent + nanoseconds(work.Computing)) }()
	evaluation(budget)
	return true
}

func (q comparison) sides(c *draw.Case) (oracles.Value, oracles.Value) {
	defer domain.LeaveUndefined((*oracles.Case)(c))
	r := q.roughly(c)
	if al := q.double.Algebra; r.failed == nil && c.Showing() && max(al.Largest(r.left.Data), al.Largest(r.right.Data)) < 1e-290 {
		q.approximate(r) // the reader needs to know the units
	} else if r.failed != nil && !q.approximate(r) {
		panic(*r.failed)
	}
	if q.margin != nil && !math.IsNaN(r.nearness) {
		c.Guide(r.nearness)
	}
	return eval.ValueOf(r.left, q.Left.Shape), eval.ValueOf(r.right, q.Left.Shape)
}

// approximate takes the sides from a precise evaluation, if one can be afforded.
func (q comparison) approximate(r *rough) bool {
	c, operations := r.inputs.State(), float64(suspectOperations)
	if c.Showing() {
		operations = shownOperations
	}
	return q.afford(r, operations, func(budget *precise.Budget) {
		d := precise.Approximate(budget, q.precisely(r, nil))
		if r.left, r.right = d.Left, d.Right; d.Scale != 0 {
			c.Show("sides shown in units of 10 to the power", oracles.Number(float64(d.Scale)))
		}
		for _, side := range [][]float64{d.Left.Data, d.Right.Data} {
			for i, x := range side {
				side[i] = min(max(x, -math.MaxFloat64/4), math.MaxFloat64/4) // so that their difference is finite
			}
		}
	})
}

func (q comparison) precise(c *draw.Case) (p exact.Precise) {
	defer domain.LeaveUndefined((*oracles.Case)(c))
	r, al, operations := q.roughly(c), q.double.Algebra, float64(casualOperations)
	switch {
	case c.Showing():
		operations = shownOperations
	case r.failed != nil || q.strict() || r.excess(q) > suspectGap*max(al.Largest(r.left.Data), al.Largest(r.right.Data)):
		operations = suspectOperations
	}
	// A condition such as a != b fails only at a root, which float64 can come near but seldom hit.
	var against *tree.Expr
	if r.nearness > -exact.NearRoot && q.Needs()&tree.Chance == 0 {
		against = q.Left
	}
	p.Declined = !q.afford(r, operations, func(budget *precise.Budget) {
		d := precise.Decide(budget, q.precisely(r, against), q.strict(), r.excess(q))
		p = exact.Precise{
			Left: eval.ValueOf(d.Left, q.Left.Shape), Right: eval.ValueOf(d.Right, q.Left.Shape),
			Excess: d.Excess, Error: d.Error, Arithmetic: d.Arithmetic,
		}
		if d.Infinite {
			p.Note = "an expectation, an integral, a series or a supremum is infinite"
		}
	})
	return p
}

// precisely rebuilds a case from its factors.
func (q comparison) precisely(r *rough, against *tree.Expr) func(*precise.Arithmetic) precise.Sides {
	return func(ar *precise.Arithmetic) precise.Sides {
		p, f := rebuilder{q.statement, q.double, &r.inputs, against}.precisely(ar)
		f.Thorough = r.thorough
		left, right := evaluate(q, f, &r.inputs)
		again := func() *eval.Frame[precise.Number] { return rebuilt(p, &r.inputs, f.Moved) }
		arith.Require(!f.IsInDoubt() || !restsOnASearch(q, f, &r.inputs, left, right, p.Zero, again), eval.FallsShort)
		return precise.Sides{Left: left, Right: right, Excess: excess(p.Algebra, q.relation, left, right)}
	}
}

// excess is as [exact.Precise] defines it.
func excess[T any](al *arith.Algebra[T], relation evidence.Relation, left, right arith.Matrix[T]) T {
	switch relation {
	case evidence.LoewnerAtMost:
		return al.Neg(al.LeastForm(left, right))
	case evidence.AtLeast, evidence.Above:
		left, right = right, left
	}
	differences := arith.Zip(left, right, al.Sub).Data
	if relation == evidence.Equal {
		differences = arith.Map(arith.Column(differences), al.Abs).Data
	}
	// A difference that is certain counts before a larger one that is all error.
	return slices.MaxFunc(differences, func(a, b T) int { return cmp.Or(al.Sign(a)-al.Sign(b), al.Sign(al.Sub(a, b))) })
}
