package manuscript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A scanner walks through a manuscript as TeX would, but expands only the macros that decide what is a display.
type scanner struct {
	*Document
	macros tex.Macros
	// open is the display that is being read, and closer what will end it: $$, \], the name of an environment, or nothing in Markdown.
	open   *Formula
	closer string
	// marksBefore counts the marks above that display.
	marksBefore   int
	inline, ended bool
	// structural says which macros must be expanded. It is forgotten whenever one is defined.
	structural map[*tex.Macro]bool
	knownAt    int

	including                        []string
	files, bytes, markBytes, written int
}

var (
	displayEnvironments  = strings.Fields("equation align alignat xalignat flalign gather multline eqnarray displaymath dmath IEEEeqnarray")
	verbatimEnvironments = strings.Fields("verbatim Verbatim lstlisting minted comment filecontents")
	// fixed are the commands that authors redefine for their looks alone.
	fixed = strings.Fields(`left right label eqref ref begin end input include frac sqrt small footnotesize scriptsize tiny normalsize large Large`)
)

func isAmong(environments []string, name string) bool {
	return slices.Contains(environments, strings.TrimSuffix(name, "*"))
}

// scan reads one file, or one formula of a Markdown file.
func (s *scanner) scan(lexer tex.Lexer) {
	e := &tex.Expander{Stream: tex.Stream{Lexer: lexer}, Lookup: s.macros.Find, Limit: MaxExpansion}
	for left := len(lexer.Rest); !s.ended; {
		t := e.Next()
		if t.Class == tex.End || t.Is(`\endinput`) && !e.InDoubt() {
			return
		}
		if len(e.Lexer.Rest) < left {
			s.written, e.Written, e.Used, left = s.written+e.Written, 0, nil, len(e.Lexer.Rest)
		}
		if s.written > maxWritten {
			tex.Fail(t.At, "look for a macro that uses itself, or a brace that is never closed", "the macros of this manuscript take more than %d tokens", maxWritten)
		}
		switch t.Class {
		case tex.Command:
			s.command(e, t)
		case tex.Comment:
			s.comment(t)
		case tex.Paragraph:
			if IsMarkdown(s.Name) { // whose displays come here one at a time
				s.keep(t)
			} else {
				s.abandon()
			}
		default:
			s.character(e, t)
		}
	}
}

func (s *scanner) keep(t tex.Token) {
	if s.open == nil || len(s.open.Tokens) > MaxFormulaTokens {
		return
	}
	if kept := s.open.Tokens; t.Class != tex.Space || len(kept) > 0 && kept[len(kept)-1].Class != tex.Space {
		s.open.Tokens = append(kept, t)
	}
}

func (s *scanner) comment(t tex.Token) {
	if text, isMark := strings.CutPrefix(t.Text, ">"); isMark && !IsMarkdown(s.Name) {
		t.At.Column += len("%>")
		s.mark(t.At, text)
	}
}

func (s *scanner) mark(at tex.Place, text string) {
	if s.markBytes += len(text) + 1; s.markBytes > syntax.MaxFileBytes {
		tex.Fail(at, "check the manuscript in parts", "the marks have more than %d bytes", syntax.MaxFileBytes)
	}
	if s.inline = false; s.closer == "$$" {
		s.abandon() // or the next display's start would be taken for its end
	}
	s.marks = append(s.marks, mark{syntax.Piece{At: syntax.Pos(at), Text: text}, s.macros.Frozen(), len(s.Displays)})
}

func (s *scanner) character(e *tex.Expander, t tex.Token) {
	switch {
	case t.Is("$") && !s.inline && (s.open == nil || s.closer == "$$" || len(s.marks) > s.marksBefore && s.closer != ""):
		if next := e.Next(); !next.Is("$") {
			e.PutBack(next)
			s.inline = true
		} else if s.closer != "$$" {
			s.begin(t.At, "$$")
			return
		} else {
			s.finish()
		}
	case t.Is("$"):
		s.inline = false
	case s.open != nil || IsMarkdown(s.Name):
	case t.Is("{"):
		s.macros.Enter("{")
	case t.Is("}"):
		s.macros.Leave("{")
	}
	s.keep(t)
}

func (s *scanner) begin(at tex.Place, closer string) {
	s.abandon()
	s.open, s.closer, s.marksBefore = &Formula{At: at}, closer, len(s.marks)
}

// finish ends the open display. One that only defines macros is none.
func (s *scanner) finish() {
	f := s.open
	s.open, s.closer = nil, ""
	if !slices.ContainsFunc(f.Tokens, func(t tex.Token) bool { return !t.IsBlank() }) {
		return
	}
	if len(s.Displays) == MaxDisplays {
		tex.Fail(f.At, "check it in parts", "the manuscript has more than %d displays", MaxDisplays)
	}
	f.macros, f.Labels = s.macros.Frozen(), labelsIn(f.Tokens)
	s.Displays = append(s.Displays, f)
}

// abandon ends a display that should have ended before. The marks in it are meant for a later one.
func (s *scanner) abandon() {
	if s.inline = false; s.open == nil {
		return
	}
	s.open.fault = &tex.Fault{At: s.open.At, Message: "this display is never closed", Suggestion: "close it, before any empty line"}
	s.finish()
	for i := s.marksBefore; i < len(s.marks); i++ {
		s.marks[i].next = len(s.Displays)
	}
}

func labelsIn(tokens []tex.Token) (labels []string) {
	for i, t := range tokens {
		if t.Is(`\label`) {
			var after tex.Stream
			after.PutBack(tokens[i+1 : min(i+syntax.MaxWordLength, len(tokens))]...)
			if tex.Try(func() { labels = append(labels, after.Word(t)) }) != nil {
				break // an unclosed brace is reported when the formula is read
			}
		}
	}
	return labels
}

func (s *scanner) command(e *tex.Expander, t tex.Token) {
	macro := s.macros.Find(t.Text)
	switch {
	case macro != nil && !s.isStructural(macro):
		s.keep(t)
	case s.stepped(e, t):
	case t.Defines():
		s.define(e, t)
	case t.Is(`\begin`) || t.Is(`\end`):
		s.environment(e, t)
	case t.Is(`\[`):
		s.begin(t.At, `\]`)
	case t.Is(`\]`) && s.closer == `\]`:
		s.finish()
	case t.Is(`\intertext`) || t.Is(`\shortintertext`) || t.Is(`\footnote`) && s.open != nil:
		s.attempt(e, t, func() { e.Argument(t) }) // that is prose
	case s.open != nil:
		s.keep(t)
	case t.Is(`\begingroup`) || t.Is(`\bgroup`):
		s.macros.Enter("{")
	case t.Is(`\endgroup`) || t.Is(`\egroup`):
		s.macros.Leave("{")
	case t.Is(`\global`):
		if next := e.NextSolid(); next.Defines() {
			next.Text = strings.Replace(next.Text, "def", "gdef", 1)
			e.PutBack(next)
		}
	case t.Is(`\verb`) || t.Is(`\url`) || t.Is(`\href`) || t.Is(`\lstinline`):
		skipLiteral(&e.Lexer)
	case includers[t.Text] && !IsMarkdown(s.Name):
		s.include(e, t)
	}
}

// attempt reads something that may fail. That spoils only the display that it is in, and the reading goes on where it began.
// Outside any display, a definition or a conditional that swallows the rest of its file is a fault of the manuscript.
func (s *scanner) attempt(e *tex.Expander, t tex.Token, read func()) (failed bool) {
	before := e.Lexer
	fault := tex.Try(read)
	if fault == nil {
		return false
	}
	if s.open == nil && e.Lexer.Rest == "" && !t.Made && !IsMarkdown(s.Name) && (t.Defines() || t.IsConditional()) {
		panic(fault)
	}
	s.written += len(before.Rest) - len(e.Lexer.Rest)
	e.Rewind(before)
	s.spoil(t, fault)
	return true
}

func (s *scanner) spoil(t tex.Token, fault *tex.Fault) {
	if s.open != nil {
		s.open.fault = cmp.Or(s.open.fault, fault)
		s.keep(t)
	}
}

// stepped expands a token if it stands for something.
func (s *scanner) stepped(e *tex.Expander, t tex.Token) (stepped bool) {
	wasSure := !e.InDoubt()
	failed := s.attempt(e, t, func() { stepped = e.Step(t) })
	if wasSure && e.InDoubt() {
		s.spoil(t, &tex.Fault{At: t.At, Message: "cannot tell which way " + t.String() + " goes", Suggestion: "write the formula out"})
	}
	return stepped || failed
}

func (s *scanner) define(e *tex.Expander, t tex.Token) {
	var d tex.Definition
	s.attempt(e, t, func() { d = e.Define(t, s.macros.Find) })
	for _, macro := range d.Macros {
		earlier := s.macros.Find(macro.Name)
		_, environment, _ := strings.Cut(macro.Name, " ")
		if d.IfNew && earlier != nil || slices.Contains(fixed, macro.Name) || isAmong(displayEnvironments, environment) {
			continue
		}
		if e.InDoubt() && earlier != nil && !earlier.SameAs(macro) {
			macro.Doubt = "its definition depends on a conditional"
		}
		s.macros.Set(macro, d.Global)
	}
}

func (s *scanner) environment(e *tex.Expander, t tex.Token) {
	name, begins := e.PeekWord(), t.Is(`\begin`)
	switch {
	case begins && isAmong(displayEnvironments, name) && !IsMarkdown(s.Name):
		s.begin(t.At, name)
		s.keep(t)
	case !begins && name == s.closer && name != "":
		s.keep(t)
		for !t.Is("}") {
			t = e.Next()
			s.keep(t)
		}
		s.finish()
	case s.open != nil && name != "document":
		s.keep(t)
	case begins && isAmong(verbatimEnvironments, name):
		e.Word(t)
		passed, _, _ := strings.Cut(e.Lexer.Rest, `\end{`+name+"}")
		e.Lexer.Skip(len(passed))
	case begins:
		s.macros.Enter(name)
	case name == "document" && len(s.including) == 1:
		s.ended = true
	default:
		s.macros.Leave(name)
	}
}

// skipLiteral passes over an argument in which a percent sign or a dollar sign is just that.
func skipLiteral(l *tex.Lexer) {
	line, _, _ := strings.Cut(l.Rest[:min(len(l.Rest), 2000)], "\n")
	if literal := strings.TrimPrefix(line, "*"); literal != "" && literal[0] < 0x80 {
		if end := strings.Index(literal[1:], strings.Replace(literal[:1], "{", "}", 1)); end >= 0 {
			l.Skip(len(line) - len(literal) + end + 2)
		}
	}
}

// isStructural reports whether a macro may open or close a display, define another, include a file or hide some text.
func (s *scanner) isStructural(macro *tex.Macro) bool {
	if s.knownAt != s.macros.Changes {
		s.structural, s.knownAt = map[*tex.Macro]bool{}, s.macros.Changes
	}
	if known, seen := s.structural[macro]; seen {
		return known
	}
	s.structural[macro] = false
	s.written += len(macro.Body)
	body := tex.Write(macro.Body)
	found := strings.Contains(body, "$$") || len(macro.Body) == 1 && macro.Body[0].IsConditional() || macro.Hides()
	for i := 0; i < len(macro.Body) && !found; i++ {
		switch t := macro.Body[i]; {
		case t.Class != tex.Command:
		case t.Is(`\begin`) || t.Is(`\end`):
			name, _, _ := strings.Cut(strings.TrimLeft(tex.Write(macro.Body[i+1:min(i+40, len(macro.Body))]), " {"), "}")
			found = isAmong(displayEnvironments, name) || s.macros.Find("begin "+name) != nil
		default:
			inner := s.macros.Find(t.Text)
			found = t.Defines() || includers[t.Text] || t.Is(`\[`) || t.Is(`\]`) || t.Is(`\label`) || t.Is(`\intertext`) || inner != nil && s.isStructural(inner)
		}
	}
	s.structural[macro] = found
	return found
}
