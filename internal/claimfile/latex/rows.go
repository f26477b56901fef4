package latex

import (
	"regexp"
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
			c = l.start(column)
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
			it.gap == thin && it.opensWith("(") && it.inner.has(isWordy) && !line[i-1].isSymbol(),
			it.is("|") && it.gap >= thin && line[i+1:].first().font == "text" && !line[:i].has(item.isBar):
			return i
		}
	}
	return len(line)
}

func isWordy(it item) bool { return it.kind == prose || it.kind == word && it.font == "text" }

// isRemark reports whether what follows a formula is plainly none itself.
func isRemark(s items) bool {
	first, whole := s.first(), s.unpunctuated().only()
	switch {
	case first.kind == prose || first.is("∀", "∵", "□"), first.is("|") && s[1:].first().font == "text":
		return true
	case first.kind == word && first.font == "text":
		return !s.has(func(it item) bool { return !isWordy(it) && !it.isPunctuation() })
	}
	return whole.opensWith("(", "[") && !whole.hasScripts() && whole.gap >= thin &&
		(whole.inner.has(isWordy) || whole.inner.has(item.isRelation) || whole.inner.only().is("*", "†"))
}

// isSideCondition reports whether a piece only says where a symbol lies: x > 0, 0 ≤ p ≤ 1, x ∈ ℝ, i = 1.
func (s items) isSideCondition() bool {
	sides, signs := s.split(item.isRelation)
	if len(signs) == 1 && signs[0].is("∈", "∉") && sides[0].isVariable() {
		return true
	}
	return len(signs) > 0 && !signs.has(func(it item) bool { return !it.is("<", ">", "≤", "≥", "≠", "≻", "⪰", "→", "↓") }) && !slices.ContainsFunc(sides, func(side items) bool {
		plain := slices.DeleteFunc(slices.Clone(side), func(it item) bool { return it.is("-", "+", "|", "/") || it.kind == digits })
		one := plain.only()
		return len(plain) > 1 || len(plain) == 1 && !plain.isVariable() && !one.is("∞") && !(one.opensWith("|") && one.inner.isVariable())
	})
}

var (
	forAll = regexp.MustCompile(`^(for (all|every|any|each))\b`)
	// A remark that starts so gives a range or a reason, and may have formulas in it.
	ranges  = regexp.MustCompile(`^(for|as|uniformly)\b`)
	reasons = regexp.MustCompile(`^(\(|\[|(by|since|because|using|from|via|due|see|cf|apply|note|recall)\b)`)
	premise = regexp.MustCompile(`^(if|when|whenever|provided( that)?|given|assuming)$`)
	// These words change what is claimed: anywhere in a "for all", anywhere in another range, and at the start of any remark.
	onlyEventually = regexp.MustCompile(`\b(large|small|sufficiently|enough|eventually|finitely)\b`)
	onlySome       = regexp.MustCompile(`\b(some|exists?|at least one|infinitely|otherwise|unless|except|even|odd)\b`)
	qualifiers     = regexp.MustCompile(`^\(?(there|eventually|infinitely|s\.? ?t|subject|such that|otherwise|else|unless|only|if|iff|except|up to|mod|modulo|` +
		`in (law|distribution|expectation)|on average|or|approximately|roughly|even|odd)\b`)
	// sequels lead to more of the formula, or to another.
	sequels = regexp.MustCompile(`^(so|hence|thus|therefore|then|and|but|while|whereas|i\.e|that is|which|implies|times|plus|minus)\b`)
	chance  = regexp.MustCompile(`\bwith (high )?prob|\bw\.? ?h?\.? ?p\b`)
)

// rest reads what follows a formula in its row: more statements, or remarks.
func (l *layout) rest(column int, s items) {
	c := l.current[column]
	for len(s) > 0 {
		first := s[0]
		words := strings.ToLower(strings.Trim(first.text, ",;.: "))
		end := l.pieceEnd(s)
		switch {
		case first.isPunctuation() || first.is("□") || first.kind == prose && words == "":
			c.isEnded, end = true, 1
		case first.kind == prose && words == "with" && chance.MatchString(strings.ToLower(s.String())):
			l.remark(c, s)
			return
		case first.kind == prose && (words == "and" || words == "where" || words == "with"):
			isAside := c.isAside || words != "and"
			c, end = l.start(column), 1
			c.isAside = isAside
		case first.kind == prose && premise.MatchString(words):
			c.premise, c.isEnded = s[1:].unpunctuated(), true
			return
		case first.is("⇒") && len(l.chains) == 1 && c.premise == nil && len(c.items) > 0:
			c.premise, c.items, c.isEnded, end = c.items, nil, false, 1
		case first.is("⇒", "⇐", "⇔", "∴"):
			tex.Fail(first.at, "check each implication by itself, with its premise on an assume line", "cannot read %s here", first.text)
		case end == 0 || isRemark(s):
			l.remark(c, s)
			return
		case len(c.items) > 0 && (!l.keepsAll && startsRange(s) && !c.isSideCondition() || startsCount(s)):
			end = rangeEnd(s)
			c.scope = slices.Concat(c.scope, s[:end])
		case len(c.items) > 0 && !s[:end].has(item.isRelation):
			tex.Fail(first.at, `join it to the formula with an operator, or put a remark in \text`, "cannot tell whether %s belongs to the formula", brief(s[:end]))
		default:
			if len(c.items) > 0 {
				isAside := c.isAside
				c = l.start(column)
				c.isAside = isAside
			}
			c.items = slices.Clone(s[:end])
		}
		s = s[end:]
	}
}

// afterNames passes over the "i, " of "i, j ≥ 1".
func afterNames(s items) items {
	for len(s) > 2 && s[:1].isVariable() && s[1].is(",") {
		s = s[2:]
	}
	return s
}

func startsRange(s items) bool {
	s = afterNames(s)
	return s[:pieceEnd(s)].isSideCondition()
}

// startsCount recognises i = 1, …, n.
func startsCount(s items) bool {
	s = afterNames(s)
	return len(s) > 2 && s[:1].isVariable() && s[1].is("=") && s[:rangeEnd(s)].has(item.isDots)
}

// rangeEnd returns where a range ends, with the rest of its list.
func rangeEnd(s items) int {
	end := len(s) - len(afterNames(s))
	end += pieceEnd(s[end:])
	for s[end:].first().is(",") {
		next := s[end+1:]
		if next = next[:pieceEnd(next)]; len(next) == 0 || next.has(item.isRelation) || next[0].gap == wide {
			break
		}
		end += 1 + len(next)
	}
	return end
}

// remark passes over the rest of a row, unless that would change the claim.
func (l *layout) remark(c *chain, s items) {
	inside := s
	if s[0].kind == fenced {
		inside = s[0].inner
	}
	var words string
	for _, it := range inside {
		if isWordy(it) {
			words += " " + strings.ToLower(it.text)
		}
	}
	words = strings.Trim(words, ",;.: ")
	isUniversal := s[0].is("∀") || forAll.MatchString(words)
	isRange := isUniversal || ranges.MatchString(strings.TrimLeft(words, "(")) || words == "" && s[0].kind == fenced
	isReason := !isRange && (reasons.MatchString(words) || s[0].kind == fenced || s[0].is("∵", "|") || s[0].gap == wide && !sequels.MatchString(words))
	switch {
	case chance.MatchString(words) && (isRange || chance.FindStringIndex(words)[0] <= 1) && !strings.HasSuffix(words, "one"):
		if !l.saysChance {
			tex.Fail(s[0].at, "write check with probability p, or check with high probability", "this holds only with some probability")
		}
	case qualifiers.MatchString(words) || isRange && (onlyEventually.MatchString(words) || !isUniversal && onlySome.MatchString(words) || inside.has(func(it item) bool { return it.is("∃") })):
		tex.Fail(s[0].at, "state it with exists, assume or a limit, and write the formula on a check line", "cannot read %q, which changes the claim", brief(s.unpunctuated()))
	case isReason:
	case isRange && !hasStatement(s[1:]):
		c.scope = slices.Concat(c.scope, s.unpunctuated())
	case isRange || s.has(func(it item) bool { return !isWordy(it) && !it.isPunctuation() }):
		tex.Fail(s[0].at, "give each statement a row of its own", "cannot read the words %q between two formulas", s[0].text)
	}
}

// hasStatement reports whether a further statement follows a range in its row.
func hasStatement(s items) bool {
	for i, it := range s {
		if rest := s[i:]; i > 1 && (it.gap == wide || s[i-1].isAnd()) && s[:i].has(item.isRelation) && it.startsFactor() {
			if piece := rest[:pieceEnd(rest)]; piece.has(item.isRelation) && !startsRange(rest) && !startsCount(rest) {
				return true
			}
		}
	}
	return false
}
