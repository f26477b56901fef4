package syntax

import (
	"slices"
	"strings"
)

// NextDisplay is the text of the formula that a bare check, let, assume or random takes.
const NextDisplay = "the next display"

// IsLaTeX reports whether the name of a target is a formula.
func IsLaTeX(name string) bool { return strings.HasPrefix(name, "$") || strings.HasPrefix(name, `\`) }

// An Open notation returns what it means, given the types of its parts. It returns neither a reading nor a mistake
// while one of those is not known, or has a mistake of its own.
type Open func(typeOf func(*Node) (Type, bool)) (*Node, *Mistake)

// A Type is as much of a shape as notation depends on.
type Type struct {
	Class Class
	// Rows and Cols are nil unless they are plain names or numbers. A family has its length in Rows.
	Rows, Cols *Node
	// IsIdentity marks a multiple of I whose size is still to be found.
	IsIdentity bool
}

// A Class is a kind of shape.
type Class int

// The classes.
const (
	Scalar Class = iota
	Vector
	Square
	Oblong
	Terms // of a sequence or a family
)

// IsMatrix reports whether it has several rows and several columns.
func (t Type) IsMatrix() bool { return t.Class == Square || t.Class == Oblong }

// A Piece is a stretch of one line of a file.
type Piece struct {
	At   Pos
	Text string
}

// ParseMarks reads the lines that stand in the comments of a manuscript.
func ParseMarks(marks []Piece, report *Report) []Line {
	text, tokens, err := tokenizeMarks(marks)
	if err != nil {
		report.Add(marks[0].At, err.Error(), "save the file as plain text, in UTF-8")
	}
	return parseLines(text, tokens, report)
}

// FormulasIn returns each mention of one in some marks.
func FormulasIn(marks []Piece) (mentions []Piece) {
	_, tokens, _ := tokenizeMarks(marks) // ParseMarks reports the error
	for _, t := range tokens {
		if t.class == "Formula" {
			mentions = append(mentions, Piece{t.at(), t.Value})
		}
	}
	return mentions
}

func tokenizeMarks(marks []Piece) (text string, placed []token, err error) {
	texts := make([]string, len(marks))
	for i, mark := range marks {
		texts[i] = mark.Text
	}
	text = strings.Join(texts, "\n")
	tokens, err := tokenize(text)
	for i, t := range tokens {
		start := marks[t.Pos.Line-1].At
		t.Pos.Filename, t.Pos.Line = start.File, start.Line
		t.Pos.Column, t.columnAfter = t.Pos.Column+start.Column-1, t.columnAfter+start.Column-1
		if placed = append(placed, t); isBare(t, tokens[i+1:]) {
			t.class, t.Type, t.Value, t.startsLine = "Formula", definition().Symbols()["Formula"], NextDisplay, false
			placed = append(placed, t)
		}
	}
	return text, placed, err
}

func isBare(t token, rest []token) bool {
	switch {
	case !t.startsLine || !t.isAny("check", "let", "assume", "random"):
		return false
	case len(rest) == 0 || rest[0].startsLine:
		return true
	case t.Value == "check" && len(rest) > 1:
		return rest[0].isAny("with") && rest[1].isAny("high", "probability") || rest[0].isAny(within) && rest[1].class == "Number"
	}
	return t.Value == "let" && rest[0].Value == "for"
}

// declaresInLaTeX reports whether one formula has both what a line declares and what it says of that.
func declaresInLaTeX(tokens []token) bool {
	return len(tokens) > 1 && tokens[0].isAny("let", "random", "for") && tokens[1].class == "Formula" &&
		(len(tokens) == 2 || tokens[0].Value == "let" && tokens[2].Value == "for")
}

// parseDeclaration gives such a line that formula as its Body, and no name.
func parseDeclaration(tokens []token) (line Line, mistake *Mistake) {
	if len(tokens) > 2 {
		equals := tokens[1]
		equals.class, equals.Type, equals.Value = "Symbol", definition().Symbols()["Symbol"], "="
		line, mistake = parseLine(slices.Concat(tokens[:2], []token{equals}, tokens[1:]))
		line.Name = Target{}
	}
	line.At, line.Keyword = tokens[0].at(), tokens[0].Value
	line.Body = &Node{Kind: Formula, At: tokens[1].at(), Text: tokens[1].Value}
	return line, mistake
}
