package oracles

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

// An interval is where a mean, a probability, a limit or an exponent lies. It never depends on the claimed
// value, so that a claim which is off by more than the interval's reach is refuted.
type interval struct {
	value, low, high float64
	method           string
	// undecided marks data from which no interval follows.
	undecided bool
}

func around(value, halfWidth float64, method string) interval {
	return interval{value: value, low: value - halfWidth, high: value + halfWidth, method: method}
}

func (i interval) contains(x float64) bool { return i.low <= x && x <= i.high }

func (i interval) halfWidth() float64 { return (i.high - i.low) / 2 }

func (i interval) widened(by float64) interval {
	i.low, i.high = i.low-by, i.high+by
	return i
}

// against sets the interval beside a claimed value. The resolution is the least change of that value which
// would put it outside on a side that the relation forbids, as a fraction of scale.
func (i interval) against(relation Relation, claimed, scale float64, unit ResolutionUnit) finding {
	above, below := i.low-claimed, claimed-i.high
	var excess, reach float64
	switch relation.direction() {
	case 1:
		excess, reach = above, claimed-i.low
	case -1:
		excess, reach = below, i.high-claimed
	default:
		excess, reach = max(above, below), max(claimed-i.low, i.high-claimed)
	}
	f := finding{relation: relation, Estimate: Estimate{
		Value: i.value, Low: i.low, High: i.high, Claimed: claimed, Method: i.method, Verdict: Holds, ResolutionUnit: unit,
	}}
	// The interval may be lopsided, so severity is measured on the side that faces the claim.
	facing := i.value - i.low
	if claimed > i.value {
		facing = i.high - i.value
	}
	f.severity = 1 + excess/max(facing, epsilon*scale, math.SmallestNonzeroFloat64)
	switch {
	case i.undecided:
		f.Verdict, f.severity = Inconclusive, math.Inf(-1)
	case excess > 0:
		f.Verdict = Refuted
	case i.halfWidth() > coarsest*scale || (relation == Equal && reach > coarsest*scale):
		f.Verdict, f.Method = Inconclusive, f.Method+": too coarse"
	default:
		// An interval that only just admits the claim is no sharper for that.
		f.Resolution = max(reach, i.halfWidth(), roundingFloor(scale)) / scale
	}
	return f
}

// againstValue is against with the natural unit: relative, or absolute where the claimed value is lost in the interval.
func (i interval) againstValue(relation Relation, claimed, naturalScale float64, m Mutation) finding {
	scale, unit := math.Abs(claimed), Relative
	if relation != Equal {
		scale = max(scale, math.Abs(i.value))
	}
	if scale == 0 || (naturalScale > 0 && scale < naturalScale && i.halfWidth() > scale/4) {
		scale, unit = naturalScale, Absolute
	}
	if scale == 0 {
		scale = 1
	}
	if m.Unit == unit {
		claimed = m.move(relation, claimed, scale)
	}
	return i.against(relation, claimed, scale, unit)
}

// bisect returns the point from lo to hi at which an increasing function crosses zero.
// gonum's own quantiles of the beta and Student laws are far off in the tails that matter here.
func bisect(lo, hi float64, increasing func(float64) float64) float64 {
	for range 60 {
		if middle := (lo + hi) / 2; increasing(middle) < 0 {
			lo = middle
		} else {
			hi = middle
		}
	}
	return (lo + hi) / 2
}

// studentQuantile returns t such that |T| > t with probability level.
func studentQuantile(level, freedom float64) float64 {
	return math.Exp(bisect(-10, 25, func(logT float64) float64 {
		return level - mathext.RegIncBeta(freedom/2, 0.5, freedom/(freedom+math.Exp(2*logT)))
	}))
}

// clopperPearson is the exact binomial interval, with level/2 on each side.
func clopperPearson(hits, samples, level float64) interval {
	lower := func(hits float64) float64 {
		if hits == 0 {
			return 0
		}
		return math.Exp(bisect(-80, 0, func(logP float64) float64 {
			return mathext.RegIncBeta(hits, samples-hits+1, math.Exp(logP)) - level/2
		}))
	}
	return interval{value: hits / samples, low: lower(hits), high: 1 - lower(samples-hits), method: "exact binomial bounds"}
}

func quantile(xs []float64, p float64) float64 {
	sorted := slices.Sorted(slices.Values(xs))
	return sorted[min(int(p*float64(len(sorted))), len(sorted)-1)]
}

func square(x float64) float64 { return x * x }

func median(xs []float64) float64 { return quantile(xs, 0.5) }

func upperQuartile(xs []float64) float64 { return quantile(xs, 0.75) }

// skewed widens a Student quantile for the mean of n values of that skewness, by the Cornish–Fisher expansion.
func skewed(t float64, values []float64) float64 {
	skewness := stat.Skew(values, nil)
	if math.IsNaN(skewness - skewness) {
		return t
	}
	return t + math.Abs(skewness)*(2*t*t+1)/(6*math.Sqrt(float64(len(values))))
}
