package oracles

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A Growth is a quantity whose absolute value is claimed to be of the order of size^Exponent × Times(size).
// It has either an Exact value or a random Trial at each size.
type Growth struct {
	Ladder
	Exact func(size int) float64
	Trial func(size int, rng *rand.Rand) float64

	// Order is [BigO], [Omega] or [Theta].
	Order    Relation
	Exponent float64
	// Times, if not nil, is a further positive factor of the order, such as a logarithm.
	Times func(size int) float64
	// InMean makes the claim one about the expectation of the trials. Otherwise it is one in probability.
	InMean bool
}

// The three orders are relations between the true exponent and the claimed one.
const (
	BigO  = AtMost
	Omega = AtLeast
	Theta = Equal
)

// Rate checks a [Growth] by its exponent, and reports the largest constant found. A bound with an unnamed
// constant is a rate with exponent 0 in each variable that the constant may not depend on.
func Rate(growth func(c *Case) Growth) Check {
	return newCheck(KindRate, Extrapolated, onLadders(func(c *Case, budget time.Duration) experiment {
		g := growth(c)
		if g.Order == "" {
			panic("a rate needs an Order")
		}
		return &rateExperiment{newAscent(c, g.Ladder, budget, g.Trial != nil, 1, single(g.Exact, g.Trial)), g, c.run.Mutation}
	}))
}

type rateExperiment struct {
	ascent
	growth   Growth
	mutation Mutation
}

func (e *rateExperiment) assess(data [][]float64, level float64) finding {
	samples, count := e.samplesOf(0, data)
	g := e.growth
	for rung, values := range samples {
		factor := 1.0
		if g.Times != nil {
			factor = g.Times(e.sizes[rung])
		}
		for i, x := range values {
			if !g.InMean {
				x = math.Abs(x)
			}
			values[i] = x / factor
		}
		if !allFinite(values) {
			panic("the order is zero or not finite on the ladder")
		}
	}
	s := newSeries(e.sizes, samples, g.InMean)
	claimed := e.mutation.move(g.Order, g.Exponent, 1)
	i, vanishes := s.growth(level)
	f := i.against(g.Order, claimed, 1, Exponent)
	// An upper bound that the whole interval respects is tested, however wide the interval is.
	if direction := g.Order.direction(); f.Verdict == Inconclusive && !i.undecided && direction*(claimed-i.value) > 2*i.halfWidth() {
		f.Verdict, f.Method, f.Resolution = Holds, i.method, max(claimed-i.low, i.high-claimed)
	}
	if vanishes {
		f.Verdict, f.Resolution, f.severity = Holds, 0, math.Inf(-1)
		if g.Order != BigO {
			f.Verdict, f.severity = Refuted, math.Inf(1)
		}
	}
	f.constant = e.constant(s)
	f.Size, f.Ladder, f.samples, f.note = e.Size, s.rungs(e.sizes, samples), count, "exponents of "+e.Size
	return f
}

// constant is the largest ratio on the ladder of the quantity to its order.
func (e *rateExperiment) constant(s series) *float64 {
	worst := 0.0
	for rung, y := range s.y {
		worst = max(worst, math.Abs(y)*math.Exp(-e.growth.Exponent*s.x[rung]))
	}
	if math.IsInf(worst, 0) {
		return nil
	}
	return &worst
}

// growth returns the exponent of the series, or reports that it is exactly zero from some size on.
func (s series) growth(level float64) (_ interval, vanishes bool) {
	if s.isExact() && s.y[s.last()] == 0 && s.y[s.last()-1] == 0 {
		const belowEveryPower = -1000
		return around(belowEveryPower, 0, "the quantity vanishes"), true
	}
	// Logarithms need rungs that are clear of zero: those above the last one that is not.
	first := len(s.y)
	for first > 0 && math.Abs(s.y[first-1]) > 3*s.se[first-1] && s.y[first-1]*s.y[s.last()] > 0 {
		first--
	}
	if len(s.y)-first < 4 {
		return interval{undecided: true, method: "too few rungs are clear of zero"}, false
	}
	logs := series{s.x[first:], slices.Clone(s.y[first:]), slices.Clone(s.se[first:]), s.freedom}
	for i, y := range logs.y {
		logs.y[i], logs.se[i] = math.Log(math.Abs(y)), logs.se[i]/math.Abs(y)
	}
	return logs.exponent(level), false
}
