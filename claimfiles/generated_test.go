package claimfiles_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var (
	generatedPairs = flag.Int("generate", 2, "pairs of claims from each family in TestGeneratedClaims")
	generatedSeed  = flag.Uint64("generate.seed", 1, "the seed from which they are made and judged")
)

// A family makes a claim that is true by a closed form, and a twin with a planted error.
type family func(d dice) (truth, planted string)

type dice struct{ *rand.Rand }

func (d dice) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }

// decimal has two digits after the point, so that it is the same number in Go and in a claim.
func (d dice) decimal(lo, hi float64) float64 { return math.Round(100*(lo+(hi-lo)*d.Float64())) / 100 }

func (d dice) either(options ...string) string { return options[d.IntN(len(options))] }

// offBy returns a factor that is wrong by that much, either way.
func (d dice) offBy(relative float64) string {
	return fmt.Sprintf("(1 %s %g)", d.either("+", "-"), relative)
}

// A term is coefficient × n^power × log(n)^logs.
type term struct {
	coefficient, power float64
	logs               int
}

func (t term) String() string {
	return fmt.Sprintf("%g*n^(%g)*log(n)^(%d)", t.coefficient, t.power, t.logs)
}

// sumOfTerms has lesser terms that are often far larger at first, and of either sign.
func (d dice) sumOfTerms() (text string, leading term) {
	var terms []term
	for power := d.decimal(-2, 2); len(terms) < 3; power = math.Round(100*(power-d.decimal(0.01, 0.6))) / 100 {
		terms = append(terms, term{d.decimal(0.1, 9) * math.Pow10(d.between(0, 2*len(terms))) * float64(1-2*d.IntN(2)), power, d.between(-3, 5)})
	}
	return fmt.Sprintf("(%v + %v + %v)", terms[2], terms[0], terms[1]), terms[0]
}

// twins gives a statement the factor 1, and a wrong one.
func twins(format, wrong string) (truth, planted string) {
	return strings.Replace(format, "§", "1", 1), strings.Replace(format, "§", wrong, 1)
}

// TestGeneratedClaims judges a seeded sample of each family at the default effort. None may get the wrong verdict.
func TestGeneratedClaims(t *testing.T) {
	families := map[string]family{}
	for group, members := range map[string]map[string]family{"practice": practiceFamilies, "fresh": freshFamilies} {
		for name, generate := range members {
			families[group+"/"+name] = generate
		}
	}
	for name, generate := range families {
		t.Run(name, func(t *testing.T) {
			if testing.Short() {
				t.Skip("these take the default effort")
			}
			t.Parallel()
			d, undecided := dice{rand.New(rand.NewPCG(*generatedSeed, uint64(len(name))))}, map[oracles.Verdict]int{}
			for range *generatedPairs {
				truth, planted := generate(d)
				for _, text := range []string{truth, planted + "\nexpect refuted"} {
					result, err := engine.JudgeOnOneCore(parse(t, "claim generated\n"+text)[0], oracles.Settings{Seed: *generatedSeed, Effort: 1})
					if err != nil || !result.AsExpected() && result.Verdict != oracles.Inconclusive {
						t.Errorf("%s\n%v %v", text, result, err)
					} else if !result.AsExpected() {
						undecided[result.Expected]++
						t.Logf("undecided: %q: %s", text, result.Reason)
					}
				}
			}
			t.Logf("%s: of %d pairs, %d true and %d planted claims are inconclusive", name, *generatedPairs, undecided[oracles.Holds], undecided[oracles.Refuted])
			if undecided[oracles.Holds]+undecided[oracles.Refuted] > *generatedPairs {
				t.Error("most claims are left undecided")
			}
		})
	}
}
