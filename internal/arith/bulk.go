package arith

import (
	"math"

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
	BulkSign
	BulkCompare
)

// InBulk is an arithmetic that has them.
type InBulk[T any] interface {
	// Each sets dst, which overlaps neither operand. A function of one number gets its operand twice. It reports false
	// if any entry is out of the ordinary, and they must then be taken one by one.
	Each(function Bulk, dst, a, b []T) bool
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
	case BulkExp, BulkLog, BulkTanh, BulkSqrt, BulkSign, BulkCompare:
		return 1.2
	default:
		return 0.5
	}
}
