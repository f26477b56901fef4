package latex

import (
	"slices"
	"strconv"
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

// A differential is one of those under the bar of a derivative.
type differential struct {
	variable item
	order    items
}

// leibniz reads a fraction that is a derivative, and returns nil for any other.
func (r *reader) leibniz(it item, c *cursor) *node {
	above, below := r.withDifferentials(it.inner), r.withDifferentials(it.second)
	d := above.first()
	if !d.is("∂") && !d.isD() || len(below)%2 == 1 || len(below) == 0 {
		return nil
	}
	var all []differential
	total := 0
	for pair := range slices.Chunk(below, 2) {
		v := pair[1]
		order := slices.Concat(pair[0].sup, v.sup)
		if !pair[0].sameBase(d) || v.kind != letter {
			return nil
		} else if marks(v.sup) != nil || v.sup.only().isTranspose() {
			order = nil
		} else {
			v.sup = nil
		}
		count, _ := strconv.Atoi(order.String())
		all, total = append(all, differential{v, order}), total+max(count, 1)
	}
	if d.isD() && !d.isUpright() && r.scope.spelledLike("d") != nil {
		ambiguous(it.at, `write \mathrm{d} for a derivative, since d is declared`, inWords("a derivative"), inWords("a quotient with the factor d"))
	}
	if written := d.sup.String(); written != strconv.Itoa(total) && !(len(all) == 1 && d.sup.same(all[0].order)) || it.hasScripts() {
		tex.Fail(it.at, "give both the same order, and put a power outside brackets", "cannot read the orders of this derivative")
	}
	var n *node
	if len(above) == 1 {
		n = r.differentiand(all[0].variable, false, c)
	} else {
		n = r.withArguments(above[1:], it.at, c)
	}
	for _, d := range slices.Backward(all) {
		n = r.derivative(n, d, it.at)
	}
	return n
}

// withArguments reads the f of ∂f/∂x as its value at the declared names of its parameters.
func (r *reader) withArguments(s items, at tex.Place, c *cursor) *node {
	function, n := r.find(s.only())
	if function == nil || !function.isFunction || len(n.sub)+len(n.sup) > 0 {
		return r.expression(s, at)
	}
	if c.first().opensWith("(") {
		bracket := c.take()
		parts, _ := argumentsIn(bracket)
		args := r.values(parts, at)
		if bracket.hasScripts() || !slices.EqualFunc(args, function.params, func(arg *node, param string) bool { return arg.Text == param }) {
			tex.Fail(at, "write f'(a), or a bar with x=a", "cannot read a derivative that is taken at another point")
		}
	}
	var args []*node
	for _, param := range function.params {
		if args = append(args, name(at, param)); r.scope.named(param) == nil {
			r.miss(param, at)
		}
	}
	return applied(name(at, function.name), args...)
}

// differentiand reads what a derivative applies to: the factors that follow it.
func (r *reader) differentiand(variable item, isGradient bool, c *cursor) *node {
	meaning, _ := r.find(variable)
	moves := func(p part) bool { return meaning != nil && r.scope.dependsOn(p.node, meaning) }
	parts := r.parts(c)
	first := parts[0]
	isClosed := first.first.isBracket() || first.first.isSymbol() && first.Kind != syntax.Name && r.isFunction(first.first)
	end := len(parts)
	if at := slices.IndexFunc(parts[1:], func(p part) bool {
		return p.op.text != "" || p.first.is("∇", "∂") || p.first.kind == fraction && p.first.inner.first().is("∂")
	}); at >= 0 {
		end = at + 1
	}
	if isClosed && moves(first) {
		end = 1
	}
	if slices.ContainsFunc(parts[end:], moves) && slices.ContainsFunc(parts[:end], moves) {
		of := func(n *node) *node { return call(variable.at, "diff", n, name(variable.at, meaning.name)) }
		ambiguous(placeOf(first.node), addBrackets, chained(slices.Concat([]part{{node: of(chained(parts[:end]))}}, parts[end:])), of(chained(parts)))
	}
	if !slices.ContainsFunc(parts[:end], moves) {
		end = len(parts)
	}
	if last := ungrouped(parts[end-1].node); isGradient && end == 1 && last.Kind == syntax.Postfix {
		tex.Fail(placeOf(last), "put the gradient in brackets before it is transposed", "cannot tell what is transposed here")
	}
	*c = parts[end-1].rest
	return r.product(parts[:end])
}

func (r *reader) isFunction(it item) bool {
	meaning, _ := r.find(it)
	return meaning != nil && meaning.isFunction || meaning == nil && it.isOperator()
}

// derivative differentiates in a number, an entry, a vector or a matrix.
func (r *reader) derivative(of *node, d differential, at tex.Place) *node {
	meaning, n := r.find(d.variable)
	if meaning == nil {
		return call(at, "diff", of, name(at, r.undeclared(d.variable, false).name))
	}
	x := name(d.variable.at, meaning.name)
	if len(r.missed) == 0 && !r.scope.dependsOn(of, meaning) {
		tex.Fail(at, "define it from "+meaning.name+" with let, or write f'(a) for a derivative at a point", "%s does not depend on %s", brief(of), meaning.name)
	}
	gradient := call(at, "grad", of, x)
	switch {
	case len(n.sup) > 0:
		tex.Fail(at, `write \nabla, or \operatorname{jacobian}`, "cannot differentiate in %s", d.variable)
	case len(n.sub) > 0 && d.order.String() == "2":
		return index(at, call(at, "hessian", of, x), slices.Repeat(r.indices(x, []items{n.sub}, at), 2)...)
	case len(n.sub) > 0 && len(d.order) == 0:
		return r.subscript(gradient, n.sub, at)
	case len(d.order) > 0 && len(n.sub) == 0:
		return call(at, "diff", of, x, r.expression(d.order, at))
	case len(d.order) > 0:
		tex.Fail(at, "give the entry a name of its own", "cannot take this derivative in an entry")
	}
	slope := call(at, "diff", of, x)
	return opened(slope, func(typeOf typeOf) *node {
		point, known := typeOf(x)
		value, _ := typeOf(of)
		switch jacobian := call(at, "jacobian", of, x); {
		case !known:
			return nil
		case point.Class == syntax.Scalar:
			return slope
		case value.Class != syntax.Scalar:
			ambiguous(at, `write \operatorname{jacobian}(f, x)`, jacobian, postfix(at, jacobian, "'"))
		}
		return gradient
	})
}

// nabla reads ∇f(a), ∇²f(a), ∇ₓ(…) and ∂ₓ(…).
func (r *reader) nabla(op item, c *cursor) *node {
	at, kind := op.at, map[string]string{"": "grad", "2": "hessian"}[op.sup.String()]
	if op.text == "∂" {
		if op.sub.only().kind != letter {
			tex.Fail(at, "write a derivative with its variable", "cannot read ∂ here")
		}
		return r.derivative(r.differentiand(op.sub[0], false, c), differential{op.sub[0], op.sup}, at)
	}
	if kind == "" {
		tex.Fail(at, `write \nabla or \nabla^2`, "cannot read ∇ with the superscript %s", op.sup)
	}
	c.items = r.withWord(c.items)
	f, bracket := c.first(), c.items[min(len(c.items), 1):].first()
	function, n := r.find(f)
	variable, _ := r.find(op.sub.only())
	if isCall := f.isSymbol() && bracket.opensWith("(") && !f.isOperator() && (function == nil || function.isFunction); isCall {
		c.items = c.items[2:]
		if function == nil {
			n = r.undeclared(f, true)
			function = &symbol{name: n.name, isMissed: true}
		}
		value := r.application(function, n, f.at, &cursor{items{bracket.bare()}, at})
		if value.Kind != syntax.Call || value.Args[0].Unshadowed {
			tex.Fail(at, addBrackets, "cannot tell what this gradient is of")
		}
		if variable != nil && r.scope.dependsOn(value, variable) && (len(value.Args) > 2 || value.Args[1].Text != variable.name) {
			return r.afterGradient(call(at, kind, value, name(at, variable.name)), bracket)
		}
		if len(value.Args) > 2 && len(r.missed) == 0 || len(op.sub) > 0 && function.params != nil && key(function.params[0]) != key(op.sub[0].baseName()) && variable == nil {
			tex.Fail(at, `write \nabla_x f(x, y), for a declared x`, "cannot tell in which variable %s is differentiated", function.name)
		}
		return r.afterGradient(call(at, kind, value.Args[0], value.Args[1]), bracket)
	}
	if op.sub.only().kind != letter {
		tex.Fail(at, `write \nabla f(x) for a function f, or \nabla_x`, "cannot tell in which variable this gradient is")
	}
	of := r.differentiand(op.sub[0], true, c)
	if variable == nil {
		variable = &symbol{name: r.undeclared(op.sub[0], false).name}
	}
	return call(at, kind, of, name(at, variable.name))
}

// afterGradient applies the scripts of ∇f(x)ᵀ to the gradient. A power of a Hessian is one of the matrix.
func (r *reader) afterGradient(gradient *node, bracket item) *node {
	if sup := bracket.sup; gradient.Args[0].Text == "grad" && len(sup) > 0 && !sup.only().isTranspose() && !sup.only().isLetter("T") {
		ambiguous(bracket.at, addBrackets, r.scripts(gradient, bracket), inWords("the gradient of that power"))
	}
	return r.scripts(gradient, bracket)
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
