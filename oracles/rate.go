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
	if direction := g.Order.direction(); f.Verdict == Inconclusive && !i.undecided && min(direction*(claimed-i.low), direction*(claimed-i.high)) > 0 {
		f.Verdict, f.Method, f.Resolution = Holds, i.method, max(claimed-i.low, i.high-claimed)
	}
	if vanishes {
		f.Verdict, f.Resolution, f.severity = Holds, 0, math.Inf(-1)
		if g.Order != BigO {
			f.Verdict, f.severity = Refuted, math.Inf(1)
		}
	}
	f.note = "exponents of " + e.Size
	if power, found := s.logarithmicFactor(claimed); found && f.Verdict == Holds {
		if logs := power.against(g.Order, 0, 1, Exponent); logs.Verdict == Refuted {
			f, f.note = logs, "powers of log "+e.Size+", once the claimed order is divided out"
		}
	}
	f.constant = e.constant(s)
	f.Size, f.Ladder, f.samples = e.Size, s.rungs(e.sizes, samples), count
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

// logarithmicFactor recognises a closed form that is size^exponent × (log size + c)^k, which no exponent can tell from
// the pure power. The reciprocal of its excess slope is a straight line in log size, with slope 1/k.
func (s series) logarithmicFactor(exponent float64) (k interval, found bool) {
	const steps, agreement = 5, 0.02
	if !s.isExact() || s.last() < steps || s.x[s.last()]-s.x[s.last()-steps] < math.Log(20) {
		return k, false
	}
	var powers []float64
	reciprocal := func(i int) float64 { return 1 / (math.Log(s.y[i+1]/s.y[i])/(s.x[i+1]-s.x[i]) - exponent) }
	for i := s.last() - steps; i+2 <= s.last(); i++ {
		powers = append(powers, (s.x[i+2]-s.x[i])/2/(reciprocal(i+1)-reciprocal(i)))
	}
	power := powers[len(powers)-1]
	spread := slices.Max(powers) - slices.Min(powers)
	found = spread < agreement*math.Abs(power) && math.Abs(power) > 0.2 && math.Abs(power) < 10
	return around(power, 4*agreement*math.Abs(power), "the straight reciprocal of the slope"), found
}
