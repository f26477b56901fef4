package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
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
	result.Exhaustive, result.Digits = all.Exhaustive && !w.Open, w.digits(&all)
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
	// An identity is resolved to its rounding. The resolution of a bound is its room, which hides nothing.
	if result.Verdict == evidence.Holds && result.Slack == nil && w.r.Resolve > 0 && result.Resolution > w.r.Resolve {
		w.r.FallShort(result, math.Inf(1))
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
