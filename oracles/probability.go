package oracles

import (
	"cmp"
	"math/rand/v2"
	"time"
)

// An Event is a statement about a probability: P(Occurs) Relation Bound.
type Event struct {
	// Occurs draws one sample.
	Occurs   func(rng *rand.Rand) bool
	Relation Relation
	Bound    float64
	// Cost is the nominal time of one sample, where that is well above 100 ns.
	Cost time.Duration
}

// Probability checks an [Event] with exact binomial bounds. A case whose bound says nothing (at most 1, at least 0) is not counted as a test.
func Probability(event func(c *Case) Event) Check {
	return newCheck(KindProbability, Statistical, sampling(func(c *Case, budget time.Duration) experiment {
		e := event(c)
		return &eventExperiment{e, newSampler(budget, e.Cost, e.Relation, 1), c.run.Mutation}
	}))
}

const (
	// samplingBudget is the nominal time of an expectation or a probability.
	samplingBudget = 300 * time.Millisecond
	cheapSample    = 100 * time.Nanosecond
	// screeningSamples is the number of samples that a case gets before there are more cases.
	screeningSamples = 4096
	minSampledCases  = 6
	// A bound often fails in a corner only. An equality seldom does, and is better served by larger samples.
	maxBoundCases, maxEqualityCases = 256, 32
	minSamples                      = 64
	nominalTask                     = 50 * time.Millisecond
	maxTasksOfOneStage              = 64
)

// A sampler is the part of an experiment that knows the cost of a sample and splits the samples into tasks.
type sampler struct {
	cost     time.Duration
	relation Relation
	// Each of count tasks draws perTask samples.
	count, perTask int
}

// newSampler makes the samples of a task a multiple of granule.
func newSampler(budget, cost time.Duration, relation Relation, granule int) sampler {
	cost = cmp.Or(cost, cheapSample)
	count := min(max(int(budget/nominalTask), 1), maxTasksOfOneStage)
	return sampler{cost, cmp.Or(relation, Equal), count, max(int(budget/cost)/count, minSamples, 2*granule) / granule * granule}
}

func (s sampler) cases(r *run) int {
	limit := maxBoundCases
	if s.relation == Equal {
		limit = maxEqualityCases
	}
	// Effort goes to samples, since they set the resolution.
	budget := time.Duration(float64(r.budget(samplingBudget)) / max(r.Effort, 1))
	return min(max(int(budget/s.cost)/screeningSamples, minSampledCases), limit)
}

func (s sampler) tasks() []Unit {
	units := make([]Unit, s.count)
	for i := range units {
		units[i].Cost = s.cost * time.Duration(s.perTask)
	}
	return units
}

func (s sampler) samples() int { return s.count * s.perTask }

func sampling(design func(*Case, time.Duration) experiment) *study {
	return &study{design: design, budget: samplingBudget}
}

type eventExperiment struct {
	Event
	sampler
	mutation Mutation
}

func (e *eventExperiment) perform(_ int, rng *rand.Rand) []float64 {
	hits := 0
	for range e.perTask {
		if e.Occurs(rng) {
			hits++
		}
	}
	return []float64{float64(hits)}
}

func (e *eventExperiment) assess(data [][]float64, level float64) finding {
	hits := 0.0
	for _, task := range data {
		hits += task[0]
	}
	relation, samples := e.relation, float64(e.samples())
	direction := relation.direction()
	if e.mutation != (Mutation{}) {
		// The probability moves, not the bound: a bound below zero would be refuted without a look at the samples.
		hits = min(max(hits+(e.Bound-e.mutation.move(relation, e.Bound, 1))*samples, 0), samples)
	}
	i := clopperPearson(hits, samples, level)
	if (direction > 0 && e.Bound >= 1) || (direction < 0 && e.Bound <= 0) {
		i.undecided, i.method = true, "the bound says nothing there"
	}
	f := i.against(relation, e.Bound, 1, Absolute)
	if f.Verdict == Holds {
		// A false probability is caught when it clears the bound by the width that the interval has there.
		there := clopperPearson(min(max(e.Bound, 0), 1)*samples, samples, level)
		f.Resolution = max(f.Resolution, direction*(e.Bound-i.value)+there.halfWidth())
	}
	if direction > 0 && e.Bound > 0 && !i.undecided {
		f.constant = new(i.value / e.Bound)
	}
	f.samples = e.samples()
	return f
}
