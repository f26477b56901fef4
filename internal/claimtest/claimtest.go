// Package claimtest judges the claims that the project's own tests type.
package claimtest

import (
	"path/filepath"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Judge spends little effort on a claim that should hold, and more on the search for a rare violation.
func Judge(t testing.TB, claim oracles.Claim) oracles.Result {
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
