package tree

import (
	"math/big"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// An Op is the kind of an [Expr].
type Op int

// The kinds. A condition gives 1 or 0.
const (
	Constant  Op = iota // Value
	Variable            // the value in Slot
	Parameter           // the argument in Slot, of a Lambda around it

	Member // Args[1] picks one of the family Args[0], which has Args[2] members
	Entry  // Args[0] at the row Args[1] and the column Args[2]
	Block  // Args[0] from that row and column on, for Args[3] rows and Args[4] columns
	Above  // Args, one above the other
	Beside // Args, side by side
	Fill   // the number Args[0] in every entry

	Entrywise // Function of each entry, or pair of entries; a number pairs with every entry
	Call      // Function of its arguments as wholes
	Shortcut  // Routine of them

	Compare // Relation holds in every entry
	Not
	And    // evaluates Args[1] only as needed
	Or     // likewise
	IfElse // Args[1] if Args[0] holds, and otherwise Args[2]

	Loop   // Fold of Args[0] over Clauses, gathered in Slot
	Either // the loop Args[2] of Args[0] turns, or its terms all at once in Args[1] where that pays

	Lambda // a function as a value: Args[0] of Parameters. It owns Slots slots, from Slot on.
	Invoke // the Lambda Args[0] of the other Args
	Recur  // the Lambda around it that starts at Slot, of Args
	Apply  // the Lambda Args[1] of each entry of Args[0]

	Sequence // Args in threes: a first index, a last one, and the Lambda that gives the terms from the one to the other
	Term     // the one at the index Args[1] of the Sequence that the variable Args[0] stands for

	Derivative // Partial of Args[0], of order Args[2], when Parameters[0] is Args[1]. Steps are the definitions between them.
	// In these four, Parameters stand in Args[0] for the other Args.
	Integral // of Args[0] over its one clause
	Series   // Fold of Args[0] over its one clause, which has no end
	Root     // the one zero of Args[0] in its one clause
	Optimum  // what Search asks of Args[0] over Clauses

	Moment      // the mean of Args[0], estimated by the judge
	ExactMean   // the mean of Args[0], a polynomial of degree at most 4 in the random variables of Steps
	Computed    // the mean of Args[0], by sums and quadratures over the random variables of Steps, which are its own
	RunningMean // the mean of Args[0], estimated in Slot from separate draws of Steps

	External // the user's code Callee of Args, at the site Slot. It is the whole of a definition.
)

// IsLogical reports whether an operation makes or combines conditions, or turns on one.
func (op Op) IsLogical() bool { return Compare <= op && op <= IfElse }

// IsPlain reports whether an operation evaluates each of its arguments once, whatever their values.
func (op Op) IsPlain() bool { return Entry <= op && op <= Compare }

// IsNumerical reports whether an operation approximates, so that its result has an error at any precision.
func (op Op) IsNumerical() bool { return Integral <= op && op <= Optimum }

// DrawsForItself reports whether an operation is a mean that gives its random variables their values.
func (op Op) DrawsForItself() bool { return op == ExactMean || op == Computed || op == RunningMean }

// binds reports whether an operation has variables of its own, from its Slot on.
func (op Op) binds() bool { return op == Loop || op == Lambda || op == Derivative || op.IsNumerical() }

// A Partial says which derivatives are wanted, and how they are laid out.
type Partial int

// The partials.
const (
	Slope Partial = iota // in a number
	Gradient
	Jacobian
	Hessian
)

// A Search is for a maximum if its Sign is 1, and for a minimum if it is −1.
type Search struct {
	Sign int
	// Argument asks for the place, and not the value.
	Argument bool
	// Tame says that the objective can hide no narrow peak, so that searches which agree have found the optimum.
	Tame bool
}

// An Expr is an expression with a known shape.
type Expr struct {
	Op    Op
	At    syntax.Pos
	Args  []*Expr
	Shape Shape
	Needs Needs

	Value       *big.Rat
	Function    Function
	Routine     Routine
	Callee      *Callee
	Relation    evidence.Relation
	Fold        Fold
	Clauses     []Clause
	Partial     Partial
	Search      Search
	Parameters  []*Expr
	Slot, Slots int
	// Step is that of a Variable, unless a loop sets it. Steps are those of a mean.
	Step  *Step
	Steps []*Step
	// Probability marks the mean of a condition, and Symmetric an Apply to a symmetric matrix, or a Gradient among those.
	Probability, Symmetric bool

	// Degree is that of the expression as a polynomial in the random variables, or NotPolynomial.
	Degree int
	// degreeFrom is how that followed from the arguments, if it did.
	degreeFrom func(*Expr) *Expr
	Condition  bool
	// Fractional says that it takes values that are not whole, so that it cannot be a size.
	Fractional bool
	// TimesIdentity marks a number that stands for that multiple of I, at a size still to be found.
	TimesIdentity bool
	// Text is how a size is written in a message.
	Text string
	// Print is the expression as a polynomial, evaluated at a random point: equal sizes have equal prints.
	// Unequal prints prove sizes different unless one is Opaque.
	Print  uint64
	Opaque bool
	// Free lists the slots that it reads of the loops and functions around it.
	Free []int
	// Nodes counts its parts, up to just past MaxNodes.
	Nodes int
}

// Endless is the last index of a rule that has none.
var Endless = Integer(MaxInteger)

// A Clause of a loop runs Slot over a domain. One with no domain is a filter, and its argument the condition.
type Clause struct {
	Source
	Slot int
}

// IsFilter reports whether the clause is an if.
func (c Clause) IsFilter() bool { return c.Domain == NoDomain }

// Needs says what a value depends on, besides the inputs of a case.
type Needs uint8

// The things that a value can need.
const (
	Size   Needs = 1 << iota // the size on a ladder
	Chance                   // a draw of the random variables
	Mean                     // an expectation that the judge estimates
)

// NeedsOf is what any of some expressions needs.
func NeedsOf(exprs []*Expr) (needs Needs) {
	for _, e := range exprs {
		needs |= e.Needs
	}
	return needs
}

// Operands lists the arguments of an expression and of its clauses.
func (e *Expr) Operands() []*Expr {
	operands := slices.Clip(e.Args)
	for _, clause := range e.Clauses {
		operands = append(operands, clause.Args...)
	}
	return operands
}

// Contains reports whether e or any part of it is one that is looked for.
func (e *Expr) Contains(sought func(*Expr) bool) bool {
	return sought(e) || slices.ContainsFunc(e.Operands(), func(part *Expr) bool { return part.Contains(sought) })
}

// Applies reports whether e is one of these functions of its arguments.
func (e *Expr) Applies(functions ...Function) bool { return slices.Contains(functions, e.Function) }

// IsClosed reports whether e has the same value wherever it stands, because no loop or function around it moves it.
func (e *Expr) IsClosed() bool { return len(e.Free) == 0 }

// MovesFrom reports whether e reads a variable of a loop or a function whose slot is first or later.
func (e *Expr) MovesFrom(first int) bool {
	return slices.ContainsFunc(e.Free, func(slot int) bool { return slot >= first })
}

// IsFamily reports whether e is a variable that holds several matrices.
func (e *Expr) IsFamily() bool { return e.Step != nil && e.Step.Members != nil }

// Whole returns the value of a constant integer.
func (e *Expr) Whole() (int64, bool) {
	if e.Op != Constant || !e.Value.IsInt() || !e.Value.Num().IsInt64() {
		return 0, false
	}
	return e.Value.Num().Int64(), true
}

// Is reports whether e is the constant n.
func (e *Expr) Is(n int64) bool {
	value, ok := e.Whole()
	return ok && value == n
}

// IsRecursive reports whether e is a Lambda that calls itself.
func (e *Expr) IsRecursive() bool {
	return e.Op == Lambda && e.Contains(func(part *Expr) bool { return part.Op == Recur && part.Slot == e.Slot })
}

// Branches reports whether a Lambda can call itself more than once in one run of its body.
func (e *Expr) Branches() bool {
	var calls func(part *Expr) int
	calls = func(part *Expr) (count int) {
		if part.Op == IfElse {
			return calls(part.Args[0]) + max(calls(part.Args[1]), calls(part.Args[2]))
		}
		for _, operand := range part.Operands() {
			count += calls(operand)
		}
		switch {
		case part.Op == Recur && part.Slot == e.Slot:
			return count + 1
		case part.Op == Loop || part.Op == Apply || part.Op.IsNumerical():
			return 2 * min(count, 1)
		}
		return count
	}
	return calls(e) > 1
}
