package oracles

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// A Sequence is a quantity that is claimed to converge as the size of its Ladder grows.
// It has either an Exact value or a random Trial at each size.
type Sequence struct {
	Ladder
	Exact func(size int) float64
	Trial func(size int, rng *rand.Rand) float64

	// Limit, Scale, InMean, Bridge and Order are those of a [Part].
	Limit  float64
	Scale  float64
	InMean bool
	Bridge func(size int) float64
	Order  float64
}

// A Part is one of several quantities that come from the same trials.
type Part struct {
	Name string
	// Limit may be infinite.
	Limit float64
	// Scale is the natural size against which a limit of zero is resolved. The default is 1.
	Scale float64
	// InMean claims that the expectation converges. Otherwise the claim is convergence in probability,
	// and the trials must also be seen to concentrate.
	InMean bool
	// Bridge is a deterministic equivalent of the trials at finite size that makes no use of Limit.
	// It is evaluated on the ladder, and then at sizes up to 10⁷.
	Bridge func(size int) float64
	// Order, where theory gives it, says that the finite-size corrections run in powers of size^−Order.
	Order float64
}

// Sequences are several quantities from the same trials. Any of them can refute the claim, and the first sets its resolution.
type Sequences struct {
	Ladder
	Exact func(size int) []float64
	Trial func(size int, rng *rand.Rand) []float64
	Parts []Part
}

// Limit checks a [Sequence]. Its function only draws inputs: the work belongs in Exact or Trial.
func Limit(sequence func(c *Case) Sequence) Check {
	return newCheck(KindLimit, Extrapolated, onLadders(func(c *Case, budget time.Duration) experiment {
		s := sequence(c)
		if s.Expansion != nil {
			return s.Expansion.ofLimit(s.Size, s.Limit, s.Scale, c.run.Mutation)
		}
		part := Part{Limit: s.Limit, Scale: s.Scale, InMean: s.InMean, Bridge: s.Bridge, Order: s.Order}
		return &limitExperiment{newAscent(c, s.Ladder, budget, s.Trial != nil, 1, single(s.Exact, s.Trial)), []Part{part}, c.run.Mutation}
	}))
}

// Limits checks [Sequences].
func Limits(sequences func(c *Case) Sequences) Check {
	return newCheck(KindLimit, Extrapolated, jointLimits(sequences))
}

func jointLimits(sequences func(*Case) Sequences) *study {
	return onLadders(func(c *Case, budget time.Duration) experiment {
		s := sequences(c)
		if s.Expansion != nil {
			return s.Expansion.ofLimit(s.Size, 0, 1, c.run.Mutation)
		}
		trial := s.Trial
		if trial == nil {
			trial = func(size int, _ *rand.Rand) []float64 { return s.Exact(size) }
		}
		return &limitExperiment{newAscent(c, s.Ladder, budget, s.Trial != nil, len(s.Parts), trial), s.Parts, c.run.Mutation}
	})
}

type limitExperiment struct {
	ascent
	parts    []Part
	mutation Mutation
}

func (e *limitExperiment) assess(data [][]float64, level float64) finding {
	findings := make([]finding, len(e.parts))
	lead := 0
	for k := range e.parts {
		findings[k] = e.assessPart(k, data, level/float64(len(e.parts)))
		if findings[k].refutes() && (!findings[lead].refutes() || findings[k].severity > findings[lead].severity) ||
			findings[k].disputed && findings[lead].Verdict == Holds {
			lead = k
		}
	}
	f := findings[lead]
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
	var mutation Mutation
	if k == 0 {
		mutation = e.mutation.onTrials(samples, part)
	}
	s := newSeries(e.sizes, samples, part.InMean)
	s.accuracy, s.hasLogs = e.Accuracy, e.Logs > 0
	rungs := s.rungs(e.sizes, samples)
	against := func(i interval) finding { return i.againstValue(Equal, part.Limit, part.Scale, mutation) }
	var f finding
	switch dense, irregular := e.denseSeries(data); {
	case irregular && (e.Wobbles || dense.oscillates() || s.course().startsAgain()):
		e.mutation.onTrials(slices.Collect(slices.Chunk(dense.y, 1)), part)
		f = e.oscillating(dense, part, against)
	case math.IsInf(part.Limit, 0):
		sign := math.Copysign(1, part.Limit)
		if !part.InMean {
			s = laggards(e.sizes, samples, sign)
		}
		if f = s.diverges(sign, level).againstInfinity(part.Limit); f.Verdict == Holds && (e.isShort() || e.Logs > 0 && !s.outrunsLogs(e.Logs, 1)) {
			f.leaveUndecided(stillMoving)
		}
	case part.Bridge != nil:
		near, far := tabulate(part.Bridge, e.sizes), tabulate(part.Bridge, geometric(e.From, defaultTop, exactRungs))
		for rung := range rungs {
			rungs[rung].Bridge = &near.y[rung]
		}
		end, scale := far.course().tail(wideTail), part.Scale
		if end.contains(0) {
			scale = cmp.Or(scale, 1)
		}
		f = against(s.bridged(near.y, end, scale, level))
	case part.Order > 0 && !s.isExact():
		f = against(s.expansion(part.Order, level))
	default:
		f = against(s.limit(level))
	}
	f.note = part.Name
	if !f.refutes() && !part.InMean && !s.isExact() && !math.IsInf(part.Limit, 0) {
		if spread, lasts := e.lastingSpread(s, samples, level); lasts {
			f, rungs = spread, spread.Ladder
		}
	}
	switch {
	case f.refutes() && (e.isShort() || e.Logs > 0 && e.sizes[len(e.sizes)-1] < defaultTop && s.isMoving(level)):
		f.leaveUndecided(stillMoving)
	case f.refutes() && !s.isExact() && math.IsInf(f.High-f.Low, 0) && part.Bridge == nil && f.note == part.Name && !s.growsLikeAPower():
		f.leaveUndecided("the quantity is moving away, but may yet turn")
	case f.Verdict == Holds && part.Limit == 0 && e.Logs > 0 && s.isMoving(level) && !s.outrunsLogs(e.Logs, -1):
		f.leaveUndecided(stillMoving)
	}
	e.heedCaveats(&f, samples)
	f.Part, f.Size, f.Ladder, f.samples = part.Name, e.Size, rungs, count
	return f
}

const stillMoving = "the ladder is too short to show the final course"

// oscillating judges a closed form by its dense rungs. One that is to diverge must do so at its worst.
func (e *limitExperiment) oscillating(dense series, part Part, against func(interval) finding) finding {
	i, lasts := dense.irregularLimit(cmp.Or(part.Scale, min(math.Abs(part.Limit), 1), 1))
	if math.IsInf(part.Limit, 0) {
		middle, upper := dense.thirds()
		sign := math.Copysign(1, part.Limit)
		worst := func(s series) float64 { return min(sign*slices.Min(s.y), sign*slices.Max(s.y)) }
		const outgrowing = 2
		if i.undecided = worst(upper) > worst(middle)+math.Abs(worst(middle))/100; worst(middle) > 0 && worst(upper) > outgrowing*worst(middle) && !e.isShort() {
			i = interval{value: part.Limit, low: part.Limit, high: part.Limit, method: "the least values of an oscillation"}
		}
		return i.againstInfinity(part.Limit)
	}
	if lasts {
		farthest := i.low
		if i.high-part.Limit > part.Limit-i.low {
			farthest = i.high
		}
		i = around(farthest, 0, i.method)
	} else if _, upper := dense.thirds(); e.Wobbles && upper.swing() > math.Sqrt(epsilon)*max(largest(upper.y), 1) {
		i.undecided, i.method = true, "an oscillation that may not die out"
	}
	return against(i)
}

// laggards returns the series of the quarter of the trials that lag most, since all must diverge.
func laggards(sizes []int, samples [][]float64, sign float64) series {
	lagging := make([][]float64, len(samples))
	for rung, values := range samples {
		sorted := slices.SortedFunc(slices.Values(values), func(a, b float64) int { return cmp.Compare(sign*a, sign*b) })
		lagging[rung] = sorted[:max(len(sorted)/4, 1)]
	}
	s, all := newSeries(sizes, lagging, true), newSeries(sizes, samples, false)
	if s.isExact() {
		return s
	}
	for rung := range s.se {
		s.se[rung] = max(2*s.se[rung], min(all.se[rung], 8*s.se[rung]))
	}
	return s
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
	if floor := math.Sqrt(epsilon) * largest(centres.y); i.narrowest().low <= floor {
		return finding{}, false
	}
	f := i.against(Equal, 0, 1, Absolute)
	f.note, f.Ladder = "the spread of the trials, which must vanish", s.rungs(e.sizes, deviations)
	return f, true
}

func tabulate(f func(size int) float64, sizes []int) series {
	samples := make([][]float64, len(sizes))
	for i, size := range sizes {
		if samples[i] = []float64{f(size)}; !allFinite(samples[i]) {
			panic(fmt.Sprintf("the bridge is not finite at size %d", size))
		}
	}
	return newSeries(sizes, samples, true)
}
