package syntax

import (
	"slices"
	"strings"
)

// Exists starts a line of unnamed constants. It is no keyword: a variable may have that name.
const Exists = "exists"

const existsForm = "exists C, c"

func startsExists(tokens []token) bool {
	return tokens[0].Value == "∃" || strings.EqualFold(tokens[0].Value, Exists) && (len(tokens) == 1 || !tokens[1].isAny("=", "=="))
}

// parseExists gives the line the clause "for C, c in positive". The "> 0" that papers add says no more than that.
func parseExists(tokens []token) (Line, *Mistake) {
	line := Line{At: tokens[0].at(), Keyword: Exists}
	clause := Clause{Source: &Node{Kind: Name, At: line.At, Text: "positive", Unshadowed: true}}
	for rest := tokens[1:]; ; rest = rest[1:] {
		if len(rest) == 0 || rest[0].class != "Name" && rest[0].class != "Formula" || len(rest[0].Value) > MaxWordLength {
			return line, &Mistake{slices.Concat(rest, tokens)[0].at(), "exists takes the names of constants", "the form is: " + existsForm}
		}
		clause.Targets, rest = append(clause.Targets, Target{At: rest[0].at(), Name: rest[0].Value}), rest[1:]
		if len(rest) > 1 && (rest[0].Value == ">" && rest[1].Value == "0" || rest[0].Value == "in" && rest[1].Value == "positive") {
			rest = rest[2:]
		}
		switch {
		case len(rest) == 0:
			line.Clauses = []Clause{clause}
			return line, nil
		case rest[0].Value != ",":
			return line, &Mistake{rest[0].at(), "a constant is any positive number, and has no domain or shape", "write " + existsForm + ", and put what it must satisfy on a check line"}
		}
	}
}
