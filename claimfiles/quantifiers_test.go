package claimfiles_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func judgeAt(t *testing.T, lines string, effort float64) (oracles.Claim, oracles.Result) {
	t.Helper()
	claim := parse(t, "claim quantified\n"+strings.ReplaceAll(lines, " | ", "\n"))[0]
	result, err := engine.JudgeOnOneCore(claim, oracles.Settings{Seed: 1, Effort: effort})
	if err != nil {
		t.Fatal(err)
	}
	return claim, result
}

// The constants are those of Drori and Teboulle, of Kim and Fessler, of Nesterov's lower bound, and of Lieder. STEPS and CUT are filled in.
var worstCases = map[string]string{
	"gradient descent": "for n in 1..3 | for f in convex(n, smooth=1) | for s in vector(n) | let x[0] = s | " +
		"let x[t] = x[t-1] - grad(f, x[t-1]) for t in 1..STEPS | check f(x[STEPS]) - f(argmin(f)) <= CUT*norm(s - argmin(f))^2/(4*STEPS + 2)",
	"optimised gradient": "for n in 1..3 | for f in convex(n, smooth=1) | for s in vector(n) | let h[0] = 1 | let x[0] = s | let y[0] = s | " +
		"let h[t] = (1 + sqrt(ifelse(t == STEPS, 8, 4)*h[t-1]^2 + 1))/2 for t in 1..STEPS | let y[t] = x[t-1] - grad(f, x[t-1]) for t in 1..STEPS | " +
		"let x[t] = y[t] + (h[t-1] - 1)/h[t]*(y[t] - y[t-1]) + h[t-1]/h[t]*(y[t] - x[t-1]) for t in 1..STEPS | " +
		"check f(x[STEPS]) - f(argmin(f)) <= CUT*norm(s - argmin(f))^2/(2*h[STEPS]^2)",
	"subgradient": "for f in convex(STEPS + 1, lipschitz=1) | for s in vector(STEPS + 1) | let step = norm(s - argmin(f))/sqrt(STEPS + 1) | let x[0] = s | " +
		"let x[t] = x[t-1] - step*grad(f, x[t-1]) for t in 1..STEPS | check min(f(x[t]) for t in 0..STEPS) - f(argmin(f)) <= CUT*step",
	"Halpern": "for f in lipschitz(1, 1) | for s in real(-5, 5) | let A(u) = f(u) - f(0) | let x[0] = s | " +
		"let x[t] = (s + t*A(x[t-1]))/(t + 1) for t in 1..STEPS | check abs(x[STEPS] - A(x[STEPS])) <= CUT*2*abs(s)/(STEPS + 1)",
}

func TestTheSearchReachesTheTightConstants(t *testing.T) {
	for name, lines := range worstCases {
		filled := func(steps int, cut string) string {
			return strings.NewReplacer("STEPS", fmt.Sprint(steps), "CUT", cut).Replace(lines)
		}
		for steps := 1; steps <= 5; steps++ {
			if _, result := judgeAt(t, filled(steps, "0.99"), 1); result.Verdict != oracles.Refuted {
				t.Errorf("%s, %d steps: %v", name, steps, result)
			}
		}
		if _, result := judgeAt(t, filled(5, "1"), 0.1); result.Verdict != oracles.Holds {
			t.Errorf("%s: %v", name, result)
		}
	}
}

func TestAMemberIsShownInWordsAndReplayed(t *testing.T) {
	for lines, want := range map[string]string{
		strings.NewReplacer("STEPS", "1", "CUT", "0.97").Replace(worstCases["gradient descent"]):             "the Huber function with slope",
		"for L in laws(mean=0, support=real(-1, 3)) | random x ~ L | check Var[x] <= 2.9":                    "L = -1 or 3, with weights 3/4 and 1/4",
		"for L in laws | random x, y ~ L | check P[x < y] <= 0.45":                                           "L = uniform(",
		"for k in kernels(1) | check logdet(I + gram(k, [0; 1; 2])) <= 2":                                    "1 if x = y, and otherwise 0",
		"for f in increasing | check abs(f(0.001) - f(-0.001)) <= abs(f(1) - f(-1))/2":                       " for u < 0",
		"grow n | for S in covariance(n, 1, 4) | random x[n] ~ normal(0, 1) | check x'*S*x/n/eigmax(S) -> 1": "eigenvalue",
	} {
		claim, result := judgeAt(t, lines, 0.5)
		if result.Verdict != oracles.Refuted || !strings.Contains(result.String(), want) {
			t.Errorf("want %q in %v", want, result)
			continue
		}
		if again, err := engine.Replay(claim, result.Counterexample.Inputs, oracles.Settings{Seed: 2}); err != nil || again.Verdict != oracles.Refuted {
			t.Errorf("%s does not replay: %v %v", lines, again, err)
		}
	}
}

func TestTrueClaimsAboutClassesHold(t *testing.T) {
	for _, lines := range []string{
		"for f in convex(2, smooth=4, strong=1) | for x in vector(2) | let g(u) = f(u) + norm(u)^2 | check grad(g, x) == grad(f, x) + 2*x",
		"for f in holder(1, 0.5, 1) | check abs(integral(f(x) for x in real(0, 1)) - f(0.5)) <= sqrt(0.5)/1.5",
		"for f in concave(1) | for L in laws(support=real(0, inf)) | random x ~ L | check E[f(x)] <= f(E[x])",
		"for L in laws(support=real(0, 1)) | for n in 1..6 | random x[n] ~ L | check E[sort(x)[1]] == E[min(x)]",
		"for L in laws(support=real(0, 1)) | random x[5] ~ L | check E[exp(sum(x))] == E[exp(x[1] + x[2])]*E[exp(x[3] + x[4] + x[5])]",
		"for L in laws(support=real(-1, 2)) | random x ~ L | check x <= 2",
		"for L in laws(mean=0, var=1) | grow n | random x[n] ~ L | check mean(x.^2) -> 1",
		"for X in matrix(3, 2) | let k(x, y) = dot(x, y) | check gram(k, X, X[1..2, :]) == X*X[1..2, :]'",
	} {
		if _, result := judgeAt(t, lines, 0.3); result.Verdict != oracles.Holds {
			t.Errorf("%s: %v", lines, result)
		}
	}
}

// Each true claim has its best constant in closed form, and each false one its growth.
func TestQuantifiers(t *testing.T) {
	const normal = " | random x[n] ~ normal(0, 1) | check "
	for lines, best := range map[string]float64{
		"exists C | for n in 1..inf | check sum(n/k for k in 1..n) <= C*n*log(n + 1)":                1 / math.Ln2,
		"exists c | for n in 1..inf | check binomial(2*n, n) >= c*4^n/sqrt(n)":                       0.5,
		"exists C | for x in real(-1, 1) | check abs(cos(x) - 1 + x^2/2) <= C*x^4":                   1.0 / 24,
		"exists C | for n in 1..inf | check 1000*n/(n + 1000) <= C":                                  1000,
		"exists C | for L in laws(mean=0, subgaussian=1) | random x ~ L | check E[x^2] <= C":         1,
		"exists C | for n in 1..inf | random x[n] ~ rademacher | check E[sum(x)^4] <= C*n^2":         3,
		"exists C | for n in 1..inf | random x[n] ~ uniform(0, 1) | check E[median(x)] <= C":         0.5,
		"for n in 2..2 | exists C | for x in vector(n) | check norm(x, 1) <= C*norm(x)":              math.Sqrt2,
		"exists C | for x in real(1, inf) | assume x >= C | check 1/x <= 0.1":                        10,
		"exists C, c | for k in real(1, inf) | for T in 1..inf | check (1 - 1/k)^T <= C*exp(-c*T/k)": 1,
	} {
		if _, result := judgeAt(t, lines, 0.5); result.Verdict != oracles.Holds || math.Abs(*result.Constant/best-1) > 0.05 {
			t.Errorf("%s: want the constant %.3g, got %v", lines, best, result)
		}
	}
	for lines, growth := range map[string]string{
		"exists C | for d in 1..inf | random X[d, d] ~ normal(0, 1) | check E[opnorm(X)] <= C*d^0.25":           "C must grow like d^0.2",
		"exists C | for n in 1..inf | check sum(n/k for k in 1..n) <= C*n":                                      "like log(n)^1.0",
		"exists C | for n in 1..inf" + normal + "E[max(x)] <= C":                                                "like log(n)^0.4",
		"exists C | for delta in real(0, 0.5) | random x ~ pareto(2) | check x <= C with probability 1 - delta": "like (1/delta)^0.5",
		"exists c | for t in positive | random x ~ exponential(1) | check P[x > t] <= 2*exp(-c*t^2)":            "1/c must grow like t^1.",
		"exists C | for L in laws(mean=0, var=1) | random x ~ L | check E[x^4] <= C":                            "is scaled",
		"exists C | for x in real(1, 2) | check 1 <= C*abs(x^2 - 2)":                                            "toward x = 1.414",
		"exists C | for x in real(0, 1) | check 1 <= C*(x > 0.5)":                                               "no value of C will do",
		"exists C, c | for k in real(1, inf) | for T in 1..inf | check (1 - 1/k)^T <= C*exp(-c*T/sqrt(k))":      "with c = 1/C",
	} {
		claim, result := judgeAt(t, lines, 0.5)
		if result.Verdict != oracles.Refuted || !strings.Contains(result.Diagnosis, growth) {
			t.Errorf("%s: want %q, got %v", lines, growth, result)
			continue
		}
		if again, err := engine.Replay(claim, result.Counterexample.Inputs, oracles.Settings{Seed: 2, Effort: 0.5}); err != nil || again.Verdict != oracles.Refuted {
			t.Errorf("%s does not replay: %v %v", lines, again, err)
		}
	}
}

func TestAMistakeInAQuantifierNamesItsCause(t *testing.T) {
	for lines, want := range map[string]string{
		"for f in convex(2, smooth=1, strong=2) | check f([0; 0]) <= 1":                     "the class of f is empty: smooth is below strong",
		"for m in real(1, 2) | for f in convex(1, strong=m, lipschitz=3) | check f(0) <= 1": "no function is strongly convex and Lipschitz",
		"for L in laws(mean=0, var=2, support=real(-1, 1)) | random x ~ L | check x <= 1":   "leaves no room for that variance",
		"for L in laws(mean=3, support=real(-1, 1)) | random x ~ L | check x <= 1":          "the mean lies outside the support",
		"for f in holder(1, 2, 1) | check f(0) <= 1":                                        "at most 1",
		"for S in covariance(2, 3, 1) | check tr(S) <= 1":                                   "its lower end is above",
		"for f in convex(2, smoth=1) | check f([0; 0]) <= 1":                                "did you mean smooth?",
		"for L in laws(skew=1) | random x ~ L | check x <= 1":                               "its options are mean=m, var=v",
		"for L in laws(var=1, var=2) | random x ~ L | check x <= 1":                         "var is given twice",
		"for L in laws(support=positive) | random x ~ L | check x >= 0":                     "not a closed interval",
		"for L in laws | check L <= 1":                                                      "L is a law",
		"for f in convex(2) | check f(1) <= 1":                                              "f takes 2×1",
		"for f in lipschitz(1, 1) | check f(argmin(f)) <= f(0)":                             "need not have an argmin",
		"check max(f(0) for f in convex(1)) <= 1":                                           "a loop cannot run over convex(1)",
		"exists C | for x, y in real | check x <= C*y":                                      "loosens the claim in neither direction",
		"exists C | for x in positive | check C*x <= 2*x | check x <= C*x":                  "loosens the claim in neither direction",
		"exists C | for x in positive | check abs(C - x) <= x/2":                            "loosens the claim in neither direction",
		"exists C | for x in positive | check 2*x == C*x":                                   "an equality in neither direction",
		"exists C | check 1 <= 2":                                                           "C stands in no statement",
		"exists C | for x in real(0, C) | check x <= 1":                                     "depends on an unnamed constant",
		"exists C | grow n | check C/n -> 0":                                                "a limit cannot hold",
		"exists c | for p in 1..3 | exists C | check c <= p*C":                              "may depend on different names",
		"exists C in real | check 1 <= C":                                                   "has no domain or shape",
	} {
		if got := mistakesIn("claim c\n" + strings.ReplaceAll(lines, " | ", "\n")); !strings.Contains(got, want) || strings.Count(got, "suggestion:") != 1 {
			t.Errorf("%s: want one mistake with %q, got %s", lines, want, got)
		}
	}
}

func TestTheNewWordsStayFreeAsNames(t *testing.T) {
	const lines = "for exists, convex, laws in 1..3 | let gram(a, b) = a*b | let smooth = 2 | check gram(exists, convex) + laws <= 6*smooth"
	if _, result := judgeAt(t, lines, 1); result.Verdict != oracles.Holds {
		t.Error(result)
	}
}
