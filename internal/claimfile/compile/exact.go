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
	identityWeight, boundWeight = 2, 8
	// judgeOverhead is what the judge spends on a case besides evaluating it.
	judgeOverhead = 8 * time.Microsecond
	// maxPreciseOperations bounds a confirmation to about a minute, and casualOperations a look at a case that seems fine.
	maxPreciseOperations, casualOperations = 100_000_000, 200_000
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
	return oracles.Compare(oracles.Comparison{Relation: q.relation, Sides: q.sides, Precise: q.precise, Kind: kind}).Costing(cost).Weighing(weight)
}

func (q comparison) strict() bool { return q.relation == oracles.Below || q.relation == oracles.Above }

func evaluate[T any](q comparison, p *eval.Program[T], inputs *eval.Inputs) (f *eval.Frame[T], left, right arith.Matrix[T]) {
	f = p.Start(inputs)
	if q.Needs()&checker.Chance != 0 {
		f.Draw(nil)
	}
	// real(a, b) may be read as open, and then a strict inequality need not hold at its ends.
	arith.Require(!q.strict() || !inputs.OnBoundary, "an end of an interval, under a strict inequality")
	left, right = f.Side(0), f.Side(1)
	arith.Require(left.Rows == right.Rows && left.Cols == right.Cols, "sides of different shapes")
	return f, left, right
}

// roughly evaluates in float64. It returns no frame if that takes more digits or a wider range.
func (q comparison) roughly(inputs *eval.Inputs) (f *eval.Frame[float64], left, right arith.Matrix[float64]) {
	undefined := arith.Try(func() { f, left, right = evaluate(q, q.double, inputs) })
	if undefined != nil && !undefined.Doubtful {
		panic(*undefined)
	}
	overflowed := func(x float64) bool { return !(math.Abs(x) < math.MaxFloat64/4) }
	if undefined != nil || slices.ContainsFunc(left.Data, overflowed) || slices.ContainsFunc(right.Data, overflowed) {
		f = nil
	}
	return f, left, right
}

func (q comparison) sides(c *oracles.Case) (oracles.Value, oracles.Value) {
	defer discardUndefined(c)
	inputs := &eval.Inputs{Case: c}
	f, left, right := q.roughly(inputs)
	if f == nil || c.Showing() {
		d := q.decide(inputs)
		if d.Scale != 0 {
			c.Show("sides shown in units of 10 to the power", oracles.Number(float64(d.Scale)))
		}
		if f == nil {
			left, right = d.Left, d.Right
		}
	}
	return eval.ValueOf(left, q.Left.Shape), eval.ValueOf(right, q.Left.Shape)
}

func (q comparison) precise(c *oracles.Case) oracles.Precise {
	defer discardUndefined(c)
	inputs := &eval.Inputs{Case: c}
	if f, left, right := q.roughly(inputs); f != nil {
		operations := q.claim.ScenarioOf(f.Numbers, 0).Work(q.Conclusion).Operations
		const noise = 1e-13
		al := q.double.Algebra
		seemsFine := excess(al, q.relation, left, right) < noise*max(al.Largest(left.Data), al.Largest(right.Data))
		if operations > casualOperations && seemsFine && !q.strict() {
			c.Discard("too large for a second look")
		}
		if operations > maxPreciseOperations {
			panic(eval.LimitError{What: "operations to confirm a suspected counterexample: use smaller sizes", Limit: maxPreciseOperations})
		}
	}
	d := q.decide(inputs)
	return oracles.Precise{
		Left: eval.ValueOf(d.Left, q.Left.Shape), Right: eval.ValueOf(d.Right, q.Left.Shape),
		Excess: d.Excess, Error: d.Error, Arithmetic: d.Arithmetic,
	}
}

func (q comparison) decide(inputs *eval.Inputs) precise.Decision {
	return precise.Decide(func(ar *precise.Arithmetic) precise.Sides {
		p := q.inPrecise(ar)
		_, left, right := evaluate(q, p, inputs)
		return precise.Sides{Left: left, Right: right, Excess: excess(p.Algebra, q.relation, left, right)}
	}, q.strict())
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
