package tex

import (
	"slices"
	"strconv"
	"strings"
)

// A Definition is what one defining command says.
type Definition struct {
	Macros []*Macro
	// Global outlasts its group, and IfNew yields to an earlier one.
	Global, IfNew bool
}

// definers reads what follows the name, for each command that defines one.
var definers = map[string]func(*definition){
	"newcommand": (*definition).command, "renewcommand": (*definition).command, "providecommand": (*definition).command,
	"DeclareRobustCommand": (*definition).command,
	"def":                  (*definition).def, "gdef": (*definition).def, "edef": (*definition).def, "xdef": (*definition).def,
	"let": (*definition).let, "newif": (*definition).condition,
	"DeclareMathOperator": (*definition).operator, "DeclarePairedDelimiter": (*definition).paired, "DeclarePairedDelimiterX": (*definition).pairedAround,
	"newenvironment": (*definition).environment, "renewenvironment": (*definition).environment,
	"NewDocumentCommand": (*definition).specified, "RenewDocumentCommand": (*definition).specified,
	"DeclareDocumentCommand": (*definition).specified, "ProvideDocumentCommand": (*definition).specified,
}

// Defines reports whether the token starts a definition.
func (t Token) Defines() bool { return t.Class == Command && definers[t.Text] != nil }

// A definition is one that is being read.
type definition struct {
	*Stream
	start  Token
	lookup Lookup
	*Macro
	others []*Macro
}

// Define reads the rest of a definition.
func (s *Stream) Define(start Token, lookup Lookup) Definition {
	s.Accept("*")
	d := &definition{Stream: s, start: start, lookup: lookup}
	d.Macro = &Macro{Name: strings.TrimPrefix(s.Word(start), `\`), definer: start.Text}
	definers[start.Text](d)
	return Definition{
		Macros: append(d.others, d.Macro),
		Global: start.Text == "gdef" || start.Text == "xdef", IfNew: strings.HasPrefix(strings.ToLower(start.Text), "provide"),
	}
}

// Definition returns TeX that defines the macro where no other is defined.
func (m *Macro) Definition() string {
	if _, environment, found := strings.Cut(m.Name, " "); found && environment != "" {
		return `\` + m.definer + "{" + environment + "}" + m.rest
	}
	if m.definer == "let" || strings.HasSuffix(m.definer, "def") {
		return Write([]Token{{Class: Command, Text: m.definer}, {Class: Command, Text: m.Name}, {Class: Character, Text: m.rest}})
	}
	return `\` + m.definer + `{\` + m.Name + "}" + m.rest
}

// SameAs reports whether two macros, which may be nil, are defined alike.
func (m *Macro) SameAs(other *Macro) bool {
	return m == other || m != nil && other != nil && m.rest == other.rest
}

func tokensOf(text string) []Token { return (&Lexer{Rest: text}).Tokens() }

func uncommented(tokens []Token) []Token {
	return slices.DeleteFunc(tokens, func(t Token) bool { return t.Class == Comment })
}

func (d *definition) braced() []Token {
	tokens := uncommented(d.Argument(d.start))
	d.rest += "{" + Write(tokens) + "}"
	return tokens
}

func (d *definition) bracketed() ([]Token, bool) {
	tokens, given := d.Option(d.start)
	if given {
		d.rest += "[" + Write(tokens) + "]"
	}
	return uncommented(tokens), given
}

// arity reads a number of parameters, as in [2].
func (d *definition) arity() int {
	digits, _ := d.bracketed()
	count, _ := strconv.Atoi(strings.TrimSpace(Write(digits)))
	return min(max(count, 0), 9)
}

func (d *definition) command() {
	d.parameters = make([]parameter, d.arity())
	if fallback, given := d.bracketed(); given && len(d.parameters) > 0 {
		d.parameters[0] = parameter{optional: true, fallback: fallback}
	}
	d.Body = d.braced()
}

func (d *definition) environment() {
	d.command()
	end := &Macro{Name: "end " + d.Name, Body: d.braced(), definer: d.definer}
	d.Name, end.rest, d.others = "begin "+d.Name, d.rest, []*Macro{end}
}

func (d *definition) def() {
	var pattern []Token
	for t := d.NextSolid(); !t.Is("{") && t.Class != End; t = d.Next() {
		pattern = append(pattern, t)
	}
	pattern = uncommented(pattern)
	d.rest = Write(pattern)
	for i := 0; i < len(pattern); i++ {
		switch last := len(d.parameters) - 1; {
		case pattern[i].Is("#"):
			d.parameters, i = append(d.parameters, parameter{}), i+1
		case pattern[i].IsBlank() && pattern[i-1].Class == Command:
		case last < 0:
			d.prefix = append(d.prefix, pattern[i])
		default:
			d.parameters[last].delimiter = append(d.parameters[last].delimiter, pattern[i])
		}
	}
	d.PutBack(Token{Class: Character, Text: "{", At: d.start.At})
	d.Body = d.braced()
	if (d.definer == "edef" || d.definer == "xdef") && slices.ContainsFunc(d.Body, func(t Token) bool { return t.Class == Command && d.lookup(t.Text) != nil }) {
		d.Doubt = `it is defined by \` + d.definer + " from other macros"
	}
}

func (d *definition) let() {
	d.Accept("=")
	t := d.NextSolid()
	if original := d.lookup(t.Text); t.Class == Command && original != nil {
		name := d.Name
		*d.Macro = *original
		d.Name = name
		return
	}
	t.primitive = true
	d.Body, d.rest = []Token{t}, "="+t.String()
}

func (d *definition) condition() {
	for _, value := range []string{"true", "false"} {
		body := `\let\` + d.Name + `\if` + value
		d.others = append(d.others, &Macro{Name: strings.TrimPrefix(d.Name, "if") + value, Body: tokensOf(body), definer: "def", rest: "{" + body + "}"})
	}
	d.Body, d.definer, d.rest = tokensOf(`\iffalse`), "let", `=\iffalse`
}

func (d *definition) operator() {
	d.Body = slices.Concat(tokensOf(`\operatorname{`), d.braced(), tokensOf("}"))
}

// paired reads a command of mathtools, which takes a star or a size before its argument.
func (d *definition) paired() {
	d.parameters = []parameter{{star: true}, {optional: true}, {}}
	d.Body = slices.Concat(tokensOf(`\left`), d.braced(), tokensOf(`#3\right`), d.braced())
}

func (d *definition) pairedAround() {
	d.parameters = append([]parameter{{star: true}, {optional: true}}, make([]parameter, min(d.arity(), 7))...)
	left, right, inside := d.braced(), d.braced(), d.braced()
	for i := 1; i < len(inside); i++ {
		if n, err := strconv.Atoi(inside[i].Text); err == nil && inside[i-1].Is("#") {
			inside[i].Text = strconv.Itoa(n + 2)
		}
	}
	d.Body = slices.Concat(tokensOf(`\left`), left, inside, tokensOf(`\right`), right)
}

// specified reads a command of xparse.
func (d *definition) specified() {
	var letters Stream
	letters.PutBack(d.braced()...)
	d.Body = d.braced()
	for t := letters.NextSolid(); t.Class != End; t = letters.NextSolid() {
		switch t.Text {
		case "m":
			d.parameters = append(d.parameters, parameter{})
		case "O":
			d.parameters = append(d.parameters, parameter{optional: true, fallback: letters.Argument(d.start)})
		default:
			d.Doubt = "only arguments of the types m and O are read"
		}
	}
}
