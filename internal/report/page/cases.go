package page

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// mostCases is how many a plot and its key have room for.
const mostCases = 12

// sideBySide picks the cases to compare, in the order drawn: the lead, and others of its part that say something.
func sideBySide(r oracles.Result, lead evidence.Estimate) (cases []evidence.Estimate) {
	for _, e := range r.Estimates {
		if e.Part == lead.Part && !isInfinite(e.Claimed) && !slices.ContainsFunc(cases, func(taken evidence.Estimate) bool { return sameCase(taken, e) }) {
			cases = append(cases, e)
		}
	}
	prefer := func(wanted func(evidence.Estimate) bool) {
		if kept := slices.DeleteFunc(slices.Clone(cases), func(e evidence.Estimate) bool { return !wanted(e) }); len(kept) > 0 {
			cases = kept
		}
	}
	prefer(func(e evidence.Estimate) bool {
		return e.Verdict != oracles.Inconclusive || r.Verdict == oracles.Inconclusive
	})
	prefer(func(e evidence.Estimate) bool { return !math.IsInf(distance(r, e), 1) || e.Verdict != oracles.Holds })
	if len(cases) > mostCases {
		rank := func(e evidence.Estimate) float64 {
			switch {
			case sameCase(e, lead):
				return -2
			case r.Relation == oracles.Equal && e.Verdict != oracles.Refuted:
				return 1 / (1 + distance(r, e)/(e.High-e.Low+math.SmallestNonzeroFloat64))
			}
			return distance(r, e)
		}
		nearest := slices.SortedStableFunc(slices.Values(cases), func(a, b evidence.Estimate) int { return cmp.Compare(rank(a), rank(b)) })[:mostCases]
		prefer(func(e evidence.Estimate) bool {
			return slices.ContainsFunc(nearest, func(near evidence.Estimate) bool { return sameCase(near, e) })
		})
	}
	return cases
}

// A keyRow gives the inputs and the numbers of one case.
type keyRow struct {
	Inputs  view.Inputs
	Finding string
}

func key(r oracles.Result, cases []evidence.Estimate) []keyRow {
	noun := cmp.Or(map[evidence.Kind]string{evidence.KindLimit: "limit", evidence.KindRate: "exponent", evidence.KindProbability: "probability"}[r.Kind], "mean")
	rows := make([]keyRow, len(cases))
	for i, e := range cases {
		finding := noun + " " + between(e.Low, e.High) + ", claimed " + decimal(e.Claimed, apart(e))
		if r.Kind == evidence.KindLimit && len(e.Ladder) > 0 {
			finding = "reached " + decimal(top(e).Value, 4) + " at " + atSize(e, top(e).Size) + "; " + finding
		}
		if e.Scale != 0 && e.Scale != 1 {
			finding += " (typical size " + decimal(e.Scale, 3) + ")"
		}
		if e.Verdict != oracles.Holds {
			finding += ": " + string(e.Verdict)
		}
		rows[i] = keyRow{brief(e.Inputs), finding}
	}
	return rows
}

func claimName(relation oracles.Relation) string {
	return cmp.Or(map[oracles.Relation]string{oracles.AtMost: "claimed upper bound", oracles.AtLeast: "claimed lower bound"}[relation], "claimed value")
}

func caseAxis(count int) chart.Axis {
	return chart.Axis{Label: "case, as numbered in the key", Counts: true, Include: []float64{0.5, float64(count) + 0.5}}
}

// among says which cases a plot has.
func among(r oracles.Result, count int) string {
	if count < r.Cases {
		return fmt.Sprintf("%d of the %s cases. ", count, grouped(r.Cases))
	}
	return ""
}

// byVerdict draws the refuting cases apart from the others.
func byVerdict(usual chart.Series, cases []evidence.Estimate, point func(x float64, e evidence.Estimate) chart.Point) []chart.Series {
	usual.Mark = chart.Dots
	series := []chart.Series{usual, {Name: "violates the claim", Mark: chart.Dots, Ink: chart.Vermilion}}
	for i, e := range cases {
		s := &series[0]
		if e.Verdict == oracles.Refuted {
			s = &series[1]
		}
		s.Points = append(s.Points, point(float64(i+1), e))
	}
	return series
}

// deviations sets each case against its claim. For a limit it also shows where the ladder ended, which may be far away.
func deviations(r oracles.Result, cases []evidence.Estimate) picture {
	relative := r.Kind != evidence.KindRate && !slices.ContainsFunc(cases, func(e evidence.Estimate) bool { return e.Claimed == 0 || e.ResolutionUnit == evidence.Absolute })
	from := func(e evidence.Estimate, y float64) float64 {
		if relative {
			return 100 * (y - e.Claimed) / math.Abs(e.Claimed)
		}
		return y - e.Claimed
	}
	name, estimate := quantity(r, cases[0]), chart.Series{Name: "simulated, with its interval"}
	switch {
	case r.Kind == evidence.KindRate:
		name, estimate.Name = name+": its exponent, less the claimed one", "exponent, with its interval"
	case relative:
		name += ": distance from the claim, %"
	case slices.ContainsFunc(cases, func(e evidence.Estimate) bool { return e.Claimed != 0 }):
		name += ", less the claimed value"
	}
	ended, theory := chart.Series{Name: "computed at the largest size", Mark: chart.Dots}, chart.Series{Name: "finite-size theory there", Mark: chart.Dots, Ink: chart.Green}
	caption := ""
	for i, e := range cases {
		if r.Kind != evidence.KindLimit {
			break
		}
		if estimate = (chart.Series{Name: "limit, with its interval", Ink: chart.Black}); len(e.Ladder) == 0 {
			continue
		}
		x, rung := float64(i+1), top(e)
		ended.Points = append(ended.Points, chart.Point{X: x - 0.24, Y: from(e, rung.Value), Low: from(e, rung.Value-2*rung.Error), High: from(e, rung.Value+2*rung.Error)})
		if caption = "Each limit is extrapolated from growing sizes. "; isSimulated(e) {
			ended.Name = "simulated at the largest size"
		}
		if rung.Bridge != nil {
			theory.Points = append(theory.Points, chart.Point{X: x - 0.06, Y: from(e, *rung.Bridge)})
			caption = "Each limit is that of the finite-size theory, with an interval that allows for its gap to the simulation. "
		}
	}
	aside := 0.12 * float64(min(len(ended.Points), 1))
	series := byVerdict(estimate, cases, func(x float64, e evidence.Estimate) chart.Point {
		return chart.Point{X: x + aside, Y: from(e, e.Value), Low: from(e, e.Low), High: from(e, e.High)}
	})
	demand := map[oracles.Relation]string{oracles.AtMost: "lies wholly above", oracles.AtLeast: "lies wholly below"}[r.Relation]
	return picture{
		Panel: chart.Panel{
			X:      caseAxis(len(cases)),
			Series: slices.Concat([]chart.Series{ended, theory}, series, []chart.Series{level(claimName(r.Relation), 0.5, float64(len(cases))+0.5, 0)}),
		},
		Quantity: name, Caption: among(r, len(cases)) + caption + "An interval that " + cmp.Or(demand, "misses") + " the line refutes the claim.",
	}
}

// complement turns the estimate of a probability into that of the opposite event.
func complement(e evidence.Estimate) evidence.Estimate {
	e.Value, e.Low, e.High, e.Claimed = 1-e.Value, 1-e.High, 1-e.Low, 1-e.Claimed
	return e
}

// tails draws frequencies against their bounds. A lower bound is drawn as an upper one on failing, where its digits show.
func tails(r oracles.Result, cases []evidence.Estimate) picture {
	name, relation, event := quantity(r, cases[0]), r.Relation, "The event"
	if cases = slices.Clone(cases); relation == oracles.AtLeast {
		name, relation, event = "1 − "+name, oracles.AtMost, "A failure"
		for i, e := range cases {
			cases[i] = complement(e)
		}
	}
	bound, never := chart.Series{Name: claimName(relation), Ink: chart.Black}, chart.Series{Name: "never seen: upper limit", Mark: chart.Dots, Ink: chart.Green}
	least, greatest := 1.0, 0.0
	for i, e := range cases {
		x := float64(i + 1)
		bound.Points, least, greatest = append(bound.Points, chart.Point{X: x - 0.5, Y: e.Claimed}, chart.Point{X: x + 0.5, Y: e.Claimed}), min(least, e.Claimed), max(greatest, e.Claimed)
		if e.Value == 0 {
			never.Points = append(never.Points, chart.Point{X: x, Y: e.High})
		}
	}
	series := byVerdict(chart.Series{Name: "observed, with its interval"}, cases, func(x float64, e evidence.Estimate) chart.Point {
		// The lower limit after one or two hits is tiny, and runs off the plot rather than stretch it.
		if e.Low < e.Value/100 {
			e.Low = 0
		}
		return interval(x, e)
	})
	caption := "How often it happened, with the interval that the judge used. An interval that " + map[bool]string{true: "misses", false: "lies wholly above"}[relation == oracles.Equal] + " the line refutes the claim."
	if len(never.Points) == len(cases) {
		series = nil
		caption = event + " never occurred in these cases, so sampling sets only an upper limit. A limit below the line confirms the bound; one above it says nothing either way."
	}
	// A bound far below anything that sampling can see would flatten the rest.
	bound.Guide = least < 1e-12
	return picture{
		Panel:    chart.Panel{X: caseAxis(len(cases)), Y: chart.Axis{Log: least < 0.1, Include: []float64{greatest}}, Series: append(series, never, bound)},
		Quantity: name, Caption: among(r, len(cases)) + caption,
	}
}
