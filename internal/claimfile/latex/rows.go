package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// A chain is sides with relations between them, gathered from the rows of a display.
type chain struct {
	items
	// premise is what follows an "if", or stands before an implication. scope is a remark on where it holds, which is not read.
	premise, scope items
	// isAside marks one that follows "where".
	isAside bool
	// isEnded says that punctuation follows it.
	isEnded bool
	fault   *tex.Fault
}

// A layout finds the chains of a display.
type layout struct {
	chains []*chain
	// current has the last chain of each pair of columns.
	current map[int]*chain
	// keepsAll reads x > 0 after a comma as a statement, as a hypothesis does. saysChance allows "with probability …".
	keepsAll, saysChance bool
}

func (l *layout) read(s items) []*chain {
	l.current = map[int]*chain{}
	if only := s.unpunctuated().only(); only.kind == grid && only.text == "array" && only.inner.has(item.isRelation) {
		s = only.inner
	}
	rows, breaks := s.split(func(it item) bool { return it.kind == newRow })
	for i, row := range rows {
		environment := breaks[max(i-1, 0):].first().closer
		if fault := tex.Try(func() { l.row(row, environment) }); fault != nil {
			l.start(0).fault = fault
		}
	}
	return slices.DeleteFunc(l.chains, func(c *chain) bool { return len(c.items) == 0 && c.fault == nil })
}

func (l *layout) start(column int) *chain {
	c := &chain{}
	l.chains, l.current[column] = append(l.chains, c), c
	return c
}

// row cuts one into its pairs of columns. A later pair is a statement only if it is aligned as one.
func (l *layout) row(row items, environment string) {
	cells, ampersands := row.split(func(it item) bool { return it.kind == newCell })
	width := 2
	if name := ampersands.first().closer; name == "" || strings.HasSuffix(name, "eqnarray") {
		width = 3
	}
	var line items
	column, first := 0, cells[:min(width, len(cells))]
	for pair := range slices.Chunk(cells, width) {
		joined := slices.Concat(pair...)
		switch next := column + 1; {
		case len(joined) == 0:
			continue
		case len(line) == 0:
			first = pair
		case len(pair) > 1 && len(pair[0]) > 0 && isAligned(pair) && !pair[0].first().isBinary() && !isRemark(joined) && !line.last().isBinary(),
			l.current[next] != nil && joined[0].isRelation():
			l.line(column, line, first, environment)
			line, column, first = nil, next, pair
		case !joined[0].isBinary() && !joined[0].isRelation() && !line.last().isBinary() && !line.last().isRelation():
			if joined[0].gap = wide; joined.has(item.isRelation) && !isRemark(joined) && !joined.isSideCondition() {
				joined = slices.Insert(joined, 0, item{at: joined[0].at, text: "∵"})
			}
		}
		line = append(line, joined...)
	}
	if len(line) > 0 {
		l.line(column, line, first, environment)
	}
}

// isAligned reports whether cells meet at a relation.
func isAligned(cells []items) bool {
	return len(cells) > 1 && (cells[1].first().isRelation() || cells[0].last().isRelation())
}

// line adds a row to the chain that it continues, or starts one.
func (l *layout) line(column int, line items, cells []items, environment string) {
	if len(l.chains) == 0 {
		line = withoutQuantifier(line)
	}
	if len(line) > 2 && line[0].isSymbol() && line[1].is(":") { // the name of a model or a hypothesis
		line, cells = line[2:], []items{nil}
		if c := l.current[column]; c != nil {
			c.isEnded = true
		}
	}
	end := l.pieceEnd(line)
	head, c := line[:end], l.current[column]
	switch {
	case len(head) == 0 || isRemark(head) && c != nil || c != nil && len(c.items) > 0 && c.isEnded && !l.keepsAll && head.isSideCondition() && !c.isSideCondition():
		if c == nil {
			l.start(column)
		}
		l.rest(column, line)
		return
	case head[0].is("⇒") && c != nil:
		l.rest(column, line)
		return
	case c == nil || c.fault != nil || !c.isContinuedBy(head, cells, environment):
		c = l.start(column)
	case c.last().sameBase(head[0]) && head[0].is("-"):
		ambiguous(head[0].at, "write the sign once", inWords("one minus, repeated on the new row"), inWords("two"))
	case c.last().sameBase(head[0]) && (head[0].isBinary() || head[0].isRelation()):
		c.items = c.items[:len(c.items)-1]
	}
	c.items, c.isEnded = append(c.items, head...), false
	l.rest(column, line[end:])
}

func (c *chain) isContinuedBy(row items, cells []items, environment string) bool {
	first := row[0]
	switch {
	case first.isRelation() || c.last().isBinary() || c.last().isRelation() || first.isBinary() && !first.is("-"):
		return true
	case c.isEnded:
		return false
	case !row.has(item.isRelation) && c.has(item.isRelation) && len(cells[0]) > 0 && first.startsFactor() && first.gap < wide && !strings.HasPrefix(environment, "multline"):
		ambiguous(first.at, `start a continued row with \times, or end the row above with a comma`, inWords("the row above goes on"), inWords("a new chain starts"))
	case !row.has(item.isRelation) || !c.has(item.isRelation) || strings.HasPrefix(environment, "multline"):
		return true
	case len(cells[0]) > 0 && isAligned(cells):
		return false
	case len(cells) > 1 && len(cells[0]) == 0 && first.gap == wide:
		return true
	case first.is("-") && !strings.HasPrefix(environment, "gather"):
		ambiguous(first.at, `indent a continued row with \quad, or end the row above with a comma`, inWords("the row above goes on"), inWords("a new statement starts"))
	}
	return false
}

// withoutQuantifier drops a leading "for all x:".
func withoutQuantifier(line items) items {
	if !line.first().is("∀") && (line.first().kind != prose || !forAll.MatchString(strings.ToLower(line[0].text))) {
		return line
	}
	for i := 2; i < len(line); i++ {
		if line[i].is(":") {
			return withoutQuantifier(line[i+1:])
		} else if line[i].gap == wide && line[i].startsFactor() && !line[i-1].isRelation() {
			return withoutQuantifier(line[i:])
		}
	}
	tex.Fail(line[0].at, `put \quad or a colon after it`, "cannot tell where this quantifier ends")
	return nil
}

// pieceEnd takes in the names of a hypothesis such as a, b > 0.
func (l *layout) pieceEnd(line items) int {
	if rest := afterNames(line); l.keepsAll {
		return len(line) - len(rest) + pieceEnd(rest)
	}
	return pieceEnd(line)
}

// pieceEnd returns where a formula ends: at punctuation, at words, or at a wide gap between two factors.
func pieceEnd(line items) int {
	for i, it := range line {
		afterOperand := i > 0 && line[i-1].endsOperand()
		switch {
		case it.isPunctuation() || it.is("∀", "∵", "□", "⇒", "⇐", "⇔", "∴") || it.kind == prose && (i == 0 || afterOperand):
			return i
		case !afterOperand:
		case it.gap == wide && (it.startsFactor() || it.isBar() || it.is("-") && line[i:].has(item.isRelation)),
			it.gap == thin && it.opensWith("(") && it.inner.has(isWordy) && (!line[i-1].isSymbol() || it.inner[0].kind == prose),
			it.is("|") && it.gap >= thin && line[i+1:].first().font == "text" && !line[:i].has(item.isBar):
			return i
		}
	}
	return len(line)
}
