package stat

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// The wide intervals of extrapolate.go allow for every slow drift. These take the corrections to be what they seem to be.

// A curve is limit + excess·(size/top)^−order, fitted to the rungs from first on.
type curve struct {
	limit, excess, order, logTop float64
	first                        int
	// se is the standard error of the limit, and misfit the χ².
	se, misfit float64
}

func (c *curve) at(x float64) float64 { return c.limit + c.excess*math.Exp(-c.order*(x-c.logTop)) }

// fitted returns the limits L of all the curves L + a·size^−p that fit the upper rungs about as well as the best.
// There is no best if the rungs are too few.
func (s series) fitted() (i interval, best *curve) {
	t := s.critical(narrowLevel)
	for first := 0; first+leastFitted <= len(s.x); first++ {
		upper := s.span(first, len(s.x))
		var curves []curve
		for _, order := range correctionOrders {
			curves = append(curves, upper.fit(order))
		}
		best = bestOf(curves)
		if usual := curves[slices.Index(correctionOrders, usualOrder):]; s.regular && bestOf(usual).misfit < best.misfit+slowerFit {
			curves, best = usual, bestOf(usual)
		}
		best.first = first
		spare, scatter := float64(len(upper.x)-3), 1.0
		if best.misfit > spare+misfitDeviations*math.Sqrt(2*spare) {
			if len(upper.x) > leastFitted {
				continue
			}
			// Not even the top rungs fit, so they scatter by more than their errors say.
			scatter = best.misfit / spare
		}
		i = interval{value: best.limit, low: math.Inf(1), high: math.Inf(-1)}
		for _, c := range curves {
			if room := t*t*scatter - (c.misfit - best.misfit); room > 0 {
				reach := math.Sqrt(room)*c.se + upper.nextCorrection(&c)
				i.low, i.high = min(i.low, c.limit-reach), max(i.high, c.limit+reach)
			}
		}
		return i, best
	}
	return i, nil
}

func bestOf(curves []curve) *curve {
	return new(slices.MinFunc(curves, func(a, b curve) int { return cmp.Compare(a.misfit, b.misfit) }))
}

// concentrates reports whether the spread of the trials on the upper rungs falls about as that of a mean does, or faster.
func (s series) concentrates(samples [][]float64) bool {
	spread := s
	spread.y = make([]float64, len(s.y))
	for rung, se := range s.se {
		spread.y[rung] = math.Log(se * math.Sqrt(float64(len(samples[rung]))))
	}
	_, late := spread.drifts()
	return late.slope < -leastConcentration
}

// nextCorrection bounds what a curve leaves out. Where trials were placed, a top rung that is noisy vouches for nothing.
func (s series) nextCorrection(c *curve) float64 {
	if !s.placed {
		return higherOrders * math.Abs(c.limit-s.y[s.last()])
	}
	least := math.Inf(1)
	for k, x := range s.x {
		least = min(least, max(higherOrders*math.Abs(c.limit-c.at(x)), s.se[k]))
	}
	return least
}

// fit is the weighted regression on size^−order. The low rungs are the worst described, so none counts as more precise
// than the top one, unless trials were placed on it and it has little way left to go.
func (s series) fit(order float64) curve {
	u, weights := make([]float64, len(s.x)), make([]float64, len(s.x))
	total, unit := 0.0, s.se[s.last()]
	for k, x := range s.x {
		floor := unit
		if s.placed {
			floor = min(unit, illDescribed*math.Abs(s.y[k]-s.y[s.last()]))
		}
		u[k], weights[k] = math.Exp(-order*(x-s.x[s.last()])), float.Square(unit/max(s.se[k], floor))
		total += weights[k]
	}
	centre, level, spread, slope := stat.Mean(u, weights), stat.Mean(s.y, weights), 0.0, 0.0
	for k := range u {
		spread, slope = spread+weights[k]*float.Square(u[k]-centre), slope+weights[k]*(u[k]-centre)*(s.y[k]-level)
	}
	slope /= spread
	c := curve{limit: level - slope*centre, excess: slope, order: order, logTop: s.x[s.last()], se: unit * math.Sqrt(1/total+centre*centre/spread)}
	for k := range u {
		c.misfit += weights[k] * float.Square((s.y[k]-level-slope*(u[k]-centre))/unit)
	}
	return c
}

// inLogs returns the logarithms of the rungs over the top one, which are NaN where the sign is another.
func (s series) inLogs() series {
	logs := series{x: s.x, y: make([]float64, len(s.y)), se: make([]float64, len(s.y))}
	for k, y := range s.y {
		logs.y[k], logs.se[k] = math.Log(y/s.y[s.last()]), s.se[k]/math.Abs(y)
	}
	return logs
}

// fallsLikeAPower reports whether the upper rungs head for zero at least as fast as the slowest of the corrections.
func (s series) fallsLikeAPower() bool {
	_, late := s.inLogs().drifts()
	return late.slope+late.se < -correctionOrders[0]
}

// stillFallingWithin returns the largest constant, up to most, with which a series that falls like a power would
// still seem to. The constant has the sign of the series, and so flattens it.
func (s series) stillFallingWithin(most float64) float64 {
	const steps = 256
	hides := func(step int) bool {
		moved := s
		moved.y = slices.Clone(s.y)
		floats.AddConst(math.Copysign(most*float64(step)/steps, s.y[s.last()]), moved.y)
		return moved.fallsLikeAPower()
	}
	step := steps
	for step > 1 && !hides(step-1) {
		step--
	}
	return most * float64(step) / steps
}

// growsLikeAPower reports whether the exponent of the rungs is clear of 0 and does not fall, as it would toward a hump.
func (s series) growsLikeAPower() bool {
	early, late := s.inLogs().drifts()
	noise := hiddenTurn * math.Hypot(early.se, late.se)
	fall := max(early.slope-late.slope-noise, 0)
	return late.slope-furtherFalls*fall > leastPower && late.slope+noise > steadyPower*early.slope
}

// admittingZero extends a narrow interval to zero if the series falls like a power. Two powers can pass for a power
// and a constant, so a constant that is less than half of what is left is not believed.
func (s series) admittingZero(narrow interval) interval {
	if top := math.Abs(s.y[s.last()]); s.fallsLikeAPower() && narrow.widened(top/2).contains(0) {
		// Another constant c would pass as well, while c − halfWidth ≤ (top + c)/2 and the sum still falls like a power.
		narrow = interval{low: min(narrow.low, 0), high: max(narrow.high, 0), blind: s.stillFallingWithin(top + 2*narrow.halfWidth())}
	}
	return narrow
}
