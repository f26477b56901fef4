package external

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lemmacheck/lemmacheck/internal/printable"
)

const (
	// A function is called thousands of times, so only mostPrinted lines of a run are passed on.
	mostPrinted = 100
	// A fault keeps tailLines of a traceback, each cut to longestLine bytes.
	tailLines, longestLine = 40, 400
)

// A printer passes on what all workers print.
type printer struct {
	mutex sync.Mutex
	to    io.Writer
	lines int
}

func (p *printer) print(line string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.lines++; p.lines <= mostPrinted {
		fmt.Fprintln(p.to, line)
	} else if p.lines == mostPrinted+1 {
		fmt.Fprintf(p.to, "(the code has printed %d lines, and the rest is left out)\n", mostPrinted)
	}
}

// A transcript takes what one worker prints, and keeps the last lines.
type transcript struct {
	*printer
	mutex      sync.Mutex
	last       []string
	unfinished []byte
}

func (t *transcript) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		t.unfinished = append(t.unfinished, line[:min(len(line), max(longestLine+1-len(t.unfinished), 0))]...)
		if line[len(line)-1] == '\n' {
			t.flush()
		}
	}
	return len(text), nil
}

func (t *transcript) flush() {
	if len(t.unfinished) > 0 {
		t.note(string(t.unfinished))
	}
	t.unfinished = t.unfinished[:0]
}

func (t *transcript) note(line string) {
	line = tidy(line)
	t.print(line)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.last = append(t.last[max(len(t.last)+1-tailLines, 0):], line)
}

func (t *transcript) forget() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.last = nil
}

// ownFrame matches what Python's dump of a stack says about the worker and its libraries.
var ownFrame = regexp.MustCompile(`^  File "<(lemmacheck|string)>"|^Extension modules: `)

func (t *transcript) tail() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return strings.Join(slices.DeleteFunc(slices.Clone(t.last), ownFrame.MatchString), "\n")
}

// tidy makes a line short, and safe for a terminal.
func tidy(line string) string {
	if line = strings.TrimRight(line, "\r\n"); len(line) > longestLine {
		line = line[:longestLine] + "…"
	}
	return printable.Line(strings.ToValidUTF8(strings.ReplaceAll(line, "\t", "    "), "\uFFFD"))
}

// Abridge tidies a traceback, and leaves out the middle of a long one.
func Abridge(trace string) string {
	lines := strings.Split(strings.TrimRight(trace, "\n"), "\n")
	if extra := len(lines) - tailLines; extra > 1 {
		lines[tailLines/2] = fmt.Sprintf("  … %d more lines …", extra)
		lines = append(lines[:tailLines/2+1], lines[tailLines/2+extra:]...)
	}
	for i, line := range lines {
		lines[i] = tidy(line)
	}
	return strings.Join(lines, "\n")
}
