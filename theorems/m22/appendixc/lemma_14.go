package appendixc

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var lemma14 = oracles.Claim{
	ID:         "m22/lemma-14",
	Title:      "Hypercontractivity on the sphere",
	Where:      "Lemma 14",
	Statement:  `On the sphere, ` + reverseHolder + `.`,
	Hypotheses: []string{degreeAtMostEll, `$q ≥ 2$`},
	Note:       `The cubature is exact for even $q$. For other $q$ it is the rule of the next even exponent, which approximates the norm.`,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		d := c.Int("d", 2, 4)
		ell, q := c.Int("ell", 0, 6-d), c.Real("q", 2, 6)
		degree := ell
		if c.Dropped(degreeAtMostEll) {
			degree++
		}
		f, tau := generators.Polynomial(c, "f", d, 0, degree), numerics.Sphere.Cubature(d, degree*2*int(math.Ceil(q/2)))
		values := make([]float64, len(tau.Weights))
		for i := range values {
			values[i] = f(tau.Points.RawRowView(i))
		}
		return squaredLq(tau, values, q), math.Pow(q-1, float64(ell)) * squaredLq(tau, values, 2)
	}).Costing(60 * time.Microsecond),
}
