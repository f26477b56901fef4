// Package headlines has the sources' main results as claim files, which share no formula with the catalogue.
package headlines

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Each file has a slip that an author might make.
var slips = map[string]struct{ right, wrong string }{
	"marchenko_pastur.claims": {"1/(1 + psi*r)", "psi/(1 + r)"},
	"quadratic_form.claims":   {"C*d*fro(M)", "C*fro(M)"},
	"test_error.claims":       {"*variance + F^2", "*variance"},
	"ridgeless.claims":        {"exp(tau) - 1 - tau", "exp(tau) - 1"},
	"singular_kernel.claims":  {"C*n^(-2*b/(2*b + 1))", "C*n^(-2*b/(b + 1))"},
}

func verdicts(t *testing.T, file, text string) (all []oracles.Verdict) {
	t.Helper()
	claims, err := claimfiles.Parse(file, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, claim := range claims {
		result, err := oracles.Judge(claim, oracles.Settings{Seed: 1, Resolve: 0.4}) // coarser than a file asks for, and quicker
		if err != nil {
			t.Fatal(err)
		}
		t.Log(result)
		all = append(all, result.Verdict)
	}
	return slices.Compact(all)
}

func TestEachHoldsAndItsSlipIsCaught(t *testing.T) {
	if testing.Short() {
		t.Skip("-short checks exact claims only")
	}
	for file, slip := range slips {
		t.Run(file, func(t *testing.T) {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if got := verdicts(t, file, string(text)); !slices.Equal(got, []oracles.Verdict{oracles.Holds}) {
				t.Errorf("as printed: %v", got)
			}
			if got := verdicts(t, file, strings.Replace(string(text), slip.right, slip.wrong, 1)); !slices.Contains(got, oracles.Refuted) && !slices.Contains(got, oracles.Inconclusive) {
				t.Errorf("with %s: %v", slip.wrong, got)
			}
		})
	}
}
