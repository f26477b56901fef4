package oracles_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func squareBy(code func(float64) float64) oracles.Check {
	return oracles.Identity(func(c *oracles.Case) (float64, float64) {
		x := c.Real("x", 0.1, 10)
		return code(x), x * x
	})
}

func inFloat32(x float64) float64 { return float64(float32(x) * float32(x)) }

func TestCodeUnderTest(t *testing.T) {
	exact := func(x float64) float64 { return math.FMA(x, x, 0) }
	noisy := func(x float64) float64 { return x * x * (1 + 1e-9*math.Sin(1e16*x)) }
	for why, c := range map[string]struct {
		check   oracles.Check
		verdict oracles.Verdict
		// digits is about the fewest that are kept.
		digits float64
	}{
		"right code holds":                       {squareBy(exact).UnderTest(), oracles.Holds, 16},
		"float32 cannot widen its own allowance": {squareBy(inFloat32).UnderTest(), oracles.Refuted, 7},
		"nor can noise":                          {squareBy(noisy).UnderTest(), oracles.Refuted, 9},
		"float32 keeps six digits":               {squareBy(inFloat32).Within(1e-6), oracles.Holds, 7},
		"but not eight":                          {squareBy(inFloat32).Within(1e-8), oracles.Refuted, 7},
		"an accuracy may be finer than rounding": {squareBy(func(x float64) float64 { return x * x * (1 + 1e-13) }).Within(1e-14), oracles.Refuted, 13},
	} {
		r, err := oracles.Judge(oracles.Claim{ID: "square", Check: c.check}, oracles.Settings{Seed: 1})
		if err != nil || r.Verdict != c.verdict || r.Digits == nil || math.Abs(r.Digits.Fewest-c.digits) > 0.5 || len(r.Digits.At) != 1 {
			t.Errorf("%s: %v\n%s", why, err, r)
		}
	}
}

func TestAFaultOfGoCodeIsShrunk(t *testing.T) {
	for want, fail := range map[string]func() float64{"code_test.go": func() float64 { panic("too large") }, "NaN": math.NaN} {
		r, err := oracles.Judge(oracles.Claim{ID: "square", Check: squareBy(func(x float64) float64 {
			if x > 5 {
				return fail()
			}
			return x * x
		}).UnderTest()}, oracles.Settings{Seed: 1})
		if err != nil || r.Verdict != oracles.Error || !strings.Contains(r.Reason, want) || r.Failing.String() != "x = 6" {
			t.Errorf("want %s at x = 6: %v\n%s", want, err, r)
		}
	}
}

func TestAMisplacedAccuracyIsRefused(t *testing.T) {
	sampled := oracles.Expectation(func(*oracles.Case) oracles.Mean { return oracles.Mean{Sample: (*rand.Rand).Float64, Claimed: 0.5} })
	for _, check := range []oracles.Check{sampled.UnderTest(), squareBy(inFloat32).Within(0), squareBy(inFloat32).Within(math.NaN()), squareBy(inFloat32).Within(1)} {
		if r, err := oracles.Judge(oracles.Claim{ID: "a", Check: check}, oracles.Settings{}); err == nil {
			t.Errorf("it was judged: %s", r)
		}
	}
}
