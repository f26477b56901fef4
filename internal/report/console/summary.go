package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/audit/gate"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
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
	case r.Code != "":
		return own
	case r.Remark:
		return remarks
	case proofgraph.IsRepair(r.ID):
		return repairs
	case strings.Contains(r.ID, "/proof/"):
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

// Summary closes a run: the counts, the main results, what is false as printed, and whether all went as expected.
func (t *Table) Summary(r report.Report) {
	t.gap()
	t.line(bold.of("%s checked (%s)", english.Plural(len(r.Results), "claim", "claims"), settings(r.Request)))
	t.counts(r.Results)
	t.mainResults(r)
	t.errata(r.Results)
	t.gap()
	t.hanging(span{faint, legend(r.Results)})
	if t.terse {
		t.hanging(faint.of("For the counterexample to a known erratum, check it alone: %s check ID.", r.ProgramName()))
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

func (t *Table) mainResults(r report.Report) {
	var main []oracles.Result
	var claims []oracles.Claim
	for _, source := range r.Sources {
		for _, id := range source.MainResults {
			for _, id := range []string{id, id + oracles.CorrectedSuffix} {
				if result, checked := r.Result(id); checked {
					main, claims = append(main, result), append(claims, result.Claim)
				}
			}
		}
	}
	// In a short run they are still on the screen.
	if len(main) == 0 || len(r.Results) <= 2*len(main) {
		return
	}
	t.gap()
	t.line(span{bold, "Main results"})
	for _, result := range main {
		t.line(plain.of("  %-*s  ", idWidth(claims), result.ID), verdictStyle(result.Verdict).of("%-7s  ", result.Verdict), span{faint, cmp.Or(view.Of(result.Judgement).Resolution, remark(result))})
	}
}

// errata lists the causes by grade, each with the statements that it makes false, and then the remarks.
func (t *Table) errata(results []oracles.Result) {
	if causes := findings.CausesOf(results); len(causes) > 0 {
		t.gap()
		t.hanging(span{bold, causes.Headline()})
		for _, grade := range findings.Grades {
			var entries []string
			for _, cause := range causes.Graded(grade) {
				entries = append(entries, cause.Lead().ID)
				if others := findings.IDs(cause.Results[1:]); len(others) > 0 {
					entries[len(entries)-1] += " (with " + strings.Join(others, ", ") + ")"
				}
			}
			if len(entries) > 0 {
				t.line(plain.of("  %s (%d)", gradeInWords(grade), len(entries)))
				t.hanging(span{red, strings.Join(entries, ", ")}, span{plain, "    "})
			}
		}
		t.line(span{faint, "  A false step does not refute the result that it serves."})
	}
	if noted := findings.RemarksOf(results); len(noted) > 0 {
		t.gap()
		t.hanging(bold.of("%s, in no count of errata: %s", english.Plural(len(noted), "remark", "remarks"), remarkInWords))
		t.hanging(span{plain, strings.Join(findings.IDs(noted), ", ")}, span{plain, "    "})
	}
}

func legend(results []oracles.Result) string {
	var parts []string
	explain := func(verdict oracles.Verdict, meaning string) {
		if tally(results, verdict) > 0 {
			parts = append(parts, fmt.Sprintf("%q %s.", verdict, meaning))
		}
	}
	explain(oracles.Holds, "means that no counterexample was found, by a check as fine as its line says; it is not a proof")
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
