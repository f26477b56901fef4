// Package law describes the laws of a random number: how to draw from each, its tails, its moments and its extremes.
package law

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
)

// A Family is a law with up to two parameters, a and b. Its formulas work in the arithmetic of T.
type Family[T any] struct {
	Valid func(a, b float64) bool
	// Fill is nil for a law that is only ever a limit.
	Fill func(rng *rand.Rand, a, b float64, out []float64)
	At   func(a, b float64) Distribution
	// Profile gives the first four moments. Student's law, which may have none, gets only a centre and a scale.
	Profile func(a, b T) Profile[T]
	// Ratio is the mass of the atom with index k + 1 over that of the one with index k, for a law with finitely many.
	Ratio func(a, b, k T) T
	// Extreme is the point that has the small probability q beyond it, on the side of that sign. Its error is within a
	// constant multiple of the second result.
	Extreme func(a, b, q T, sign int) (point, within T)
}

// A Profile is a law as far as a polynomial of degree 4 can tell.
type Profile[T any] struct{ Mean, SD, Skewness, Kurtosis T }

// Of returns the family of that name, which must be one of the language's laws of numbers.
func Of[T any](al *arith.Algebra[T], name string) Family[T] {
	return map[string]func(*arith.Algebra[T]) Family[T]{
		"normal": normal[T], "uniform": uniform[T], "bernoulli": bernoulli[T], "rademacher": rademacher[T], "exponential": exponential[T],
		"binomial": binomial[T], "poisson": poisson[T], "chisq": chiSquared[T], "student": student[T], "marchenko_pastur": marchenkoPastur[T],
	}[name](al)
}

func positive(a, _ float64) bool { return a > 0 && a < math.Inf(1) }

func notNegative(a, _ float64) bool { return a >= 0 && a < math.Inf(1) }

func fillFrom(d distuv.Rander, out []float64) {
	for i := range out {
		out[i] = d.Rand()
	}
}

// fromCumulants takes the mean, the variance, and the third and fourth cumulants as multiples of the variance.
func fromCumulants[T any](al *arith.Algebra[T], mean, variance, third, fourth T) Profile[T] {
	if al.Sign(variance) <= 0 {
		return Profile[T]{Mean: mean}
	}
	sd := al.Sqrt(variance)
	return Profile[T]{mean, sd, al.Quo(third, sd), al.Add(al.Int(3), al.Quo(fourth, variance))}
}
