package lr

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	kappaFamily = `Gaussian covariates with $λ_j(Σ) = (1 − ((j−1)/d)^κ)^{1/κ}$; a small $κ$ is a fast decay.`
	experiment  = `The paper's experiment: $K(x,y) = \mathrm{exp}(−‖x − y‖^2/d)$, $f_*$ a sum of $100$ sections at standard Gaussian centres, and $(n, d) = (400, 200)$ or $(200, 400)$. The risk is divided by the variance of the labels.`

	// experimentCost is the nominal time of one risk in the paper's experiment.
	experimentCost = 15 * time.Millisecond
)

func decaying(d int, kappa float64) numerics.Covariates {
	return numerics.Covariates{Spectrum: numerics.KappaSpectrum(d, kappa), Entries: numerics.GaussianEntries()}
}

// drawExperiment draws the shape and the target of the paper's experiment, and returns its risk as a function of log κ.
func drawExperiment(c *oracles.Case, sigma float64) func(logKappa float64) float64 {
	const sections, tests = 100, 200
	n, rng := c.Each("n", 400, 200), c.Rand()
	d := 600 - n
	centres := numerics.Covariates{Spectrum: numerics.FlatSpectrum(d, 1), Entries: numerics.GaussianEntries()}.Draw(sections, rng)
	target := func(x *mat.Dense) []float64 {
		return values(numerics.RadialCross(x, centres), slices.Repeat([]float64{1}, sections))
	}
	return func(logKappa float64) float64 {
		mu := decaying(d, math.Exp(logKappa))
		x, fresh := mu.Draw(n, rng), mu.Draw(tests, rng)
		f, truth := numerics.Interpolate(numerics.Symmetrised(numerics.RadialCross(x, x)), numerics.RadialCross(x, fresh)), target(fresh)
		return f.Risk(sigma*sigma, target(x), truth) / (stat.Variance(truth, nil) + sigma*sigma)
	}
}

var experimentKernel = oracles.Claim{
	ID:        "lr/u-shape/kernel",
	Title:     "The kernel of the experiment",
	Where:     uShape.Where,
	Statement: `The matrices that lr/u-shape forms from inner products have the entries $\mathrm{exp}(−‖x − y‖^2/d)$.`,
	Added:     true,
	Check: oracles.Identity(func(c *oracles.Case) (formed, direct float64) {
		d := c.Int("d", 1, 5)
		x, y := drawPoints(c, "x", 1, d), drawPoints(c, "y", 1, d)
		return numerics.RadialCross(x, y).At(0, 0), math.Exp(-squaredFrobenius(numerics.Minus(x, y)) / float64(d))
	}),
}

var fastDecay = oracles.Claim{
	ID:         "lr/fast-decay",
	Title:      "Fast decay makes the implicit ridge tiny",
	Where:      "Step 12",
	Statement:  `As $τ → 0$ the implicit ridge vanishes like $τ^2$: $r/τ^2 → h″(0)/(2h′(0))$.`,
	Hypotheses: []string{assumption4, surrogates},
	Note:       `That the variance then grows is lr/fast-decay/variance.`,
	Quantity:   `$r/τ^2$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := regime{kernel: generators.CurvedKernel(c)}
		taylor := r.kernel.MuLimit()
		return oracles.Sequence{
			// Past the top, γ is lost to cancellation.
			Ladder: oracles.Ladder{Size: "inverse_tau", From: 2, To: 3000},
			Exact: func(size int) float64 {
				tau := 1 / float64(size)
				return r.withFlatSpectrum(tau).at(1).r() / (tau * tau)
			},
			Limit: taylor[2] / taylor[1],
		}
	}),
}

var fastDecayVariance = oracles.Claim{
	ID:         "lr/fast-decay/variance",
	Title:      "Fast decay makes the variance large",
	Where:      "Step 12",
	Statement:  `The true variance grows as the decay gets faster: $V$ at $κ$ is at least $V$ at $eκ$, for $−3/2 ≤ \mathrm{log} κ ≤ 0$.`,
	Hypotheses: []string{exponentialKernel, kappaFamily},
	Check: oracles.Inequality(func(c *oracles.Case) (slower, faster float64) {
		d, psi, kappa, rng := c.Int("d", 80, 120), drawRatio(c), math.Exp(c.Real("log_kappa", -1.5, 0)), c.Rand()
		variance := func(kappa float64) float64 {
			m := model{Covariates: decaying(d, kappa), h: exponential().InnerProduct()}
			return m.interpolant(m.Draw(int(psi*float64(d)), rng), m.Draw(8*testPoints, rng)).Variance()
		}
		return variance(math.E * kappa), variance(kappa)
	}).Costing(4 * moderateCost).Weighing(4),
}

var uShape = oracles.Claim{
	ID:         "lr/u-shape",
	Title:      "Intermediate decay is best",
	Where:      "Step 12; Section 6.2 of the paper",
	Statement:  `With $σ = 0.1$, the risk at $\mathrm{log} κ = −1/2$ is below the risk at both ends of the range, $\mathrm{log} κ = ±2$.`,
	Hypotheses: []string{kappaFamily, experiment},
	Note:       `The notes support the shape by the paper's experiment, so that is what is repeated. It needs noise: see lr/u-shape/noiseless.`,
	Check: oracles.Inequality(func(c *oracles.Case) (middle, ends float64) {
		risk := drawExperiment(c, 0.1)
		return risk(-0.5), min(risk(-2), risk(2))
	}).Costing(3 * experimentCost).Weighing(4),
}

var noiselessShape = oracles.Claim{
	ID:         "lr/u-shape/noiseless",
	Title:      "Without noise the faster decay wins",
	Where:      "Step 12",
	Statement:  `With $σ = 0$, the risk at $\mathrm{log} κ = −2$ is below the risk at $\mathrm{log} κ = −1/2$.`,
	Hypotheses: []string{kappaFamily, experiment},
	Added:      true,
	Check: oracles.Inequality(func(c *oracles.Case) (fast, middle float64) {
		risk := drawExperiment(c, 0)
		return risk(-2), risk(-0.5)
	}).Costing(2 * experimentCost).Weighing(2),
}

var nonlinearNotLearned = oracles.Claim{
	ID:         "lr/nonlinear-not-learned",
	Title:      "Only the linear component is learned",
	Where:      "Step 12",
	Statement:  `For a target with a linear and a quadratic part, the interpolant's mean squared distance from an affine function, the ridge fit $(α1 + βXx/d)^T A^{−1} Y$, tends to $0$ relative to its own mean square.`,
	Hypotheses: highDimension,
	Uses:       []string{"lr/linearisation-bound", "lr/test-vector-error"},
	Quantity:   "the relative squared distance from the affine fit",
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r, linearShare := drawRegime(c, distinctLaws...), c.Real("linear_share", 0, 1)
		return oracles.Sequence{
			Ladder: r.laterLadder(price.TestError),
			Trial: r.trial(func(m model, x *mat.Dense, rng *rand.Rand) float64 {
				labels, tests := make([]float64, m.n), m.Draw(testPoints, rng)
				for i := range labels {
					row := x.RawRowView(i)
					labels[i] = linearShare*floats.Sum(row) + (1-linearShare)*floats.Dot(row[1:], row[:m.D()-1])
				}
				affine := numerics.InnerProductKernel(func(t float64) float64 { return m.alpha + m.beta*t })
				fit := m.interpolant(x, tests).Predict(labels)
				distance := floats.Distance(numerics.Interpolate(m.klin(x), affine.Cross(x, tests)).Predict(labels), fit, 2)
				return math.Pow(distance/floats.Norm(fit, 2), 2)
			}),
			Order: 1,
		}
	}),
}
