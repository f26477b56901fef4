package claimfiles_test

import (
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func nested(name string, depth int, innermost string) string {
	return strings.Repeat(name+"(", depth) + innermost + strings.Repeat(")", depth)
}

// Each left side is a user's function, and each right side its closed form. With 1 added it must be refuted.
func TestFunctionsAreValues(t *testing.T) {
	large := nested("big", 8, "x")
	for name, lines := range map[string]string{
		"recursion":              "for n in 0..20 | let f(n) = ifelse(n == 0, 1, n*f(n - 1)) | check f(n) == n!",
		"the end comes last":     "for n in 0..20 | let f(n) = ifelse(n > 0, n + f(n - 1), 0) | check f(n) == n*(n + 1)/2",
		"branching":              "for n in 0..70 | let F(n) = ifelse(n < 2, n, F(n - 1) + F(n - 2)) | check F(n) == round(((1 + sqrt(5))/2)^n/sqrt(5))",
		"two counters":           "for n in 0..14 | for k in 0..n | let C(n, k) = ifelse(k == 0 or k == n, 1, C(n - 1, k - 1) + C(n - 1, k)) | check C(n, k) == binomial(n, k)",
		"a real argument stays":  "for n in 0..25 | for t in real(0, 3) | let T(n, x) = ifelse(n < 2, x^n, 2*x*T(n - 1, x) - T(n - 2, x)) | check T(n, cos(t)) == cos(n*t)",
		"within a loop":          "for n in 0..12 | let C(n) = ifelse(n == 0, 1, sum(C(k)*C(n - 1 - k) for k in 0..n-1)) | check C(n) == binomial(2*n, n)/(n + 1)",
		"an empty loop ends it":  "for n in 1..12 | let f(n) = 1 + sum(f(k) for k in 1..n-1) | check f(n) == 2^(n - 1)",
		"within its argument":    "for n in 0..4 | let A(m, n) = ifelse(m == 0, n + 1, ifelse(n == 0, A(m - 1, 1), A(m - 1, A(m, n - 1)))) | check A(2, n) == 2*n + 3",
		"of matrices":            "for d in 1..3 | for n in 0..6 | for A in matrix(d, d) | let p(B, d, n) = ifelse(n == 0, I(d), B*p(B, d, n - 1)) | check tr(p(A, d, n)) == tr(A^n)",
		"a matrix changes":       "for n in 0..4 | for A in matrix(2, 2) | let p(B, n) = ifelse(n == 0, B, p(B*B, n - 1)) | check tr(p(A/(1 + fro(A)), n)) == tr((A/(1 + fro(A)))^(2^n))",
		"a condition":            "for n in 0..30 | let even(n) = n == 0 or n > 1 and even(n - 2) | check 0 + even(n) == 1 - mod(n, 2)",
		"halving":                "for n in 1..1000000 | let bits(n) = ifelse(n < 2, 1, 1 + bits(floor(n/2))) | check bits(n) == floor(log2(n)) + 1",
		"passed":                 "for x in real(-2, 2) | let twice(f, x) = f(f(x)) | let h(t) = t^2 | check twice(h, x) + twice(sin, x) == x^4 + sin(sin(x))",
		"passed on and iterated": "for n in 0..9 | let times(f, n, x) = ifelse(n == 0, x, times(f, n - 1, f(x))) | let h(t) = 2*t | let g(t) = times(h, 2, t) | check times(g, n, 1) == 4^n",
		"passed to a built-in":   "for X in matrix(2, 2) | let gram(h) = kernel(h, X) | let id(t) = t | check tr(gram(id))/(1 + fro(X)^2) == fro(X)^2/2/(1 + fro(X)^2)",
		"forty within another":   "for x in real(-2, 2) | let f(t) = (t + t*1)/2 + 1 | check " + nested("f", 40, "x") + " == x + 40",
		"an argument not used":   "for x in real(-1, 1) | let big(t) = (t + t)/2 | let safe(c, v) = ifelse(c > 0, v*v, 0) | check safe(x, sqrt(" + large + ")) == max(x, 0)",
		"a mean of an argument":  "random x ~ normal(1, 2) | let big(t) = (t + t)/2 | let spread(z) = E[z^2] - E[z]^2 | check spread(" + large + ") == 4",
		"a mean of a recursion":  "for n in 0..4 | random x ~ uniform(0, 1) | let p(n) = ifelse(n == 0, 1, x*p(n - 1)) | check E[p(n)] == 1/(n + 1)",
		"a mean in a recursion":  "for n in 0..4 | random x ~ uniform(0, 1) | let s(n) = ifelse(n == 0, 0, E[x^2] + s(n - 1)) | check s(n) == n/3",
		"a limit":                "grow n | let s(n) = ifelse(n == 0, 0, 1/n^2 + s(n - 1)) | check s(n) -> pi^2/6",
		"a built-in's name":      "for x in real(0, 3) | let log(t) = log(1 + t) | check exp(log(x)) == 1 + x",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if r := judgeLines(t, lines); r.Verdict != oracles.Holds {
				t.Error(r)
			}
			if r := judgeLines(t, lines+" + 1"); r.Verdict != oracles.Refuted {
				t.Error(r)
			}
		})
	}
}

func TestRecursionThatCannotWorkSaysWhy(t *testing.T) {
	for lines, want := range map[string]string{
		"let f(n) = n*f(n - 1) | check f(3) == 6":                                              "f calls itself without end",
		"let f(n) = ifelse(n == 0, 1, f(n)) | check f(3) == 6":                                 "f calls itself without end",
		"let f(v) = ifelse(length(v) == 1, 1, f([v; 1])) | check f([1; 2]) == 1":               "pass the whole, and an index",
		"let f(n) = ifelse(n == 1, ones(n), f(n - 1)) | check sum(f(3)) == 1":                  "changes shape",
		"random x ~ normal(0, 1) | let f(y) = ifelse(E[y] > 3, 0, f(y + 1)) | check f(x) == 0": "take the expectation outside",
		"let twice(f, x) = f(f(x)) | check twice(2, 3) == 1":                                   "f is not a function",
	} {
		if got := mistakesIn("claim c\n" + strings.ReplaceAll(lines, " | ", "\n")); !strings.Contains(got, want) {
			t.Errorf("%s: want %q in\n%s", lines, want, got)
		}
	}
	r := judgeLines(t, "for n in -1..3 | let f(n) = ifelse(n == 0, 1, f(n - 1)) | check f(n) == 1")
	if r.Verdict != oracles.Error || !strings.Contains(r.String(), "calls of a function within one another") {
		t.Errorf("a recursion that misses its end: %v", r)
	}
}
