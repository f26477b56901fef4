package arith

// A Differentiating arithmetic has numbers that carry derivatives.
type Differentiating[T any] interface {
	// Varies reports whether x has any.
	Varies(x T) bool
	// Components lists the value and every Taylor coefficient of each number, as numbers that do not vary. Assembled undoes that.
	Components(xs []T) []T
	Assembled(components []T) []T
}

// Varies reports whether x carries a derivative.
func (al *Algebra[T]) Varies(x T) bool { return al.jets != nil && al.jets.Varies(x) }

// Components lets a linear operation, such as an integral, take derivatives for so many more numbers. It may return xs itself.
func (al *Algebra[T]) Components(xs []T) []T {
	if al.jets == nil {
		return xs
	}
	return al.jets.Components(xs)
}

// Assembled undoes [Algebra.Components].
func (al *Algebra[T]) Assembled(components []T) []T {
	if al.jets == nil {
		return components
	}
	return al.jets.Assembled(components)
}

// Value is x without its derivatives.
func (al *Algebra[T]) Value(x T) T {
	if !al.Varies(x) {
		return x
	}
	return al.jets.Components([]T{x})[0]
}

// Bound is the largest magnitude among some numbers and their derivatives.
func (al *Algebra[T]) Bound(xs ...T) T { return al.Largest(al.Components(xs)) }

// Size is the binary logarithm of |x|, to within 1.
func (al *Algebra[T]) Size(x T) float64 {
	size, _ := al.Magnitude(x)
	return size
}

// IsRough reports whether the arithmetic is float64, after which a higher precision may be tried.
func (al *Algebra[T]) IsRough() bool { return al.Bits() == DoubleBits }
