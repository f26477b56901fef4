package claimfiles_test

import (
	"math"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// judgeLines judges, at the default effort, a claim whose lines are separated by " | ".
func judgeLines(t *testing.T, lines string) oracles.Result {
	t.Helper()
	claim := parse(t, "claim awkward\n"+strings.ReplaceAll(lines, " | ", "\n"))[0]
	result, err := engine.JudgeOnOneCore(claim, oracles.Settings{Seed: 1, Effort: 1})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Each kind of awkward claim has true ones, false ones, and some that no judge should pretend to decide.
var kinds = map[string]struct{ holds, refuted, inconclusive []string }{
	"undecided and undefined cases": {
		holds: []string{
			"for x in real(-1, 1) | check x/x == 1",
			"for n in 1..3 | for x in vector(n) | check sum(sum(x[1..t-1]) for t in 1..n) == sum((n - t)*x[t] for t in 1..n)",
			"for t in real(0, 1) | assume t < 1 | random x ~ exponential(1) | check E[exp(t*x)] == 1/(1 - t)",
		},
		refuted: []string{
			"for x in real(0, 1.5) | grow n | check x^n -> 0",
			"for k in 1..10 | random x ~ student(k) | check E[x^2] <= 3",
			"random k ~ poisson(5) | check E[1/k] <= 0.3",
			"random x ~ normal(10, 1) | check E[1/x^2] <= 1",
			"for t in real(0, 0.5) | random x ~ normal(0, 1) | check E[exp(t*x^2)] <= 1e9",
		},
		inconclusive: []string{
			"for x in real | check exp(log(x)) == x",
			"for n in 1..6 | for x in vector(n) | check sum(x[i+1] - x[i] for i in 2..n) == 0",
			"for B in matrix(2, 2) | check max(abs(eigvals(B - B'))) <= 0",
		},
	},
	"statistics that a loop moves": {
		holds:   []string{"random x[4] ~ normal(0, 1) | check sum(P[max(x[i + j] for i in 1..2) > 0] for j in 1..2) == 1.5"},
		refuted: []string{"random x[3] ~ normal(0, 1) | check P[max(dot(cos(k*[1; 2; 3]), x) for k in 1..3) > 0] == 0.5"},
	},
	"events that are never drawn": {
		holds: []string{
			"for t in real(1, 8) | random x ~ normal(0, 1) | check exp(t^2/2)*t*P[x > t] >= 0.1",
			"for n in 1..40 | random b[n] ~ bernoulli(0.5) | check E[prod(2*b)] == 1",
			"random z ~ normal(0, 1) | check P[z > 3] <= 1e8*P[z > 6]",
			"random x[9] ~ uniform(0, 1) | check P[min(x[2..9] - x[1..8]) > 0] <= 2/9!",
			"random s[12] ~ rademacher | check P[sort(s)'*[1/i for i in 1..12] > 4] <= 1e-8",
		},
		refuted: []string{
			"grow n | random x ~ uniform(0, 1) | check P[x < 1/n] == O(1/n^2)",
			"for t in real(0, 40) | random x ~ exponential(1) | check P[x > t] <= exp(-t^2/20)",
			"random x[20] ~ normal(0, 1) | check P[sum(sort(x)) > 5.5*sqrt(20)] <= 1e-9",
			"random x[60] ~ bernoulli(0.5) | check sum(x) >= 1",
		},
		inconclusive: []string{
			"random x[9] ~ normal(0, 1) | check E[sort(x)[1] + 1e9*(sort(x)[5] > 2)] <= 0",
			"grow n | random x[n] ~ normal(0, 1) | check P[sort(x)[n-1] < 6] -> 1",
		},
	},
	"slow, late and irregular sequences": {
		holds: []string{
			"grow n | check log(n)^2/n^0.1 -> 0",
			"grow n | check log(log(log(n + 20))) -> inf",
			"grow n | check 2^ceil(log2(n)) == O(n)",
			"grow n | check sum(1/(k*log(k)) for k in 2..n) -> inf",
			"grow n | assume mod(n, 2) == 0 | check (-1)^n -> 1",
			"grow n | random x[n] ~ normal(0, 1) | check max(x) -> inf",
			"grow n | random x[n] ~ normal(0, 1) | check mean(x)*log(n)^5 -> 0",
			"grow n | random x[n] ~ normal(0, 1) | check mean(exp(4*x)) -> exp(8)",
		},
		refuted: []string{
			"grow n | check 10000*sqrt(n) - n -> inf",
			"grow n | check 1 == O(log(n)^8/n^0.2)",
			"grow n | check sum(1/k^1.01 for k in 1..n) -> inf",
			"grow n | check n*log(log(n + 2)) == O(n)",
			"grow n | check det([(abs(i - j) == 1) for i in 1..n for j in 1..n])^2 -> 1",
			"grow n | check (mod(n, 360) == 77)*n == O(1)",
			"grow n | check n - floor(sqrt(n))^2 -> inf",
			"grow n | random x[n] ~ normal(0.0001, 1) | check mean(x) -> 0",
		},
		inconclusive: []string{"grow n | check sin(log(log(n + 2))) -> 1"},
	},
	// Sorting keeps these from being expanded, and no ladder reaches the sizes that decide them.
	"changes of course beyond the ladder": {
		holds: []string{
			"grow n | random x[n] ~ uniform(0, 1) | check sort(x)[ceil(n/2)] + 1/n -> 1/2",
			"grow n | random x[n] ~ uniform(0, 1) | let s = sort(x) | check max(s[2..n] - s[1..n-1]) == Theta(log(n)/n)",
		},
		refuted: []string{"grow n | random x[n] ~ uniform(0, 1) | check exp(sort(x)[ceil(n/2)]) -> 2"},
		inconclusive: []string{
			"grow n | random x[n] ~ uniform(0, 1) | check sort(x)[ceil(n/2)] + n/100^6 -> 1/2",
			"grow n | random x[n] ~ bernoulli(1e-9) | check sort(x)[n] -> 0",
			"grow n | random x[n] ~ normal(0, 1) | check floor(sort(x)[n]/8) -> 0",
			"grow n | random x[n] ~ normal(0, 1) | let top = sort(x)[n] | check top^7*exp(-top) -> 0",
			"grow n | random x[n] ~ normal(0, 1) | check sort(x)[n] == O(1)",
			"grow n | random x[n] ~ normal(0, 1) | check min(exp(-(sort(x)[n] - 7)^2/8) for k in 1..2) -> 0",
		},
	},
	"corners of the parameters": {
		holds: []string{"for k in 1..5 | for r in real(0, 1) | assume r < 1 | grow n | check n^k*r^n -> 0"},
		refuted: []string{
			"for x in real(0, 1) | grow n | check x^n -> 0",
			"for A in psd(3) | grow n | check opnorm(inv(I + n*A)) -> 0",
			"for x in real(0, 1000) | check exp(-1e6*(x - 314.15)^2) <= 0.5",
			"for A in matrix(12, 12) | random W[12, 4] ~ normal(0, 1) | let Y = A*W | check E[opnorm(A - Y*pinv(Y)*A)] <= 3*svdvals(A)[4]",
		},
	},
	// The published counterexamples to these, the last a refined BMV conjecture, have eigenvalues that are spread over decades.
	"nearly singular counterexamples": {
		refuted: []string{
			"for n in 1..4 | for A, B in psd(n) | check tr(A^4*B*A*B^4) <= tr(A^5*B^5)",
			"for n in 1..4 | for A, B in pd(n) | check tr(A*B*A*A*B*B) >= 0",
			// The corner block is the sum of all 252 words in five As and five Bs.
			"for A, B in psd(3) | let N = [(j == i + 1) for i in 1..6 for j in 1..6] | let M = (I(6) ⊗ A + N ⊗ B)^10 | check tr(M[1..3, 16..18])/252 <= tr(A^5*B^5)",
		},
	},
	"rounding": {
		holds: []string{
			"random X[2, 4] ~ normal(0, 1) | check P[eigmin(X'*X) >= 0] == 1",
			"grow n | random X[n, n] ~ normal(0, 1) | random y[n] ~ normal(0, 1) | check norm(y - X*(X\\y)) == O(1/n)",
			"grow n | check (exp(1/n - exp(-n^2)) - exp(1/n))*exp(n^2) -> -1",
			"for k in 1..30 | check floor(log(10^k)/log(10)) == k",
			"random x ~ uniform(0, 1) | check P[exp(-2000*x) > 0] == 1",
			"for t in real(0, 100) | random z ~ normal(0, 1) | check E[exp(t*z - t^2/2)] == 1",
			"grow n | random x[n] ~ exponential(1) | check prod(x)^(1/n) -> exp(-0.5772156649)",
		},
		refuted: []string{
			"for x in real(20, 30) | check 1 - normcdf(x) <= 0.5*exp(-x^2/2)/(x*sqrt(2*pi))",
			"for n in 4..100 | assume mod(3^(n-1), n) == 1 | check min(mod(n, k) for k in 2..n-1) >= 1",
			"for x in real(800, 1000) | check exp(-x) == 2*exp(-x)",
			"for x in real | check (x^2 - 2)^2 > 0",
		},
	},
	"hypotheses that are seldom met": {
		holds: []string{
			"for x, y in real | assume x^2 + y^2 == 1 | check abs(x*y) <= 1/2",
			"for a, b, c in positive | assume a^2 + b^2 + c^2 + a*b*c == 4 | check a + b + c <= 3",
		},
		refuted: []string{
			"for x, y in real(-1, 1) | assume x^2 + y^2 == 1 | check x*y == 0",
			"for x, y, z in positive | assume x*y*z == 1 | check x + y + z >= 3.001",
			"for n in 1..3 | for A, B in matrix(n, n) | assume A*B == 0 | check B*A == 0",
			"for n in 1..20 | for x in vector(n) | assume min(x) >= 1 and max(x) <= 2 | check sum(x) <= 16",
		},
	},
	"the reach of domains": {
		refuted: []string{
			"for x in positive | check log(x) >= -50",
			"for x[1..2] in positive | check x[1] >= 0.01 or x[2] <= 1000",
			"for A in pd(3) | check eigmax(A)/eigmin(A) <= 1e12",
			"random x ~ normal(0, 1) | check abs(x) <= 5",
			"for a, b, c, d in 1..100 | check a^3 + b^3 + c^3 != d^3",
			"for a, b, c in 200..1000 | check a^2 + b^2 != c^2",
		},
	},
	"limits in law": {
		holds: []string{
			"grow n | random b ~ bernoulli(0.5) | random z ~ normal(0, 1) | check b + z/n -> bernoulli(0.5)",
			"grow n | random x[n] ~ rademacher | check sum(x)^2/n -> chisq(1)",
			"grow n | random x[5] ~ bernoulli(0.3) | check sum(x) + 1/n -> binomial(5, 0.3)",
			"grow n | random x[n] ~ uniform(0, 1) | check n*min(x) -> exponential(1)",
		},
		refuted: []string{
			"grow n | random x[n] ~ bernoulli(3/n) | check sum(x) -> poisson(2.5)",
			"grow n | random x[n] ~ uniform(0, 1) | check n*min(x) -> exponential(1.2)",
		},
	},
}

func TestAwkwardKinds(t *testing.T) {
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) {
			if testing.Short() {
				t.Skip("these take the default effort")
			}
			t.Parallel()
			for want, claims := range map[oracles.Verdict][]string{oracles.Holds: kind.holds, oracles.Refuted: kind.refuted, oracles.Inconclusive: kind.inconclusive} {
				for _, lines := range claims {
					if result := judgeLines(t, lines); result.Verdict != want {
						t.Errorf("%s\nwant %s, got %v", lines, want, result)
					}
				}
			}
		})
	}
}

// The references are closed forms, evaluated by Go's math package.
func TestARefutationShowsTheRightValue(t *testing.T) {
	for lines, want := range map[string]float64{
		"random z ~ normal(0, 1) | check P[z > 9] == 1":                                 math.Erfc(9/math.Sqrt2) / 2,
		"random x ~ normal(0, 0.21) | check E[abs(x)^5.43] == 1":                        math.Pow(0.21*math.Sqrt2, 5.43) * math.Gamma(3.215) / math.SqrtPi,
		"random x ~ normal(0, 1) | check E[exp(-1000*x^2)] == 1":                        1 / math.Sqrt(2001),
		"random x ~ normal(4.55, 1) | check E[exp(-160*x^2)] == 1":                      math.Exp(-160*4.55*4.55/321) / math.Sqrt(321),
		"random x, y ~ exponential(1) | check P[x > 30 + y] == 1":                       math.Exp(-30) / 2,
		"random x[25] ~ normal(0, 1) | check P[min(x) > 0] == 1":                        math.Pow(2, -25),
		"random X[3, 3] ~ rademacher | check P[det(X) == 0] == 1":                       320.0 / 512,
		"random x[20] ~ normal(0, 1) | check P[sum(sort(x)) > 5*sqrt(20)] <= 1e-9":      math.Erfc(5/math.Sqrt2) / 2,
		"grow n | check sum(1/k for k in 1..n) - log(n) -> 1":                           0.5772156649015329,
		"grow n | check (n + 1)!^(1/(n + 1)) - n!^(1/n) -> 1":                           1 / math.E,
		"grow n | let x = 1/n | check (tan(sin(x)) - sin(tan(x)))/x^7 -> 1":             1.0 / 30,
		"grow n | random x[n] ~ normal(0, 1) | check max(x)/sqrt(log(n)) -> 1":          math.Sqrt2,
		"grow n | random x[n] ~ uniform(0, 1) | check Var[max(x)] == Theta(1/n)":        -2,
		"grow n | random x[n] ~ uniform(0, 1) | check sort(x)[ceil(n/4)] -> 1":          0.25,
		"for x in {25} | check 1 - normcdf(x) == 1":                                     math.Erfc(25/math.Sqrt2) / 2,
		"for x, y in positive | assume x^2 + y^2 == 1 | assume x == 2*y | check y == 1": 1 / math.Sqrt(5),
	} {
		result := judgeLines(t, lines)
		if c := result.Counterexample; c == nil || !(math.Abs(c.Left.Data[0]-want) <= c.Uncertainty+1e-9*math.Abs(want)) || c.Uncertainty > 2*math.Abs(want) {
			t.Errorf("%s\nwant the value %g, got %v", lines, want, result)
		}
	}
}

func TestAVerdictSaysWhatWasCovered(t *testing.T) {
	for lines, want := range map[string]string{
		"for n in 1..200 | check mod(n^5 - n, 30) == 0":                  "exhaustive, 200 cases, n up to 200",
		"grow n | check 1/n -> 0":                                        "1 case, n → ∞ by expansion",
		"for n in -3..3 | check n/n == 1":                                "exhaustive, 6 cases, n up to 3; 1 discarded (undefined: division by zero)",
		"for n in 1..9 | assume mod(n, 3) == 0 | check mod(n^2, 9) == 0": "exhaustive, 3 cases, n up to 9; 6 discarded (a hypothesis fails)",
	} {
		if result := judgeLines(t, lines); result.Verdict != oracles.Holds || result.Coverage != want {
			t.Errorf("%s\nwant it to hold with %q, got %v", lines, want, result)
		}
	}
}

// The gap of the first is by mpmath, at 50 digits.
func TestSidesThatDifferNeverReadTheSame(t *testing.T) {
	for lines, want := range map[string]string{
		"check exp(pi*sqrt(163)) == 262537412640768744":     "beyond the digits shown, by 7.5e-13",
		"for x in real(800, 1000) | check 1 + exp(-x) == 1": "by less than 1e-300",
		"check 1 + 1e-9 <= 1":                               "left  = 1.000000001",
	} {
		if got := judgeLines(t, lines).String(); !strings.Contains(got, want) {
			t.Errorf("%s\nwant %q in %q", lines, want, got)
		}
	}
}
