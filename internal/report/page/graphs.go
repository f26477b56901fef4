package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
)

// proofs picks the claims that get a graph of their own: the main results, then every stated result with a long proof.
// Other graphs stop at them, which keeps each one readable.
func proofs(f findings.Findings) []string {
	const longProof = 8
	var ids []string
	for _, theorem := range f.Theorems() {
		if len(f.Graph.Uses(theorem.ID)) > 0 {
			ids = append(ids, theorem.ID)
		}
	}
	for _, r := range f.Results {
		kind, _, _ := strings.Cut(r.Where, " ")
		isStated := slices.Contains([]string{"Theorem", "Proposition", "Lemma", "Corollary"}, kind) && !strings.Contains(r.Where, "proof")
		isLong := len(f.Graph.Uses(r.ID)) > 1 && len(f.Graph.Beneath(r.ID)) >= longProof
		if isStated && isLong && !proofgraph.IsRepair(r.ID) && !slices.Contains(ids, r.ID) {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

// HasGraph reports whether the page draws the proof of id.
func (v document) HasGraph(id string) bool { return slices.Contains(v.Proofs, id) }

// curve is the SVG path of an edge, which leaves and arrives level.
func curve(e proofgraph.Edge) string {
	path := fmt.Sprintf("M%.0f %.0f", e.Points[0][0], e.Points[0][1])
	for i, to := range e.Points[1:] {
		from := e.Points[i]
		path += fmt.Sprintf("C%.0[1]f %.0[2]f %.0[1]f %.0[4]f %.0[3]f %.0[4]f", (from[0]+to[0])/2, from[1], to[0], to[1])
	}
	return path
}

// Statuses are those of the graphs' legend.
func (document) Statuses() []proofgraph.Status {
	return []proofgraph.Status{proofgraph.Holds, proofgraph.Repaired, proofgraph.Refuted, proofgraph.Remark, proofgraph.Inconclusive, proofgraph.Failed, proofgraph.Unchecked}
}
