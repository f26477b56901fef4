package builtin

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A Function has one of these evaluations, or else is lowered to other functions. Its arguments must not be changed.
type Function[T any] struct {
	FunctionTraits
	// OfNumber acts on each entry of a matrix.
	OfNumber  func(m *machine.Machine[T], x T) T
	OfNumbers func(m *machine.Machine[T], a, b T) T
	Reduce    func(m *machine.Machine[T], a arith.Matrix[T]) T
	Transform func(m *machine.Machine[T], a arith.Matrix[T]) arith.Matrix[T]
	// Combine and General get a number as a 1×1 matrix.
	Combine func(m *machine.Machine[T], a, b arith.Matrix[T]) arith.Matrix[T]
	General func(m *machine.Machine[T], args []arith.Matrix[T]) arith.Matrix[T]
	// Bends, for a Combine that is Kinked, lists quantities that change sign at its kinks.
	Bends func(m *machine.Machine[T], a, b arith.Matrix[T]) []T
}

// FunctionTraits are what a function is in every arithmetic. Each mark opens a shortcut, or adds a safeguard.
type FunctionTraits struct {
	Signature
	ID    tree.Function
	Topic Topic
	// Shape is that of the result. It is nil for a number, and for a function of each entry.
	Shape func(args []*tree.Expr) tree.Shape
	// Lower, if not nil, writes a call in terms of other functions.
	Lower func(args []*tree.Expr) *tree.Expr

	// Cost is what it takes beyond reading its first argument and writing its result, if that is much.
	Cost func(Sizes) Cost
	// Estimate stands in for an evaluation of two numbers that is too slow for counting work.
	Estimate func(a, b float64) float64
	// Digits estimates the length of a result that can be astronomically large.
	Digits func(a, b float64) float64

	// Bulk names it to an arithmetic that takes many entries at once.
	Bulk arith.Bulk
	// Total says that it has a value at all numbers.
	Total bool
	// Linear is said of its first argument.
	Linear bool
	// Folds is the operator by which it combines all the entries, if it does just that.
	Folds tree.Function
	// Exact says that it adds no rounding to that of plain arithmetic.
	Exact bool
	// Smooth says that it is analytic wherever it has a value, so that a long sum of it can be expanded.
	Smooth bool
	// Increasing says that it never falls.
	Increasing bool
	// Chooses says that its value is that of one of its arguments after the first.
	Chooses bool
	// Logarithm marks one to any base.
	Logarithm bool
	// Jumps says that it is not continuous, and Rounds that it jumps at every whole number.
	Jumps, Rounds bool
	// Kinked says that it is put together from smooth pieces.
	Kinked bool
	// Waves says that it oscillates in its last argument, with a period of about 2π.
	Waves bool
	// Reserved says that its name still means the built-in within a user's function of that name. No further name may
	// become so, since a stored file may have a function that calls itself by it.
	Reserved bool

	entrywise bool
}

// A Topic is a row of the manual's table.
type Topic string

// The topics.
const (
	Building       Topic = "building"
	Matrices       Topic = "matrices"
	Spectra        Topic = "spectra"
	Norms          Topic = "norms"
	OverAllEntries Topic = "over all entries"
	EntryByEntry   Topic = "entry by entry"
	Numbers        Topic = "numbers"
	Conditions     Topic = "conditions"
	Kernels        Topic = "kernels"
)

// Sizes are rough values in a call.
type Sizes struct {
	// Rows and Cols are those of the first argument.
	Rows, Cols                float64
	ResultCols, ResultEntries float64
	// Argument is the value of one that is a count, and at least 1.
	Argument func(index int) float64
}

// A Cost is in operations, in nominal nanoseconds of float64, and in turns that count toward the limit on loops.
type Cost struct{ Operations, Nanoseconds, Turns float64 }

func functions[T any]() []Function[T] {
	reserved := slices.Concat(operators[T](), ofEachEntry[T](), ofNumbers[T](), ofAllEntries[T](), ofMatrices[T](), ofSpectra[T](), ofTheSphere[T]())
	for i := range reserved {
		reserved[i].Reserved = true
	}
	return slices.Concat(reserved, specialFunctions[T](), ofVectors[T](), ofMembers[T]())
}

// FunctionOf describes the function of an expression. For any other expression, no mark is set.
func FunctionOf(e *tree.Expr) *FunctionTraits { return &traits.Functions[e.Function].FunctionTraits }

// Functions are those that a user can call, by name.
var Functions = byName(traits.Functions, func(f *Function[float64]) (string, *FunctionTraits) { return f.Name, &f.FunctionTraits })

// Call returns the tree of a call whose arguments have been checked.
func (f *FunctionTraits) Call(args []*tree.Expr) *tree.Expr {
	switch {
	case f.Lower != nil:
		return f.Lower(args)
	case f.entrywise && len(args) == 2:
		return tree.Binary(f.ID, args[0], args[1])
	case f.entrywise:
		return tree.Unary(f.ID, args[0])
	}
	shape := tree.Scalar
	if f.Shape != nil {
		shape = f.Shape(args)
	}
	e := tree.CallOf(f.ID, shape, args...)
	if f.Linear {
		e.LinearIn(1)
	}
	return e
}

func sameShape(args []*tree.Expr) tree.Shape { return args[0].Shape }
