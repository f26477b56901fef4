package models

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/numerics"
)

// A FreeSum is ∑ w_k·Q_k, as if the Q_k were free Wishart matrices. Its Slopes are w_k·n/B(d,k).
type FreeSum struct{ Weights, Slopes []float64 }

// At returns K(z) = 1/z + ∑ w_k/(1 − slope_k·z), the inverse of the Cauchy transform, with K′ and K″/2.
func (s FreeSum) At(z float64) (value, first, halfSecond float64) {
	value, first, halfSecond = 1/z, -1/(z*z), 1/(z*z*z)
	for k, slope := range s.Slopes {
		pole := 1 / (1 - slope*z)
		value += s.Weights[k] * pole
		first += s.Weights[k] * slope * pole * pole
		halfSecond += s.Weights[k] * slope * slope * pole * pole * pole
	}
	return value, first, halfSecond
}

// Critical is the z at which K is least. The spectrum ends at K(z).
func (s FreeSum) Critical() float64 {
	low, high := 0.0, 1/slices.Max(s.Slopes)
	for middle := high / 2; low < middle && middle < high; middle = (low + high) / 2 {
		if _, first, _ := s.At(middle); first < 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// FreeSum is that of the weights, by degree, at the dimension d.
func (r Regime) FreeSum(d int, weights []float64) FreeSum {
	sum := FreeSum{weights, r.Domain.Xi(d, weights)}
	floats.Scale(r.Samples(d), sum.Slopes)
	return sum
}

// RemainderEdge is about ‖H_{>ℓ} − μ_{d,>ℓ}·I‖: the edge of the free sum of the high degrees, less its centre.
func (r Regime) RemainderEdge(h numerics.Kernel, d int) float64 {
	high := numerics.DegreesAbove(r.Ell).Keep(h.Mu(r.Domain, d))
	sum := r.FreeSum(d, high)
	edge, _, _ := sum.At(sum.Critical())
	return edge - floats.Sum(high)
}
