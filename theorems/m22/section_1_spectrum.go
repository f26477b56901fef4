package m22

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var linearisation = oracles.Claim{
	ID:    "m22/eq-2",
	Title: "In the linear regime a kernel matrix is close to its linearisation",
	Where: "Section 1, eq 2",
	Statement: `$‖H − (α 1 1^T + β X X^T/d + μ I)‖_{\mathrm{op}} → 0$ in probability, with $α = h(0) + h″(0)/(2d)$, $β = h′(0)$ ` +
		`and $μ = h(1) − h(0) − h′(0)$.`,
	Hypotheses: []string{uniformCovariates, `$n/d → ψ > 0$, and $h$ is fixed and smooth.`},
	Note:       `The source writes $β = f′(0)$, where no $f$ is defined; it is read as $h$.`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, 1)
		h := generators.FixedKernel(c, 1)
		taylor := h.MuLimit()
		beta, mu := taylor[1], h.At(r.domain, 1, 1)-taylor[0]-taylor[1]
		return oracles.Sequence{
			Ladder: r.operatorNormLadder(h),
			Trial: func(d int, rng *rand.Rand) float64 {
				remainder := slices.Clone(taylor)
				floats.Sub(remainder[:2], []float64{taylor[0] + taylor[2]/float64(d), beta})
				return numerics.LanczosNorm(numerics.ShiftDiagonal(numerics.PolynomialGram(r.design(rng, d), remainder), -mu))
			},
			Scale: r.bulkEdge(h), Order: 0.5,
		}
	}).Weighing(2),
}

var polynomialApproximation = oracles.Claim{
	ID:         "m22/eq-3",
	Title:      "In the polynomial regime a kernel matrix is close to its part of degree at most ℓ, plus a ridge",
	Where:      "Section 1.1.1, eq 3",
	Statement:  `$‖H − (H_{≤ℓ−1} + μ_{d,ℓ} Q_ℓ + μ_{d,>ℓ} I)‖_{\mathrm{op}} → 0$ in probability.`,
	Hypotheses: []string{uniformCovariates, levelRatio, assumption1b, assumption1c},
	Note:       `Checked for $ℓ ≤ 2$. The norm falls like $d^{−1/2}$, which at $ℓ = 3$ no reachable $n$ shows.`,
	Uses:       []string{"m22/eq-10", "m22/eq-12"},
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, 1, 2)
		h := generators.Kernel(c, r.ell)
		return oracles.Sequence{
			Ladder: r.operatorNormLadder(h),
			Trial: func(d int, rng *rand.Rand) float64 {
				return r.highDegreeRemainder(h, r.design(rng, d), numerics.AboveDegree(h.Mu(r.domain, d), r.ell))
			},
			Scale: r.bulkEdge(h), Order: 0.5,
		}
	}).Weighing(2),
}

// highDegreeRemainder is ‖H_{>ℓ} − ridge·I‖.
func (r regime) highDegreeRemainder(h numerics.Kernel, x *mat.Dense, ridge float64) float64 {
	_, d := x.Dims()
	high := h.Monomials(r.domain, d)
	floats.Sub(high[:r.ell+1], r.domain.SeriesMonomials(d, h.Mu(r.domain, d)[:r.ell+1]))
	return numerics.LanczosNorm(numerics.ShiftDiagonal(numerics.PolynomialGram(x, high), -ridge))
}

// bulkEdge is the norm of μ_ℓ·Q_ℓ + μ_{>ℓ}·I, the part of H to which the remainder is added.
func (r regime) bulkEdge(h numerics.Kernel) float64 {
	_, upper := r.law().Edges()
	return h.MuLimit()[r.ell]*upper + numerics.AboveDegree(h.MuLimit(), r.ell)
}

// operatorNormLadder starts where no two corners of the hypercube coincide: one such pair sets a norm.
// Below d = 12 the norms still rise.
func (r regime) operatorNormLadder(h numerics.Kernel) oracles.Ladder {
	ladder := r.kernelLadder(h, numerics.LanczosCost)
	ladder.From = max(ladder.From, 12)
	for r.domain == numerics.Hypercube && math.Pow(r.samples(ladder.From), 2) > math.Exp2(float64(ladder.From)) {
		ladder.From++
	}
	return ladder
}

// drawTallRegime draws a large ψ, so that the samples outnumber the low-degree features from small d on.
func drawTallRegime(c *oracles.Case, levels ...int) regime {
	return regime{domain: generators.Domain(c), ell: c.Each("ell", levels...), psi: c.Real("psi", 2, 4)}
}

var spikeEigenvalues = oracles.Claim{
	ID:         "m22/spike-eigenvalues",
	Title:      "The eigenvalues of the low-degree part diverge",
	Where:      "Section 1.1.1",
	Statement:  `The smallest non-zero eigenvalue of $H_{≤ℓ−1}$ is $Ω(d)$ in probability.`,
	Hypotheses: []string{uniformCovariates, levelRatio, genericKernel},
	Uses:       []string{"m22/eq-11", "m22/assumption-1a-generic"},
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawTallRegime(c, 2, 3)
		h := generators.FixedKernel(c, r.ell)
		return oracles.Growth{
			Ladder: r.featureLadder(r.ell - 1),
			Trial:  func(d int, rng *rand.Rand) float64 { return r.spikes(h, r.ell-1, r.design(rng, d))[0] },
			Order:  oracles.Omega, Exponent: 1, Times: func(d int) float64 { return r.lowerEdge(r.ell-1, d) },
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
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawTallRegime(c, 2, 3)
		h := generators.FixedKernel(c, r.ell)
		return oracles.Growth{
			Ladder: r.featureLadder(r.ell - 1),
			Trial: func(d int, rng *rand.Rand) float64 {
				return float64(len(r.spikes(h, r.ell-1, r.design(rng, d))))
			},
			Order: oracles.Theta, Exponent: float64(r.ell - 1),
		}
	}),
}

// spikes returns the non-zero eigenvalues of H_{≤degree} = Φ·Φᵀ in ascending order, from the smaller Φᵀ·Φ.
func (r regime) spikes(h numerics.Kernel, degree int, x *mat.Dense) []float64 {
	_, d := x.Dims()
	space := featureSpace{r.domain, d, degree, h, h.Mu(r.domain, d)}
	scales, gram := space.scales(), featureGram(space.basis(x))
	for i := range gram.SymmetricDim() {
		for j := range i + 1 {
			gram.SetSym(j, i, scales.At(i, i)*gram.At(j, i)*scales.At(j, j))
		}
	}
	return nonZero(numerics.Eigenvalues(gram))
}

// featureGram returns Yᵀ·Y.
func featureGram(y *mat.Dense) *mat.SymDense {
	var gram mat.SymDense
	gram.SymOuterK(1, y.T())
	return &gram
}

// nonZero drops the ascending eigenvalues that are rounding beside the largest.
func nonZero(eigenvalues []float64) []float64 {
	count := len(eigenvalues)
	first, _ := slices.BinarySearch(eigenvalues, eigenvalues[count-1]*float64(count)*0x1p-48)
	return eigenvalues[first:]
}

// featureLadder is for trials on the n×B_{≤degree} matrix of features. It starts where that is clearly tall.
func (r regime) featureLadder(degree int) oracles.Ladder {
	from := 2*r.ell + 2
	for r.samples(from) < 1.5*r.domain.DimUpTo(from, degree) {
		from++
	}
	entries := func(d int) float64 { return r.samples(d) * (float64(d) + 2*r.domain.DimUpTo(d, degree)) }
	return oracles.Ladder{
		Size: "d", From: from,
		Cost: func(d int) time.Duration {
			b := r.domain.DimUpTo(d, degree)
			return nominal(5e-5 + entries(d)*(6e-9+6e-12*b) + numerics.EigenvaluesCost(int(min(b, 1e9))))
		},
		Bytes: func(d int) int64 { return int64(min(16*entries(d), 1e18)) },
	}
}

var gegenbauerRank = oracles.Claim{
	ID:         "m22/gegenbauer-rank",
	Title:      "The Gegenbauer matrix has full rank",
	Where:      "Section 1.1.1",
	Statement:  `$Q_ℓ$ has rank $\min(n, B(d,ℓ))$.`,
	Hypotheses: []string{uniformCovariates},
	Note:       `Checked on the hypercube, where every design has positive probability. Such designs are rare once $d$ is large, which is the case that the sentence has in mind.`,
	Uses:       []string{"m22/gegenbauer-addition"},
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
		return float64(len(nonZero(numerics.Eigenvalues(q)))), min(float64(n), numerics.Hypercube.Dim(d, ell))
	}),
}

var gegenbauerRankCorrected = gegenbauerRank.Corrected(
	`On the sphere, $Q_ℓ$ has rank $\min(n, B(d,ℓ))$ almost surely.`,
	oracles.Identity(func(c *oracles.Case) (rank, full float64) {
		ell, n, d, rng := c.Int("ell", 1, 3), c.Int("n", 1, 20), c.Int("d", 2, 5), c.Rand()
		// One design in a million is singular to rounding, so the better of two counts.
		for range 2 {
			q := numerics.Sphere.GegenbauerMatrix(numerics.Sphere.Design(rng, n, d), ell)
			rank = max(rank, float64(len(nonZero(numerics.Eigenvalues(q)))))
		}
		return rank, min(float64(n), numerics.Sphere.Dim(d, ell))
	}))
