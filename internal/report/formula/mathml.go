package formula

import (
	"html"
	"slices"
	"strings"
	"unicode/utf8"
)

// mathML writes a formula as a run of math elements, cut after its outer operators: browsers
// break lines between elements, and never within one.
func mathML(formula row) string {
	// A short piece stays whole, and a long one is cut even inside a bracket.
	const short, long = 7, 16
	var out strings.Builder
	nodes := grown(formula.solid())
	depth, length := 0, 0
	out.WriteString("<math>")
	for i, n := range nodes {
		out.WriteString(inRow(nodes, i, false))
		depth, length = depth+depthChange(n), length+utf8.RuneCountInString(plain(n))
		atOperator := !classOf(n).isOperand() && !isSign(nodes, i)
		betweenFactors := i+1 < len(nodes) && classOf(n) == closing && classOf(nodes[i+1]).isOperand() && classOf(nodes[i+1]) != closing
		if i+2 < len(nodes) && ((atOperator && (length > long || (depth <= 0 && length > short))) || (betweenFactors && length > long)) {
			out.WriteString("</math><wbr><math>")
			length = 0
		}
	}
	return out.String() + "</math>"
}

// grown lets the brackets around a lone fraction grow with it.
func grown(nodes row) row {
	var out row
	for _, n := range nodes {
		last := len(out) - 1
		if last < 1 || classOf(n) != closing || !isQuotient(out[last]) || classOf(out[last-1]) != opening {
			out = append(out, n)
			continue
		}
		f := fenced{left: plain(out[last-1]), right: plain(n), body: row{out[last]}}
		if s, isScripted := n.(scripted); isScripted {
			f.right = plain(s.base)
			out = append(out[:last-1], scripted{f, s.sub, s.sup})
		} else {
			out = append(out[:last-1], f)
		}
	}
	return out
}

// isSign reports whether a binary operator has no left operand.
func isSign(nodes row, i int) bool {
	if classOf(nodes[i]) != binary {
		return false
	}
	return i == 0 || slices.Contains([]class{binary, relation, separator, opening, large}, classOf(nodes[i-1]))
}

// inRow writes one node of a row, spaced for its neighbours. Scripts are set tight, as in TeX.
func inRow(nodes row, i int, tight bool) string {
	const thinSpace = `<mspace width=".17em"/>`
	n := nodes[i]
	text := element(n, tight || isSign(nodes, i))
	if classOf(n) != function || tight {
		return text
	}
	if i > 0 && classOf(nodes[i-1]).isOperand() && classOf(nodes[i-1]) != opening && plain(nodes[i-1]) != "/" {
		text = thinSpace + text
	}
	if i+1 < len(nodes) && classOf(nodes[i+1]).isOperand() && depthChange(nodes[i+1]) == 0 {
		text += thinSpace
	}
	return text
}

func tag(name, content string) string { return "<" + name + ">" + content + "</" + name + ">" }

// element writes a node as exactly one MathML element.
func element(n node, tight bool) string {
	switch n := n.(type) {
	case token:
		return tokenElement(n, tight)
	case row:
		nodes := grown(n.solid())
		if len(nodes) == 1 {
			return element(nodes[0], tight)
		}
		var content strings.Builder
		for i := range nodes {
			content.WriteString(inRow(nodes, i, tight))
		}
		return tag("mrow", content.String())
	case scripted:
		base := element(n.base, tight)
		switch primes := plain(n.sup); {
		case n.sub == nil && primes != "" && strings.Trim(primes, "′″") == "":
			return tag("mrow", base+element(n.sup, true)) // the font's primes are raised already
		case n.sup == nil:
			return tag("msub", base+element(n.sub, true))
		case n.sub == nil:
			return tag("msup", base+element(n.sup, true))
		}
		return tag("msubsup", base+element(n.sub, true)+element(n.sup, true))
	case fraction:
		parts := element(n.above, tight) + element(n.below, tight)
		if n.isBinomial {
			return tag("mrow", `<mo>(</mo><mfrac linethickness="0">`+parts+"</mfrac><mo>)</mo>")
		}
		return tag("mfrac", parts)
	case root:
		return tag("msqrt", element(n.radicand, tight))
	case accented:
		return `<mover accent="true">` + element(n.base, tight) + `<mo stretchy="false">` + spacingAccents[n.mark] + "</mo></mover>"
	case fenced:
		return tag("mrow", tag("mo", html.EscapeString(n.left))+element(n.body, tight)+tag("mo", html.EscapeString(n.right)))
	case grid:
		return gridElement(n, tight)
	}
	return ""
}

func gridElement(g grid, tight bool) string {
	var rows strings.Builder
	for _, cells := range g.cells {
		rows.WriteString("<mtr>")
		for _, cell := range cells {
			rows.WriteString(tag("mtd", element(cell, tight)))
		}
		rows.WriteString("</mtr>")
	}
	table := `<mtable class="` + g.name + `">` + rows.String() + "</mtable>"
	if fences, isFenced := gridFences[g.name]; isFenced {
		return tag("mrow", tag("mo", fences[0])+table+tag("mo", fences[1]))
	}
	return table
}

func tokenElement(t token, tight bool) string {
	text := html.EscapeString(t.text)
	switch t.class {
	case variable, function:
		return tag("mi", text)
	case upright:
		return `<mi mathvariant="normal">` + text + "</mi>"
	case italic:
		return `<mi class="word">` + text + "</mi>"
	case number:
		return tag("mn", text)
	case words:
		return tag("mtext", strings.ReplaceAll(text, " ", "\u00a0"))
	case gap:
		return `<mspace width="` + text + `"/>`
	case opening, closing:
		if t.text == "|" || t.text == "‖" {
			break // a browser would space it as a relation
		}
		return `<mo stretchy="false">` + text + "</mo>"
	case large:
		return tag("mo", text)
	}
	if tight || t.class.isOperand() {
		return `<mo stretchy="false" lspace="0" rspace="0">` + text + "</mo>"
	}
	if t.text == "|" {
		return `<mo form="infix" stretchy="false">|</mo>`
	}
	return tag("mo", text)
}
