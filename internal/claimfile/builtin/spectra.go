package builtin

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// ofSpectra are the functions that take eigenvalues or singular values.
func ofSpectra[T any]() []Function[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	eigenvalues, singularValues, eigenvectors := factorisation(30, 0.1), factorisation(60, 1), factorisation(60, 3)
	pseudoInverse := factorisation(90, 6)
	matrixFunction := func(name string, id tree.Function, f func(M, matrix) matrix) Function[T] {
		return Function[T]{
			FunctionTraits: FunctionTraits{Signature: Signature{Name: name, Parameters: of(Square, "A")}, ID: id, Topic: Matrices, Shape: sameShape, Cost: eigenvectors},
			Transform:      func(m M, a matrix) matrix { return f(m, machine.Square(a)) },
		}
	}
	return []Function[T]{
		matrixFunction("expm", tree.Expm, M.Expm),
		matrixFunction("logm", tree.Logm, M.Logm),
		matrixFunction("sqrtm", tree.Sqrtm, M.Sqrtm),
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "pinv", Parameters: of(Matrix, "A")},
				ID:        tree.PseudoInverse, Topic: Matrices, Cost: pseudoInverse,
				Shape: func(args []*tree.Expr) tree.Shape { return args[0].Shape.Transposed() },
			},
			Transform: func(m M, a matrix) matrix { return m.PseudoInverse(machine.NonEmpty(a)) },
		},
		{
			FunctionTraits: FunctionTraits{ID: tree.Divisor, Cost: pseudoInverse},
			Transform: func(m M, a matrix) matrix {
				if machine.NonEmpty(a).Rows == a.Cols {
					return m.Inverse(a)
				}
				return m.PseudoInverse(a)
			},
		},
		{
			FunctionTraits: FunctionTraits{Signature: Signature{Name: "rank", Parameters: of(Matrix, "A")}, ID: tree.Rank, Topic: Matrices, Cost: singularValues},
			Reduce:         func(m M, a matrix) T { return m.Int(m.Rank(machine.NonEmpty(a))) },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "eigvals", Parameters: of(Square, "A"), Manual: "ascending; undefined if any is complex"},
				ID:        tree.Eigenvalues, Topic: Spectra, Cost: eigenvalues,
				Shape: func(args []*tree.Expr) tree.Shape { return tree.ShapeOf(args[0].Shape.Rows) },
			},
			Transform: func(m M, a matrix) matrix { return arith.Column(m.Eigenvalues(machine.Square(a))) },
		},
		{FunctionTraits: extremeEigenvalue("eigmin", tree.Least)},
		{FunctionTraits: extremeEigenvalue("eigmax", tree.Greatest)},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "svdvals", Parameters: of(Matrix, "A"), Manual: "descending"},
				ID:        tree.SingularValues, Topic: Spectra, Shape: alongDiagonal, Cost: singularValues,
			},
			Transform: func(m M, a matrix) matrix { return arith.Column(m.SingularValues(machine.NonEmpty(a))) },
		},
		{
			FunctionTraits: FunctionTraits{Signature: Signature{Name: "opnorm", Parameters: of(Matrix, "A")}, ID: tree.OperatorNorm, Topic: Norms, Cost: eigenvalues},
			Reduce:         func(m M, a matrix) T { return m.OperatorNorm(machine.NonEmpty(a)) },
		},
		{FunctionTraits: FunctionTraits{
			Signature: Signature{Name: "nuclear", Parameters: of(Matrix, "A")},
			Topic:     Norms,
			Lower: func(args []*tree.Expr) *tree.Expr {
				return tree.Total(tree.CallOf(tree.SingularValues, alongDiagonal(args), args[0]))
			},
		}},
		{
			FunctionTraits: FunctionTraits{ID: tree.LeastForm, Cost: eigenvalues},
			Combine: func(m M, a, b matrix) matrix {
				machine.RequireSameShape(machine.Square(a), b)
				return m.Boxed(m.LeastForm(a, b))
			},
		},
		{FunctionTraits: definiteness("ispsd", evidence.AtLeast)},
		{FunctionTraits: definiteness("ispd", evidence.Above)},
	}
}

func extremeEigenvalue(name string, extreme tree.Function) FunctionTraits {
	return FunctionTraits{
		Signature: Signature{Name: name, Parameters: of(Square, "A")},
		Topic:     Spectra,
		Lower: func(args []*tree.Expr) *tree.Expr {
			return tree.CallOf(extreme, tree.Scalar, tree.CallOf(tree.Eigenvalues, tree.ShapeOf(args[0].Shape.Rows), args[0]))
		},
	}
}

func definiteness(name string, toZero evidence.Relation) FunctionTraits {
	return FunctionTraits{
		Signature: Signature{Name: name, Parameters: of(Square, "A")},
		Topic:     Conditions,
		Lower: func(args []*tree.Expr) *tree.Expr {
			return tree.Ordered(toZero, tree.Filled(args[0].Shape, tree.Integer(0)), args[0])
		},
	}
}
