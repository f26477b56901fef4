package syntax

import (
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/unicode/norm"
)

// The last rule takes any character, so lexing never fails and the parser can go on to the next line.
var definition = sync.OnceValue(func() *lexer.StatefulDefinition {
	return lexer.MustSimple([]lexer.SimpleRule{
		{Name: "Space", Pattern: `[\t\f\v\p{Zs}\p{Cf}]+|#[^\n]*`},
		{Name: "Newline", Pattern: `\n`},
		{Name: "Header", Pattern: `(?i:claim)\b[^\n]*`},
		{Name: "Name", Pattern: `[\p{Lu}\p{Ll}\p{Lt}\p{Lo}_][\p{Lu}\p{Ll}\p{Lt}\p{Lo}\p{Mn}_0-9₀-₉]*`},
		{Name: "Formula", Pattern: `\$\$[^$\n]+\$\$|\$[^$\n]+\$|\\(?:eqref|ref|[cC]ref|autoref)\{[^}\n]*\}`},
		{Name: "Number", Pattern: `(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+−]?\d+)?`},
		{Name: "Power", Pattern: `⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|⁻?ⁿ`},
		{Name: "Symbol", Pattern: `\.\.|\.?\*\*|\.[-+−*×·/^']|[=!~<>]=|[-−–]>|&&|\|\||\^[⊤ᵀ]|.`},
		{Name: "Keyword", Pattern: `\z.`}, // matches nothing: names are retyped, in any letter case
	})
})

// lineKeywords start a line. Of them only "for" is also found inside one.
var lineKeywords = []string{"claim", "for", "let", "assume", "random", "grow", "check", "expect"}

var innerKeywords = []string{"in", "if", "and", "or", "not"}

// spellings maps what people type and paste to the plain form.
var spellings = map[string]string{
	"≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "≠": "!=", "~=": "!=",
	"→": "->", "⟶": "->", "−>": "->", "–>": "->",
	"−": "-", "–": "-", "—": "-", "‐": "-", "‑": "-", ".−": ".-",
	"×": "*", "∗": "*", "⋅": "·", "∙": "·", ".×": ".*", ".·": ".*", "⊙": ".*", "÷": "/", "∕": "/", "⁄": "/",
	"**": "^", ".**": ".^",
	"′": "'", "’": "'", "‘": "'", "ᵀ": "'", "⊤": "'", "^⊤": "'", "^ᵀ": "'", ".'": "'",
	"≼": "⪯", "≽": "⪰", "∼": "~", "∣": "|", "∈": "in", "∀": "for", "‥": "..", "…": "..",
	"&&": "and", "∧": "and", "||": "or", "∨": "or", "¬": "not",
	"π": "pi", "∞": "inf", "𝔼": "E", "ℙ": "P", "ℝ": "real",
}

var superscripts = strings.NewReplacer("⁻", "-", "ⁿ", "n",
	"⁰", "0", "¹", "1", "²", "2", "³", "3", "⁴", "4", "⁵", "5", "⁶", "6", "⁷", "7", "⁸", "8", "⁹", "9")

// A token is a lexer token in its plain spelling.
type token struct {
	lexer.Token
	class       string // the name of its rule
	afterSpace  bool
	startsLine  bool // of the file, whether or not it starts a logical line
	columnAfter int
}

func (t token) at() Pos { return position(t.Token) }

func position(t lexer.Token) Pos { return Pos{t.Pos.Line, t.Pos.Column, t.Pos.Filename} }

func (t token) isAny(values ...string) bool { return slices.Contains(values, t.Value) }

func (t token) startsOperand() bool {
	return t.class == "Name" || t.class == "Number" || t.class == "Formula" || t.isAny("(", "[", "{")
}

func (t token) endsOperand() bool {
	return t.class == "Name" || t.class == "Number" || t.class == "Formula" || t.class == "Power" || t.isAny(")", "]", "}", "'", "!")
}

// tokenize drops spaces and comments, and respells the rest.
func tokenize(text string) ([]token, error) {
	source, err := definition().LexString("", text)
	if err != nil {
		return nil, err
	}
	classes, types := lexer.SymbolsByRune(definition()), definition().Symbols()
	var tokens []token
	afterSpace, startsLine := false, true
	for {
		raw, err := source.Next()
		if err != nil || raw.EOF() {
			return tokens, err
		}
		class := classes[raw.Type]
		if class == "Space" || class == "Newline" {
			afterSpace, startsLine = true, startsLine || class == "Newline"
			continue
		}
		t := token{raw, class, afterSpace, startsLine, raw.Pos.Column + len([]rune(raw.Value))}
		t.class, t.Value = respell(class, raw.Value)
		t.Type = types[t.class]
		tokens = append(tokens, t)
		afterSpace, startsLine = false, false
	}
}

func respell(class, value string) (plainClass, plain string) {
	switch class {
	case "Header", "Formula":
		return class, value
	case "Power":
		return class, superscripts.Replace(value)
	case "Number":
		return class, strings.ReplaceAll(value, "−", "-")
	case "Name":
		value = norm.NFC.String(strings.ReplaceAll(value, "µ", "μ"))
	}
	if plain, ok := spellings[value]; ok {
		value = plain
	}
	if lower := strings.ToLower(value); slices.Contains(lineKeywords, lower) || slices.Contains(innerKeywords, lower) {
		return "Keyword", lower
	}
	if value == "inf" || value == "real" {
		return "Name", value
	}
	return class, value
}
