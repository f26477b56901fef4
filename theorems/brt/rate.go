package brt

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
)

const onTenthRoot = `Rough targets reach their rate late, so unless $n$ is pinned the ladder runs over $m = n^{1/10}$, and exponents are those of $m$.`

// ladderOfRisk names the size that grows, of which n is a power.
func ladderOfRisk(c *oracles.Case) (size string, root float64) {
	if c.Pinned("n") {
		return "n", 1
	}
	return "m", 10
}

// riskIs states that the risk along h^d = n^(−e) is of the order n^exponent.
func (s setting) riskIs(c *oracles.Case, order oracles.Relation, e, exponent float64) oracles.Growth {
	size, root := ladderOfRisk(c)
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

// termExponents are those of 1/(nh^d) and h^(2β) along h^d = n^(−e), and riskExponent is the larger.
func (s setting) termExponents(e float64) (variance, bias float64) {
	return e - 1, -2 * s.f.Beta * e / s.d()
}

func (s setting) riskExponent(e float64) float64 { return max(s.termExponents(e)) }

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

const noCancellation = `The slope of $f$ and the tilt of $p$ are not negative, so that the linear part cannot cancel the bias of the rough part.`

var riskBoundAttained = oracles.Claim{
	ID:         "brt/risk-bound/attained",
	Title:      "Neither term of the risk bound can be improved",
	Where:      "Step 11",
	Statement:  `For targets that are no smoother than $β$, the risk is $Ω(1/(n h^d) + h^{2β})$.`,
	Hypotheses: append([]string{noCancellation, offBalance}, theoremHypotheses...),
	Added:      true,
	Note: `An upper bound alone would not notice a risk that is understated. Near $β = 1$ a slope or a tilt adds to the bias a term that outlasts any ladder, ` +
		`so the risk is divided by a factor that holds this term and is bounded below, which makes the claim stronger. ` + onTenthRoot,
	Quantity: `the risk, where $n = m^{10}$, over a factor that is bounded below`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s, e := drawAnyProblem(c).admissible(c), drawBandwidthExponent(c)
		variance, bias := s.termExponents(e)
		c.Assume(noCancellation, s.f.Slope >= 0 && s.p.Tilt >= 0)
		c.Assume(offBalance, math.Abs(variance-bias) >= 0.05)
		growth := s.riskIs(c, oracles.Omega, e, s.riskExponent(e))
		if _, root := ladderOfRisk(c); bias > variance {
			growth.Times = func(m int) float64 { return s.biasTransient(s.along(e, math.Pow(float64(m), root))) }
		}
		return growth
	}),
}

// biasTransient is the squared bias of infinitely many points over h^(2β). Its floor keeps it from excusing a bias of lower order.
func (s setting) biasTransient(estimator smoother.Estimator) float64 {
	const floor = 0.01
	return math.Pow(max(estimator.LimitingBias(s.p, s.against(estimator))/math.Pow(estimator.H, s.f.Beta), floor*s.f.Cusp), 2)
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
		return s.riskIsAttained(c, s.balanced(), s.minimax())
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
		return s.riskIsSimulated(c, s.balanced())
	}).Weighing(3),
}
