package proofgraph

import (
	"maps"
	"slices"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Status is a verdict as it matters to the proofs above it.
type Status string

// The statuses are the verdicts, with a refutation told apart by whether it is a remark, and whether its repair holds.
const (
	Holds        Status = "holds"
	Repaired     Status = "repaired"
	Remark       Status = "remark"
	Refuted      Status = "refuted"
	Inconclusive Status = "inconclusive"
	Failed       Status = "error"
	Unchecked    Status = "unchecked"
)

// Status returns the status of a claim.
func (g Graph) Status(id string) Status {
	r, checked := g.results[id]
	switch {
	case !checked:
		return Unchecked
	case r.Verdict == oracles.Refuted && r.Remark:
		return Remark
	case r.Verdict == oracles.Refuted && g.isRepaired(id):
		return Repaired
	}
	return Status(r.Verdict)
}

// isRepaired reports whether some repair holds. One from a file may have several conclusions, which share its text.
func (g Graph) isRepaired(id string) bool {
	fails := map[string]bool{}
	for _, repair := range g.repairs[id] {
		r := g.results[repair]
		fails[r.Code] = fails[r.Code] || r.Verdict != oracles.Holds
	}
	return slices.Contains(slices.Collect(maps.Values(fails)), false)
}

func (g Graph) isSlip(id string) bool {
	erratum := g.results[id].Erratum
	return g.Status(id) == Repaired && erratum != nil && erratum.Grade == oracles.Slip
}

// Symbol tells the statuses apart without colour.
func (s Status) Symbol() string {
	return map[Status]string{Holds: "✓", Repaired: "✗→✓", Remark: "※", Refuted: "✗", Inconclusive: "?", Failed: "!", Unchecked: "–"}[s]
}

// Words spells the status out.
func (s Status) Words() string {
	switch s {
	case Repaired:
		return "refuted, its repair holds"
	case Remark:
		return "a remark, and no erratum"
	case Unchecked:
		return "not checked"
	}
	return string(s)
}
