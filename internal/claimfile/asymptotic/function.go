// Package asymptotic is an arithmetic of functions of a size n that tends to infinity. Evaluating a formula in it
// gives the formula's behaviour at infinity, however late that sets in.
//
// It is the method of multiseries. A tower of scales (… log log n, log n, n, and exponentials as they turn up) is
// kept so that each outgrows every power of those below. A function is a series in powers of its highest scale, whose
// coefficients are functions of the lower ones, and at the bottom high-precision numbers.
package asymptotic

import (
	"math"
	"math/big"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
)

type number = precise.Number

// A Function of n is never modified, but for what it remembers. nil is zero.
type Function struct {
	kind kind
	// top is the highest scale in it. A constant or a wobble has none.
	top *scale
	// value is that of a constant, or the exponent of a monomial.
	value number
	// A wobble stays between low and high, or is just bounded if they are infinite.
	low, high float64
	a, b      *Function
	taylor    *taylor
	// whole says that it takes integer values.
	whole bool

	expanded *series
	// nonzero is the index of the first term of expanded that is not zero, once searched is set, or −1 if there is none.
	nonzero  int
	searched bool
}

type kind int

const (
	constant kind = iota
	// A wobble is a bounded function of which only a range is known: sin n, or what floor takes away.
	wobble
	monomial // top to the power of value
	sum      // a + b
	product  // a·b
	tail     // a without its leading term, which is b
	composed // taylor at a, which tends to zero
)

// An Arithmetic implements [arith.Arithmetic] for one evaluation.
type Arithmetic struct {
	ar      *precise.Arithmetic
	numbers *arith.Algebra[number]
	// terms is how many of them each series keeps.
	terms int
	// scales ascend, and size is n among them.
	scales []*scale
	size   *scale
	one    *Function
	series struct{ exp, log, atan *taylor }
}

var _ arith.Arithmetic[*Function] = (*Arithmetic)(nil)

// moreTerms is the reason of an evaluation in which every term that was kept has cancelled.
const moreTerms = "too few terms of a series"

// Refine evaluates with more terms and more digits until the evaluation ends. It panics with an [arith.Undefined] if none does.
func Refine(budget *precise.Budget, evaluate func(*Arithmetic)) {
	const fewest, most = 3, 24
	for terms := fewest; ; terms *= 2 {
		undefined := arith.Try(func() {
			precise.Refine(budget, func(ar *precise.Arithmetic) bool {
				evaluate(newArithmetic(ar, terms))
				return true
			})
		})
		if undefined == nil {
			return
		} else if undefined.Reason != moreTerms || terms == most {
			panic(*undefined)
		}
	}
}

func newArithmetic(ar *precise.Arithmetic, terms int) *Arithmetic {
	s := &Arithmetic{ar: ar, numbers: arith.Over(ar), terms: terms, size: &scale{}}
	s.scales, s.one = []*scale{s.size}, s.Float(1)
	return s
}

// Numbers returns the arithmetic of the constants.
func (s *Arithmetic) Numbers() *precise.Arithmetic { return s.ar }

// Constant returns a number as a function.
func (s *Arithmetic) Constant(x number) *Function {
	if s.ar.Sign(x) == 0 {
		return nil
	}
	return &Function{value: x}
}

// Size returns n.
func (s *Arithmetic) Size() *Function {
	n := s.raised(s.size, s.numbers.One)
	n.whole = true
	return n
}

// Bounded returns a function of which nothing else is known.
func (s *Arithmetic) Bounded() *Function { return between(math.Inf(-1), math.Inf(1)) }

func between(low, high float64) *Function {
	const slack = 1e-15 // for the rounding of the ends
	if math.IsNaN(low) || math.IsNaN(high) {
		low, high = math.Inf(-1), math.Inf(1)
	}
	return &Function{kind: wobble, low: low - slack*min(math.Abs(low), 1e300), high: high + slack*min(math.Abs(high), 1e300)}
}

func (s *Arithmetic) raised(base *scale, exponent number) *Function {
	if s.ar.Sign(exponent) == 0 {
		return s.one
	}
	return &Function{kind: monomial, top: base, value: exponent}
}

func (x *Function) isConstant() bool { return x == nil || x.kind == constant }

func (x *Function) level() *scale {
	if x == nil {
		return nil
	}
	return x.top
}

func (x *Function) number() number {
	if x == nil {
		return number{}
	}
	return x.value
}

// bounds are those of a function with no scale in it.
func (s *Arithmetic) bounds(x *Function) (low, high float64) {
	if x.isConstant() {
		return s.ar.Float64(x.number()), s.ar.Float64(x.number())
	}
	return x.low, x.high
}

func (s *Arithmetic) isWhole(x *Function) bool {
	if x.isConstant() {
		value := s.ar.Float64(x.number())
		return value == math.Round(value) && s.ar.Compare(x.number(), s.ar.Float(value)) == 0
	}
	return x.whole
}

func (s *Arithmetic) join(k kind, a, b *Function) *Function {
	const nodeCost = 300 * time.Nanosecond
	s.ar.Spend(nodeCost)
	top := a.top
	if b.top.isAbove(top) {
		top = b.top
	}
	return &Function{kind: k, top: top, a: a, b: b, whole: a.whole && s.isWhole(b) || b.whole && s.isWhole(a)}
}

func (s *Arithmetic) Add(a, b *Function) *Function {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case a.isConstant() && b.isConstant():
		total := s.ar.Add(a.value, b.value)
		// What a coarse quadrature cannot tell from zero need not be zero.
		const coarse = 1e-5
		if size := math.Abs(s.ar.Float64(a.value)); s.ar.Sign(total) == 0 && s.ar.IsTruncated() && s.ar.Error(total) > coarse*size {
			return between(-2*s.ar.Error(total), 2*s.ar.Error(total))
		}
		return s.Constant(total)
	case a.top == nil && b.top == nil:
		lowA, highA := s.bounds(a)
		lowB, highB := s.bounds(b)
		return between(lowA+lowB, highA+highB)
	}
	return s.join(sum, a, b)
}

func (s *Arithmetic) Mul(a, b *Function) *Function {
	switch {
	case a == nil || b == nil:
		return nil
	case a == s.one:
		return b
	case b == s.one:
		return a
	case a.isConstant() && b.isConstant():
		return s.Constant(s.ar.Mul(a.value, b.value))
	case a.top == nil && b.top == nil:
		lowA, highA := s.bounds(a)
		lowB, highB := s.bounds(b)
		return between(min(lowA*lowB, lowA*highB, highA*lowB, highA*highB), max(lowA*lowB, lowA*highB, highA*lowB, highA*highB))
	}
	return s.join(product, a, b)
}

func (s *Arithmetic) Neg(x *Function) *Function {
	if x.isConstant() {
		return s.Constant(s.ar.Neg(x.number()))
	}
	return s.Mul(s.Float(-1), x)
}

func (s *Arithmetic) Sub(a, b *Function) *Function {
	if a == b {
		return nil
	}
	return s.Add(a, s.Neg(b))
}

func (s *Arithmetic) Quo(a, b *Function) *Function {
	if s.RequireNonzero(b, arith.DivisionByZero); a.isConstant() && b.isConstant() {
		return s.Constant(s.ar.Quo(a.number(), b.value))
	}
	return s.Mul(a, s.power(b, s.numbers.Int(-1)))
}

const wobbles = "a sign that may keep changing"

func (s *Arithmetic) Sign(x *Function) int {
	sign, certain := s.leading(x).sign(s)
	arith.Reach(certain, wobbles)
	return sign
}

func (s *Arithmetic) Abs(x *Function) *Function {
	l := s.leading(x)
	switch sign, certain := l.sign(s); {
	case !certain:
		return s.Mul(between(0, max(-l.factor.low, l.factor.high)), l.monomial(s))
	case sign < 0:
		return s.Neg(x)
	}
	return x
}

func (s *Arithmetic) RequireNonzero(x *Function, reason string) {
	arith.Require(s.Sign(x) != 0, reason)
}
func (s *Arithmetic) Compare(a, b *Function) int     { return s.Sign(s.Sub(a, b)) }
func (s *Arithmetic) Negligible(x, _ *Function) bool { return s.isZero(x) }

func (s *Arithmetic) Rational(x *big.Rat) *Function { return s.Constant(s.ar.Rational(x)) }
func (s *Arithmetic) Float(x float64) *Function     { return s.Constant(s.ar.Float(x)) }
func (s *Arithmetic) Pi() *Function                 { return s.Constant(s.ar.Pi()) }

func (s *Arithmetic) Floats(xs []float64) []*Function {
	functions := make([]*Function, len(xs))
	for i, x := range xs {
		functions[i] = s.Float(x)
	}
	return functions
}

// Float64 is NaN for anything but a constant.
func (s *Arithmetic) Float64(x *Function) float64 {
	if !x.isConstant() {
		return math.NaN()
	}
	return s.ar.Float64(x.number())
}

func (s *Arithmetic) Whole(x *Function) (int, bool) {
	if !x.isConstant() {
		return 0, false
	}
	return s.ar.Whole(x.number())
}

// Truncated takes what is within its error of zero for zero, if that error is small.
func (s *Arithmetic) Truncated(x, bound *Function) *Function {
	const coarse = 1e-6
	by := math.Abs(s.ar.Float64(fixed(bound)))
	if math.Abs(s.Float64(x)) <= 4*by && by > coarse {
		return between(-5*by, 5*by)
	}
	return s.Constant(s.ar.Truncated(fixed(x), fixed(bound)))
}

// fixed is the number that x must be: iterations are not expanded.
func fixed(x *Function) number {
	arith.Reach(x.isConstant(), notExpandable)
	return x.number()
}

func (s *Arithmetic) Midpoint(x *Function) *Function { return s.Constant(s.ar.Midpoint(fixed(x))) }

func (s *Arithmetic) Magnitude(x *Function) (size, doubt float64) { return s.ar.Magnitude(fixed(x)) }

func (s *Arithmetic) Bits() int { return s.ar.Bits() }

func (s *Arithmetic) LogGammaTerm(x *Function, k int) *Function {
	return s.Constant(s.ar.LogGammaTerm(fixed(x), k))
}

const notExpandable = "an operation that has no expansion"

func (s *Arithmetic) Infinity() *Function {
	panic(arith.Undefined{Reason: notExpandable, Cause: arith.Beyond})
}
