package lr

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var theoremHypotheses = append([]string{targetInRKHS, assumption3}, highDimension...)

// A problem is a model with a target and a noise level.
type problem struct {
	model
	target numerics.SectionSum
	sigma2 float64
}

// drawProblem draws a target of kernel sections at centres from the covariates' law. Its weight ranges from nothing
// to far above the noise and the slack, so that each half of the bound is tested on its own, with its power of ‖f‖.
func drawProblem(c *oracles.Case, laws ...string) problem {
	m, weight := drawModerate(c, laws...), c.LogReal("target_weight", 1e-4, 1e6)
	coefficients := c.Reals("target_coefficients", c.Int("sections", 1, 4), -1, 1)
	floats.Scale(weight, coefficients)
	target := numerics.SectionSum{Kernel: m.h, Centres: m.Draw(len(coefficients), c.Rand()), Coefficients: coefficients}
	return problem{m, target, c.LogReal("sigma2", 1e-4, 1)}
}

// biasTerm is the minimum over k of the spectrum's tail plus 2M√(k/n), for the least M that the design allows.
func (m model) biasTerm(x *mat.Dense) float64 {
	spectrum, bigM, n := numerics.Eigenvalues(m.h.Gram(x)), slices.Max(m.h.Diagonal(x)), float64(m.n)
	least := math.Inf(1)
	for k := range m.n + 1 {
		least = min(least, floats.Sum(spectrum[:m.n-k])/n+2*bigM*math.Sqrt(float64(k)/n))
	}
	return least
}

// riskAndBound draws a design, and returns its risk and the theorem's bound without the remainder.
func (p problem) riskAndBound(rng *rand.Rand) (risk, bound float64) {
	x, tests := p.Draw(p.n, rng), p.Draw(testPoints, rng)
	risk = p.interpolant(x, tests).Risk(p.sigma2, p.target.Values(x), p.target.Values(tests))
	return risk, p.sigma2*p.varianceTerm(x) + p.biasBound(p.biasTerm(x))
}

// varianceTerm is the theorem's bound on V/σ².
func (m model) varianceTerm(x *mat.Dense) float64 {
	return 8 * slices.Max(m.Spectrum) / float64(m.D()) * m.spectralSum(x)
}

// biasBound is the theorem's bound on B, given its bound on the residual of the features.
func (p problem) biasBound(residual float64) float64 { return p.target.SquaredNorm() * residual }

// rarestFailure is what a few hundred designs can resolve.
const rarestFailure = 0.03

var mainTheorem = oracles.Claim{
	ID:         "lr/main-theorem",
	Title:      "The risk of ridgeless regression",
	Where:      "Step 6; Theorem 1 of the paper",
	Statement:  `With probability $1 − 2δ − d^{−2}$, the risk is at most $(8σ^2‖Σ‖/d) Σ_j λ_j/(r + λ_j)^2 + ‖f_*‖_H^2 \min_k ((1/n) Σ_{j>k} λ_j(K) + 2M\sqrt{k/n})$ plus a vanishing remainder, where the $λ_j$ are the eigenvalues of $XX^T/d + (α/β)11^T$.`,
	Hypotheses: theoremHypotheses,
	Note:       remainderForHeavyTails + ` The bound is loose: lr/main-theorem/slack measures by how much, and lr/main-theorem/variance, /target and /bias check its terms where they are tight.`,
	Uses: []string{
		"lr/risk-decomposition", "lr/variance-bound", "lr/trace-bound", "lr/trace-spectrum",
		"lr/bias-cauchy-schwarz", "lr/span-contains-pca", "lr/sample-residual", "lr/uniform-gap",
	},
	Quantity: "the probability that the risk is within the bound",
	Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
		p, delta := drawProblem(c, distinctLaws...), c.LogReal("delta", 1e-3, 0.05)
		return oracles.Event{
			Occurs: func(rng *rand.Rand) bool {
				risk, bound := p.riskAndBound(rng)
				return risk <= bound+p.sigma2*p.splitBound(0, p.heavyTailError())
			},
			Relation: oracles.AtLeast, Bound: p.confidence(2 * delta), Cost: moderateCost, Floor: rarestFailure,
		}
	}).Weighing(8),
}

var mainTheoremSlack = oracles.Claim{
	ID:         "lr/main-theorem/slack",
	Title:      "How much room the theorem leaves",
	Where:      "Step 6",
	Statement:  `For sub-Gaussian entries and $48 ≤ d ≤ 80$, the theorem's bound holds without its remainder on the designs drawn.`,
	Hypotheses: theoremHypotheses,
	Added:      true,
	Note:       `This claim is there for its slack, which a probability does not show.`,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		return drawProblem(c, subGaussianLaws...).riskAndBound(c.Rand())
	}).Costing(moderateCost).Weighing(4),
}

var mainTheoremBias = oracles.Claim{
	ID:         "lr/main-theorem/bias",
	Title:      "The bias term bounds the features' residual",
	Where:      "Steps 5 and 6",
	Statement:  `For sub-Gaussian entries, in the mean over designs, $E_x‖P^⊥ φ(x)‖^2 ≤ \min_k ((1/n) Σ_{j>k} λ_j(K) + 2M\sqrt{k/n})$.`,
	Hypotheses: highDimension,
	Added:      true,
	Note:       `This is the bias half of the theorem where it is tight: before Cauchy–Schwarz, and in the mean, which needs no deviation term. It is stated for sub-Gaussian entries: with heavy ones, both means are carried by draws too rare to sample.`,
	Uses:       []string{"lr/span-contains-pca", "lr/sample-residual", "lr/rademacher"},
	Quantity:   `$E_x‖P^⊥ φ(x)‖^2$`,
	Check: oracles.Expectations(func(c *oracles.Case) oracles.Moments {
		m := drawModerate(c, subGaussianLaws...)
		return oracles.Moments{
			Count: 2,
			Sample: func(rng *rand.Rand, values []float64) {
				x := m.Draw(m.n, rng)
				values[0], values[1] = m.residual(x, rng), m.biasTerm(x)
			},
			Sides:    func(means []float64) (left, right []float64) { return means[:1], means[1:] },
			Relation: oracles.AtMost, Cost: moderateCost,
		}
	}).Weighing(4),
}

const scaledProjector = `$Σ$ is $‖Σ‖$ times a projector, so that $XΣX^T = ‖Σ‖ XX^T$.`

var mainTheoremVariance = oracles.Claim{
	ID:         "lr/main-theorem/variance",
	Title:      "The variance term is tight but for its factor 8",
	Where:      "Steps 4 and 6",
	Statement:  `For noise of constant variance, $(8σ^2‖Σ‖/d) Σ_j λ_j/(r + λ_j)^2$ over $V$ tends to $8$.`,
	Hypotheses: append([]string{scaledProjector}, highDimension...),
	Added:      true,
	Uses:       []string{"lr/variance-bound/sharp", "lr/trace-spectrum"},
	Quantity:   `the variance term of the bound, over $V$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := regime{kernel: generators.CurvedKernel(c), entries: generators.Entries(c, subGaussianLaws...), psi: drawRatio(c)}.turned(c)
		level := c.Real("level", 0.5, 1)
		r.spectrum = func(d int) []float64 {
			spectrum := numerics.FlatSpectrum(d, level)
			clear(spectrum[d-d/4:])
			return spectrum
		}
		return oracles.Sequence{
			Ladder: r.laterLadder(func(n int) float64 { return price.TestError(n) + price.Eigenvalues(n) }),
			Trial:  r.trial(func(m model, x *mat.Dense, rng *rand.Rand) float64 { return m.varianceTerm(x) / m.variance(x, rng) }),
			Limit:  8, Order: 1,
		}
	}).Weighing(2),
}

var mainTheoremTarget = oracles.Claim{
	ID:         "lr/main-theorem/target",
	Title:      "The hardest target attains the bias term",
	Where:      "Steps 5 and 6",
	Statement:  `For one test point $x$ and $f_* = t P^⊥ φ(x)$, the bias equals $‖f_*‖_H^2 ‖P^⊥ φ(x)‖^2$.`,
	Hypotheses: append([]string{targetInRKHS}, highDimension...),
	Added:      true,
	Note:       `Cauchy–Schwarz is an equality here, which fixes the power of $‖f_*‖_H$ in the theorem.`,
	Uses:       []string{"lr/bias-cauchy-schwarz"},
	Check: oracles.Identity(func(c *oracles.Case) (bias, bound float64) {
		m, t := drawRegime(c, generators.Gaussian).turned(c).at(c.Int("d", 8, 16)), c.LogReal("t", 1e-3, 1e3)
		x, test := m.Draw(m.n, c.Rand()), m.Draw(1, c.Rand())
		fit := m.interpolant(x, test)
		// P⊥φ(x) is K(·,x) less its interpolant.
		var centres mat.Dense
		centres.Stack(x, test)
		coefficients := append(mat.Col(nil, 0, fit.Weights), -1)
		floats.Scale(-t, coefficients)
		p := problem{model: m, target: numerics.SectionSum{Kernel: m.h, Centres: &centres, Coefficients: coefficients}}
		return fit.Loss(p.target.Values(x), p.target.Values(test)), p.biasBound(m.residualAt(x, test))
	}).Costing(200 * time.Microsecond),
}
