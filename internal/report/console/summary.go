package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/audit/gate"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/oracles"
)

type group string

const (
	statements group = "statements as printed"
	steps      group = "steps of proofs"
	remarks    group = "remarks"
	repairs    group = "corrected versions"
	added      group = "added checks"
	own        group = "claims from files"
)

func groupOf(r oracles.Result) group {
	switch {
	case r.Code != "" && r.Where == "":
		return own
	case r.Remark:
		return remarks
	case r.IsRepair():
		return repairs
	case strings.Contains(r.ID, "/proof/"), r.Code != "" && evidence.Place(r.Where).InProof():
		return steps
	case r.Added:
		return added
	}
	return statements
}

func settings(r report.Request) string {
	text := fmt.Sprintf("seed %d, effort %g", r.Seed, r.Effort)
	if r.Resolve != 0 {
		text += fmt.Sprintf(", resolving %g", r.Resolve)
	}
	return strings.Join(append([]string{text}, r.Pins()...), ", ")
}

// Summary closes a run: the main results, what is false as printed, the counts, and whether all went as expected.
func (t *Table) Summary(r report.Report) {
	found := findings.Of(r)
	t.mainResults(found)
	t.errata(found)
	t.gap()
	t.line(bold.of("%s checked (%s)", english.Plural(len(r.Results), "claim", "claims"), settings(r.Request)))
	t.counts(r.Results)
	t.gap()
	t.hanging(span{faint, legend(r.Results)})
	if t.terse {
		t.hanging(faint.of("For one claim's evidence or counterexample: %s check ID. For every claim's, add --verbose or --html FILE.", r.ProgramName()))
	}
	t.gap()
	unexpected := r.Unexpected()
	switch refuted := tally(r.Results, oracles.Refuted) - len(findings.RemarksOf(r.Results)); {
	case len(unexpected) > 0:
		t.line(alarm.of("FAILED: %s not as expected", english.Plural(len(unexpected), "verdict is", "verdicts are")))
		for _, result := range unexpected {
			t.line(plain.of("  %s: %s, expected %s", result.ID, result.Verdict, result.Expected))
		}
	case r.Partial:
	case refuted > 0:
		t.line(bold.of("Every verdict is the expected one. %s known to be false, and refuted again.", english.Plural(refuted, "claim is", "claims are")))
	default:
		t.line(span{bold, "Every verdict is the expected one."})
	}
	t.unfinished(r)
}

func tally(results []oracles.Result, verdict oracles.Verdict) (n int) {
	for _, r := range results {
		if r.Verdict == verdict {
			n++
		}
	}
	return n
}

func within(results []oracles.Result, g group) []oracles.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r oracles.Result) bool { return groupOf(r) != g })
}

func (t *Table) counts(results []oracles.Result) {
	for _, g := range []group{statements, steps, remarks, repairs, added, own} {
		members := within(results, g)
		if len(members) == 0 {
			continue
		}
		line, separator := []span{plain.of("  %-22s %4d: ", g, len(members))}, ""
		for _, words := range []struct {
			verdict   oracles.Verdict
			one, many string
		}{
			{oracles.Holds, "holds", "hold"}, {oracles.Refuted, "refuted", "refuted"},
			{oracles.Inconclusive, "inconclusive", "inconclusive"}, {oracles.Error, "error", "errors"},
		} {
			if n := tally(members, words.verdict); n > 0 {
				line = append(line, span{plain, separator}, span{verdictStyle(words.verdict), english.Plural(n, words.one, words.many)})
				separator = ", "
			}
		}
		t.line(line...)
	}
}

func legend(results []oracles.Result) string {
	var parts []string
	explain := func(verdict oracles.Verdict, meaning string) {
		if tally(results, verdict) > 0 {
			parts = append(parts, fmt.Sprintf("%q %s.", verdict, meaning))
		}
	}
	explain(oracles.Holds, "means that no counterexample was found, by a check as fine as is stated; it is not a proof")
	explain(oracles.Inconclusive, "means that the check could not decide")
	explain(oracles.Error, "means that the check itself, or the code that it calls, failed, which says nothing about the claim")
	return strings.Join(parts, "\n")
}

func (c *Console) unfinished(r report.Report) {
	if r.Partial {
		c.line(alarm.of("PARTIAL: the run was stopped, and %s no verdict", english.Plural(len(r.Unfinished), "claim has", "claims have")))
	}
}

// BaselineSummary closes a run that was compared with the baseline at that path.
func (t *Table) BaselineSummary(r report.Report, path string, changes []gate.Finding) {
	t.gap()
	t.line(plain.of("%s checked (%s)", english.Plural(len(r.Results), "claim", "claims"), settings(r.Request)))
	t.counts(r.Results)
	if failures := gate.Failures(changes); len(failures) > 0 {
		t.line(alarm.of("FAILED: %s from the baseline %s", english.Plural(len(failures), "claim differs", "claims differ"), path))
	} else if !r.Partial {
		t.line(bold.of("No regression against the baseline %s.", path))
	}
	t.unfinished(r)
}

// ShardSummary closes the run of one shard.
func (c *Console) ShardSummary(r report.Report) {
	s := r.Shard
	work := fmt.Sprintf("%s of work on %s (%s)", english.Plural(len(s.Work), "unit", "units"), english.Plural(len(s.Claims), "claim", "claims"), settings(r.Request))
	if r.Partial {
		c.line(alarm.of("PARTIAL: shard %d/%d was stopped after %s", s.Index, s.Count, work))
		return
	}
	c.Say("Shard %d/%d is done: %s.", s.Index, s.Count, work)
	c.Say("It has no verdicts. They come from: %s merge with the reports of all shards.", r.ProgramName())
}
