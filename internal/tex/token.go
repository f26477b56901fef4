// Package tex reads TeX: its tokens with their places, its macros, and the layout of a formula.
// It knows how a formula looks, and nothing of what it means.
package tex

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Place is one in a file. Both numbers count from 1, and the column counts characters.
type Place struct {
	Line, Column int
	File         string
}

// A Fault is what stopped the reading, and what to do about it.
type Fault struct {
	At                  Place
	Message, Suggestion string
}

func (f *Fault) Error() string { return f.Message }

// Fail stops the reading, up to the nearest [Try].
func Fail(at Place, suggestion, format string, args ...any) {
	panic(&Fault{at, fmt.Sprintf(format, args...), suggestion})
}

// Try returns the fault with which read stops, or nil.
func Try(read func()) (fault *Fault) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case *Fault:
			fault = raised
		default:
			panic(raised)
		}
	}()
	read()
	return nil
}

// A Class says what a Token is.
type Class uint8

// The classes.
const (
	End       Class = iota
	Character       // Text is that character
	Command         // Text is the name, without its backslash
	Space
	Paragraph // a space that holds an empty line
	Comment   // Text follows the percent sign
)

// A Token is one step of TeX's reading.
type Token struct {
	Text  string
	At    Place
	Class Class
	// Made says that a macro wrote it. At is then the place where that was used.
	Made bool
	// primitive keeps a command's own meaning, whatever is defined under its name.
	primitive bool
}

// Is reports whether the token is written so, as in "{" or `\end`.
func (t Token) Is(text string) bool {
	if name, isCommand := strings.CutPrefix(text, `\`); isCommand {
		return t.Class == Command && t.Text == name
	}
	return t.Class == Character && t.Text == text
}

// IsBlank reports whether the token sets nothing in a formula.
func (t Token) IsBlank() bool { return t.Class == Space || t.Class == Paragraph || t.Class == Comment }

func (t Token) String() string {
	switch t.Class {
	case Command:
		return `\` + t.Text
	case Space, Paragraph:
		return " "
	case Character:
		return t.Text
	}
	return ""
}

// Write returns tokens as text, without their comments.
func Write(tokens []Token) string {
	var b strings.Builder
	afterWord := false
	for _, t := range tokens {
		if t.Class == Comment {
			continue
		}
		if afterWord && t.Class == Character && isNameLetter(rune(t.Text[0])) {
			b.WriteByte(' ')
		}
		b.WriteString(t.String())
		afterWord = t.Class == Command && t.Text != "" && isNameLetter(rune(t.Text[0]))
	}
	return b.String()
}

// IsLatin reports whether a character is a letter of ASCII.
func IsLatin(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isNameLetter(r rune) bool { return IsLatin(r) || r == '@' }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r > 127 && unicode.Is(unicode.Cf, r) }

// A Lexer cuts text into tokens.
type Lexer struct {
	Rest string
	At   Place
	// KeepPercent reads a percent sign as a character, and not as the start of a comment.
	KeepPercent bool
}

// Tokens returns all that are left.
func (l *Lexer) Tokens() (tokens []Token) {
	for t := l.Next(); t.Class != End; t = l.Next() {
		tokens = append(tokens, t)
	}
	return tokens
}

// Next returns a token of the class End once there is no other.
func (l *Lexer) Next() Token {
	t := Token{At: l.At}
	r, size := utf8.DecodeRuneInString(l.Rest)
	switch {
	case l.Rest == "":
	case r == '%' && !l.KeepPercent:
		t.Class, t.Text = Comment, l.Skip(l.span(0, func(r rune) bool { return r != '\n' }))[1:]
	case isSpace(r):
		if t.Class = Space; strings.Count(l.Skip(l.span(0, isSpace)), "\n") > 1 {
			t.Class = Paragraph
		}
	case r == '\\':
		next, size := utf8.DecodeRuneInString(l.Rest[1:])
		if t.Class, t.Text = Command, l.Skip(max(l.span(1, isNameLetter), 1+size))[1:]; isSpace(next) || size == 0 {
			t.Text = " "
		}
	default:
		t.Class, t.Text = Character, strings.ToValidUTF8(l.Skip(size), string(utf8.RuneError))
	}
	return t
}

// span returns where the run of such characters ends that starts at from.
func (l *Lexer) span(from int, belongs func(rune) bool) int {
	return len(l.Rest) - len(strings.TrimLeftFunc(l.Rest[from:], belongs))
}

// Skip passes over some bytes, and returns them.
func (l *Lexer) Skip(bytes int) (text string) {
	text, l.Rest = l.Rest[:bytes], l.Rest[bytes:]
	for _, r := range text {
		if l.At.Column++; r == '\n' {
			l.At.Line, l.At.Column = l.At.Line+1, 1
		}
	}
	return text
}
