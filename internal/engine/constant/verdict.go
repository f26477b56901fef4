package constant

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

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
		if suspect.way = s.recorded(suspect.Inputs); i >= 3*mostSuspects || len(open) > 0 && (i >= mostSuspects || s.spent > 2*s.confirming) {
			open = append(open, suspect)
			continue
		}
		verdict := s.confirm(suspect.way)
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
	if shortfall := cmp.Or(all.Shortfall(false), w.unexplored(all.Census)); shortfall != "" {
		result.Verdict, result.Reason = evidence.Inconclusive, shortfall
	}
	return nil
}

// unexplored names a size that no case took far enough to show a trend.
func (w *work) unexplored(cases draw.Census) string {
	for _, r := range cases.Ranges {
		if slices.Contains(w.endless, r.Name) && r.High < leastReach*max(r.Low, 1) {
			return fmt.Sprintf("%s went only from %g to %g: raise the effort, or give it a range with an end", r.Name, r.Low, r.High)
		}
	}
	return ""
}
