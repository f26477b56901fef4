package claimfiles_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func parse(t testing.TB, text string) []oracles.Claim {
	t.Helper()
	claims, err := claimfiles.Parse("doubt.claims", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return claims
}

// judge spends little effort on a claim that should hold, and more on the search for a rare violation.
func judge(t testing.TB, claim oracles.Claim) oracles.Result {
	t.Helper()
	settings := oracles.Settings{Seed: 1, Effort: 0.1}
	switch exact := claim.Check.Evidence() == evidence.Exact; {
	case filepath.Base(claim.File) == "search.claims":
		settings.Effort = 4
	case exact && claim.Expect == oracles.Refuted:
		settings.Effort = 1
	case claim.Expect == oracles.Refuted:
		settings.Effort = 0.25
	}
	result, err := oracles.Judge(claim, settings)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// TestVerdicts also holds each counterexample to the dimension that a comment in its file gives.
func TestVerdicts(t *testing.T) {
	examples, _ := filepath.Glob("../examples/*.claims") // those in folders need code
	sources, err := claimfiles.ReadSources(append(examples, "testdata")...)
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
				result := judge(t, claim)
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

func TestRefutationsSayWhatWentWrong(t *testing.T) {
	for _, test := range []struct{ lines, diagnosis, arithmetic string }{
		{"for A in matrix(3, 3)\ncheck det(-A) == det(A)", "differ by a sign", "exact rational"},
		{"for A in matrix(3, 3)\ncheck det(2*A) == 2*det(A)", "4 times the right side", "exact rational"},
		{"for x in real\ncheck sin(x)^2 == 2 - cos(x)^2", "is -1 in every case", ""},
		{"for x in real(1, 2)\ncheck exp(x) == exp(x) * (1 + 1e-9)", "", "256-bit"},
		{"for x, y in real\ncheck (x + y)^2 <= 1.5*(x^2 + y^2)", "at least 1.333", "exact rational"},
		{"grow n\ncheck n*sin(1/n) -> 1/2", "2 times the right side", ""},
	} {
		result := judge(t, parse(t, "claim slip\nexpect refuted\n"+test.lines)[0])
		if result.Verdict != oracles.Refuted || !strings.Contains(result.Diagnosis, test.diagnosis) ||
			!strings.Contains(result.Counterexample.Arithmetic, test.arithmetic) {
			t.Errorf("%s\nwant %q in %q arithmetic, got %s", test.lines, test.diagnosis, test.arithmetic, result)
		}
	}
}

func TestNothingCheckedIsNoPass(t *testing.T) {
	for lines, want := range map[string]oracles.Verdict{
		"for x in positive\ncheck log(-x) == 0":                            oracles.Inconclusive,
		"for u in unit(3)\ncheck inv(I - u*u') == I":                       oracles.Inconclusive,
		"for x in real\nassume x^2 < 0\ncheck x == 1":                      oracles.Inconclusive,
		"for x in real(1, 2)\ncheck sum(ones(round(det(1e9*x*I(1))))) > 0": oracles.Error,
	} {
		if result := judge(t, parse(t, "claim empty\n"+lines)[0]); result.Verdict != want {
			t.Errorf("%s\nwant %s, got %s", lines, want, result)
		}
	}
}
