package exact

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

const (
	// exactBudget is the nominal time that an exact claim gets for drawing cases. A bound gets as much again to climb.
	exactBudget = 40 * time.Millisecond
	// exactUnits is the least number of independent searches. The poorest of them sets a bound's resolution.
	exactUnits    = 4
	maxExactUnits = 256
	minUnitCases  = 8
	// One case in farShare lies far out, if there is a precise evaluation.
	farShare = 10
	// measuredCases is how many cases of a unit have their rounding measured although they look fine.
	measuredCases = 4
	// casesAfterViolation is how long a search goes on for a worse violation.
	casesAfterViolation = 24
	// worseningBudget bounds the precise evaluations of a unit that has a violation already.
	worseningBudget = 8 * exactBudget
	// A finite domain is enumerated if that takes at most this many times the budget, since it settles the claim.
	enumerationBoost = 16
	// regionTests is how many undefined cases of a unit have their neighbours tried.
	regionTests = 24
	// largestBatch is the number of cases whose calls to code travel together.
	largestBatch = 64
)

// farDecades are the reaches of far cases. Most mistakes show within the first, and the last is nearly that of float64.
var farDecades = [...]float64{8, 32, 8, 32, 32, 8, 32, 280}

type exactWork struct {
	*Comparison
	r *run.Run
	// cases is per unit.
	cases, count int
	// domain estimates the number of cases that there are, and entries that of integers in one, if all inputs are.
	domain  float64
	entries int
}

func (q *Comparison) Plan(r *run.Run) (run.Work, error) {
	count := min(max(exactUnits, int(r.Effort)), maxExactUnits)
	cases := int(r.Budget(exactBudget)/r.EvaluationCost) / count
	w := &exactWork{Comparison: q, r: r, cases: max(cases, int(minUnitCases*max(1, r.Effort*exactUnits/float64(count)))), count: count}
	w.domain, w.entries = r.CountCases()
	return w, nil
}

func (w *exactWork) isBound() bool { return w.Relation != evidence.Equal }

func (w *exactWork) climbs() bool { return w.isBound() || w.Guided || w.Within > 0 && w.Tested == nil }

func (w *exactWork) enumerates() bool { return w.domain <= enumerationBoost*float64(w.cases*w.count) }

func (w *exactWork) Units() []run.Unit {
	cases := float64(w.cases)
	switch {
	case w.enumerates():
		cases = w.domain/float64(w.count) + 1
	case w.climbs():
		cases *= float64(1 + max(w.Climb, 1))
	}
	return slices.Repeat([]run.Unit{{Cost: time.Duration(cases) * w.r.EvaluationCost}}, w.count)
}

// A searcher is the state of one unit.
type searcher struct {
	*exactWork
	run.Search
	rng *rand.Rand
	// starts are the cases from which a climb may begin.
	starts   []*evaluation
	tightest *evaluation
	// The nominal time that has gone to cases, and to precise evaluations of suspects, of far cases and of others.
	spent, onSuspects, onFar, onOthers time.Duration
	regionsTested                      int
	failure                            *evidence.Failure
}

func (w *exactWork) Run(unit int) run.Outcome {
	s := &searcher{exactWork: w, rng: draw.NewRand(w.r.SeedFor(draw.ForUnits, unit))}
	switch {
	case w.enumerates():
		s.Exhaustive = s.enumerate(unit, 0, 4*enumerationBoost*w.cases*w.count)
	case w.entries > 0:
		// Coincidences among integers are likeliest among the smallest.
		s.enumerate(unit, max(int(math.Pow(float64(w.cases*w.count), 1/float64(w.entries))), 2), w.cases)
		s.spent = 0
	}
	if !s.Exhaustive && s.failure == nil {
		s.drawCases(unit)
	}
	if s.failure != nil {
		return run.Outcome{Failure: s.failure}
	}
	if w.climbs() && !s.Exhaustive && len(s.starts) > 0 {
		evaluations := w.cases * max(w.Climb, 1)
		if s.Worst != nil {
			evaluations = w.cases / 4
		}
		if s.Worst == nil || w.Precise == nil {
			s.onSuspects = 0
		}
		w.climb(w.r, s.starts, evaluations, s.rng, func(peak *evaluation) bool { return s.consider(peak) && s.Margin > plainViolation })
	}
	if w.isBound() {
		s.resolveBound()
	}
	return run.Outcome{Search: &s.Search}
}

func (s *searcher) budget() time.Duration { return time.Duration(s.cases) * s.r.EvaluationCost }

// enumerate goes through this unit's share of the cases, with at most that many values of each integer unless most is 0.
// It reports whether it reached the end.
func (s *searcher) enumerate(unit, most, limit int) (complete bool) {
	o := &draw.Odometer{Digits: []int{unit}, Stride: s.count, Most: most}
	for i, wanted := 0, limit; i < wanted; i++ {
		e := s.evaluate(s.r, draw.Origin{Source: draw.Source{Odometer: o, Random: s.rng}})
		if !o.Valid(unit) {
			return !o.Escaped
		}
		if s.take(e, false) {
			wanted = min(wanted, i+casesAfterViolation)
		}
		if s.failure != nil || o.Escaped {
			return false
		}
		if !o.Advance() {
			return true
		}
	}
	return false
}

func (s *searcher) drawCases(unit int) {
	// Discarded cases are replaced, up to the point where the hypotheses count as hardly ever met.
	last := max(10*s.cases, 2*draw.HardlyEver)
	var ahead []*evaluation
	for i := 0; i < last && s.failure == nil && (s.spent < s.budget() || s.Cases < minUnitCases && s.spent < 16*s.budget()); i++ {
		if len(ahead) == 0 {
			ahead = s.drawAhead(unit, i)
		}
		if e := ahead[0]; s.take(e, e.Origin().Source.Decades > 0) {
			last = min(last, i+casesAfterViolation)
		}
		ahead = ahead[1:]
	}
}

// drawAhead returns the next case, or a batch of them if they call code. Batches grow, so that few calls are wasted.
func (s *searcher) drawAhead(unit, first int) []*evaluation {
	if !s.calls() {
		return []*evaluation{s.drawCase(unit, first, s.rng, nil)}
	}
	batch := make([]*evaluation, min(1+first/2, largestBatch))
	external.Together(len(batch), func(k int, call external.Caller) {
		batch[k] = s.drawCase(unit, first+k, draw.NewRand(s.r.SeedFor(draw.ForUnits, unit, first+k)), call)
	})
	return batch
}

func (s *searcher) drawCase(unit, i int, rng *rand.Rand, call external.Caller) (e *evaluation) {
	if i%draw.RapidShare == 0 {
		draw.ExploreWithRapid(s.r.SeedFor(draw.ForCases, unit, i)>>33|1, func(from draw.Source) { e = s.evaluate(s.r, draw.Origin{Source: from, Caller: call}) })
		return e
	}
	from := draw.Source{Random: rng, Landmarks: s.Landmarks}
	if i%farShare == 1 && s.Precise != nil && !s.Moderate && s.Worst == nil && s.onFar < s.budget()/4 {
		from.Decades = min(farDecades[(i/farShare+unit)%len(farDecades)], cmp.Or(s.Decades, math.Inf(1)))
	}
	return s.evaluate(s.r, draw.Origin{Source: from, Caller: call})
}

// take counts and judges a case, and reports whether it is the worst violation so far.
func (s *searcher) take(e *evaluation, far bool) (worst bool) {
	if e.err != nil {
		s.failure = s.failureOf(e)
		return false
	}
	s.measureDigits(e, far)
	// The precise evaluation may yet find the case out of range.
	defer func() { s.Count(e.Case, e.met) }()
	if e.IsUndefined() && s.regionsTested < regionTests+s.Cases/draw.HardlyEver {
		s.regionsTested++
		s.NoteRegion(s.r.Dealer, e.Case, func(c *draw.Case) { s.Sides(c) })
	}
	if far {
		s.onFar += e.Charged()
		// Rounding can hide a violation as well as fake one, and far out it mostly does one or the other.
		return e.met && (s.suspicious(e) || s.onFar < s.spent/8) && s.keep(e, s.decide(e, &s.onFar))
	}
	if s.spent += e.Charged(); !e.met {
		s.spent += s.r.EvaluationCost / 10
		return false
	}
	s.spent += s.r.EvaluationCost
	if worst = s.consider(e); e.met {
		s.sample(e)
	}
	return worst
}

// decide is violation, with its time charged to an account.
func (s *searcher) decide(e *evaluation, account *time.Duration) *evidence.Counterexample {
	before := e.Charged()
	violation := s.violation(s.r, e)
	*account += e.Charged() - before + s.r.EvaluationCost
	return violation
}

// sample takes the statistics of a case that was not climbed to.
func (s *searcher) sample(e *evaluation) {
	if e.scale > 0 {
		s.Informative++
	}
	if s.climbs() && e.scale > 0 && !s.isFlat(e) && len(s.starts) < max(s.cases, minUnitCases) {
		s.starts = append(s.starts, e)
	}
	if !s.isBound() {
		s.measureIdentity(e)
	} else if e.scale > 0 {
		s.countSlack(-e.margin())
	}
	share := s.spent / 8
	if s.enumerates() {
		share = 2 * s.budget()
	}
	if s.Precise != nil && s.Worst == nil && !e.settled && s.onOthers <= share {
		s.keep(e, s.decide(e, &s.onOthers))
	}
}

// consider judges a case, and reports whether it is the worst violation so far. Once suspects that came to nothing
// have taken as long as the cases, it asks only about those that the measured rounding does not explain.
func (s *searcher) consider(e *evaluation) bool {
	suspect := s.suspicious(e) && (s.Worst == nil || e.margin() > s.Margin && (s.Precise == nil || e.Charged()+s.onSuspects < worseningBudget))
	patience := s.budget()
	if s.enumerates() || e.Origin().Source.Rapid != nil {
		patience *= 4
	}
	if suspect && (s.onSuspects < patience || e.excess > s.allowance(s.r, e)) && s.keep(e, s.decide(e, &s.onSuspects)) {
		s.noteConstant(e)
		return true
	}
	if s.isBound() && e.met && e.scale > 0 && e.excess <= s.floor(e.scale) {
		s.noteConstant(e)
		if s.tightest == nil || e.margin() > s.tightest.margin() {
			s.tightest = e
		}
	}
	return false
}

func (s *searcher) keep(e *evaluation, violation *evidence.Counterexample) bool {
	worse := violation != nil && (s.Worst == nil || e.margin() > s.Margin)
	if worse {
		s.Worst, s.Margin = violation, e.margin()
	}
	return worse
}
