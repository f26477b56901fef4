package builtin

import (
	"fmt"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// ofAllEntries are the functions to which a matrix is just its entries.
func ofAllEntries[T any]() []Function[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	folding := func(op func(M, T, T) T) func(M, matrix) T {
		return func(m M, a matrix) T {
			x := machine.NonEmpty(a).Data[0]
			for _, y := range a.Data[1:] {
				x = op(m, x, y)
			}
			return x
		}
	}
	product := folding(M.Mul)
	return []Function[T]{
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "sum", Parameters: of(Matrix, "A")},
				ID:        tree.Sum, Topic: OverAllEntries, Linear: true, Folds: tree.Add,
			},
			Reduce: func(m M, a matrix) T { return m.Sum(a.Data) },
		},
		{FunctionTraits: FunctionTraits{
			Signature: Signature{Name: "mean", Parameters: of(Matrix, "A")},
			Topic:     OverAllEntries,
			Lower: func(args []*tree.Expr) *tree.Expr {
				return tree.Binary(tree.Divide, tree.Total(args[0]), args[0].Shape.Length())
			},
		}},
		{
			FunctionTraits: FunctionTraits{Signature: Signature{Name: "prod", Parameters: of(Matrix, "A")}, Topic: OverAllEntries, Folds: tree.Multiply},
			Reduce: func(m M, a matrix) T {
				if len(a.Data) == 0 {
					return m.One
				}
				return product(m, a)
			},
		},
		{FunctionTraits: extremum("min", tree.Least, tree.Lesser), Reduce: folding(M.Min)},
		{FunctionTraits: extremum("max", tree.Greatest, tree.Greater), Reduce: folding(M.Max)},
		{FunctionTraits: FunctionTraits{
			Signature: Signature{
				Name: "dot", Parameters: of(Matrix, "A", "B"),
				Refuse: func(args []*tree.Expr) *Objection { return unlessSameShape("dot", args[0], args[1]) },
			},
			Topic: OverAllEntries,
			Lower: func(args []*tree.Expr) *tree.Expr { return tree.Total(tree.Binary(tree.Multiply, args[0], args[1])) },
		}},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "sort", Parameters: of(Vector, "v")},
				ID:        tree.Sort, Topic: OverAllEntries, Shape: sameShape,
				Cost: func(s Sizes) Cost {
					comparisons := s.ResultEntries * math.Log2(1+s.ResultEntries)
					return Cost{Operations: comparisons, Nanoseconds: 20 * comparisons}
				},
			},
			Transform: func(m M, v matrix) matrix {
				v = m.Copy(v)
				slices.SortFunc(v.Data, func(x, y T) int { return m.Sign(m.Sub(x, y)) })
				return v
			},
		},
		{FunctionTraits: FunctionTraits{
			Signature: Signature{Name: "length", Parameters: of(Vector, "v")},
			Topic:     OverAllEntries,
			Lower:     func(args []*tree.Expr) *tree.Expr { return args[0].Shape.Length() },
		}},
		{FunctionTraits: FunctionTraits{
			Signature: Signature{
				Name: "norm", Parameters: slices.Concat(of(Matrix, "v"), of(NumberOrInf, "p")), Optional: 1,
				Refuse: unlessVector, Manual: "p is 2 if left out, and may be `inf`",
			},
			Topic: Norms, Lower: lowerNorm,
		}},
		{
			FunctionTraits: FunctionTraits{Signature: Signature{Name: "fro", Parameters: of(Matrix, "A")}, ID: tree.Frobenius, Topic: Norms},
			Reduce:         func(m M, a matrix) T { return m.Norm(a.Data) },
		},
		{FunctionTraits: FunctionTraits{ID: tree.SumOfSquares}, Reduce: func(m M, a matrix) T { return m.Dot(a.Data, a.Data) }},
	}
}

// unlessOneShape objects to arguments of two shapes. A number goes with any.
func unlessOneShape(name string) func(args []*tree.Expr) *Objection {
	return func(args []*tree.Expr) *Objection {
		shape := tree.Scalar
		for i, arg := range args {
			if shape.IsScalar() {
				shape = arg.Shape
			} else if !arg.Shape.IsScalar() && !shape.Fits(arg.Shape) {
				return &Objection{i + 1, fmt.Sprintf("%s of %s and %s", name, shape, arg.Shape), "give the arguments one shape"}
			}
		}
		return nil
	}
}

// extremum is min or max: of the entries of one argument, or entry by entry across several.
func extremum(name string, ofAll, ofTwo tree.Function) FunctionTraits {
	return FunctionTraits{
		Signature: Signature{Name: name, Parameters: of(Matrix, "A"), Variadic: true, Refuse: unlessOneShape(name), Manual: "of several, entry by entry"},
		ID:        ofAll, Topic: OverAllEntries, Folds: ofTwo,
		Lower: func(args []*tree.Expr) *tree.Expr {
			e := args[0]
			if len(args) == 1 {
				return tree.CallOf(ofAll, tree.Scalar, e)
			}
			for _, arg := range args[1:] {
				e = tree.Binary(ofTwo, e, arg)
			}
			return e
		},
	}
}

func unlessVector(args []*tree.Expr) *Objection {
	if args[0].Shape.IsVector() {
		return nil
	}
	return &Objection{Message: "norm of a matrix is ambiguous: it could be opnorm, fro or nuclear", Suggestion: "choose opnorm(ARG), fro(ARG) or nuclear(ARG)"}
}

func lowerNorm(args []*tree.Expr) *tree.Expr {
	if len(args) == 1 {
		return tree.CallOf(tree.Frobenius, tree.Scalar, args[0])
	}
	magnitudes, p := tree.Unary(tree.Abs, args[0]), args[1]
	if p == Infinity {
		return tree.CallOf(tree.Greatest, tree.Scalar, magnitudes)
	}
	sum := tree.Total(tree.Binary(tree.Power, magnitudes, p))
	return tree.Binary(tree.Power, sum, tree.Binary(tree.Divide, tree.One, p))
}
