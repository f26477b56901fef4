package syntax

import (
	"fmt"
	"slices"
	"strings"
)

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

// nextLine returns the number of tokens in the first logical line. An open bracket or a trailing operator continues
// a line, but never into one that starts with a keyword, so that one mistake does not swallow the rest of the file.
func nextLine(tokens []token) int {
	depth, firstFor, end := 0, 0, 0
	for ; end < len(tokens); end++ {
		t := tokens[end]
		if end > 0 && t.startsLine {
			last := tokens[end-1]
			dangling := last.class != "Header" && !last.endsOperand() && (last.Value != "%" || !strings.EqualFold(tokens[0].Value, resolve))
			dangling = dangling && !endsInPercentage(tokens[:end]) || tokens[0].Value == "check" && t.isAny("with", within)
			if t.class == "Header" || startsQuotedLine(tokens[end:]) || depth <= 0 && !dangling || t.isAny(lineKeywords...) && (t.Value != "for" || depth <= 0) {
				break
			}
			if t.Value == "for" && firstFor == 0 {
				firstFor = end
			}
		}
		switch {
		case t.isAny("(", "[", "{"):
			depth++
		case t.isAny(")", "]", "}"):
			depth--
		}
	}
	if depth > 0 && firstFor > 0 {
		return firstFor // the bracket never closed, so that "for" began a line of its own
	}
	return end
}

// screen finds the mistakes that the grammar would describe badly, and those that would make parsing slow.
func screen(tokens []token) *Mistake {
	if len(tokens) > MaxLineTokens {
		return &Mistake{tokens[MaxLineTokens].at(), fmt.Sprintf("this line has more than %d names, numbers and operators", MaxLineTokens), "split it with let"}
	}
	var open []token
	for _, t := range tokens {
		switch {
		case len(t.Value) > MaxWordLength && t.class != "Formula":
			return &Mistake{t.at(), fmt.Sprintf("this is longer than %d bytes", MaxWordLength), "shorten it"}
		case closers[t.Value] != "":
			if open = append(open, t); len(open) > MaxNesting {
				return &Mistake{t.at(), fmt.Sprintf("brackets are nested more than %d deep", MaxNesting), "name the inner part with let"}
			}
		case t.isAny(")", "]", "}"):
			if len(open) == 0 {
				return &Mistake{t.at(), fmt.Sprintf("this %s closes nothing", t.Value), "remove it, or add the opening bracket"}
			}
			opener := open[len(open)-1]
			if want := closers[opener.Value]; want != t.Value {
				return &Mistake{t.at(), fmt.Sprintf("%s cannot close the %s at %d:%d", t.Value, opener.Value, opener.Pos.Line, opener.Pos.Column), "close that one first, with " + want}
			}
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		t := open[len(open)-1]
		return &Mistake{t.at(), fmt.Sprintf("this %s is never closed", t.Value), "add " + closers[t.Value]}
	}
	return nil
}

// separateEntries supplies the commas of [1 -2; 3 4], and the semicolon between rows on lines of their own.
func separateEntries(tokens []token) []token {
	out := make([]token, 0, len(tokens))
	inMatrix := []bool{false}
	for i, t := range tokens {
		follows := i > 0 && tokens[i-1].endsOperand()
		if inMatrix[len(inMatrix)-1] && follows && t.afterSpace {
			signed := t.isAny("-", "+") && i+1 < len(tokens) && !tokens[i+1].afterSpace
			if t.startsOperand() || signed {
				separator := t
				separator.class, separator.Type, separator.Value = "Symbol", definition().Symbols()["Symbol"], ","
				if t.startsLine {
					separator.Value = ";"
				}
				out, follows = append(out, separator), false
			}
		}
		switch {
		case closers[t.Value] != "":
			inMatrix = append(inMatrix, t.Value == "[" && !follows)
		case t.isAny(")", "]", "}"):
			inMatrix = inMatrix[:len(inMatrix)-1]
		}
		out = append(out, t)
	}
	return slices.Clip(out)
}
