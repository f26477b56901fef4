package oracles

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"
)

// shrinkBudget is the nominal time that shrinking an exact counterexample may take.
// A precise evaluation counts for a part of its time only, or a violation that needs one at each step would stay as it is.
const (
	shrinkBudget    = 150 * time.Millisecond
	preciseDiscount = 8
)

func (w *exactWork) reduce(outcomes []Outcome, result *Result) error {
	all := Search{Exhaustive: true}
	var resolutions []float64
	for _, outcome := range outcomes {
		if outcome.Search == nil {
			return errors.New("an outcome belongs to another kind of claim")
		}
		all.merge(outcome.Search)
		if outcome.Search.Resolution != nil {
			resolutions = append(resolutions, *outcome.Search.Resolution)
		}
	}
	result.Exhaustive = all.Exhaustive
	all.report(result)
	result.Relation, result.Slacks, result.Constant = w.Relation, all.Slacks, all.Constant

	var minimal *Counterexample
	if stored := w.r.stored(); stored != nil {
		minimal = w.recorded(w.r, stored)
	}
	if minimal == nil && all.Worst != nil {
		minimal = w.recorded(w.r, w.shrink(&all, true))
	}
	if minimal == nil && all.Worst != nil && w.Precise != nil {
		minimal = w.recorded(w.r, w.shrink(&all, false))
	}
	if minimal != nil {
		result.Verdict, result.Counterexample = Refuted, minimal
		if all.Worst != nil {
			result.Worst = w.recorded(w.r, all.Worst.Inputs)
		}
		result.Diagnosis = diagnose(all.Pairs)
		if w.isBound() && all.Constant != nil && *all.Constant > 1 && minimal.Left.finite() && minimal.Right.finite() {
			result.Diagnosis = fmt.Sprintf("the bound needs a constant of at least %.*g", 6-int(min(math.Log10(*all.Constant-1)+2, 0)), *all.Constant)
		}
		return nil
	}
	if all.Worst != nil {
		return &Failure{"a violation did not repeat: the claim is not a function of its inputs alone", all.Worst.Inputs}
	}

	result.Slack = all.Slack
	switch {
	case len(resolutions) > 0:
		result.Resolution = upperQuartile(resolutions)
	case len(all.Allowances) > 0 && median(all.Allowances) < 1:
		result.Resolution = median(all.Allowances)
	case len(all.Floors) > 0:
		result.Resolution, result.ResolutionUnit = median(all.Floors), Absolute
	case w.isBound() && all.Informative == 0:
		result.Resolution, result.ResolutionUnit = w.floor(1), Absolute
	default:
		result.Reason = "rounding is as large as the two sides in most cases"
	}
	if all.Cases < w.LeastCases && !all.Exhaustive {
		result.Reason = fmt.Sprintf("%d cases are too few to search this claim: raise the effort, or use smaller sizes", all.Cases)
	}
	result.Reason = cmp.Or(all.shortfall(all.Exhaustive), result.Reason)
	result.Verdict = Holds
	if result.Reason != "" {
		result.Verdict, result.Resolution = Inconclusive, 0
	}
	return nil
}

func (s *Search) merge(other *Search) {
	s.add(other.Census)
	s.Exhaustive = s.Exhaustive && other.Exhaustive
	s.Informative += other.Informative
	if other.Worst != nil && (s.Worst == nil || other.Margin > s.Margin) {
		s.Worst, s.Margin = other.Worst, other.Margin
	}
	s.Allowances = append(s.Allowances, other.Allowances...)
	s.Floors = append(s.Floors, other.Floors...)
	s.Pairs = append(s.Pairs, other.Pairs...)
	if other.Slack != nil && (s.Slack == nil || *other.Slack < *s.Slack) {
		s.Slack = other.Slack
	}
	if other.Constant != nil && (s.Constant == nil || *other.Constant > *s.Constant) {
		s.Constant = other.Constant
	}
	if s.Slacks == nil && other.Slacks != nil {
		s.Slacks = make([]int, slackBins)
	}
	for bin, count := range other.Slacks {
		s.Slacks[bin] += count
	}
}

// recorded judges the inputs once more, and returns them for a reader if they are a violation.
func (q *Comparison) recorded(r *run, inputs Inputs) *Counterexample {
	e := q.evaluate(r, replaying(inputs))
	if !e.usable() {
		return nil
	}
	violation := q.violation(r, e)
	if violation != nil {
		violation.Inputs = e.inputs()
	}
	return violation
}

func (q *Comparison) replay(r *run, inputs Inputs, result *Result) error {
	result.Relation = q.Relation
	switch e := q.evaluate(r, replaying(inputs)); {
	case e.err != nil:
		return &Failure{e.err.Error(), inputs}
	case !e.met:
		result.Verdict, result.Reason, result.Discarded = Inconclusive, outsideHypotheses, 1
		return nil
	}
	result.Verdict, result.Cases = Holds, 1
	if result.Counterexample = q.recorded(r, inputs); result.Counterexample != nil {
		result.Verdict = Refuted
	}
	return nil
}

const outsideHypotheses = "these inputs are incomplete, or do not meet the hypotheses"

// shrink returns the simplest violation that it can find, from the worst one or from one that rapid draws.
// In haste, a step that the measured rounding does not explain is taken without a precise evaluation.
func (w *exactWork) shrink(all *Search, haste bool) Inputs {
	if w.r.Mutation != (Mutation{}) {
		return all.Worst.Inputs
	}
	evaluations := min(max(int(shrinkBudget/w.r.evaluationCost()), 300), 6000)
	// A violation that a person is to check must not fade into the last digits.
	visible := min(all.Margin/10, 1e-4)
	s := &shrinker{evaluations: evaluations, rng: newRand(w.r.seed(forShrinking))}
	worst := w.evaluate(w.r, origin{given: all.Worst.Inputs})
	s.best = worst.drawn
	showsInDouble := all.Margin > w.floor(1) && worst.usable() && w.suspicious(worst)
	judged := func(e *evaluation) bool {
		if !e.usable() || showsInDouble && (e.margin() < visible || !w.suspicious(e)) {
			return false
		}
		if !simpler(e.drawn, s.best) || haste && w.Precise != nil && e.excess > w.allowance(w.r, e) {
			return true
		}
		violation := w.violation(w.r, e)
		s.evaluations -= int(e.charged / w.r.evaluationCost() / preciseDiscount)
		return violation != nil && e.margin() >= visible
	}
	s.fails = func(o origin) ([]draw, bool) {
		e := w.evaluate(w.r, o)
		return e.drawn, judged(e)
	}
	if w.isBound() {
		s.search = func(sizes Inputs, evaluations int) {
			// A violation that took a long search to find takes one to find again.
			evaluations = int(float64(evaluations) * min(max(w.r.Effort*w.r.claim.Check.weight*float64(max(w.Climb, 1)), 1), 100))
			w.searchAt(sizes, evaluations, s, func(peak *evaluation) bool { return judged(peak) && s.offer(peak.drawn) })
		}
	}
	s.redrawRound(evaluations / 20)
	return inputsOf(s.shrink())
}

// searchAt climbs from random cases of the given sizes, for a violation too rare to be drawn there.
func (w *exactWork) searchAt(sizes Inputs, evaluations int, s *shrinker, found func(*evaluation) bool) {
	var starts []*evaluation
	for range evaluations / 4 {
		if e := w.evaluate(w.r, origin{given: sizes, source: source{random: s.rng}}); e.usable() && e.scale > 0 {
			starts = append(starts, e)
		}
	}
	// Pins keep the climb at these sizes.
	pinned := *w.r
	pinned.Set = map[string]string{}
	maps.Copy(pinned.Set, w.r.Set)
	for _, size := range sizes {
		pinned.Set[size.Name] = size.Value.String()
	}
	w.climb(&pinned, starts, evaluations-evaluations/4, s.rng, found)
}

// diagnose says whether the sides of a refuted identity differ by a sign, a factor or an offset.
func diagnose(pairs [][2]float64) string {
	var ratios, offsets [][2]float64
	for _, pair := range pairs {
		left, right := pair[0], pair[1]
		blur := math.Sqrt(epsilon) * max(math.Abs(left), math.Abs(right))
		ratios = append(ratios, [2]float64{(left - blur) / right, (left + blur) / right})
		offsets = append(offsets, [2]float64{left - right - blur, left - right + blur})
	}
	return describeDifference(ratios, offsets)
}

// describeDifference takes an interval from each case for left/right and for left − right.
func describeDifference(ratios, offsets [][2]float64) string {
	if ratio, ok := commonValue(ratios); ok && ratio != 1 && ratio != 0 {
		if ratio == -1 {
			return "the two sides differ by a sign"
		}
		return "the left side is " + formatNumber(ratio) + " times the right side in every case"
	}
	if offset, ok := commonValue(offsets); ok && offset != 0 {
		return "the left side minus the right side is " + formatNumber(offset) + " in every case"
	}
	return ""
}

// commonValue returns the roundest number in all of the intervals, if they meet and pin it down.
func commonValue(intervals [][2]float64) (float64, bool) {
	lo, hi := math.Inf(-1), math.Inf(1)
	for _, ends := range intervals {
		lo, hi = max(lo, slices.Min(ends[:])), min(hi, slices.Max(ends[:]))
	}
	if !(lo <= hi) || !(hi-lo <= math.Abs(lo+hi)/10) || math.IsInf(lo, 0) || math.IsInf(hi, 0) {
		return 0, false
	}
	for digits := 1; digits < 17; digits++ {
		if x := roundTo((lo+hi)/2, digits); lo <= x && x <= hi {
			return x, true
		}
	}
	return lo, true
}
