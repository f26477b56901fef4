package constant

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// shown returns the inputs of one rung for a reader, with all that it takes to follow the way again.
func (s *search) shown(w *way, c *draw.Case) evidence.Inputs {
	again, _ := s.quietly().measure(draw.Replaying(draw.InputsOf(c.Drawn())), 0, Glancing, 0)
	if w.ray == nil {
		return again.Shown()
	}
	return append(again.Shown(), w.ray.Record(w.top().Drawn())...)
}

func (s *search) estimate(w *way, verdict evidence.Verdict) evidence.Estimate {
	e := evidence.Estimate{
		Inputs: s.shown(w, cmp.Or(w.point, w.rungs[0].Case)), Part: s.needed(), Verdict: verdict, Method: w.inWords(), Size: w.sizeName(),
		Value: w.exponent, Low: w.exponent - 2*w.exponentError, High: w.exponent + 2*w.exponentError, ResolutionUnit: evidence.Exponent,
	}
	if verdict == evidence.Holds && !math.IsInf(w.resolution, 0) && w.ray != nil {
		// What stays below the best constant has to catch up with it first.
		e.Resolution = w.resolution + max(math.Log(max(s.rival, s.highest)/w.top().Value), 0)/math.Log(w.top().size)
	}
	for _, m := range w.rungs {
		if m.Value > 0 {
			e.Ladder = append(e.Ladder, evidence.Rung{Size: int(math.Round(m.size)), Value: m.Value, Error: m.Value * m.error(), Trials: m.Samples})
		}
	}
	return e
}

func (s *search) refute(w *way, result *evidence.Judgement) {
	// A reader gets the first case that needs several times what the first does.
	const telling, mostEntries = 4, 400
	first := w.rungs[slices.IndexFunc(w.rungs, func(m *measurement) bool { return m.Value > 0 })]
	example := first
	for _, m := range w.rungs {
		entries := 0
		for _, d := range m.Drawn() {
			entries += len(d.Data)
		}
		if entries <= mostEntries && example.Value < telling*max(first.Value, s.rival) && m.Value > example.Value {
			example = m
		}
	}
	e := s.estimate(w, evidence.Refuted)
	result.Verdict, result.Reason, result.Estimates = evidence.Refuted, "", []evidence.Estimate{e}
	result.Diagnosis = fmt.Sprintf("%s must grow %s %s: it is %.3g at %s = %.3g", s.needed(), s.growth(w), w.inWords(), w.top().Value, e.Size, w.top().size)
	result.Counterexample = &evidence.Counterexample{
		Inputs: s.shown(w, example.Case), Left: evidence.Number(example.Value), Right: evidence.Number(first.Value), Uncertainty: 2 * example.Value * example.error(),
		Note: fmt.Sprintf("left is the least %s for this case, and right that where its direction starts", s.needed()),
	}
	if w.ray == nil {
		result.Counterexample.Inputs, result.Counterexample.Left = e.Inputs, evidence.Number(w.top().Value)
	}
}

// report adds the counts, the best constant and the resolution.
func (s *search) report(all *run.Search, result *evidence.Judgement) {
	const mostShown = 6
	if s.best != nil {
		s.Constant = &s.best.Value
	}
	all.Merge(&s.Search)
	// The ladders of an estimate do not say how far every case went.
	estimates := result.Estimates
	result.Estimates = nil
	all.Report(s.r.Subject.Hypotheses, result)
	result.Samples, result.Relation = s.samples, evidence.AtMost
	for _, e := range estimates {
		if result.Verdict == evidence.Holds && e.Resolution > 0 && (result.Resolution == 0 || e.Resolution < result.Resolution) {
			result.Resolution = e.Resolution
		}
	}
	highest := func(e evidence.Estimate) float64 { return e.Ladder[len(e.Ladder)-1].Value }
	estimates = slices.DeleteFunc(estimates, func(e evidence.Estimate) bool { return len(e.Ladder) == 0 })
	slices.SortStableFunc(estimates, func(a, b evidence.Estimate) int {
		return cmp.Or(strings.Compare(string(b.Verdict), string(a.Verdict)), cmp.Compare(highest(b), highest(a)))
	})
	for _, e := range estimates {
		if len(result.Estimates) < mostShown && !slices.ContainsFunc(result.Estimates, func(other evidence.Estimate) bool { return other.Method == e.Method }) {
			result.Estimates = append(result.Estimates, e)
		}
	}
	if all.Constant != nil && result.Verdict != evidence.Refuted {
		if result.Constant = all.Constant; s.Reciprocal {
			result.Constant = new(1 / *all.Constant)
		}
		result.Diagnosis = fmt.Sprintf("the best constant found is %s = %.4g", s.Name, *result.Constant)
	}
	if s.Tied != "" && result.Diagnosis != "" {
		result.Diagnosis += ", " + s.Tied
	}
	if result.Verdict == evidence.Holds && s.r.Resolve > 0 && result.Resolution > s.r.Resolve {
		s.r.FallShort(result, math.Inf(1))
	}
}
