package precise

import (
	"math"
	"math/big"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// An elementary function has its value, and what the bookkeeping of errors needs. All sizes are binary logarithms.
type elementary struct {
	of func(width, *big.Float) *big.Float
	// at is the one rational point at which the value is known to be rational.
	at, value float64
	// slope bounds the size of the derivative, from the argument and the size of the value.
	slope func(x *big.Float, value float64) float64
	// hides is how far below the value's first digit its dependence on the argument lies.
	hides func(x *big.Float) float64
	// cancels marks a function whose error is absolute near its zeros.
	cancels bool
	// operations is the cost for each bit of the precision.
	operations float64
}

func unitSlope(*big.Float, float64) float64 { return 0 }

// curvature hides in the square of a small argument.
func curvature(x *big.Float) float64 { return -2 * min(magnitude(x), 0) }

func digammaSize(x *big.Float) float64 {
	nearPole := 0.0
	if approximate(x) < 0.5 {
		w := width(x.Prec() + guardBits)
		nearPole = 2 - magnitude(w.sub(x, w.new().SetInt(floor(w.add(x, w.of(0.5))))))
	}
	return logSum(nearPole, math.Log2(2+math.Abs(magnitude(x))))
}

func stirlingTail(x *big.Float) float64 { return 2 * math.Abs(magnitude(x)) }

var functions = [arith.Elementaries]elementary{
	arith.Exp: {of: width.exp, value: 1, operations: 0.3, hides: curvature, slope: func(_ *big.Float, value float64) float64 { return value + 1 }},
	arith.Log: {of: width.log, at: 1, operations: 0.4, cancels: true,
		hides: func(*big.Float) float64 { return 0 }, slope: func(x *big.Float, _ float64) float64 { return 2 - magnitude(x) }},
	arith.Sin:  {of: width.sin, operations: 0.5, cancels: true, hides: curvature, slope: unitSlope},
	arith.Cos:  {of: width.cos, value: 1, operations: 0.5, cancels: true, hides: curvature, slope: unitSlope},
	arith.Atan: {of: width.atan, operations: 0.7, hides: stirlingTail, slope: func(x *big.Float, _ float64) float64 { return min(0, 4-2*magnitude(x)) }},
	arith.Tanh: {of: width.tanh, operations: 0.5, slope: unitSlope,
		hides: func(x *big.Float) float64 { return max(curvature(x), 2*math.Log2E*math.Abs(approximate(x))) }},
	arith.Erfc: {of: width.erfc, value: 1, operations: 3,
		hides: func(x *big.Float) float64 {
			if x.Sign() < 0 {
				return max(curvature(x), math.Log2E*approximate(x)*approximate(x))
			}
			return stirlingTail(x)
		},
		slope: func(x *big.Float, value float64) float64 { return min(1, value+2+max(magnitude(x), 0)) }},
	arith.Gamma: {of: width.gamma, at: 1, value: 1, operations: 3, hides: stirlingTail,
		slope: func(x *big.Float, value float64) float64 { return value + 1 + digammaSize(x) }},
	arith.LogGamma: {of: width.lgamma, at: 1, operations: 3, cancels: true, hides: stirlingTail,
		slope: func(x *big.Float, _ float64) float64 { return digammaSize(x) }},
}

func (ar *Arithmetic) Function(name arith.Elementary) func(Number) Number {
	f := functions[name]
	switch name {
	case arith.Floor:
		return ar.floor
	case arith.Exp, arith.Erfc:
		return func(x Number) Number {
			logarithm := ar.Float64(x)
			if name == arith.Erfc {
				logarithm = -max(logarithm, 0) * max(logarithm, 0)
			}
			if logarithm < -maxExponent/2 {
				return ar.underflow()
			}
			if name == arith.Exp {
				arith.Reach(logarithm < maxExponent/2, arith.Overflow)
				ar.requireFraction(x)
			}
			return ar.apply(f, x)
		}
	case arith.Gamma:
		return func(x Number) Number {
			if n := ar.Float64(x); 1 <= n && n <= maxFactorial && x.radius() == noError && ar.float(x).IsInt() {
				return ar.Rational(new(big.Rat).SetInt(new(big.Int).MulRange(1, int64(n)-1)))
			}
			ar.requireFraction(x)
			return ar.apply(f, x)
		}
	default:
		return func(x Number) Number { return ar.apply(f, x) }
	}
}

// maxFactorial is the largest argument for which the gamma function multiplies whole numbers.
const maxFactorial = 1000

func (ar *Arithmetic) apply(f elementary, x Number) Number {
	if x = ar.round(x); x.err == noError && x.rounded.Cmp(big.NewFloat(f.at)) == 0 {
		return ar.Float(f.value)
	}
	if x.significant() {
		ar.need(f.hides(x.rounded))
	}
	ar.spend(f.operations * float64(ar.bits))
	y := ar.fresh().Set(f.of(width(ar.bits+guardBits), x.rounded))
	own := magnitude(y)
	if f.cancels {
		own = max(own, min(x.magnitude(), 0)-guardBits/2)
	}
	inherited := x.err + f.slope(x.rounded, magnitude(y))
	if x.significant() {
		ar.need(float64(ar.bits) + inherited - max(own, min(x.magnitude(), 0)))
	}
	return ar.result(y, logSum(own-float64(ar.bits), inherited))
}

func (ar *Arithmetic) floor(x Number) Number {
	if x.isRational() {
		return ar.Rational(new(big.Rat).SetInt(new(big.Int).Div(x.rat().Num(), x.rat().Denom())))
	}
	if ar.requireFraction(x); x.rounded.IsInt() && x.err == noError {
		return x
	}
	whole := func(n *big.Int) Number { return ar.Rational(new(big.Rat).SetInt(n)) }
	below := floor(x.rounded)
	if above := whole(new(big.Int).Add(below, big.NewInt(1))); ar.Compare(x, above) == 0 {
		return above
	}
	ar.Compare(x, whole(below)) // to record a guess, if x may as well lie just below
	return whole(below)
}

func (ar *Arithmetic) Alternating(exponent Number) Number {
	arith.Require(ar.Compare(exponent, ar.floor(exponent)) == 0, arith.FractionalPower)
	return ar.Float(1 - 2*float64(floor(ar.float(ar.floor(exponent))).Bit(0)))
}

func (ar *Arithmetic) Pi() Number {
	return ar.result(ar.fresh().Set(width(ar.bits).pi()), 2-float64(ar.bits))
}

func (ar *Arithmetic) Pow(base, exponent Number) Number {
	ar.RequireNonzero(base, arith.DivisionByZero)
	return ar.Function(arith.Exp)(ar.Mul(exponent, ar.Function(arith.Log)(base)))
}

func (ar *Arithmetic) LogGammaTerm(x Number, k int) Number {
	x = ar.round(x)
	ar.spend(float64(ar.bits) * 4)
	y := ar.fresh().Set(width(ar.bits+guardBits).lgammaTerm(x.rounded, k))
	relative := logSum(-float64(ar.bits), x.err+digammaSize(x.rounded)+math.Log2(float64(k+1))+2)
	return ar.result(y, max(magnitude(y), 0)+relative)
}

// StirlingTerm returns the coefficient of x^−k in log Γ(x) − (x − ½)·log x + x − ½·log 2π.
func (ar *Arithmetic) StirlingTerm(k int) Number {
	if k%2 == 0 {
		return Number{}
	}
	arith.Reach(k/2 < stirlingTerms, arith.Imprecise)
	return ar.Rational(stirlingCoefficients()[k/2])
}
