package console

import (
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/audit/mutation"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Mutation writes the mutants, the hypotheses that were dropped, and a summary.
func (c *Console) Mutation(r mutation.Report, claims []oracles.Claim, verbose bool) {
	t := c.Table(r.Request, claims, verbose)
	for _, failed := range r.Failed {
		t.Result(failed)
	}
	var killed, caught, vacuous int
	for _, m := range r.Mutants {
		id, why := plain.of("%-*s  ", t.idWidth, m.ID), sentences(m.Mutation, "verdict: "+string(m.Verdict), m.Reason)
		switch {
		case m.Killed:
			killed++
			c.line(green.of("%-12s  ", "killed"), id, span{faint, m.Mutation})
		case m.Caught:
			caught++
			c.line(green.of("%-12s  ", "caught"), id, span{faint, why})
		case m.Verdict == oracles.Holds:
			c.line(alarm.of("%-12s  ", "SURVIVED"), id, span{plain, why})
		default:
			vacuous++
			c.line(yellow.of("%-12s  ", "vacuous"), id, span{faint, m.Mutation})
		}
	}
	for _, id := range r.Unmutated {
		c.line(yellow.of("%-12s  ", "no mutant"), plain.of("%-*s  it holds, but reports no resolution to put to the test", t.idWidth, id))
	}
	needed := t.dropped(r.Hypotheses, claims)

	survivors := r.Survivors()
	c.gap()
	c.line(bold.of("%d of %s killed (%s; the mutants ran on seed %d)", killed, english.Plural(len(r.Mutants)-vacuous, "mutant", "mutants"), settings(r.Request), r.MutantSeed))
	c.hanging(span{faint, "A mutant is a claim made wrong by twice its resolution. Killed means that the check refuted it."})
	if caught > 0 {
		c.Say("%d more caught: not refuted, but no longer holding.", caught)
	}
	if vacuous > 0 {
		c.Say("%s not counted: any check would kill a bound that is moved past zero.", english.Plural(vacuous, "vacuous mutant is", "vacuous mutants are"))
	}
	if len(r.Hypotheses) > 0 {
		c.Say("%d of %s shown to be needed.", needed, english.Plural(len(r.Hypotheses), "dropped hypothesis", "dropped hypotheses"))
	}
	if len(r.Skipped) > 0 {
		c.Say("%s not expected to hold, and not mutated.", english.Plural(len(r.Skipped), "claim is", "claims are"))
	}
	if len(r.Unmutated) > 0 {
		c.hanging(yellow.of("%s with no mutant: %s", english.Plural(len(r.Unmutated), "claim holds", "claims hold"), strings.Join(r.Unmutated, ", ")))
	}
	if len(r.Failed) > 0 {
		c.line(alarm.of("FAILED: %s before any mutation", english.Plural(len(r.Failed), "claim does not hold", "claims do not hold")))
	}
	if len(survivors) > 0 {
		c.line(alarm.of("FAILED: %s, so a resolution is overstated", english.Plural(len(survivors), "mutant survived", "mutants survived")))
		for _, m := range survivors {
			c.Say("  %s: %s", m.ID, m.Mutation)
		}
	}
	if r.Partial {
		c.line(span{alarm, "PARTIAL: the run was stopped"})
	}
}

func (t *Table) dropped(dropped []mutation.Hypothesis, claims []oracles.Claim) (needed int) {
	if len(dropped) == 0 {
		return 0
	}
	byID := map[string]oracles.Claim{}
	for _, claim := range claims {
		byID[claim.ID] = claim
	}
	t.gap()
	t.line(span{bold, "Hypotheses, each dropped in turn"})
	for _, h := range dropped {
		claim := plain.of("%-*s  %s", t.idWidth, h.ID, typeset(byID[h.ID], h.Hypothesis))
		if !h.Needed {
			t.line(yellow.of("%-12s  ", "not shown"), claim)
			t.hanging(span{faint, sentences("not shown to be needed: without it the verdict is "+string(h.Verdict), h.Reason)}, label(""))
			continue
		}
		needed++
		if t.line(green.of("%-12s  ", "needed"), claim); t.verbose || len(dropped) <= 2*spelledOut || byID[h.ID].Code != "" {
			t.fields(view.CounterexampleOf(h.Counterexample, "").Fields("Without it", t.width-view.LabelWidth))
		}
	}
	return needed
}
