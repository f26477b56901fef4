package constant

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// recorded returns the way that some inputs describe: their ray, or else the approach to them.
func (s *search) recorded(inputs evidence.Inputs) *way {
	if ray := draw.RecordedRay(inputs); ray != nil {
		return &way{ray: ray}
	}
	m, _ := s.quietly().measure(draw.Origin{Given: inputs}, 0, Glancing, 0)
	return approach(m.Case)
}

// confirm follows a way again, on new draws and with more time.
func (s *search) confirm(w *way) (verdict evidence.Verdict) {
	for _, share := range []time.Duration{8 * costlyRungs, 2 * costlyRungs} {
		s.follow(w, s.confirming/share)
		if len(w.rungs) < 2 || w.ray == nil && w.outlook != likeAPower {
			return evidence.Inconclusive
		}
		if verdict = s.judge(w); verdict == evidence.Refuted {
			s.checkRounding(w)
			verdict = s.judge(w)
		}
		if s.learn(w); verdict != evidence.Inconclusive || s.spent > 2*s.confirming {
			break
		}
	}
	return verdict
}

// checkRounding repeats at a higher precision the last rung for which that can be afforded, and ends the ladder where float64 fails.
func (s *search) checkRounding(w *way) {
	const mostChecks = 3
	for i, checks := len(w.rungs)-1, 0; i >= 0 && checks < mostChecks && !w.rungs[i].Precise && w.rungs[i].Samples == 0; i-- {
		m := w.rungs[i]
		again, met := s.quietly().measure(draw.Origin{Given: draw.InputsOf(m.Drawn())}, s.confirming, Confirming, 0)
		if met && !again.Precise {
			continue
		} else if met && math.Abs(again.Value*math.Pow(m.size, s.r.Mutation.By)-m.Value) <= agreement*m.Value {
			break
		}
		w.rungs, checks = w.rungs[:i], checks+1
	}
	w.trend = trendOf(w.rungs)
}

// simplified holds still every input that the growth can do without.
func (s *search) simplified(w *way) *way {
	if w.ray == nil || s.r.Mutation != (run.Mutation{}) {
		return w
	}
	const mostTries = 6
	moving := movers(w.ray, w.top().Case)
	for i, tries := len(moving)-1, 0; i >= 0 && tries < mostTries && len(movers(w.ray, w.top().Case)) > 1; i, tries = i-1, tries+1 {
		course := w.ray.Course(moving[i].Name)
		course.Heading = draw.Staying
		simpler := &way{ray: evenPaced(w.ray.With(moving[i].Name, course), w.top().Case)}
		if s.follow(simpler, s.confirming/(8*costlyRungs)); len(simpler.rungs) > 1 && s.judge(simpler) == evidence.Refuted {
			if s.checkRounding(simpler); s.judge(simpler) == evidence.Refuted {
				w = simpler
			}
		}
	}
	return w
}

// replay reports whether some inputs refute the claim: by themselves, or by the way that they describe.
func (s *search) replay(inputs evidence.Inputs, result *evidence.Judgement) bool {
	hopeless := func(o draw.Origin) (*measurement, bool) {
		m, _ := s.quietly().measure(o, s.confirming/costlyRungs, Confirming, s.rng.Uint64())
		return m, math.IsInf(m.Value, 1) && !m.IsFar()
	}
	if m, is := hopeless(draw.Origin{Given: inputs}); is && draw.RecordedRay(inputs) == nil {
		const evaluations = 150
		shrinker := draw.Shrinker{Best: m.Drawn(), Evaluations: evaluations / (1 + min(m.Samples, 9)), Fails: func(o draw.Origin) ([]draw.Input, bool) {
			m, is := hopeless(o)
			return m.Drawn(), is
		}}
		m, _ = hopeless(draw.Replaying(draw.InputsOf(shrinker.Shrink())))
		result.Verdict, result.Diagnosis = evidence.Refuted, "no value of "+s.Name+" will do in this case"
		result.Counterexample = &evidence.Counterexample{
			Inputs: m.Shown(), Left: evidence.Number(math.MaxFloat64), Right: evidence.Number(0), Note: "left is the least " + s.needed() + " for this case, which is infinite",
		}
		return true
	}
	w := s.recorded(inputs)
	if s.confirm(w) != evidence.Refuted {
		return false
	}
	s.refute(w, result)
	return true
}

// Replay is that of a [run.Judge].
func (j *Judge) Replay(r *run.Run, inputs evidence.Inputs, result *evidence.Judgement) error {
	s := j.plan(r).newSearch(r.SeedFor(draw.ForConfirming))
	if result.Verdict = evidence.Holds; !s.replay(inputs, result) && s.Cases == 0 {
		result.Verdict, result.Reason = evidence.Inconclusive, run.OutsideHypotheses
	}
	s.report(&run.Search{}, result)
	return nil
}
