package generators

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/class"
	members "github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Laws is a class of laws of a number. What is nil asks for nothing: write new(0.0) for a mean of 0.
type Laws struct {
	Mean, Variance *float64
	// Low and High are the ends of the support.
	Low, High *float64
	// SubGaussian is an s with E exp(t(x − Ex)) ≤ exp(s²t²/2) for all t.
	SubGaussian *float64
	// Symmetric is about the mean.
	Symmetric bool
}

// Atoms are a law with Masses at a few Points, which ascend. A counterexample shows them.
type Atoms struct{ Points, Masses []float64 }

// AnyLaw draws a member of a class. The extremal ones have few atoms. An empty class discards the case.
func AnyLaw(c *oracles.Case, name string, laws Laws) Atoms {
	defer members.LeaveUndefined(c)
	l := class.Laws[float64]{
		Mean: laws.Mean, Variance: laws.Variance, SubGaussian: laws.SubGaussian, Support: members.Ends[float64]{laws.Low, laws.High},
		Symmetric: laws.Symmetric, Moderate: isSampled(c), Selection: class.WithAtoms,
	}.Draw(member(c, name))
	showInWords(c, name, class.LawInWords, l.Table(arith.Float64))
	return Atoms{l.Points, l.Masses}
}

// Mean returns the expectation of a function.
func (l Atoms) Mean(of func(x float64) float64) float64 {
	return floats.Dot(l.Masses, arith.Map(arith.Column(l.Points), of).Data)
}

// Rand draws a number.
func (l Atoms) Rand(rng *rand.Rand) float64 {
	left := rng.Float64()
	for i, mass := range l.Masses {
		if left -= mass; left < 0 {
			return l.Points[i]
		}
	}
	return l.Points[len(l.Points)-1]
}

// Covariance draws an n×n symmetric matrix with its spectrum from low to high, and often at those ends.
func Covariance(c *oracles.Case, name string, n int, low, high float64) *mat.SymDense {
	return shownAsSymmetric(c, name, class.Covariance(members.InFloat64(c, name, n, n), low, high))
}

// Covariances draws a [Covariance] for every order, for a ladder. Their spectra have one shape.
func Covariances(c *oracles.Case, name string, low, high float64) func(n int) *mat.SymDense {
	s := class.Spectra(member(c, name), low, high)
	showInWords(c, name, class.SpectrumInWords, s.Table())
	return func(n int) *mat.SymDense {
		a := arith.NewMatrix[float64](n, n)
		s.Fill(a)
		return mat.NewSymDense(n, a.Data)
	}
}
