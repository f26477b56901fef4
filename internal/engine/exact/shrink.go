package exact

import (
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// shrinkBudget is the nominal time that shrinking an exact counterexample may take.
// A precise evaluation counts for a part of its time only, or a violation that needs one at each step would stay as it is.
const (
	shrinkBudget    = 150 * time.Millisecond
	preciseDiscount = 8
)

// shrink returns the simplest violation that it can find, from the worst one or from one that rapid draws.
// If trusting, a step that the measured rounding does not explain is taken without a precise evaluation.
func (w *exactWork) shrink(all *run.Search, trusting bool) evidence.Inputs {
	if w.r.Mutation != (run.Mutation{}) {
		return all.Worst.Inputs
	}
	evaluations := min(max(int(shrinkBudget/w.r.EvaluationCost), 300), 6000)
	visible := min(all.Margin/10, visibleMargin)
	s := &draw.Shrinker{Evaluations: evaluations, Rng: draw.NewRand(w.r.SeedFor(draw.ForShrinking))}
	worst := w.evaluate(w.r, draw.Origin{Given: all.Worst.Inputs})
	s.Best = worst.Drawn()
	showsInDouble := all.Margin > w.floor(1) && worst.usable() && w.suspicious(worst)
	judged := func(e *evaluation) bool {
		if !e.usable() || showsInDouble && (e.margin() < visible || !w.suspicious(e)) {
			return false
		}
		if !draw.Simpler(e.Drawn(), s.Best) || trusting && w.Precise != nil && w.Tested == nil && e.excess > w.allowance(w.r, e) {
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
