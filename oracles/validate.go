package oracles

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Validate finds faults in the declarations of a catalogue: a missing or doubled id, a missing check or reason,
// an erratum that is not fully documented or has no repair, an unknown claim in Uses, and a cycle.
func Validate(claims []Claim) error {
	var faults []error
	fault := func(c Claim, problem string) {
		faults = append(faults, fmt.Errorf("claim %q %s", c.ID, problem))
	}
	byID := map[string]Claim{}
	for _, c := range claims {
		if _, doubled := byID[c.ID]; doubled || c.ID == "" {
			fault(c, "needs an id of its own")
		}
		byID[c.ID] = c
	}
	for _, c := range claims {
		if c.Check.judge == nil {
			fault(c, "has no check")
		}
		if c.Expect == Inconclusive && c.Note == "" {
			fault(c, "is expected to be inconclusive, and its note does not say why")
		}
		if e := c.Erratum; e != nil {
			if !slices.Contains([]Grade{Slip, Gap, FalseResult}, e.Grade) || slices.Contains([]string{e.Reason, e.Confirmation, e.Repair, e.Consequence}, "") {
				fault(c, "has an erratum that is not filled in")
			}
			if _, repaired := byID[c.ID+CorrectedSuffix]; !repaired {
				fault(c, "has an erratum but no "+c.ID+CorrectedSuffix)
			}
		}
		for _, id := range c.Uses {
			if _, known := byID[id]; !known {
				fault(c, "uses "+id+", which does not exist")
			}
		}
		if restsOn(byID, c, c.ID, map[string]bool{}) {
			fault(c, "rests on itself")
		}
	}
	return errors.Join(faults...)
}

func restsOn(byID map[string]Claim, c Claim, id string, seen map[string]bool) bool {
	return slices.ContainsFunc(c.Uses, func(used string) bool {
		if used == id || seen[used] {
			return used == id
		}
		seen[used] = true
		return restsOn(byID, byID[used], id, seen)
	})
}

// rehearsals is how many cases show which inputs a claim has.
const rehearsals = 200

// rehearse draws cases without judging them, until seen returns false.
func (r *run) rehearse(asked map[string]bool, seen func(c *Case, met bool) bool) {
	rng := newRand(r.seed(forCases))
	for range rehearsals {
		// A claim that panics gets its error when it is judged.
		if c, met, err := r.attempt(origin{source: source{random: rng}, asked: asked}, r.claim.Check.judge.rehearse); err != nil || !seen(c, met) {
			return
		}
	}
}

// CheckPins fails if a name in [Settings.Set] is an input of none of the claims,
// or if its value lies outside what one of them draws.
func CheckPins(claims []Claim, settings Settings) error {
	if len(settings.Set) == 0 {
		return nil
	}
	known := map[string]bool{}
	for _, claim := range claims {
		r, err := newRun(claim, settings)
		if err != nil {
			return err
		}
		var refused, census = error(nil), Census{}
		pinned := false
		r.rehearse(nil, func(c *Case, met bool) bool {
			census.count(c, met)
			inputs := c.drawn
			if c.ladder != nil {
				inputs = append(inputs, *c.ladder)
			}
			for _, d := range inputs {
				_, isPinned := settings.Set[d.name]
				known[d.name], pinned = true, pinned || isPinned
			}
			if !met && slices.Contains(c.tested, test{pinInRange, false}) {
				last := inputs[len(inputs)-1]
				refused = fmt.Errorf("%s=%s is outside the hypotheses of %s, where %s is %s", last.name, settings.Set[last.name], claim.ID, last.name, &last.domain)
			}
			return census.Cases < 8
		})
		if census.Cases == 0 && refused != nil {
			return refused
		} else if census.Cases == 0 && census.Discarded == rehearsals && pinned {
			return fmt.Errorf("the pinned values are outside the hypotheses of %s: %s", claim.ID, census.shortfall(false))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(settings.Set)) {
		if !known[name] {
			return &UnknownInputError{name, slices.Sorted(maps.Keys(known))}
		}
	}
	return nil
}

// An UnknownInputError is a pinned name that no selected claim draws.
type UnknownInputError struct {
	Name  string
	Known []string
}

func (e *UnknownInputError) Error() string {
	const listed = 24
	known := strings.Join(e.Known[:min(len(e.Known), listed)], ", ")
	if len(e.Known) > listed {
		known += ", …"
	}
	return fmt.Sprintf("no selected claim has an input named %q (they have: %s)", e.Name, known)
}

// Droppable returns the hypotheses that the claim can be tried without: those that it tests with
// [Case.Assume] or asks about with [Case.Dropped].
func Droppable(claim Claim) []string {
	r, err := newRun(claim, Settings{})
	if err != nil {
		return nil
	}
	asked, cases := map[string]bool{}, 0
	r.rehearse(asked, func(_ *Case, met bool) bool {
		if met {
			cases++
		}
		return cases < 8
	})
	return slices.Sorted(maps.Keys(asked))
}
