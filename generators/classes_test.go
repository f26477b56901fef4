package generators_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// The judge climbs toward a member that leaves its class, so these are sharper than random draws.

func requireVerdict(t *testing.T, want oracles.Verdict, id string, check oracles.Check) {
	t.Helper()
	result, err := oracles.Judge(oracles.Claim{ID: id, Check: check}, oracles.Settings{Seed: 1, Effort: 2})
	if err != nil || result.Verdict != want {
		t.Errorf("want %s, got %v %v", want, result, err)
	}
}

// A pair is two points, with what a function does between them.
type pair struct{ distance, rise, linear, turn, bend float64 }

// between keeps the points apart, since a difference quotient of near ones is all rounding.
func between(c *oracles.Case, f generators.Function, n int) (p pair) {
	x, y := c.Reals("x", n, -8, 8), c.Reals("y", n, -8, 8)
	way, change := floats.SubTo(make([]float64, n), y, x), floats.SubTo(make([]float64, n), f.Gradient(y...), f.Gradient(x...))
	c.Assume("apart", floats.Norm(way, 2) > 0.01 && math.Abs(f.At(x...))+math.Abs(f.At(y...)) < 1e5)
	return pair{floats.Norm(way, 2), f.At(y...) - f.At(x...), floats.Dot(f.Gradient(x...), way), floats.Norm(change, 2), floats.Dot(change, way)}
}

func TestEveryFunctionMeetsItsClass(t *testing.T) {
	const room = 1e-7
	type drawn = func(c *oracles.Case, n int) generators.Function
	convex := func(k generators.Convexity) drawn {
		return func(c *oracles.Case, n int) generators.Function { return generators.Convex(c, "f", n, k) }
	}
	for name, class := range map[string]struct {
		draw drawn
		// use is the share of its room that a member takes between two points. Some member takes all of it.
		use func(p pair) float64
	}{
		"convex": {convex(generators.Convexity{}), func(p pair) float64 { return 1 + (p.linear-p.rise)/p.distance }},
		"smooth convex": {convex(generators.Convexity{Smooth: 3}), func(p pair) float64 {
			return 1 + (p.linear+p.turn*p.turn/6-p.rise)/p.distance/p.distance
		}},
		"strongly convex":  {convex(generators.Convexity{Smooth: 3, Strong: 0.5}), func(p pair) float64 { return 0.5 * p.distance * p.distance / p.bend }},
		"strong's smooth":  {convex(generators.Convexity{Smooth: 3, Strong: 0.5}), func(p pair) float64 { return p.turn / p.distance / 3 }},
		"Lipschitz convex": {convex(generators.Convexity{Smooth: 3, Lipschitz: 2}), func(p pair) float64 { return p.rise / p.distance / 2 }},
		"concave": {
			func(c *oracles.Case, n int) generators.Function {
				return generators.Concave(c, "f", n, generators.Convexity{Lipschitz: 1})
			},
			func(p pair) float64 { return 1 + (p.rise-p.linear)/p.distance },
		},
		"smooth": {
			func(c *oracles.Case, n int) generators.Function { return generators.Smooth(c, "f", n, 2, false) },
			func(p pair) float64 { return max(p.turn/p.distance/2, math.Abs(p.rise-p.linear)/p.distance/p.distance) },
		},
		"Lipschitz": {
			func(c *oracles.Case, n int) generators.Function { return generators.Lipschitz(c, "f", n, 2) },
			func(p pair) float64 { return max(p.rise, p.linear) / p.distance / 2 },
		},
		"Hölder": {
			func(c *oracles.Case, n int) generators.Function { return generators.Holder(c, "f", n, 0.4, 2) },
			func(p pair) float64 { return p.rise / math.Pow(p.distance, 0.4) / 2 },
		},
	} {
		for most, want := range map[float64]oracles.Verdict{1 + room: oracles.Holds, 0.99: oracles.Refuted} {
			requireVerdict(t, want, name, oracles.Inequality(func(c *oracles.Case) (float64, float64) {
				n := c.Int("n", 1, 3)
				return class.use(between(c, class.draw(c, n), n)), most
			}))
		}
	}
	requireVerdict(t, oracles.Holds, "increasing", oracles.Inequality(func(c *oracles.Case) (float64, float64) {
		f, x := generators.Increasing(c, "f"), c.Real("x", -8, 8)
		return f.At(x), f.At(x + c.Real("step", 0, 4))
	}))
}

func TestAnExtremumIsOne(t *testing.T) {
	requireVerdict(t, oracles.Holds, "extremum", oracles.Inequality(func(c *oracles.Case) (float64, float64) {
		n := c.Int("n", 1, 3)
		f := generators.Smooth(c, "f", n, 2, true)
		g := generators.Convex(c, "g", n, generators.Convexity{Lipschitz: 1, Extremum: true})
		x := c.Reals("x", n, -8, 8)
		return max(f.At(f.Extremum()...)-f.At(x...), g.At(g.Extremum()...)-g.At(x...)), 1e-9
	}))
}

func TestEveryKernelIsBoundedAndSemidefinite(t *testing.T) {
	requireVerdict(t, oracles.Holds, "kernels", oracles.Inequality(func(c *oracles.Case) (float64, float64) {
		n, d := c.Int("n", 1, 5), c.Int("d", 1, 3)
		x := c.Matrix("X", n, d)
		gram := generators.AnyKernel(c, "k", d).Gram(x, x)
		var eigen mat.EigenSym
		c.Assume("factorised", eigen.Factorize(mat.NewSymDense(n, gram.RawMatrix().Data), false))
		return max(mat.Max(gram), 1-eigen.Values(nil)[0]), 1 + 1e-9
	}))
}

func TestEveryLawMeetsItsClass(t *testing.T) {
	requireVerdict(t, oracles.Holds, "laws", oracles.Inequality(func(c *oracles.Case) (worst, room float64) {
		some := func(name string, lo, hi float64) *float64 {
			if c.Int(name+".given", 0, 1) == 0 {
				return nil
			}
			return new(c.Real(name, lo, hi))
		}
		laws := generators.Laws{
			Mean: some("mean", -1, 1), Variance: some("variance", 0, 1), Low: some("low", -4, -1), High: some("high", 1, 4),
			SubGaussian: some("s", 0.5, 2), Symmetric: c.Int("symmetric", 0, 1) == 1,
		}
		l := generators.AnyLaw(c, "L", laws)
		c.Assume("moderate", floats.Norm(l.Points, math.Inf(1)) < 1e3)
		mean := l.Mean(func(x float64) float64 { return x })
		moment := func(order float64) float64 { return l.Mean(func(x float64) float64 { return math.Pow(x-mean, order) }) }
		worst = max(math.Abs(floats.Sum(l.Masses)-1), -floats.Min(l.Masses))
		off := func(wanted *float64, by func(wanted float64) float64) {
			if wanted != nil {
				worst = max(worst, by(*wanted))
			}
		}
		off(laws.Mean, func(m float64) float64 { return math.Abs(mean - m) })
		off(laws.Variance, func(v float64) float64 { return math.Abs(moment(2) - v) })
		off(laws.Low, func(low float64) float64 { return low - l.Points[0] })
		off(laws.High, func(high float64) float64 { return floats.Max(l.Points) - high })
		if laws.Symmetric {
			worst = max(worst, math.Abs(moment(3))/(1+moment(4)))
		}
		return worst, 1e-9
	}))
}

// The moment generating function is taken here on a grid that is a hundred times finer than the generator's.
func TestASubGaussianLawIsOneAtEveryT(t *testing.T) {
	for most, want := range map[float64]oracles.Verdict{1 + 1e-7: oracles.Holds, 0.9999: oracles.Refuted} {
		requireVerdict(t, want, "sub-Gaussian", oracles.Inequality(func(c *oracles.Case) (worst, _ float64) {
			l := generators.AnyLaw(c, "L", generators.Laws{Mean: new(0.0), SubGaussian: new(1.0)})
			for size := 0.01; size < 25; size *= 1.001 {
				for _, t := range []float64{size, -size} {
					worst = max(worst, 2*math.Log1p(l.Mean(func(x float64) float64 { return math.Expm1(t*x) - t*x }))/(t*t))
				}
			}
			return worst, most
		}).Costing(1_000_000).Weighing(4))
	}
}

func TestALawDrawsItsAtoms(t *testing.T) {
	requireVerdict(t, oracles.Holds, "draws", oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		l := generators.AnyLaw(c, "L", generators.Laws{Mean: new(1.0), Variance: new(2.0)})
		return oracles.Mean{Sample: func(rng *rand.Rand) float64 { return math.Pow(l.Rand(rng), 2) }, Relation: oracles.Equal, Claimed: 3}
	}))
}

func TestEveryCovarianceHasItsSpectrum(t *testing.T) {
	for most, want := range map[float64]oracles.Verdict{1.5 + 1e-9: oracles.Holds, 1.49: oracles.Refuted} {
		requireVerdict(t, want, "covariance", oracles.Inequality(func(c *oracles.Case) (worst, _ float64) {
			n := c.Int("n", 1, 6)
			for _, a := range []*mat.SymDense{generators.Covariance(c, "S", n, 1, 4), generators.Covariances(c, "G", 1, 4)(n)} {
				var eigen mat.EigenSym
				c.Assume("factorised", eigen.Factorize(a, false))
				worst = max(worst, 2.5-eigen.Values(nil)[0], eigen.Values(nil)[n-1]-2.5)
			}
			return worst, most
		}))
	}
}
