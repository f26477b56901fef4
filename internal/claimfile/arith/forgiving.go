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

func (f Forgiving) withoutNoise(values []float64) []float64 {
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
	return f.withoutNoise(values), v
}

func (f Forgiving) SVD(a Matrix[float64], vectors bool) (values []float64, u, v Matrix[float64]) {
	values, u, v = f.Double.SVD(a, vectors)
	return f.withoutNoise(values), u, v
}

func (f Forgiving) Determinant(a Matrix[float64]) float64 {
	det, leastPivot := f.determinant(a)
	if f.Negligible(leastPivot, largest(a.Data)*math.Sqrt(float64(a.Rows))) {
		return 0
	}
	return det
}
