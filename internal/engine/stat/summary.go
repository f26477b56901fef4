package stat

import (
	"fmt"
	"math"
	"slices"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// summarise gives the verdict and the resolution of cases among which none is a confirmed violation.
func summarise(findings []*finding, result *evidence.Judgement) {
	result.Verdict = evidence.Inconclusive
	if len(findings) == 0 {
		return
	}
	resolutions := map[evidence.ResolutionUnit][]float64{}
	var undecided []*finding
	for _, f := range findings {
		result.Samples += f.samples
		if f.constant != nil && (result.Constant == nil || *f.constant > *result.Constant) {
			result.Constant = f.constant
		}
		if f.Verdict != evidence.Holds {
			undecided = append(undecided, f)
			continue
		}
		if f.Resolution > 0 {
			resolutions[f.ResolutionUnit] = append(resolutions[f.ResolutionUnit], f.Resolution)
		}
		if scale := max(math.Abs(f.Claimed), math.Abs(f.Value)); f.relation != evidence.Equal && f.ResolutionUnit != evidence.Exponent && scale > 0 {
			if slack := max(0, f.relation.Direction()*(f.Claimed-f.Value)/scale); result.Slack == nil || slack < *result.Slack {
				result.Slack = &slack
			}
		}
	}
	result.Relation, result.Estimates = findings[0].relation, closest(findings)
	onLadders := result.Evidence == evidence.Extrapolated
	if len(undecided) > 0 {
		result.Reason = undecided[0].whyUndecided(len(undecided), len(findings))
		return
	}
	if !slices.ContainsFunc(findings, func(f *finding) bool { return !f.trivial }) {
		result.Reason = "the bound says nothing in any case"
		return
	}
	result.Verdict = evidence.Holds
	// One case is enough to catch an error, so most cases need not reach the resolution: only enough for any seed to have one.
	for _, unit := range []evidence.ResolutionUnit{evidence.Absolute, evidence.Relative, evidence.Exponent} {
		found := resolutions[unit]
		switch {
		case len(found) == 0:
			continue
		case onLadders && (result.Relation == evidence.Equal || findings[0].attained):
			result.Resolution = slices.Max(found)
		case len(found) < casesForQuantile && !onLadders:
			result.Resolution = float.UpperQuartile(found)
		case len(found) < casesForQuantile || result.Relation == evidence.Equal:
			result.Resolution = float.Median(found)
		default:
			result.Resolution = float.Quantile(found, 0.25)
		}
		result.ResolutionUnit = unit
	}
}

// whyUndecided says which case stands in the way of a verdict, and what would decide it.
func (f *finding) whyUndecided(undecided, all int) string {
	reason := fmt.Sprintf("%d of %s could not be decided", undecided, english.Plural(all, "case", "cases"))
	if len(f.Inputs) > 0 {
		reason += ", as at " + f.Inputs.Brief()
	}
	if reason += " (" + f.Method + ")"; f.final {
		return reason
	} else if len(f.Inputs) > 0 {
		return reason + ": raise the effort, or narrow the ranges"
	}
	return reason + ": raise the effort"
}

// shownEstimates bounds the evidence kept in a result.
const shownEstimates = 24

const saysNothing = -math.MaxFloat64

// nearness is the severity, unless the case says nothing of how near the claim is. The interval of an event that never
// occurred starts at 0, which is within a hair of any tiny bound.
func (f *finding) nearness() float64 {
	if f.Verdict == evidence.Holds && (f.unseen || f.trivial) {
		return saysNothing
	}
	return f.severity
}

// closest returns the evidence of the cases that come nearest to a violation, in the order drawn.
func closest(findings []*finding) []evidence.Estimate {
	severities := make([]float64, len(findings))
	for i, f := range findings {
		severities[i] = f.nearness()
	}
	slices.Sort(severities)
	cut := severities[max(0, len(severities)-shownEstimates)]
	var estimates []evidence.Estimate
	for _, f := range findings {
		if repeated := func(e evidence.Estimate) bool { return e.Inputs.String() == f.Inputs.String() }; f.nearness() >= cut && slices.ContainsFunc(estimates, repeated) {
			continue
		}
		if f.nearness() == saysNothing && len(estimates) >= shownEstimates {
			continue
		}
		if (f.nearness() >= cut || f.undecided() && len(estimates) < shownEstimates) && len(estimates) < 2*shownEstimates {
			estimates = append(append(estimates, f.Estimate), f.others...)
		}
	}
	return estimates
}

func diagnoseFindings(findings []*finding) string {
	var ratios, offsets [][2]float64
	worst := 0.0
	for _, f := range findings {
		if f.ResolutionUnit == evidence.Exponent || f.note != "" && f.Method != byExpansion {
			return ""
		}
		ratios = append(ratios, [2]float64{f.Low / f.Claimed, f.High / f.Claimed})
		offsets = append(offsets, [2]float64{f.Low - f.Claimed, f.High - f.Claimed})
		if f.relation == evidence.AtMost && f.Claimed > 0 {
			worst = max(worst, f.Low/f.Claimed)
		}
	}
	if worst > 1 {
		return fmt.Sprintf("the bound needs a constant of at least %.3g", worst)
	}
	if len(findings) == 0 || findings[0].relation != evidence.Equal {
		return ""
	}
	return evidence.DescribeDifference(ratios, offsets)
}
