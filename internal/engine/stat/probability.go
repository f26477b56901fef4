package stat

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// Events is a statement about a function of a few probabilities, which must be monotone in each.
type Events struct {
	Count    int
	Occur    func(rng *rand.Rand, occurs []bool)
	Sides    func(probabilities []float64) (left, right float64)
	Relation evidence.Relation
	Cost     time.Duration
	Scored   *Scored
	// Bound is not nil for a lone probability. Floor, if not 0, is the least probability that is to be resolved.
	Bound *float64
	Floor float64
}

// Probabilities is the judge of events.
func Probabilities(events func(*draw.Case) Events) run.Judge {
	return sampling(func(c *draw.Case, budget time.Duration, mutation run.Mutation) experiment {
		e := events(c)
		e.Floor = cmp.Or(e.Floor, leastProbability)
		return &eventExperiment{e, newSampler(budget, e.Cost, e.Relation, 1), mutation}
	})
}

const (
	// A draw by its scores costs about scoredCost plain ones.
	scoredCost = 2
	// mostScoredCases leaves a bound the time to follow its rare events.
	mostScoredCases = 64
)

type eventExperiment struct {
	Events
	sampler
	mutation run.Mutation
}

func (e *eventExperiment) cases(r *run.Run) int {
	if e.Scored != nil {
		return min(e.sampler.cases(r), int(mostScoredCases*math.Sqrt(max(r.Effort, 1))))
	}
	return e.sampler.cases(r)
}

func (e *eventExperiment) hitsIn(rng *rand.Rand, draws int) []float64 {
	hits, occurs := make([]float64, e.Count), make([]bool, e.Count)
	for range draws {
		e.Occur(rng, occurs)
		for k, hit := range occurs {
			if hit {
				hits[k]++
			}
		}
	}
	return hits
}

func (e *eventExperiment) glimpse(rng *rand.Rand, draws int) float64 {
	p, direction := e.hitsIn(rng, draws), e.relation.Direction()
	for k, hits := range p {
		// Less its standard error, or the search would run to where the bound is too small for any draw to show.
		p[k] = (hits - direction*math.Sqrt(min(hits, float64(draws)-hits))) / float64(draws)
	}
	left, right := e.Sides(p)
	if e.Bound != nil && left+right > 1 {
		return direction * (left - right) / (2 - left - min(right, 1) + 1/float64(draws))
	}
	return direction * (left - right) / (math.Abs(left) + math.Abs(right) + math.SmallestNonzeroFloat64)
}

// perform returns the hits of each event. The first task goes on with the results of splitting for the rare ones.
func (e *eventExperiment) perform(task int, rng *rand.Rand) []float64 {
	data := e.hitsIn(rng, e.perTask)
	for k := 0; k < e.Count && task == 0 && e.Scored != nil; k++ {
		hits, samples := data[k], float64(e.perTask)
		complement := hits > samples/2
		if min(hits, samples-hits)*float64(e.count) >= fewHits {
			continue
		}
		floor := e.Floor / belowFloor
		if e.Bound != nil {
			// Only the side of the bound matters, and often the plain draws have settled that.
			i, room := clopperPearson(hits, samples, screeningLevel*screeningLevel), *e.Bound
			if complement {
				room = 1 - room
			}
			if !i.contains(*e.Bound) || room < 0 {
				continue
			}
			floor = max(floor, room/belowBound)
		}
		for _, reached := range e.Scored.split(k, complement, floor, e.samples()/scoredCost, rng) {
			data = append(data, float64(k), reached[0], reached[1])
		}
	}
	return data
}

// An estimated probability has an interval, and another for the lesser of it and its complement.
type estimated struct{ of, lesser interval }

func (e *eventExperiment) estimate(k int, data [][]float64, level float64) estimated {
	hits, samples := 0.0, float64(e.samples())
	for _, task := range data {
		hits += task[k]
	}
	lesser, complement := clopperPearson(min(hits, samples-hits), samples, level), data[0][k] > float64(e.perTask)/2
	var lows, highs []float64
	for rest := data[0][e.Count:]; len(rest) > 0; rest = rest[3:] {
		if int(rest[0]) == k {
			lows, highs = append(lows, rest[1]), append(highs, rest[2])
		}
	}
	if len(lows) == 0 {
		complement = hits > samples/2
	} else if split := splitInterval(lows, highs, level); split.low < lesser.high && lesser.low < split.high {
		split.low, split.high = max(split.low, lesser.low), min(split.high, lesser.high)
		lesser = split
	}
	if !complement {
		return estimated{lesser, lesser}
	}
	return estimated{interval{value: 1 - lesser.value, low: 1 - lesser.high, high: 1 - lesser.low, method: lesser.method}, lesser}
}

func (p estimated) resolved() bool { return p.lesser.high <= resolvedRatio*p.lesser.low }

func (e *eventExperiment) assess(data [][]float64, level float64) (f finding) {
	if e.Bound != nil {
		f = e.assessLone(data, level)
	} else {
		f = e.assessJointly(data, level)
	}
	f.samples = e.samples()
	return f
}

func (e *eventExperiment) assessLone(data [][]float64, level float64) finding {
	bound, direction := *e.Bound, e.relation.Direction()
	p, usual := e.estimate(0, data, level), e.estimate(0, data, screeningLevel)
	i := p.of.narrowedTo(usual.of)
	if e.mutation != (run.Mutation{}) {
		// The probability moves, not the bound: a bound below zero would be refuted without a look at the samples.
		hits := min(max(i.value+bound-e.mutation.Move(e.relation, bound, 1), 0), 1) * float64(e.samples())
		i = clopperPearson(hits, float64(e.samples()), level)
	}
	f := i.against(e.relation, bound, 1, evidence.Absolute)
	f.unseen = direction > 0 && i.value == 0 || direction < 0 && i.value == 1
	if direction > 0 && bound > 0 {
		f.constant = new(i.value / bound)
	}
	room := min(bound, 1-bound)
	switch {
	case direction > 0 && bound >= 1, direction < 0 && bound <= 0:
		f.Verdict, f.Resolution, f.Method, f.trivial, f.constant = evidence.Holds, 0, "the bound says nothing there", true, nil
	case f.Verdict != evidence.Holds:
	case !usual.of.contains(bound) || usual.resolved() || room == 0:
		// A false probability is caught when it clears the bound by the width that the interval has there.
		there := clopperPearson(min(max(bound, 0), 1)*float64(e.samples()), float64(e.samples()), level)
		f.Resolution = max(f.Resolution, direction*(bound-i.value)+there.halfWidth())
	case room < e.Floor && e.isBelowFloor(usual):
		f.outOfRange = e.bothTooSmall()
	default:
		f.leaveUndecided(tooRare)
	}
	return f
}

const tooRare = "the event is too rare for the samples"

func (e *eventExperiment) isBelowFloor(p estimated) bool {
	return p.lesser.value < e.Floor && p.lesser.high < resolvedRatio*e.Floor
}

func (e *eventExperiment) bothTooSmall() string {
	return strings.Replace(fmt.Sprintf("probabilities below %g", e.Floor), "e-0", "e-", 1)
}

// assessJointly takes the range of the sides over the corners of the probabilities' intervals.
func (e *eventExperiment) assessJointly(data [][]float64, level float64) finding {
	gapAt := func(level float64) (gap interval, right float64, estimates []estimated) {
		centre := make([]float64, e.Count)
		for k := range centre {
			estimates = append(estimates, e.estimate(k, data, level/float64(e.Count)))
			// An event that was never drawn has no estimate to divide by.
			centre[k] = cmp.Or(estimates[k].of.value, estimates[k].of.high/2)
		}
		left, right := e.Sides(centre)
		gap = around(left, float.RoundingFloor(math.Abs(left)), estimates[0].of.method)
		for corner := range 1 << e.Count {
			for k, p := range estimates {
				centre[k] = []float64{max(p.of.low, 1e-100), min(p.of.high, 1-float.Epsilon)}[corner>>k&1]
			}
			l, r := e.Sides(centre)
			gap.low, gap.high = min(gap.low, right+l-r), max(gap.high, right+l-r)
		}
		return gap, right, estimates
	}
	wide, right, _ := gapAt(level)
	usual, _, estimates := gapAt(screeningLevel)
	f := wide.narrowedTo(usual).againstValue(e.relation, right, 0, e.mutation)
	if f.Verdict == evidence.Refuted || !usual.contains(right) {
		return f
	}
	for _, p := range estimates {
		switch {
		case p.resolved() || p.lesser.high < negligibleComplement*p.of.low:
		case e.isBelowFloor(p):
			f.outOfRange = e.bothTooSmall()
		default:
			f.leaveUndecided(tooRare)
		}
	}
	return f
}
