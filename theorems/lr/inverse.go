package lr

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	positiveKernel = `$K$ is positive semidefinite in every dimension, so that $α, β ≥ 0$.`
	closeToKlin    = `$‖K − K^{\mathrm{lin}}‖ ≤ γ/2$.`
	smallEta       = `$η = d^{−θ}(δ^{−1/2} + \mathrm{log}^{0.51} d) ≤ γ/2$.`
)

// inverseBounds is the larger of ‖K⁻¹‖ over 2/γ and ‖K⁻¹K^lin‖ over 2.
func inverseBounds(k, klin *mat.SymDense, gamma float64) float64 {
	return max(gamma/numerics.Eigenvalues(k)[0], numerics.OperatorNorm(numerics.SolvePD(k, klin))) / 2
}

var klinFloor = oracles.Claim{
	ID:         "lr/klin-floor",
	Title:      "The surrogate is at least its ridge",
	Where:      "Step 2",
	Statement:  `$K^{\mathrm{lin}} ⪰ γI$.`,
	Hypotheses: []string{surrogates, positiveKernel},
	Check: oracles.Loewner(func(c *oracles.Case) (left, right mat.Matrix) {
		x := drawPoints(c, "X", c.Int("n", 1, 5), c.Int("d", 1, 5))
		r := regime{kernel: generators.CurvedKernel(c), spectrum: generators.CovarianceSpectrum(c)}
		if c.Dropped(positiveKernel) {
			r.kernel = numerics.TaylorKernel(1, -1, 1)
		}
		m := r.at(columns(x))
		return numerics.Scaled(m.gamma, numerics.Eye(rows(x))), m.klin(x)
	}),
}

// drawNearSurrogate draws a surrogate, and a matrix within γ/2 of it.
func drawNearSurrogate(c *oracles.Case) (near, klin *mat.SymDense, k constants) {
	x, k := drawSmallSurrogate(c)
	direction, farthest := generators.Symmetric(c, "E", rows(x)), 0.5
	if c.Dropped(closeToKlin) {
		farthest = 0.9
	}
	norm, distance := numerics.OperatorNorm(direction), k.gamma*c.Real("distance_over_gamma", 0, farthest)
	if norm < 1e-100 {
		c.Discard("the perturbation has no direction")
	}
	klin = k.klin(x)
	return numerics.Symmetrised(numerics.Plus(klin, numerics.Scaled(distance/norm, direction))), klin, k
}

var weylInverse = oracles.Claim{
	ID:         "lr/weyl-inverse",
	Title:      "A matrix near the surrogate has a bounded inverse",
	Where:      "Step 2",
	Statement:  `$‖K^{−1}‖ ≤ 2/γ$ and $‖K^{−1} K^{\mathrm{lin}}‖ ≤ 2$.`,
	Hypotheses: []string{anySurrogate, closeToKlin},
	Uses:       []string{"lr/klin-floor"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		near, klin, k := drawNearSurrogate(c)
		return inverseBounds(near, klin, k.gamma), 1
	}).Costing(50 * time.Microsecond),
}

// drawStronglyCurved draws a model of moderate dimension whose γ is large, so that γ/2 is within reach of η.
func drawStronglyCurved(c *oracles.Case, laws ...string) model {
	return drawIsotropic(c, numerics.ExponentialKernel(c.Real("rate", 2, 3)), laws...).at(c.Int("d", 10, 30))
}

var etaThreshold = oracles.Claim{
	ID:         "lr/eta-threshold",
	Title:      "The inverse is bounded once η is below γ/2",
	Where:      "Step 2",
	Statement:  `With probability $1 − δ − d^{−2}$, $‖K^{−1}‖ ≤ 2/γ$ and $‖K^{−1} K^{\mathrm{lin}}‖ ≤ 2$.`,
	Hypotheses: append([]string{smallEta}, highDimension...),
	Uses:       []string{"lr/linearisation-bound", "lr/weyl-inverse"},
	Note:       `The step continues from the bound by $η$, which the paper states for $d$ large enough. It fails only if that condition is not carried over.`,
	Remark:     true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The notes' wording makes $η ≤ γ/2$ the only condition, and drops the paper's "for $d$ large enough". The explicit $η$ does not scale with $h$, so a steep kernel meets the condition long before $K$ is near $K^{\mathrm{lin}}$.`,
		Confirmation: `Closed form, evaluated with mpmath: for $h(t) = \mathrm{exp}(2t)$, standard Gaussian covariates, $d = 10$, $n = 20$ and $δ = 0.1$, $η = 1.48$ and $γ/2 = 2.19$. But $‖K^{−1}‖ ≥ 1/K_{ii}$, and by the law of $χ_{10}^2$ some $K_{ii}$ is below $γ/2$ with probability $0.64$.`,
		Repair:       `Ask for $‖K − K^{\mathrm{lin}}‖ ≤ γ/2$ itself, or for $d$ large enough.`,
		Consequence:  `None: the theorem is stated for $d$ large enough.`,
	},
	Quantity: "the probability that both bounds hold",
	Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
		m, delta := drawStronglyCurved(c, generators.Gaussian, generators.Bounded), c.Real("delta", 0.01, 0.2)
		d := float64(m.D())
		c.Assume(smallEta, math.Pow(d, -theta(m.Entries.M))*(1/math.Sqrt(delta)+printedLog(m.D())) <= m.gamma/2)
		return oracles.Event{
			Occurs: func(rng *rand.Rand) bool {
				x := m.Draw(m.n, rng)
				return inverseBounds(m.h.Gram(x), m.klin(x), m.gamma) <= 1
			},
			Relation: oracles.AtLeast, Bound: m.confidence(delta), Cost: 400 * time.Microsecond,
		}
	}),
}

var etaThresholdCorrected = etaThreshold.Corrected(
	`For every design with $‖K − K^{\mathrm{lin}}‖ ≤ γ/2$, $‖K^{−1}‖ ≤ 2/γ$ and $‖K^{−1} K^{\mathrm{lin}}‖ ≤ 2$.`,
	oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		m := drawStronglyCurved(c, generators.Rademacher, generators.Bounded)
		x := m.Draw(c.Int("n", 1, m.n), c.Rand())
		k, klin := m.h.Gram(x), m.klin(x)
		c.Assume(closeToKlin, numerics.OperatorNorm(difference(k, klin)) <= m.gamma/2)
		return inverseBounds(k, klin, m.gamma), 1
	}).Costing(100*time.Microsecond).Weighing(2),
).Assuming(append([]string{closeToKlin}, highDimension...)...)

var linearKernel = oracles.Claim{
	ID:         "lr/linear-kernel",
	Title:      "A linear kernel has no implicit ridge",
	Where:      "Step 2",
	Statement:  `For a linear $h$, $γ = 0$, and nothing bounds $K^{−1}$: the least eigenvalue of $K(X,X)$ is $0$ as well once $n > d + 1$.`,
	Hypotheses: []string{surrogates},
	Note:       `Both are compared after adding $\mathrm{Tr}(K)$, which gives the zeros a scale.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d := c.Int("d", 1, 4)
		x := drawPoints(c, "X", c.Int("n", d+2, 7), d)
		m := regime{kernel: numerics.TaylorKernel(c.Real("h0", 0, 4), c.Real("h1", 0.1, 4)), spectrum: generators.CovarianceSpectrum(c)}.at(d)
		k := m.h.Gram(x)
		trace := mat.Trace(k)
		return vector(trace+m.gamma, trace+numerics.Eigenvalues(k)[0]), vector(trace, trace)
	}),
}
