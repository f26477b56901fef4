package latex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// itemsOf turns a layout into what a reader sees.
func itemsOf(row tex.Row, font string) items {
	f := flattener{}
	f.row(row, font)
	return paired(f.out)
}

// A flattener makes one list of items, in which brackets are still signs.
type flattener struct {
	out items
	gap gap
}

func (f *flattener) add(it item) {
	it.gap, f.gap = max(it.gap, f.gap), touching
	last := len(f.out) - 1
	if last >= 0 && it.kind == sign && f.out[last].kind == sign && !f.out[last].hasScripts() && it.gap <= blank {
		if joined := ligatures[f.out[last].text+it.text]; joined != "" {
			f.out[last].text = joined
			return
		}
	}
	f.out = append(f.out, it)
}

var (
	ligatures = map[string]string{"<=": "≤", ">=": "≥", ":=": ":=", "=:": "=:", "==": "=", "..": "…", "….": "…", "··": "⋯", "⋯·": "⋯"}
	// plainSigns gives one spelling to the signs that have several.
	plainSigns = map[string]string{
		"−": "-", "–": "-", "∗": "*", "⋆": "*", "⋅": "·", "∙": "·", "≔": ":=", "⩽": "≤", "⩾": "≥", "≼": "⪯", "≽": "⪰",
		"⟶": "→", "⟹": "⇒", "⟺": "⇔", "∥": "‖", "’": "′",
	}
	fontOfLetter = map[string]string{"𝔼": "mathbb", "ℙ": "mathbb", "ℝ": "mathbb", "ℕ": "mathbb", "𝟙": "mathbb", "𝟏": "mathbf", "𝒩": "mathcal", "𝒪": "mathcal"}
	// combining names the marks that are accents.
	combining = map[rune]string{'\u0302': "hat", '\u0303': "tilde", '\u0304': "bar", '\u0305': "bar", '\u0307': "dot"}
	// joiningWords are prose even where they stand alone.
	joiningWords = strings.Fields(`if iff for and or where with when whenever otherwise else as since because by then so hence thus provided given
		unless not but all any some st constant const`)
	// rowEnvironments only arrange the rows of a display.
	rowEnvironments = strings.Fields(`equation displaymath dmath align alignat xalignat flalign aligned alignedat split gather gathered
		multline multlined eqnarray IEEEeqnarray substack subarray`)
)

func (f *flattener) row(row tex.Row, font string) {
	for _, n := range row {
		f.node(n, font)
	}
}

func (f *flattener) node(n tex.Node, font string) {
	it := item{at: n.At, text: n.Text, font: font, side: n.Side, size: n.Size}
	switch n.Kind {
	case tex.Blank:
		f.gap = max(f.gap, blank)
		return
	case tex.Gap:
		if f.gap = max(f.gap, thin); n.Text == tex.Wide {
			f.gap = wide
		}
		return
	case tex.Symbol:
		it = symbolItem(it)
	case tex.Number:
		it.kind = digits
	case tex.Operator:
		it.kind, it.font = word, "operatorname"
	case tex.Words:
		if it = wordsItem(it); it.text == "" {
			f.gap = max(f.gap, thin)
			return
		}
	case tex.Unknown:
		it.kind, it.text = unreadable, `\`+n.Text
	case tex.NewRow:
		it.kind = newRow
	case tex.NewCell:
		it.kind = newCell
	case tex.Fraction:
		it.kind, it.inner, it.second = fraction, itemsOf(n.Args[0], font), itemsOf(n.Args[1], font)
	case tex.Binomial:
		it.kind, it.inner, it.second = binomial, itemsOf(n.Args[0], font), itemsOf(n.Args[1], font)
	case tex.Root:
		it.kind, it.inner, it.second = radical, itemsOf(n.Args[0], font), itemsOf(n.Args[1], font)
	case tex.Brace:
		f.row(n.Args[0], font)
		return
	case tex.Environment:
		if slices.Contains(rowEnvironments, n.Text) && !n.HasScripts() {
			f.rows(n, font)
			return
		}
		it.kind, it.inner = grid, itemsOf(n.Args[0], font)
	default:
		f.wrapped(n, font)
		return
	}
	it.sub, it.sup, it.doubled = itemsOf(n.Sub, ""), itemsOf(n.Sup, ""), n.Doubled
	f.add(it)
}

// rows writes out an environment, and leaves its name on the breaks in it.
func (f *flattener) rows(n tex.Node, font string) {
	start := len(f.out)
	f.row(n.Args[0], font)
	for i := start; i < len(f.out); i++ {
		if it := &f.out[i]; (it.kind == newRow || it.kind == newCell) && it.closer == "" {
			it.closer = n.Text
		}
	}
}

func symbolItem(it item) item {
	if font := fontOfLetter[it.text]; font != "" {
		if it.font, it.text = font, norm.NFKC.String(it.text); it.text == "1" {
			it.kind = digits
			return it
		}
	}
	if plain := plainSigns[it.text]; plain != "" {
		it.text = plain
	}
	if r, _ := utf8.DecodeRuneInString(it.text); unicode.IsLetter(r) {
		parts := []rune(norm.NFD.String(it.text))
		if it.kind = letter; len(parts) == 2 && combining[parts[1]] != "" {
			it.text, it.accents = string(parts[0]), []string{combining[parts[1]]}
		}
		it.text = letterName(it.text)
	}
	return it
}

func letterName(letter string) string { return tex.LetterName(strings.ReplaceAll(letter, "µ", "μ")) }

func wordsItem(it item) item {
	if strings.HasPrefix(it.text, " ") {
		it.gap = thin
	}
	it.text, it.font = strings.Join(strings.Fields(it.text), " "), "text"
	switch {
	case len(it.text) == 1 && strings.Contains(",.;:()", it.text):
	case strings.Trim(it.text, "0123456789") == "":
		it.kind = digits
	case !isName(it.text) || slices.Contains(joiningWords, strings.ToLower(it.text)):
		it.kind = prose
	case utf8.RuneCountInString(it.text) == 1:
		it.kind, it.text = letter, letterName(it.text)
	default:
		it.kind = word
	}
	return it
}

// wrapped adds what stands in braces, in a font, under an accent or in a stack.
func (f *flattener) wrapped(n tex.Node, font string) {
	if n.Kind == tex.Font && (n.Text != "mathbf" || font == "") {
		font = n.Text
	}
	inside := flattener{}
	if name, isSpelt := spelt(n.Args[0]); isSpelt && n.Kind == tex.Font && slices.Contains([]string{"mathrm", "operatorname", "mathit"}, n.Text) {
		it := wordsItem(item{at: n.At, text: name})
		it.font, it.isSpelt = n.Text, n.Text == "operatorname"
		if named := (item{kind: word, text: name}); n.Text != "mathrm" && isName(name) && len(name) > 1 {
			if it.kind = word; n.Text == "mathit" && !named.isOperator() {
				it.kind = letter
			}
		}
		inside.add(it)
	} else {
		inside.row(n.Args[0], font)
	}
	if len(inside.out) > 0 {
		inside.out[0].at = n.At
		switch last := &inside.out[len(inside.out)-1]; {
		case n.Kind == tex.Stack:
			stack(last, itemsOf(n.Args[1], ""), itemsOf(n.Args[2], ""))
		case n.Kind != tex.Accent || n.Text == "vec":
		case len(inside.out) == 1 && last.isSymbol() && last.sup.String() == "2": // the mean of the square is another symbol
			last.accents, last.sup = append(slices.Clip(last.accents), "sq", n.Text), nil
		case len(inside.out) == 1 && last.isSymbol() && len(marks(last.sup)) == len(last.sup):
			last.accents = append(slices.Clip(last.accents), n.Text)
		default:
			inside.out = items{{kind: unreadable, at: n.At, text: `\` + n.Text + " over more than a symbol"}}
		}
	}
	if n.HasScripts() {
		if len(inside.out) == 0 && len(f.out) > 0 {
			inside.out, f.out = items{f.out.last()}, f.out[:len(f.out)-1]
		}
		inside.out = items{scripted(inside.out, n)}
	}
	for _, it := range inside.out {
		f.add(it)
	}
	f.gap = max(f.gap, inside.gap)
}

// spelt returns a row of several letters as a name, or as words if they are set apart.
func spelt(row tex.Row) (text string, ok bool) {
	for _, n := range row {
		switch {
		case n.Kind == tex.Blank:
		case n.Kind == tex.Gap:
			text += " "
		case n.HasScripts():
			return "", false
		case n.Kind == tex.Number || n.Kind == tex.Operator || n.Is("_", ".") || n.Kind == tex.Symbol && len(n.Text) == 1 && isName(n.Text):
			text += n.Text
		case n.Kind == tex.Font || n.Kind == tex.Group:
			inner, isSpelt := spelt(n.Args[0])
			if text += inner; !isSpelt {
				return "", false
			}
		default:
			return "", false
		}
	}
	return strings.Replace(text, "arg m", "argm", 1), len(text) > 1 && strings.ContainsFunc(text, unicode.IsLetter)
}

// stack gives a sign its remark, or an operator its limits.
func stack(base *item, above, below items) {
	switch {
	case base.kind == sign && !base.is(largeSigns...):
		base.second = slices.Concat(base.second, above, below)
	case base.kind == word || base.kind == sign || base.font == "mathbb":
		base.sup, base.sub = slices.Concat(base.sup, above), slices.Concat(base.sub, below)
	case len(above) > 0:
		*base = item{kind: unreadable, at: base.at, text: `\overset on a symbol`}
	}
}

// scripted gives what stands in braces their scripts.
func scripted(inside items, n tex.Node) item {
	sub, sup := itemsOf(n.Sub, ""), itemsOf(n.Sup, "")
	if len(inside) > 1 {
		inside = paired(inside)
	}
	it := item{kind: braced, at: n.At, gap: inside.first().gap, inner: inside}
	if one := inside.only(); len(inside) == 1 && (len(one.sup) == 0 || one.kind == sign) && (len(one.sub) == 0 || len(sub) == 0) {
		it = one
		it.doubled = it.doubled || len(one.sup) > 0 && len(sup) > 0
	}
	it.sub, it.sup, it.doubled = slices.Concat(it.sub, sub), slices.Concat(it.sup, sup), it.doubled || n.Doubled
	return it
}
