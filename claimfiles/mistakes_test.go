package claimfiles_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/claimfiles"
)

const preamble = `claim c
for n, m in 1..4
for A, B in symmetric(n)
for C in matrix(n, m)
for u, v in vector(n)
for s in real(0, 1)
for F[1..m] in pd(n)
random x, Z[9, 9] ~ normal(0, 1)
check 1 == 1
`

func mistakesIn(text string) string {
	if _, err := claimfiles.Parse("f", []byte(text)); err != nil {
		return err.Error()
	}
	return ""
}

// In each line, § marks the place of the only mistake.
func TestMistakeIsPlacedAndExplained(t *testing.T) {
	for line, want := range map[string]string{
		"check §gradient(s, s) == 1":                     "write grad(EXPRESSION, x)",
		"check §grda(s, s) == 1":                         "did you mean grad?",
		"check §bet(s) == 1":                             "did you mean beta?",
		"check §brad(s) == 1":                            "define it with let",
		"check diff(s^2, §2*s) == 1":                     "cannot differentiate with respect to 2*s",
		"check hessian(§u, u) == A":                      "where a number is needed",
		"check diff(§P[x < s], s) == 1":                  "a function with jumps",
		"check sum(s | §s) == 1":                         "only E, Var, Cov and P take a bar",
		"check E[x | §2*x] == 1":                         "cannot condition on 2*x",
		"check sum(t for t in §real(0, 1)) == 1":         "a..inf",
		"check integral(t for t in §1..3) == 1":          "real(a, b)",
		"check §root(s) == 1":                            "needs a loop",
		"check argmax§(a*b for a, b in real(0, 1)) == 1": "takes one variable",
		"let y[§2*t] = t for t in 1..3":                  "a rule cannot have the index 2*t",
		"let §y = t for t in 1..3":                       "only a sequence",
		"random §Q[n, m + 9] ~ haar":                     "a square matrix",
		"check §AB == A":                                 "write A*B",
		"check 2§u == u":                                 "write * before u",
		"check u§*v == 0":                                "u'*v for the inner product",
		"check C§*C == A":                                "C is n×m and C is n×m",
		"check A §+ 1 == A":                              "multiply the number by I",
		"check §norm(A) >= 0":                            "opnorm(A), fro(A) or nuclear(A)",
		"check A §<= B":                                  "ispsd(B - A)",
		"check tr(§C) == 0":                              "square matrix",
		"check §Det(A) == 0":                             "did you mean det?",
		"check §trace(A) == 0":                           "write tr(A)",
		"check A^§T == A":                                "write A'",
		"check A^2§' == A":                               "(A^2)'",
		"check A§(1, 1) == 0":                            "A[…] for an entry",
		"check A[§0, 1] == 0":                            "indices start at 1",
		"check A §/ B == A":                              "inv(B)",
		"check u§^2 == u":                                ".^",
		"check §F == A":                                  "pick a member",
		"check tr(§I) == n":                              "write I(n)",
		"check [A; §u'*u] == A":                          "rows equally long",
		"check §|s| >= 0":                                "abs(x)",
		"check §(A + B == A":                             "never closed",
		"check A == A +§":                                "ends too soon",
		"check s > 0§,5":                                 "decimal with a point",
		"check §1e999 > 0":                               "out of range",
		"check §s":                                       "not a statement",
		"check E[§s] == s":                               "not random",
		"check s §-> 0":                                  "grow n",
		"check s + §O(s) == 1":                           "last term",
		"check sum§(u[1..i] for i in 1..n) > 0":          "change shape",
		"§chek A == A":                                   "did you mean check?",
		"§y = 3":                                         "with let",
		"§+ 3":                                           "to continue a line",
		"assume §n":                                      "not a condition",
		"assume §E[abs(det(Z))] > 0":                     "closed form",
		"let §n = 3":                                     "already defined on line 2",
		"let y = §e^s":                                   "exp(1)",
		"for y in §matrx(n, n)":                          "did you mean matrix?",
		"for y in §[0, 1]":                               "real(a, b)",
		"for y in §real(2, 1)":                           "is empty",
		"for y in §normal(0, 1)":                         "random x ~",
		"for y in §real(0, x)":                           "cannot depend on a random",
		"for y in vector(§s*n)":                          "round(s*n)",
		"random y ~ §N(0, 1)":                            "normal(mean, sd)",
		"random §y ~ sphere":                             "needs a dimension",
		"random y[§m] ~ mvnormal(u, A)":                  "dimension n, not m",
		"expect §false":                                  "expect refuted",
		"for §Y in pd(1000)":                             "the limit for an input is 65536",
		"check tr(§I(1e6)) > 0":                          "the limit is 16777216",
		"check §sum(1 for p in permutations(20)) > 0":    "the limit is 10000000",
		"check " + strings.Repeat("(", 64) + "§(1":       "nested more than 64 deep",
	} {
		before, after, _ := strings.Cut(line, "§")
		report := mistakesIn(preamble + before + after)
		place := fmt.Sprintf("f:10:%d: ", len([]rune(before))+1)
		if !strings.HasPrefix(report, place) || !strings.Contains(report, want) || strings.Count(report, "suggestion: ") != 1 {
			t.Errorf("%s: want one mistake at %s with %q, got:\n%s", line, place, want, report)
		}
	}
}

func TestEveryMistakeIsReportedOnce(t *testing.T) {
	report := mistakesIn(`let stray = 1
claim first "no end
  for A in matrx(2, 2)
  let B = (A + A
  for n in 1..3
  check A*B == foo(n) + bar
claim second
claim second
  grow n
  check 1/n <= 1
`)
	want := []string{"f:1:1", "f:2:13", "f:3:12", "f:4:11", "f:6:16", "f:6:25", "f:7:1", "f:8:7", "f:10:9"}
	got := regexp.MustCompile(`(?m)^f:\d+:\d+`).FindAllString(report, -1)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("places (-want +got):\n%s\n%s", diff, report)
	}
}

func TestOversizedOrForeignTextIsRefused(t *testing.T) {
	doubling := "claim c\nlet f0(x) = x + x\n"
	for i := 1; i < 60; i++ {
		doubling += fmt.Sprintf("let f%d(x) = f%d(f%[2]d(x))\n", i, i-1)
	}
	hoard := "claim c\n"
	for i := range 40 {
		hoard += fmt.Sprintf("let A%d = ones(4096, 4096)\n", i)
	}
	for _, test := range []struct{ text, want string }{
		{"", "no claims"},
		{strings.Repeat("#", 1<<20+1), "larger than"},
		{"\x7fELF\x00\x01", "not a text file"},
		{"claim c\ncheck 1" + strings.Repeat("+1", 5000), "more than 5000"},
		{"claim c\ncheck " + strings.Repeat("9", 1000), "longer than"},
		{"claim c\n" + strings.Repeat("x\n", 5000), "stopped after 200"},
		{strings.Repeat("1,2\n", 5000), "not a claim file"},
		{"claim c\ncheck (10^9)! > 0", "digits, and the limit is"},
		{hoard + "check tr(A0) > 0", "entries together"},
		{doubling + "for y in real\ncheck f59(y) == y", "expands to more than"},
		{"claim c\ncheck 1 \xb2 2", "UTF-8"},
		{"\x1b[31mclaim c", "control character U+001B"},
		{"claim c\nlet unused(t) = tarce(t)\ncheck 1 == 1", "unknown function tarce"},
	} {
		if report := mistakesIn(test.text); !strings.Contains(report, test.want) {
			t.Errorf("%.40q: want %q, got %.300s", test.text, test.want, report)
		}
	}
}

func TestReportCannotActOnTheTerminal(t *testing.T) {
	if report := mistakesIn("claim c\ncheck \x1b[2J\u202e == 1"); report == "" || strings.ContainsAny(report, "\x1b\u202e") {
		t.Errorf("%q", report)
	}
}
