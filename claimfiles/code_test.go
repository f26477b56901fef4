package claimfiles_test

import (
	"cmp"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// beyond5 is the identity up to 5.
func beyond5(f func() float64) func(float64) float64 {
	return func(x float64) float64 {
		if x > 5 {
			return f()
		}
		return x
	}
}

var usersCode = claimfiles.Code{Functions: map[string]any{
	"square":   func(x float64) float64 { return x * x },
	"square32": func(x float32) float32 { return x * x },
	"noisy":    func(x float64) float64 { return x * x * (1 + 1e-9*math.Sin(1e16*x)) },
	"late":     func(x float64) float64 { return math.Min(x*x, 1e20) },
	"huge":     beyond5(func() float64 { return math.MaxFloat64 }),
	"sin":      math.Sin,
	"log":      math.Log,
	"log1p":    math.Log1p,
	"naive":    func(x float64) float64 { return math.Log(1 + x) },
	"zero":     func(float64) float64 { return 0 },
	"floor":    math.Floor,
	"below":    func(x float64) float64 { return math.Ceil(x) - 1 },
	"erf":      math.Erf,
	"kl":       stat.KullbackLeibler,
	"argmax":   func(x []float64) int { return floats.MaxIdx(x) + 1 },
	"lse":      floats.LogSumExp,
	"mean":     func(x []float64) float64 { return stat.Mean(x, nil) },
	"onepass":  func(x []float64) float64 { return floats.Dot(x, x)/float64(len(x)) - math.Pow(stat.Mean(x, nil), 2) },
	"spoils":   func(x []float64) []float64 { floats.Scale(2, x); return x },
	"det":      mat.Det,
	"least": func(a mat.Symmetric) float64 {
		var eigen mat.EigenSym
		eigen.Factorize(a, false)
		return eigen.Values(nil)[0]
	},
	"inverse": func(a mat.Matrix) (*mat.Dense, error) {
		var inverse mat.Dense
		return &inverse, inverse.Inverse(a)
	},
	"gauss": func(mu float64, rng *rand.Rand) float64 { return mu + rng.NormFloat64() },
	"unit":  (*rand.Rand).Float64,
	"average": func(n int, rng *rand.Rand) (mean float64) {
		for range n {
			mean += rng.Float64() / float64(n)
		}
		return mean
	},
	"slope": func(x, h float64) float64 { return (math.Sin(x+h) - math.Sin(x-h)) / (2 * h) },

	"panics":   beyond5(func() float64 { panic("too large") }),
	"exits":    beyond5(func() float64 { runtime.Goexit(); return 0 }),
	"nan":      beyond5(math.NaN),
	"short":    func(x []float64) []float64 { return x[:min(len(x), 3)] },
	"unseeded": func(n float64) float64 { return rand.Float64() / n },
	"refuses": func(x []float64) (float64, error) {
		if len(x) >= 40 {
			return 0, errors.New("too long")
		}
		return 0, nil
	},
}}

// claimOf loads a claim whose lines are parted by semicolons.
func claimOf(t *testing.T, code claimfiles.Code, lines string) oracles.Claim {
	t.Helper()
	path := filepath.Join(t.TempDir(), "code.claims")
	if err := os.WriteFile(path, []byte("claim c\n"+strings.ReplaceAll(lines, "; ", "\n")+"\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	return code.Claims(t, path)[0]
}

func judgeCode(t *testing.T, code claimfiles.Code, lines string) oracles.Result {
	t.Helper()
	r, err := oracles.Judge(claimOf(t, code, lines), oracles.Settings{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestEveryJudgeTakesExternalValues(t *testing.T) {
	const (
		vector = "for n in 1..6; for x in vector(n); "
		square = "for n in 1..4; for A in matrix(n, n); "
	)
	for verdict, claims := range map[oracles.Verdict]map[string]string{
		oracles.Holds: {
			"an identity":                            "for x in real; external y = square(x); check y == x^2",
			"a stated accuracy":                      "for x in real(-3, 3); external y = square32(x); check y == x^2 within 1e-6",
			"code may be better than the formula":    "for x in real(0, 1); external y = log1p(x); check y == log(1 + x) within 10^-14",
			"or as bad as the formula":               "for x in real(0, 1); external y = naive(x); check y == log(1 + x)",
			"a formula that overflows on the way":    "for x[3] in real(-1000, 1000); external y = lse(x); check y == log(sum(exp(x)))",
			"no call where the formula has no value": square + "external B[n, n] = inverse(A); check B == inv(A)",
			"nor where a later hypothesis fails":     "for x in real(-1, 9); external y = log(x); assume x > 0; check exp(y) == x",
			"a hypothesis on the value":              "for x in real(0, 3); external y = square(x); assume y > 8; check y == x^2",
			"an equality among the hypotheses":       "for p[3] in real(0.01, 1); assume sum(p) == 1; external y = mean(p); check y == 1/3",
			"nor at an open end":                     "for x in real(0, 1/2); external y = log(x); check y < 0",
			"a residual":                             "for n in 1..4; for A in pd(n); external B[n, n] = inverse(A); check A*B == I",
			"a zero of the formula":                  "for n in 1..4; for A in psd(n); external v = det(A); check v == det(A) within 1e-6",
			"an argument that is rounded":            "for x in real(0, 1); external y = sin(x + pi); check y == -sin(x)",
			"a bound that is tight":                  "for n in 1..4; for a[n], b[n] in positive; external v = kl(a/sum(a), b/sum(b)); check v >= 0",
			"a formula that jumps":                   "for x in real(1, 9); external y = floor(x); check y == floor(x)",
			"a gradient":                             vector + "external g[n] = spoils(x); check g == grad(x'*x, x)",
			"an integral":                            "for x in real(0, 3); external y = erf(x); check y == 2/sqrt(pi)*integral(exp(-t^2) for t in real(0, x))",
			"an optimum":                             "for a in real(-2, 2); external y = square(a); check y == max(2*a*t - t^2 for t in real)",
			"a sequence":                             "for a in real(0, 1); external y = square(a); let s[0] = 1; let s[t] = y*s[t-1] for t in 1..3; check s[3] == a^6",
			"a conditional mean":                     "external u = unit(); check E[u | u > 1/2] == 3/4",
			"a value beside a later draw":            "for x in real(1, 2); external y = square(x); random z ~ normal(0, 1); assume z > 1; check y*z == x^2*z",
			"a singular matrix, which is rounded":    "for n in 1..6; for A in psd(n); external v = least(A); check v >= 0",
			"an index":                               vector + "external k = argmax(x); check x[k] == max(x)",
			"code gets a copy":                       vector + "external y[n] = spoils(x); check y == 2*x",
			"a chain of calls":                       "for x in real(0, 2); external y = square(x); external z = square(y); check z == x^4",
			"a sampler's mean":                       "for mu in real(-1, 1); external x = gauss(mu); check E[x] == mu",
			"a probability":                          "external u = unit(); check P[u < 0.3] == 0.3",
			"every draw":                             "external u = unit(); check u < 1",
			"a function of a draw":                   "random z ~ normal(0, 1); external y = square(z); check E[y] == 1.02 within 5%",
			"a constant beside a mean":               "for s in real(1, 2); external v = square(s); random z ~ normal(0, s); check E[z^2] == v",
			"a limit":                                "grow n; random x[n] ~ exponential(1); external m = mean(x); check m -> 1",
			"a limit in law":                         "grow n; external m = average(n); check sqrt(12*n)*(m - 1/2) -> normal(0, 1)",
			"a rate, short of the rounding":          "for x in real(0, 1); grow n; external s = slope(x, 1/n); check s == cos(x) + O(1/n^2)",
			"an accuracy with no code":               "for n in 10..100; check n! == sqrt(2*pi*n)*(n/exp(1))^n within 1%",
			"against zero an accuracy is absolute":   "for x in real(0, 1); external y = square32(x); check y - x^2 == 0 within 1e-6",
			"the new words are still names":          "for within, external in real; let z = within +; external; check z == external + within",
		},
		oracles.Inconclusive: {
			"a value that overflows the statement": "for x in real(0, 10); external y = huge(x); check exp(y) == exp(x)",
			"a value outside its domain":           "for x in real(0.1, 10); external y = huge(x); check sqrt(9 - y) == sqrt(9 - x)",
		},
		oracles.Refuted: {
			"float32":                         "for x in real(0.1, 10); external y = square32(x); check y == x^2",
			"float32, on the right":           "for x in real(0.1, 10); external y = square32(x); check x^2 == y",
			"float32, in a residual":          "for x in real(0.1, 10); external y = square32(x); check y/x - x == 0",
			"float32, under a bound":          "for x in real(0.1, 10); external y = square32(x); check y <= x^2",
			"noise":                           "for x in real(1, 2); external y = noisy(x); check y == x^2",
			"noise, with a rounded argument":  "for x in real(1, 2); external y = noisy(x/3); check y == x^2/9",
			"a fault far out":                 "for x in real; external y = late(x); check y == x^2",
			"the largest number":              "for x in real(0, 10); external y = huge(x); check y == x",
			"too fine an accuracy":            "for x in real(-3, 3); external y = square32(x); check y == x^2 within 1e-8",
			"an accuracy excuses no formula":  "for x in real(0, 1); external y = naive(x); check y == log(1 + x) within 1e-12",
			"an unstable algorithm":           "for x[3] in real(1000, 1001); external v = onepass(x); check v == mean((x - mean(x)).^2) within 1e-12",
			"the wrong side of a jump":        "for x in real(1, 9); external y = below(x); check y == floor(x)",
			"a gradient":                      vector + "external g[n] = spoils(x); check g == grad(x'*x/2, x)",
			"an integral":                     "for x in real(0, 3); external y = erf(x); check y == integral(exp(-t^2) for t in real(0, x))",
			"a tie":                           "for x in real(1, 2); external y = zero(x); check y > 0",
			"a sampler's variance":            "for mu in real(-1, 1); external x = gauss(mu); check Var[x] == 1.5",
			"a probability":                   "external u = unit(); check P[u < 0.3] == 0.35",
			"a limit":                         "grow n; external m = average(n); check m -> 0.55",
			"a rate":                          "for x in real(0, 1); grow n; external s = slope(x, 1/n); check s == cos(x) + O(1/n^3)",
			"an accuracy with no code":        "for n in 5..100; check n! == sqrt(2*pi*n)*(n/exp(1))^n within 1%",
			"an accuracy of a sampled number": "random z ~ normal(0, 1); external y = square(z); check E[y] == 1.3 within 5%",
		},
	} {
		for why, lines := range claims {
			t.Run(string(verdict)+"/"+why, func(t *testing.T) {
				if r := judgeCode(t, usersCode, lines); r.Verdict != verdict {
					t.Error(r)
				}
			})
		}
	}
}

func TestAFaultIsAnErrorWithAShrunkInput(t *testing.T) {
	release := make(chan struct{})
	defer close(release)
	hanging := claimfiles.Code{Timeout: 300 * time.Millisecond, Functions: map[string]any{"hangs": beyond5(func() float64 { <-release; return 0 })}}
	for _, c := range []struct {
		lines, reason, inputs string
		code                  *claimfiles.Code
	}{
		{lines: "for x in real(0, 10); external y = panics(x); check y == x", reason: "code_test.go", inputs: "x = 6"},
		{lines: "for x in real(0, 10); external y = exits(x); check y <= x", reason: "ended its goroutine", inputs: "x = 6"},
		{lines: "for x in real(0, 10); external y = nan(x); check y == x", reason: "nan(6) returned NaN", inputs: "x = 6"},
		{lines: "for x in real(0, 10); external y = hangs(x); check y == x", reason: "no answer", inputs: "x = 6", code: &hanging},
		{lines: "for n in 1..8; for x in vector(n); external y[n] = short(x); check y == x", reason: "wrong shape", inputs: "n = 4, x = [0, 0, 0, 0]"},
		{lines: "for x in real; external y = square(x, x); check y == x", reason: "too many arguments", inputs: "x = 0"},
		{lines: "for m in real(0, 1); random z ~ normal(m, 2); external y = nan(z); check E[y] <= m", reason: "NaN", inputs: "m = 0, z = 5"},
		{lines: "grow n; external y = unseeded(n); check y -> 0", reason: "must take a seed", inputs: "n = 4"},
		{lines: "grow n; external y = refuses(ones(n)); check y -> 0", reason: "too long", inputs: "n = 40"},
	} {
		if r := judgeCode(t, *cmp.Or(c.code, &usersCode), c.lines); r.Verdict != oracles.Error || !strings.Contains(r.Reason, c.reason) || r.Failing.String() != c.inputs {
			t.Errorf("want %q at %s:\n%s", c.reason, c.inputs, r)
		}
	}
}

func TestDigitsNameTheWorstInput(t *testing.T) {
	r := judgeCode(t, usersCode, "for x in real(1e-6, 1); external y = naive(x); check y == log(1 + x)")
	// Rounding 1 + x costs up to 10⁻¹⁶, which is 10⁻¹⁰ of the value at the lower end.
	if x, _ := r.Digits.At.Get("x"); r.Verdict != oracles.Holds || math.Abs(r.Digits.Fewest-10) > 0.3 || r.Digits.Typical < 15 || x.Data[0] > 2e-6 {
		t.Error(r)
	}
	if r := judgeCode(t, usersCode, "for x in real(1, 2); external y = square(x); check y == integral(2*t for t in real(0, x))"); !r.Digits.AtLeast {
		t.Errorf("the quadrature's error is blamed on the code: %s", r)
	}
}

func TestAnUnboundFunctionIsRefused(t *testing.T) {
	for _, code := range []claimfiles.Code{{}, usersCode} {
		claim := claimOf(t, code, "external x = absent(); check E[x] == 0")
		if _, err := oracles.Judge(claim, oracles.Settings{}); err == nil || !strings.Contains(err.Error(), "c calls absent, which is not bound") {
			t.Errorf("got %v", err)
		}
	}
	for _, function := range []any{nil, 3, func(string) float64 { return 0 }, func() {}, func() (int, int) { return 0, 0 }, slices.Max[[]int]} {
		if _, _, err := (claimfiles.Code{Functions: map[string]any{"f": function}}).Load("../examples/scalars.claims"); err == nil {
			t.Errorf("%T was bound", function)
		}
	}
}

func TestMistakesInExternalLines(t *testing.T) {
	for lines, want := range map[string]string{
		"external; check x == x":                                "the form is: external",
		"external y = f; check y == x":                          "not a plain call",
		"external y = 2*f(x); check y == x":                     "not a plain call",
		"external y, z = f(x); check y == x":                    "takes one value",
		"external y[2, 2, 2] = f(x); check y == x":              "one size too many",
		"external y = f(z); check y == x":                       "z is not defined",
		"external x = f(1); check x == x":                       "already defined",
		"external y[2] = f(x); check y == ones(3)":              "2×1",
		"extrenal y = f(x); check y == x":                       "did you mean external?",
		"external y = f(x); let z = 2*y; check diff(z, x) == 1": "cannot differentiate through y",
		"check x == x within":                                   "within takes one number",
		"check x == x within x":                                 "a constant between 0 and 1",
		"check x == x within 2":                                 "a constant between 0 and 1",
		"check x < x + 1 within 1e-6":                           "has no accuracy",
		"grow n; check x + 1/n -> x within 1e-6":                "resolve 1%",
	} {
		_, err := claimfiles.Parse("m.claims", []byte("claim c\nfor x in real\n"+strings.ReplaceAll(lines, "; ", "\n")+"\n"))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q in: %v", lines, want, err)
		}
	}
}
