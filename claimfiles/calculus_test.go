package claimfiles_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimtest"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestWhatHasNoValueIsNeverANumber(t *testing.T) {
	for lines, want := range map[string]string{
		"let x[0] = 1\nlet y[0] = 1\nlet x[t] = y[t] for t in 1..5\nlet y[t] = x[t] for t in 1..5\ncheck x[5] == 1": "leads back to itself",
		"let x[0] = 1\nlet x[t] = x[t] + 1 for t in 1..100000\ncheck x[100000] == 1":                                "leads back to itself",
		"let x[0] = 1\nlet x[t] = x[t+1] + 1 for t in 1..inf\ncheck x[3] == 1":                                      "waits for more than",
		"for T in 1..5\nlet x[0] = 1\nlet x[t] = x[t-1] for t in 1..T\ncheck x[T+1] == 1":                           "no rule of its sequence",
		"let x[0] = 1\nlet x[t] = 2 for t in 0..5\ncheck x[3] + sum(x[0..1]) == 5":                                  "two rules of its sequence",
		"check integral(1/x for x in real(-1, 1)) == 0":                                                             "infinite in both directions",
		"check integral(x/(1+x^2) for x in real) == 0":                                                              "infinite in both directions",
		"check sum((-1)^k for k in 0..inf) == 1/2":                                                                  "does not converge",
		"check sum((-2)^k for k in 0..inf) == 1/3":                                                                  "does not converge",
		"check integral(1/(x*log(x)) for x in real(2, inf)) <= 100":                                                 "too few digits",
		"check root((x - 1)*(x - 2)*(x - 2.0001) for x in real(0, 3)) == 1":                                         "several roots",
		"check root(x^3 - 5.0001*x^2 + 8.0003*x - 4.0002 for x in real(0, 3)) == 1":                                 "several roots",
		"check root(sign(x - 0.3) + 0.5 for x in real(0, 1)) == 0.3":                                                "a root that is not there",
		"random x ~ normal(0, 1)\ncheck E[x | x == 1] == 1":                                                         "probability zero",
		"random x ~ uniform(0, 1)\ncheck E[x | x > 2] == 1":                                                         "probability zero",
		"check max(x for x in real(0, 1) if x > 2) == 1":                                                            "over no points",
		"check argmax(x^2 for x in real(-1, 1)) == 1":                                                               "several places",
		"check argmin(abs(x) + abs(x - 1) for x in real) == 0.5":                                                    "several places",
		"check diff(abs, 0) == 0":                                                                                   "at a kink",
		"check integral(log(x) for x in real(-1, 1)) == 0":                                                          "logarithm of a negative",
		"random x ~ density(u for u in real(-1, 2))\ncheck E[x] == 2":                                               "is negative",
		"random x ~ density(1/u for u in real(1, inf))\ncheck P[x > 2] == 1":                                        "infinite mass",
		"random i ~ categorical([1; 1])\ncheck E[i] == 1.5":                                                         "do not add up to 1",
		"check root(x^2 + 1 for x in real) == 0":                                                                    "a root that is not there",
		// True, but no search finds the spike.
		"check max(exp(-1e9*norm(x - [0.3; 0.1; -0.7])^2) for x in box(3, -2, 2)) == 1":                   "only searched for",
		"random c[3] ~ uniform(-1, 1)\ncheck E[max(exp(-1e9*norm(x - c)^2) for x in box(3, -2, 2))] == 1": "only searched for",
	} {
		if result := claimtest.Judge(t, parse(t, "claim c\n"+lines)[0]); result.Verdict != oracles.Inconclusive || !strings.Contains(result.Reason, want) {
			t.Errorf("%s\nwant it inconclusive for %q, got %v", lines, want, result)
		}
	}
}

func TestACounterexampleShowsWhatWasNamed(t *testing.T) {
	shown := judgeLines(t, "for T in 1..9 | for p in simplex(2) | let x[0] = 1 | let x[t] = 2*x[t-1] for t in 1..T | check x[T]*sum(p) <= 7").String()
	if !strings.Contains(shown, "x[0‥3] = [1, 2, 4, 8]") || !strings.Contains(shown, "p = [1, 0]") || strings.Contains(shown, "weights") {
		t.Error(shown)
	}
}

func TestAnEndlessRangeIsNeverExhausted(t *testing.T) {
	if result := judgeLines(t, "for n in 1..inf | check det(I(n)) == 1"); result.Verdict != oracles.Holds || result.Exhaustive {
		t.Error(result)
	}
}

func TestAVectorOfConditionsIsWordedAsAll(t *testing.T) {
	if got := parse(t, "claim c\nrandom x[3] ~ normal(0, 1)\ncheck P[x > 0] == 1/8")[0].Statement; got != "P[all(x > 0)] == 1/8" {
		t.Error(got)
	}
}

// A stored file may have used any word that has since become a built-in.
func TestAUsersNameShadowsEachNewWord(t *testing.T) {
	words := []string{"with", "probability", "high", "integral", "root"}
	for name, function := range builtin.Functions {
		if !function.Reserved {
			words = append(words, name)
		}
	}
	words = slices.Concat(words, slices.Collect(maps.Keys(builtin.Derivatives)),
		[]string{"simplex", "ball", "Ball", "box", "subsets", "laplace", "cauchy", "density", "haar", "semicircle"})
	for _, word := range words {
		for _, form := range []string{
			"for %[1]s in 1..3\ncheck 2*%[1]s == %[1]s + %[1]s",
			"let %[1]s = 2\ngrow n\ncheck 2 + 1/n -> %[1]s",
			"let %[1]s(a, b) = a + b\ngrow n\ncheck 3 + 1/n -> %[1]s(1, 2)",
			"let %[1]s(n) = ifelse(n == 0, 1, 2*%[1]s(n - 1))\ncheck %[1]s(3) == 8",
			"let twice(%[1]s, x) = %[1]s(%[1]s(x))\ncheck twice(sqrt, 16) == 2",
		} {
			lines := fmt.Sprintf(form, word)
			if result := claimtest.Judge(t, parse(t, "claim c\n"+lines)[0]); result.Verdict != oracles.Holds {
				t.Errorf("%s\n%v", lines, result)
			}
		}
	}
}
