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
	return al.floor(x)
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

// Entrywise names the functions of one number, which act on each entry of a matrix.
var Entrywise = append([]string{
	"abs", "sqrt", "floor", "ceil", "round", "sign", "factorial", "log2", "log10", "tan", "sinh", "cosh", "erf", "normcdf",
}, Elementary...)

// Unary returns one of [Entrywise], undefined outside its domain.
func (al *Algebra[T]) Unary(name string) func(T) T {
	switch name {
	case "abs":
		return al.Abs
	case "floor":
		return al.Floor
	case "ceil":
		return func(x T) T { return al.Neg(al.Floor(al.Neg(x))) }
	case "sign":
		return func(x T) T { return al.Int(al.Compare(x, al.Zero)) }
	case "round": // halves go away from zero
		return func(x T) T { return al.Mul(al.Int(al.Sign(x)), al.Floor(al.Add(al.Abs(x), al.Half))) }
	case "sqrt":
		return func(x T) T {
			Require(al.Sign(x) >= 0, "square root of a negative number")
			return al.Sqrt(x)
		}
	case "log":
		log := al.Function("log")
		return func(x T) T {
			Require(al.Sign(x) >= 0, "logarithm of a negative number")
			al.RequireNonzero(x, "logarithm of zero")
			return log(x)
		}
	case "log2", "log10":
		log, base := al.Unary("log"), al.Float(map[string]float64{"log2": 2, "log10": 10}[name])
		unit := log(base)
		return func(x T) T { return al.Quo(log(x), unit) }
	case "gamma", "lgamma":
		f := al.Function(name)
		return func(x T) T {
			n, whole := al.Whole(x)
			Require(!whole || n > 0, "pole of the gamma function")
			return f(x)
		}
	case "factorial":
		gamma := al.Unary("gamma")
		return func(x T) T { return gamma(al.Add(x, al.One)) }
	case "tan":
		sin, cos := al.Function("sin"), al.Function("cos")
		return func(x T) T { return al.Quo(sin(x), cos(x)) }
	case "cosh":
		exp := al.Function("exp")
		return func(x T) T { return al.midpoint(exp(x), exp(al.Neg(x))) }
	case "sinh":
		cosh, tanh := al.Unary("cosh"), al.Function("tanh")
		return func(x T) T { return al.Mul(tanh(x), cosh(x)) }
	case "erf":
		erfc := al.Function("erfc")
		return func(x T) T { return al.Sub(al.One, erfc(x)) }
	case "normcdf":
		erfc, factor := al.Function("erfc"), al.Neg(al.Sqrt(al.Half))
		return func(x T) T { return al.Mul(al.Half, erfc(al.Mul(factor, x))) }
	}
	return al.Function(name)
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
	for i := range count {
		product = al.Quo(al.Mul(product, al.Sub(n, al.Int(i))), al.Int(i+1))
	}
	return product
}

func (al *Algebra[T]) binomialByGamma(n, k T) T {
	if rest, whole := al.Whole(al.Sub(n, k)); whole && rest < 0 {
		return al.Zero
	}
	factorial := al.Unary("factorial")
	return al.Quo(factorial(n), al.Mul(factorial(k), factorial(al.Sub(n, k))))
}
