package stat

import (
	"math/rand/v2"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// A histogram travels behind the trials of the last task, as its two ends, its shares of the points and those of the law.
// It is for the reader, and no verdict rests on it.
const (
	histogramBins   = 40
	histogramLength = 2 + 2*histogramBins
)

// histogram counts the points of one trial, without the farthest hundredth on either side. The law's cdf may be nil.
func histogram(points []float64, cdf func(float64) float64) []float64 {
	packed := make([]float64, histogramLength)
	if len(points) == 0 {
		return packed
	}
	sorted := slices.Sorted(slices.Values(points))
	low, high := sorted[len(sorted)/100], sorted[len(sorted)-1-len(sorted)/100]
	// With a margin of 2.5 bins, an atom at either end lies in the middle of one.
	const margin = 2.5
	width := (high - low) / (histogramBins - 2*margin)
	if width == 0 {
		width = 1.0 / histogramBins
	}
	edge := func(bin int) float64 { return low + (float64(bin)-margin)*width }
	packed[0], packed[1] = edge(0), edge(histogramBins)
	for bin := range histogramBins {
		from, _ := slices.BinarySearch(sorted, edge(bin))
		to, _ := slices.BinarySearch(sorted, edge(bin+1))
		if packed[2+bin] = float64(to-from) / float64(len(sorted)); cdf != nil {
			packed[2+histogramBins+bin] = cdf(edge(bin+1)) - cdf(edge(bin))
		}
	}
	if !float.AllFinite(packed) {
		clear(packed)
	}
	return packed
}

func (e *limitExperiment) perform(task int, rng *rand.Rand) []float64 {
	if e.cloud == nil || task < len(e.steps)-1 {
		return e.ladderWork.perform(task, rng)
	}
	var points []float64
	watched := e.ladderWork
	watched.trial = func(size int, rng *rand.Rand) []float64 {
		points = e.cloud.Sample(size, rng)
		return e.cloud.Values(points)
	}
	data := watched.perform(task, rng)
	return append(data, histogram(points, e.cloud.CDF)...)
}

// withoutHistogram parts the trials from the histogram, which is nil if there is none.
func (e *limitExperiment) withoutHistogram(data [][]float64) ([][]float64, *evidence.Histogram) {
	if e.cloud == nil {
		return data, nil
	}
	data = slices.Clone(data)
	last := data[len(data)-1]
	packed := last[len(last)-histogramLength:]
	data[len(data)-1] = last[:len(last)-histogramLength]
	if packed[0] == packed[1] {
		return data, nil
	}
	h := &evidence.Histogram{Low: packed[0], High: packed[1], Seen: packed[2:][:histogramBins]}
	if e.cloud.CDF != nil {
		h.Claimed = packed[2+histogramBins:]
	}
	return data, h
}
