package maintext

import (
	"math"
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

var betweenLevelsHypotheses = []string{models.UniformCovariates, models.BetweenLevels, models.Assumption1a, models.Assumption1b, models.Assumption1c, models.RidgeAndNoise}

// drawBetweenLevels keeps κ clear of the integers, near which the limit is approached arbitrarily slowly.
func drawBetweenLevels(c *oracles.Case, levels ...int) models.Regime {
	r := models.Regime{Domain: generators.Domain(c), Ell: c.Each("ell", levels...), Psi: c.LogReal("psi", 0.25, 1)}
	return r.Raised(c, 0.4, 0.6)
}

var staircase = oracles.Claim{
	ID:         "m22/eq-4",
	Title:      "Between two levels, ridge regression learns exactly the degrees up to ⌊κ⌋",
	Where:      "Section 1.1.2, eq 4",
	Statement:  `$R_{\mathrm{test}} → ‖P_{>ℓ} f‖^2$ in probability.`,
	Hypotheses: betweenLevelsHypotheses,
	Note:       `The risk is averaged over targets with given norms on each degree. On the sphere that is the expected risk of any one of them.`,
	Uses:       []string{"m22/eq-13"},
	Quantity:   `the test error $R_{\mathrm{test}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawBetweenLevels(c, 0, 1, 2).With(c, generators.Kernel)
		return s.TestError(s.Ladder(price.TestError), s.F2Above())
	}).Weighing(2),
}

var shrinkage = oracles.Claim{
	ID:    "m22/eq-9",
	Title: "Between two levels, ridge regression shrinks each eigenfunction's coefficient",
	Where: "Section 2, eq 9",
	Statement: `The solution keeps the fraction $s = ξ/(ξ + λ_{\mathrm{eff}}/n)$ of a coefficient whose eigenvalue is $ξ$, where ` +
		`$λ_{\mathrm{eff}} = λ + μ_{>ℓ}$. That is, $n ξ (1−s)/s → λ_{\mathrm{eff}}$.`,
	Hypotheses: betweenLevelsHypotheses,
	Note: `The source says "≈" and leaves $λ_{\mathrm{eff}}$ unnamed; it is the ridge of eq 13. The fraction is averaged over a degree, ` +
		`$s = ξ_k \mathrm{Tr}((H + λI)^{−1} Q_k)$, for the last degree that is learned and the first that is not.`,
	Uses:     []string{"m22/eq-13"},
	Quantity: `$n ξ (1−s)/s$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawBetweenLevels(c, 1, 2).With(c, generators.Kernel)
		k := s.Ell + c.Each("above", 0, 1)
		return oracles.Sequence{
			Ladder: s.Ladder(func(n int) float64 { return price.Inverse(n) + 2*price.Gram(n) }),
			Trial: func(d int, rng *rand.Rand) float64 {
				x, xi := s.Design(rng, d), s.Kernel.Mu(s.Domain, d)[k]/s.Domain.Dim(d, k)
				h := numerics.PolynomialGram(x, s.Kernel.Monomials(s.Domain, d))
				kept := xi * numerics.TraceProduct(numerics.InversePD(numerics.ShiftDiagonal(h, s.Lambda)), s.Domain.GegenbauerMatrix(x, k))
				return s.Samples(d) * xi * (1 - kept) / kept
			},
			Bridge: func(d int) float64 { return s.Samples(d) * s.Equivalent(d).Kappa },
			Limit:  s.Lambda + s.MuAbove(),
		}
	}).Weighing(2),
}

func drawZeta(c *oracles.Case) float64 { return c.LogReal("zeta", 1e-4, 1e3) }

var biasMonotone = oracles.Claim{
	ID:         "m22/bias-monotone",
	Title:      "The bias falls with the sample size",
	Where:      "Section 1.1.2",
	Statement:  `$B(ψ + s, ζ) ≤ B(ψ, ζ)$.`,
	Hypotheses: []string{`$ψ, s, ζ > 0$.`},
	Check: oracles.Inequality(func(c *oracles.Case) (later, earlier float64) {
		law, zeta := models.DrawLaw(c), drawZeta(c)
		return numerics.MarchenkoPastur{Psi: law.Psi + c.LogReal("s", 1e-6, 100)}.Bias(zeta), law.Bias(zeta)
	}),
}

// variancePeaksAt states that no ψ has a larger variance than peak(ζ).
func variancePeaksAt(peak func(zeta float64) float64) func(*oracles.Case) (elsewhere, atPeak float64) {
	return func(c *oracles.Case) (elsewhere, atPeak float64) {
		law, zeta := models.DrawLaw(c), drawZeta(c)
		return law.Variance(zeta), numerics.MarchenkoPastur{Psi: peak(zeta)}.Variance(zeta)
	}
}

var variancePeak = oracles.Claim{
	ID:         "m22/variance-peak",
	Title:      "The variance peaks at ψ = 1",
	Where:      "Section 1.1.2",
	Statement:  `$V(ψ, ζ) ≤ V(1, ζ)$.`,
	Hypotheses: []string{`$ψ, ζ > 0$.`},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The peak is at $ψ = 1 + ζ$. It reaches 1 only as $ζ → 0$, and the kernel's own ridge keeps $ζ$ positive.`,
		Confirmation: `Closed form, checked with sympy: $2V + 1 = (1+ψ+ζ)/\sqrt{(1+ψ+ζ)^2 − 4ψ}$, so $V(1,1) = 0.1708$ and $V(2,1) = 0.2071$.`,
		Repair:       `Say "a peak at $ψ = 1 + ζ_ℓ$".`,
		Consequence:  `None: Theorem 3 is unaffected, and the double descent remains.`,
	},
	Check: oracles.Inequality(variancePeaksAt(func(float64) float64 { return 1 })),
}

var variancePeakCorrected = variancePeak.Corrected(`$V(ψ, ζ) ≤ V(1 + ζ, ζ)$.`, oracles.Inequality(variancePeaksAt(func(zeta float64) float64 { return 1 + zeta })))

var variancePeakHeight = oracles.Claim{
	ID:         "m22/variance-peak-height",
	Title:      "The peak of the variance rises as the regularisation falls",
	Where:      "Section 1.1.2",
	Statement:  `$\max_ψ V(ψ, ζ + s) ≤ \max_ψ V(ψ, ζ)$.`,
	Hypotheses: []string{`$ζ, s > 0$.`},
	Uses:       []string{"m22/variance-peak/corrected"},
	Check: oracles.Inequality(func(c *oracles.Case) (lower, higher float64) {
		height := func(zeta float64) float64 { return numerics.MarchenkoPastur{Psi: 1 + zeta}.Variance(zeta) }
		zeta := drawZeta(c)
		return height(zeta + c.LogReal("s", 1e-8, 100)), height(zeta)
	}),
}

const smallZetaOrSNR = `$ζ$ or the SNR is small: $4 ζ \mathrm{SNR} (1 + \mathrm{SNR}) ≤ 1$.`

var doubleDescent = oracles.Claim{
	ID:         "m22/double-descent",
	Title:      "The risk has a peak when the regularisation or the signal is small",
	Where:      "Section 1.1.2; Section 4.1",
	Statement:  `$\mathrm{SNR} · B(ψ,ζ) + V(ψ,ζ)$ is higher at $ψ = 1 + ζ$ than as $ψ → 0$ and as $ψ → ∞$.`,
	Hypotheses: []string{smallZetaOrSNR},
	Note:       `The source says "sufficiently small". The hypothesis gives that a value: it makes the peak of $V$ alone exceed the SNR.`,
	Uses:       []string{"m22/variance-peak/corrected"},
	Check: oracles.Inequality(func(c *oracles.Case) (ends, peak float64) {
		snr, zeta := c.LogReal("snr", 1e-3, 100), drawZeta(c)
		c.Assume(smallZetaOrSNR, 4*zeta*snr*(1+snr) <= 1)
		risk := func(psi float64) float64 {
			law := numerics.MarchenkoPastur{Psi: psi}
			return snr*law.Bias(zeta) + law.Variance(zeta)
		}
		return math.Max(risk(1e-12), risk(1e12)), risk(1 + zeta)
	}),
}
