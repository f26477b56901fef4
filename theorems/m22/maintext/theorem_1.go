package maintext

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

const positiveCoefficients = `$μ_{d,k} > 0$ on every degree of the target.`

var linearTarget = oracles.Claim{
	ID:         "m22/eq-6",
	Title:      "The target is linear in the feature map",
	Where:      "Section 1.1.3, eq 6",
	Statement:  `$∑_{k,s} β_{ks} Y_{ks}(x) = ⟨Φ(x), θ⟩$, where $Φ_{ks} = \sqrt{μ_{d,k}/B(d,k)} Y_{ks}$ and $θ_{ks} = \sqrt{B(d,k)/μ_{d,k}} β_{ks}$.`,
	Hypotheses: []string{positiveCoefficients},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (target, linear mat.Matrix) {
		f := models.DrawFeatureSpace(c, 0)
		x, beta := f.Points(c, "x", 1), c.Matrix("beta", f.Size(), 1)
		theta := numerics.Product(f.Diagonal(func(k int) float64 { return math.Sqrt(f.Dim(k) / f.Mu[k]) }), beta)
		return numerics.Product(f.Basis(x), beta), numerics.Product(f.Phi(x), theta)
	}),
}

var featureMap = oracles.Claim{
	ID:        "m22/feature-map",
	Title:     "The kernel is the inner product of feature maps",
	Where:     "Section 1.1.3",
	Statement: `$h(⟨x_1,x_2⟩/d) = ⟨Φ(x_1), Φ(x_2)⟩$.`,
	Uses:      []string{"m22/eq-10"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (kernel, product mat.Matrix) {
		f := models.DrawFeatureSpace(c, 0)
		x := f.Points(c, "X", 2)
		return f.H(x, x), numerics.Product(f.Phi(x), f.Phi(x).T())
	}),
}

// matchesFeatureMoments compares E[ΦΦᵀ] with the second moments of centred, uncorrelated entries of
// variance μ_k/B_k beside the constant z0(μ_0).
func matchesFeatureMoments(z0 func(mu0 float64) float64) func(*oracles.Case) (features, gaussian mat.Matrix) {
	return func(c *oracles.Case) (features, gaussian mat.Matrix) {
		f := models.DrawFeatureSpace(c, 0)
		rule, moments := f.Cubature(), f.Diagonal(f.Xi)
		phi := f.Phi(rule.Points)
		moments.SetDiag(0, math.Pow(z0(f.Mu[0]), 2))
		return rule.Moments(phi, phi), moments
	}
}

var gaussianConstant = oracles.Claim{
	ID:        "m22/gauss-z0",
	Title:     "The Gaussian covariates have the second moments of the feature map",
	Where:     "Section 1.1.3",
	Statement: `$E[Φ Φ^T] = E[z z^T]$, where $z_0 = μ_{d,0}$ and the other $z_{ks}$ are independent $N(0, μ_{d,k}/B(d,k))$.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The constant feature of eq 6 is $\sqrt{μ_{d,0}}$, not $μ_{d,0}$.`,
		Confirmation: `Closed form: the constant kernel $h = 2$ has $Φ_0^2 = 2$ and $z_0^2 = 4$.`,
		Repair:       `Set $z_0 = \sqrt{μ_{d,0}}$.`,
		Consequence:  `Theorem 1 survives, since both models learn the constant exactly: m22/thm-1 uses the printed $z_0$ and holds.`,
	},
	Check: oracles.MatrixIntegral(matchesFeatureMoments(func(mu0 float64) float64 { return mu0 })).Costing(models.CubatureCost),
}

var gaussianConstantCorrected = gaussianConstant.Corrected(
	`$E[Φ Φ^T] = E[z z^T]$ with $z_0 = \sqrt{μ_{d,0}}$: the other entries of $Φ$ are centred and uncorrelated, with variance $μ_{d,k}/B(d,k)$.`,
	oracles.MatrixIntegral(matchesFeatureMoments(math.Sqrt)).Costing(models.CubatureCost))

var dualRidge = oracles.Claim{
	ID:         "m22/eq-7",
	Title:      "The ridge minimiser in its dual form",
	Where:      "Section 1.1.3, eq 7",
	Statement:  `The minimiser of $‖y − Zθ‖^2 + λ‖θ‖^2$ is $Z^T (Z Z^T + λI)^{−1} y$.`,
	Hypotheses: []string{`$λ > 0$.`},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (minimiser, formula mat.Matrix) {
		n, p := c.Int("n", 1, 6), c.Int("p", 1, 8)
		z := mat.NewDense(n, p, c.Reals("Z", n*p, -10, 10))
		y, lambda := c.Matrix("y", n, 1), c.LogReal("lambda", 1e-3, 100)
		dual := numerics.SolvePD(numerics.ShiftDiagonal(numerics.Symmetrised(numerics.Product(z, z.T())), lambda), y)
		return models.RidgeMinimiser(z, y, lambda), numerics.Product(z.T(), dual)
	}),
}

var theorem1 = oracles.Claim{
	ID:         "m22/thm-1",
	Title:      "Kernel ridge regression has the test error of a Gaussian linear model",
	Where:      "Theorem 1, eq 8",
	Statement:  `$R_{\mathrm{test}} − R_{\mathrm{Gauss}} → 0$ in probability, where $R_{\mathrm{Gauss}}$ is the test error of ridge regression on the Gaussian covariates $z$.`,
	Hypotheses: models.Theorem3Hypotheses,
	Note:       `Both models are simulated, and each risk is averaged exactly over target and noise. Above degree $ℓ+2$ the Gaussian covariates form one block, with the mean and the variance of their Gram matrix. ` + models.RepairedAssumption1c,
	Uses:       []string{"m22/assumption-1c", "m22/thm-3/test", "m22/eq-6", "m22/eq-7"},
	Quantity:   `$R_{\mathrm{test}} − R_{\mathrm{Gauss}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		return models.DrawRegime(c, 1, 2, 3).With(c, generators.Kernel).WithTail(c).GaussianGap()
	}).Weighing(5),
}

var theorem1BetweenLevels = oracles.Claim{
	ID:         "m22/thm-1/non-integer",
	Title:      "The Gaussian linear model is also equivalent between two levels",
	Where:      theorem1.Where,
	Statement:  theorem1.Statement,
	Hypotheses: betweenLevelsHypotheses,
	Uses:       []string{"m22/assumption-1c", "m22/eq-4"},
	Quantity:   `$R_{\mathrm{test}} − R_{\mathrm{Gauss}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		return drawBetweenLevels(c, 0, 1, 2).With(c, generators.Kernel).WithTail(c).GaussianGap()
	}).Weighing(2),
}
