package models

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Spectrum draws the eigenvalues of Q_ℓ.
func (r Regime) Spectrum(d int, rng *rand.Rand) []float64 {
	return numerics.Eigenvalues(r.Domain.GegenbauerMatrix(r.Design(rng, d), r.Ell))
}

// Resolvent is the finite-d equivalent of ridge regression with the kernel Q_ℓ and the ridge ζ, whose
// labels have the covariance signal·Q_ℓ + noise·I. It bridges the traces of R = (Q_ℓ + ζI)⁻¹.
func (r Regime) Resolvent(d int, zeta, signal, noise float64) numerics.RidgeEquivalent {
	return numerics.RidgeModel{
		Domain: r.Domain, D: d, Kernel: numerics.GegenbauerKernel(numerics.OnlyDegree(r.Ell, 1)...),
		Energy: numerics.OnlyDegree(r.Ell, signal), Noise: noise, Lambda: zeta,
	}.Equivalent(r.Samples(d))
}

// normalisedTrace is the bridge of Tr(R)/n.
func (r Regime) normalisedTrace(d int, zeta float64) float64 {
	return 1 / (r.Samples(d) * r.Resolvent(d, zeta, 0, 0).Kappa)
}

// TendsTo is the spectrum of Q_ℓ along the ladder, with the law claimed for it.
func (r Regime) TendsTo(law numerics.MarchenkoPastur) oracles.Spectrum {
	stieltjes := func(name string, zeta float64) oracles.Transform {
		return oracles.Transform{
			Part: oracles.Part{Name: name, Limit: law.Stieltjes(-zeta), Bridge: func(d int) float64 { return r.normalisedTrace(d, zeta) }},
			F:    func(x float64) float64 { return 1 / (x + zeta) },
		}
	}
	return oracles.Spectrum{
		Ladder: r.Balanced(r.Ladder(price.Eigenvalues)), Sample: r.Spectrum, CDF: law.CDF,
		Transforms: []oracles.Transform{stieltjes("Stieltjes transform at −1/4", 0.25), stieltjes("Stieltjes transform at −2", 2)},
	}
}

// HighDegreeRemainder is ‖H_{>ℓ} − ridge·I‖.
func (r Regime) HighDegreeRemainder(h numerics.Kernel, x *mat.Dense, ridge float64) float64 {
	_, d := x.Dims()
	high := h.Monomials(r.Domain, d)
	floats.Sub(high[:r.Ell+1], r.Domain.SeriesMonomials(d, h.Mu(r.Domain, d)[:r.Ell+1]))
	return numerics.LanczosNorm(numerics.ShiftDiagonal(numerics.PolynomialGram(x, high), -ridge))
}

// BulkEdge is the norm of μ_ℓ·Q_ℓ + μ_{>ℓ}·I, the part of H to which the remainder is added.
func (r Regime) BulkEdge(h numerics.Kernel) float64 {
	_, upper := r.Law().Edges()
	return h.MuLimit()[r.Ell]*upper + numerics.AboveDegree(h.MuLimit(), r.Ell)
}

// Spikes returns the non-zero eigenvalues of H_{≤degree} = Φ·Φᵀ in ascending order, from the smaller Φᵀ·Φ.
func (r Regime) Spikes(h numerics.Kernel, degree int, x *mat.Dense) []float64 {
	_, d := x.Dims()
	space := FeatureSpace{r.Domain, d, degree, h, h.Mu(r.Domain, d)}
	scales, gram := space.Scales(), FeatureGram(space.Basis(x))
	for i := range gram.SymmetricDim() {
		for j := range i + 1 {
			gram.SetSym(j, i, scales.At(i, i)*gram.At(j, i)*scales.At(j, j))
		}
	}
	return NonZero(numerics.Eigenvalues(gram))
}

// FeatureGram returns Yᵀ·Y.
func FeatureGram(y *mat.Dense) *mat.SymDense {
	var gram mat.SymDense
	gram.SymOuterK(1, y.T())
	return &gram
}

// NonZero drops the ascending eigenvalues that are rounding beside the largest.
func NonZero(eigenvalues []float64) []float64 {
	count := len(eigenvalues)
	first, _ := slices.BinarySearch(eigenvalues, eigenvalues[count-1]*float64(count)*0x1p-48)
	return eigenvalues[first:]
}

// SquaredRemainder is E‖H_{>ℓ} − μ_{>ℓ}·I‖² along the ladder.
func (r Regime) SquaredRemainder(h numerics.Kernel) oracles.Sequence {
	ridge := numerics.AboveDegree(h.MuLimit(), r.Ell)
	return oracles.Sequence{
		Ladder: r.OperatorNormLadder(h),
		Trial: func(d int, rng *rand.Rand) float64 {
			return math.Pow(r.HighDegreeRemainder(h, r.Design(rng, d), ridge), 2)
		},
		Scale: ridge * ridge, InMean: true,
	}
}

// SpikeTransient tends to a positive constant, and follows the least spike of H_{≤degree} on its way to its order. That spike
// is about n·ξ_degree times the least eigenvalue of YᵀY/n, at the edge of Marchenko and Pastur's law.
func (r Regime) SpikeTransient(h numerics.Kernel, degree, d int) float64 {
	n, features := r.Samples(d), r.Domain.Dim(d, degree)
	edge, _ := numerics.MarchenkoPastur{Psi: features / n}.Edges()
	order := math.Pow(float64(d), float64(r.Ell-degree)+r.Excess)
	return edge * n * h.Mu(r.Domain, d)[degree] / features / order
}
