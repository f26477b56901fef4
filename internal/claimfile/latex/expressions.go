package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A reader turns items into expressions. Its methods stop with [tex.Fail] at what they cannot read.
type reader struct {
	scope  *scope
	params []*symbol
	// spellings is shared by the formulas of a claim.
	spellings map[string][2]string
	missed    []missed
	// missing names the files that may have had an unknown command.
	missing []string
	// unsized are the vectors of ones whose length is still to be found.
	unsized []*node
	// work is what is left of it, and means counts the expectations around what is being read.
	work, depth, means int
}

// A cursor is the rest of a list, with the place of what came before.
type cursor struct {
	items
	at tex.Place
}

func (c *cursor) take() item {
	it := c.first()
	if len(c.items) > 0 {
		c.items, c.at = c.items[1:], it.at
	}
	return it
}

func (c *cursor) ended() bool { return len(c.items) == 0 }

func cursorOn(s items, at tex.Place) *cursor {
	s, fault := s.withBars()
	if fault != nil {
		panic(fault)
	}
	return &cursor{s, at}
}

// expression reads a whole list. The place is for one that is empty.
func (r *reader) expression(s items, at tex.Place) *node {
	c := cursorOn(s, at)
	n := r.sum(c)
	if !c.ended() {
		r.refuse(c.first())
	}
	return n
}

// advice is for signs that cannot be checked.
var advice = map[string]string{
	"≈": "state the error, with O(…) or a limit", "∝": "state the constant", "∼": "a law goes on a random line; for a ∼ b check that a/b tends to 1",
	"≲": "state it with exists C", "≳": "state it with exists C", "≍": "state it with \\Theta", "≪": "state it with o(…)", "≫": "state it with o(…)",
	"±": "check each sign by itself", "∓": "check each sign by itself", "⇔": "check each direction by itself, with its premise on an assume line",
	"…": "write it with \\sum or \\prod", "⋯": "write it with \\sum or \\prod", "⋮": "define the array with let", "⋱": "define the array with let",
	",": "write a decimal with a point, and each relation with both of its sides",
}

func (r *reader) refuse(it item) {
	suggestion := "write this step on a check line of its own, in the plain notation"
	switch {
	case it.kind == unreadable && !strings.Contains(it.text, " "):
		if suggestion = `define it with \newcommand`; len(r.missing) > 0 {
			suggestion += ", or supply what could not be found: " + strings.Join(r.missing, ", ")
		}
		tex.Fail(it.at, suggestion, "unknown command %s", it.text)
	case it.kind == prose:
		tex.Fail(it.at, suggestion, "cannot read the words %q", it.text)
	case it.kind == sign && closers[it.text] != "":
		tex.Fail(it.at, "add "+closers[it.text], "this %s is never closed", it.text)
	case it.is(")", "]", "}", "⟩", "⌋", "⌉"):
		tex.Fail(it.at, "remove it, or add the opening bracket", "this %s closes nothing", it.text)
	case it.kind == sign && advice[it.text] != "":
		suggestion = advice[it.text]
	case it.kind == grid:
		it = item{at: it.at, text: "the environment " + it.text}
	case it.kind == newRow || it.kind == newCell:
		it = item{at: it.at, text: "a break"}
	}
	tex.Fail(it.at, suggestion, "cannot read %s here", brief(it.bare()))
}

var additions = map[string]string{"+": "+", "-": "-", "⊕": ".+", "⊖": ".-"}

func (it item) adds() bool { return it.kind == sign && additions[it.text] != "" && !it.hasScripts() }

func (r *reader) sum(c *cursor) *node {
	if n := r.extreme(c); n != nil {
		return n
	}
	r.writeOutDots(c)
	refuseLooseBar(c.items)
	if at := slices.IndexFunc(c.items, func(it item) bool { return it.isWord("mod", "bmod") && !it.isSpelt }); at > 0 && (c.items[at].text == "mod" || c.items[:at].has(item.adds)) {
		tex.Fail(c.items[at].at, `write (a + b) \bmod n for a remainder`, "cannot tell how far this mod reaches")
	}
	n := r.term(c)
	for c.first().adds() {
		op := c.take()
		n = addition(op, n, r.term(c))
	}
	return n
}

func addition(op item, a, b *node) *node {
	n := infix(op.at, a, additions[op.text], b)
	if op.is("+", "-") {
		return n
	}
	return opened(n, func(of typeOf) *node {
		first, _ := of(a)
		if second, _ := of(b); first.Class != syntax.Scalar && second.Class != syntax.Scalar {
			tex.Fail(op.at, "write a direct sum as a block matrix", "cannot read %s between two arrays", op.text)
		}
		return n
	})
}

// extreme reads a ∨ b or a ∧ b, if that is what follows. These have no agreed rank beside other signs.
func (r *reader) extreme(c *cursor) *node {
	parts, signs := c.split(func(it item) bool { return it.is("∨", "∧") })
	if len(signs) == 0 {
		return nil
	}
	var args []*node
	for _, part := range parts {
		operand := &cursor{part, signs[0].at}
		if args = append(args, r.factor(operand)); !operand.ended() || part.first().is(largeSigns...) || signs.has(func(it item) bool { return it.text != signs[0].text }) {
			tex.Fail(signs[0].at, "put each operand of "+signs[0].text+" in brackets", "cannot tell how far %s reaches", signs[0].text)
		}
	}
	c.items = nil
	return call(placeOf(args[0]), map[string]string{"∨": "max", "∧": "min"}[signs[0].text], args...)
}

// A part is a factor of a term.
type part struct {
	// op is the sign before it, and has no text where it just follows the last.
	op item
	*node
	// first is its first item, and rest what follows it.
	first item
	rest  cursor
}

func (r *reader) term(c *cursor) *node { return r.product(r.parts(c)) }

func (it item) startsFactor() bool {
	if it.kind == sign {
		return it.is(largeSigns...) || it.is("∇", "∂", "∞", "√")
	}
	return it.kind != prose && it.kind != newRow && it.kind != newCell && (!it.isWord("mod", "bmod") || it.isSpelt)
}

// parts reads the factors of a term.
func (r *reader) parts(c *cursor) (parts []part) {
	if end := slices.IndexFunc(c.items, func(it item) bool { return it.isEvaluation() || it.adds() }); end > 0 && c.items[end].isEvaluation() {
		bar := c.items[end]
		c.items = slices.Concat(items{{kind: fenced, at: c.first().at, closer: "|", inner: c.items[:end], sub: bar.sub, sup: bar.sup}}, c.items[end+1:])
	}
	for op := (item{}); ; {
		first := c.first()
		var n *node
		switch {
		case op.is("/", "÷"):
			n = r.operand(c)
		case len(parts) == 0 || op.text != "":
			n = r.signed(c)
		default:
			r.refuseNeighbours(parts[len(parts)-1], first)
			n = r.factor(c)
		}
		parts = append(parts, part{op, n, first, *c})
		switch next := c.first(); {
		case next.is(productSigns...) && !next.hasScripts() || next.isWord("bmod"):
			op = c.take()
		case next.startsFactor():
			op = item{at: next.at}
		default:
			return parts
		}
	}
}

func (r *reader) signed(c *cursor) *node {
	var signs items
	for c.first().is("+", "-") && !c.first().hasScripts() && len(signs) < tex.MaxDepth {
		signs = append(signs, c.take())
	}
	n := r.factor(c)
	for _, sign := range slices.Backward(signs) {
		if sign.is("-") {
			n = prefix(sign.at, "-", n)
		}
	}
	return n
}

// refuseNeighbours stops at factors that may not be meant as a product.
func (r *reader) refuseNeighbours(last part, next item) {
	isNumber := func(s items) bool { return s.only().kind == digits && !s[0].hasScripts() }
	before, isIndex := last.first, isNumber(next.inner) || next.inner.only().kind == letter && !next.inner[0].hasScripts()
	switch {
	case next.kind == digits && next.font == "" && (isNumber(items{before}) && before.font == "" && (next.gap < thin || !next.hasScripts()) ||
		next.gap == touching && !next.hasScripts() && before.sup.last().kind == digits):
		tex.Fail(next.at, `put a script of several digits in braces, and \cdot between numbers`, "the number %s follows another", next.text)
	case next.kind == fraction && isNumber(next.inner) && isNumber(next.second) && before.kind == digits && !before.hasScripts() && next.gap < thin:
		part := r.factor(&cursor{items{next}, next.at})
		ambiguous(next.at, `write + or \cdot between them`, infix(next.at, last.node, "+", part), infix(next.at, last.node, "*", part))
	case next.opensWith("(") && next.inner.has(item.isRelation):
		tex.Fail(next.at, `write \mathbf{1}\{…\} for an indicator, and \quad before a remark`, "cannot multiply by the condition %s", brief(next))
	case next.opensWith("[") && before.kind == letter && last.Kind == syntax.Name && next.gap < thin && isIndex:
		ambiguous(next.at, "write a subscript for an entry", inWords("the entry "+last.Text+next.String()), inWords("a product"))
	}
}

var entrywise = map[string]string{"⊗": "⊗", "⊙": ".*", "∘": ".*", "⊘": "./"}

// product joins the factors of a term. Those that stand side by side hold together more tightly than any sign.
func (r *reader) product(parts []part) *node {
	at := slices.IndexFunc(parts[1:], func(p part) bool { return entrywise[p.op.text] != "" || p.op.kind == word }) + 1
	if at == 0 {
		return dotted(parts)
	}
	op := parts[at].op
	var n *node
	for start, end := 0, 1; start < len(parts); start, end = end, end+1 {
		for end < len(parts) && parts[end].op.text == "" {
			end++
		}
		switch operand := dotted(parts[start:end]); {
		case start == 0:
			n = operand
		case parts[start].op.text != op.text:
			tex.Fail(op.at, addBrackets, "cannot tell whether %s or %s comes first", op.text, parts[start].op.text)
		case op.kind == word:
			n = call(placeOf(n), "mod", n, operand)
		default:
			n = infix(op.at, n, entrywise[op.text], operand)
		}
	}
	return n
}

// chained multiplies and divides from left to right.
func chained(parts []part) *node {
	n := parts[0].node
	for _, p := range parts[1:] {
		if p.op.is("/", "÷") {
			n = infix(p.op.at, n, "/", p.node)
		} else {
			n = infix(p.op.at, n, "*", p.node)
		}
	}
	return n
}

// dotted is [chained], unless a dot stands between two vectors.
func dotted(parts []part) *node {
	for i, p := range parts[:len(parts)-1] {
		if i > 0 && p.op.is("/", "÷") && parts[i+1].op.text == "" {
			ambiguous(p.op.at, `write \frac, or add brackets`, infix(p.op.at, group(chained(parts[:i+1])), "*", chained(parts[i+1:])),
				infix(p.op.at, chained(parts[:i]), "/", chained(parts[i:])))
		}
	}
	n := chained(parts)
	if !slices.ContainsFunc(parts[1:], func(p part) bool { return p.op.is("·") }) || len(parts) > 50 {
		return n
	}
	return opened(n, func(of typeOf) *node {
		if _, multiplies := of(n); multiplies {
			return n
		}
		for i, p := range parts {
			if i > 0 && p.op.is("·") {
				inner := call(placeOf(n), "dot", chained(parts[:i]), chained(parts[i:]))
				left, _ := of(inner.Args[1])
				if _, fits := of(inner); fits && left.Class == syntax.Vector {
					return inner
				}
			}
		}
		return nil
	})
}
