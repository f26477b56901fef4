package m22

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// spectrum draws the eigenvalues of Q_ℓ.
func (r regime) spectrum(d int, rng *rand.Rand) []float64 {
	return numerics.Eigenvalues(r.domain.GegenbauerMatrix(r.design(rng, d), r.ell))
}

// resolvent is the finite-d equivalent of ridge regression with the kernel Q_ℓ and the ridge ζ, whose
// labels have the covariance signal·Q_ℓ + noise·I. It bridges the traces of R = (Q_ℓ + ζI)⁻¹.
func (r regime) resolvent(d int, zeta, signal, noise float64) numerics.RidgeEquivalent {
	return numerics.RidgeModel{
		Domain: r.domain, D: d, Kernel: numerics.GegenbauerKernel(numerics.OnlyDegree(r.ell, 1)...),
		Energy: numerics.OnlyDegree(r.ell, signal), Noise: noise, Lambda: zeta,
	}.Equivalent(r.samples(d))
}

// normalisedTrace is the bridge of Tr(R)/n.
func (r regime) normalisedTrace(d int, zeta float64) float64 {
	return 1 / (r.samples(d) * r.resolvent(d, zeta, 0, 0).Kappa)
}

// tendsTo is the spectrum of Q_ℓ along the ladder, with the law claimed for it.
func (r regime) tendsTo(law numerics.MarchenkoPastur) oracles.Spectrum {
	stieltjes := func(name string, zeta float64) oracles.Transform {
		return oracles.Transform{
			Part: oracles.Part{Name: name, Limit: law.Stieltjes(-zeta), Bridge: func(d int) float64 { return r.normalisedTrace(d, zeta) }},
			F:    func(x float64) float64 { return 1 / (x + zeta) },
		}
	}
	return oracles.Spectrum{
		Ladder: r.balanced(r.ladder(numerics.EigenvaluesCost)), Sample: r.spectrum, CDF: law.CDF,
		Transforms: []oracles.Transform{stieltjes("Stieltjes transform at −1/4", 0.25), stieltjes("Stieltjes transform at −2", 2)},
	}
}

var theorem2 = oracles.Claim{
	ID:         "m22/thm-2",
	Title:      "The spectrum of the Gegenbauer matrix tends to the Marchenko–Pastur law",
	Where:      "Theorem 2; Section 1.1.1",
	Statement:  `The empirical distribution of the eigenvalues of $Q_ℓ$ tends to $ν_{\mathrm{MP},ψ}$.`,
	Hypotheses: []string{uniformCovariates, levelRatio},
	Note:       `The theorem claims almost sure convergence; independent trials can show only convergence in probability.`,
	Uses:       []string{"m22/prop-1", "m22/gegenbauer-addition", "m22/eq-14"},
	Check: oracles.LimitInLaw(func(c *oracles.Case) oracles.Spectrum {
		r := drawRegime(c, 1, 2, 3)
		return r.tendsTo(r.law())
	}).Weighing(8),
}
