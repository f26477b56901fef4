package stat

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// Part is as in package oracles.
type Part struct {
	Name   string
	Limit  float64
	Scale  float64
	InMean bool
	Bridge func(size int) float64
	Order  float64
}

// roundingScale is the size beside which a tiny movement is taken for rounding.
func (p Part) roundingScale() float64 { return cmp.Or(p.Scale, min(math.Abs(p.Limit), 1), 1) }

// Limits is the judge of some quantities from the same trials, with a part for each. An expansion is that of the first.
func Limits(sequences func(*draw.Case) (Quantity, []Part)) run.Judge {
	return onLadders(func(c *draw.Case, budget time.Duration, mutation run.Mutation) experiment {
		q, parts := sequences(c)
		if expansion := q.Formula.Expansion; expansion != nil {
			return expansion.ofLimit(q.Size, parts[0], mutation)
		}
		return &limitExperiment{ladderWork: newLadderWork(c, q, len(parts), budget), parts: parts, mutation: mutation, cloud: q.Cloud}
	})
}

type limitExperiment struct {
	ladderWork
	parts    []Part
	mutation run.Mutation
	cloud    *Cloud
	// placed says that it has been extended.
	placed bool
}

func (e *limitExperiment) assess(data [][]float64, level float64) finding {
	data, histogram := e.withoutHistogram(data)
	findings := make([]finding, len(e.parts))
	lead := 0
	for k := range e.parts {
		findings[k] = e.assessPart(k, data, level/float64(len(e.parts)))
		if findings[k].refutes() && (!findings[lead].refutes() || findings[k].severity > findings[lead].severity) ||
			findings[k].disputed && findings[lead].Verdict == evidence.Holds {
			lead = k
		}
	}
	f := findings[lead]
	f.Histogram = histogram
	f.aims = e.Formula.Aims && !e.isExact() && f.ResolutionUnit == evidence.Relative
	for k, other := range findings {
		if k != lead && len(f.others) < 4 {
			f.others = append(f.others, other.Estimate)
		}
	}
	return f
}

func (e *limitExperiment) assessPart(k int, data [][]float64, level float64) finding {
	part := e.parts[k]
	samples, count := e.samplesOf(k, data)
	var mutation run.Mutation
	if k == 0 {
		mutation = e.mutation.OnTrials(samples, part.Limit, part.Scale)
	}
	s := newSeries(e.sizes, samples, part.InMean)
	s.accuracy, s.hasLogs = e.Accuracy, e.Logs > 0
	rungs := s.rungs(e.sizes, samples)
	against := func(i interval) finding { return i.againstValue(evidence.Equal, part.Limit, part.Scale, mutation) }
	var f finding
	switch dense, irregular := e.denseSeries(data); {
	case irregular && (e.Formula.Wobbles || dense.oscillates() || s.course().startsAgain()):
		e.mutation.OnTrials(slices.Collect(slices.Chunk(dense.y, 1)), part.Limit, part.Scale)
		f = e.oscillating(dense, part, against)
	case math.IsInf(part.Limit, 0):
		sign := math.Copysign(1, part.Limit)
		if !part.InMean {
			s = laggards(e.sizes, samples, sign)
		}
		f = s.diverges(sign, level).againstInfinity(part.Limit)
		if mayBeLogs := e.Logs > 0 && !s.outrunsLogs(e.Logs, 1); f.Verdict == evidence.Holds && (e.isShort() || mayBeLogs) {
			f.leaveUndecided(stillMoving)
		}
	case part.Bridge != nil:
		onward := geometric(e.From, defaultTop, exactRungs)
		near, far := tabulate(part.Bridge, e.sizes), tabulate(part.Bridge, onward)
		for rung := range rungs {
			rungs[rung].Bridge = &near.y[rung]
		}
		end, scale := far.course().tail(wideTail), part.Scale
		if end.contains(0) {
			scale = cmp.Or(scale, 1)
		}
		f = against(s.bridged(near.y, end, scale, level))
		for k, size := range onward {
			if size > e.sizes[len(e.sizes)-1] {
				f.Onward = append(f.Onward, evidence.Span{Size: size, Bridge: far.y[k]})
			}
		}
	case part.Order > 0 && !s.isExact():
		f = against(s.expansion(part.Order, level))
	default:
		f = against(s.limitNarrowedBy(e.sharpest(s, samples, data), level))
		if f.Verdict == evidence.Holds && s.isExact() && s.course().hasJustTurnedFrom(part.Limit, part.roundingScale()) {
			f.leaveUndecided("the quantity has just turned away from the limit")
		}
	}
	f.note = part.Name
	if !f.refutes() && !part.InMean && !s.isExact() && !math.IsInf(part.Limit, 0) {
		if spread, lasts := e.lastingSpread(s, samples, level); lasts {
			f, rungs = spread, spread.Ladder
		}
	}
	e.doubtTheCourse(&f, s, part, level)
	e.heedCaveats(&f, samples)
	f.Part, f.Size, f.Ladder, f.samples = part.Name, e.Size, rungs, count
	return f
}

// sharpest returns the series from which the narrow interval of some samples is fitted.
func (e *limitExperiment) sharpest(plain series, samples, data [][]float64) series {
	s, controls := plain, make([][][]float64, len(e.Formula.Controls))
	for k := range controls {
		controls[k], _ = e.samplesOf(len(e.parts)+k, data)
	}
	if len(controls) > 0 && !plain.isExact() {
		if s = controlled(e.sizes, samples, controls, e.parts[0].InMean); s.isExact() {
			s = plain
		}
		for rung, se := range plain.se {
			s.se[rung] = max(s.se[rung], se/mostControlGain)
		}
	}
	s.placed, s.regular = e.placed, e.Formula.Regular && !s.isExact() && plain.concentrates(samples)
	return s
}

// doubtTheCourse takes back a verdict that a logarithm or a hump beyond the ladder could overturn.
func (e *limitExperiment) doubtTheCourse(f *finding, s series, part Part, level float64) {
	logsMove := e.Logs > 0 && s.isMoving(level)
	endsEarly := e.sizes[len(e.sizes)-1] < defaultTop
	// The finding is about the trials' centre, and its interval is open on the side toward which they move.
	movingAway := !s.isExact() && part.Bridge == nil && f.note == part.Name && math.IsInf(f.High-f.Low, 0)
	switch {
	case f.refutes() && (e.isShort() || logsMove && endsEarly):
		f.leaveUndecided(stillMoving)
	case f.refutes() && movingAway && !s.growsLikeAPower():
		f.leaveUndecided("the quantity is moving away, but may yet turn")
	case f.Verdict == evidence.Holds && part.Limit == 0 && logsMove && !s.outrunsLogs(e.Logs, -1):
		f.leaveUndecided(stillMoving)
	}
}

const stillMoving = "the ladder is too short to show the final course"

// oscillating judges a closed form by its dense rungs. One that is to diverge must do so at its worst.
func (e *limitExperiment) oscillating(dense series, part Part, against func(interval) finding) finding {
	i, lasts := dense.irregularLimit(part.roundingScale())
	if math.IsInf(part.Limit, 0) {
		return dense.divergesAtItsWorst(part.Limit, i, e.isShort())
	}
	if lasts {
		farthest := i.low
		if i.high-part.Limit > part.Limit-i.low {
			farthest = i.high
		}
		i = around(farthest, 0, i.method)
	} else if _, upper := dense.thirds(); e.Formula.Wobbles && upper.swing() > math.Sqrt(float.Epsilon)*max(float.Largest(upper.y), 1) {
		i.undecided, i.method = true, "an oscillation that may not die out"
	}
	return against(i)
}

// lastingSpread looks for trials that never concentrate, whatever their centre does.
func (e *limitExperiment) lastingSpread(centres series, samples [][]float64, level float64) (finding, bool) {
	deviations := make([][]float64, len(samples))
	for rung, values := range samples {
		for _, x := range values {
			deviations[rung] = append(deviations[rung], math.Abs(x-centres.y[rung]))
		}
	}
	s := newSeries(e.sizes, deviations, false)
	i := s.limit(level)
	// Rounding grows with the size, so a spread of its order is no spread.
	if floor := math.Sqrt(float.Epsilon) * float.Largest(centres.y); i.narrowest().low <= floor {
		return finding{}, false
	}
	f := i.against(evidence.Equal, 0, 1, evidence.Absolute)
	f.note, f.Ladder = "the spread of the trials, which must vanish", s.rungs(e.sizes, deviations)
	return f, true
}
