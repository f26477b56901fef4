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
	Order                         evidence.Relation
	Exponent                      float64
	Times                         func(size int) float64
	Logarithmic, InMean, Attained bool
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
		e := &rateExperiment{newLadderWork(c, g.Quantity, 1, budget), g, mutation}
		e.irregular = func(sizes []int, values []float64) bool {
			return e.overOrder(e.exactSeries(sizes, values), sizes).hasRaggedSlope()
		}
		return e
	})
}

type rateExperiment struct {
	ladderWork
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
	f.constant, f.attained = e.constant(s), g.Attained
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
			f := e.against(i, vanishes, order, claimed)
			if coarser := f.Verdict == worst.Verdict && f.Resolution > worst.Resolution; worst.Verdict == "" || rank[f.Verdict] > rank[worst.Verdict] || coarser {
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
	slopes := course{noise: raggedSlope}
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
