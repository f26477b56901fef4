package oracles

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// An experiment is one case of a statistical or extrapolated claim.
type experiment interface {
	// cases is how many experiments like this one a run should make.
	cases(r *run) int
	tasks() []Unit
	perform(task int, rng *rand.Rand) []float64
	// assess gives an interval that misses the true value with probability level, and sets it beside the claim.
	assess(data [][]float64, level float64) finding
}

// A finding is an Estimate with what the judge needs besides.
type finding struct {
	Estimate
	relation Relation
	samples  int
	// severity orders cases by how far they go against the claim, in half-widths of their interval.
	severity float64
	constant *float64
	note     string
	// others are the remaining parts of a claim with several.
	others []Estimate
}

// A study is a judge that draws a few cases and runs an experiment on each. A suspected refutation is
// confirmed on fresh seeds, shrunk, and confirmed again.
type study struct {
	// design draws the inputs of a case, and lays out an experiment of about that nominal cost.
	design func(c *Case, budget time.Duration) experiment
	budget time.Duration
	// onLadders tells costly cases, which are few and evenly drawn, from cheap ones.
	onLadders bool
}

const (
	// suspects is how many cases are followed up.
	suspects = 3
	// A cheap case is screened at screeningLevel, and then decided with confirmationBoost times the samples.
	screeningLevel    = 1e-3
	confirmationBoost = 16
	// shownEstimates bounds the evidence kept in a result.
	shownEstimates = 24
	// coarsest is the resolution past which a case says nothing.
	coarsest = 1
)

// levels splits the claim's false-alarm level. A ladder cannot afford a larger second run, so its two independent
// runs share the level; a cheap case spends all of it on the second.
func (s *study) levels(r *run, cases int) (screen, confirm float64) {
	if s.onLadders {
		return math.Sqrt(r.Level) / float64(max(cases, 1)), math.Sqrt(r.Level)
	}
	return screeningLevel, r.Level / (suspects + 1)
}

func (s *study) rehearse(c *Case) { s.design(c, s.budget) }

// set designs the experiment of one case. It returns none for a case outside the hypotheses.
func (s *study) set(r *run, o origin, budget time.Duration) (*Case, experiment, error) {
	var e experiment
	c := r.newCase(o)
	if _, err := c.play(func(c *Case) { e = s.design(c, budget) }); err != nil {
		return c, nil, &Failure{err.Error(), inputsOf(c.drawn)}
	}
	return c, e, nil
}

type studyWork struct {
	*study
	r      *run
	census Census
	cases  []plannedCase
	// each is the budget of one case.
	each time.Duration
	all  []Unit
}

type plannedCase struct {
	inputs Inputs
	// first and count locate its units.
	first, count int
}

// draw finds a case of the stratum that meets the hypotheses.
func (w *studyWork) draw(stratum int, census *Census) (*Case, experiment, error) {
	from := source{random: newRand(w.r.seed(forCases, stratum)), even: w.onLadders}
	for range 2 * hardlyEver {
		c, e, err := w.set(w.r, origin{source: from, stratum: stratum, stratified: true}, w.each)
		census.count(c, e != nil)
		if e != nil || err != nil {
			return c, e, err
		}
	}
	return nil, nil, nil
}

func (s *study) share(r *run) (*studyWork, int, error) {
	w := &studyWork{study: s, r: r, each: r.budget(s.budget)}
	count := 1
	// A stratum may be empty, and later inputs may depend on earlier ones.
	for stratum, found := 0, 0; stratum < 16 && found < 4; stratum++ {
		c, pilot, err := w.draw(stratum, &Census{})
		if err != nil {
			return nil, 0, err
		}
		if pilot == nil {
			continue
		}
		// Cases that cannot differ are better spent as one.
		count, found = max(count, c.strata), found+1
		if slices.ContainsFunc(c.drawn, func(d draw) bool { return !d.exhaustive && r.Set[d.name] == "" }) {
			// Whole rounds give every stratum as many cases.
			count = max(count, (pilot.cases(r)+c.strata-1)/c.strata*c.strata)
		}
	}
	w.each /= time.Duration(count)
	return w, count, nil
}

func (s *study) plan(r *run) (work, error) {
	w, count, err := s.share(r)
	if err != nil {
		return nil, err
	}
	for stratum := range count {
		c, e, err := w.draw(stratum, &w.census)
		if err != nil {
			return nil, err
		}
		if e == nil {
			continue
		}
		tasks := e.tasks()
		w.cases = append(w.cases, plannedCase{inputsOf(c.drawn), len(w.all), len(tasks)})
		w.all = append(w.all, tasks...)
	}
	return w, nil
}

func (w *studyWork) units() []Unit { return w.all }

func (w *studyWork) run(unit int) Outcome {
	at, _ := slices.BinarySearchFunc(w.cases, unit, func(p plannedCase, unit int) int { return cmp.Compare(p.first+p.count-1, unit) })
	planned := w.cases[at]
	// Each unit has its own experiment, so that a claim's closures need not be safe for concurrent use.
	c, e, err := w.set(w.r, origin{given: planned.inputs}, w.each)
	var data []float64
	if err == nil {
		data, err = perform(c, e, unit-planned.first, w.r.seed(forUnits, unit))
	}
	if failure, failed := errors.AsType[*Failure](err); failed {
		return Outcome{Failure: failure}
	}
	return Outcome{Data: data}
}

// perform runs one task. It returns no data if the claim discards the case on the way.
func perform(c *Case, e experiment, task int, seed uint64) (data []float64, err error) {
	_, err = c.play(func(*Case) { data = e.perform(task, newRand(seed)) })
	if err == nil && !allFinite(data) {
		err = errNotFinite
	}
	if err != nil {
		return nil, &Failure{err.Error(), inputsOf(c.drawn)}
	}
	return data, nil
}

// assess returns no finding for a case that was discarded on the way.
func assess(c *Case, e experiment, data [][]float64, level float64) (*finding, error) {
	if slices.ContainsFunc(data, func(d []float64) bool { return len(d) == 0 }) {
		return nil, nil
	}
	var f finding
	met, err := c.play(func(*Case) { f = e.assess(data, level) })
	if err == nil && !allFinite([]float64{f.Value, f.Low, f.High, f.Claimed}) {
		err = errNotFinite
	}
	if err != nil {
		return nil, &Failure{err.Error(), inputsOf(c.drawn)}
	}
	if !met {
		return nil, nil
	}
	f.Inputs = c.inputs()
	for i := range f.others {
		f.others[i].Inputs = f.Inputs
	}
	return &f, nil
}
