// Package calculus integrates, sums, solves and optimises over any arithmetic. Each result carries a bound on its error.
// In float64, which carries none, a result that is not good to about eight digits is refused, so that a higher precision is tried.
package calculus

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A Line is a function of one number on an interval. Its functions panic with an [arith.Undefined] where it has no value.
type Line[T any] struct {
	*arith.Algebra[T]
	Ends domain.Ends[T]
	// At returns the entries of the value, in memory of their own. In a search it returns none at a point that is filtered out.
	At func(x T) []T
	// Watch returns the parts of the formula that show where it may jump, bend, peak or blow up. It is nil if there are none.
	Watch func(x T) []Watched[T]
	// Goal is the number of bits to aim at.
	Goal float64
	// Nested says that it is evaluated at the points of another, which go far out.
	// Costly says that another is evaluated at its own.
	Nested, Costly bool
}

// A Watched part of a formula is the difference of a comparison, a divisor, or the argument of a function.
type Watched[T any] struct {
	Value T
	Kind  Kind
}

// A Kind says where a watched part matters.
type Kind int

// The kinds.
const (
	AtZero Kind = iota
	AtIntegers
	Phase // of an oscillation
	Wavy  // at zero, and it oscillates
)

// The bits that a result must have, or else it is out of reach: in float64, and where its error travels with it.
const roughBits, leastBits = 27, 20

// An error below 2 to the power underflow is that of a number too small to hold.
const underflow = -1e6

func (l Line[T]) neededBits() float64 {
	if l.IsRough() {
		return roughBits
	}
	return leastBits
}

// accept requires an error to be small beside a scale.
func (l Line[T]) accept(err, scale T) {
	arith.Reach(l.within(err, scale, l.neededBits()), arith.Imprecise)
}

// within reports whether x lies that many bits below a scale, or is all error.
func (l Line[T]) within(x, scale T, bits float64) bool {
	size, doubt := l.Magnitude(x)
	return size <= l.Size(scale)-bits || size <= doubt+1
}

// infinite is the value of what diverges. float64 could be misled by its rounding, and leaves that to a higher precision.
func (l Line[T]) infinite(sign int) T {
	arith.Reach(!l.IsRough(), arith.Overflow)
	return l.Mul(l.Int(sign), l.Infinity())
}

func (l Line[T]) twoTo(exponent float64) T {
	const longest = 1000 // that float64 holds
	if math.Abs(exponent) > longest {
		return l.WholePower(l.Midpoint(l.Int(2)), int(exponent))
	}
	return l.Midpoint(l.Float(math.Exp2(exponent)))
}

func (l Line[T]) less(a, b T) bool { return l.Sign(l.Sub(l.Midpoint(a), l.Midpoint(b))) < 0 }

// inside reports whether x lies strictly between the ends.
func (l Line[T]) inside(x T) bool {
	return (l.Ends[0] == nil || l.less(*l.Ends[0], x)) && (l.Ends[1] == nil || l.less(x, *l.Ends[1]))
}

func (l Line[T]) sort(xs []T) []T {
	slices.SortFunc(xs, func(a, b T) int { return l.Sign(l.Sub(l.Midpoint(a), l.Midpoint(b))) })
	return xs
}

// grid returns ascending points between the ends: so many evenly spaced ones, and others at every few octaves from
// each end and from 0.
func (l Line[T]) grid(even int, octaves float64) []T {
	const nearest, farthest = -20, 30 // octaves
	var points []T
	top, low, high := float64(farthest), l.Ends[0], l.Ends[1]
	origins := []*T{low, high}
	if l.inside(l.Zero) {
		origins, points = append(origins, &l.Zero), append(points, l.Zero)
	}
	if low != nil && high != nil {
		width := l.Sub(*high, *low)
		for k := range even { // off the round numbers, at which a formula may be 0/0
			points = append(points, l.Midpoint(l.Add(*low, l.Mul(width, l.Float((float64(k)+0.4713)/float64(even))))))
		}
		top = l.Size(width) - math.Log2(float64(even))
	}
	for _, origin := range origins {
		for e := top; origin != nil && e >= max(min(nearest, top+nearest), l.Size(*origin)-roughBits) && e > math.Inf(-1); e -= octaves {
			for _, move := range []func(T, T) T{l.Add, l.Sub} {
				if x := l.Midpoint(move(*origin, l.twoTo(e-0.13))); l.inside(x) {
					points = append(points, x)
				}
			}
		}
	}
	return l.sort(points)
}

// try evaluates, and reports whether there is a finite value. Running out of budget is no property of the point.
func try[T, V any](f func(T) V, x T) (value V, undefined *arith.Undefined) {
	undefined = arith.Try(func() { value = f(x) })
	if undefined != nil && undefined.Reason == arith.TooCostly {
		panic(*undefined)
	}
	return value, undefined
}

// finite is At, with an overflow as undefined.
func (l Line[T]) finite(x T) []T {
	values := l.At(x)
	for _, y := range l.Components(values) {
		l.Size(y)
	}
	return values
}
