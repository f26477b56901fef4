package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A progression is what dots leave out: terms in which only an index changes, by steps of one.
type progression struct {
	counter item
	general items
	ends    [2]items
}

// progressionAround reads the terms beside some dots. It returns the first of those before them that belong to it.
func (r *reader) progressionAround(terms []items, dots int, mayJoin func(term int) bool) (p progression, first int) {
	sign := terms[dots][0]
	p.counter = item{kind: letter, at: sign.at}
	for _, name := range slices.Backward(strings.Fields("i j k l m r s")) {
		if !slices.Concat(terms...).holds(func(it item) bool { return it.text == name }) && r.scope.spelledLike(name) == nil {
			p.counter.text = name
		}
	}
	if dots == 0 || dots == len(terms)-1 || p.counter.text == "" {
		r.refuse(sign)
	}
	general, matches := p.generalised(terms[dots-1], terms[dots+1])
	for first = dots - 1; matches && first > 0 && mayJoin(first-1); first-- {
		earlier := progression{counter: p.counter}
		if _, follows := earlier.generalised(terms[first-1], terms[dots+1]); !follows {
			break
		}
		matches, p.ends[0] = isSuccessor(earlier.ends[0], p.ends[0]), earlier.ends[0]
	}
	if p.general = general; !matches || p.ends[0].only().kind != digits {
		r.refuse(sign)
	}
	return p, first
}

// generalised returns a with the counter wherever its index differs from that of b. Those must be the same two everywhere.
func (p *progression) generalised(a, b items) (general items, ok bool) {
	if len(a) != len(b) {
		return nil, false
	}
	general, ok = slices.Clone(a), true
	within := func(first, last items) items {
		part, matches := p.generalised(first, last)
		ok = ok && matches
		return part
	}
	asIndex := func(first, last items) items {
		if first.same(last) {
			return first
		} else if p.ends[0] == nil {
			p.ends = [2]items{first, last}
		}
		ok = ok && first.same(p.ends[0]) && last.same(p.ends[1])
		return items{p.counter}
	}
	for i, last := range b {
		it := &general[i]
		ok = ok && it.sameBase(last)
		it.inner, it.second, it.sub = within(it.inner, last.inner), within(it.second, last.second), asIndex(it.sub, last.sub)
		if raised := it.sup.only(); raised.opensWith("(") && last.sup.only().opensWith("(") {
			raised.inner = asIndex(raised.inner, last.sup[0].inner)
			it.sup = items{raised}
		} else {
			it.sup = within(it.sup, last.sup)
		}
	}
	return general, ok
}

// writeOutDots replaces x_1 + … + x_n by a sum.
func (r *reader) writeOutDots(c *cursor) {
	terms, signs := c.split(item.adds)
	dots := slices.IndexFunc(terms, func(term items) bool { return term.only().isDots() })
	isAdded := func(term int) bool { return term == 0 || term <= len(signs) && signs[term-1].is("+") }
	if dots < 1 || !isAdded(dots-1) || !isAdded(dots) || !isAdded(dots+1) {
		return
	}
	r.spend(len(c.items), c.at)
	p, first := r.progressionAround(terms, dots, isAdded)
	if first > 0 && len(terms[first-1]) > 0 && !isAdded(first-1) { // the signs may alternate
		r.refuse(terms[dots][0])
	}
	sum := item{at: p.counter.at, text: "∑", sub: slices.Concat(items{p.counter, {text: "="}}, p.ends[0]), sup: p.ends[1]}
	whole := item{kind: fenced, at: sum.at, text: "(", closer: ")", inner: slices.Concat(items{sum}, p.general)}
	terms, signs = slices.Replace(terms, first, dots+2, items{whole}), slices.Delete(signs, first, dots+1)
	c.items = slices.Clone(terms[0])
	for i, sign := range signs {
		c.items = append(append(c.items, sign), terms[i+1]...)
	}
	r.writeOutDots(c)
}

// transposed undoes a transpose, or adds one.
func transposed(at tex.Place, n *node) *node {
	if n.Kind == syntax.Postfix && n.Text == "'" && n.Args[0].Kind == syntax.Matrix {
		return n.Args[0]
	}
	return postfix(at, n, "'")
}

// dottedList reads x_1, …, x_n as a column.
func (r *reader) dottedList(members []items, at tex.Place) *node {
	dots := slices.IndexFunc(members, func(member items) bool { return member.only().isDots() })
	if dots < 0 || dots != len(members)-2 {
		tex.Fail(at, "define it with let", "cannot tell what the dots in this list stand for")
	}
	p, first := r.progressionAround(members, dots, func(int) bool { return true })
	if first > 0 {
		r.refuse(members[dots][0])
	}
	source := infix(at, r.expression(p.ends[0], at), "..", r.expression(p.ends[1], at))
	_, unbind := r.bind(p.counter.text)
	defer unbind()
	n := matrixOf(at, [][]*node{{r.expression(p.general, at)}})
	n.Clauses = append(n.Clauses, over(at, p.counter.text, source))
	return n
}
