package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// forms shows how each kind of line goes.
var forms = map[string]string{
	"for":    "for x, y in DOMAIN",
	"let":    "let x = EXPRESSION",
	"assume": "assume CONDITION",
	"random": "random x ~ LAW",
	"grow":   "grow n",
	"check":  "check STATEMENT",
	"expect": "expect refuted",
	resolve:  "resolve 0.5%",
}

// BarAdvice is for a bar anywhere but in an expectation.
const BarAdvice = "write abs(x) for |x|, and put a hypothesis on an assume line"

// foreign gives the local way to say what other notations say with these symbols.
var foreign = map[string]string{
	"|": BarAdvice, "or": "write norm(x) for ||x||",
	"‖": "write norm(x), opnorm(A) or fro(A)", "√": "write sqrt(x)",
	"∑": "write sum(EXPRESSION for i in 1..n)", "∏": "write prod(EXPRESSION for i in 1..n)",
	"∫": "write integral(EXPRESSION for x in real(a, b))", "∇": "write grad(EXPRESSION, x)", "∂": "write diff(EXPRESSION, x)",
	"⟨": "write x'*y for an inner product", "@": "write * for a matrix product",
	"%": "write mod(a, b) for a remainder; a comment starts with #", "&": "write and",
	"≈": "write == for an identity, or -> for a limit", "~": "a law goes on a random line; for a ~ b write a/b -> 1",
	"≲": "write a == O(b)", "≳": "write a == Omega(b)", "≍": "write a == Theta(b)",
	".": "write a decimal as 1.0, a range as 1..n and a transpose as A'", ";": "remove it: a line needs no terminator",
	`\`: "put LaTeX between dollar signs, or write names without the backslash, as in sqrt(x)", "$": "end the formula with $ on the same line", "{": "group with ( and )",
	string(utf8.RuneError): "save the file as UTF-8",
}

func controlCharacter(tokens []token) *Mistake {
	for _, t := range tokens {
		if r, _ := utf8.DecodeRuneInString(t.Value); unicode.IsControl(r) {
			return &Mistake{t.at(), fmt.Sprintf("the control character %U cannot be part of a claim", r), "remove it; text copied from a terminal may hold colour codes"}
		}
	}
	return nil
}

func noKeyword(tokens []token, nearest string) *Mistake {
	first := tokens[0]
	m := &Mistake{At: first.at(), Message: "a line starts with one of: " + strings.Join(lineKeywords, ", ")}
	switch {
	case nearest != "":
		m.Suggestion = "did you mean " + nearest + "?"
	case first.class == "Name" && len(tokens) > 1 && tokens[1].Value == "=":
		m.Suggestion = "start a definition with let"
	case first.isAny("%") || first.isAny("/") && len(tokens) > 1 && tokens[1].Value == "/":
		m.Suggestion = "start a comment with #"
	case !first.startsOperand():
		m.Suggestion = "to continue a line, end the previous one with the operator, or keep a bracket open"
	default:
		m.Suggestion = "start a conclusion with check, and a comment with #"
	}
	return m
}

// unexpected explains why the parser stopped at a place.
func unexpected(tokens []token, at Pos) *Mistake {
	form := "the form is: " + forms[tokens[0].Value]
	i := slices.IndexFunc(tokens, func(t token) bool { return t.at() == at })
	if i < 1 {
		last := tokens[len(tokens)-1]
		return &Mistake{Pos{last.Pos.Line, last.columnAfter, last.Pos.Filename}, fmt.Sprintf("the line ends too soon, after %s", last.Value), form}
	}
	t, before := tokens[i], tokens[i-1]
	inExpression := tokens[0].isAny("assume", "check") || slices.ContainsFunc(tokens[:i], func(t token) bool { return t.isAny("=", "in", "~") })
	m := &Mistake{at, fmt.Sprintf("unexpected %q after %s", t.Value, before.Value), form}
	switch {
	case foreign[t.Value] != "" && inExpression:
		m.Suggestion = foreign[t.Value]
	case before.endsOperand() && t.startsOperand() && inExpression:
		m.Message = fmt.Sprintf("no operator between %s and %s", before.Value, t.Value)
		m.Suggestion = "for a product, write * before " + t.Value
	case before.Value == "=" && t.isAny("<", ">"):
		m.Suggestion = fmt.Sprintf("write %s=, and put a hypothesis on an assume line", t.Value)
	case t.Value == "," && inExpression && before.endsOperand():
		m.Suggestion = "write a decimal with a point, and join conditions with and"
	case t.class == "Keyword" && !before.endsOperand():
		m.Suggestion = t.Value + " is a keyword in any letter case: choose another name"
	case t.isAny(lineKeywords...):
		m.Suggestion = "start a new line here"
	case inExpression && !before.endsOperand():
		m.Suggestion = "put a number, a name or a bracket after " + before.Value
	}
	return m
}
