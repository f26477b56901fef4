package evidence

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// DescribeDifference takes an interval from each case for left/right and for left − right.
func DescribeDifference(ratios, offsets [][2]float64) string {
	if ratio, ok := commonValue(ratios); ok && ratio != 1 && ratio != 0 {
		if ratio == -1 {
			return "the two sides differ by a sign"
		}
		return "the left side is " + FormatNumber(ratio) + " times the right side in every case"
	}
	if offset, ok := commonValue(offsets); ok && offset != 0 {
		return "the left side minus the right side is " + FormatNumber(offset) + " in every case"
	}
	return ""
}

// commonValue returns the roundest number in all of the intervals, if they meet and pin it down.
func commonValue(intervals [][2]float64) (float64, bool) {
	lo, hi := math.Inf(-1), math.Inf(1)
	for _, ends := range intervals {
		lo, hi = max(lo, slices.Min(ends[:])), min(hi, slices.Max(ends[:]))
	}
	if !(lo <= hi) || !(hi-lo <= math.Abs(lo+hi)/10) || math.IsInf(lo, 0) || math.IsInf(hi, 0) {
		return 0, false
	}
	for digits := 1; digits < 17; digits++ {
		if x := float.RoundTo((lo+hi)/2, digits); lo <= x && x <= hi {
			return x, true
		}
	}
	return lo, true
}
