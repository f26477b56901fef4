package brt

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

// sphereArea is |S^(d−1)|.
func (s setting) sphereArea() float64 { return 2 * math.Pow(math.Pi, s.d()/2) / math.Gamma(s.d()/2) }

// drawUniform draws the dimension of a uniform density on the unit ball.
func drawUniform(c *oracles.Case, dimensions int) setting {
	return setting{p: smoother.Design{D: c.Int("d", 1, dimensions)}}
}

// kernelIntegral is ∫K² by quadrature for a uniform setting, without the innermost share hole of the ball's volume.
func (s setting) kernelIntegral(hole float64) float64 {
	return s.at(1).KernelSquare(s.p, hole) * smoother.UnitBallVolume(s.p.D)
}

// variance is σ_X² when n·h^d is count.
func (s setting) variance(h float64, count int) float64 {
	return s.at(h).Moments(math.Round(float64(count)/math.Pow(h, s.d())), s.p, s.f).Variance
}

var denominatorCount = oracles.Claim{
	ID:         "brt/denominator-count",
	Title:      "The singularity only increases the denominator",
	Where:      "Step 9",
	Statement:  `$Σ_i K_h(X_i) ≥ N$, the number of points in the $h$-ball.`,
	Hypotheses: []string{singularKernel},
	Check: oracles.Inequality(func(c *oracles.Case) (count, denominator float64) {
		estimator := smoother.Estimator{A: c.Real("a", 0.01, 5), H: c.Real("h", 0.01, 1)}
		inside, outside := c.Int("N", 1, 6), c.Int("others", 1, 3)
		for _, u := range append(c.Reals("inner_norms_over_h", inside, 1e-6, 1), c.Reals("outer_norms_over_h", outside, 1.001, 3)...) {
			denominator += estimator.Kernel(u * estimator.H)
		}
		return float64(inside), denominator
	}),
}

var countTail = oracles.Claim{
	ID:         "brt/count-tail",
	Title:      "The ball rarely holds half its share of points",
	Where:      "Step 9",
	Statement:  `$P(N ≤ n q/2) ≤ \mathrm{exp}(−c n q)$, where $q = P(‖X_1‖ ≤ h)$.`,
	Hypotheses: []string{boundedDensity},
	Note:       `The notes name no constant. This is Chernoff's, $c = (1 − \mathrm{log} 2)/2$, the best that holds for every $q$.`,
	Quantity:   `$P(N ≤ n q/2)$`,
	Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
		s, n := drawDesign(c, 4), c.Int("n", 1, 40)
		h := s.drawBandwidth(c, 0.01).H
		expected := float64(n) * s.p.BallMass(h)
		return oracles.Event{
			Occurs:   func(rng *rand.Rand) bool { return s.countInBall(n, h, rng) <= expected/2 },
			Relation: oracles.AtMost, Bound: math.Exp(-(1 - math.Ln2) / 2 * expected),
			Cost: time.Duration(n) * pointCost,
		}
	}),
}

var kernelSecondMoment = oracles.Claim{
	ID:         "brt/kernel-second-moment",
	Title:      "The kernel's second moment is of order h^d",
	Where:      "Step 9",
	Statement:  `$E[K_h^2(X_1)] ≤ p_{\mathrm{max}} h^d |S^{d−1}|/(d − 2a)$.`,
	Hypotheses: []string{singularKernel, squareSummable, boundedDensity},
	Uses:       []string{"brt/kernel-integral"},
	Check: oracles.IntegralBound(func(c *oracles.Case) (mean, bound float64) {
		return drawDesign(c, 12).secondMomentAndBound(c)
	}),
}

var kernelSecondMomentAttained = tight.Attained(kernelSecondMoment, `For a uniform density on the unit ball, $E[K_h^2(X_1)] = p_{\mathrm{max}} h^d |S^{d−1}|/(d − 2a)$.`,
	oracles.Integral(func(c *oracles.Case) (mean, bound float64) { return drawUniform(c, 12).secondMomentAndBound(c) }))

func (s setting) secondMomentAndBound(c *oracles.Case) (mean, bound float64) {
	s = s.singular(c, 0.001, 0.499)
	estimator := s.drawBandwidth(c, 1e-9)
	_, pMax := s.p.DensityRange()
	return estimator.KernelSquare(s.p, 0), pMax * math.Pow(estimator.H, s.d()) * s.sphereArea() / (s.d() - 2*s.a)
}

var kernelSecondMomentSimulated = oracles.Claim{
	ID:         "brt/kernel-second-moment/simulated",
	Title:      "The second moment that is bounded is that of the kernel",
	Where:      "Step 9",
	Statement:  `For any of the densities, the mean of $K_h^2(X_1)$ over simulated points is the quadrature that brt/kernel-second-moment bounds.`,
	Hypotheses: []string{`$a ≤ d/10$, so that $K_h^2$ has a variance that samples can measure.`, singularKernel, boundedDensity},
	Added:      true,
	Quantity:   `$E[K_h^2(X_1)]$`,
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		s := drawDesign(c, 4).singular(c, 0.01, 0.1)
		estimator := s.drawBandwidth(c, 0.1)
		mass := s.p.BallMass(estimator.H)
		return oracles.Mean{
			Sample: func(rng *rand.Rand) float64 {
				return mass * math.Pow(estimator.Kernel(s.p.Draw(estimator.H, rng).Radius), 2)
			},
			Relation: oracles.Equal, Claimed: estimator.KernelSquare(s.p, 0), Cost: pointCost,
		}
	}).Weighing(0.3),
}

var kernelIntegral = oracles.Claim{
	ID:         "brt/kernel-integral",
	Title:      "The integral of the squared kernel",
	Where:      "Step 9",
	Statement:  `$∫K^2 = |S^{d−1}|/(d − 2a)$.`,
	Hypotheses: []string{singularKernel, squareSummable},
	Note:       `That the integral is infinite for $a ≥ d/2$ is brt/large-a.`,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		s := drawUniform(c, 30).singular(c, 0.001, 0.499)
		return s.kernelIntegral(0), s.sphereArea() / (s.d() - 2*s.a)
	}),
}

var varianceRate = oracles.Claim{
	ID:         "brt/variance-rate",
	Title:      "The variance is that of a local average",
	Where:      "Step 9",
	Statement:  `$σ_X^2 = O(1/(n h^d))$.`,
	Hypotheses: []string{singularKernel, squareSummable, boundedDensity},
	Uses:       []string{"brt/exchangeability", "brt/denominator-count", "brt/count-tail", "brt/kernel-second-moment", "brt/ball-mass"},
	Quantity:   `$σ_X^2$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s := drawDesign(c, 6).admissible(c)
		h := s.drawBandwidth(c, 1e-6).H
		return oracles.Growth{
			Ladder: byQuadrature("count"), Exact: func(count int) float64 { return s.variance(h, count) },
			Order: oracles.BigO, Exponent: -1,
		}
	}),
}

var constantDiverges = oracles.Claim{
	ID:         "brt/constant-diverges",
	Title:      "The variance bound's constant diverges at a = d/2",
	Where:      "Step 9",
	Statement:  `The constant $∫K^2$ of the variance bound diverges as $a$ rises to $d/2$: it is of the order of $k = d/(d − 2a)$.`,
	Hypotheses: []string{singularKernel, squareSummable},
	Uses:       []string{"brt/kernel-integral"},
	Quantity:   `$∫K^2$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s := drawUniform(c, 12)
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "k", From: 2},
			Exact: func(k int) float64 {
				return setting{p: s.p, a: s.d() / 2 * (1 - 1/float64(k))}.kernelIntegral(0)
			},
			Order: oracles.Theta, Exponent: 1,
		}
	}),
}

var trueConstant = oracles.Claim{
	ID:         "brt/constant-diverges/true-constant",
	Title:      "The true variance's constant diverges too",
	Where:      "Step 9",
	Statement:  `For a density that is constant on the ball, $n P(‖X_1‖ ≤ h) σ_X^2 → (d − a)^2/(d(d − 2a))$ as $n h^d$ grows.`,
	Hypotheses: []string{singularKernel, squareSummable},
	Added:      true,
	Quantity:   `$N σ_X^2$, for $N$ points expected in the ball`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawUniform(c, 6).singular(c, 0.01, 0.47)
		h := s.drawBandwidth(c, 1e-6).H
		return oracles.Sequence{
			Ladder: byQuadrature("count"), Exact: func(count int) float64 { return float64(count) * s.variance(h, count) },
			Limit: (s.d() - s.a) * (s.d() - s.a) / (s.d() * (s.d() - 2*s.a)),
		}
	}),
}
