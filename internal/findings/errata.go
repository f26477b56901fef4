package findings

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/lemmacheck/lemmacheck/fixtures"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
)

//go:generate go run ./generate ../../docs/errata.md

// WriteErrata writes the catalogue's errata with their stored counterexamples. It runs no check.
func WriteErrata(w io.Writer) error {
	var results []oracles.Result
	for _, claim := range theorems.Catalogue() {
		r := oracles.Result{Claim: claim, Verdict: claim.Expected(), Expected: claim.Expected()}
		if claim.Erratum != nil {
			stored, err := fixtures.Counterexamples.ReadFile(fixtures.CounterexamplePath(claim.ID))
			if err == nil {
				err = json.Unmarshal(stored, &r.Counterexample)
			}
			if err != nil {
				return fmt.Errorf("the stored counterexample of %s: %w", claim.ID, err)
			}
		}
		results = append(results, r)
	}
	f := Of(report.Report{Sources: theorems.Sources(), Results: results})
	return f.render(w, "errata", func(id string) string { return "lemmacheck check " + id })
}

// IsErrata reports whether the group is a grade of errata.
func (g Group) IsErrata() bool {
	return g.Results[0].Erratum != nil && g.Results[0].Verdict == oracles.Refuted
}
