package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
	"github.com/lemmacheck/lemmacheck/tools/sourcemutants/fault"
)

// These run in the mutated build.

// survey writes, for each site, the claims that reach it, cheapest first.
func survey() error {
	claims, costs := theorems.Catalogue(), map[string]time.Duration{}
	reached := map[int][]string{}
	for _, claim := range claims {
		plan, err := run.NewPlan(engine.Subject(claim), oracles.Settings{Seed: 1})
		if err != nil {
			return err
		}
		for _, unit := range plan.Units {
			costs[claim.ID] += unit.Cost
		}
	}
	slices.SortStableFunc(claims, func(a, b oracles.Claim) int { return cmp.Compare(costs[a.ID], costs[b.ID]) })
	for _, claim := range claims {
		clear(fault.Reached[:])
		// Which lines run hardly depends on the effort.
		if _, err := engine.JudgeOnOneCore(claim, oracles.Settings{Seed: 1, Effort: 0.1}); err != nil {
			return err
		}
		for site, ran := range fault.Reached {
			if ran {
				reached[site] = append(reached[site], claim.ID)
			}
		}
	}
	return json.NewEncoder(os.Stdout).Encode(reached)
}

// hunt judges the claims in turn, and writes the first whose verdict is not the expected one.
func hunt(ids []string) error {
	claims := theorems.Catalogue()
	for _, id := range ids {
		claim := claims[slices.IndexFunc(claims, func(c oracles.Claim) bool { return c.ID == id })]
		result, err := engine.JudgeOnOneCore(claim, oracles.Settings{Seed: 1})
		if err != nil {
			return err
		}
		if !result.AsExpected() {
			fmt.Printf("%s (%s)", id, result.Verdict)
			break
		}
	}
	return nil
}
