package compile

import (
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	// A claim file has few claims and someone waiting for each, so it searches longer than the catalogue does.
	identityWeight, boundWeight = 2, 4
	// A bound climbs for this many times as long as it samples: more with more inputs, since a gradient visits each.
	leastClimb, mostClimb, entriesPerClimb = 3, 12, 16
	// judgeOverhead is what the judge spends on a case besides evaluating it.
	judgeOverhead = 8 * time.Microsecond
	// The operations that a precise evaluation may take: for a case that seems fine, for a suspect or a case that
	// float64 cannot evaluate, and for a counterexample that is to be shown.
	casualOperations, suspectOperations, shownOperations = 200_000, 2_000_000, 10_000_000
)

// A comparison is a statement with no sampling in it.
type comparison struct {
	statement
	relation oracles.Relation
	double   *eval.Program[float64]
}

func (s statement) exact() oracles.Check {
	q := comparison{s, relations[s.Relation], s.inDouble()}
	var kind oracles.Kind
	if s.Integral {
		kind = oracles.KindExpectation
	}
	weight := float64(boundWeight)
	if q.relation == oracles.Equal {
		weight = identityWeight
	}
	const typical = 0.6 // of the way through each range, since work grows faster than size
	cost := judgeOverhead + nanoseconds(s.claim.Scenario(typical, 0).Work(s.Conclusion).Nanoseconds)
	climb := int(min(max(s.claim.Scenario(1, 0).InputEntries()/entriesPerClimb, leastClimb), mostClimb))
	return oracles.Compare(oracles.Comparison{Relation: q.relation, Sides: q.sides, Precise: q.precise, Kind: kind, Climb: climb}).Costing(cost).Weighing(weight)
}

func (q comparison) strict() bool { return q.relation == oracles.Below || q.relation == oracles.Above }

func evaluate[T any](q comparison, f *eval.Frame[T], inputs *eval.Inputs) (left, right arith.Matrix[T]) {
	if f.Start(); q.Needs()&checker.Chance != 0 {
		f.Draw(nil)
	}
	// real(a, b) may be read as open, and then a strict inequality need not hold at its ends.
	arith.Require(!q.strict() || !inputs.OnBoundary, "an end of an interval, under a strict inequality")
	left, right = f.Side(0), f.Side(1)
	arith.Require(left.Rows == right.Rows && left.Cols == right.Cols, "sides of different shapes")
	return left, right
}

// A rough evaluation is one in float64.
type rough struct {
	inputs      eval.Inputs
	frame       *eval.Frame[float64]
	left, right arith.Matrix[float64]
	// failed says why there are no sides, if more digits or a wider range might give some.
	failed string
}

func (q comparison) roughly(c *oracles.Case) *rough {
	r := &rough{inputs: eval.Inputs{Case: c}}
	r.frame = q.double.NewFrame(&r.inputs)
	overflowed := func(x float64) bool { return !(math.Abs(x) < math.MaxFloat64/4) }
	switch undefined := arith.Try(func() { r.left, r.right = evaluate(q, r.frame, &r.inputs) }); {
	case undefined != nil && !undefined.Doubtful:
		panic(*undefined)
	case undefined != nil:
		r.failed = undefined.Reason
	case slices.ContainsFunc(r.left.Data, overflowed) || slices.ContainsFunc(r.right.Data, overflowed):
		r.failed = arith.Overflow
	}
	return r
}

func (q comparison) operations(r *rough) float64 {
	return q.claim.ScenarioOf(r.frame.Numbers, 0).Work(q.Conclusion).Operations
}

func (q comparison) sides(c *oracles.Case) (oracles.Value, oracles.Value) {
	defer discardUndefined(c)
	r := q.roughly(c)
	if al := q.double.Algebra; r.failed == "" && c.Showing() && max(al.Largest(r.left.Data), al.Largest(r.right.Data)) < 1e-290 {
		r.failed = "underflow" // the reader needs to know the units
	}
	if r.failed != "" {
		operations := q.operations(r)
		arith.Require(c.Showing() || operations <= suspectOperations, r.failed)
		c.Charge(nanoseconds(operations * preciseOperation / 2))
		d := precise.Approximate(q.precisely(r), r.failed != arith.Overflow && r.failed != arith.Singular)
		if r.left, r.right = d.Left, d.Right; d.Scale != 0 {
			c.Show("sides shown in units of 10 to the power", oracles.Number(float64(d.Scale)))
		}
	}
	return eval.ValueOf(r.left, q.Left.Shape), eval.ValueOf(r.right, q.Left.Shape)
}

func (q comparison) precise(c *oracles.Case) oracles.Precise {
	defer discardUndefined(c)
	const noise = 1e-13
	r, al, affordable := q.roughly(c), q.double.Algebra, float64(casualOperations)
	switch {
	case c.Showing():
		affordable = shownOperations
	case r.failed != "" || q.strict() || excess(al, q.relation, r.left, r.right) > noise*max(al.Largest(r.left.Data), al.Largest(r.right.Data)):
		affordable = suspectOperations
	}
	if q.operations(r) > affordable {
		return oracles.Precise{Declined: true}
	}
	d := precise.Decide(q.precisely(r), q.strict())
	return oracles.Precise{
		Left: eval.ValueOf(d.Left, q.Left.Shape), Right: eval.ValueOf(d.Right, q.Left.Shape),
		Excess: d.Excess, Error: d.Error, Arithmetic: d.Arithmetic,
	}
}

// precisely rebuilds a case from its factors.
func (q comparison) precisely(r *rough) func(*precise.Arithmetic) precise.Sides {
	return func(ar *precise.Arithmetic) precise.Sides {
		p := q.inPrecise(ar)
		left, right := evaluate(q, p.NewFrame(&r.inputs), &r.inputs)
		return precise.Sides{Left: left, Right: right, Excess: excess(p.Algebra, q.relation, left, right)}
	}
}

// excess is as [oracles.Precise] defines it.
func excess[T any](al *arith.Algebra[T], relation oracles.Relation, left, right arith.Matrix[T]) T {
	switch relation {
	case oracles.LoewnerAtMost:
		return al.Neg(al.LeastForm(left, right))
	case oracles.AtLeast, oracles.Above:
		left, right = right, left
	}
	differences := arith.Zip(left, right, al.Sub).Data
	if relation == oracles.Equal {
		return al.Largest(differences)
	}
	return slices.MaxFunc(differences, func(a, b T) int { return al.Sign(al.Sub(a, b)) })
}
