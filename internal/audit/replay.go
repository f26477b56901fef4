package audit

import (
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/audit/selector"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Recorded case is a counterexample of a report, or the inputs of an error, with its claim as it is now.
type Recorded struct {
	Claim oracles.Claim
	// Verdict is the one in the report.
	Verdict oracles.Verdict
	inputs  oracles.Inputs
	request report.Request
}

// Cases returns the recorded cases of the selected results. It needs nothing but the report, and any code that they call.
func Cases(catalogue oracles.Catalogue, from report.Report, selectors []string) ([]Recorded, error) {
	own, err := claimsOfFiles(from.Request)
	if err != nil {
		return nil, err
	}
	reported, err := selector.Select(from.Claims(), selectors)
	if err != nil {
		return nil, err
	}
	current := slices.Concat(own, bound(catalogue.Claims, from.Code))
	var cases []Recorded
	for _, claim := range reported {
		result, _ := from.Result(claim.ID)
		inputs := result.Failing
		if result.Counterexample != nil {
			inputs = result.Counterexample.Inputs
		} else if inputs == nil {
			continue
		}
		at := slices.IndexFunc(current, func(c oracles.Claim) bool { return c.ID == claim.ID })
		if at < 0 {
			return nil, fmt.Errorf("this version has no claim %s: select others, or replay with lemmacheck %s", claim.ID, from.Version)
		}
		if err := ready(current[at : at+1]); err != nil {
			return nil, err
		}
		cases = append(cases, Recorded{current[at], result.Verdict, inputs, from.Request})
	}
	return cases, nil
}

// Replay judges the claim on the recorded inputs alone.
func (r Recorded) Replay() (oracles.Result, error) {
	result, err := engine.Replay(r.Claim, r.inputs, r.request.Settings())
	return expecting(r.request, result), err
}
