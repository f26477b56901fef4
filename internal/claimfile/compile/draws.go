package compile

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A drawer draws the values whose expectations one case of a sampled statement needs.
type drawer struct {
	rebuilder
	c     *oracles.Case
	frame *eval.Frame[float64]
	// count is the number of values, and cost the nominal time of a draw.
	count int
	cost  time.Duration
	// exacting says that rounding would decide the values, so that every draw is made at high precision.
	exacting bool
	// first holds the values of one draw.
	first []float64
	// hasScores says that a draw is a function of a fixed number of them. scored is then set for a statement about events.
	hasScores bool
	scored    *oracles.Scored
	// ahead is not nil for a statement that calls code.
	ahead *drawsAhead
}

// drawers compiles the statement, and returns what starts its draws in a case.
func (s statement) drawers(ofEvents bool) func(*oracles.Case) *drawer {
	quick := s.quick()
	program := quick.forDraws()
	var margins []func(*eval.Frame[float64]) float64
	if ofEvents {
		margins = quick.margins(program)
	}
	estimates := s.contains(func(e *tree.Expr) bool { return e.Op == tree.RunningMean })
	return func(c *oracles.Case) *drawer {
		d := &drawer{rebuilder: rebuilder{statement: s, double: program, inputs: &domain.Inputs{Case: c}}, c: c}
		d.frame = program.NewFrame(d.inputs).Start()
		d.frame.Draw(probeStream())
		d.first = d.frame.Moments(nil)
		if d.count = len(d.first); d.count > maxMoments {
			panic(machine.LimitError{What: "expectations in one statement", Limit: maxMoments})
		}
		d.cost = nanoseconds(20 + cost.At(quick.claim, d.frame.Numbers, 0).Work(quick.Conclusion).PerDraw + 4*float64(d.count))
		if s.claim.CallsCode() && !estimates {
			d.ahead = &drawsAhead{}
		}
		if estimates || d.ahead != nil {
			return d
		}
		work := cost.At(s.claim, d.frame.Numbers, 0).Work(s.Conclusion)
		if d.exacting = work.Operations < casualOperations && d.roundingDecides(margins); d.exacting {
			d.cost = 20*time.Microsecond + 4*time.Duration(work.Operations)*preciseOperation
		} else if d.hasScores = true; ofEvents {
			d.scored = d.byScores(margins)
		}
		return d
	}
}

func (d *drawer) draw(rng *rand.Rand, values []float64) {
	defer domain.LeaveUndefined(d.c)
	if d.ahead != nil {
		d.drawThroughCode(rng, values)
		return
	}
	if d.exacting {
		d.drawPrecisely(rng.Uint64(), values)
		return
	}
	d.frame.Draw(rng)
	for _, x := range d.frame.Moments(values[:0]) {
		finite(x)
	}
}

func (d *drawer) drawPrecisely(seed uint64, values []float64) {
	precise.Refine(&precise.Budget{Limit: time.Second}, func(ar *precise.Arithmetic) bool {
		_, f := d.precisely(ar)
		f.Start().Draw(rand.New(rand.NewPCG(seed, 0)))
		f.Moments(values[:0])
		return true
	})
}

func (d *drawer) sides(means []float64) (left, right []float64) {
	defer domain.LeaveUndefined(d.c)
	d.frame.Expect(means)
	left, right = slices.Clone(d.frame.Side(0).Data), slices.Clone(d.frame.Side(1).Data)
	for _, x := range slices.Concat(left, right) {
		finite(x)
	}
	return left, right
}

// roundingDecides repeats at high precision the first few draws that are close calls, and reports whether one comes out otherwise.
func (d *drawer) roundingDecides(margins []func(*eval.Frame[float64]) float64) (decides bool) {
	const draws, repeats = 16, 3
	rough, exact := make([]float64, d.count), make([]float64, d.count)
	_ = arith.Try(func() { // a draw with no value is for the judge to meet
		for seed, repeated := uint64(0), 0; seed < draws && repeated < repeats && !decides; seed++ {
			d.frame.Draw(rand.New(rand.NewPCG(seed, 0)))
			d.frame.Moments(rough[:0])
			if slices.ContainsFunc(rough, func(x float64) bool { return x != 0 && math.Abs(x) < tinyDraw }) ||
				slices.ContainsFunc(margins, func(margin func(*eval.Frame[float64]) float64) bool { return math.Abs(margin(d.frame)) < tinyDraw }) {
				d.drawPrecisely(seed, exact)
				repeated++
				decides = !slices.EqualFunc(rough, exact, func(a, b float64) bool { return math.Abs(a-b) <= movedByRounding*math.Abs(b) })
			}
		}
	})
	return decides
}

func (d *drawer) byScores(margins []func(*eval.Frame[float64]) float64) *oracles.Scored {
	scored, indicators := &oracles.Scored{}, make([]float64, d.count)
	var rest []float64
	next := func() (z float64) {
		z, rest = rest[0], rest[1:]
		return z
	}
	rng := probeStream()
	d.frame.DrawAt(func() float64 { scored.Dimension++; return rng.NormFloat64() })
	scored.Margin = func(event int, scores []float64) (float64, bool) {
		defer domain.LeaveUndefined(d.c)
		rest = scores
		d.frame.DrawAt(next)
		return margins[event](d.frame), d.frame.Moments(indicators[:0])[event] != 0
	}
	return scored
}

// hidesAnEvent tries draws from far in the tails. It reports whether they change a value that ordinary draws leave
// constant, and whether a condition that they meet makes one vastly larger.
func (d *drawer) hidesAnEvent() (changes, spikes bool) {
	const usualDraws, farDraws = 16, 8
	if !d.hasScores {
		return false, false
	}
	rng, values := rand.New(rand.NewPCG(0, 1)), make([]float64, d.count)
	at := func(shift, spread float64) []float64 {
		d.frame.DrawAt(func() float64 { return shift + spread*rng.NormFloat64() })
		return d.frame.Moments(values[:0])
	}
	conditional := d.contains(func(e *tree.Expr) bool { return e.Op == tree.Compare && e.Needs&tree.Chance != 0 })
	_ = arith.Try(func() { // far out it may overflow
		low, high := slices.Clone(d.first), slices.Clone(d.first)
		for range usualDraws {
			d.frame.Draw(rng)
			for k, x := range d.frame.Moments(values[:0]) {
				low[k], high[k] = min(low[k], x), max(high[k], x)
			}
			if !conditional && !slices.Contains(floats.SubTo(values, high, low), 0) {
				return
			}
		}
		for _, far := range [][2]float64{{0, 3}, {0, 7}, {4, 1}, {-4, 1}, {7, 0.1}, {-7, 0.1}} {
			for range farDraws {
				for k, x := range at(far[0], far[1]) {
					changes = changes || low[k] == high[k] && x != low[k]
					spikes = spikes || conditional && far[1] < 7 && low[k] < high[k] && math.Abs(x) > vastSpike*max(-low[k], high[k])
				}
			}
		}
	})
	return changes, spikes
}
