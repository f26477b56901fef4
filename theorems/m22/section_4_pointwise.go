package m22

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// drawLevelFeatures draws a design, and returns Y_ℓ and Q_ℓ.
func drawLevelFeatures(c *oracles.Case) (y *mat.Dense, q *mat.SymDense) {
	domain, ell := generators.Domain(c), c.Int("ell", 1, 3)
	d := generators.Dimension(c, domain, ell, 4)
	x := generators.Design(c, "X", domain, c.Int("n", 1, 6), d)
	return domain.FeatureMatrix(ell, x), domain.GegenbauerMatrix(x, ell)
}

var pointwiseError = oracles.Claim{
	ID:         "m22/eq-23",
	Title:      "The error on degree ℓ for a fixed target",
	Where:      "Section 4.2, eq 23",
	Statement:  `$‖β − ξ_ℓ Y^T (H + λI)^{−1} Y β‖^2 = ζ^2 β^T (Y^T Y/B + ζ I_n)^{−2} β$, in which $Y^T Y$ must have the order $n$ of $I_n$.`,
	Hypotheses: []string{`$Y = Y_ℓ$, $H = μ_ℓ Q_ℓ + μ_{>ℓ} I$ and $ζ = (λ + μ_{>ℓ})/μ_ℓ$.`},
	Uses:       []string{"m22/gegenbauer-addition"},
	Note:       `The sides are the orders of $Y^T Y$ and of $I_n$.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `$Y^T Y$ is $B × B$, so $I_n$ can be added to it only when $n = B$.`,
		Confirmation: `Counting: with one sample, $ℓ = 1$ and $d = 2$, $Y^T Y$ is $2 × 2$ and $I_n$ is $1 × 1$.`,
		Repair:       `Write $I_B$, here and in eq 24.`,
		Consequence:  `None: with $I_B$ the identity holds.`,
	},
	Check: oracles.Identity(func(c *oracles.Case) (order, n float64) {
		y, q := drawLevelFeatures(c)
		return float64(featureGram(y).SymmetricDim()), float64(q.SymmetricDim())
	}),
}

var pointwiseErrorCorrected = pointwiseError.Corrected(`$‖β − ξ_ℓ Y^T (H + λI)^{−1} Y β‖^2 = ζ^2 β^T (Y^T Y/B + ζ I_B)^{−2} β$.`,
	oracles.Identity(func(c *oracles.Case) (left, right float64) {
		y, q := drawLevelFeatures(c)
		gram := featureGram(y)
		b := float64(gram.SymmetricDim())
		beta := c.Matrix("beta", gram.SymmetricDim(), 1)
		mu, muAbove, lambda := c.LogReal("mu", 0.01, 10), c.LogReal("mu_above", 0.01, 10), c.LogReal("lambda", 1e-3, 10)
		zeta := (lambda + muAbove) / mu
		q.ScaleSym(mu, q)
		gram.ScaleSym(1/b, gram)
		fitted := numerics.Product(y.T(), numerics.SolvePD(numerics.ShiftDiagonal(q, muAbove+lambda), numerics.Product(y, beta)))
		return sumOfSquares(numerics.Minus(beta, numerics.Scaled(mu/b, fitted))),
			zeta * zeta * sumOfSquares(numerics.SolvePD(numerics.ShiftDiagonal(gram, zeta), beta))
	}))

// symmetricCopies of one β share a design. Each has the law of the fixed β, and their mean scatters less.
const symmetricCopies = 16

// unitTarget returns Y_ℓ·β/√B for a unit vector β: the zonal function about a corner, which involves
// every coordinate, or the product of ℓ coordinates.
func (r regime) unitTarget(zonal bool, x *mat.Dense, rng *rand.Rand) *mat.VecDense {
	n, d := x.Dims()
	v := mat.NewVecDense(n, slices.Repeat([]float64{1 / math.Sqrt(r.domain.Dim(d, r.ell))}, n))
	if zonal {
		corner, q := numerics.HypercubeDesign(rng, 1, d).RawRowView(0), r.domain.GegenbauerMonomials(d, r.ell)
		for i := range n {
			v.SetVec(i, numerics.Horner(q, floats.Dot(corner, x.RawRowView(i))/float64(d)))
		}
		return v
	}
	for j, coordinate := range rng.Perm(d)[:r.ell] {
		v.MulElemVec(v, x.ColView(coordinate))
		if r.domain == numerics.Sphere {
			v.ScaleVec(math.Sqrt(1+2*float64(j)/float64(d)), v)
		}
	}
	return v
}

var isotropicLaw = oracles.Claim{
	ID:         "m22/eq-24",
	Title:      "The resolvent of the feature covariance is isotropic",
	Where:      "Section 4.2, eq 24",
	Statement:  `$β^T G β − ‖β‖^2 \mathrm{Tr}(G)/B → 0$ in probability, where $G = (Y_ℓ^T Y_ℓ/B + ζ I_B)^{−1}$.`,
	Hypotheses: []string{uniformCovariates, levelRatio, `$β$ is a fixed unit vector, and $ζ > 0$.`},
	Note:       `The source leaves this open for $ℓ ≥ 2$. Its $I_n$ is read as $I_B$ (see m22/eq-23). The mean absolute value must vanish.`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r, zeta := drawRegime(c, 1, 2, 3), c.LogReal("zeta", 0.1, 4)
		zonal := c.Choice("beta", "zonal", "monomial") == "zonal"
		return oracles.Sequence{
			Ladder: r.ladder(func(n int) float64 { return numerics.InverseCost(n) + 12*numerics.GramCost(n) }),
			Trial: func(d int, rng *rand.Rand) (gap float64) {
				x := r.design(rng, d)
				// Through the n×n resolvent R: ζG = I − YᵀRY/B.
				resolvent := numerics.InversePD(numerics.ShiftDiagonal(r.domain.GegenbauerMatrix(x, r.ell), zeta))
				isotropic := (r.samples(d) - zeta*mat.Trace(resolvent)) / r.domain.Dim(d, r.ell)
				for range symmetricCopies {
					v := r.unitTarget(zonal, x, rng)
					gap += math.Abs(isotropic-mat.Inner(v, resolvent, v)) / zeta / symmetricCopies
				}
				return gap
			},
			Scale: 1 / zeta, Order: float64(r.ell) / 2, InMean: true,
		}
	}).Weighing(2),
}
