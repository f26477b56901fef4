package compile

import (
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	// ladderWeight is how much more a claim file spends on a ladder than the catalogue does.
	ladderWeight = 3
	// A ladder starts at leastSize, or as soon after as the statement is defined, up to latestStart.
	leastSize, latestStart = 4, 4096
	// largestSize is that of random trials. A closed form goes on to the last integer that float64 holds.
	largestSize, largestOfClosedForm = 10_000_000, tree.MaxInteger
	// ladderOperation is the nominal nanoseconds of one operation at high precision.
	ladderOperation = 400
	// probeBudget is the nominal time of one evaluation that only serves to lay out a ladder.
	probeBudget = 5 * time.Millisecond
)

// A sequence is the left side of a limit or a rate in one case, as a function of the size.
type sequence struct {
	rebuilder
	// limiting, if not nil, is the statement in the form that can be expanded at infinity.
	limiting *statement
	// evaluated is the statement as the frame has it, and margins are those of its events.
	evaluated statement
	margins   []func(*eval.Frame[float64]) float64
	controls  *controls
	c         *oracles.Case
	frame     *eval.Frame[float64]
	oracles.Ladder
}

// sequences compiles the statement, and returns what starts its sequence in a case.
func (s statement) sequences() func(*oracles.Case) *sequence {
	evaluated, compile, limiting := s, statement.inDouble, (*statement)(nil)
	if s.Left.Needs&(tree.Chance|tree.Mean) != 0 {
		evaluated, compile = s.quick(), statement.forDraws
	}
	program := compile(evaluated)
	if s.Limiting != nil {
		limiting = new(newStatement(s.whole, s.Limiting))
	}
	parts, margins, controls := evaluated.watch(program), evaluated.margins(program), evaluated.controls(program)
	return func(c *oracles.Case) *sequence {
		q := &sequence{rebuilder: rebuilder{statement: s, double: program, inputs: &domain.Inputs{Case: c}}, limiting: limiting, c: c}
		q.evaluated, q.margins, q.controls = evaluated, margins, controls
		q.frame = program.NewFrame(q.inputs).Start()
		q.Size, q.To, q.Formula.Ends, q.Accuracy = s.claim.Grow.Name, largestSize, true, s.accuracy()
		if q.Formula.Expansion = q.expansion(); q.Formula.Expansion == nil {
			q.Settles, q.Logs = q.settles(), s.logs(s.Left)
			q.Formula.Caveat = func(top int, verdict oracles.Verdict) string { return q.caveat(parts, top, verdict) }
		}
		return q
	}
}

func (q *sequence) random() bool { return q.Left.Needs&(tree.Chance|tree.Mean) != 0 }

// work counts the operations and the limits as they were typed, and the time as it will be spent.
func (q *sequence) work(size int) cost.Work {
	work := cost.At(q.claim, q.frame.Numbers, size).Work(q.Conclusion)
	if q.evaluated.claim.InBulk {
		quick := cost.At(q.evaluated.claim, q.frame.Numbers, size).Work(q.evaluated.Conclusion)
		work.Nanoseconds, work.PerDraw, work.Entries = quick.Nanoseconds, quick.PerDraw, max(work.Entries, quick.Entries)
	}
	return work
}

// price sets the cost of the ladder, and ends it before any limit of the language.
func (q *sequence) price(nominal func(size int, work cost.Work) float64) {
	q.Cost = func(size int) time.Duration {
		work := q.work(size)
		if work.NearsALimit() {
			return time.Hour
		}
		return nanoseconds(nominal(size, work))
	}
	q.Bytes = func(size int) int64 { return int64(min(64*q.work(size).Entries, math.MaxInt64/2)) }
}

// admitted returns the nearest size that meets the hypotheses on it, such as that it is even, if there is one close by.
func (q *sequence) admitted(size int) int {
	const farthest = 128
	if !slices.ContainsFunc(q.claim.Steps, func(step *tree.Step) bool { return step.Action == tree.Assume && step.Needs&tree.Size != 0 }) {
		return size
	}
	for k := range farthest {
		other := size + (k+1)/2*(1-k%2*2)
		if other >= max(size/2, 1) && other <= min(2*size, largestOfClosedForm) && arith.Try(func() { q.frame.Grow(other) }) == nil {
			return other
		}
	}
	return size
}

// begin finds a size from which on the hypotheses are met and at(size) is defined.
func (q *sequence) begin(at func(size int)) {
	for q.From = leastSize; q.From < latestStart && q.Cost(2*q.From) < probeBudget; q.From *= 2 {
		if arith.Try(func() { at(q.admitted(q.From)) }) == nil {
			return
		}
	}
}

func (s statement) limit() oracles.Check {
	start, regular := s.sequences(), s.isRegular()
	return oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		defer domain.LeaveUndefined(c)
		q := start(c)
		sequence := oracles.Sequence{Limit: finite(q.frame.Side(1).Data[0]), InMean: s.Left.Needs&tree.Mean != 0}
		if s.Infinite != 0 {
			sequence.Limit = math.Inf(s.Infinite)
		}
		switch {
		case q.Formula.Expansion != nil:
		case q.random():
			q.Formula.Controls, q.Formula.Aims, q.Formula.Regular = make([]float64, q.controls.count()), true, regular
			sequence.Trial = q.sample()
			q.Formula.Rare = q.eventDrawsNear()
		default:
			sequence.Exact = q.exactly()
		}
		sequence.Ladder = q.Ladder
		return sequence
	}).Weighing(ladderWeight)
}

func (s statement) rate() oracles.Check {
	start, order := s.sequences(), newStatement(s.whole, &tree.Conclusion{Form: tree.Rate, Left: s.Right, Right: s.Right})
	return oracles.Rate(func(c *oracles.Case) oracles.Growth {
		defer domain.LeaveUndefined(c)
		q := start(c)
		growth := oracles.Growth{Order: s.Relation, InMean: s.Left.Needs&tree.Mean != 0}
		// The judge reports exponents, so the order is split into a power of the size and whatever is left.
		growth.Exponent, growth.Logarithmic = q.exponentOf(order)
		power := func(size int) float64 { return math.Pow(float64(size), growth.Exponent) }
		switch {
		case q.Formula.Expansion != nil:
		case q.random():
			growth.Trial = q.sample()
			growth.Times = func(size int) float64 {
				defer domain.LeaveUndefined(c)
				q.frame.Grow(q.admitted(size))
				times := math.Abs(q.frame.Side(1).Data[0]) / power(size)
				arith.Reach(times > 0, arith.Overflow)
				return finite(times)
			}
		default:
			ratio := q.exactly()
			growth.Exact, growth.Logarithmic = func(size int) float64 { return ratio(size) * power(size) }, false
			q.Logs += s.logs(s.Right)
		}
		growth.Ladder = q.Ladder
		return growth
	}).Weighing(ladderWeight)
}

// exponentOf returns the power of the size in an order, and whether the rest of it is slower than any power.
// For an order that is exponential or cannot be expanded, it returns 0.
func (q *sequence) exponentOf(order statement) (exponent float64, logarithmic bool) {
	const largest = 12 // so that the power stays within float64
	x := &expander{rebuilder: rebuilder{statement: order, double: q.double, inputs: q.inputs}}
	ok := x.each([][]float64{{0}}, func() {}, func(e expanded) { exponent = e.Behaviour(e.Side(0).Data[0]).Exponent })
	if !ok || math.IsInf(exponent, 0) || math.Abs(exponent) > largest && q.Formula.Expansion == nil {
		return 0, false
	}
	return exponent, true
}
