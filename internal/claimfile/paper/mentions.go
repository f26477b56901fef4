package paper

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// mentions lists the setting's names that a line reads. A loop variable or a parameter that has such a name is not it.
func (s *Setting) mentions(line syntax.Line) []string {
	m := mentioning{Setting: s, seen: map[string]bool{}}
	var bound []string
	if line.Keyword == "let" && line.Params != nil {
		bound = append(bound, line.Name.Name)
	}
	for _, param := range line.Params {
		bound = append(bound, param.Name)
	}
	bound = m.clauses(line.Clauses, bound)
	parts := slices.Concat(line.Name.Sizes, []*syntax.Node{line.Body, line.Within})
	if line.Keyword == syntax.External {
		parts = slices.Concat(line.Name.Sizes, line.Body.Args[1:]) // the function is the code's
	}
	m.walk(parts, bound)
	return m.names
}

type mentioning struct {
	*Setting
	seen  map[string]bool
	names []string
}

// clauses walks some, and returns the names that are bound after them.
func (m *mentioning) clauses(clauses []syntax.Clause, bound []string) []string {
	for _, clause := range clauses {
		m.walk([]*syntax.Node{clause.Source}, bound)
		for _, target := range clause.Targets {
			m.walk(target.Sizes, bound)
			bound = append(slices.Clip(bound), target.Name)
		}
	}
	return bound
}

func (m *mentioning) walk(nodes []*syntax.Node, bound []string) {
	for _, n := range nodes {
		switch {
		case n == nil:
		case n.Kind == syntax.Name:
			if !n.Unshadowed && !m.seen[n.Text] && len(m.declaring[n.Text]) > 0 && !slices.Contains(bound, n.Text) {
				m.seen[n.Text], m.names = true, append(m.names, n.Text)
			}
		case m.callsBuiltin(n):
			m.walk(slices.Concat(n.Args[1:], n.Given), m.clauses(n.Clauses, bound))
		default:
			m.walk(slices.Concat(n.Args, n.Given), m.clauses(n.Clauses, bound))
		}
	}
}

// callsBuiltin reports whether a name before a bracket means a built-in, even if a variable has that name too.
func (m *mentioning) callsBuiltin(n *syntax.Node) bool {
	if n.Kind != syntax.Call && n.Kind != syntax.Index {
		return false
	}
	name := n.Args[0].Text
	if m.has(name, func(line syntax.Line) bool { return line.Params != nil }) {
		return false
	}
	isBuiltin := builtin.Functions[name] != nil || builtin.Laws[name] != nil || builtin.Domains[name] != nil
	return n.Kind == syntax.Call && isBuiltin || name == "P" && n.Args[1].IsComparison()
}
