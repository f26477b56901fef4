package console

import (
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/audit/mutation"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
)

func TestNoControlCharacterIsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := "\x1b[2J\a\r\u009b\u202e\x9b" + rapid.String().Draw(t, "text")
		found := &evidence.Counterexample{Inputs: oracles.Inputs{{Name: text, Value: evidence.Text(text)}}, Note: text}
		r := oracles.Result{
			Claim:     oracles.Claim{ID: text, Title: text, Code: rapid.SampledFrom([]string{"", text}).Draw(t, "code"), File: text, Statement: text},
			Judgement: evidence.Judgement{Verdict: oracles.Refuted, Reason: text, Diagnosis: text, Counterexample: found},
		}
		run := report.Report{Request: report.Request{Set: map[string]string{text: text}}, Results: []oracles.Result{r}}
		var out strings.Builder
		c := New(&out)
		table := c.Table(run.Request, run.Claims(), true)
		table.Result(r)
		table.Summary(run)
		c.List(run.Claims())
		if at := strings.IndexFunc(out.String(), func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }); at >= 0 {
			t.Fatalf("a control character at byte %d of %q", at, out.String())
		}
	})
}

func TestSurvivorsAndClaimsWithoutMutantsAreShown(t *testing.T) {
	var out strings.Builder
	New(&out).Mutation(mutation.Report{Mutants: []mutation.Mutant{{ID: "coarse", Verdict: oracles.Holds}}, Unmutated: []string{"blunt"}}, nil, false)
	for _, want := range []string{"SURVIVED      coarse", "FAILED: 1 mutant survived", "1 claim holds with no mutant: blunt"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q is missing from:\n%s", want, &out)
		}
	}
}

func TestALongAuditLeadsWithItsFindings(t *testing.T) {
	run := report.Report{Sources: theorems.Sources()}
	for _, claim := range theorems.Catalogue() {
		run.Results = append(run.Results, oracles.Result{Claim: claim, Expected: claim.Expected(), Judgement: evidence.Judgement{Verdict: claim.Expected()}})
	}
	run.Results[0].Verdict = oracles.Error
	var out strings.Builder
	table := New(&out).Table(run.Request, run.Claims(), false)
	for _, r := range run.Results {
		table.Result(r)
	}
	table.Summary(run)
	if text := out.String(); !strings.HasPrefix(text, "error         "+run.Results[0].ID) || strings.Count(text, "\n") > 200 {
		t.Errorf("%d lines, which should be few and start with the surprise:\n%.300s", strings.Count(text, "\n"), text)
	}
	for _, cause := range findings.CausesOf(run.Results).Graded(oracles.FalseResult, oracles.Gap) {
		erratum := cause.Lead().Erratum
		for _, words := range []string{erratum.Cause, erratum.Reason, erratum.Consequence} {
			if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), formula.Plain(words)) {
				t.Errorf("%s is not explained: %s", cause.Lead().ID, words)
			}
		}
	}
}
