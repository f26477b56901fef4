package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Validate finds faults in the declarations of a catalogue: a missing or doubled id, a missing check or reason,
// an erratum that is not fully documented or has no repair, an unknown claim in Uses, and a cycle.
func Validate(claims []oracles.Claim) error {
	var faults []error
	fault := func(c oracles.Claim, problem string) {
		faults = append(faults, fmt.Errorf("claim %q %s", c.ID, problem))
	}
	byID := map[string]oracles.Claim{}
	for _, c := range claims {
		if _, doubled := byID[c.ID]; doubled || c.ID == "" {
			fault(c, "needs an id of its own")
		}
		byID[c.ID] = c
	}
	for _, c := range claims {
		if c.Check.Judge() == nil {
			fault(c, "has no check")
		}
		if c.Expect == evidence.Inconclusive && c.Note == "" {
			fault(c, "is expected to be inconclusive, and its note does not say why")
		}
		if e := c.Erratum; e != nil {
			if !slices.Contains([]oracles.Grade{oracles.Slip, oracles.Gap, oracles.FalseResult}, e.Grade) || slices.Contains([]string{e.Reason, e.Confirmation, e.Repair, e.Consequence}, "") {
				fault(c, "has an erratum that is not filled in")
			}
			if _, repaired := byID[c.ID+oracles.CorrectedSuffix]; !repaired {
				fault(c, "has an erratum but no "+c.ID+oracles.CorrectedSuffix)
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

func restsOn(byID map[string]oracles.Claim, c oracles.Claim, id string, seen map[string]bool) bool {
	return slices.ContainsFunc(c.Uses, func(used string) bool {
		if used == id || seen[used] {
			return used == id
		}
		seen[used] = true
		return restsOn(byID, byID[used], id, seen)
	})
}
