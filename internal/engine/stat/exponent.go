package stat

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// growth returns the exponent of the series, or reports that it is exactly zero from some size on.
func (s series) growth(direction, level float64) (_ interval, vanishes bool) {
	if s.isExact() && s.y[s.last()] == 0 && s.y[s.last()-1] == 0 {
		return interval{}, true
	}
	// Logarithms need rungs that are clear of zero: those above the last one that is not.
	first := len(s.y)
	for first > 0 && math.Abs(s.y[first-1]) > clearOfZero*s.se[first-1] && (s.y[first-1] > 0) == (s.y[s.last()] > 0) {
		first--
	}
	if len(s.y)-first < leastLogRungs {
		return interval{undecided: true, method: "too few rungs are clear of zero"}, false
	}
	logs := s.span(first, len(s.y))
	logs.y, logs.se = slices.Clone(logs.y), slices.Clone(logs.se)
	for i, y := range logs.y {
		logs.y[i], logs.se[i] = math.Log(math.Abs(y)), logs.se[i]/math.Abs(y)
	}
	return logs.exponent(direction, level), false
}

// slopes is the series of the slopes between neighbouring rungs.
func (s series) slopes() series {
	local := series{freedom: s.freedom, accuracy: slopeAccuracy * s.accuracy}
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
		return s.exactExponent()
	}
	early, late := s.drifts()
	x, apart := s.x[s.last()], late.at-early.at
	bend := late.slope - early.slope
	// A bend that dies out as size^−p leaves the slope bend/(exp(p·apart) − 1) to go, and a logarithmic factor bend·x/apart.
	reach := max(1/math.Expm1(slowestSettling*apart), early.at/apart)
	// Curvature that the noise hides could be there all the same, in either direction.
	hidden := math.Hypot(early.se, late.se)
	seen := math.Copysign(max(math.Abs(bend)-hidden, 0), bend)

	i := around(late.slope, s.critical(level)*late.se, "the upper slope, with its curvature")
	i = i.drifting(curvatureRoom * reach * seen).drifting(-bend / 2) // it may go on, or half of it may be undone
	i = i.widened(max(reach*hidden/2, roomOfStraightSlope/x))

	settling := usualSettling
	if direction*seen > 0 {
		settling = 1 // toward the far side of a bound, where caution could only make the check too coarse
	}
	narrow := around(late.slope, s.critical(narrowLevel)*late.se, "").drifting(seen / math.Expm1(settling*apart) * curvatureRoom)
	if fitted, best := s.slopes().fitted(); best != nil && narrow.halfWidth() > coarsest/2 && fitted.halfWidth() < narrow.halfWidth() {
		narrow.low, narrow.high = min(fitted.low, late.slope), max(fitted.high, late.slope)
	}
	narrow.value = (narrow.low + narrow.high) / 2
	return i.narrowedTo(narrow.widened(roomOfStraightSlope / x))
}

// exactExponent is the limit of the local slopes of a closed form.
func (s series) exactExponent() interval {
	local, x := s.slopes(), s.x[s.last()]
	later := local.span(len(local.y)/3, len(local.y))
	unsettled := min(humpRoom*later.extent(), roomOfHump/x)
	if _, latest := local.thirds(); unsettled > math.Sqrt(float.Epsilon) && latest.extent() > diedOut*later.extent() {
		unsettled = max(unsettled, roomOfChange/x)
	}
	c := local.course()
	i := c.tail(wideTail).narrowedTo(c.tail(narrowTail))
	if c.runsAway(leap) {
		i = c.unbounded()
	}
	i = i.widened(unsettled + float.RoundingFloor(1+float.Largest(s.y)) + exponentAccuracy*s.accuracy)
	i.method = "the limit of the local slopes"
	return i
}
