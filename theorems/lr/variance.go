package lr

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

// moderateCost is the nominal time of a few factorisations in the dimensions of drawModerate.
const moderateCost = time.Millisecond

// drawModerate draws a model in a dimension where the linearisation has set in and a design is still cheap.
func drawModerate(c *oracles.Case, laws ...string) model {
	return drawRegime(c, laws...).turned(c).at(c.Int("d", 48, 80))
}

const remainderForHeavyTails = `At reachable sizes the remainder alone is far above the left side. It is kept only for heavy tails, which need it; for sub-Gaussian entries the claim is checked without it, which is stronger.`

// heavyTailError is what the source allows for E‖K(X,x) − βXx/d‖², and 0 for sub-Gaussian entries.
func (m model) heavyTailError() float64 {
	if math.IsInf(m.Entries.M, 1) {
		return 0
	}
	return math.Pow(float64(m.D()), linearisationExponent(m.Entries.M)) * linearisationLog(m.D())
}

// splitBound bounds ‖K⁻¹(u + e)‖², given ‖A⁻¹u‖² and ‖e‖².
func (k constants) splitBound(surrogate, squaredError float64) float64 {
	return 8*surrogate + 8/(k.gamma*k.gamma)*squaredError
}

// confidence is the probability that the source gives its linearisation, when further events fail with that probability.
func (m model) confidence(failure float64) float64 { return 1 - failure - math.Pow(float64(m.D()), -2) }

// variances returns V/σ² and E‖A⁻¹βXx/d‖², at the same test points.
func (m model) variances(x *mat.Dense, rng *rand.Rand) (actual, surrogate float64) {
	tests := m.Draw(testPoints, rng)
	return m.interpolant(x, tests).Variance(), m.surrogateVariance(x, tests)
}

// drawTestLaw draws equally likely test points in dimension d.
func drawTestLaw(c *oracles.Case, d int) *mat.Dense {
	return drawPoints(c, "X_test", c.Int("tests", 1, 4), d)
}

// covarianceFactor is ‖Σ‖/d, where Σ is the second moment of the test points.
func covarianceFactor(tests *mat.Dense) float64 {
	return math.Pow(numerics.OperatorNorm(tests), 2) / float64(rows(tests)) / float64(columns(tests))
}

// middle is β(A − γI).
func (k constants) middle(x *mat.Dense) *mat.Dense {
	return numerics.Scaled(k.beta, numerics.ShiftDiagonal(k.klin(x), -k.gamma))
}

// sandwichTrace is Tr(A⁻¹β(A − γI)A⁻¹).
func (k constants) sandwichTrace(x *mat.Dense) float64 {
	inverse := numerics.InversePD(k.klin(x))
	return mat.Trace(numerics.Product(inverse, k.middle(x), inverse))
}

// withIntercept is the design with the further column √(dα/β)·1, whose Gram matrix over d has the eigenvalues λ_j.
func (k constants) withIntercept(x *mat.Dense) *mat.Dense {
	n, d := x.Dims()
	augmented := mat.NewDense(n, d+1, nil)
	augmented.Copy(x)
	for i := range n {
		augmented.Set(i, d, math.Sqrt(float64(d)*k.alpha/k.beta))
	}
	return augmented
}

// ridgeMap is (FᵀF + rI)⁻¹Fᵀ, which takes labels to the coefficients of ridge regression on the features F.
func ridgeMap(features *mat.Dense, r float64) *mat.Dense {
	return numerics.SolvePD(numerics.ShiftDiagonal(numerics.Symmetrised(numerics.Product(features.T(), features)), r), features.T())
}

var varianceBound = oracles.Claim{
	ID:         "lr/variance-bound",
	Title:      "The variance is bounded by that of the surrogate",
	Where:      "Step 4",
	Statement:  `With probability $1 − δ − d^{−2}$, $V ≤ 8σ^2 E_x‖A^{−1}βXx/d‖^2 + (8σ^2/γ^2) d^{−(4θ−1)} \mathrm{log}^{4.1} d$, for $A = K^{\mathrm{lin}}$.`,
	Hypotheses: append([]string{assumption3}, highDimension...),
	Note:       remainderForHeavyTails + ` The tight form is lr/variance-bound/sharp, and lr/variance-bound/split checks the constants.`,
	Uses:       []string{"lr/variance-weights", "lr/linearisation-bound", "lr/weyl-inverse", "lr/test-vector-surrogate"},
	Quantity:   `the probability that $V$ is within the bound`,
	Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
		m, delta := drawModerate(c, distinctLaws...), c.LogReal("delta", 1e-3, 0.05)
		return oracles.Event{
			Occurs: func(rng *rand.Rand) bool {
				actual, surrogate := m.variances(m.Draw(m.n, rng), rng)
				return actual <= m.splitBound(surrogate, m.heavyTailError())
			},
			Relation: oracles.AtLeast, Bound: m.confidence(delta), Cost: moderateCost / 2, Floor: rarestFailure,
		}
	}).Weighing(3),
}

var varianceSplit = oracles.Claim{
	ID:         "lr/variance-bound/split",
	Title:      "Where the factors 8 come from",
	Where:      "Step 4",
	Statement:  `For all vectors $u$ and $e$, $‖K^{−1}(u + e)‖^2 ≤ 8‖A^{−1}u‖^2 + (8/γ^2)‖e‖^2$.`,
	Hypotheses: []string{anySurrogate, closeToKlin},
	Added:      true,
	Uses:       []string{"lr/weyl-inverse"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		near, klin, k := drawNearSurrogate(c)
		return k.splitSides(near, klin, c.Matrix("u", rows(klin), 1), c.Matrix("e", rows(klin), 1))
	}).Costing(50 * time.Microsecond),
}

func (k constants) splitSides(near, klin *mat.SymDense, u, e mat.Matrix) (variance, bound float64) {
	return squaredFrobenius(numerics.SolvePD(near, numerics.Plus(u, e))), k.splitBound(squaredFrobenius(numerics.SolvePD(klin, u)), squaredFrobenius(e))
}

var varianceSplitAttained = tight.Attained(varianceSplit, `Both sides are equal for $A = γI$, $K = A/2$ and $u = e$.`,
	oracles.Identity(func(c *oracles.Case) (variance, bound float64) {
		k, u := constants{gamma: c.LogReal("gamma", 0.01, 4)}, c.Matrix("u", c.Int("n", 1, 5), 1)
		klin := k.klin(u)
		return k.splitSides(numerics.Symmetrised(numerics.Scaled(0.5, klin)), klin, u, u)
	}))

var varianceWithoutFactor = oracles.Claim{
	ID:         "lr/variance-bound/sharp",
	Title:      "The factor 8 can be dropped in the limit",
	Where:      "Step 4",
	Statement:  `For noise of constant variance, $V/(σ^2 E_x‖A^{−1}βXx/d‖^2) → 1$.`,
	Hypotheses: highDimension,
	Added:      true,
	Quantity:   `$V/(σ^2 E_x‖A^{−1}βXx/d‖^2)$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, distinctLaws...).turned(c)
		return oracles.Sequence{
			Ladder: r.laterLadder(price.TestError),
			Trial: r.trial(func(m model, x *mat.Dense, rng *rand.Rand) float64 {
				actual, surrogate := m.variances(x, rng)
				return actual / surrogate
			}),
			Limit: 1, Order: 1,
		}
	}).Weighing(2),
}

var covarianceBound = oracles.Claim{
	ID:         "lr/covariance-bound",
	Title:      "Averaging over the test point",
	Where:      "Step 4",
	Statement:  `$XΣX^T ⪯ ‖Σ‖ XX^T$.`,
	Hypotheses: []string{`$Σ ⪰ 0$.`},
	Check: oracles.Loewner(func(c *oracles.Case) (left, right mat.Matrix) {
		n, d := c.Int("n", 1, 5), c.Int("d", 1, 5)
		x, sigma := c.Matrix("X", n, d), generators.PositiveSemidefinite(c, "Sigma", d)
		return numerics.Product(x, sigma, x.T()), numerics.Scaled(numerics.OperatorNorm(sigma), numerics.Product(x, x.T()))
	}),
}

var middleMatrix = oracles.Claim{
	ID:         "lr/middle-matrix",
	Title:      "The middle matrix is a function of A",
	Where:      "Step 4",
	Statement:  `$β^2 XX^T/d + αβ11^T$ equals $β(A − γI)$, and commutes with $A$.`,
	Hypotheses: []string{anySurrogate},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		x, k := drawSmallSurrogate(c)
		sum := numerics.Product(x, x.T())
		sum.Apply(func(_, _ int, dot float64) float64 { return k.beta*k.beta*dot/float64(columns(x)) + k.alpha*k.beta }, sum)
		if c.EachChoice("part", "equals", "commutes") == "commutes" {
			return numerics.Product(sum, k.klin(x)), numerics.Product(k.klin(x), sum)
		}
		// βγI is added to both sides.
		return numerics.ShiftDiagonal(numerics.Symmetrised(sum), k.beta*k.gamma), numerics.Scaled(k.beta, k.klin(x))
	}),
}

var traceBound = oracles.Claim{
	ID:         "lr/trace-bound",
	Title:      "The surrogate's variance is bounded by a trace",
	Where:      "Step 4",
	Statement:  `$E_x‖A^{−1}βXx/d‖^2 ≤ (‖Σ‖/d) \mathrm{Tr}(A^{−1}β(A − γI)A^{−1})$, where $Σ = E[xx^T]$.`,
	Hypotheses: []string{anySurrogate},
	Uses:       []string{"lr/covariance-bound", "lr/middle-matrix"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		x, k := drawSmallSurrogate(c)
		return k.varianceAndTrace(x, drawTestLaw(c, columns(x)))
	}),
}

func (k constants) varianceAndTrace(x, tests *mat.Dense) (variance, bound float64) {
	return k.surrogateVariance(x, tests), covarianceFactor(tests) * k.sandwichTrace(x)
}

var traceBoundAttained = tight.Attained(traceBound,
	`For $α = 0$ and an isotropic $Σ$, the trace gives the surrogate's variance exactly, and the spectral sum that of ridge regression's predictions.`,
	oracles.MatrixIdentity(func(c *oracles.Case) (variances, bounds mat.Matrix) {
		x, k := drawSmallSurrogate(c)
		k.alpha = 0
		tests := numerics.Scaled(c.LogReal("scale", 0.1, 10), numerics.Eye(columns(x)))
		surrogate, trace := k.varianceAndTrace(x, tests)
		predictions, sum := k.predictionVarianceAndSum(x, tests)
		return vector(surrogate, predictions), vector(trace, sum)
	}))

var traceSpectrum = oracles.Claim{
	ID:         "lr/trace-spectrum",
	Title:      "The trace is a sum over the spectrum",
	Where:      "Step 4",
	Statement:  `$\mathrm{Tr}(A^{−1}β(A − γI)A^{−1}) = Σ_j λ_j/(γ/β + λ_j)^2$.`,
	Hypotheses: []string{anySurrogate},
	Note:       `The notes speak of the spectrum of $A$ without defining $λ_j$. This is the paper's definition, under which $A$ has the eigenvalues $γ + βλ_j$.`,
	Uses:       []string{"lr/middle-matrix"},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		x, k := drawSmallSurrogate(c)
		return k.sandwichTrace(x), k.spectralSum(x)
	}),
}

var ridgeVariance = oracles.Claim{
	ID:         "lr/ridge-variance",
	Title:      "The spectral sum is the variance of ridge regression's coefficients",
	Where:      "Step 4",
	Statement:  `$Σ_j λ_j/(r + λ_j)^2$ is the total variance of the coefficients of ridge regression with ridge $r$ and unit noise, on the features $x/\sqrt{d}$ and $\sqrt{α/β}$.`,
	Hypotheses: []string{anySurrogate},
	Note:       `"The variance of ridge regression" has two readings. The other is lr/ridge-variance/prediction.`,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		x, k := drawSmallSurrogate(c)
		return k.spectralSum(x), squaredFrobenius(ridgeMap(numerics.Scaled(1/math.Sqrt(float64(columns(x))), k.withIntercept(x)), k.r()))
	}),
}

// predictionVariance returns the variance of ridge regression's predictions, and the notes' formula without an intercept.
func predictionVariance(c *oracles.Case) (variance, formula float64) {
	x := drawPoints(c, "X", c.Int("n", 1, 4), c.Int("d", 1, 4))
	k := constants{beta: 1, gamma: c.LogReal("r", 0.01, 4)}
	return k.predictionVarianceAndSum(x, drawTestLaw(c, columns(x)))
}

func (k constants) predictionVarianceAndSum(x, tests *mat.Dense) (variance, formula float64) {
	predictions := numerics.Product(tests, ridgeMap(x, float64(columns(x))*k.r()))
	return squaredFrobenius(predictions) / float64(rows(tests)), covarianceFactor(tests) * k.spectralSum(x)
}

var ridgePredictionVariance = oracles.Claim{
	ID:         "lr/ridge-variance/prediction",
	Title:      "The spectral sum as the variance of ridge regression's predictions",
	Where:      "Step 4",
	Statement:  `The predictions of ridge regression on $x/\sqrt{d}$, with ridge $r$ and unit noise, have the mean variance $(‖Σ‖/d) Σ_j λ_j/(r + λ_j)^2$.`,
	Hypotheses: []string{anySurrogate, `$α = 0$.`},
	Note:       `This is one reading of an informal sentence. The other holds (lr/ridge-variance), and so does the inequality that the notes display (lr/trace-bound).`,
	Remark:     true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `If "variance" means what $V$ means elsewhere, the notes' wording turns a bound into an equality. The sum has $‖Σ‖$ in place of $Σ$, so it is exact only for isotropic data.`,
		Confirmation: `Closed form: for $n = 1$, $d = 2$, $X = (0, 1)$ and $Σ = \mathrm{diag}(1, 1/2)$, the variance is $1/(2(1 + 2r)^2)$ and the formula gives twice that.`,
		Repair:       `Say that the sum bounds the variance of ridge regression.`,
		Consequence:  `None: only the bound is used.`,
	},
	Check: oracles.Identity(predictionVariance),
}

var ridgePredictionVarianceCorrected = ridgePredictionVariance.Corrected(
	`The predictions of ridge regression on $x/\sqrt{d}$, with ridge $r$ and unit noise, have a mean variance of at most $(‖Σ‖/d) Σ_j λ_j/(r + λ_j)^2$.`,
	oracles.Inequality(predictionVariance),
)
