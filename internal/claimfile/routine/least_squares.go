package routine

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

func leastSquaresCost(a extent, columns float64) float64 {
	short, long := min(a.Rows, a.Cols), max(a.Rows, a.Cols)
	return gramCost(short, long) + solveCost(short, 2*columns) + 3*productCost(short, long, columns)
}

// LeastSquares is pinv(a)·b.
var LeastSquares = &Routine{
	Cost: func(a, b, _ extent) float64 { return leastSquaresCost(a, b.Cols) },
	Run:  func(m core, a, b, _ matrix) matrix { return leastSquares(m, a, b) },
}

// Divide is a \ b.
var Divide = &Routine{
	Cost: LeastSquares.Cost,
	Run: func(m core, a, b, _ matrix) matrix {
		if a.Rows == a.Cols {
			return solve(m, a, b)
		}
		return leastSquares(m, a, b)
	},
}

// PseudoInverse is that of a.
var PseudoInverse = &Routine{
	Cost: func(a, _, _ extent) float64 { return leastSquaresCost(a, min(a.Rows, a.Cols)) },
	Run: func(m core, a, _, _ matrix) matrix {
		if machine.NonEmpty(a).Rows > a.Cols {
			return transposed(m, leastSquares(m, transposed(m, a), m.Identity(a.Cols)))
		}
		return leastSquares(m, a, m.Identity(a.Rows))
	},
}

func leastSquares(m core, a, b matrix) matrix {
	if _, moderate := sizeOf(machine.NonEmpty(a)); moderate && a.Rows == b.Rows && len(b.Data) > 0 {
		if x, ok := ofFullRank(m, a, b); ok {
			return x
		}
		if x, ok := ofLowRank(m, a, b); ok {
			return x
		}
	}
	return m.Multiplied(m.PseudoInverse(a), b)
}

func ofFullRank(m core, a, b matrix) (x matrix, ok bool) {
	if a.Rows == a.Cols {
		f, ok := factorise(m, a)
		if x = m.Copy(b); ok {
			f.divide(x)
		}
		return x, ok
	}
	f, ok := factorise(m, lesserGram(m, a))
	if !ok || f.pivots != nil {
		return x, false
	}
	return byNormalEquations(m, a, b, f.divide)
}

// ofLowRank takes a matrix whose singular values are either rounding error or far above it.
func ofLowRank(m core, a, b matrix) (x matrix, ok bool) {
	symmetric, square := isModerateAndSymmetric(m, a), a
	if !symmetric {
		square = lesserGram(m, a)
	}
	values, vectors, ok := eigenvectors(m, square)
	if !ok {
		return x, false
	}
	largest, null := fast.ExtentOf(values).Largest(), m.Zeros(len(values), 1)
	for i, value := range values {
		if value == 0 {
			null.Data[i] = 1
		} else if values[i] = 1 / value; math.Abs(value)*mostCondition < largest {
			return x, false
		}
	}
	inverse := scaledColumns(m, vectors, values)
	divide := func(b matrix) {
		copy(b.Data, product(m, inverse, product(m, vectors, b, true, false), false, false).Data)
	}
	if symmetric {
		x = m.Copy(b)
		divide(x)
		return x, true
	}
	// A singular value that is not rounding error may have a square that is.
	images := product(m, a, scaledColumns(m, vectors, null.Data), a.Rows <= a.Cols, false)
	if !m.Negligible(fast.ExtentOf(images.Data).Largest(), math.Sqrt(largest)) {
		return x, false
	}
	return byNormalEquations(m, a, b, divide)
}

// byNormalEquations is told how to divide by the [lesserGram]. That has the square of the condition number, so it
// corrects the solution by its residual.
func byNormalEquations(m core, a, b matrix, divide func(matrix)) (x matrix, ok bool) {
	// A correction that is this part of the solution leaves about its square.
	const smallCorrection = 1e-7
	solution := func(b matrix) matrix {
		if a.Rows > a.Cols {
			b = product(m, a, b, true, false)
			divide(b)
			return b
		}
		b = m.Copy(b)
		divide(b)
		return product(m, a, b, true, false)
	}
	x = solution(b)
	excess := product(m, a, x, false, false)
	fast.AddScaled(excess.Data, -1, b.Data)
	correction := solution(excess)
	fast.AddScaled(x.Data, -1, correction.Data)
	return x, fast.ExtentOf(correction.Data).Largest() <= smallCorrection*fast.ExtentOf(x.Data).Largest()
}
