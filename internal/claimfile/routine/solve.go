package routine

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// mostCondition is the largest condition number, as one solution shows it, that is not left to the typed
// formula. That decides what is singular.
const mostCondition = 1e10

// factors are those of Cholesky if there are no pivots, and otherwise those of elimination.
type factors struct {
	matrix
	pivots []int
}

// factorise reports false unless the matrix is moderate and clearly not singular.
func factorise(m core, a matrix) (f factors, ok bool) {
	largest, ok := sizeOf(machine.Square(a))
	if !ok {
		return f, false
	}
	f.matrix = m.Copy(a)
	if !isSymmetric(m, a, largest) || !fast.Cholesky(upper(f.matrix)) {
		copy(f.Data, a.Data)
		if f.pivots = make([]int, a.Rows); !fast.LU(arith.General(f.matrix), f.pivots) {
			return f, false
		}
	}
	// A singular matrix may have no small pivot, and the system in hand a modest solution. One of no pattern has not.
	probe, stream := m.Alloc(a.Rows, 1), rand.NewPCG(1, 1)
	for i := range probe.Data {
		probe.Data[i] = float64(int64(stream.Uint64())) * 0x1p-63
	}
	f.divide(probe)
	solution := fast.ExtentOf(probe.Data)
	return f, solution.Finite && solution.Largest()*largest < mostCondition
}

// pivot is one of the numbers whose product is the determinant.
func (f factors) pivot(i int) float64 {
	x := f.At(i, i)
	switch {
	case f.pivots == nil:
		return x * x
	case f.pivots[i] != i:
		return -x
	}
	return x
}

// divide overwrites x with the inverse times x.
func (f factors) divide(x matrix) {
	for i, other := range f.pivots {
		for j, row := 0, x.Row(other); other != i && j < x.Cols; j++ {
			x.Row(i)[j], row[j] = row[j], x.At(i, j)
		}
	}
	switch n, kernels := f.Rows, fast.BLAS(); {
	case x.Cols == 1:
		f.substitute(x.Data)
	case f.pivots == nil:
		kernels.Dtrsm(blas.Left, blas.Upper, blas.Trans, blas.NonUnit, n, x.Cols, 1, f.Data, n, x.Data, x.Cols)
		kernels.Dtrsm(blas.Left, blas.Upper, blas.NoTrans, blas.NonUnit, n, x.Cols, 1, f.Data, n, x.Data, x.Cols)
	default:
		kernels.Dtrsm(blas.Left, blas.Lower, blas.NoTrans, blas.Unit, n, x.Cols, 1, f.Data, n, x.Data, x.Cols)
		kernels.Dtrsm(blas.Left, blas.Upper, blas.NoTrans, blas.NonUnit, n, x.Cols, 1, f.Data, n, x.Data, x.Cols)
	}
}

func (f factors) substitute(x []float64) {
	for i := range x {
		if row := f.Row(i); f.pivots == nil {
			x[i] /= row[i]
			fast.AddScaled(x[i+1:], -x[i], row[i+1:])
		} else {
			x[i] -= fast.Dot(row[:i], x)
		}
	}
	for i := len(x) - 1; i >= 0; i-- {
		row := f.Row(i)
		x[i] = (x[i] - fast.Dot(row[i+1:], x[i+1:])) / row[i]
	}
}

// The costs lie between those of the two factorisations, since the formula does not say which it will be.

func factorCost(n float64) float64 { return cubic(0.25, 4, n) }

func solveCost(n, columns float64) float64 { return factorCost(n) + 1.3*productCost(n, n, columns) }

// Solve is inv(a)·b.
var Solve = &Routine{
	Cost: func(a, b, _ extent) float64 { return solveCost(a.Rows, b.Cols) },
	Run:  func(m core, a, b, _ matrix) matrix { return solve(m, a, b) },
}

func solve(m core, a, b matrix) matrix {
	if f, ok := factorise(m, a); ok && b.Rows == a.Rows && len(b.Data) > 0 {
		x := m.Copy(b)
		f.divide(x)
		return x
	}
	return m.Multiplied(m.Inverse(a), b)
}

// whitened returns the inverse W of the Cholesky factor in the upper triangle, for which inv(a) = WWᵀ.
func whitened(m core, a matrix) (w matrix, whitener fast.Whitener, largest float64, ok bool) {
	if largest, ok = sizeOf(machine.Square(a)); ok && isSymmetric(m, a, largest) {
		w = m.Copy(a)
		whitener, ok = fast.Whiten(upper(w))
		return w, whitener, largest, ok
	}
	return w, whitener, largest, false
}

// Inverse is that of a.
var Inverse = &Routine{
	Cost: func(a, _, _ extent) float64 { return cubic(0.7, 8, a.Rows) },
	Run:  func(m core, a, _, _ matrix) matrix { return inverse(m, a) },
}

func inverse(m core, a matrix) matrix {
	out := m.Zeros(a.Rows, a.Cols)
	if _, whitener, largest, ok := whitened(m, a); ok {
		whitener.Inverse(upper(out))
		if fast.Mirror(upper(out)); fast.ExtentOf(out.Data).Largest()*largest < mostCondition {
			return out
		}
	} else if f, ok := factorise(m, a); ok {
		for i := range a.Rows {
			out.Set(i, i, 1)
		}
		f.divide(out)
		return out
	}
	return m.Inverse(a)
}

// TraceOfInverse is tr(inv(a)).
var TraceOfInverse = &Routine{
	Cost: func(a, _, _ extent) float64 { return cubic(0.45, 6, a.Rows) },
	Run: func(m core, a, _, _ matrix) matrix {
		trace := 0.0
		if w, _, largest, ok := whitened(m, a); ok {
			for i := range w.Rows {
				trace += fast.Dot(w.Row(i)[i:], w.Row(i)[i:])
			}
			if trace*largest < mostCondition {
				return m.Boxed(trace)
			}
		}
		return m.Boxed(m.Trace(inverse(m, a)))
	},
}

// logOfDeterminant returns the logarithm of its size, and its sign.
func (f factors) logOfDeterminant() (log, sign float64) {
	product, exponent := 1.0, 0
	for i := range f.Rows {
		fraction, more := math.Frexp(product * f.pivot(i))
		product, exponent = fraction, exponent+more
	}
	return math.Log(math.Abs(product)) + float64(exponent)*math.Ln2, math.Copysign(1, product)
}

// LogDeterminant is that of a.
var LogDeterminant = &Routine{
	Cost: func(a, _, _ extent) float64 { return factorCost(a.Rows) },
	Run: func(m core, a, _, _ matrix) matrix {
		if f, ok := factorise(m, a); ok {
			if log, sign := f.logOfDeterminant(); sign > 0 {
				return m.Boxed(log)
			}
		}
		return m.Boxed(m.LogDeterminant(a))
	},
}

// Determinant is that of a.
var Determinant = &Routine{
	Cost: func(a, _, _ extent) float64 { return factorCost(a.Rows) },
	Run: func(m core, a, _, _ matrix) matrix {
		f, ok := factorise(m, a)
		det := 1.0
		for i := 0; ok && i < f.Rows; i++ {
			det *= f.pivot(i)
			ok = !arith.Underflowed(det) && det != 0
		}
		if !ok {
			det = m.Determinant(a)
		}
		return m.Boxed(det)
	},
}

// Cholesky is the lower factor of a.
var Cholesky = orTyped(tree.Cholesky, Determinant.Cost, func(m core, a matrix) (matrix, bool) {
	r := m.Copy(a)
	if !isModerateAndSymmetric(m, a) || !fast.Cholesky(upper(r)) {
		return r, false
	}
	for i := range r.Rows {
		clear(r.Row(i)[:i])
		if r.At(i, i)*r.At(i, i)*mostCondition < a.At(i, i) {
			return r, false
		}
	}
	return transposed(m, r), true
})
