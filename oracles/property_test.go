package oracles_test

import (
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A report keeps what rapid has to say of a property that fails.
type report struct {
	*testing.T
	text string
}

func (r *report) Errorf(format string, args ...any) { r.text = fmt.Sprintf(format, args...) }

func failureOf(t *testing.T, check oracles.Check) string {
	t.Helper()
	t.Chdir(t.TempDir()) // for rapid's fail file
	r := &report{T: t}
	rapid.Check(r, oracles.Property(oracles.Claim{ID: "planted", Check: check}))
	return r.text
}

func TestATruePropertyPasses(t *testing.T) {
	rapid.Check(t, oracles.Property(oracles.Claim{ID: "true", Check: monotonePower(1)}))
}

func TestRapidShrinksAFalseProperty(t *testing.T) {
	text := failureOf(t, oracles.Inequality(func(c *oracles.Case) (float64, float64) { return float64(c.Int("n", 0, 1000)), 17 }))
	if !strings.Contains(text, "planted: refuted\n  Minimal case  n = 18\n") {
		t.Error(text)
	}
}

func TestAPropertyNamesWhatElseWentWrong(t *testing.T) {
	for want, check := range map[string]oracles.Check{
		"a side is NaN":    oracles.Identity(func(c *oracles.Case) (float64, float64) { return c.Real("x", 0, 1), math.NaN() }),
		"is no property":   fluctuation(oracles.BigO)(1),
		"only generated 0": oracles.Identity(func(c *oracles.Case) (float64, float64) { c.Assume("never", c.Real("x", 0, 1) > 2); return 0, 0 }),
	} {
		if text := failureOf(t, check); !strings.Contains(text, want) {
			t.Errorf("want %q, got %q", want, text)
		}
	}
}

func TestAGeneratorKeepsToItsDomainAndFillsIt(t *testing.T) {
	inRange := oracles.Generator(func(c *oracles.Case) float64 {
		x := c.Real("x", 10, 1000)
		c.Assume("not 11", x != 11)
		return x
	})
	var tenths [10]int
	for seed := range 500 {
		x := inRange.Example(seed)
		if x < 10 || x > 1000 || x == 11 {
			t.Fatal(x)
		}
		tenths[min(int(x/100), 9)]++
	}
	for tenth, count := range tenths {
		if count == 0 {
			t.Errorf("nothing was drawn from %d to %d", 100*tenth, 100*tenth+100)
		}
	}
}

func ExampleGenerator() {
	definite := oracles.Generator(func(c *oracles.Case) *mat.SymDense {
		return generators.PositiveDefinite(c, "A", c.Int("n", 1, 6))
	})
	// In a test: rapid.Check(t, func(t *rapid.T) { a := definite.Draw(t, "A"); … })
	var factor mat.Cholesky
	fmt.Println(factor.Factorize(definite.Example(1)))
	// Output: true
}

// The CI runs this under the race detector too.
func TestJudgingLeavesAParallelRapidTestAlone(t *testing.T) {
	countCases := func(t *testing.T) (cases int) {
		rapid.Check(t, func(t *rapid.T) { cases += rapid.IntRange(1, 1).Draw(t, "one") })
		return cases
	}
	want := countCases(t)
	var judged atomic.Bool
	judging := make(chan oracles.Result, 1)
	go func() {
		defer judged.Store(true)
		result, _ := oracles.Judge(oracles.Claim{ID: "planted", Check: monotonePower(2)}, oracles.Settings{Effort: 0.1})
		judging <- result
	}()
	for !judged.Load() {
		if got := countCases(t); got != want {
			t.Errorf("a rapid test beside the judge ran %d cases, and alone %d", got, want)
		}
	}
	wantVerdict(t, <-judging, oracles.Refuted)
}

func TestAClaimMayCallTheJudge(t *testing.T) {
	quickly := oracles.Settings{Effort: run.MinEffort}
	inner := oracles.Claim{ID: "inner", Check: oracles.Inequality(func(c *oracles.Case) (float64, float64) { return float64(c.Int("k", 0, 1)), 0 })}
	outer := oracles.Inequality(func(c *oracles.Case) (float64, float64) {
		result, err := oracles.Judge(inner, quickly)
		if err != nil {
			panic(err)
		}
		return float64(c.Int("n", 0, 1)) * result.Counterexample.Left.Data[0], 0
	})
	wantVerdict(t, judge(t, outer, quickly), oracles.Refuted)
}

func TestImportingLeavesTheBLASAlone(t *testing.T) {
	if _, stock := blas64.Implementation().(gonum.Implementation); !stock {
		t.Errorf("the BLAS is %T", blas64.Implementation())
	}
}
