package figures

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/numerics"
)

const (
	// centres is the number of kernel functions in the target.
	centres    = 100
	labelNoise = 0.1
	// Below the fastest decay the kernel matrix comes close to singular in floating point.
	fastest, slowest = 0.2, 7.4
)

// spectralDecay is the synthetic experiment of Liang and Rakhlin.
func spectralDecay(s studio) chart.Figure {
	base, repeats := s.either(70, 200), s.either(3, 4)
	f := chart.Figure{
		Name: "spectral-decay", Title: "Risk of the ridgeless interpolant against spectral decay", Columns: 2,
		Caption: fmt.Sprintf(`The kernel is $\exp(−‖x−x'‖^2/d)$, the covariates are Gaussian with spectrum $λ_j = (1 − ((j−1)/d)^κ)^{1/κ}$, the target is a sum of %d kernel functions `+
			`with standard Gaussian centres, and $σ = %g$. The error is divided by the variance of the labels. Dots are means over %d data sets, with two standard errors. `+
			`Curves are the deterministic equivalent of the linearised kernel, a ridge regression with the implicit ridge $γ$. `+
			`The linearisation needs many effective dimensions, and so fails where the decay is fast.`, centres, labelNoise, repeats),
	}
	for _, wide := range []bool{false, true} {
		panel := chart.Panel{
			Title: fmt.Sprintf("more samples than dimensions: d = %d", base),
			X:     chart.Axis{Label: "κ (small is fast decay)", Log: true}, Y: chart.Axis{Label: "relative test error", Log: true},
		}
		for ink, ratio := range []int{2, 5} {
			n, d := ratio*base, base
			if wide {
				n, d, panel.Title = d, n, fmt.Sprintf("more dimensions than samples: n = %d", base)
			}
			var simulated []chart.Point
			for _, kappa := range geometrically(s.either(9, 13), fastest, slowest) {
				simulated = append(simulated, measure(kappa, repeats, func() float64 { return interpolationError(s, n, d, kappa) }))
			}
			theory := chart.Curve(geometrically(60, fastest, slowest), func(kappa float64) float64 { return linearisedError(n, d, kappa) })
			panel.Series = append(panel.Series,
				chart.Series{Name: fmt.Sprintf("linearised, aspect ratio %d", ratio), Ink: chart.Ink(ink), Points: theory},
				chart.Series{Name: fmt.Sprintf("simulation, aspect ratio %d", ratio), Ink: chart.Ink(ink), Mark: chart.Dots, Points: simulated})
		}
		f.Panels = append(f.Panels, panel)
	}
	return f
}

// interpolationError is the relative test error on one data set, averaged exactly over the noise.
func interpolationError(s studio, n, d int, kappa float64) float64 {
	covariates := numerics.Covariates{Spectrum: numerics.KappaSpectrum(d, kappa), Entries: numerics.GaussianEntries()}
	standard := numerics.Covariates{Spectrum: numerics.FlatSpectrum(d, 1), Entries: numerics.GaussianEntries()}
	train, test, v := covariates.Draw(n, s.rng), covariates.Draw(s.either(150, 500), s.rng), standard.Draw(centres, s.rng)
	target := func(x *mat.Dense) (values []float64) {
		kernel := numerics.RadialCross(x, v)
		for i := range x.RawMatrix().Rows {
			values = append(values, floats.Sum(kernel.RawRowView(i)))
		}
		return values
	}
	fit, truth := numerics.Interpolate(numerics.Symmetrised(numerics.RadialCross(train, train)), numerics.RadialCross(train, test)), target(test)
	const noise = labelNoise * labelNoise
	return (fit.Loss(target(train), truth) + noise*fit.Variance()) / (stat.Variance(truth, nil) + noise)
}

// linearisedError expands K(x,x') = g(x)·g(x')·exp(2⟨x,x'⟩/d), where g(x) = exp(−‖x‖²/d) ≈ exp(−τ), to first order.
// The features are g and the g·x_j, and the rest of the diagonal acts as a ridge.
func linearisedError(n, d int, kappa float64) float64 {
	spectrum := numerics.KappaSpectrum(d, kappa)
	tau := stat.Mean(spectrum, nil)
	squaredG, noise := math.Exp(-2*tau), labelNoise*labelNoise
	// Each centre has g ≈ 1/e. They add up coherently on g, and at random on the other features.
	mean := centres * math.Exp(-1-tau)
	variances, energies := []float64{squaredG}, []float64{mean * mean}
	labelVariance := noise
	for _, lambda := range spectrum {
		share := 2 * lambda / float64(d)
		energy := mean * mean / centres * share * 2 / float64(d)
		variances, energies = append(variances, squaredG*share), append(energies, energy)
		labelVariance += energy + mean*mean*share*share/2
	}
	gamma := 1 - squaredG*(1+2*tau)
	return numerics.SpectrumTestError(float64(n), gamma, noise, variances, energies) / labelVariance
}
