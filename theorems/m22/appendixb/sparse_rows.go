package appendixb

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// sparseRows are n independent rows in R^B. A row is zero with probability 1−p, and otherwise lies along an axis with
// a fixed length. Rows along the axes need the logarithm of Proposition 8, and a small p gives heavy tails.
type sparseRows struct {
	n, b int
	p    float64
	covariance
}

// A covariance is Σ = scale·((1 − spike)·I + spike·B·e₁e₁ᵀ): a row takes the first axis with probability spike, and otherwise any.
type covariance struct{ scale, spike float64 }

func identityCovariance(*oracles.Case) covariance { return covariance{scale: 1} }

func drawCovariance(c *oracles.Case) covariance {
	sigma := covariance{scale: c.LogReal("scale", 1e-3, 1e3)}
	// A smaller spike would take over from the other axes only beyond the foot of the ladder.
	if c.Choice("Sigma", "isotropic", "spiked") == "spiked" {
		sigma.spike = c.Real("spike", 0.1, 0.9)
	}
	return sigma
}

func (r sparseRows) squaredLength() float64 { return r.scale * float64(r.b) / r.p }

// share is the probability that a row which is not zero lies along an axis, counted from 1.
func (r sparseRows) share(axis int) float64 {
	share := (1 - r.spike) / float64(r.b)
	if axis == 1 {
		share += r.spike
	}
	return share
}

// variance is the entry of Σ for an axis. That of the first is ‖Σ‖.
func (r sparseRows) variance(axis int) float64 { return r.scale * float64(r.b) * r.share(axis) }

// gamma returns E[max_i ‖y_i‖^power]^(2/power).
func (r sparseRows) gamma(power float64) float64 {
	someRow := -math.Expm1(float64(r.n) * math.Log1p(-r.p))
	return r.squaredLength() * math.Pow(someRow, 2/power)
}

// A rowOutcome is one matrix Y with its signs ε, reduced to what Proposition 8 and its proof look at.
type rowOutcome struct {
	probability float64
	// top is ‖YᵀY/n‖, miss is ‖YᵀY/n − Σ‖, and signed is ‖∑ ε_i y_i y_iᵀ/n‖.
	top, miss, signed float64
}

func (o rowOutcome) deviation() float64 { return o.miss }

type rowOutcomes []rowOutcome

// moment returns E[f^q]^(1/q).
func (outcomes rowOutcomes) moment(q float64, f func(rowOutcome) float64) float64 {
	sum := 0.0
	for _, o := range outcomes {
		sum += o.probability * math.Pow(f(o), q)
	}
	return math.Pow(sum, 1/q)
}

// onAxes is the outcome in which row i lies along axis |axes[i]|, or is zero, and ε_i is the sign of axes[i].
func (r sparseRows) onAxes(axes []int, probability float64) rowOutcome {
	counts, signed := make([]float64, r.b), make([]float64, r.b)
	for _, axis := range axes {
		if axis != 0 {
			counts[max(axis, -axis)-1]++
			signed[max(axis, -axis)-1] += math.Copysign(1, float64(axis))
		}
	}
	unit := r.squaredLength() / float64(r.n)
	miss := 0.0
	for j, count := range counts {
		miss = max(miss, math.Abs(unit*count-r.variance(j+1)))
	}
	return rowOutcome{probability, unit * slices.Max(counts), miss, unit * floats.Norm(signed, math.Inf(1))}
}

// enumerate lists all (2B+1)^n outcomes for rows along the axes.
func (r sparseRows) enumerate() rowOutcomes {
	var outcomes rowOutcomes
	var extend func(axes []int, probability float64)
	extend = func(axes []int, probability float64) {
		if len(axes) == r.n {
			outcomes = append(outcomes, r.onAxes(axes, probability))
			return
		}
		extend(append(axes, 0), probability*(1-r.p))
		for axis := 1; axis <= r.b; axis++ {
			extend(append(axes, axis), probability*r.p*r.share(axis)/2)
			extend(append(axes, -axis), probability*r.p*r.share(axis)/2)
		}
	}
	extend(nil, 1)
	return outcomes
}

// outcomesPerTrial matrices estimate the moments in one trial.
const outcomesPerTrial = 8

func (r sparseRows) sampleAxes(rng *rand.Rand) rowOutcome {
	axes := make([]int, r.n)
	for i := range axes {
		if rng.Float64() < r.p {
			axes[i] = (1 + rng.IntN(r.b)) * (2*rng.IntN(2) - 1)
			if r.spike > 0 && rng.Float64() < r.spike {
				axes[i] = max(min(axes[i], 1), -1)
			}
		}
	}
	return r.onAxes(axes, 1.0/outcomesPerTrial)
}

// A rowRatio is the left side of a bound over its right side with the constant 1.
type rowRatio func(r sparseRows, outcomes rowOutcomes, q float64) float64

// boundedRatio follows the ratio as each variable grows that the constant may not depend on.
// The side of Y that stays fixed is at least leastSide.
func boundedRatio(ratio rowRatio, sigma func(*oracles.Case) covariance, leastSide int, exponents ...int) func(*oracles.Case) oracles.Growth {
	return func(c *oracles.Case) oracles.Growth {
		q, growing := float64(c.Each("q", exponents...)), c.EachChoice("growing", "1/p", "n", "B", "n=B")
		side, sigma := c.Int("side", leastSide, 3), sigma(c)
		// At a fixed n the ratio of eq 85 climbs to its bound like 1 − c/√B, and rows that share an axis add a term
		// in 1/B. Below a few hundred columns the two straighten each other into what looks like a small power of B.
		growth := oracles.Growth{Ladder: oracles.Ladder{Size: growing, From: 256}, Order: oracles.BigO}
		if growing == "1/p" {
			growth.Exact = func(size int) float64 {
				r := sparseRows{side, side, 1 / float64(size), sigma}
				return ratio(r, r.enumerate(), q)
			}
			return growth
		}
		growth.Cost = func(size int) time.Duration { return time.Duration(size+40) * outcomesPerTrial * 25 }
		growth.Trial = func(size int, rng *rand.Rand) float64 {
			r := map[string]sparseRows{"n": {size, side, 0.5, sigma}, "B": {side, size, 1, sigma}, "n=B": {size, size, 1, sigma}}[growing]
			outcomes := make(rowOutcomes, outcomesPerTrial)
			for i := range outcomes {
				outcomes[i] = r.sampleAxes(rng)
			}
			return ratio(r, outcomes, q)
		}
		return growth
	}
}

// drawFewRows draws a law small enough to enumerate.
func drawFewRows(c *oracles.Case, sigma func(*oracles.Case) covariance) sparseRows {
	return sparseRows{c.Int("n", 1, 3), c.Int("B", 1, 3), c.LogReal("p", 1e-4, 1), sigma(c)}
}
