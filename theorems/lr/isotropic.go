package lr

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var isotropicHypotheses = append([]string{isotropic}, highDimension...)

// limitingVariance is the variance of ridge regression with the implicit ridge, under the Marchenko–Pastur law.
func (r regime) limitingVariance() float64 {
	return numerics.MarchenkoPastur{Psi: r.psi}.Variance(r.at(1).r())
}

var isotropicBiasTerm = oracles.Claim{
	ID:         "lr/isotropic-bias-term",
	Title:      "For isotropic data the bias term is of order one",
	Where:      "Step 12",
	Statement:  `$\min_k ((1/n) Σ_{j>k} λ_j(K) + 2M\sqrt{k/n})$ is of order one: it tends to $γ + β = h(1) − h(0)$.`,
	Hypotheses: isotropicHypotheses,
	Note:       `Checked for random signs, for which $M = h(1)$. The minimum moves from $k = 0$ to $k = 1$ only at $n = 4M^2/h(0)^2$, so the kernels are mild and the ladder starts past that.`,
	Uses:       []string{"lr/tail-average"},
	Quantity:   "the bias term of the bound",
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawIsotropic(c, numerics.ExponentialKernel(c.Real("rate", 0.3, 1.2)), generators.Rademacher)
		h, ladder := r.kernel.InnerProduct(), r.ladder(price.Eigenvalues)
		ladder.From += int(4 * math.Pow(h(1)/h(0), 2) / r.psi)
		return oracles.Sequence{
			Ladder: ladder,
			Trial:  r.trial(func(m model, x *mat.Dense, _ *rand.Rand) float64 { return m.biasTerm(x) }),
			Limit:  h(1) - h(0), Order: 0.5,
		}
	}),
}

var isotropicVariance = oracles.Claim{
	ID:         "lr/isotropic-variance",
	Title:      "For isotropic data the true variance does not vanish",
	Where:      "Step 12",
	Statement:  `For noise of constant variance, $V/σ^2 = Ω(1)$.`,
	Hypotheses: isotropicHypotheses,
	Note:       `The notes report, without proof, that the variance is "large". Read as "of order one" that holds. Read as "comparable to the noise" it does not: see the two claims below this one.`,
	Quantity:   `$V/σ^2$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawIsotropic(c, generators.CurvedKernel(c), distinctLaws...)
		return oracles.Growth{Ladder: r.laterLadder(price.TestError), Trial: r.trial(model.variance), Order: oracles.Omega}
	}).Weighing(2),
}

var isotropicLimit = oracles.Claim{
	ID:         "lr/isotropic-variance/limit",
	Title:      "The true variance for isotropic data",
	Where:      "Step 12",
	Statement:  `As $n/d → ψ$, $V/σ^2 → ψ ∫ λ/(r + λ)^2 dν_ψ(λ)$, where $ν_ψ$ is the Marchenko–Pastur law.`,
	Hypotheses: isotropicHypotheses,
	Added:      true,
	Quantity:   `$V/σ^2$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawIsotropic(c, generators.CurvedKernel(c), distinctLaws...)
		return oracles.Sequence{Ladder: r.laterLadder(price.TestError), Trial: r.trial(model.variance), Limit: r.limitingVariance(), Order: 1}
	}).Weighing(2),
}

var isotropicBelowNoise = oracles.Claim{
	ID:         "lr/isotropic-variance/below-noise",
	Title:      "For the exponential kernel that variance is a small share of the noise",
	Where:      "Step 12",
	Statement:  `The limit of $V/σ^2$ is at most $1/(4r) = 0.114$, for every $ψ$.`,
	Hypotheses: []string{isotropic, exponentialKernel},
	Added:      true,
	Uses:       []string{"lr/isotropic-variance/limit"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		r := regime{kernel: exponential(), psi: c.LogReal("n_over_d", 0.01, 100)}.withFlatSpectrum(1)
		return r.limitingVariance(), r.at(1).largestTerm()
	}),
}
