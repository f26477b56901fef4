package figures

import (
	"fmt"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/numerics"
)

// staircase is Figure 1, which the paper draws as a cartoon.
func staircase(s studio) chart.Figure {
	d, largest, repeats := s.either(11, 16), s.either(900, 2200), s.either(3, 4)
	model := numerics.RidgeModel{
		Domain: numerics.Sphere, D: d, Kernel: numerics.GegenbauerKernel(10, 1, 0.03, 0.001, 0.00001),
		Energy: []float64{0, 0.4, 0.3, 0.2, 0.1}, Noise: 0.02, Lambda: 0.00001,
	}
	regression := model.Regression()
	var simulated []chart.Point
	for _, size := range geometrically(s.either(22, 34), 4, float64(largest)) {
		n := int(size)
		// Small designs scatter most and cost least.
		simulated = append(simulated, measure(float64(n), repeats*max(1, 200/n), func() float64 {
			return regression.TestError(model.Domain.Design(s.rng, n, d))
		}))
	}
	finite := chart.Curve(geometrically(200, 4, 1.3*float64(largest)), func(n float64) float64 { return model.Equivalent(n).Test })

	const hugeD = 1e9
	model.D = hugeD
	huge := chart.Curve(evenly(400, 0.4, 3.6), func(kappa float64) float64 { return model.Equivalent(math.Pow(hugeD, kappa)).Test })
	var steps []chart.Point
	for ell := range 4 {
		level := numerics.AboveDegree(model.Energy, ell)
		steps = append(steps, chart.Point{X: max(float64(ell), 0.4), Y: level}, chart.Point{X: min(float64(ell+1), 3.6), Y: level})
	}
	testError := chart.Axis{Label: "test error", Include: []float64{0}}
	return chart.Figure{
		Name: "staircase", Title: "Multiple descent (Figure 1 of the polynomial-regime paper)", Columns: 2,
		Caption: fmt.Sprintf(`Kernel ridge regression on the sphere, with $μ_0, …, μ_4 = 10, 1, 0.03, 0.001, 0.00001$, $F_1^2, …, F_4^2 = 0.4, 0.3, 0.2, 0.1$, `+
			`$σ^2 = 0.02$ and $λ = 10^{-5}$. A dot is the mean over at least %d designs of the test error, averaged exactly over target and noise; bars are two standard errors. `+
			`The error peaks where $n$ reaches the number of polynomials of degree at most $ℓ$. As $d$ grows the curve becomes the staircase $F_{>⌊κ⌋}^2$, with a peak at each step.`, repeats),
		Panels: []chart.Panel{
			{Title: fmt.Sprintf("d = %d", d), X: chart.Axis{Label: "sample size n", Log: true}, Y: testError, Series: []chart.Series{
				{Name: "simulation", Mark: chart.Dots, Ink: chart.Vermilion, Points: simulated},
				{Name: "deterministic equivalent", Points: finite},
			}},
			{Title: "d = 1,000,000,000", X: chart.Axis{Label: "κ = log n / log d"}, Y: testError, Series: []chart.Series{
				{Name: "deterministic equivalent", Points: huge},
				{Name: "limit between the peaks", Ink: chart.Black, Points: steps},
			}},
		},
	}
}

// spectra is Figure 2.
func spectra(s studio) chart.Figure {
	f := chart.Figure{
		Name: "spectra", Title: "Spectra of Gegenbauer matrices (Figure 2 of the polynomial-regime paper)", Columns: 3,
		Caption: `The eigenvalues of one matrix $Q_ℓ$ in each panel, against the Marchenko–Pastur density at $ψ = n/B(d,ℓ)$. ` +
			`For $ψ = 2$ half of the eigenvalues are zero, as the law says, and are not drawn.`,
	}
	for _, row := range []struct {
		domain numerics.Domain
		ell    int
	}{{numerics.Sphere, 2}, {numerics.Hypercube, 3}} {
		for _, psi := range []float64{0.1, 0.5, 2} {
			d := row.ell
			for psi*row.domain.Dim(d, row.ell) < float64(s.either(600, 2000)) {
				d++
			}
			f.Panels = append(f.Panels, spectrum(s, row.domain, d, row.ell, psi))
		}
	}
	return f
}

func spectrum(s studio, domain numerics.Domain, d, ell int, psi float64) chart.Panel {
	n, law := int(psi*domain.Dim(d, ell)), numerics.MarchenkoPastur{Psi: psi}
	eigenvalues := numerics.Eigenvalues(domain.GegenbauerMatrix(domain.Design(s.rng, n, d), ell))
	eigenvalues = eigenvalues[max(0, n-int(domain.Dim(d, ell))):]
	bins, least, greatest := s.either(22, 36), eigenvalues[0], eigenvalues[len(eigenvalues)-1]
	width := (greatest - least) / float64(bins)
	histogram := chart.Curve(evenly(bins+1, least, greatest), func(float64) float64 { return 0 })
	for _, eigenvalue := range eigenvalues {
		histogram[min(int((eigenvalue-least)/width), bins-1)].Y += 1 / (float64(n) * width)
	}
	// The density rises like a square root at its edges, so the points crowd there.
	lower, upper := law.Edges()
	xs := evenly(90, 0, math.Pi)
	for i, angle := range xs {
		xs[i] = lower + (upper-lower)*(1-math.Cos(angle))/2
	}
	return chart.Panel{
		Title: fmt.Sprintf("%s, ℓ = %d, ψ = %g  (d = %d, n = %d)", domain, ell, psi, d, n),
		X:     chart.Axis{Label: "eigenvalue"}, Y: chart.Axis{Label: "density", Include: []float64{0}},
		Series: []chart.Series{
			{Name: "simulation", Mark: chart.Steps, Points: histogram},
			{Name: "Marchenko–Pastur density", Ink: chart.Black, Points: chart.Curve(xs, law.Density)},
		},
	}
}

// riskCurves is Figure 3.
func riskCurves(s studio) chart.Figure {
	const ell, widest = 2, 3.0
	d, repeats := s.either(16, 26), s.either(3, 4)
	f := chart.Figure{
		Name: "risk-curves", Title: "Test error, bias and variance (Figure 3 of the polynomial-regime paper)", Columns: 3,
		Caption: fmt.Sprintf(`Curves are the limits of Theorem 3 with $F_ℓ^2 = σ^2 = 1$ and no other degree. Dots are kernel ridge regression on the sphere with `+
			`$h = Q_2$, $λ = ζ$ and $d = %d$: means over %d designs, with bars of two standard errors, mostly too short to see.`, d, repeats),
	}
	for _, name := range []string{"test error B + V", "bias B(ψ, ζ)", "variance V(ψ, ζ)"} {
		f.Panels = append(f.Panels, chart.Panel{
			X: chart.Axis{Label: "ψ = n / B(d, ℓ)", Include: []float64{0}}, Y: chart.Axis{Label: name, Include: []float64{0}},
		})
	}
	dimension := numerics.Sphere.Dim(d, ell)
	for ink, zeta := range []float64{0.02, 0.1, 1} {
		noise := numerics.RidgeModel{D: d, Kernel: numerics.GegenbauerKernel(numerics.OnlyDegree(ell, 1)...), Lambda: zeta, Noise: 1}
		signal := noise
		signal.Noise, signal.Energy = 0, numerics.OnlyDegree(ell, 1)
		var simulated, limits [3][]chart.Point
		for _, psi := range evenly(12, widest/12, widest) {
			n := int(math.Round(psi * dimension))
			var trials [3][]float64
			for range repeats {
				x := numerics.Sphere.Design(s.rng, n, d)
				bias, variance := signal.Regression().TestError(x), noise.Regression().TestError(x)
				for k, value := range []float64{bias + variance, bias, variance} {
					trials[k] = append(trials[k], value)
				}
			}
			for k, values := range trials {
				simulated[k] = append(simulated[k], mean(float64(n)/dimension, values))
			}
		}
		for _, psi := range evenly(120, 0.001, widest) {
			law := numerics.MarchenkoPastur{Psi: psi}
			for k, value := range []float64{law.Bias(zeta) + law.Variance(zeta), law.Bias(zeta), law.Variance(zeta)} {
				limits[k] = append(limits[k], chart.Point{X: psi, Y: value})
			}
		}
		for k := range f.Panels {
			f.Panels[k].Series = append(f.Panels[k].Series,
				chart.Series{Name: fmt.Sprintf("limit, ζ = %g", zeta), Ink: chart.Ink(ink), Points: limits[k]},
				chart.Series{Name: fmt.Sprintf("simulation, ζ = %g", zeta), Ink: chart.Ink(ink), Mark: chart.Dots, Points: simulated[k]})
		}
	}
	return f
}
