package arith

// Int returns n as a number.
func (al *Algebra[T]) Int(n int) T { return al.Float(float64(n)) }

// Max returns the larger of two numbers.
func (al *Algebra[T]) Max(a, b T) T {
	if al.Sign(al.Sub(a, b)) < 0 {
		return b
	}
	return a
}

// Min returns the smaller of two numbers.
func (al *Algebra[T]) Min(a, b T) T {
	if al.Sign(al.Sub(a, b)) > 0 {
		return b
	}
	return a
}

// Floor rounds down, but not from a number that only rounding has put below a whole one.
func (al *Algebra[T]) Floor(x T) T {
	if n, ok := al.Whole(x); ok {
		return al.Int(n)
	}
	return al.elementary[Floor](x)
}

// Mod returns the remainder of a by b, with the sign of b.
func (al *Algebra[T]) Mod(a, b T) T {
	if x, whole := al.Whole(a); whole {
		if y, whole := al.Whole(b); whole && y != 0 {
			return al.Int((x%y + y) % y)
		}
	}
	// Where 1 is lost beside the dividend or the quotient, so is the whole remainder.
	quotient := al.Quo(a, b)
	Resolve(!al.Negligible(al.One, quotient) && !al.Negligible(al.One, a), Imprecise)
	return al.Sub(a, al.Mul(b, al.Floor(quotient)))
}

// Power returns baseᵉˣᵖᵒⁿᵉⁿᵗ, with 0⁰ = 1.
func (al *Algebra[T]) Power(base, exponent T) T {
	if n, ok := al.Whole(exponent); ok {
		return al.WholePower(base, n)
	}
	if al.Sign(base) < 0 {
		return al.Mul(al.Alternating(exponent), al.Power(al.Neg(base), exponent))
	}
	if al.Sign(base) == 0 {
		Resolve(al.Sign(exponent) > 0, DivisionByZero)
		return base
	}
	if n, ok := al.Whole(al.Add(exponent, exponent)); ok {
		return al.WholePower(al.Sqrt(base), n)
	}
	return al.Pow(base, exponent)
}

// WholePower returns baseⁿ.
func (al *Algebra[T]) WholePower(base T, n int) T {
	if n < 0 {
		return al.Quo(al.One, al.WholePower(base, -n))
	}
	return bySquaring(base, n, al.One, al.Mul)
}

func bySquaring[V any](base V, n int, one V, times func(V, V) V) V {
	switch {
	case n == 0:
		return one
	case n == 1:
		return base
	case n%2 == 1:
		return times(base, bySquaring(base, n-1, one, times))
	}
	return bySquaring(times(base, base), n/2, one, times)
}

// Binomial returns the coefficient of xᵏ in (1 + x)ⁿ. It tells spend how many factors that takes, before taking them.
func (al *Algebra[T]) Binomial(n, k T, spend func(factors int)) T {
	count, ok := al.Whole(k)
	if !ok {
		return al.binomialByGamma(n, k)
	}
	if top, whole := al.Whole(n); whole && top >= 0 {
		count = min(count, top-count)
	}
	if count < 0 {
		return al.Zero
	}
	spend(count)
	product := al.One
	for i := range count { // each partial product is itself a binomial coefficient, so a whole one stays whole
		product = al.Quo(al.Mul(product, al.Sub(n, al.Int(i))), al.Int(i+1))
	}
	return product
}

func (al *Algebra[T]) binomialByGamma(n, k T) T {
	if rest, whole := al.Whole(al.Sub(n, k)); whole && rest < 0 {
		return al.Zero
	}
	return al.Quo(al.Factorial(n), al.Mul(al.Factorial(k), al.Factorial(al.Sub(n, k))))
}

// Count returns a size, an index or an end of a range.
func (al *Algebra[T]) Count(x T) int {
	n, ok := al.Whole(x)
	Require(ok, "a size or an index that is not a whole number")
	return n
}
