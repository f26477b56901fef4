package console

import (
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// mainResults says how each stands. In a short run of the catalogue they are still on the screen.
func (t *Table) mainResults(f findings.Findings) {
	theorems := f.Theorems()
	if len(theorems) == 0 || len(f.Results) <= 2*len(theorems) && theorems[0].Code == "" {
		return
	}
	t.gap()
	t.hanging(span{bold, f.MainResultsInBrief()})
	for _, theorem := range theorems {
		lead := verdictStyle(theorem.Verdict).of("  %-12s  ", theorem.Verdict)
		t.hanging(span{plain, view.Joined(": ", placed(theorem.Result), typeset(theorem.Claim, theorem.Title))}, lead)
		t.hanging(span{faint, theorem.Standing}, label(""))
	}
}

// placed is a claim's first place with its id.
func placed(r oracles.Result) string {
	if place, _, _ := strings.Cut(r.Where, ";"); place != "" {
		return place + " (" + r.ID + ")"
	}
	return r.ID
}

// errata words each finding that is more than a slip, and counts the rest.
func (t *Table) errata(f findings.Findings) {
	causes := f.Causes()
	t.gap()
	t.hanging(span{bold, causes.Headline()})
	for _, e := range f.Grave() {
		if lead := e.Lead(); lead.Verdict == oracles.Refuted && (lead.IsErratum() || lead.Where != "") {
			t.finding(e)
		}
	}
	t.gap()
	if slips := len(causes.Graded(oracles.Slip)); slips > 0 {
		t.hanging(plain.of("%s one obvious repair, and nothing depends on it.", english.Plural(slips, "slip has", "slips: each has")))
	}
	if remarks := len(f.Remarks()); remarks > 0 {
		t.hanging(plain.of("%s, in no count of errata: %s.", english.Plural(remarks, "remark", "remarks"), remarkInWords))
	}
}

func (t *Table) finding(e findings.Entry) {
	grade := "refuted"
	if lead := e.Lead(); lead.IsErratum() {
		grade = map[oracles.Grade]string{oracles.FalseResult: "false result", oracles.Gap: "gap"}[lead.Erratum.Grade]
	}
	places := make([]string, len(e.Results))
	for i, r := range e.Results {
		places[i] = placed(r)
	}
	t.gap()
	t.hanging(span{bold, formula.Plain(e.Heading)}, red.of("  %-12s  ", grade))
	t.field("  Where", strings.Join(places, "; "))
	// Otherwise these were given with the counterexample.
	if t.terse && e.Lead().Code == "" {
		t.field("  Why", formula.Plain(e.Wrong))
	}
	if t.terse || e.Lead().Code != "" {
		t.field("  Repair", formula.Plain(e.Repair))
	}
	t.field("  Effect", formula.Plain(e.Effect))
}
