package console

import (
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/audit/mutation"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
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
