// Package digits writes numbers for people, in the same way in every report.
package digits

import (
	"math"
	"strconv"
)

// Usual is the number of significant digits that is shown unless more are needed, and all is what a float64 has.
const Usual, all = 6, 17

// Format writes x to so many significant digits, and a whole number in full.
func Format(x float64, digits int) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// Apart returns how many digits show the largest difference between two sides, with one to spare.
func Apart(left, right []float64) int {
	if len(left) == 0 || len(right) == 0 {
		return Usual
	}
	k := Widest(left, right)
	a, b := left[k], right[k]
	if a == b {
		return Usual
	}
	// One unit of the last digit is then at most a tenth of the gap, so no rounding can close it.
	needed := math.Ceil(math.Log10(max(math.Abs(a), math.Abs(b))/math.Abs(a-b))) + 2
	if !(needed > Usual) { // it is NaN for an infinite side
		return Usual
	}
	return int(min(needed, all))
}

// Widest returns the index at which two sides differ most.
func Widest(left, right []float64) (index int) {
	widest := 0.0
	for i := range min(len(left), len(right)) {
		if gap := math.Abs(left[i] - right[i]); gap > widest {
			index, widest = i, gap
		}
	}
	return index
}
