package formula

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// symbolNamed returns the letter that a command names.
func symbolNamed(name string) (rune, bool) {
	letter, found := tex.Letter(name)
	return firstRune(letter), found
}

// isFunction reports whether a word is set upright as an operator, with or without a backslash.
func isFunction(word string) bool {
	const functions = ` arccos arcsin arctan arg argmax argmin cos cosh Cov deg det diag dim exp inf ker lim liminf limsup ln
 log max min mod rank sgn sign sin sinh span sup tan tanh tr Tr Unif Var `
	return slices.Contains(strings.Fields(functions), word)
}

// tokenOf classifies one character.
func tokenOf(r rune) token {
	if typeset, found := map[rune]rune{'-': '−', '*': '∗', '~': '∼'}[r]; found {
		r = typeset
	}
	among := func(set string) bool { return strings.ContainsRune(set, r) }
	c := ordinary
	switch {
	case among("=<>≤≥≠≪≫≈∼≃≍≡∝≲≳≺≻⪯⪰∈∉⊂⊆⊃⊇∣→⟶←↦↓↑⇒⟹⇔⟺:≔"):
		c = relation
	case among("+−±∓×·⋅∘∗⋆⊙⊗⊕⊖⊘∪∩∖∧∨△"):
		c = binary
	case among(",;"):
		c = separator
	case among("([{⟨⌊⌈"):
		c = opening
	case among(")]}⟩⌋⌉"):
		c = closing
	case among("∑∏∫⨁⋃"):
		c = large
	case unicode.IsUpper(r) && unicode.Is(unicode.Greek, r):
		c = upright
	case unicode.IsLetter(r):
		c = variable
	}
	return token{c, string(r)}
}

// onBaseline returns the ordinary form of raised or lowered characters.
func onBaseline(s string) string { return norm.NFKC.String(s) }

// gridFences gives the brackets around each environment.
var gridFences = map[string][2]string{"pmatrix": {"(", ")"}, "bmatrix": {"[", "]"}, "cases": {"{", ""}}

// accents gives the combining character of each TeX accent.
var accents = map[string]rune{"hat": '\u0302', "tilde": '\u0303', "bar": '\u0304', "dot": '\u0307', "check": '\u030c'}

// spacingAccents gives the character that is set above the base, for each combining one.
var spacingAccents = map[rune]string{'\u0302': "ˆ", '\u0303': "˜", '\u0304': "¯", '\u0305': "¯", '\u0307': "˙", '\u030c': "ˇ"}

// alphabets gives the capitals of each TeX alphabet. Unicode does not keep them in order.
var alphabets = map[string]string{
	"mathbb":  "𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ",
	"mathcal": "𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵",
	"mathbf":  "𝐀𝐁𝐂𝐃𝐄𝐅𝐆𝐇𝐈𝐉𝐊𝐋𝐌𝐍𝐎𝐏𝐐𝐑𝐒𝐓𝐔𝐕𝐖𝐗𝐘𝐙",
}

func inAlphabet(name, text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case 'A' <= r && r <= 'Z':
			return []rune(alphabets[name])[r-'A']
		case r == '1':
			return '𝟏'
		case r == '0':
			return '𝟎'
		}
		return r
	}, text)
}
