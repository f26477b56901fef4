package m22

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const positiveCoefficients = `$μ_{d,k} > 0$ on every degree of the target.`

var linearTarget = oracles.Claim{
	ID:         "m22/eq-6",
	Title:      "The target is linear in the feature map",
	Where:      "Section 1.1.3, eq 6",
	Statement:  `$∑_{k,s} β_{ks} Y_{ks}(x) = ⟨Φ(x), θ⟩$, where $Φ_{ks} = \sqrt{μ_{d,k}/B(d,k)} Y_{ks}$ and $θ_{ks} = \sqrt{B(d,k)/μ_{d,k}} β_{ks}$.`,
	Hypotheses: []string{positiveCoefficients},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (target, linear mat.Matrix) {
		f := drawFeatureSpace(c, 0)
		x, beta := f.points(c, "x", 1), c.Matrix("beta", f.size(), 1)
		theta := numerics.Product(f.diagonal(func(k int) float64 { return math.Sqrt(f.dim(k) / f.mu[k]) }), beta)
		return numerics.Product(f.basis(x), beta), numerics.Product(f.phi(x), theta)
	}),
}

var featureMap = oracles.Claim{
	ID:        "m22/feature-map",
	Title:     "The kernel is the inner product of feature maps",
	Where:     "Section 1.1.3",
	Statement: `$h(⟨x_1,x_2⟩/d) = ⟨Φ(x_1), Φ(x_2)⟩$.`,
	Uses:      []string{"m22/eq-10"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (kernel, product mat.Matrix) {
		f := drawFeatureSpace(c, 0)
		x := f.points(c, "X", 2)
		return f.h(x, x), numerics.Product(f.phi(x), f.phi(x).T())
	}),
}

// matchesFeatureMoments compares E[ΦΦᵀ] with the second moments of centred, uncorrelated entries of
// variance μ_k/B_k beside the constant z0(μ_0).
func matchesFeatureMoments(z0 func(mu0 float64) float64) oracles.Check {
	return oracles.MatrixIntegral(func(c *oracles.Case) (features, gaussian mat.Matrix) {
		f := drawFeatureSpace(c, 0)
		rule, moments := f.cubature(), f.diagonal(f.xi)
		phi := f.phi(rule.Points)
		moments.SetDiag(0, math.Pow(z0(f.mu[0]), 2))
		return rule.Moments(phi, phi), moments
	}).Costing(cubatureCost)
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
	Check: matchesFeatureMoments(func(mu0 float64) float64 { return mu0 }),
}

var gaussianConstantCorrected = gaussianConstant.Corrected(
	`$E[Φ Φ^T] = E[z z^T]$ with $z_0 = \sqrt{μ_{d,0}}$: the other entries of $Φ$ are centred and uncorrelated, with variance $μ_{d,k}/B(d,k)$.`,
	matchesFeatureMoments(math.Sqrt))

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
		return ridgeMinimiser(z, y, lambda), numerics.Product(z.T(), dual)
	}),
}

// gaussianModel has the spectrum of the Gaussian covariates. With z_0 = μ_{d,0} as printed, the variance
// and the target's squared norm on degree 0 both gain a factor μ_{d,0}.
func (s setting) gaussianModel(d int) numerics.RidgeModel {
	model, mu := s.model(d), s.kernel.Mu(s.domain, d)
	model.Energy = slices.Clone(s.energy)
	model.Energy[0] *= mu[0]
	mu[0] *= mu[0]
	model.Kernel = numerics.GegenbauerKernel(mu...)
	return model
}

// gaussianTestError is R_Gauss given one draw of the covariates.
func (s setting) gaussianTestError(rng *rand.Rand, d int) float64 {
	n, model := s.n(d), s.gaussianModel(d)
	var blocks []numerics.FeatureBlock
	for k, mu := range model.Kernel.Mu(s.domain, d) {
		block := numerics.FeatureBlock{Dim: s.domain.Dim(d, k), Mu: mu, Energy: numerics.AtDegree(model.Energy, k)}
		if k == 0 {
			block.Gram = mat.NewSymDense(n, slices.Repeat([]float64{1}, n*n))
		} else {
			block.Gram = numerics.GaussianGram(rng, n, block.Dim)
		}
		blocks = append(blocks, block)
	}
	return numerics.BlockTestError(blocks, s.sigma2, s.lambda)
}

// gaussianGap is R_test − R_Gauss along the ladder, against the target's squared norm from degree ℓ on.
func (s setting) gaussianGap() oracles.Sequence {
	blocks := float64(s.ell + 2)
	return oracles.Sequence{
		Ladder: s.ladder(func(n int) float64 {
			return 2.5*numerics.TestErrorCost(n) + blocks*(numerics.ProductCost(n)/2+1.2e-8*float64(n)*float64(n))
		}),
		Trial: func(d int, rng *rand.Rand) float64 {
			return s.model(d).Regression().TestError(s.design(rng, d)) - s.gaussianTestError(rng, d)
		},
		Bridge: func(d int) float64 { return s.equivalent(d).Test - s.gaussianModel(d).Equivalent(s.samples(d)).Test },
		Scale:  s.f2() + s.f2Above(),
	}
}

var theorem1 = oracles.Claim{
	ID:         "m22/thm-1",
	Title:      "Kernel ridge regression has the test error of a Gaussian linear model",
	Where:      "Theorem 1, eq 8",
	Statement:  `$R_{\mathrm{test}} − R_{\mathrm{Gauss}} → 0$ in probability, where $R_{\mathrm{Gauss}}$ is the test error of ridge regression on the Gaussian covariates $z$.`,
	Hypotheses: theorem3Hypotheses,
	Note:       `Both models are simulated, for polynomial kernels, and each risk is averaged exactly over target and noise. ` + repairedAssumption1c,
	Uses:       []string{"m22/thm-3/test", "m22/eq-6", "m22/eq-7"},
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		return drawRegime(c, 1, 2, 3).with(c, generators.FiniteKernel).gaussianGap()
	}).Weighing(5),
}

var theorem1BetweenLevels = oracles.Claim{
	ID:         "m22/thm-1/non-integer",
	Title:      "The Gaussian linear model is also equivalent between two levels",
	Where:      theorem1.Where,
	Statement:  theorem1.Statement,
	Hypotheses: betweenLevelsHypotheses,
	Uses:       []string{"m22/eq-4"},
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		return drawBetweenLevels(c, 0, 1, 2).with(c, generators.FiniteKernel).gaussianGap()
	}).Weighing(2),
}
