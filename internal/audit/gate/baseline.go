package gate

import (
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/audit/selector"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	// A resolution is much worse when it has grown by more than these factors. An exact one follows the last bits.
	sampledFactor, exactFactor = 3, 30
	// An exact bound that is tighter than this is tight: how close the search came is then a matter of rounding.
	tightBound = 1e-6
	// Code has got worse when it loses more than these digits, at worst or typically. Past fullDigits it is the last bits that count.
	fewestLoss, typicalLoss, fullDigits = 1, 0.5, 15
)

// A Baseline is an accepted report. Its verdicts take the place of the expected ones.
type Baseline struct{ report.Report }

// ReadBaseline opens the report of a whole, finished run.
func ReadBaseline(path string) (*Baseline, error) {
	r, err := report.Read(path)
	switch {
	case err != nil:
		return nil, err
	case r.Shard != nil:
		return nil, fmt.Errorf("%s is one shard and has no verdicts: merge the shards first", path)
	case r.Partial:
		return nil, fmt.Errorf("%s is the partial report of a run that was stopped", path)
	}
	return &Baseline{r}, nil
}

// A Recheck judges claims of the present run again, under another seed.
type Recheck func(ids []string, seed uint64) ([]*oracles.Result, error)

// Compare finds what has changed. A change that may be due to the seed alone counts only if it is also there
// under the baseline's seed. A new refutation or error always counts, since its inputs are a fact under any seed.
func (b *Baseline) Compare(now report.Report, recheck Recheck) ([]Finding, error) {
	var findings []Finding
	var doubtful []string
	for _, result := range now.Results {
		before, known := b.Result(result.ID)
		switch change := changed(before, result); {
		case !known && result.AsExpected():
			findings = append(findings, Finding{result, fmt.Sprintf("new, with the verdict %q", result.Verdict), false})
		case !known:
			findings = append(findings, Finding{result, "new, and " + unexpected(result), true})
		case change != "":
			findings = append(findings, Finding{result, change, true})
			if now.Seed != b.Seed && (result.Verdict == oracles.Holds || result.Verdict == oracles.Inconclusive) {
				doubtful = append(doubtful, result.ID)
			}
		}
	}
	for _, before := range b.Results {
		if _, present := now.Result(before.ID); !present && !slices.Contains(now.Unfinished, before.ID) && !b.setAside(before.Claim, now) {
			findings = append(findings, Finding{oracles.Result{Claim: before.Claim}, "vanished: it is in the baseline, and not in this run", true})
		}
	}
	if len(doubtful) == 0 || now.Partial {
		return findings, nil
	}
	again, err := recheck(doubtful, b.Seed)
	if err != nil {
		return findings, err
	}
	for _, result := range again {
		if before, _ := b.Result(result.ID); changed(before, *result) == "" {
			findings = slices.DeleteFunc(findings, func(f Finding) bool { return f.Result.ID == result.ID })
		}
	}
	return findings, nil
}

// changed describes how a result falls short of the baseline's, or returns nothing.
func changed(before, now oracles.Result) string {
	factor := float64(sampledFactor)
	if now.Evidence == evidence.Exact {
		factor = exactFactor
	}
	switch {
	case before.Verdict != now.Verdict:
		return fmt.Sprintf("the verdict changed from %q to %q", before.Verdict, now.Verdict)
	case now.Verdict == oracles.Holds && lostDigits(before.Digits, now.Digits) != "":
		return lostDigits(before.Digits, now.Digits)
	case now.Verdict != oracles.Holds || before.Resolution == 0:
		return ""
	case now.Resolution == 0:
		return fmt.Sprintf("the resolution was %.2g (%s), and now there is none", before.Resolution, before.ResolutionUnit)
	case now.Evidence == evidence.Exact && now.Relation != oracles.Equal && now.Resolution < tightBound:
		return ""
	case now.Resolution > factor*before.Resolution:
		return fmt.Sprintf("the resolution got worse, from %.2g (%s) to %.2g (%s)", before.Resolution, before.ResolutionUnit, now.Resolution, now.ResolutionUnit)
	}
	return ""
}

func lostDigits(before, now *evidence.Digits) string {
	if before == nil || now == nil || min(before.Fewest, fullDigits)-now.Fewest <= fewestLoss && min(before.Typical, fullDigits)-now.Typical <= typicalLoss {
		return ""
	}
	return fmt.Sprintf("the code keeps fewer digits: %g at worst and typically %g, down from %g and %g", now.Fewest, now.Typical, before.Fewest, before.Typical)
}

// Applied returns a report for the renderers, with the findings in it and the baseline's verdicts as the expected ones.
func (b *Baseline) Applied(r report.Report, path string, findings []Finding) report.Report {
	r.Baseline, r.Results = &report.Comparison{Path: path}, slices.Clone(r.Results)
	for _, finding := range findings {
		r.Baseline.Changes = append(r.Baseline.Changes, report.Change{ID: finding.Result.ID, Message: finding.Message, Fails: finding.Fails})
	}
	for i, result := range r.Results {
		// A change that is due to the seed alone has no finding.
		if before, known := b.Result(result.ID); known && slices.ContainsFunc(findings, func(f Finding) bool { return f.Result.ID == result.ID }) {
			r.Results[i].Expected = before.Verdict
		} else if known {
			r.Results[i].Expected = result.Verdict
		}
	}
	return r
}

// setAside reports whether the run asked by id for only a part of something that the baseline took whole
// (the catalogue, one of its selectors, or its claim files), and the claim lies in the rest.
func (b *Baseline) setAside(claim oracles.Claim, now report.Report) bool {
	names := func(selectors []string, claim oracles.Claim) bool {
		return slices.ContainsFunc(selectors, func(s string) bool { return selector.Spellings([]oracles.Claim{claim}, s) != nil })
	}
	if len(now.Selection) == 0 || names(now.Selection, claim) {
		return false
	}
	return slices.ContainsFunc(now.Results, func(other oracles.Result) bool {
		if claim.Code != "" || other.Code != "" {
			return claim.Code != "" && other.Code != "" && names(now.Selection, other.Claim)
		}
		return len(b.Selection) == 0 || slices.ContainsFunc(b.Selection, func(s string) bool {
			return names([]string{s}, claim) && names([]string{s}, other.Claim)
		})
	})
}
