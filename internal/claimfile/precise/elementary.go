package precise

import (
	"math"
	"math/big"
	"sync"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
)

// guardBits are carried inside a function, beyond those of its result.
const guardBits = 64

// A width computes with big.Floats of that many bits.
type width uint

func (w width) new() *big.Float                { return new(big.Float).SetPrec(uint(w)) }
func (w width) of(x float64) *big.Float        { return w.new().SetFloat64(x) }
func (w width) add(a, b *big.Float) *big.Float { return w.new().Add(a, b) }
func (w width) sub(a, b *big.Float) *big.Float { return w.new().Sub(a, b) }
func (w width) mul(a, b *big.Float) *big.Float { return w.new().Mul(a, b) }
func (w width) quo(a, b *big.Float) *big.Float { return w.new().Quo(a, b) }

func (w width) shift(x *big.Float, by int) *big.Float {
	z := w.new().Set(x)
	return z.SetMantExp(z, by)
}

func (w width) over(x *big.Float, k int) *big.Float { return w.quo(x, big.NewFloat(float64(k))) }

// series adds first, next(first, 1), … until the terms no longer count.
func (w width) series(first *big.Float, next func(term *big.Float, k int) *big.Float) *big.Float {
	sum, term := w.new().Set(first), first
	for k := 1; term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(w); k++ {
		term = next(term, k)
		sum.Add(sum, term)
	}
	return sum
}

func approximate(x *big.Float) float64 {
	f, _ := x.Float64()
	return f
}

func floor(x *big.Float) *big.Int {
	n, accuracy := x.Int(nil)
	if accuracy == big.Above {
		n.Sub(n, big.NewInt(1))
	}
	return n
}

func (w width) exp(x *big.Float) *big.Float {
	arith.Require(math.Abs(approximate(x)) < maxExponent/2, arith.Overflow)
	halvings := max(x.MantExp(nil)+12, 0)
	small := w.shift(x, -halvings)
	sum := w.series(w.of(1), func(term *big.Float, k int) *big.Float { return w.over(w.mul(term, small), k) })
	for range halvings {
		sum.Mul(sum, sum)
	}
	return sum
}

// log refines the float64 logarithm y by log(x) = y + 2·atanh((x − eʸ)/(x + eʸ)).
func (w width) log(x *big.Float) *big.Float {
	mantissa := new(big.Float)
	exponent := x.MantExp(mantissa)
	guess := w.of(math.Log(approximate(mantissa)) + float64(exponent)*math.Ln2)
	power := w.exp(guess)
	z := w.quo(w.sub(x, power), w.add(x, power))
	return w.add(guess, w.shift(w.oddSeries(z, w.mul(z, z)), 1))
}

// oddSeries is z(1 + r/3 + r²/5 + …): atanh z for r = z², and atan z for r = −z².
func (w width) oddSeries(z, r *big.Float) *big.Float {
	return w.series(z, func(term *big.Float, k int) *big.Float {
		return w.over(w.mul(w.mul(term, r), big.NewFloat(float64(2*k-1))), 2*k+1)
	})
}

func (w width) atan(x *big.Float) *big.Float {
	const halvings = 6
	one := w.of(1)
	for range halvings {
		x = w.quo(x, w.add(one, w.new().Sqrt(w.add(one, w.mul(x, x)))))
	}
	return w.shift(w.oddSeries(x, w.mul(x, w.new().Neg(x))), halvings)
}

// widestPi serves every width in use, with room for reducing a large angle.
var widestPi = sync.OnceValue(func() *big.Float {
	const w width = 4096
	return w.shift(w.atan(w.of(1)), 2)
})

func (w width) reduceAngle(x *big.Float) *big.Float {
	arith.Require(x.MantExp(nil) <= 1024, arith.Overflow)
	wide, turn := w+1024, (w+1024).shift(widestPi(), 1)
	turns := floor(wide.add(wide.quo(x, turn), wide.of(0.5)))
	return w.sub(x, wide.mul(turn, wide.new().SetInt(turns)))
}

func (w width) sin(x *big.Float) *big.Float {
	x = w.reduceAngle(x)
	square := w.mul(x, x)
	return w.series(x, func(term *big.Float, k int) *big.Float { return w.over(w.mul(term, square), -2*k*(2*k+1)) })
}

func (w width) cos(x *big.Float) *big.Float {
	half := w.sin(w.shift(x, -1))
	return w.sub(w.of(1), w.shift(w.mul(half, half), 1))
}

func (w width) tanh(x *big.Float) *big.Float {
	if math.Abs(approximate(x)) > float64(w) {
		return w.of(float64(x.Sign()))
	}
	twice := w.shift(x, 1)
	less := w.sub(w.exp(twice), w.of(1))
	if x.MantExp(nil) < 0 { // e²ˣ − 1 would cancel
		less = w.series(twice, func(term *big.Float, k int) *big.Float { return w.over(w.mul(term, twice), k+1) })
	}
	return w.quo(less, w.add(less, w.of(2)))
}

func (w width) erfc(x *big.Float) *big.Float {
	if x.Sign() < 0 {
		return w.sub(w.of(2), w.erfc(w.new().Neg(x)))
	}
	size := approximate(x) * approximate(x)
	asymptotic := size > float64(w) // its least term is then below the last bit
	if !asymptotic {
		w += width(1.5 * size) // 1 − erf x cancels that many bits
	}
	square := w.mul(x, x)
	weight := w.quo(w.exp(w.new().Neg(square)), w.new().Sqrt(widestPi()))
	if asymptotic {
		return w.mul(weight, w.series(w.quo(w.of(1), x), func(term *big.Float, k int) *big.Float {
			return w.quo(w.mul(term, big.NewFloat(0.5-float64(k))), square)
		}))
	}
	sum := w.series(x, func(term *big.Float, k int) *big.Float { return w.over(w.shift(w.mul(term, square), 1), 2*k+1) })
	return w.sub(w.of(1), w.shift(w.mul(weight, sum), 1))
}

// functions holds each elementary function, with the one rational point at which its value is known to be rational.
var functions = map[string]struct {
	of        func(width, *big.Float) *big.Float
	at, value float64
}{
	"exp": {width.exp, 0, 1}, "log": {width.log, 1, 0}, "sin": {width.sin, 0, 0}, "cos": {width.cos, 0, 1},
	"atan": {width.atan, 0, 0}, "tanh": {width.tanh, 0, 0}, "erfc": {width.erfc, 0, 1},
	"gamma": {width.gamma, 1, 1}, "lgamma": {width.lgamma, 1, 0},
}

func (ar *Arithmetic) Function(name string) func(Number) Number {
	if name == "floor" {
		return ar.floor
	}
	f := functions[name]
	return func(x Number) Number {
		if x.Exact() && x.rat().Cmp(new(big.Rat).SetFloat64(f.at)) == 0 {
			return ar.Float(f.value)
		}
		if n := ar.Float64(x); name == "gamma" && 1 <= n && n <= maxFactorial && ar.float(x).IsInt() {
			factorial := ar.Rational(new(big.Rat).SetInt(new(big.Int).MulRange(1, int64(n)-1)))
			if x.Exact() && x.rat().IsInt() {
				return factorial
			}
			return ar.Rounded(factorial)
		}
		return ar.result(f.of(width(ar.bits+guardBits), ar.float(x)))
	}
}

// maxFactorial is the largest argument for which the gamma function multiplies whole numbers.
const maxFactorial = 1000

// result rounds a function's value, and always moves it: eˣ for a tiny x must not look like an exact 1.
func (ar *Arithmetic) result(x *big.Float) Number {
	nudge := width(ar.bits).shift(new(big.Float).Abs(x), -int(ar.bits))
	if ar.mode == big.ToNegativeInf {
		nudge.Neg(nudge)
	}
	return ar.inexact(ar.fresh().Add(x, nudge))
}

func (ar *Arithmetic) floor(x Number) Number {
	if x.Exact() {
		return ar.Rational(new(big.Rat).SetInt(new(big.Int).Div(x.rat().Num(), x.rat().Denom())))
	}
	if x.rounded.IsInt() {
		return x
	}
	return ar.inexact(ar.fresh().SetInt(floor(x.rounded)))
}

func (ar *Arithmetic) Pi() Number { return ar.inexact(ar.fresh().Set(widestPi())) }

func (ar *Arithmetic) Pow(base, exponent Number) Number {
	w := width(ar.bits + guardBits)
	return ar.result(w.exp(w.mul(ar.float(exponent), w.log(ar.float(base)))))
}
