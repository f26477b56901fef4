package numerics

import "math"

// Recurrence describes the polynomials p_0 = 1, p_1, … that are orthonormal for
// a symmetric probability law. It returns the coefficient b_k, k ≥ 1, of
//
//	t·p_k = b_{k+1}·p_{k+1} + b_k·p_{k−1}.
type Recurrence func(k int) float64

// UnitGegenbauer gives the polynomials Q̃_k^(d), orthonormal for the law of one
// coordinate of a uniform point on the unit sphere of R^d, d ≥ 2.
func UnitGegenbauer(d int) Recurrence {
	return func(k int) float64 {
		if k == 1 { // The general formula is 0/0 on the circle.
			return 1 / math.Sqrt(float64(d))
		}
		return math.Sqrt(float64(k) * float64(k+d-3) / (float64(2*k+d-2) * float64(2*k+d-4)))
	}
}

// UnitHermite gives the polynomials He_k/√(k!), orthonormal for the standard Gaussian.
func UnitHermite() Recurrence {
	return func(k int) float64 { return math.Sqrt(float64(k)) }
}

// At returns p_k(t).
func (b Recurrence) At(k int, t float64) float64 {
	below, value, link := 0.0, 1.0, 0.0
	for i := 1; i <= k; i++ {
		next := b(i)
		below, value, link = value, (t*value-link*below)/next, next
	}
	return value
}
