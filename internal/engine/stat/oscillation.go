package stat

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// oscillates reports whether dense rungs show more than a hump.
func (s series) oscillates() bool {
	return course{series: s.span(len(s.x)/3, len(s.x)), noise: s.course().noise}.turns() > 1
}

// thirds splits the dense rungs of an irregular closed form.
func (s series) thirds() (middle, upper series) {
	n := len(s.x)
	return s.span(n/3, 2*n/3), s.span(2*n/3, n)
}

// swing is the lesser of the largest rise and the largest fall, so a trend alone has none.
func (s series) swing() float64 {
	lowest, highest, rise, fall := s.y[0], s.y[0], 0.0, 0.0
	for _, y := range s.y {
		lowest, highest = min(lowest, y), max(highest, y)
		rise, fall = max(rise, y-lowest), max(fall, highest-y)
	}
	return min(rise, fall)
}

// irregularLimit takes the dense rungs of a closed form that oscillates. If it keeps doing so it has no limit.
// A swing that is tiny beside the scale is rounding.
func (s series) irregularLimit(scale float64) (i interval, lasts bool) {
	middle, upper := s.thirds()
	low, high := slices.Min(upper.y), slices.Max(upper.y)
	i = interval{value: s.y[s.last()], low: low, high: high, method: "the range of the last rungs"}
	if high-low < math.Sqrt(float.Epsilon)*float.Largest(s.y)+float.RoundingFloor(scale) {
		return i.widened(2*(high-low) + float.RoundingFloor(float.Largest(s.y)+scale)), false
	}
	turns := course{series: upper}.turns()
	// A transient can swell the middle third, so the two halves of the upper one are compared as well.
	earlier, later := upper.span(0, len(upper.x)/2), upper.span(len(upper.x)/2, len(upper.x))
	keepsUp := upper.swing() >= lastingSwing*middle.swing() || math.Abs(later.swing()/earlier.swing()-1) < unchangedSwing
	if turns >= leastTurns && keepsUp && upper.swing() > (high-low)/2 {
		i.method = "an oscillation that does not die out"
		return i, true
	}
	// What is left of a range that shrinks by this ratio from one third to the next is a geometric series.
	ratio, latest := upper.extent()/middle.extent(), float.Square(later.extent()/cmp.Or(earlier.extent(), 1))
	levelsOff := latest > max(slowing*ratio, fastShrinking)
	if ratio = max(ratio, latest); levelsOff || !(ratio < lastingSwing) {
		i.undecided, i.method = true, "the quantity is still moving at the top"
		return i, false
	}
	return i.widened((high - low) * (1 + 2*ratio/(1-ratio))), false
}

// envelopeExponent takes the dense rungs of a closed form that oscillates, and returns the exponent of its upper
// envelope for a positive direction, and of its lower one otherwise.
func (s series) envelopeExponent(direction, guess float64) (_ interval, vanishes bool) {
	upper := s.span(len(s.x)/3, len(s.x))
	var xs, logs []float64
	for b := range envelopeBlocks {
		block := upper.span(b*len(upper.x)/envelopeBlocks, (b+1)*len(upper.x)/envelopeBlocks)
		scaled := make([]float64, len(block.y))
		for k, y := range block.y {
			scaled[k] = direction * (math.Log(math.Abs(y)) - guess*block.x[k])
		}
		if k := floats.MaxIdx(scaled); block.y[k] != 0 {
			xs, logs = append(xs, block.x[k]), append(logs, math.Log(math.Abs(block.y[k])))
		}
	}
	if len(xs) < envelopeBlocks {
		return interval{undecided: len(xs) > 0, method: "too few rungs are clear of zero"}, len(xs) == 0
	}
	intercept, slope := stat.LinearRegression(xs, logs, nil, false)
	scatter := 0.0
	for k, x := range xs {
		scatter = max(scatter, math.Abs(logs[k]-intercept-slope*x))
	}
	width := scatterRoom * scatter / (xs[envelopeBlocks-1] - xs[0])
	i := around(slope, 2*width+1/xs[envelopeBlocks-1], "the envelope of an oscillation")
	return i.narrowedTo(around(slope, width+roomOfStraightSlope/xs[envelopeBlocks-1], "")), false
}
