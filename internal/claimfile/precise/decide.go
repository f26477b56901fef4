package precise

import (
	"fmt"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

const (
	coarsestBits, finestBits = 256, 1 << 14
	// marginBits is how well every term must be seen before a number within its error of zero counts as zero.
	marginBits = 100
	// accurateBits is the accuracy of a result that is to be rounded to float64.
	accurateBits = 60
)

// sharp reports whether the guesses of an evaluation can be trusted.
func (ar *Arithmetic) sharp() bool {
	return !ar.guessed || ar.truncated || float64(ar.bits) >= ar.needed+marginBits
}

// accurate reports whether x is good to the last bit of a float64, or is zero.
func (ar *Arithmetic) accurate(x Number) bool {
	return ar.Sign(x) == 0 || ar.truncated || x.radius() < x.magnitude()-accurateBits
}

// Refine evaluates at a rising precision, with rationals from the second time on, until the evaluation is content and
// its guesses can be trusted. It panics with an [arith.Undefined] if there is no value, or none within reach.
func Refine(budget *Budget, evaluate func(ar *Arithmetic) (content bool)) {
	ar := &Arithmetic{bits: coarsestBits, budget: budget}
	for {
		var content bool
		undefined := arith.Try(func() { content = evaluate(ar) })
		switch {
		case undefined == nil && content && ar.sharp():
			return
		case undefined == nil:
		case undefined.Cause == arith.Beyond, undefined.Cause != arith.Doubtful && ar.sharp():
			panic(*undefined)
		case undefined.Reason == arith.Imprecise:
			arith.Reach(!ar.truncated, arith.Imprecise)
		case ar.rational && ar.sharp():
			// A divisor that is zero to this many digits is zero, unless it is only the digits of a quadrature that ran out.
			arith.Reach(!ar.truncated, arith.Imprecise)
			arith.Require(false, undefined.Reason)
		}
		bits := 2 * float64(ar.bits)
		if ar.rational && (ar.guessed || undefined != nil) && !ar.truncated {
			bits = max(bits, ar.needed+2*marginBits)
		}
		arith.Reach(bits <= finestBits, arith.Imprecise)
		ar = &Arithmetic{bits: uint(bits), rational: true, budget: budget, record: record{needed: ar.needed}}
	}
}

// Sides are those of a comparison, with the amount by which it is violated, which is not positive if it holds.
type Sides struct {
	Left, Right arith.Matrix[Number]
	Excess      Number
}

// A Decision is a comparison that rounding has not influenced, rounded to float64 afterwards.
type Decision struct {
	Left, Right arith.Matrix[float64]
	// Excess is above Error only for a violation. Both are zero only for a tie beyond doubt.
	Excess, Error float64
	// All of the above are to be multiplied by 10 to the power Scale, which is 0 unless float64 cannot hold them.
	Scale int
	// Infinite says that a side is, and stands as the largest float64.
	Infinite bool
	// Arithmetic names the one in which the decision was reached.
	Arithmetic string
}

// Approximate evaluates a comparison in place of a float64 evaluation that found no value.
func Approximate(budget *Budget, evaluate func(*Arithmetic) Sides) (d Decision) {
	Refine(budget, func(ar *Arithmetic) bool {
		sides := evaluate(ar)
		guessed := ar.guessed
		d = ar.decision(sides, false)
		content := ar.accurate(sides.size(ar))
		if ar.truncated && !sides.Excess.significant() {
			sides.requireTellingTie(ar)
		}
		ar.guessed = guessed // a tie between the sides decides nothing here
		return content
	})
	return d
}

// Decide evaluates a comparison. It accepts a violation, or a tie if those matter, only if it is exact or two
// precisions agree on it. Where an error would stay at any precision, one of those may be float64, which found the rough excess.
func Decide(budget *Budget, evaluate func(*Arithmetic) Sides, tiesMatter bool, rough float64) (d Decision) {
	var earlier *Sides
	var earlierBits uint
	Refine(budget, func(ar *Arithmetic) bool {
		sides := evaluate(ar)
		sign := ar.Sign(sides.Excess)
		tie := sign == 0 && tiesMatter && !ar.truncated
		d = ar.decision(sides, tie)
		switch {
		case sign == 0 && ar.truncated:
			sides.requireTellingTie(ar)
			return true
		case sign < 0, sign == 0 && !tie:
			return ar.accurate(sides.size(ar))
		case !ar.everRounded, ar.truncated && math.Abs(d.Excess-rough) < d.Excess/1024:
			return true
		}
		if tie {
			// Sides can touch to a high order, so the power of the smallest term that might part them must be seen too.
			const order = 4
			if float64(ar.bits) < order*ar.needed {
				arith.Reach(order*ar.needed < finestBits, arith.Imprecise)
				return false
			}
		}
		agreed := earlier != nil && ar.agree(sides.Excess, earlier.Excess)
		if agreed && !ar.truncated {
			d.Arithmetic = fmt.Sprintf("%d-bit", earlierBits)
		}
		earlier, earlierBits = &sides, ar.bits
		return agreed
	})
	return d
}

// tieBits is how well two sides with a truncation error must be known for their tie to count.
const tieBits = 16

// requireTellingTie puts a tie out of reach unless its error is small beside the sides.
func (s Sides) requireTellingTie(ar *Arithmetic) {
	size := s.size(ar)
	arith.Reach(s.Excess.radius() < size.magnitude()-tieBits || size.IsZero() || size.magnitude() <= size.radius()+1 && size.radius() < -tieBits, arith.Imprecise)
}

// agree reports whether two precisions found the same number, so that it is no accident of rounding.
func (ar *Arithmetic) agree(a, b Number) bool {
	const agreeingBits = 20
	defer func(r record) { ar.record = r }(ar.record)
	difference := ar.Sub(a, b)
	return a.significant() == b.significant() && (!difference.significant() || difference.magnitude() < a.magnitude()-agreeingBits)
}

// Measure returns a value that may have lost most of its digits to cancellation, as a float64 and a power of two by
// which that is to be multiplied. The doubt is the error of a quadrature, which no precision removes.
func Measure(budget *Budget, evaluate func(*Arithmetic) Number) (mantissa float64, exponent int, doubt float64) {
	Refine(budget, func(ar *Arithmetic) bool {
		x := evaluate(ar)
		if mantissa, exponent = ar.Split(x); ar.truncated {
			doubt = math.Exp2(x.radius())
		}
		return ar.accurate(x)
	})
	return mantissa, exponent, doubt
}

// Split returns x as mantissa × 2^exponent.
func (ar *Arithmetic) Split(x Number) (mantissa float64, exponent int) {
	if !x.significant() {
		return 0, 0
	}
	fraction := ar.fresh()
	exponent = ar.float(x).MantExp(fraction)
	return approximate(fraction), exponent
}

func (s Sides) size(ar *Arithmetic) Number {
	var size Number
	for _, side := range []matrix{s.Left, s.Right} {
		for _, x := range side.Data {
			if logSum(x.magnitude(), x.radius()) > logSum(size.magnitude(), size.radius()) {
				size = ar.Abs(x)
			}
		}
	}
	return size
}

// decision rounds the sides.
func (ar *Arithmetic) decision(s Sides, tie bool) Decision {
	defer func(r record) { ar.record = r }(ar.record)
	d := Decision{Arithmetic: "exact rational"}
	switch {
	case ar.truncated:
		d.Arithmetic = "interval"
	case ar.everRounded:
		d.Arithmetic = fmt.Sprintf("%d-bit", ar.bits)
	}
	const reach = 990 // binary orders of magnitude that float64 holds with room for a difference
	unit, size := ar.Float(1), s.size(ar)
	if exponent := size.magnitude(); ar.truncated && exponent > infinite/64 {
		d.Infinite = true
	} else if math.Abs(exponent) > reach && size.significant() {
		d.Scale = int(exponent * math.Log10(2))
		unit = arith.Over(ar).WholePower(ar.Float(10), d.Scale)
	}
	round := func(x Number) float64 {
		if d.Scale != 0 {
			x = ar.Quo(x, unit)
		}
		return min(max(ar.Float64(x), -math.MaxFloat64), math.MaxFloat64)
	}
	roundAll := func(m matrix) arith.Matrix[float64] {
		out := arith.NewMatrix[float64](m.Rows, m.Cols)
		for i, x := range m.Data {
			out.Data[i] = round(x)
		}
		return out
	}
	d.Left, d.Right, d.Excess = roundAll(s.Left), roundAll(s.Right), round(s.Excess)
	d.Error = min(math.Exp2(s.Excess.radius()-unit.magnitude()+1), math.MaxFloat64)
	switch {
	case s.Excess.significant():
		d.Excess = float64(ar.Sign(s.Excess)) * max(math.Abs(d.Excess), 4*math.SmallestNonzeroFloat64)
		d.Error = min(d.Error, math.Abs(d.Excess)/2)
	case tie:
		d.Error = 0
	default:
		d.Error = max(d.Error, math.SmallestNonzeroFloat64)
	}
	return d
}
