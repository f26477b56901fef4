package oracles

import (
	"math"
	"slices"
)

// No finite ladder proves a limit. These intervals hold if the quantity's drift, per unit of log size, goes
// on decaying about as it is seen to, and never slower than that of 1/log(size).

// slowestDecay is the rate at which the drift of 1/log(size) decays at log size x, with room for a logarithm's logarithm.
func slowestDecay(x float64) float64 { return 1 / (1.5 * max(x, 2)) }

// limit returns where the series tends.
func (s series) limit(level float64) interval {
	if s.isExact() {
		return s.exactLimit()
	}
	return s.envelope(level)
}

// exactLimit bounds the remaining drift by a geometric tail of the last steps, if they are regular,
// and otherwise by their range as well: they may be rounding, or the quantity may oscillate.
func (s series) exactLimit() interval {
	const safety, steps = 4, 5
	n := s.last()
	recent := s.span(max(n-steps, 0), n+1)
	i := around(s.y[n], roundingFloor(largest(recent.y)), "the tail of the last steps")
	var drifts, centres, decays []float64
	for k := range recent.last() {
		drifts = append(drifts, (recent.y[k+1]-recent.y[k])/(recent.x[k+1]-recent.x[k]))
		centres = append(centres, (recent.x[k+1]+recent.x[k])/2)
		if k > 0 {
			decays = append(decays, math.Log(drifts[k-1]/drifts[k])/(centres[k]-centres[k-1]))
		}
	}
	if !allFinite(decays) || slices.Max(decays)-slices.Min(decays) > 0.1+largest(decays)/2 {
		i = i.widened(2 * (slices.Max(recent.y) - slices.Min(recent.y)))
		i.method = "the range of the last rungs"
	}
	latest, last := decays[max(len(decays)-2, 0):], len(drifts)-1
	if !allFinite(latest) {
		return i
	}
	decay := max(slices.Min(latest), slowestDecay(s.x[n]))
	tail := safety * drifts[last] * math.Exp(-min(decay, 1)*(s.x[n]-centres[last])) / min(decay, 2)
	if decay > 2*slowestDecay(s.x[n]) {
		// A drift that is dying out may still reverse, where a slower term of the other sign takes over.
		return i.widened(math.Abs(tail))
	}
	return i.drifting(tail)
}

// drifting extends the interval by a signed distance.
func (i interval) drifting(by float64) interval {
	i.low, i.high = i.low+min(by, 0), i.high+max(by, 0)
	return i
}

// envelope is the top rung, extended by all the drift that the upper half of the ladder leaves possible.
func (s series) envelope(level float64) interval {
	t, n := s.critical(level), s.last()
	lower, upper := s.halves()
	early, earlyError, earlyAt := lower.slope()
	late, lateError, lateAt := upper.slope()
	seen := 0.0
	// The decay is known less well than the drift, so it is taken at its own confidence bound.
	if ratio := (math.Abs(early) - t*earlyError/2) / (math.Abs(late) + t*lateError/2); early*late > 0 && ratio > 1 {
		seen = 0.9 * math.Log(ratio) / (lateAt - earlyAt)
	}
	// A logarithm's drift decays ever more slowly, so the part of the decay that one could explain is not counted on.
	decay := max(seen-3/(earlyAt+lateAt), slowestDecay(s.x[n]))
	reach := math.Exp(-seen*(s.x[n]-lateAt)) / decay
	noise := t * math.Hypot(s.se[n], reach*lateError)
	i := around(s.y[n]+reach*late, noise+roundingFloor(largest(s.y)), "the envelope of the drift")
	i.low, i.high = min(i.low, s.y[n]-t*s.se[n]), max(i.high, s.y[n]+t*s.se[n])
	if early*late <= 0 || math.Abs(late) < t*lateError {
		// The quantity may be turning, and could then move back as fast as it came.
		i = i.widened(max(0, math.Abs(early-late)-2*math.Hypot(earlyError, lateError)) / 2)
	}
	i.value = s.y[n]
	// After a fast transient the decay is overstated, but a quantity that still falls like a power may well reach zero.
	if s.y[n]*s.y[n-1] > 0 && math.Log(s.y[n-1]/s.y[n]) > (s.x[n]-s.x[n-1])/4 {
		i.low, i.high = min(i.low, 0), max(i.high, 0)
	}
	return i
}

// expansion extrapolates a quantity whose corrections run in powers of size^−order. The distance between a
// parabola through all rungs and a line through the upper ones bounds what the parabola leaves out.
func (s series) expansion(order, level float64) interval {
	_, upper := s.halves()
	parabola, se := s.intercept(order, 2)
	line, _ := upper.intercept(order, 1)
	omitted := math.Abs(parabola - line)
	if len(s.x) > 4 {
		// The two can agree by chance, so a cubic is heard too, with what its noise may hide.
		cubic, cubicError := s.intercept(order, 3)
		omitted += 2*math.Abs(cubic-parabola) + cubicError/2
	}
	return around(parabola, s.critical(level)*se+omitted+roundingFloor(largest(s.y)), "a parabola in the inverse size")
}

// bridged splits the way to the limit in two: from the trials to a finite-size equivalent at reachable sizes,
// and from the equivalent to its own limit at huge ones. The gap of the first leg must be compatible with
// vanishing; what is left of it at the top rung counts as error.
func (s series) bridged(equivalent []float64, far interval, scale, level float64) interval {
	gap := series{s.x, make([]float64, len(s.y)), s.se, s.freedom}
	for i := range gap.y {
		gap.y[i] = s.y[i] - equivalent[i]
	}
	n := gap.last()
	left, rest := gap.y[n], gap.limit(level)
	if gap.outgrows(largestHump*max(math.Abs(equivalent[n]), scale), level) {
		i := around(far.value+left, far.halfWidth()+gap.spreadAtTop(level), "the bridge, with a gap that grows")
		i.undecided = far.undecided
		return i.drifting(math.Copysign(max(left-rest.low, rest.high-left), left))
	}
	// A gap of a few parts in a thousand often has a hump at small sizes, so its drift is allowed both ways.
	drift := max(left-rest.low, rest.high-left)
	if math.Abs(left) > drift {
		i := around(far.value+left, drift+far.halfWidth(), "the bridge, with a gap that does not shrink")
		i.undecided = far.undecided
		return i
	}
	far.method = "the bridge"
	return far.widened(math.Abs(left) + s.spreadAtTop(level))
}

// largestHump is the largest gap to a bridge, as a fraction of the quantity, that may still be growing at the
// top rung and yet vanish later.
const largestHump = 0.05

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

// exponent returns where the slope of a series of logarithms tends.
func (s series) exponent(level float64) interval {
	if s.isExact() {
		local := series{se: s.se[1:]}
		for i := range s.last() {
			local.x, local.y = append(local.x, (s.x[i]+s.x[i+1])/2), append(local.y, (s.y[i+1]-s.y[i])/(s.x[i+1]-s.x[i]))
		}
		// Slow corrections of both signs put a hump in the slope, on whose crest it looks settled. So unless
		// it has been steady over much of the ladder, it is given the room of a logarithm's square root.
		later := local.y[len(local.y)/3:]
		unsettled := min(16*(slices.Max(later)-slices.Min(later)), 0.5/s.x[s.last()])
		i := local.exactLimit().widened(unsettled + roundingFloor(1+largest(s.y)))
		i.method = "the limit of the local slopes"
		return i
	}
	lower, upper := s.halves()
	early, earlyError, earlyAt := lower.slope()
	late, lateError, lateAt := upper.slope()
	// The slope is taken to settle no slower than size^−1/4, or than that of a logarithmic factor where that is slower.
	reach := max(1/math.Expm1((lateAt-earlyAt)/4), earlyAt/(lateAt-earlyAt))
	t, bend := s.critical(level), late-early
	i := around(late, t*lateError, "the upper slope, with its curvature")
	// Curvature that the noise hides could be there all the same, in either direction.
	hidden := math.Hypot(earlyError, lateError)
	seen := math.Copysign(max(math.Abs(bend)-hidden, 0), bend)
	// Two slow transients can make the slope look straight, so it always gets the room of a logarithm's fourth root.
	return i.drifting(1.5 * reach * seen).drifting(-bend / 2).widened(max(reach*hidden/2, 0.25/s.x[s.last()]))
}
