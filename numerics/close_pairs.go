package numerics

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// RidgeErrors are the test error, the mean squared residual and the squared RKHS norm of a ridge regression.
type RidgeErrors struct{ Test, Train, Norm float64 }

// Refined is [RidgeModel.Equivalent] for distinct points, with its first correction at finite d: some pairs of them
// are closer than Gaussian features would be. That vanishes as d grows, and is left out beyond largestRefined dimensions.
//
// With F = E log det(H + λI), and ∂ the derivative as the labels' covariance is added to H + λI,
//
//	E yᵀ(H + λI)⁻¹y = ∂F,   E ‖(H + λI)⁻¹y‖² = −∂ dF/dλ,   test error + σ² = ∂(λ + Σ μ_k − Σ ξ_k·μ_k·dF/dμ_k).
//
// So each correction is a derivative of that of F.
func (m RidgeModel) Refined(n float64) RidgeErrors {
	const largestRefined, step = 1000, 1e-4
	e := m.Equivalent(n)
	if m.D > largestRefined {
		return RidgeErrors{e.Test, e.Train, e.Norm}
	}
	mu, rule := m.Kernel.Mu(m.Domain, m.D), m.Domain.CosineRule(m.D, 4*monomialDegree)
	mu = append(mu, make([]float64, max(0, len(m.Energy)-len(mu)))...)
	// Each step is small beside the ridge n·κ that the points see.
	byRidge := step * n * e.Kappa
	byLabels, byKernel := byRidge/(floats.Sum(m.Energy)+m.Noise), step/e.Kappa
	correction := func(labels, ridge, kernel float64) float64 {
		moved := make([]float64, len(mu))
		for k := range moved {
			moved[k] = mu[k] + labels*AtDegree(m.Energy, k)
		}
		for k, xi := range m.Domain.Xi(m.D, moved) {
			moved[k] /= 1 + kernel*xi
		}
		return m.closePairs(rule, n, m.Lambda+ridge+labels*m.Noise, moved)
	}
	fitAt := func(ridge, kernel float64) float64 {
		return (correction(byLabels, ridge, kernel) - correction(0, ridge, kernel)) / byLabels
	}
	fit := fitAt(0, 0)
	squares, test := (fit-fitAt(byRidge, 0))/byRidge, (fitAt(0, byKernel)-fit)/byKernel
	return RidgeErrors{e.Test + test, e.Train + m.Lambda*m.Lambda*squares/n, e.Norm + fit - m.Lambda*squares}
}

// closePairs is what pairs of points add to E log det(H + λI) beyond its deterministic equivalent. Given the other
// points, two labels at the cosine t have the correlation ρ(t) = Σ μ_k·Q_k(t)/(n·(ξ_k + κ)), and add log(1 − ρ²), of
// which the equivalent has −ρ² already.
func (m RidgeModel) closePairs(cosines Rule, n, lambda float64, mu []float64) float64 {
	xi := m.Domain.Xi(m.D, mu)
	kappa, weights := effectiveRidge(n, lambda, mu, xi), make([]float64, len(mu))
	for k := range weights {
		weights[k] = mu[k] / (n * (xi[k] + kappa))
	}
	var second, beyond float64
	for i, t := range cosines.Nodes {
		square := math.Pow(m.Domain.Series(m.D, weights, t), 2)
		second += cosines.Weights[i] * square
		if t < 1 {
			beyond += cosines.Weights[i] * (math.Log1p(-square) + square)
		} else {
			beyond += cosines.Weights[i] * square
		}
	}
	// Gaussian features have E ρ⁴ = 3(Υ/n)² too, and add log(1 − Υ)/2 in all. Points of a fixed norm add Υ.
	upsilon := n * second
	return n*n/2*beyond + 3*upsilon*upsilon/4 + math.Log1p(-upsilon)/2 + upsilon
}
