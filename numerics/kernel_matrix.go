package numerics

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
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
	return Entrywise(Cosines(x), func(t float64) float64 { return a.Series(d, coefficients, t) })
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
