package stat

import (
	"cmp"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// Kolmogorov is the largest distance between the two distribution functions, allowing each point its rounding
// error, so that an atom of the law is not missed by points a hair to its side.
func Kolmogorov(points []float64, cdf func(float64) float64) float64 {
	sorted, n := slices.Sorted(slices.Values(points)), float64(len(points))
	blur, worst := math.Sqrt(float.Epsilon)*cmp.Or(float.Largest(points), 1), 0.0
	for i, x := range sorted {
		worst = max(worst, float64(i+1)/n-cdf(x+blur), cdf(x-blur)-float64(i)/n)
	}
	if worst > 1+math.Sqrt(float.Epsilon) {
		panic("the distribution function leaves the range from 0 to 1")
	}
	return worst
}
