// Package smoother is the model of the source: the singular-kernel estimator, its designs and targets, and its moments.
package smoother

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Estimator is the Nadaraya–Watson estimator with the singular kernel K(u) = ‖u‖^−A on the unit ball, at bandwidth H.
type Estimator struct {
	A, H float64
}

// Kernel returns K_h at a point whose norm is r. It is +Inf at r = 0 when A > 0.
func (s Estimator) Kernel(r float64) float64 {
	if r > s.H {
		return 0
	}
	return math.Pow(r/s.H, -s.A)
}

// Weights returns the weight of each design point, given its distance from the point of evaluation.
// All are zero when the ball is empty. Points at distance zero share all the weight.
func (s Estimator) Weights(distances []float64) []float64 {
	weights := make([]float64, len(distances))
	if len(distances) == 0 {
		return weights
	}
	nearest := slices.Min(distances)
	if nearest > s.H {
		return weights
	}
	for i, r := range distances {
		switch {
		case r == nearest:
			weights[i] = 1
		case r <= s.H:
			// Relative to the nearest point the kernel cannot overflow.
			weights[i] = math.Pow(nearest/r, s.A)
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}

// Estimate returns the estimator's value from the design points' distances and labels, and 0 when the ball is empty.
func (s Estimator) Estimate(distances, labels []float64) float64 {
	return floats.Dot(s.Weights(distances), labels)
}
