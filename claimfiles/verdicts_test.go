package claimfiles_test

import (
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/claimtest"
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

func TestRefutationsSayWhatWentWrong(t *testing.T) {
	for _, test := range []struct{ lines, diagnosis, arithmetic string }{
		{"for A in matrix(3, 3)\ncheck det(-A) == det(A)", "differ by a sign", "exact rational"},
		{"for A in matrix(3, 3)\ncheck det(2*A) == 2*det(A)", "4 times the right side", "exact rational"},
		{"for x in real\ncheck sin(x)^2 == 2 - cos(x)^2", "is -1 in every case", ""},
		{"for x in real(1, 2)\ncheck exp(x) == exp(x) * (1 + 1e-9)", "", "256-bit"},
		{"for x, y in real\ncheck (x + y)^2 <= 1.5*(x^2 + y^2)", "at least 1.333", "exact rational"},
		{"grow n\ncheck n*sin(1/n) -> 1/2", "2 times the right side", ""},
	} {
		result := claimtest.Judge(t, parse(t, "claim slip\nexpect refuted\n"+test.lines)[0])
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
		if result := claimtest.Judge(t, parse(t, "claim empty\n"+lines)[0]); result.Verdict != want {
			t.Errorf("%s\nwant %s, got %s", lines, want, result)
		}
	}
}
