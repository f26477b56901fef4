package routine

import (
	"gonum.org/v1/gonum/blas"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

func productCost(rows, inner, cols float64) float64 {
	moved := rows*inner + inner*cols + rows*cols
	if min(rows, cols) == 1 {
		return perCall + 3*max(rows, cols) + perEntry/2*moved
	}
	return 8*perCall + perEntry*moved + perMultiplication*rows*inner*cols
}

// Product is that of a and b, either of which may be transposed first.
func Product(turnA, turnB bool) *Routine {
	return &Routine{
		Cost: func(a, _, result extent) float64 {
			return productCost(result.Rows, a.Entries()/result.Rows, result.Cols)
		},
		Run: func(m core, a, b, _ matrix) matrix { return product(m, a, b, turnA, turnB) },
	}
}

// Gram is aaᵀ, or aᵀa if it is turned.
func Gram(turned bool) *Routine {
	return &Routine{
		Cost: func(a, _, result extent) float64 { return gramCost(result.Rows, a.Entries()/result.Rows) },
		Run:  func(m core, a, _, _ matrix) matrix { return product(m, a, a, turned, !turned) },
	}
}

func gramCost(order, inner float64) float64 {
	return productCost(order, inner, order/2+4) + 2*perEntry*order*order
}

func turn(a matrix, turned bool) (rows, cols int, op blas.Transpose) {
	if turned {
		return a.Cols, a.Rows, blas.Trans
	}
	return a.Rows, a.Cols, blas.NoTrans
}

func product(m core, a, b matrix, turnA, turnB bool) matrix {
	// Up to this order, a whole product is quicker than half of one and its mirror image.
	const small = 40
	rows, inner, opA := turn(a, turnA)
	depth, cols, opB := turn(b, turnB)
	arith.Require(inner == depth, machine.ShapesDiffer)
	if len(a.Data) == 0 || len(b.Data) == 0 {
		return m.Zeros(rows, cols)
	}
	out := m.Alloc(rows, cols)
	same := &a.Data[0] == &b.Data[0] && a.Rows == b.Rows && a.Cols == b.Cols
	switch {
	case rows == 1 && cols == 1:
		out.Data[0] = fast.Dot(a.Data, b.Data)
	case cols == 1:
		timesVector(out.Data, a, turnA, b.Data)
	case rows == 1:
		timesVector(out.Data, b, !turnB, a.Data)
	case same && rows > small && (turnA != turnB || isModerateAndSymmetric(m, a)):
		fast.BLAS().Dsyrk(blas.Upper, opA, rows, inner, 1, a.Data, a.Cols, 0, out.Data, cols)
		fast.Mirror(upper(out))
	default:
		fast.BLAS().Dgemm(opA, opB, rows, cols, inner, 1, a.Data, a.Cols, b.Data, b.Cols, 0, out.Data, cols)
	}
	return out
}

func timesVector(dst []float64, a matrix, turned bool, x []float64) {
	if !turned {
		for i := range dst {
			dst[i] = fast.Dot(a.Row(i), x)
		}
		return
	}
	clear(dst)
	for i, weight := range x {
		fast.AddScaled(dst, weight, a.Row(i))
	}
}

// Inner is the sum of the products of corresponding entries, which is tr(abᵀ).
var Inner = &Routine{Cost: onePass, Run: func(m core, a, b, _ matrix) matrix {
	machine.RequireSameShape(a, b)
	return m.Boxed(fast.Dot(a.Data, b.Data))
}}

// RowProducts is the column of the inner products of corresponding rows, which is diag(abᵀ).
var RowProducts = &Routine{Cost: onePass, Run: func(m core, a, b, _ matrix) matrix { return rowProducts(m, a, b) }}

func rowProducts(m core, a, b matrix) matrix {
	machine.RequireSameShape(a, b)
	out := m.Alloc(a.Rows, 1)
	for i := range out.Data {
		out.Data[i] = fast.Dot(a.Row(i), b.Row(i))
	}
	return out
}

// Square is a·a.
var Square = &Routine{
	Cost: func(a, _, _ extent) float64 { return 0.8 * productCost(a.Rows, a.Rows, a.Rows) }, // it is often symmetric
	Run:  func(m core, a, _, _ matrix) matrix { return product(m, a, a, false, false) },
}

// TraceOfSquare is tr(a·a).
var TraceOfSquare = &Routine{Cost: onePass, Run: func(m core, a, _, _ matrix) matrix {
	return m.Boxed(fast.Dot(machine.Square(a).Data, transposed(m, a).Data))
}}
