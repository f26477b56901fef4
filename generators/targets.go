package generators

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// Target draws the input "F2": the positive squared norms F_0², …, F_degree² of a target on each degree.
func Target(c *oracles.Case, degree int) []float64 {
	return c.Reals("F2", degree+1, 0.1, 2)
}

// A Law samples a real random variable.
type Law func(rng *rand.Rand) float64

// Noise draws a law with mean 0, variance 1 and a finite fourth moment: normal, two-point, skewed, or
// Student's with five degrees of freedom, which has no fifth.
func Noise(c *oracles.Case, name string) Law {
	switch c.Choice(name, "normal", "signs", "exponential", "student") {
	case "signs":
		return func(rng *rand.Rand) float64 { return float64(2*rng.IntN(2) - 1) }
	case "exponential":
		return func(rng *rand.Rand) float64 { return rng.ExpFloat64() - 1 }
	case "student":
		return func(rng *rand.Rand) float64 {
			return distuv.StudentsT{Sigma: math.Sqrt(3.0 / 5), Nu: 5, Src: rng}.Rand()
		}
	}
	return (*rand.Rand).NormFloat64
}

// Sample returns n independent draws, each multiplied by scale.
func (law Law) Sample(rng *rand.Rand, n int, scale float64) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = scale * law(rng)
	}
	return values
}
