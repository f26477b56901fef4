package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/lemmacheck/lemmacheck/internal/printable"
)

// A Mistake is one thing wrong with a file, and what to do about it.
type Mistake struct {
	At         Pos
	Message    string
	Suggestion string
}

// A Report collects the mistakes of one file. As an error it prints each with its line, a caret and a suggestion.
type Report struct {
	File     string
	Mistakes []Mistake
	// lines has those of each file, as far as they may be shown.
	lines map[string][]string
}

// Add records a mistake. A second one at the same place is a consequence of the first, and is dropped.
func (r *Report) Add(at Pos, message, suggestion string) {
	if !r.Full() && !slices.ContainsFunc(r.Mistakes, func(m Mistake) bool { return m.At == at }) {
		r.Mistakes = append(r.Mistakes, Mistake{at, message, suggestion})
	}
}

// Show makes a piece part of the lines that are printed under mistakes. The pieces of a line come from left to right.
func (r *Report) Show(piece Piece) {
	if r.lines == nil {
		r.lines = map[string][]string{}
	}
	lines := r.lines[piece.At.File]
	lines = append(lines, make([]string, max(piece.At.Line-len(lines), 0))...)
	if line := &lines[piece.At.Line-1]; utf8.RuneCountInString(*line) < piece.At.Column {
		*line += strings.Repeat(" ", piece.At.Column-1-utf8.RuneCountInString(*line)) + piece.Text
	}
	r.lines[piece.At.File] = lines
}

// Full reports whether there are so many mistakes that reading on is pointless.
func (r *Report) Full() bool { return len(r.Mistakes) >= MaxMistakes }

// Err returns the report with its mistakes in the order of the file, or nil if there are none.
func (r *Report) Err() error {
	if len(r.Mistakes) == 0 {
		return nil
	}
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.At.Column, b.At.Column))
	})
	return r
}

func (r *Report) Error() string {
	var lines []string
	for _, m := range r.Mistakes {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", printable.Line(cmp.Or(m.At.File, r.File)), m.At.Line, m.At.Column, m.Message))
		if shown := r.lines[m.At.File]; m.At.Line >= 1 && m.At.Line <= len(shown) {
			text, column := excerpt(shown[m.At.Line-1], m.At.Column-1)
			lines = append(lines, "    "+text, "    "+strings.Repeat(" ", column)+"^")
		}
		lines = append(lines, "    suggestion: "+m.Suggestion)
	}
	if r.Full() {
		lines = append(lines, fmt.Sprintf("%s: stopped after %d mistakes", printable.Line(r.File), MaxMistakes))
	}
	for i, line := range lines {
		lines[i] = oneColumnEach(line)
	}
	return strings.Join(lines, "\n")
}

// excerpt cuts a long line down to the part around a column, and says where that column now is.
func excerpt(line string, column int) (string, int) {
	const reach = 100
	text := []rune(line)
	column = min(column, len(text))
	if len(text) > column+reach {
		text = append(text[:column+reach], '…')
	}
	if column > reach {
		text, column = text[column-reach:], reach
		text[0] = '…'
	}
	return string(text), column
}

// oneColumnEach keeps a file's text from acting on the terminal, and keeps each character one column wide.
func oneColumnEach(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsGraphic(r):
			return r
		}
		return unicode.ReplacementChar
	}, text)
}

// Nearest returns the candidate that word is most likely a misspelling of, if any is close: one slip of the fingers
// away, or two in a long word. A short word is near too many, so it must keep its first letter.
func Nearest(word string, candidates []string) (string, bool) {
	const short, long = 4, 8
	typed := []rune(strings.ToLower(word))
	best, least := "", 1+min(len(typed)/3, 1)+min(len(typed)/long, 1)
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		meant := strings.ToLower(candidate)
		d := levenshtein.ComputeDistance(string(typed), meant)
		if d == 2 && isSwap(typed, meant) {
			d = 1
		}
		if d < least && (len(typed) > short || strings.HasPrefix(meant, string(typed[:min(len(typed), 1)]))) {
			best, least = candidate, d
		}
	}
	return best, best != ""
}

// isSwap reports whether two neighbouring letters have changed places.
func isSwap(typed []rune, meant string) bool {
	for i := 1; i < len(typed); i++ {
		swapped := slices.Clone(typed)
		if swapped[i-1], swapped[i] = typed[i], typed[i-1]; string(swapped) == meant {
			return true
		}
	}
	return false
}
