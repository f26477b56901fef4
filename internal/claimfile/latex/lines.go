// Package latex reads the formulas of a claim file or a manuscript into the expressions of the plain notation.
// What the declared names decide, it decides. What depends on shapes it leaves to the checker, as open notation.
// What has two readings it refuses.
package latex

import (
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// Read returns the lines with no formula left in them. A chain becomes a line for each step. The document is nil for a claim file.
func Read(lines []syntax.Line, document *manuscript.Document, report *syntax.Report) []syntax.Line {
	if !slices.ContainsFunc(lines, hasLaTeX) {
		return lines
	}
	p := newPass(document, report)
	for i, line := range lines {
		if report.Full() {
			break
		}
		p.line(line, lines[i+1:])
	}
	return p.out
}

func hasLaTeX(line syntax.Line) (found bool) {
	line.Walk(func(n *node) { found = found || n.Kind == syntax.Formula })
	isLaTeX := func(t syntax.Target) bool { return syntax.IsLaTeX(t.Name) }
	return found || slices.ContainsFunc(line.Declares(), isLaTeX) || slices.ContainsFunc(line.Params, isLaTeX) || slices.ContainsFunc(line.Mentions, syntax.IsLaTeX) ||
		line.Within != nil && line.Within.Kind == syntax.Formula
}

// A pass goes through the lines of a file, and keeps the names that each may use.
type pass struct {
	reader
	document *manuscript.Document
	report   *syntax.Report
	out      []syntax.Line
	setting  *scope
	// claim is the name of the one that is being read, and checks counts its check lines so far.
	claim  string
	checks int
	// excused has the symbols that were reported in this claim, and taken is told of each formula that a line takes.
	excused map[string]bool
	taken   func(*manuscript.Formula)
}

func newPass(document *manuscript.Document, report *syntax.Report) *pass {
	p := &pass{document: document, report: report, setting: newScope(nil), taken: func(*manuscript.Formula) {}}
	if p.enter(newScope(nil), ""); document != nil {
		p.missing = document.Missing
	}
	return p
}

func (p *pass) enter(s *scope, claim string) {
	p.scope, p.claim, p.checks, p.spellings, p.excused = s, claim, 0, map[string][2]string{}, map[string]bool{}
}

func (p *pass) line(line syntax.Line, later []syntax.Line) {
	switch line.Keyword {
	case "claim":
		p.enter(newScope(p.setting), line.Name.Name)
	case syntax.Setting:
		p.setting = newScope(nil)
		p.enter(p.setting, "")
	}
	p.work, p.missed = maxWork, nil
	switch isWhole := line.Body != nil && line.Body.Kind == syntax.Formula; {
	case !hasLaTeX(line) || line.Broken:
		p.emit(line)
	case isWhole && line.Keyword == "check":
		p.attempt(line, func() { p.check(line, later) })
	case isWhole && line.Keyword == "let" && line.Name.Name == "":
		p.attempt(line, func() { p.definitions(line, p.chains(line.Body, &layout{})) })
	case line.Keyword == "let":
		p.attempt(line, func() { p.let(line) })
	default:
		p.attempt(line, func() {
			if p.other(&line); len(p.missed) == 0 {
				p.emit(line)
			}
		})
	}
	if line.Keyword == "check" {
		p.checks++
	}
}

func (p *pass) emit(line syntax.Line) {
	if p.out = append(p.out, line); !line.Broken {
		p.scope.learn(line)
		return
	}
	for i, mention := range line.Mentions {
		if syntax.IsLaTeX(mention) && line.Keyword != "check" {
			if tex.Try(func() { line.Mentions[i] = p.declared(syntax.Target{At: line.At, Name: mention}) }) != nil {
				continue // it is no name
			}
		}
		p.excused[key(line.Mentions[i])] = line.Keyword != "check" && line.Keyword != "assume"
	}
}

// attempt reads a line. If that fails, or misses a symbol, the line goes on as a broken one.
func (p *pass) attempt(line syntax.Line, read func()) {
	scope := p.scope
	fault := tex.Try(read)
	if p.scope, p.params = scope, nil; !p.reported(fault) {
		return
	}
	broken := syntax.Line{At: line.At, Keyword: line.Keyword, Broken: true}
	for _, target := range line.Declares() {
		broken.Mentions = append(broken.Mentions, target.Name)
	}
	p.emit(broken)
}

// reported reports a fault and the symbols that were missed, and whether there was anything wrong.
func (p *pass) reported(fault *tex.Fault) bool {
	if fault != nil {
		p.report.Add(syntax.Pos(fault.At), fault.Message, fault.Suggestion)
	}
	// One macro may hide several, and a place has one mistake.
	byPlace := map[tex.Place][]string{}
	missed := slices.DeleteFunc(slices.Clone(p.missed), func(m missed) bool { return p.excused[key(m.name)] })
	for _, m := range missed {
		byPlace[m.at], p.excused[key(m.name)] = append(byPlace[m.at], m.name), true
	}
	for _, m := range missed {
		if names := byPlace[m.at]; len(names) > 1 {
			p.report.Add(syntax.Pos(m.at), strings.Join(names, ", ")+" are not declared", "declare each on a for, let or random line above")
		} else {
			p.report.Add(syntax.Pos(m.at), m.name+" is not declared", p.suggest(m.name))
		}
	}
	failed := fault != nil || len(p.missed) > 0
	p.missed = nil
	return failed
}

var usualMeanings = map[string]string{
	"Phi": "for the normal distribution function: let Phi(x) = normcdf(x)", "psi": "for the digamma function: let psi(x) = digamma(x)",
	"zeta": `for Riemann's function write \operatorname{\zeta}`, "phi": "for the normal density: let phi(x) = normpdf(x)",
}

func (p *pass) suggest(name string) string {
	var visible []string
	for s := p.scope; s != nil; s = s.outer {
		for meanings := range maps.Values(s.byKey) {
			visible = append(visible, meanings[0].name)
		}
	}
	if nearest, ok := syntax.Nearest(name, visible); ok && len(name) > 3 {
		return "declare it on a for, let or random line above, or did you mean " + nearest + "?"
	} else if usual := usualMeanings[name]; usual != "" {
		return "declare it; " + usual
	}
	return "declare it on a line above, as in: for " + name + " in real"
}

// items returns those of the formula that a node mentions.
func (p *pass) items(at syntax.Pos, mention string) items {
	f := p.document.Formula(at, mention)
	if !strings.HasPrefix(mention, "$") {
		f.Show(p.report)
		p.taken(f)
	}
	s := itemsOf(f.Layout(), "")
	if len(s) == 0 {
		tex.Fail(f.At, "write one", "this formula is empty")
	}
	return s
}

func (p *pass) chains(n *node, l *layout) []*chain {
	chains := l.read(p.items(n.At, n.Text))
	if len(chains) == 0 {
		tex.Fail(tex.Place(n.At), "mark one that has a relation", "this formula states nothing")
	}
	return chains
}

func (p *pass) declared(target syntax.Target) string {
	if !syntax.IsLaTeX(target.Name) {
		return target.Name
	}
	return p.declaredName(p.items(target.At, target.Name), tex.Place(target.At))
}

// loops reads the clauses of a line or of a loop, and brings their variables into a new scope.
func (p *pass) loops(clauses []syntax.Clause) (names []string) {
	for i := range clauses {
		clause := &clauses[i]
		clause.Source = p.replaced(clause.Source)
		for j, target := range clause.Targets {
			clause.Targets[j].Name = p.declared(target)
			names = append(names, clause.Targets[j].Name)
		}
	}
	return names
}

// other reads any line that is no definition, and no check of a whole formula.
func (p *pass) other(line *syntax.Line) {
	switch body := line.Body; {
	case line.Keyword == "grow" || line.Keyword == syntax.External:
		line.Name.Name = p.declared(line.Name)
	case body != nil && (line.Keyword == "for" || line.Keyword == "random"):
		line.Clauses, line.Body = []syntax.Clause{p.declaration(p.declaring(body), tex.Place(body.At), line.Keyword)}, nil
		return
	case line.Keyword == "assume" && body.Kind == syntax.Formula:
		line.Body = p.conjunction(body, &layout{keepsAll: true})
		return
	}
	for i := range line.Clauses {
		clause := &line.Clauses[i]
		if source := clause.Source; source.Kind == syntax.Formula && line.Keyword == "for" {
			clause.Source = p.set(p.items(source.At, source.Text), tex.Place(source.At))
		} else if source.Kind == syntax.Formula {
			clause.Source = p.requiredLaw(p.items(source.At, source.Text), tex.Place(source.At))
		} else if set := p.scope.named(source.Text); source.Kind == syntax.Name && set != nil && set.isSet {
			clause.Source = set.domain
		}
		for _, target := range clause.Targets {
			for k, size := range target.Sizes {
				target.Sizes[k] = p.replaced(size)
			}
		}
	}
	p.loops(line.Clauses)
	if line.Body != nil {
		line.Body = p.whole(func() *node { return p.replaced(line.Body) })
	}
}

// declaring returns the one statement of a formula that declares something.
func (p *pass) declaring(n *node) items {
	s := slices.DeleteFunc(p.items(n.At, n.Text), func(it item) bool { return it.kind == newCell })
	return s.unpunctuated()
}

// conjunction reads all the relations of a formula as one condition.
func (p *pass) conjunction(n *node, l *layout) (all *node) {
	s := p.items(n.At, n.Text).unpunctuated()
	at := orFirst(s, tex.Place(n.At))
	if !s.has(func(it item) bool {
		return it.kind == newRow || it.kind == newCell || it.gap == wide || it.is("∀") || it.kind == prose && !it.isConnective()
	}) {
		return p.whole(func() *node { return p.value(s, at) })
	}
	for _, c := range l.read(s) {
		if c.fault != nil {
			panic(c.fault)
		} else if c.premise != nil {
			tex.Fail(at, "write it in the plain notation, with not and or", "cannot read an implication within a condition")
		}
		// A hypothesis for all i is stronger than one for the i that is drawn.
		if variable := slices.IndexFunc(c.scope, func(it item) bool { return it.kind == letter }); variable >= 0 && c.holds(c.scope[variable].sameBase) {
			tex.Fail(c.scope[0].at, "write all(… for i in 1..n)", "cannot read %q within a condition", c.scope)
		}
		if next := p.whole(func() *node { return p.value(c.items, at) }); all == nil {
			all = next
		} else {
			all = infix(at, all, "and", next)
		}
	}
	if all == nil {
		tex.Fail(at, "mark one that has a relation", "this formula states nothing")
	}
	return all
}

// replaced returns an expression with its formulas read.
func (p *pass) replaced(n *node) *node {
	if n.Kind == syntax.Formula {
		return p.conjunction(n, &layout{keepsAll: true, saysChance: true})
	}
	if len(n.Clauses) > 0 {
		outer := p.scope
		defer func() { p.scope = outer }()
		p.scope = newScope(outer)
		for i := range n.Clauses {
			for _, variable := range p.loops(n.Clauses[i : i+1]) {
				p.scope.declare(&symbol{name: variable, isBound: true})
			}
		}
	}
	for _, parts := range [][]*node{n.Args, n.Given} {
		for i, part := range parts {
			parts[i] = p.replaced(part)
			isOperand := n.Kind == syntax.Infix || n.Kind == syntax.Prefix || i == 0 && n.Kind != syntax.Group && n.Kind != syntax.Row && n.Kind != syntax.Set
			if part.Kind == syntax.Formula && isOperand && (parts[i].Kind == syntax.Infix || parts[i].Kind == syntax.Prefix) && (!n.IsComparison() && !n.Is("->") || parts[i].IsComparison()) {
				parts[i] = group(parts[i])
			}
		}
	}
	return n
}
