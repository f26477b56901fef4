package oracles

import (
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A Claim is one statement of a source, and the way to check it.
type Claim struct {
	// ID is a path such as "m22/thm-3/train".
	ID string `json:"id"`
	// Title is one plain line.
	Title string `json:"title,omitempty"`
	// Where is the place in the source, with any equation numbers: "Lemma 2, eqs 38-39".
	Where string `json:"where,omitempty"`
	// Statement is prose with mathematics between dollar signs, in Unicode and simple TeX.
	Statement string `json:"statement,omitempty"`
	// Quantity names what is sampled or followed along a ladder, in the notation of Statement. It labels the plots.
	Quantity string `json:"quantity,omitempty"`
	// Code is the text of a claim that came from a claim file. Its Statement is then in the file's notation,
	// Reading has it typeset, and Paper is the one that the file audits, if it names one.
	Code    string            `json:"code,omitempty"`
	Reading *evidence.Reading `json:"reading,omitempty"`
	Paper   *Paper            `json:"paper,omitempty"`
	// Hypotheses are named in the notation of Statement. One that the generator does not meet by
	// construction is tested with [Case.Assume].
	Hypotheses []string `json:"hypotheses,omitempty"`
	// Uses lists the claims on which the proof rests.
	Uses []string `json:"uses,omitempty"`
	// Corrects lists those that this one repairs. The id ID/corrected says the same of ID.
	Corrects []string `json:"corrects,omitempty"`
	// Note gives the reading chosen, a repaired hypothesis, or the reason for Expect.
	Note string `json:"note,omitempty"`
	// Added marks a claim that the source does not make.
	Added bool `json:"added,omitempty"`
	// Erratum marks a statement that is false as printed. It implies that the claim is expected to be refuted.
	Erratum *Erratum `json:"erratum,omitempty"`
	// Remark marks a statement that fails only on a reading that the source does not intend, or only under a repair
	// that is not the source's. Its Erratum explains the failure, but it is shown apart and in no count of errata.
	Remark bool `json:"remark,omitempty"`
	// File and Line locate the declaration. They default to the place where the Check was built.
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Column is that of a formula in a LaTeX or Markdown document, and otherwise 0.
	Column int `json:"column,omitempty"`

	// Expect is the expected verdict where that is not Holds and there is no Erratum.
	Expect Verdict `json:"-"`
	// Stored is a known counterexample. It is judged again on every run that is not fresh.
	Stored Inputs `json:"-"`
	Check  Check  `json:"-"`
}

// A Paper is what a claim file says of the text that it audits.
type Paper struct {
	Title string `json:"title,omitempty"`
	Note  string `json:"note,omitempty"`
}

// Expected is the verdict that a run should reach.
func (c Claim) Expected() Verdict {
	switch {
	case c.Erratum != nil:
		return Refuted
	case c.Expect != "":
		return c.Expect
	}
	return Holds
}

// IsErratum reports whether the claim is held against its source.
func (c Claim) IsErratum() bool { return c.Erratum != nil && !c.Remark }

// CorrectedSuffix ends the id of the repair of an erratum.
const CorrectedSuffix = "/corrected"

// Repaired lists the claims that c repairs.
func (c Claim) Repaired() []string {
	if original, found := strings.CutSuffix(c.ID, CorrectedSuffix); found && c.Corrects == nil {
		return []string{original}
	}
	return c.Corrects
}

// IsRepair reports whether c is the corrected form of another claim.
func (c Claim) IsRepair() bool { return len(c.Repaired()) > 0 }

// Corrected returns the repair of c: the same place and hypotheses under the id ID/corrected.
func (c Claim) Corrected(statement string, check Check) Claim {
	if check.Evidence() == evidence.Exact {
		c.Quantity = ""
	}
	return Claim{
		ID: c.ID + CorrectedSuffix, Title: c.Title + ", corrected", Where: c.Where,
		Statement: statement, Quantity: c.Quantity, Hypotheses: c.Hypotheses, Uses: c.Uses, Check: check,
	}
}

// Assuming returns c with other hypotheses, for a repair that changes them.
func (c Claim) Assuming(hypotheses ...string) Claim {
	c.Hypotheses = hypotheses
	return c
}

// Plotting returns c with another Quantity, for a repair that changes it.
func (c Claim) Plotting(quantity string) Claim {
	c.Quantity = quantity
	return c
}

// An Erratum records why a statement is false as printed. Its texts use the notation of [Claim.Statement].
type Erratum struct {
	Grade Grade `json:"grade"`
	// Cause, if not empty, names the mistake in one line. The errata that give the same one are counted once.
	Cause string `json:"cause,omitempty"`
	// Reason says what goes wrong.
	Reason string `json:"reason"`
	// Confirmation reproduces a counterexample by a second route, and names the route.
	Confirmation string `json:"confirmation"`
	// Repair says what to print instead.
	Repair string `json:"repair"`
	// Consequence says what depends on the statement, and whether that survives.
	Consequence string `json:"consequence"`
}

// A Grade says how much an erratum matters.
type Grade string

const (
	// Slip has one obvious repair, and nothing depends on it.
	Slip Grade = "slip"
	// Gap is a step of a proof that fails.
	Gap Grade = "gap"
	// FalseResult is a stated theorem, lemma or proposition that is false as printed.
	FalseResult Grade = "result"
)

// Located returns c with File and Line filled in.
func (c Claim) Located() Claim {
	if c.File == "" {
		c.File, c.Line = c.Check.Place()
	}
	return c
}

func (c Claim) subject() run.Subject {
	return run.Subject{ID: c.ID, Hypotheses: c.Hypotheses, Stored: c.Stored, Check: c.Check}
}
