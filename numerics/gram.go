package numerics

import (
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// Cosines returns the matrix of ⟨xᵢ, xⱼ⟩/d over the rows of an n×d design.
func Cosines(x *mat.Dense) *mat.SymDense {
	return PolynomialGram(x, []float64{0, 1})
}

// CrossCosines returns the matrix of ⟨xᵢ, yⱼ⟩/d over the rows of two designs.
func CrossCosines(x, y *mat.Dense) *mat.Dense {
	_, d := x.Dims()
	var t mat.Dense
	t.Mul(x, y.T())
	t.Scale(1/float64(d), &t)
	return &t
}

// PolynomialGram returns the matrix of p(⟨xᵢ, xⱼ⟩/d), where p(t) = Σₖ p[k]·tᵏ.
func PolynomialGram(x *mat.Dense, p []float64) *mat.SymDense {
	n, _ := x.Dims()
	gram := mat.NewSymDense(n, nil)
	polynomialGramTo(gram.RawSymmetric(), x, p)
	return gram
}

func polynomialGramTo(dst blas64.Symmetric, x *mat.Dense, p []float64) {
	_, d := x.Dims()
	fast.Gram(dst, 1/float64(d), x.RawMatrix(), p)
}

// Entrywise returns the matrix of f(aᵢⱼ). For a polynomial of the cosines, PolynomialGram is faster.
func Entrywise(a *mat.SymDense, f func(float64) float64) *mat.SymDense {
	in := a.RawSymmetric()
	n := in.N
	out := make([]float64, n*n)
	for i := range n {
		for j := i; j < n; j++ {
			out[i*n+j] = f(in.Data[i*in.Stride+j])
		}
	}
	return mat.NewSymDense(n, out)
}

// ShiftDiagonal adds shift·I to a in place, and returns a.
func ShiftDiagonal(a *mat.SymDense, shift float64) *mat.SymDense {
	shiftDiagonal(a.RawSymmetric(), shift)
	return a
}

func shiftDiagonal(a blas64.Symmetric, shift float64) {
	for i := range a.N {
		a.Data[i*a.Stride+i] += shift
	}
}
