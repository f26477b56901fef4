// Package stat judges expectations, probabilities, rates and limits, by intervals from samples and ladders.
package stat

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// An experiment is one case of a statistical or extrapolated claim.
type experiment interface {
	// cases is how many experiments like this one a run should make.
	cases(r *run.Run) int
	// triesEnds says that some of them should lie at the ends of the ranges.
	triesEnds() bool
	tasks() []run.Unit
	perform(task int, rng *rand.Rand) []float64
	// assess gives an interval that misses the true value with probability level, and sets it beside the claim.
	assess(data [][]float64, level float64) finding
}

// A finding is an Estimate with what the judge needs besides.
type finding struct {
	evidence.Estimate
	relation evidence.Relation
	samples  int
	// severity orders cases by how far they go against the claim, in half-widths of their interval.
	severity float64
	constant *float64
	note     string
	// others are the remaining parts of a claim with several.
	others []evidence.Estimate
	// disputed marks a claim that lies between the narrow interval and the wide one.
	disputed bool
	// trivial marks a bound that says nothing in this case, and outOfRange a case beyond what sampling can reach.
	trivial    bool
	outOfRange string
	// unseen says that no draw went the way that could violate a bound on a probability.
	unseen bool
	// budget is the nominal time that the case was given, and final says that more would change nothing.
	budget time.Duration
	final  bool
	// hidden is the largest violation that could have passed, in the unit of the resolution.
	hidden float64
	// attained marks a bound whose order is attained, so that the case is as telling as one of an equality.
	attained bool
	// aims says that it is worth sharpening although no resolution was asked for.
	aims bool
	// record is set for a case that can be given more trials, and keep those that it has.
	record *record
}

// A record is an experiment with the data of its tasks so far.
type record struct {
	c    *draw.Case
	e    *limitExperiment
	data [][]float64
}

// A design draws the inputs of a case, and lays out an experiment of about that nominal cost.
type design func(c *draw.Case, budget time.Duration, m run.Mutation) experiment

// A study is a judge that draws some cases and runs an experiment on each. An undecided case gets more time.
// A suspected refutation is confirmed on fresh seeds, shrunk, and confirmed again.
type study struct {
	design design
	budget time.Duration
	// onLadders tells costly cases, which are few and evenly drawn, from cheap ones.
	onLadders bool
}

// levels splits the claim's false-alarm level. A ladder cannot afford a larger second run, so its two independent
// runs share the level; a cheap case spends all of it on the second.
func (s *study) levels(r *run.Run, cases int) (screen, confirm float64) {
	if s.onLadders {
		return math.Sqrt(r.Level) / float64(max(cases, 1)), math.Sqrt(r.Level)
	}
	return screeningLevel, r.Level / (suspects + 1)
}

func (s *study) DrawInputs(c *draw.Case) { s.design(c, s.budget, run.Mutation{}) }

// set designs the experiment of one case. It returns none for a case outside the hypotheses.
func (s *study) set(r *run.Run, o draw.Origin, budget time.Duration) (*draw.Case, experiment, error) {
	var e experiment
	o.Effort = r.Effort
	c, met, err := r.Attempt(o, func(c *draw.Case) { e = s.design(c, budget, r.Mutation) })
	if err != nil {
		return c, nil, &evidence.Failure{Message: err.Error(), Inputs: draw.InputsOf(c.Drawn())}
	} else if !met {
		return c, nil, nil
	}
	return c, e, nil
}

type studyWork struct {
	*study
	r *run.Run
	// census counts the cases that were discarded while planning, and planned the others.
	census, planned draw.Census
	cases           []plannedCase
	// each is the budget of one case.
	each time.Duration
	all  []run.Unit
	// pilot is a typical experiment. scouts counts the last units, which search for further cases.
	pilot  experiment
	scouts int
	// exhaustive says that the cases are all that there are.
	exhaustive bool
}

type plannedCase struct {
	inputs evidence.Inputs
	// first and count locate its units.
	first, count int
}

// draw finds a case of the stratum that meets the hypotheses.
func (w *studyWork) draw(stratum int, from draw.Source, census *draw.Census) (*draw.Case, experiment, error) {
	from.Random = draw.NewRand(w.r.SeedFor(draw.ForCases, stratum))
	for attempt := range 2 * draw.HardlyEver {
		// The ends of the ranges may all lie outside the hypotheses.
		from.Ends = from.Ends && attempt < 4
		c, e, err := w.set(w.r, draw.Origin{Source: from, Stratum: stratum, Stratified: true}, w.each)
		if census != nil && e == nil {
			census.Count(c, false)
			census.NoteRegion(w.r.Dealer, c, w.DrawInputs)
		}
		if e != nil || err != nil {
			return c, e, err
		}
	}
	return nil, nil, nil
}

// share divides the budget among as many cases as the costliest of a few pilots calls for.
func (s *study) share(r *run.Run) (*studyWork, int, error) {
	w := &studyWork{study: s, r: r, each: r.Budget(s.budget)}
	strata, wanted := 1, math.MaxInt
	// A stratum may be empty, and later inputs may depend on earlier ones.
	for stratum, found := 0, 0; stratum < 16 && found < 4; stratum++ {
		c, pilot, err := w.draw(stratum, draw.Source{Even: true}, nil)
		if err != nil {
			return nil, 0, err
		}
		if pilot == nil {
			continue
		}
		if strata, found, w.pilot = max(strata, c.Strata()), found+1, pilot; len(c.Drawn()) == 0 {
			break
		}
		// Cases that cannot differ are better spent as one.
		if slices.ContainsFunc(c.Drawn(), func(d draw.Input) bool { return !d.Exhaustive && !c.Pinned(d.Name) }) {
			wanted = min(wanted, pilot.cases(r))
		}
	}
	count := strata
	if wanted < math.MaxInt {
		count = (wanted + strata - 1) / strata * strata // whole rounds give every stratum as many cases
		if domain, _ := r.CountCases(); domain <= float64(count) {
			count, w.exhaustive = int(domain), true
		}
	}
	w.each /= time.Duration(count)
	return w, count, nil
}

func (s *study) Plan(r *run.Run) (run.Work, error) {
	w, count, err := s.share(r)
	if err != nil {
		return nil, err
	}
	if w.exhaustive {
		err = w.planAll(count)
	} else {
		err = w.planSome(count)
	}
	w.planScouts()
	return w, err
}

func (w *studyWork) add(c *draw.Case, e experiment) {
	tasks := e.tasks()
	w.cases = append(w.cases, plannedCase{draw.InputsOf(c.Drawn()), len(w.all), len(tasks)})
	w.all = append(w.all, tasks...)
	w.planned.Count(c, true)
}

// planAll goes through a finite domain, which was estimated to have count cases.
func (w *studyWork) planAll(count int) error {
	o := &draw.Odometer{Stride: 1}
	for range 4 * count {
		c, e, err := w.set(w.r, draw.Origin{Source: draw.Source{Odometer: o, Random: draw.NewRand(w.r.SeedFor(draw.ForCases))}}, w.each)
		if err != nil {
			return err
		} else if e != nil {
			w.add(c, e)
		} else {
			w.census.Count(c, false)
			w.census.NoteRegion(w.r.Dealer, c, w.DrawInputs)
		}
		if !o.Advance() {
			w.exhaustive = !o.Escaped
			return nil
		}
	}
	w.exhaustive = false
	return nil
}

func (w *studyWork) planSome(count int) error {
	const endsEvery, fewCases = 3, 12
	for stratum := range count {
		ends := w.pilot != nil && w.pilot.triesEnds()
		from := draw.Source{Even: !ends || count < fewCases}
		if ends && stratum%endsEvery == 1 {
			from = draw.Source{Ends: true, Corner: stratum / endsEvery}
		}
		c, e, err := w.draw(stratum, from, &w.census)
		if err != nil {
			return err
		}
		if e != nil {
			w.add(c, e)
		}
	}
	return nil
}

// Drawn is known before any case is run.
func (w *studyWork) Drawn() []evidence.Range { return w.planned.Ranges }

func (w *studyWork) Units() []run.Unit { return w.all }

func (w *studyWork) Run(unit int) run.Outcome {
	if scout := unit - (len(w.all) - w.scouts); scout >= 0 {
		return w.scout(scout)
	}
	at, _ := slices.BinarySearchFunc(w.cases, unit, func(p plannedCase, unit int) int { return cmp.Compare(p.first+p.count-1, unit) })
	planned := w.cases[at]
	// Each unit has its own experiment, so that a claim's closures need not be safe for concurrent use.
	c, e, err := w.set(w.r, draw.Origin{Given: planned.inputs}, w.each)
	var data []float64
	if err == nil {
		data, err = perform(c, e, unit-planned.first, w.r.SeedFor(draw.ForUnits, unit))
	}
	if failure, failed := errors.AsType[*evidence.Failure](err); failed {
		return run.Outcome{Failure: failure}
	}
	return run.Outcome{Data: data}
}

// perform runs one task. It returns no data if the claim leaves the case on the way.
func perform(c *draw.Case, e experiment, task int, seed uint64) (data []float64, err error) {
	_, err = c.Play(func(*draw.Case) { data = e.perform(task, draw.NewRand(seed)) })
	if err == nil && !float.AllFinite(data) {
		err = evidence.ErrNotFinite
	}
	if err != nil {
		return nil, &evidence.Failure{Message: err.Error(), Inputs: draw.InputsOf(c.Drawn())}
	}
	return data, nil
}

// assess returns no finding for a case that the claim leaves.
func assess(c *draw.Case, e experiment, data [][]float64, level float64) (*finding, error) {
	var f finding
	met, err := c.Play(func(c *draw.Case) {
		if f = e.assess(data, level); f.outOfRange != "" {
			c.OutOfRange(f.outOfRange)
		}
	})
	if err == nil && slices.ContainsFunc([]float64{f.Value, f.Low, f.High, f.Claimed}, math.IsNaN) {
		err = evidence.ErrNotFinite
	}
	if err != nil {
		return nil, &evidence.Failure{Message: err.Error(), Inputs: draw.InputsOf(c.Drawn())}
	}
	if !met {
		return nil, nil
	}
	f.Inputs = c.Shown()
	if limit, ok := e.(*limitExperiment); ok && limit.isExtensible() {
		f.record = &record{c, limit, data}
	}
	for i := range f.others {
		f.others[i].Inputs = f.Inputs
	}
	return &f, nil
}
