package stat

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// bridged splits the way to the limit in two: from the trials to a finite-size equivalent at reachable sizes,
// and from the equivalent to its own limit at huge ones. The gap of the first leg counts as vanishing only if it is
// lost in the noise, or is seen to shrink toward zero.
func (s series) bridged(equivalent []float64, far interval, scale, level float64) interval {
	gap := s
	gap.y = floats.SubTo(make([]float64, len(s.y)), s.y, equivalent)
	n := gap.last()
	left, rest, noise := gap.y[n], gap.limit(level), gap.spreadAtTop(narrowLevel)
	// A gap of a few parts in a thousand often has a hump at small sizes, so its drift is allowed both ways.
	either := max(left-rest.low, rest.high-left)
	shifted := func(halfWidth float64, method string) interval {
		i := around(far.value+left, far.halfWidth()+halfWidth, method)
		i.undecided = far.undecided
		return i
	}
	size := max(math.Abs(equivalent[n]), scale)
	switch shrinks := gap.fallsLikeAPower() && rest.narrowest().contains(0); {
	case math.Abs(left) <= noise, shrinks:
		far.method, far.blind = "the bridge", math.Abs(left)+noise
		if shrinks {
			// Trials that were off by a constant would be seen to shrink as well, while both conditions still held.
			far.blind = max(far.blind, gap.stillFallingWithin(max(-rest.narrowest().low, rest.narrowest().high)))
		}
		return far.widened(math.Abs(left) + s.spreadAtTop(level)).narrowedTo(far.widened(max(noise, math.Abs(left)/2)))
	case gap.outgrows(largestHump*size, level):
		return shifted(gap.spreadAtTop(level), "the bridge, with a gap that grows").drifting(math.Copysign(either, left))
	}
	return shifted(min(either, math.Abs(left)+size), "the bridge, with a gap that does not shrink").narrowedTo(shifted(noise, ""))
}

// spreadAtTop is the sampling error of the top rung.
func (s series) spreadAtTop(level float64) float64 {
	if s.isExact() {
		return 0
	}
	return s.critical(level) * s.se[s.last()]
}

// outgrows reports whether the series is beyond bound at the top, and moves away from zero along the last three rungs.
func (s series) outgrows(bound, level float64) bool {
	n, noise := s.last(), s.spreadAtTop(level)
	sign := math.Copysign(1, s.y[n])
	first, middle, top := sign*s.y[n-2], sign*s.y[n-1], sign*s.y[n]
	return top > bound+noise && top > first+2*noise && first < middle && middle < top
}

func tabulate(f func(size int) float64, sizes []int) series {
	samples := make([][]float64, len(sizes))
	for i, size := range sizes {
		if samples[i] = []float64{f(size)}; !float.AllFinite(samples[i]) {
			panic(fmt.Sprintf("the bridge is not finite at size %d", size))
		}
	}
	return newSeries(sizes, samples, true)
}
