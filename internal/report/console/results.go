package console

import (
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/audit/gate"
	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// spelledOut is how many of the catalogue's errata a run may have and still give a line to each of its claims.
const spelledOut = 8

// A Table writes the results of a run as they come.
type Table struct {
	*Console
	request report.Request
	idWidth int
	// verbose adds the evidence of every result, and terse leaves the catalogue's expected verdicts to the summary.
	verbose, terse bool
}

// Table starts the results of these claims.
func (c *Console) Table(request report.Request, claims []oracles.Claim, verbose bool) *Table {
	errata := 0
	for _, claim := range claims {
		if claim.Erratum != nil && claim.Code == "" {
			errata++
		}
	}
	return &Table{c, request, idWidth(claims), verbose, !verbose && errata > spelledOut}
}

// Result writes a line for the verdict, and the evidence of one that needs it.
func (t *Table) Result(r oracles.Result) {
	if t.terse && r.Code == "" && r.AsExpected() && r.Digits == nil {
		return
	}
	inFull := t.verbose || !r.AsExpected() || r.Verdict == oracles.Refuted
	if inFull {
		t.gap()
	}
	t.verdict(r, remark(r))
	if inFull {
		t.evidence(r, true)
		return
	}
	if r.Column > 0 {
		t.hanging(span{faint, r.Statement}, label("Read as"), faint.of("%s  ", place(r.Claim)))
	}
	if r.Digits != nil {
		t.fields(view.Of(r.Judgement).DigitFields(t.width - view.LabelWidth))
	}
}

func (t *Table) verdict(r oracles.Result, remark string) {
	lead := []span{verdictStyle(r.Verdict).of("%-12s  ", r.Verdict), plain.of("%-*s  ", t.idWidth, r.ID)}
	if r.AsExpected() {
		t.line(append(lead, span{faint, remark})...)
	} else {
		t.line(append(lead, span{alarm, sentences("UNEXPECTED: expected "+string(r.Expected), remark)})...)
	}
}

func remark(r oracles.Result) string {
	switch {
	case r.Verdict == oracles.Holds:
		shown := view.Of(r.Judgement)
		return view.Joined(": ", string(r.Evidence), sentences(shown.Constant, shown.Resolution)) + " (" + shown.Coverage + ")"
	case r.Verdict == oracles.Refuted && r.Remark:
		return "a remark, and no erratum"
	case r.Verdict == oracles.Refuted && r.Erratum != nil:
		return fmt.Sprintf("known erratum (%s)", r.Erratum.Grade)
	case r.Verdict == oracles.Refuted && r.AsExpected():
		return "as expected"
	case r.AsExpected():
		return sentences("as expected", view.Of(r.Judgement).Reason)
	}
	return ""
}

// place is that of a claim from a file. A step that was read from LaTeX has a column too.
func place(claim oracles.Claim) string {
	if claim.Column > 0 {
		return fmt.Sprintf("%s:%d:%d", printable.Line(claim.File), claim.Line, claim.Column)
	}
	return fmt.Sprintf("%s:%d", printable.Line(claim.File), claim.Line)
}

// evidence writes the claim, what was found, and how to find it again.
func (t *Table) evidence(r oracles.Result, searched bool) {
	if r = findings.Readable(r); r.Code != "" {
		t.verbatim("Place", view.Joined(": ", place(r.Claim), r.Where))
	} else {
		t.field("Place", view.Joined(": ", r.Where, typeset(r.Claim, r.Title)))
	}
	if r.Column > 0 {
		t.field("Read as", r.Statement)
	}
	if t.statement(r.Claim); !r.AsExpected() {
		t.hypotheses(r.Claim)
	}
	shown := view.Of(r.Judgement)
	estimates := shown.Estimates
	if !t.verbose {
		estimates = shown.Deciding(r.Verdict)
	}
	t.fields(shown.Fields(t.width-view.LabelWidth, estimates))
	if r.Erratum != nil && r.Verdict == oracles.Refuted {
		if r.Remark {
			t.field("Remark", formula.Plain(r.Note))
		}
		t.field("Why", formula.Plain(r.Erratum.Reason))
		t.field("Repair", formula.Plain(r.Erratum.Repair))
	} else if r.Code != "" {
		t.field("Note", formula.Plain(r.Note))
	}
	if searched {
		if t.verbose || r.Verdict == oracles.Inconclusive {
			t.effort(r, shown.Search)
		}
		t.verbatim("Repeat", report.Report{Request: t.request, Results: []oracles.Result{r}}.Command(r.ID))
	}
	t.gap()
}

func (t *Table) effort(r oracles.Result, search string) {
	t.field("Search", fmt.Sprintf("%s; %.2f s", search, r.Seconds))
	t.field("Drawn", view.Drawn(r.Drawn))
	for _, tally := range r.Met {
		if slices.Contains(r.Hypotheses, tally.Name) {
			t.field("", fmt.Sprintf("%d of %d cases passed: %s", tally.Met, tally.Tested, typeset(r.Claim, tally.Name)))
		} else {
			t.field("", fmt.Sprintf("%d of %d cases discarded: %s", tally.Tested-tally.Met, tally.Tested, typeset(r.Claim, tally.Name)))
		}
	}
}

// Replayed writes what a recorded case gives now, beside the verdict of its report.
func (t *Table) Replayed(r oracles.Result, before oracles.Verdict) {
	remark := "the recorded case repeats"
	if r.Verdict != before {
		remark = fmt.Sprintf("the recorded case does not repeat: the report says %q", before)
	}
	t.verdict(r, remark)
	if !t.terse || !r.AsExpected() {
		t.evidence(r, false)
	}
}

// Changes writes the differences from a baseline, and nothing about the claims that have none.
func (t *Table) Changes(findings []gate.Finding) {
	for _, finding := range findings {
		if !finding.Fails {
			t.line(plain.of("%s: %s", finding.Result.ID, finding.Message))
			continue
		}
		t.gap()
		t.line(bold.of("%s: ", finding.Result.ID), span{alarm, finding.Message})
		if finding.Result.Verdict != "" {
			t.evidence(finding.Result, true)
		}
	}
}
