package brt

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

const positiveExponent = `$a > 0$.`

var interpolates = oracles.Claim{
	ID:         "brt/interpolates",
	Title:      "The singularity makes the estimator fit the data",
	Where:      "Step 12",
	Statement:  `$f_n(x) → Y_1$ as $x → X_1$, for distinct design points.`,
	Hypotheses: []string{singularKernel, positiveExponent},
	Quantity:   `$f_n(x) − Y_1$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		n, estimator := c.Int("n", 2, 10), smoother.Estimator{A: c.Real("a", 0.2, 3), H: c.Real("h", 0.3, 1)}
		norms, cosines, labels := c.Reals("norms", n-1, 0.02, 1), c.Reals("cosines", n-1, -1, 1), c.Reals("Y", n, -3, 3)
		if c.Dropped(positiveExponent) {
			estimator.A = 0
		}
		return oracles.Sequence{
			// Past the top, the distance is lost beside the others.
			Ladder: oracles.Ladder{Size: "inverse_distance", From: 100, To: min(1e15, vast)},
			Exact: func(size int) float64 {
				// X₁ is the origin, and x approaches it along the first axis.
				x := 1 / float64(size)
				distances := []float64{x}
				for i, r := range norms {
					distances = append(distances, cmplx.Abs(cmplx.Rect(r, math.Acos(cosines[i]))-complex(x, 0)))
				}
				return estimator.Estimate(distances, labels) - labels[0]
			},
		}
	}),
}

var noInteraction = oracles.Claim{
	ID:         "brt/no-interaction",
	Title:      "The singularity costs only a constant",
	Where:      "Step 12",
	Statement:  `At the tuned bandwidth, the risk is of the same order as that of the plain local average, $a = 0$.`,
	Hypotheses: theoremHypotheses,
	Uses:       []string{"brt/minimax-rate"},
	Quantity:   "the risk, over that of the local average",
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		plain := drawProblem(c, 4, 0.25)
		s := plain.admissible(c)
		// The ladder is in n·h^d, since the ratio settles in powers of that and n can then go far past the integers.
		return oracles.Growth{Ladder: byQuadrature("count"), Order: oracles.Theta, Exact: func(count int) float64 {
			n, e := math.Round(math.Pow(float64(count), -1/s.minimax())), s.balanced()
			return s.riskAlong(e, n) / plain.riskAlong(e, n)
		}}
	}),
}

var spikeMeasure = oracles.Claim{
	ID:         "brt/spike-measure",
	Title:      "The spikes occupy a set of vanishing measure",
	Where:      "Step 12",
	Statement:  `At the tuned bandwidth, the probability that a given point lies in a spike tends to $0$, and so does the expected measure of the spikes.`,
	Hypotheses: []string{singularKernel, squareSummable, boundedDensity},
	Note:       `The notes do not define a spike. Here it is the set where one observation has more than half of the weight.`,
	Uses:       []string{"brt/variance-rate"},
	Quantity:   "the probability of lying in a spike",
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawProblem(c, 3, 0.5).singular(c, 0.25, 0.49)
		return oracles.Sequence{
			Ladder: s.bySampling(),
			Trial:  s.chanceOfSpike,
			InMean: true,
		}
	}),
}

// chanceOfSpike has the probability of a spike as its mean. At most one point outweighs the rest, and given the rest
// it does so in a smaller ball.
func (s setting) chanceOfSpike(n int, rng *rand.Rand) float64 {
	estimator, rest := s.tuned(n), 0.0
	for _, x := range s.p.DrawBall(n-1, estimator.H, rng) {
		rest += estimator.Kernel(x.Radius)
	}
	return float64(n) * s.p.BallMass(estimator.H*math.Pow(max(rest, 1), -1/s.a))
}

var spikeMeasureSimulated = oracles.Claim{
	ID:         "brt/spike-measure/simulated",
	Title:      "The probability that vanishes is that of a spike",
	Where:      "Step 12",
	Statement:  `The share of simulated designs in which one weight exceeds $1/2$ is the probability that brt/spike-measure follows.`,
	Hypotheses: spikeMeasure.Hypotheses,
	Added:      true,
	Quantity:   spikeMeasure.Quantity,
	Check: oracles.Expectations(func(c *oracles.Case) oracles.Moments {
		s, n := drawProblem(c, 3, 0.5).singular(c, 0.25, 0.49), c.Int("n", 2, 8)
		estimator := s.tuned(n)
		return oracles.Moments{
			Count: 2,
			Sample: func(rng *rand.Rand, values []float64) {
				weights := estimator.Weights(smoother.Radii(s.p.DrawBall(n, estimator.H, rng)))
				values[0], values[1] = 0, s.chanceOfSpike(n, rng)
				if slices.ContainsFunc(weights, func(w float64) bool { return w > 0.5 }) {
					values[0] = 1
				}
			},
			Sides:    func(means []float64) (left, right []float64) { return means[:1], means[1:] },
			Relation: oracles.Equal, Cost: 10 * pointCost,
		}
	}).Weighing(0.3),
}

var oneNearestNeighbour = oracles.Claim{
	ID:         "brt/one-nn",
	Title:      "One neighbour keeps the noise, and the singular kernel removes it",
	Where:      "Step 12",
	Statement:  `The risk of the nearest neighbour tends to $σ_ξ^2$, while that of the singular kernel at the tuned bandwidth tends to $0$.`,
	Hypotheses: theoremHypotheses,
	Uses:       []string{"brt/minimax-rate"},
	Quantity:   "the risk",
	Check: oracles.Limits(func(c *oracles.Case) oracles.Sequences {
		s := drawProblem(c, 2, 0.75).admissible(c)
		return oracles.Sequences{
			Ladder: oracles.Ladder{Size: "n", From: 100, Cost: func(n int) time.Duration { return time.Duration(n) * pointCost }},
			Trial: func(n int, rng *rand.Rand) []float64 {
				points := s.p.DrawBall(n, 1, rng)
				distances, values := smoother.Radii(points), s.f.Values(points)
				nearest, kernel := make([]float64, n), s.tuned(n).Weights(distances)
				nearest[floats.MinIdx(distances)] = 1
				risk := func(w []float64) float64 {
					return s.noise*floats.Dot(w, w) + math.Pow(floats.Dot(w, values)-s.f.Level, 2)
				}
				return []float64{risk(nearest), risk(kernel)}
			},
			Parts: []oracles.Part{
				{Name: "nearest neighbour", Limit: s.noise, InMean: true},
				{Name: "singular kernel", Scale: s.noise, InMean: true},
			},
		}
	}),
}

// shareOfZeroVotes estimates P(Σ wᵢYᵢ ≤ 1/2) for independent labels with P(Yᵢ = 1) given. Labels cost much less than
// design points, so one design serves many labellings.
func shareOfZeroVotes(weights, probabilities []float64, rng *rand.Rand) (share float64) {
	const labellings = 16
	for range labellings {
		vote := 0.0
		for i, w := range weights {
			vote += w * math.Floor(probabilities[i]+rng.Float64())
		}
		if vote <= 0.5 {
			share += 1.0 / labellings
		}
	}
	return share
}

var plugInVotes = oracles.Claim{
	ID:         "brt/plug-in/votes",
	Title:      "The simulated classifier errs as often as it should",
	Where:      "Step 12",
	Statement:  `Given the weights, the share of simulated labellings with $f_n ≤ 1/2$ has the mean $P(Σ_i W_i Y_i ≤ 1/2)$, summed over all labels.`,
	Hypotheses: []string{`The labels are independent, and each is $0$ or $1$.`},
	Added:      true,
	Note:       `The order in brt/plug-in would be the same for a classifier that always errs.`,
	Quantity:   `$P(f_n ≤ 1/2)$`,
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		n := c.Int("n", 1, 6)
		weights, probabilities, exact := generators.Simplex(c, "W", n), c.Reals("f", n, 0.1, 0.9), 0.0
		for labels := range 1 << n {
			vote, chance := 0.0, 1.0
			for i, p := range probabilities {
				if labels>>i&1 == 1 {
					vote, chance = vote+weights[i], chance*p
				} else {
					chance *= 1 - p
				}
			}
			if vote <= 0.5 {
				exact += chance
			}
		}
		return oracles.Mean{
			Sample:   func(rng *rand.Rand) float64 { return shareOfZeroVotes(weights, probabilities, rng) },
			Relation: oracles.Equal, Claimed: exact, Cost: 2 * time.Microsecond,
		}
	}).Weighing(0.3),
}

var plugIn = oracles.Claim{
	ID:         "brt/plug-in",
	Title:      "The interpolating classifier's excess risk",
	Where:      "Step 12",
	Statement:  `For labels $0$ and $1$, the classifier that predicts $1$ where $f_n > 1/2$ has excess risk $O(n^{−β/(2β+d)})$.`,
	Hypotheses: []string{singularKernel, squareSummable, boundedDensity, holderClass, roughTarget},
	Note:       `Checked at a point and in the hardest case, where $f(0) − 1/2$ shrinks like $h^β$. A fixed target converges much faster.`,
	Uses:       []string{"brt/minimax-rate"},
	Quantity:   "the excess risk",
	Check:      oracles.Rate(excessRiskAtTheMargin),
}

func excessRiskAtTheMargin(c *oracles.Case) oracles.Growth {
	s, margin := drawDesign(c, 3).admissible(c), c.Real("margin", 0.1, 0.5)
	s.f = smoother.HolderTarget{Beta: c.Real("beta", 0.4, 1), Cusp: -c.Real("cusp", 0, 0.5)}
	return oracles.Growth{
		Ladder: s.bySampling(),
		Trial: func(n int, rng *rand.Rand) float64 {
			estimator, f := s.tuned(n), s.f
			f.Level = 0.5 + margin*math.Pow(estimator.H, f.Beta)
			points := s.p.DrawBall(n, estimator.H, rng)
			return (2*f.Level - 1) * shareOfZeroVotes(estimator.Weights(smoother.Radii(points)), f.Values(points), rng)
		},
		InMean: true, Order: oracles.BigO, Exponent: s.minimax() / 2,
	}
}

var plugInAttained = tight.Attained(plugIn, `Where $f(0) − 1/2$ shrinks like $h^β$, the excess risk is $Ω(n^{−β/(2β+d)})$.`,
	oracles.Rate(tight.FromBelow(excessRiskAtTheMargin)).Weighing(0.3))
