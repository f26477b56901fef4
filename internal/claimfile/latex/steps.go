package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A step compares two neighbours in a chain. It has a statement or a fault.
type step struct {
	at        tex.Place
	statement *node
	fault     *tex.Fault
	missed    []missed
}

// try runs one reading, and leaves no variable in scope if that stops.
func (r *reader) try(read func()) *tex.Fault {
	outer, params := r.scope, r.params
	defer func() { r.scope, r.params = outer, params }()
	return tex.Try(read)
}

// whole reads a formula, and sizes its vectors of ones.
func (r *reader) whole(read func() *node) *node {
	r.unsized = nil
	n := read()
	// Some were read twice, and only those that stayed count.
	var kept []*node
	n.Walk(func(part *node) {
		if slices.Contains(r.unsized, part) && !slices.Contains(kept, part) {
			kept = append(kept, part)
		}
	})
	return r.sized(n, kept)
}

func (r *reader) steps(c *chain) (steps []step) {
	sides, signs := c.split(item.isRelation)
	if c.fault != nil {
		return []step{{at: c.fault.At, fault: c.fault}}
	}
	add := func(at tex.Place, read func() *node) {
		s := step{at: at}
		s.fault = r.try(func() { s.statement = r.whole(read) })
		s.missed, r.missed = r.missed, nil
		steps = append(steps, s)
	}
	if len(signs) == 0 {
		add(c.first().at, func() *node { return r.value(c.items, c.first().at) })
	}
	for i, sign := range signs {
		add(sign.at, func() *node { return r.link(sides[i], sign, sides[i+1], sides[len(sides)-1]) })
	}
	return steps
}

// link reads one step. The chain ends in last.
func (r *reader) link(left items, sign item, right, last items) *node {
	at := sign.at
	switch {
	case len(left) == 0:
		tex.Fail(at, "start the display with it, or write this step on a check line", "this %s has no left side", sign.text)
	case sign.is("≡") && right.has(func(it item) bool { return it.isWord("bmod") }):
		tex.Fail(at, "compare the two remainders", "cannot read a congruence")
	case sign.is("→", "⇝"):
		return r.limit(r.expression(left, at), sign, right)
	case sign.is("∈", "∉"):
		return r.membership(r.expression(left, at), sign, right)
	case !sign.is("=") || !left[0].isWord("lim") && !right.first().isWord("lim"):
		a, op := r.expression(left, at), r.relation(sign)
		return infix(at, a, op, r.expression(right, at))
	case !left[0].isWord("lim"):
		left, right = right, left
	}
	a := r.limitand(left)
	if !right.first().isWord("lim") {
		return infix(at, a, "->", r.expression(right, at))
	}
	if last.has(func(it item) bool { return it.is("∞") }) {
		tex.Fail(at, "check each limit by itself", "cannot compare two infinite limits")
	}
	return infix(at, infix(at, a, "-", r.limitand(right)), "->", number(at, "0"))
}

// limitand reads what follows lim.
func (r *reader) limitand(s items) *node {
	r.approach(s[0].sub, s[0].at)
	return r.expression(s[1:], s[0].at)
}

// approach makes sure that n → ∞ is what the claim's lines say.
func (r *reader) approach(s items, at tex.Place) {
	sides := s.splitAt("→", "↑", "↓")
	meaning, _ := r.find(sides[0].only())
	switch {
	case len(sides) != 2 || sides[0].only().kind != letter:
		tex.Fail(at, `write n \to \infty`, "cannot read the limit %s", brief(s))
	case meaning == nil && strings.TrimLeft(sides[1].String(), "+ ") == "∞":
		r.undeclared(sides[0][0], false)
	case meaning == nil || !meaning.grows || strings.TrimLeft(sides[1].String(), "+ ") != "∞":
		tex.Fail(at, "declare grow n; for another limit, define the variable from n with let and write an arrow", "cannot take the limit %s", brief(s))
	}
}

func (r *reader) limit(left *node, arrow item, right items) *node {
	law, mode := r.law(right), arrow.remark()
	for _, remark := range []items{arrow.second, arrow.sub} {
		if at := slices.IndexFunc(remark, func(it item) bool { return it.is("→") }); at > 0 {
			r.approach(remark[at-1:], arrow.at)
			mode = item{second: remark[:at-1]}.remark()
		}
	}
	switch {
	case law != nil && (mode == "" || slices.Contains(inLaw, mode)):
		return infix(arrow.at, left, "->", law)
	case arrow.is("⇝") || slices.Contains(inLaw, mode):
		tex.Fail(arrow.at, `write the law, as in \mathcal{N}(0, 1)`, "cannot read %s as a law", brief(right))
	case !slices.Contains([]string{"", "p", "pr", "prob"}, mode) && !strings.HasPrefix(mode, "("):
		tex.Fail(arrow.at, "a limit is checked in probability or in law: write one of those", "cannot check a limit of the kind %s", mode)
	}
	return infix(arrow.at, left, "->", r.expression(right, arrow.at))
}

// declaration reads X ∼ LAW or x ∈ SET.
func (r *reader) declaration(s items, at tex.Place, keyword string) syntax.Clause {
	sides, signs := s.split(item.isRelation)
	var clause syntax.Clause
	switch {
	case len(signs) == 1 && keyword == "random" && signs[0].is("∼"):
		clause.Source = r.requiredLaw(sides[1], signs[0].at)
	case len(signs) == 1 && keyword == "for" && signs[0].is("∈"):
		clause.Source = r.set(sides[1], signs[0].at)
	default:
		tex.Fail(at, map[string]string{"random": `write X \sim \mathcal{N}(0, 1)`, "for": `write x \in \mathbb{R}^d`}[keyword], "%s declares nothing", brief(s))
	}
	for _, written := range sides[0].splitAt(",") {
		clause.Targets = append(clause.Targets, syntax.Target{At: syntax.Pos(orFirst(written, at)), Name: r.declaredName(written, at)})
	}
	return clause
}

// orFirst is the place of a list, unless it is empty.
func orFirst(s items, at tex.Place) tex.Place {
	if len(s) == 0 {
		return at
	}
	return s[0].at
}
