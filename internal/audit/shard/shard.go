// Package shard splits the units of a run among processes, and checks that their reports fit together.
package shard

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// MaxCount bounds the number of shards.
const MaxCount = 10000

// A Share is shard Index of Count, counted from 1. The zero Share is a run that is not split.
type Share struct{ Index, Count int }

// UnmarshalText reads I/N.
func (s *Share) UnmarshalText(text []byte) error {
	first, second, _ := strings.Cut(string(text), "/")
	index, indexErr := strconv.Atoi(first)
	count, countErr := strconv.Atoi(second)
	switch {
	case indexErr != nil || countErr != nil:
		return fmt.Errorf("%q is not of the form I/N, as in 2/8", text)
	case count < 1 || count > MaxCount:
		return fmt.Errorf("the number of shards must be from 1 to %d, not %d", MaxCount, count)
	case index < 1 || index > count:
		return fmt.Errorf("there is no shard %s: shards count from 1 to %d", text, count)
	}
	*s = Share{index, count}
	return nil
}

// Assign returns the shard, from 1 to count, of each unit of each plan. The costliest unit that is left
// goes to the shard that has least, so no shard exceeds the mean by more than one unit.
func Assign(plans []*run.Plan, count int) [][]int {
	type place struct {
		shard *int
		cost  time.Duration
	}
	shards := make([][]int, len(plans))
	var places []place
	for p, plan := range plans {
		shards[p] = make([]int, len(plan.Units))
		for u, unit := range plan.Units {
			places = append(places, place{&shards[p][u], max(unit.Cost, 1)})
		}
	}
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Compare(b.cost, a.cost) })
	loads := make([]time.Duration, count)
	for _, next := range places {
		lightest := slices.Index(loads, slices.Min(loads))
		*next.shard, loads[lightest] = lightest+1, loads[lightest]+next.cost
	}
	return shards
}
