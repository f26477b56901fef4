package arith

import "math"

// Forgiving is float64 for draws that no higher precision will look at again. What could be all rounding error becomes
// zero, so that an event which turns on a tie is not decided by the last bit.
type Forgiving struct{ Double }

func (f Forgiving) Add(a, b float64) float64 {
	if sum := a + b; !f.Negligible(sum, a) {
		return sum
	}
	return 0
}

func (f Forgiving) Sub(a, b float64) float64 { return f.Add(a, -b) }

// A number that underflows becomes underflowed, with its sign. Below lost nothing else is known of a number, so it
// cannot be magnified or set beside its like.
const underflowed, lost = 0x1p-1022, 1e-290

func notUnderflowed(x float64) float64 {
	if math.Abs(x) < underflowed {
		return math.Copysign(underflowed, x)
	}
	return x
}

// Underflowed reports whether all that is known of a result of [Forgiving] is its sign.
func Underflowed(x float64) bool { return x != 0 && math.Abs(x) < lost }

func known(x float64) float64 {
	Reach(!Underflowed(x), Overflow)
	return x
}

func (Forgiving) Mul(a, b float64) float64 {
	if product := a * b; math.Abs(product) >= underflowed || a == 0 || b == 0 {
		return product
	}
	return notUnderflowed(a * b)
}

func (f Forgiving) Quo(a, b float64) float64 { return f.Double.Quo(a, known(b)) }

func (Forgiving) Sqrt(x float64) float64 { return math.Sqrt(known(x)) }

func (Forgiving) Pow(a, b float64) float64 { return notUnderflowed(math.Pow(known(a), b)) }

func (f Forgiving) Compare(a, b float64) int {
	if Underflowed(a) {
		known(b)
	}
	return f.Double.Compare(a, b)
}

func (f Forgiving) Function(function Elementary) func(float64) float64 {
	plain := f.Double.Function(function)
	switch function {
	case Exp, Erfc:
		return func(x float64) float64 { return notUnderflowed(plain(x)) }
	case Log:
		return func(x float64) float64 { return plain(known(x)) }
	default:
		return plain
	}
}

// WithoutNoise makes those values zero that are rounding error beside the largest.
func (f Forgiving) WithoutNoise(values []float64) []float64 {
	scale := largest(values)
	for i, x := range values {
		if f.Negligible(x, scale) {
			values[i] = 0
		}
	}
	return values
}

func (f Forgiving) SymmetricEigen(a Matrix[float64], vectors bool) ([]float64, Matrix[float64]) {
	values, v := f.Double.SymmetricEigen(a, vectors)
	return f.WithoutNoise(values), v
}

func (f Forgiving) SVD(a Matrix[float64], vectors bool) (values []float64, u, v Matrix[float64]) {
	values, u, v = f.Double.SVD(a, vectors)
	return f.WithoutNoise(values), u, v
}

func (f Forgiving) Determinant(a Matrix[float64]) float64 {
	det, leastPivot := f.determinant(a)
	if f.Negligible(leastPivot, largest(a.Data)*math.Sqrt(float64(a.Rows))) {
		return 0
	}
	return notUnderflowed(det)
}
