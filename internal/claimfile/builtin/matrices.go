package builtin

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// factorisation is the cost of one that takes so many operations, and when large so many nanoseconds, for each unit of size cubed.
func factorisation(operations, nanoseconds float64) func(Sizes) Cost {
	return func(s Sizes) Cost {
		side := min(s.Rows, s.Cols)
		cube := s.Rows * s.Cols * side
		outsideKernels := operations * side * side * (0.7 + 100/(20+side))
		return Cost{Operations: operations * cube, Nanoseconds: 200 + nanoseconds*cube + outsideKernels}
	}
}

func matrixProductCost(s Sizes) Cost {
	multiplications := s.Rows * s.Cols * s.ResultCols
	// Thin and small products run far below the kernels' speed.
	each := 0.04 + 1/min(s.Rows, s.ResultCols, 50) + 10/(10+s.Rows)
	return Cost{Operations: 2 * multiplications, Nanoseconds: multiplications * each}
}

func constantArray(name string, value int64) FunctionTraits {
	return FunctionTraits{
		Signature: Signature{Name: name, Parameters: of(Size, "n", "m"), Optional: 1, Manual: "a column without m"},
		Topic:     Building,
		Lower:     func(args []*tree.Expr) *tree.Expr { return tree.Filled(tree.ShapeOf(args...), tree.Integer(value)) },
	}
}

func ofMatrices[T any]() []Function[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	return []Function[T]{
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "I", Parameters: of(Size, "n")},
				ID:        tree.Identity, Topic: Building,
				Shape: func(args []*tree.Expr) tree.Shape { return tree.ShapeOf(args[0], args[0]) },
			},
			Transform: func(m M, order matrix) matrix {
				n := m.Count(order.Data[0])
				out := m.Zeros(n, n)
				for i := range n {
					out.Set(i, i, m.One)
				}
				return out
			},
		},
		{FunctionTraits: constantArray("zeros", 0)},
		{FunctionTraits: constantArray("ones", 1)},
		{
			FunctionTraits: FunctionTraits{ID: tree.Transpose, Linear: true},
			Transform: func(m M, a matrix) matrix {
				if a.Rows == 1 || a.Cols == 1 {
					return matrix{Rows: a.Cols, Cols: a.Rows, Data: a.Data}
				}
				return a.TransposeInto(m.Alloc(a.Cols, a.Rows))
			},
		},
		{FunctionTraits: FunctionTraits{ID: tree.Product, Cost: matrixProductCost}, Combine: M.Multiplied},
		{
			FunctionTraits: FunctionTraits{ID: tree.MatrixPower, Cost: factorisation(4, 0.1)},
			Combine:        func(m M, a, p matrix) matrix { return m.MatrixPower(machine.Square(a), p.Data[0]) },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "inv", Parameters: of(Square, "A")},
				ID:        tree.Inverse, Topic: Matrices, Shape: sameShape, Cost: factorisation(2, 0.1),
			},
			Transform: func(m M, a matrix) matrix { return m.Inverse(machine.Square(a)) },
		},
		{
			FunctionTraits: FunctionTraits{Signature: Signature{Name: "tr", Parameters: of(Square, "A")}, ID: tree.Trace, Topic: Matrices, Linear: true},
			Reduce:         func(m M, a matrix) T { return ofSquare(m.Zero, m.Trace, a) },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "det", Parameters: of(Square, "A")},
				ID:        tree.Determinant, Topic: Matrices, Cost: factorisation(1, 0.05),
			},
			Reduce: func(m M, a matrix) T { return ofSquare(m.One, m.Determinant, a) },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "logdet", Parameters: of(Square, "A")},
				ID:        tree.LogDeterminant, Topic: Matrices, Cost: factorisation(1, 0.05),
			},
			Reduce: func(m M, a matrix) T { return ofSquare(m.Zero, m.LogDeterminant, a) },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "kron", Parameters: of(Matrix, "A", "B")},
				ID:        tree.Kronecker, Topic: Matrices,
				Lower: func(args []*tree.Expr) *tree.Expr { return tree.KroneckerProduct(args[0], args[1]) },
			},
			Combine: func(m M, a, b matrix) matrix {
				out := m.Alloc(a.Rows*b.Rows, a.Cols*b.Cols)
				for i := range out.Rows {
					for j := range out.Cols {
						out.Set(i, j, m.Mul(a.At(i/b.Rows, j/b.Cols), b.At(i%b.Rows, j%b.Cols)))
					}
				}
				return out
			},
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "diag", Parameters: of(Matrix, "A"), Manual: "in both directions"},
				ID:        tree.Diagonal, Topic: Matrices, Linear: true, Lower: lowerDiagonal,
			},
			Transform: func(m M, a matrix) matrix {
				out := m.Alloc(min(a.Rows, a.Cols), 1)
				for i := range out.Data {
					out.Data[i] = a.At(i, i)
				}
				return out
			},
		},
		{
			FunctionTraits: FunctionTraits{ID: tree.DiagonalMatrix, Linear: true},
			Transform: func(m M, v matrix) matrix {
				out := m.Zeros(len(v.Data), len(v.Data))
				for i, x := range v.Data {
					out.Set(i, i, x)
				}
				return out
			},
		},
	}
}

// ofSquare applies a function that is a sum or a product over the eigenvalues, and so has a value where there are none.
func ofSquare[T any](ofNone T, f func(arith.Matrix[T]) T, a arith.Matrix[T]) T {
	if a.Rows == 0 && a.Cols == 0 {
		return ofNone
	}
	return f(machine.Square(a))
}

func lowerDiagonal(args []*tree.Expr) *tree.Expr {
	shape := args[0].Shape
	if shape.IsVector() {
		return tree.CallOf(tree.DiagonalMatrix, tree.ShapeOf(shape.Length(), shape.Length()), args[0]).LinearIn(1)
	}
	return tree.CallOf(tree.Diagonal, alongDiagonal(args), args[0]).LinearIn(1)
}

// alongDiagonal is the shape of a column that is as long as the diagonal of the first argument.
func alongDiagonal(args []*tree.Expr) tree.Shape {
	return tree.ShapeOf(tree.SizeOf(tree.Lesser, args[0].Shape.Rows, args[0].Shape.Cols))
}
