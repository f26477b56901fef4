package formula

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const maxDepth = 40

// A parser consumes rest. After the first fault nothing is left to consume.
type parser struct {
	rest  string
	depth int
	fault error
}

func parse(source string) (row, error) {
	p := parser{rest: strings.TrimSpace(source)}
	parsed := p.row()
	if p.rest != "" {
		p.fail(fmt.Errorf("nothing opens %.12q", p.rest))
	}
	return parsed, p.fault
}

func (p *parser) fail(err error) node {
	if p.fault == nil {
		p.fault = err
	}
	p.rest = ""
	return row{}
}

func (p *parser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) peek() rune {
	r, _ := utf8.DecodeRuneInString(p.rest)
	return r
}

func (p *parser) next() rune {
	r, size := utf8.DecodeRuneInString(p.rest)
	p.rest = p.rest[size:]
	return r
}

func (p *parser) takeWhile(belongs func(rune) bool) string {
	before := p.rest
	p.rest = strings.TrimLeftFunc(before, belongs)
	return strings.TrimSuffix(before, p.rest)
}

func (p *parser) takeAmong(set string) string {
	return p.takeWhile(func(r rune) bool { return strings.ContainsRune(set, r) })
}

func isLatin(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// word returns the letters ahead, without consuming them.
func word(s string) string { return strings.TrimSuffix(s, strings.TrimLeftFunc(s, isLatin)) }

// endsRow reports whether a closing brace, a \right, the end of a cell or the end of all is next.
func (p *parser) endsRow() bool {
	command, isCommand := strings.CutPrefix(p.rest, `\`)
	return p.rest == "" || p.peek() == '}' || p.peek() == '&' || isCommand && (word(command) == "right" || word(command) == "end" || strings.HasPrefix(command, `\`))
}

// grid reads cells up to a closer.
func (p *parser) grid(name, closer string) node {
	g := grid{name, [][]row{nil}}
	for {
		last := len(g.cells) - 1
		g.cells[last] = append(g.cells[last], p.row())
		switch {
		case p.accept(closer):
			return g
		case p.accept(`\\`):
			g.cells = append(g.cells, nil)
		case !p.accept("&"):
			return p.fail(fmt.Errorf("%s is not closed", name))
		}
	}
}

func (p *parser) row() row {
	parsed := row{}
	for !p.endsRow() {
		if p.accept(" | ") {
			parsed = append(parsed, token{blank, " "}, token{relation, "|"}, token{blank, " "})
		} else if p.takeWhile(unicode.IsSpace) != "" {
			parsed = append(parsed, token{blank, " "})
		} else {
			parsed = append(parsed, p.scripts(p.atom()))
		}
	}
	return parsed
}

// scripts reads the accents, subscripts and superscripts of base.
func (p *parser) scripts(base node) node {
	for spacingAccents[p.peek()] != "" {
		base = accented{base, p.next()}
	}
	s := scripted{base: base}
	small := func(text string) row {
		parsed, _ := parse(onBaseline(text))
		return parsed
	}
	for {
		if p.accept("_") {
			s.sub = append(s.sub, asRow(p.argument())...)
		} else if p.accept("^") {
			s.sup = append(s.sup, asRow(p.argument())...)
		} else if primes := p.takeAmong("'′″"); primes != "" {
			s.sup = append(s.sup, token{ordinary, strings.NewReplacer("''", "″", "'", "′").Replace(primes)})
		} else if raised := p.takeAmong(superscripts); raised != "" {
			s.sup = append(s.sup, small(raised)...)
		} else if lowered := p.takeAmong(subscripts); lowered != "" {
			s.sub = append(s.sub, small(lowered)...)
		} else if s.sub == nil && s.sup == nil {
			return base
		} else {
			return s
		}
	}
}

func asRow(n node) row {
	if r, isRow := n.(row); isRow {
		return r
	}
	return row{n}
}

// argument reads a group, a command or one character, as TeX does.
func (p *parser) argument() node {
	p.takeWhile(unicode.IsSpace)
	switch {
	case p.rest == "" || strings.ContainsRune("}_^", p.peek()):
		return p.fail(errors.New("an argument is missing"))
	case isDigit(p.peek()):
		return token{number, string(p.next())}
	}
	return p.atom()
}

func (p *parser) atom() node {
	p.depth++
	defer func() { p.depth-- }()
	switch name := word(p.rest); {
	case p.depth > maxDepth:
		return p.fail(errors.New("the formula is nested too deeply"))
	case strings.ContainsRune("_^"+superscripts+subscripts, p.peek()):
		return row{}
	case p.accept("{"):
		group := p.row()
		if !p.accept("}") {
			return p.fail(errors.New("a brace is not closed"))
		}
		return group
	case p.accept(`\`):
		return p.command()
	case p.accept("√"):
		return root{p.radicand()}
	case p.accept(":="):
		return token{relation, ":="}
	case isDigit(p.peek()):
		digits := p.takeWhile(isDigit)
		if len(p.rest) > 1 && isDigit(rune(p.rest[1])) && p.accept(".") {
			digits += "." + p.takeWhile(isDigit)
		}
		return token{number, digits}
	case isFunction(name):
		p.accept(name)
		return token{function, name}
	}
	r := p.next()
	// A precomposed letter such as ŷ is a variable with an accent.
	if parts := []rune(norm.NFD.String(string(r))); len(parts) == 2 && spacingAccents[parts[1]] != "" {
		return accented{tokenOf(parts[0]), parts[1]}
	}
	return tokenOf(r)
}

// radicand reads what a bare root sign covers: a bracket, or one factor with its scripts.
func (p *parser) radicand() node {
	if !p.accept("(") {
		return p.scripts(p.atom())
	}
	var inside row
	for open := 1; p.rest != ""; {
		if open == 1 && p.accept(")") {
			return inside
		}
		n := node(token{blank, " "})
		if p.takeWhile(unicode.IsSpace) == "" {
			n = p.scripts(p.atom())
		}
		inside, open = append(inside, n), open+depthChange(n)
	}
	return p.fail(errors.New("the bracket of a root is not closed"))
}

// command reads what follows a backslash.
func (p *parser) command() node {
	name := p.takeWhile(isLatin)
	if name == "" {
		name = string(p.next())
	}
	switch name {
	case "frac", "tfrac", "dfrac", "binom":
		return fraction{p.argument(), p.argument(), name == "binom"}
	case "sqrt":
		return root{p.argument()}
	case "text":
		return token{words, p.verbatim()}
	case "mathrm", "mathsf", "operatorname":
		return p.roman(name == "operatorname")
	case "mathit":
		return token{italic, strings.ReplaceAll(p.verbatim(), `\_`, "_")}
	case "begin":
		if environment := p.verbatim(); gridFences[environment] != [2]string{} {
			return p.grid(environment, `\end{`+environment+"}")
		}
	case "substack":
		if p.accept("{") {
			return p.grid(name, "}")
		}
	case "lvert", "lVert", "rvert", "rVert":
		r, _ := symbolNamed(name)
		return token{map[byte]class{'l': opening, 'r': closing}[name[0]], string(r)}
	case "left":
		f := fenced{left: p.delimiter(), body: p.row()}
		if !p.accept(`\right`) {
			return p.fail(errors.New(`\left has no \right`))
		}
		f.right = p.delimiter()
		return f
	case "big", "Big", "bigl", "bigr", "Bigl", "Bigr":
		return p.argument()
	case ",", ":", ";", " ":
		return token{gap, "0.22em"}
	case "quad", "qquad":
		return token{gap, "1em"}
	case "!":
		return row{}
	}
	if r, found := symbolNamed(name); found {
		return tokenOf(r)
	}
	switch {
	case accents[name] != 0:
		return accented{p.argument(), accents[name]}
	case alphabets[name] != "":
		return token{upright, inAlphabet(name, plain(p.argument()))}
	case isFunction(name):
		return token{function, name}
	}
	return p.fail(fmt.Errorf(`unknown command \%s`, name))
}

// roman reads an upright name, or words if it has spaces.
func (p *parser) roman(isOperator bool) node {
	text := strings.NewReplacer(`\ `, " ", `\,`, " ").Replace(p.verbatim())
	if r, isSymbol := symbolNamed(strings.TrimPrefix(text, `\`)); isSymbol && text[0] == '\\' {
		return token{upright, string(r)}
	}
	if strings.ContainsAny(strings.ReplaceAll(text, `\_`, ""), `\{_^`) {
		return p.fail(fmt.Errorf("%q is not a plain name", text))
	}
	switch text = strings.ReplaceAll(text, `\_`, "_"); {
	case strings.Contains(text, " "):
		return token{words, text}
	case isOperator || utf8.RuneCountInString(text) > 1:
		return token{function, text}
	}
	return token{upright, text}
}

func (p *parser) verbatim() string {
	p.takeWhile(unicode.IsSpace)
	if !p.accept("{") {
		return string(p.next())
	}
	text, rest, closed := strings.Cut(p.rest, "}")
	if p.rest = rest; !closed {
		p.fail(errors.New("a brace is not closed"))
	}
	return text
}

func (p *parser) delimiter() string {
	if p.accept(".") {
		return ""
	}
	return plain(p.argument())
}
