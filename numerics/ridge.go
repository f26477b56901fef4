package numerics

import (
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/fast"
)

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
// With H = K + λI and the labels' covariance L, that is E f² − 2 tr(H⁻¹·Cross) + tr(H⁻¹·Second·H⁻¹L).
func (r RidgeRegression) TestError(x *mat.Dense) float64 {
	t := r.begin(x)
	defer t.memory.Release()
	fast.Polynomial(t.spare, t.cosines, r.Cross)
	cross := t.whitener.Trace(t.spare, t.work)
	second := t.whitened(t.spare, r.Second, 0)
	labels := t.whitened(t.cosines, r.Target, r.Noise)
	return floats.Sum(r.Target) - 2*cross + fast.TraceProduct(second, labels)
}

// Fit returns the training error ‖y − f̂(X)‖²/n and the squared RKHS norm ‖f̂‖² (not divided by n)
// given the design, averaged exactly over target and noise. It reads neither Second nor Cross.
func (r RidgeRegression) Fit(x *mat.Dense) (trainingError, squaredNorm float64) {
	t := r.begin(x)
	defer t.memory.Release()
	identity := t.whitened(t.spare, nil, 1)
	labels := t.whitened(t.cosines, r.Target, r.Noise)
	coefficients := fast.TraceProduct(identity, labels) // E‖H⁻¹y‖²
	return r.Ridge * r.Ridge * coefficients / float64(labels.N), mat.Trace(symDense(labels)) - r.Ridge*coefficients
}

// A ridgeTrial holds the four matrices of one regression. In the basis where H is the identity,
// a trace of products with H⁻¹ is a sum over entries.
type ridgeTrial struct {
	whitener             fast.Whitener
	cosines, spare, work blas64.Symmetric
	memory               *fast.Workspace
}

func (r RidgeRegression) begin(x *mat.Dense) ridgeTrial {
	n, _ := x.Dims()
	squares, memory := fast.Squares(n, 4)
	h, cosines := squares[0], squares[1]
	polynomialGramTo(cosines, x, []float64{0, 1})
	fast.Polynomial(h, cosines, r.Kernel)
	shiftDiagonal(h, r.Ridge)
	return ridgeTrial{whiten(h), cosines, squares[2], squares[3], memory}
}

// whitened sets dst to p(cosines) + shift·I in the whitened basis, and returns it.
func (t ridgeTrial) whitened(dst blas64.Symmetric, p []float64, shift float64) blas64.Symmetric {
	fast.Polynomial(dst, t.cosines, p)
	shiftDiagonal(dst, shift)
	t.whitener.Congruence(dst, t.work)
	return dst
}
