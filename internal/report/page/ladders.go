package page

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func isSimulated(e evidence.Estimate) bool {
	return slices.ContainsFunc(e.Ladder, func(rung evidence.Rung) bool { return rung.Trials > 1 })
}

func rungs(e evidence.Estimate) chart.Series {
	s := chart.Series{Name: "computed", Mark: chart.Dots}
	if isSimulated(e) {
		s.Name = "simulated, ± 2 standard errors"
	}
	for _, rung := range e.Ladder {
		s.Points = append(s.Points, chart.Measured(float64(rung.Size), rung.Value, rung.Error))
	}
	return s
}

func sizeAxis(e evidence.Estimate) chart.Axis {
	return chart.Axis{Label: formula.Plain(e.Size), Log: true, Counts: true}
}

func top(e evidence.Estimate) evidence.Rung { return e.Ladder[len(e.Ladder)-1] }

// atSize writes "d = 29".
func atSize(e evidence.Estimate, size int) string { return e.Size + "\u00a0=\u00a0" + grouped(size) }

func extrapolation(r oracles.Result, e evidence.Estimate) picture {
	theory := chart.Series{Name: "finite-size theory", Ink: chart.Green}
	for _, rung := range e.Ladder {
		if rung.Bridge != nil {
			theory.Points = append(theory.Points, chart.Point{X: float64(rung.Size), Y: *rung.Bridge})
		}
	}
	first, last := float64(e.Ladder[0].Size), float64(top(e).Size)
	for _, span := range e.Onward {
		theory.Points, last = append(theory.Points, chart.Point{X: float64(span.Size), Y: span.Bridge}), float64(span.Size)
	}
	x := sizeAxis(e)
	x.Infinity = last * math.Pow(last/first, 0.22)
	measured, low, high := rungs(e), e.Value, e.Value
	if isInfinite(e.Value) {
		low, high = top(e).Value, top(e).Value
	}
	for _, p := range measured.Points {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	series := []chart.Series{measured, theory}
	if !isInfinite(e.Claimed) {
		low, high, series = min(low, e.Claimed), max(high, e.Claimed), append(series, level("claimed limit", first, x.Infinity, e.Claimed))
	}
	// A very wide interval runs off the plot, rather than flatten the ladder.
	y := chart.Axis{Include: []float64{max(e.Low, low-(high-low)/2), min(e.High, high+(high-low)/2)}}
	series = append(series, chart.Series{Name: "interval for the limit", Mark: chart.Dots, Ink: chart.Vermilion, Points: []chart.Point{interval(x.Infinity, e)}, Guide: true})
	name := quantity(r, e)
	if c := r.Counterexample; c != nil && strings.HasPrefix(c.Note, "the spread") && e.Verdict == oracles.Refuted {
		name += ": " + c.Note
	}
	return picture{Panel: chart.Panel{X: x, Y: y, Series: series}, Quantity: name, Caption: wayToTheLimit(e)}
}

// wayToTheLimit says how far the ladder got, and what covers the rest.
func wayToTheLimit(e evidence.Estimate) string {
	way := "The simulation ends at "
	if !isSimulated(e) {
		way = "The computation ends at "
	}
	way += atSize(e, top(e).Size) + " with " + decimal(top(e).Value, 4)
	if gap := 100 * (top(e).Value - e.Claimed) / math.Abs(e.Claimed); math.Abs(gap) >= 1 && math.Abs(gap) < 1000 && !isInfinite(e.Claimed) {
		way += fmt.Sprintf(", %.0f%% %s the claim", math.Abs(gap), map[bool]string{true: "above", false: "below"}[gap > 0])
	}
	switch {
	case len(e.Onward) > 0:
		way += ". It is held against a finite-size theory, which is then followed to " + atSize(e, e.Onward[len(e.Onward)-1].Size)
	case top(e).Bridge != nil:
		way += ". It is held against a finite-size theory, which is then followed to far larger sizes that this report did not keep"
	default:
		way += ", and is extrapolated from there"
	}
	found := "That puts the limit " + between(e.Low, e.High)
	return way + ". " + found + "; the claim is " + decimal(e.Claimed, apart(e)) + "."
}

func exponent(x float64) string { return decimal(math.Round(1000*x)/1000, 4) }

// magnitudes are the rungs on a logarithmic axis.
func magnitudes(e evidence.Estimate) chart.Series {
	measured := rungs(e)
	measured.Points = slices.DeleteFunc(measured.Points, func(p chart.Point) bool { return p.Y == 0 })
	for i, p := range measured.Points {
		if p.Y < 0 {
			measured.Points[i] = chart.Point{X: p.X, Y: -p.Y, Low: -p.High, High: -p.Low}
		}
	}
	return measured
}

func rateFit(r oracles.Result, e evidence.Estimate) picture {
	p, measured := picture{Quantity: quantity(r, e)}, magnitudes(e)
	if p.X = sizeAxis(e); len(measured.Points) < 2 || top(e).Value == 0 {
		p.Series, p.Caption = []chart.Series{rungs(e)}, "The quantity is exactly zero at the largest sizes."
		return p
	}
	if slices.ContainsFunc(e.Ladder, func(rung evidence.Rung) bool { return rung.Value < 0 }) {
		p.Quantity += ", in absolute value"
	}
	// The lines fan out from the largest size toward larger ones, so an upper bound that holds lies above the fit.
	first, anchor := measured.Points[0], measured.Points[len(measured.Points)-1]
	far := anchor.X * math.Sqrt(anchor.X/first.X)
	at := func(x, slope float64) float64 { return anchor.Y * math.Pow(x/anchor.X, slope) }
	line := func(from, slope float64) []chart.Point {
		return chart.Curve([]float64{from, far}, func(x float64) float64 { return at(x, slope) })
	}
	claimed := strings.TrimPrefix(string(r.Relation)+" ", "= ") + exponent(e.Claimed)
	p.Y = chart.Axis{Log: true, Include: []float64{at(far, e.Value), at(far, 0.2), at(far, -0.2)}}
	p.Series = []chart.Series{measured, {Name: "claimed slope " + claimed, Ink: chart.Black, Points: line(anchor.X, e.Claimed)}}
	if e.Low == e.High {
		p.Caption = "No exponent was fitted: " + formula.Literal(e.Method) + "."
		return p
	}
	wedge := []chart.Point{{X: anchor.X, Low: anchor.Y, High: anchor.Y}, {X: far, Low: at(far, e.Low), High: at(far, e.High)}}
	p.Series = slices.Insert(p.Series, 1,
		chart.Series{Name: "slopes that fit", Mark: chart.Band, Points: wedge, Guide: true},
		chart.Series{Name: "fitted slope " + exponent(e.Value), Points: line(first.X, e.Value), Guide: true})
	p.Caption = fmt.Sprintf("On these axes a power of %s is a straight line. Its exponent lies between %s and %s; the claim is %s.", e.Size, exponent(e.Low), exponent(e.High), claimed)
	if r.Code != "" || r.Quantity == "" {
		p.Caption += " Any other factor of the claimed order has been divided out."
	}
	return p
}
