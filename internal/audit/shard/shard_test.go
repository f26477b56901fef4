package shard

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

func TestShardsDifferByAtMostOneUnit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 9).Draw(t, "count")
		var plans []*run.Plan
		var costliest time.Duration
		for _, costs := range rapid.SliceOf(rapid.SliceOf(rapid.IntRange(1, 1000))).Draw(t, "costs") {
			plan := &run.Plan{}
			for _, cost := range costs {
				plan.Units, costliest = append(plan.Units, run.Unit{Cost: time.Duration(cost)}), max(costliest, time.Duration(cost))
			}
			plans = append(plans, plan)
		}
		loads := make([]time.Duration, count)
		for p, owners := range Assign(plans, count) {
			for unit, owner := range owners {
				loads[owner-1] += plans[p].Units[unit].Cost
			}
		}
		if slices.Max(loads)-slices.Min(loads) > costliest {
			t.Fatalf("the loads %v differ by more than the costliest unit, %v", loads, costliest)
		}
	})
}

func TestShareRefusesWhatIsNoShard(t *testing.T) {
	for _, text := range []string{"", "1", "0/3", "4/3", "1/0", "-1/3", "1/2/3", "a/b", "1/99999999"} {
		if err := new(Share).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
