package lr

import (
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var normOfAnyLaw = oracles.Claim{
	ID:         "lr/norm-concentration/any-law",
	Title:      "The norm concentrates for every law and every covariance",
	Where:      normConcentration.Where,
	Statement:  `$‖x‖^2/(dτ) → 1$ in probability.`,
	Hypotheses: []string{assumption1, assumption2},
	Quantity:   `$‖x‖^2/(dτ)$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		law, covariance := generators.AnyLaw(c, "entries", generators.Laws{Mean: new(0.0), Variance: new(1.0)}), generators.Covariances(c, "Sigma", 0.1, 1)
		return oracles.Sequence{Ladder: oracles.Ladder{Size: "d", From: 20, To: 4000, Cost: squareCost}, Limit: 1, Order: 1, Trial: func(d int, rng *rand.Rand) float64 {
			z, sigma := mat.NewVecDense(d, nil), covariance(d)
			for i := range d {
				z.SetVec(i, law.Rand(rng))
			}
			return mat.Inner(z, sigma, z) / mat.Trace(sigma)
		}}
	}).Weighing(2),
}

func squareCost(d int) time.Duration { return time.Duration(15 * d * d) }
