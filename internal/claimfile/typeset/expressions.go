package typeset

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
)

// write typesets a value or a condition.
func (c *Claim) write(n *syntax.Node) piece {
	switch n.Kind {
	case syntax.Number:
		return number(n.Text)
	case syntax.Name:
		return c.name(n.Text)
	case syntax.Group:
		return c.write(n.Args[0])
	case syntax.Prefix:
		if n.Text == "not" {
			return join(negation, `\neg @`, c.write(n.Args[0]).atLeast(applied))
		}
		operand := c.value(n.Args[0]).following(applied)
		return join(product, n.Text+"@", operand)
	case syntax.Postfix:
		if n.Text == "!" {
			return join(applied, "@!", c.value(n.Args[0]).atLeast(lowered))
		}
		return c.value(n.Args[0]).power(`\top`)
	case syntax.Infix:
		return c.infix(n)
	case syntax.Call:
		return c.call(n)
	case syntax.Index:
		return c.index(n)
	case syntax.Matrix:
		return c.matrix(n)
	case syntax.Set:
		return separated(", ", c.values(n.Args)).between(`\{`, `\}`)
	case syntax.Row, syntax.Whole:
	}
	return symbol(":")
}

// value writes a condition as the 1 or 0 that it is in arithmetic.
func (c *Claim) value(n *syntax.Node) piece {
	p := c.write(n)
	if p.level <= relation {
		return join(applied, `\mathbf{1}@`, p.between(`\{`, `\}`))
	}
	return p
}

func (c *Claim) values(nodes []*syntax.Node) []piece { return each(nodes, c.value) }

// small writes a script, or a part of a fraction.
func (c *Claim) small(write func() piece) piece {
	c.cramped++
	defer func() { c.cramped-- }()
	return write()
}

func (c *Claim) script(n *syntax.Node) string { return c.small(func() piece { return c.value(n) }).tex }

func number(text string) piece {
	digits, exponent, isScientific := strings.Cut(strings.ToLower(text), "e")
	if strings.HasPrefix(digits, ".") {
		digits = "0" + digits
	}
	if !isScientific {
		return symbol(digits)
	}
	power, _ := strconv.Atoi(exponent) // the checker has read it
	ten := symbol("10").power(strconv.Itoa(power))
	if digits == "1" {
		return ten
	}
	return join(product, digits+` \cdot @`, ten)
}

func (c *Claim) name(name string) piece {
	if !c.declares(name) && strings.EqualFold(name, "inf") {
		return symbol(`\infty`)
	}
	switch tex := cmp.Or(c.symbols[name], formula.Name(name)); {
	case strings.Contains(tex, "^{"):
		return piece{tex: tex, level: raised}
	case strings.Contains(tex, "_{"):
		return piece{tex: tex, level: lowered}
	default:
		return symbol(tex)
	}
}

var relations = map[string]string{
	"==": "=", "!=": `\ne`, "<": "<", "<=": `\le`, ">": ">", ">=": `\ge`, "⪯": `\preceq`, "⪰": `\succeq`, "≺": `\prec`, "≻": `\succ`,
}

func (c *Claim) infix(n *syntax.Node) piece {
	a, b := n.Args[0], n.Args[1]
	switch n.Text {
	case "->":
		return join(limit, `@ \to @`, c.value(a), c.value(b))
	case "or":
		return join(disjunction, `@ \text{ or } @`, c.connected(a, "or"), c.write(b).atLeast(negation))
	case "and":
		return join(conjunction, `@ \text{ and } @`, c.connected(a, "and"), c.write(b).atLeast(negation))
	case "..":
		return c.domain(n)
	case "+", "-", ".+", ".-":
		return c.sum(n)
	case "/":
		return c.quotient(a, b)
	case "^":
		return c.power(a, b)
	case "*", "·":
		if n.Inner {
			return c.innerProduct(a, b)
		}
		return times(c.factor(a), c.right(b))
	case `\`:
		if shape := c.meanings[a].Shape; shape.Rows != nil && shape.Rows.Print != shape.Cols.Print {
			return times(c.pseudoinverse(a), c.value(b))
		}
		return times(c.value(a).power("-1"), c.value(b))
	case "⊗":
		return c.binary(`\otimes`, a, b)
	case ".*", "./", ".^":
		return c.entrywise(n)
	}
	if n.All {
		c.gloss("a comparison of vectors is one of every entry")
	}
	left := c.value
	if a.IsComparison() { // a chain
		left = c.write
	}
	return join(relation, "@ "+relations[n.Text]+" @", left(a), c.value(b))
}

// connected brackets an "and" beside an "or", which few readers are sure of.
func (c *Claim) connected(n *syntax.Node, connective string) piece {
	if n.Is(connective) {
		return c.write(n)
	}
	return c.write(n).atLeast(negation)
}

func (c *Claim) sum(n *syntax.Node) piece {
	a, b := n.Args[0], n.Args[1]
	sign, dotted := strings.CutPrefix(n.Text, ".")
	if dotted && (c.isMatrix(a) && c.isNumber(b) || c.isNumber(a) && c.isMatrix(b)) {
		sign = map[string]string{"+": `\oplus`, "-": `\ominus`}[sign]
		c.gloss(math(sign) + " pairs a number with every entry")
	}
	right := c.value(b)
	if right.level == reaching {
		right = c.right(b)
	}
	if right.level == reaching {
		return join(reaching, "@ "+sign+" @", c.value(a).atLeast(sum), right.following(reaching))
	}
	return join(sum, "@ "+sign+" @", c.value(a).atLeast(sum), right.following(slashed))
}

// right writes a right operand. One that only ends in a ∑ or a max needs the brackets that those alone do not.
func (c *Claim) right(n *syntax.Node) piece {
	for n.Kind == syntax.Group {
		n = n.Args[0]
	}
	p := c.value(n)
	if n.Kind == syntax.Infix && (p.level == reaching || p.level == open) {
		return p.bracketed()
	}
	return p
}

// factor writes the left one of a product.
func (c *Claim) factor(n *syntax.Node) piece {
	p := c.value(n)
	// Before a bracket, these would read as a rate, an expectation or a special function.
	for _, name := range []string{"O", "o", "E", "P", `\Omega`, `\Theta`, `\Gamma`, `\Phi`} {
		if p.tex == name || strings.HasSuffix(p.tex, " "+name) {
			p.tex += mayBeCalled
		}
	}
	return p
}

// mayBeCalled marks the end of such a factor, until [times] has seen what follows.
const mayBeCalled = "{}"

func times(a, b piece) piece {
	var callable bool
	a.tex, callable = strings.CutSuffix(a.tex, mayBeCalled)
	if a = a.atLeast(product); b.level != open {
		b = b.following(applied)
	}
	isDigit := func(char byte) bool { return '0' <= char && char <= '9' }
	startsWith := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(b.tex, prefix) })
	}
	gap := " "
	switch {
	case isDigit(b.tex[0]), isDigit(a.tex[len(a.tex)-1]) && startsWith(`\frac`), callable && startsWith("(", `\left`, "["):
		gap = ` \cdot `
	case startsWith(`\mathit`, `\mathbf`) || strings.HasPrefix(a.tex[strings.LastIndexByte(a.tex, ' ')+1:], `\mathit`):
		gap = `\, `
	}
	return join(min(b.level, product), "@"+gap+"@", a, b)
}

// binary writes a product that has a sign of its own. It takes no others without brackets, since there is no agreed order.
func (c *Claim) binary(sign string, a, b *syntax.Node) piece {
	return join(slashed, "@ "+sign+" @", c.value(a).atLeast(applied), c.value(b).following(applied))
}

func (c *Claim) quotient(a, b *syntax.Node) piece {
	above, below := c.small(func() piece { return c.value(a) }), c.small(func() piece { return c.value(b) })
	if c.cramped > 0 || len(above.tex) > longestFraction || len(below.tex) > longestFraction {
		return join(slashed, "@/@", above.atLeast(product), below.following(applied))
	}
	return join(applied, `\frac{@}{@}`, above, below).heightened()
}

// longestFraction bounds the TeX above or below a bar, since a line cannot break there.
const longestFraction = 110

func (c *Claim) power(a, b *syntax.Node) piece {
	exponent := c.script(b)
	if exponent == "T" && !c.isNumber(a) {
		exponent = "(T)" // and no transpose
	}
	entry := a
	for entry.Kind == syntax.Group {
		entry = entry.Args[0]
	}
	if entry.Kind == syntax.Index && len(entry.Args) == 3 && strings.Trim(exponent, "0123456789.") != "" { // and no entry of a power
		return c.value(a).bracketed().power(exponent)
	}
	return c.value(a).power(exponent)
}

func (c *Claim) entrywise(n *syntax.Node) piece {
	a, b := n.Args[0], n.Args[1]
	switch {
	case n.Is(".*") && (c.isNumber(a) || c.isNumber(b)):
		return times(c.factor(a), c.value(b))
	case n.Is("./") && c.isNumber(b):
		return c.quotient(a, b)
	case c.isNumber(a) && c.isNumber(b):
		return c.power(a, b)
	case n.Is(".*"):
		c.gloss(`$\odot$ multiplies entry by entry`)
		return c.binary(`\odot`, a, b)
	case n.Is("./"):
		c.gloss(`$\oslash$ divides entry by entry`)
		return c.binary(`\oslash`, a, b)
	}
	c.gloss(`a power marked $\circ$ is taken entry by entry`)
	return c.value(a).power(`\circ ` + c.small(func() piece { return c.value(b).following(applied) }).tex)
}

func (c *Claim) innerProduct(a, b *syntax.Node) piece {
	return join(limit, "@, @", c.value(a), c.value(b)).between(`\langle `, `\rangle `).trimmed()
}

func (p piece) trimmed() piece {
	p.tex = strings.TrimSpace(p.tex)
	return p
}

func (c *Claim) pseudoinverse(n *syntax.Node) piece {
	c.gloss(`$\dagger$ marks the pseudoinverse`)
	return c.value(n).power(`\dagger`)
}

func (c *Claim) index(n *syntax.Node) piece {
	if c.isExpectation(n) {
		return c.expectation(n)
	}
	indices := c.small(func() piece {
		return separated(",", each(n.Args[1:], func(index *syntax.Node) piece {
			if index.Is("..") {
				return join(limit, "@:@", c.value(index.Args[0]), c.value(index.Args[1]))
			}
			return c.value(index)
		}))
	})
	base := c.value(n.Args[0])
	entry := base.subscript(indices.tex)
	if n.Args[0].Kind == syntax.Name && len(n.Args) == 2 && n.Args[1].Args == nil && c.isTaken(entry.tex) { // x[0] beside x0
		return base.bracketed().subscript(indices.tex)
	}
	return entry
}

func (c *Claim) matrix(n *syntax.Node) piece {
	if len(n.Clauses) > 0 {
		return c.value(n.Args[0].Args[0]).between("[", "]").subscript(c.small(func() piece { return separated(`,\, `, c.clauses(n.Clauses)) }).tex)
	}
	rows := each(n.Args, func(row *syntax.Node) piece { return separated(" & ", c.values(row.Args)) })
	return join(atom, `\begin{pmatrix} @ \end{pmatrix}`, separated(` \\ `, rows)).heightened()
}
