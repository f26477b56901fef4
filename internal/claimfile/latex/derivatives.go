package latex

import (
	"slices"
	"strconv"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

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
	agree := d.sup.String() == strconv.Itoa(total) || len(all) == 1 && d.sup.same(all[0].order)
	if !agree || it.hasScripts() {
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
