package numerics

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// UseFastKernels puts this module's matrix products under gonum's mat and lapack packages for the whole process,
// unless it has chosen another BLAS. Large trials that call gonum then run several times as fast, and round differently.
// Call it before any work starts, as from TestMain.
func UseFastKernels() { fast.Install() }

// The dense routines leave their arguments alone, and panic with one of these errors rather than
// return a number that means nothing.
var (
	ErrNotPositiveDefinite = errors.New("numerics: Cholesky factorisation failed: the matrix is not positive definite to working precision")
	ErrNoSpectrum          = errors.New("numerics: no spectrum: the matrix is not finite, or the iteration did not converge")
)

// InversePD returns the inverse of a positive-definite matrix.
func InversePD(a mat.Symmetric) *mat.SymDense {
	h, memory := workingCopy(a)
	defer memory.Release()
	inverse := mat.NewSymDense(h.N, nil)
	whiten(h).Inverse(inverse.RawSymmetric())
	return inverse
}

// SolvePD returns a⁻¹b for a positive-definite a.
func SolvePD(a mat.Symmetric, b mat.Matrix) *mat.Dense {
	h, memory := workingCopy(a)
	defer memory.Release()
	if rows, _ := b.Dims(); rows != h.N {
		panic(mat.ErrShape)
	}
	if !fast.Cholesky(h) {
		panic(ErrNotPositiveDefinite)
	}
	x := mat.DenseCopyOf(b)
	lapack64.Potrs(blas64.Triangular{N: h.N, Stride: h.Stride, Data: h.Data, Uplo: blas.Upper, Diag: blas.NonUnit}, x.RawMatrix())
	return x
}

// Eigenvalues returns every eigenvalue of a, in ascending order.
func Eigenvalues(a mat.Symmetric) []float64 {
	stored, isStored := a.(*mat.SymDense)
	if !isStored {
		stored = mat.NewSymDense(a.SymmetricDim(), nil)
		stored.CopySym(a)
	}
	values, ok := fast.Eigenvalues(stored.RawSymmetric())
	if !ok {
		panic(ErrNoSpectrum)
	}
	return values
}

// OperatorNorm returns the largest singular value of a, to rounding error.
func OperatorNorm(a mat.Matrix) float64 {
	if symmetric, ok := a.(mat.Symmetric); ok {
		return floats.Norm(Eigenvalues(symmetric), math.Inf(1))
	}
	return bySpectrum(a, arith.Float64.OperatorNorm)
}

// bySpectrum applies a function of the arithmetic that claim files use too.
func bySpectrum[Result any](a mat.Matrix, f func(arith.Matrix[float64]) Result) (result Result) {
	raw := mat.DenseCopyOf(a).RawMatrix()
	if arith.Try(func() { result = f(arith.Matrix[float64]{Rows: raw.Rows, Cols: raw.Cols, Data: raw.Data}) }) != nil {
		panic(ErrNoSpectrum)
	}
	return result
}

// LanczosNorm returns the operator norm of a large symmetric matrix, to six digits.
func LanczosNorm(a *mat.SymDense) float64 {
	if norm, ok := fast.Extreme(a.RawSymmetric(), fast.Farthest, 1e-6, a.SymmetricDim()); ok {
		return norm
	}
	return OperatorNorm(a)
}

// TraceProduct returns tr(ab) without forming the product.
func TraceProduct(a, b mat.Matrix) float64 {
	rows, columns := a.Dims()
	if r, c := b.Dims(); r != columns || c != rows {
		panic(mat.ErrShape)
	}
	if x, ok := a.(*mat.SymDense); ok {
		if y, ok := b.(*mat.SymDense); ok {
			return fast.TraceProduct(x.RawSymmetric(), y.RawSymmetric())
		}
	}
	x, y := stored(a), stored(b)
	// A strip of b's rows stays in the cache while its columns are read.
	const strip = 32
	sum := 0.0
	for first := 0; first < columns; first += strip {
		for i := range rows {
			for j, entry := range x.Data[i*x.Stride+first : i*x.Stride+min(first+strip, columns)] {
				sum += entry * y.Data[(first+j)*y.Stride+i]
			}
		}
	}
	return sum
}

// stored returns the entries of a row by row, and copies them only if it must.
func stored(a mat.Matrix) blas64.General {
	if dense, ok := a.(*mat.Dense); ok {
		return dense.RawMatrix()
	}
	return mat.DenseCopyOf(a).RawMatrix()
}

// BothHalves takes over the storage of a, and fills in its lower half. Products of full matrices are the fast ones.
func BothHalves(a *mat.SymDense) *mat.Dense {
	raw := a.RawSymmetric()
	if raw.Stride != raw.N {
		return mat.DenseCopyOf(a)
	}
	fast.Mirror(raw)
	return mat.NewDense(raw.N, raw.N, raw.Data[:raw.N*raw.N])
}

func whiten(h blas64.Symmetric) fast.Whitener {
	whitener, ok := fast.Whiten(h)
	if !ok {
		panic(ErrNotPositiveDefinite)
	}
	return whitener
}

func workingCopy(a mat.Symmetric) (blas64.Symmetric, *fast.Workspace) {
	squares, memory := fast.Squares(a.SymmetricDim(), 1)
	symDense(squares[0]).CopySym(a)
	return squares[0], memory
}

func symDense(a blas64.Symmetric) *mat.SymDense {
	var s mat.SymDense
	s.SetRawSymmetric(a)
	return &s
}
