package numerics

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Kernel is a sequence of inner-product kernels h_d(⟨x,y⟩/d): either one function h for every d,
// or one list of Gegenbauer coefficients for every d. The zero Kernel is h = 0.
type Kernel struct {
	name         string
	coefficients []float64
	gegenbauer   bool
	closedForm   func(t float64) float64
}

// TaylorKernel returns h(t) = Σ_j taylor[j]·t^j.
func TaylorKernel(taylor ...float64) Kernel {
	return Kernel{name: fmt.Sprint("Taylor ", taylor), coefficients: slices.Clone(taylor)}
}

// GegenbauerKernel returns h_d(t) = Σ_k mu[k]·Q_k(d·t), whose μ_{d,k} do not depend on d.
func GegenbauerKernel(mu ...float64) Kernel {
	return Kernel{name: fmt.Sprint("Gegenbauer ", mu), coefficients: slices.Clone(mu), gegenbauer: true}
}

// ExponentialKernel returns h(t) = exp(rate·t).
func ExponentialKernel(rate float64) Kernel {
	return scaledExponential(fmt.Sprintf("exp(%g t)", rate), rate, 0)
}

// GaussianKernel returns exp(−rate·|x−y|²/2d), which is h(t) = exp(rate·(t−1)) on both domains.
func GaussianKernel(rate float64) Kernel {
	return scaledExponential(fmt.Sprintf("exp(%g (t-1))", rate), rate, -rate)
}

func scaledExponential(name string, rate, shift float64) Kernel {
	term := math.Exp(shift)
	taylor := []float64{term}
	for largest := term; math.Abs(term) > largest*0x1p-70; largest = max(largest, math.Abs(term)) {
		term *= rate / float64(len(taylor))
		taylor = append(taylor, term)
	}
	return Kernel{name: name, coefficients: taylor, closedForm: func(t float64) float64 { return math.Exp(rate*t + shift) }}
}

// PolynomialKernel returns h(t) = (offset + t)^degree.
func PolynomialKernel(offset float64, degree int) Kernel {
	taylor := make([]float64, degree+1)
	for j := range taylor {
		taylor[j] = Binomial(degree, j) * math.Pow(offset, float64(degree-j))
	}
	return Kernel{name: fmt.Sprintf("(%g + t)^%d", offset, degree), coefficients: taylor}
}

// ReLUTangentKernel returns the neural tangent kernel of a two-layer ReLU network whose inputs carry
// a constant coordinate: h(t) = (2u·(π − arccos u) + √(1−u²))/2π with u = (t + bias)/(1 + bias).
// Without a bias its odd coefficients vanish from degree 3 on.
//
// It is not smooth at t = 1, so its Taylor series is cut after 400 terms and the rest is added to
// the last two. That keeps h(1), and leaves an error of order 400^(−d/2) in ξ_{d,k} on the sphere.
func ReLUTangentKernel(bias float64) Kernel {
	h := func(t float64) float64 {
		u := max(-1, min(1, (t+bias)/(1+bias)))
		return (2*u*(math.Pi-math.Acos(u)) + math.Sqrt((1-u)*(1+u))) / (2 * math.Pi)
	}
	const terms = 400
	origin, step := bias/(1+bias), 1/(1+bias)
	// g = (1−u²)^(−1/2) solves (1−u²)g' = u·g, which gives its series in t; then 2π·dh/du is
	// 2(π − arccos u) + u·g, and the derivative of π − arccos u is g.
	taylor := make([]float64, terms)
	taylor[0] = h(0)
	angle, before, g := math.Pi-math.Acos(origin), 0.0, 1/math.Sqrt(1-origin*origin)
	for j := range terms - 1 {
		k := float64(j)
		taylor[j+1] = (2*angle + origin*g + step*before) * step / (2 * math.Pi * (k + 1))
		angle = g * step / (k + 1)
		before, g = g, step*((2*k+1)*origin*g+k*step*before)/((k+1)*(1-origin*origin))
	}
	rest, alternating := h(1)-floats.Sum(taylor), h(-1)-Horner(taylor, -1)
	taylor[terms-2] += (rest + alternating) / 2
	taylor[terms-1] += (rest - alternating) / 2
	return Kernel{name: fmt.Sprintf("ReLU tangent kernel with bias %g", bias), coefficients: taylor, closedForm: h}
}

// String names the kernel.
func (h Kernel) String() string { return h.name }

// At returns h_d(t), from the closed form where there is one.
func (h Kernel) At(a Domain, d int, t float64) float64 {
	switch {
	case h.closedForm != nil:
		return h.closedForm(t)
	case h.gegenbauer:
		return a.Series(d, h.coefficients, t)
	}
	return Horner(h.coefficients, t)
}

// Mu returns the Gegenbauer coefficients μ_{d,0}, μ_{d,1}, …; those past the end are zero or negligible.
func (h Kernel) Mu(a Domain, d int) []float64 {
	if !h.gegenbauer {
		return a.Expand(d, h.coefficients)
	}
	mu := slices.Clone(h.coefficients)
	clear(mu[a.topDegree(d, len(mu)-1)+1:])
	return mu
}

// MuLimit returns the limits μ_0, μ_1, … of Mu as d grows: the coefficients that define the kernel.
func (h Kernel) MuLimit() []float64 { return slices.Clone(h.coefficients) }

// Xi turns the coefficients μ_{d,k} into the eigenvalues ξ_{d,k} = μ_{d,k}/B(d,k) of the kernel operator.
func (a Domain) Xi(d int, mu []float64) []float64 {
	xi := make([]float64, len(mu))
	for k := range a.topDegree(d, len(mu)-1) + 1 {
		xi[k] = mu[k] / a.Dim(d, k)
	}
	return xi
}

// AtDegree returns coefficients[k], and zero past the end.
func AtDegree(coefficients []float64, k int) float64 {
	if k >= len(coefficients) {
		return 0
	}
	return coefficients[k]
}

// AboveDegree returns the sum of coefficients[j] over j > k, such as μ_{>k} or F²_{>k}.
func AboveDegree(coefficients []float64, k int) float64 {
	return floats.Sum(coefficients[min(k+1, len(coefficients)):])
}

// Horner returns Σ_j coefficients[j]·t^j.
func Horner(coefficients []float64, t float64) float64 {
	sum := 0.0
	for _, c := range slices.Backward(coefficients) {
		sum = sum*t + c
	}
	return sum
}
