package precise

import (
	"math"
	"math/big"
	"sync"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// guardBits are carried inside a function, beyond those of its result.
const guardBits = 64

// A width computes with big.Floats of that many bits.
type width uint

func (w width) new() *big.Float                { return new(big.Float).SetPrec(uint(w)) }
func (w width) of(x float64) *big.Float        { return w.new().SetFloat64(x) }
func (w width) sub(a, b *big.Float) *big.Float { return w.add(a, new(big.Float).Neg(b)) }
func (w width) mul(a, b *big.Float) *big.Float { return w.new().Mul(a, b) }
func (w width) quo(a, b *big.Float) *big.Float { return w.new().Quo(a, b) }

// add drops a term far below the last bit, which big.Float would first align.
func (w width) add(a, b *big.Float) *big.Float {
	switch gap := magnitude(a) - magnitude(b); {
	case gap > 2*float64(w):
		return w.new().Set(a)
	case gap < -2*float64(w):
		return w.new().Set(b)
	}
	return w.new().Add(a, b)
}

func (w width) shift(x *big.Float, by int) *big.Float {
	z := w.new().Set(x)
	return z.SetMantExp(z, by)
}

func (w width) over(x *big.Float, k int) *big.Float { return w.quo(x, big.NewFloat(float64(k))) }

// series adds first, next(first, 1), … until the terms no longer count.
func (w width) series(first *big.Float, next func(term *big.Float, k int) *big.Float) *big.Float {
	sum, term := w.new().Set(first), first
	for k := 1; term.Sign() != 0; k++ {
		if term = next(term, k); magnitude(term) < magnitude(sum)-float64(w) {
			break
		}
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
	arith.Reach(math.Abs(approximate(x)) < maxExponent/2, arith.Overflow)
	halvings := max(x.MantExp(nil)+int(math.Sqrt(float64(w))), 0)
	w += width(halvings) // each squaring doubles the error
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
	halvings := int(math.Sqrt(float64(w))) / 3
	one := w.of(1)
	for range halvings {
		x = w.quo(x, w.add(one, w.new().Sqrt(w.add(one, w.mul(x, x)))))
	}
	return w.shift(w.oddSeries(x, w.mul(x, w.new().Neg(x))), halvings)
}

func piOfWidth(w width) func() *big.Float {
	return sync.OnceValue(func() *big.Float { return w.shift(w.atan(w.of(1)), 2) })
}

// A short π serves nearly every evaluation, and the long one takes a while.
const shortPiBits, longPiBits = 2048, 2*finestBits + 1024

var shortPi, longPi = piOfWidth(shortPiBits + guardBits), piOfWidth(longPiBits + guardBits)

func (w width) pi() *big.Float {
	if arith.Reach(w <= longPiBits, arith.Overflow); w <= shortPiBits {
		return w.new().Set(shortPi())
	}
	return w.new().Set(longPi())
}

func (w width) reduceAngle(x *big.Float) *big.Float {
	if magnitude(x) < 1 {
		return x
	}
	wide := w + width(magnitude(x)) + guardBits
	turn := wide.shift(wide.pi(), 1)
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
		// Only the digits that show beside 2 are wanted.
		shown := float64(w) - math.Log2E*approximate(x)*approximate(x)
		if shown < 0 {
			return w.of(2)
		}
		return w.sub(w.of(2), min(width(shown)+guardBits, w).erfc(w.new().Neg(x)))
	}
	size := approximate(x) * approximate(x)
	asymptotic := size > float64(w) // its least term is then below the last bit
	if !asymptotic {
		w += width(1.5 * size) // 1 − erf x cancels that many bits
	}
	square := (w + guardBits).mul(x, x)
	weight := w.quo(w.exp(w.new().Neg(square)), w.new().Sqrt(w.pi()))
	if asymptotic {
		return w.mul(weight, w.series(w.quo(w.of(1), x), func(term *big.Float, k int) *big.Float {
			return w.quo(w.mul(term, big.NewFloat(0.5-float64(k))), square)
		}))
	}
	sum := w.series(x, func(term *big.Float, k int) *big.Float { return w.over(w.shift(w.mul(term, square), 1), 2*k+1) })
	return w.sub(w.of(1), w.shift(w.mul(weight, sum), 1))
}
