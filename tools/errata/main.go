// Command errata writes the catalogue's errata to the file that it is given.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"

	"github.com/lemmacheck/lemmacheck/fixtures"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
)

//go:generate go run . ../../docs/errata.md

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: errata FILE")
	}
	page, err := errata()
	if err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], page, 0o666); err != nil {
		log.Fatal(err)
	}
}

// errata returns the page of the catalogue's errata, with their stored counterexamples. It runs no check.
func errata() ([]byte, error) {
	var results []oracles.Result
	for _, claim := range theorems.Catalogue() {
		r := oracles.Result{Claim: claim, Expected: claim.Expected(), Judgement: evidence.Judgement{Verdict: claim.Expected()}}
		if claim.Erratum != nil {
			stored, err := fixtures.Counterexamples.ReadFile(fixtures.CounterexamplePath(claim.ID))
			if err == nil {
				err = json.Unmarshal(stored, &r.Counterexample)
			}
			if err != nil {
				return nil, fmt.Errorf("the stored counterexample of %s: %w", claim.ID, err)
			}
		}
		results = append(results, r)
	}
	var page bytes.Buffer
	err := findings.WriteErrata(&page, report.Report{Sources: theorems.Sources(), Results: results})
	return page.Bytes(), err
}
