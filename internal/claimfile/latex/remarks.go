package latex

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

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
		(whole.inner.has(isWordy) || whole.inner.has(item.isRelation) || whole.inner.only().is("*", "†") || whole.inner.only().kind == digits && whole.gap == wide)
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
		isSimple := len(plain) == 0 || plain.isVariable() || one.is("∞") || one.opensWith("|") && one.inner.isVariable()
		return !isSimple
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
	isPartial := onlyEventually.MatchString(words) || !isUniversal && onlySome.MatchString(words) || inside.has(func(it item) bool { return it.is("∃") })
	isReason := !isRange && (reasons.MatchString(words) || s[0].kind == fenced || s[0].is("∵", "|") || s[0].gap == wide && !sequels.MatchString(words))
	switch {
	case chance.MatchString(words) && (isRange || chance.FindStringIndex(words)[0] <= 1) && !strings.HasSuffix(words, "one"):
		if !l.saysChance {
			tex.Fail(s[0].at, "write check with probability p, or check with high probability", "this holds only with some probability")
		}
	case qualifiers.MatchString(words) || isRange && isPartial:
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
