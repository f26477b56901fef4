package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// proofs picks the claims that get a graph of their own: the main results, then every stated result with a long proof,
// and the last claim of any proof in a file. Other graphs stop at them, which keeps each one readable.
func proofs(f findings.Findings) []string {
	const longProof = 8
	var ids []string
	for _, theorem := range f.Theorems() {
		if len(f.Graph.Uses(theorem.ID)) > 0 {
			ids = append(ids, theorem.ID)
		}
	}
	for _, r := range f.Results {
		isLong := evidence.Place(r.Where).IsResult() && len(f.Graph.Uses(r.ID)) > 1 && len(f.Graph.Beneath(r.ID)) >= longProof
		if (isLong && !r.IsRepair() || r.Code != "" && f.EndsAProof(r)) && !slices.Contains(ids, r.ID) {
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

// Statuses are those of the key: the ones that the page has.
func (v document) Statuses() []proofgraph.Status {
	present := map[proofgraph.Status]bool{}
	for _, r := range v.Results {
		for _, id := range append([]string{r.ID}, r.Uses...) {
			present[v.Graph.Status(id)] = true
		}
	}
	all := []proofgraph.Status{proofgraph.Holds, proofgraph.Repaired, proofgraph.Refuted, proofgraph.Remark, proofgraph.Inconclusive, proofgraph.Failed, proofgraph.Unchecked}
	return slices.DeleteFunc(all, func(s proofgraph.Status) bool { return !present[s] })
}

// Folds reports whether some graph stops at a claim that has its own.
func (v document) Folds() bool {
	return slices.ContainsFunc(v.Proofs, func(id string) bool { return len(v.Graph.UsedBy(id)) > 0 })
}

// slips returns the statements of those entries that nothing depends on.
func slips(entries []findings.Entry) (results []oracles.Result) {
	for _, e := range entries {
		if e.IsSlip() {
			results = append(results, e.Results...)
		}
	}
	return results
}

// fit names the places in which a graph's labels would still be legible. Elsewhere its outline takes its place.
func fit(l proofgraph.Layout) string {
	// The room in pixels, over the least scale that is legible there.
	const phone, paperWidth, paperHeight = 358 / 0.85, 670 / 0.85, 900 / 0.85
	var classes []string
	if l.Width <= phone {
		classes = append(classes, "fits-phone")
	}
	if l.Width <= paperWidth && l.Height <= paperHeight {
		classes = append(classes, "fits-paper")
	}
	return strings.Join(classes, " ")
}
