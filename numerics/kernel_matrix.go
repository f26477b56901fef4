package numerics

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// monomialDegree is the highest degree at which a Gegenbauer series is turned into monomials.
// Their coefficients grow like 2.4^k, and cancel.
const monomialDegree = 20

// Design draws n independent rows, uniform on A_d.
func (a Domain) Design(rng *rand.Rand, n, d int) *mat.Dense {
	if a == Hypercube {
		return HypercubeDesign(rng, n, d)
	}
	return SphereDesign(rng, n, d)
}

// GegenbauerMatrix returns Q_k = (Q_k(⟨x_i,x_j⟩)) over the rows of a design.
func (a Domain) GegenbauerMatrix(x *mat.Dense, k int) *mat.SymDense {
	return a.SeriesMatrix(x, OnlyDegree(k, 1))
}

// SeriesMatrix returns Σ_k coefficients[k]·Q_k over the rows of a design.
func (a Domain) SeriesMatrix(x *mat.Dense, coefficients []float64) *mat.SymDense {
	_, d := x.Dims()
	if len(coefficients) <= monomialDegree/2 {
		return PolynomialGram(x, a.SeriesMonomials(d, coefficients))
	}
	cosines := Cosines(x)
	a.seriesTo(cosines, cosines, d, coefficients)
	return cosines
}

// SeriesAt is [Domain.SeriesMatrix] for a design in d dimensions whose [Cosines] are at hand.
func (a Domain) SeriesAt(cosines *mat.SymDense, d int, coefficients []float64) *mat.SymDense {
	series := mat.NewSymDense(cosines.SymmetricDim(), nil)
	a.seriesTo(series, cosines, d, coefficients)
	return series
}

func (a Domain) seriesTo(dst, cosines *mat.SymDense, d int, coefficients []float64) {
	to, from := dst.RawSymmetric(), cosines.RawSymmetric()
	if a == Sphere && len(coefficients) <= monomialDegree/2 {
		fast.Polynomial(to, from, a.SeriesMonomials(d, coefficients))
		return
	}
	// The hypercube has only d+1 cosines.
	known, half := slices.Repeat([]float64{math.NaN()}, d+1), float64(d)/2
	for i := range from.N {
		row := to.Data[i*to.Stride+i : i*to.Stride+to.N]
		for j, t := range from.Data[i*from.Stride+i : i*from.Stride+from.N] {
			if a == Sphere {
				row[j] = a.Series(d, coefficients, t)
				continue
			}
			flips := int(half*(1-t) + 0.5)
			if math.IsNaN(known[flips]) {
				known[flips] = a.Series(d, coefficients, 1-float64(flips)/half)
			}
			row[j] = known[flips]
		}
	}
}

// Matrix returns the kernel matrix H = (h_d(⟨x_i,x_j⟩/d)) over the rows of a design.
func (h Kernel) Matrix(a Domain, x *mat.Dense) *mat.SymDense {
	switch {
	case h.closedForm != nil:
		return Entrywise(Cosines(x), h.closedForm)
	case h.gegenbauer:
		return a.SeriesMatrix(x, h.coefficients)
	}
	return PolynomialGram(x, h.coefficients)
}

// Monomials returns the coefficients of 1, t, t², … in h_d(t).
func (h Kernel) Monomials(a Domain, d int) []float64 {
	if h.gegenbauer {
		return a.SeriesMonomials(d, h.coefficients)
	}
	return h.MuLimit()
}
