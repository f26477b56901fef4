package routine

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// Sort is the vector a in ascending order.
var Sort = &Routine{
	Cost: func(a, _, _ extent) float64 { return 2*perCall + a.Entries()*(8+math.Log2(1+a.Entries())) },
	Run: func(m core, a, _, _ matrix) matrix {
		arith.Reach(len(a.Data) < 2 || !slices.ContainsFunc(a.Data, math.IsNaN), arith.Overflow)
		out := m.Copy(a)
		sortByBuckets(out.Data, m.Alloc(a.Rows, a.Cols).Data, 3)
		return out
	},
}

// sortByBuckets deals the numbers into equal intervals, which for a sample of most laws leaves a few in each. Where
// that fails so many times over, it compares them.
func sortByBuckets(xs, spare []float64, tries int) {
	const few, mostBuckets = 24, 1 << 11
	if len(xs) <= few {
		sortByInsertion(xs)
		return
	}
	e, count := fast.ExtentOf(xs), min(2*len(xs), mostBuckets)
	perUnit := float64(count-1) / (e.Most - e.Least)
	if tries == 0 || !e.Finite || !(0 < perUnit && perUnit <= math.MaxFloat64) {
		slices.Sort(xs)
		return
	}
	var memory [mostBuckets + 1]int32
	starts := memory[:count+1]
	for _, x := range xs {
		starts[int((x-e.Least)*perUnit)+1]++
	}
	for k := range count {
		starts[k+1] += starts[k]
	}
	for _, x := range xs {
		next := &starts[int((x-e.Least)*perUnit)]
		spare[*next] = x
		*next++
	}
	from := int32(0)
	for _, to := range starts[:count] {
		if to-from > few {
			sortByBuckets(spare[from:to], xs[from:to], tries-1)
		}
		from = to
	}
	copy(xs, spare)
	sortByInsertion(xs)
}

func sortByInsertion(xs []float64) {
	for i, x := range xs {
		for ; i > 0 && xs[i-1] > x; i-- {
			xs[i] = xs[i-1]
		}
		xs[i] = x
	}
}
