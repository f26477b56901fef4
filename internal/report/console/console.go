// Package console writes claims, results and progress for a person at a terminal.
package console

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"
	"golang.org/x/term"

	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Console writes lines. Every text is made [printable] on its way out.
type Console struct {
	out    io.Writer
	colour bool
	width  int

	// mutex keeps a line and the progress display apart.
	mutex    sync.Mutex
	progress *Progress
	// spaced is true at the start, and after an empty line.
	spaced bool
	failed error
}

const narrowest, widest = 60, 110

// New returns a console that uses colour on a terminal only, and not if NO_COLOR is set.
func New(out io.Writer) *Console {
	c := &Console{out: out, width: widest, spaced: true}
	if columns, ok := terminalWidth(out); ok {
		c.colour, c.width = os.Getenv("NO_COLOR") == "", min(max(columns, narrowest), widest)
	}
	return c
}

func terminalWidth(w io.Writer) (columns int, ok bool) {
	file, isFile := w.(*os.File)
	if !isFile || os.Getenv("TERM") == "dumb" {
		return 0, false
	}
	columns, _, err := term.GetSize(int(file.Fd()))
	return columns, err == nil
}

// A style is the parameter of an ANSI graphics sequence.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	alarm  style = "1;31"
)

type span struct {
	style
	text string
}

func (s style) of(format string, args ...any) span { return span{s, fmt.Sprintf(format, args...)} }

func verdictStyle(verdict oracles.Verdict) style {
	switch verdict {
	case oracles.Holds:
		return green
	case oracles.Inconclusive:
		return yellow
	}
	return red
}

func (c *Console) line(spans ...span) {
	var line strings.Builder
	for _, s := range spans {
		text := printable.Line(s.text)
		if c.colour && s.style != plain && text != "" {
			text = "\x1b[" + string(s.style) + "m" + text + "\x1b[0m"
		}
		line.WriteString(text)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.progress.erase()
	if _, err := fmt.Fprintln(c.out, strings.TrimRight(line.String(), " ")); c.failed == nil {
		c.failed = err
	}
	c.spaced = line.Len() == 0
}

// Err returns the first error in writing a line.
func (c *Console) Err() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.failed
}

// gap writes an empty line, unless there is one already.
func (c *Console) gap() {
	if !c.spaced {
		c.line()
	}
}

// Say writes one line.
func (c *Console) Say(format string, args ...any) { c.line(plain.of(format, args...)) }

// hanging writes a text beside the spans that lead it, wrapped to the room that they leave. It writes nothing for no text.
func (c *Console) hanging(text span, lead ...span) {
	indent := 0
	for _, s := range lead {
		indent += utf8.RuneCountInString(s.text)
	}
	c.beside(text.style, wordwrap.WrapString(text.text, uint(max(c.width-indent, narrowest/2))), indent, lead)
}

func (c *Console) beside(s style, text string, indent int, lead []span) {
	for line := range strings.Lines(text) {
		c.line(append(lead, span{s, strings.TrimSuffix(line, "\n")})...)
		lead = []span{{plain, strings.Repeat(" ", indent)}}
	}
}

func label(name string) span { return faint.of("  %-*s", view.LabelWidth-2, name) }

// field writes a labelled paragraph, and verbatim one whose lines must stay as they are.
func (c *Console) field(name, text string) { c.hanging(span{plain, text}, label(name)) }

func (c *Console) verbatim(name, text string) {
	c.beside(plain, text, view.LabelWidth, []span{label(name)})
}

func (c *Console) fields(fields []view.Field) {
	for _, f := range fields {
		switch {
		case f.LaidOut:
			c.verbatim(f.Label, f.Text)
		case f.Aside:
			c.hanging(span{faint, f.Text}, label(f.Label))
		default:
			c.field(f.Label, f.Text)
		}
	}
}

// typeset puts a title or a hypothesis into Unicode.
func typeset(claim oracles.Claim, text string) string {
	return formula.Plain(findings.Notation(claim, text))
}

// idWidth is the width of a column that fits all but the very longest ids.
func idWidth(claims []oracles.Claim) (width int) {
	const longest = 40
	for _, claim := range claims {
		width = max(width, utf8.RuneCountInString(claim.ID))
	}
	return min(width, longest)
}

func sentences(parts ...string) string { return view.Joined("; ", parts...) }
