package arith

import (
	"math"
	"math/big"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// Double is the arithmetic of float64, with gonum's factorisations.
type Double struct{}

// Float64 is the algebra of [Double].
var Float64 = Over[float64](Double{})

// DoubleBits is the precision of float64.
const DoubleBits = 53

// doubleNoise is the relative size below which a float64 is taken for rounding error.
const doubleNoise = 0x1p-48

func (Double) Rational(x *big.Rat) float64 { f, _ := x.Float64(); return f }
func (Double) Float(x float64) float64     { return x }
func (Double) Pi() float64                 { return math.Pi }
func (Double) Float64(x float64) float64   { return x }
func (Double) Add(a, b float64) float64    { return a + b }
func (Double) Sub(a, b float64) float64    { return a - b }
func (Double) Mul(a, b float64) float64    { return a * b }
func (Double) Neg(x float64) float64       { return -x }
func (Double) Abs(x float64) float64       { return math.Abs(x) }
func (Double) Sqrt(x float64) float64      { return math.Sqrt(x) }
func (Double) Pow(a, b float64) float64    { return math.Pow(a, b) }

func (Double) Truncated(x, _ float64) float64 { return x }
func (Double) Midpoint(x float64) float64     { return x }
func (Double) Bits() int                      { return DoubleBits }
func (Double) Infinity() float64              { return math.Inf(1) }

func (Double) Magnitude(x float64) (size, doubt float64) {
	if Reach(math.Abs(x) <= math.MaxFloat64, Overflow); x == 0 {
		return math.Inf(-1), math.Inf(-1)
	}
	_, exponent := math.Frexp(x)
	return float64(exponent), math.Inf(-1)
}

// LogGammaTerm shifts x to where Stirling's series has all the digits. gonum's digamma has eleven.
func (Double) LogGammaTerm(x float64, k int) float64 {
	const farthest = 1e6
	Reach(x > -farthest, Imprecise)
	order, sum := float64(k), 0.0
	for ; x < 16+order; x++ {
		sum += math.Pow(x, -order) / order
	}
	power := math.Pow(x, -order)
	if sum += power / (2 * order); k == 1 {
		sum -= math.Log(x)
	} else {
		sum += power * x / (order * (order - 1))
	}
	power /= x
	for j, coefficient := range []float64{1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360, 1.0 / 156, -3617.0 / 122400} {
		sum += coefficient * power
		power *= (order + float64(2*j+1)) * (order + float64(2*j+2)) / float64((2*j+1)*(2*j+2)) / (x * x)
	}
	return sum * float64(1-k%2*2)
}

func (Double) Converged(a Matrix[float64], iteration func(Matrix[float64]) Matrix[float64]) Matrix[float64] {
	return iteration(a)
}

func (Double) Floats(xs []float64) []float64 { return xs }
func (Double) Sum(xs []float64) float64      { return floats.Sum(xs) }
func (Double) Dot(xs, ys []float64) float64  { return floats.Dot(xs, ys) }

func (d Double) Whole(x float64) (int, bool) {
	nearest := math.RoundToEven(x)
	// From 2⁴⁰ on, what counts as noise is no longer far below a unit.
	return int(nearest), math.Abs(x) <= 1<<53 && (x == nearest || math.Abs(x) < 1<<40 && d.Negligible(x-nearest, x))
}

func (Double) Alternating(exponent float64) float64 {
	Resolve(math.Abs(exponent) <= 1<<53, Imprecise)
	panic(Undefined{Reason: FractionalPower})
}

func (Double) RequireNonzero(x float64, reason string) { Resolve(x != 0, reason) }

func (Double) Quo(a, b float64) float64 {
	Resolve(b != 0, DivisionByZero)
	return a / b
}

func (Double) Function(function Elementary) func(float64) float64 { return inDouble[function] }

var inDouble = [Elementaries]func(float64) float64{
	Exp: math.Exp, Log: math.Log, Sin: math.Sin, Cos: math.Cos, Atan: math.Atan, Tanh: math.Tanh,
	Erfc: math.Erfc, Gamma: math.Gamma, Floor: math.Floor,
	LogGamma: func(x float64) float64 { y, _ := math.Lgamma(x); return y },
}

func (Double) Sign(x float64) int {
	switch {
	case x > 0:
		return 1
	case x < 0:
		return -1
	}
	Reach(x == 0, Overflow)
	return 0
}

func (d Double) Compare(a, b float64) int {
	if d.Negligible(a-b, a) {
		return 0
	}
	return d.Sign(a - b)
}

func (Double) Negligible(x, scale float64) bool {
	return math.Abs(x) <= doubleNoise*math.Abs(scale) && !math.IsInf(x, 0)
}

// Subtract takes a multiple of one row from another.
func (Double) Subtract(row []float64, factor float64, other []float64) {
	floats.AddScaled(row, -factor, other)
}

// loopsWinBelow is the number of multiplications from which a product goes to the kernels.
const loopsWinBelow = 2000

func (Double) Product(dst, a, b Matrix[float64]) {
	if a.Rows*a.Cols*b.Cols >= loopsWinBelow && b.Cols > 1 {
		fast.BLAS().Dgemm(blas.NoTrans, blas.NoTrans, a.Rows, b.Cols, a.Cols, 1, a.Data, a.Cols, b.Data, b.Cols, 0, dst.Data, dst.Cols)
		return
	}
	for i := range a.Rows {
		row, out := a.Row(i), dst.Row(i)
		if b.Cols == 1 {
			out[0] = floats.Dot(row, b.Data)
			continue
		}
		for j := range out {
			sum := 0.0
			for k, x := range row {
				sum += x * b.Data[k*b.Cols+j]
			}
			out[j] = sum
		}
	}
}

// Gram returns a·aᵀ from one triangle.
func (d Double) Gram(a Matrix[float64]) Matrix[float64] {
	n, gram := a.Rows, NewMatrix[float64](a.Rows, a.Rows)
	if n*n*a.Cols < loopsWinBelow {
		d.Product(gram, a, a.Transpose())
		return gram
	}
	fast.BLAS().Dsyrk(blas.Upper, blas.NoTrans, n, a.Cols, 1, a.Data, a.Cols, 0, gram.Data, n)
	for i := range n {
		for j := range i {
			gram.Set(i, j, gram.At(j, i))
		}
	}
	return gram
}

func (Double) Inverse(a Matrix[float64]) Matrix[float64] {
	inverse, pivots := finite(a).Clone(), make([]int, a.Rows)
	Resolve(lapack64.Getrf(General(inverse), pivots), Singular)
	work := make([]float64, a.Rows*min(a.Rows, 64))
	lapack64.Getri(General(inverse), pivots, work, len(work))
	// With no digit of the inverse left, only more digits can tell whether it exists.
	Resolve(largest(a.Data)*largest(inverse.Data)*doubleNoise < 1, Singular)
	return inverse
}

func (d Double) Determinant(a Matrix[float64]) float64 {
	det, _ := d.determinant(a)
	return det
}

func (Double) determinant(a Matrix[float64]) (det, leastPivot float64) {
	lu, pivots := a.Clone(), make([]int, a.Rows)
	lapack64.Getrf(General(lu), pivots)
	det, leastPivot = 1, math.Inf(1)
	for i, pivot := range pivots {
		leastPivot = min(leastPivot, math.Abs(lu.At(i, i)))
		if det *= lu.At(i, i); pivot != i {
			det = -det
		}
	}
	return det, leastPivot
}

func (Double) SymmetricEigen(a Matrix[float64], vectors bool) ([]float64, Matrix[float64]) {
	n := a.Rows
	if !vectors {
		values, ok := fast.Eigenvalues(blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: finite(a).Data})
		Resolve(ok, NoConvergence)
		return values, Matrix[float64]{}
	}
	v, values, work := finite(a).Clone(), make([]float64, n), make([]float64, n*min(n+2, 66))
	// gonum's own rescaling panics on entries near the ends of the range, so none are left there.
	_, exponent := math.Frexp(largest(a.Data))
	unit := math.Ldexp(1, min(max(exponent, -1000), 1000))
	for i := range v.Data {
		if v.Data[i] /= unit; math.Abs(v.Data[i]) < doubleNoise*doubleNoise {
			v.Data[i] = 0
		}
	}
	symmetric := blas64.Symmetric{Uplo: blas.Upper, N: n, Stride: n, Data: v.Data}
	Resolve(lapack64.Syev(lapack.EVCompute, symmetric, values, work, len(work)), NoConvergence)
	floats.Scale(unit, values)
	return values, v
}

func (Double) RealEigenvalues(a Matrix[float64]) []float64 {
	var eigen mat.Eigen
	Resolve(eigen.Factorize(Dense(finite(a)), mat.EigenNone), NoConvergence)
	// A repeated real eigenvalue splits by up to the square root of the rounding error.
	split := math.Sqrt(doubleNoise) * largest(a.Data)
	var values []float64
	for _, z := range eigen.Values(nil) {
		Require(math.Abs(imag(z)) <= split, Complex)
		values = append(values, real(z))
	}
	slices.Sort(values)
	return values
}

func (Double) SVD(a Matrix[float64], vectors bool) (values []float64, u, v Matrix[float64]) {
	var svd mat.SVD
	kind := mat.SVDNone
	if vectors {
		kind = mat.SVDThin
	}
	Resolve(svd.Factorize(Dense(finite(a)), kind), NoConvergence)
	values = svd.Values(nil)
	if vectors {
		u, v = NewMatrix[float64](a.Rows, len(values)), NewMatrix[float64](a.Cols, len(values))
		svd.UTo(Dense(u))
		svd.VTo(Dense(v))
	}
	return values, u, v
}

// Dense views a as a gonum matrix.
func Dense(a Matrix[float64]) *mat.Dense { return mat.NewDense(a.Rows, a.Cols, a.Data) }

// General views a as BLAS takes it.
func General(a Matrix[float64]) blas64.General {
	return blas64.General{Rows: a.Rows, Cols: a.Cols, Stride: a.Cols, Data: a.Data}
}

// finite keeps infinities and NaNs away from LAPACK, whose iterations need not end on them.
func finite(a Matrix[float64]) Matrix[float64] {
	Reach(largest(a.Data) <= math.MaxFloat64, Overflow)
	return a
}

func largest(xs []float64) float64 {
	most := 0.0
	for _, x := range xs {
		most = max(most, math.Abs(x))
	}
	return most
}
