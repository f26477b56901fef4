package figures

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
)

// singularKernel shows that the estimator of Belkin, Rakhlin and Tsybakov interpolates, and still has the minimax rate.
func singularKernel(s studio) chart.Figure {
	repeats := s.either(400, 8000)
	return chart.Figure{
		Name: "singular-kernel", Title: "Interpolation with a singular kernel", Columns: 2,
		Caption: fmt.Sprintf(`The Nadaraya–Watson estimator with $K(u) = ‖u‖^{−a}$ on the unit ball. In the first panel it reaches every noisy label by a narrow spike. `+
			`The second has its squared error at the origin for $f(x) = ‖x‖$, a uniform design, $σ = 0.5$ and $h = n^{−1/3}$: `+
			`means of %d data sets with two standard errors, the exact risk by quadrature, and the slope of the minimax rate $n^{−2β/(2β+d)}$.`, repeats),
		Panels: []chart.Panel{spikes(s), pointwiseRisk(s, repeats)},
	}
}

func spikes(s studio) chart.Panel {
	const n, sigma = 40, 0.3
	estimator := smoother.Estimator{A: 0.49, H: 0.15}
	truth := func(x float64) float64 { return math.Sin(2 * math.Pi * x) }
	xs, labels, grid := make([]float64, n), make([]float64, n), evenly(300, 0, 1)
	var data []chart.Point
	for i := range xs {
		xs[i] = s.rng.Float64()
		labels[i] = truth(xs[i]) + sigma*s.rng.NormFloat64()
		data = append(data, chart.Point{X: xs[i], Y: labels[i]})
		// A spike is too narrow for an even grid.
		for _, offset := range []float64{-1e-3, -2e-4, 0, 2e-4, 1e-3} {
			grid = append(grid, xs[i]+offset)
		}
	}
	slices.Sort(grid)
	fit := chart.Curve(grid, func(x float64) float64 {
		distances := make([]float64, n)
		for i := range xs {
			distances[i] = math.Abs(xs[i] - x)
		}
		return estimator.Estimate(distances, labels)
	})
	return chart.Panel{
		Title: fmt.Sprintf("one fit: d = 1, a = %g, h = %g, n = %d", estimator.A, estimator.H, n), X: chart.Axis{Label: "x"}, Y: chart.Axis{Label: "y"},
		Series: []chart.Series{
			{Name: "data", Mark: chart.Dots, Ink: chart.Vermilion, Points: data},
			{Name: "estimator", Points: fit},
			{Name: "target", Ink: chart.Black, Points: chart.Curve(evenly(80, 0, 1), truth)},
		},
	}
}

func pointwiseRisk(s studio, repeats int) chart.Panel {
	const a, sigma, exponent = 0.25, 0.5, -2.0 / 3
	design, target := smoother.Design{D: 1, Smoothness: 1}, smoother.HolderTarget{Beta: 1, Cusp: 1}
	estimator := func(n float64) smoother.Estimator { return smoother.Estimator{A: a, H: math.Pow(n, -1.0/3)} }
	sizes := geometrically(7, 10, 10000)
	var simulated []chart.Point
	for _, n := range sizes {
		n = math.Round(n)
		simulated = append(simulated, measure(n, repeats, func() float64 {
			points := design.DrawBall(int(n), estimator(n).H, s.rng)
			labels := target.Values(points)
			for i := range labels {
				labels[i] += sigma * s.rng.NormFloat64()
			}
			return math.Pow(estimator(n).Estimate(smoother.Radii(points), labels), 2)
		}))
	}
	exact := chart.Curve(sizes, func(n float64) float64 { return estimator(n).Risk(n, design, target, sigma*sigma) })
	rate := chart.Curve([]float64{floats.Min(sizes), floats.Max(sizes)}, func(n float64) float64 { return math.Pow(n, exponent) })
	return chart.Panel{
		Title: fmt.Sprintf("the risk: d = 1, β = 1, a = %g", a),
		X:     chart.Axis{Label: "sample size n", Log: true}, Y: chart.Axis{Label: "mean squared error at the origin", Log: true},
		Series: []chart.Series{
			{Name: "simulated risk", Mark: chart.Dots, Points: simulated},
			{Name: "exact risk", Ink: chart.Green, Points: exact},
			{Name: "minimax slope −2/3", Ink: chart.Vermilion, Points: rate},
		},
	}
}
