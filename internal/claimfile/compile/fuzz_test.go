package compile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// FuzzFile checks that any text is either refused with advice, or gives claims that read back from their plain
// spelling and can be evaluated without a fault.
func FuzzFile(f *testing.F) {
	paths, err := filepath.Glob("../../../examples/*.claims")
	if err != nil || len(paths) == 0 {
		f.Fatal(paths, err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for claim := range strings.SplitSeq(string(text), "\n\n") {
			f.Add(claim)
		}
	}
	for _, identity := range identities {
		f.Add(definitions + "check " + identity)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines, report := syntax.Parse("fuzz", []byte(text))
		checked := checker.Check(lines, report)
		if err := report.Err(); err != nil {
			for _, m := range report.Mistakes {
				if m.At.Line < 1 || m.At.Column < 1 || m.Suggestion == "" {
					t.Fatalf("a mistake lacks its place or its advice:\n%v", err)
				}
			}
			return
		}
		for _, claim := range checked {
			again, err := File("again", []byte(claim.Code))
			if err != nil || again[0].Code != claim.Code {
				t.Fatalf("%s\ndoes not read back: %v", claim.Code, err)
			}
			for i, conclusion := range claim.Conclusions {
				const quick = 1e4
				if claim.Scenario(1, 16).Work(conclusion).Operations < quick {
					rehearse(t, again[i])
				}
			}
		}
	})
}

// rehearse runs the first unit of a claim at the least effort.
func rehearse(t *testing.T, claim oracles.Claim) {
	plan, err := oracles.NewPlan(claim, oracles.Settings{Effort: oracles.MinEffort})
	if err != nil {
		t.Fatal(err)
	}
	if len(plan.Units) == 0 {
		return
	}
	if failure := plan.Run(0).Failure; failure != nil && strings.Contains(failure.Message, "panic") && !strings.Contains(failure.Message, "the limit of") {
		t.Fatalf("%s\n%s", claim.Code, failure.Message)
	}
}
