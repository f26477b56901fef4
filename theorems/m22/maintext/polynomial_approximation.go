package maintext

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

var linearisation = oracles.Claim{
	ID:    "m22/eq-2",
	Title: "In the linear regime a kernel matrix is close to its linearisation",
	Where: "Section 1, eq 2",
	Statement: `$‖H − (α 1 1^T + β X X^T/d + μ I)‖_{\mathrm{op}} → 0$ in probability, with $α = h(0) + h″(0)/(2d)$, $β = h′(0)$ ` +
		`and $μ = h(1) − h(0) − h′(0)$.`,
	Hypotheses: []string{models.UniformCovariates, `$n/d → ψ > 0$, and $h$ is fixed and smooth.`},
	Note:       `The source writes $β = f′(0)$, where no $f$ is defined; it is read as $h$.`,
	Quantity:   `$‖H − (α 1 1^T + β X X^T/d + μ I)‖_{\mathrm{op}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := models.DrawRegime(c, 1)
		h := generators.FixedKernel(c, 1)
		taylor := h.MuLimit()
		beta, mu := taylor[1], h.At(r.Domain, 1, 1)-taylor[0]-taylor[1]
		return oracles.Sequence{
			Ladder: r.OperatorNormLadder(h),
			Trial: func(d int, rng *rand.Rand) float64 {
				remainder := slices.Clone(taylor)
				floats.Sub(remainder[:2], []float64{taylor[0] + taylor[2]/float64(d), beta})
				return numerics.LanczosNorm(numerics.ShiftDiagonal(numerics.PolynomialGram(r.Design(rng, d), remainder), -mu))
			},
			Scale: r.BulkEdge(h), Order: 0.5,
		}
	}).Weighing(2),
}

var polynomialApproximation = oracles.Claim{
	ID:         "m22/eq-3",
	Title:      "In the polynomial regime a kernel matrix is close to its part of degree at most ℓ, plus a ridge",
	Where:      "Section 1.1.1, eq 3",
	Statement:  `$‖H − (H_{≤ℓ−1} + μ_{d,ℓ} Q_ℓ + μ_{d,>ℓ} I)‖_{\mathrm{op}} → 0$ in probability.`,
	Hypotheses: []string{models.UniformCovariates, models.LevelRatio, models.Assumption1b, models.Assumption1c},
	Note:       `Checked for $ℓ ≤ 2$. The norm falls like $d^{−1/2}$, which at $ℓ = 3$ no reachable $n$ shows.`,
	Uses:       []string{"m22/eq-10", "m22/eq-12"},
	Quantity:   `$‖H − (H_{≤ℓ−1} + μ_{d,ℓ} Q_ℓ + μ_{d,>ℓ} I)‖_{\mathrm{op}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := models.DrawRegime(c, 1, 2)
		h := generators.Kernel(c, r.Ell)
		return oracles.Sequence{
			Ladder: r.OperatorNormLadder(h),
			Trial: func(d int, rng *rand.Rand) float64 {
				return r.HighDegreeRemainder(h, r.Design(rng, d), numerics.AboveDegree(h.Mu(r.Domain, d), r.Ell))
			},
			Bridge: func(d int) float64 { return r.RemainderEdge(h, d) },
			Scale:  r.BulkEdge(h), Order: 0.5,
		}
	}).Weighing(2),
}

// drawTallRegime draws a large ψ, so that the samples outnumber the low-degree features from small d on.
func drawTallRegime(c *oracles.Case, levels ...int) models.Regime {
	return models.Regime{Domain: generators.Domain(c), Ell: c.Each("ell", levels...), Psi: c.Real("psi", 2, 4)}
}

var spikeEigenvalues = oracles.Claim{
	ID:         "m22/spike-eigenvalues",
	Title:      "The eigenvalues of the low-degree part diverge",
	Where:      "Section 1.1.1",
	Statement:  `The smallest non-zero eigenvalue of $H_{≤ℓ−1}$ is $Ω(d)$ in probability.`,
	Hypotheses: []string{models.UniformCovariates, models.LevelRatio, genericKernel},
	Uses:       []string{"m22/eq-11", "m22/assumption-1a-generic"},
	Quantity:   `the least non-zero eigenvalue of $H_{≤ℓ−1}$, over a factor that tends to a constant`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawTallRegime(c, 2, 3)
		h := generators.FixedKernel(c, r.Ell)
		return oracles.Growth{
			Ladder: r.FeatureLadder(r.Ell - 1),
			Trial:  func(d int, rng *rand.Rand) float64 { return r.Spikes(h, r.Ell-1, r.Design(rng, d))[0] },
			Order:  oracles.Omega, Exponent: 1, Times: func(d int) float64 { return r.SpikeTransient(h, r.Ell-1, d) },
		}
	}),
}

var spikeRank = oracles.Claim{
	ID:         "m22/spike-eigenvalues/rank",
	Title:      "The low-degree part has low rank",
	Where:      "Section 1.1.1",
	Statement:  `$H_{≤ℓ−1}$ has rank $Θ(d^{ℓ−1})$.`,
	Hypotheses: spikeEigenvalues.Hypotheses,
	Uses:       []string{"m22/dimension-order"},
	Quantity:   `the rank of $H_{≤ℓ−1}$, over $B_{≤ℓ−1}/d^{ℓ−1}$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawTallRegime(c, 2, 3)
		h := generators.FixedKernel(c, r.Ell)
		return oracles.Growth{
			Ladder: r.FeatureLadder(r.Ell - 1),
			Trial: func(d int, rng *rand.Rand) float64 {
				return float64(len(r.Spikes(h, r.Ell-1, r.Design(rng, d))))
			},
			Order: oracles.Theta, Exponent: float64(r.Ell - 1),
			// This factor tends to a positive constant (m22/dimension-order), and straightens the ladder.
			Times: func(d int) float64 { return r.Domain.DimUpTo(d, r.Ell-1) / math.Pow(float64(d), float64(r.Ell-1)) },
		}
	}),
}

var gegenbauerRank = oracles.Claim{
	ID:         "m22/gegenbauer-rank",
	Title:      "The Gegenbauer matrix has full rank",
	Where:      "Section 1.1.1",
	Statement:  `$Q_ℓ$ has rank $\min(n, B(d,ℓ))$.`,
	Hypotheses: []string{models.UniformCovariates},
	Note:       `Checked on the hypercube, where every design has positive probability. Such designs are rare once $d$ is large, which is the case that the sentence has in mind.`,
	Uses:       []string{"m22/gegenbauer-addition"},
	Remark:     true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `On the hypercube two samples are equal or opposite with positive probability, and then two rows of $Q_ℓ$ agree up to sign.`,
		Confirmation: `Closed form: for $d = n = 2$ and $ℓ = 1$, $\det Q_1 = 1 − (⟨x_1,x_2⟩/2)^2$, which is 0 for half of all designs.`,
		Repair:       `Say "at most $\min(n, B(d,ℓ))$", with equality almost surely on the sphere.`,
		Consequence:  `None: the sentence only motivates Theorem 2.`,
	},
	Check: oracles.Identity(func(c *oracles.Case) (rank, full float64) {
		ell, n := c.Int("ell", 1, 3), c.Int("n", 1, 8)
		d := generators.Dimension(c, numerics.Hypercube, ell, 6)
		q := numerics.Hypercube.GegenbauerMatrix(generators.Design(c, "X", numerics.Hypercube, n, d), ell)
		return float64(len(models.NonZero(numerics.Eigenvalues(q)))), min(float64(n), numerics.Hypercube.Dim(d, ell))
	}),
}

var gegenbauerRankCorrected = gegenbauerRank.Corrected(
	`On the sphere, $Q_ℓ$ has rank $\min(n, B(d,ℓ))$ almost surely.`,
	oracles.Identity(func(c *oracles.Case) (rank, full float64) {
		ell, n, d, rng := c.Int("ell", 1, 3), c.Int("n", 1, 20), c.Int("d", 2, 5), c.Rand()
		// One design in a million is singular to rounding, so the better of two counts.
		for range 2 {
			q := numerics.Sphere.GegenbauerMatrix(numerics.Sphere.Design(rng, n, d), ell)
			rank = max(rank, float64(len(models.NonZero(numerics.Eigenvalues(q)))))
		}
		return rank, min(float64(n), numerics.Sphere.Dim(d, ell))
	}))
