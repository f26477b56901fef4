package brt

import (
	"math"
	"math/rand/v2"
	"sync"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

var bumpIsSmooth = oracles.Claim{
	ID:        "brt/le-cam-kl/bump",
	Title:     "Le Cam's bump lies in the Hölder class",
	Where:     "Step 11",
	Statement: `The profile $φ(r) = \max(1 − r^2, 0)^2$ has $|φ(r + t) + φ(r − t) − 2φ(r)| ≤ 8t^2$, so the bump is Hölder of every order up to 2.`,
	Added:     true,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		return secondDifferenceAndBound(c.Real("r", 0, 2), c.LogReal("t", 0.01, 1))
	}),
}

func secondDifferenceAndBound(r, t float64) (difference, bound float64) {
	return math.Abs(smoother.Bump(r+t) + smoother.Bump(r-t) - 2*smoother.Bump(r)), 8 * t * t
}

var bumpIsSmoothAttained = tight.Attained(bumpIsSmooth, `At $r = 1 − t$, the second difference of $φ$ over $8t^2$ tends to $1$ as $t → 0$.`,
	oracles.Limit(func(*oracles.Case) oracles.Sequence {
		return oracles.Sequence{Ladder: oracles.Ladder{Size: "inverse_t", From: 8, To: 10000}, Limit: 1, Exact: func(size int) float64 {
			t := 1 / float64(size)
			difference, bound := secondDifferenceAndBound(1-t, t)
			return difference / bound
		}}
	})).Plotting("the second difference, over its bound")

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

var normalRule = sync.OnceValue(func() numerics.Rule { return numerics.GaussianRule(41) })

// leastRisk is that of the posterior mean of f(0), which is 0 or height. The log-likelihood ratio is normal with
// mean ∓kl and variance 2·kl, and the risk is the posterior variance.
func leastRisk(height, kl float64) float64 {
	return height * height * normalRule().Mean(func(z float64) float64 { return 1 / (2 + 2*math.Cosh(kl+z*math.Sqrt(2*kl))) })
}

var lowerBoundSimulated = oracles.Claim{
	ID:         "brt/lower-bound/simulated",
	Title:      "The least risk is that of the posterior mean",
	Where:      "Step 11",
	Statement:  `For one label with the mean $0$ or $h$, by a fair choice, the mean squared error of the posterior mean is the least risk that brt/lower-bound follows.`,
	Hypotheses: []string{gaussianNoise},
	Added:      true,
	Quantity:   "the simulated risk",
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		height, sigma := c.Real("h", 0.5, 2), c.Real("sigma", 0.8, 2)
		without, with := distuv.Normal{Sigma: sigma}, distuv.Normal{Mu: height, Sigma: sigma}
		return oracles.Mean{
			Sample: func(rng *rand.Rand) float64 {
				truth := []float64{0, height}[rng.IntN(2)]
				label := truth + sigma*rng.NormFloat64()
				return math.Pow(height*with.Prob(label)/(with.Prob(label)+without.Prob(label))-truth, 2)
			},
			Relation: oracles.Equal, Claimed: leastRisk(height, distuv.KullbackLeibler{}.DistNormal(without, with)),
		}
	}).Weighing(0.2),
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
		s := drawProblem(c, 3, 0.5)
		s.f.Cusp = math.Sqrt(s.noise) * c.LogReal("height_over_noise", 0.25, 2)
		return oracles.Growth{
			Ladder: s.bySampling(),
			Trial:  func(n int, rng *rand.Rand) float64 { return leastRisk(s.bumpDivergence(n, rng)) },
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

var leCamDivergenceValue = oracles.Claim{
	ID:         "brt/le-cam-kl/value",
	Title:      "The divergence between Le Cam's two targets",
	Where:      "Step 11",
	Statement:  `For a uniform density on the unit ball and every $n$, the mean divergence is $L^2 d \mathrm{B}(d/2, 5)/(4σ_ξ^2)$, where $\mathrm{B}$ is the beta function.`,
	Hypotheses: []string{gaussianNoise},
	Added:      true,
	Quantity:   leCamDivergence.Quantity,
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		s, n := drawUniform(c, 3), c.Int("n", 2, 50)
		s.f, s.noise = smoother.DrawTarget(c, 0.5, 2), c.LogReal("sigma2", 0.05, 2)
		return oracles.Mean{
			Sample: func(rng *rand.Rand) float64 {
				_, divergence := s.bumpDivergence(n, rng)
				return divergence
			},
			Relation: oracles.Equal, Claimed: s.f.Cusp * s.f.Cusp * s.d() * mathext.Beta(s.d()/2, 5) / (4 * s.noise), Cost: 16 * pointCost,
		}
	}).Weighing(0.3),
}
