package appendixb

import (
	"math"

	"github.com/lemmacheck/lemmacheck/numerics"
)

// Each function of d in this file tends to a positive constant, and follows a quantity's way to its final order.
// A wrong one would make a rate coarse or undecided. One that grew would weaken it, which a test rules out.

// overSamples is d^ℓ/n.
func (q proofSequence) overSamples(d int) float64 {
	return math.Pow(float64(d), float64(q.Ell)) / q.Samples(d)
}

// lowShare is B_{≤ℓ−1}/n, without the constant feature, whose length does not vary.
func (q proofSequence) lowShare(d int) float64 {
	return (q.Domain.DimUpTo(d, q.Ell-1) - 1) / q.Samples(d)
}

// edgeOfL is about ‖L‖ at the ridge λ, as if Y were Gaussian and independent of A. The least eigenvalue of YᵀA⁻¹Y/n then
// lies at the greatest value of x(m) = Tr (A + rm)⁻¹/n − 1/m, where r = B_{≤ℓ−1}/n, plus the shift of Tracy and Widom.
func (q proofSequence) edgeOfL(d int, lambda float64) float64 {
	s, xi := q.compactSpectrum(d)
	n, r := q.Samples(d), q.lowShare(d)
	x := func(m float64) float64 {
		return 1/(n*numerics.RidgeModel{Lambda: lambda + r*m}.EquivalentOn(n, s.mu[q.Ell:], xi[q.Ell:]).Kappa) - 1/m
	}
	// The search is in log m, and ends at its top if r = 0.
	const step = 0.01
	m := math.Exp(leastAt(func(logM float64) float64 { return -x(math.Exp(logM)) }, -5, 25))
	least := x(m)
	if r > 0 {
		halfSecond := (x(m*(1+step)) - 2*least + x(m*(1-step))) / (2 * m * m * step * step)
		least += tracyWidomMean * math.Cbrt(halfSecond/(r*n*r*n))
	}
	return 1 / (least + 1/(n*xi[q.Ell-1]))
}

func (q proofSequence) squaredEdgeOfL(d int) float64 { return math.Pow(q.edgeOfL(d, q.lambda), 2) }

// slopeOfEdgeOfL is about the norm of LYᵀA⁻²YL/n, which is the derivative of L in λ.
func (q proofSequence) slopeOfEdgeOfL(d int) float64 {
	const step = 0.01
	return (q.edgeOfL(d, q.lambda+step) - q.edgeOfL(d, q.lambda)) / step
}

// transientOfTop is that of the squared norm of the top degrees over n², which mirror YYᵀ with weights of order 1/B_{≤ℓ}.
func (q proofSequence) transientOfTop(d int) float64 {
	_, edge := numerics.MarchenkoPastur{Psi: q.lowShare(d)}.Edges()
	return math.Pow(edge*math.Pow(float64(d), float64(q.Ell))/q.Domain.DimUpTo(d, q.Ell), 2)
}

// transientOfT41 is d^ℓ times the variance that unit noise gives one coefficient of degree ℓ−1.
func (q proofSequence) transientOfT41(d int) float64 {
	return q.equivalent(func(s *proofSetting, e numerics.RidgeEquivalent) float64 {
		return q.overSamples(d) * math.Pow(1-equivalentShrinkage(s, e), 2) / (1 - e.Upsilon)
	})(d)
}
