package constant

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// outcome keeps what the verdict needs of a search. A way that may not be bounded is inconclusive until it is followed again.
func (s *search) outcome(ways []*way) run.Outcome {
	o := run.Outcome{Search: &s.Search, Data: []float64{s.rival, s.highest, float64(s.samples)}}
	if s.best != nil {
		s.Constant = &s.best.Value
	}
	if s.hopeless != nil {
		o.Found = draw.InputsOf(s.hopeless.Drawn())
	}
	for _, w := range ways {
		if len(w.rungs) > 1 {
			o.Estimates = append(o.Estimates, s.estimate(w, s.judge(w)))
		}
	}
	return o
}

// judge says what one way does to the claim.
func (s *search) judge(w *way) evidence.Verdict {
	if w.outlook == settled {
		return evidence.Holds
	}
	top := w.top()
	reach := top.size / pastLandmark
	if w.outlook == likeALogarithm {
		reach = math.Log(top.size)
	}
	switch {
	case w.outlook >= likeALogarithm && top.assured() > record*s.rival && (s.Landmark <= plainNumber || reach > s.Landmark):
		return evidence.Refuted
	case top.Value < max(s.rival, slack*s.highest) && (!w.steady && w.outlook == rising || w.ray != nil && len(movers(w.ray, top.Case)) > 1):
		return evidence.Holds
	}
	return evidence.Inconclusive
}

func (j *Judge) needed() string {
	if j.Reciprocal {
		return "1/" + j.Name
	}
	return j.Name
}

// shown returns the inputs of one rung for a reader, with all that it takes to follow the way again.
func (s *search) shown(w *way, c *draw.Case) evidence.Inputs {
	again, _ := s.quietly().measure(draw.Replaying(draw.InputsOf(c.Drawn())), 0, Glancing, 0)
	if w.ray == nil {
		return again.Shown()
	}
	return append(again.Shown(), w.ray.Record(w.top().Drawn())...)
}

// quietly returns a search whose cases are not counted.
func (s *search) quietly() *search { return s.newSearch(0) }

func (s *search) estimate(w *way, verdict evidence.Verdict) evidence.Estimate {
	e := evidence.Estimate{
		Inputs: s.shown(w, cmp.Or(w.point, w.rungs[0].Case)), Part: s.needed(), Verdict: verdict, Method: w.inWords(), Size: w.sizeName(),
		Value: w.exponent, Low: w.exponent - 2*w.exponentError, High: w.exponent + 2*w.exponentError, ResolutionUnit: evidence.Exponent,
	}
	if verdict == evidence.Holds && w.outlook == settled && !math.IsInf(w.resolution, 0) && w.ray != nil {
		// What stays below the best constant has to catch up with it first.
		e.Resolution = w.resolution + max(math.Log(s.rival/w.top().Value), 0)/math.Log(w.top().size)
	}
	for _, m := range w.rungs {
		if m.Value > 0 {
			e.Ladder = append(e.Ladder, evidence.Rung{Size: int(math.Round(m.size)), Value: m.Value, Error: m.Value * m.error(), Trials: m.Samples})
		}
	}
	return e
}

// recorded returns the way that some inputs describe: their ray, or else the approach to them.
func (s *search) recorded(inputs evidence.Inputs) *way {
	if ray := draw.RecordedRay(inputs); ray != nil {
		return &way{ray: ray}
	}
	m, _ := s.quietly().measure(draw.Origin{Given: inputs}, 0, Glancing, 0)
	return approach(m.Case)
}

// mostSuspects is how many ways are followed again.
const mostSuspects = 6

func (w *work) Reduce(outcomes []run.Outcome, result *evidence.Judgement) error {
	type suspect struct {
		evidence.Estimate
		rival, highest float64
		way            *way
	}
	var (
		all      run.Search
		suspects []suspect
		overall  suspect
	)
	s := w.newSearch(w.r.SeedFor(draw.ForConfirming))
	for _, o := range outcomes {
		if o.Search == nil || len(o.Data) != 3 {
			return errors.New("an outcome belongs to another kind of claim")
		}
		all.Merge(o.Search)
		overall.rival, overall.highest, s.samples = max(overall.rival, o.Data[0]), max(overall.highest, o.Data[1]), s.samples+int(o.Data[2])
		for _, e := range o.Estimates {
			if e.Verdict == evidence.Holds {
				result.Estimates = append(result.Estimates, e)
			} else {
				suspects = append(suspects, suspect{Estimate: e, rival: o.Data[0], highest: o.Data[1]})
			}
		}
	}
	defer func() { s.report(&all, result) }()
	for _, o := range append([]run.Outcome{{Found: w.r.Stored()}}, outcomes...) {
		if o.Found != nil && s.replay(o.Found, result) {
			return nil
		}
	}
	// The plainest come first: those that refuted, and then those that move fewest inputs.
	slices.SortStableFunc(suspects, func(a, b suspect) int {
		return cmp.Or(strings.Compare(string(b.Verdict), string(a.Verdict)), cmp.Compare(len(a.Method), len(b.Method)), cmp.Compare(b.Low, a.Low))
	})
	s.rival, s.highest = overall.rival, overall.highest
	var open []suspect
	for i, suspect := range suspects {
		if w.depends {
			s.rival, s.highest = suspect.rival, suspect.highest
		}
		// Once the claim cannot hold, only the first few could still change the verdict.
		if suspect.way = s.recorded(suspect.Inputs); i >= 3*mostSuspects || len(open) > 0 && (i >= mostSuspects || s.spent > 2*w.r.Budget(budget)) {
			open = append(open, suspect)
			continue
		}
		verdict := s.confirm(suspect.way, suspect.Estimate)
		if verdict == evidence.Refuted {
			s.refute(s.simplified(suspect.way), result)
			return nil
		} else if len(suspect.way.rungs) > 1 {
			suspect.Estimate = s.estimate(suspect.way, verdict)
		}
		if verdict == evidence.Holds {
			result.Estimates = append(result.Estimates, suspect.Estimate)
		} else {
			open = append(open, suspect)
		}
	}
	result.Verdict = evidence.Holds
	for _, suspect := range open {
		// A later way may have shown that this one has far to go.
		if suspect.Verdict = evidence.Inconclusive; !w.depends && suspect.way.ray != nil && len(suspect.way.rungs) > 1 && s.judge(suspect.way) == evidence.Holds {
			suspect.Verdict = evidence.Holds
		} else if result.Verdict == evidence.Holds {
			result.Verdict, result.Reason = evidence.Inconclusive, s.doubt(suspect.way, suspect.Estimate)
		}
		result.Estimates = append(result.Estimates, suspect.Estimate)
	}
	if shortfall := all.Shortfall(false); shortfall != "" {
		result.Verdict, result.Reason = evidence.Inconclusive, shortfall
	}
	return nil
}

// confirm follows a way again, on new draws and with more time.
func (s *search) confirm(w *way, earlier evidence.Estimate) (verdict evidence.Verdict) {
	for _, share := range []time.Duration{8 * costlyRungs, 2 * costlyRungs} {
		s.follow(w, s.r.Budget(budget)/share, Careful)
		if len(w.rungs) < 2 || w.ray == nil && w.outlook != likeAPower {
			return cmp.Or(min(earlier.Verdict, evidence.Inconclusive), evidence.Holds)
		}
		if verdict = s.judge(w); verdict == evidence.Refuted {
			s.checkRounding(w)
			verdict = s.judge(w)
		}
		if s.learn(w); verdict != evidence.Inconclusive || s.spent > 2*s.r.Budget(budget) {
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
		again, met := s.quietly().measure(draw.Origin{Given: draw.InputsOf(m.Drawn())}, s.r.Budget(budget), Confirming, 0)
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
		if s.follow(simpler, s.r.Budget(budget)/(8*costlyRungs), Careful); len(simpler.rungs) > 1 && s.judge(simpler) == evidence.Refuted {
			if s.checkRounding(simpler); s.judge(simpler) == evidence.Refuted {
				w = simpler
			}
		}
	}
	return w
}

func (s *search) growth(w *way) string {
	size := w.sizeName()
	if strings.Contains(size, "/") {
		size = "(" + size + ")"
	}
	switch {
	case w.accelerates:
		return "faster than any power of " + size
	case w.outlook == likeALogarithm && w.order < 4:
		return fmt.Sprintf("like log(%s)^%.2f", w.sizeName(), w.order)
	}
	return fmt.Sprintf("like %s^%.2f", size, w.exponent)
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

func (s *search) doubt(w *way, e evidence.Estimate) string {
	advice := "more effort would go further"
	switch {
	case w.outlook >= likeALogarithm && s.Landmark > plainNumber:
		advice = fmt.Sprintf("the statement has a number like %.3g, and may level off beyond that", s.Landmark)
	case len(w.rungs) > 0 && w.top().size > farthest/100:
		advice = "no size would tell, since it grows so slowly"
	case w.outlook == rising && !w.steady:
		advice = "it is seen to slow, and " + advice
	}
	if len(e.Ladder) == 0 {
		return fmt.Sprintf("the least %s rises %s; %s", s.needed(), e.Method, advice)
	}
	top := e.Ladder[len(e.Ladder)-1]
	return fmt.Sprintf("the least %s still rises %s, with the exponent %.2f, to %.3g at %s = %.3g; %s", s.needed(), e.Method, e.Value, top.Value, e.Size, float64(top.Size), advice)
}

// replay reports whether some inputs refute the claim: by themselves, or by the way that they describe.
func (s *search) replay(inputs evidence.Inputs, result *evidence.Judgement) bool {
	hopeless := func(o draw.Origin) (*measurement, bool) {
		m, _ := s.quietly().measure(o, s.r.Budget(budget)/costlyRungs, Confirming, s.rng.Uint64())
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
	if s.confirm(w, evidence.Estimate{}) != evidence.Refuted {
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
