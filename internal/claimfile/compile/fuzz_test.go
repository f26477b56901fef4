package compile

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func corpus(t testing.TB) (texts []string) {
	t.Helper()
	paths, err := filepath.Glob("../../../examples/*.claims")
	if err != nil || len(paths) == 0 {
		t.Fatal(paths, err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, strings.Split(string(text), "\n\n")...)
	}
	texts = append(texts,
		"claim r\nfor n in 0..6\nfor A in matrix(2, 2)\nlet p(B, k) = ifelse(k == 0, B, A*p(B + A, k - 1))\ncheck tr(p(A, n)) <= 1",
		"claim f\nfor n in 0..6\nlet h(t) = t + 1\nlet f(g, k) = g(k) + sum(f(g, j) for j in 1..k-1)\ncheck f(h, n) == f(exp, n)")
	texts = append(texts,
		"claim s\nfor T in 1..4\nlet x[T] = 0\nlet m[0] = [1; 2]\nlet m[t] = m[t-1]*x[t] for t in 1..T\nlet x[T-t] = x[T-t+1] + 1 for t in 1..T\ncheck sum(x[0..T]) <= m[T][2]",
		"claim g\nrandom x ~ gamma(2, 1)\nrandom y[2] ~ normal(x, 1)\ncheck E[Var[y[1] | x]] == Cov[y[1], y[2] | x, y[1] > 0]",
		"claim a\nfor n in 1..inf\nfor S in subsets(3, 2)\nfor A in stochastic(3)\ncheck any(A[S, S] > 1/n or not A[S, S] != 0) or all(k > 0 for k in 1..0)",
		"claim w\ngrow n\nrandom x[n] ~ density(u for u in real(0, 1) if u > 0.5)\ncheck max(x) > 0.9 with high probability",
		"claim o\nfor y in real(-inf, 1)\ncheck argmin(abs(k - y) for k in 1..3) <= prod(1 + y/k^2 for k in 1..inf for j in 1..2)")
	for _, identity := range identities {
		texts = append(texts, definitions+"check "+identity)
	}
	return texts
}

func FuzzFile(f *testing.F) {
	for _, text := range corpus(f) {
		f.Add(text)
	}
	f.Fuzz(refusedOrRuns)
}

// TestSwappedWords reaches further into the checker than changed bytes do, since most of its texts still parse.
func TestSwappedWords(t *testing.T) {
	texts, rng := corpus(t), rand.New(rand.NewPCG(1, 2))
	patterns := []*regexp.Regexp{regexp.MustCompile(`\b\w\b`), regexp.MustCompile(`\w+[(\[]`), regexp.MustCompile(`[-+*/^]|[<>=]=`), regexp.MustCompile(`\w+\([^()]*\)|\b\w\b`)}
	for range 1000 {
		text := texts[rng.IntN(len(texts))]
		for range 1 + rng.IntN(2) {
			pattern := patterns[rng.IntN(len(patterns))]
			places, words := pattern.FindAllStringIndex(text, -1), pattern.FindAllString(text+texts[rng.IntN(len(texts))], -1)
			if len(places) > 0 {
				at := places[rng.IntN(len(places))]
				text = text[:at[0]] + words[rng.IntN(len(words))] + text[at[1]:]
			}
		}
		refusedOrRuns(t, text)
	}
}

// refusedOrRuns checks that a text is either refused with advice, or gives claims that read back from their plain
// spelling and can be evaluated without a fault.
func refusedOrRuns(t *testing.T, text string) {
	lines, report := syntax.Parse("fuzz", []byte(text))
	checked := check.File(lines, report)
	if err := report.Err(); err != nil {
		for _, m := range report.Mistakes {
			if m.At.Line < 1 || m.At.Column < 1 || m.Suggestion == "" {
				t.Fatalf("a mistake lacks its place or its advice:\n%v", err)
			}
		}
		return
	}
	for _, claim := range checked {
		again, err := File("again", []byte(claim.Code))
		if err != nil || again[0].Code != claim.Code {
			t.Fatalf("%s\ndoes not read back: %v", claim.Code, err)
		}
		for i, conclusion := range claim.Conclusions {
			const quick = 1e4
			if cost.Within(claim, 1, 16).Work(conclusion).Operations < quick {
				dryRun(t, again[i])
			}
		}
	}
}

// dryRun runs the first unit of a claim at the least effort.
func dryRun(t *testing.T, claim oracles.Claim) {
	plan, err := run.NewPlan(engine.Subject(claim), oracles.Settings{Effort: run.MinEffort})
	if err != nil {
		t.Fatal(err)
	}
	if len(plan.Units) == 0 {
		return
	}
	if failure := plan.Run(0).Failure; failure != nil && strings.Contains(failure.Message, "panic") && !strings.Contains(failure.Message, "the limit of") {
		t.Fatalf("%s\n%s", claim.Code, failure.Message)
	}
}
