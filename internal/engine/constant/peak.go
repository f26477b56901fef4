package constant

import (
	"cmp"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// nearestToAPoint is the last stage of the approach to one. A climb finds it only to some digits.
const nearestToAPoint = 1e9

// climbFromTheBest looks for the best constant among small cases. If the climb runs away, it returns the approach to where it ended.
func (s *search) climbFromTheBest() *way {
	const mostSteps = 1500
	if len(s.starts) == 0 || s.hopeless != nil {
		return nil
	}
	seed := s.rng.Uint64()
	from := slices.MaxFunc(s.starts, func(a, b *measurement) int { return cmp.Compare(a.assured(), b.assured()) })
	best, met := s.measure(draw.Origin{Given: draw.InputsOf(from.Drawn())}, s.glance, Glancing, seed)
	var history []float64
	for step, end := 0.3, s.spent+s.each/6; met && len(history) < mostSteps && s.spent < end && s.hopeless == nil && step > 1e-15; {
		drawn := draw.Nudged(best.Drawn(), step, s.rng)
		copy(drawn, best.AboveConstant())
		for i, d := range drawn {
			if d.IsEndless() && d.Data[0] > d.Lo+plainNumber {
				drawn[i] = best.Drawn()[i]
			}
		}
		m, usable := s.measure(draw.Origin{Given: draw.InputsOf(drawn), Source: draw.Source{Random: s.rng, Even: true}}, s.glance, Glancing, seed)
		if usable && m.isSharp() && m.Value > best.Value && !draw.Strays(m.Drawn()) {
			best, step = m, min(step*1.5, 1)
		} else {
			step *= 0.93
		}
		history = append(history, best.Value)
	}
	// The climb has fitted the noise, or the rounding.
	peak, met := s.measure(draw.Origin{Given: draw.InputsOf(best.Drawn())}, max(s.each/(4*costlyRungs), s.glance), Careful, s.rng.Uint64())
	if !met {
		return nil
	}
	if s.note(peak); peak.Samples > 0 || peak.Value < runaway*from.Value || history == nil {
		return nil
	}
	w := approach(peak.Case)
	if s.follow(w, s.glance); len(w.rungs) == 0 {
		return nil
	}
	if w.outlook != likeAPower {
		if w.outlook = settled; best.Value > stillClimbing*history[2*len(history)/3] {
			w.outlook, w.steady = rising, true
		}
	}
	return w
}
