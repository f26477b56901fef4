package exact

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// The first settledCases of a unit are all set beside the truth, and typicalCases of them give the median.
const settledCases, typicalCases = 256, 64

// measureDigits notes the relative error of the code in a case of an identity, if the case can tell.
func (s *searcher) measureDigits(e *evaluation, far bool) {
	if s.Tested == nil || s.isBound() || s.Guided || !e.met {
		return
	}
	isWorst := func() bool { return s.Inaccurate == nil || e.margin() > s.Inaccurate.Error }
	if !far && s.Cases >= settledCases && !isWorst() {
		return
	}
	s.settle(s.r, e)
	if !e.met || s.formulaIsZero(e) {
		return
	}
	if isWorst() {
		if s.unattainable(s.r, e.typed) >= e.scale {
			return
		}
		s.Inaccurate = &run.Inaccuracy{Error: e.margin(), Inputs: draw.InputsOf(e.Drawn())}
	}
	if !far && len(s.Errors) < typicalCases {
		s.Errors = append(s.Errors, e.margin())
	}
}

// digits returns nil if no case had a relative error.
func (w *exactWork) digits(all *run.Search) *evidence.Digits {
	if len(all.Errors) == 0 {
		return nil
	}
	kept := func(relative float64) float64 {
		const most = 16
		return math.Round(10*min(max(-math.Log10(max(relative, w.Accuracy)), 0), most)) / 10
	}
	c, _, _ := w.r.Attempt(draw.Replaying(all.Inaccurate.Inputs), w.DrawInputs) // it has been played before
	at := all.Inaccurate.Inputs
	if shown := c.Shown(); len(shown) >= len(at) {
		at = shown
	}
	return &evidence.Digits{Fewest: kept(all.Inaccurate.Error), Typical: kept(float.Median(all.Errors)), AtLeast: all.Inaccurate.Error < w.Accuracy, At: at}
}
