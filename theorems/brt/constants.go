package brt

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// The notes name no constants and no targets. These claims leave them open, where their neighbours fix one.

// constantWeight is small, since a quadrature is quick to follow far.
const constantWeight = 0.1

// drawSizeAndVolume draws what no constant may depend on: n, and h through the volume h^d.
func drawSizeAndVolume(c *oracles.Case, d float64) (n, volume, h float64) {
	c.Exists()
	n, volume = float64(c.Size("n", 1)), c.Real("h_to_d", 0, 1)
	c.Assume(positiveBandwidth, volume > 0)
	return n, volume, math.Pow(volume, 1/d)
}

const positiveBandwidth = `$0 < h ≤ 1$.`

var emptyBallUniformly = oracles.Claim{
	ID:         "brt/empty-ball/constant",
	Title:      "One constant bounds the chance of an empty ball",
	Where:      "Step 8",
	Statement:  `For some $c > 0$ and all $n$ and $h$, no point lies within $h$ of $0$ with probability at most $\mathrm{exp}(−c n h^d)$.`,
	Hypotheses: []string{boundedDensity, positiveBandwidth},
	Uses:       []string{"brt/ball-mass"},
	Quantity:   `the least $1/c$ that will do`,
	Check: oracles.Exists("1/c", func(c *oracles.Case) oracles.Need {
		s := drawDesign(c, 4)
		n, volume, h := drawSizeAndVolume(c, s.d())
		return oracles.Need{Exact: func() float64 { return n * volume / (-n * math.Log1p(-s.p.BallMass(h))) }}
	}).Weighing(constantWeight),
}

var countTailUniformly = oracles.Claim{
	ID:         "brt/count-tail/constant",
	Title:      "One constant bounds the chance of half the share",
	Where:      "Step 9",
	Statement:  `For some $c > 0$ and all $n$ and $q$, $P(N ≤ n q/2) ≤ \mathrm{exp}(−c n q)$, where $N$ is binomial.`,
	Hypotheses: []string{positiveBandwidth},
	Quantity:   `the least $1/c$ that will do`,
	Check: oracles.Exists("1/c", func(c *oracles.Case) oracles.Need {
		const mostPoints = 1e10
		n, q, _ := drawSizeAndVolume(c, 1)
		if n > mostPoints {
			c.OutOfRange("the binomial coefficient loses its digits")
		}
		return oracles.Need{Cost: quadratureCost / 50, Exact: func() float64 { return -n * q / logLowerTail(n, q) }}
	}).Weighing(constantWeight),
}

// logLowerTail is log P(N ≤ nq/2) for a binomial N. Each mass there is below half of the next.
func logLowerTail(n, q float64) float64 {
	k := math.Floor(n * q / 2)
	if k == 0 {
		return n * math.Log1p(-q)
	}
	sum := 1.0
	for j, mass := k, 1.0; j > 0 && mass > 1e-17; j-- {
		mass *= j / (n - j + 1) * (1 - q) / q
		sum += mass
	}
	return distuv.Binomial{N: n, P: q}.LogProb(k) + math.Log(sum)
}

var countTailValue = oracles.Claim{
	ID:        "brt/count-tail/value",
	Title:     "The tail that is bounded is that of the binomial law",
	Where:     "Step 9",
	Statement: `The probability that brt/count-tail/constant follows is $∑_{j ≤ nq/2} \binom{n}{j} q^j (1 − q)^{n−j}$.`,
	Added:     true,
	Check: oracles.Identity(func(c *oracles.Case) (followed, sum float64) {
		n, q := c.Int("n", 1, 50), c.Real("q", 0.01, 0.9)
		for j := 0; float64(2*j) <= float64(n)*q; j++ {
			sum += numerics.Binomial(n, j) * math.Pow(q, float64(j)) * math.Pow(1-q, float64(n-j))
		}
		return math.Exp(logLowerTail(float64(n), q)), sum
	}),
}

var riskBoundUniformly = oracles.Claim{
	ID:         "brt/risk-bound/constant",
	Title:      "One constant bounds the risk at every size, bandwidth and noise level",
	Where:      "Step 11",
	Statement:  `For some $C$ and all $n$, $h$ and $σ_ξ$, the risk is at most $C((σ_ξ^2 + 1)/(n h^d) + h^{2β})$.`,
	Hypotheses: append([]string{positiveBandwidth}, theoremHypotheses...),
	Note:       `The chance of an empty ball is below a multiple of $1/(n h^d)$, so it needs no term of its own.`,
	Uses:       []string{"brt/empty-ball/constant", "brt/risk-split", "brt/variance-rate", "brt/bias-holder", "brt/bias-smooth", "brt/diagonal-terms"},
	Quantity:   `the least $C$ that will do`,
	Check: oracles.Exists("C", func(c *oracles.Case) oracles.Need {
		s := drawProblem(c, 4, 0.25).admissible(c)
		n, volume, h := drawSizeAndVolume(c, s.d())
		noise := c.Positive("noise_variance", 0.05, 2)
		return oracles.Need{Cost: 3 * quadratureCost, Exact: func() float64 {
			return s.at(h).Risk(n, s.p, s.f, noise) / ((noise+1)/(n*volume) + math.Pow(h, 2*s.f.Beta))
		}}
	}).Weighing(4 * constantWeight),
}

var biasOfAnyTarget = oracles.Claim{
	ID:         "brt/bias-holder/any-target",
	Title:      "The bias of any rough target",
	Where:      "Step 10",
	Statement:  `For every Hölder function $f$ and every design, $|Σ_i w_i f(X_i) − f(0)| ≤ L_f h^β$.`,
	Hypotheses: []string{singularKernel, occupiedBall, holderClass, roughTarget},
	Uses:       []string{"brt/weights-convex"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		estimator, points := drawOccupiedBall(c)
		beta, constant := c.Real("beta", 0.01, 1), c.LogReal("L", 0.25, 4)
		f := generators.Holder(c, "f", 2, beta, constant)
		var radii, increments []float64
		for _, x := range points {
			radii, increments = append(radii, x.Radius), append(increments, f.At(x.Radius*x.Cosine, x.Radius*math.Sqrt(1-x.Cosine*x.Cosine))-f.At(0, 0))
		}
		return math.Abs(estimator.Estimate(radii, increments)), holderBound(estimator, constant, beta)
	}),
}
