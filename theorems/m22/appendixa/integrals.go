package appendixa

import (
	"math"

	"github.com/lemmacheck/lemmacheck/numerics"
)

// halfGamma returns Γ(k/2).
func halfGamma(k int) float64 { return math.Gamma(float64(k) / 2) }

// halfGammaRatio returns Γ(a/2)/Γ(b/2), also where the two overflow.
func halfGammaRatio(a, b int) float64 {
	above, _ := math.Lgamma(float64(a) / 2)
	below, _ := math.Lgamma(float64(b) / 2)
	return math.Exp(above - below)
}

// qTilde returns Q̃_k^(d)(t), the Gegenbauer polynomial of unit norm.
func qTilde(d, k int, t float64) float64 { return numerics.UnitGegenbauer(d).At(k, t) }

func intPower(x float64, k int) float64 { return math.Pow(x, float64(k)) }

// polarIntegral returns the integral of f(cos θ, sin θ)·sin(θ)^power from 0 to π.
func polarIntegral(power int, f func(cos, sin float64) float64) float64 {
	return numerics.AngleIntegral(math.Pi, func(theta float64) float64 {
		sin, cos := math.Sincos(theta)
		return f(cos, sin) * intPower(sin, power)
	})
}

func sinePowerIntegral(power int) float64 {
	return polarIntegral(power, func(_, _ float64) float64 { return 1 })
}

// polarMean returns E[f(x_1, √(1−x_1²))] on the unit sphere of R^d, for small d and degrees.
func polarMean(d int, f func(cos, sin float64) float64) float64 {
	return polarIntegral(d-2, f) / sinePowerIntegral(d-2)
}

// dampedRule integrates polynomials in x_1 against (1−x_1²)^(k/2) on the unit sphere of R^d, for any d and degree.
func dampedRule(d, k, degree int) numerics.Rule {
	rule := numerics.CoordinateRule(d+k, degree)
	mass := halfGammaRatio(d, d-1) * halfGammaRatio(d+k-1, d+k)
	for i := range rule.Weights {
		rule.Weights[i] *= mass
	}
	return rule
}
