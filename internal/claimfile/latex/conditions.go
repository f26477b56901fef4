package latex

import (
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// isCondition reports whether a list has a relation, by itself or in brackets that a connective joins.
func (s items) isCondition() bool {
	if s.has(item.isRelation) || s.has(item.isConnective) && s.has(func(it item) bool { return it.kind == prose }) || s.first().is("¬") {
		return true
	}
	return s.has(func(it item) bool { return it.isBracket() && it.inner.isCondition() }) &&
		!s.has(func(it item) bool { return !it.isBracket() && !it.isConnective() && !it.is(",") }) && (len(s) == 1 || s.has(item.isConnective) || s.has(item.isPunctuation))
}

func (it item) isOr() bool { return it.is("∨", "∪") || it.kind == prose && it.text == "or" }

func (it item) isAnd() bool { return it.is("∧", "∩") || it.kind == prose && it.text == "and" }

func (it item) isConnective() bool { return it.isOr() || it.isAnd() }

// value reads an expression or a condition.
func (r *reader) value(s items, at tex.Place) *node {
	if s.isCondition() {
		return r.condition(s, at)
	}
	return r.expression(s, at)
}

func (r *reader) condition(s items, at tex.Place) *node {
	parts, signs := s.split(func(it item) bool { return it.isConnective() || it.is(",") })
	// In x ∨ y > 0 the sign is a maximum.
	if len(signs) == 0 || signs.has(func(it item) bool { return it.is("∨", "∧") }) && slices.ContainsFunc(parts, func(part items) bool { return !part.isCondition() }) {
		return r.clause(s, at)
	}
	op := "and"
	if signs.has(item.isOr) {
		if op = "or"; signs.has(func(it item) bool { return !it.isOr() }) {
			tex.Fail(signs[0].at, addBrackets, `cannot tell whether "and" or "or" comes first`)
		}
	}
	var n *node
	for i, part := range parts {
		if len(part) == 0 && i > 0 && i < len(signs) { // a, and b
			continue
		}
		// In "a, b > 0" the relation is said of both.
		if next := slices.IndexFunc(parts[i:], items.isCondition); next > 0 && part.only().isSymbol() && !signs[i:i+next].has(item.isConnective) {
			if shared := parts[i+next]; shared.first().isSymbol() && shared[1:].first().isRelation() && (i == 0 || !parts[i-1].isCondition()) {
				part = slices.Concat(part, shared[1:])
			}
		}
		if next := r.clause(part, at); n == nil {
			n = next
		} else {
			n = infix(signs[i-1].at, n, op, next)
		}
	}
	return n
}

// clause reads a chain of relations, a negation, or a condition in brackets.
func (r *reader) clause(s items, at tex.Place) *node {
	sides, signs := s.split(item.isRelation)
	switch {
	case s.first().is("¬") && (len(signs) == 0 || s.has(item.isConnective)):
		return prefix(s[0].at, "not", r.clause(s[1:], s[0].at))
	case s.only().isBracket() && s[0].inner.isCondition() && !s[0].hasScripts():
		return r.condition(s[0].inner, s[0].at)
	case len(signs) == 0:
		return r.expression(s, at)
	}
	left := r.expression(sides[0], signs[0].at)
	var n *node
	for i, sign := range signs {
		if sign.is("∈", "∉") && len(signs) == 1 {
			return r.membership(left, sign, sides[1])
		}
		right := r.expression(sides[i+1], sign.at)
		if link := infix(sign.at, left, r.relation(sign), right); n == nil {
			n = link
		} else {
			link.Args[0], n = n, link
		}
		left = right
	}
	return n
}

var relations = map[string]string{
	"=": "==", ":=": "==", "=:": "==", "≜": "==", "≐": "==", "≡": "==", "≠": "!=", "<": "<", ">": ">", "≤": "<=", "≥": ">=",
	"≺": "≺", "≻": "≻", "⪯": "⪯", "⪰": "⪰",
}

// remark returns what is written above or beside a sign, in lower case and without dots or spaces.
func (it item) remark() string {
	return strings.ToLower(strings.NewReplacer(".", "", " ", "").Replace(slices.Concat(it.second, it.sub, it.sup).String()))
}

var inLaw = strings.Fields("d l w law dist distr indistribution")

func (r *reader) relation(sign item) string {
	switch remark := sign.remark(); {
	case relations[sign.text] == "":
		r.refuse(sign)
	case slices.Contains(inLaw, remark) && sign.is("=") || remark == "st":
		tex.Fail(sign.at, "compare the means of functions of both sides; a step's label goes in brackets", "cannot check a relation in law")
	case remark == "!" || remark == "set":
		tex.Fail(sign.at, "put it on an assume line", "this equation is one to be solved")
	case strings.HasSuffix(remark, "→∞") || sign.hasScripts() && !strings.HasPrefix(remark, "(") && remark != "def":
		tex.Fail(sign.at, "write the plain relation, or a limit", "cannot read %s with %s", sign.text, remark)
	}
	return relations[sign.text]
}

// membership reads x ∈ [a, b] or x ∈ {a, b}.
func (r *reader) membership(x *node, sign item, set items) (n *node) {
	at := sign.at
	x.Walk(func(*node) { r.spend(len(set)+len(set.first().inner), at) }) // it is written once for each test
	switch source, written := r.set(set, at), set.only(); {
	case sourceName(source) == "positive" && written.opensWith("("):
		n = infix(at, x, ">", number(at, "0"))
	case written.opensWith("(", "[") && sourceName(source) == "real":
		ends := map[bool]string{true: "<", false: "<="}
		below, above := infix(at, source.Args[1], ends[written.text == "("], x), infix(at, x, ends[written.closer == ")"], source.Args[2])
		switch n = infix(at, below, "and", above); {
		case mentionsInfinity(source.Args[1]):
			n = above
		case mentionsInfinity(source.Args[2]):
			n = below
		}
	case source.Kind == syntax.Set:
		n = infix(at, x, "==", source.Args[0])
		for _, member := range source.Args[1:] {
			n = infix(at, n, "or", infix(at, x, "==", member))
		}
	case source.Is("..") || sourceName(source) == "real" && source.Kind == syntax.Call:
		low, high := source.Args[len(source.Args)-2], source.Args[len(source.Args)-1]
		if n = infix(at, low, "<=", x); !mentionsInfinity(high) {
			n = infix(at, n, "and", infix(at, x, "<=", high))
		}
		if source.Is("..") {
			n = infix(at, n, "and", infix(at, x, "==", call(at, "floor", x)))
		}
	case len(r.missed) > 0 && source.Kind == syntax.Name && !source.Unshadowed:
		return source
	default:
		tex.Fail(at, "declare it on a for line", "cannot test membership of %s", brief(set))
	}
	if sign.is("∉") {
		return prefix(at, "not", n)
	}
	return n
}

func mentionsInfinity(n *node) (found bool) {
	n.Walk(func(part *node) { found = found || part.Unshadowed && part.Text == "inf" })
	return found
}

// isSuccessor reports whether b is written as the whole number after a.
func isSuccessor(a, b items) bool {
	if first, err := strconv.Atoi(a.String()); err == nil {
		return b.String() == strconv.Itoa(first+1)
	}
	return len(b) == len(a)+2 && b[:len(a)].same(a) && b[len(a)].is("+") && b.last().text == "1"
}

// enumeration reads 1, 2, …, n, if the list is of that form.
func (r *reader) enumeration(s items, at tex.Place) *node {
	members := s.splitAt(",")
	dots := slices.IndexFunc(members, func(member items) bool { return member.only().isDots() })
	if dots < 1 {
		return nil
	}
	for i := 1; i < dots; i++ {
		if !isSuccessor(members[i-1], members[i]) {
			tex.Fail(members[dots][0].at, "count by steps of one", "cannot tell how this list goes on")
		}
	}
	last := builtinName(at, "inf")
	if dots+1 < len(members) {
		last = r.expression(members[len(members)-1], at)
	}
	return infix(at, r.expression(members[0], at), "..", last)
}

// set reads a domain.
func (r *reader) set(s items, at tex.Place) *node {
	it := s.first()
	members := it.inner.splitAt(",")
	meaning, _ := r.find(it)
	switch {
	case meaning != nil && meaning.isSet && len(s) == 1:
		return meaning.domain
	case it.font == "operatorname" && len(s) == 1:
		return builtinName(it.at, it.text)
	case it.font == "operatorname" && len(s) == 2 && s[1].opensWith("("):
		return call(it.at, it.text, r.values(s[1].inner.splitAt(","), it.at)...)
	case len(s) != 1:
		if n := r.enumeration(s, at); n != nil {
			return n
		}
	case it.isLetter("R") && it.font == "mathbb":
		return r.reals(it)
	case it.isLetter("N") && it.font == "mathbb":
		return naturals(it)
	case it.opensWith("[") && len(members) == 1 && !it.hasScripts():
		return infix(it.at, number(it.at, "1"), "..", r.expression(it.inner, it.at))
	case it.opensWith("[", "(") && len(members) == 2 && len(it.sub) == 0:
		if len(it.sup) > 0 {
			return call(it.at, "box", r.values([]items{it.sup, members[0], members[1]}, it.at)...)
		}
		if it.text == "(" && members[0].String() == "0" && members[1].only().is("∞") {
			return builtinName(it.at, "positive")
		}
		return call(it.at, "real", r.values(members, it.at)...)
	case it.opensWith("{") && !it.hasScripts():
		if n := r.enumeration(it.inner, it.at); n != nil {
			return n
		} else if first := it.inner.first(); first.is("±") && len(members) == 1 {
			members = []items{slices.Concat(items{{at: first.at, text: "-"}}, it.inner[1:]), it.inner[1:]}
		}
		return &node{Kind: syntax.Set, At: syntax.Pos(it.at), Args: r.values(members, it.at)}
	case meaning != nil:
		return r.expression(s, at)
	case it.isSymbol() && it.font != "mathbb":
		return name(it.at, r.undeclared(it, false).name)
	}
	tex.Fail(at, `write [a, b], \{1, \dots, n\} or \mathbb{R}^n, or name the domain as in let $S$ = 1..n`, "cannot read the set %s", brief(s))
	return nil
}

func (r *reader) values(parts []items, at tex.Place) (nodes []*node) {
	for _, part := range parts {
		nodes = append(nodes, r.value(part, at))
	}
	return nodes
}

func (r *reader) reals(it item) *node {
	sizes := it.sup.splitAt("×")
	switch script := strings.ReplaceAll(it.sub.String()+it.sup.String(), " ", ""); {
	case script == "":
		return builtinName(it.at, "real")
	case slices.Contains([]string{"+", "++", ">0", "≥0"}, script):
		return builtinName(it.at, "positive")
	case len(it.sub) > 0 || len(sizes) > 2:
		r.refuse(item{at: it.at, text: it.String()})
	case len(sizes) == 2:
		return call(it.at, "matrix", r.values(sizes, it.at)...)
	}
	return call(it.at, "vector", r.expression(it.sup, it.at))
}

func naturals(it item) *node {
	first := map[string]string{"0": "0", "≥0": "0", "+": "1", "*": "1", ">0": "1", "≥1": "1"}[strings.ReplaceAll(it.sub.String()+it.sup.String(), " ", "")]
	if first == "" {
		ambiguous(it.at, "write the first member", inWords("0..inf"), inWords("1..inf"))
	}
	return infix(it.at, number(it.at, first), "..", builtinName(it.at, "inf"))
}
