package jet

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// MaxOrder bounds that of a derivative, and maxCoefficients the product of the orders, each plus one, of nested ones.
const MaxOrder, maxCoefficients = 64, 1 << 12

// Derivative returns that of f at a point, along a direction. Where f turned on a tie, it is taken from both sides,
// and is undefined unless they agree: |x|³ has two derivatives at 0, and no third.
func (ar *Arithmetic[T]) Derivative(f func([]Number[T]) []Number[T], point []Number[T], direction []float64, order int) []Number[T] {
	arith.Require(order >= 0, "a derivative of negative order")
	arith.Reach(order <= MaxOrder && ar.width()*(order+1) <= maxCoefficients, "a derivative of too high an order")
	if order == 0 {
		return f(point)
	}
	ar.orders = append(ar.orders, order)
	level, tied := len(ar.orders), ar.tied
	defer func() { ar.orders, ar.tied = ar.orders[:level-1], ar.tied || tied }()
	along := func(sign float64) []Number[T] {
		moved := slices.Clone(point)
		for i, by := range direction {
			if by != 0 {
				terms := make([]Number[T], order+1)
				terms[0], terms[1] = point[i], ar.Float(sign*by)
				moved[i] = of(level, terms)
			}
		}
		return slices.Clone(f(moved))
	}
	ar.tied = false
	values := along(1)
	if ar.tied {
		arith.Resolve(ar.mirror(values, along(-1), level), "a derivative at a kink")
	}
	factorial := ar.self.Factorial(ar.self.Int(order))
	for i, y := range values {
		values[i] = ar.Mul(factorial, term(y.at(level), order))
	}
	return values
}

// mirror reports whether the expansions to the two sides are those of one smooth function.
func (ar *Arithmetic[T]) mirror(ahead, behind []Number[T], level int) bool {
	const rounding = 1 << 12 // times that of one operation
	scale := ar.Mul(ar.self.Int(rounding), ar.self.Bound(ahead...))
	for i := range ahead {
		for k := range ar.orders[level-1] + 1 {
			other := term(behind[i].at(level), k)
			if k%2 == 1 {
				other = ar.Neg(other)
			}
			// The steps further out are not turned round, so only the values can be compared.
			if !ar.base.Negligible(ar.base.Sub(term(ahead[i].at(level), k).Value, other.Value), scale.Value) {
				return false
			}
		}
	}
	return true
}

// width is the number of components of a number.
func (ar *Arithmetic[T]) width() int {
	width := 1
	for _, order := range ar.orders {
		width *= order + 1
	}
	return width
}

func (ar *Arithmetic[T]) Components(xs []Number[T]) []Number[T] {
	components := make([]Number[T], 0, len(xs)*ar.width())
	var add func(x Number[T], level int)
	add = func(x Number[T], level int) {
		if level == 0 {
			components = append(components, x)
			return
		}
		terms := x.at(level)
		for k := range ar.orders[level-1] + 1 {
			add(term(terms, k), level-1)
		}
	}
	for _, x := range xs {
		add(x, len(ar.orders))
	}
	return components
}

func (ar *Arithmetic[T]) Assembled(components []Number[T]) []Number[T] {
	for level, order := range ar.orders {
		var xs []Number[T]
		for terms := range slices.Chunk(components, order+1) {
			xs = append(xs, of(level+1, slices.Clone(terms)))
		}
		components = xs
	}
	return components
}
