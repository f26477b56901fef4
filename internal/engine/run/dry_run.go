package run

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// dryRuns is how many cases show which inputs a claim has.
const dryRuns = 200

// dryRun draws cases without judging them, until seen returns false.
func (r *Run) dryRun(asked map[string]bool, seen func(c *draw.Case, met bool) bool) {
	rng := draw.NewRand(r.SeedFor(draw.ForCases))
	// A claim that panics gets its error when it is judged.
	_ = guarded(func() error {
		for range dryRuns {
			if c, met, err := r.Attempt(draw.Origin{Source: draw.Source{Random: rng}, Asked: asked}, r.Subject.Check.judge.DrawInputs); err != nil || !seen(c, met) {
				return err
			}
		}
		return nil
	})
}

// CheckPins fails if a name in [Settings.Set] is an input of none of the claims,
// or if its value lies outside what one of them draws.
func CheckPins(claims []Subject, settings Settings) error {
	if len(settings.Set) == 0 {
		return nil
	}
	known := map[string]bool{}
	for _, claim := range claims {
		r, err := New(claim, settings)
		if err != nil {
			return err
		}
		var refused, census = error(nil), draw.Census{}
		pinned := false
		r.dryRun(nil, func(c *draw.Case, met bool) bool {
			census.Count(c, met)
			for _, d := range c.Pinnable() {
				_, isPinned := settings.Set[d.Name]
				known[d.Name], pinned = true, pinned || isPinned
			}
			if last, isRefused := c.RefusedPin(); isRefused {
				refused = fmt.Errorf("%s=%s is outside the hypotheses of %s, where %s is %s", last.Name, settings.Set[last.Name], claim.ID, last.Name, &last.Domain)
			}
			return census.Cases < 8
		})
		if census.Cases == 0 && refused != nil {
			return refused
		} else if census.Cases == 0 && census.Discarded == dryRuns && pinned {
			return fmt.Errorf("the pinned values are outside the hypotheses of %s: %s", claim.ID, census.Shortfall(false))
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
func Droppable(claim Subject) []string {
	r, err := New(claim, Settings{})
	if err != nil {
		return nil
	}
	asked, cases := map[string]bool{}, 0
	r.dryRun(asked, func(_ *draw.Case, met bool) bool {
		if met {
			cases++
		}
		return cases < 8
	})
	return slices.Sorted(maps.Keys(asked))
}

// CountCases estimates, from above, the number of cases of a claim and of entries in one. The first is infinite unless
// every input is an integer.
func (r *Run) CountCases() (cases float64, entries int) {
	const enough = 12
	met := 0
	r.dryRun(nil, func(c *draw.Case, isMet bool) bool {
		product, length := 1.0, 0
		for _, d := range c.Drawn() {
			if !c.Pinned(d.Name) {
				product, length = product*math.Pow(d.Members(), float64(len(d.Data))), length+len(d.Data)
			}
		}
		if slices.ContainsFunc(c.Drawn(), func(d draw.Input) bool { return !d.IsCountable() && !c.Pinned(d.Name) }) {
			cases, entries = math.Inf(1), 0
			return false
		}
		if cases, entries = max(cases, product), max(entries, length); isMet {
			met++
		}
		return met < enough && length > 0
	})
	return cases, entries
}
