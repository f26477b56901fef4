package oracles

import (
	"cmp"
	"slices"
	"time"
)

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
