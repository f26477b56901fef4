package oracles_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A twin builds a true claim from one number and a false one from another.
type twin struct {
	name         string
	truth, wrong float64
	check        func(planted float64) oracles.Check
}

func square(x float64) float64 { return x * x }

func linearCost(size int) time.Duration { return time.Duration(10 * size) }

func meanOfExponentials(n int, rng *rand.Rand) float64 {
	return distuv.Gamma{Alpha: float64(n), Beta: float64(n), Src: rng}.Rand()
}

var sampleLadder = oracles.Ladder{Size: "n", From: 8, Cost: linearCost}

var twins = []twin{
	{"the square of a sum", 2, 2 + 1e-8, func(factor float64) oracles.Check {
		return oracles.Identity(func(c *oracles.Case) (float64, float64) {
			a, b := c.Real("a", -10, 10), c.Real("b", -10, 10)
			return (a + b) * (a + b), a*a + factor*a*b + b*b
		})
	}},
	{"an ill-conditioned inverse", 1, 1.0001, func(factor float64) oracles.Check {
		return oracles.MatrixIdentity(func(c *oracles.Case) (mat.Matrix, mat.Matrix) {
			a := generators.IllConditioned(c, "A", c.Int("n", 1, 5), 1e10)
			var twice, scaled mat.Dense
			if twice.Inverse(a) != nil || twice.Inverse(&twice) != nil {
				c.Discard("A is invertible")
			}
			scaled.Scale(factor, a)
			return &twice, &scaled
		})
	}},
	{"a term that a sum nearly absorbs", 1, 1.01, func(factor float64) oracles.Check {
		return oracles.Identity(func(c *oracles.Case) (float64, float64) {
			x := c.LogReal("x", 1e-9, 1)
			return (1 + x) - 1, factor * x
		})
	}},
	{"a squared residual", 0, 1e-20, func(offset float64) oracles.Check {
		return oracles.Identity(func(c *oracles.Case) (float64, float64) {
			a, b := c.Real("a", 1, 9), c.Real("b", 1, 9)
			return square(a/b*b - a), offset
		})
	}},
	{"roots of unity, which cancel", 0, 1e-9, func(offset float64) oracles.Check {
		return oracles.Integral(func(c *oracles.Case) (sum, _ float64) {
			n := c.Int("n", 2, 50)
			for k := range n {
				sum += c.Rounded(math.Cos(2 * math.Pi * float64(k) / float64(n)))
			}
			return sum, offset
		})
	}},
	{"AM-GM in five variables, tight only where all agree", 1, 0.99, func(factor float64) oracles.Check {
		return oracles.Inequality(func(c *oracles.Case) (float64, float64) {
			product, sum := 1.0, 0.0
			for k, x := range c.Reals("x", 5, 0.1, 9) {
				product, sum = product*(x+float64(k)/7), sum+x+float64(k)/7
			}
			return math.Pow(product, 0.2), factor * sum / 5
		})
	}},
	{"operator monotone powers", 1, 2, monotonePower},
	{"the second moment of a Gaussian", 1, 1.15, func(factor float64) oracles.Check {
		return oracles.Expectation(func(c *oracles.Case) oracles.Mean {
			s := c.Real("s", 0.5, 3)
			return oracles.Mean{Claimed: factor * s * s, Sample: func(rng *rand.Rand) float64 { return square(s * rng.NormFloat64()) }}
		})
	}},
	{"the variance of a uniform", 12, 11, func(divisor float64) oracles.Check {
		return oracles.Expectations(func(c *oracles.Case) oracles.Moments {
			width := c.Real("width", 1, 5)
			return oracles.Moments{
				Count:  2,
				Sample: func(rng *rand.Rand, v []float64) { v[0] = width * rng.Float64(); v[1] = v[0] * v[0] },
				Sides: func(m []float64) ([]float64, []float64) {
					return []float64{m[1] - m[0]*m[0]}, []float64{width * width / divisor}
				},
			}
		})
	}},
	{"a Gaussian tail", 2, 0.5, func(divisor float64) oracles.Check {
		return oracles.Probability(func(c *oracles.Case) oracles.Event {
			t := c.Real("t", 0, 3)
			return oracles.Event{Relation: oracles.AtMost, Bound: math.Exp(-t * t / divisor), Occurs: func(rng *rand.Rand) bool { return rng.NormFloat64() > t }}
		})
	}},
	{"the error of a mean, from above", -0.5, -0.8, fluctuation(oracles.BigO)},
	{"the error of a mean, from below", -0.5, -0.2, fluctuation(oracles.Omega)},
	{"the error of a mean, from both sides", -0.5, -0.25, fluctuation(oracles.Theta)},
	{"a loose upper order", 0, -0.8, fluctuation(oracles.BigO)},
	{"a Taylor remainder", -3, -3.01, func(exponent float64) oracles.Check {
		return oracles.Rate(func(c *oracles.Case) oracles.Growth {
			a := c.Real("a", 1, 2)
			return oracles.Growth{Ladder: oracles.Ladder{Size: "n", From: 2, To: 3000}, Order: oracles.Theta, Exponent: exponent, Exact: func(n int) float64 {
				return math.Sin(a/float64(n)) - a/float64(n)
			}}
		})
	}},
	{"the harmonic sum, which needs its logarithm", 1, 0, func(logs float64) oracles.Check {
		return oracles.Rate(func(*oracles.Case) oracles.Growth {
			return oracles.Growth{
				Ladder: oracles.Ladder{Size: "n", From: 2}, Order: oracles.BigO,
				Exact: func(n int) float64 { return mathext.Digamma(float64(n+1)) - mathext.Digamma(1) },
				Times: func(n int) float64 { return math.Pow(math.Log(float64(n)), logs) },
			}
		})
	}},
	{"compound interest", 1, 1.0001, func(factor float64) oracles.Check {
		return oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			x := c.Real("x", -2, 2)
			return oracles.Sequence{Ladder: oracles.Ladder{Size: "n", From: 4}, Limit: factor * math.Exp(x), Exact: func(n int) float64 {
				return math.Exp(float64(n) * math.Log1p(x/float64(n)))
			}}
		})
	}},
	{"a biased mean, with no help", 1, 1.1, biasedMean(func(*oracles.Sequence) {})},
	{"a biased mean, of known order", 1, 1.02, biasedMean(func(s *oracles.Sequence) { s.Order = 1 })},
	{"a biased mean, over a bridge", 1, 1.01, biasedMean(func(s *oracles.Sequence) { s.Bridge = func(n int) float64 { return 1 + 2.9/float64(n) } })},
	{"trials that drift away from their bridge", 0, 0.05, func(drift float64) oracles.Check {
		return oracles.Limit(func(*oracles.Case) oracles.Sequence {
			return oracles.Sequence{Ladder: sampleLadder, Limit: 1, Bridge: func(int) float64 { return 1 }, Trial: func(n int, rng *rand.Rand) float64 {
				return 1 + drift*math.Log(float64(n)) + rng.NormFloat64()/float64(n)
			}}
		})
	}},
	{"trials that concentrate", 0.5, 0, func(decay float64) oracles.Check {
		return oracles.Limit(func(*oracles.Case) oracles.Sequence {
			return oracles.Sequence{Ladder: sampleLadder, Trial: func(n int, rng *rand.Rand) float64 { return rng.NormFloat64() / math.Pow(float64(n), decay) }}
		})
	}},
	{"an empirical distribution", 1, 1.15, func(rate float64) oracles.Check {
		return oracles.LimitInLaw(func(*oracles.Case) oracles.Spectrum {
			return oracles.Spectrum{
				Ladder: oracles.Ladder{Size: "n", From: 32, Cost: func(n int) time.Duration { return 10 * linearCost(n) }},
				Sample: func(n int, rng *rand.Rand) []float64 {
					points := make([]float64, n)
					for i := range points {
						points[i] = rng.ExpFloat64()
					}
					return points
				},
				CDF:        distuv.Exponential{Rate: rate}.CDF,
				Transforms: []oracles.Transform{{Part: oracles.Part{Limit: rate / (1 + rate), Order: 1}, F: func(x float64) float64 { return math.Exp(-x) }}},
			}
		})
	}},
}

func monotonePower(power float64) oracles.Check {
	return oracles.Loewner(func(c *oracles.Case) (mat.Matrix, mat.Matrix) {
		n := c.Int("n", 1, 8)
		b := generators.PositiveSemidefinite(c, "B", n)
		var a, left, right mat.Dense
		a.Add(b, generators.PositiveSemidefinite(c, "C", n))
		left.Pow(b, int(power))
		right.Pow(&a, int(power))
		return &left, &right
	})
}

func fluctuation(order oracles.Relation) func(float64) oracles.Check {
	return func(exponent float64) oracles.Check {
		return oracles.Rate(func(*oracles.Case) oracles.Growth {
			return oracles.Growth{Ladder: sampleLadder, Order: order, Exponent: exponent, Trial: func(n int, rng *rand.Rand) float64 {
				return meanOfExponentials(n, rng) - 1
			}}
		})
	}
}

func biasedMean(help func(*oracles.Sequence)) func(float64) oracles.Check {
	return func(limit float64) oracles.Check {
		return oracles.Limit(func(*oracles.Case) oracles.Sequence {
			s := oracles.Sequence{Ladder: sampleLadder, Limit: limit, Trial: func(n int, rng *rand.Rand) float64 {
				return 1 + (3+rng.NormFloat64())/float64(n)
			}}
			help(&s)
			return s
		})
	}
}

func judge(t testing.TB, check oracles.Check, settings oracles.Settings) oracles.Result {
	t.Helper()
	result, err := oracles.Judge(oracles.Claim{ID: "planted", Check: check}, settings)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantVerdict(t testing.TB, result oracles.Result, want oracles.Verdict) {
	t.Helper()
	if result.Verdict != want {
		t.Errorf("want %s, got %v", want, result)
	}
}

func TestPlantedClaimIsRefutedAndItsTwinHolds(t *testing.T) {
	for _, twin := range twins {
		t.Run(twin.name, func(t *testing.T) {
			truth := judge(t, twin.check(twin.truth), oracles.Settings{Seed: 1})
			wantVerdict(t, truth, oracles.Holds)
			wrong := judge(t, twin.check(twin.wrong), oracles.Settings{Seed: 1})
			wantVerdict(t, wrong, oracles.Refuted)
			if wrong.Counterexample == nil {
				return
			}
			replayed, err := engine.Replay(wrong.Claim, wrong.Counterexample.Inputs, oracles.Settings{Seed: 2})
			if err != nil {
				t.Fatal(err)
			}
			wantVerdict(t, replayed, oracles.Refuted)
		})
	}
}

func TestAnErrorOfTwiceTheResolutionIsCaught(t *testing.T) {
	skipIfShort(t)
	for _, twin := range twins {
		t.Run(twin.name, func(t *testing.T) {
			mutations := run.Mutations(judge(t, twin.check(twin.truth), oracles.Settings{Seed: 3}).Judgement)
			if len(mutations) == 0 {
				t.Error("no resolution was reported")
			}
			for _, mutation := range mutations {
				if mutant := judge(t, twin.check(twin.truth), oracles.Settings{Seed: 4, Mutation: mutation}); mutant.Verdict == oracles.Holds {
					t.Errorf("%s: %v", mutation.Describe(mutant.Relation), mutant)
				}
			}
		})
	}
}

func TestShrinkingEndsAtSmallIntegersInTheLeastDimension(t *testing.T) {
	for seed := range uint64(20) {
		result := judge(t, monotonePower(2), oracles.Settings{Seed: seed})
		for _, name := range []string{"B", "C"} {
			m, _ := result.Counterexample.Inputs.Get(name)
			for _, x := range m.Data {
				if m.Rows != 2 || x != math.Trunc(x) || math.Abs(x) > 10 {
					t.Fatalf("seed %d: %v", seed, result.Counterexample)
				}
			}
		}
	}
}

// The bridge tends to the claimed limit, and the trials stay 2% above it.
func TestAGapToABridgeDoesNotWidenItsOwnAllowance(t *testing.T) {
	result := judge(t, oracles.Limit(func(*oracles.Case) oracles.Sequence {
		bridge := func(n int) float64 { return 1 + 3/float64(n) }
		return oracles.Sequence{Ladder: sampleLadder, Limit: 1, Bridge: bridge, Trial: func(n int, rng *rand.Rand) float64 {
			return bridge(n) + 0.02 + rng.NormFloat64()/float64(n)
		}}
	}), oracles.Settings{Seed: 1})
	if wantVerdict(t, result, oracles.Refuted); math.Abs(result.Estimates[0].Value-1.02) > 1e-3 {
		t.Errorf("want the trials' own limit, 1.02: %v", result)
	}
}

func TestARareEventNeedsScoresOrAFloor(t *testing.T) {
	// P(z > 5) is 2.87e-7, by erfc.
	scored := &oracles.Scored{Dimension: 1, Margin: func(_ int, z []float64) (float64, bool) { return z[0], z[0] > 5 }}
	for _, test := range []struct {
		event oracles.Event
		want  oracles.Verdict
	}{
		{oracles.Event{Bound: 1e-8}, oracles.Inconclusive},
		{oracles.Event{Bound: 1e-8, Floor: 0.01}, oracles.Inconclusive}, // no case is within range
		{oracles.Event{Bound: 0.02, Floor: 0.01}, oracles.Holds},
		{oracles.Event{Bound: 1e-8, Scored: scored}, oracles.Refuted},
		{oracles.Event{Bound: 3e-6, Scored: scored}, oracles.Holds},
	} {
		test.event.Relation, test.event.Cost = oracles.AtMost, 5*time.Microsecond
		test.event.Occurs = func(rng *rand.Rand) bool { return rng.NormFloat64() > 5 }
		wantVerdict(t, judge(t, oracles.Probability(func(*oracles.Case) oracles.Event { return test.event }), oracles.Settings{Seed: 1}), test.want)
	}
}

// needle is false only within a few thousandths of one point in eight dimensions, at the end of a curved ridge.
func needle(c *oracles.Case) (left, right float64) {
	x, room := c.Reals("x", 8, -2, 2), 0.0
	for i := range 7 {
		across, along := x[i+1]-x[i]*x[i], x[i]-1
		room += 10*across*across + along*along
	}
	return 1 + 1e-5, 1 + room
}

func TestClimbFollowsARidge(t *testing.T) {
	for seed := range uint64(5) {
		result, err := oracles.Judge(oracles.Claim{ID: "needle", Check: oracles.Inequality(needle).Weighing(4).Costing(6250 * time.Nanosecond)}, oracles.Settings{Seed: seed})
		if err != nil || result.Verdict != oracles.Refuted {
			t.Errorf("seed %d: %v, %v", seed, result, err)
		}
	}
}
