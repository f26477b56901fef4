package latex

import (
	"slices"
	"strings"
	"unicode"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

type kind uint8

const (
	sign   kind = iota
	letter      // text is its name, as in x or lambda
	word        // an upright name of several letters
	digits
	prose
	unreadable // text is the command
	fenced     // inner, between text and closer
	braced     // inner, in braces that are not printed, with scripts
	fraction   // inner over second
	binomial
	radical // of inner, with the index second
	grid    // inner, in the environment text
	newRow
	newCell
)

// A gap is the space before an item.
type gap uint8

const (
	touching gap = iota
	blank        // in the source only
	thin
	wide
)

// An item is a part of a formula as a reader sees it: without invisible braces, and with its brackets paired.
type item struct {
	kind kind
	gap  gap
	side tex.Side
	// isSpelt marks a name that was written with \operatorname, and has no command of its own.
	doubled, isSpelt bool
	at               tex.Place

	text, closer, font, size string
	accents                  []string
	inner, second, sub, sup  items
}

type items []item

func (it item) is(signs ...string) bool { return it.kind == sign && slices.Contains(signs, it.text) }

func (it item) isWord(words ...string) bool {
	return it.kind == word && slices.Contains(words, it.text)
}

func (it item) isLetter(names ...string) bool {
	return it.kind == letter && it.accents == nil && slices.Contains(names, it.text)
}

func (it item) isSymbol() bool { return it.kind == letter || it.kind == word }

func (it item) opensWith(brackets ...string) bool {
	return it.kind == fenced && slices.Contains(brackets, it.text)
}

func (it item) isBracket() bool { return it.opensWith("(", "[", "{") }

func (it item) isUpright() bool {
	return it.font == "mathrm" || it.font == "operatorname" || it.font == "text"
}

func (it item) hasScripts() bool { return len(it.sub)+len(it.sup) > 0 }

func (it item) bare() item {
	it.sub, it.sup = nil, nil
	return it
}

func (it item) isDots() bool { return it.is("…", "⋯", "⋮", "⋱") }

var relationSigns = strings.Fields("= := =: ≜ ≐ ≡ ≠ < > ≤ ≥ ≺ ≻ ⪯ ⪰ ∈ ∉ → ⇝ ↓ ↑ ≈ ∼ ≃ ≅ ≍ ∝ ≲ ≳ ≪ ≫ ⊂ ⊆ ⊃ ⊇ ← ↦")

func (it item) isRelation() bool { return it.is(relationSigns...) }

var (
	productSigns = strings.Fields("· × * / ÷ ⊗ ⊙ ∘ ⊘")
	largeSigns   = strings.Fields("∑ ∏ ∫ ∬ ∭")
)

func (it item) isBinary() bool {
	return it.is("+", "-", "±", "∓", "⊕", "⊖") || it.is(productSigns...)
}

func (it item) isPunctuation() bool { return it.is(",", ".", ";") }

func (s items) has(sought func(item) bool) bool { return slices.ContainsFunc(s, sought) }

// holds looks into brackets and scripts too.
func (s items) holds(sought func(item) bool) bool {
	return s.has(func(it item) bool {
		return sought(it) || it.inner.holds(sought) || it.second.holds(sought) || it.sub.holds(sought) || it.sup.holds(sought)
	})
}

func (s items) first() item {
	if len(s) == 0 {
		return item{}
	}
	return s[0]
}

func (s items) last() item { return s[max(len(s)-1, 0):].first() }

// only returns the item of a list that has just one.
func (s items) only() item {
	if len(s) != 1 {
		return item{}
	}
	return s[0]
}

// split cuts at some items, and returns those too.
func (s items) split(at func(item) bool) (parts []items, separators items) {
	start := 0
	for i, it := range s {
		if at(it) {
			parts, separators, start = append(parts, s[start:i:i]), append(separators, it), i+1
		}
	}
	return append(parts, s[start:]), separators
}

func (s items) splitAt(signs ...string) []items {
	parts, _ := s.split(func(it item) bool { return it.is(signs...) })
	return parts
}

func (s items) splitKind(k kind) []items {
	parts, _ := s.split(func(it item) bool { return it.kind == k })
	return parts
}

func (s items) unpunctuated() items {
	for s.last().isPunctuation() || s.last().is("□") {
		s = s[:len(s)-1]
	}
	return s
}

// String writes them for a message.
func (s items) String() string {
	var b strings.Builder
	for i, it := range s {
		if i > 0 && (it.gap != touching || it.kind == prose || s[i-1].kind == prose || s[i-1].kind == fraction) {
			b.WriteByte(' ')
		}
		b.WriteString(it.String())
	}
	return b.String()
}

func (s items) asOne() string {
	if len(s) == 1 {
		return s.String()
	}
	return "(" + s.String() + ")"
}

func (it item) String() string {
	text := it.text
	switch it.kind {
	case letter:
		if greek, found := tex.Letter(text); found {
			text = greek
		}
	case fenced, braced:
		text += it.inner.String() + it.closer
	case fraction:
		text = it.inner.asOne() + "/" + it.second.asOne()
	case binomial:
		text = "C(" + it.inner.String() + ", " + it.second.String() + ")"
	case radical:
		text = "√" + it.inner.asOne()
	case grid:
		text = "[" + it.inner.String() + "]"
	case newRow:
		text = ";"
	case newCell:
		text = " "
	}
	text = strings.Join(append([]string{text}, it.accents...), "_")
	for i, script := range []items{it.sub, it.sup} {
		if written := script.String(); len(script) == 1 {
			text += "_^"[i:i+1] + written
		} else if len(script) > 1 {
			text += "_^"[i:i+1] + "{" + written + "}"
		}
	}
	return text
}

// same reports whether two lists are printed alike.
func (s items) same(other items) bool {
	return slices.EqualFunc(s, other, func(a, b item) bool {
		return a.sameBase(b) && a.inner.same(b.inner) && a.second.same(b.second) && a.sub.same(b.sub) && a.sup.same(b.sup)
	})
}

func (it item) sameBase(other item) bool {
	return it.kind == other.kind && it.text == other.text && it.closer == other.closer && slices.Equal(it.accents, other.accents)
}

func isName(text string) bool {
	return text != "" && unicode.IsLetter([]rune(text)[0]) &&
		!strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}
