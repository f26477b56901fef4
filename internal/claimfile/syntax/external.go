package syntax

import (
	"slices"
	"strings"
)

// Neither word is a keyword: a variable may have either name.
const (
	// External starts a line that takes a value from the user's code.
	External = "external"
	within   = "within"
)

const externalForm = "external w[d] = FUNCTION(ARGUMENTS)"

func startsExternal(tokens []token) bool {
	return strings.EqualFold(tokens[0].Value, External) && (len(tokens) == 1 || !tokens[1].isAny("=", "=="))
}

// as returns a keyword in the place of a token.
func (t token) as(keyword string) token {
	t.class, t.Type, t.Value = "Keyword", definition().Symbols()["Keyword"], keyword
	return t
}

// parseExternal reads the line as a binding of for, which has the same form. Its Body is a Call, even with no arguments.
func parseExternal(tokens []token) (Line, *Mistake) {
	tokens = slices.Concat([]token{tokens[0].as("for")}, tokens[1:])
	last := len(tokens) - 1
	empty := last > 2 && tokens[last-1].Value == "(" && tokens[last].Value == ")"
	if empty {
		tokens = tokens[:last-1]
	}
	binding, mistake := parseLine(tokens)
	line := Line{At: binding.At, Keyword: External}
	if mistake != nil {
		mistake.Message = strings.Replace(mistake.Message, "after for", "after "+External, 1)
		mistake.Suggestion = strings.Replace(mistake.Suggestion, forms["for"], externalForm, 1)
		return line, mistake
	}
	first := binding.Clauses[0]
	if line.Name, line.Body = first.Targets[0], first.Source; empty {
		line.Body = &Node{Kind: Call, At: line.Body.At, Args: []*Node{line.Body}}
	}
	switch call := line.Body; {
	case len(binding.Clauses) > 1 || len(first.Targets) > 1:
		return line, &Mistake{line.At, "an external line takes one value", "give each its own line, or return them as one vector"}
	case call.Kind != Call || call.Args[0].Kind != Name || len(call.Clauses) > 0:
		return line, &Mistake{call.Start(), "this is not a plain call of one function", "the form is: " + externalForm + "; compute with its value in a let"}
	}
	return line, nil
}

// withinAt finds the "within" of a check line, or returns 0. A variable of that name cannot follow an operand.
func withinAt(tokens []token) int {
	depth := 0
	for i, t := range tokens {
		switch {
		case closers[t.Value] != "":
			depth++
		case t.isAny(")", "]", "}"):
			depth--
		case depth == 0 && i > 0 && tokens[0].Value == "check" && tokens[i-1].endsOperand() && strings.EqualFold(t.Value, within):
			return i
		}
	}
	return 0
}

// endsInPercentage reports whether a line ends as "within 1%" does, and so needs no more.
func endsInPercentage(tokens []token) bool {
	return tokens[len(tokens)-1].Value == "%" && withinAt(tokens[max(len(tokens)-MaxLineTokens, 0):]) > 0
}

func parseWithin(tokens []token, at int) (Line, *Mistake) {
	line, mistake := parseLine(tokens[:at])
	if mistake != nil {
		return line, mistake
	}
	rest := tokens[at+1:]
	percent := len(rest) > 0 && rest[len(rest)-1].Value == "%"
	if percent {
		rest = rest[:len(rest)-1]
	}
	wrong := &Mistake{tokens[at].at(), "within takes one number", "write within 1e-6, or within 1%"}
	if len(rest) == 0 || slices.ContainsFunc(rest, func(t token) bool { return strings.EqualFold(t.Value, within) }) {
		return line, wrong
	}
	accuracy, mistake := parseLine(slices.Concat([]token{tokens[at].as("assume")}, rest))
	if mistake != nil {
		return line, wrong
	}
	if line.Within = accuracy.Body; percent {
		line.Within = &Node{Kind: Infix, At: tokens[at].at(), Text: "/", Args: []*Node{accuracy.Body, {Kind: Number, At: tokens[at].at(), Text: "100"}}}
	}
	return line, nil
}
