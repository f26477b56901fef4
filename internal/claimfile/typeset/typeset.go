// Package typeset writes a checked claim as a paper would print it: formulas in TeX, and quantifiers in words.
// Its brackets come from the tree and not from the text, so a reader sees how the claim was read.
package typeset

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
)

// A Meaning is what the checker found an expression to be. The zero value is a number, and no expectation.
type Meaning struct {
	// Shape is the widest that it had, since a function's body is checked at each call.
	Shape tree.Shape
	// Expectation marks a bracket that takes a mean, and Builtin a call of no function of the user's.
	Expectation, Builtin bool
}

// A Claim is the lines of one in which no mistake was found.
type Claim struct {
	lines    []syntax.Line
	meanings map[*syntax.Node]Meaning
	// symbols has the TeX of each name that the claim introduces, and looks counts the names that look like each text.
	symbols map[string]string
	looks   map[string]int
	// glosses explain the notation that has been used so far.
	glosses []string
	// cramped counts the scripts and fractions around the expression that is being written.
	cramped int
}

// New prepares to typeset the expressions of these lines.
func New(lines []syntax.Line, meanings map[*syntax.Node]Meaning) *Claim {
	c := &Claim{lines: lines, meanings: meanings, symbols: map[string]string{}, looks: map[string]int{}}
	introduce := func(targets ...syntax.Target) {
		for _, target := range targets {
			if _, known := c.symbols[target.Name]; !known {
				c.symbols[target.Name] = formula.Name(target.Name)
				c.looks[look(c.symbols[target.Name])]++
			}
		}
	}
	for _, line := range lines {
		introduce(slices.Concat(line.Declares(), line.Params)...)
		line.Walk(func(n *syntax.Node) {
			for _, clause := range n.Clauses {
				introduce(clause.Targets...)
			}
		})
	}
	// Names such as x0 and x_0 must not look alike.
	for name, symbol := range c.symbols {
		if c.looks[look(symbol)] > 1 {
			c.symbols[name] = formula.Word(name)
		}
	}
	return c
}

// Expression returns the TeX of any expression or condition of the claim, without dollar signs.
func (c *Claim) Expression(n *syntax.Node) string { return c.write(n).tex }

func (c *Claim) declares(name string) bool { return c.symbols[name] != "" }

// isTaken reports whether some TeX looks like one of the claim's names.
func (c *Claim) isTaken(tex string) bool { return c.looks[look(tex)] > 0 }

func look(tex string) string { return formula.Plain(math(tex)) }

func (c *Claim) isNumber(n *syntax.Node) bool {
	shape := c.meanings[n].Shape
	return shape.Rows == nil || shape.IsScalar()
}

func (c *Claim) isMatrix(n *syntax.Node) bool {
	return !c.isNumber(n) && !c.meanings[n].Shape.IsVector()
}

func (c *Claim) gloss(text string) {
	if !slices.Contains(c.glosses, text) {
		c.glosses = append(c.glosses, text)
	}
}

// math puts TeX into prose.
func math(tex string) string { return "$" + tex + "$" }

// list joins words as a sentence does.
func list(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

func each[From, To any](items []From, f func(From) To) []To {
	results := make([]To, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
