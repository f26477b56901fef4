package generators_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestRegressionInputsMeetTheirHypotheses(t *testing.T) {
	oracles.Test(t,
		oracles.Claim{ID: "a design lies on its domain", Check: oracles.Identity(func(c *oracles.Case) (squaredNorm, dimension float64) {
			domain := generators.Domain(c)
			d := generators.Dimension(c, domain, 2, 6)
			x := generators.Design(c, "X", domain, 1, d).RawRowView(0)
			return floats.Dot(x, x), float64(d)
		})},
		oracles.Claim{ID: "a kernel has weight on every degree up to its level, and above", Check: oracles.Inequality(func(c *oracles.Case) (floor, least float64) {
			level := c.Int("ell", 0, 3)
			mu := generators.Kernel(c, level).MuLimit()
			return 1e-3, min(slices.Min(mu[:level+1]), numerics.AboveDegree(mu, level))
		})},
		oracles.Claim{ID: "a kernel is positive semidefinite", Check: oracles.Inequality(func(c *oracles.Case) (negative, zero float64) {
			return -slices.Min(generators.Kernel(c, c.Int("ell", 0, 3)).Mu(generators.Domain(c), c.Int("d", 2, 50))), 0
		}).Costing(200 * time.Microsecond)},
		oracles.Claim{ID: "noise is centred with variance 1", Check: oracles.Expectations(func(c *oracles.Case) oracles.Moments {
			law := generators.Noise(c, "noise")
			return oracles.Moments{
				Count: 2, Relation: oracles.Equal,
				Sample: func(rng *rand.Rand, values []float64) {
					values[0] = law.Sample(rng, 1, 2)[0]
					values[1] = values[0] * values[0]
				},
				Sides: func(means []float64) (left, right []float64) { return means, []float64{0, 4} },
			}
		})},
	)
}
