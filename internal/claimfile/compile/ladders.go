package compile

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	// ladderWeight is how much more a claim file spends on a ladder than the catalogue does.
	ladderWeight = 3
	// A ladder starts at leastSize, or as soon after as the statement is defined, up to latestStart.
	leastSize, latestStart = 4, 4096
	// largestSize is that of random trials. A closed form goes on to the last integer that float64 holds.
	largestSize, largestOfClosedForm = 10_000_000, checker.MaxInteger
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
	c        *oracles.Case
	frame    *eval.Frame[float64]
	oracles.Ladder
}

// sequences compiles the statement, and returns what starts its sequence in a case.
func (s statement) sequences() func(*oracles.Case) *sequence {
	program, limiting := s.inDouble(), (*statement)(nil)
	if s.Left.Needs&(checker.Chance|checker.Mean) != 0 {
		program = s.forDraws()
	}
	if s.Limiting != nil {
		limiting = new(newStatement(s.whole, s.Limiting))
	}
	return func(c *oracles.Case) *sequence {
		q := &sequence{rebuilder: rebuilder{statement: s, double: program, inputs: &eval.Inputs{Case: c}}, limiting: limiting, c: c}
		q.frame = program.NewFrame(q.inputs).Start()
		q.Size, q.To, q.Ends, q.Accuracy = s.claim.Grow.Name, largestSize, true, s.accuracy()
		if q.Expansion = q.expansion(); q.Expansion == nil {
			q.Settles, q.Logs = q.settles(), s.logs(s.Left)
		}
		return q
	}
}

func (q *sequence) random() bool { return q.Left.Needs&(checker.Chance|checker.Mean) != 0 }

func (q *sequence) work(size int) checker.Work {
	return q.claim.ScenarioOf(q.frame.Numbers, size).Work(q.Conclusion)
}

// price sets the cost of the ladder, and ends it before any limit of the language.
func (q *sequence) price(cost func(size int, work checker.Work) float64) {
	q.Cost = func(size int) time.Duration {
		work := q.work(size)
		if work.Entries > checker.MaxEntries/2 || work.Stored > checker.MaxStored/2 || work.Iterations > checker.MaxIterations/2 {
			return time.Hour
		}
		return nanoseconds(cost(size, work))
	}
	q.Bytes = func(size int) int64 { return int64(min(64*q.work(size).Entries, math.MaxInt64/2)) }
}

// admitted returns the nearest size that meets the hypotheses on it, such as that it is even, if there is one close by.
func (q *sequence) admitted(size int) int {
	const farthest = 128
	if !slices.ContainsFunc(q.claim.Steps, func(step *checker.Step) bool { return step.Action == checker.Assume && step.Needs&checker.Size != 0 }) {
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

// endWithinRange ends the ladder well before a size at which a trial overflows or underflows.
func (q *sequence) endWithinRange(at func(size int)) {
	const stride = 4
	budget := probeBudget / stride
	if q.contains(func(e *checker.Expr) bool { return e.Name == "det" }) {
		budget = 10 * probeBudget // a determinant overflows late
	}
	for size := stride * stride * q.From; size < q.To && q.Cost(size) < budget; size *= 2 {
		if undefined := arith.Try(func() { at(size) }); undefined != nil && undefined.Cause == arith.Beyond {
			q.To = size / stride
		}
	}
}

// trialCost spreads what is done once for each size over the few trials that share it.
func trialCost(work checker.Work, draws int) float64 {
	const overhead, sharing = 50, 8
	return overhead + work.PerDraw*float64(draws) + (work.Nanoseconds-work.PerDraw)/sharing
}

// sample returns a random trial.
func (q *sequence) sample() func(size int, rng *rand.Rand) float64 {
	f, draws := q.frame, func(int) int { return 1 }
	trial := func(size int, rng *rand.Rand) float64 {
		f.Grow(size)
		f.Draw(rng)
		return finite(f.Side(0).Data[0])
	}
	if q.Left.Needs&checker.Mean != 0 {
		draws, trial = q.estimate()
	}
	q.price(func(size int, work checker.Work) float64 { return trialCost(work, draws(size)) })
	q.begin(func(size int) { trial(size, rehearsal()) })
	q.endWithinRange(func(size int) { trial(size, rehearsal()) })
	if q.Left.Needs&checker.Mean == 0 && q.isAllRounding() {
		trial = func(size int, rng *rand.Rand) float64 { return q.preciseDraw(size, rng.Uint64()) }
		q.pricePrecisely()
	}
	return func(size int, rng *rand.Rand) float64 {
		defer leaveUndefined(q.c)
		return trial(q.admitted(size), rng)
	}
}

// estimate returns a trial whose mean is the left side, a function of expectations. Comparing two halves of the
// draws removes the bias of a quadratic function; for any other, the draws grow with the size, so that it vanishes.
func (q *sequence) estimate() (draws func(size int) int, trial func(size int, rng *rand.Rand) float64) {
	const leastHalf = 8
	f, quadratic := q.frame, q.Left.MeanDegree() <= 2
	draws = func(size int) int {
		if quadratic {
			return 2 * leastHalf
		}
		return 2 * max(leastHalf, size)
	}
	side := func(means []float64) float64 {
		f.Expect(means)
		return finite(f.Side(0).Data[0])
	}
	return draws, func(size int, rng *rand.Rand) float64 {
		f.Grow(size)
		var halves [2][]float64
		var values []float64
		count := draws(size)
		for i := range count {
			f.Draw(rng)
			if values = f.Moments(values[:0]); i < len(halves) {
				halves[i] = make([]float64, len(values))
			}
			floats.AddScaled(halves[i%2], 2/float64(count), values)
		}
		both := floats.AddTo(values, halves[0], halves[1])
		floats.Scale(0.5, both)
		if !quadratic {
			return side(both)
		}
		return 2*side(both) - (side(halves[0])+side(halves[1]))/2
	}
}

// quantity is the left side of a limit, or the ratio of the sides of a rate.
func quantity[T any](q *sequence, al *arith.Algebra[T], f *eval.Frame[T], size int) T {
	if f.Grow(size); q.Form == checker.Rate {
		return al.Quo(f.Side(0).Data[0], al.Abs(f.Side(1).Data[0]))
	}
	return f.Side(0).Data[0]
}

// measure evaluates at high precision, and puts a value beyond reach that would leave the judge no room to multiply it.
func (q *sequence) measure(size int, value func(*eval.Program[precise.Number], *eval.Frame[precise.Number]) precise.Number) float64 {
	const extreme = 660 // binary orders of magnitude
	budget := &precise.Budget{Limit: leastPatience + refinement*nanoseconds(ladderOperation*q.work(size).Operations)}
	mantissa, exponent, doubt := precise.Measure(budget, func(ar *precise.Arithmetic) precise.Number {
		p, f := q.precisely(ar)
		return value(p, f.Start())
	})
	// The ladder ends where the value is lost in the error of a quadrature.
	const mostDoubt, scaleOfZero = 1e-3, 0.01
	scale := math.Abs(math.Ldexp(mantissa, exponent))
	if doubt > 0 && q.Form == checker.Limit && q.Infinite == 0 {
		scale = max(scale, cmp.Or(math.Abs(q.frame.Side(1).Data[0]), scaleOfZero))
	}
	arith.Reach(doubt <= mostDoubt*scale, arith.Imprecise)
	if exponent < -extreme && q.Form == checker.Limit {
		return 0
	}
	arith.Reach(-extreme <= exponent && exponent <= extreme, arith.Overflow)
	return math.Ldexp(mantissa, exponent)
}

func (q *sequence) exactlyAt(size int) float64 {
	return q.measure(size, func(p *eval.Program[precise.Number], f *eval.Frame[precise.Number]) precise.Number {
		return quantity(q, p.Algebra, f, size)
	})
}

func (q *sequence) preciseDraw(size int, seed uint64) float64 {
	return q.measure(size, func(_ *eval.Program[precise.Number], f *eval.Frame[precise.Number]) precise.Number {
		f.Grow(size)
		f.Draw(rand.New(rand.NewPCG(seed, 0)))
		return f.Side(0).Data[0]
	})
}

func (q *sequence) pricePrecisely() {
	q.price(func(_ int, work checker.Work) float64 {
		return 20_000 + ladderOperation*work.Operations + work.Computing
	})
}

// isAllRounding looks on the lowest rungs for a tiny trial, and reports whether high precision finds it to be rounding.
func (q *sequence) isAllRounding() (all bool) {
	const tiny, draws = 1e-9, 4
	_ = arith.Try(func() { // a size at which it has no value tells nothing
		for size := q.From; size <= 4*q.From && q.work(size).Operations < casualOperations; size *= 2 {
			for seed := range uint64(draws) {
				q.frame.Grow(size)
				q.frame.Draw(rand.New(rand.NewPCG(seed, 0)))
				if rough := math.Abs(q.frame.Side(0).Data[0]); 0 < rough && rough < tiny {
					all = math.Abs(math.Abs(q.preciseDraw(size, seed))-rough) > rough/100
					return
				}
			}
		}
	})
	return all
}

// exactly returns a quantity with no randomness. Remainders cancel, so it is found in high precision, unless that
// would keep the ladder short and float64 is seen to be enough.
func (q *sequence) exactly() func(size int) float64 {
	q.To = largestOfClosedForm
	q.pricePrecisely()
	at := q.exactlyAt
	q.begin(func(size int) { at(size) })
	defined := func(size int) bool { return arith.Try(func() { at(q.admitted(size)) }) == nil }
	reach := q.From
	for stride := 4; reach < q.To && q.Cost(min(stride*reach, q.To)) < probeBudget; stride = min(2*stride, 512) {
		next := min(stride*reach, q.To)
		if defined(next) {
			reach = next
			continue
		}
		// The ladder ends where the arithmetic does.
		for next-reach > max(reach/8, 1) {
			if middle := int(math.Sqrt(float64(reach)*float64(next)) + 0.5); middle > reach && defined(middle) {
				reach = middle
			} else {
				next = middle
			}
		}
		q.To = reach
		arith.Reach(reach >= q.From+leastSize, "the ladder ends where it starts")
	}
	if reach < q.To && q.doubleIsEnough(reach) {
		at = q.roughly
		q.price(func(_ int, work checker.Work) float64 { return work.Nanoseconds })
	}
	at = q.withExceptions(at)
	return func(size int) float64 {
		defer leaveUndefined(q.c)
		return at(q.admitted(size))
	}
}

func (q *sequence) roughly(size int) float64 {
	return finite(quantity(q, arith.Over(arith.Double{}), q.frame, size))
}

// doubleIsEnough reports whether float64 is accurate at a size, and stays within its range well beyond it.
func (q *sequence) doubleIsEnough(size int) (enough bool) {
	const accuracy, beyond = 1e-12, 16
	undefined := arith.Try(func() {
		x := q.exactlyAt(size)
		enough = math.Abs(q.roughly(size)-x) < max(accuracy, q.Accuracy)*math.Abs(x)
		if far := min(beyond*size, largestSize); enough && nanoseconds(q.work(far).Nanoseconds) < probeBudget {
			enough = q.roughly(far) != 0
		}
	})
	return undefined == nil && enough
}

func (s statement) limit() oracles.Check {
	start := s.sequences()
	var margins []func(*eval.Frame[float64]) float64
	for _, condition := range s.events() {
		margins = append(margins, s.forDraws().Margin(condition))
	}
	return oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		defer leaveUndefined(c)
		q := start(c)
		sequence := oracles.Sequence{Limit: finite(q.frame.Side(1).Data[0]), InMean: s.Left.Needs&checker.Mean != 0}
		if s.Infinite != 0 {
			sequence.Limit = math.Inf(s.Infinite)
		}
		switch {
		case q.Expansion != nil:
		case q.random():
			sequence.Trial = q.sample()
			q.Rare = q.eventDrawsNear(margins)
		default:
			sequence.Exact = q.exactly()
		}
		sequence.Ladder = q.Ladder
		return sequence
	}).Weighing(ladderWeight)
}

func (s statement) rate() oracles.Check {
	start, order := s.sequences(), newStatement(s.whole, &checker.Conclusion{Form: checker.Rate, Left: s.Right, Right: s.Right})
	return oracles.Rate(func(c *oracles.Case) oracles.Growth {
		defer leaveUndefined(c)
		q := start(c)
		growth := oracles.Growth{Order: relations[s.Relation], InMean: s.Left.Needs&checker.Mean != 0}
		// The judge reports exponents, so the order is split into a power of the size and whatever is left.
		growth.Exponent, growth.Logarithmic = q.exponentOf(order)
		power := func(size int) float64 { return math.Pow(float64(size), growth.Exponent) }
		switch {
		case q.Expansion != nil:
		case q.random():
			growth.Trial = q.sample()
			growth.Times = func(size int) float64 {
				defer leaveUndefined(c)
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
	if !ok || math.IsInf(exponent, 0) || math.Abs(exponent) > largest && q.Expansion == nil {
		return 0, false
	}
	return exponent, true
}
