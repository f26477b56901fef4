package tex

import (
	"slices"
	"strings"
)

// A Stream hands out tokens, of which some may have been put back, and reads the arguments of commands.
type Stream struct {
	// Lexer has what follows the tokens that were put back.
	Lexer   Lexer
	pending []Token // the next one is last
}

// Next returns the next token as it is.
func (s *Stream) Next() Token {
	last := len(s.pending) - 1
	if last < 0 {
		return s.Lexer.Next()
	}
	t := s.pending[last]
	s.pending = s.pending[:last]
	return t
}

// PutBack makes tokens the next ones.
func (s *Stream) PutBack(tokens ...Token) {
	for _, t := range slices.Backward(tokens) {
		s.pending = append(s.pending, t)
	}
}

// Rewind goes back to an earlier state of the lexer, and forgets what macros have written and nobody has read.
func (s *Stream) Rewind(earlier Lexer) {
	s.Lexer = earlier
	s.pending = slices.DeleteFunc(s.pending, func(t Token) bool {
		return t.Made || t.At.Line > earlier.At.Line || t.At.Line == earlier.At.Line && t.At.Column >= earlier.At.Column
	})
}

func (s *Stream) peek() Token {
	t := s.Next()
	s.PutBack(t)
	return t
}

// NextSolid returns the next token that is not blank.
func (s *Stream) NextSolid() Token {
	for {
		if t := s.Next(); !t.IsBlank() {
			return t
		}
	}
}

// Accept takes the next token that is not blank if it is written so, and otherwise takes nothing.
func (s *Stream) Accept(text string) bool {
	var passed []Token
	for {
		t := s.Next()
		if t.Is(text) {
			return true
		}
		if passed = append(passed, t); t.Class != Space && t.Class != Comment {
			s.PutBack(passed...)
			return false
		}
	}
}

// Argument reads one of a command: what is in braces, or else one token.
func (s *Stream) Argument(of Token) []Token {
	t := s.NextSolid()
	switch {
	case t.Is("{"):
		return s.until(t, "this brace is never closed", Token{Class: Character, Text: "}"})
	case t.Class == End || t.Is("}"):
		s.PutBack(t)
		Fail(of.At, "put it in braces", "an argument is missing after %s", of)
	}
	return []Token{t}
}

// Word reads an argument that is a name.
func (s *Stream) Word(of Token) string { return strings.TrimSpace(Write(s.Argument(of))) }

// Option reads an argument in square brackets, if one follows.
func (s *Stream) Option(of Token) (tokens []Token, given bool) {
	if !s.Accept("[") {
		return nil, false
	}
	return s.until(of, "the [ after "+of.String()+" is never closed", Token{Class: Character, Text: "]"}), true
}

// until reads up to a delimiter outside any braces, and drops that. It takes nothing if there is none.
func (s *Stream) until(start Token, complaint string, delimiter ...Token) (tokens []Token) {
	same := func(a, b Token) bool { return a.Class == b.Class && a.Text == b.Text }
	for depth := 0; ; {
		t := s.Next()
		tokens = append(tokens, t)
		if from := len(tokens) - len(delimiter); depth == 0 && from >= 0 && slices.EqualFunc(tokens[from:], delimiter, same) {
			return tokens[:from]
		}
		if depth += braceDepth(t); t.Class == End || depth < 0 {
			s.PutBack(tokens...)
			Fail(start.At, "add "+Write(delimiter), "%s", complaint)
		}
	}
}

func braceDepth(t Token) int {
	switch {
	case t.Is("{"):
		return 1
	case t.Is("}"):
		return -1
	}
	return 0
}
