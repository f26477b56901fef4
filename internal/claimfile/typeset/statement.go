package typeset

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Statement is one conclusion with all that leads to it. Its texts are prose with TeX between dollar signs.
type Statement struct {
	evidence.Reading
	// Quantity is what a judge that samples or extrapolates would follow.
	Quantity string
}

// Statement typesets a conclusion, whose text is n.
func (c *Claim) Statement(conclusion *tree.Conclusion, n *syntax.Node) Statement {
	c.glosses = nil
	var s Statement
	s.Given = c.given()
	whole := c.write(n)
	if conclusion.Form == tree.LimitInLaw {
		whole = join(limit, `@ \to @`, c.value(n.Args[0]), c.law(n.Args[1]))
	}
	s.Conclusion = strings.Join(slices.Insert(c.senses(conclusion, n), 0, math(whole.tex)), " ")
	if len(c.glosses) > 0 {
		s.Notation = "Here " + strings.Join(c.glosses, "; ") + "."
	}
	s.Quantity = math(c.small(func() piece { return c.quantity(conclusion, n) }).tex)
	return s
}

// given words the lines above the conclusions as the start of one sentence. Neighbours of a kind share their first word.
func (c *Claim) given() string {
	var clauses, run []string
	lead := ""
	add := func(word string, phrases ...string) {
		if word != lead && len(run) > 0 {
			clauses, run = append(clauses, strings.TrimSpace(lead+" "+list(run))), nil
		}
		lead, run = word, append(run, phrases...)
	}
	random := map[string]bool{}
	for _, line := range c.lines {
		usesRandom := false
		line.Walk(func(n *syntax.Node) { usesRandom = usesRandom || n.Kind == syntax.Name && random[n.Text] })
		switch line.Keyword {
		case "for":
			for _, clause := range line.Clauses {
				add("for", c.forAll(clause)...)
			}
		case "random":
			add("with", c.drawn(line.Clauses[0], len(random) > 0 && !usesRandom)...)
		case "let":
			add("where", c.definition(line))
		case syntax.External:
			add("where", c.external(line))
		case "assume":
			add("provided that", math(c.write(line.Body).tex))
		case "grow":
			add("as the integer", math(c.name(line.Name.Name).tex+` \to \infty`))
		case syntax.Exists:
			names := each(line.Declares(), func(t syntax.Target) piece { return c.name(t.Name) })
			words := "there is a constant"
			if len(names) > 1 {
				words = "there are constants"
			}
			add(words, math(separated(", ", names).tex+" > 0")+" such that")
		}
		for _, target := range line.Declares() {
			if usesRandom || line.Keyword == "random" {
				random[target.Name] = true
			}
		}
	}
	if add("end"); len(clauses) == 0 {
		return ""
	}
	sentence := strings.Join(clauses, ", ") + ","
	return strings.ToUpper(sentence[:1]) + sentence[1:]
}

func (c *Claim) definition(line syntax.Line) string {
	name := c.name(line.Name.Name)
	switch {
	case line.Params != nil:
		name = name.of(each(line.Params, func(t syntax.Target) piece { return c.name(t.Name) })...)
	case line.Name.Sizes != nil:
		name = name.subscript(c.script(line.Name.Sizes[0]))
	}
	text := math(name.tex + " = " + c.value(line.Body).tex)
	for _, clause := range c.clauses(line.Clauses) {
		text += " for " + math(clause.tex)
	}
	return text
}

func (c *Claim) external(line syntax.Line) string {
	name := c.name(line.Name.Name).tex
	if line.Name.Sizes != nil {
		name += ` \in \mathbb{R}^{` + c.size(line.Name.Sizes...).tex + "}"
	}
	return math(name) + " is what the code " + math(operator(line.Body.Args[0].Text).of(c.values(line.Body.Args[1:])...).tex) + " returns"
}

// senses say how a conclusion is meant, where its formula does not.
func (c *Claim) senses(conclusion *tree.Conclusion, n *syntax.Node) (words []string) {
	isRandom := conclusion.Needs()&tree.Chance != 0
	ofArrays := n.Kind == syntax.Infix && (!c.isNumber(n.Args[0]) || !c.isNumber(n.Args[1]))
	switch {
	case conclusion.Form == tree.LimitInLaw && ofArrays:
		return []string{"in the distribution of its entries"}
	case conclusion.Form == tree.LimitInLaw:
		return []string{"in law"}
	case conclusion.Form != tree.Comparison:
		if ofArrays {
			words = append(words, "in norm")
		}
		if isRandom {
			words = append(words, "in probability")
		}
		return slices.DeleteFunc([]string{list(words)}, func(text string) bool { return text == "" })
	case ofArrays && slices.Contains([]string{"<", "<=", ">", ">="}, n.Text):
		words = append(words, "in every entry")
	}
	if isRandom {
		words = append(words, "almost surely")
	}
	if accuracy := c.accuracy(conclusion); accuracy != nil {
		words = append(words, "to within "+math(c.script(accuracy)))
	}
	return words
}

// accuracy returns that of the check line on which a conclusion stands, or nil.
func (c *Claim) accuracy(conclusion *tree.Conclusion) (within *syntax.Node) {
	for _, line := range c.lines {
		if line.Keyword == "check" && line.At.Line <= conclusion.At.Line {
			within = line.Within
		}
	}
	return within
}

// quantity follows the checker, which turns some limits and rates into those of a distance.
func (c *Claim) quantity(conclusion *tree.Conclusion, n *syntax.Node) piece {
	if n.Kind != syntax.Infix {
		return c.write(n)
	}
	a, b := n.Args[0], n.Args[1]
	size := func(p piece, isNumber bool) piece {
		if isNumber {
			return p.between(`\lvert `, `\rvert `).trimmed()
		}
		return p.between(`\lVert `, `\rVert `).trimmed()
	}
	minus := func(rest *syntax.Node) piece {
		return c.sum(&syntax.Node{Kind: syntax.Infix, Text: "-", Args: []*syntax.Node{a, rest}})
	}
	switch {
	case conclusion.Form == tree.Comparison && c.meanings[b].Expectation && !c.meanings[a].Expectation:
		return c.value(b)
	case conclusion.Form == tree.Comparison, conclusion.Form == tree.LimitInLaw, conclusion.Infinite != 0:
		return c.value(a)
	case n.Is("=="): // a rate, or o(g)
		gap, order := c.value(a), b
		if b.Kind == syntax.Infix {
			gap, order = minus(b.Args[0]), b.Args[1]
		}
		if gap = size(gap, c.isNumber(a)); conclusion.Form == tree.Limit {
			return join(slashed, "@/@", gap, c.value(order.Args[1]).following(applied))
		}
		return gap
	case c.isNumber(a) && (b.Text == "0" || !conclusion.Right.Is(0)):
		return c.value(a)
	case c.isNumber(a) && c.isNumber(b):
		return minus(b)
	case b.Text == "0":
		return size(c.value(a), false)
	case conclusion.Left.Applies(tree.Divide):
		return join(slashed, "@/@", size(minus(b), false), size(c.value(b), false))
	}
	return size(minus(b), false)
}
