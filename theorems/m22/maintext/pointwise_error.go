package maintext

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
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
		return float64(models.FeatureGram(y).SymmetricDim()), float64(q.SymmetricDim())
	}),
}

var pointwiseErrorCorrected = pointwiseError.Corrected(`$‖β − ξ_ℓ Y^T (H + λI)^{−1} Y β‖^2 = ζ^2 β^T (Y^T Y/B + ζ I_B)^{−2} β$.`,
	oracles.Identity(func(c *oracles.Case) (left, right float64) {
		y, q := drawLevelFeatures(c)
		gram := models.FeatureGram(y)
		b := float64(gram.SymmetricDim())
		beta := c.Matrix("beta", gram.SymmetricDim(), 1)
		mu, muAbove, lambda := c.LogReal("mu", 0.01, 10), c.LogReal("mu_above", 0.01, 10), c.LogReal("lambda", 1e-3, 10)
		zeta := (lambda + muAbove) / mu
		q.ScaleSym(mu, q)
		gram.ScaleSym(1/b, gram)
		fitted := numerics.Product(y.T(), numerics.SolvePD(numerics.ShiftDiagonal(q, muAbove+lambda), numerics.Product(y, beta)))
		return models.SumOfSquares(numerics.Minus(beta, numerics.Scaled(mu/b, fitted))),
			zeta * zeta * models.SumOfSquares(numerics.SolvePD(numerics.ShiftDiagonal(gram, zeta), beta))
	}))

// symmetricCopies of one β share a design. Each has the law of the fixed β, and their mean scatters less.
const symmetricCopies = 16

var isotropicLaw = oracles.Claim{
	ID:         "m22/eq-24",
	Title:      "The resolvent of the feature covariance is isotropic",
	Where:      "Section 4.2, eq 24",
	Statement:  `$β^T G β − ‖β‖^2 \mathrm{Tr}(G)/B → 0$ in probability, where $G = (Y_ℓ^T Y_ℓ/B + ζ I_B)^{−1}$.`,
	Hypotheses: []string{models.UniformCovariates, models.LevelRatio, `$β$ is a fixed unit vector, and $ζ > 0$.`},
	Note:       `The source leaves this open for $ℓ ≥ 2$. Its $I_n$ is read as $I_B$ (see m22/eq-23). The mean absolute value must vanish.`,
	Quantity:   `$E|β^T G β − ‖β‖^2 \mathrm{Tr}(G)/B|$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r, zeta := models.DrawRegime(c, 1, 2, 3), c.LogReal("zeta", 0.1, 4)
		zonal := c.Choice("beta", "zonal", "monomial") == "zonal"
		return oracles.Sequence{
			Ladder: r.Ladder(func(n int) float64 { return price.Inverse(n) + 12*price.Gram(n) }),
			Trial: func(d int, rng *rand.Rand) (gap float64) {
				x := r.Design(rng, d)
				// Through the n×n resolvent R: ζG = I − YᵀRY/B.
				resolvent := numerics.InversePD(numerics.ShiftDiagonal(r.Domain.GegenbauerMatrix(x, r.Ell), zeta))
				isotropic := (r.Samples(d) - zeta*mat.Trace(resolvent)) / r.Domain.Dim(d, r.Ell)
				for range symmetricCopies {
					v := r.UnitTarget(zonal, x, rng)
					gap += math.Abs(isotropic-mat.Inner(v, resolvent, v)) / zeta / symmetricCopies
				}
				return gap
			},
			Scale: 1 / zeta, Order: float64(r.Ell) / 2, InMean: true,
		}
	}).Weighing(2),
}

var unitTargets = oracles.Claim{
	ID:        "m22/eq-24/unit",
	Title:     "The fixed targets have unit length",
	Where:     isotropicLaw.Where,
	Statement: `For each $β$ that m22/eq-24 draws, $E[(β^T Y_ℓ(x))^2] = 1$.`,
	Added:     true,
	Check: oracles.Integral(func(c *oracles.Case) (mean, one float64) {
		r := models.Regime{Domain: generators.Domain(c), Ell: c.Int("ell", 1, 3)}
		d, zonal := c.Int("d", 3, 4), c.Choice("beta", "zonal", "monomial") == "zonal"
		rule := r.Domain.Cubature(d, 2*r.Ell)
		values := r.UnitTarget(zonal, rule.Points, c.Rand())
		return r.Domain.Dim(d, r.Ell) * rule.Moments(values, values).At(0, 0), 1
	}).Costing(models.CubatureCost),
}
