package precise

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
)

// Sides are those of a comparison, with the amount by which it is violated, which is not positive if it holds.
type Sides struct {
	Left, Right arith.Matrix[Number]
	Excess      Number
}

// A Decision is a comparison that rounding has not influenced, rounded to float64 afterwards.
type Decision struct {
	Left, Right arith.Matrix[float64]
	// Excess is above Error only for a violation. Both are zero only for an exact tie.
	Excess, Error float64
	// All of the above are to be multiplied by 10 to the power Scale, which is 0 unless float64 cannot hold them.
	Scale int
	// Arithmetic names the one in which the decision was reached.
	Arithmetic string
}

// An attempt is one evaluation at one precision.
type attempt struct {
	ar *Arithmetic
	Sides
	// undefined holds the reason if the evaluation needed more digits.
	undefined *arith.Undefined
}

// try evaluates with every rounding in one direction. Successive attempts round opposite ways, so a term that a sum
// absorbs at every precision still leaves traces that do not agree.
func try(ar *Arithmetic, evaluate func(*Arithmetic) Sides) (a attempt) {
	a.ar = ar
	if undefined := arith.Try(func() { a.Sides = evaluate(ar) }); undefined != nil && !undefined.Doubtful {
		panic(*undefined)
	} else if undefined != nil {
		a.undefined = undefined
	}
	return a
}

func (a attempt) size() Number {
	al := arith.Over(a.ar)
	return al.Max(al.Largest(a.Left.Data), al.Largest(a.Right.Data))
}

func (a attempt) tied() bool { return a.ar.Negligible(a.Excess, a.size()) }

// agreeingBits is how closely two precisions must agree for their common value to be no accident of rounding.
const agreeingBits = 60

func agree(x, y *big.Float) bool {
	difference := new(big.Float).Sub(x, y)
	return difference.Sign() == 0 || x.Sign() != 0 && difference.MantExp(nil) < x.MantExp(nil)-agreeingBits
}

// confirms reports whether a finer attempt took the same branches as a coarser one, and found the same excess.
func (a attempt) confirms(coarser attempt) bool {
	if coarser.undefined != nil || !slices.EqualFunc(a.ar.decisions, coarser.ar.decisions, agree) {
		return false
	}
	return a.Excess.isZero() && coarser.tied() || agree(a.ar.float(a.Excess), coarser.ar.float(coarser.Excess))
}

// dissolves reports whether the excess of a coarser attempt has shrunk as rounding error does.
func (a attempt) dissolves(coarser attempt) bool {
	if a.tied() || coarser.undefined != nil || coarser.ar.Sign(coarser.Excess) == 0 {
		return a.tied()
	}
	gained := int(a.ar.bits - coarser.ar.bits)
	return a.ar.float(a.Excess).MantExp(nil) < coarser.ar.float(coarser.Excess).MantExp(nil)-gained/4
}

// Approximate evaluates a comparison once, at 256 bits, in place of a float64 evaluation that found no value.
// It uses rationals if asked to, which tell at once that a divisor is exactly zero.
func Approximate(evaluate func(*Arithmetic) Sides, rational bool) Decision {
	first := try(&Arithmetic{bits: 256, mode: big.ToPositiveInf, rational: rational}, evaluate)
	if first.undefined != nil {
		return settle(evaluate, first, finer())
	}
	return first.decision(false, first.ar.bits)
}

func finer() *Arithmetic { return &Arithmetic{bits: 1024, mode: big.ToNegativeInf, rational: true} }

// Decide evaluates a comparison at 256 bits. It repeats an apparent violation, or a tie if those matter, in exact
// rationals as far as they go and at 1024 bits beyond that, and accepts it only if it is exact or the two agree.
// It panics with an [arith.Undefined] if the sides have no value.
func Decide(evaluate func(*Arithmetic) Sides, tiesMatter bool) Decision {
	first := try(&Arithmetic{bits: 256, mode: big.ToPositiveInf}, evaluate)
	if first.undefined == nil && (first.tied() && !tiesMatter || !first.tied() && first.ar.Sign(first.Excess) < 0) {
		return first.decision(!first.tied(), first.ar.bits)
	}
	return settle(evaluate, first, finer())
}

// Measure returns a value that may have lost most of its digits to cancellation, and the power of ten that it is to
// be multiplied by. What is all rounding error comes out as zero.
func Measure(evaluate func(*Arithmetic) Number) (value float64, scale int) {
	sides := func(ar *Arithmetic) Sides {
		x := evaluate(ar)
		return Sides{Left: arith.Column([]Number{x}), Excess: x}
	}
	first := try(&Arithmetic{bits: 256, mode: big.ToPositiveInf}, sides)
	decision := settle(sides, first, &Arithmetic{bits: 512, mode: big.ToNegativeInf})
	if decision.Excess == 0 {
		return 0, 0
	}
	return decision.Excess, decision.Scale
}

// settle raises the precision until two attempts in a row agree.
func settle(evaluate func(*Arithmetic) Sides, coarser attempt, ar *Arithmetic) Decision {
	const finest = 2048
	for {
		a := try(ar, evaluate)
		switch {
		case a.undefined != nil && (coarser.undefined != nil || !ar.everRounded || ar.bits == finest):
			panic(arith.Undefined{Reason: a.undefined.Reason})
		case a.undefined != nil:
		case !ar.everRounded:
			return a.decision(true, 0)
		case a.confirms(coarser):
			return a.decision(true, coarser.ar.bits)
		case a.dissolves(coarser):
			return a.decision(false, ar.bits)
		case ar.bits == finest:
			panic(arith.Undefined{Reason: fmt.Sprintf("too close to call in %d bits", finest)})
		}
		coarser, ar = a, &Arithmetic{bits: 2 * ar.bits, mode: coarser.ar.mode, rational: ar.rational}
	}
}

// decision rounds an attempt. An excess that is not trusted becomes zero. No bits means exact arithmetic.
func (a attempt) decision(trusted bool, bits uint) Decision {
	d, ar := Decision{Arithmetic: "exact rational"}, a.ar
	const reach = 990 // binary orders of magnitude that float64 holds with room for a difference
	unit := ar.Float(1)
	if exponent := ar.float(a.size()).MantExp(nil); exponent > reach || exponent < -reach {
		d.Scale = int(float64(exponent) * math.Log10(2))
		unit = arith.Over(ar).WholePower(ar.Float(10), d.Scale)
	}
	round := func(x Number) float64 { return ar.Float64(ar.Quo(x, unit)) }
	roundAll := func(m matrix) arith.Matrix[float64] {
		out := arith.NewMatrix[float64](m.Rows, m.Cols)
		for i, x := range m.Data {
			out.Data[i] = round(x)
		}
		return out
	}
	d.Left, d.Right = roundAll(a.Left), roundAll(a.Right)
	if trusted {
		d.Excess = round(a.Excess)
	}
	if bits > 0 {
		d.Arithmetic, d.Error = fmt.Sprintf("%d-bit", bits), math.Ldexp(math.Abs(d.Excess), -agreeingBits)
	}
	if exactTie := trusted && a.Excess.isZero(); d.Excess == 0 && !exactTie {
		d.Error = math.SmallestNonzeroFloat64
	}
	return d
}
