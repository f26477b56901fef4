package oracles

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// A Spectrum is a random set of points whose empirical distribution is claimed to converge to a law.
type Spectrum struct {
	Ladder
	// Sample returns the points of one trial. Their number must grow with the size.
	Sample func(size int, rng *rand.Rand) []float64
	// CDF is the distribution function of the claimed law. If it is nil, only the transforms are compared.
	CDF func(x float64) float64
	// Transforms are compared besides the Kolmogorov distance, and are much sharper. The first sets the resolution.
	Transforms []Transform
}

// A Transform is the mean of a bounded continuous function F, which is claimed to tend to Limit.
type Transform struct {
	Part
	F func(x float64) float64
}

// LimitInLaw checks a [Spectrum] by transform and by distance.
func LimitInLaw(spectrum func(c *Case) Spectrum) Check {
	return newCheck(KindLimit, Extrapolated, jointLimits(func(c *Case) Sequences {
		s := spectrum(c)
		var parts []Part
		for _, transform := range s.Transforms {
			parts = append(parts, transform.Part)
		}
		if s.Expansion != nil {
			return Sequences{Ladder: s.Ladder}
		}
		if s.CDF != nil {
			parts = append(parts, Part{Name: "Kolmogorov distance"})
		}
		return Sequences{Ladder: s.Ladder, Parts: parts, Trial: func(size int, rng *rand.Rand) []float64 {
			points, values := s.Sample(size, rng), make([]float64, len(parts))
			for k, transform := range s.Transforms {
				for _, x := range points {
					values[k] += transform.F(x) / float64(len(points))
				}
			}
			if s.CDF != nil {
				values[len(values)-1] = kolmogorov(points, s.CDF)
			}
			return values
		}}
	}))
}

// kolmogorov is the largest distance between the two distribution functions, allowing each point its rounding
// error, so that an atom of the law is not missed by points a hair to its side.
func kolmogorov(points []float64, cdf func(float64) float64) float64 {
	sorted, n := slices.Sorted(slices.Values(points)), float64(len(points))
	blur, worst := math.Sqrt(epsilon)*cmp.Or(largest(points), 1), 0.0
	for i, x := range sorted {
		worst = max(worst, float64(i+1)/n-cdf(x+blur), cdf(x-blur)-float64(i)/n)
	}
	if worst > 1+math.Sqrt(epsilon) {
		panic("the distribution function leaves the range from 0 to 1")
	}
	return worst
}
