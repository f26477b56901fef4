package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// expectation returns E, P, Var or Cov for a symbol that can be nothing else.
func (it item) expectation() string {
	switch {
	case it.accents != nil:
	case it.kind == word:
		return map[string]string{"var": "Var", "cov": "Cov", "pr": "P", "prob": "P"}[strings.ToLower(it.text)]
	case it.isLetter("E", "P") && (it.font == "mathbb" || it.isUpright()):
		return it.text
	case it.isLetter("V") && it.font == "mathbb":
		return "Var"
	}
	return ""
}

func (r *reader) expectation(it item, c *cursor) *node {
	kind, at := it.expectation(), it.at
	if kind == "" {
		kind = it.text
	}
	if kind == "Var" && it.kind == letter && c.first().isLetter("a") && c.items[1:].first().isLetter("r") { // \mathbb{V}ar
		c.items = c.items[2:]
	}
	mean := func(given []*node, args ...*node) *node {
		n := index(at, builtinName(at, kind), args...)
		n.Given = slices.Concat(given, r.heldFixed(it, args))
		return n
	}
	if len(it.sup) > 0 && it.sup.only().kind != digits {
		tex.Fail(at, "put a power after the bracket", "cannot read %s with a superscript", kind)
	}
	isNested := r.means > 0
	r.means++
	defer func() { r.means-- }()
	bracket := c.first()
	if !bracket.isBracket() {
		if kind != "E" && kind != "Var" {
			tex.Fail(at, "put the event or the variables in brackets", "%s needs brackets", kind)
		}
		return r.superscript(mean(nil, r.randomFactors(kind, isNested, c)), it.sup, at)
	}
	c.take()
	inside, condition, bar := bracket.inner.aroundBar()
	isConditional := bar != ""
	var args, given []*node
	if kind == "P" {
		args = []*node{r.condition(inside, at)}
	} else {
		args = r.values(inside.splitAt(","), at)
	}
	if isConditional {
		given = r.values(condition.splitAt(","), at)
	}
	if kind == "Cov" && len(args) == 1 {
		kind = "Var"
	}
	n := mean(given, args...)
	if kind == "E" && len(args) == 1 && !isConditional {
		r.refuseGroup(bracket, n, c)
	}
	return r.scripts(r.superscript(n, it.sup, at), bracket)
}

// refuseGroup stops where the bracket after an E may be only the first factor of its operand, as in E(X − μ)².
func (r *reader) refuseGroup(bracket item, mean *node, c *cursor) {
	arg, at := mean.Args[1], bracket.at
	of := func(whole *node) *node { return index(at, mean.Args[0], whole) }
	isLinear := len(bracket.sup) == 0 || bracket.sup.only().isTranspose() || bracket.sup.only().isLetter("T") && r.scope.spelledLike("T") == nil
	if !isLinear && (bracket.text != "[" || bracket.inner.has(item.adds)) {
		ambiguous(at, `write \mathbb{E}[X^2] or (\mathbb{E}[X])^2`, r.scripts(group(mean), bracket), of(r.scripts(arg, bracket)))
	}
	if bracket.text == "[" && (r.means > 1 || !bracket.inner.has(item.adds)) {
		return
	}
	ahead := *c
	for ahead.first().startsFactor() && ahead.first().expectation() == "" {
		// Within another mean, E(X) Y is a product, since a lone X needs no brackets.
		if after := r.factor(&ahead); r.scope.chanceIn(after) != nil && (r.means == 1 || bracket.inner.has(item.adds)) {
			ambiguous(at, `put the operand of \mathbb{E} in square brackets`, infix(at, r.scripts(mean, bracket), "*", after), of(infix(at, r.scripts(arg, bracket), "*", after)))
		}
	}
}

// randomFactors reads the operand of a mean that has no brackets. It runs to the next mean, or to a sign.
func (r *reader) randomFactors(kind string, isNested bool, c *cursor) *node {
	isMean := func(it item) bool {
		meaning, _ := r.find(it)
		return it.expectation() != "" || it.isLetter("E", "P") && meaning == nil
	}
	arg := r.factor(c)
	for !c.ended() {
		ahead := *c
		op := item{at: c.first().at}
		if c.first().is(productSigns...) {
			op = ahead.take()
		}
		if !ahead.first().startsFactor() || isMean(ahead.first()) {
			break
		}
		next := part{op: op, node: r.factor(&ahead)}
		whole := chained([]part{{node: arg}, next})
		if r.scope.chanceIn(next.node) == nil && kind == "E" {
			if op.text != "" || isNested {
				break
			}
		} else if op.text != "" || isNested || kind != "E" {
			mean := func(n *node) *node { return index(op.at, builtinName(op.at, kind), n) }
			ambiguous(op.at, "put the operand in square brackets", chained([]part{{node: mean(arg)}, next}), mean(whole))
		}
		arg, *c = whole, ahead
	}
	return arg
}

// heldFixed returns the random variables that a mean does not average over, by its subscript.
func (r *reader) heldFixed(it item, args []*node) (held []*node) {
	if len(it.sub) == 0 {
		return nil
	}
	named, _, _ := it.sub.splitAt("∼")[0].aroundBar()
	var averaged []*symbol
	isUnknown := false
	named.holds(func(part item) bool {
		if part.kind != letter {
			return false
		}
		meaning, _ := r.find(part)
		switch {
		case meaning == nil:
			isUnknown = true
			r.undeclared(part, false)
		case meaning.chance != nil:
			if averaged = append(averaged, meaning); !meaning.isRandom {
				averaged = append(averaged, meaning.chance...)
			}
			if law := it.sub.splitAt("∼"); len(law) == 2 {
				r.use(part.at, meaning.name+"∼", law[1].String(), it.sub.String())
			}
		case len(averaged) == 0 && (meaning.isWhole() || meaning.isBound):
			tex.Fail(part.at, "write what is held fixed after a bar", "cannot tell what the subscript %s of a mean holds fixed", meaning.name)
		}
		return false
	})
	if isUnknown {
		return nil
	} else if len(averaged) == 0 { // a parameter of the law
		r.use(it.at, "the law of a mean", it.sub.String(), "the subscript "+it.sub.String())
		return nil
	}
	for _, variable := range r.scope.chanceIn(&node{Kind: syntax.Row, Args: args}) {
		if !slices.Contains(averaged, variable) {
			held = append(held, name(it.at, variable.name))
		}
	}
	return held
}
