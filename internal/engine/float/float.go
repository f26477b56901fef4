// Package float has the sizes of rounding in float64, and a few statistics of a list of numbers.
package float

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
)

const (
	Epsilon = 0x1p-52
	// RoundingRatio is how many times its rounding error a gap must be to count, as in LAPACK's residual tests.
	RoundingRatio = 4096
)

// RoundingFloor is the allowance of a case in which nothing cancels.
func RoundingFloor(scale float64) float64 { return RoundingRatio * Epsilon * scale }

// Largest is the greatest absolute value. It is on the path of every case, and five times faster than floats.Norm.
func Largest(xs []float64) (greatest float64) {
	for _, x := range xs {
		greatest = max(greatest, math.Abs(x))
	}
	return greatest
}

func Distance(xs, ys []float64) float64 { return floats.Distance(xs, ys, math.Inf(1)) }
func AllFinite(xs []float64) bool {
	for _, x := range xs {
		if math.IsNaN(x - x) {
			return false
		}
	}
	return true
}
func RoundTo(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64) // it reads what it wrote
	return rounded
}
func Quantile(xs []float64, p float64) float64 {
	sorted := slices.Sorted(slices.Values(xs))
	return sorted[min(int(p*float64(len(sorted))), len(sorted)-1)]
}

func Square(x float64) float64 { return x * x }

func Median(xs []float64) float64 { return Quantile(xs, 0.5) }

func UpperQuartile(xs []float64) float64 { return Quantile(xs, 0.75) }
