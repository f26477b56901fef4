package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// wholeEnd moves a strict end to the nearest integer inside.
func wholeEnd(end bound, step string) *node {
	if !end.isStrict || mentionsInfinity(end.node) {
		return end.node
	}
	return infix(placeOf(end.node), end.node, step, number(placeOf(end.node), "1"))
}

// isDiscrete decides whether the variable of a max or a min takes whole numbers, where only inequalities bound it.
func (r *reader) isDiscrete(v *variable, at tex.Place) bool {
	switch isCount := v.high.node != nil && slices.ContainsFunc(r.scope.symbolsIn(nil, nil, v.high.node), (*symbol).isWhole); {
	case len(v.indexes) > 0 && v.indexes[0].array != nil:
		return true
	case v.declared != nil && v.declared.domain != nil:
		return v.declared.isWhole()
	case len(r.missed) == 0 && isCount != (len(v.name) == 1 && strings.Contains("ijklmn", v.name)):
		ambiguous(at, `write \in [a, b] or \in \{a, \dots, b\}`, inWords(v.name+" takes whole numbers"), inWords("all numbers"))
	default:
		return isCount
	}
	return false
}

// declaredDomain is that of a variable for which the formula gives none. An interval only says where to test, so it will not do.
func (r *reader) declaredDomain(declared *symbol, variable string, at tex.Place) *node {
	switch {
	case declared == nil:
		r.miss(variable, at)
		return builtinName(at, "real")
	case declared.domain == nil || declared.domain.Kind == syntax.Call && sourceName(declared.domain) == "real":
		tex.Fail(at, "write its range in the formula, or declare "+variable+" over all of it, as in real or vector(n)", "cannot tell over what %s runs", variable)
	}
	return declared.domain
}

// finish returns the loop of a binder, and ends its scope.
func (r *reader) finish(b *binder, fold string, body *node) *node {
	at := b.at
	var clauses, filters []syntax.Clause
	var inferred []int
	for i, v := range b.variables {
		r.refuseCapture(at, body, v.symbol)
		arrays := slices.DeleteFunc(slices.Clone(v.indexes), func(use indexing) bool { return use.array == nil })
		isBounded, one, infinity := v.low.node != nil || v.high.node != nil, number(at, "1"), builtinName(at, "inf")
		source := v.source
		switch {
		case source != nil:
		case isBounded && slices.Contains(optima, fold) && !r.isDiscrete(v, at):
			source = call(at, "real", orElse(v.low.node, prefix(at, "-", infinity)), orElse(v.high.node, infinity))
		case v.low.node != nil && (v.high.node != nil || len(arrays) == 0 || r.isSequence(arrays[0].array)):
			source = infix(at, wholeEnd(v.low, "+"), "..", orElse(wholeEnd(v.high, "-"), infinity))
		case len(arrays) > 0:
			source, inferred = infix(at, orElse(wholeEnd(v.low, "+"), one), "..", call(at, "length", arrays[0].array)), append(inferred, i)
			if v.high.node != nil {
				filters = append(filters, syntax.Clause{Source: infix(at, name(at, v.name), "<=", wholeEnd(v.high, "-"))})
			}
		case v.high.node != nil && len(r.missed) == 0:
			ambiguous(at, "write its first value", inWords(v.name+" starts at 0"), inWords("at 1"))
		default:
			source = r.declaredDomain(v.declared, v.name, at)
		}
		clauses = append(clauses, over(at, v.name, source))
	}
	for _, filter := range b.filters {
		filters = append(filters, syntax.Clause{Source: filter})
	}
	b.unbind()
	n := loop(at, fold, body, slices.Concat(clauses, filters)...)
	if len(inferred) == 0 {
		return n
	}
	return opened(n, func(of typeOf) *node {
		sized := slices.Clone(n.Clauses)
		for _, i := range inferred {
			last := lengthIndexed(b.variables[i], at, of)
			if last == nil {
				return nil
			}
			sized[i].Source = infix(at, sized[i].Source.Args[0], "..", last)
		}
		return loop(at, fold, body, sized...)
	})
}

func (r *reader) isSequence(array *node) bool {
	meaning := r.scope.named(array.Text)
	return array.Kind == syntax.Name && meaning != nil && meaning.isSequence
}

func orElse(n, fallback *node) *node {
	if n == nil {
		return fallback
	}
	return n
}

// lengthIndexed returns the length of the arrays that a variable indexes. They must agree.
func lengthIndexed(v *variable, at tex.Place, of typeOf) (length *node) {
	isKnown := false
	for _, use := range v.indexes {
		if use.array == nil {
			continue
		}
		t, known := of(use.array)
		size := t.Rows
		switch isKnown = isKnown || known; {
		case !known || t.Class == syntax.Scalar || t.Class == syntax.Terms && use.position > 0 || t.IsMatrix() != (use.count == 2) && t.Class != syntax.Terms:
			continue
		case use.position > 0 || t.Class == syntax.Vector && size != nil && size.Text == "1":
			size = t.Cols
		}
		if size == nil && t.Class == syntax.Vector {
			size = call(at, "length", use.array)
		}
		switch {
		case size == nil:
			tex.Fail(at, `write its range, as in \sum_{i=1}^n`, "cannot tell over what %s runs", v.name)
		case length == nil || length.Kind == syntax.Call:
			length = size
		case size.Kind != syntax.Call && size.String() != length.String():
			ambiguous(at, `write its range, as in \sum_{i=1}^n`, inWords(v.name+" runs to "+length.String()), inWords("to "+size.String()))
		}
	}
	if length == nil && isKnown {
		tex.Fail(at, `write its range, as in \sum_{i=1}^n`, "cannot tell over what %s runs", v.name)
	}
	return length
}

// operand reads a factor that stands after a slash or a function. There it matters how far a sum reaches.
func (r *reader) operand(c *cursor) *node {
	if !c.first().is("∑") {
		return r.signed(c)
	}
	b := r.binder(c.take())
	return r.finish(b, "sum", r.reach(b, "sum", c))
}

// series reads a ∑ or a ∏. A sum takes the rest of its term, where a factor that it does not move may as well be outside.
func (r *reader) series(op item, c *cursor) *node {
	b := r.binder(op)
	if op.text == "∑" {
		return r.finish(b, "sum", r.term(c))
	}
	return r.finish(b, "prod", r.reach(b, "prod", c))
}

// reach reads the factors of a term up to the last that a loop moves. Those after it must not depend on which side they are.
func (r *reader) reach(b *binder, fold string, c *cursor) *node {
	parts := r.parts(c)
	end := len(parts)
	for end > 1 && !mentions(parts[end-1].node, b.names()...) {
		end--
	}
	if end == len(parts) || !mentions(parts[end-1].node, b.names()...) {
		return r.product(parts)
	}
	isScale := slices.Contains([]string{"max", "min"}, fold) && !slices.ContainsFunc(parts[end:], func(p part) bool { return !r.isPositive(p.node) })
	if next := parts[end].first; !isScale && (!next.is("∏") || fold == "sum") && !slices.Contains(optima, next.function()) {
		whole := func(body *node) *node { return call(b.at, fold, body) }
		ambiguous(b.at, addBrackets, chained(slices.Concat([]part{{node: whole(chained(parts[:end]))}}, parts[end:])), whole(chained(parts)))
	}
	*c = parts[end-1].rest
	return r.product(parts[:end])
}

// isPositive is true only of what is plainly never negative.
func (r *reader) isPositive(n *node) bool {
	switch n = ungrouped(n); {
	case n.Kind == syntax.Name:
		meaning := r.scope.named(n.Text)
		return meaning != nil && (meaning.grows || meaning.domain != nil &&
			(sourceName(meaning.domain) == "positive" || len(meaning.domain.Args) > 1 && meaning.domain.Args[len(meaning.domain.Args)-2].Kind == syntax.Number && meaning.sizes == nil))
	case n.Is("^"):
		return n.Args[1].Text == "2" || r.isPositive(n.Args[0])
	case n.Is("*") || n.Is("/") || n.Is("+"):
		return r.isPositive(n.Args[0]) && r.isPositive(n.Args[1])
	case n.Kind == syntax.Call && n.Args[0].Text == "sum":
		return r.isPositive(n.Args[1])
	}
	return n.Kind == syntax.Number || n.Kind == syntax.Call && slices.Contains(strings.Fields("norm fro opnorm nuclear abs sqrt exp"), n.Args[0].Text)
}

// endsWithBracket reports whether nothing after the bracket that a list starts with has one of the variables.
func (b *binder) endsWithBracket(s items) bool {
	return !s[0].hasScripts() && !s[1:].holds(func(it item) bool { return it.kind == letter && slices.Contains(b.names(), it.baseName()) })
}

// optimum reads max, argmin and the other loops with a name. Its objective runs to the last term that it moves.
func (r *reader) optimum(op item, fold string, c *cursor) *node {
	b := r.binder(op)
	if bracket := c.first(); op.isSpelt && bracket.opensWith("(") && (!slices.Contains(optima, fold) || b.endsWithBracket(c.items)) {
		c.take()
		return r.scripts(r.finish(b, fold, r.value(bracket.inner, op.at)), bracket)
	}
	body := r.reach(b, fold, c)
	ahead, whole := *c, body
	for ahead.first().adds() {
		sign := ahead.take()
		missed := len(r.missed)
		term := r.term(&ahead)
		whole = addition(sign, whole, term)
		if !mentions(term, b.names()...) {
			if strings.HasPrefix(fold, "arg") {
				ambiguous(op.at, addBrackets, addition(sign, call(op.at, fold, body), term), call(op.at, fold, whole))
			}
			r.missed = r.missed[:missed]
			continue
		}
		// A variable that is declared only to give the loop its domain means nothing outside it.
		v := b.variables[0]
		hasOwnRange := v.source != nil || v.low.node != nil || v.high.node != nil || len(v.indexes) > 0
		if v.declared != nil && (hasOwnRange || r.isFreeElsewhere(v.declared)) && !strings.HasPrefix(fold, "arg") {
			ambiguous(op.at, addBrackets, addition(sign, call(op.at, fold, body), term), call(op.at, fold, whole))
		}
		body, *c = whole, ahead
	}
	return r.finish(b, fold, body)
}

// isFreeElsewhere reports whether the claim has used a name outside any loop over it.
func (r *reader) isFreeElsewhere(meaning *symbol) bool {
	_, used := r.spellings[meaning.name]
	return used || meaning.isBound
}

// list reads [a_{ij}]_{i ∈ …, j ∈ …}.
func (r *reader) list(it item) *node {
	b := r.binder(item{at: it.at, sub: it.sub, text: "list"})
	whole := r.finish(b, "list", r.value(it.inner, it.at))
	n := matrixOf(it.at, [][]*node{{whole.Args[1]}})
	n.Clauses = whole.Clauses
	return r.superscript(n, it.sup, it.at)
}
