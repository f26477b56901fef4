package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// shrinkBudget is the nominal time that shrinking an exact counterexample may take.
// A precise evaluation counts for a part of its time only, or a violation that needs one at each step would stay as it is.
const (
	shrinkBudget    = 150 * time.Millisecond
	preciseDiscount = 8
)

func (w *exactWork) Reduce(outcomes []run.Outcome, result *evidence.Judgement) error {
	all := run.Search{Exhaustive: true}
	var resolutions []float64
	for _, outcome := range outcomes {
		if outcome.Search == nil {
			return errors.New("an outcome belongs to another kind of claim")
		}
		all.Merge(outcome.Search)
		if outcome.Search.Resolution != nil {
			resolutions = append(resolutions, *outcome.Search.Resolution)
		}
	}
	result.Exhaustive = all.Exhaustive
	all.Report(w.r.Subject.Hypotheses, result)
	result.Relation, result.Slacks, result.Constant = w.Relation, all.Slacks, all.Constant

	var minimal *evidence.Counterexample
	if stored := w.r.Stored(); stored != nil {
		minimal = w.recorded(w.r, stored)
	}
	if minimal == nil && all.Worst != nil {
		minimal = w.recorded(w.r, w.shrink(&all, true))
	}
	if minimal == nil && all.Worst != nil && w.Precise != nil {
		minimal = w.recorded(w.r, w.shrink(&all, false))
	}
	if minimal != nil {
		result.Verdict, result.Counterexample = evidence.Refuted, minimal
		if all.Worst != nil {
			result.Worst = w.recorded(w.r, all.Worst.Inputs)
		}
		result.Diagnosis = diagnose(all.Pairs)
		if w.isBound() && all.Constant != nil && *all.Constant > 1 && minimal.Left.Finite() && minimal.Right.Finite() {
			result.Diagnosis = fmt.Sprintf("the bound needs a constant of at least %.*g", 6-int(min(math.Log10(*all.Constant-1)+2, 0)), *all.Constant)
		}
		return nil
	}
	if all.Worst != nil {
		return &evidence.Failure{Message: "a violation did not repeat: the claim is not a function of its inputs alone", Inputs: all.Worst.Inputs}
	}

	result.Slack = all.Slack
	switch {
	case len(resolutions) > 0:
		result.Resolution = float.UpperQuartile(resolutions)
	case len(all.Allowances) > 0 && float.Median(all.Allowances) < 1:
		result.Resolution = float.Median(all.Allowances)
	case len(all.Floors) > 0:
		result.Resolution, result.ResolutionUnit = float.Median(all.Floors), evidence.Absolute
	case w.isBound() && all.Informative == 0:
		result.Resolution, result.ResolutionUnit = w.floor(1), evidence.Absolute
	default:
		result.Reason = "rounding is as large as the two sides in most cases"
	}
	if all.Cases < w.LeastCases && !all.Exhaustive {
		result.Reason = fmt.Sprintf("%d cases are too few to search this claim: raise the effort, or use smaller sizes", all.Cases)
	}
	result.Reason = cmp.Or(all.Shortfall(all.Exhaustive), result.Reason)
	result.Verdict = evidence.Holds
	if result.Reason != "" {
		result.Verdict, result.Resolution = evidence.Inconclusive, 0
	}
	return nil
}

// recorded judges the inputs once more, and returns them for a reader if they are a violation.
func (q *Comparison) recorded(r *run.Run, inputs evidence.Inputs) *evidence.Counterexample {
	e := q.evaluate(r, draw.Replaying(inputs))
	if !e.usable() {
		return nil
	}
	violation := q.violation(r, e)
	if violation != nil {
		violation.Inputs = e.Shown()
	}
	return violation
}

func (q *Comparison) Replay(r *run.Run, inputs evidence.Inputs, result *evidence.Judgement) error {
	result.Relation = q.Relation
	switch e := q.evaluate(r, draw.Replaying(inputs)); {
	case e.err != nil:
		return &evidence.Failure{Message: e.err.Error(), Inputs: inputs}
	case !e.met:
		result.Verdict, result.Reason, result.Discarded = evidence.Inconclusive, run.OutsideHypotheses, 1
		return nil
	}
	result.Verdict, result.Cases = evidence.Holds, 1
	if result.Counterexample = q.recorded(r, inputs); result.Counterexample != nil {
		result.Verdict = evidence.Refuted
	}
	return nil
}

// shrink returns the simplest violation that it can find, from the worst one or from one that rapid draws.
// In haste, a step that the measured rounding does not explain is taken without a precise evaluation.
func (w *exactWork) shrink(all *run.Search, haste bool) evidence.Inputs {
	if w.r.Mutation != (run.Mutation{}) {
		return all.Worst.Inputs
	}
	evaluations := min(max(int(shrinkBudget/w.r.EvaluationCost), 300), 6000)
	// A violation that a person is to check must not fade into the last digits.
	visible := min(all.Margin/10, 1e-4)
	s := &draw.Shrinker{Evaluations: evaluations, Rng: draw.NewRand(w.r.SeedFor(draw.ForShrinking))}
	worst := w.evaluate(w.r, draw.Origin{Given: all.Worst.Inputs})
	s.Best = worst.Drawn()
	showsInDouble := all.Margin > w.floor(1) && worst.usable() && w.suspicious(worst)
	judged := func(e *evaluation) bool {
		if !e.usable() || showsInDouble && (e.margin() < visible || !w.suspicious(e)) {
			return false
		}
		if !draw.Simpler(e.Drawn(), s.Best) || haste && w.Precise != nil && e.excess > w.allowance(w.r, e) {
			return true
		}
		violation := w.violation(w.r, e)
		s.Evaluations -= int(e.Charged() / w.r.EvaluationCost / preciseDiscount)
		return violation != nil && e.margin() >= visible
	}
	s.Fails = func(o draw.Origin) ([]draw.Input, bool) {
		e := w.evaluate(w.r, o)
		return e.Drawn(), judged(e)
	}
	if w.isBound() {
		s.Search = func(sizes evidence.Inputs, evaluations int) {
			// A violation that took a long search to find takes one to find again.
			evaluations = int(float64(evaluations) * min(max(w.r.Effort*w.r.Subject.Check.Weight()*float64(max(w.Climb, 1)), 1), 100))
			w.searchAt(sizes, evaluations, s, func(peak *evaluation) bool { return judged(peak) && s.Offer(peak.Drawn()) })
		}
	}
	s.RedrawRound(evaluations / 20)
	return draw.InputsOf(s.Shrink())
}

// searchAt climbs from random cases of the given sizes, for a violation too rare to be drawn there.
func (w *exactWork) searchAt(sizes evidence.Inputs, evaluations int, s *draw.Shrinker, found func(*evaluation) bool) {
	var starts []*evaluation
	for range evaluations / 4 {
		if e := w.evaluate(w.r, draw.Origin{Given: sizes, Source: draw.Source{Random: s.Rng}}); e.usable() && e.scale > 0 {
			starts = append(starts, e)
		}
	}
	// Pins keep the climb at these sizes.
	pinned := *w.r
	pinned.Dealer = w.r.Pinning(sizes)
	w.climb(&pinned, starts, evaluations-evaluations/4, s.Rng, found)
}

// diagnose says whether the sides of a refuted identity differ by a sign, a factor or an offset.
func diagnose(pairs [][2]float64) string {
	var ratios, offsets [][2]float64
	for _, pair := range pairs {
		left, right := pair[0], pair[1]
		blur := math.Sqrt(float.Epsilon) * max(math.Abs(left), math.Abs(right))
		ratios = append(ratios, [2]float64{(left - blur) / right, (left + blur) / right})
		offsets = append(offsets, [2]float64{left - right - blur, left - right + blur})
	}
	return evidence.DescribeDifference(ratios, offsets)
}
