// The corpus is a package of its own because go test limits the time of each package.
package corpus_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/claimtest"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestMain(m *testing.M) {
	numerics.UseFastKernels()
	m.Run()
}

// TestVerdicts also holds each counterexample to the dimension that a comment in its file gives.
func TestVerdicts(t *testing.T) {
	examples, _ := filepath.Glob("../../examples/*.claims") // those in folders need code
	sources, err := claimfiles.ReadSources(append(examples, "../testdata")...)
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range sources {
		lines := strings.Split(source.Text, "\n")
		claims, err := claimfiles.Compile(source)
		if err != nil {
			t.Fatal(err)
		}
		for _, claim := range claims {
			t.Run(claim.ID, func(t *testing.T) {
				if testing.Short() && claim.Check.Evidence() != evidence.Exact {
					t.Skip("-short checks exact claims only")
				}
				t.Parallel()
				result := claimtest.Judge(t, claim)
				if !result.AsExpected() {
					t.Fatal(result)
				}
				if result.Verdict == oracles.Refuted && result.Evidence == evidence.Exact && result.Counterexample.Arithmetic == "" {
					t.Errorf("no higher precision confirmed %s", result)
				}
				if least := regexp.MustCompile(`fails from n = (\d+)`).FindStringSubmatch(lines[claim.Line-1]); least != nil {
					if n, _ := result.Counterexample.Inputs.Get("n"); n.String() != least[1] {
						t.Errorf("want n = %s: %s", least[1], result)
					}
				}
			})
		}
	}
}
