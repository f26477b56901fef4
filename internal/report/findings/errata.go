package findings

import (
	"io"

	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// WriteErrata writes the errata of a report as a page of the manual.
func WriteErrata(w io.Writer, r report.Report) error {
	return Of(r).render(w, "errata", func(id string) string { return r.ProgramName() + " check " + id })
}

// IsErrata reports whether the group is a grade of errata.
func (g Group) IsErrata() bool {
	return g.Results[0].Erratum != nil && g.Results[0].Verdict == oracles.Refuted
}
