// Package proofs runs the catalogue under go test, with a subtest for each claim.
package proofs

import (
	"os"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/audit/selector"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
)

// selected returns the claims that the selectors in text, separated by commas or spaces, match exactly.
func selected(t *testing.T, text string) []oracles.Claim {
	t.Helper()
	claims, err := selector.Select(theorems.Catalogue(), strings.Fields(strings.ReplaceAll(text, ",", " ")))
	if err != nil {
		t.Fatal(err)
	}
	return claims
}

// TestClaims checks the claims that LEMMACHECK_SELECT names, or all of them. See [oracles.Test] for the other settings.
func TestClaims(t *testing.T) {
	oracles.Test(t, selected(t, os.Getenv("LEMMACHECK_SELECT"))...)
}
