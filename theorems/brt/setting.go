package brt

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
)

const (
	singularKernel = `$K(u) = ‖u‖^{−a}$ on the unit ball and $0$ outside, $K_h(u) = K(u/h)$, and $w_i = K_h(X_i)/Σ_j K_h(X_j)$; $E$ is the event that the $h$-ball holds a point.`
	boundedDensity = `The $X_i$ are independent, with $p_{\mathrm{min}} ≤ p ≤ p_{\mathrm{max}}$ on a support that covers a fixed fraction of each ball around $0$.`
	squareSummable = `$0 < a < d/2$.`
	holderClass    = `$f$ is Hölder of order $β ≤ 2$, with constant $L_f$.`
	roughTarget    = `$β ≤ 1$.`
	insideSupport  = `If $β > 1$, the $h$-ball lies inside the support, and $p$ is Hölder of order $β − 1$ with constant $L_p$.`
	centredNoise   = `The noise is centred, with variance $σ_ξ^2$.`
	gaussianNoise  = `The noise is Gaussian, with variance $σ_ξ^2 > 0$.`

	// quadratureCost is the nominal time of the estimator's moments, and pointCost that of one design point with its weight.
	quadratureCost = 100 * time.Microsecond
	pointCost      = 250 * time.Nanosecond
	// vast is the top of a ladder that is climbed by quadrature.
	vast = min(1<<60, math.MaxInt)
)

var theoremHypotheses = []string{singularKernel, squareSummable, boundedDensity, holderClass, insideSupport, centredNoise}

// A setting is a regression problem around x₀ = 0, with the exponent a of the kernel.
type setting struct {
	p     smoother.Design
	f     smoother.HolderTarget
	a     float64
	noise float64 // σ_ξ²
	// dented gives the target the width of the bandwidth, which makes it the hardest of its class for every n.
	dented bool
}

// drawProblem draws a target of order least to 2, a density and a noise level. The origin may lie on the boundary
// where the hypotheses allow that.
func drawProblem(c *oracles.Case, dimensions int, least float64) setting {
	s := setting{f: smoother.DrawTarget(c, least, 2)}
	design := smoother.DrawInterior
	if s.f.Beta <= 1 || c.Dropped(insideSupport) {
		design = smoother.DrawBoundary
	}
	s.p, s.noise = design(c, dimensions, s.f.Beta), c.LogReal("sigma2", 0.05, 2)
	return s
}

// ofAnyFamily gives the problem any of the shapes of target and density. Only a rough target allows a density with a jump.
func (s setting) ofAnyFamily(c *oracles.Case) setting {
	switch c.EachChoice("target", "cusp", "lopsided", "dent") {
	case "lopsided":
		s.f.Lean = c.Real("lean", 0.25, 1)
	case "dent":
		s.dented = true
	}
	densities := []string{"tilted", "peaked", "jump"}
	if s.f.Beta > 1 {
		densities = densities[:2]
	}
	switch c.Choice("density", densities...) {
	case "peaked":
		s.p.Radial = true
	case "jump":
		s.p.Smoothness = 0
	}
	return s
}

// against is the target that the estimator meets.
func (s setting) against(estimator smoother.Estimator) smoother.HolderTarget {
	if s.dented {
		s.f.Width = estimator.H
	}
	return s.f
}

// drawDesign draws a setting for a statement about the design alone, with the origin anywhere.
func drawDesign(c *oracles.Case, dimensions int) setting {
	return setting{p: smoother.DrawBoundary(c, dimensions, 1)}
}

// singular draws a/d from least to most.
func (s setting) singular(c *oracles.Case, least, most float64) setting {
	s.a = s.d() * c.Real("a_over_d", least, most)
	return s
}

// admissible draws 0 < a < d/2.
func (s setting) admissible(c *oracles.Case) setting {
	if c.Dropped(squareSummable) {
		return s.singular(c, 0.6, 0.95)
	}
	return s.singular(c, 0.01, 0.49)
}

// anySingularity draws a on both sides of d/2, for a step that does not use a < d/2.
func (s setting) anySingularity(c *oracles.Case) setting { return s.singular(c, 0.01, 1.5) }

func (s setting) d() float64 { return float64(s.p.D) }

// at is the estimator with bandwidth h.
func (s setting) at(h float64) smoother.Estimator { return smoother.Estimator{A: s.a, H: h} }

// drawBandwidth draws h through the volume h^d, so that the ball is as often occupied in every dimension.
func (s setting) drawBandwidth(c *oracles.Case, leastVolume float64) smoother.Estimator {
	return s.at(math.Pow(c.LogReal("h_to_d", leastVolume, 1), 1/s.d()))
}

// drawMoments draws n and h, and returns h with the estimator's moments.
func (s setting) drawMoments(c *oracles.Case) (h float64, m smoother.Moments) {
	n, estimator := math.Round(c.LogReal("n", 1, 1e6)), s.drawBandwidth(c, 1e-4)
	return estimator.H, estimator.Moments(n, s.p, s.f)
}

// tuned is the estimator at h = n^(−1/(2β+d)).
func (s setting) tuned(n int) smoother.Estimator {
	return s.at(math.Pow(float64(n), -1/(2*s.f.Beta+s.d())))
}

// minimax is the exponent −2β/(2β+d).
func (s setting) minimax() float64 { return -2 * s.f.Beta / (2*s.f.Beta + s.d()) }

// balanced is the e at which h^d = n^(−e) is the tuned bandwidth.
func (s setting) balanced() float64 { return 1 + s.minimax() }

// risk is E (f_n(0) − f(0))² at the tuned bandwidth.
func (s setting) risk(n int) float64 { return s.tuned(n).Risk(float64(n), s.p, s.f, s.noise) }

// riskAlong is the risk at h^d = n^(−e).
func (s setting) riskAlong(e, n float64) float64 {
	estimator := s.along(e, n)
	return estimator.Risk(n, s.p, s.against(estimator), s.noise)
}

// along is the estimator at h^d = n^(−e).
func (s setting) along(e, n float64) smoother.Estimator { return s.at(math.Pow(n, -e/s.d())) }

// leastMass is c₀·p_min·h^d, where c₀ is the volume of the unit ball's part in the support.
func (s setting) leastMass(h float64) float64 {
	pMin, _ := s.p.DensityRange()
	return s.p.Fraction() * smoother.UnitBallVolume(s.p.D) * pMin * math.Pow(h, s.d())
}

// byQuadrature is a ladder whose rungs are computed without sampling.
func byQuadrature(size string) oracles.Ladder {
	return oracles.Ladder{Size: size, From: 100, To: vast, Accuracy: 1e-7, Cost: func(int) time.Duration { return 3 * quadratureCost }}
}

// bySampling is a ladder in n whose trials draw the points in the ball of the tuned bandwidth.
func (s setting) bySampling() oracles.Ladder {
	return oracles.Ladder{Size: "n", From: 200, Cost: func(n int) time.Duration {
		return pointCost * time.Duration(10+float64(n)*s.p.BallMass(s.tuned(n).H))
	}}
}
