package maintext

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

const boundedForm = `$x$ is uniform, and $A$ is positive semidefinite with $‖A‖_{\mathrm{op}} ≤ 1$.`

// A quadraticForm samples (Y_ℓ(x)ᵀA·Y_ℓ(x) − Tr A)/B for one sequence of projectors A.
type quadraticForm struct {
	// A sample makes that many passes over a vector of that length.
	length func(d int) float64
	passes float64
	sample func(d int, rng *rand.Rand) float64
	// order is that of the form's deviation: d^−order.
	order float64
}

// formsPerTrial samples are averaged, since one alone scatters as much as its own size.
const formsPerTrial = 32

func (q quadraticForm) ladder() oracles.Ladder {
	return oracles.Ladder{
		Size: "d", From: 8,
		Cost:  func(d int) time.Duration { return models.InSeconds(formsPerTrial * (1e-6 + q.passes*q.length(d)*6e-9)) },
		Bytes: func(d int) int64 { return int64(min(32*q.length(d), 1e18)) },
	}
}

// moment estimates the mean of |form|^power.
func (q quadraticForm) moment(power float64) func(d int, rng *rand.Rand) float64 {
	return func(d int, rng *rand.Rand) (mean float64) {
		for range formsPerTrial {
			mean += math.Pow(math.Abs(q.sample(d, rng)), power) / formsPerTrial
		}
		return mean
	}
}

// vanishes claims that the mean absolute value tends to 0, against Tr(A)/B.
func (q quadraticForm) vanishes() oracles.Sequence {
	return oracles.Sequence{Ladder: q.ladder(), Trial: q.moment(1), Scale: 0.5, Order: q.order, InMean: true}
}

// swapForm is adversarial. Its A = (I + G)/2 projects on the functions that are unchanged when the first
// half of the coordinates are swapped in pairs. That ties a fixed share of all features to one statistic
// of x, and the variance is of order 1/d, the most that the proof allows, instead of 1/B.
func swapForm(domain numerics.Domain, ell int) quadraticForm {
	return quadraticForm{
		length: func(d int) float64 { return float64(d) }, passes: 1, order: 0.5,
		sample: func(d int, rng *rand.Rand) float64 {
			x, pairs := domain.Design(rng, 1, d).RawRowView(0), d/4
			cosine := 1 - math.Pow(floats.Distance(x[:pairs], x[pairs:2*pairs], 2), 2)/float64(d)
			return (domain.Gegenbauer(d, ell, cosine) - domain.SwapTrace(d, ell, pairs)/domain.Dim(d, ell)) / 2
		},
	}
}

// explicitForm projects the features, after some rounds of random plane rotations, on their first half.
// With no rounds A is diagonal, and picks features that share their coordinates.
func explicitForm(domain numerics.Domain, ell, rounds int, order float64) quadraticForm {
	return quadraticForm{
		length: func(d int) float64 { return domain.Dim(d, ell) }, passes: float64(4 + rounds), order: order,
		sample: func(d int, rng *rand.Rand) float64 {
			y := domain.Features(ell, domain.Design(rng, 1, d).RawRowView(0))
			for range rounds {
				rng.Shuffle(len(y), func(i, j int) { y[i], y[j] = y[j], y[i] })
				sin, cos := math.Sincos(2 * math.Pi * rng.Float64())
				for i := 1; i < len(y); i += 2 {
					y[i-1], y[i] = cos*y[i-1]-sin*y[i], sin*y[i-1]+cos*y[i]
				}
			}
			half := y[:len(y)/2]
			return (floats.Dot(half, half) - float64(len(half))) / float64(len(y))
		},
	}
}

var proposition1 = oracles.Claim{
	ID:         "m22/prop-1",
	Title:      "Quadratic forms in the features of degree ℓ concentrate",
	Where:      "Proposition 1, eq 15",
	Statement:  `$(Y_ℓ(x)^T A Y_ℓ(x) − \mathrm{Tr} A)/B(d,ℓ) → 0$ in probability.`,
	Hypotheses: []string{boundedForm},
	Note:       `$A$ is a projector of about half the full rank: an adversarial one whose variance is of order $1/d$, or a random one. The mean absolute value must vanish.`,
	Uses:       []string{"m22/prop-1/proof/variance", "m22/variance-split", "m22/eq-29", "m22/eq-31"},
	Quantity:   `$E|Y_ℓ^T A Y_ℓ − \mathrm{Tr} A|/B$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		domain, ell := generators.Domain(c), c.Each("ell", 1, 2, 3)
		if c.EachChoice("A", "adversarial", "random") == "random" {
			return explicitForm(domain, ell, 4, float64(ell)/2).vanishes()
		}
		return swapForm(domain, ell).vanishes()
	}).Weighing(2),
}

var proposition1Diagonal = oracles.Claim{
	ID:         "m22/prop-1/diagonal",
	Title:      "Diagonal quadratic forms in the spherical harmonics concentrate",
	Where:      proposition1.Where,
	Statement:  proposition1.Statement,
	Hypotheses: []string{boundedForm},
	Note:       `$A$ keeps half of the harmonics of Proposition 2. On the hypercube a diagonal form is constant; on the sphere it is a second adversarial case.`,
	Uses:       []string{"m22/eq-31"},
	Quantity:   `$E|Y_ℓ^T A Y_ℓ − \mathrm{Tr} A|/B$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		return explicitForm(numerics.Sphere, c.Each("ell", 1, 2), 0, 0.5).vanishes()
	}).Weighing(2),
}

var formVarianceRate = oracles.Claim{
	ID:         "m22/prop-1/proof/variance",
	Title:      "On the hypercube the variance of the quadratic form is of order at most 1/d",
	Where:      "Section 3.3, proof of Proposition 1",
	Statement:  `The variance of $Y_ℓ(x)^T A Y_ℓ(x)/B$ is $O(d^{ℓ−1}/B) = O(1/d)$.`,
	Hypotheses: []string{boundedForm},
	Note:       `Checked on the adversarial projector of m22/prop-1, which attains the order.`,
	Uses:       []string{"m22/hypercube-variance/bound", "m22/hypercube-row-sum/order"},
	Quantity:   `$\mathrm{Var}(Y_ℓ^T A Y_ℓ/B)$`,
	Check:      oracles.Rate(varianceOfSwapForm),
}

func varianceOfSwapForm(c *oracles.Case) oracles.Growth {
	form := swapForm(numerics.Hypercube, c.Each("ell", 1, 2, 3))
	return oracles.Growth{
		Ladder: form.ladder(),
		Trial:  form.moment(2),
		Order:  oracles.BigO, Exponent: -1, InMean: true,
	}
}

var formVarianceAttained = tight.Attained(formVarianceRate, `For the adversarial projector, the variance is $Ω(1/d)$.`,
	oracles.Rate(tight.FromBelow(varianceOfSwapForm)).Weighing(0.5))

var formsAreCentred = oracles.Claim{
	ID:         "m22/prop-1/centred",
	Title:      "The mean of the quadratic form is the trace",
	Where:      proposition1.Where,
	Statement:  `For the adversarial projector of m22/prop-1 and every $d$, $E[Y_ℓ(x)^T A Y_ℓ(x)] = \mathrm{Tr} A$.`,
	Hypotheses: []string{boundedForm},
	Added:      true,
	Note:       `The limit alone would not notice an error of lower order in the form or in its trace.`,
	Quantity:   `$E(Y_ℓ^T A Y_ℓ − \mathrm{Tr} A)/B$`,
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		domain, ell, d := generators.Domain(c), c.Each("ell", 1, 2, 3), c.Int("d", 4, 9)
		form := swapForm(domain, ell)
		return oracles.Mean{Sample: func(rng *rand.Rand) float64 { return form.sample(d, rng) }, Relation: oracles.Equal, Scale: 0.5, Cost: time.Microsecond}
	}).Weighing(0.3),
}
