package oracles_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestACostlyValueIsLeftOutOnlyBelowItsEffort(t *testing.T) {
	claim := oracles.Claim{ID: "false-at-3", Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		level := c.EachAffordable("level", 4, 1, 2, 3)
		return oracles.Sequence{
			Ladder: oracles.Ladder{Size: "n", From: 10}, Limit: 1,
			Exact: func(n int) float64 { return float64(1+level/3) + 1/float64(n) },
		}
	})}
	for _, test := range []struct {
		settings oracles.Settings
		drawn    []string
		want     oracles.Verdict
	}{
		{oracles.Settings{}, []string{"1", "2"}, oracles.Holds},
		{oracles.Settings{Effort: 4}, []string{"1", "2", "3"}, oracles.Refuted},
		{oracles.Settings{Set: map[string]string{"level": "3"}}, []string{"3"}, oracles.Refuted},
	} {
		result, err := oracles.Judge(claim, test.settings)
		if err != nil || result.Verdict != test.want {
			t.Fatalf("%+v: %v %v", test.settings, result, err)
		}
		if diff := cmp.Diff(test.drawn, result.Drawn[0].Values); diff != "" {
			t.Error(diff)
		}
		if strings.Contains(result.Coverage, "level = 3 left out below effort 4") != (test.want == oracles.Holds) {
			t.Errorf("%+v: the coverage is %q", test.settings, result.Coverage)
		}
	}
}
