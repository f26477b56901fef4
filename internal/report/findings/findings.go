// Package findings says what a run found: in a few lines, theorem by theorem, and fault by fault.
// It writes that as Markdown, and the HTML report shows the same.
package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Findings are a report with the graph of its proofs.
type Findings struct {
	report.Report
	Graph proofgraph.Graph
	// main has the ids of the main results of all sources and files.
	main []string
	// above has, for each claim, those of them that rest on it.
	above map[string][]string
}

// Of returns the findings of a report.
func Of(r report.Report) Findings {
	f := Findings{Report: r, Graph: proofgraph.New(r.Results)}
	f.main, f.above = f.findMainResults(), map[string][]string{}
	for _, theorem := range f.main {
		for _, step := range f.Graph.Beneath(theorem) {
			f.above[step] = append(f.above[step], theorem)
		}
	}
	return f
}

// Result returns the result with that id.
func (f Findings) Result(id string) (oracles.Result, bool) { return f.Graph.Result(id) }

// A Group is a set of results that need attention for the same reason.
type Group struct {
	Title, Meaning string
	Results        []oracles.Result
	// Causes, in a grade of errata, has the same results by cause.
	Causes Causes
}

// Count is the number of causes, or of results where there are none.
func (g Group) Count() int { return cmp.Or(len(g.Causes), len(g.Results)) }

// A concern orders the groups, worst first.
type concern int

const (
	newlyRefuted concern = iota
	failed
	notReproduced
	falseResult
	gap
	slip
	remark
	knownFalse
	undecided
	noConcern
)

var concernOfGrade = map[oracles.Grade]concern{oracles.FalseResult: falseResult, oracles.Gap: gap, oracles.Slip: slip}

func concernOf(r oracles.Result) concern {
	switch {
	case r.Verdict == oracles.Error:
		return failed
	case r.Verdict == oracles.Inconclusive:
		return undecided
	case r.Verdict == oracles.Holds && (r.Erratum != nil || r.Expected == oracles.Refuted):
		return notReproduced
	case r.Verdict == oracles.Holds:
		return noConcern
	case r.Remark:
		return remark
	case r.Erratum != nil:
		return concernOfGrade[r.Erratum.Grade]
	case r.AsExpected():
		return knownFalse
	}
	return newlyRefuted
}

func (f Findings) groups() []Group {
	groups := []Group{
		newlyRefuted:  {Title: "Refuted, and not known to be false", Meaning: "A counterexample was found to a claim that was expected to stand."},
		failed:        {Title: "Errors", Meaning: "The check itself, or the code that it calls, failed, so nothing is known about the claim."},
		notReproduced: {Title: "Expected to be refuted, but not refuted", Meaning: "This run found no counterexample to a claim that is recorded as false."},
		falseResult:   {Title: "Results that are false as printed", Meaning: "A statement of the source needs a change."},
		gap:           {Title: "Gaps in proofs", Meaning: "A step of a proof fails. Each entry says whether the result survives."},
		slip:          {Title: "Slips", Meaning: "There is one obvious repair, and nothing depends on the slip."},
		remark:        {Title: "Remarks", Meaning: "These fail only on a reading that the source does not intend, or only under a repair of ours. They are not errata."},
		knownFalse:    {Title: "Refuted, as expected", Meaning: "Each of these claims is recorded as false, and a counterexample bears that out."},
		undecided:     {Title: "Inconclusive", Meaning: "The hypotheses were hardly ever met, or the check was too coarse to mean anything."},
	}
	if f.Baseline != nil {
		groups[knownFalse].Meaning = "The baseline or the claim itself expects this verdict."
	}
	for _, r := range f.Results {
		if c := concernOf(r); c != noConcern {
			groups[c].Results = append(groups[c].Results, r)
		}
	}
	// A consequence stands with its cause, whatever its own grade.
	causes := f.Causes()
	for grade, c := range concernOfGrade {
		groups[c].Causes = causes.Graded(grade)
		groups[c].Results = groups[c].Causes.Statements()
	}
	return groups
}

// Groups returns the results that need attention, worst first.
func (f Findings) Groups() []Group {
	return slices.DeleteFunc(f.groups(), func(g Group) bool { return len(g.Results) == 0 })
}

// Causes returns the errata of the report.
func (f Findings) Causes() Causes { return CausesOf(f.Results) }

// Remarks returns its remarks.
func (f Findings) Remarks() []oracles.Result { return RemarksOf(f.Results) }

// Accuracies returns the results that say how many digits some code keeps.
func (f Findings) Accuracies() []oracles.Result {
	return slices.DeleteFunc(slices.Clone(f.Results), func(r oracles.Result) bool { return r.Digits == nil })
}

// Checked returns the result with that id, or nil.
func (f Findings) Checked(id string) *oracles.Result {
	if r, found := f.Result(id); found {
		return &r
	}
	return nil
}

// Repair returns the result of the corrected form of a claim, or nil. Of several it is one that does not hold, if there is one.
func (f Findings) Repair(id string) (repair *oracles.Result) {
	for _, other := range f.Graph.Repairs(id) {
		if repair == nil || repair.Verdict == oracles.Holds {
			repair = f.Checked(other)
		}
	}
	return repair
}

// Attribution says whose wording an erratum is about, where the source is a set of notes on a paper.
func (f Findings) Attribution(r oracles.Result) string {
	for _, source := range f.Sources {
		if r.IsErratum() && strings.HasPrefix(r.ID, source.ID+"/") && strings.HasPrefix(source.Citation, "Notes on") {
			return "This concerns the wording of the notes, and not the paper that they describe, unless the entry says otherwise."
		}
	}
	return ""
}

// A Theorem is a main result of a source, and how it stands.
type Theorem struct {
	oracles.Result
	// Standing is a sentence or two.
	Standing string
}

// Theorems returns the main results among the results.
func (f Findings) Theorems() []Theorem {
	var theorems []Theorem
	for _, id := range f.main {
		if r, found := f.Result(id); found {
			theorems = append(theorems, Theorem{r, strings.TrimSpace(f.Outcome(r) + f.exceptions(id) + " " + f.Support(id))})
		}
	}
	return theorems
}

// Outcome gives a verdict with its resolution, or with the fate of the repair.
func (f Findings) Outcome(r oracles.Result) string {
	switch {
	case r.Verdict == oracles.Holds:
		shown := view.Of(r.Judgement)
		return view.Joined("; ", "Not refuted", shown.Constant, shown.Resolution, shown.Digits) + "."
	case r.Verdict == oracles.Inconclusive:
		return "Neither confirmed nor refuted."
	case r.Verdict == oracles.Error:
		return "The check failed."
	case r.Remark:
		return "Refuted on this reading, which is not held against the source."
	}
	switch repair := f.Repair(r.ID); {
	case repair == nil:
		return "Refuted."
	case f.Graph.Status(r.ID) == proofgraph.Repaired:
		return "Refuted as printed; its repair holds."
	default:
		return fmt.Sprintf("Refuted as printed, and the verdict on its repair is “%s”.", repair.Verdict)
	}
}

// exceptions names the cases of a statement that are false as printed, whatever its own verdict.
func (f Findings) exceptions(id string) string {
	if parts := f.Graph.FalseParts(id); len(parts) > 0 {
		return " A case of it is false as printed: see " + list(parts) + "."
	}
	return ""
}

// Support says how the claims beneath id fared. It is empty if there are none.
func (f Findings) Support(id string) string {
	beneath := f.Graph.Beneath(id)
	if len(beneath) == 0 {
		return ""
	}
	statuses := map[proofgraph.Status]int{}
	for _, used := range beneath {
		statuses[f.Graph.Status(used)]++
	}
	if statuses[proofgraph.Holds] == len(beneath) {
		return "Its proof rests on " + count(len(beneath), "step, which holds.", "steps, all of which hold.")
	}
	var parts []string
	add := func(n int, one, many string) {
		if n > 0 {
			parts = append(parts, count(n, one, many))
		}
	}
	add(statuses[proofgraph.Holds], "holds", "hold")
	add(statuses[proofgraph.Repaired], "is refuted but has a repair that holds", "are refuted but have repairs that hold")
	add(statuses[proofgraph.Refuted], "is refuted with no repair seen to hold", "are refuted with no repair seen to hold")
	add(statuses[proofgraph.Remark], "is a remark", "are remarks")
	add(statuses[proofgraph.Inconclusive]+statuses[proofgraph.Failed], "is undecided", "are undecided")
	add(statuses[proofgraph.Unchecked], "was not checked in this run", "were not checked in this run")
	return "Its proof rests on " + count(len(beneath), "step", "steps") + ": " + list(parts) + "."
}

// Tested says on what a verdict rests.
func Tested(r oracles.Result) string {
	how := map[evidence.Basis]string{
		evidence.Exact: "both sides evaluated to rounding error", evidence.Statistical: "by random sampling", evidence.Extrapolated: "extrapolated from growing sizes",
	}[r.Evidence]
	text := view.Of(r.Judgement).Coverage + "; " + cmp.Or(how, string(r.Evidence))
	if r.Samples > 0 && r.Evidence != evidence.Exact {
		text += "; " + count(r.Samples, "trial", "trials") + " in all"
	}
	return Sentence(text)
}
