package stat

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// A series is a quantity along a ladder, against the logarithm of the size.
type series struct {
	x, y, se []float64
	// freedom is that of the standard errors. It is 0 for a quantity with no randomness.
	freedom float64
	// accuracy is the relative error of a quantity with no randomness, where that is more than rounding.
	accuracy float64
	// hasLogs says that its formula has logarithms of the size.
	hasLogs bool
	// placed says that trials were added where they narrow the interval most.
	placed bool
	// regular says that nothing suggests a correction slower than size^−usualOrder.
	regular bool
}

func (s series) isExact() bool { return s.freedom == 0 }

func (s series) last() int { return len(s.x) - 1 }

// span returns the rungs from first up to, not including, end.
func (s series) span(first, end int) series {
	s.x, s.y, s.se = s.x[first:end], s.y[first:end], s.se[first:end]
	return s
}

// halves share a rung or two, so that each has at least three where there are five.
func (s series) halves() (lower, upper series) {
	count := max((len(s.x)+1)/2, min(3, len(s.x)-1))
	return s.span(0, count), s.span(len(s.x)-count, len(s.x))
}

// newSeries takes the centre of each rung's samples: the mean, or for convergence in probability,
// where the mean need not exist, a trimmed mean.
func newSeries(sizes []int, samples [][]float64, inMean bool) series {
	var s series
	var deviations, counts []float64
	varies := false
	for rung, values := range samples {
		centre, deviation := values[0], 0.0
		if slices.Min(values) != slices.Max(values) {
			varies = true
			if centre, deviation = stat.MeanStdDev(values, nil); !inMean {
				centre, deviation = trimmed(values)
			}
		}
		s.x, s.y = append(s.x, math.Log(float64(sizes[rung]))), append(s.y, centre)
		deviations, counts = append(deviations, deviation), append(counts, float64(len(values)))
	}
	s.se = make([]float64, len(s.x))
	if !varies {
		return s
	}
	all := slices.Concat(samples...)
	smoothed := smoothDeviations(s.x, deviations, counts)
	for rung, deviation := range deviations {
		if deviation == 0 {
			// Samples that agree may still hide a rare other value.
			deviation = (slices.Max(all) - slices.Min(all)) / math.Sqrt(counts[rung])
		}
		s.se[rung] = max(deviation, smoothed[rung]) / math.Sqrt(counts[rung])
	}
	if s.zigzags() {
		// The rungs have an error of their own, such as that of rounding a size, which is as large as their steps.
		_, upper := s.halves()
		for rung := range s.se {
			s.se[rung] = max(s.se[rung], upper.extent()/zigzagShare)
		}
	}
	s.freedom = min(borrowedFreedom*counts[s.last()], floats.Sum(counts)/2)
	return s
}

// zigzags reports whether the rungs change their direction more than once, by far more than their noise.
func (s series) zigzags() bool {
	turns, direction := 0, 0.0
	for k := range s.last() {
		if step := s.y[k+1] - s.y[k]; math.Abs(step) > beyondNoise*math.Hypot(s.se[k], s.se[k+1]) {
			if step*direction < 0 {
				turns++
			}
			direction = step
		}
	}
	return turns > 1
}

// trimmed returns the mean without the outermost values, and the deviation that gives its standard error.
func trimmed(values []float64) (centre, deviation float64) {
	sorted := slices.Sorted(slices.Values(values))
	n, cut := len(sorted), len(sorted)/trimmedShare
	centre = stat.Mean(sorted[cut:n-cut], nil)
	for i := range cut {
		sorted[i], sorted[n-1-i] = sorted[cut], sorted[n-1-cut]
	}
	return centre, stat.StdDev(sorted, nil) * float64(n) / float64(n-2*cut)
}

// smoothDeviations fits a power of the size to the deviations, since a few trials alone often understate theirs.
func smoothDeviations(x, deviations, counts []float64) []float64 {
	var at, logs, weights []float64
	for rung, deviation := range deviations {
		if deviation > 0 {
			at, logs, weights = append(at, x[rung]), append(logs, math.Log(deviation)), append(weights, min(counts[rung], 4*minTrials))
		}
	}
	smoothed := make([]float64, len(x))
	if len(at) < 2 {
		return smoothed
	}
	intercept, slope := stat.LinearRegression(at, logs, weights, false)
	for rung := range smoothed {
		smoothed[rung] = math.Exp(intercept + slope*x[rung])
	}
	return smoothed
}

// critical is the number of standard errors that is exceeded with probability level.
func (s series) critical(level float64) float64 { return studentQuantile(level, s.freedom) }

// A drift is a slope with its standard error, at a log size.
type drift struct{ slope, se, at float64 }

// drift fits a line. The weights are equal, so that the slope belongs to the middle of the rungs whatever their precision.
func (s series) drift() drift {
	centre := stat.Mean(s.x, nil)
	var products, squares, variance float64
	for i, x := range s.x {
		products += (x - centre) * (s.y[i] - s.y[0])
		squares += float.Square(x - centre)
		variance += float.Square((x - centre) * s.se[i])
	}
	return drift{products / squares, math.Sqrt(variance) / squares, centre}
}

// drifts are those of the lower and the upper half.
func (s series) drifts() (early, late drift) {
	lower, upper := s.halves()
	return lower.drift(), upper.drift()
}

// least and most bound the size of the slope, at t standard errors.
func (d drift) least(t float64) float64 { return math.Abs(d.slope) - t*d.se }
func (d drift) most(t float64) float64  { return math.Abs(d.slope) + t*d.se }

// intercept fits a polynomial in size^−order by weighted least squares, and returns its value at infinite size.
func (s series) intercept(order float64, degree int) (value, se float64) {
	design := mat.NewDense(len(s.x), degree+1, nil)
	// The low rungs are the most precise and the worst fitted, so none counts for more than the top one.
	weights := mat.NewDiagDense(len(s.x), nil)
	for i, x := range s.x {
		weights.SetDiag(i, s.se[s.last()]/max(s.se[i], s.se[s.last()]))
		for k := range degree + 1 {
			design.Set(i, k, weights.At(i, i)*math.Exp(-order*float64(k)*(x-s.x[0])))
		}
	}
	var influence mat.Dense
	if err := influence.Solve(design, weights); err != nil {
		panic(err)
	}
	row := influence.RawRowView(0)
	return floats.Dot(row, s.y), floats.Norm(floats.MulTo(make([]float64, len(row)), row, s.se), 2)
}

func (s series) rungs(sizes []int, samples [][]float64) []evidence.Rung {
	rungs := make([]evidence.Rung, len(sizes))
	for i, size := range sizes {
		rungs[i] = evidence.Rung{Size: size, Value: s.y[i], Error: s.se[i], Trials: len(samples[i])}
	}
	return rungs
}
