package stat

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// No finite ladder proves a limit. These intervals hold if the quantity's drift, per unit of log size, goes
// on decaying about as it is seen to, and never slower than that of 1/log(size).

// slowestDecay is the least that is allowed for at log size x.
func slowestDecay(x float64) float64 { return 1 / (logLogRoom * max(x, 2)) }

// limit returns where the series tends.
func (s series) limit(level float64) interval { return s.limitNarrowedBy(s, level) }

// limitNarrowedBy takes the narrow interval from another series with the same limit.
func (s series) limitNarrowedBy(sharper series, level float64) interval {
	if s.isExact() {
		return s.exactLimit()
	}
	i := s.envelope(level)
	if narrow, best := sharper.fitted(); best != nil {
		return i.narrowedTo(sharper.admittingZero(narrow))
	}
	return i
}

// drifting extends the interval by a signed distance.
func (i interval) drifting(by float64) interval {
	i.low, i.high = i.low+min(by, 0), i.high+max(by, 0)
	return i
}

// envelope is the top rung, extended by all the drift that the upper half of the ladder leaves possible:
// a drift d that decays at the rate r adds d/r.
func (s series) envelope(level float64) interval {
	t, n := s.critical(level), s.last()
	early, late := s.drifts()
	sameWay := early.slope*late.slope > 0
	seen := 0.0
	// The decay is known less well than the drift, so it is taken at its own confidence bound.
	if ratio := early.least(t/2) / late.most(t/2); sameWay && ratio > 1 {
		seen = trustedDecay * math.Log(ratio) / (late.at - early.at)
	}
	decay := max(seen-logarithmsDecay/(early.at+late.at), slowestDecay(s.x[n]))
	leftAtTop := math.Exp(-seen * (s.x[n] - late.at))
	reach := leftAtTop / decay
	noise := t * math.Hypot(s.se[n], reach*late.se)

	i := around(s.y[n]+reach*late.slope, noise+float.RoundingFloor(float.Largest(s.y)), "the envelope of the drift")
	i.value, i.low, i.high = s.y[n], min(i.low, s.y[n]-t*s.se[n]), max(i.high, s.y[n]+t*s.se[n])
	if !sameWay || late.least(t) < 0 {
		// The quantity may be turning, and could then move back as fast as it came.
		turn := math.Abs(early.slope-late.slope) - hiddenTurn*math.Hypot(early.se, late.se)
		i = i.widened(max(0, turn) / 2)
	}
	if late.least(t) > 0 && late.least(t/2) > early.most(t/2) {
		i = i.drifting(math.Inf(1) * late.slope)
		i.method = "a drift that is not dying out"
	}
	if s.y[n]*s.y[n-1] > 0 && math.Log(s.y[n-1]/s.y[n]) > reachesZero*(s.x[n]-s.x[n-1]) {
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
	if cubicTerms := 4; len(s.x) > cubicTerms {
		cubic, cubicError := s.intercept(order, 3)
		omitted += cubicRoom*math.Abs(cubic-parabola) + cubicError/2
	}
	i := around(parabola, s.critical(level)*se+omitted+float.RoundingFloor(float.Largest(s.y)), "a parabola in the inverse size")
	// Where the higher terms are lost in the noise, the best guess is the line.
	narrow := around(line, s.critical(narrowLevel)*lineError+higherOrders*math.Abs(line-s.y[s.last()]), "")
	if narrow.halfWidth() < i.halfWidth() {
		return i.narrowedTo(s.admittingZero(narrow))
	}
	return i
}

// isMoving reports whether the upper rungs still drift by more than their noise.
func (s series) isMoving(level float64) bool {
	_, late := s.drifts()
	if s.isExact() {
		return math.Abs(late.slope) > settled*math.Abs(s.y[s.last()])
	}
	return late.least(s.critical(level)/2) > 0
}
