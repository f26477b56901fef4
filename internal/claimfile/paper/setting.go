package paper

import (
	"maps"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// A Setting is the standing lines that the claims below it draw on.
type Setting struct {
	// Lines start with the setting line itself.
	Lines []syntax.Line

	// These hold indices of Lines. declaring has several for a sequence. affected has the definitions and the
	// hypotheses that mention a name, and broken the lines that did not parse.
	declaring, affected map[string][]int
	broken              []int
}

func (s *Setting) add(line syntax.Line, report *syntax.Report) {
	if s.declaring == nil {
		s.declaring, s.affected = map[string][]int{}, map[string][]int{}
	}
	at := len(s.Lines)
	switch {
	case line.Broken:
		s.broken = append(s.broken, at)
	case !slices.Contains([]string{"for", "let", "assume", "random", "grow", syntax.Exists}, line.Keyword):
		report.Add(line.At, "a setting holds only for, let, assume, random, grow and exists lines", "put `claim NAME` above this one")
		return
	default:
		for _, target := range line.Declares() {
			s.declaring[target.Name] = append(s.declaring[target.Name], at)
		}
	}
	s.Lines = append(s.Lines, line)
	if !line.Broken && (line.Keyword == "let" || line.Keyword == "assume") {
		for _, name := range s.mentions(line) {
			s.affected[name] = append(s.affected[name], at)
		}
	}
}

// Lines returns those of the claim, with what it takes from its setting below the first. Finding those spends some of the budget.
func (c *Claim) Lines(budget *int) []syntax.Line {
	if c.setting == nil {
		return c.own
	}
	t := taking{c.setting, budget, map[string]bool{}, map[string]bool{}, map[int]bool{}}
	own := map[string]bool{}
	for _, line := range c.own[1:] {
		names := line.Mentions
		if !line.Broken {
			names = t.mentions(line)
		}
		for _, name := range names {
			if !own[name] {
				t.take(name)
			}
		}
		for _, target := range line.Declares() {
			// A claim may give the rule of a sequence whose first term is standing.
			if !own[target.Name] && isTerm(line) && t.has(target.Name, isTerm) {
				t.take(target.Name)
			}
			own[target.Name] = true
		}
	}
	for _, at := range t.broken {
		t.lines[at] = true
	}
	lines := []syntax.Line{c.own[0]}
	for _, at := range slices.Sorted(maps.Keys(t.lines)) {
		lines = append(lines, t.narrowed(t.Lines[at]))
	}
	return append(lines, c.own[1:]...)
}

func isTerm(line syntax.Line) bool { return line.Keyword == "let" && line.Name.Sizes != nil }

// has reports whether the setting declares a name by a line of some kind.
func (s *Setting) has(name string, kind func(syntax.Line) bool) bool {
	return len(s.declaring[name]) > 0 && kind(s.Lines[s.declaring[name][0]])
}

// A taking gathers what one claim needs of a setting.
type taking struct {
	*Setting
	budget *int
	// names are taken. Those that are restricted are taken, or defined in terms of one that is.
	names, restricted map[string]bool
	lines             map[int]bool
}

func (t taking) take(name string) {
	if t.names[name] || len(t.declaring[name]) == 0 || *t.budget < 0 {
		return
	}
	t.names[name] = true
	for _, at := range t.declaring[name] {
		t.takeLine(at)
	}
	t.takeHypotheses(name)
}

func (t taking) takeLine(at int) {
	t.lines[at] = true
	line := t.narrowed(t.Lines[at])
	*t.budget -= len(t.Lines[at].Declares())
	for _, name := range t.mentions(line) {
		*t.budget--
		t.take(name)
	}
}

// takeHypotheses takes those that mention a name. One about det(S) is also about the X from which S is defined.
func (t taking) takeHypotheses(name string) {
	if t.restricted[name] {
		return
	}
	t.restricted[name] = true
	for _, at := range t.affected[name] {
		if *t.budget--; t.Lines[at].Keyword == "let" {
			t.takeHypotheses(t.Lines[at].Name.Name)
		} else if !t.lines[at] {
			t.takeLine(at)
		}
	}
}

// narrowed returns a line that introduces several names, with only those that are taken.
func (t taking) narrowed(line syntax.Line) syntax.Line {
	if line.Keyword == "let" || line.Broken {
		return line
	}
	var clauses []syntax.Clause
	for _, clause := range line.Clauses {
		clause.Targets = slices.DeleteFunc(slices.Clone(clause.Targets), func(target syntax.Target) bool { return !t.names[target.Name] })
		if len(clause.Targets) > 0 {
			clauses = append(clauses, clause)
		}
	}
	line.Clauses = clauses
	return line
}
