package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A picture is one plot of a claim's evidence. Its caption is plain text.
type picture struct {
	chart.Panel
	Caption string
}

// pictures returns the plots of a result: one ladder in full, all the cases side by side, or the slack of a bound.
func pictures(r oracles.Result) []picture {
	if len(r.Estimates) == 0 {
		return slackHistogram(r)
	}
	var pictures []picture
	lead := telling(r)
	if len(lead.Ladder) > 1 && r.Kind == evidence.KindRate {
		pictures = []picture{rateFit(lead, r.Relation)}
	} else if len(lead.Ladder) > 1 {
		pictures = []picture{extrapolation(lead)}
	}
	for i := range pictures {
		pictures[i].Caption += caseOf(r, lead)
		pictures[i].X.Label = symbol(r, lead.Size)
	}
	cases := slices.DeleteFunc(slices.Clone(r.Estimates), func(e evidence.Estimate) bool { return e.Part != lead.Part })
	if decided := slices.DeleteFunc(slices.Clone(cases), func(e evidence.Estimate) bool { return e.Verdict == oracles.Inconclusive }); len(decided) > 0 {
		cases = decided
	}
	switch {
	case r.Kind == evidence.KindProbability:
		return append(pictures, tails(cases, r.Relation))
	case len(cases) > 1 || len(pictures) == 0:
		return append(pictures, deviations(r, cases))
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
			preferred = math.Abs(e.Value-e.Claimed) < math.Abs(lead.Value-lead.Claimed)
		}
		if e.Part == lead.Part && e.Verdict == r.Verdict && (preferred || lead.Verdict != r.Verdict) {
			lead = e
		}
	}
	return lead
}

func interval(x float64, e evidence.Estimate) chart.Point {
	return chart.Point{X: x, Y: e.Value, Low: e.Low, High: e.High}
}

func level(name string, from, to, y float64) chart.Series {
	return chart.Series{Name: name, Ink: chart.Black, Points: []chart.Point{{X: from, Y: y}, {X: to, Y: y}}}
}

func rungs(e evidence.Estimate) chart.Series {
	s := chart.Series{Name: "computed", Mark: chart.Dots}
	for _, rung := range e.Ladder {
		if s.Points = append(s.Points, chart.Measured(float64(rung.Size), rung.Value, rung.Error)); rung.Error > 0 {
			s.Name = "simulated, ± 2 standard errors"
		}
	}
	return s
}

// caseOf names the inputs of an estimate, without any that are too long for a caption.
func caseOf(r oracles.Result, e evidence.Estimate) string {
	const longest = 44
	var short []string
	for _, input := range e.Inputs {
		text := input.Value.String()
		if input.Value.IsNumber() {
			text = decimal(input.Value.Data[0], 3)
		}
		if len(text) <= longest {
			short = append(short, symbol(r, input.Name)+"\u00a0=\u00a0"+text)
		}
	}
	if len(short) == 0 {
		return ""
	}
	return " Case: " + strings.Join(short, ", ") + "."
}

func extrapolation(e evidence.Estimate) picture {
	first, last := float64(e.Ladder[0].Size), float64(e.Ladder[len(e.Ladder)-1].Size)
	infinity := last * math.Pow(last/first, 0.22)
	bridge := chart.Series{Name: "finite-size theory", Ink: chart.Green}
	low, high := min(e.Claimed, e.Value), max(e.Claimed, e.Value)
	for _, rung := range e.Ladder {
		if low, high = min(low, rung.Value), max(high, rung.Value); rung.Bridge != nil {
			bridge.Points = append(bridge.Points, chart.Point{X: float64(rung.Size), Y: *rung.Bridge})
		}
	}
	caption := fmt.Sprintf("The limit lies between %s and %s, and %s is claimed.", decimal(e.Low, 4), decimal(e.High, 4), decimal(e.Claimed, 4))
	if len(bridge.Points) > 0 {
		caption += " The dots are compared with a finite-size theory, and that theory with the limit at far larger sizes."
	}
	// A very wide interval runs off the plot, rather than flatten the ladder.
	shown := []float64{max(e.Low, low-(high-low)/2), min(e.High, high+(high-low)/2)}
	return picture{
		chart.Panel{
			X: chart.Axis{Log: true, Counts: true, Infinity: infinity}, Y: chart.Axis{Label: cmp.Or(e.Part, "value"), Include: shown},
			Series: []chart.Series{
				rungs(e), bridge, level("claimed limit", first, infinity, e.Claimed),
				{Name: "interval for the limit", Mark: chart.Dots, Ink: chart.Vermilion, Points: []chart.Point{interval(infinity, e)}, Guide: true},
			},
		},
		caption,
	}
}

func exponent(x float64) string { return decimal(math.Round(1000*x)/1000, 4) }

func rateFit(e evidence.Estimate, order oracles.Relation) picture {
	measured := rungs(e)
	measured.Points = slices.DeleteFunc(measured.Points, func(p chart.Point) bool { return p.Y == 0 })
	for i, p := range measured.Points {
		if p.Y < 0 {
			measured.Points[i] = chart.Point{X: p.X, Y: -p.Y, Low: -p.High, High: -p.Low}
		}
	}
	if len(measured.Points) < 2 || e.Ladder[len(e.Ladder)-1].Value == 0 {
		panel := chart.Panel{X: chart.Axis{Log: true, Counts: true}, Y: chart.Axis{Label: "value"}, Series: []chart.Series{rungs(e)}}
		return picture{panel, "The quantity is exactly zero at the largest sizes."}
	}
	// The lines fan out from the largest size toward larger ones, so an upper bound that holds lies above the fit.
	first, anchor := measured.Points[0], measured.Points[len(measured.Points)-1]
	far := anchor.X * math.Sqrt(anchor.X/first.X)
	at := func(x, slope float64) float64 { return anchor.Y * math.Pow(x/anchor.X, slope) }
	line := func(from, slope float64) []chart.Point {
		return chart.Curve([]float64{from, far}, func(x float64) float64 { return at(x, slope) })
	}
	claimed := "claimed slope " + strings.TrimPrefix(string(order)+" ", "= ") + exponent(e.Claimed)
	panel := chart.Panel{
		X:      chart.Axis{Log: true, Counts: true},
		Y:      chart.Axis{Label: "absolute value", Log: true, Include: []float64{at(far, e.Value), at(far, 0.2), at(far, -0.2)}},
		Series: []chart.Series{measured, {Name: claimed, Ink: chart.Black, Points: line(anchor.X, e.Claimed)}},
	}
	if e.Low == e.High {
		return picture{panel, "No exponent was fitted: " + e.Method + "."}
	}
	wedge := []chart.Point{{X: anchor.X, Low: anchor.Y, High: anchor.Y}, {X: far, Low: at(far, e.Low), High: at(far, e.High)}}
	panel.Series = slices.Insert(panel.Series, 1,
		chart.Series{Name: "slopes that fit", Mark: chart.Band, Points: wedge, Guide: true},
		chart.Series{Name: "fitted slope " + exponent(e.Value), Points: line(first.X, e.Value), Guide: true})
	return picture{panel, fmt.Sprintf("The exponent lies between %s and %s, with any other factor of the claimed order divided out.", exponent(e.Low), exponent(e.High))}
}

func claimName(relation oracles.Relation) string {
	return cmp.Or(map[oracles.Relation]string{oracles.AtMost: "claimed upper bound", oracles.AtLeast: "claimed lower bound"}[relation], "claimed value")
}

// byVerdict draws the refuting cases apart from the others.
func byVerdict(name string, cases []evidence.Estimate, point func(x float64, e evidence.Estimate) chart.Point) []chart.Series {
	series := []chart.Series{{Name: name, Mark: chart.Dots}, {Name: "violates the claim", Mark: chart.Dots, Ink: chart.Vermilion}}
	for i, e := range cases {
		s := &series[0]
		if e.Verdict == oracles.Refuted {
			s = &series[1]
		}
		s.Points = append(s.Points, point(float64(i+1), e))
	}
	return series
}

func deviations(r oracles.Result, cases []evidence.Estimate) picture {
	label := "estimate − claimed value"
	relative := r.Kind != evidence.KindRate && !slices.ContainsFunc(cases, func(e evidence.Estimate) bool { return e.Claimed == 0 || e.ResolutionUnit == evidence.Absolute })
	if relative {
		label = "distance from the claim, %"
	} else if r.Kind == evidence.KindRate {
		label = "fitted − claimed exponent"
	}
	series := byVerdict("one case, with its interval", cases, func(x float64, e evidence.Estimate) chart.Point {
		unit := 1.0
		if relative {
			unit = math.Abs(e.Claimed) / 100
		}
		return chart.Point{X: x, Y: (e.Value - e.Claimed) / unit, Low: (e.Low - e.Claimed) / unit, High: (e.High - e.Claimed) / unit}
	})
	demand := map[oracles.Relation]string{oracles.AtMost: "lies wholly above", oracles.AtLeast: "lies wholly below"}[r.Relation]
	return picture{
		chart.Panel{
			X: chart.Axis{Label: "case", Counts: true}, Y: chart.Axis{Label: label},
			Series: append(series, level(claimName(r.Relation), 0.5, float64(len(cases))+0.5, 0)),
		},
		"The cases that come closest to a violation. An interval that " + cmp.Or(demand, "misses") + " the line refutes the claim.",
	}
}

func tails(cases []evidence.Estimate, relation oracles.Relation) picture {
	slices.SortStableFunc(cases, func(a, b evidence.Estimate) int { return cmp.Compare(a.Claimed, b.Claimed) })
	bound, never := chart.Series{Name: claimName(relation), Ink: chart.Black}, chart.Series{Name: "never seen: upper limit", Mark: chart.Dots, Ink: chart.Green}
	series := byVerdict("observed, with its interval", cases, func(x float64, e evidence.Estimate) chart.Point {
		// The lower limit after one or two hits is tiny, and runs off the plot rather than stretch it.
		if e.Low < e.Value/100 {
			e.Low = 0
		}
		return interval(x, e)
	})
	for i, e := range cases {
		x := float64(i + 1)
		bound.Points = append(bound.Points, chart.Point{X: x - 0.5, Y: e.Claimed}, chart.Point{X: x + 0.5, Y: e.Claimed})
		if e.Value == 0 {
			never.Points = append(never.Points, chart.Point{X: x, Y: e.High})
		}
	}
	// A bound far below anything that sampling can see would flatten the rest.
	bound.Guide = cases[0].Claimed < 1e-12
	return picture{
		chart.Panel{
			X:      chart.Axis{Label: "case, by claimed probability", Counts: true, Include: []float64{0.5, float64(len(cases)) + 0.5}},
			Y:      chart.Axis{Label: "probability", Log: cases[0].Claimed < 0.1, Include: []float64{cases[len(cases)-1].Claimed}},
			Series: append(series, never, bound),
		},
		"The frequency of the event against the claim, with exact binomial intervals, in the cases that come closest to a violation.",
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
		chart.Panel{
			X:      chart.Axis{Label: "room left by the bound, as a fraction of the larger side", Log: true},
			Y:      chart.Axis{Label: "cases", Counts: true, Include: []float64{0}},
			Series: []chart.Series{{Mark: chart.Steps, Points: append(bins, chart.Point{X: 1})}},
		},
		caption,
	}}
}
