// Package checker resolves the names of a claim file, checks its shapes, and lowers it to a small set of operations.
package checker

import (
	"math/big"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// A Claim is a claim of a file in which no mistake was found.
type Claim struct {
	Name, Title string
	Line        int
	// Code is the claim in its plain spelling.
	Code          string
	Hypotheses    []string
	ExpectRefuted bool
	// Steps are in an order in which they can run.
	Steps []*Step
	// Grow is the integer that tends to infinity, if there is one.
	Grow        *Step
	Conclusions []*Conclusion
	// Slots is the number of values that an evaluation stores.
	Slots int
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
	// A Sample with a Count is a statistic of that many independent draws: an Extreme of its Source, or else some Sums.
	Count   *Expr
	Extreme Extreme
	Sums    *Sums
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
	Name string
	Args []*Expr
}

// Needs is what the arguments depend on.
func (s Source) Needs() Needs { return needsOf(s.Args) }

// Needs says what a value depends on, besides the inputs of a case.
type Needs uint8

// The things that a value can need.
const (
	Size   Needs = 1 << iota // the size on a ladder
	Chance                   // a draw of the random variables
	Mean                     // an expectation that the judge estimates
)

// An Op is an operation of an [Expr].
type Op int

// The operations. Those of conditions give 1 or 0.
const (
	Constant    Op = iota // Value
	Variable              // the value in Slot
	Member                // Args[1] picks one of the family Args[0]
	Entrywise             // the function or operator Name, of one or two arguments; a scalar pairs with every entry
	Function              // the function Name of whole matrices or of several numbers
	Relation              // the comparison Name holds in every entry
	Logic                 // Name is and, or, not or ifelse; arguments are evaluated only as needed
	Loop                  // Name folds Args[0] over Clauses, in Slot: sum, prod, min, max, mean, or list
	Apply                 // Args[1], with Slot set to each entry of Args[0] in turn; Name is "symmetric" if that is
	Moment                // the mean of Args[0], estimated by the judge; Name is "P" for a probability
	ExactMean             // the mean of Args[0], a polynomial of degree at most 4 in the random variables of Steps
	Computed              // the mean of Args[0], by sums and quadratures over the random variables of Steps, which are its own
	RunningMean           // the mean of Args[0], estimated in Slot from separate draws of Steps
)

// An Expr is an expression with a known shape.
type Expr struct {
	Op      Op
	Name    string
	At      syntax.Pos
	Args    []*Expr
	Shape   Shape
	Needs   Needs
	Value   *big.Rat
	Slot    int
	Clauses []Clause
	Steps   []*Step
	// Degree is that of the expression as a polynomial in the random variables, or more than 4.
	Degree int

	step      *Step // of a Variable
	text      string
	condition bool
	identity  bool // a scalar that stands for that multiple of I, at a size still to be found
	real      bool // takes fractional values, so cannot be a size
	// print is the expression as a polynomial, evaluated at a random point: equal sizes have equal prints.
	// Unequal prints prove sizes different unless one is opaque.
	print  uint64
	opaque bool
	// outer is the lowest slot of a loop variable that is free in the expression, or noLocal.
	outer int
	nodes int
}

// A Shape gives the rows and columns of a value as expressions.
type Shape struct{ Rows, Cols *Expr }

// A Clause of a loop runs Slot over Source ("range", "set" or "permutations"), or is a filter ("if").
type Clause struct {
	Source
	Slot int
}

// A Form is a kind of conclusion.
type Form int

// The forms.
const (
	Comparison Form = iota // Left Relation Right, where Relation is ==, <=, <, >=, > or ⪯
	Limit                  // Left tends to Right
	LimitInLaw             // Left tends to Law
	Rate                   // Left is Relation(Right), where Relation is O, Omega or Theta
)

// A Conclusion is one statement for one judge.
type Conclusion struct {
	Form        Form
	At          syntax.Pos
	Text        string
	Relation    string
	Left, Right *Expr
	Law         Source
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
}

// Sides lists the expressions of the conclusion.
func (c *Conclusion) Sides() []*Expr {
	if c.Form == LimitInLaw {
		return append([]*Expr{c.Left}, c.Law.Args...)
	}
	return []*Expr{c.Left, c.Right}
}

// Needs is what the conclusion depends on.
func (c *Conclusion) Needs() Needs { return needsOf(c.Sides()) }

func needsOf(exprs []*Expr) (needs Needs) {
	for _, e := range exprs {
		needs |= e.Needs
	}
	return needs
}

// Operands lists the arguments of an expression and of its clauses.
func (e *Expr) Operands() []*Expr {
	operands := e.Args[:len(e.Args):len(e.Args)]
	for _, clause := range e.Clauses {
		operands = append(operands, clause.Args...)
	}
	return operands
}
