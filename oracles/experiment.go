package oracles

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// An experiment is one case of a statistical or extrapolated claim.
type experiment interface {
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
	// cases is how many to draw, given the experiment of one and the number of combinations of exhaustive inputs.
	cases  func(r *run, pilot experiment, strata int) int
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
			count = max(count, s.cases(r, pilot, c.strata))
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

// conduct runs a whole case on one core.
func (w *studyWork) conduct(o origin, budget time.Duration, level float64, seed uint64) (*Case, *finding, error) {
	c, e, err := w.set(w.r, o, budget)
	if e == nil {
		return c, nil, err
	}
	data := make([][]float64, len(e.tasks()))
	for task := range data {
		if data[task], err = perform(c, e, task, mix(seed, uint64(task))); err != nil {
			return c, nil, err
		}
	}
	f, err := assess(c, e, data, level)
	return c, f, err
}

// confirm judges the inputs on seeds that nothing else uses.
func (w *studyWork) confirm(inputs Inputs, attempt int) (*finding, error) {
	_, level := w.levels(w.r, 1)
	budget := w.each
	if !w.onLadders {
		budget = min(confirmationBoost*w.each, w.r.budget(w.budget))
	}
	_, f, err := w.conduct(replaying(inputs), budget, level, w.r.seed(forConfirming, attempt))
	return f, err
}

// verify is confirm for inputs that no screening has seen.
func (w *studyWork) verify(inputs Inputs) (*finding, error) {
	f, err := w.confirm(inputs, -1)
	if f.refutes() && w.onLadders {
		return w.confirm(inputs, -2)
	}
	return f, err
}

func (f *finding) refutes() bool { return f != nil && f.Verdict == Refuted }

func (f *finding) counterexample() *Counterexample {
	return &Counterexample{
		Inputs: f.Inputs, Left: Number(f.Value), Right: Number(f.Claimed),
		Uncertainty: max(f.High-f.Value, f.Value-f.Low), Note: f.note,
	}
}

func (w *studyWork) reduce(outcomes []Outcome, result *Result) error {
	findings, census, err := w.screen(outcomes)
	if err != nil {
		return err
	}
	census.report(result)
	minimal, worst, err := w.followUp(findings)
	if err != nil {
		return err
	}
	summarise(findings, result)
	if minimal != nil {
		result.Verdict, result.Reason, result.Resolution, result.Slack = Refuted, "", 0, nil
		result.Counterexample, result.Diagnosis = minimal.counterexample(), diagnoseFindings(findings)
		if worst != nil {
			result.Worst = worst.counterexample()
		}
		result.Estimates = slices.Insert(result.Estimates, 0, minimal.Estimate)
	} else if starved := census.starved(); starved != "" {
		result.Verdict, result.Reason, result.Resolution = Inconclusive, starved, 0
	}
	return nil
}

func (w *studyWork) screen(outcomes []Outcome) ([]*finding, Census, error) {
	level, _ := w.levels(w.r, len(w.cases))
	census := Census{}
	census.add(w.census)
	var findings []*finding
	for _, planned := range w.cases {
		data := make([][]float64, planned.count)
		for task := range data {
			data[task] = outcomes[planned.first+task].Data
		}
		c, e, err := w.set(w.r, replaying(planned.inputs), w.each)
		if err != nil {
			return nil, census, err
		}
		f, err := assess(c, e, data, level)
		if err != nil {
			return nil, census, err
		}
		if f == nil {
			census.Cases, census.Discarded = census.Cases-1, census.Discarded+1
			continue
		}
		findings = append(findings, f)
	}
	return findings, census, nil
}

// followUp confirms the worst suspects, whose findings it replaces with the fresh ones, and returns
// the minimal and the worst violation, if there are any.
func (w *studyWork) followUp(findings []*finding) (minimal, worst *finding, err error) {
	if stored := w.r.stored(); stored != nil {
		if minimal, err = w.verify(stored); err != nil {
			return nil, nil, err
		}
	}
	ranked := slices.DeleteFunc(slices.Clone(findings), func(f *finding) bool { return !f.refutes() })
	slices.SortStableFunc(ranked, func(a, b *finding) int { return cmp.Compare(b.severity, a.severity) })
	if minimal.refutes() && len(ranked) > 0 {
		return minimal, ranked[0], nil
	} else if minimal.refutes() {
		return minimal, nil, nil
	}
	for i, suspect := range ranked[:min(suspects, len(ranked))] {
		again, err := w.confirm(suspect.Inputs, i)
		if err != nil {
			return nil, nil, err
		}
		if again != nil {
			*suspect = *again
		}
		if again.refutes() {
			return w.shrink(again), again, nil
		}
	}
	for _, f := range ranked {
		if f.refutes() {
			f.Verdict = Inconclusive
		}
	}
	return nil, nil, nil
}

// shrink simplifies the inputs of a confirmed violation, never its ladder.
func (w *studyWork) shrink(violation *finding) *finding {
	c, e, _ := w.set(w.r, origin{given: violation.Inputs}, w.each) // it was designed before
	if w.r.Mutation != (Mutation{}) || e == nil {
		return violation
	}
	cost := time.Microsecond
	for _, task := range e.tasks() {
		cost += task.Cost
	}
	level, _ := w.levels(w.r, len(w.cases))
	s := &shrinker{best: c.drawn, evaluations: min(max(int(2*w.budget/cost), 6), 300)}
	s.fails = func(o origin) ([]draw, bool) {
		c, f, _ := w.conduct(o, w.each, level, w.r.seed(forShrinking)) // a case that fails is just not a step
		// A marginal violation would not survive its confirmation.
		return c.drawn, f.refutes() && f.severity >= min(1.5, violation.severity)
	}
	if shrunk := s.shrink(); simpler(shrunk, c.drawn) {
		if again, _ := w.confirm(inputsOf(shrunk), suspects); again.refutes() {
			return again
		}
	}
	return violation
}

func (s *study) replay(r *run, inputs Inputs, result *Result) error {
	w, _, err := s.share(r)
	if err != nil {
		return err
	}
	f, err := w.verify(inputs)
	switch {
	case err != nil:
		return err
	case f == nil:
		result.Verdict, result.Reason, result.Discarded = Inconclusive, outsideHypotheses, 1
		return nil
	}
	result.Cases = 1
	summarise([]*finding{f}, result)
	if f.refutes() {
		result.Verdict, result.Reason, result.Counterexample = Refuted, "", f.counterexample()
	}
	return nil
}

// summarise gives the verdict and the resolution of cases among which none is a confirmed violation.
func summarise(findings []*finding, result *Result) {
	result.Verdict = Inconclusive
	if len(findings) == 0 {
		return
	}
	resolutions, resolved := map[ResolutionUnit][]float64{}, 0
	for _, f := range findings {
		result.Samples += f.samples
		if f.constant != nil && (result.Constant == nil || *f.constant > *result.Constant) {
			result.Constant = f.constant
		}
		if f.Verdict != Holds {
			continue
		}
		if resolved++; f.Resolution > 0 {
			resolutions[f.ResolutionUnit] = append(resolutions[f.ResolutionUnit], f.Resolution)
		}
		if scale := max(math.Abs(f.Claimed), math.Abs(f.Value)); f.relation != Equal && f.ResolutionUnit != Exponent && scale > 0 {
			if slack := max(0, f.relation.direction()*(f.Claimed-f.Value)/scale); result.Slack == nil || slack < *result.Slack {
				result.Slack = &slack
			}
		}
	}
	result.Relation, result.Estimates = findings[0].relation, closest(findings)
	onLadders := result.Evidence == Extrapolated
	if unresolved := len(findings) - resolved; unresolved > 0 {
		first := findings[slices.IndexFunc(findings, func(f *finding) bool { return f.Verdict != Holds })]
		result.Reason = fmt.Sprintf("%d of %d cases could not be decided (%s)", unresolved, len(findings), first.Method)
	}
	// A bound is often empty in most cases, and one that bites is a test. An equality must be seen more widely.
	needed := 1
	if onLadders {
		needed = (len(findings) + 2) / 3
	} else if result.Relation == Equal {
		needed = (2*len(findings) + 2) / 3
	}
	if resolved < needed {
		return
	}
	result.Verdict = Holds
	for _, unit := range []ResolutionUnit{Absolute, Relative, Exponent} {
		found := resolutions[unit]
		switch {
		case len(found) == 0:
			continue
		case onLadders && result.Relation == Equal:
			result.Resolution = slices.Max(found)
		case len(found) < 8:
			result.Resolution = upperQuartile(found)
		case result.Relation == Equal:
			result.Resolution = median(found)
		default:
			result.Resolution = quantile(found, 0.25)
		}
		result.ResolutionUnit = unit
	}
}

// closest returns the evidence of the cases that come nearest to a violation, in the order drawn.
func closest(findings []*finding) []Estimate {
	severities := make([]float64, len(findings))
	for i, f := range findings {
		severities[i] = f.severity
	}
	slices.Sort(severities)
	cut := severities[max(0, len(severities)-shownEstimates)]
	var estimates []Estimate
	for _, f := range findings {
		if f.severity >= cut && len(estimates) < 2*shownEstimates {
			estimates = append(append(estimates, f.Estimate), f.others...)
		}
	}
	return estimates
}

func diagnoseFindings(findings []*finding) string {
	var ratios, offsets [][2]float64
	worst := 0.0
	for _, f := range findings {
		if f.ResolutionUnit == Exponent || f.note != "" {
			return ""
		}
		ratios = append(ratios, [2]float64{f.Low / f.Claimed, f.High / f.Claimed})
		offsets = append(offsets, [2]float64{f.Low - f.Claimed, f.High - f.Claimed})
		if f.relation == AtMost && f.Claimed > 0 {
			worst = max(worst, f.Low/f.Claimed)
		}
	}
	if worst > 1 {
		return fmt.Sprintf("the bound needs a constant of at least %.3g", worst)
	}
	if len(findings) == 0 || findings[0].relation != Equal {
		return ""
	}
	return describeDifference(ratios, offsets)
}
