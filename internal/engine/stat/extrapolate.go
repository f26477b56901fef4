package stat

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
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
	i := s.envelope(level)
	if narrow, found := s.fitted(); found {
		return i.narrowedTo(s.admittingZero(narrow))
	}
	return i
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
	i := around(s.y[n]+reach*late, noise+float.RoundingFloor(float.Largest(s.y)), "the envelope of the drift")
	i.low, i.high = min(i.low, s.y[n]-t*s.se[n]), max(i.high, s.y[n]+t*s.se[n])
	if early*late <= 0 || math.Abs(late) < t*lateError {
		// The quantity may be turning, and could then move back as fast as it came.
		i = i.widened(max(0, math.Abs(early-late)-2*math.Hypot(earlyError, lateError)) / 2)
	}
	i.value = s.y[n]
	if math.Abs(late) > t*lateError && math.Abs(late)-t*lateError/2 > math.Abs(early)+t*earlyError/2 {
		i = i.drifting(math.Inf(1) * late)
		i.method = "a drift that is not dying out"
	}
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
	line, lineError := upper.intercept(order, 1)
	omitted := math.Abs(parabola - line)
	if len(s.x) > 4 {
		// The two can agree by chance, so a cubic is heard too, with what its noise may hide.
		cubic, cubicError := s.intercept(order, 3)
		omitted += 2*math.Abs(cubic-parabola) + cubicError/2
	}
	i := around(parabola, s.critical(level)*se+omitted+float.RoundingFloor(float.Largest(s.y)), "a parabola in the inverse size")
	// Where the higher terms are lost in the noise, the best guess is the line.
	if narrow := around(line, s.critical(narrowLevel)*lineError+higherOrders*math.Abs(line-s.y[s.last()]), ""); narrow.halfWidth() < i.halfWidth() {
		return i.narrowedTo(s.admittingZero(narrow))
	}
	return i
}

// bridged splits the way to the limit in two: from the trials to a finite-size equivalent at reachable sizes,
// and from the equivalent to its own limit at huge ones. The gap of the first leg counts as vanishing only if it is
// lost in the noise, or is seen to shrink toward zero.
func (s series) bridged(equivalent []float64, far interval, scale, level float64) interval {
	gap := s
	gap.y = floats.SubTo(make([]float64, len(s.y)), s.y, equivalent)
	n := gap.last()
	left, rest, noise := gap.y[n], gap.limit(level), gap.spreadAtTop(narrowLevel)
	// A gap of a few parts in a thousand often has a hump at small sizes, so its drift is allowed both ways.
	drift := max(left-rest.low, rest.high-left)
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
			// Trials that were off by any constant in this range would be seen to shrink just as well.
			far.blind = max(far.blind, -rest.narrowest().low, rest.narrowest().high)
		}
		return far.widened(math.Abs(left) + s.spreadAtTop(level)).narrowedTo(far.widened(max(noise, math.Abs(left)/2)))
	case gap.outgrows(largestHump*size, level):
		return shifted(gap.spreadAtTop(level), "the bridge, with a gap that grows").drifting(math.Copysign(drift, left))
	}
	return shifted(min(drift, math.Abs(left)+size), "the bridge, with a gap that does not shrink").narrowedTo(shifted(noise, ""))
}

// nearlySteady is the rate of decay below which the drift of a closed form counts as lasting.
const nearlySteady = 0.02

// diverges is limit for a quantity that is claimed to tend to the infinity of that sign. A drift as steady as that of
// log(size) gets there. One that dies out much faster than that of log log(size) does not.
func (s series) diverges(sign, level float64) interval {
	i, n := s.limit(level), s.last()
	var steady, dying bool
	if s.isExact() {
		c := s.course()
		decay, drift := c.latestDecay(), c.drifts[len(c.drifts)-1]
		steady, dying = sign*drift > 0 && decay < nearlySteady, !(decay < 4/s.x[n]) || sign*drift < 0
	} else {
		lower, upper := s.halves()
		early, earlyError, earlyAt := lower.slope()
		late, lateError, lateAt := upper.slope()
		t, noise := s.critical(level), math.Hypot(earlyError, lateError)
		steady = sign*late > t*lateError && sign*(late-early)+2*noise > -(lateAt-earlyAt)/s.x[n]*sign*early/2
		dying = sign*late+t*lateError < max(sign*early-t*earlyError, 0)*math.Exp(-4*(lateAt-earlyAt)/s.x[n]) ||
			math.Abs(late)+t*lateError < math.Abs(s.y[n])/(10*float.Square(s.x[n]))
	}
	switch {
	case steady:
		return interval{value: math.Inf(int(sign)), low: math.Inf(int(sign)), high: math.Inf(int(sign)), method: "a drift that is not dying out"}
	case !dying:
		i.undecided, i.method = true, "a drift too slow to tell from one that ends"
	}
	return i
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

// slopes is the series of the slopes between neighbouring rungs.
func (s series) slopes() series {
	local := series{freedom: s.freedom, accuracy: 100 * s.accuracy}
	for i := range s.last() {
		step := s.x[i+1] - s.x[i]
		local.x, local.y = append(local.x, s.x[i]+step/2), append(local.y, (s.y[i+1]-s.y[i])/step)
		local.se = append(local.se, math.Hypot(s.se[i], s.se[i+1])/step)
	}
	return local
}

// exponent returns where the slope of a series of logarithms tends, for a claim that bounds it in that direction.
func (s series) exponent(direction, level float64) interval {
	if s.isExact() {
		local := s.slopes()
		// Slow corrections of both signs put a hump in the slope, on whose crest it looks settled. So unless
		// it has been steady over much of the ladder, it is given the room of a logarithm's square root.
		later := local.span(len(local.y)/3, len(local.y))
		unsettled := min(16*later.extent(), 0.5/s.x[s.last()])
		const diedOut = 0.02
		if _, latest := local.thirds(); unsettled > math.Sqrt(float.Epsilon) && latest.extent() > diedOut*later.extent() {
			// A factor that is still changing, and has changed by a tenth over the whole ladder, may well be bounded.
			unsettled = max(unsettled, 0.1/s.x[s.last()])
		}
		const leap = 0.1
		c := local.course()
		i := c.tail(wideTail).narrowedTo(c.tail(narrowTail))
		if c.runsAway(leap) {
			i = c.unbounded()
		}
		i = i.widened(unsettled + float.RoundingFloor(1+float.Largest(s.y)) + 10*s.accuracy)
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
	i = i.drifting(1.5 * reach * seen).drifting(-bend / 2).widened(max(reach*hidden/2, 0.25/s.x[s.last()]))
	// The best guess is that the curvature which is seen dies out as size^−1/2. Toward the far side of a bound, where
	// it can only make the check too coarse, it is the usual 1/size.
	order := 0.5
	if direction*seen > 0 {
		order = 1
	}
	narrow := around(late, s.critical(narrowLevel)*lateError, "").drifting(seen / math.Expm1(order*(lateAt-earlyAt)) * 1.5)
	if fitted, fits := s.slopes().fitted(); fits && narrow.halfWidth() > coarsest/2 && fitted.halfWidth() < narrow.halfWidth() {
		narrow.low, narrow.high = min(fitted.low, late), max(fitted.high, late)
	}
	narrow.value = (narrow.low + narrow.high) / 2
	return i.narrowedTo(narrow.widened(0.25 / s.x[s.last()]))
}

// isMoving reports whether the upper rungs still drift by more than their noise.
func (s series) isMoving(level float64) bool {
	_, upper := s.halves()
	slope, se, _ := upper.slope()
	if s.isExact() {
		const settled = 1e-3
		return math.Abs(slope) > settled*math.Abs(s.y[s.last()])
	}
	return math.Abs(slope) > s.critical(level)*se/2
}

// outrunsLogs reports whether the size of the upper rungs rises (or falls, for a negative direction) faster than
// that power of the logarithm could make it. A single logarithm is taken at its word.
func (s series) outrunsLogs(logs, direction float64) bool {
	_, upper := s.halves()
	slope := math.Log(math.Abs(upper.y[upper.last()]/upper.y[0])) / (upper.x[upper.last()] - upper.x[0])
	return logs <= 1 || direction*slope > logs/upper.x[0]
}
