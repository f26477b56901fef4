package appendixa

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// sphericalAngles are θ_1, …, θ_{d−1}.
type sphericalAngles []float64

func drawAngles(c *oracles.Case, d int) sphericalAngles {
	return append(sphericalAngles{c.Real("theta_1", 0, 2*math.Pi)}, c.Reals("polar", d-2, 0, math.Pi)...)
}

// drawRegularAngles keeps clear of x_1 = x_2 = 0, where the Cartesian formulas are 0/0.
func drawRegularAngles(c *oracles.Case, d int) sphericalAngles {
	return append(sphericalAngles{c.Real("theta_1", 0, 2*math.Pi)}, c.Reals("polar", d-2, 0.01, math.Pi-0.01)...)
}

func anglesOf(x []float64) sphericalAngles {
	theta := sphericalAngles{math.Atan2(x[0], x[1])}
	for k := 2; k < len(x); k++ {
		theta = append(theta, math.Atan2(floats.Norm(x[:k], 2), x[k]))
	}
	return theta
}

func (theta sphericalAngles) sin(k int) float64 { return math.Sin(theta[k-1]) }
func (theta sphericalAngles) cos(k int) float64 { return math.Cos(theta[k-1]) }

// point is eq 25.
func (theta sphericalAngles) point() []float64 {
	x, sines := make([]float64, len(theta)+1), 1.0
	for k := len(theta); k >= 1; k-- {
		x[k] = sines * theta.cos(k)
		sines *= theta.sin(k)
	}
	x[0] = sines
	return x
}

// areaElement is the volume spanned by the tangents ∂x/∂θ_k.
// Each coordinate is affine in (cos θ_k, sin θ_k), so a difference over half a turn is its exact derivative.
func (theta sphericalAngles) areaElement() float64 {
	tangents := mat.NewDense(len(theta), len(theta)+1, nil)
	for k := range theta {
		ahead, behind := slices.Clone(theta), slices.Clone(theta)
		ahead[k], behind[k] = theta[k]+math.Pi/2, theta[k]-math.Pi/2
		floats.SubTo(tangents.RawRowView(k), ahead.point(), behind.point())
	}
	return math.Sqrt(math.Abs(mat.Det(numerics.Scaled(0.25, numerics.Product(tangents, tangents.T())))))
}

// sphereArea is 2π^(d/2)/Γ(d/2), as printed.
func sphereArea(d int) float64 { return 2 * math.Pow(math.Pi, float64(d)/2) / halfGamma(d) }

// gAlpha is g_α(θ_1) of Proposition 2.
func gAlpha(alpha numerics.HarmonicIndex, theta float64) float64 {
	d := len(alpha)
	frequency := float64(alpha.At(d - 1))
	switch {
	case frequency == 0:
		return 1 / math.Sqrt2
	case alpha.At(d) == 0:
		return math.Cos(frequency * theta)
	}
	return math.Sin(frequency * theta)
}

// cAlpha is the first expression for C_α in Proposition 2.
func cAlpha(alpha numerics.HarmonicIndex) float64 {
	d := len(alpha)
	product := sphereArea(d) / math.Pi
	for j := 1; j <= d-2; j++ {
		product *= halfGamma(alpha.Dimension(j)) / (math.SqrtPi * halfGamma(alpha.Dimension(j)-1))
	}
	return product
}

// polarFactor is the j-th factor of eq 27, at an angle with that cosine and sine.
func polarFactor(alpha numerics.HarmonicIndex, j int, cos, sin float64) float64 {
	return qTilde(alpha.Dimension(j), alpha.At(j), cos) * intPower(sin, alpha.Tail(j+1))
}

// angularHarmonic is eq 27.
func angularHarmonic(alpha numerics.HarmonicIndex, theta sphericalAngles) float64 {
	d := len(alpha)
	product := math.Sqrt(cAlpha(alpha)) * gAlpha(alpha, theta[0])
	for j := 1; j <= d-2; j++ {
		product *= polarFactor(alpha, j, theta.cos(d-j), theta.sin(d-j))
	}
	return product
}

// cartesianHarmonic is eq 28.
func cartesianHarmonic(alpha numerics.HarmonicIndex, x []float64) float64 {
	d := len(alpha)
	plane := cmplx.Pow(complex(x[1], x[0]), complex(float64(alpha.At(d-1)), 0))
	product := real(plane)
	if alpha.At(d-1) == 0 {
		product = 1 / math.Sqrt2
	} else if alpha.At(d) == 1 {
		product = imag(plane)
	}
	for j := 1; j <= d-2; j++ {
		radius := floats.Norm(x[:d-j+1], 2)
		product *= intPower(radius, alpha.At(j)) * qTilde(alpha.Dimension(j), alpha.At(j), x[d-j]/radius)
	}
	return math.Sqrt(cAlpha(alpha)) * product
}

// printedIndexSet builds A_{d,ℓ} from its definition, by trying each value of α_d.
func printedIndexSet(d, ell int) []numerics.HarmonicIndex {
	var set []numerics.HarmonicIndex
	for _, degrees := range numerics.Monomials(d-1, ell) {
		for last := range 2 {
			if last == 0 || degrees[d-2] > 0 {
				set = append(set, slices.Concat(numerics.HarmonicIndex(degrees), numerics.HarmonicIndex{last}))
			}
		}
	}
	return set
}

// angularFeatures returns eq 27 for each of the indices, at the direction of x.
func angularFeatures(indices []numerics.HarmonicIndex, x []float64) []float64 {
	theta, values := anglesOf(x), make([]float64, len(indices))
	for i, alpha := range indices {
		values[i] = angularHarmonic(alpha, theta)
	}
	return values
}
