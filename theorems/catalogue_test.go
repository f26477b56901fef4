package theorems

import (
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/fixtures"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestDeclarations(t *testing.T) {
	claims := Catalogue()
	if err := engine.Validate(claims); err != nil {
		t.Error(err)
	}
	for _, claim := range claims {
		if claim.Title == "" || claim.Where == "" || claim.Statement == "" {
			t.Errorf("%s needs a title, a place in its source and a statement", claim.ID)
		}
		if claim.Check.Evidence() != evidence.Exact && (claim.Quantity == "" || formula.Check(claim.Quantity) != nil) {
			t.Errorf("%s does not name the quantity of its plots, in a form that can be typeset", claim.ID)
		}
		if claim.Remark && (claim.Note == "" || claim.Erratum == nil) {
			t.Errorf("the remark %s does not say on which reading it fails, and how", claim.ID)
		}
		if claim.IsErratum() && claim.Erratum.Grade != oracles.Slip && claim.Erratum.Cause == "" {
			t.Errorf("%s needs a cause for the first page of the errata", claim.ID)
		}
		if claim.Expected() == oracles.Refuted && claim.Stored == nil {
			t.Errorf("%s has no stored counterexample", claim.ID)
		}
	}
	for _, source := range Sources() {
		for _, id := range source.MainResults {
			if !slices.ContainsFunc(claims, func(c oracles.Claim) bool { return c.ID == id }) {
				t.Errorf("the main result %s is not in the catalogue", id)
			}
		}
	}
}

func TestStoredCounterexamplesRefuteTheirClaims(t *testing.T) {
	claims := Catalogue()
	err := fs.WalkDir(fixtures.Counterexamples, ".", func(path string, _ fs.DirEntry, err error) error {
		if !strings.HasSuffix(path, ".json") {
			return err
		}
		at := slices.IndexFunc(claims, func(c oracles.Claim) bool { return fixtures.CounterexamplePath(c.ID) == path })
		if at < 0 || claims[at].Stored == nil {
			t.Errorf("%s belongs to no refuted claim", path)
		} else if result, err := engine.Replay(claims[at], claims[at].Stored, oracles.Settings{Seed: 2}); err != nil || result.Verdict != oracles.Refuted {
			t.Error(result, err)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
