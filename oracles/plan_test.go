package oracles_test

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func roundTrip[T any](t *testing.T, v T) (back T) {
	t.Helper()
	text, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, &back); err != nil {
		t.Fatal(err)
	}
	return back
}

func TestUnitsMayRunBackwardsAndElsewhere(t *testing.T) {
	for _, twin := range twins {
		for _, planted := range []float64{twin.truth, twin.wrong} {
			claim, settings := oracles.Claim{ID: "planted", Check: twin.check(planted)}, oracles.Settings{Seed: 5, Effort: 0.2}
			plan, err := run.NewPlan(engine.Subject(claim), settings)
			if err != nil {
				t.Fatal(err)
			}
			outcomes := make([]run.Outcome, len(plan.Units))
			for unit := len(outcomes) - 1; unit >= 0; unit-- {
				outcomes[unit] = roundTrip(t, plan.Run(unit))
			}
			whole, pieced := roundTrip(t, judge(t, claim.Check, settings)), roundTrip(t, engine.Result(claim, plan.Reduce(outcomes)))
			if diff := cmp.Diff(whole, pieced, cmpopts.IgnoreFields(oracles.Result{}, "Seconds", "Check")); diff != "" {
				t.Errorf("%s with %g:\n%s", twin.name, planted, diff)
			}
		}
	}
}

func TestFaultsAreErrors(t *testing.T) {
	ladder := oracles.Ladder{Size: "n", From: 4}
	for name, check := range map[string]oracles.Check{
		"a panic": oracles.Identity(func(c *oracles.Case) (float64, float64) { return []float64{1}[c.Int("i", 0, 1)], 1 }),
		"a NaN":   oracles.Inequality(func(c *oracles.Case) (float64, float64) { return math.Sqrt(c.Real("x", -1, 1)), 2 }),
		"a name drawn twice": oracles.Identity(func(c *oracles.Case) (float64, float64) {
			return c.Real("x", 0, 1), c.Real("x", 0, 1)
		}),
		"an overflow in a sample": oracles.Expectation(func(*oracles.Case) oracles.Mean {
			return oracles.Mean{Sample: func(rng *rand.Rand) float64 { return math.Exp(1000 * rng.Float64()) }}
		}),
		"a panic in the set-up": oracles.Probability(func(*oracles.Case) oracles.Event { panic("no event") }),
		"a NaN on a ladder": oracles.Limit(func(*oracles.Case) oracles.Sequence {
			return oracles.Sequence{Ladder: ladder, Exact: func(n int) float64 { return math.Log(float64(100 - n)) }}
		}),
		"a claimed limit that is NaN": oracles.Limit(func(*oracles.Case) oracles.Sequence {
			return oracles.Sequence{Ladder: ladder, Limit: math.NaN(), Exact: func(int) float64 { return 1 }}
		}),
		"a bound that is NaN": oracles.Probability(func(*oracles.Case) oracles.Event {
			return oracles.Event{Relation: oracles.AtMost, Bound: math.NaN(), Occurs: func(*rand.Rand) bool { return true }}
		}),
	} {
		t.Run(name, func(t *testing.T) { wantVerdict(t, roundTrip(t, judge(t, check, oracles.Settings{})), oracles.Error) })
	}
}

func TestACheckThatCannotFailIsInconclusive(t *testing.T) {
	for name, check := range map[string]oracles.Check{
		"a hypothesis that is hardly ever met": oracles.Identity(func(c *oracles.Case) (float64, float64) {
			x := c.Real("x", 0, 1000)
			c.Assume("x is near 700", math.Abs(x-700) < 2)
			return x, x
		}),
		"a bound above one": oracles.Probability(func(*oracles.Case) oracles.Event {
			return oracles.Event{Relation: oracles.AtMost, Bound: 2, Occurs: func(*rand.Rand) bool { return true }}
		}),
		"sides that are all rounding": oracles.Identity(func(c *oracles.Case) (float64, float64) {
			return c.Rounded(1e20) - 1e20 + 1, c.Real("x", 1, 2)
		}),
	} {
		t.Run(name, func(t *testing.T) { wantVerdict(t, judge(t, check, oracles.Settings{}), oracles.Inconclusive) })
	}
}

var rootOfSquare = oracles.Claim{ID: "root", Hypotheses: []string{"x ≥ 0", "k is small"}, Check: oracles.Identity(func(c *oracles.Case) (float64, float64) {
	x := c.Real("x", -5, 5) * float64(c.Int("k", 1, 3))
	c.Assume("x ≥ 0", x >= 0)
	return math.Sqrt(x * x), x
})}

func TestHypothesesAreCountedAndCanBeDropped(t *testing.T) {
	result, _ := oracles.Judge(rootOfSquare, oracles.Settings{})
	want := []evidence.Tally{{Name: "x ≥ 0", Met: result.Cases, Tested: result.Cases + result.Discarded}, {Name: "k is small", Met: result.Cases, Tested: result.Cases}}
	if diff := cmp.Diff(want, result.Met); diff != "" || result.Discarded == 0 {
		t.Error(result, diff)
	}
	if diff := cmp.Diff([]string{"x ≥ 0"}, run.Droppable(engine.Subject(rootOfSquare))); diff != "" {
		t.Error(diff)
	}
	without, _ := oracles.Judge(rootOfSquare, oracles.Settings{Without: "x ≥ 0"})
	if got := without.Counterexample.Inputs.String(); got != "x = -1, k = 1" || without.Diagnosis != "" {
		t.Error(without)
	}
}

func TestPinsAreChecked(t *testing.T) {
	for pin, want := range map[[2]string]string{
		{"k", "2"}: "", {"k", "4"}: "an integer from 1 to 3", {"k", "two"}: "an integer from 1 to 3",
		{"x", "-1"}: "x ≥ 0", {"y", "1"}: `no selected claim has an input named "y"`,
	} {
		err := engine.CheckPins([]oracles.Claim{rootOfSquare}, oracles.Settings{Set: map[string]string{pin[0]: pin[1]}})
		if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%v: got %v, want %q", pin, err, want)
		}
	}
}

func TestAStoredCounterexampleIsJudgedAgain(t *testing.T) {
	claim := oracles.Claim{ID: "needle", Stored: oracles.Inputs{{Name: "n", Value: oracles.Number(654321)}}}
	for needle, want := range map[int]oracles.Verdict{654321: oracles.Refuted, -1: oracles.Holds} {
		claim.Check = oracles.Inequality(func(c *oracles.Case) (float64, float64) {
			if c.Int("n", 0, 1e6) == needle {
				return 2, 1
			}
			return 0.5, 1
		})
		stored, _ := oracles.Judge(claim, oracles.Settings{})
		wantVerdict(t, stored, want)
		fresh, _ := oracles.Judge(claim, oracles.Settings{Fresh: true})
		wantVerdict(t, fresh, oracles.Holds)
	}
}

func TestReplayInventsNoMissingInput(t *testing.T) {
	result, _ := engine.Replay(rootOfSquare, oracles.Inputs{{Name: "x", Value: oracles.Number(1)}}, oracles.Settings{})
	wantVerdict(t, result, oracles.Inconclusive)
}

func TestDiagnosis(t *testing.T) {
	for want, right := range map[string]func(float64) float64{
		"differ by a sign":               func(x float64) float64 { return -x },
		"is 0.5 times the right side":    func(x float64) float64 { return 2 * x },
		"minus the right side is -3 in ": func(x float64) float64 { return x + 3 },
	} {
		result := judge(t, oracles.Identity(func(c *oracles.Case) (float64, float64) {
			x := c.Real("x", -9, 9)
			return x, right(x)
		}), oracles.Settings{})
		if !strings.Contains(result.Diagnosis, want) {
			t.Errorf("want %q, got %v", want, result)
		}
	}
}

func TestShrinkingLeavesRapidAndTheFolderAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	settings := func() map[string]string {
		values := map[string]string{}
		flag.VisitAll(func(f *flag.Flag) { values[f.Name] = f.Value.String() })
		return values
	}
	before := settings()
	wantVerdict(t, judge(t, monotonePower(2), oracles.Settings{}), oracles.Refuted)
	if diff := cmp.Diff(before, settings()); diff != "" {
		t.Error(diff)
	}
	if files, err := os.ReadDir("."); err != nil || len(files) > 0 {
		t.Error(files, err)
	}
}

func TestValidateNamesTheCulprit(t *testing.T) {
	check := rootOfSquare.Check
	for want, claims := range map[string][]oracles.Claim{
		`"a" needs an id of its own`: {{ID: "a", Check: check}, {ID: "a", Check: check}},
		`"a" has no check`:           {{ID: "a"}},
		`"a" uses b`:                 {{ID: "a", Check: check, Uses: []string{"b"}}},
		`"b" rests on itself`:        {{ID: "a", Check: check, Uses: []string{"b"}}, {ID: "b", Check: check, Uses: []string{"a"}}},
		`no a/corrected`:             {{ID: "a", Check: check, Erratum: &oracles.Erratum{}}},
	} {
		if err := engine.Validate(claims); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func FuzzInputs(f *testing.F) {
	f.Add(`{"n": 2, "v": [1, 2.5], "A": [[1, 0], [0, 1]], "domain": "sphere"}`)
	f.Fuzz(func(t *testing.T, text string) {
		var inputs oracles.Inputs
		if json.Unmarshal([]byte(text), &inputs) != nil {
			return
		}
		once := roundTrip(t, inputs)
		if diff := cmp.Diff(once, roundTrip(t, once), cmpopts.EquateEmpty()); diff != "" {
			t.Error(diff)
		}
		if result, err := engine.Replay(rootOfSquare, inputs, oracles.Settings{}); err != nil || result.Verdict == oracles.Error || result.Verdict == oracles.Refuted {
			t.Error(result, err)
		}
	})
}
