package lr

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

const (
	tallDesign = `$n > d$, and $X$ has full column rank.`
	// fullAugmentedRank is the hypothesis of the corrected bound for tall designs.
	fullAugmentedRank = `$n > d$, and $(X, \sqrt{dα/β} 1)$ has full column rank.`
)

var exponentialHypotheses = append([]string{exponentialKernel}, highDimension...)

// drawExponential is drawRegime for h(t) = exp(2t).
func drawExponential(c *oracles.Case, laws ...string) regime {
	return regime{kernel: exponential(), spectrum: generators.CovarianceSpectrum(c), entries: generators.Entries(c, laws...), psi: drawRatio(c)}
}

// spectralDistance is the largest gap between eigenvalues of the same rank.
func spectralDistance(k, klin *mat.SymDense) float64 {
	return floats.Distance(numerics.Eigenvalues(k), numerics.Eigenvalues(klin), math.Inf(1))
}

func twoSpectraCost(n int) float64 { return 2 * price.Eigenvalues(n) }

// inverseGramTrace is Tr((XᵀX)⁻¹), under the hypothesis that X has full column rank.
func inverseGramTrace(c *oracles.Case, x *mat.Dense, hypothesis string) float64 {
	gram := numerics.Symmetrised(numerics.Product(x.T(), x))
	c.Assume(hypothesis, numerics.Eigenvalues(gram)[0] > 1e-8*max(1, mat.Trace(gram)))
	return mat.Trace(numerics.InversePD(gram))
}

var weylSpectrum = oracles.Claim{
	ID:         "lr/weyl-spectrum",
	Title:      "The spectrum linearises with the matrix",
	Where:      "Step 7",
	Statement:  `$|λ_j(K) − λ_j(K^{\mathrm{lin}})| ≤ η$ for every $j$, whenever $‖K − K^{\mathrm{lin}}‖ ≤ η$.`,
	Hypotheses: []string{exponentialKernel, surrogates},
	Note:       `Here $η$ is any bound on the norm. With the explicit $η$ of Step 2 it is lr/weyl-spectrum/explicit.`,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		x := numerics.Scaled(0.5, drawPoints(c, "X", c.Int("n", 1, 5), c.Int("d", 1, 5)))
		m := regime{kernel: exponential(), spectrum: generators.CovarianceSpectrum(c)}.at(columns(x))
		k, klin := m.h.Gram(x), m.klin(x)
		return spectralDistance(k, klin), numerics.OperatorNorm(difference(k, klin))
	}),
}

var weylExplicit = oracles.Claim{
	ID:         "lr/weyl-spectrum/explicit",
	Title:      "The spectrum linearises within the explicit η",
	Where:      "Step 7",
	Statement:  `$\max_j |λ_j(K) − λ_j(K^{\mathrm{lin}})| = O(d^{−θ} \mathrm{log}^{0.51} d)$ in probability.`,
	Hypotheses: exponentialHypotheses,
	Uses:       []string{"lr/weyl-spectrum", "lr/linearisation-bound"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Cause:        missingHalf,
		Reason:       `The missing factor $1/2$ in $α$ (lr/alpha-block) moves the top eigenvalue of $K^{\mathrm{lin}}$ by an amount of order one.`,
		Confirmation: `Closed form, evaluated with mpmath: for random signs and $Σ = I$, an entry of $K$ off the diagonal has mean $\mathrm{cosh}(2/d)^d$, while $α = 1 + 4/d$. At $n = d$ the Rayleigh quotients at $1$, which give the top eigenvalues to $o(1)$, thus differ in the mean by $2.000$ for $d = 10^4$.`,
		Repair:       alphaRepair,
		Consequence:  `None: the bias bound removes the top eigenvalue.`,
	},
	Quantity: `$\max_j |λ_j(K) − λ_j(K^{\mathrm{lin}})|/\log^{0.51} d$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return drawExponential(c, generators.Rademacher, generators.Bounded).ofOrderEta(printed, twoSpectraCost, spectralDistance)
	}),
}

var weylExplicitCorrected = weylExplicit.Corrected(
	`With $h″(0)/2$ in $α$, $\max_j |λ_j(K) − λ_j(K^{\mathrm{lin}})| = O(d^{−θ} \mathrm{log}^{0.51} d)$ in probability.`,
	oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return drawExponential(c, subGaussianLaws...).ofOrderEta(halved, twoSpectraCost, spectralDistance)
	}).Weighing(3),
).Assuming(append([]string{exponentialKernel, `The entries are sub-Gaussian.`}, correctedHighDimension...)...)

var topEigenvalue = oracles.Claim{
	ID:         "lr/top-eigenvalue",
	Title:      "The constant block gives one large eigenvalue",
	Where:      "Step 7",
	Statement:  `$K(X,X)$ has one eigenvalue of order $αn$: $λ_1/(αn) → 1$ and $λ_2/(αn) → 0$.`,
	Hypotheses: exponentialHypotheses,
	Uses:       []string{"lr/weyl-spectrum"},
	Quantity:   `the eigenvalue of $K$, over $αn$`,
	Check: oracles.Limits(func(c *oracles.Case) oracles.Sequences {
		r := drawExponential(c, everyLaw...)
		return oracles.Sequences{
			Ladder: r.laterLadder(price.Eigenvalues),
			Trial: func(d int, rng *rand.Rand) []float64 {
				m := r.at(d)
				spectrum, block := numerics.Eigenvalues(m.h.Gram(m.Draw(m.n, rng))), m.alpha*float64(m.n)
				return []float64{spectrum[m.n-1] / block, spectrum[m.n-2] / block}
			},
			Parts: []oracles.Part{{Name: "first", Limit: 1, Order: 1}, {Name: "second"}},
		}
	}),
}

var tailAverage = oracles.Claim{
	ID:         "lr/tail-average",
	Title:      "The other eigenvalues average to γ + βτ",
	Where:      "Step 7",
	Statement:  `$(1/n) Σ_{j>1} λ_j(K) = (γ + βτ)(1 + o(1))$.`,
	Hypotheses: exponentialHypotheses,
	Uses:       []string{"lr/top-eigenvalue", "lr/norm-concentration"},
	Quantity:   `$∑_{j>1} λ_j(K)/(n(γ + βτ))$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawExponential(c, everyLaw...)
		return oracles.Sequence{
			Ladder: r.laterLadder(price.Lanczos),
			Trial: r.trial(func(m model, x *mat.Dense, _ *rand.Rand) float64 {
				k := m.h.Gram(x)
				return (mat.Trace(k) - numerics.LanczosNorm(k)) / float64(m.n) / (m.gamma + m.beta*m.Tau())
			}),
			Limit: 1, Order: min(1, 2*r.theta()),
		}
	}).Weighing(2),
}

const residualForBias = `The quantity is $E_x‖P^⊥ φ(x)‖^2$, which bounds $B$ for every target of norm $1$ and is much nearer to $r + τ$ than any one bias.`

func residualOverRidge(m model, x *mat.Dense, rng *rand.Rand) float64 {
	return m.residual(x, rng) / (m.r() + m.Tau())
}

var biasRPlusTau = oracles.Claim{
	ID:         "lr/bias-r-plus-tau",
	Title:      "The implicit ridge adds bias",
	Where:      "Step 7; Corollaries 4.1 and 4.2 of the paper",
	Statement:  `$B ≤ C(r + τ)$, with a constant that does not grow with $d$.`,
	Hypotheses: exponentialHypotheses,
	Note:       residualForBias,
	Uses:       []string{"lr/main-theorem", "lr/top-eigenvalue", "lr/tail-average"},
	Quantity:   `$E_x‖P^⊥ φ(x)‖^2/(r + τ)$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawExponential(c, distinctLaws...)
		return oracles.Growth{Ladder: r.laterLadder(price.TestError), Trial: r.trial(residualOverRidge), Order: oracles.BigO}
	}).Weighing(2),
}

var biasRPlusTauAttained = tight.Attained(biasRPlusTau,
	`For $Σ = τI$ and $n/d → ψ$, the residual over $r + τ$ tends to $β(1 − ψτ ∫ τλ/(r + τλ) dν_ψ(λ)/(r + τ))$, where $ν_ψ$ is the Marchenko–Pastur law. So $C = β$ is enough there.`,
	oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		tau := c.Real("tau", 0.3, 1)
		r := drawIsotropic(c, exponential(), subGaussianLaws...).withFlatSpectrum(tau)
		k := r.at(1).constants
		ridge := k.r() / tau
		learned := r.psi * (1 - ridge*numerics.MarchenkoPastur{Psi: r.psi}.Stieltjes(-ridge))
		return oracles.Sequence{Ladder: r.laterLadder(price.TestError), Trial: r.trial(residualOverRidge), Limit: k.beta * (1 - learned/(1+ridge)), Order: 1}
	}))

var biasAtSmallTau = oracles.Claim{
	ID:         "lr/bias-r-plus-tau/small-tau",
	Title:      "The bias bound's constant does not depend on τ",
	Where:      "Step 7",
	Statement:  `$B ≤ C(r + τ)$, with a constant that does not grow as $τ$ falls.`,
	Hypotheses: exponentialHypotheses,
	Note:       residualForBias,
	Quantity:   `$E_x‖P^⊥ φ(x)‖^2/(r + τ)$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		const d = 40
		r := regime{kernel: exponential(), entries: numerics.GaussianEntries(), psi: float64(c.Each("n", d/4, d/2, 3*d/4, 2*d)) / d}
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "inverse_tau", From: 4, To: 10000, Cost: func(int) time.Duration { return moderateCost / 2 }},
			Trial: func(size int, rng *rand.Rand) float64 {
				return r.withFlatSpectrum(1/float64(size)).trial(residualOverRidge)(d, rng)
			},
			Order: oracles.BigO,
		}
	}),
}

var varianceWide = oracles.Claim{
	ID:         "lr/variance-wide",
	Title:      "The variance term for d > n",
	Where:      "Step 7",
	Statement:  `$Σ_j λ_j/(r + λ_j)^2 ≤ n/(4r)$.`,
	Hypotheses: []string{anySurrogate, `$d > n$.`},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		n := c.Int("n", 1, 4)
		x, k := drawSurrogate(c, n, c.Int("d", n+1, 6))
		return k.spectralSum(x), float64(n) * k.largestTerm()
	}),
}

func drawTallSurrogate(c *oracles.Case) (*mat.Dense, constants) {
	d := c.Int("d", 1, 4)
	return drawSurrogate(c, c.Int("n", d+1, 6), d)
}

var varianceTall = oracles.Claim{
	ID:         "lr/variance-tall",
	Title:      "The variance term for n > d",
	Where:      "Step 7",
	Statement:  `$(1/d) Σ_j λ_j/(r + λ_j)^2 ≤ \mathrm{Tr}((X^T X)^{−1})$.`,
	Hypotheses: []string{anySurrogate, tallDesign},
	Note:       `The step is meant up to constants and with high probability, as the corollary is, and fails only if it is read exactly and for every design. The notes write $V$ on the left. It is read as their spectral sum, without the factor $8σ^2‖Σ‖$; the true $V$ grows with $σ^2$ and fails more plainly.`,
	Uses:       []string{"lr/trace-spectrum"},
	Remark:     true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The notes' wording treats the $λ_j$ as the eigenvalues of $XX^T/d$. They include the block $(α/β)11^T$, which adds one more nonzero eigenvalue, and it is small when $1$ is near the span of the columns of $X$.`,
		Confirmation: `Exact rationals: for $X = (2, 1)^T$, $α = β$ and $r = 1/10$, the left side is $8300/3249 = 2.55$ and the right side is $1/5$.`,
		Repair:       `Give $X$ the further column $\sqrt{dα/β} 1$.`,
		Consequence:  `None for the corollary, which has an unnamed constant: for centred covariates and $n − d$ large, the further column changes the trace by a factor near $1$.`,
	},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		x, k := drawTallSurrogate(c)
		return k.spectralSum(x) / float64(columns(x)), inverseGramTrace(c, x, tallDesign)
	}),
}

var varianceTallCorrected = varianceTall.Corrected(
	`$(1/d) Σ_j λ_j/(r + λ_j)^2 ≤ \mathrm{Tr}((\tilde{X}^T \tilde{X})^{−1})$, where $\tilde{X} = (X, \sqrt{dα/β} 1)$.`,
	oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		x, k := drawTallSurrogate(c)
		return k.spectralSum(x) / float64(columns(x)), inverseGramTrace(c, k.withIntercept(x), fullAugmentedRank)
	}),
).Assuming(anySurrogate, fullAugmentedRank)

var inverseTrace = oracles.Claim{
	ID:         "lr/inverse-trace",
	Title:      "The inverse Gram trace in whitened terms",
	Where:      "Step 7",
	Statement:  `$\mathrm{Tr}((X^T X)^{−1}) ≤ \mathrm{Tr}(Σ^{−1})/λ_{\mathrm{min}}(Z^T Z)$ for $Z = XΣ^{−1/2}$.`,
	Hypotheses: []string{tallDesign, `$Σ$ is positive definite.`},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		d := c.Int("d", 1, 4)
		x, sigma := drawPoints(c, "X", c.Int("n", d+1, 6), d), generators.PositiveDefinite(c, "Sigma", d)
		left, z := inverseGramTrace(c, x, tallDesign), numerics.Product(x, numerics.PowerPD(sigma, -0.5))
		return left, mat.Trace(numerics.InversePD(sigma)) / numerics.Eigenvalues(numerics.Symmetrised(numerics.Product(z.T(), z)))[0]
	}),
}

var baiYin = oracles.Claim{
	ID:         "lr/bai-yin",
	Title:      "The least eigenvalue of a tall whitened design",
	Where:      "Step 7",
	Statement:  `For $n > d$, $λ_{\mathrm{min}}(Z^T Z)/n = (1 − \sqrt{d/n})^2 (1 + o(1))$.`,
	Hypotheses: []string{assumption1, assumption2},
	Quantity:   `$λ_{\min}(Z^T Z)/(n(1 − \sqrt{d/n})^2)$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := regime{kernel: exponential(), entries: generators.Entries(c, distinctLaws...), psi: c.Real("n_over_d", 1.5, 5)}.withFlatSpectrum(1)
		return oracles.Sequence{
			Ladder: oracles.Ladder{Size: "d", From: 16, To: 10000, Cost: func(d int) time.Duration {
				return time.Duration(1e9*price.Eigenvalues(d)) + time.Duration(r.n(d)*d*(15+d/50))
			}},
			Trial: r.trial(func(m model, z *mat.Dense, _ *rand.Rand) float64 {
				edge := 1 - math.Sqrt(float64(m.D())/float64(m.n))
				return numerics.Eigenvalues(numerics.Cosines(mat.DenseCopyOf(z.T())))[0] / (edge * edge)
			}),
			Limit: 1, Order: 2.0 / 3,
		}
	}).Weighing(2),
}
