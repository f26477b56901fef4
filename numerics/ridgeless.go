package numerics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// InnerProductKernel is K(x, y) = h(⟨x, y⟩/d) on all of ℝ^d, where the covariates have no fixed norm.
type InnerProductKernel func(t float64) float64

// Gram returns K(X, X) for the rows of x.
func (h InnerProductKernel) Gram(x *mat.Dense) *mat.SymDense { return Entrywise(Cosines(x), h) }

// Cross returns the matrix of K(xᵢ, yⱼ).
func (h InnerProductKernel) Cross(x, y *mat.Dense) *mat.Dense {
	k := CrossCosines(x, y)
	entries := k.RawMatrix().Data
	for i, t := range entries {
		entries[i] = h(t)
	}
	return k
}

// Diagonal returns K(xᵢ, xᵢ) for each row of x.
func (h InnerProductKernel) Diagonal(x *mat.Dense) []float64 {
	n, d := x.Dims()
	diagonal := make([]float64, n)
	for i := range diagonal {
		diagonal[i] = h(floats.Dot(x.RawRowView(i), x.RawRowView(i)) / float64(d))
	}
	return diagonal
}

// RadialCross returns the matrix of exp(−‖xᵢ − yⱼ‖²/d).
func RadialCross(x, y *mat.Dense) *mat.Dense {
	decay := InnerProductKernel(func(t float64) float64 { return math.Exp(-t) })
	rows, columns := decay.Diagonal(x), decay.Diagonal(y)
	k := InnerProductKernel(func(t float64) float64 { return math.Exp(2 * t) }).Cross(x, y)
	k.Apply(func(i, j int, v float64) float64 { return rows[i] * v * columns[j] }, k)
	return k
}

// Interpolant is the interpolant of least RKHS norm, evaluated at a set of equally likely test points.
type Interpolant struct {
	// Weights has one column K(X,X)⁻¹K(X,x) for each test point x.
	Weights *mat.Dense
}

// Interpolate builds the interpolant from K(X, X) and the matrix of K(xᵢ, x) with a column for each test point.
func Interpolate(gram mat.Symmetric, cross mat.Matrix) Interpolant {
	return Interpolant{SolvePD(gram, cross)}
}

// Predict returns the interpolant of the labels at each test point.
func (f Interpolant) Predict(labels []float64) []float64 {
	var values mat.VecDense
	values.MulVec(f.Weights.T(), mat.NewVecDense(len(labels), labels))
	return values.RawVector().Data
}

// Variance returns V for independent noise of variance 1: the mean of ‖K(X,X)⁻¹K(X,x)‖² over the test points.
func (f Interpolant) Variance() float64 {
	_, tests := f.Weights.Dims()
	norm := mat.Norm(f.Weights, 2)
	return norm * norm / float64(tests)
}

// Loss returns the mean squared distance between the interpolant of the labels and the truth at the test points.
// For noiseless labels it is the bias B.
func (f Interpolant) Loss(labels, truth []float64) float64 {
	distance := floats.Distance(f.Predict(labels), truth, 2)
	return distance * distance / float64(len(truth))
}

// Risk returns V + B for a noise of constant variance, from the target's values at the design and at the test points.
func (f Interpolant) Risk(noiseVariance float64, labels, truth []float64) float64 {
	return noiseVariance*f.Variance() + f.Loss(labels, truth)
}

// InnerProduct returns the kernel on all of ℝ^d, for one that is a fixed function h and not a Gegenbauer series.
func (h Kernel) InnerProduct() InnerProductKernel {
	if h.gegenbauer {
		panic("numerics: a Gegenbauer kernel has no meaning off its domain")
	}
	if h.closedForm != nil {
		return h.closedForm
	}
	return func(t float64) float64 { return Horner(h.coefficients, t) }
}

// SectionSum is the function Σ_l Coefficients[l]·K(·, v_l) of the RKHS, whose centres v_l are the rows of Centres.
type SectionSum struct {
	Kernel       InnerProductKernel
	Centres      *mat.Dense
	Coefficients []float64
}

// Values returns the function at each row of x.
func (f SectionSum) Values(x *mat.Dense) []float64 {
	return Product(f.Kernel.Cross(x, f.Centres), mat.NewVecDense(len(f.Coefficients), f.Coefficients)).RawMatrix().Data
}

// SquaredNorm returns ‖f‖² in the RKHS.
func (f SectionSum) SquaredNorm() float64 { return floats.Dot(f.Coefficients, f.Values(f.Centres)) }
