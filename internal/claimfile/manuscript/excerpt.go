package manuscript

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// An excerpt is all that is kept of a manuscript: its marks, the displays that they take, and the macros that those use.
// Every check runs from one, so a report repeats it exactly. After the heading, each line is a record:
//
//	file PATH             the places below are in this file, which is named from the manuscript's folder
//	macro DEFINITION      for the next mark or display
//	mark 12:3 TEXT
//	display 13:1
//	text 13:3 TEX         a part of that display
//	made 13:9 TEX         a part that the macro at this place wrote
//	fault 13:1 MESSAGE    with a tab before its suggestion
//	missing NAME          a file that may have had an unknown command
const heading = "% An excerpt of a manuscript, in format 1\n"

// IsExcerpt reports whether a text is one. No claim file starts so.
func IsExcerpt(text string) bool { return strings.HasPrefix(text, heading) }

// A run is tokens that stand side by side in a line, or that one macro made.
type run struct {
	syntax.Piece
	made bool
}

func runs(tokens []tex.Token) (all []run) {
	for len(tokens) > 0 {
		first, end := tokens[0], 1
		for ; end < len(tokens) && tokens[end].Made == first.Made; end++ {
			expected := tokens[end-1].At
			if !first.Made {
				expected.Column += utf8.RuneCountInString(tokens[end-1].String())
			}
			if tokens[end].At != expected {
				break
			}
		}
		all, tokens = append(all, run{syntax.Piece{At: syntax.Pos(first.At), Text: tex.Write(tokens[:end])}, first.Made}), tokens[end:]
	}
	return all
}

type excerptWriter struct {
	strings.Builder
	folder, file string
}

func (w *excerptWriter) record(kind string, at syntax.Pos, text string) {
	if at.File != w.file {
		name, err := filepath.Rel(absolute(w.folder), absolute(at.File))
		if at.File == "" || err != nil {
			name = at.File
		}
		w.file = at.File
		fmt.Fprintf(w, "file %s\n", strconv.Quote(filepath.ToSlash(name)))
	}
	fmt.Fprintf(w, "%s %d:%d %s\n", kind, at.Line, at.Column, text)
}

// macros writes those that some formulas use, and reports whether they leave a command unknown.
func (w *excerptWriter) macros(formulas ...*Formula) (unknown bool) {
	for _, f := range formulas {
		tokens, used, _ := f.expanded()
		for _, macro := range used {
			fmt.Fprintf(w, "macro %s\n", macro.Definition())
		}
		layout, _ := tex.Parse(tokens)
		unknown = unknown || layout.Contains(func(n tex.Node) bool { return n.Kind == tex.Unknown })
	}
	return unknown
}

// Excerpt returns the text that [FromExcerpt] reads.
func (d *Document) Excerpt() string {
	taken, inline := map[*Formula]bool{}, map[syntax.Pos][]*Formula{}
	for _, mention := range syntax.FormulasIn(d.pieces()) {
		switch at := lineOf(mention.At); {
		case strings.HasPrefix(mention.Text, "$"):
			inline[at] = append(inline[at], d.Formula(mention.At, mention.Text))
		case mention.Text != syntax.NextDisplay:
			for _, f := range d.labelled[labelOf(mention.Text)] {
				taken[f] = true
			}
		case d.DisplaysBefore(at) < len(d.Displays):
			taken[d.Displays[d.DisplaysBefore(at)]] = true
		}
	}
	w, unknown, marks := &excerptWriter{folder: filepath.Dir(d.Name)}, false, d.marks
	w.WriteString(heading)
	for i := range len(d.Displays) + 1 {
		for ; len(marks) > 0 && marks[0].next == i; marks = marks[1:] {
			unknown = w.macros(inline[lineOf(marks[0].At)]...) || unknown
			w.record("mark", marks[0].At, marks[0].Text)
		}
		if i < len(d.Displays) && taken[d.Displays[i]] {
			unknown = w.display(d.Displays[i]) || unknown
		}
	}
	if unknown {
		for _, name := range d.Missing {
			fmt.Fprintf(w, "missing %s\n", name)
		}
	}
	return w.String()
}

func (w *excerptWriter) display(f *Formula) (unknown bool) {
	unknown = w.macros(f)
	w.record("display", syntax.Pos(f.At), "")
	for _, r := range runs(f.Tokens) {
		if r.made {
			w.record("made", r.At, r.Text)
		} else {
			w.record("text", r.At, r.Text)
		}
	}
	if _, _, fault := f.expanded(); fault != nil {
		w.record("fault", syntax.Pos(fault.At), fault.Message+"\t"+fault.Suggestion)
	}
	return unknown
}

// FromExcerpt returns the document of which an excerpt was made, as far as it matters to its claims. It reads no file.
func FromExcerpt(name, text string) (*Document, error) {
	r := &excerptReader{Document: &Document{Name: name}, macros: &tex.Macros{}}
	for record := range strings.Lines(strings.TrimPrefix(text, heading)) {
		if kind, rest, _ := strings.Cut(strings.TrimSuffix(record, "\n"), " "); !r.read(kind, rest) {
			return nil, fmt.Errorf("the excerpt of %q is damaged at %.40q", name, record)
		}
	}
	for _, f := range r.Displays {
		f.Labels = labelsIn(f.Tokens)
	}
	r.index()
	return r.Document, nil
}

type excerptReader struct {
	*Document
	file   string
	macros *tex.Macros
}

func (r *excerptReader) read(kind, rest string) (ok bool) {
	switch kind {
	case "file":
		name, err := strconv.Unquote(rest)
		if r.file = name; name != "" {
			r.file = filepath.Join(filepath.Dir(r.Name), name)
		}
		return err == nil
	case "missing":
		r.Missing = append(r.Missing, rest)
		return true
	case "macro":
		s := tex.Stream{Lexer: tex.Lexer{Rest: rest}}
		start := s.Next()
		return start.Defines() && nil == tex.Try(func() {
			for _, macro := range s.Define(start, (&tex.Macros{}).Find).Macros {
				r.macros.Set(macro, true)
			}
		})
	}
	place, text, _ := strings.Cut(rest, " ")
	at := tex.Place{File: r.file}
	if _, err := fmt.Sscanf(place, "%d:%d", &at.Line, &at.Column); err != nil || min(at.Line, at.Column) < 1 || max(at.Line, at.Column) > MaxBytes {
		return false
	}
	switch kind {
	case "mark":
		r.marks = append(r.marks, mark{syntax.Piece{At: syntax.Pos(at), Text: text}, r.macros.Find, len(r.Displays)})
	case "display":
		r.Displays = append(r.Displays, &Formula{At: at, macros: r.macros.Find})
	default:
		return len(r.Displays) > 0 && r.Displays[len(r.Displays)-1].add(kind, at, text)
	}
	r.macros = &tex.Macros{}
	return true
}

func (f *Formula) add(kind string, at tex.Place, text string) (ok bool) {
	if kind == "fault" {
		message, suggestion, _ := strings.Cut(text, "\t")
		f.fault = &tex.Fault{At: at, Message: message, Suggestion: suggestion}
		return true
	}
	for _, t := range (&tex.Lexer{Rest: text, At: at}).Tokens() {
		if kind == "made" {
			t.At, t.Made = at, true
		}
		f.Tokens = append(f.Tokens, t)
	}
	return slices.Contains([]string{"text", "made"}, kind)
}
