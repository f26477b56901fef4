// Package precise is the high-precision arithmetic of claim files: exact rationals for as long as a computation
// stays rational, and floating point of a chosen width beyond that.
package precise

import (
	"math"
	"math/big"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
)

// A Number is an exact rational or a rounded value. Its zero value is exactly zero. It is never modified.
type Number struct {
	exact   *big.Rat
	rounded *big.Float
}

func (x Number) isZero() bool {
	return x.rounded == nil && (x.exact == nil || x.exact.Sign() == 0)
}

func (x Number) rat() *big.Rat {
	if x.exact == nil {
		return new(big.Rat)
	}
	return x.exact
}

// Exact reports whether nothing was rounded on the way to x.
func (x Number) Exact() bool { return x.rounded == nil }

const (
	// maxExactBits is the size at which a rational is rounded after all, to keep each operation quick.
	maxExactBits = 1 << 13
	// noiseBits is how many of the last bits a long computation may spoil.
	noiseBits = 48
	// maxExponent bounds magnitudes at 2 to this power, beyond which a sum would be slow to align.
	maxExponent = 1 << 26
	// maxDecisions bounds the record of comparisons.
	maxDecisions = 1000
)

// An Arithmetic implements [arith.Arithmetic] for one evaluation at a time.
type Arithmetic struct {
	bits        uint
	mode        big.RoundingMode
	rational    bool
	everRounded bool
	// decisions holds the differences on which comparisons turned, so that another precision can be seen to agree.
	decisions []*big.Float
}

var _ arith.Arithmetic[Number] = (*Arithmetic)(nil)

func (ar *Arithmetic) fresh() *big.Float { return new(big.Float).SetPrec(ar.bits).SetMode(ar.mode) }

func (ar *Arithmetic) float(x Number) *big.Float {
	if x.rounded != nil {
		return x.rounded
	}
	return ar.fresh().SetRat(x.rat())
}

func (ar *Arithmetic) inexact(x *big.Float) Number {
	ar.everRounded = true
	exponent := x.MantExp(nil)
	arith.Require(!x.IsInf() && -maxExponent < exponent && exponent < maxExponent, arith.Overflow)
	return Number{rounded: x}
}

func (ar *Arithmetic) Rational(x *big.Rat) Number {
	if !ar.rational || x.Num().BitLen()+x.Denom().BitLen() > maxExactBits {
		return ar.inexact(ar.fresh().SetRat(x))
	}
	return Number{exact: x}
}

func (ar *Arithmetic) Float(x float64) Number {
	arith.Require(math.Abs(x) <= math.MaxFloat64, arith.Overflow)
	switch {
	case x == 0:
		return Number{}
	case ar.rational:
		return Number{exact: new(big.Rat).SetFloat64(x)}
	}
	return Number{rounded: ar.fresh().SetFloat64(x)}
}

func (ar *Arithmetic) Float64(x Number) float64 {
	if x.Exact() {
		f, _ := x.rat().Float64()
		return f
	}
	f, _ := new(big.Float).Set(x.rounded).Float64()
	return f
}

func (ar *Arithmetic) Floats(xs []float64) []Number {
	numbers := make([]Number, len(xs))
	for i, x := range xs {
		numbers[i] = ar.Float(x)
	}
	return numbers
}

func (ar *Arithmetic) Whole(x Number) (int, bool) {
	nearest := math.Round(ar.Float64(x))
	return int(nearest), math.Abs(nearest) <= 1<<53 && ar.Compare(x, ar.Float(nearest)) == 0
}

func (ar *Arithmetic) Rounded(x Number) Number { return ar.inexact(ar.float(x)) }

func (ar *Arithmetic) Add(a, b Number) Number {
	switch {
	case a.isZero():
		return b
	case b.isZero():
		return a
	case a.Exact() && b.Exact():
		return ar.Rational(new(big.Rat).Add(a.exact, b.exact))
	}
	return ar.inexact(ar.fresh().Add(ar.float(a), ar.float(b)))
}

func (ar *Arithmetic) Sub(a, b Number) Number {
	if a.Exact() || b.Exact() {
		return ar.Add(a, ar.Neg(b))
	}
	return ar.inexact(ar.fresh().Sub(a.rounded, b.rounded))
}

func (ar *Arithmetic) Mul(a, b Number) Number {
	switch {
	case a.isZero() || b.isZero():
		return Number{}
	case a.Exact() && b.Exact():
		return ar.Rational(new(big.Rat).Mul(a.exact, b.exact))
	}
	return ar.inexact(ar.fresh().Mul(ar.float(a), ar.float(b)))
}

func (ar *Arithmetic) Quo(a, b Number) Number {
	ar.RequireNonzero(b, arith.DivisionByZero)
	switch {
	case a.isZero():
		return a
	case a.Exact() && b.Exact():
		return ar.Rational(new(big.Rat).Quo(a.exact, b.exact))
	}
	return ar.inexact(ar.fresh().Quo(ar.float(a), ar.float(b)))
}

func (ar *Arithmetic) Neg(x Number) Number {
	if x.Exact() {
		return Number{exact: new(big.Rat).Neg(x.rat())}
	}
	return Number{rounded: ar.fresh().Neg(x.rounded)}
}

func (ar *Arithmetic) Abs(x Number) Number {
	if ar.Sign(x) < 0 {
		return ar.Neg(x)
	}
	return x
}

func (ar *Arithmetic) Sqrt(x Number) Number {
	if x.Exact() {
		root := new(big.Rat).SetFrac(new(big.Int).Sqrt(x.rat().Num()), new(big.Int).Sqrt(x.rat().Denom()))
		if new(big.Rat).Mul(root, root).Cmp(x.rat()) == 0 {
			return Number{exact: root}
		}
	}
	return ar.inexact(ar.fresh().Sqrt(ar.float(x)))
}

func (ar *Arithmetic) Sign(x Number) int {
	if x.Exact() {
		return x.rat().Sign()
	}
	return x.rounded.Sign()
}

func (ar *Arithmetic) RequireNonzero(x Number, reason string) {
	arith.Require(!x.isZero(), reason)
	arith.Resolve(ar.Sign(x) != 0, reason)
}

func (ar *Arithmetic) Compare(a, b Number) int {
	difference := ar.Sub(a, b)
	if ar.Negligible(difference, a) {
		difference = Number{}
	}
	if ar.Sign(difference) != 0 && len(ar.decisions) < maxDecisions {
		ar.decisions = append(ar.decisions, ar.float(difference))
	}
	return ar.Sign(difference)
}

func (ar *Arithmetic) Negligible(x, scale Number) bool {
	if x.Exact() || ar.Sign(x) == 0 || ar.Sign(scale) == 0 {
		return ar.Sign(x) == 0
	}
	return x.rounded.MantExp(nil) < ar.float(scale).MantExp(nil)-int(ar.bits)+noiseBits
}
