// Package jet is the arithmetic of automatic derivatives. A number is a Taylor polynomial in an infinitely small step,
// over any other arithmetic. Derivatives may nest: the coefficients are then polynomials in the steps further out.
package jet

import (
	"math/big"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A Number is never modified. Its zero value is zero.
type Number[T any] struct {
	Value T
	// series is nil for a number that does not vary.
	series *series[T]
}

// A series holds the coefficients in the step of one level. They vary at lower levels only.
type series[T any] struct {
	level int
	terms []Number[T]
}

// Constant is a number that does not vary.
func Constant[T any](x T) Number[T] { return Number[T]{Value: x} }

func (x Number[T]) level() int {
	if x.series == nil {
		return 0
	}
	return x.series.level
}

// at returns the coefficients of x at a level that is no lower than its own. Those that are left out are zero.
func (x Number[T]) at(level int) []Number[T] {
	if x.level() == level {
		return x.series.terms
	}
	return []Number[T]{x}
}

func of[T any](level int, terms []Number[T]) Number[T] {
	if len(terms) == 1 {
		return terms[0]
	}
	return Number[T]{terms[0].Value, &series[T]{level, terms}}
}

func term[T any](terms []Number[T], k int) (x Number[T]) {
	if k < len(terms) {
		x = terms[k]
	}
	return x
}

// An Arithmetic implements [arith.Arithmetic] for one evaluation at a time.
type Arithmetic[T any] struct {
	base *arith.Algebra[T]
	self *arith.Algebra[Number[T]]
	// orders are those of the derivatives that are being taken, the outermost first.
	orders []int
	// tied says that a comparison was decided by the direction of a step, as it is at a kink.
	tied bool
}

// Over returns the arithmetic of derivatives in another.
func Over[T any](base *arith.Algebra[T]) *Arithmetic[T] {
	ar := &Arithmetic[T]{base: base}
	ar.self = arith.Over(ar)
	return ar
}

// aligned returns the coefficients of two numbers at the higher of their levels, and how many of them both determine.
func aligned[T any](a, b Number[T]) (level, length int, as, bs []Number[T]) {
	level = max(a.level(), b.level())
	as, bs = a.at(level), b.at(level)
	if a.level() == b.level() {
		return level, min(len(as), len(bs)), as, bs
	}
	return level, max(len(as), len(bs)), as, bs
}

func (x Number[T]) each(f func(T) T) Number[T] {
	if x.series == nil {
		return Constant(f(x.Value))
	}
	terms := make([]Number[T], len(x.series.terms))
	for k, c := range x.series.terms {
		terms[k] = c.each(f)
	}
	return of(x.level(), terms)
}

func (ar *Arithmetic[T]) Add(a, b Number[T]) Number[T] {
	if a.series == nil && b.series == nil {
		return Constant(ar.base.Add(a.Value, b.Value))
	}
	level, length, as, bs := aligned(a, b)
	terms := make([]Number[T], length)
	for k := range terms {
		terms[k] = ar.Add(term(as, k), term(bs, k))
	}
	return of(level, terms)
}

func (ar *Arithmetic[T]) Sub(a, b Number[T]) Number[T] { return ar.Add(a, ar.Neg(b)) }
func (ar *Arithmetic[T]) Neg(x Number[T]) Number[T]    { return x.each(ar.base.Neg) }

func (ar *Arithmetic[T]) Mul(a, b Number[T]) Number[T] {
	if a.series == nil && b.series == nil {
		return Constant(ar.base.Mul(a.Value, b.Value))
	}
	level, length, as, bs := aligned(a, b)
	terms := make([]Number[T], length)
	for k := range terms {
		for j := max(k-len(bs)+1, 0); j <= k && j < len(as); j++ {
			terms[k] = ar.Add(terms[k], ar.Mul(as[j], bs[k-j]))
		}
	}
	return of(level, terms)
}

func (ar *Arithmetic[T]) Quo(a, b Number[T]) Number[T] {
	if a.series == nil && b.series == nil {
		return Constant(ar.base.Quo(a.Value, b.Value))
	}
	level, length, as, bs := aligned(a, b)
	terms := make([]Number[T], length)
	for k := range terms {
		rest := term(as, k)
		for j := 1; j <= k && j < len(bs); j++ {
			rest = ar.Sub(rest, ar.Mul(bs[j], terms[k-j]))
		}
		terms[k] = ar.Quo(rest, bs[0])
	}
	return of(level, terms)
}

// ordered compares the values, and where those are equal the coefficients in turn: it looks a step ahead.
func (ar *Arithmetic[T]) ordered(a, b Number[T], compare func(a, b T) int) int {
	if sign := compare(a.Value, b.Value); sign != 0 || a.series == nil && b.series == nil {
		return sign
	}
	_, length, as, bs := aligned(a, b)
	for k := range length {
		if sign := ar.ordered(term(as, k), term(bs, k), compare); sign != 0 {
			ar.tied = true
			return sign
		}
	}
	return 0
}

func (ar *Arithmetic[T]) Compare(a, b Number[T]) int { return ar.ordered(a, b, ar.base.Compare) }

func (ar *Arithmetic[T]) Sign(x Number[T]) int {
	return ar.ordered(x, Number[T]{}, func(a, _ T) int { return ar.base.Sign(a) })
}

func (ar *Arithmetic[T]) Abs(x Number[T]) Number[T] {
	if x.series == nil {
		return Constant(ar.base.Abs(x.Value))
	} else if ar.Sign(x) < 0 {
		return ar.Neg(x)
	}
	return x
}

func (ar *Arithmetic[T]) Negligible(x, scale Number[T]) bool {
	if x.series == nil {
		return ar.base.Negligible(x.Value, scale.Value)
	}
	return ar.base.Negligible(ar.self.Bound(x).Value, ar.self.Bound(scale).Value)
}

func (ar *Arithmetic[T]) Truncated(x, by Number[T]) Number[T] {
	if by.series == nil {
		return x.each(func(c T) T { return ar.base.Truncated(c, by.Value) })
	}
	level, length, xs, bys := aligned(x, by)
	terms := make([]Number[T], length)
	for k := range terms {
		terms[k] = ar.Truncated(term(xs, k), bys[min(k, len(bys)-1)])
	}
	return of(level, terms)
}

// Whole refuses a number that varies: it is whole at one point only.
func (ar *Arithmetic[T]) Whole(x Number[T]) (int, bool) {
	if x.series != nil {
		return 0, false
	}
	return ar.base.Whole(x.Value)
}

func (ar *Arithmetic[T]) Alternating(exponent Number[T]) Number[T] {
	arith.Require(exponent.series == nil, arith.FractionalPower)
	return Constant(ar.base.Alternating(exponent.Value))
}

func (ar *Arithmetic[T]) Floats(xs []float64) []Number[T] { return Constants(ar.base.Floats(xs)) }

// Constants are numbers that do not vary.
func Constants[T any](xs []T) []Number[T] {
	numbers := make([]Number[T], len(xs))
	for i, x := range xs {
		numbers[i].Value = x
	}
	return numbers
}

// Values are numbers without their derivatives.
func Values[T any](numbers []Number[T]) []T {
	xs := make([]T, len(numbers))
	for i, x := range numbers {
		xs[i] = x.Value
	}
	return xs
}

func (ar *Arithmetic[T]) Rational(x *big.Rat) Number[T]  { return Constant(ar.base.Rational(x)) }
func (ar *Arithmetic[T]) Float(x float64) Number[T]      { return Constant(ar.base.Float(x)) }
func (ar *Arithmetic[T]) Pi() Number[T]                  { return Constant(ar.base.Pi()) }
func (ar *Arithmetic[T]) Infinity() Number[T]            { return Constant(ar.base.Infinity()) }
func (ar *Arithmetic[T]) Midpoint(x Number[T]) Number[T] { return Constant(ar.base.Midpoint(x.Value)) }
func (ar *Arithmetic[T]) Float64(x Number[T]) float64    { return ar.base.Float64(x.Value) }
func (ar *Arithmetic[T]) Bits() int                      { return ar.base.Bits() }
func (ar *Arithmetic[T]) Varies(x Number[T]) bool        { return x.series != nil }

func (ar *Arithmetic[T]) Magnitude(x Number[T]) (size, doubt float64) {
	return ar.base.Magnitude(x.Value)
}

func (ar *Arithmetic[T]) RequireNonzero(x Number[T], reason string) {
	ar.base.RequireNonzero(x.Value, reason)
}
