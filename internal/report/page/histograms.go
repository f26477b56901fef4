package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// histogram sets the points of one trial against the law that is claimed for them.
func histogram(r oracles.Result, e evidence.Estimate) picture {
	// A bin that holds so many times more than any other is an atom.
	const towering = 4
	h := e.Histogram
	width := (h.High - h.Low) / float64(len(h.Seen))
	seen := chart.Series{Name: "simulated, in one trial", Mark: chart.Steps, Guide: true}
	claimed := chart.Series{Name: "claimed law", Ink: chart.Black, Guide: true}
	heights := slices.Clone(h.Seen)
	for bin, share := range h.Seen {
		left := h.Low + float64(bin)*width
		if seen.Points = append(seen.Points, chart.Point{X: left, Y: 100 * share}); bin < len(h.Claimed) {
			claimed.Points = append(claimed.Points, chart.Point{X: left + width/2, Y: 100 * h.Claimed[bin]})
			heights[bin] = max(share, h.Claimed[bin])
		}
	}
	seen.Points = append(seen.Points, chart.Point{X: h.High})
	caption := "One trial at " + atSize(e, top(e).Size) + ". It is an illustration: the verdict rests on the plots beside it, which take all trials."
	tallest := slices.Index(heights, slices.Max(heights))
	ceiling := heights[tallest]
	if next := slices.Max(slices.Delete(heights, tallest, tallest+1)); ceiling > towering*next && next > 0 && tallest < len(h.Claimed) {
		ceiling = 1.5 * next
		caption += fmt.Sprintf(" The tallest bar runs off the plot: it holds %s%%, and the law gives it %s%%.", decimal(100*h.Seen[tallest], 3), decimal(100*h.Claimed[tallest], 3))
	}
	points := cmp.Or(r.Quantity, "the points")
	return picture{
		Panel: chart.Panel{
			X: chart.Axis{Label: "position, in equal bins", Include: []float64{h.Low, h.High}}, Y: chart.Axis{Include: []float64{0, 100 * ceiling}},
			Series: []chart.Series{seen, claimed},
		},
		Quantity: points + ": share in each bin, %", Caption: caption,
	}
}

func slackHistogram(r oracles.Result) []picture {
	if len(r.Slacks) == 0 || r.Verdict != oracles.Holds {
		return nil
	}
	caption := "Cases toward the left are tight, and would expose a wrong constant. The leftmost bar also counts all tighter ones."
	if r.Slack != nil {
		caption += " The least room found is " + decimal(*r.Slack, 2) + "."
	}
	var bins []chart.Point
	for k, cases := range slices.Backward(r.Slacks) {
		bins = append(bins, chart.Point{X: math.Pow(10, -float64(k+1)), Y: float64(cases)})
	}
	return []picture{{
		Panel: chart.Panel{
			X:      chart.Axis{Label: "room left by the bound, as a fraction of the larger side", Log: true},
			Y:      chart.Axis{Counts: true, Include: []float64{0}},
			Series: []chart.Series{{Mark: chart.Steps, Points: append(bins, chart.Point{X: 1})}},
		},
		Quantity: "number of cases", Caption: caption,
	}}
}
