package latex

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/tex"
)

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉", "|": "|", "‖": "‖"}

func (it item) isBar() bool { return it.is("|", "‖") }

// A pairing has the items so far, and the places of the openers among them.
type pairing struct {
	out  items
	open []int
}

func (p *pairing) top() item {
	if len(p.open) == 0 {
		return item{kind: unreadable}
	}
	return p.out[p.open[len(p.open)-1]]
}

func (p *pairing) push(opener item) {
	p.open, p.out = append(p.open, len(p.out)), append(p.out, opener)
}

// close makes one item of all from the last opener on. A bracket may run over several rows.
func (p *pairing) close(closer item) {
	start := p.open[len(p.open)-1]
	it := p.out[start]
	it.kind, it.closer, it.doubled = fenced, closer.text, closer.doubled || it.hasScripts()
	it.inner, it.sub, it.sup = slices.Clone(p.out[start+1:]), closer.sub, closer.sup
	if closer.text != "" {
		it.inner = slices.DeleteFunc(it.inner, func(it item) bool { return it.kind == newRow || it.kind == newCell })
	}
	if it.text == "|" && it.inner.only().opensWith("|") && !it.inner[0].hasScripts() { // ||x||
		it.text, it.closer, it.inner = "‖", "‖", it.inner[0].inner
	}
	if len(p.open) > tex.MaxDepth {
		tex.Fail(it.at, "name the inner part", "brackets are nested more than %d deep", tex.MaxDepth)
	}
	p.open, p.out = p.open[:len(p.open)-1], append(p.out[:start], it)
}

// abandon gives up the last opener. An empty one vanishes, and a bar may yet be that of a condition.
func (p *pairing) abandon() {
	start := p.open[len(p.open)-1]
	if p.open, p.out[start].side = p.open[:len(p.open)-1], tex.Unsided; p.out[start].text == "" {
		p.out = slices.Delete(p.out, start, start+1)
	}
}

// paired groups brackets, and the bars that say which side they are on. What has no partner stays a sign.
func paired(flat items) items {
	p := pairing{out: make(items, 0, len(flat))}
	for _, it := range flat {
		switch {
		case it.kind != sign:
			p.out = append(p.out, it)
		case it.is("(", "[", "{", "⟨", "⌊", "⌈") || it.side == tex.Left && (it.isBar() || it.text == ""):
			p.push(it)
		case it.text == "":
			p.closeEmpty(it)
		case it.isBar() && it.side == tex.Right:
			p.closeBar(it)
		case it.is(")", "]", "}", "⟩", "⌋", "⌉"):
			for p.top().is("", "|", "‖") {
				p.abandon()
			}
			if len(p.open) > 0 {
				p.close(it)
			} else {
				p.out = append(p.out, it)
			}
		default:
			p.out = append(p.out, it)
		}
	}
	for len(p.open) > 0 {
		p.abandon()
	}
	return p.out
}

// closeEmpty takes a \right. It ends a list of cases, and otherwise only a row.
func (p *pairing) closeEmpty(it item) {
	isCases := func(it item) bool { return it.kind == grid || it.kind == newRow }
	switch top := p.top(); {
	case it.hasScripts():
		p.out = append(p.out, item{kind: unreadable, at: it.at, text: `a script on \right.`})
	case top.is("{") && p.out[p.open[len(p.open)-1]:].has(isCases):
		p.close(it)
	case top.is(""):
		p.abandon()
	}
}

func (p *pairing) closeBar(it item) {
	isOpen := slices.ContainsFunc(p.open, func(at int) bool { return p.out[at].is(it.text) })
	for p.top().is("") && (isOpen && !it.sub.has(item.isRelation) || len(it.sub) == 0) {
		p.abandon()
	}
	if p.top().is(it.text, "") {
		p.close(it)
		return
	}
	it.side = tex.Unsided
	p.out = append(p.out, it)
}

// endsOperand reports whether a factor may end with the item.
func (it item) endsOperand() bool {
	switch it.kind {
	case sign:
		return it.is("!", "∞", "%") || it.isBar()
	case word:
		return !it.isOperator()
	case letter:
		return it.font != "mathbb" && it.font != "operatorname"
	}
	return it.kind != prose && it.kind != newRow && it.kind != newCell
}

// isEvaluation reports whether a bar says at which point, or between which, a formula is taken.
func (it item) isEvaluation() bool {
	return it.is("|") && len(it.sub) > 0 && (it.sub.has(item.isRelation) || it.size != "" && len(it.sup) > 0)
}

// withBars pairs the remaining bars. One opens where no factor has just ended, or where none of its kind is open.
// The fault is nil if they all pair.
func (s items) withBars() (items, *tex.Fault) {
	if !s.has(item.isBar) {
		return s, nil
	}
	var p pairing
	for i, it := range s {
		top, afterOperand := p.top(), len(p.out) > 0 && p.out.last().endsOperand() && (len(p.open) == 0 || p.open[len(p.open)-1] < len(p.out)-1)
		switch {
		case !it.isBar():
			p.out = append(p.out, it)
		case top.is(it.text) && top.size == it.size && (afterOperand || it.hasScripts()):
			p.close(it)
		case it.isEvaluation() && len(p.open) == 0:
			p.out = append(p.out, it)
		case afterOperand && len(p.open) == 0 && s[:i].has(func(earlier item) bool { return earlier.is(it.text) }) && s[i+1:].first().is("+", "-"):
			return nil, &tex.Fault{At: it.at, Message: "these bars can be paired in two ways", Suggestion: `write \lvert and \rvert`}
		default:
			p.push(it)
		}
	}
	if len(p.open) > 0 {
		const advice = "only an expectation, a probability or a declared function takes a condition after a bar"
		return nil, &tex.Fault{At: p.top().at, Message: "this " + p.top().text + " has no partner", Suggestion: advice}
	}
	return p.out, nil
}

// aroundBar cuts the inside of a bracket at the bar of a condition, if it has one.
func (s items) aroundBar() (before, after items, bar string) {
	var marked, possible []int
	for i, it := range s {
		if i > 0 && len(s) < 500 && it.is("|") && s[i+1:].first().is("|") && !s.pairs() && s[:i].pairs() && s[i+2:].pairs() {
			return s[:i], s[i+2:], "‖"
		}
		if it.is("∣") || it.isBar() && it.side == tex.Middle {
			marked = append(marked, i)
		}
	}
	if _, fault := s.withBars(); len(marked) == 0 && fault != nil && len(s) < 500 {
		for i, it := range s {
			if it.isBar() && i > 0 && i+1 < len(s) && s[i-1].endsOperand() && s[:i].pairs() && s[i+1:].pairs() {
				possible = append(possible, i)
			}
		}
		spaced := slices.DeleteFunc(slices.Clone(possible), func(i int) bool { return s[i].size == "" && (s[i].gap < thin || s[i+1].gap < thin) })
		if marked = possible; len(spaced) == 1 {
			marked = spaced
		}
	}
	switch len(marked) {
	case 0:
		return s, nil, ""
	case 1:
		return s[:marked[0]], s[marked[0]+1:], s[marked[0]].text
	}
	tex.Fail(s[marked[1]].at, `write one \mid for the condition, and \lvert and \rvert for the rest`, "either of two bars may start the condition")
	return nil, nil, ""
}

func (s items) pairs() bool {
	_, fault := s.withBars()
	return fault == nil
}
