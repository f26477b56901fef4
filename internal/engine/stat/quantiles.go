package stat

import (
	"math"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat"
)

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

// skewed widens a Student quantile for the mean of n values of that skewness, by the Cornish–Fisher expansion.
func skewed(t float64, values []float64) float64 {
	skewness := stat.Skew(values, nil)
	if math.IsNaN(skewness - skewness) {
		return t
	}
	return t + math.Abs(skewness)*(2*t*t+1)/(6*math.Sqrt(float64(len(values))))
}
