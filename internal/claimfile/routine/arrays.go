package routine

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/fast"
	"github.com/lemmacheck/lemmacheck/numerics"
)

// Transpose is that of a.
var Transpose = &Routine{Cost: onePass, Run: func(m core, a, _, _ matrix) matrix { return transposed(m, a) }}

// Sum adds the entries of a.
var Sum = &Routine{Cost: onePass, Run: func(m core, a, _, _ matrix) matrix { return m.Boxed(floats.Sum(a.Data)) }}

// SumOfSquares adds their squares.
var SumOfSquares = &Routine{Cost: onePass, Run: func(m core, a, _, _ matrix) matrix { return m.Boxed(fast.Dot(a.Data, a.Data)) }}

// Least is among the entries of a.
var Least = orTyped(tree.Least, onePass, func(m core, a matrix) (matrix, bool) {
	e := fast.ExtentOf(a.Data)
	return m.Boxed(e.Least), e.Finite
})

// Greatest is too.
var Greatest = orTyped(tree.Greatest, onePass, func(m core, a matrix) (matrix, bool) {
	e := fast.ExtentOf(a.Data)
	return m.Boxed(e.Most), e.Finite
})

// Kept is the column of the entries of a where b is not zero. There must be some.
var Kept = &Routine{Cost: fewPasses, Run: func(m core, a, b, _ matrix) matrix {
	out := m.Alloc(a.Rows, a.Cols).Data[:0]
	for i, x := range a.Data {
		if b.Data[i] != 0 {
			out = append(out, x)
		}
	}
	arith.Require(len(out) > 0, machine.EmptyLoop)
	return arith.Column(out)
}}

// Softmax is that of a.
var Softmax = orTyped(tree.Softmax, fewPasses, func(m core, a matrix) (matrix, bool) {
	out, _, ok := exponentials(m, a)
	if ok {
		floats.Scale(1/floats.Sum(out.Data), out.Data)
	}
	return out, ok
})

// LogSumExp is that of a.
var LogSumExp = orTyped(tree.LogSumExp, fewPasses, func(m core, a matrix) (matrix, bool) {
	out, largest, ok := exponentials(m, a)
	if ok {
		out = m.Boxed(m.Add(largest, math.Log(floats.Sum(out.Data))))
	}
	return out, ok
})

// exponentials are those of a less its largest entry. It reports false if one would be near underflow.
func exponentials(m core, a matrix) (out matrix, largest float64, ok bool) {
	e := fast.ExtentOf(a.Data)
	if !e.Finite || e.Most-e.Least > fast.ExpRange/2 {
		return out, 0, false
	}
	shifted, out := m.Copy(a).Data, m.Alloc(a.Rows, a.Cols)
	floats.AddConst(-e.Most, shifted)
	fast.Entrywise(fast.Exp, out.Data, shifted, shifted, 0)
	return out, e.Most, true
}

// Unit is the column of length b that has a one at the index a.
var Unit = &Routine{Cost: onePass, Run: func(m core, a, b, _ matrix) matrix {
	index, out := m.Count(a.Data[0]), m.Zeros(m.Count(b.Data[0]), 1)
	machine.RequireWithin(index, 1, out.Rows)
	out.Data[index-1] = 1
	return out
}}

// Counting is the column of the b whole numbers from a on.
var Counting = &Routine{Cost: onePass, Run: func(m core, a, b, _ matrix) matrix {
	first, out := m.Count(a.Data[0]), m.Alloc(m.Count(b.Data[0]), 1)
	for i := range out.Data {
		out.Data[i] = float64(first + i)
	}
	return out
}}

// AsRows has the vector a in each of b rows.
var AsRows = &Routine{Cost: onePass, Run: func(m core, a, b, _ matrix) matrix {
	out := m.Alloc(m.Count(b.Data[0]), len(a.Data))
	for i := range out.Rows {
		copy(out.Row(i), a.Data)
	}
	return out
}}

// AsColumns has the vector a in each of b columns.
var AsColumns = &Routine{Cost: onePass, Run: func(m core, a, b, _ matrix) matrix {
	out := m.Alloc(len(a.Data), m.Count(b.Data[0]))
	for i, x := range a.Data {
		machine.Fill(out.Row(i), x)
	}
	return out
}}

// Gegenbauer is the built-in of that name.
var Gegenbauer = &Routine{
	Cost: func(_, _, result extent) float64 { return 10*perCall + 2*result.Entries() },
	Run: func(m core, degree, dimension, cosines matrix) matrix {
		// Beyond this degree the monomials cancel.
		const mostDegree = 4
		k, d := m.SphereIndices(degree.Data[0], dimension.Data[0])
		if k > mostDegree || len(cosines.Data) == 0 {
			return m.Mapped(cosines, func(t float64) float64 { return m.Vocabulary.Gegenbauer(k, d, t) })
		}
		out := m.Alloc(cosines.Rows, cosines.Cols)
		fast.Evaluate(out.Data, cosines.Data, numerics.Sphere.GegenbauerMonomials(d, k))
		return out
	},
}

// SquaredDistances has those from each row of a to each row of b.
var SquaredDistances = &Routine{
	Cost: func(a, _, result extent) float64 {
		return productCost(result.Rows, a.Cols, result.Cols) + result.Entries()
	},
	Run: func(m core, a, b, _ matrix) matrix {
		// A squared distance below this part of the squared length has lost digits in the product.
		const cancelled = 0.05
		arith.Require(a.Cols == b.Cols, machine.ShapesDiffer)
		// The rows (−2x, |x|², 1) and (y, 1, |y|²) have the squared distance for their inner product.
		left, right, longest := m.Alloc(a.Rows, a.Cols+2), m.Alloc(b.Rows, b.Cols+2), 0.0
		for i := range a.Rows {
			x, row := a.Row(i), left.Row(i)
			floats.ScaleTo(row[:a.Cols], -2, x)
			row[a.Cols], row[a.Cols+1] = fast.Dot(x, x), 1
		}
		for j := range b.Rows {
			y, row := b.Row(j), right.Row(j)
			copy(row, y)
			row[b.Cols], row[b.Cols+1] = 1, fast.Dot(y, y)
			longest = max(longest, row[b.Cols+1])
		}
		out := product(m, left, right, false, true)
		for i := range a.Rows {
			// Points that are near each other are about as long.
			doubtful, row := cancelled*left.At(i, a.Cols), out.Row(i)
			if !(doubtful+longest < 1e300) {
				doubtful = math.Inf(1)
			}
			// The entry on the diagonal is often that of a point and itself, and as often the only one in doubt.
			if i < len(row) {
				row[i] = math.MaxFloat64
			}
			if e := fast.ExtentOf(row); !e.Finite || e.Least <= doubtful {
				for j, x := range row {
					if !(x > doubtful) {
						row[j] = squaredDistance(a.Row(i), b.Row(j))
					}
				}
			}
			if i < len(row) {
				row[i] = squaredDistance(a.Row(i), b.Row(i))
			}
		}
		return out
	},
}

func squaredDistance(x, y []float64) (sum float64) {
	for k := range x {
		gap := arith.Forgiving{}.Sub(x[k], y[k])
		sum += gap * gap
	}
	return sum
}
