package compile

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// endWithinRange ends the ladder well before a size at which a trial overflows or underflows.
func (q *sequence) endWithinRange(at func(size int)) {
	const stride = 4
	budget := probeBudget / stride
	if q.contains(func(e *tree.Expr) bool { return e.Applies(tree.Determinant) }) {
		budget = 10 * probeBudget // a determinant overflows late
	}
	for size := stride * stride * q.From; size < q.To && q.Cost(size) < budget; size *= 2 {
		if undefined := arith.Try(func() { at(size) }); undefined != nil && undefined.Cause == arith.Beyond {
			q.To = size / stride
		}
	}
}

// trialCost spreads what is done once for each size over the few trials that share it.
func trialCost(work cost.Work, draws int) float64 {
	const overhead, sharing = 50, 8
	return overhead + work.PerDraw*float64(draws) + (work.Nanoseconds-work.PerDraw)/sharing
}

// sample returns a random trial.
func (q *sequence) sample() func(size int, rng *rand.Rand) float64 {
	f, draws := q.frame, func(int) int { return 1 }
	trial := func(size int, rng *rand.Rand) float64 {
		f.Grow(size)
		f.Draw(rng)
		q.noteDraw()
		return finite(f.Side(0).Data[0])
	}
	if q.Left.Needs&tree.Mean != 0 {
		draws, trial = q.estimate()
	}
	q.price(func(size int, work cost.Work) float64 { return trialCost(work, draws(size)) })
	q.begin(func(size int) { trial(size, probeStream()) })
	q.endWithinRange(func(size int) { trial(size, probeStream()) })
	if q.Left.Needs&tree.Mean == 0 && q.isAllRounding() {
		trial = func(size int, rng *rand.Rand) float64 { return q.preciseDraw(size, rng.Uint64()) }
		q.pricePrecisely()
		q.Formula.Controls = nil
	}
	dithered := q.dithering()
	return func(rung int, rng *rand.Rand) float64 {
		defer domain.LeaveUndefined(q.c)
		clear(q.Formula.Controls)
		size := q.admitted(dithered(rung, rng))
		value := trial(size, rng)
		q.noteSize(size, rung)
		return value
	}
}

// dithering returns what gives each trial its own size near a rung, if the formula rounds a function of the size.
// What ceil(p·n) adds goes up and down from rung to rung, and would pass for a drift.
func (q *sequence) dithering() func(size int, rng *rand.Rand) int {
	if len(q.controls.roundings) == 0 && !q.contains(roundsTheSize) {
		return func(size int, _ *rand.Rand) int { return size }
	}
	return func(size int, rng *rand.Rand) int {
		const share, least = 8, 2
		reach := max(size/share, min(least, size-q.From))
		return min(max(size+rng.IntN(2*reach+1)-reach, q.From), q.To)
	}
}

// estimate returns a trial whose mean is the left side, a function of expectations. Comparing two halves of the
// draws removes the bias of a quadratic function; for any other, the draws grow with the size, so that it vanishes.
func (q *sequence) estimate() (draws func(size int) int, trial func(size int, rng *rand.Rand) float64) {
	const leastHalf = 8
	f, quadratic := q.frame, check.MeanDegree(q.Left) <= 2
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
			q.noteDraw()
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

func (q *sequence) preciseDraw(size int, seed uint64) float64 {
	return q.measure(size, func(_ *eval.Program[precise.Number], f *eval.Frame[precise.Number]) precise.Number {
		f.Grow(size)
		f.Draw(rand.New(rand.NewPCG(seed, 0)))
		return f.Side(0).Data[0]
	})
}

// isAllRounding looks on the lowest rungs for a tiny trial, and reports whether high precision finds it to be rounding.
func (q *sequence) isAllRounding() (all bool) {
	const draws = 4
	_ = arith.Try(func() { // a size at which it has no value tells nothing
		for size := q.From; size <= 4*q.From && q.work(size).Operations < casualOperations; size *= 2 {
			for seed := range uint64(draws) {
				q.frame.Grow(size)
				q.frame.Draw(rand.New(rand.NewPCG(seed, 0)))
				if rough := math.Abs(q.frame.Side(0).Data[0]); 0 < rough && rough < tinyDraw {
					all = math.Abs(math.Abs(q.preciseDraw(size, seed))-rough) > movedByRounding*rough
					return
				}
			}
		}
	})
	return all
}
