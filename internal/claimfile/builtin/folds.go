package builtin

import "github.com/lemmacheck/lemmacheck/internal/claimfile/tree"

// A Fold gathers the terms of a loop. It is made of operators, so it is the same in every arithmetic.
type Fold struct {
	ID           tree.Fold
	Name, Manual string
	// Terms says what they may be: a Number, a Condition, a Square or any Matrix.
	Terms Kind
	// By combines two terms. For Multiply that is the product of matrices.
	By tree.Function
	// Averages divides by the number of terms.
	Averages bool
	// OfNone is the value of a loop with no terms, as a multiple of I. Where it is nil there is none.
	OfNone *int
	// Linear is said of its terms. KeepsConditions says that of conditions it makes a condition.
	Linear, KeepsConditions bool
	// Endless is the operation that takes a domain with no end to its members, if any does. Only says that it takes no other.
	Endless tree.Op
	Only    bool
	Search  tree.Search
}

var folds = numbered([]Fold{
	{ID: tree.List, Terms: Number, Linear: true, OfNone: new(0)},
	{Name: "sum", Terms: Matrix, By: tree.Add, OfNone: new(0), Linear: true, Endless: tree.Series},
	{Name: "prod", Terms: Square, By: tree.Multiply, OfNone: new(1), Manual: "in order", Endless: tree.Series},
	{Name: "mean", Terms: Matrix, By: tree.Add, Averages: true, Linear: true},
	{Name: "min", Terms: Number, By: tree.Lesser, KeepsConditions: true, Endless: tree.Optimum, Search: tree.Search{Sign: -1}},
	{Name: "max", Terms: Number, By: tree.Greater, KeepsConditions: true, Endless: tree.Optimum, Search: tree.Search{Sign: 1}},
	{Name: "argmin", Terms: Number, Endless: tree.Optimum, Only: true, Search: tree.Search{Sign: -1, Argument: true}},
	{Name: "argmax", Terms: Number, Endless: tree.Optimum, Only: true, Search: tree.Search{Sign: 1, Argument: true}},
	{Name: "any", Terms: Condition, By: tree.Greater, OfNone: new(0), KeepsConditions: true},
	{Name: "all", Terms: Condition, By: tree.Lesser, OfNone: new(1), KeepsConditions: true},
	{Name: "integral", Terms: Matrix, OfNone: new(0), Endless: tree.Integral, Only: true},
	{Name: "root", Terms: Number, Endless: tree.Root, Only: true},
}, tree.NamedFolds, func(f *Fold) *tree.Fold { return &f.ID })

// Folds are those that a user can call, by name.
var Folds = byName(folds, func(f *Fold) (string, *Fold) { return f.Name, f })

// FoldOf describes the fold of a loop. For any other expression, no mark is set.
func FoldOf(e *tree.Expr) *Fold { return &folds[e.Fold] }
