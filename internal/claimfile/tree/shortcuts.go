package tree

// A Routine is float64 code that takes the place of part of a formula. Package routine has them.
type Routine interface {
	// Nanoseconds is its nominal time, for the shapes of its first two arguments and of its result.
	Nanoseconds(a, b, result Extent) float64
}

// An Extent is a shape in rough numbers.
type Extent struct{ Rows, Cols float64 }

// Entries counts them.
func (e Extent) Entries() float64 { return e.Rows * e.Cols }

// FewEntries is the length from which work on whole arrays pays.
const FewEntries = 8

// PaysAtOnce reports whether so many terms are enough to be taken as an array, and not too many to be held.
func PaysAtOnce(terms float64) bool { return FewEntries <= terms && terms <= MaxEntries/2 }

// Run applies a routine to at most three arguments.
func Run(routine Routine, shape Shape, args ...*Expr) *Expr {
	return (&Expr{Op: Shortcut, Routine: routine, Shape: shape, Args: args}).Inherit()
}
