package page

import (
	"cmp"
	"html/template"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A picture is one plot of a claim's evidence. Its texts are prose with mathematics between dollar signs.
type picture struct {
	chart.Panel
	// Quantity labels the vertical axis. The page sets it above the plot, where a formula has room.
	Quantity, Caption string
	// Case has the inputs, if it shows just one, and Number is that of the case in the key.
	Case   view.Inputs
	Number int
}

func (p picture) SVG() (template.HTML, error) { return p.InlineAs(p.Quantity) }

// A gallery is all the plots of a result, with the key to the cases that one of them numbers.
type gallery struct {
	Pictures []picture
	Key      []keyRow
}

// galleryOf draws one case in full and then all the cases side by side, or else the slack of a bound.
func galleryOf(r oracles.Result) (g gallery) {
	if r = inSymbols(r); len(r.Estimates) == 0 {
		return gallery{Pictures: slackHistogram(r)}
	}
	if r.Kind == evidence.KindConstant {
		return gallery{Pictures: neededConstants(r)}
	}
	lead := telling(r)
	g.Pictures = inFull(r, lead)
	cases := sideBySide(r, lead)
	switch {
	case len(cases) == 0, len(cases) == 1 && len(g.Pictures) > 0:
		return g
	case r.Kind == evidence.KindProbability:
		slices.SortStableFunc(cases, func(a, b evidence.Estimate) int { return cmp.Compare(a.Claimed, b.Claimed) })
		g.Pictures = []picture{tails(r, cases)}
	default:
		for i := range g.Pictures {
			g.Pictures[i].Number = 1 + slices.IndexFunc(cases, func(e evidence.Estimate) bool { return sameCase(e, lead) })
		}
		g.Pictures = append(g.Pictures, deviations(r, cases))
	}
	g.Key = key(r, cases)
	return g
}

func sameCase(a, b evidence.Estimate) bool { return a.Inputs.String() == b.Inputs.String() }

// inFull draws the points of a limit in law, and the ladders of the first few parts of one case.
func inFull(r oracles.Result, lead evidence.Estimate) (pictures []picture) {
	const mostParts = 3
	parts := []evidence.Estimate{lead}
	for _, e := range r.Estimates {
		if sameCase(e, lead) && len(parts) < mostParts && !slices.ContainsFunc(parts, func(drawn evidence.Estimate) bool { return drawn.Part == e.Part }) {
			parts = append(parts, e)
		}
	}
	for _, e := range parts {
		if e.Histogram != nil && len(e.Ladder) > 0 && len(e.Histogram.Seen) > 1 {
			pictures = append(pictures, histogram(r, e))
		}
	}
	for _, e := range parts {
		if len(e.Ladder) > 1 && r.Kind == evidence.KindRate {
			pictures = append(pictures, rateFit(r, e))
		} else if len(e.Ladder) > 1 {
			pictures = append(pictures, extrapolation(r, e))
		}
	}
	for i := range pictures {
		pictures[i].Case = brief(lead.Inputs)
	}
	return pictures
}

// telling picks the case to draw in full: the counterexample, or else the one that was resolved least well.
// Of the cases of a bound, it picks the one that comes closest to it.
func telling(r oracles.Result) evidence.Estimate {
	lead := r.Estimates[0]
	if r.Verdict == oracles.Refuted {
		return lead
	}
	for _, e := range r.Estimates {
		preferred := e.Resolution > lead.Resolution
		if r.Relation != oracles.Equal {
			preferred = distance(r, e) < distance(r, lead)
		}
		if e.Part == lead.Part && e.Verdict == r.Verdict && (preferred || lead.Verdict != r.Verdict) {
			lead = e
		}
	}
	return lead
}

// distance says how far a case is from the claim. For a bound on a probability it is a ratio, and infinite if the event was never seen.
func distance(r oracles.Result, e evidence.Estimate) float64 {
	switch {
	case e.Verdict == oracles.Refuted:
		return -1
	case r.Kind != evidence.KindProbability || r.Relation == oracles.Equal:
		return math.Abs(e.Value - e.Claimed)
	case r.Relation == oracles.AtLeast:
		e = complement(e)
	}
	if e.Value == 0 || e.Claimed >= 1 {
		return math.Inf(1)
	}
	return e.Claimed / e.Value
}

// quantity names what an estimate is of. Older reports, and claims in Go, may not say.
func quantity(r oracles.Result, e evidence.Estimate) string {
	name := r.Quantity
	if name == "" && e.Part == "" {
		name = "the quantity of the statement"
		if r.Kind == evidence.KindProbability {
			name = "the probability"
		}
	}
	return view.Joined(": ", name, formula.Literal(e.Part))
}

// brief leaves a case's inputs few digits.
func brief(inputs evidence.Inputs) view.Inputs { return view.InputsTo(inputs, 3) }

func interval(x float64, e evidence.Estimate) chart.Point {
	return chart.Point{X: x, Y: e.Value, Low: e.Low, High: e.High}
}

func level(name string, from, to, y float64) chart.Series {
	return chart.Series{Name: name, Ink: chart.Black, Points: []chart.Point{{X: from, Y: y}, {X: to, Y: y}}}
}

func isInfinite(x float64) bool { return math.IsInf(evidence.Restored(x), 0) }
