package stat

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// A course is how a closed form moves over its last rungs.
type course struct {
	series
	// drifts are per unit of log size, at centres. decays are the rates at which they die out.
	drifts, centres, decays []float64
	// noise is the size of a step that is all rounding.
	noise float64
}

func (s series) course() course {
	c := course{series: s.span(max(s.last()-recentSteps, 0), s.last()+1)}
	c.noise = max(float.RoundingFloor(1), s.accuracy) * float.Largest(c.y)
	for k := range c.last() {
		c.drifts = append(c.drifts, (c.y[k+1]-c.y[k])/(c.x[k+1]-c.x[k]))
		c.centres = append(c.centres, (c.x[k+1]+c.x[k])/2)
		if k > 0 {
			c.decays = append(c.decays, math.Log(c.drifts[k-1]/c.drifts[k])/(c.centres[k]-c.centres[k-1]))
		}
	}
	return c
}

// turns counts the changes of direction that are more than rounding.
func (c course) turns() (turns int) {
	direction := 0.0
	for k := range c.last() {
		if step := c.y[k+1] - c.y[k]; math.Abs(step) > c.noise {
			if step*direction < 0 {
				turns++
			}
			direction = step
		}
	}
	return turns
}

// isIrregular reports whether a closed form needs more rungs to be understood: it turns, or moves by fits and starts.
func (s series) isIrregular() bool {
	c := s.course()
	turnedEarlier := course{series: s, noise: c.noise}.turns() > 0
	return c.extent() > c.noise && (c.turns() > 0 || c.isUneven() && turnedEarlier || c.startsAgain())
}

func (c course) startsAgain() bool {
	return slices.ContainsFunc(c.decays[1:], func(decay float64) bool { return math.IsInf(decay, -1) })
}

// latestDecay is the slower of the last two rates at which the drift dies out, and NaN if it has turned or stopped.
func (c course) latestDecay() float64 {
	latest := c.decays[max(len(c.decays)-2, 0):]
	if !float.AllFinite(latest) || math.Abs(c.y[c.last()]-c.y[c.last()-1]) <= c.noise {
		return math.NaN()
	}
	return slices.Min(latest)
}

// hasJustTurnedFrom reports whether the course has turned away from a limit too lately to show where it will go.
func (c course) hasJustTurnedFrom(limit, scale float64) bool {
	top := c.last()
	away := (c.y[top] - c.y[top-1]) * math.Copysign(1, c.y[top]-limit)
	return c.turns() == 1 && math.IsNaN(c.latestDecay()) && away > cancellation*max(float.Largest(c.y), scale)
}

// exactLimit is where a closed form tends. A drift that is not dying out could go anywhere ahead, unless it is so
// small and so ragged that it is the rounding of a formula that cancels.
func (s series) exactLimit() interval {
	c := s.course()
	if c.runsAway(0) && (!c.isUneven() || c.runsAway(cancellation*float.Largest(c.y))) {
		return c.unbounded()
	}
	i := c.tail(wideTail)
	if top := c.last(); s.hasLogs && top >= 3 && !c.isUneven() && c.latestDecay() < logarithmicDecay/c.x[top] {
		// So slow a drift is best described by powers of 1/log(size).
		quadratic, cubic := c.inInverseLogs(2), c.inInverseLogs(3)
		return i.narrowedTo(around(cubic, 2*math.Abs(cubic-quadratic)+math.Abs(cubic-c.y[top])/inverseLogsGain+c.noise, ""))
	}
	return i
}

// inInverseLogs extrapolates the last rungs by a polynomial of that degree in 1/log(size).
func (s series) inInverseLogs(degree int) (limit float64) {
	last := s.span(s.last()-degree, len(s.x))
	for k, y := range last.y {
		for j, x := range last.x {
			if j != k {
				y *= last.x[k] / (last.x[k] - x)
			}
		}
		limit += y
	}
	return limit
}

// runsAway reports whether the drift is not dying out, with a last step of more than that.
func (c course) runsAway(step float64) bool {
	top := c.last()
	return c.latestDecay() < slowestDecay(c.x[top]) && math.Abs(c.y[top]-c.y[top-1]) > step
}

func (c course) unbounded() interval {
	return around(c.y[c.last()], c.noise, "a drift that is not dying out").drifting(math.Inf(1) * c.drifts[len(c.drifts)-1])
}

func (c course) isUneven() bool {
	return !float.AllFinite(c.decays) || slices.Max(c.decays)-slices.Min(c.decays) > unevenDecay+float.Largest(c.decays)/2
}

// tail bounds the remaining drift by a geometric tail of the last steps, and by their range as well if they are uneven.
func (c course) tail(safety float64) interval {
	top, last := c.last(), len(c.drifts)-1
	i := around(c.y[top], c.noise, "the tail of the last steps")
	if c.isUneven() {
		i = i.widened(min(safety/2*(c.extent()), math.MaxFloat64))
		i.method = "the range of the last rungs"
	}
	slowest := slowestDecay(c.x[top])
	decay := max(c.latestDecay(), slowest)
	rest := safety * c.drifts[last] * math.Exp(-min(decay, 1)*(c.x[top]-c.centres[last])) / min(decay, fastestDecay)
	switch {
	case math.IsNaN(decay):
		return i
	case decay > mayReverse*slowest:
		return i.widened(math.Abs(rest))
	}
	return i.drifting(rest)
}

func (s series) extent() float64 { return slices.Max(s.y) - slices.Min(s.y) }
