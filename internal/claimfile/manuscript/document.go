// Package manuscript finds, in a LaTeX or Markdown document, the displayed formulas and the claim-file lines that mark them.
package manuscript

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// Limits on a manuscript, with all that it includes.
const (
	MaxBytes    = 16 << 20
	MaxFiles    = 1000
	MaxDisplays = 50_000
	// MaxExpansion is the number of tokens that the macros of one formula may write, and maxWritten bounds all that they write outside formulas.
	MaxExpansion = 100_000
	maxWritten   = 50 * MaxExpansion
	// After so many formulas that ran away, the others may only be small, so that a manuscript full of them is still read quickly.
	mostRunaways, smallExpansion = 20, 500
)

// A Document is what matters of a manuscript.
type Document struct {
	Name     string
	Displays []*Formula
	// Missing names the files that it includes, and that are not there.
	Missing []string

	marks    []mark
	runaways int
	// marksAt finds a mark by its line, and labelled the displays with a label.
	marksAt  map[syntax.Pos]*mark
	labelled map[string][]*Formula
}

// A mark is a line of a claim file, in a comment.
type mark struct {
	syntax.Piece
	macros tex.Lookup
	// next counts the displays that end before it.
	next int
}

// A Formula is one as it is written, with the macros that are defined where it stands.
type Formula struct {
	At     tex.Place
	Tokens []tex.Token
	Labels []string
	macros tex.Lookup
	// document is nil in a claim file.
	document *Document
	// fault is one that was seen while its end was looked for.
	fault *tex.Fault
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// IsMarkdown reports whether a file's name is that of a manuscript in Markdown.
func IsMarkdown(name string) bool { return hasExtension(name, ".md", ".markdown", ".qmd", ".rmd") }

// Is reports whether a file's name is that of a manuscript.
func Is(name string) bool { return IsMarkdown(name) || hasExtension(name, ".tex", ".ltx", ".latex") }

// Read scans a manuscript, and the files that it includes. A fault in them is a [*syntax.Report].
func Read(name string, r io.Reader) (*Document, error) {
	text, err := syntax.Decode(r, MaxBytes)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", name, err)
	}
	s := &scanner{Document: &Document{Name: name}, including: []string{absolute(name)}}
	fault := tex.Try(func() {
		text = s.admit(text, tex.Place{Line: 1, Column: 1})
		if IsMarkdown(name) {
			s.markdown(text)
		} else {
			s.scan(tex.Lexer{Rest: text, At: tex.Place{Line: 1, Column: 1}})
		}
		s.abandon()
	})
	if fault != nil {
		report := &syntax.Report{File: name}
		report.Add(syntax.Pos(fault.At), fault.Message, fault.Suggestion)
		return nil, report
	}
	s.index()
	return s.Document, nil
}

func lineOf(at syntax.Pos) syntax.Pos { return syntax.Pos{Line: at.Line, File: at.File} }

func (d *Document) index() {
	d.marksAt, d.labelled = map[syntax.Pos]*mark{}, map[string][]*Formula{}
	for i, m := range d.marks {
		d.marksAt[lineOf(m.At)] = &d.marks[i]
	}
	for _, display := range d.Displays {
		display.document = d
		for _, label := range display.Labels {
			d.labelled[label] = append(d.labelled[label], display)
		}
	}
}

// Lines parses the marks.
func (d *Document) Lines(report *syntax.Report) []syntax.Line {
	for _, m := range d.marks {
		report.Show(m.Piece)
	}
	return syntax.ParseMarks(d.pieces(), report)
}

func (d *Document) pieces() []syntax.Piece {
	pieces := make([]syntax.Piece, len(d.marks))
	for i, m := range d.marks {
		pieces[i] = m.Piece
	}
	return pieces
}

// HasMarks reports whether there is anything to check.
func (d *Document) HasMarks() bool { return len(d.marks) > 0 }

// HowToMark says that in a few words.
func (d *Document) HowToMark() string {
	if IsMarkdown(d.Name) {
		return "put claim-file lines between <!-- lemmacheck and -->"
	}
	return "put claim-file lines in comments that start with %>"
}

// DisplaysBefore counts those that end before the line of a mark.
func (d *Document) DisplaysBefore(at syntax.Pos) int { return d.marksAt[lineOf(at)].next }

// Formula returns the one that a line mentions at a place, or stops the reading. The document is nil for a claim file.
func (d *Document) Formula(at syntax.Pos, mention string) *Formula {
	place := tex.Place(at)
	if strings.HasPrefix(mention, "$") {
		text := strings.TrimLeft(mention, "$")
		start := place
		start.Column += len(mention) - len(text)
		f := &Formula{At: place, document: d, macros: (&tex.Macros{}).Find}
		if f.Tokens = (&tex.Lexer{Rest: strings.TrimRight(text, "$"), At: start, KeepPercent: true}).Tokens(); d != nil {
			f.macros = d.marksAt[lineOf(at)].macros
		}
		return f
	}
	if d == nil {
		tex.Fail(place, "write the formula here, between dollar signs", "only a manuscript has labels")
	}
	if mention == syntax.NextDisplay {
		next := d.DisplaysBefore(at)
		if next == len(d.Displays) {
			tex.Fail(place, `put this line above one, or name one with \eqref{LABEL}`, "no displayed formula follows")
		}
		return d.Displays[next]
	}
	label := labelOf(mention)
	found := d.labelled[label]
	if len(found) == 0 {
		tex.Fail(place, "lemmacheck list shows the labels", "no display has the label %s", label)
	} else if len(found) > 1 {
		tex.Fail(place, "give each its own", "the displays on lines %d and %d both have the label %s", found[0].At.Line, found[1].At.Line, label)
	}
	return found[0]
}

func labelOf(mention string) string {
	_, label, _ := strings.Cut(strings.TrimSuffix(mention, "}"), "{")
	return strings.TrimSpace(label)
}

// Layout expands and parses a formula, or stops the reading.
func (f *Formula) Layout() tex.Row {
	tokens, _, fault := f.expanded()
	var layout tex.Row
	if fault == nil {
		layout, fault = tex.Parse(tokens)
	}
	if fault != nil {
		panic(fault)
	}
	return layout
}

func (f *Formula) expanded() ([]tex.Token, []*tex.Macro, *tex.Fault) {
	if f.fault != nil {
		return nil, nil, f.fault
	}
	limit := MaxExpansion
	if f.document != nil && f.document.runaways > mostRunaways {
		limit = smallExpansion
	}
	tokens, used, fault := tex.Expand(f.Tokens, f.macros, limit)
	if len(tokens) > MaxFormulaTokens {
		fault = &tex.Fault{At: f.At, Message: fmt.Sprintf("this formula has more than %d tokens", MaxFormulaTokens), Suggestion: "split it"}
	}
	if f.document != nil && (len(tokens) > len(f.Tokens)+MaxFormulaTokens/2 || fault != nil && len(used) > 0) {
		f.document.runaways++
	}
	return tokens, used, fault
}

// MaxFormulaTokens bounds one formula, with its macros expanded.
const MaxFormulaTokens = 20_000

// Show lets a report print the lines of a formula.
func (f *Formula) Show(report *syntax.Report) {
	for _, r := range runs(f.Tokens) {
		if !r.made {
			report.Show(r.Piece)
		}
	}
}
