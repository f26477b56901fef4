// Package precise is the high-precision arithmetic of claim files: exact rationals for as long as a computation
// stays rational, and beyond that floating point of a chosen width in which every number carries a bound on its error.
package precise

import (
	"math"
	"math/big"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A Number is an exact rational, or a rounded value with its error. Its zero value is exactly zero. It is never modified.
type Number struct {
	exact   *big.Rat
	rounded *big.Float
	// err is the binary logarithm of a bound on the error of rounded.
	err float64
}

// noError is the logarithm of zero.
var noError = math.Inf(-1)

// IsZero reports whether x is zero with no error.
func (x Number) IsZero() bool { return x.magnitude() == noError && x.radius() == noError }

func (x Number) rat() *big.Rat {
	if x.exact == nil {
		return new(big.Rat)
	}
	return x.exact
}

func (x Number) isRational() bool { return x.rounded == nil }

func (x Number) radius() float64 {
	if x.isRational() {
		return noError
	}
	return x.err
}

// magnitude is the binary logarithm of |x|, to within 1.
func (x Number) magnitude() float64 {
	switch {
	case x.rounded != nil:
		return magnitude(x.rounded)
	case x.exact == nil || x.exact.Sign() == 0:
		return noError
	}
	return float64(x.exact.Num().BitLen() - x.exact.Denom().BitLen() + 1)
}

func magnitude(x *big.Float) float64 {
	if x.Sign() == 0 {
		return noError
	}
	return float64(x.MantExp(nil))
}

// significant reports whether x is larger than its error, so that its sign is certain.
func (x Number) significant() bool { return x.magnitude()-1 > x.radius() }

// logSum is the binary logarithm of a sum, from those of its terms.
func logSum(a, b float64) float64 {
	if a < b {
		a, b = b, a
	}
	if b == noError || a-b > 32 {
		return a
	}
	return a + math.Log2(1+math.Exp2(b-a))
}

const (
	// maxExactBits is the size at which a rational is rounded after all, to keep each operation quick.
	maxExactBits = 1 << 13
	// noiseBits is how many of the last bits an iteration may spoil.
	noiseBits = 48
	// maxExponent bounds magnitudes at 2 to this power, so that a product still fits a big.Float.
	maxExponent = 1 << 29
)

// An Arithmetic implements [arith.Arithmetic] for one evaluation at a time.
type Arithmetic struct {
	bits     uint
	rational bool
	budget   *Budget
	// iterating turns the errors off, within an iteration whose steps correct one another.
	iterating bool
	record
}

// A record is what an evaluation has shown about the precision that it needs.
type record struct {
	everRounded bool
	// guessed says that a number within its error of zero was taken for zero.
	guessed bool
	// needed is the precision at which the smallest term of any sum would just be seen.
	needed float64
	// truncated says that some error would stay at any precision.
	truncated bool
}

var _ arith.Arithmetic[Number] = (*Arithmetic)(nil)

func (ar *Arithmetic) fresh() *big.Float { return new(big.Float).SetPrec(ar.bits) }

func (ar *Arithmetic) need(bits float64) {
	if !ar.iterating {
		ar.needed = max(ar.needed, bits)
	}
}

// round returns x as a rounded value.
func (ar *Arithmetic) round(x Number) Number {
	if x.isRational() {
		return ar.result(ar.fresh().SetRat(x.rat()), noError)
	}
	return x
}

func (ar *Arithmetic) float(x Number) *big.Float { return ar.round(x).rounded }

// result wraps the outcome of one operation, with the error that it inherits from its operands.
func (ar *Arithmetic) result(x *big.Float, inherited float64) Number {
	ar.spend(1)
	size := magnitude(x)
	arith.Reach(!x.IsInf() && size < maxExponent && inherited < maxExponent, arith.Overflow)
	if size < -maxExponent && x.Sign() != 0 {
		return ar.underflow()
	}
	if x.Acc() != big.Exact {
		inherited = logSum(inherited, size-float64(ar.bits))
	}
	if ar.everRounded = ar.everRounded || inherited != noError; ar.iterating {
		inherited = noError
	}
	return Number{rounded: x, err: inherited}
}

// underflow stands for a number too small to hold. No precision could tell it from zero.
func (ar *Arithmetic) underflow() Number {
	ar.need(maxExponent)
	return ar.result(ar.fresh(), -maxExponent/2)
}

func (ar *Arithmetic) Rational(x *big.Rat) Number {
	size := x.Num().BitLen() + x.Denom().BitLen()
	if !ar.rational || size > maxExactBits {
		return ar.round(Number{exact: x})
	}
	ar.budget.spend(rationalCost * operationCost(uint(size)))
	return Number{exact: x}
}

func (ar *Arithmetic) Float(x float64) Number {
	arith.Reach(math.Abs(x) <= math.MaxFloat64, arith.Overflow)
	switch {
	case x == 0:
		return Number{}
	case ar.rational:
		return Number{exact: new(big.Rat).SetFloat64(x)}
	}
	return Number{rounded: ar.fresh().SetFloat64(x), err: noError}
}

// Float64 rounds x. A number that is all error becomes zero.
func (ar *Arithmetic) Float64(x Number) float64 {
	switch {
	case x.isRational():
		f, _ := x.rat().Float64()
		return f
	case !x.significant():
		return 0
	}
	return approximate(x.rounded)
}

func (ar *Arithmetic) Floats(xs []float64) []Number {
	numbers := make([]Number, len(xs))
	for i, x := range xs {
		numbers[i] = ar.Float(x)
	}
	return numbers
}

// Error returns a bound on the error of x.
func (ar *Arithmetic) Error(x Number) float64 { return math.Exp2(x.radius()) }

// Blurred returns x with an error, as large as by, that a higher precision would lessen.
func (ar *Arithmetic) Blurred(x, by Number) Number {
	x = ar.round(x)
	x.err, ar.everRounded = logSum(x.err, logSum(by.magnitude(), by.radius())), true
	return x
}

func (ar *Arithmetic) Truncated(x, by Number) Number {
	ar.truncated = true
	return ar.Blurred(x, by)
}

func (ar *Arithmetic) Midpoint(x Number) Number {
	if x = ar.round(x); x.rounded.Sign() == 0 {
		return Number{}
	}
	return Number{rounded: x.rounded, err: noError}
}

func (ar *Arithmetic) Magnitude(x Number) (size, doubt float64) { return x.magnitude(), x.radius() }

func (ar *Arithmetic) Bits() int { return int(ar.bits) }

// IsTruncated reports whether some number so far has an error that no precision would lessen.
func (ar *Arithmetic) IsTruncated() bool { return ar.truncated }

// Unrecorded runs f, whose ever smaller terms are no reason to raise the precision.
func (ar *Arithmetic) Unrecorded(f func()) {
	defer func(needed float64) { ar.needed = needed }(ar.needed)
	f()
}

// infinite is the binary logarithm of the number that stands for infinity. Only its sign is certain, so that a
// difference of two such numbers is all error.
const infinite = 1 << 24

func (ar *Arithmetic) Infinity() Number {
	ar.truncated, ar.everRounded = true, true
	return Number{rounded: width(ar.bits).shift(big.NewFloat(1), infinite), err: infinite - 8}
}

func (ar *Arithmetic) Whole(x Number) (int, bool) {
	nearest := math.Round(ar.Float64(x))
	if !(math.Abs(nearest) <= 1<<53) {
		return 0, false
	}
	ar.requireFraction(x)
	return int(nearest), ar.Compare(x, ar.Float(nearest)) == 0
}

// requireFraction makes sure that the error of x is far below 1.
func (ar *Arithmetic) requireFraction(x Number) {
	const fractionBits = 16
	ar.requireBelow(x.radius(), -fractionBits)
}

// requireBelow asks for more digits unless an error is below a bound.
func (ar *Arithmetic) requireBelow(err, bound float64) {
	if err > bound {
		ar.need(float64(ar.bits) + err - bound)
		arith.Resolve(false, arith.Imprecise)
	}
}

// iterate runs an iteration on a matrix with the errors off, and returns the relative error of its results.
func (ar *Arithmetic) iterate(a matrix, iteration func(matrix)) (relative float64) {
	largest, smallest, err := noError, math.Inf(1), noError
	bare := arith.Map(a, func(x Number) Number {
		if x = ar.round(x); x.significant() {
			largest, smallest = max(largest, x.magnitude()), min(smallest, x.magnitude())
		}
		err = logSum(err, x.err)
		if !x.significant() {
			x.rounded = ar.fresh()
		}
		return Number{rounded: x.rounded, err: noError}
	})
	if largest != noError {
		ar.need(largest - smallest)
	}
	defer func(was bool) { ar.iterating = was }(ar.iterating)
	ar.iterating, ar.everRounded = true, true
	iteration(bare)
	if largest == noError {
		return err
	}
	return logSum(err-largest+2, noiseBits-float64(ar.bits))
}

// withError gives every entry an error relative to the largest, or to 1 if all are zero.
func (ar *Arithmetic) withError(xs []Number, relative float64) {
	largest := noError
	for _, x := range xs {
		largest = max(largest, x.magnitude())
	}
	if largest == noError {
		largest = 0
	}
	for i, x := range xs {
		xs[i] = ar.result(ar.float(x), largest+relative)
	}
}

func (ar *Arithmetic) Converged(a matrix, iteration func(matrix) matrix) (out matrix) {
	relative := ar.iterate(a, func(a matrix) { out = iteration(a).Clone() })
	ar.withError(out.Data, relative+8)
	return out
}
