package numerics

import "gonum.org/v1/gonum/mat"

// RidgeRegression is kernel ridge regression of a random isotropic target f, with coefficients
// (K + Ridge·I)⁻¹y. Each polynomial lists its monomial coefficients in the cosine t = ⟨x, x′⟩/d.
type RidgeRegression struct {
	Kernel []float64 // h(t) = Σₖ μₖQₖ
	Target []float64 // E f(x)f(x′) = Σₖ Fₖ²Qₖ
	Second []float64 // E_z h(x, z)h(z, x′) = Σₖ ξₖμₖQₖ
	Cross  []float64 // E_z h(x, z)·E f(z)f(x′) = Σₖ ξₖFₖ²Qₖ
	Ridge  float64   // λ
	Noise  float64   // the variance σ² of the label noise
}

// TestError returns E(f(z) − f̂(z))² given the design, averaged exactly over target, noise and z.
func (r RidgeRegression) TestError(x *mat.Dense) float64 {
	inverse := InversePD(ShiftDiagonal(PolynomialGram(x, r.Kernel), r.Ridge))
	var second, labels mat.Dense
	second.Mul(inverse, PolynomialGram(x, r.Second))
	labels.Mul(inverse, ShiftDiagonal(PolynomialGram(x, r.Target), r.Noise))
	return horner(r.Target, 1) - 2*TraceProduct(inverse, PolynomialGram(x, r.Cross)) + TraceProduct(&second, &labels)
}

// Fit returns the training error ‖y − f̂(X)‖²/n and the squared RKHS norm ‖f̂‖² (not divided by n)
// given the design, averaged exactly over target and noise. It reads neither Second nor Cross.
func (r RidgeRegression) Fit(x *mat.Dense) (trainingError, squaredNorm float64) {
	n, _ := x.Dims()
	inverse := InversePD(ShiftDiagonal(PolynomialGram(x, r.Kernel), r.Ridge))
	var weighted mat.Dense
	weighted.Mul(inverse, ShiftDiagonal(PolynomialGram(x, r.Target), r.Noise))
	coefficients := TraceProduct(&weighted, inverse)
	return r.Ridge * r.Ridge * coefficients / float64(n), mat.Trace(&weighted) - r.Ridge*coefficients
}
