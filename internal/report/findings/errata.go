package findings

import (
	"io"

	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// WriteErrata writes the errata of a report as a page of the manual.
func WriteErrata(w io.Writer, r report.Report) error {
	return Of(r).render(w, "errata", func(id string) string { return r.ProgramName() + " check " + id })
}

// IsErrata reports whether the group is a grade of errata, or the remarks.
func (g Group) IsErrata() bool {
	return g.Results[0].Erratum != nil && g.Results[0].Verdict == oracles.Refuted
}

// Standing says whether the main results of a source stand.
func (f Findings) Standing(source oracles.Source) string {
	var fallen []string
	for _, id := range source.MainResults {
		if f.Graph.Status(id) != proofgraph.Holds {
			fallen = append(fallen, id)
		}
	}
	if len(fallen) > 0 {
		return "Of its main results, " + list(fallen) + " did not hold."
	}
	return "No counterexample was found to a main result."
}
