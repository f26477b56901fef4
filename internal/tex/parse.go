package tex

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// MaxDepth is how far groups, scripts and arguments may lie within one another.
const MaxDepth = 64

// The characters that are scripts by themselves.
const (
	Superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵀⁿⁱʲᵏᵈᵐᵖᶜ"
	Subscripts   = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐᵢⱼₖₗₘₙₚₛₜₓ"
)

// Parse returns the layout of a formula that has no macros left. A command that it does not know is no fault.
func Parse(tokens []Token) (parsed Row, fault *Fault) {
	p := &parser{}
	p.PutBack(tokens...)
	fault = Try(func() {
		var end Token
		if parsed, end = p.row(); end.Class != End {
			Fail(end.At, "remove it, or add what opens it", "nothing opens this %s", end)
		}
	})
	return parsed, fault
}

type parser struct {
	Stream
	depth int
	// inText says that a dollar sign ends the formula.
	inText bool
}

func (p *parser) deeper(at Place) (restore func()) {
	if p.depth++; p.depth > 2*MaxDepth {
		Fail(at, "name the inner part", "the formula is nested too deeply")
	}
	return func() { p.depth-- }
}

// row reads up to a closing brace, an \end or the end, and returns that too.
func (p *parser) row() (parsed Row, end Token) {
	defer p.deeper(p.peek().At)()
	for {
		t := p.Next()
		switch {
		case t.Class == End || t.Is("}") || t.Is(`\end`) || p.inText && (t.Is("$") || t.Is(`\)`)):
			return parsed, t
		case t.Is(`\over`) || t.Is(`\choose`):
			below, end := p.row()
			n := Node{Kind: Fraction, At: t.At, Args: []Row{parsed, below}}
			if t.Is(`\choose`) {
				n.Kind = Binomial
			}
			return Row{n}, end
		case t.Class == Command && fontSwitches[t.Text] != "":
			rest, end := p.row()
			return append(parsed, Node{Kind: Font, At: t.At, Text: fontSwitches[t.Text], Args: []Row{rest}}), end
		case t.Class == Character && strings.Contains("^_'′″"+Superscripts+Subscripts, t.Text):
			parsed = p.script(parsed, t)
		case isDigit(t) || t.Is(".") && isDigit(p.peek()) && (len(parsed) == 0 || !parsed[len(parsed)-1].Is(".")):
			parsed = append(parsed, p.number(t))
		default:
			parsed = append(parsed, p.atom(t)...)
		}
	}
}

func isDigit(t Token) bool { return t.Class == Character && '0' <= t.Text[0] && t.Text[0] <= '9' }

func (p *parser) number(first Token) Node {
	digits, pointed := []byte(first.Text), first.Is(".")
	for {
		t := p.Next()
		if !isDigit(t) && (pointed || !t.Is(".") || !isDigit(p.peek())) {
			p.PutBack(t)
			return Node{Kind: Number, At: first.At, Text: string(digits)}
		}
		digits, pointed = append(digits, t.Text...), pointed || t.Is(".")
	}
}

// script reads one, and gives it to the last node of the row.
func (p *parser) script(parsed Row, sign Token) Row {
	for len(parsed) > 0 && parsed[len(parsed)-1].Kind == Blank {
		parsed = parsed[:len(parsed)-1]
	}
	if len(parsed) == 0 || slices.Contains([]Kind{Gap, NewRow, NewCell}, parsed[len(parsed)-1].Kind) {
		parsed = append(parsed, Node{Kind: Group, At: sign.At, Args: []Row{nil}})
	}
	base := &parsed[len(parsed)-1]
	script, small := &base.Sup, Superscripts
	if sign.Is("_") || strings.Contains(Subscripts, sign.Text) {
		script, small = &base.Sub, Subscripts
	}
	base.Doubled = base.Doubled || slices.ContainsFunc(*script, func(n Node) bool { return !n.Is("′") })
	switch {
	case sign.Is("^") || sign.Is("_"):
		*script = append(*script, p.argument(sign)...)
	case strings.Contains(small, sign.Text):
		var tokens []Token
		t := sign
		for ; t.Class == Character && strings.Contains(small, t.Text); t = p.Next() {
			t.Text = norm.NFKC.String(t.Text)
			tokens = append(tokens, t)
		}
		p.PutBack(t)
		onBaseline, _ := Parse(tokens) // these characters cannot be at fault
		*script = append(*script, onBaseline...)
	default:
		for range 1 + strings.Count(sign.Text, "″") {
			*script = append(*script, Node{At: sign.At, Text: "′"})
		}
	}
	return parsed
}

// argument reads a group, a command or one character, as TeX does.
func (p *parser) argument(of Token) Row {
	t := p.NextSolid()
	switch {
	case t.Is("{"):
		return p.group(t)
	case t.Class == End || t.Is("}") || t.Is("^") || t.Is("_") || t.Is("&") || t.Is(`\\`) || t.Is(`\end`):
		Fail(of.At, "put it in braces", "an argument is missing after %s", of)
	case isDigit(t):
		return Row{{Kind: Number, At: t.At, Text: t.Text}}
	}
	defer p.deeper(t.At)()
	return p.atom(t)
}

func (p *parser) group(open Token) Row {
	inside, end := p.row()
	if !end.Is("}") {
		Fail(open.At, "add }", "this brace is never closed")
	}
	return inside
}

// atom reads what starts with a token. That may set nothing.
func (p *parser) atom(t Token) Row {
	n := Node{At: t.At, Text: t.Text}
	switch {
	case t.Class == Comment:
		return nil
	case t.IsBlank():
		n.Kind = Blank
	case t.Class == Command:
		return p.command(t)
	case t.Is("{"):
		n.Kind, n.Text, n.Args = Group, "", []Row{p.group(t)}
	case t.Is("&"):
		n.Kind = NewCell
	case t.Is("~"):
		n.Kind, n.Text = Gap, Thin
	case t.Is(":") && p.peek().Is("="):
		n.Text += p.Next().Text
	}
	return Row{n}
}

var sizePattern = regexp.MustCompile(`^([bB]igg?)([lrm]?)$`)

var sides = map[string]Side{
	"l": Left, "left": Left, "mleft": Left, "lvert": Left, "lVert": Left, "m": Middle, "middle": Middle,
	"r": Right, "right": Right, "mright": Right, "rvert": Right, "rVert": Right,
}

func (p *parser) command(t Token) Row {
	name, n := t.Text, Node{At: t.At}
	switch {
	case letters[name] != "":
		n.Text = letters[name]
	case signs[name] != "":
		n.Text, n.Side = signs[name], sides[name]
	case len(name) > 1 && sides[name] != Unsided:
		return p.delimiter(t, sides[name], Stretched)
	case accents[name] != "":
		n.Kind, n.Text, n.Args = Accent, accents[name], []Row{p.argument(t)}
	case fonts[name] != "":
		if fonts[name] == "operatorname" {
			p.Accept("*")
		}
		n.Kind, n.Text, n.Args = Font, fonts[name], []Row{p.argument(t)}
	case slices.Contains(operators, name):
		n.Kind, n.Text = Operator, name
	case slices.Contains(texts, name):
		n.Kind, n.Args = Prose, []Row{p.prose(t)}
	case slices.Contains(transparent, name):
		n.Kind, n.Args = Group, []Row{p.argument(t)}
	case slices.Contains(silent, name):
		return nil
	case slices.Contains(silentWithArgument, name):
		p.Accept("*")
		p.Option(t)
		p.Argument(t)
		return nil
	case slices.Contains(thinGaps, name):
		n.Kind, n.Text = Gap, Thin
	case slices.Contains(kerns, name):
		p.length()
		return nil
	case slices.Contains(measuredGaps, name):
		p.Accept("*")
		if n.Kind, n.Text = Gap, Wide; strings.HasPrefix(p.Word(t), "-") || name == "mspace" {
			n.Text = Thin
		}
	default:
		if size := sizePattern.FindStringSubmatch(name); size != nil {
			return p.delimiter(t, sides[size[2]], size[1])
		}
		n = p.construct(t)
	}
	return Row{n}
}

// construct reads the commands that each have a form of their own.
func (p *parser) construct(t Token) Node {
	n := Node{At: t.At}
	switch t.Text {
	case "frac", "tfrac", "dfrac", "cfrac", "nicefrac", "sfrac":
		n.Kind, n.Args = Fraction, []Row{p.argument(t), p.argument(t)}
	case "binom", "tbinom", "dbinom":
		n.Kind, n.Args = Binomial, []Row{p.argument(t), p.argument(t)}
	case "sqrt":
		index := p.option(t)
		n.Kind, n.Args = Root, []Row{p.argument(t), index}
	case "stackrel", "overset":
		above := p.argument(t)
		n.Kind, n.Args = Stack, []Row{p.argument(t), above, nil}
	case "underset":
		below := p.argument(t)
		n.Kind, n.Args = Stack, []Row{p.argument(t), nil, below}
	case "xrightarrow", "xlongequal":
		below := p.option(t)
		n.Kind, n.Args = Stack, []Row{{{At: t.At, Text: map[string]string{"xrightarrow": "→", "xlongequal": "="}[t.Text]}}, p.argument(t), below}
	case "underbrace", "overbrace", "underbracket", "overbracket":
		n.Kind, n.Args = Brace, []Row{p.argument(t)}
	case "textcolor":
		p.Option(t)
		p.Argument(t)
		n.Kind, n.Args = Group, []Row{p.argument(t)}
	case "substack":
		n.Kind, n.Text, n.Args = Environment, t.Text, []Row{p.argument(t)}
	case "begin":
		return p.environment(t)
	case `\`, "cr", "newline":
		// Only a length that follows at once is one: a row may start with a bracket.
		if n.Kind = NewRow; p.peek().Is("*") {
			p.Next()
		}
		if p.peek().Is("[") {
			p.Option(t)
		}
	case "quad", "qquad":
		n.Kind, n.Text = Gap, Wide
	case "eqref", "ref", "cref", "Cref", "autoref", "cite", "citep", "citet":
		p.Argument(t)
		n.Kind, n.Text = Words, "(ref)"
	case "not":
		if denied := p.argument(t); len(denied) == 1 && negations[denied[0].Text] != "" {
			n.Text = negations[denied[0].Text]
			return n
		}
		fallthrough
	default:
		n.Kind, n.Text = Unknown, t.Text
	}
	return n
}

// length passes over one such as -1.5mu.
func (p *parser) length() {
	t := p.NextSolid()
	for isDigit(t) || t.Is("-") || t.Is("+") || t.Is(".") {
		t = p.NextSolid()
	}
	if t.Class == Character {
		p.Next() // the second letter of its unit
	}
}

func (p *parser) option(of Token) Row {
	tokens, given := p.Option(of)
	if !given {
		return nil
	}
	p.PutBack(append(tokens, Token{Class: Character, Text: "}", At: of.At})...)
	return p.group(of)
}

func (p *parser) delimiter(t Token, side Side, size string) Row {
	sign := p.argument(t)
	if len(sign) != 1 || sign[0].Kind != Symbol {
		Fail(t.At, "put a bracket after it", "%s has no delimiter", t)
	}
	n := &sign[0]
	if other, found := map[string]string{".": "", "<": "⟨", ">": "⟩"}[n.Text]; found {
		n.Text = other
	}
	if n.At, n.Size = t.At, size; side != Unsided {
		n.Side = side
	}
	return sign
}

func (p *parser) environment(begin Token) Node {
	name := p.Word(begin)
	n := Node{Kind: Environment, At: begin.At, Text: strings.TrimSuffix(name, "*")}
	// A position, the columns or their number.
	if p.peek().Is("[") && slices.Contains([]string{"aligned", "alignedat", "gathered", "multlined", "array", "pmatrix*", "bmatrix*"}, name) {
		p.Option(begin)
	}
	if slices.Contains([]string{"array", "subarray", "alignat", "alignedat", "xalignat", "IEEEeqnarray"}, n.Text) {
		p.Argument(begin)
	}
	inside, end := p.row()
	switch {
	case end.Is("}"):
		Fail(end.At, "remove it, or add what opens it", "nothing opens this }")
	case !end.Is(`\end`) || p.Word(end) != name:
		Fail(begin.At, `add \end{`+name+"}", "this %s is never closed", name)
	}
	n.Args = []Row{inside}
	return n
}

// prose reads the argument of \text.
func (p *parser) prose(of Token) (parsed Row) {
	defer p.deeper(of.At)()
	text := &parser{depth: p.depth, inText: true}
	text.PutBack(p.Argument(of)...)
	var words strings.Builder
	at := of.At
	flush := func() {
		if words.Len() > 0 {
			parsed = append(parsed, Node{Kind: Words, At: at, Text: words.String()})
		}
		words.Reset()
	}
	for t := text.Next(); t.Class != End; t = text.Next() {
		switch {
		case t.Is("$") || t.Is(`\(`):
			flush()
			formula, end := text.row()
			parsed, at = append(parsed, formula...), end.At
		case t.Is("~") || t.Class == Command && (slices.Contains(thinGaps, t.Text) || strings.HasSuffix(t.Text, "quad")):
			words.WriteByte(' ')
		case t.Class == Command && signs[t.Text] != "":
			words.WriteString(signs[t.Text])
		case t.Class == Command && (slices.Contains(texts, t.Text) || slices.Contains(silent, t.Text) || fontSwitches[t.Text] != ""), braceDepth(t) != 0:
		default:
			words.WriteString(t.String())
		}
	}
	flush()
	return parsed
}
