package stat

import (
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A Growth is that of package oracles.
type Growth struct {
	Quantity
	Order               evidence.Relation
	Exponent            float64
	Times               func(size int) float64
	Logarithmic, InMean bool
}

// Rate is the judge of a growth.
func Rate(growth func(*draw.Case) Growth) run.Judge {
	return onLadders(func(c *draw.Case, budget time.Duration, mutation run.Mutation) experiment {
		g := growth(c)
		if g.Order == "" {
			panic("a rate needs an Order")
		}
		if expansion := g.Formula.Expansion; expansion != nil {
			return expansion.ofRate(g.Size, g.Order, g.Exponent, mutation)
		}
		e := &rateExperiment{newAscent(c, g.Quantity, 1, budget), g, mutation}
		e.irregular = func(sizes []int, values []float64) bool {
			return e.overOrder(e.exactSeries(sizes, values), sizes).hasRaggedSlope()
		}
		return e
	})
}

type rateExperiment struct {
	ascent
	growth   Growth
	mutation run.Mutation
}

// beyondEveryPower stands for the exponent of a quantity that vanishes, or is exponential.
const beyondEveryPower = 1000

func (e *rateExperiment) times(size int) float64 {
	if e.growth.Times == nil {
		return 1
	}
	return e.growth.Times(size)
}

// overOrder divides the factor Times out of a closed form.
func (e *rateExperiment) overOrder(s series, sizes []int) series {
	s.y = slices.Clone(s.y)
	for rung := range s.y {
		s.y[rung] /= e.times(sizes[rung])
	}
	return s
}

func (e *rateExperiment) assess(data [][]float64, level float64) finding {
	samples, count := e.samplesOf(0, data)
	g := e.growth
	for rung, values := range samples {
		factor := e.times(e.sizes[rung])
		for i, x := range values {
			if !g.InMean {
				x = math.Abs(x)
			}
			values[i] = x / factor
		}
		if !float.AllFinite(values) {
			panic("the order is zero or not finite on the ladder")
		}
	}
	s := newSeries(e.sizes, samples, g.InMean)
	s.accuracy = e.Accuracy
	claimed := e.mutation.Move(g.Order, g.Exponent, 1)
	var f finding
	if dense, irregular := e.denseSeries(data); irregular {
		f = e.byEnvelopes(e.overOrder(dense, e.dense), claimed)
	} else {
		i, vanishes := s.growth(g.Order.Direction(), level)
		f = e.against(i, vanishes, g.Order, claimed)
		if power, found := s.logarithmicFactor(claimed); found && f.Verdict == evidence.Holds {
			if logs := power.against(g.Order, 0, 1, evidence.Exponent); logs.refutes() {
				f, f.note = logs, "powers of log "+e.Size+", once the claimed order is divided out"
			}
		}
		if f.Verdict == evidence.Holds && !vanishes && s.creepsPast(g.Order, claimed) {
			f.leaveUndecided("the ratio to the order grows as steadily as a logarithm")
		}
	}
	if f.refutes() && e.isShort() {
		f.leaveUndecided(stillMoving)
	}
	e.heedCaveats(&f, samples)
	f.constant = e.constant(s)
	f.Size, f.Ladder, f.samples = e.Size, s.rungs(e.sizes, samples), count
	return f
}

// against sets an exponent beside the claimed one.
func (e *rateExperiment) against(i interval, vanishes bool, order evidence.Relation, claimed float64) finding {
	top := math.Log(float64(e.sizes[len(e.sizes)-1]))
	if vanishes {
		i = around(-beyondEveryPower, 0, "the quantity vanishes")
	} else if e.Logs > 0 {
		i = i.widened(e.Logs / top).narrowedTo(i.narrowest().widened(min(e.Logs, 1) / top))
	}
	f, narrow, direction := i.against(order, claimed, 1, evidence.Exponent), i.narrowest(), order.Direction()
	f.note = "exponents of " + e.Size
	if f.Verdict != evidence.Holds {
		return f
	}
	// What the logarithms of the order would add to the exponent, if they were a power.
	const trustedLogs = 2
	borrowed := 0.0
	if rungs := len(e.sizes); e.growth.Logarithmic {
		borrowed = math.Log(e.times(e.sizes[rungs-1])/e.times(e.sizes[rungs/2])) / (top - math.Log(float64(e.sizes[rungs/2])))
	}
	switch clear := min(direction*(claimed-narrow.low), direction*(claimed-narrow.high)); {
	case vanishes:
		f.Resolution, f.severity = 0, math.Inf(-1)
	case claimed < 0 && direction >= 0 && narrow.high >= 0 && narrow.contains(claimed):
		f.leaveUndecided("a decay is claimed, and none has been seen")
	case clear > 0 && direction*borrowed-clear > trustedLogs/top:
		f.leaveUndecided("on this ladder the logarithms of the order could pass for a power")
	}
	return f
}

// byEnvelopes judges a closed form that oscillates: an upper bound by its peaks, and a lower one by its troughs.
func (e *rateExperiment) byEnvelopes(dense series, claimed float64) (worst finding) {
	for _, order := range []evidence.Relation{evidence.BigO, evidence.Omega} {
		if e.growth.Order == order || e.growth.Order == evidence.Theta {
			i, vanishes := dense.envelopeExponent(order.Direction(), e.growth.Exponent)
			if f := e.against(i, vanishes, order, claimed); worst.Verdict == "" || rank[f.Verdict] > rank[worst.Verdict] || f.Verdict == worst.Verdict && f.Resolution > worst.Resolution {
				worst = f
			}
		}
	}
	worst.relation = e.growth.Order
	return worst
}

// hasRaggedSlope reports whether the local exponents of a closed form go up and down, or it is zero now and then.
func (s series) hasRaggedSlope() bool {
	recent := s.span(max(s.last()-recentSteps-1, 0), s.last()+1)
	if zero := slices.Index(recent.y, 0); zero >= 0 {
		return slices.ContainsFunc(recent.y[zero:], func(y float64) bool { return y != 0 })
	}
	slopes := course{noise: 1e-3}
	for k := range recent.last() {
		slopes.x = append(slopes.x, recent.x[k])
		slopes.y = append(slopes.y, math.Log(math.Abs(recent.y[k+1]/recent.y[k]))/(recent.x[k+1]-recent.x[k]))
	}
	return slopes.turns() > 1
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
func (s series) growth(direction, level float64) (_ interval, vanishes bool) {
	if s.isExact() && s.y[s.last()] == 0 && s.y[s.last()-1] == 0 {
		return interval{}, true
	}
	// Logarithms need rungs that are clear of zero: those above the last one that is not.
	first := len(s.y)
	for first > 0 && math.Abs(s.y[first-1]) > 2*s.se[first-1] && s.y[first-1]*s.y[s.last()] > 0 {
		first--
	}
	if len(s.y)-first < 4 {
		return interval{undecided: true, method: "too few rungs are clear of zero"}, false
	}
	logs := series{s.x[first:], slices.Clone(s.y[first:]), slices.Clone(s.se[first:]), s.freedom, s.accuracy, s.hasLogs}
	for i, y := range logs.y {
		logs.y[i], logs.se[i] = math.Log(math.Abs(y)), logs.se[i]/math.Abs(y)
	}
	return logs.exponent(direction, level), false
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

// creepsPast reports whether a quantity over its order, or the reciprocal for a lower bound, rises with no sign of an end,
// on a ladder too short for logarithmicFactor to be sure.
func (s series) creepsPast(order evidence.Relation, exponent float64) bool {
	return s.x[s.last()] <= math.Log(defaultTop) && slices.ContainsFunc([]float64{1, -1}, func(direction float64) bool {
		ratio := s
		ratio.y, ratio.se = make([]float64, len(s.y)), make([]float64, len(s.y))
		for k, y := range s.y {
			ratio.y[k] = math.Exp(direction * (math.Log(math.Abs(y)) - exponent*s.x[k]))
			ratio.se[k] = ratio.y[k] * s.se[k] / math.Abs(y)
		}
		return direction != -order.Direction() && ratio.risesLikeALogarithm()
	})
}

func (s series) risesLikeALogarithm() bool {
	// The square root of a logarithm gains this much for each unit of log size.
	ofRoot := s.y[s.last()] / (2 * s.x[s.last()])
	if s.isExact() {
		c := s.course()
		return c.latestDecay() < nearlySteady && c.drifts[len(c.drifts)-1] > ofRoot
	}
	lower, upper := s.halves()
	early, _, earlyAt := lower.slope()
	late, lateError, lateAt := upper.slope()
	// A rise counts as ending only if it dies out faster than size^−1/3, since a transient at small sizes adds to its decay.
	return late > max(s.critical(narrowLevel)*lateError, ofRoot/2) && late > early*math.Exp(-(lateAt-earlyAt)/3)
}
