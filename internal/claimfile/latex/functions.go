package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

var (
	// aliases gives the built-in for the names that papers use.
	aliases = map[string]string{
		"ln": "log", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "sgn": "sign", "trace": "tr", "rk": "rank",
		"sup": "max", "inf": "min", "Phi": "normcdf",
	}
	// reciprocals are 1 over another function.
	reciprocals = map[string]string{"cot": "tan", "sec": "cos", "csc": "sin", "coth": "tanh"}
	// unbracketed are the functions that papers apply without brackets, so that a bracket after one may be only a first factor.
	unbracketed = strings.Fields("log sin cos tan sinh cosh tanh asin acos atan cot sec csc coth tr")
	orders      = strings.Fields("O o Omega Theta")
	optima      = strings.Fields("max min argmax argmin")
)

// function returns the built-in that an upright name stands for, or nothing.
func (it item) function() string {
	if it.accents != nil || it.kind != word && (it.kind != letter || it.font != "operatorname") {
		return ""
	}
	for _, name := range []string{it.text, strings.ToLower(it.text)} {
		if alias := aliases[name]; alias != "" {
			return alias
		}
		// With a capital, only these mean the same.
		isKnown := builtin.Functions[name] != nil || builtin.Folds[name] != nil || builtin.Derivatives[name] != nil || reciprocals[name] != ""
		if isKnown && (name == it.text || slices.Contains([]string{"tr", "diag", "det", "rank", "vec", "log", "sign", "softmax"}, name)) {
			return name
		}
	}
	return ""
}

// isOperator reports whether a word applies to what follows it.
func (it item) isOperator() bool {
	return it.function() != "" || it.kind == word && it.expectation() != "" || it.isWord("arg", "lim", "liminf", "limsup", "lg", "mod", "bmod")
}

// startsOperation reports whether the item ends the operand of a function before it, as the second log of log n log d does.
func (r *reader) startsOperation(it item) bool {
	if meaning, _ := r.find(it); meaning != nil && it.font != "operatorname" {
		return false
	}
	return it.isOperator() || it.expectation() != "" || it.is(largeSigns...)
}

// symbol reads what starts with a letter or a word.
func (r *reader) symbol(it item, c *cursor) *node {
	meaning, n := r.find(it)
	next := c.first()
	// \operatorname{gamma} is the built-in beside a variable gamma, and \mathrm{e} is Euler's number beside a variable e.
	isBuiltin := it.font == "operatorname" && it.isOperator() || it.isUpright() && (it.isLetter("e") || it.expectation() != "")
	if meaning != nil && (meaning.isFunction || !isBuiltin) && !(it.isLetter("P") && next.isBracket() && next.inner.isCondition()) {
		if eigen := r.spectral(it, c); key(meaning.name) == it.text && eigen != nil {
			return eigen()
		}
		if n.sub.first().kind == word && !n.sub[0].isOperator() && !meaning.isFunction {
			return r.variable(&symbol{name: r.undeclared(it, false).name}, naming{sup: n.sup}, it.at)
		}
		if !meaning.isBound {
			shown := it
			shown.sub, shown.sup = it.sub[:len(it.sub)-len(n.sub)], it.sup[:len(it.sup)-len(n.sup)]
			r.use(it.at, meaning.name, n.spelling, shown.String())
		}
		if meaning.isFunction {
			return r.application(meaning, n, it.at, c)
		}
		return r.variable(meaning, n, it.at)
	}
	if n := r.known(it, c); n != nil {
		return n
	}
	isPower := len(it.sup) > len(marks(it.sup)) && it.sup.only().kind != digits && (powerEnding(it.sup) == "" || !it.isLetter("f", "g", "h", "F", "G", "Phi", "phi", "varphi", "psi"))
	isCalled := next.opensWith("(") && !isPower || next.opensWith("[") && it.kind == word
	n = r.undeclared(it, isCalled)
	if isCalled {
		return r.application(&symbol{name: n.name, isFunction: true, isMissed: true}, n, it.at, c)
	}
	return r.variable(&symbol{name: n.name}, n, it.at)
}

// known reads the symbols that have a meaning unless they are declared.
func (r *reader) known(it item, c *cursor) *node {
	at, next := it.at, c.first()
	isPlain := fontEndings[it.font] == ""
	if eigen := r.spectral(it, c); eigen != nil {
		return eigen()
	}
	if it.isLetter("I") || it.isLetter("chi") {
		if n := r.indicator(it, c); n != nil {
			return n
		}
	}
	switch {
	case it.isWord("arg") && next.isWord("max", "min", "sup", "inf"):
		c.take()
		next.at, next.text, next.sub = at, "arg"+next.function(), slices.Concat(it.sub, next.sub)
		return r.operator(next, c)
	case it.isWord("lim", "liminf", "limsup"):
		tex.Fail(at, `make \lim_{n \to \infty} … one whole side of an equation, below a line grow n`, "cannot read this limit")
	case it.isWord("lg"):
		ambiguous(at, `write \log_2 or \log_{10}`, inWords("log2"), inWords("log10"))
	case it.expectation() != "", it.isLetter("E", "P") && isPlain && (next.isBracket() || it.text == "E" && next.opensWith("|", "‖")):
		return r.expectation(it, c)
	case it.function() != "":
		return r.operator(it, c)
	case it.isLetter("e") && isPlain && len(it.sub) == 0 && marks(it.sup) == nil, it.isLetter("e") && isPlain && len(it.sub) == 0 && it.sup.first().kind == fenced:
		if it.sup.only().isTranspose() || it.sup.only().isLetter("T") && r.scope.spelledLike("T") == nil || it.font == "mathbf" {
			return nil
		} else if len(it.sup) == 0 {
			return call(at, "exp", number(at, "1"))
		}
		return ofNumberOrMatrix(at, "exp", r.expression(it.sup, at))
	case it.isLetter("pi") && isPlain && len(it.sub) == 0 && marks(it.sup) == nil && !(next.opensWith("(") && next.inner.has(func(it item) bool { return it.is(",", "∣") })):
		return r.scripts(builtinName(at, "pi"), it)
	case it.isLetter("I") && (isPlain || it.font == "mathbb") && !(next.opensWith("(") && next.inner.has(func(it item) bool { return it.is(",", ";") })), it.isWord("Id"):
		n := builtinName(at, "I")
		if sizes := it.sub.splitAt("×"); len(it.sub) > 0 && sizes[0].same(sizes[len(sizes)-1]) {
			n, it.sub = call(at, "I", r.expression(sizes[0], at)), nil
		}
		return r.scripts(n, it)
	case !next.isBracket():
	case it.isLetter("Gamma") && isPlain && len(it.sub) == 0:
		return r.application(&symbol{name: "gamma", isFunction: true, isBuiltin: true}, naming{sup: it.sup}, at, c)
	case it.isLetter("B") && it.isUpright() && len(it.sub) == 0 && len(next.inner.splitAt(",")) == 2 && !next.inner.has(func(it item) bool { return it.is(";") }):
		return r.application(&symbol{name: "beta", isFunction: true, isBuiltin: true}, naming{sup: it.sup}, at, c)
	case it.isLetter(orders...) && len(it.sup) == 0 && (len(it.sub) == 0 || it.sub.only().isLetter("p", "P")):
		return r.scripts(applied(name(at, it.text), r.expression(c.take().inner, at)), next)
	}
	return nil
}

// spectral returns what reads λ_max(A) and its kind, or nil if the item is none of those.
func (r *reader) spectral(it item, c *cursor) func() *node {
	end, _ := spell(it.sub)
	if !it.isLetter("lambda", "sigma", "s") || end != "max" && end != "min" || !c.first().isBracket() {
		return nil
	}
	return func() *node {
		bracket := c.take()
		n := call(it.at, "eig"+end, r.expression(bracket.inner, it.at))
		if it.text != "lambda" {
			n = call(it.at, end, call(it.at, "svdvals", n.Args[1]))
		}
		return r.scripts(r.superscript(n, it.sup, it.at), bracket)
	}
}

// application reads the call of a function. A subscript gives its first arguments, and primes differentiate it.
func (r *reader) application(function *symbol, n naming, at tex.Place, c *cursor) *node {
	head := name(at, function.name)
	head.Unshadowed = function.isBuiltin
	var args []*node
	if parts := n.sub.splitAt(","); len(n.sub) > 0 {
		if pair := n.sub.asPair(); pair != nil && pair[0].kind == letter {
			parts = []items{pair[:1], pair[1:]}
		}
		args = r.indices(nil, parts, at)
	}
	bracket := item{at: at}
	if c.first().isBracket() && (args == nil || len(args) < len(function.params) || function.params == nil) {
		bracket = c.take()
		parts, separators := argumentsIn(bracket)
		function = r.overload(function, parts, separators, bracket)
		head.Text, args = function.name, append(args, r.values(parts, bracket.at)...)
	} else if args == nil {
		return r.superscript(head, n.sup, at) // which is a mistake, unless it is passed to another
	}
	value := applied(head, args...)
	primes := len(n.sup) - len(slices.DeleteFunc(slices.Clone(n.sup), func(it item) bool { return it.is("′") }))
	switch order := n.sup.first(); {
	case primes > 0 && len(args) > 1:
		tex.Fail(at, `write \frac{\partial}{\partial x}`, "cannot tell in which argument %s is differentiated", function.name)
	case primes == 1:
		value, n.sup = call(at, "diff", head, args[0]), n.sup[1:]
	case primes > 1:
		value, n.sup = call(at, "diff", head, args[0], number(at, string(rune('0'+min(primes, 9))))), n.sup[primes:]
	case order.opensWith("(") && len(args) == 1:
		value, n.sup = call(at, "diff", head, args[0], r.expression(order.inner, at)), n.sup[1:]
	case len(n.sup) > 0 && n.sup.only().kind != digits && !n.sup.only().isTranspose() && !n.sup.only().isLetter("T") && !order.is("*") && !function.isBuiltin:
		ambiguous(at, "put the power after the bracket", r.superscript(value, n.sup, at), inWords(function.name+" applied that many times"))
	}
	if n.sup.first().is("*") {
		r.miss(function.name+"_star", at)
		n.sup = n.sup[1:]
	}
	return r.scripts(r.superscript(value, n.sup, at), bracket)
}

// operator reads a built-in function with its operand.
func (r *reader) operator(it item, c *cursor) *node {
	function, at := it.function(), it.at
	if function == "" {
		function = it.text
	}
	if len(it.sub) > 0 && builtin.Folds[function] != nil {
		return r.optimum(it, function, c)
	}
	apply := func(args ...*node) *node { return r.applyBuiltin(it, function, args) }
	if powerEnding(it.sup) == "_inv" {
		if function != "normcdf" {
			ambiguous(at, `write \arcsin and its kind, or a fraction`, inWords("the inverse of "+function), inWords("1/"+function))
		}
		function, it.sup = "norminv", nil
	}
	raised := func(n *node) *node { return r.superscript(n, it.sup, at) }
	switch next := c.first(); {
	case c.ended() && !it.hasScripts():
		return builtinName(at, function)
	case next.isBracket() && next.closer != "":
		return raised(r.bracketed(function, apply, c))
	case slices.Contains(optima, function):
		tex.Fail(at, `write \max_{i} or \max(a, b)`, "%s needs a variable or a list", it.text)
	}
	return raised(r.unbracketed(function, apply, c))
}

func (r *reader) applyBuiltin(it item, function string, args []*node) *node {
	at, base := it.at, it.sub.String()
	switch {
	case function == "log" && (base == "2" || base == "10"):
		return call(at, function+base, args...)
	case function == "log" && base != "" && base != "e":
		return infix(at, call(at, "log", args...), "/", call(at, "log", r.expression(it.sub, at)))
	case function != "log" && base != "":
		tex.Fail(at, "define it with let", "cannot read %s with a subscript", it.text)
	case reciprocals[function] != "":
		return infix(at, number(at, "1"), "/", call(at, reciprocals[function], args...))
	case (function == "exp" || function == "log") && len(args) == 1 && !it.isSpelt:
		return ofNumberOrMatrix(at, function, args[0])
	}
	return call(at, function, args...)
}

func (r *reader) bracketed(function string, apply func(...*node) *node, c *cursor) *node {
	bracket := c.take()
	if bracket.closer != closers[bracket.text] {
		r.fenced(bracket)
	}
	if slices.Contains(optima, function) && bracket.inner.has(func(it item) bool { return it.is(":", "∣") }) {
		parts := bracket.inner.splitAt(":", "∣")
		bracket.inner = parts[0]
		return r.optimum(item{at: bracket.at, sub: parts[1]}, function, &cursor{items{bracket}, bracket.at})
	}
	args := r.values(bracket.inner.splitAt(","), bracket.at)
	n, next := apply(args...), c.first()
	if len(args) == 1 && slices.Contains(unbracketed, function) {
		isWave := strings.HasPrefix(function, "sin") || strings.HasPrefix(function, "cos")
		switch {
		case bracket.hasScripts() && (function == "log" || function == "tr") && len(bracket.inner) > 1:
			ambiguous(bracket.at, addBrackets, r.scripts(group(n), bracket), apply(r.scripts(args[0], bracket)))
		case next.is("!"):
			ambiguous(bracket.at, addBrackets, postfix(next.at, group(n), "!"), apply(postfix(next.at, args[0], "!")))
		case isWave && bracket.inner.has(item.adds) && next.kind == letter && next.gap == touching && !next.hasScripts():
			after := r.factor(c)
			ambiguous(bracket.at, addBrackets, infix(next.at, n, "*", after), apply(infix(next.at, args[0], "*", after)))
		}
	}
	return r.scripts(n, bracket)
}

// unbracketed reads an operand with no brackets: one factor, or a monomial such as 2πσ², or the matrices of a trace.
func (r *reader) unbracketed(function string, apply func(...*node) *node, c *cursor) *node {
	first := c.first()
	arg := r.signed(c)
	for !c.ended() {
		next := c.first()
		meaning, _ := r.find(next)
		isPlain := next.kind == letter && next.gap < thin && (meaning == nil || !meaning.isFunction) && !r.startsOperation(next) && (!next.isLetter("e") || !next.hasScripts())
		switch {
		case isPlain && (first.kind == digits || function == "tr" || function == "det"):
			arg = infix(next.at, arg, "*", r.factor(c))
		case next.is("/") && !r.startsOperation(c.items[1:].first()) && function != "tr":
			c.take()
			below := r.factor(c)
			ambiguous(first.at, addBrackets, infix(next.at, apply(arg), "/", below), apply(infix(next.at, arg, "/", below)))
		case next.startsFactor() && !r.startsOperation(next):
			after := r.factor(c)
			ambiguous(first.at, addBrackets, infix(next.at, apply(arg), "*", after), apply(infix(next.at, arg, "*", after)))
		default:
			return apply(arg)
		}
	}
	return apply(arg)
}

// law reads one that has a single way to write its parameters, or returns nil if the list is no law.
func (r *reader) law(s items) *node {
	it, bracket := s.first(), s.last()
	if meaning, _ := r.find(it); meaning != nil && !meaning.isFunction && it.font == "" || !it.isSymbol() {
		return nil
	}
	if it.isLetter("chi") && it.sup.String() == "2" && len(s) <= 2 {
		return call(it.at, "chisq", r.expression(slices.Concat(it.sub, s[1:].first().inner), it.at))
	}
	written := strings.ToLower(it.text)
	law := laws[written]
	if builtin.Laws[it.text] != nil {
		law = it.text
	}
	switch {
	case len(s) == 1 && builtin.Laws[written] != nil:
		return name(it.at, written)
	case len(s) != 2 || !bracket.opensWith("(", "["):
		return nil
	case law == "" && slices.Contains([]string{"gam", "gamma", "exp", "geom", "geo"}, written) && it.kind == word && it.text != written:
		tex.Fail(it.at, "name the law in the plain notation", "papers differ on the parameters of %s", it.text)
	case law == "":
		return nil
	}
	if bracket.inner.only().opensWith("[") && law == "uniform" {
		bracket = bracket.inner[0]
	}
	args := r.values(bracket.inner.splitAt(","), it.at)
	if law != "normal" || len(args) != 2 || it.text == law {
		return applied(name(it.at, law), args...)
	}
	spread := bracket.inner.splitAt(",")[1]
	matrix, _ := r.find(spread.last())
	switch variance := args[1]; {
	case spread.last().isLetter("I") || matrix != nil && len(matrix.sizes) > 0 && matrix.domain != nil && len(spread) == 1 && len(spread[0].sub) == 0:
		law = "mvnormal"
	case variance.Is("^") && variance.Args[1].Text == "2":
		args[1] = ungrouped(variance.Args[0])
	case variance.Kind != syntax.Number || variance.Text != "1":
		args[1] = call(it.at, "sqrt", variance)
	}
	return applied(name(it.at, law), args...)
}

var laws = map[string]string{
	"n": "normal", "normal": "normal", "u": "uniform", "unif": "uniform", "uniform": "uniform", "bet": "beta", "beta": "beta",
	"ber": "bernoulli", "bern": "bernoulli", "bernoulli": "bernoulli", "bin": "binomial", "binom": "binomial", "binomial": "binomial",
	"poi": "poisson", "pois": "poisson", "poiss": "poisson", "poisson": "poisson", "mult": "multinomial", "multinomial": "multinomial",
	"dir": "dirichlet", "dirichlet": "dirichlet", "cat": "categorical", "categorical": "categorical",
}
