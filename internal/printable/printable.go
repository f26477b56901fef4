// Package printable spells out the characters that a terminal or a browser would obey: controls and changes of direction.
package printable

import (
	"strconv"
	"strings"
	"unicode"
)

// Line spells out all of them, for a text that must stay on one line.
func Line(text string) string {
	var clean strings.Builder
	for _, r := range text {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			clean.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			clean.WriteRune(r)
		}
	}
	return clean.String()
}

// Lines spells out all but newlines.
func Lines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = Line(line)
	}
	return strings.Join(lines, "\n")
}

// Error returns err with a message of one line, or nil for nil. It is for errors that quote the name of a file.
func Error(err error) error {
	if err == nil {
		return nil
	}
	return oneLine{err}
}

type oneLine struct{ error }

func (e oneLine) Error() string { return Line(e.error.Error()) }
func (e oneLine) Unwrap() error { return e.error }
