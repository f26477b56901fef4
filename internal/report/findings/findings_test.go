package findings_test

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var update = flag.Bool("update", false, "rewrite the golden file")

func example() report.Report {
	const markup = "<img src=x> **bold** [link](x) | $x^2$ `code`\n# heading"
	result := func(c oracles.Claim, verdict oracles.Verdict) oracles.Result {
		return oracles.Result{
			Claim:     c,
			Expected:  c.Expected(),
			Judgement: evidence.Judgement{Verdict: verdict, Relation: oracles.Equal, Resolution: 0.004, ResolutionUnit: evidence.Relative},
		}
	}
	step := oracles.Claim{
		ID: "p/step", Title: "A step", Where: "eq 3", Statement: `$A^2 = A_{11}$.`, Hypotheses: []string{`$A ⪰ 0$`},
		Erratum: &oracles.Erratum{Grade: oracles.Gap, Reason: "A square is lost.", Confirmation: "Exact arithmetic.", Repair: `Print $A_{11}^2$.`, Consequence: "The lemma survives."},
	}
	results := []oracles.Result{
		result(step, oracles.Refuted),
		result(oracles.Claim{ID: "mine_1", Title: markup, Code: "claim mine_1 \"```\"\n  check 1 == 2", File: "my.claims"}, oracles.Refuted),
		result(step.Corrected("", oracles.Check{}), oracles.Holds),
		result(oracles.Claim{ID: "p/lemma", Title: "A lemma", Uses: []string{"p/step"}}, oracles.Inconclusive),
		result(oracles.Claim{ID: "p/thm", Where: "Theorem 1", Uses: []string{"p/lemma", "p/absent"}}, oracles.Holds),
	}
	results[0].Counterexample = &evidence.Counterexample{
		Inputs: oracles.Inputs{{Name: "A", Value: oracles.Value{Rows: 2, Cols: 2, Data: []float64{2, 0, 0, 0}}}}, Left: oracles.Number(4), Right: oracles.Number(2),
	}
	results[3].Reason = "too few cases met the hypotheses"
	return report.Report{
		Request: report.Request{Seed: 7, Effort: 1, ClaimFiles: []report.ClaimFile{{Name: "my.claims"}}},
		Build:   report.Build{Version: "v1.0.0", Platform: "linux/amd64"},
		Sources: []oracles.Source{{ID: "p", Citation: "Notes on a paper", MainResults: []string{"p/thm"}}},
		Results: results,
	}
}

func TestMarkdown(t *testing.T) {
	const golden = "testdata/findings.md"
	var got strings.Builder
	if err := findings.WriteMarkdown(&got, example()); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(golden, []byte(got.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(golden)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestTheSummaryHidesNoBadNews(t *testing.T) {
	for want, change := range map[string]func(*report.Report){
		"stopped early, and left 1 claim":      func(r *report.Report) { r.Partial, r.Unfinished = true, []string{"p/late"} },
		"A repair was seen to hold for 0 of 1": func(r *report.Report) { r.Results[2].Verdict = oracles.Refuted },
		"and 1 is refuted or undecided":        func(r *report.Report) { r.Results[4].Verdict = oracles.Error },
		"3 verdicts are not the ones expected": func(r *report.Report) { r.Results[0].Verdict = oracles.Holds },
		"No claim was tested":                  func(r *report.Report) { r.Results = nil },
	} {
		r := example()
		change(&r)
		if got := strings.Join(findings.Of(r).Summary(), " "); !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
}

func TestErrataAreCountedByCauseWithRemarksApart(t *testing.T) {
	refuted := func(id string, grade oracles.Grade, cause string) oracles.Result {
		claim := oracles.Claim{ID: id, Erratum: &oracles.Erratum{Grade: grade, Cause: cause}}
		return oracles.Result{Claim: claim, Expected: oracles.Refuted, Judgement: evidence.Judgement{Verdict: oracles.Refuted}}
	}
	results := []oracles.Result{
		refuted("p/late", oracles.Slip, "A half"), refuted("p/lemma", oracles.FalseResult, "A half"), refuted("q/other", oracles.Slip, "A half"),
		refuted("p/a", oracles.Slip, ""), refuted("p/b", oracles.Slip, ""), refuted("p/reading", oracles.Gap, "A half"),
	}
	results[5].Remark = true
	f := findings.Of(report.Report{Results: results})
	got := map[string][]string{}
	for _, g := range f.Groups() {
		got[g.Title] = findings.IDs(g.Results)
	}
	want := map[string][]string{"Results that are false as printed": {"p/lemma", "p/late"}, "Slips": {"q/other", "p/a", "p/b"}, "Remarks": {"p/reading"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got, want := f.Causes().Headline(), "4 errata, counted by cause: 1 false result and 3 slips. That makes 5 statements false as printed."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
