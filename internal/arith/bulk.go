package arith

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// A Bulk is a function of each entry that [Forgiving] can apply to many at once.
type Bulk int

// The functions.
const (
	OneByOne Bulk = iota
	BulkAdd
	BulkSub
	BulkMul
	BulkQuo
	BulkPower
	BulkMin
	BulkMax
	BulkAbs
	BulkSqrt
	BulkExp
	BulkLog
	BulkTanh
	BulkSin
	BulkCos
	BulkAtan
	BulkAsin
	BulkAcos
	BulkSign
	BulkCompare
)

// InBulk is an arithmetic that has them.
type InBulk[T any] interface {
	// Each sets dst, which overlaps neither operand. A function of one number gets its operand twice. It reports false
	// if any entry is out of the ordinary, and they must then be taken one by one.
	Each(function Bulk, dst, a, b []T) bool
}

// ofPoints is an arithmetic with quick routes for random points. Each reports whether it applied.
type ofPoints[T any] interface {
	normalise(v []T) bool
	orthonormalise(rows Matrix[T]) bool
}

func (Forgiving) normalise(v []float64) bool {
	squares := fast.Dot(v, v)
	if len(v) < 2 || !(1e-200 < squares && squares < 1e200) {
		return false
	}
	floats.Scale(1/math.Sqrt(squares), v)
	return true
}

func (Forgiving) orthonormalise(rows Matrix[float64]) bool {
	const least = 16
	return rows.Rows >= least && fast.OrthonormaliseRows(General(rows))
}

// moderate numbers are zero, or so far within the range that no product or quotient of two leaves it.
func moderate(e fast.Extent) bool { return e.Finite && e.Nearest > 1e-140 && e.Largest() < 1e140 }

func (Forgiving) Each(function Bulk, dst, a, b []float64) bool {
	by := func(op fast.Operation) bool {
		fast.Entrywise(op, dst, a, b, doubleNoise)
		return true
	}
	x, y := func() fast.Extent { return fast.ExtentOf(a) }, func() fast.Extent { return fast.ExtentOf(b) }
	//exhaustive:enforce
	switch function {
	case BulkAdd:
		return by(fast.Add)
	case BulkSub:
		return by(fast.Subtract)
	case BulkMul:
		return moderate(x()) && moderate(y()) && by(fast.Multiply)
	case BulkQuo:
		return moderate(y()) && by(fast.Divide) && fast.ExtentOf(dst).Finite
	case BulkMin:
		return x().Finite && y().Finite && by(fast.Lesser)
	case BulkMax:
		return x().Finite && y().Finite && by(fast.Greater)
	case BulkSqrt:
		e := x()
		return moderate(e) && e.Least >= 0 && by(fast.Sqrt)
	case BulkLog:
		e := x()
		return moderate(e) && e.Least > 0 && by(fast.Log)
	case BulkExp:
		e := x()
		return e.Finite && e.Largest() < fast.ExpRange && by(fast.Exp)
	case BulkTanh:
		return x().Finite && by(fast.Tanh)
	case BulkSin:
		e := x()
		return e.Finite && e.Largest() < fast.WaveRange && by(fast.Sin)
	case BulkCos:
		e := x()
		return e.Finite && e.Largest() < fast.WaveRange && by(fast.Cos)
	case BulkAtan, BulkAsin, BulkAcos:
		return len(dst) <= BulkLength && moderate(x()) && arcs(function, dst, a)
	case BulkPower:
		exponents := y()
		return exponents.Finite && exponents.Least == exponents.Most && powers(dst, a, x(), exponents.Most)
	case BulkAbs:
		return by(fast.Abs)
	case BulkSign:
		return moderate(x()) && signs(dst, a)
	case BulkCompare:
		return moderate(x()) && moderate(y()) && by(fast.Subtract) && signs(dst, dst)
	case OneByOne:
	}
	return false
}

func signs(dst, xs []float64) bool {
	for i, x := range xs {
		sign := 0
		if x != 0 {
			sign = 1
		}
		dst[i] = math.Copysign(float64(sign), x)
	}
	return true
}

// BulkLength is the most entries that are worth taking at once: a few arrays of them stay in the first-level cache.
const BulkLength = 512

var ones = slices.Repeat([]float64{1}, BulkLength)

func arcs(function Bulk, dst, xs []float64) bool {
	if function == BulkAtan {
		fast.Entrywise(fast.Angle, dst, xs, ones, 0)
		return true
	}
	// With x = cos θ, the roots of 1 − x and 1 + x are √2·sin(θ/2) and √2·cos(θ/2).
	var memory [2][BulkLength]float64
	for k, op := range []fast.Operation{fast.Subtract, fast.Add} {
		if fast.Entrywise(op, dst, ones, xs, doubleNoise); fast.ExtentOf(dst).Least < 0 {
			return false
		}
		fast.Entrywise(fast.Sqrt, memory[k][:len(dst)], dst, dst, 0)
	}
	rise, run := memory[0][:len(dst)], memory[1][:len(dst)]
	if function == BulkAcos {
		fast.Entrywise(fast.Angle, dst, rise, run, 0)
		floats.Scale(2, dst)
	} else {
		floats.Mul(run, rise)
		fast.Entrywise(fast.Angle, dst, xs, run, 0)
	}
	return true
}

func powers(dst, bases []float64, e fast.Extent, exponent float64) bool {
	// The logarithm of a power below mostLog keeps it in range, and one below accurateLog loses no more than a few last digits.
	const mostLog, accurateLog, mostFactors = 600, 16, 16
	if exponent == 2 {
		fast.Entrywise(fast.Multiply, dst, bases, bases, 0)
		return moderate(e)
	}
	logs := math.Abs(exponent) * max(math.Log(e.Largest()), -math.Log(e.Nearest))
	if !moderate(e) || !(logs < mostLog) || len(dst) > BulkLength {
		return false
	}
	var memory [BulkLength]float64
	spare := memory[:len(dst)]
	if exponent < 1 || exponent > mostFactors || math.Mod(2*exponent, 1) != 0 {
		if e.Least <= 0 || logs > accurateLog {
			return false
		}
		fast.Entrywise(fast.Log, spare, bases, bases, 0)
		floats.Scale(exponent, spare)
		fast.Entrywise(fast.Exp, dst, spare, spare, 0)
		return true
	}
	factors := int(exponent)
	switch {
	case float64(factors) == exponent:
		copy(dst, bases)
		factors--
	case e.Least < 0:
		return false
	default:
		fast.Entrywise(fast.Sqrt, dst, bases, bases, 0)
	}
	for range factors {
		copy(spare, dst)
		fast.Entrywise(fast.Multiply, dst, spare, bases, 0)
	}
	return true
}

// Nanoseconds is the nominal time of one entry.
func (function Bulk) Nanoseconds() float64 {
	switch function {
	case BulkExp, BulkLog, BulkTanh, BulkSqrt, BulkSin, BulkCos, BulkSign, BulkCompare:
		return 1.2
	case BulkAtan, BulkAsin, BulkAcos:
		return 4
	default:
		return 0.5
	}
}
