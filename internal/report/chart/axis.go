package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// A scale maps an axis's values to the plot's coordinates, which are their logarithms on a logarithmic axis.
type scale struct {
	Axis
	low, high float64
}

// extreme bounds coordinates, so that no sum or difference of them overflows.
const extreme = 1e100

// at is far below the axis for a value that has no place on it.
func (a Axis) at(value float64) float64 {
	if math.IsNaN(value) {
		return -extreme
	}
	if a.Log {
		return min(max(math.Log10(max(value, 0)), -1000), 1000)
	}
	return min(max(value, -extreme), extreme)
}

func (a Axis) covering(values []float64) scale {
	s := scale{a, math.Inf(1), math.Inf(-1)}
	for _, value := range slices.Concat(values, a.Include) {
		if math.Abs(value) < extreme && (value > 1/extreme || !a.Log) {
			s.low, s.high = min(s.low, a.at(value)), max(s.high, a.at(value))
		}
	}
	if s.low > s.high {
		s.low, s.high = 0, 1
	}
	// A constant gets a range too, and so do values that differ by rounding alone.
	size := max(math.Abs(s.low), math.Abs(s.high))
	padding := (s.high - s.low) / 25
	switch {
	case a.Log && s.high-s.low < 0.1:
		padding = 0.1
	case size < 1/extreme:
		padding = 1
	case s.high-s.low < 1e-6*size:
		padding = size / 100
	}
	if a.Log || s.low != 0 || !slices.Contains(a.Include, 0) {
		s.low -= padding
	}
	s.high += padding
	return s
}

// Ticks returns a few round values.
func (s scale) Ticks(low, high float64) []plot.Tick {
	var last []plot.Tick
	if s.Infinity != 0 {
		last = []plot.Tick{{Value: s.at(s.Infinity), Label: "∞"}}
		high = last[0].Value - (high-low)/9
	}
	var ticks []plot.Tick
	for _, value := range s.roundValues(low, high) {
		ticks = append(ticks, plot.Tick{Value: s.at(value), Label: label(value, s.Log && high-low > 4)})
	}
	return append(ticks, last...)
}

func (s scale) roundValues(low, high float64) []float64 {
	var values []float64
	switch {
	case !s.Log:
		return multiples(low, high, s.Counts)
	case high-low < 0.9:
		return multiples(math.Pow(10, low), math.Pow(10, high), s.Counts)
	case high-low > 3:
		for _, exponent := range multiples(low, high, true) {
			values = append(values, math.Pow(10, exponent))
		}
		return values
	}
	leading := []float64{1, 2, 5}
	if high-low > 2 {
		leading = []float64{1, 3}
	}
	for exponent := math.Floor(low); exponent <= high; exponent++ {
		for _, digit := range leading {
			if at := exponent + math.Log10(digit); low <= at && at <= high {
				values = append(values, digit*math.Pow(10, exponent))
			}
		}
	}
	return values
}

// multiples returns those of a round step that lie between low and high.
func multiples(low, high float64, whole bool) []float64 {
	const mostSteps = 6.5
	decade := math.Pow(10, math.Floor(math.Log10((high-low)/mostSteps)))
	steps := []float64{decade, 2 * decade, 5 * decade}
	step := 10 * decade
	if i := slices.IndexFunc(steps, func(step float64) bool { return high-low <= mostSteps*step }); i >= 0 {
		step = steps[i]
	}
	if whole {
		step = max(step, 1)
	}
	var values []float64
	for k := math.Ceil(low / step); k*step <= high; k++ {
		values = append(values, k*step)
	}
	return values
}

// label writes a tick's value, with a power of ten where that is shorter or asked for.
func label(value float64, asPower bool) string {
	if value == 0 {
		return "0"
	}
	text := strconv.FormatFloat(value, 'g', 9, 64)
	if size := math.Abs(value); size >= 1e5 || size < 0.999e-4 || (asPower && size != 1) {
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', 8, 64), "e")
		power, _ := strconv.Atoi(exponent)
		text = strings.TrimPrefix(strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")+"×10", "1×") + raised + strconv.Itoa(power)
	}
	return strings.ReplaceAll(text, "-", "−")
}
