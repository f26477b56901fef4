package latex

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// check gives each step a line. Definitions after "where" go before them, and so does a premise.
func (p *pass) check(line syntax.Line, later []syntax.Line) {
	var chains, asides []*chain
	for _, c := range p.chains(line.Body, &layout{}) {
		if c.isAside {
			asides = append(asides, c)
		} else {
			chains = append(chains, c)
		}
	}
	p.definitions(line, asides)
	isAlone := len(chains) == 1 && p.checks == 0
	for _, next := range later {
		if next.Keyword == "claim" || next.Keyword == syntax.Setting {
			break
		}
		isAlone = isAlone && next.Keyword != "check"
	}
	for _, c := range chains {
		if fault := p.try(func() { p.conditions(c, chains, isAlone) }); p.reported(fault) {
			p.emit(syntax.Line{At: line.At, Keyword: "check", Broken: true})
		}
		steps := p.steps(c)
		for _, s := range steps {
			step := syntax.Line{At: syntax.Pos(s.at), Keyword: "check", Body: s.statement, Within: line.Within, Step: true}
			if step.Broken = s.fault != nil || s.missed != nil; step.Broken {
				p.missed = s.missed
				p.reported(s.fault)
			}
			p.emit(step)
		}
		// A fault on the left of the last step must hide none on its right.
		if sides, signs := c.split(item.isRelation); steps[len(steps)-1].fault != nil && relations[signs.last().text] != "" {
			p.reported(p.try(func() { p.expression(sides[len(signs)], signs.last().at) }))
		}
	}
}

// conditions makes a chain's premise a hypothesis, and notes the range that it gives itself.
func (p *pass) conditions(c *chain, all []*chain, isAlone bool) {
	if c.premise != nil {
		at := orFirst(c.premise, c.first().at)
		if fault := c.refusePremise(isAlone); fault != nil {
			panic(fault)
		}
		if condition := p.whole(func() *node { return p.condition(c.premise, at) }); len(p.missed) == 0 {
			p.emit(syntax.Line{At: syntax.Pos(at), Keyword: "assume", Body: condition})
		}
	}
	if at := slices.IndexFunc(c.scope, func(it item) bool { return it.is("→") }); at > 0 && c.scope[at+1:].first().is("∞") {
		p.approach(c.scope[at-1:at+2], c.scope[at].at)
	}
	if !c.scope.holds(func(it item) bool { return it.isRelation() && !it.is("→") }) {
		return
	}
	for _, other := range all {
		if sides, _ := c.split(item.isRelation); other.scope.holds(item.isRelation) && !other.scope.same(c.scope) && other.items[:min(len(other.items), len(sides[0]))].same(sides[0]) {
			tex.Fail(other.scope[0].at, "give each a claim of its own, with an assume line", "the statements of this display hold on different ranges")
		}
	}
	if note := "The declarations stand in for “" + c.scope.String() + "”."; !p.excused[note] {
		p.excused[note] = true
		p.emit(syntax.Line{At: syntax.Pos(c.scope[0].at), Keyword: syntax.Note, Title: note})
	}
}

// definitions gives each a line, in an order in which they can be read. Asides define only what is not declared.
func (p *pass) definitions(line syntax.Line, chains []*chain) {
	var pending []*definition
	for _, c := range chains {
		if c.isAside && !c.has(isDefining) {
			continue
		}
		var d *definition
		fault := p.try(func() { d = p.definitionIn(c, line.Clauses) })
		switch declared, _ := p.find(joinLetters(c.items).first()); {
		case c.isAside && (fault != nil || declared != nil):
			p.missed = nil
		case p.reported(fault):
			p.emit(syntax.Line{At: line.At, Keyword: "let", Broken: true})
		default:
			pending = append(pending, d)
		}
	}
	p.defineAll(pending)
}

func (p *pass) defineAll(pending []*definition) {
	for _, d := range pending {
		p.out = append(p.out, p.startSequence(d)...)
	}
	for len(pending) > 0 {
		var line syntax.Line
		var fault *tex.Fault
		next := slices.IndexFunc(pending, func(d *definition) bool {
			p.missed = nil
			fault = p.try(func() { line = p.define(d) })
			return !slices.ContainsFunc(p.missed, func(m missed) bool {
				return slices.ContainsFunc(pending, func(other *definition) bool { return other != d && key(other.Name.Name) == key(m.name) })
			})
		})
		if next < 0 {
			next = len(pending) - 1
		}
		if d := pending[next]; p.reported(fault) {
			line = syntax.Line{At: d.At, Keyword: "let", Broken: true, Mentions: []string{d.Name.Name}}
		}
		first := p.firstOfItsLetter(pending[next])
		if p.emit(line); line.Params != nil {
			p.relate(p.scope.named(line.Name.Name), first, pending[next].separators)
		}
		pending = slices.Delete(pending, next, next+1)
	}
}

// let reads a definition that is partly plain.
func (p *pass) let(line syntax.Line) {
	p.loops(line.Clauses)
	d := &definition{Line: line}
	if syntax.IsLaTeX(line.Name.Name) {
		if line.Params == nil && line.Name.Sizes == nil {
			d = p.head(p.items(line.Name.At, line.Name.Name), tex.Place(line.Name.At), line.Clauses)
		} else {
			d.Name.Name = p.declared(line.Name)
		}
		if body := line.Body; body.Is("..") || body.Kind == syntax.Set || builtin.Domains[sourceName(body)] != nil && p.scope.named(sourceName(body)) == nil && d.Params == nil {
			p.scope.declare(&symbol{name: d.Name.Name, isSet: true, domain: p.replaced(body)})
			return
		}
	}
	for i, param := range line.Params {
		d.Params[i].Name = p.declared(param)
	}
	d.body = func() *node {
		for i, size := range d.Name.Sizes {
			d.Name.Sizes[i] = p.replaced(size)
		}
		return p.replaced(line.Body)
	}
	p.defineAll([]*definition{d})
}
