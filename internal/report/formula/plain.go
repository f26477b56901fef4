package formula

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// plain writes a node on one line, with the brackets that a second dimension made unnecessary.
func plain(n node) string {
	switch n := n.(type) {
	case token:
		if n.class == gap {
			return " "
		}
		return n.text
	case row:
		return plainRow(n)
	case scripted:
		base := plain(n.base)
		if isQuotient(n.base) {
			base = "(" + base + ")"
		}
		if primes := plain(n.sup); strings.Trim(primes, "′″") == "" {
			return base + primes + script("_", n.sub)
		}
		return base + script("_", n.sub) + script("^", n.sup)
	case fraction:
		if n.isBinomial {
			return "C(" + plain(n.above) + ", " + plain(n.below) + ")"
		}
		return bracketed(n.above, isProduct(n.above)) + "/" + bracketed(n.below, isFactor(n.below))
	case root:
		return "√" + bracketed(n.radicand, isFactor(n.radicand))
	case accented:
		return plain(n.base) + string(n.mark)
	case fenced:
		return n.left + strings.TrimSpace(plain(n.body)) + n.right
	case grid:
		return plainGrid(n)
	}
	return ""
}

func plainGrid(g grid) string {
	open, betweenCells, betweenRows, closer := "[", ", ", "; ", "]"
	switch g.name {
	case "cases":
		open, betweenCells, closer = "{", " ", "}"
	case "substack":
		open, betweenRows, closer = "", ", ", ""
	}
	rows := make([]string, len(g.cells))
	for i, cells := range g.cells {
		texts := make([]string, len(cells))
		for j, cell := range cells {
			texts[j] = strings.Join(strings.Fields(plain(cell)), " ")
		}
		rows[i] = strings.Join(texts, betweenCells)
	}
	return open + strings.Join(rows, betweenRows) + closer
}

func plainRow(r row) string {
	var out strings.Builder
	solid, seen := r.solid(), 0
	for i, n := range r {
		text := plain(n)
		if classOf(n) == blank || classOf(n) == gap {
			endsCommand := i > 0 && classOf(n) == blank && (classOf(r[i-1]) == opening || plain(r[i-1]) == "¬")
			if !strings.HasSuffix(out.String(), " ") && !endsCommand {
				out.WriteString(" ")
			}
			if classOf(n) == gap {
				seen++
			}
			continue
		}
		seen++
		afterSlash := seen > 1 && plain(solid[seen-2]) == "/"
		beforeFactor := seen < len(solid) && classOf(solid[seen]).isOperand() && classOf(solid[seen]) != closing
		if isQuotient(n) && (afterSlash || beforeFactor) {
			text = "(" + text + ")"
		}
		if first, _ := utf8.DecodeRuneInString(text); i > 0 && runsInto(r[i-1], n, out.String(), first) {
			out.WriteString(" ")
		}
		out.WriteString(text)
	}
	return out.String()
}

// runsInto reports whether two neighbours would read as one name, as μ_k and Q do, or 2 and log.
func runsInto(before, after node, written string, first rune) bool {
	isName := func(r rune) bool { return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Nd) }
	last, _ := utf8.DecodeLastRuneInString(written)
	_, isScripted := before.(scripted)
	_, isRoot := before.(root)
	return isName(last) && isName(first) && (isScripted || isRoot || classOf(before) == function || classOf(after) == function)
}

// script writes numbers and transposes in small characters, which every terminal has, and the rest as TeX does.
func script(sign string, content row) string {
	text := strings.ReplaceAll(plain(content), "⊤", "T")
	small := []rune(tex.Subscripts)[:12]
	if sign == "^" {
		small = append([]rune(tex.Superscripts)[:12], 'ᵀ')
	}
	ordinary := []rune(onBaseline(string(small)))
	if strings.Trim(text, string(ordinary)) == "" && strings.ContainsAny(text, "0123456789T") {
		return strings.Map(func(r rune) rune { return small[slices.Index(ordinary, r)] }, text)
	}
	switch solid := content.solid(); {
	case len(solid) == 0:
		return ""
	case len(solid) == 1:
		if _, isToken := solid[0].(token); isToken {
			return sign + plain(solid)
		}
	}
	return sign + "{" + plain(content) + "}"
}

func bracketed(n node, standsAlone bool) string {
	text := strings.TrimSpace(plain(n))
	if standsAlone {
		return text
	}
	return "(" + text + ")"
}

func isQuotient(n node) bool {
	if r, isRow := n.(row); isRow && len(r) == 1 {
		return isQuotient(r[0])
	}
	f, isFraction := n.(fraction)
	return isFraction && !f.isBinomial
}

// outermost returns the nodes that no bracket encloses. A bracket is represented by its opening.
func outermost(n node) row {
	var top row
	depth := 0
	for _, part := range asRow(n).solid() {
		if depth <= 0 {
			top = append(top, part)
		}
		depth += depthChange(part)
	}
	return top
}

func isProduct(n node) bool {
	return !slices.ContainsFunc(outermost(n), func(part node) bool {
		return !classOf(part).isOperand() || classOf(part) == large || isQuotient(part) || plain(part) == "/"
	})
}

// isFactor reports whether n is one symbol, one bracket, a factorial, or a function of a bracket.
func isFactor(n node) bool {
	top := outermost(n)
	if len(top) == 2 {
		name := classOf(top[0])
		return plain(top[1]) == "!" || (classOf(top[1]) == opening && (name == function || name == upright))
	}
	return len(top) == 1 && !isQuotient(top[0])
}
