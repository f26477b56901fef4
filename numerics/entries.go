package numerics

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// EntryLaw is a law of mean 0 and variance 1 for the entries of a whitened covariate in dimension d,
// bounded by a multiple of d^(2/(8+M)). Sub-Gaussian laws have M = +Inf.
type EntryLaw struct {
	M       float64
	name    string
	sampler func(d int, rng *rand.Rand) func() float64
}

// String names the law.
func (law EntryLaw) String() string { return law.name }

// Sampler returns a source of independent entries for dimension d.
func (law EntryLaw) Sampler(d int, rng *rand.Rand) func() float64 { return law.sampler(d, rng) }

// GaussianEntries returns the standard normal law.
func GaussianEntries() EntryLaw {
	return EntryLaw{math.Inf(1), "Gaussian", func(_ int, rng *rand.Rand) func() float64 { return rng.NormFloat64 }}
}

// RademacherEntries returns the law of a fair sign, under which every covariate has the same norm.
func RademacherEntries() EntryLaw {
	return EntryLaw{math.Inf(1), "Rademacher", func(_ int, rng *rand.Rand) func() float64 {
		return func() float64 { return fairSign(rng) }
	}}
}

// UniformEntries returns the uniform law on [−√3, √3].
func UniformEntries() EntryLaw {
	return EntryLaw{math.Inf(1), "uniform", func(_ int, rng *rand.Rand) func() float64 {
		return func() float64 { return math.Sqrt(3) * (2*rng.Float64() - 1) }
	}}
}

// HeavyEntries returns a symmetric Lomax law with just 8 + m moments, clipped at d^(2/(8+m)) and then standardised.
func HeavyEntries(m float64) EntryLaw {
	return EntryLaw{m, fmt.Sprintf("Lomax, m = %g", m), func(d int, rng *rand.Rand) func() float64 {
		tail, bound := 8.1+m, entryBound(d, m)
		spread := math.Sqrt(2 * ((1-math.Pow(1+bound, 2-tail))/(tail-2) - (1-math.Pow(1+bound, 1-tail))/(tail-1)))
		return func() float64 { return fairSign(rng) * min(math.Exp(rng.ExpFloat64()/tail)-1, bound) / spread }
	}}
}

// SparseEntries returns the law on 0 and ±d^(2/(8+m)). It has the largest fourth moment that the bound allows.
func SparseEntries(m float64) EntryLaw {
	return EntryLaw{m, fmt.Sprintf("sparse, m = %g", m), func(d int, rng *rand.Rand) func() float64 {
		bound := entryBound(d, m)
		return func() float64 {
			if rng.Float64()*bound*bound >= 1 {
				return 0
			}
			return fairSign(rng) * bound
		}
	}}
}

func entryBound(d int, m float64) float64 { return math.Pow(float64(d), 2/(8+m)) }

func fairSign(rng *rand.Rand) float64 { return float64(rng.Uint64()&2) - 1 }
