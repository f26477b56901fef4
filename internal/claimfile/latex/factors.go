package latex

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// maxWork bounds the factors that are read for one formula. Some are read twice, to see how far an operator reaches.
const maxWork = 50_000

func (r *reader) spend(work int, at tex.Place) {
	if r.work -= work; r.work < 0 || r.depth > 2*tex.MaxDepth {
		tex.Fail(at, "split it, or name its parts with let", "this formula is too intricate")
	}
}

// factor reads one, with its scripts and its factorial.
func (r *reader) factor(c *cursor) *node {
	if c.ended() {
		tex.Fail(c.at, "complete the formula", "something is missing here")
	}
	r.depth++
	defer func() { r.depth-- }()
	r.spend(1, c.first().at)
	if c.first().doubled {
		tex.Fail(c.first().at, "add braces, as TeX would ask", "%s has two scripts in one place", brief(c.first().bare()))
	}
	n := r.primary(c)
	if c.first().is("!") {
		bang := c.take()
		if n = postfix(bang.at, n, "!"); c.first().is("!") {
			ambiguous(bang.at, "write a product", inWords("the double factorial"), postfix(bang.at, group(n), "!"))
		}
		n = r.scripts(n, bang)
	}
	return n
}

func (r *reader) primary(c *cursor) *node {
	c.items = r.withWord(c.items)
	it := c.take()
	switch it.kind {
	case digits:
		return r.numeral(it, c)
	case letter, word:
		return r.symbol(it, c)
	case fenced:
		return r.fenced(it)
	case braced:
		inside := cursorOn(it.inner, it.at)
		n := r.factor(inside)
		if !inside.ended() {
			ambiguous(it.at, "braces are not printed: write round brackets", inWords("("+it.inner.String()+")"+item{sub: it.sub, sup: it.sup}.String()), it)
		}
		return r.scripts(n, it)
	case fraction:
		if n := r.leibniz(it, c); n != nil {
			return n
		}
		return r.scripts(infix(it.at, r.expression(it.inner, it.at), "/", r.expression(it.second, it.at)), it)
	case binomial:
		return r.scripts(call(it.at, "binomial", r.expression(it.inner, it.at), r.expression(it.second, it.at)), it)
	case radical:
		n := r.expression(it.inner, it.at)
		if len(it.second) > 0 {
			return r.scripts(infix(it.at, n, "^", infix(it.at, number(it.at, "1"), "/", r.expression(it.second, it.at))), it)
		}
		return r.scripts(ofNumberOrMatrix(it.at, "sqrt", n), it)
	case grid:
		return r.scripts(r.grid(it), it)
	}
	switch {
	case it.is("∞") && !it.hasScripts():
		return builtinName(it.at, "inf")
	case it.is("∑", "∏"):
		return r.series(it, c)
	case it.is("∫", "∬", "∭"):
		return r.integral(it, c)
	case it.is("∇", "∂"):
		return r.nabla(it, c)
	}
	r.refuse(it)
	return nil
}

// ofNumberOrMatrix applies exp, log or sqrt. Of a square matrix, papers mean the matrix function.
func ofNumberOrMatrix(at tex.Place, function string, arg *node) *node {
	n := call(at, function, arg)
	return byType(arg, n, func(t syntax.Type) *node {
		if t.Class == syntax.Square {
			return call(at, function+"m", arg)
		}
		return n
	})
}

func (r *reader) numeral(it item, c *cursor) *node {
	isBold := it.font == "mathbf" || it.font == "mathbb"
	switch {
	case it.text == "1" && (isBold || len(it.sub) > 0 || it.sup.only().isTranspose() || c.first().opensWith("{") && c.first().inner.isCondition()):
		if n := r.indicator(it, c); n != nil {
			return n
		}
		return r.filled(it, "ones")
	case it.text == "0" && len(it.sub) > 0:
		return r.filled(it, "zeros")
	case it.text == "0" && isBold && it.sup.only().isTranspose():
		return number(it.at, "0")
	}
	if e, power := c.first(), c.items[min(len(c.items), 1):]; e.isLetter("e", "E") && !e.hasScripts() && e.gap == touching && len(power) > 0 && power[0].gap == touching {
		if power[0].kind == digits || power[0].is("+", "-") && power[1:].first().kind == digits && power[1].gap == touching {
			ambiguous(it.at, `write \cdot 10^{k}, or put spaces around the sign`, inWords("a power of ten"), inWords("a multiple of "+e.text))
		}
	}
	// 10\,000
	for next := c.first(); !it.hasScripts() && next.kind == digits && next.gap == thin && len(next.text) == 3 && next.text[0] == '0'; next = c.first() {
		c.take()
		it.text, it.sub, it.sup = it.text+next.text, next.sub, next.sup
	}
	return r.scripts(number(it.at, it.text), it)
}

// indicator reads the condition of one, if there is any. It is 1 or 0 in arithmetic.
func (r *reader) indicator(it item, c *cursor) *node {
	switch next := c.first(); {
	case it.sub.isCondition():
		n := r.condition(it.sub, it.at)
		it.sub = nil
		return r.scripts(n, it)
	case !it.hasScripts() && next.isBracket() && next.inner.isCondition():
		return r.scripts(r.condition(c.take().inner, it.at), next)
	case it.sub.only().opensWith("[", "(", "{") && next.opensWith("("):
		c.take()
		return r.scripts(r.membership(r.expression(next.inner, next.at), item{at: it.at}, it.sub), next)
	}
	return nil
}

// filled reads a vector or a matrix of ones or zeros.
func (r *reader) filled(it item, function string) *node {
	n := call(it.at, function, number(it.at, "1"))
	switch event, _ := r.find(it.sub.only()); {
	case len(it.sub) == 0:
		r.unsized = append(r.unsized, n)
	case event != nil && event.isEvent:
		n = name(it.at, event.name)
	default:
		n = call(it.at, function, r.values(it.sub.splitAt("×", ","), it.at)...)
	}
	it.sub = nil
	return r.scripts(n, it)
}

func (r *reader) fenced(it item) *node {
	at := it.at
	members := it.inner.splitAt(",")
	switch {
	case it.text == "{" && it.closer == "":
		return r.cases(it.inner, at)
	case it.text == "" || it.opensWith("[") && len(it.sub) > 0 && (it.sub.has(func(it item) bool { return it.is("=") }) || r.isBetween(it)):
		return r.evaluated(it)
	case closers[it.text] != it.closer:
		tex.Fail(at, "close it with "+closers[it.text], "this %s is closed by %s", it.text, it.closer)
	case it.text == "‖":
		return r.norm(it)
	case it.text == "|":
		return r.scripts(absolute(at, r.expression(it.inner, at)), it)
	case it.text == "⟨":
		if len(members) != 2 || len(it.sub) > 0 && it.sub.String() != "F" && it.sub.String() != "2" {
			tex.Fail(at, "write it as a product, or as a trace", "%s is not the plain inner product of two arrays", brief(it))
		}
		it.sub = nil
		return r.scripts(call(at, "dot", r.values(members, at)...), it)
	case it.text == "⌊":
		return r.scripts(call(at, "floor", r.expression(it.inner, at)), it)
	case it.text == "⌈":
		return r.scripts(call(at, "ceil", r.expression(it.inner, at)), it)
	case it.sub.has(func(it item) bool { return it.is("∈") }):
		return r.list(it)
	case it.inner.isCondition():
		if it.text == "{" {
			tex.Fail(at, "state it as a relation", "cannot read the set %s", brief(it))
		}
		return r.scripts(r.condition(it.inner, at), it)
	case len(members) > 1:
		if it.text == "{" || !it.sup.only().isTranspose() && !it.sup.only().isLetter("T") {
			tex.Fail(at, "declare a function with let, or write a vector with pmatrix", "cannot read the list %s", brief(it))
		} else if it.inner.has(item.isDots) {
			return r.scripts(postfix(at, r.dottedList(members, at), "'"), it)
		}
		return r.scripts(matrixOf(at, [][]*node{r.values(members, at)}), it)
	}
	return r.scripts(r.expression(it.inner, at), it)
}

func absolute(at tex.Place, arg *node) *node {
	n := call(at, "abs", arg)
	return byType(arg, n, func(t syntax.Type) *node {
		switch t.Class {
		case syntax.Vector:
			ambiguous(at, `write \|x\| for the norm, or \operatorname{abs}(x)`, call(at, "norm", arg), n)
		case syntax.Square, syntax.Oblong:
			return call(at, "det", arg)
		}
		return n
	})
}

var matrixNorms = map[string]string{
	"F": "fro", "Fro": "fro", "fro": "fro", "HS": "fro", "op": "opnorm", "2→2": "opnorm", "*": "nuclear", "nuc": "nuclear", "tr": "nuclear",
}

func (r *reader) norm(it item) *node {
	at, arg, kind := it.at, r.expression(it.inner, it.at), it.sub
	it.sub = nil
	if kind.only().isLetter("ell") && len(kind[0].sub)+len(kind[0].sup) > 0 {
		kind = slices.Concat(kind[0].sub, kind[0].sup)
	}
	written := ""
	for _, part := range kind {
		written += part.String()
	}
	plain := call(at, "norm", arg)
	if meaning, _ := r.find(kind.only()); matrixNorms[written] != "" && (meaning == nil || kind[0].isUpright()) {
		n := call(at, matrixNorms[written], arg)
		return r.scripts(byType(arg, n, func(t syntax.Type) *node {
			if written == "*" && !t.IsMatrix() {
				tex.Fail(at, "write the norm's exponent", "cannot tell which dual norm this is")
			}
			return n
		}), it)
	}
	var order *node
	if len(kind) > 0 && written != "2" {
		order = r.expression(kind, at)
		plain = call(at, "norm", arg, order)
	}
	return r.scripts(opened(plain, func(of typeOf) *node {
		t, known := of(arg)
		switch {
		case !known:
			return nil
		case t.IsMatrix() && written == "2":
			return call(at, "opnorm", arg)
		case t.IsMatrix() && order == nil:
			ambiguous(at, `write _2 or _{\mathrm{op}}, or _F`, call(at, "opnorm", arg), call(at, "fro", arg))
		case t.IsMatrix():
			ambiguous(at, "write it out, as a sum or a maximum", inWords("the operator norm for "+written), inWords("that norm of the entries, or of the singular values"))
		case written == "0":
			return call(at, "sum", call(at, "abs", call(at, "sign", arg)))
		case order != nil:
			if weight, _ := of(order); weight.Class == syntax.Square {
				return call(at, "sqrt", infix(at, infix(at, postfix(at, arg, "'"), "*", order), "*", arg))
			}
		}
		return plain
	}), it)
}
