package latex

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A binder is what the scripts of a ∑ or a max say: its variables, and conditions on them.
type binder struct {
	at        tex.Place
	variables []*variable
	filters   []*node
	unbind    func()
}

type variable struct {
	*symbol
	// declared is the symbol of that name outside the loop, or nil.
	declared *symbol
	// source is nil where the scripts give no set. They may then give either end, by an inequality.
	source    *node
	low, high bound
}

type bound struct {
	*node
	isStrict bool
}

func (b *binder) names() (names []string) {
	for _, v := range b.variables {
		names = append(names, v.name)
	}
	return names
}

// binder reads the scripts of an operator, and brings its variables into scope.
func (r *reader) binder(op item) *binder {
	b := &binder{at: op.at}
	_, b.unbind = r.bind()
	if len(op.sub) == 0 {
		tex.Fail(op.at, `write its variable, as in \sum_{i=1}^n`, "this %s has no variable", op.text)
	}
	sub := op.sub
	if sub.only().opensWith("{") {
		sub = sub[0].inner
	}
	rows, _ := sub.split(func(it item) bool { return it.kind == newRow || it.is(":", ";", "∣") })
	for _, row := range rows {
		for row = row.unpunctuated(); len(row) > 0; {
			// A piece runs to the first comma after its relation, unless that goes on a list such as 1, …, n.
			end := slices.IndexFunc(row, item.isRelation)
			for end >= 0 && end < len(row) && (!row[end].is(",") || !row[end+1:].has(item.isRelation)) {
				end++
			}
			if end < 0 || row.has(item.isDots) {
				end = len(row)
			}
			r.bindPiece(b, row[:end], op.sup)
			row = row[min(end+1, len(row)):]
		}
	}
	if len(b.variables) == 0 {
		tex.Fail(op.at, `write its variable, as in \sum_{i=1}^n`, "cannot tell the variable of this %s", op.text)
	}
	if v := b.variables[0]; len(op.sup) > 0 && !op.sub.has(func(it item) bool { return it.is("=") }) {
		if v.high = (bound{node: r.expression(op.sup, op.at)}); v.low.node == nil {
			v.low.node = number(op.at, "1")
		}
	}
	return b
}

func (s items) isVariable() bool {
	return s.only().kind == letter && len(s[0].namings()[0].sub)+len(s[0].namings()[0].sup) == 0
}

// mayVary reports whether a loop can take a symbol for its variable. It cannot take the entry x_i.
func (r *reader) mayVary(s items) bool {
	meaning, n := r.find(s.only())
	return s.isVariable() && !r.moves(s[0].sub) && (meaning == nil || len(n.sub) == 0 || len(meaning.sizes) == 0 && !meaning.hasTerms)
}

func (r *reader) addVariable(b *binder, written items) *variable {
	meaning := &symbol{name: r.declaredName(written, b.at), isBound: true}
	v := &variable{symbol: meaning, declared: r.lookup(meaning.name, b.at)}
	if v.declared != nil && key(v.declared.name) == key(meaning.name) {
		meaning.name = v.declared.name
	}
	r.scope.declare(meaning)
	b.variables = append(b.variables, v)
	return v
}

func (r *reader) bindPiece(b *binder, piece, sup items) {
	sides, signs := piece.split(item.isRelation)
	names := sides[0].splitAt(",")
	isOwn := func(s items) bool {
		meaning, _ := r.find(s.only())
		return meaning != nil && slices.Contains(b.names(), meaning.name)
	}
	areNew := !slices.ContainsFunc(names, func(s items) bool { return !r.mayVary(s) || isOwn(s) })
	var source *node
	switch {
	case areNew && len(signs) == 0:
	case areNew && len(signs) == 1 && signs[0].is("∈"):
		source = r.set(sides[1], signs[0].at)
	case areNew && len(signs) == 1 && signs[0].is("=") && len(sup) > 0:
		source = infix(b.at, r.expression(sides[1], b.at), "..", r.expression(sup, b.at))
	case areNew && len(signs) == 1 && signs[0].is("=") && sides[1].has(item.isDots):
		source = r.set(sides[1], b.at)
	case r.bindSphere(b, sides, signs):
		return
	default:
		r.bindInequalities(b, piece)
		return
	}
	isList := source != nil && source.Kind == syntax.Name && !source.Unshadowed && r.scope.named(source.Text) != nil
	for _, written := range names {
		v := r.addVariable(b, written)
		if v.source = source; isList {
			v.list, v.source = source, infix(b.at, number(b.at, "1"), "..", call(b.at, "length", source))
		}
	}
}

// bindSphere reads ‖x‖ = 1 and ‖x‖ ≤ 1, where x has a known length.
func (r *reader) bindSphere(b *binder, sides []items, signs items) bool {
	left, _ := sides[0].withBars()
	norm := left.only()
	if len(signs) != 1 || !signs[0].is("=", "≤") || sides[1].String() != "1" || !norm.opensWith("‖") || !norm.inner.isVariable() || len(norm.sub) > 0 && norm.sub.String() != "2" {
		return false
	}
	written := r.declaredName(norm.inner, b.at)
	at := slices.IndexFunc(b.variables, func(v *variable) bool { return key(v.name) == key(written) })
	if at < 0 {
		at = len(b.variables)
		r.addVariable(b, norm.inner)
	}
	v := b.variables[at]
	space := v.source
	if space == nil && v.declared != nil {
		space = v.declared.domain
	}
	if space == nil || !slices.Contains([]string{"vector", "unit", "ball"}, sourceName(space)) || space.Kind != syntax.Call {
		r.miss(v.name, b.at)
		v.source = name(b.at, v.name)
		return true
	}
	v.source = call(b.at, map[string]string{"=": "unit", "≤": "ball"}[signs[0].text], space.Args[1:]...)
	return true
}

// bindInequalities reads 1 ≤ i < j ≤ n, k ≥ 0 and j ≠ i. The variables are the symbols that are new, or else the first.
func (r *reader) bindInequalities(b *binder, piece items) {
	sides, signs := piece.split(item.isRelation)
	if len(signs) == 0 || signs.has(func(it item) bool { return !it.is("<", "≤", ">", "≥", "≠") }) && len(b.variables) == 0 {
		tex.Fail(b.at, `write i=1, i \in S or 1 \le i \le n`, "cannot read the range %s", brief(piece))
	}
	isNew := func(s items) bool { return r.mayVary(s) && r.lookup(r.declaredName(s, b.at), b.at) == nil }
	var fresh []int
	for i, side := range sides {
		isEnd := len(sides) > 2 && (i == 0 || i == len(sides)-1)
		names := side.splitAt(",")
		switch {
		case isEnd || slices.ContainsFunc(names, func(s items) bool { return !r.mayVary(s) }):
		case len(sides) > 2 && len(b.variables) == 0, slices.ContainsFunc(names, isNew) && (i == 0 || len(b.variables) == 0 && len(r.missed) == 0 || isNew(sides[0])):
			fresh = append(fresh, i)
		}
	}
	if len(fresh) == 0 && len(b.variables) == 0 && r.mayVary(sides[0]) {
		fresh = []int{0}
	}
	if len(fresh) == 0 {
		b.filters = append(b.filters, r.condition(piece, b.at))
		return
	}
	var low, high bound
	first, last := fresh[0], fresh[len(fresh)-1]
	setEnd := func(side int, sign item, isBefore bool) {
		if end := (bound{r.expression(sides[side], sign.at), sign.is("<", ">")}); sign.is("<", "≤") == isBefore {
			low = end
		} else {
			high = end
		}
	}
	isDirected := !signs.has(func(it item) bool { return it.is("<", "≤") }) || !signs.has(func(it item) bool { return it.is(">", "≥") })
	if first > 0 && !signs[first-1].is("≠") && isDirected {
		setEnd(first-1, signs[first-1], true)
	}
	if last < len(signs) && !signs[last].is("≠") && isDirected {
		setEnd(last+1, signs[last], false)
	}
	for _, i := range fresh {
		for _, written := range sides[i].splitAt(",") {
			v := r.addVariable(b, written)
			v.low, v.high = low, high
		}
	}
	for i, sign := range signs {
		if isEnd := i < first || i >= last; !isEnd || sign.is("≠") || !isDirected {
			b.filters = append(b.filters, r.condition(slices.Concat(sides[i], items{sign}, sides[i+1]), sign.at))
		}
	}
}
