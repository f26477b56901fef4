package latex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A Need says what a display lacks before it can be checked.
type Need struct {
	*manuscript.Formula
	// Text is its start, for a person to recognise it.
	Text string
	// Marked says that a line takes it: one of Claim, or of a setting if that is empty. Nothing more is then said of it.
	Marked bool
	Claim  string
	// Steps counts its relations. Symbols are those that the setting above it does not declare.
	Steps   int
	Symbols []string
	// Unreadable is the first thing that no declaration would make readable.
	Unreadable *tex.Fault
}

// Survey returns the need of every display of a manuscript.
func Survey(document *manuscript.Document) []Need {
	report := &syntax.Report{}
	lines := document.Lines(report)
	p, claims := newPass(document, report), map[*manuscript.Formula]string{}
	p.taken = func(f *manuscript.Formula) { claims[f] = cmp.Or(claims[f], p.claim) }
	needs := make([]Need, 0, len(document.Displays))
	surveyUpTo := func(end int) {
		for len(needs) < end {
			r := reader{scope: newScope(p.setting), spellings: map[string][2]string{}, missing: document.Missing, work: maxWork}
			needs = append(needs, r.need(document.Displays[len(needs)]))
		}
	}
	for i, line := range lines {
		surveyUpTo(document.DisplaysBefore(line.At))
		p.line(line, lines[i+1:])
		p.out, report.Mistakes = nil, nil
	}
	surveyUpTo(len(document.Displays))
	for i, need := range needs {
		if claim, marked := claims[need.Formula]; marked {
			needs[i] = Need{Formula: need.Formula, Text: need.Text, Marked: true, Claim: claim, Steps: need.Steps}
		}
	}
	return needs
}

func (r *reader) need(f *manuscript.Formula) Need {
	need := Need{Formula: f}
	var chains []*chain
	need.Unreadable = tex.Try(func() {
		s := itemsOf(f.Layout(), "")
		need.Text = strings.Join(strings.Fields(s[:min(len(s), 60)].String()), " ")
		isSignature := s[min(len(s), 1):].first().is(":") && !s.has(func(it item) bool { return it.isRelation() && !it.is("→", "↦") })
		if s.holds(item.isRelation) && (s.has(item.isRelation) || s.unpunctuated().only().kind == grid || s.only().opensWith("{")) && !isSignature {
			chains = (&layout{}).read(s)
		}
	})
	for _, c := range chains {
		for _, s := range r.stepsOrLaw(c) {
			need.Steps, need.Unreadable = need.Steps+1, cmp.Or(need.Unreadable, s.fault)
			for _, m := range s.missed {
				if !slices.Contains(need.Symbols, m.name) {
					need.Symbols = append(need.Symbols, m.name)
				}
			}
		}
		if c.premise != nil {
			need.Unreadable = cmp.Or(need.Unreadable, r.try(func() { r.condition(c.premise, f.At) }), c.refusePremise(len(chains) == 1))
		}
	}
	return need
}

// stepsOrLaw reads X ∼ LAW as a bare random line would.
func (r *reader) stepsOrLaw(c *chain) []step {
	if sides := c.splitAt("∼"); len(sides) != 2 || c.fault != nil || !sides[0].only().isSymbol() {
		return r.steps(c)
	}
	s := step{fault: r.try(func() { r.declaration(c.items, c.first().at, "random") })}
	s.missed, r.missed = r.missed, nil
	return []step{s}
}

// refusePremise returns the fault of one that would be a hypothesis of other statements too.
func (c *chain) refusePremise(isAlone bool) *tex.Fault {
	if isAlone {
		return nil
	}
	return &tex.Fault{
		At: orFirst(c.premise, c.first().at), Message: "a hypothesis holds for a whole claim, and this one is for a part",
		Suggestion: "give this statement a claim of its own, with an assume line",
	}
}
