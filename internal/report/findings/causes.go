package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Grades lists the grades, the most serious first.
var Grades = []oracles.Grade{oracles.FalseResult, oracles.Gap, oracles.Slip}

// A Cause is one mistake of a source, with the statements that it makes false, the most serious first.
type Cause struct {
	Results []oracles.Result
}

// Lead is the most serious statement, which gives the cause its grade.
func (c Cause) Lead() oracles.Result { return c.Results[0] }

// Title names the mistake, or else the statement that has it.
func (c Cause) Title() string { return cmp.Or(c.Lead().Erratum.Cause, c.Lead().Title) }

// Effect says what depends on the most serious statements, and whether that survives.
func (c Cause) Effect() string {
	var effects []string
	for _, r := range c.Results {
		if r.Erratum.Grade == c.Lead().Erratum.Grade && !slices.Contains(effects, r.Erratum.Consequence) {
			effects = append(effects, r.Erratum.Consequence)
		}
	}
	return view.Joined(" ", effects...)
}

// IDs lists the ids of some results.
func IDs(results []oracles.Result) []string {
	ids := make([]string, len(results))
	for i, r := range results {
		ids[i] = r.ID
	}
	return ids
}

// Causes are the errata of some results, the most serious first.
type Causes []Cause

// CausesOf groups the errata that were refuted. Remarks are not among them.
func CausesOf(results []oracles.Result) Causes {
	byGrade := func(a, b oracles.Result) int {
		return slices.Index(Grades, a.Erratum.Grade) - slices.Index(Grades, b.Erratum.Grade)
	}
	errata := slices.DeleteFunc(slices.Clone(results), func(r oracles.Result) bool { return r.Verdict != oracles.Refuted || !r.IsErratum() })
	slices.SortStableFunc(errata, byGrade)
	var causes Causes
	for _, r := range errata {
		if at := slices.IndexFunc(causes, func(c Cause) bool { return sameCause(c.Lead(), r) }); at >= 0 {
			causes[at].Results = append(causes[at].Results, r)
		} else {
			causes = append(causes, Cause{[]oracles.Result{r}})
		}
	}
	return causes
}

func sameCause(a, b oracles.Result) bool {
	return a.Erratum.Cause != "" && a.Erratum.Cause == b.Erratum.Cause && sourceOf(a) == sourceOf(b)
}

func sourceOf(r oracles.Result) string {
	source, _, _ := strings.Cut(r.ID, "/")
	return source
}

// Graded returns the causes of those grades.
func (causes Causes) Graded(grades ...oracles.Grade) Causes {
	return slices.DeleteFunc(slices.Clone(causes), func(c Cause) bool { return !slices.Contains(grades, c.Lead().Erratum.Grade) })
}

// In returns the causes in one source.
func (causes Causes) In(source string) Causes {
	return slices.DeleteFunc(slices.Clone(causes), func(c Cause) bool { return sourceOf(c.Lead()) != source })
}

// Statements returns the results of all the causes.
func (causes Causes) Statements() (results []oracles.Result) {
	for _, c := range causes {
		results = append(results, c.Results...)
	}
	return results
}

// Headline counts the causes by grade. It is empty if there are none.
func (causes Causes) Headline() string {
	if len(causes) == 0 {
		return ""
	}
	var parts []string
	for i, words := range [][2]string{{"false result", "false results"}, {"gap in a proof", "gaps in proofs"}, {"slip", "slips"}} {
		if n := len(causes.Graded(Grades[i])); n > 0 {
			parts = append(parts, count(n, words[0], words[1]))
		}
	}
	text := count(len(causes), "erratum", "errata") + ", counted by cause: " + list(parts) + "."
	if statements := len(causes.Statements()); statements > len(causes) {
		text += " That makes " + count(statements, "statement", "statements") + " false as printed."
	}
	return text
}

// RemarksOf returns the remarks that were refuted.
func RemarksOf(results []oracles.Result) []oracles.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r oracles.Result) bool { return concernOf(r) != remark })
}
