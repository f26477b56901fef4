package brt

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
)

const onTenthRoot = `Rough targets reach their rate late, so unless $n$ is pinned the ladder runs over $m = n^{1/10}$, and exponents are those of $m$.`

// riskIs states that the risk along h^d = n^(−e) is of the order n^exponent.
func (s setting) riskIs(c *oracles.Case, order oracles.Relation, e, exponent float64) oracles.Growth {
	size, root := "m", 10.0
	if c.Pinned("n") {
		size, root = "n", 1
	}
	return oracles.Growth{
		Ladder: byQuadrature(size), Exact: func(m int) float64 { return s.riskAlong(e, math.Pow(float64(m), root)) },
		Order: order, Exponent: root * exponent,
	}
}

// riskIsAttained is riskIs for an upper bound that every case attains.
func (s setting) riskIsAttained(c *oracles.Case, e, exponent float64) oracles.Growth {
	growth := s.riskIs(c, oracles.BigO, e, exponent)
	growth.Attained = true
	return growth
}

// riskIsSimulated states that the quadrature along h^d = n^(−e) is the mean squared error of the estimator itself.
// It draws n through the number of points that the ball is expected to hold, on which the work depends.
func (s setting) riskIsSimulated(c *oracles.Case, e float64) oracles.Mean {
	const mostPoints = 1e12
	count, xi := c.LogReal("n_h_to_d", 2, 60), generators.Noise(c, "noise")
	n := math.Round(min(math.Pow(count, 1/(1-e)), mostPoints))
	estimator := s.along(e, n)
	f := s.against(estimator)
	return oracles.Mean{
		Sample: func(rng *rand.Rand) float64 {
			points := s.p.DrawBall(int(n), estimator.H, rng)
			labels := xi.Sample(rng, len(points), math.Sqrt(s.noise))
			floats.Add(labels, f.Values(points))
			return math.Pow(estimator.Estimate(smoother.Radii(points), labels)-f.Level, 2)
		},
		Relation: oracles.Equal, Claimed: s.riskAlong(e, n), Scale: s.riskAlong(e, n),
		Cost: pointCost * time.Duration(4+n*s.p.BallMass(estimator.H)),
	}
}

const lightSingularity = `$a ≤ d/5$, so that the squared error has a variance that samples can measure.`

func drawAnyProblem(c *oracles.Case) setting { return drawProblem(c, 4, 0.25).ofAnyFamily(c) }

func drawBandwidthExponent(c *oracles.Case) float64 { return c.Real("e", 0.1, 0.85) }

// riskExponent is that of the larger of 1/(nh^d) and h^(2β) along h^d = n^(−e).
func (s setting) riskExponent(e float64) float64 { return max(e-1, -2*s.f.Beta*e/s.d()) }

var riskBound = oracles.Claim{
	ID:         "brt/risk-bound",
	Title:      "The risk at any bandwidth",
	Where:      "Step 11",
	Statement:  `The risk is $O((σ_ξ^2 + 1)/(n h^d) + h^{2β})$, plus terms of order $n \mathrm{exp}(−c n h^d)$.`,
	Hypotheses: theoremHypotheses,
	Note:       `Checked along $h^d = n^{−e}$ for $0 < e < 1$, on both sides of the balance. The exponential terms then fall faster than any power. ` + onTenthRoot,
	Uses:       []string{"brt/empty-ball", "brt/risk-split", "brt/variance-rate", "brt/bias-holder", "brt/bias-smooth", "brt/diagonal-terms"},
	Quantity:   `the risk, where $n = m^{10}$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s, e := drawAnyProblem(c).admissible(c), drawBandwidthExponent(c)
		return s.riskIsAttained(c, e, s.riskExponent(e))
	}),
}

const offBalance = `The exponents of the two terms differ by $0.05$ or more, so that the larger takes over within the ladder.`

var riskBoundAttained = oracles.Claim{
	ID:         "brt/risk-bound/attained",
	Title:      "Neither term of the risk bound can be improved",
	Where:      "Step 11",
	Statement:  `For a uniform density and $f(x) = c‖x‖^β$, the risk is $Ω(1/(n h^d) + h^{2β})$.`,
	Hypotheses: []string{singularKernel, squareSummable, centredNoise, offBalance},
	Added:      true,
	Note:       `An upper bound alone would not notice a risk that is understated. A linear part or a tilted density could cancel the bias. ` + onTenthRoot,
	Quantity:   `the risk, where $n = m^{10}$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s, e := drawUniform(c, 4).admissible(c), drawBandwidthExponent(c)
		s.f = smoother.HolderTarget{Beta: c.Real("beta", 0.25, 2), Cusp: c.LogReal("cusp", 0.25, 4)}
		s.noise = c.LogReal("sigma2", 0.05, 2)
		c.Assume(offBalance, math.Abs(e-1+2*s.f.Beta*e/s.d()) >= 0.05)
		return s.riskIs(c, oracles.Omega, e, s.riskExponent(e))
	}),
}

var riskBoundSimulated = oracles.Claim{
	ID:         "brt/risk-bound/simulated",
	Title:      "The risk that is bounded is that of the estimator",
	Where:      "Step 11",
	Statement:  `Along $h^d = n^{−e}$, the mean of $(f_n(0) − f(0))^2$ over simulated designs and noise is the risk that brt/risk-bound follows.`,
	Hypotheses: append([]string{lightSingularity}, theoremHypotheses...),
	Added:      true,
	Quantity:   "the simulated risk",
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		return drawAnyProblem(c).singular(c, 0.01, 0.2).riskIsSimulated(c, drawBandwidthExponent(c))
	}).Weighing(3),
}

var bandwidthBalance = oracles.Claim{
	ID:        "brt/bandwidth-balance",
	Title:     "The bandwidth balances variance and bias",
	Where:     "Step 11",
	Statement: `At $h = n^{−1/(2β+d)}$, both $1/(n h^d)$ and $h^{2β}$ equal $n^{−2β/(2β+d)}$.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		s, size := drawUniform(c, 30), c.Int("n", 1, 1e9)
		s.f.Beta = c.Real("beta", 0.01, 2)
		n, h := float64(size), s.tuned(size).H
		rate := math.Pow(n, s.minimax())
		return mat.NewVecDense(2, []float64{1 / (n * math.Pow(h, s.d())), math.Pow(h, 2*s.f.Beta)}), mat.NewVecDense(2, []float64{rate, rate})
	}),
}

var minimaxRate = oracles.Claim{
	ID:         "brt/minimax-rate",
	Title:      "The interpolating smoother attains the minimax rate",
	Where:      "Step 11",
	Statement:  `At $h = n^{−1/(2β+d)}$, $E(f_n(0) − f(0))^2 = O(n^{−2β/(2β+d)})$.`,
	Hypotheses: theoremHypotheses,
	Note:       `The risk is exact over design and noise, by quadrature. brt/minimax-rate/simulated ties that quadrature to the estimator itself. ` + onTenthRoot,
	Uses:       []string{"brt/risk-bound", "brt/bandwidth-balance"},
	Quantity:   `the risk, where $n = m^{10}$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s := drawAnyProblem(c).admissible(c)
		return s.riskIsAttained(c, 1+s.minimax(), s.minimax())
	}),
}

var minimaxRateSimulated = oracles.Claim{
	ID:         "brt/minimax-rate/simulated",
	Title:      "The risk that attains the rate is that of the estimator",
	Where:      "Step 11",
	Statement:  `At $h = n^{−1/(2β+d)}$, the mean of $(f_n(0) − f(0))^2$ over simulated designs and noise is the risk that brt/minimax-rate follows.`,
	Hypotheses: riskBoundSimulated.Hypotheses,
	Added:      true,
	Quantity:   "the simulated risk",
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		s := drawAnyProblem(c).singular(c, 0.01, 0.2)
		return s.riskIsSimulated(c, 1+s.minimax())
	}).Weighing(3),
}

var bumpIsSmooth = oracles.Claim{
	ID:        "brt/le-cam-kl/bump",
	Title:     "Le Cam's bump lies in the Hölder class",
	Where:     "Step 11",
	Statement: `The profile $φ(r) = \max(1 − r^2, 0)^2$ has $|φ(r + t) + φ(r − t) − 2φ(r)| ≤ 8t^2$, so the bump is Hölder of every order up to 2.`,
	Added:     true,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		r, t := c.Real("r", 0, 2), c.LogReal("t", 0.01, 1)
		return math.Abs(smoother.Bump(r+t) + smoother.Bump(r-t) - 2*smoother.Bump(r)), 8 * t * t
	}),
}

// bumpDivergence draws a design, and returns the Kullback–Leibler divergence between its labels under f₀ = 0 and under
// the bump of height L·h^β and width h.
func (s setting) bumpDivergence(n int, rng *rand.Rand) (height, divergence float64) {
	h := s.tuned(n).H
	height = s.f.Cusp * math.Pow(h, s.f.Beta)
	for _, x := range s.p.DrawBall(n, h, rng) {
		bump := height * smoother.Bump(x.Radius/h)
		divergence += bump * bump / (2 * s.noise)
	}
	return height, divergence
}

var lowerBound = oracles.Claim{
	ID:         "brt/lower-bound",
	Title:      "No estimator has a better rate",
	Where:      "Step 11",
	Statement:  `Every estimator has a worst-case risk of $Ω(n^{−2β/(2β+d)})$ over the Hölder class.`,
	Hypotheses: []string{boundedDensity, holderClass, gaussianNoise},
	Note:       `The quantity is the risk of the posterior mean under a fair choice between Le Cam's two targets. No estimator has a smaller worst case.`,
	Uses:       []string{"brt/le-cam-kl", "brt/le-cam-kl/bump"},
	Quantity:   "the least risk between two targets",
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s, normal := drawProblem(c, 3, 0.5), numerics.GaussianRule(41)
		s.f.Cusp = math.Sqrt(s.noise) * c.LogReal("height_over_noise", 0.25, 2)
		return oracles.Growth{
			Ladder: s.bySampling(),
			Trial: func(n int, rng *rand.Rand) float64 {
				height, kl := s.bumpDivergence(n, rng)
				// The log-likelihood ratio is normal with mean ∓kl and variance 2·kl, and the risk is the posterior variance.
				return height * height * normal.Mean(func(z float64) float64 { return 1 / (2 + 2*math.Cosh(kl+z*math.Sqrt(2*kl))) })
			},
			InMean: true, Order: oracles.Omega, Exponent: s.minimax(),
		}
	}),
}

var leCamDivergence = oracles.Claim{
	ID:         "brt/le-cam-kl",
	Title:      "Le Cam's two targets stay hard to tell apart",
	Where:      "Step 11",
	Statement:  `At $h = n^{−1/(2β+d)}$, the divergence of $n$ samples between $f_0 = 0$ and a bump of height $L h^β$ and width $h$ is $O(n h^{2β+d}) = O(1)$.`,
	Hypotheses: []string{boundedDensity, gaussianNoise},
	Quantity:   "the Kullback–Leibler divergence",
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s := drawProblem(c, 3, 0.5)
		return oracles.Growth{
			Ladder: s.bySampling(),
			Trial: func(n int, rng *rand.Rand) float64 {
				_, divergence := s.bumpDivergence(n, rng)
				return divergence
			},
			InMean: true, Order: oracles.BigO,
		}
	}),
}
