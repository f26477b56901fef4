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
	Name  string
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
		if findings[k].Verdict == Refuted && (findings[lead].Verdict != Refuted || findings[k].severity > findings[lead].severity) {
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
	s := newSeries(e.sizes, samples, part.InMean)
	rungs := s.rungs(e.sizes, samples)
	var i interval
	switch {
	case part.Bridge != nil:
		near, far := tabulate(part.Bridge, e.sizes), tabulate(part.Bridge, geometric(e.From, defaultTop, exactRungs))
		for rung := range rungs {
			rungs[rung].Bridge = &near.y[rung]
		}
		end, scale := far.exactLimit(), part.Scale
		if end.contains(0) {
			scale = cmp.Or(scale, 1)
		}
		i = s.bridged(near.y, end, scale, level)
	case part.Order > 0 && !s.isExact():
		i = s.expansion(part.Order, level)
	default:
		i = s.limit(level)
	}
	var mutation Mutation
	if k == 0 {
		mutation = e.mutation
	}
	f := i.againstValue(Equal, part.Limit, part.Scale, mutation)
	f.note = part.Name
	if f.Verdict != Refuted && !part.InMean && !s.isExact() {
		if spread, lasts := e.lastingSpread(s, samples, level); lasts {
			f, rungs = spread, spread.Ladder
		}
	}
	f.Part, f.Size, f.Ladder, f.samples = part.Name, e.Size, rungs, count
	return f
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
	if i.low <= roundingFloor(largest(centres.y)) {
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

// A Spectrum is a random set of points whose empirical distribution is claimed to converge to a law.
type Spectrum struct {
	Ladder
	// Sample returns the points of one trial. Their number must grow with the size.
	Sample func(size int, rng *rand.Rand) []float64
	// CDF is the distribution function of the claimed law.
	CDF func(x float64) float64
	// Transforms are compared besides the Kolmogorov distance, and are much sharper. The first sets the resolution.
	Transforms []Transform
}

// A Transform is the mean of a bounded continuous function F, which is claimed to tend to Limit.
type Transform struct {
	Part
	F func(x float64) float64
}

// LimitInLaw checks a [Spectrum] by transform and by distance.
func LimitInLaw(spectrum func(c *Case) Spectrum) Check {
	return newCheck(KindLimit, Extrapolated, jointLimits(func(c *Case) Sequences {
		s := spectrum(c)
		var parts []Part
		for _, transform := range s.Transforms {
			parts = append(parts, transform.Part)
		}
		return Sequences{Ladder: s.Ladder, Parts: append(parts, Part{Name: "Kolmogorov distance"}), Trial: func(size int, rng *rand.Rand) []float64 {
			points, values := s.Sample(size, rng), make([]float64, len(parts), len(parts)+1)
			for k, transform := range s.Transforms {
				for _, x := range points {
					values[k] += transform.F(x) / float64(len(points))
				}
			}
			return append(values, kolmogorov(points, s.CDF))
		}}
	}))
}

// kolmogorov is the largest distance between the two distribution functions, allowing each point its rounding
// error, so that an atom of the law is not missed by points a hair to its side.
func kolmogorov(points []float64, cdf func(float64) float64) float64 {
	sorted, n := slices.Sorted(slices.Values(points)), float64(len(points))
	blur, worst := math.Sqrt(epsilon)*cmp.Or(largest(points), 1), 0.0
	for i, x := range sorted {
		worst = max(worst, float64(i+1)/n-cdf(x+blur), cdf(x-blur)-float64(i)/n)
	}
	if worst > 1+math.Sqrt(epsilon) {
		panic("the distribution function leaves the range from 0 to 1")
	}
	return worst
}
