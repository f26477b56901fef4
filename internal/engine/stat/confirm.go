package stat

import (
	"cmp"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// conduct runs a whole case on one core.
func (w *studyWork) conduct(o draw.Origin, budget time.Duration, level float64, seed uint64) (*draw.Case, *finding, error) {
	c, e, err := w.set(w.r, o, budget)
	if e == nil {
		return c, nil, err
	}
	f, err := w.complete(c, e, nil, budget, level, seed)
	return c, f, err
}

// complete performs the tasks that have no data yet, and assesses them all.
func (w *studyWork) complete(c *draw.Case, e experiment, data [][]float64, budget time.Duration, level float64, seed uint64) (*finding, error) {
	for task, tasks := len(data), len(e.tasks()); task < tasks; task++ {
		values, err := perform(c, e, task, draw.Mix(seed, uint64(task)))
		if values == nil {
			return nil, err
		}
		data = append(data, values)
	}
	f, err := assess(c, e, data, level)
	if f != nil {
		f.budget = w.spent(e, budget)
	}
	return f, err
}

// confirm judges the inputs on seeds that nothing else uses, after a screening that had that budget.
func (w *studyWork) confirm(inputs evidence.Inputs, budget time.Duration, attempt int) (*finding, error) {
	_, level := w.levels(w.r, 1)
	if !w.onLadders {
		budget = max(min(confirmationBoost*budget, w.r.Budget(w.budget)), 2*budget)
	}
	_, f, err := w.conduct(draw.Replaying(inputs), budget, level, w.r.SeedFor(draw.ForConfirming, attempt))
	return f, err
}

// verify is confirm for inputs that no screening has seen.
func (w *studyWork) verify(inputs evidence.Inputs) (*finding, error) {
	f, err := w.confirm(inputs, w.each, -1)
	for budget := retryBoost * w.each; f.undecided() && !f.final && budget <= mostBoost*w.r.Budget(w.budget); budget *= retryBoost {
		f, err = w.confirm(inputs, budget, -1)
	}
	if f.refutes() && w.onLadders {
		return w.confirm(inputs, f.budget, -2)
	}
	return f, err
}

func (f *finding) refutes() bool { return f != nil && f.Verdict == evidence.Refuted }

func (f *finding) undecided() bool { return f != nil && f.Verdict == evidence.Inconclusive }

func (f *finding) counterexample() *evidence.Counterexample {
	uncertainty := max(f.High-f.Value, f.Value-f.Low)
	if f.Low == f.High {
		uncertainty = 0 // they may be infinite
	}
	return &evidence.Counterexample{Inputs: f.Inputs, Left: evidence.Number(f.Value), Right: evidence.Number(f.Claimed), Uncertainty: uncertainty, Note: f.note}
}

func (w *studyWork) Reduce(outcomes []run.Outcome, result *evidence.Judgement) error {
	findings, census, err := w.screen(outcomes)
	if err != nil {
		return err
	}
	minimal, worst, err := w.violation(findings)
	if err != nil {
		return err
	}
	result.Exhaustive = w.exhaustive
	summarise(findings, result)
	census.Report(w.r.Subject.Hypotheses, result)
	if minimal != nil {
		result.Verdict, result.Reason, result.Resolution, result.Slack = evidence.Refuted, "", 0, nil
		result.Counterexample, result.Diagnosis = minimal.counterexample(), diagnoseFindings(findings)
		if worst != nil {
			result.Worst = worst.counterexample()
		}
		others := slices.DeleteFunc(result.Estimates, func(e evidence.Estimate) bool {
			return e.Inputs.String() == minimal.Inputs.String() && e.Part == minimal.Part && e.Value == minimal.Value
		})
		result.Estimates = slices.Insert(others, 0, minimal.Estimate)
	} else if shortfall := census.Shortfall(w.exhaustive); shortfall != "" {
		result.Verdict, result.Reason, result.Resolution = evidence.Inconclusive, shortfall, 0
	}
	w.requireResolution(findings, result)
	return nil
}

// screen assesses the planned cases, and those that the scouts found.
func (w *studyWork) screen(outcomes []run.Outcome) (findings []*finding, census draw.Census, err error) {
	level, _ := w.levels(w.r, len(w.cases))
	census.Add(w.census)
	note := func(c *draw.Case, f *finding, seed uint64) {
		if census.Count(c, f != nil); f != nil {
			findings = append(findings, f)
			return
		}
		census.NoteRegion(w.r.Dealer, c, func(c *draw.Case) {
			e := w.design(c, w.each, w.r.Mutation)
			for task := range e.tasks() {
				e.perform(task, draw.NewRand(draw.Mix(seed, uint64(task))))
			}
		})
	}
	for _, planned := range w.cases {
		c, e, err := w.set(w.r, draw.Replaying(planned.inputs), w.each)
		if err != nil {
			return nil, census, err
		}
		data := make([][]float64, planned.count)
		for task := 0; task < len(data) && e != nil; task++ {
			if data[task] = outcomes[planned.first+task].Data; len(data[task]) == 0 {
				_, err = perform(c, e, task, w.r.SeedFor(draw.ForUnits, planned.first+task)) // to learn why it left
				e = nil
			}
		}
		var f *finding
		if e != nil {
			f, err = assess(c, e, data, level)
		}
		if err != nil {
			return nil, census, err
		} else if f != nil {
			f.budget = w.spent(e, w.each)
		}
		note(c, f, w.r.SeedFor(draw.ForUnits, planned.first))
	}
	for scout, outcome := range outcomes[len(outcomes)-w.scouts:] {
		if outcome.Found != nil {
			seed := w.r.SeedFor(draw.ForScouting, scout, 1)
			c, f, err := w.conduct(draw.Replaying(outcome.Found), w.each, level, seed)
			if err != nil {
				return nil, census, err
			}
			note(c, f, seed)
		}
	}
	return findings, census, nil
}

// violation returns the minimal and the worst one, if there are any.
func (w *studyWork) violation(findings []*finding) (minimal, worst *finding, err error) {
	if stored := w.r.Stored(); stored != nil {
		if minimal, err = w.verify(stored); err != nil {
			return nil, nil, err
		}
	}
	ranked := bySeverity(findings)
	if minimal.refutes() && len(ranked) > 0 && ranked[0].refutes() {
		return minimal, ranked[0], nil
	} else if minimal.refutes() {
		return minimal, nil, nil
	}
	if minimal, worst, err = w.followUp(findings, w.whole(ranked)); minimal != nil || err != nil {
		return minimal, worst, err
	}
	return w.sharpen(findings)
}

// bySeverity returns the findings that do not hold, the most severe first.
func bySeverity(findings []*finding) []*finding {
	ranked := slices.DeleteFunc(slices.Clone(findings), func(f *finding) bool { return f.Verdict == evidence.Holds })
	slices.SortStableFunc(ranked, func(a, b *finding) int { return cmp.Compare(b.severity, a.severity) })
	return ranked
}

// followUp confirms the worst suspects and retries the undecided cases, whose findings it replaces with the fresh ones.
// whole is the budget against which retries are measured.
func (w *studyWork) followUp(findings []*finding, whole time.Duration) (minimal, worst *finding, err error) {
	level, _ := w.levels(w.r, len(w.cases))
	confirmed, left := 0, allRetries*whole
	for i, f := range bySeverity(findings) {
		for try := 0; f.Verdict != evidence.Holds; try++ {
			var again *finding
			if budget := retryBoost * f.budget; f.refutes() && confirmed < suspects {
				if again, err = w.confirm(f.Inputs, f.budget, confirmed); again.refutes() {
					*f = *again
					return w.shrink(again), again, nil
				}
				confirmed++
			} else if !f.final && budget <= min(left, mostBoost*whole) {
				left -= budget
				_, again, err = w.conduct(draw.Replaying(f.Inputs), budget, level, w.r.SeedFor(draw.ForRetrying, i, try))
			}
			if err != nil {
				return nil, nil, err
			} else if again == nil {
				f.Verdict = evidence.Inconclusive
				break
			}
			*f = *again
		}
		if f.undecided() {
			left /= 4 // the claim cannot hold now, and the other cases are worth only a glance for a violation
		}
	}
	return nil, nil, nil
}

// shrink simplifies the inputs of a confirmed violation, never its ladder.
func (w *studyWork) shrink(violation *finding) *finding {
	budget := violation.budget
	if !w.onLadders {
		budget = max(budget/confirmationBoost, w.each)
	}
	c, e, _ := w.set(w.r, draw.Origin{Given: violation.Inputs}, budget) // it was designed before
	if w.r.Mutation != (run.Mutation{}) || e == nil {
		return violation
	}
	cost := time.Microsecond + costOf(e)
	level, _ := w.levels(w.r, len(w.cases))
	s := &draw.Shrinker{Best: c.Drawn(), Evaluations: min(max(int(2*w.budget/cost), 6), 300)}
	s.Fails = func(o draw.Origin) ([]draw.Input, bool) {
		c, f, _ := w.conduct(o, budget, level, w.r.SeedFor(draw.ForShrinking)) // a case that fails is just not a step
		return c.Drawn(), f.refutes() && f.severity >= min(firmSeverity, violation.severity)
	}
	if shrunk := s.Shrink(); draw.Simpler(shrunk, c.Drawn()) {
		if again, _ := w.confirm(draw.InputsOf(shrunk), budget, suspects); again.refutes() {
			return again
		}
	}
	return violation
}

func (s *study) Replay(r *run.Run, inputs evidence.Inputs, result *evidence.Judgement) error {
	w, _, err := s.share(r)
	if err != nil {
		return err
	}
	f, err := w.verify(inputs)
	switch {
	case err != nil:
		return err
	case f == nil:
		result.Verdict, result.Reason, result.Discarded = evidence.Inconclusive, run.OutsideHypotheses, 1
		return nil
	}
	result.Cases = 1
	summarise([]*finding{f}, result)
	if f.refutes() {
		result.Verdict, result.Reason, result.Counterexample = evidence.Refuted, "", f.counterexample()
	}
	return nil
}

// spent is the budget of an experiment, or what its fewest samples cost if that is more.
func (w *studyWork) spent(e experiment, budget time.Duration) time.Duration {
	if w.onLadders {
		return budget
	}
	return max(budget, costOf(e))
}

func costOf(e experiment) (cost time.Duration) {
	for _, task := range e.tasks() {
		cost += task.Cost
	}
	return cost
}

// whole is the budget of the claim, or enough to follow up a case whose fewest samples cost more than its share.
func (w *studyWork) whole(cases []*finding) time.Duration {
	whole := w.r.Budget(w.budget)
	for _, f := range cases {
		if f.budget > w.each {
			whole = max(whole, retryBoost*f.budget)
		}
	}
	return whole
}
