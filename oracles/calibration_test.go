package oracles_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var calibrationRuns = flag.Int("calibrate", 10, "seeds for each synthetic claim and level in TestCalibration")

// A law has mean zero.
type law struct {
	name string
	draw func(*rand.Rand) float64
}

func pareto(index float64) func(*rand.Rand) float64 {
	return func(rng *rand.Rand) float64 { return math.Exp(rng.ExpFloat64()/index) - index/(index-1) }
}

var (
	gaussian  = law{"Gaussian", (*rand.Rand).NormFloat64}
	skewed    = law{"exponential", func(rng *rand.Rand) float64 { return rng.ExpFloat64() - 1 }}
	lognormal = law{"lognormal", func(rng *rand.Rand) float64 { return math.Exp(rng.NormFloat64()) - math.Sqrt(math.E) }}
	heavy     = law{"Pareto 3", pareto(3)}
	rare      = law{"rare event", func(rng *rand.Rand) float64 { return math.Floor(rng.Float64()+1e-3) - 1e-3 }}
	infinite  = law{"Pareto 1.5", pareto(1.5)}
)

// A synthetic claim is true, by a closed form.
type synthetic struct {
	name  string
	check oracles.Check
}

// shortLadder has the reach of a dense trial with n = d²/2: d = 6 to about 35, with eight trials at the top.
var shortLadder = oracles.Ladder{Size: "d", From: 6, Cost: func(d int) time.Duration { return time.Duration(math.Pow(float64(d), 6) / 200) }}

// longLadder has the reach of a trial that is linear in its size.
var longLadder = oracles.Ladder{Size: "n", From: 8, Cost: func(n int) time.Duration { return time.Duration(20000 + 300*n) }}

func synthetics() []synthetic {
	var all []synthetic
	for _, l := range []law{gaussian, skewed, lognormal, heavy, rare, infinite} {
		all = append(all, synthetic{"expectation/" + l.name, oracles.Expectation(func(c *oracles.Case) oracles.Mean {
			mean := c.Real("mean", 1, 2)
			return oracles.Mean{Claimed: mean, Cost: 20 * time.Microsecond, Sample: func(rng *rand.Rand) float64 { return mean + l.draw(rng) }}
		})})
	}
	for _, relation := range []oracles.Relation{oracles.Equal, oracles.AtMost} {
		all = append(all, synthetic{"probability/" + string(relation) + ", attained", oracles.Probability(func(c *oracles.Case) oracles.Event {
			p := c.LogReal("p", 1e-3, 0.9)
			return oracles.Event{Relation: relation, Bound: p, Cost: 20 * time.Microsecond, Occurs: func(rng *rand.Rand) bool { return rng.Float64() < p }}
		})})
	}
	for _, ladder := range []oracles.Ladder{shortLadder, longLadder} {
		all = append(append(all, syntheticLimits(ladder)...), syntheticRates(ladder)...)
	}
	return append(all, closedForms()...)
}

func syntheticLimits(ladder oracles.Ladder) (all []synthetic) {
	add := func(name string, limit float64, gap func(s float64) float64, l law, help func(*oracles.Sequence)) {
		all = append(all, synthetic{fmt.Sprintf("limit in %s/%s, %s", ladder.Size, name, l.name), oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			a := c.Real("a", 0.5, 2)
			s := oracles.Sequence{Ladder: ladder, Limit: limit, Trial: func(size int, rng *rand.Rand) float64 {
				return limit + a*gap(float64(size)) + 0.1*l.draw(rng)/float64(size)
			}}
			if help != nil {
				help(&s)
			}
			return s
		})})
	}
	inverse := func(s float64) float64 { return 1/s + 3/(s*s) }
	for _, l := range []law{gaussian, lognormal, infinite} {
		add("1/s", 1, inverse, l, nil)
	}
	add("no drift", 1, func(float64) float64 { return 0 }, skewed, nil)
	add("s^-1/4", 2, func(s float64) float64 { return -math.Pow(s, -0.25) }, gaussian, nil)
	add("1/log s", 2, func(s float64) float64 { return 1 / math.Log(s) }, gaussian, nil)
	add("log s/s to zero", 0, func(s float64) float64 { return math.Log(s) / s }, skewed, nil)
	add("s^-1/2 to zero", 0, func(s float64) float64 { return 0.5 / math.Sqrt(s) }, gaussian, nil)
	add("a transient to zero", 0, func(s float64) float64 { return 1/s + 1e4*math.Exp(-s) }, gaussian, nil)
	add("a hump to zero", 0, func(s float64) float64 { return s / (100 + s*s) }, gaussian, nil)
	add("known order", 1, func(s float64) float64 { return inverse(s) - 8/(s*s*s) }, skewed, func(s *oracles.Sequence) { s.Order = 1 })
	add("bridged", 1, func(s float64) float64 { return 0.3 / (s * s) }, lognormal, func(s *oracles.Sequence) {
		s.Bridge = func(size int) float64 { return 1 + 0.02/float64(size) }
	})
	return all
}

func syntheticRates(ladder oracles.Ladder) (all []synthetic) {
	add := func(name string, factor func(s float64) float64, l law, noise float64, times func(int) float64) {
		all = append(all, synthetic{fmt.Sprintf("rate in %s/%s, %s", ladder.Size, name, l.name), oracles.Rate(func(c *oracles.Case) oracles.Growth {
			a := c.Real("a", 0.5, 2)
			return oracles.Growth{Ladder: ladder, Order: oracles.Theta, Exponent: -0.5, Times: times, Trial: func(size int, rng *rand.Rand) float64 {
				s := float64(size)
				return factor(a*s) * (1 + noise*l.draw(rng)) / math.Sqrt(s)
			}}
		})})
	}
	for _, l := range []law{gaussian, lognormal, infinite} {
		add("a pure power", func(float64) float64 { return 1 }, l, 0.03, nil)
	}
	add("1 + 5/s", func(s float64) float64 { return 1 + 5/s }, gaussian, 0.01, nil)
	add("1 + 3/√s", func(s float64) float64 { return 1 + 3/math.Sqrt(s) }, skewed, 0.01, nil)
	add("two transients", func(s float64) float64 { return (1 + 2/s) / (1 + 1/math.Sqrt(s)) }, gaussian, 0.001, nil)
	add("a declared logarithm", func(s float64) float64 { return math.Log(3 * s) }, gaussian, 0.01, func(s int) float64 { return math.Log(float64(s)) })
	return all
}

func closedForms() (all []synthetic) {
	for name, gap := range map[string]func(s, a float64) float64{
		"1/s":             func(s, a float64) float64 { return a / s },
		"1/log s":         func(s, a float64) float64 { return 1 / math.Log(a*s) },
		"log log s/log s": func(s, a float64) float64 { return math.Log(math.Log(a*s)) / math.Log(s) / 4 },
		"oscillating":     func(s, a float64) float64 { return math.Sin(a*s) / math.Sqrt(s) },
		"a late reversal": func(s, a float64) float64 { return 1/math.Sqrt(s) - 300*a/s },
	} {
		all = append(all, synthetic{"closed form/" + name, oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			a := c.Real("a", 1, 3)
			return oracles.Sequence{Ladder: oracles.Ladder{Size: "n", From: 8}, Limit: 1, Exact: func(n int) float64 { return 1 + gap(float64(n), a) }}
		})})
	}
	return append(all, synthetic{"closed form/a hump in the slope", oracles.Rate(func(c *oracles.Case) oracles.Growth {
		a := c.Real("a", 0.1, 0.9)
		return oracles.Growth{Ladder: oracles.Ladder{Size: "n", From: 100, To: math.MaxInt / 8}, Order: oracles.Theta, Exponent: -0.25, Exact: func(n int) float64 {
			s := float64(n)
			return math.Pow(s, -0.25) * (1 - a*math.Pow(s, -0.04) + 3*math.Pow(s, -0.25))
		}}
	})})
}

func judgeOnOneCore(t testing.TB, check oracles.Check, settings oracles.Settings) oracles.Result {
	t.Helper()
	result, err := engine.JudgeOnOneCore(oracles.Claim{ID: "synthetic", Check: check}, settings)
	if err != nil || result.Verdict == oracles.Error {
		t.Fatal(result, err)
	}
	return result
}

// TestCalibration counts false refutations at nominal levels that are high enough to measure.
func TestCalibration(t *testing.T) {
	skipIfShort(t)
	for _, claim := range synthetics() {
		t.Run(claim.name, func(t *testing.T) {
			t.Parallel()
			for _, level := range []float64{1e-2, 1e-3} {
				verdicts := map[oracles.Verdict]int{}
				for seed := range uint64(*calibrationRuns) {
					verdicts[judgeOnOneCore(t, claim.check, oracles.Settings{Seed: seed, Level: level}).Verdict]++
				}
				t.Logf("%s at %g: %d of %d refuted, %d inconclusive", claim.name, level, verdicts[oracles.Refuted], *calibrationRuns, verdicts[oracles.Inconclusive])
				// A judge exactly at its level would exceed this count once in a thousand tries.
				chance := distuv.Poisson{Lambda: level * float64(*calibrationRuns)}
				if chance.CDF(float64(verdicts[oracles.Refuted]-1)) > 0.999 {
					t.Errorf("%d false refutations in %d runs exceed the level %g", verdicts[oracles.Refuted], *calibrationRuns, level)
				}
			}
		})
	}
}

func TestSyntheticResolutionsAreReal(t *testing.T) {
	skipIfShort(t)
	for _, claim := range synthetics() {
		t.Run(claim.name, func(t *testing.T) {
			t.Parallel()
			mutants, survivors, resolution := 0, 0, 0.0
			for seed := range uint64(*calibrationRuns / 10) {
				result := judgeOnOneCore(t, claim.check, oracles.Settings{Seed: 2 * seed})
				for _, mutation := range run.Mutations(result.Judgement) {
					mutants, resolution = mutants+1, max(resolution, result.Resolution)
					if judgeOnOneCore(t, claim.check, oracles.Settings{Seed: 2*seed + 1, Mutation: mutation}).Verdict == oracles.Holds {
						survivors++
					}
				}
			}
			if t.Logf("%s: %d of %d mutants survived; resolution up to %.2g", claim.name, survivors, mutants, resolution); survivors > (mutants+50)/100 {
				t.Fail()
			}
		})
	}
}

func TestInfiniteVarianceIsInconclusive(t *testing.T) {
	for seed := range uint64(5) {
		wantVerdict(t, judge(t, oracles.Expectation(func(*oracles.Case) oracles.Mean {
			return oracles.Mean{Sample: infinite.draw, Cost: 5 * time.Microsecond}
		}), oracles.Settings{Seed: seed}), oracles.Inconclusive)
	}
}

func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("this repeats the judges on many seeds")
	}
}
