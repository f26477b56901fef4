package precise

import (
	"math/big"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

func (ar *Arithmetic) Add(a, b Number) Number {
	switch {
	case a.IsZero():
		return b
	case b.IsZero():
		return a
	case a.isRational() && b.isRational():
		return ar.Rational(new(big.Rat).Add(a.exact, b.exact))
	}
	a, b = ar.round(a), ar.round(b)
	if a.magnitude() < b.magnitude() {
		a, b = b, a
	}
	var sum Number
	if inherited := logSum(a.err, b.err); b.magnitude() < a.magnitude()-float64(ar.bits)-2 {
		// big.Float would first align the two, however far apart they are.
		sum = ar.result(ar.fresh().Set(a.rounded), logSum(inherited, b.magnitude()))
	} else {
		sum = ar.result(ar.fresh().Add(a.rounded, b.rounded), inherited)
	}
	for _, term := range [...]Number{a, b} {
		if term.significant() {
			ar.need(max(a.magnitude(), float64(ar.bits)+sum.err) - term.magnitude())
		}
	}
	return sum
}

func (ar *Arithmetic) Sub(a, b Number) Number { return ar.Add(a, ar.Neg(b)) }

func (ar *Arithmetic) Mul(a, b Number) Number {
	switch {
	case a.IsZero() || b.IsZero():
		return Number{}
	case a.isRational() && b.isRational():
		return ar.Rational(new(big.Rat).Mul(a.exact, b.exact))
	}
	a, b = ar.round(a), ar.round(b)
	return ar.ofFactors(ar.fresh().Mul(a.rounded, b.rounded), a, b, logSum(a.err+logSum(b.magnitude(), b.err), b.err+a.magnitude()))
}

// ofFactors wraps a product or a quotient, whose error is at most crude. Magnitudes are rounded up, so along a long
// product that bound would lose a part of a bit at every step. Relative errors lose that only once.
func (ar *Arithmetic) ofFactors(x *big.Float, a, b Number, crude float64) Number {
	if !a.significant() || !b.significant() {
		return ar.result(x, crude)
	}
	const small = -8
	relative := logSum(a.err-a.magnitude(), b.err-b.magnitude())
	if ar.need(float64(ar.bits) + relative); relative > small {
		return ar.result(x, crude)
	}
	return ar.result(x, magnitude(x)+relative)
}

func (ar *Arithmetic) Quo(a, b Number) Number {
	ar.RequireNonzero(b, arith.DivisionByZero)
	switch {
	case a.IsZero():
		return a
	case a.isRational() && b.isRational():
		return ar.Rational(new(big.Rat).Quo(a.exact, b.exact))
	}
	a, b = ar.round(a), ar.round(b)
	least := b.magnitude() - 2
	return ar.ofFactors(ar.fresh().Quo(a.rounded, b.rounded), a, b, logSum(a.err, b.err+a.magnitude()-least)-least)
}

func (ar *Arithmetic) Neg(x Number) Number {
	switch {
	case x.rounded != nil:
		return Number{rounded: new(big.Float).Neg(x.rounded), err: x.err}
	case x.exact != nil:
		return Number{exact: new(big.Rat).Neg(x.exact)}
	}
	return x
}

func (ar *Arithmetic) Abs(x Number) Number {
	if x.rounded != nil && x.rounded.Sign() < 0 || x.exact != nil && x.exact.Sign() < 0 {
		return ar.Neg(x)
	}
	return x
}

func (ar *Arithmetic) Sqrt(x Number) Number {
	if x.isRational() {
		root := new(big.Rat).SetFrac(new(big.Int).Sqrt(x.rat().Num()), new(big.Int).Sqrt(x.rat().Denom()))
		if new(big.Rat).Mul(root, root).Cmp(x.rat()) == 0 {
			return Number{exact: root}
		}
	}
	const operations = 12
	ar.spend(operations)
	if x = ar.round(x); !x.significant() {
		return ar.result(ar.fresh(), x.err/2+1)
	}
	root := ar.fresh().Sqrt(x.rounded)
	return ar.result(root, logSum(x.err-magnitude(root)+1, magnitude(root)-float64(ar.bits)))
}

// Sign takes a number within its error of zero for zero, and records the guess.
func (ar *Arithmetic) Sign(x Number) int {
	switch {
	case x.isRational():
		return x.rat().Sign()
	case x.significant():
		return x.rounded.Sign()
	}
	ar.guessed = ar.guessed || x.err != noError
	return 0
}

func (ar *Arithmetic) RequireNonzero(x Number, reason string) {
	arith.Require(!x.IsZero(), reason)
	arith.Resolve(ar.Sign(x) != 0, reason)
	ar.requireBelow(x.radius(), x.magnitude()-2)
}

func (ar *Arithmetic) Compare(a, b Number) int { return ar.Sign(ar.Sub(a, b)) }

func (ar *Arithmetic) Negligible(x, scale Number) bool {
	if ar.iterating {
		return x.IsZero() || x.magnitude() < scale.magnitude()-float64(ar.bits)+noiseBits
	}
	return ar.Sign(x) == 0
}
