package constant

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// An outlook is where a need is seen to go.
type outlook int

const (
	settled outlook = iota
	// rising is neither seen to end nor to go on.
	rising
	likeALogarithm
	likeAPower
)

// A trend is that of the top of a ladder.
type trend struct {
	outlook outlook
	// exponent is that of the size, and order that of its logarithm. accelerates says that the exponent keeps rising.
	exponent, exponentError, order float64
	accelerates                    bool
	// steady says that it rises like a power, if not yet for long enough.
	steady bool
	// blurred says that it is rising only as far as its noise lets one see.
	blurred bool
	// resolution is the least further exponent with which it would not be settled.
	resolution float64
}

// A stretch lies between two rungs. Its slope is in logarithms, and its gain that of the need in the logarithm of the size.
type stretch struct{ middle, slope, error, gain float64 }

// trendOf leaves out the last rungs while they are too noisy to tell anything, as long as they bear out what the others show.
func trendOf(rungs []*measurement) trend {
	whole := trendOfAll(rungs)
	for t, end := whole, len(rungs); ; t = trendOfAll(rungs[:end]) {
		if !t.blurred && bearsOut(rungs[max(end-1, 0):], t) {
			return t
		}
		if end--; !t.blurred || end < leastRungs || rungs[end].Samples == 0 {
			whole.outlook = rising
			return whole
		}
	}
}

// bearsOut reports whether the rungs after the first do not speak against a trend.
func bearsOut(rungs []*measurement, t trend) bool {
	for i := 1; i < len(rungs); i++ {
		off := math.Log(rungs[i].Value/rungs[0].Value) - t.exponent*math.Log(rungs[i].size/rungs[0].size)
		if allowed := clearErrors * math.Hypot(rungs[i].error(), rungs[0].error()); t.outlook == settled && off > allowed || t.outlook > rising && off < -allowed {
			return false
		}
	}
	return true
}

func trendOfAll(rungs []*measurement) (t trend) {
	// Any constant does from the last zero on, or did up to there.
	for i, m := range slices.Backward(rungs) {
		if m.Value == 0 {
			rungs = rungs[i+1:]
			break
		}
	}
	if len(rungs) < 2 {
		return trend{resolution: math.Inf(1)}
	}
	top := rungs[len(rungs)-1]
	from := 0
	for from+4 < len(rungs) && rungs[from+1].size <= min(top.size/(1.5*leastSpan), math.Sqrt(top.size)) {
		from++
	}
	rungs = rungs[from:]
	scatter := scatterOf(rungs)
	between := func(a, b *measurement) stretch {
		width := math.Log(b.size / a.size)
		return stretch{math.Log(a.size*b.size) / 2, math.Log(b.Value/a.Value) / width, math.Hypot(max(a.error(), scatter), max(b.error(), scatter)) / width, (b.Value - a.Value) / width}
	}
	if len(rungs) < 4 {
		last := between(rungs[0], top)
		t = trend{exponent: last.slope, exponentError: last.error, resolution: math.Inf(1)}
		if last.slope > 2*last.error+stillGain || last.slope+2*last.error > steadyExponent {
			t.outlook = rising
		}
		return t
	}
	knots := thirds(rungs)
	first, second, last := between(knots[0], knots[1]), between(knots[1], knots[2]), between(knots[2], knots[3])
	upper := between(knots[1], top)
	t = trend{exponent: upper.slope, exponentError: upper.error + math.Abs(last.slope-second.slope)/2, accelerates: last.slope > 2*first.slope && last.slope > 4}
	t.resolution = max((flatOrder+flatError)/last.middle+2*last.error-last.slope, leastExponent)
	t.steady = isSteady(first, second, last)
	span, closed := top.size/rungs[0].size, top.Samples == 0
	switch {
	case t.steady && (span >= leastSpan || span >= steepSpan && top.Value > steepRise*rungs[0].Value):
		t.outlook = likeAPower
	case closed && risesSmoothly(rungs):
		t.outlook, t.order = ofGains(first, second, last, top.size)
	case !isFlat(second, last, upper):
		t.outlook, t.blurred = rising, !closed && last.error*last.middle > flatError/2 && last.error > sharpSlope*last.slope
	}
	t.steady = t.steady && last.slope > steadyExponent
	return t
}

// thirds returns the rungs that cut a ladder most evenly in three.
func thirds(rungs []*measurement) (knots [4]*measurement) {
	knots[0], knots[3] = rungs[0], rungs[len(rungs)-1]
	for k, at := 1, 0; k <= 2; k++ {
		miss := func(i int) float64 {
			return math.Abs(math.Log(rungs[i].size/knots[0].size) - float64(k)/3*math.Log(knots[3].size/knots[0].size))
		}
		for at++; at+3-k < len(rungs)-1 && miss(at+1) < miss(at); {
			at++
		}
		knots[k] = rungs[at]
	}
	return knots
}

// scatterOf estimates how far the logarithms of the needs lie off a smooth curve, as those of random patterns do.
func scatterOf(rungs []*measurement) float64 {
	var bends, changes []float64
	for i := 2; i < len(rungs); i++ {
		a, b, c := rungs[i-2], rungs[i-1], rungs[i]
		bends = append(bends, math.Log(b.Value/a.Value)-math.Log(c.Value/a.Value)*math.Log(b.size/a.size)/math.Log(c.size/a.size))
		if len(bends) > 1 {
			changes = append(changes, math.Abs(bends[i-2]-bends[i-3]))
		}
	}
	if changes == nil {
		return 0
	}
	const perDeviation = 1.5 // the median of such a change
	return float.Quantile(changes, 0.49) / perDeviation
}

func isSteady(first, second, last stretch) bool {
	clear := func(s stretch) bool { return s.slope-clearErrors*s.error > leastExponent }
	keeps := func(earlier stretch, allowed float64) bool {
		ofLogarithm := 1 - earlier.middle/last.middle
		return last.slope >= earlier.slope*(1-min(allowed, ofLogarithm/2))
	}
	steep := first.slope > 1 && second.slope > first.slope && last.slope > second.slope
	return steep || clear(first) && clear(second) && clear(last) && last.error <= sharpSlope*last.slope &&
		(keeps(first, mostFall) && keeps(second, lastFall) || hasLanded(first, second, last))
}

// hasLanded reports whether a slope fell at small sizes only. If its falls go on shrinking as they have, little more is to come.
func hasLanded(first, second, last stretch) bool {
	earlier, later := first.slope-second.slope, max(second.slope-last.slope, 0)+2*math.Hypot(second.error, last.error)
	return last.slope > landedExponent && later < earlier/2 && later*later/(earlier-later) < toCome*last.slope
}

func risesSmoothly(rungs []*measurement) bool {
	for i := 1; i < len(rungs); i++ {
		if rungs[i].Value <= rungs[i-1].Value*(1+stillGain) {
			return false
		}
	}
	return true
}

// decay is the rate at which the gains die out from one stretch to the next, and the order of the logarithm that would do the same.
func decay(a, b stretch) (rate, order float64) {
	fall := math.Log(a.gain / b.gain)
	return fall / (b.middle - a.middle), 1 - fall/math.Log(b.middle/a.middle)
}

// ofGains tells a sum like Σ 1/k from one like Σ 1/k^1.01, by whether its gains die out at a steady rate.
func ofGains(first, second, last stretch, top float64) (_ outlook, order float64) {
	const leastRate = 1e-4
	earlierRate, earlierOrder := decay(first, second)
	rate, order := decay(second, last)
	switch {
	case order < boundedOrder, top >= logarithmicReach && rate > leastRate && rate > steadyRate*earlierRate && earlierRate > 0:
		return settled, order
	case top >= logarithmicReach && order > leastOrder && order > earlierOrder-orderFall:
		return likeALogarithm, order
	case top < logarithmicReach && (order < 1 && last.slope*last.middle < flatOrder/2 || last.slope < stillSlope):
		return settled, order
	}
	return rising, order
}

// isFlat reports whether a need has stopped rising, or rises more slowly than any logarithm that matters.
func isFlat(second, last, upper stretch) bool {
	// The longer stretch is known better. It speaks for the top unless that is seen to be steeper.
	if last.slope-2*last.error < upper.slope && isLevel(upper) || isLevel(last) {
		return true
	}
	if second.gain <= 0 || last.gain <= 0 {
		return false
	}
	_, order := decay(second, last)
	return order+2*math.Hypot(second.error/second.slope, last.error/last.slope)/math.Log(last.middle/second.middle) < 0
}

func isLevel(s stretch) bool {
	return s.slope+2*s.error <= 0 || (s.slope+2*s.error)*s.middle <= flatOrder+flatError && (s.slope-s.error)*s.middle <= flatOrder
}
