package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// An Entry is one finding in words. Its texts are prose with mathematics between dollar signs, and any may be empty.
type Entry struct {
	// Results share one cause. The first is the most serious.
	Results []oracles.Result
	// Heading names the mistake, or says what befell the claim.
	Heading string
	// Wrong says what is wrong, Repair what to print instead, and Effect whether what rests on it survives.
	Wrong, Repair, Effect string
}

// Lead is the most serious of its results.
func (e Entry) Lead() oracles.Result { return e.Results[0] }

// HasCause reports whether the heading names a mistake, and so leaves the place to be told.
func (e Entry) HasCause() bool { return e.Lead().IsErratum() && e.Heading == e.Lead().Erratum.Cause }

// Places lists where its statements stand.
func (e Entry) Places() string {
	var places []string
	for _, r := range e.Results {
		if place := r.Where; place != "" && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	return strings.Join(places, "; ")
}

// Entries words the findings of a group.
func (f Findings) Entries(g Group) (entries []Entry) {
	for _, cause := range g.Causes {
		e := f.Entry(cause.Lead())
		e.Results, e.Effect = cause.Results, cmp.Or(cause.Effect(), e.Effect)
		entries = append(entries, e)
	}
	for i := 0; i < len(g.Results) && g.Causes == nil; i++ {
		entries = append(entries, f.Entry(g.Results[i]))
	}
	return entries
}

// Grave returns the findings that a reader must not miss, worst first: all that is unexpected, and the errata that are more than slips.
func (f Findings) Grave() (entries []Entry) {
	for _, g := range f.groups()[:slip] {
		entries = append(entries, f.Entries(g)...)
	}
	return entries
}

// Entry words one result.
func (f Findings) Entry(r oracles.Result) Entry {
	e := Entry{Results: []oracles.Result{r}, Heading: formula.Literal(heading(r))}
	if r.Verdict != oracles.Refuted {
		if reason := view.Of(Readable(r).Judgement).Reason; reason != "" {
			e.Wrong = Notation(r.Claim, Sentence(reason))
		}
		return e
	}
	if e.Repair, e.Effect = f.repairsInWords(r.ID), f.survival(r.ID); r.Erratum == nil {
		e.Wrong = r.Note
		return e
	}
	e.Wrong, e.Repair, e.Effect = r.Erratum.Reason, cmp.Or(r.Erratum.Repair, e.Repair), cmp.Or(r.Erratum.Consequence, e.Effect)
	if r.Remark {
		e.Wrong = r.Note
	} else {
		e.Heading = cmp.Or(r.Erratum.Cause, e.Heading)
	}
	return e
}

// heading says what befell a claim. A section or a proof is not false because one of its statements is.
func heading(r oracles.Result) string {
	subject := firstPlace(r)
	switch {
	case r.Where == "":
	case r.IsRepair():
		subject = "The repair of " + subject
	case r.Verdict == oracles.Refuted && r.IsErratum() && r.Erratum.Grade == oracles.Slip:
		return "A slip in " + subject
	case r.Added:
		subject = "A check added to " + subject
	case !evidence.Place(subject).IsResult():
		subject = "A statement in " + subject
	}
	switch {
	case r.Verdict == oracles.Error:
		return subject + " could not be checked"
	case r.Verdict == oracles.Inconclusive:
		return subject + " could not be decided"
	case r.Verdict == oracles.Holds:
		return subject + " is recorded as false, but was not refuted"
	case r.Remark:
		return subject + " fails on one reading"
	case r.Where != "" && !r.IsRepair() && !r.Added:
		return subject + " is false as printed"
	}
	return subject + " is false"
}

// firstPlace is that of a claim in its source, or else its id.
func firstPlace(r oracles.Result) string {
	place, _, _ := strings.Cut(cmp.Or(r.Where, r.ID), ";")
	return place
}

// repairsInWords states those of a claim from a file, which has no text for that.
func (f Findings) repairsInWords(id string) string {
	var sentences []string
	for _, repair := range f.Graph.Repairs(id) {
		r, _ := f.Result(repair)
		statement := formula.Literal(r.ID) + "."
		if r.Reading != nil {
			statement = r.Reading.Conclusion + "."
			// The repair may lie in the hypotheses.
			if original, _ := f.Result(id); original.Reading != nil && original.Reading.Given != r.Reading.Given {
				statement = view.Joined(" ", r.Reading.Given, statement)
			}
		}
		verdict := "This is " + string(r.Verdict) + "."
		switch r.Verdict {
		case oracles.Holds:
			verdict = "This holds."
		case oracles.Error:
			verdict = "This could not be checked."
		}
		sentences = append(sentences, statement, r.Note, verdict)
	}
	return view.Joined(" ", sentences...)
}

// survival says how the claims that rest on id fared in their own checks: the main results, or else the direct users.
func (f Findings) survival(id string) string {
	users := f.above[id]
	if len(users) == 0 {
		users = f.Graph.UsedBy(id)
	}
	fates := map[proofgraph.Status][]string{}
	for _, user := range users {
		r, _ := f.Result(user)
		status := f.Graph.Status(user)
		name, _, _ := strings.Cut(formula.Literal(firstPlace(r)), ",") // "Theorem 1" will do for "Theorem 1, eq 7"
		if status == proofgraph.Failed {
			status = proofgraph.Inconclusive
		}
		if !slices.Contains(fates[status], name) {
			fates[status] = append(fates[status], name)
		}
	}
	var sentences []string
	for _, fate := range []struct {
		status    proofgraph.Status
		one, many string
	}{
		{proofgraph.Refuted, "rests on it, and is refuted too.", "rest on it, and are refuted too."},
		{proofgraph.Repaired, "rests on it, and survives only with a repair of its own.", "rest on it, and survive only with repairs of their own."},
		{proofgraph.Inconclusive, "rests on it, and could not be decided.", "rest on it, and could not be decided."},
		{proofgraph.Holds, "rests on it, but survives: checked on its own, it holds.", "rest on it, but survive: checked on their own, they hold."},
	} {
		if names := fates[fate.status]; len(names) == 1 {
			sentences = append(sentences, names[0]+" "+fate.one)
		} else if len(names) > 1 {
			sentences = append(sentences, list(names)+" "+fate.many)
		}
	}
	if r, _ := f.Result(id); len(users) == 0 && r.Where != "" {
		return "No other claim of this run rests on it."
	}
	return strings.Join(sentences, " ")
}

// RefutedSteps returns those beneath id by cause, the most serious first.
func (f Findings) RefutedSteps(id string) (entries []Entry) {
	var results []oracles.Result
	for _, step := range f.Graph.RefutedBeneath(id) {
		if r, _ := f.Result(step); r.IsErratum() {
			results = append(results, r)
		} else {
			entries = append(entries, f.Entry(r))
		}
	}
	return append(entries, f.Entries(Group{Causes: CausesOf(results)})...)
}

// IsSlip reports whether nothing depends on the finding.
func (e Entry) IsSlip() bool { return e.Lead().IsErratum() && e.Lead().Erratum.Grade == oracles.Slip }

// Notation returns a title or a judge's words in the notation of the catalogue. A dollar sign in those of a claim file is just that.
func Notation(claim oracles.Claim, text string) string {
	if claim.Code != "" {
		return formula.Literal(text)
	}
	return text
}

// Readable returns a result for plain text. Its inputs keep the names that --set takes, unless those would mislead.
func Readable(r oracles.Result) oracles.Result {
	if r.Code == "" {
		r.Judgement = view.Renamed(r.Judgement, func(name string) string {
			if rest, found := strings.CutPrefix(name, "F2"); found {
				return "F²" + rest
			}
			return name
		})
	}
	return r
}
