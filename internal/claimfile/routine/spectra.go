package routine

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

func spectrumCost(n float64) float64 { return cubic(0.8, 32, n) }

// eigenvalues are those of a symmetric matrix.
func eigenvalues(m core, a matrix) matrix {
	values, _ := m.SymmetricEigen(a, false)
	return arith.Column(values)
}

// Eigenvalues are those of a.
var Eigenvalues = &Routine{
	Cost: func(a, _, _ extent) float64 { return spectrumCost(a.Rows) },
	Run: func(m core, a, _, _ matrix) matrix {
		if isModerateAndSymmetric(m, machine.Square(a)) {
			return eigenvalues(m, a)
		}
		return arith.Column(m.Eigenvalues(a))
	},
}

// lanczosFrom is the order from which one end of a spectrum is quicker than all of it.
const lanczosFrom = 24

// extreme is one end of the spectrum of a symmetric matrix.
func extreme(m core, a matrix, end fast.End) float64 {
	// The eigenvalue is off by about the square of the residual.
	const residual = 3e-8
	if a.Rows >= lanczosFrom {
		if value, ok := fast.Extreme(upper(a), end, residual, a.Rows/2+40); ok {
			return value
		}
	}
	values := eigenvalues(m, a).Data
	least, greatest := values[0], values[len(values)-1]
	return [...]float64{fast.Least: least, fast.Greatest: greatest, fast.Farthest: max(-least, greatest)}[end]
}

// extremeCost counts the steps that the edge of a random matrix takes.
func extremeCost(n float64) float64 {
	return min(spectrumCost(n), 2*perEntry*n*n+13*math.Cbrt(n)*(400+3*n+n*n*(0.07+min(n/15000, 0.2))))
}

// LeastEigenvalue and GreatestEigenvalue are those of a.
var LeastEigenvalue, GreatestEigenvalue = extremeEigenvalue(fast.Least), extremeEigenvalue(fast.Greatest)

func extremeEigenvalue(end fast.End) *Routine {
	return &Routine{
		Cost: func(a, _, _ extent) float64 {
			if end == fast.Least { // which is often near zero
				return (extremeCost(a.Rows) + spectrumCost(a.Rows)) / 2
			}
			return extremeCost(a.Rows)
		},
		Run: func(m core, a, _, _ matrix) matrix {
			if isModerateAndSymmetric(m, machine.Square(a)) {
				return m.Boxed(extreme(m, a, end))
			}
			return m.Boxed(m.Eigenvalues(a)[int(end)*(a.Rows-1)])
		},
	}
}

// LeastForm is the least xᵀ(b − a)x over unit vectors.
var LeastForm = &Routine{Cost: LeastEigenvalue.Cost, Run: func(m core, a, b, _ matrix) matrix {
	machine.RequireSameShape(machine.Square(a), b)
	gap := m.Copy(b)
	fast.AddScaled(gap.Data, -1, a.Data)
	fast.AddScaled(gap.Data, 1, m.Copy(transposed(m, gap)).Data)
	if _, moderate := sizeOf(gap); moderate {
		// The typed formula decides what is rounding error.
		size := max(fast.ExtentOf(a.Data).Largest(), fast.ExtentOf(b.Data).Largest()) * float64(a.Rows)
		if least := extreme(m, gap, fast.Least) / 2; math.Abs(least)*mostCondition > size {
			return m.Boxed(least)
		}
	}
	return m.Boxed(m.LeastForm(a, b))
}}

// lesserGram is the smaller of aaᵀ and aᵀa.
func lesserGram(m core, a matrix) matrix { return product(m, a, a, a.Rows > a.Cols, a.Rows <= a.Cols) }

func byGram(cost func(n float64) float64) func(a, _, _ extent) float64 {
	return func(a, _, _ extent) float64 {
		short := min(a.Rows, a.Cols)
		return gramCost(short, max(a.Rows, a.Cols)) + cost(short)
	}
}

// OperatorNorm is that of a.
var OperatorNorm = &Routine{Cost: byGram(extremeCost), Run: func(m core, a, _, _ matrix) matrix {
	switch largest, moderate := sizeOf(machine.NonEmpty(a)); {
	case !moderate:
		return m.Boxed(m.OperatorNorm(a))
	case isSymmetric(m, a, largest):
		return m.Boxed(extreme(m, a, fast.Farthest))
	}
	return m.Boxed(math.Sqrt(extreme(m, lesserGram(m, a), fast.Greatest)))
}}

// SingularValues are those of a.
var SingularValues = &Routine{Cost: byGram(spectrumCost), Run: func(m core, a, _, _ matrix) matrix {
	// Squares that spread no further leave the least singular value six digits, and eleven beside the largest.
	const mostSpread = 1e10
	if largest, moderate := sizeOf(machine.NonEmpty(a)); moderate && !isSymmetric(m, a, largest) {
		if squares := eigenvalues(m, lesserGram(m, a)); squares.Data[0]*mostSpread > squares.Data[squares.Rows-1] {
			slices.Reverse(squares.Data)
			return m.Mapped(squares, math.Sqrt)
		}
	}
	return arith.Column(m.SingularValues(a))
}}

// Rank is that of a.
var Rank = orTyped(tree.Rank, SingularValues.Cost, func(m core, a matrix) (matrix, bool) {
	if _, moderate := sizeOf(a); !moderate {
		return a, false
	} else if a.Rows != a.Cols {
		a = lesserGram(m, a)
	}
	_, full := factorise(m, a)
	return m.Boxed(float64(a.Rows)), full
})

// Eigenvectors are those of a. Where eigenvalues are close, which vectors come out depends on the method.
var Eigenvectors = orTyped(tree.Eigenvectors, func(a, _, _ extent) float64 { return functionCost(a.Rows) }, func(m core, a matrix) (matrix, bool) {
	const apart = 1e-7
	if !isModerateAndSymmetric(m, a) {
		return a, false
	}
	values, vectors, ok := eigenvectors(m, a)
	for i, norm := 1, fast.ExtentOf(values).Largest(); ok && i < len(values); i++ {
		ok = values[i]-values[i-1] > apart*norm
	}
	// The first entry that is not rounding error is to be positive.
	signs := m.Alloc(a.Rows, 1).Data
	for j := 0; ok && j < len(signs); j++ {
		signs[j], ok = math.Copysign(1, vectors.Data[j]), math.Abs(vectors.Data[j]) > apart
	}
	if !ok {
		return a, false
	}
	return scaledColumns(m, vectors, signs), true
})

// eigenvectors are those of a symmetric matrix, as columns. Eigenvalues that are rounding error become zero.
func eigenvectors(m core, a matrix) (values []float64, vectors matrix, ok bool) {
	if a.Rows < tree.FewEntries {
		return nil, vectors, false
	}
	vectors = m.Alloc(a.Rows, a.Rows)
	values, ok = fast.Eigenvectors(upper(m.Copy(a)), arith.General(vectors))
	return arith.Forgiving{}.WithoutNoise(values), vectors, ok
}

func scaledColumns(m core, a matrix, weights []float64) matrix {
	out := m.Alloc(a.Rows, a.Cols)
	for i := range a.Rows {
		floats.MulTo(out.Row(i), a.Row(i), weights)
	}
	return out
}
