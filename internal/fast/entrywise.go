package fast

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// An Operation acts on each entry of an array, or on each pair of entries of two.
type Operation int

// The operations. Each is accurate to a few units in the last place, for the operands that it names.
const (
	Add      Operation = iota // a sum that is less than noise times its first term becomes zero
	Subtract                  // likewise
	Multiply
	Divide
	Lesser  // no NaN
	Greater // likewise
	Abs
	Sqrt
	Exp  // within ±ExpRange
	Tanh // no NaN
	Log  // positive, finite and not subnormal
	Sin  // within ±WaveRange
	Cos  // likewise
	// Angle is that of the point (b, a), for b ≥ 0. The sum of their squares must be positive and finite.
	Angle

	operations = int(Angle) + 1
)

// ExpRange is the largest argument of [Exp], and WaveRange that of [Sin] and [Cos].
const ExpRange, WaveRange = 700, 1e6

// Entrywise sets dst, which overlaps neither operand. An operation on one array takes it twice.
func Entrywise(op Operation, dst, a, b []float64, noise float64) {
	n := len(dst)
	a, b = a[:n], b[:n]
	if kernels != nil && kernels.entrywise[op] != nil && n >= kernels.lanes {
		kernels.entrywise[op](&dst[0], &a[0], &b[0], n, noise)
		return
	}
	for i, x := range a {
		//exhaustive:enforce
		switch y := b[i]; op {
		case Add, Subtract:
			if op == Subtract {
				y = -y
			}
			if dst[i] = x + y; math.Abs(dst[i]) < noise*math.Abs(x) {
				dst[i] = 0
			}
		case Multiply:
			dst[i] = x * y
		case Divide:
			dst[i] = x / y
		case Lesser:
			dst[i] = min(x, y)
		case Greater:
			dst[i] = max(x, y)
		case Abs:
			dst[i] = math.Abs(x)
		case Sqrt:
			dst[i] = math.Sqrt(x)
		case Exp:
			dst[i] = math.Exp(x)
		case Tanh:
			dst[i] = math.Tanh(x)
		case Log:
			dst[i] = math.Log(x)
		case Sin:
			dst[i] = math.Sin(x)
		case Cos:
			dst[i] = math.Cos(x)
		case Angle:
			dst[i] = math.Atan2(x, y)
		}
	}
}

// An Extent says where some numbers lie. Unless they are all Finite, it says nothing else.
type Extent struct {
	Least, Most float64
	// Nearest is the least magnitude that is not zero, to within its last bit.
	Nearest float64
	Finite  bool
}

// Largest is the largest magnitude.
func (e Extent) Largest() float64 { return max(-e.Least, e.Most) }

// ExtentOf reads xs once.
func ExtentOf(xs []float64) Extent {
	if kernels != nil && kernels.extent != nil && len(xs) >= kernels.lanes {
		least, most, nearest, poison := kernels.extent(&xs[0], len(xs))
		return Extent{least, most, nearest, poison == 0}
	}
	e := Extent{Least: math.Inf(1), Most: math.Inf(-1), Nearest: math.Inf(1), Finite: true}
	for _, x := range xs {
		e.Least, e.Most, e.Finite = min(e.Least, x), max(e.Most, x), e.Finite && math.Abs(x) <= math.MaxFloat64
		if x != 0 {
			e.Nearest = min(e.Nearest, math.Abs(x))
		}
	}
	return e
}

// Dot returns the inner product of x and as much of y.
func Dot(x, y []float64) float64 {
	if y = y[:len(x)]; kernels == nil || kernels.dot == nil || len(x) == 0 {
		return floats.Dot(x, y)
	}
	return kernels.dot(&x[0], &y[0], len(x))
}

// AddScaled adds alpha·x to as much of y.
func AddScaled(y []float64, alpha float64, x []float64) {
	if y = y[:len(x)]; kernels == nil || kernels.addScaled == nil || len(x) == 0 {
		floats.AddScaled(y, alpha, x)
		return
	}
	kernels.addScaled(&y[0], alpha, &x[0], len(x))
}
