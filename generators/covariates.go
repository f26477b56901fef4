package generators

import (
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// The families of [Entries].
const (
	Rademacher = "rademacher"
	Gaussian   = "gaussian"
	Bounded    = "uniform"
	Heavy      = "heavy"
	Sparse     = "sparse"
)

// Entries draws the law of a whitened covariate's entries. Every claim meets each of the families that it lists.
// The heavy and the sparse ones also draw "m", for 8 + m moments.
func Entries(c *oracles.Case, families ...string) numerics.EntryLaw {
	switch c.EachChoice("entries", families...) {
	case Rademacher:
		return numerics.RademacherEntries()
	case Bounded:
		return numerics.UniformEntries()
	case Heavy:
		return numerics.HeavyEntries(c.LogReal("m", 0.5, 32))
	case Sparse:
		return numerics.SparseEntries(c.LogReal("m", 0.5, 32))
	}
	return numerics.GaussianEntries()
}

// CovarianceSpectrum draws a spectrum for every dimension, with ‖Σ‖ ≤ 1 and Tr(Σ)/d clear of zero:
// flat, on two levels, or decaying at the speed "kappa".
func CovarianceSpectrum(c *oracles.Case) func(d int) []float64 {
	switch c.Choice("spectrum", "flat", "two-level", "decaying") {
	case "two-level":
		low := c.LogReal("low", 0.01, 1)
		return func(d int) []float64 { return numerics.TwoLevelSpectrum(d, low) }
	case "decaying":
		kappa := c.LogReal("kappa", 0.5, 7)
		return func(d int) []float64 { return numerics.KappaSpectrum(d, kappa) }
	}
	level := c.Real("level", 0.1, 1)
	return func(d int) []float64 { return numerics.FlatSpectrum(d, level) }
}

// CurvedKernel draws a nonlinear h that gives a positive semidefinite kernel on all of ℝ^d: exp(rate·t) or
// (offset + t)^degree. Its MuLimit lists its Taylor coefficients.
func CurvedKernel(c *oracles.Case) numerics.Kernel {
	if c.Choice("kernel", "polynomial", "exponential") == "exponential" {
		return numerics.ExponentialKernel(c.Real("rate", 0.5, 2))
	}
	return numerics.PolynomialKernel(c.Real("offset", 0.5, 2), c.Int("degree", 2, 4))
}
