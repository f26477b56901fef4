package latex

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A definition is a let line whose body is still to be read.
type definition struct {
	syntax.Line
	// indices are those of a rule or of an array's entries.
	indices []items
	body    func() *node
	// letter is the name as written of a function whose head is LaTeX, and separators are those of its parameters.
	letter, separators string
}

func isDefining(it item) bool { return it.is("=", ":=", "=:", "≜", "≐", "≡", "←") }

// definitionIn takes the first link of a chain, or its last if that ends in =:.
func (r *reader) definitionIn(c *chain, clauses []syntax.Clause) *definition {
	if c.fault != nil {
		panic(c.fault)
	}
	sides, signs := c.split(item.isRelation)
	head, body := sides[0], sides[min(len(signs), 1)]
	if signs.last().is("=:") {
		head, body, signs = sides[len(signs)], sides[len(signs)-1], signs[len(signs)-1:]
	}
	if !isDefining(signs.first()) {
		tex.Fail(c.first().at, "write NAME = …, or NAME(x) := …", "%s is not a definition", brief(c.items))
	}
	if c.premise != nil {
		tex.Fail(signs[0].at, "write it with cases", "this definition has a condition")
	}
	if clauses == nil && startsCount(slices.DeleteFunc(slices.Clone(c.scope), func(it item) bool { return it.kind == prose || it.is("∀") })) {
		clauses = r.counts(c.scope, head)
	}
	d := r.head(head, signs[0].at, clauses)
	d.body = func() *node { return r.value(body, signs[0].at) }
	return d
}

// counts reads the "i = 1, …, n" of each index of a definition.
func (r *reader) counts(scope, head items) (clauses []syntax.Clause) {
	scope = slices.DeleteFunc(slices.Clone(scope), func(it item) bool { return it.kind == prose || it.is("∀") })
	for startsCount(scope) {
		end := rangeEnd(scope)
		sides := scope[:end].splitAt("=")
		for _, written := range sides[0].splitAt(",") {
			if head.holds(func(it item) bool { return it.sub.holds(written[0].sameBase) || it.sup.holds(written[0].sameBase) }) {
				clauses = append(clauses, over(written[0].at, r.declaredName(written, written[0].at), r.set(sides[1], written[0].at)))
			}
		}
		for scope = scope[end:]; scope.first().isPunctuation(); {
			scope = scope[1:]
		}
	}
	return clauses
}

// head reads what a definition defines: a name, a function with its parameters, or a term.
func (r *reader) head(s items, at tex.Place, clauses []syntax.Clause) *definition {
	at = orFirst(s, at)
	d := &definition{Line: syntax.Line{At: syntax.Pos(at), Keyword: "let", Name: syntax.Target{At: syntax.Pos(at)}, Clauses: clauses}}
	if bracket := s.last(); len(s) > 1 && bracket.opensWith("(", "[") && !bracket.hasScripts() {
		if s[0].expectation() != "" {
			tex.Fail(at, "mark it with check", "%s is not a name", brief(s))
		}
		d.Name.Name = r.declaredName(s[:len(s)-1], at)
		params, separators := argumentsIn(bracket)
		for _, param := range params {
			d.Params = append(d.Params, syntax.Target{At: syntax.Pos(orFirst(param, at)), Name: r.declaredName(param, at)})
		}
		d.letter, d.separators = d.Name.Name, separators
		return d
	}
	it := joinLetters(s).only()
	sequence, n := r.find(it)
	if len(clauses) == 0 && (sequence == nil || !sequence.hasTerms) {
		d.Name.Name = r.declaredName(s, at)
		return d
	}
	switch pattern, indices := averaged(it.sub); {
	case indices != nil:
		d.Name.Name, d.indices = it.baseName()+"_"+pattern, slices.Collect(slices.Chunk(indices, 1))
		return d
	case len(it.sub) > 0 && (sequence == nil || len(n.sub) > 0):
		if d.indices, it.sub = it.sub.splitAt(","), nil; len(clauses) > 1 && len(d.indices) == 1 && d.indices[0].asPair() != nil {
			d.indices = []items{d.indices[0][:1], d.indices[0][1:]}
		}
	case it.sup.only().opensWith("(", "["):
		d.indices, it.sup = []items{it.sup[0].inner}, nil
	case len(it.sup) > 0:
		d.indices, it.sup = []items{it.sup}, nil
	default:
		tex.Fail(at, "write x_t = …", "this definition has a range, and no index")
	}
	if d.Name.Name = r.declaredName(items{it}, at); sequence != nil && sequence.hasTerms {
		d.Name.Name = sequence.name
	}
	return d
}

// startSequence declares one ahead of its rule. A declared x_0 or x_1 becomes its first term.
func (r *reader) startSequence(d *definition) (first []syntax.Line) {
	if len(d.indices) != 1 || r.scope.named(d.Name.Name) != nil {
		return nil
	}
	at := tex.Place(d.At)
	for _, digit := range []string{"0", "1"} {
		if start := r.lookup(d.Name.Name+"_"+digit, at); start != nil {
			line := syntax.Line{At: d.At, Keyword: "let", Name: d.Name, Body: name(at, start.name)}
			line.Name.Sizes = []*node{number(at, digit)}
			first = append(first, line)
			r.scope.learn(line)
		}
	}
	if first == nil {
		r.scope.declare(&symbol{name: d.Name.Name, hasTerms: true, isSequence: true})
	}
	return first
}

// define reads the body of a definition.
func (r *reader) define(d *definition) syntax.Line {
	line, at := d.Line, tex.Place(d.At)
	r.scope = newScope(r.scope)
	for _, clause := range line.Clauses {
		for _, target := range clause.Targets {
			r.scope.declare(&symbol{name: target.Name, isBound: true})
		}
	}
	if line.Params != nil {
		function := &symbol{name: line.Name.Name, isFunction: true, separators: d.separators}
		if first := r.firstOfItsLetter(d); first != nil {
			line.Name.Name = siblingName(d)
			function.name = line.Name.Name
		}
		r.scope.declare(function)
		for _, param := range line.Params {
			meaning := &symbol{name: param.Name, isBound: true}
			function.params, r.params = append(function.params, param.Name), append(r.params, meaning)
			r.scope.declare(meaning)
		}
	}
	line.Body = ungrouped(r.whole(d.body))
	indices := r.values(d.indices, at)
	if len(indices) == 1 {
		line.Name.Sizes = indices
	} else if len(indices) > 1 {
		line.Body = entries(line.Body, indices, line.Clauses, at)
		line.Clauses = nil
	}
	return line
}

// entries returns the matrix of a definition such as K_{ij} = ….
func entries(body *node, indices []*node, clauses []syntax.Clause, at tex.Place) *node {
	n := matrixOf(at, [][]*node{{body}})
	for _, i := range indices {
		which := slices.IndexFunc(clauses, func(c syntax.Clause) bool {
			return slices.ContainsFunc(c.Targets, func(t syntax.Target) bool { return t.Name == i.Text }) && c.Source.Is("..") && c.Source.Args[0].Text == "1"
		})
		if which < 0 {
			tex.Fail(at, "write let for i in 1..n for j in 1..m", "each index of a matrix needs a range from 1")
		}
		n.Clauses = append(n.Clauses, over(at, i.Text, clauses[which].Source))
	}
	return n
}
