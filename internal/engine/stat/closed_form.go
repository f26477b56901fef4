package stat

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// recentSteps is how many of the last steps of a closed form show its course.
const recentSteps = 5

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
	return c.extent() > c.noise && (c.turns() > 0 || c.isUneven() && course{series: s, noise: c.noise}.turns() > 0 || c.startsAgain())
}

func (c course) startsAgain() bool {
	return slices.ContainsFunc(c.decays[1:], func(decay float64) bool { return math.IsInf(decay, -1) })
}

// oscillates reports whether dense rungs show more than a hump.
func (s series) oscillates() bool {
	return course{series: s.span(len(s.x)/3, len(s.x)), noise: s.course().noise}.turns() > 1
}

// latestDecay is the slower of the last two rates at which the drift dies out, and NaN if it has turned or stopped.
func (c course) latestDecay() float64 {
	latest := c.decays[max(len(c.decays)-2, 0):]
	if !float.AllFinite(latest) || math.Abs(c.y[c.last()]-c.y[c.last()-1]) <= c.noise {
		return math.NaN()
	}
	return slices.Min(latest)
}

// exactLimit is where a closed form tends. A drift that is not dying out could go anywhere ahead, unless it is so
// small and so ragged that it is the rounding of a formula that cancels.
func (s series) exactLimit() interval {
	const cancellation = 1e-6
	c := s.course()
	if c.runsAway(0) && (float.AllFinite(c.decays) && !c.isUneven() || c.runsAway(cancellation*float.Largest(c.y))) {
		return c.unbounded()
	}
	i := c.tail(wideTail)
	if top := c.last(); s.hasLogs && top >= 3 && !c.isUneven() && c.latestDecay() < logarithmicDecay/c.x[top] {
		quadratic, cubic := c.inInverseLogs(2), c.inInverseLogs(3)
		return i.narrowedTo(around(cubic, 2*math.Abs(cubic-quadratic)+math.Abs(cubic-c.y[top])/20+c.noise, ""))
	}
	return i
}

// A drift that dies out more slowly than logarithmicDecay/log(size) is best described by powers of 1/log(size).
const logarithmicDecay = 4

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
	return !float.AllFinite(c.decays) || slices.Max(c.decays)-slices.Min(c.decays) > 0.1+float.Largest(c.decays)/2
}

// The drift that remains is taken to be at most wideTail times its geometric tail, and at best guess narrowTail times.
const wideTail, narrowTail = 4, 1.5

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
	rest := safety * c.drifts[last] * math.Exp(-min(decay, 1)*(c.x[top]-c.centres[last])) / min(decay, 2)
	switch {
	case math.IsNaN(decay):
		return i
	case decay > 2*slowest:
		// A drift that is dying out may still reverse, where a slower term of the other sign takes over.
		return i.widened(math.Abs(rest))
	}
	return i.drifting(rest)
}

// thirds splits the dense rungs of an irregular closed form.
func (s series) thirds() (middle, upper series) {
	n := len(s.x)
	return s.span(n/3, 2*n/3), s.span(2*n/3, n)
}

func (s series) extent() float64 { return slices.Max(s.y) - slices.Min(s.y) }

// swing is the lesser of the largest rise and the largest fall, so a trend alone has none.
func (s series) swing() float64 {
	lowest, highest, rise, fall := s.y[0], s.y[0], 0.0, 0.0
	for _, y := range s.y {
		lowest, highest = min(lowest, y), max(highest, y)
		rise, fall = max(rise, y-lowest), max(fall, highest-y)
	}
	return min(rise, fall)
}

// lastingSwing is the ratio of a swing to that of the rungs below, from which on it is not dying out. That of
// sin(n)/log log n, over sizes up to 10¹⁶, is 0.8.
const lastingSwing = 0.85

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
	const unchanged = 0.99
	earlier, later := upper.span(0, len(upper.x)/2), upper.span(len(upper.x)/2, len(upper.x))
	if turns >= 3 && (upper.swing() >= lastingSwing*middle.swing() || math.Abs(later.swing()/earlier.swing()-1) < 1-unchanged) && upper.swing() > (high-low)/2 {
		i.method = "an oscillation that does not die out"
		return i, true
	}
	// What is left of a range that shrinks by this ratio from one third to the next is a geometric series.
	ratio, latest := upper.extent()/middle.extent(), float.Square(later.extent()/cmp.Or(earlier.extent(), 1))
	const slowing, fast = 3, 0.1
	levelsOff := latest > max(slowing*ratio, fast)
	if ratio = max(ratio, latest); levelsOff || !(ratio < lastingSwing) {
		i.undecided, i.method = true, "the quantity is still moving at the top"
		return i, false
	}
	return i.widened((high - low) * (1 + 2*ratio/(1-ratio))), false
}

// envelopeExponent takes the dense rungs of a closed form that oscillates, and returns the exponent of its upper
// envelope for a positive direction, and of its lower one otherwise.
func (s series) envelopeExponent(direction, guess float64) (_ interval, vanishes bool) {
	const blocks = 6
	upper := s.span(len(s.x)/3, len(s.x))
	var xs, logs []float64
	for b := range blocks {
		block := upper.span(b*len(upper.x)/blocks, (b+1)*len(upper.x)/blocks)
		scaled := make([]float64, len(block.y))
		for k, y := range block.y {
			scaled[k] = direction * (math.Log(math.Abs(y)) - guess*block.x[k])
		}
		if k := floats.MaxIdx(scaled); block.y[k] != 0 {
			xs, logs = append(xs, block.x[k]), append(logs, math.Log(math.Abs(block.y[k])))
		}
	}
	if len(xs) < blocks {
		return interval{undecided: len(xs) > 0, method: "too few rungs are clear of zero"}, len(xs) == 0
	}
	intercept, slope := stat.LinearRegression(xs, logs, nil, false)
	scatter := 0.0
	for k, x := range xs {
		scatter = max(scatter, math.Abs(logs[k]-intercept-slope*x))
	}
	width := 4 * scatter / (xs[blocks-1] - xs[0])
	i := around(slope, 2*width+1/xs[blocks-1], "the envelope of an oscillation")
	return i.narrowedTo(around(slope, width+0.25/xs[blocks-1], "")), false
}
