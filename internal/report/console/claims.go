package console

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// List writes a line for each claim: its id, its kind, the verdict that is expected, and its title.
func (c *Console) List(claims []oracles.Claim) {
	width := idWidth(claims)
	c.line(faint.of("%-*s  %-11s  %-8s  %s", width, "ID", "KIND", "EXPECTED", "TITLE"))
	for _, claim := range claims {
		c.line(plain.of("%-*s  %-11s  ", width, claim.ID, claim.Check.Kind()),
			verdictStyle(claim.Expected()).of("%-8s  ", claim.Expected()), span{plain, typeset(claim, claim.Title)})
	}
}

// Show describes the claims, whose proofs may rest on any of the catalogue. A part of another one of them gets a line only, unless it is that one's repair.
func (c *Console) Show(catalogue oracles.Catalogue, claims []oracles.Claim) {
	var expected []oracles.Result
	known := map[string]bool{}
	for _, claim := range slices.Concat(catalogue.Claims, claims) {
		if !known[claim.ID] {
			expected = append(expected, oracles.Result{Claim: claim, Judgement: evidence.Judgement{Verdict: claim.Expected()}})
		}
		known[claim.ID] = true
	}
	graph := proofgraph.New(expected)
	isPart := func(part, whole oracles.Claim) bool {
		return strings.HasPrefix(part.ID, whole.ID+"/") && part.ID != whole.ID+oracles.CorrectedSuffix
	}
	for _, claim := range claims {
		if slices.ContainsFunc(claims, func(whole oracles.Claim) bool { return isPart(claim, whole) }) {
			continue
		}
		c.describe(claim.Located(), catalogue.Sources)
		var parts []string
		for _, part := range claims {
			if isPart(part, claim) && !part.IsRepair() && !slices.Contains(graph.Beneath(claim.ID), part.ID) {
				parts = append(parts, part.ID)
			}
		}
		c.field("Parts", strings.Join(parts, ", "))
		c.field("Corrects", strings.Join(claim.Corrects, ", "))
		if claim.Code != "" {
			c.field("Corrected by", strings.Join(graph.Repairs(claim.ID), ", "))
		}
		c.dependencies(graph, claim.ID)
	}
}

func (c *Console) describe(claim oracles.Claim, sources []oracles.Source) {
	c.gap()
	c.hanging(span{plain, typeset(claim, claim.Title)}, bold.of("%s  ", claim.ID))
	if claim.Title == "" {
		c.line(span{bold, claim.ID})
	}
	if at := slices.IndexFunc(sources, func(s oracles.Source) bool { return strings.HasPrefix(claim.ID, s.ID+"/") }); at >= 0 && claim.Code == "" {
		c.field("Source", sources[at].Citation)
	} else if claim.Paper != nil {
		c.field("Source", claim.Paper.Title)
	}
	if claim.Added {
		c.field("Place", sentences(claim.Where, "an added check, which the source does not state"))
	} else {
		c.field("Place", claim.Where)
	}
	c.statement(claim)
	c.hypotheses(claim)
	c.field("Note", formula.Plain(claim.Note))
	c.field("Check", fmt.Sprintf("%s, with %s evidence; declared at %s:%d", claim.Check.Kind(), claim.Check.Evidence(), claim.File, claim.Line))
	if claim.Code == "" {
		c.drawn(claim)
	}
	c.line(label("Expected"), span{verdictStyle(claim.Expected()), string(claim.Expected())})
	if erratum := claim.Erratum; erratum != nil {
		if claim.Remark {
			c.field("Remark", "no erratum: "+remarkInWords)
		} else {
			c.field("Erratum", gradeInWords(erratum.Grade))
		}
		c.field("Cause", formula.Plain(erratum.Cause))
		c.field("Why", formula.Plain(erratum.Reason))
		c.field("Confirmation", formula.Plain(erratum.Confirmation))
		c.field("Repair", formula.Plain(erratum.Repair))
		c.field("Consequence", formula.Plain(erratum.Consequence))
	}
	c.verbatim("Fails at", view.InputsOf(readable(claim, evidence.Judgement{Failing: claim.Stored}).Failing).Text(c.width-view.LabelWidth))
}

func readable(claim oracles.Claim, j evidence.Judgement) evidence.Judgement {
	return findings.Readable(oracles.Result{Claim: claim, Judgement: j}).Judgement
}

// drawn lists what a run with the default settings draws. A fault of the claim is for that run to report.
func (c *Console) drawn(claim oracles.Claim) {
	if ranges, err := run.Drawn(engine.Subject(claim), oracles.Settings{Seed: 1}); err == nil && len(ranges) > 0 {
		c.field("Drawn", "on seed 1: "+view.Drawn(readable(claim, evidence.Judgement{Drawn: ranges}).Drawn))
	}
}

func (c *Console) statement(claim oracles.Claim) {
	if claim.Code != "" {
		c.verbatim("Claim", claim.Code)
		return
	}
	c.field("Statement", typeset(claim, claim.Statement))
}

// hypotheses writes those of a claim of the catalogue. A claim file's are in its text.
func (c *Console) hypotheses(claim oracles.Claim) {
	if claim.Code != "" {
		return
	}
	name := "Hypotheses"
	for _, hypothesis := range claim.Hypotheses {
		c.hanging(span{plain, typeset(claim, hypothesis)}, label(name), span{faint, "- "})
		name = ""
	}
}

func (c *Console) dependencies(graph proofgraph.Graph, id string) {
	if len(graph.Uses(id)) > 0 {
		c.verbatim("Rests on", graph.Tree(id))
		c.line(label(""), span{faint, "These are the expected verdicts, and not those of a run."})
	}
	direct := graph.UsedBy(id)
	c.field("Used by", strings.Join(direct, ", "))
}

const remarkInWords = "false only on a reading that the source does not intend, or under a repair of ours"

func gradeInWords(grade oracles.Grade) string {
	switch grade {
	case oracles.Slip:
		return "slip: it has one obvious repair, and nothing depends on it"
	case oracles.Gap:
		return "gap: a step of a proof fails"
	}
	return "result: a stated result is false as printed"
}
