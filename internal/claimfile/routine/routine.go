// Package routine has the float64 code to which package shortcut hands parts of a formula.
//
// A routine takes a quick route where it finds that its arguments allow one, and otherwise evaluates what was typed. So it
// has a value exactly where the formula has, and the same one up to rounding.
package routine

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

type (
	// A Routine is one for float64.
	Routine = machine.Routine[float64]
	core    = *machine.Machine[float64]
	matrix  = arith.Matrix[float64]
	extent  = tree.Extent
)

// Nominal nanoseconds: of a call, of an entry that is read or written, and of a multiplication in a large product.
const perCall, perEntry, perMultiplication = 30, 0.4, 0.045

// cubic is the time of so many multiplications for each n³, with so much for each entry besides.
func cubic(multiplications, eachEntry, n float64) float64 {
	return 5*perCall + n*(100+n*(eachEntry+n*multiplications*perMultiplication))
}

func onePass(a, b, result extent) float64 {
	return perCall + perEntry*max(a.Entries(), b.Entries(), result.Entries())
}

func fewPasses(a, b, result extent) float64 { return 5 * onePass(a, b, result) }

func upper(a matrix) blas64.Symmetric {
	return blas64.Symmetric{Uplo: blas.Upper, N: a.Rows, Stride: a.Cols, Data: a.Data}
}

func transposed(m core, a matrix) matrix {
	if a.Rows <= 1 || a.Cols <= 1 {
		return matrix{Rows: a.Cols, Cols: a.Rows, Data: a.Data}
	}
	out := m.Alloc(a.Cols, a.Rows)
	fast.Transpose(arith.General(out), arith.General(a))
	return out
}

// sizeOf returns the largest magnitude, and reports whether squares and products of the entries stay far within the range.
func sizeOf(a matrix) (largest float64, moderate bool) {
	e := fast.ExtentOf(a.Data)
	return e.Largest(), e.Finite && e.Largest() > 1e-50 && e.Largest() < 1e50
}

// isSymmetric is never true where [arith.Algebra.Symmetric] is not.
func isSymmetric(m core, a matrix, largest float64) bool {
	noise := 0x1p-50 * largest * math.Sqrt(float64(a.Rows))
	if a.Rows != a.Cols || math.Abs(a.At(0, a.Cols-1)-a.At(a.Rows-1, 0)) > noise {
		return false
	}
	defer m.Arena.Release(m.Arena.Mark())
	if a.Rows == 1 {
		return true
	}
	gaps := transposed(m, a)
	fast.AddScaled(gaps.Data, -1, a.Data)
	return fast.ExtentOf(gaps.Data).Largest() <= noise
}

// isModerateAndSymmetric is what the symmetric kernels need.
func isModerateAndSymmetric(m core, a matrix) bool {
	largest, moderate := sizeOf(a)
	return moderate && isSymmetric(m, a, largest)
}

// orTyped is a built-in function of one argument, by a quick route that reports whether it applied.
func orTyped(function tree.Function, cost func(a, b, result extent) float64, quick func(m core, a matrix) (matrix, bool)) *Routine {
	return &Routine{Cost: cost, Run: func(m core, a, _, _ matrix) matrix {
		if len(a.Data) > 0 {
			if out, ok := quick(m, a); ok {
				return out
			}
		}
		typed := &builtin.For[float64]().Functions[function]
		if typed.Reduce != nil {
			return m.Boxed(typed.Reduce(m, a))
		}
		return typed.Transform(m, a)
	}}
}
