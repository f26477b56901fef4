package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// The wide intervals of extrapolate.go allow for every slow drift. These take the corrections to be what they seem to be.

// fitted returns the limits L of all the curves L + a·size^−p that fit the upper rungs about as well as the best.
// It reports false if the rungs are too few.
func (s series) fitted() (i interval, fits bool) {
	t := s.critical(narrowLevel)
	for first := 0; first+leastFitted <= len(s.x); first++ {
		upper := s.span(first, len(s.x))
		var limits, errors, misfits []float64
		for _, order := range correctionOrders {
			limit, se, misfit := upper.fit(order)
			limits, errors, misfits = append(limits, limit), append(errors, se), append(misfits, misfit)
		}
		best, spare := slices.Min(misfits), float64(len(upper.x)-3)
		scatter := 1.0
		if best > spare+misfitDeviations*math.Sqrt(2*spare) {
			if len(upper.x) > leastFitted {
				continue
			}
			// Not even the top rungs fit, so they scatter by more than their errors say.
			scatter = best / spare
		}
		i = interval{value: limits[slices.Index(misfits, best)], low: math.Inf(1), high: math.Inf(-1)}
		for k, limit := range limits {
			if room := t*t*scatter - (misfits[k] - best); room > 0 {
				reach := math.Sqrt(room)*errors[k] + higherOrders*math.Abs(limit-s.y[s.last()])
				i.low, i.high = min(i.low, limit-reach), max(i.high, limit+reach)
			}
		}
		return i, true
	}
	return i, false
}

// fit is the weighted regression on size^−order, with its χ². No rung counts as more precise than the top one,
// since the low ones are the worst described.
func (s series) fit(order float64) (limit, se, misfit float64) {
	u, weights := make([]float64, len(s.x)), make([]float64, len(s.x))
	total, unit := 0.0, s.se[s.last()]
	for k, x := range s.x {
		u[k], weights[k] = math.Exp(-order*(x-s.x[s.last()])), float.Square(unit/max(s.se[k], unit))
		total += weights[k]
	}
	centre, level, spread, slope := stat.Mean(u, weights), stat.Mean(s.y, weights), 0.0, 0.0
	for k := range u {
		spread, slope = spread+weights[k]*float.Square(u[k]-centre), slope+weights[k]*(u[k]-centre)*(s.y[k]-level)
	}
	slope /= spread
	for k := range u {
		misfit += weights[k] * float.Square((s.y[k]-level-slope*(u[k]-centre))/unit)
	}
	return level - slope*centre, unit * math.Sqrt(1/total+centre*centre/spread), misfit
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
