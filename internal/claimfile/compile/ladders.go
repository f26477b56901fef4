package compile

import (
	"math"
	"math/rand/v2"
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
	largestSize            = 10_000_000
	// preciseOperation is the nominal time of one operation, at the two precisions that a value takes.
	preciseOperation = 700 // nanoseconds
	// probeBudget is the nominal time of one evaluation that only serves to lay out a ladder.
	probeBudget = 5 * time.Millisecond
)

// A sequence is the left side of a limit or a rate in one case, as a function of the size.
type sequence struct {
	statement
	c      *oracles.Case
	inputs *eval.Inputs
	frame  *eval.Frame[float64]
	oracles.Ladder
}

func (s statement) start(program *eval.Program[float64], c *oracles.Case) *sequence {
	q := &sequence{statement: s, c: c, inputs: &eval.Inputs{Case: c}}
	q.frame = program.NewFrame(q.inputs).Start()
	q.Size, q.To = s.claim.Grow.Name, largestSize
	return q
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

// begin finds a size from which on the hypotheses are met and at(size) is defined.
func (q *sequence) begin(at func(size int)) {
	for q.From = leastSize; q.From < latestStart && q.Cost(2*q.From) < probeBudget; q.From *= 2 {
		if arith.Try(func() { at(q.From) }) == nil {
			return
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
		return f.Side(0).Data[0]
	}
	if q.Left.Needs&checker.Mean != 0 {
		draws, trial = q.estimate()
	}
	q.price(func(size int, work checker.Work) float64 { return trialCost(work, draws(size)) })
	q.begin(func(size int) { trial(size, rehearsal()) })
	return func(size int, rng *rand.Rand) float64 {
		defer discardUndefined(q.c)
		return trial(size, rng)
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
		return f.Side(0).Data[0]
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

func (q *sequence) precisely(size int) float64 {
	value, scale := precise.Measure(func(ar *precise.Arithmetic) precise.Number {
		p := q.inPrecise(ar)
		return quantity(q, p.Algebra, p.NewFrame(q.inputs).Start(), size)
	})
	const extreme = 1e200 // leaves the judge room to multiply by a power of the size
	tooSmall := scale < 0 || value != 0 && math.Abs(value) < 1/extreme
	if tooSmall && q.Form == checker.Limit {
		return 0
	}
	arith.Require(scale == 0 && !tooSmall && math.Abs(value) < extreme, arith.Overflow)
	return value
}

// exactly returns a quantity with no randomness. Remainders cancel, so it is found in high precision, unless that
// would keep the ladder short and float64 is seen to be enough.
func (q *sequence) exactly() func(size int) float64 {
	q.price(func(_ int, work checker.Work) float64 { return 20_000 + preciseOperation*work.Operations })
	at := q.precisely
	q.begin(func(size int) { at(size) })
	reach := q.From
	for next := 4 * reach; reach < largestSize && q.Cost(next) < probeBudget; next = min(4*reach, largestSize) {
		if arith.Try(func() { at(next) }) != nil {
			q.To = max(reach, 2*q.From)
			break
		}
		reach = next
	}
	if reach < q.To && q.To == largestSize && q.doubleIsEnough(reach) {
		at = q.roughly
		q.price(func(_ int, work checker.Work) float64 { return work.Nanoseconds })
	}
	return func(size int) float64 {
		defer discardUndefined(q.c)
		return at(size)
	}
}

func (q *sequence) roughly(size int) float64 {
	return finite(quantity(q, arith.Over(arith.Double{}), q.frame, size))
}

// doubleIsEnough reports whether float64 is accurate at a size, and stays within its range well beyond it.
func (q *sequence) doubleIsEnough(size int) (enough bool) {
	const accuracy, beyond = 1e-12, 16
	undefined := arith.Try(func() {
		x := q.precisely(size)
		enough = math.Abs(q.roughly(size)-x) < accuracy*math.Abs(x)
		if far := min(beyond*size, largestSize); enough && nanoseconds(q.work(far).Nanoseconds) < probeBudget {
			enough = q.roughly(far) != 0
		}
	})
	return undefined == nil && enough
}

func (s statement) limit() oracles.Check {
	program := s.inDouble()
	return oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		defer discardUndefined(c)
		q := s.start(program, c)
		sequence := oracles.Sequence{Limit: finite(q.frame.Side(1).Data[0]), InMean: s.Left.Needs&checker.Mean != 0}
		if q.random() {
			sequence.Trial = q.sample()
		} else {
			sequence.Exact = q.exactly()
		}
		sequence.Ladder = q.Ladder
		return sequence
	}).Weighing(ladderWeight)
}

func (s statement) rate() oracles.Check {
	program := s.inDouble()
	return oracles.Rate(func(c *oracles.Case) oracles.Growth {
		defer discardUndefined(c)
		q := s.start(program, c)
		growth := oracles.Growth{Order: relations[s.Relation], InMean: s.Left.Needs&checker.Mean != 0}
		// The judge reports exponents, so the order is split into a power of the size and whatever is left.
		power := func(size int) float64 { return math.Pow(float64(size), growth.Exponent) }
		if q.random() {
			growth.Trial = q.sample()
			growth.Times = func(size int) float64 {
				defer discardUndefined(c)
				return q.order(size) / power(size)
			}
		} else {
			ratio := q.exactly()
			growth.Exact = func(size int) float64 { return ratio(size) * power(size) }
		}
		growth.Exponent, growth.Ladder = q.exponent(), q.Ladder
		return growth
	}).Weighing(ladderWeight)
}

func (q *sequence) order(size int) float64 {
	q.frame.Grow(size)
	return math.Abs(q.frame.Side(1).Data[0])
}

// exponent returns p if the order is a multiple of sizeᵖ, and otherwise 0.
func (q *sequence) exponent() (p float64) {
	const largest, digits = 12, 1e9
	_ = arith.Try(func() { // an order that is undefined here is no power
		a, b, c := q.order(q.From), q.order(2*q.From), q.order(4*q.From)
		if slope := math.Log2(b / a); math.Abs(math.Log2(c/b)-slope) < 1/digits && math.Abs(slope) <= largest {
			p = math.Round(slope*digits) / digits
		}
	})
	return p
}
