// Package tree is the typed tree of a claim: what the checker makes of its text, and every later stage reads.
package tree

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/class"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Claim is a claim of a file in which no mistake was found.
type Claim struct {
	Name, Title string
	At          syntax.Pos
	// Code is the claim in its plain spelling.
	Code          string
	Hypotheses    []string
	ExpectRefuted bool
	// Resolve is the resolution that it asks for, or 0.
	Resolve float64
	// Steps are in an order in which they can run.
	Steps []*Step
	// Grow is the integer that tends to infinity, if there is one.
	Grow        *Step
	Conclusions []*Conclusion
	// Slots is the number of values that an evaluation stores.
	Slots int
	// InBulk says that it is to be evaluated in an arithmetic that takes many entries at once.
	InBulk bool
}

// An Action says what a Step does.
type Action int

// The actions.
const (
	Draw   Action = iota // an input, from the domain Source
	Sample               // a random variable, from the law Source
	Define               // the value of Expr
	Assume               // a hypothesis: Expr is true
	Grow                 // the size on a ladder
)

// A Step gives a slot its value, or tests a hypothesis.
type Step struct {
	Action Action
	At     syntax.Pos
	// Name is the user's, or the text of a hypothesis. It is empty for a value that the checker set aside.
	Name   string
	Slot   int
	Needs  Needs
	Shape  Shape
	Source Source
	Expr   *Expr
	// Members is the length of a family, whose matrices have the given shape and are stored one above the other.
	Members *Expr
	// Dimension is that of a law of vectors.
	Dimension *Expr
	// A Sample with a Count is a statistic of that many independent draws: an Extreme of its Source, or else some Sums.
	Count   *Expr
	Extreme Extreme
	Sums    *Sums
	// Unnamed is not nil for the definition of a constant that is only said to exist.
	Unnamed *Unnamed
	// Unordered says that the mean which it belongs to is the same for any order of its entries.
	Unordered bool
}

// An Extreme is the largest of some numbers if Sign is positive, and the least if it is negative.
type Extreme struct {
	Sign int
	// Folded takes their absolute values first.
	Folded bool
}

// Sums are known by the moments of their terms, and so only in the limit.
type Sums struct {
	// Products holds the lower triangle, row by row, and Absolute the absolute moments of [MomentOrders].
	Means, Products []*Expr
	Absolute        [][]*Expr
	// Extremes says that extremes of the same numbers are used too, which are independent only if the variance is finite.
	Extremes bool
}

// MomentOrders are tried in turn for a term with no variance. If one is finite, the sum is within that root of the count of its mean.
var MomentOrders = []float64{1.875, 1.5, 1.25, 1.0625}

// A Source is a domain or a law, with its arguments.
type Source struct {
	Domain Domain
	Law    Law
	Args   []*Expr
	// Downward says that the one end of an interval is its upper one. Capped says that the last end of a range stands for infinity.
	Downward, Capped bool
	Class            Class
}

// Class says which members of a class are drawn.
type Class struct {
	// Options name the last arguments.
	Options []string
	// Extremum keeps to the functions that have one, and Moderate to the members in which a sample would miss nothing.
	Extremum, Moderate bool
	Selection          class.Selection
}

// Needs is what the arguments depend on.
func (s Source) Needs() Needs { return NeedsOf(s.Args) }

// A Form is a kind of conclusion.
type Form int

// The forms.
const (
	Comparison Form = iota // Left Relation Right
	Limit                  // Left tends to Right
	LimitInLaw             // Left tends to Law
	Rate                   // Left is Relation(Right), where Relation is an order such as O
)

// A Conclusion is one statement for one judge.
type Conclusion struct {
	Form        Form
	At          syntax.Pos
	Text        string
	Relation    evidence.Relation
	Left, Right *Expr
	Law         Source
	// Step says that it was read from LaTeX, and is located at its relation.
	Step bool
	// Within is a relative accuracy that takes the place of rounding, or 0.
	Within float64
	// Integral says that the sides hold expectations which need no sampling.
	Integral bool
	// Condition says that Left is one, and Right is 1.
	Condition bool
	// Infinite is the sign of an infinite limit, which stands in place of Right.
	Infinite int
	// Limiting, if not nil, is the same limit or rate with nothing in it whose length grows. It has Steps of its own, in
	// place of the claim's random ones.
	Limiting *Conclusion
	Steps    []*Step
	// Sampled, if not nil, is the same statement with its expectations left to the judge.
	Sampled *Conclusion
}

// Sides lists the expressions of the conclusion.
func (c *Conclusion) Sides() []*Expr {
	if c.Form == LimitInLaw {
		return append([]*Expr{c.Left}, c.Law.Args...)
	}
	return []*Expr{c.Left, c.Right}
}

// Needs is what the conclusion depends on.
func (c *Conclusion) Needs() Needs { return NeedsOf(c.Sides()) }

// Parts lists the expressions of a step. Some are nil.
func (step *Step) Parts() []*Expr {
	parts := slices.Concat([]*Expr{step.Expr, step.Members, step.Dimension, step.Count, step.Shape.Rows, step.Shape.Cols}, step.Source.Args)
	if step.Sums != nil {
		parts = append(parts, step.Sums.Means...)
	}
	return parts
}

// Outcomes counts those that a mean goes through, for so many entries with so many values each.
func (step *Step) Outcomes(values, entries float64) float64 {
	if step.Unordered {
		return combin.GeneralizedBinomial(entries+values-1, values-1)
	}
	return math.Pow(values, entries)
}

// Contains reports whether any part of a conclusion, or of a step, is one that is looked for.
func (c *Claim) Contains(conclusion *Conclusion, sought func(*Expr) bool) bool {
	parts := conclusion.Sides()
	for _, step := range c.Steps {
		parts = append(parts, step.Expr)
	}
	return slices.ContainsFunc(parts, func(e *Expr) bool { return e != nil && e.Contains(sought) })
}

// IDs names each conclusion: by the claim's name if there is one, and otherwise NAME/1, NAME/2, ….
func (c *Claim) IDs() []string {
	if len(c.Conclusions) <= 1 {
		return []string{c.Name}
	}
	ids := make([]string, len(c.Conclusions))
	for i := range ids {
		ids[i] = c.Name + "/" + strconv.Itoa(i+1)
	}
	return ids
}
