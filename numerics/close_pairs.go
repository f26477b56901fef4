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
	const largestRefined = 1000
	e := m.Equivalent(n)
	if m.D > largestRefined {
		return RidgeErrors{e.Test, e.Train, e.Norm}
	}
	rule := m.Domain.CosineRule(m.D, 4*monomialDegree)
	correction := m.differentiate(n, func(weights []float64) []float64 {
		return []float64{m.closePairs(rule, n, weights)}
	})[0]
	return RidgeErrors{e.Test + correction.Test, e.Train + correction.Train, e.Norm + correction.Norm}
}

// differentiate turns some terms of F into what each adds to the errors. They are functions of the Gegenbauer series of
// ρ(t) = Σ μ_k·Q_k(t)/(n·(ξ_k + κ)), the correlation of two labels at the cosine t given the other points.
func (m RidgeModel) differentiate(n float64, terms func(correlation []float64) []float64) []RidgeErrors {
	const step = 1e-4
	kappa, mu := m.Equivalent(n).Kappa, m.Kernel.Mu(m.Domain, m.D)
	mu = append(mu, make([]float64, max(0, len(m.Energy)-len(mu)))...)
	// Each step is small beside the ridge n·κ that the points see.
	byRidge := step * n * kappa
	byLabels, byKernel := byRidge/(floats.Sum(m.Energy)+m.Noise), step/kappa
	termsAt := func(labels, ridge, kernel float64) []float64 {
		moved := make([]float64, len(mu))
		for k := range moved {
			moved[k] = mu[k] + labels*AtDegree(m.Energy, k)
		}
		for k, xi := range m.Domain.Xi(m.D, moved) {
			moved[k] /= 1 + kernel*xi
		}
		xi := m.Domain.Xi(m.D, moved)
		kappa := effectiveRidge(n, m.Lambda+ridge+labels*m.Noise, moved, xi)
		for k := range moved {
			moved[k] /= n * (xi[k] + kappa)
		}
		return terms(moved)
	}
	fitsAt := func(ridge, kernel float64) []float64 {
		fits := termsAt(byLabels, ridge, kernel)
		floats.Sub(fits, termsAt(0, ridge, kernel))
		floats.Scale(1/byLabels, fits)
		return fits
	}
	fits, withRidge, withKernel := fitsAt(0, 0), fitsAt(byRidge, 0), fitsAt(0, byKernel)
	errors := make([]RidgeErrors, len(fits))
	for i, fit := range fits {
		squares := (fit - withRidge[i]) / byRidge
		errors[i] = RidgeErrors{(withKernel[i] - fit) / byKernel, m.Lambda * m.Lambda * squares / n, fit - m.Lambda*squares}
	}
	return errors
}

// closePairs is what pairs of points add to E log det(H + λI) beyond its deterministic equivalent. Each adds
// log(1 − ρ²), of which the equivalent has −ρ² already.
func (m RidgeModel) closePairs(cosines Rule, n float64, weights []float64) float64 {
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
