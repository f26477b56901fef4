package latex

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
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
	isProbability := it.isLetter("P") && next.isBracket() && next.inner.isCondition()
	if meaning != nil && (meaning.isFunction || !isBuiltin) && !isProbability {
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
	isConstant := isPlain && len(it.sub) == 0
	takesSeveral := next.opensWith("(") && next.inner.has(func(it item) bool { return it.is(",", ";", "∣") })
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
	case it.isLetter("e") && isConstant && it.font != "mathbf" && (marks(it.sup) == nil || it.sup.first().kind == fenced):
		return r.exponential(it)
	case it.isLetter("pi") && isConstant && marks(it.sup) == nil && !takesSeveral:
		return r.scripts(builtinName(at, "pi"), it)
	case it.isLetter("I") && (isPlain || it.font == "mathbb") && !takesSeveral, it.isWord("Id"):
		return r.identity(it)
	case !next.isBracket():
	case it.isLetter("Gamma") && isConstant:
		return r.application(&symbol{name: "gamma", isFunction: true, isBuiltin: true}, naming{sup: it.sup}, at, c)
	case it.isLetter("B") && it.isUpright() && isConstant && len(next.inner.splitAt(",", ";")) == 2:
		return r.application(&symbol{name: "beta", isFunction: true, isBuiltin: true}, naming{sup: it.sup}, at, c)
	case it.isLetter(orders...) && len(it.sup) == 0 && (len(it.sub) == 0 || it.sub.only().isLetter("p", "P")):
		return r.scripts(applied(name(at, it.text), r.expression(c.take().inner, at)), next)
	}
	return nil
}

// exponential reads a power of e. It returns nil for eᵀ, where e is a vector that nobody has declared.
func (r *reader) exponential(e item) *node {
	switch power := e.sup.only(); {
	case power.isTranspose() || power.isLetter("T") && r.scope.spelledLike("T") == nil:
		return nil
	case len(e.sup) == 0:
		return call(e.at, "exp", number(e.at, "1"))
	}
	return ofNumberOrMatrix(e.at, "exp", r.expression(e.sup, e.at))
}

// identity reads I, I_n or I_{n×n}.
func (r *reader) identity(it item) *node {
	n := builtinName(it.at, "I")
	if sizes := it.sub.splitAt("×"); len(it.sub) > 0 && sizes[0].same(sizes[len(sizes)-1]) {
		n, it.sub = call(it.at, "I", r.expression(sizes[0], it.at)), nil
	}
	return r.scripts(n, it)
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
		value, n.sup = call(at, "diff", head, args[0], number(at, strconv.Itoa(primes))), n.sup[primes:]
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
	arg := r.operand(c)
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
