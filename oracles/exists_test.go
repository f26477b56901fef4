package oracles_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// ofSize is a claim whose need is a function of one size: exactly, or as the mean of samples that are 30% apart.
func ofSize(need func(n float64) float64, sampled bool) oracles.Claim {
	return oracles.Claim{ID: "need", Check: oracles.Exists("C", func(c *oracles.Case) oracles.Need {
		n := c.Size("n", 1)
		if !sampled {
			return oracles.Need{Exact: func() float64 { return need(float64(n)) }}
		}
		return oracles.Need{Cost: time.Duration(n) * time.Microsecond, Sample: func(rng *rand.Rand) float64 { return need(float64(n)) * (1 + 0.3*rng.NormFloat64()) }}
	})}
}

func judged(t *testing.T, claim oracles.Claim) oracles.Result {
	t.Helper()
	result, err := oracles.Judge(claim, oracles.Settings{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestUnnamedConstants(t *testing.T) {
	const holds, refuted, undecided = oracles.Holds, oracles.Refuted, oracles.Inconclusive
	for name, course := range map[string]struct {
		need             func(n float64) float64
		exactly, sampled oracles.Verdict
	}{
		"level":            {func(float64) float64 { return 3 }, holds, holds},
		"falling":          {func(n float64) float64 { return 1 / n }, holds, holds},
		"settling":         {func(n float64) float64 { return 2 - 1/math.Sqrt(n) }, holds, holds},
		"late":             {func(n float64) float64 { return n / (n + 300) }, holds, undecided},
		"a hump":           {func(n float64) float64 { return math.Pow(math.Log(n+1), 2) / math.Pow(n, 0.1) }, holds, undecided},
		"a steep hump":     {func(n float64) float64 { return math.Pow(math.Log(n+1), 4) / math.Pow(n, 0.2) }, holds, undecided},
		"a slow sum":       {func(n float64) float64 { return 101 - 100*math.Pow(n, -0.01) }, holds, undecided},
		"a power":          {func(n float64) float64 { return math.Pow(n, 0.25) }, refuted, refuted},
		"a late power":     {func(n float64) float64 { return 0.01 + (n-1)*(n-1)*(n-1)/n/n }, refuted, refuted},
		"a logarithm":      {func(n float64) float64 { return math.Log(n + 1) }, refuted, undecided},
		"its root":         {func(n float64) float64 { return math.Sqrt(math.Log(n + 1)) }, refuted, undecided},
		"its logarithm":    {func(n float64) float64 { return math.Log(math.Log(n + 2)) }, undecided, undecided},
		"at even sizes":    {func(n float64) float64 { return 1 + math.Sqrt(n)*(1-math.Mod(n, 2)) }, refuted, refuted},
		"behind an offset": {func(n float64) float64 { return 1 + math.Sqrt(n)/10 }, refuted, refuted},
	} {
		for sampled, want := range map[bool]oracles.Verdict{false: course.exactly, true: course.sampled} {
			if result := judged(t, ofSize(course.need, sampled)); result.Verdict != want {
				t.Errorf("%s, sampled %v: want %s, got %v", name, sampled, want, result)
			}
		}
	}
}

func TestAHiddenFactorIsMeasuredStoredAndReplayed(t *testing.T) {
	claim := oracles.Claim{ID: "norm", Check: oracles.Exists("C", func(c *oracles.Case) oracles.Need {
		delta, d := c.Real("delta", 0.05, 0.5), c.Size("d", 1)
		return oracles.Need{Tail: delta, Cost: time.Duration(d) * 100, Sample: func(rng *rand.Rand) (norm float64) {
			for range d {
				norm = math.Hypot(norm, rng.NormFloat64())
			}
			return norm / math.Pow(float64(d), 0.25)
		}}
	})}
	result, err := oracles.Judge(claim, oracles.Settings{Seed: 1, Effort: 0.3})
	if err != nil || result.Verdict != oracles.Refuted || math.Abs(result.Estimates[0].Value-0.25) > 0.05 || !strings.Contains(result.Diagnosis, "C must grow like d^0.2") {
		t.Fatal(result, err)
	}
	if again, err := engine.Replay(claim, result.Counterexample.Inputs, oracles.Settings{Seed: 2, Effort: 0.3}); err != nil || again.Verdict != oracles.Refuted {
		t.Error(again, err)
	}
}

func TestAConstantDependsOnWhatIsAboveIt(t *testing.T) {
	for above, want := range map[bool]oracles.Verdict{true: oracles.Holds, false: oracles.Refuted} {
		claim := oracles.Claim{ID: "above", Check: oracles.Exists("C", func(c *oracles.Case) oracles.Need {
			delta := c.Real("delta", 0, 1)
			if c.Assume("positive", delta > 0); above {
				c.Exists()
			}
			x := c.Real("x", 0, math.Inf(1))
			return oracles.Need{Exact: func() float64 { return x * math.Exp(-delta*x) }}
		})}
		if result := judged(t, claim); result.Verdict != want {
			t.Errorf("want %s, got %v", want, result)
		}
	}
}

// The remainder is x⁴/24, and float64 leaves none of it near 0.
func TestRoundingIsNoGrowth(t *testing.T) {
	result := judged(t, oracles.Claim{ID: "cosine", Check: oracles.Exists("C", func(c *oracles.Case) oracles.Need {
		x := c.Real("x", 0, 1)
		return oracles.Need{Exact: func() float64 { return math.Abs(math.Cos(x)-1+x*x/2) / math.Pow(x, 4) }}
	})})
	if result.Verdict != oracles.Holds || math.Abs(*result.Constant*24-1) > 0.01 {
		t.Error(result)
	}
}

func TestAConstantsResolutionIsKept(t *testing.T) {
	for _, sampled := range []bool{false, true} {
		claim := ofSize(func(n float64) float64 { return 2 - 1/n }, sampled)
		mutations := run.Mutations(judged(t, claim).Judgement)
		if len(mutations) == 0 {
			t.Fatal("it has no resolution")
		}
		if mutant, err := oracles.Judge(claim, oracles.Settings{Seed: 1, Mutation: mutations[0]}); err != nil || mutant.Verdict == oracles.Holds {
			t.Error(mutant, err)
		}
	}
}
