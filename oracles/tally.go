package oracles

import (
	"fmt"
	"slices"
)

// A Census counts cases, and how often each hypothesis was met.
type Census struct {
	Cases     int     `json:"cases"`
	Discarded int     `json:"discarded"`
	Tallies   []Tally `json:"tallies,omitempty"`
}

// Hypotheses are hardly ever met when fewer than one case in this many meets them.
const hardlyEver = 50

func (s *Census) count(c *Case, met bool) {
	if met {
		s.Cases++
	} else {
		s.Discarded++
	}
	for _, t := range c.tested {
		tally := s.tally(t.name)
		tally.Tested++
		if t.met {
			tally.Met++
		}
	}
}

func (s *Census) tally(name string) *Tally {
	i := slices.IndexFunc(s.Tallies, func(t Tally) bool { return t.Name == name })
	if i < 0 {
		i = len(s.Tallies)
		s.Tallies = append(s.Tallies, Tally{Name: name})
	}
	return &s.Tallies[i]
}

func (s *Census) add(other Census) {
	s.Cases += other.Cases
	s.Discarded += other.Discarded
	for _, t := range other.Tallies {
		tally := s.tally(t.Name)
		tally.Met += t.Met
		tally.Tested += t.Tested
	}
}

// report copies the counts to the result. A hypothesis that was never tested is met by construction.
func (s Census) report(result *Result) {
	s.Tallies = slices.Clone(s.Tallies)
	drawn := s.Cases + s.Discarded
	for i, t := range s.Tallies {
		if t.Met == 0 && !slices.Contains(result.Hypotheses, t.Name) {
			// A reason for discarding is seen only when it applies.
			s.Tallies[i] = Tally{t.Name, drawn - t.Tested, drawn}
		}
	}
	for _, hypothesis := range result.Hypotheses {
		if tally := s.tally(hypothesis); tally.Tested == 0 {
			tally.Met, tally.Tested = s.Cases, s.Cases
		}
	}
	result.Cases, result.Discarded, result.Met = s.Cases, s.Discarded, s.Tallies
}

// starved says why there were too few cases for a verdict, or nothing if there were enough.
func (s Census) starved() string {
	drawn := s.Cases + s.Discarded
	if s.Cases > 0 && s.Cases*hardlyEver >= drawn {
		return ""
	}
	reason := fmt.Sprintf("only %d of %d cases met the hypotheses", s.Cases, drawn)
	if len(s.Tallies) > 0 {
		worst := slices.MaxFunc(s.Tallies, func(a, b Tally) int { return (a.Tested - a.Met) - (b.Tested - b.Met) })
		reason += fmt.Sprintf("; %d failed on “%s”", worst.Tested-worst.Met, worst.Name)
	}
	return reason
}
