package tex

import (
	"slices"
	"strings"
)

// An Expander is a stream that knows macros and conditionals.
type Expander struct {
	Stream
	Lookup Lookup
	// Used lists the macros that were expanded, each once.
	Used []*Macro
	// Written counts the tokens that macros have made, up to Limit. Whoever knows that their work is done may clear it.
	Written, Limit int
	// outermost is the macro at which that count began.
	outermost *Macro
	// undecided has an entry for each open conditional, which is true if both of its branches are being read.
	undecided             []bool
	doubts, depth, reread int
}

// Expand returns a formula with no macro left in it, and the macros that it used. They may write so many tokens.
func Expand(tokens []Token, lookup Lookup, limit int) (expanded []Token, used []*Macro, fault *Fault) {
	e := Expander{Lookup: lookup, Limit: limit}
	e.PutBack(tokens...)
	fault = Try(func() {
		for t := e.Next(); t.Class != End; t = e.Next() {
			if !t.Made {
				e.outermost = nil
			}
			if !e.Step(t) {
				expanded = append(expanded, t)
				e.braceArguments(t)
			} else if e.InDoubt() {
				Fail(t.At, "write the formula out", "cannot tell which way %s goes", t)
			}
		}
	})
	return expanded, e.Used, fault
}

// braceArguments keeps a macro whole where it is by itself an argument, as in \frac1\half.
func (e *Expander) braceArguments(command Token) {
	count := 0
	switch name := command.Text; {
	case command.Class != Command:
	case strings.HasSuffix(name, "frac") || strings.HasSuffix(name, "binom"):
		count = 2
	case accents[name] != "" || fonts[name] != "":
		count = 1
	}
	var read []Token
	for range count {
		t := e.NextSolid()
		open, closer := Token{Class: Character, Text: "{", At: t.At}, Token{Class: Character, Text: "}", At: t.At}
		switch macro := e.Lookup(t.Text); {
		case t.Is("{"):
			read = append(append(append(read, open), e.until(t, "this brace is never closed", closer)...), closer)
		case t.Class == Command && macro != nil && len(macro.parameters) == 0 && len(macro.Body) > 1:
			read = append(read, open, t, closer)
		default:
			read = append(read, t)
		}
	}
	const mostReread = 1_000_000
	if e.reread += len(read); e.reread > mostReread {
		Fail(command.At, "name the inner part", "the formula is nested too deeply")
	}
	e.PutBack(read...)
}

// InDoubt reports whether what is being read depends on a conditional that could not be decided.
func (e *Expander) InDoubt() bool { return e.doubts > 0 }

// Step replaces a token that has just been read by what it stands for, if it stands for anything.
func (e *Expander) Step(t Token) bool {
	const maxDepth = 100
	if t.Class != Command {
		return false
	}
	if e.depth++; e.depth > maxDepth {
		e.depth = 0
		Fail(t.At, "write the formula out", "%s is nested too deeply", t)
	}
	stepped := e.step(t)
	e.depth = max(e.depth-1, 0)
	return stepped
}

func (e *Expander) step(t Token) bool {
	switch macro := e.Lookup(t.Text); {
	case macro != nil && !t.primitive:
		e.Call(macro, t)
	case t.Text == "begin" || t.Text == "end":
		macro := e.Lookup(t.Text + " " + e.PeekWord())
		if macro == nil {
			return false
		}
		e.Word(t)
		e.Call(macro, t)
	case t.Text == "expandafter":
		first, second := e.NextSolid(), e.NextSolid()
		if !e.Step(second) {
			e.PutBack(second)
		}
		e.PutBack(first)
	case t.Text == "csname":
		name := ""
		for part := e.NextSolid(); !part.Is(`\endcsname`) && part.Class != End; part = e.Next() {
			if !e.Step(part) {
				name += part.String()
			}
		}
		e.PutBack(Token{Class: Command, Text: name, At: t.At, Made: true})
	default:
		return e.conditional(t)
	}
	return true
}

// PeekWord returns the name in the braces that follow, and takes nothing. It is empty if there is none.
func (e *Expander) PeekWord() string {
	const longest = 60
	var passed []Token
	defer func() { e.PutBack(passed...) }()
	for len(passed) < longest {
		t := e.Next()
		if passed = append(passed, t); t.Is("}") {
			if name, braced := strings.CutPrefix(strings.TrimSpace(Write(passed[:len(passed)-1])), "{"); braced {
				return strings.TrimSpace(name)
			}
		}
		if t.Class != Character && t.Class != Space || t.Is("}") {
			break
		}
	}
	return ""
}

// Call reads the arguments of a macro, and puts its body in their place.
func (e *Expander) Call(macro *Macro, use Token) {
	if macro.Doubt != "" {
		Fail(use.At, `define it once, with \newcommand`, "%s cannot be expanded: %s", use, macro.Doubt)
	}
	if !slices.Contains(e.Used, macro) {
		e.Used = append(e.Used, macro)
	}
	if e.outermost == nil || e.Written == 0 {
		e.outermost = macro
	}
	args := e.arguments(macro, use)
	var body []Token
	for i := 0; i < len(macro.Body) && len(body) <= e.Limit; i++ {
		t := macro.Body[i]
		if t.Is("#") && i+1 < len(macro.Body) {
			i++
			if n := int(macro.Body[i].String()[0]) - '1'; n >= 0 && n < len(args) {
				body = append(body, args[n]...)
				continue
			}
			t = macro.Body[i]
		}
		t.At, t.Made = use.At, true
		body = append(body, t)
	}
	if e.Written += len(body) + 1; e.Written > e.Limit {
		Fail(use.At, "see whether a macro uses itself", `\%s never stops expanding, or expands to more than %d tokens`, e.outermost.Name, e.Limit)
	}
	e.PutBack(body...)
}

func (e *Expander) arguments(macro *Macro, use Token) (args [][]Token) {
	for _, t := range macro.prefix {
		if t.Class != Space && !e.Accept(t.String()) {
			Fail(use.At, "add "+Write(macro.prefix), "this use of %s does not match its definition", use)
		}
	}
	for _, p := range macro.parameters {
		var arg []Token
		switch {
		case p.star:
			e.Accept("*")
		case p.optional:
			var given bool
			if arg, given = e.Option(use); !given {
				for _, t := range p.fallback {
					t.At, t.Made = use.At, true
					arg = append(arg, t)
				}
			}
		case p.delimiter != nil:
			arg = e.until(use, "an argument of "+use.String()+" never ends", p.delimiter...)
		default:
			arg = e.Argument(use)
		}
		args = append(args, arg)
	}
	return args
}

// IsConditional reports whether the token is one of TeX's \if, \else and \fi, or may be.
func (t Token) IsConditional() bool { return t.Is(`\else`) || t.Is(`\fi`) || t.opensConditional() }

// takeBranches are the commands that look like conditionals, and have no \fi.
var takeBranches = strings.Fields(`iff ifthenelse ifdef ifundef ifcsdef ifcsundef ifbool iftoggle ifblank ifstrequal ifstrempty ifdefempty
	ifboolexpr ifnumcomp ifnumequal ifnumgreater ifnumless ifdefstring ifdefequal`)

func (t Token) opensConditional() bool {
	return t.Class == Command && strings.HasPrefix(t.Text, "if") && !slices.Contains(takeBranches, t.Text)
}

func (e *Expander) conditional(t Token) bool {
	last := len(e.undecided) - 1
	switch {
	case t.opensConditional():
		holds, known := e.decide(t)
		if holds || !known || e.skipBranch(t, true) {
			e.undecided = append(e.undecided, !known)
		}
		if !known {
			e.doubts++
		}
	case last < 0 || !t.IsConditional():
		return false
	case t.Is(`\fi`):
		if e.undecided[last] {
			e.doubts--
		}
		e.undecided = e.undecided[:last]
	case !e.undecided[last]:
		e.skipBranch(t, false)
		e.undecided = e.undecided[:last]
	}
	return true
}

func (e *Expander) decide(t Token) (holds, known bool) {
	switch t.Text {
	case "iftrue", "ifmmode":
		return true, true
	case "iffalse":
		return false, true
	case "ifdefined":
		return e.Lookup(e.NextSolid().Text) != nil, true
	case "ifx":
		a, b := e.NextSolid(), e.NextSolid()
		if a.Class != Command || b.Class != Command {
			return a.Class == b.Class && a.Text == b.Text, true
		}
		first, second := e.Lookup(a.Text), e.Lookup(b.Text)
		return first.SameAs(second), first != nil || second != nil || a.Text == b.Text || strings.Contains(a.Text+b.Text, "undefined")
	}
	return false, false
}

// skipBranch passes over one, and reports whether an \else ended it.
func (e *Expander) skipBranch(start Token, toElse bool) bool {
	for depth := 0; ; {
		t := e.Next()
		if macro := e.Lookup(t.Text); t.Class == Command && macro != nil {
			if macro.definer != "let" {
				continue
			}
			t = macro.Body[0]
		}
		switch {
		case t.Class == End:
			Fail(start.At, `add \fi`, "this %s is never closed", start)
		case t.Is(`\newif`):
			e.NextSolid()
		case t.opensConditional():
			depth++
		case depth == 0 && (t.Is(`\fi`) || toElse && t.Is(`\else`)):
			return t.Is(`\else`)
		case t.Is(`\fi`):
			depth--
		}
	}
}
