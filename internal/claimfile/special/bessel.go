package special

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// BesselJ is the function of the first kind, and BesselI the modified one.
func (al Functions[T]) BesselJ(v, x T) T { return al.bessel(v, x, -1) }
func (al Functions[T]) BesselI(v, x T) T { return al.bessel(v, x, 1) }

// bessel is I for the sign 1 and J for −1: the sign of the ratio of the terms of their series.
func (al Functions[T]) bessel(v, x T, sign int) T {
	order, size := al.Float64(al.Midpoint(v)), al.Float64(al.Midpoint(x))
	switch n, whole := al.Whole(v); {
	case whole && n < 0:
		return al.Mul(al.WholePower(al.Int(sign), -n), al.bessel(al.Int(-n), x, sign))
	case whole && size < 0:
		return al.Mul(al.WholePower(al.Int(-1), n), al.bessel(v, al.Neg(x), sign))
	case size > 0.4*float64(al.Bits())+4 && size > max(math.Abs(order), 6*order*order/float64(al.Bits())):
		return al.hankel(v, x, sign)
	}
	half := al.rounded(al.Mul(al.Half, x))
	first := al.Quo(al.Power(half, v), al.Factorial(v))
	// The series of J cancels, and float64 has no digits to spare for that.
	if sign < 0 && al.IsRough() && size*size > 4*max(order+1, 4) {
		return al.Mul(first, al.miller(v, x, size))
	}
	ratio := al.Mul(al.Int(sign), al.Mul(half, half))
	return al.Mul(first, al.series(al.One, size+2*max(-order, 0), func(term T, k int) T {
		return al.Quo(al.Mul(term, ratio), al.Mul(al.Int(k), al.Add(v, al.Int(k))))
	}))
}

// miller is J over the first term of its series. It runs the recurrence down from where J is negligible, and scales by
// (x/2)ᵛ = Σ (v + 2k)·Γ(v + k)/k!·J(v + 2k).
func (al Functions[T]) miller(v, x T, size float64) T {
	arith.Reach(size < mostTerms, arith.Imprecise)
	top := 2 * int((size+max(-al.Float64(v), 0)+10*math.Cbrt(size))/2+12)
	above, here, sum := al.Zero, al.Float(1e-150), al.Zero
	for n := top; n > 0; n-- {
		order := al.Add(v, al.Int(n))
		if k := n / 2; n%2 == 0 { // by Horner's rule
			sum = al.Add(al.Mul(order, here), al.Quo(al.Mul(sum, al.Add(v, al.Int(k))), al.Int(k+1)))
		}
		above, here = here, al.Sub(al.Quo(al.Mul(al.Add(order, order), here), x), above)
	}
	return al.Quo(here, al.Add(here, sum))
}

// hankel is the expansion at infinity, whose terms fall below the last bit before they grow again.
func (al Functions[T]) hankel(v, x T, sign int) T {
	var parts [2]T // of the even and of the odd terms
	term, square := al.rounded(al.One), al.Mul(al.Int(4), al.Mul(v, v))
	for k := 0; !al.isLost(term, al.One, al.Bits()); k++ {
		arith.Reach(k < mostTerms, arith.Imprecise)
		signed := term
		if sign > 0 && k%2 == 1 || sign < 0 && k%4 >= 2 {
			signed = al.Neg(term)
		}
		parts[k%2] = al.Add(parts[k%2], signed)
		term = al.Quo(al.Mul(term, al.Sub(square, al.Int((2*k+1)*(2*k+1)))), al.Mul(al.Int(8*(k+1)), x))
	}
	even, odd := al.Truncated(parts[0], al.Float(math.Ldexp(4, -min(al.Bits(), 1000)))), parts[1]
	root := al.Sqrt(al.Mul(al.Add(al.Pi(), al.Pi()), x))
	if sign > 0 {
		return al.Quo(al.Mul(al.Exp(x), al.Add(even, odd)), root)
	}
	phase := al.Sub(x, al.Mul(al.Mul(al.Half, al.Pi()), al.Add(v, al.Half)))
	return al.Quo(al.Mul(al.Int(2), al.Sub(al.Mul(even, al.Cos(phase)), al.Mul(odd, al.Sin(phase)))), root)
}

// BesselK is ½∫ exp(vt − x·cosh t) dt over the line. The trapezoidal rule converges on it like a geometric series.
func (al Functions[T]) BesselK(v, x T) T {
	arith.Require(al.Sign(x) >= 0, "besselk of a negative number")
	al.RequireNonzero(x, "pole of besselk")
	order, size := al.Float64(al.Midpoint(v)), al.Float64(al.Midpoint(x))
	arith.Reach(size > 0 && size < 1e8, arith.Overflow)
	// The step follows from how far into the complex plane the integrand stays moderate.
	digits, steepness := float64(al.Bits()+16)*math.Ln2, math.Hypot(order, size)
	strip := min(1.2, math.Sqrt(digits/steepness))
	step, peak := al.Float(2*math.Pi*strip/(digits+steepness*strip*strip)), al.Float(math.Asinh(order/size))
	at := func(t, growth T) T {
		return al.Exp(al.Sub(al.Mul(v, t), al.Mul(al.Mul(al.Half, x), al.Add(growth, al.Quo(al.One, growth)))))
	}
	sum := at(peak, al.Exp(peak))
	for _, by := range []T{step, al.Neg(step)} {
		growth, factor, term := al.Exp(peak), al.Exp(by), sum
		for k := 1; !al.isLost(term, sum, al.Bits()+8) && !(al.IsRough() && arith.Underflowed(al.Float64(term))); k++ {
			arith.Reach(k < mostTerms, arith.Imprecise)
			growth = al.Mul(growth, factor)
			term = at(al.Add(peak, al.Mul(al.Int(k), by)), growth)
			sum = al.Add(sum, term)
		}
	}
	value := al.Mul(al.Mul(al.Half, step), sum)
	return al.Truncated(value, al.Mul(value, al.Float(math.Ldexp(1, -min(al.Bits(), 1000)))))
}
