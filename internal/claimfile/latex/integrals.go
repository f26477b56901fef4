package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// isD reports whether an item may be the d of a differential.
func (it item) isD() bool {
	return it.isLetter("d") && len(it.sub) == 0 && (it.font == "" || it.isUpright())
}

// withDifferentials takes apart an upright dx.
func (r *reader) withDifferentials(s items) (out items) {
	for _, it := range s {
		if meaning, _ := r.find(it); it.kind == word && len(it.text) == 2 && it.text[0] == 'd' && meaning == nil {
			out = append(out, item{kind: letter, at: it.at, gap: it.gap, text: "d", font: "mathrm"})
			it.kind, it.text, it.font, it.gap = letter, it.text[1:], "", touching
		}
		out = append(out, it)
	}
	return out
}

// startsDifferential reports whether a list starts with dx. Beside a declared d, an italic one must end its term.
func (r *reader) startsDifferential(s items) bool {
	if len(s) < 2 || !s[0].isD() || len(s[0].sup) > 0 || !s[1:2].isVariable() {
		return false
	}
	next := s[2:].first()
	return s[0].isUpright() || r.scope.spelledLike("d") == nil || !next.startsFactor() || next.is(largeSigns...) || r.startsDifferential(s[2:])
}

var integralSigns = map[string]int{"∫": 1, "∬": 2, "∭": 3}

// integrand takes what an integral sign covers, and returns that without the sign's own differentials.
func (r *reader) integrand(op item, c *cursor) (body, variables items) {
	s := r.withDifferentials(c.items)
	count, inner := integralSigns[op.text], 0
	for i := 0; i < len(s); i++ {
		it := s[i]
		numerator := r.withDifferentials(it.inner)
		from := max(len(numerator)-2, 0)
		switch {
		case it.kind == sign:
			inner += integralSigns[it.text]
		case it.kind == fraction && !it.hasScripts() && r.startsDifferential(numerator[from:]) && !r.withDifferentials(it.second).has(item.isD):
			if it.inner = numerator[:from]; from == 0 {
				it.inner = items{{kind: digits, at: it.at, text: "1"}}
			}
			s = slices.Concat(s[:i], items{it}, numerator[from:], s[i+1:])
		case r.startsDifferential(s[i:]) && inner > 0:
			inner--
		case r.startsDifferential(s[i:]):
			if variables = append(variables, s[i+1]); s[i+2:].first().opensWith("(") && s[i+2].gap < thin && i > 0 {
				tex.Fail(it.at, "write the density, or a mean", "cannot read an integral against the measure %s", s[i+1])
			}
			s, i = slices.Concat(s[:i], s[i+2:]), i-1
			if len(variables) < count || i >= 0 && r.startsDifferential(s[i+1:]) {
				continue
			}
			end := i + 1
			for i < 0 && end < len(s) && (s[end].startsFactor() || s[end].is(productSigns...)) { // ∫ dx f(x)
				end++
			}
			if c.items, body = s[end:], s[:end]; end == 0 {
				body = items{{kind: digits, at: op.at, text: "1"}}
			}
			if body.last().is("·") {
				body = body[:len(body)-1]
			}
			return body, variables
		}
	}
	tex.Fail(op.at, `end it with \mathrm{d}x`, "this integral has no differential that can be read")
	return nil, nil
}

func (r *reader) integral(op item, c *cursor) *node {
	body, variables := r.integrand(op, c)
	at := op.at
	regions := op.sub.splitAt("×")
	var sources []*node
	for i, written := range variables {
		variable := r.declaredName(items{written}, at)
		switch {
		case op.sub.String() == "-∞" && strings.TrimPrefix(op.sup.String(), "+") == "∞":
			sources = append(sources, builtinName(at, "real"))
		case len(op.sup) > 0 && len(variables) == 1:
			from := op.sub.splitAt("=")
			sources = append(sources, call(at, "real", r.expression(from[len(from)-1], at), r.expression(op.sup, at)))
		case len(op.sub) == 0 && len(op.sup) == 0:
			sources = append(sources, r.declaredDomain(r.lookup(variable, at), variable, at))
		case len(regions) == len(variables):
			sources = append(sources, r.set(regions[i], at))
		default:
			tex.Fail(at, "give each variable its own sign and limits", "cannot read the region %s", brief(op.sub))
		}
	}
	b := &binder{at: at}
	_, b.unbind = r.bind()
	for i, written := range slices.Backward(variables) {
		r.addVariable(b, items{written}).source = sources[i]
	}
	n := r.finish(b, "integral", r.expression(body, at))
	// What follows the differential is outside, where its variable has no meaning.
	ahead := *c
	for ahead.first().startsFactor() && !ahead.first().is(largeSigns...) {
		if after := r.factor(&ahead); mentions(after, b.names()...) {
			ambiguous(at, "put the differential last, or the factor first", infix(at, n, "*", after), loop(at, "integral", infix(at, n.Args[1], "*", after), n.Clauses...))
		}
	}
	return n
}

// isBetween reports whether a bracket with two scripts is taken between them, and is not an entry to a power.
func (r *reader) isBetween(it item) bool {
	return len(it.sup) > 0 && len(r.newLetters(it.inner)) == 1 && r.newLetters(it.sub) == nil && !it.sub.only().is("+")
}

// newLetters lists those that no line declares.
func (r *reader) newLetters(s items) (names []string) {
	s.holds(func(it item) bool {
		if meaning, _ := r.find(it); it.kind == letter && meaning == nil && !it.isLetter("e", "pi", "Gamma", "T", "I") && !slices.Contains(names, it.baseName()) {
			names = append(names, it.baseName())
		}
		return false
	})
	return names
}

// evaluated reads F(x)|_{x=a} and [F(x)]_a^b, as a sum over that one point.
func (r *reader) evaluated(it item) *node {
	at, low, high := it.at, it.sub.splitAt("="), it.sup.splitAt("=")
	var variable string
	switch fresh := r.newLetters(it.inner); {
	case len(low) == 2:
		variable = r.declaredName(low[0], at)
	case len(fresh) == 1 && len(it.sup) > 0:
		variable = fresh[0]
	default:
		tex.Fail(at, "write x=a in the subscript", "cannot tell which variable takes the value %s", brief(it.sub))
	}
	valueAt := func(point items) *node {
		where := r.expression(point, at)
		if mentionsInfinity(where) {
			tex.Fail(at, "check the limit by itself", "cannot evaluate this at infinity")
		}
		bound, unbind := r.bind(variable)
		defer unbind()
		body := r.expression(it.inner, at)
		r.refuseCapture(at, body, bound[0])
		return loop(at, "sum", body, over(at, bound[0].name, &node{Kind: syntax.Set, At: syntax.Pos(at), Args: []*node{where}}))
	}
	if len(it.sup) == 0 {
		return valueAt(low[len(low)-1])
	}
	return infix(at, valueAt(high[len(high)-1]), "-", valueAt(low[len(low)-1]))
}

// refuseLooseBar stops at a bar that evaluates its own term, and may be meant for the earlier ones too.
func refuseLooseBar(s items) {
	start := 0
	for i, it := range s {
		if it.adds() {
			start = i
		}
		if !it.isEvaluation() || start == 0 {
			continue
		}
		variable := it.sub.splitAt("=")[0].only()
		if earlier := s[:start]; !earlier.has(item.isEvaluation) && (!it.sub.has(item.isRelation) || earlier.holds(variable.sameBase)) {
			tex.Fail(it.at, `put it in square brackets, or start it with \left.`, "cannot tell where the formula starts that this bar evaluates")
		}
	}
}
