package jet

import "github.com/lemmacheck/lemmacheck/internal/arith"

// chained applies a function, given its derivative: y′ = slope(x)·x′, and the slope is needed to one order less.
func (ar *Arithmetic[T]) chained(x Number[T], f func(T) T, slope func(Number[T]) Number[T]) Number[T] {
	if x.series == nil {
		return Constant(f(x.Value))
	}
	level, xs := x.level(), x.series.terms
	terms := make([]Number[T], len(xs))
	terms[0] = ar.chained(xs[0], f, slope)
	slopes := slope(of(level, xs[:len(xs)-1])).at(level)
	for k := 1; k < len(terms); k++ {
		for j := max(k-len(slopes)+1, 1); j <= k; j++ {
			part := ar.Mul(xs[j], slopes[k-j])
			if j < k {
				part = ar.Quo(ar.Mul(ar.self.Int(j), part), ar.self.Int(k))
			}
			terms[k] = ar.Add(terms[k], part)
		}
	}
	return of(level, terms)
}

func (ar *Arithmetic[T]) Function(name arith.Elementary) func(Number[T]) Number[T] {
	if name == arith.Floor {
		return ar.floor
	}
	f, slope := ar.base.Function(name), func(x Number[T]) Number[T] { return ar.slope(name, x) }
	switch name { // the caller's test of the domain has looked a step ahead, and not at the value
	case arith.Log:
		f = ar.base.Log
	case arith.Gamma:
		f = ar.base.Gamma
	case arith.LogGamma:
		f = ar.base.LogGamma
	default:
	}
	return func(x Number[T]) Number[T] { return ar.chained(x, f, slope) }
}

func (ar *Arithmetic[T]) slope(name arith.Elementary, x Number[T]) Number[T] {
	al := ar.self
	//exhaustive:enforce
	switch name {
	case arith.Exp:
		return al.Exp(x)
	case arith.Log:
		return al.Quo(al.One, x)
	case arith.Sin:
		return al.Cos(x)
	case arith.Cos:
		return al.Neg(al.Sin(x))
	case arith.Atan:
		return al.Quo(al.One, al.Add(al.One, al.Mul(x, x)))
	case arith.Tanh: // 1 − tanh² would cancel
		small := al.Exp(al.Mul(al.Int(2-4*max(al.Sign(al.Value(x)), 0)), x))
		return al.Quo(al.Mul(al.Int(4), small), al.WholePower(al.Add(al.One, small), 2))
	case arith.Erfc:
		return al.Quo(al.Mul(al.Int(-2), al.Exp(al.Neg(al.Mul(x, x)))), al.Sqrt(al.Pi()))
	case arith.Gamma:
		return al.Mul(al.Gamma(x), al.LogGammaTerm(x, 1))
	case arith.LogGamma:
		return al.LogGammaTerm(x, 1)
	case arith.Floor, arith.Elementaries:
	}
	return al.Zero
}

func (ar *Arithmetic[T]) floor(x Number[T]) Number[T] {
	below := Constant(ar.base.Floor(x.Value))
	if x.series != nil && ar.Compare(x, below) < 0 {
		return ar.Sub(below, ar.self.One)
	}
	return below
}

func (ar *Arithmetic[T]) LogGammaTerm(x Number[T], k int) Number[T] {
	return ar.chained(x, func(x T) T { return ar.base.LogGammaTerm(ar.base.OffPoles(x), k) }, func(x Number[T]) Number[T] {
		return ar.Mul(ar.self.Int(k+1), ar.LogGammaTerm(x, k+1))
	})
}

func (ar *Arithmetic[T]) Sqrt(x Number[T]) Number[T] {
	return ar.chained(x, ar.base.Sqrt, func(x Number[T]) Number[T] { return ar.Quo(ar.self.Half, ar.Sqrt(x)) })
}

func (ar *Arithmetic[T]) Pow(base, exponent Number[T]) Number[T] {
	if exponent.series != nil {
		return ar.self.Exp(ar.Mul(exponent, ar.self.Log(base)))
	}
	return ar.chained(base, func(x T) T { return ar.base.Power(x, exponent.Value) }, func(x Number[T]) Number[T] {
		return ar.Mul(exponent, ar.Pow(x, ar.Sub(exponent, ar.self.One)))
	})
}
