package formula

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// parse reads a formula with the one reader of TeX, and sorts its layout into the nodes that are drawn.
func parse(source string) (parsed row, err error) {
	lexer := tex.Lexer{Rest: strings.TrimSpace(source), KeepPercent: true}
	layout, fault := tex.Parse(withBareNames(lexer.Tokens()))
	if fault == nil {
		fault = tex.Try(func() { parsed = rowOf(layout) })
	}
	if fault != nil {
		return nil, fault
	}
	return parsed, nil
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// withBareNames lets a text write log, Var and ~ with no backslash, and \Var with no macro.
func withBareNames(tokens []tex.Token) (named []tex.Token) {
	verbatim := 0
	for i := 0; i < len(tokens); i++ {
		t, name, end := tokens[i], "", i
		for ; end < len(tokens) && end-i < 8 && tokens[end].Class == tex.Character && tex.IsLatin(rune(tokens[end].Text[0])); end++ {
			name += tokens[end].Text
		}
		if t.Class == tex.Command {
			name, end = t.Text, i+1
		}
		switch {
		case t.Is("{") && (verbatim > 0 || i > 0 && tokens[i-1].Class == tex.Command && slices.Contains(takeNames, tokens[i-1].Text)):
			verbatim++
		case verbatim > 0:
			if t.Is("}") {
				verbatim--
			}
		case t.Is("~"):
			t.Text = "∼"
		case isFunction(name):
			named, i = append(named, (&tex.Lexer{Rest: `\operatorname{` + name + "}"}).Tokens()...), end-1
			continue
		}
		named = append(named, t)
	}
	return named
}

// takeNames are the commands whose argument is spelt out.
var takeNames = strings.Fields("text mathrm mathsf mathit operatorname begin end")

func rowOf(layout tex.Row) row {
	parsed, rest := upToRight(layout)
	if len(rest) > 0 {
		tex.Fail(rest[0].At, "", `nothing opens \right`)
	}
	return parsed
}

func isStretched(n tex.Node, side tex.Side) bool { return n.Size == tex.Stretched && n.Side == side }

// upToRight reads as far as a \right, and returns what is left from there.
func upToRight(layout tex.Row) (parsed row, rest tex.Row) {
	parsed = row{}
	for len(layout) > 0 && !isStretched(layout[0], tex.Right) {
		var n node
		isSpaced := len(parsed) > 0 && classOf(parsed[len(parsed)-1]) == blank && len(layout) > 1 && layout[1].Kind == tex.Blank
		if isSpaced && layout[0].Is("|") && layout[0].Side == tex.Unsided && !layout[0].HasScripts() {
			n, layout = token{relation, "|"}, layout[1:]
		} else {
			n, layout = next(layout)
		}
		parsed = append(parsed, n)
	}
	return parsed, layout
}

// next reads one node with its scripts.
func next(layout tex.Row) (n node, rest tex.Row) {
	last, rest := layout[0], layout[1:]
	switch {
	case isStretched(last, tex.Left):
		f := fenced{left: last.Text}
		if f.body, rest = upToRight(rest); len(rest) == 0 {
			tex.Fail(last.At, "", `\left has no \right`)
		}
		last, rest = rest[0], rest[1:]
		f.right = last.Text
		n = f
	case last.Is("√") && len(rest) > 0:
		if !rest[0].Is("(") {
			n, rest = next(rest)
			return root{n}, rest
		}
		end := closingBracket(rest)
		n, last, rest = root{rowOf(rest[1:end])}, rest[end], rest[end+1:]
	default:
		n = nodeOf(last)
	}
	for len(rest) > 0 && !last.HasScripts() && spacingAccents[firstRune(rest[0].Text)] != "" {
		n, last, rest = accented{n, firstRune(rest[0].Text)}, rest[0], rest[1:]
	}
	if !last.HasScripts() {
		return n, rest
	}
	return scripted{n, scriptOf(last.Sub), scriptOf(last.Sup)}, rest
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func closingBracket(layout tex.Row) int {
	open := 0
	for i, n := range layout {
		if n.Kind == tex.Symbol && n.Text != "" {
			if open += depthChange(tokenOf(firstRune(n.Text))); open == 0 {
				return i
			}
		}
	}
	tex.Fail(layout[0].At, "", "the bracket of a root is not closed")
	return 0
}

func scriptOf(layout tex.Row) row {
	if len(layout) == 0 {
		return nil
	} else if len(layout) > 1 && layout[0].Is("′") && layout[1].Is("′") {
		return slices.Insert(rowOf(layout[2:]), 0, node(token{ordinary, "″"}))
	}
	return rowOf(layout)
}

func nodeOf(n tex.Node) node {
	switch n.Kind {
	case tex.Symbol:
		return symbolOf(n)
	case tex.Number:
		return token{number, n.Text}
	case tex.Operator:
		return token{function, n.Text}
	case tex.Words:
		return token{words, n.Text}
	case tex.Blank:
		return token{blank, " "}
	case tex.Gap:
		return token{gap, map[string]string{tex.Thin: "0.22em", tex.Wide: "1em"}[n.Text]}
	case tex.Group, tex.Brace:
		return rowOf(n.Args[0])
	case tex.Prose:
		if len(n.Args[0]) == 1 {
			return nodeOf(n.Args[0][0])
		}
		return rowOf(n.Args[0])
	case tex.Font:
		return inFont(n)
	case tex.Accent:
		if accents[n.Text] != 0 {
			return accented{rowOf(n.Args[0]), accents[n.Text]}
		}
	case tex.Fraction, tex.Binomial:
		return fraction{rowOf(n.Args[0]), rowOf(n.Args[1]), n.Kind == tex.Binomial}
	case tex.Root:
		if len(n.Args[1]) == 0 {
			return root{rowOf(n.Args[0])}
		}
	case tex.Stack:
		return scripted{rowOf(n.Args[0]), scriptOf(n.Args[2]), scriptOf(n.Args[1])}
	case tex.Environment:
		if _, known := gridFences[n.Text]; known || n.Text == "substack" {
			return gridOf(n)
		}
	case tex.Unknown, tex.NewRow, tex.NewCell:
	}
	tex.Fail(n.At, "", `unknown command \%s`, n.Text)
	return nil
}

func symbolOf(n tex.Node) node {
	// A precomposed letter such as ŷ is a variable with an accent.
	parts := []rune(norm.NFD.String(n.Text))
	switch {
	case n.Text == "":
		return row{}
	case n.Is(":=", "=:"):
		return token{relation, n.Text}
	case n.Is("|", "‖") && n.Side != tex.Unsided && n.Size == "":
		return token{map[tex.Side]class{tex.Left: opening, tex.Right: closing}[n.Side], n.Text}
	case len(parts) == 2 && spacingAccents[parts[1]] != "":
		return accented{tokenOf(parts[0]), parts[1]}
	}
	return tokenOf(firstRune(n.Text))
}

// inFont reads a name, or words if it has spaces.
func inFont(n tex.Node) node {
	var text string
	for _, part := range n.Args[0] {
		switch {
		case part.Kind == tex.Blank || part.Kind == tex.Gap:
			text += " "
		case alphabets[n.Text] != "":
			return token{upright, inAlphabet(n.Text, plain(rowOf(n.Args[0])))}
		case part.HasScripts() || part.Args != nil || part.Kind == tex.Unknown:
			tex.Fail(n.At, "", `the argument of \%s is not a plain name`, n.Text)
		default:
			text += part.Text
		}
	}
	switch isLetter := utf8.RuneCountInString(text) == 1; {
	case n.Text == "mathit":
		return token{italic, text}
	case strings.Contains(text, " "):
		return token{words, text}
	case !isLetter || n.Text == "operatorname" && tex.IsLatin(firstRune(text)):
		return token{function, text}
	}
	return token{upright, text}
}

func gridOf(n tex.Node) grid {
	g := grid{name: n.Text}
	for _, line := range n.Args[0].Split(tex.NewRow) {
		var cells []row
		for _, cell := range line.Split(tex.NewCell) {
			cells = append(cells, rowOf(cell))
		}
		g.cells = append(g.cells, cells)
	}
	return g
}
