package brt

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

// countInBall draws all n points, and counts those within h of the origin.
func (s setting) countInBall(n int, h float64, rng *rand.Rand) (count float64) {
	for range n {
		if s.p.Draw(1, rng).Radius <= h {
			count++
		}
	}
	return count
}

var emptyBall = oracles.Claim{
	ID:         "brt/empty-ball",
	Title:      "The ball is rarely empty",
	Where:      "Step 8",
	Statement:  `No point lies within $h$ of $0$ with probability at most $\mathrm{exp}(−c n h^d)$.`,
	Hypotheses: []string{boundedDensity},
	Note:       `The constant is the one that the proof gives, $c = c_0 p_{\mathrm{min}}$. Smaller probabilities than the samples reach follow from brt/ball-mass, which is exact.`,
	Uses:       []string{"brt/ball-mass"},
	Quantity:   "the probability that the ball is empty",
	Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
		s, n := drawDesign(c, 4), c.Int("n", 1, 20)
		h := s.drawBandwidth(c, 0.01).H
		return oracles.Event{
			Occurs:   func(rng *rand.Rand) bool { return s.countInBall(n, h, rng) == 0 },
			Relation: oracles.AtMost, Bound: math.Exp(-float64(n) * s.leastMass(h)),
			Cost: time.Duration(n) * pointCost, Floor: 0.005,
		}
	}),
}

var ballMass = oracles.Claim{
	ID:         "brt/ball-mass",
	Title:      "The ball has mass of order h^d",
	Where:      "Step 8",
	Statement:  `$P(‖X_1‖ ≤ h) ≥ c_0 p_{\mathrm{min}} h^d$, where $c_0 h^d$ is the volume of the ball's part in the support.`,
	Hypotheses: []string{boundedDensity},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		s := drawDesign(c, 12)
		h := s.drawBandwidth(c, 1e-9).H
		return s.leastMass(h), s.p.BallMass(h)
	}),
}

var ballMassAttained = tight.Attained(ballMass, `For a constant density, $P(‖X_1‖ ≤ h) = c_0 p_{\mathrm{min}} h^d$.`,
	oracles.Identity(func(c *oracles.Case) (left, right float64) {
		s := drawUniform(c, 12)
		s.p.Faces = c.Int("faces", 0, s.p.D)
		h := s.drawBandwidth(c, 1e-9).H
		return s.leastMass(h), s.p.BallMass(h)
	}))

var riskSplit = oracles.Claim{
	ID:         "brt/risk-split",
	Title:      "The risk separates into noise and bias",
	Where:      "Step 8",
	Statement:  `$E[(f_n(0) − f(0))^2 1_E] = σ_ξ^2 σ_X^2 + b^2(0)$, with $σ_X^2 = E[Σ_i w_i^2 1_E]$ and $b^2(0) = E[(Σ_i w_i (f(X_i) − f(0)))^2 1_E]$.`,
	Hypotheses: []string{singularKernel, centredNoise},
	Note:       `The left side is simulated, noise included; the right side comes from quadrature.`,
	Quantity:   `$E[(f_n(0) − f(0))^2 1_E]$`,
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		s, n, xi := drawProblem(c, 3, 0.1).anySingularity(c), c.Int("n", 1, 12), generators.Noise(c, "noise")
		estimator := s.drawBandwidth(c, 0.1)
		m := estimator.Moments(float64(n), s.p, s.f)
		return oracles.Mean{
			Sample: func(rng *rand.Rand) float64 {
				points := s.p.DrawBall(n, estimator.H, rng)
				if len(points) == 0 {
					return 0
				}
				labels := xi.Sample(rng, len(points), math.Sqrt(s.noise))
				floats.Add(labels, s.f.Values(points))
				return math.Pow(estimator.Estimate(smoother.Radii(points), labels)-s.f.Level, 2)
			},
			Relation: oracles.Equal, Claimed: s.noise*m.Variance + m.SquaredBias(), Cost: 6 * pointCost,
		}
	}).Weighing(2),
}

var exchangeability = oracles.Claim{
	ID:         "brt/exchangeability",
	Title:      "The variance is the second moment of one weight",
	Where:      "Step 8",
	Statement:  `$E[Σ_i w_i^2 1_E] = n E[w_1^2 1_E]$.`,
	Hypotheses: []string{singularKernel, boundedDensity},
	Note:       `The sum is simulated; the single weight's moment comes from quadrature.`,
	Quantity:   `$E[∑_i w_i^2 1_E]$`,
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		s, n := drawDesign(c, 3).anySingularity(c), c.Int("n", 1, 12)
		estimator := s.drawBandwidth(c, 0.1)
		return oracles.Mean{
			Sample: func(rng *rand.Rand) float64 {
				w := estimator.Weights(smoother.Radii(s.p.DrawBall(n, estimator.H, rng)))
				return floats.Dot(w, w)
			},
			Relation: oracles.Equal, Claimed: estimator.Moments(float64(n), s.p, s.f).Variance, Cost: 4 * pointCost,
		}
	}),
}
