// Package law describes the laws of a random number: how to draw from each, its tails, its moments and its extremes.
package law

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// Traits are what a law is in every arithmetic. The checker reads no more than these.
type Traits struct {
	// Name and Parameters are as a user types them.
	Name, Parameters string
	// Manual is what the manual says beside those, if anything.
	Manual string
	// OverItsFunction says that after -> the name means the law, although a function has it too.
	OverItsFunction bool
	// Counts says that the first parameter is a whole number.
	Counts bool
	// OnlyAsLimit marks a law that cannot be drawn from.
	OnlyAsLimit bool
	// Atoms estimates, from the first parameter, over how many values a mean is summed. It is nil for a law with a density.
	Atoms func(a float64) float64
	// TwoValues are those of a law that has no more, the lower first.
	TwoValues []int
	// HeavyTails says that it may lack one of the first four moments.
	HeavyTails bool
	// Gaussian says that weighted sums and sample variances have known laws too.
	Gaussian bool
	// Sum is the law of the sum of n draws, if that is known. For two values it is that of the count of the higher one.
	Sum *Sum
	// DrawCost is the nominal nanoseconds of a draw, where that is well above a uniform one's.
	DrawCost float64
}

// A Sum is a draw from another law, over a divisor.
type Sum struct {
	Law        string
	Parameters []Monomial
	Over       *Monomial
}

// A Monomial is a factor, times the number of draws and the parameters that are marked.
type Monomial struct {
	Factor  float64
	N, A, B bool
}

// A Family is a law with up to two parameters, a and b. Its formulas work in the arithmetic of T.
// What is nil is not known, and a claim that needs it is sampled.
type Family[T any] struct {
	Traits
	Valid func(a, b float64) bool
	Fill  func(rng *rand.Rand, a, b float64, out []float64)
	At    func(a, b float64) Distribution
	// Profile gives the first four moments. A law with heavy tails gets only a centre and a scale.
	Profile func(a, b T) Profile[T]
	// Ratio is the mass of the atom with index k + 1 over that of the one with index k, for a law with finitely many.
	Ratio func(a, b, k T) T
	// Points and Masses take the place of Ratio in a law that lists them.
	Points, Masses []T
	// Extreme is the point that has the small probability q beyond it, on the side of that sign. Its error is within a
	// constant multiple of the second result. That constant depends on the parameters, unless they only shift and scale.
	Extreme func(a, b, q T, sign int) (point, within T)
	// Affine gives the shift and the scale that take a standard law to this one, if the parameters do no more than that.
	Affine func(a, b T) (standard Distribution, origin, unit T)
	// Moving is, for any other law, the point of the score z when the parameters change with a size that tends to infinity.
	// It reports false if they go where no limit is known.
	Moving func(at Infinity[T], a, b T, z float64) (T, bool)
}

// Infinity is an arithmetic of functions of a size that tends to infinity.
type Infinity[T any] interface {
	// Tends returns the limit of x, which may be infinite.
	Tends(x T) float64
	// Bounded returns a function of which nothing is known but that it is bounded.
	Bounded() T
}

// A Profile is a law as far as a polynomial of degree 4 can tell.
type Profile[T any] struct{ Mean, SD, Skewness, Kurtosis T }

func families[T any](al *arith.Algebra[T]) []Family[T] {
	return append(continuous(al), discrete(al)...)
}

// All holds the traits of the language's laws of numbers.
var All = func() (traits []Traits) {
	for _, family := range families(arith.Float64) {
		traits = append(traits, family.Traits)
	}
	return traits
}()

// Of returns the family of that name, which must be in [All].
func Of[T any](al *arith.Algebra[T], name string) Family[T] {
	all := families(al)
	return all[slices.IndexFunc(all, func(family Family[T]) bool { return family.Name == name })]
}

// slowDraw is the cost of a law that is drawn by rejection.
const slowDraw = 100

// byCentralLimit is the point of the score z in a sum of independent terms. Once its variance grows, it is normal up
// to a bounded error.
func byCentralLimit[T any](al *arith.Algebra[T], at Infinity[T], p Profile[T], z float64) (x T, grows bool) {
	if !math.IsInf(at.Tends(p.SD), 1) {
		return x, false
	}
	return al.Add(al.Add(p.Mean, al.Mul(p.SD, al.Float(z))), at.Bounded()), true
}

func positive(a, _ float64) bool { return a > 0 && a < math.Inf(1) }

func bothPositive(a, b float64) bool { return positive(a, 0) && positive(b, 0) }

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
