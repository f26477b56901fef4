package numerics

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Covariates is the law of x = Σ^½z, where z has independent entries. It is given in the eigenbasis of Σ, which
// leaves every inner product as it is.
type Covariates struct {
	Spectrum []float64
	Entries  EntryLaw
	// Angle turns the eigenvectors j and d+1−j of Σ in their plane, away from the axes of z. At 0, Σ is diagonal.
	Angle float64
}

// FlatSpectrum returns the spectrum of level·I in dimension d.
func FlatSpectrum(d int, level float64) []float64 { return slices.Repeat([]float64{level}, d) }

// KappaSpectrum returns λ_j = (1 − ((j−1)/d)^κ)^(1/κ) for j = 1, …, d. A small κ is a fast decay.
func KappaSpectrum(d int, kappa float64) []float64 {
	spectrum := make([]float64, d)
	for j := range spectrum {
		spectrum[j] = math.Pow(1-math.Pow(float64(j)/float64(d), kappa), 1/kappa)
	}
	return spectrum
}

// TwoLevelSpectrum returns a spectrum whose first half is 1 and whose second half is low.
func TwoLevelSpectrum(d int, low float64) []float64 {
	return append(FlatSpectrum(d-d/2, 1), FlatSpectrum(d/2, low)...)
}

// D returns the dimension.
func (mu Covariates) D() int { return len(mu.Spectrum) }

// Tau returns Tr(Σ)/d.
func (mu Covariates) Tau() float64 { return floats.Sum(mu.Spectrum) / float64(mu.D()) }

// Draw returns n independent covariates as rows.
func (mu Covariates) Draw(n int, rng *rand.Rand) *mat.Dense {
	x := mat.NewDense(n, mu.D(), nil)
	entry := mu.Entries.Sampler(mu.D(), rng)
	scales := make([]float64, mu.D())
	for j, variance := range mu.Spectrum {
		scales[j] = math.Sqrt(variance)
	}
	sin, cos := math.Sincos(mu.Angle)
	for i := range n {
		row := x.RawRowView(i)
		for j := range row {
			row[j] = entry()
		}
		for j, k := 0, len(row)-1; j < k && mu.Angle != 0; j, k = j+1, k-1 {
			row[j], row[k] = cos*row[j]+sin*row[k], cos*row[k]-sin*row[j]
		}
		floats.Mul(row, scales)
	}
	return x
}
