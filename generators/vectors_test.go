package generators_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestConstrainedMembersLieInTheirDomains(t *testing.T) {
	const rounding = 1e-12
	isProbability := func(p []float64) bool { return floats.Min(p) >= 0 && math.Abs(floats.Sum(p)-1) < rounding }
	broken := oracles.Generator(func(c *oracles.Case) string {
		n := c.Int("n", 1, 5)
		k := c.Int("k", 1, n)
		subset, projector := generators.Subset(c, "S", n, k), generators.Projector(c, "P", n, k)
		var square mat.Dense
		square.Mul(projector, projector)
		switch {
		case !isProbability(generators.Simplex(c, "p", n)):
			return "simplex"
		case !isProbability(generators.Stochastic(c, "Q", n).RawRowView(n - 1)):
			return "stochastic"
		case floats.Norm(generators.Ball(c, "x", n), 2) > 1+rounding:
			return "ball"
		case !slices.IsSorted(subset) || len(slices.Compact(subset)) != k || subset[0] < 0 || subset[k-1] >= n:
			return "subset"
		case !mat.EqualApprox(&square, projector, rounding) || math.Abs(mat.Trace(projector)-float64(k)) > rounding:
			return "projector"
		}
		return ""
	})
	for seed := range 300 {
		if name := broken.Example(seed); name != "" {
			t.Errorf("seed %d leaves the domain: %s", seed, name)
		}
	}
}
