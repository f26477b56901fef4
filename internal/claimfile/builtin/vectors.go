package builtin

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// ofVectors are the functions that rearrange, accumulate or rank entries.
func ofVectors[T any]() []Function[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	ofVector := func(name, manual string) Signature {
		return Signature{Name: name, Parameters: of(Vector, "v"), Manual: manual}
	}
	// exponentials are those of v less its largest entry, so that none overflows.
	exponentials := func(m M, v matrix) (shifted matrix, largest T) {
		largest = m.Value(machine.NonEmpty(v).Data[0])
		for _, x := range v.Data[1:] {
			largest = m.Max(largest, m.Value(x))
		}
		return m.Mapped(v, func(x T) T { return m.Exp(m.Sub(x, largest)) }), largest
	}
	exponentialCost := func(s Sizes) Cost { return Cost{Operations: 60 * s.Rows * s.Cols, Nanoseconds: 25 * s.Rows * s.Cols} }
	position := func(name string, sign int) Function[T] {
		return Function[T]{
			FunctionTraits: FunctionTraits{Signature: ofVector(name, "the first of a tie"), Topic: OverAllEntries, Jumps: true},
			Reduce: func(m M, v matrix) T {
				best := 0
				for i, x := range machine.NonEmpty(v).Data {
					if i > 0 && m.Compare(x, v.Data[best]) == sign {
						best = i
					}
				}
				return m.Int(best + 1)
			},
		}
	}
	return []Function[T]{
		position("argmax", 1), position("argmin", -1),
		{FunctionTraits: quantifier("any", false)}, {FunctionTraits: quantifier("all", true)},
		{
			FunctionTraits: FunctionTraits{Signature: ofVector("cumsum", ""), Topic: OverAllEntries, Shape: sameShape, Linear: true},
			Transform: func(m M, v matrix) matrix {
				sum := m.Zero
				return m.Mapped(v, func(x T) T { sum = m.Add(sum, x); return sum })
			},
		},
		{FunctionTraits: FunctionTraits{
			Signature: ofVector("median", ""), Topic: OverAllEntries,
			Lower: func(args []*tree.Expr) *tree.Expr {
				return lowerQuantile([]*tree.Expr{args[0], tree.Binary(tree.Divide, tree.One, tree.Integer(2))})
			},
		}},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "quantile", Parameters: slices.Concat(of(Vector, "v"), of(Number, "p")), Manual: "linear, at the position 1 + (n − 1)p"},
				ID:        tree.Quantile, Topic: OverAllEntries, Lower: lowerQuantile,
			},
			Combine: func(m M, sorted, level matrix) matrix {
				p, last := level.Data[0], len(machine.NonEmpty(sorted).Data)-1
				arith.Require(m.Sign(p) >= 0 && m.Compare(p, m.One) <= 0, "a quantile of a probability outside [0, 1]")
				at := m.Mul(p, m.Int(last))
				below := min(m.Count(m.Floor(at)), last)
				low, high := sorted.Data[below], sorted.Data[min(below+1, last)]
				return m.Boxed(m.Add(low, m.Mul(m.Sub(at, m.Int(below)), m.Sub(high, low))))
			},
		},
		{
			FunctionTraits: FunctionTraits{Signature: ofVector("softmax", ""), ID: tree.Softmax, Topic: OverAllEntries, Shape: sameShape, Cost: exponentialCost},
			Transform: func(m M, v matrix) matrix {
				shifted, _ := exponentials(m, v)
				total := m.Sum(shifted.Data)
				return m.Mapped(shifted, func(x T) T { return m.Quo(x, total) })
			},
		},
		{
			FunctionTraits: FunctionTraits{Signature: ofVector("logsumexp", ""), ID: tree.LogSumExp, Topic: OverAllEntries, Cost: exponentialCost},
			Reduce: func(m M, v matrix) T {
				shifted, largest := exponentials(m, v)
				return m.Add(largest, m.Log(m.Sum(shifted.Data)))
			},
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "vec", Parameters: of(Matrix, "A"), Manual: "by columns"}, Topic: Matrices, Linear: true,
				Shape: func(args []*tree.Expr) tree.Shape { return tree.ShapeOf(args[0].Shape.Length()) },
			},
			Transform: func(m M, a matrix) matrix { return arith.Column(a.TransposeInto(m.Alloc(a.Cols, a.Rows)).Data) },
		},
		{
			FunctionTraits: FunctionTraits{ID: tree.Rows, Linear: true},
			Combine: func(m M, a, indices matrix) matrix {
				out := m.Alloc(len(indices.Data), a.Cols)
				for k, index := range indices.Data {
					i := m.Count(index)
					machine.RequireWithin(i, 1, a.Rows)
					copy(out.Row(k), a.Row(i-1))
				}
				return out
			},
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "chol", Parameters: of(Square, "A"), Manual: "lower"}, ID: tree.Cholesky, Topic: Matrices, Shape: sameShape, Cost: factorisation(1, 0.5),
			},
			Transform: func(m M, a matrix) matrix { return m.Cholesky(symmetric(m, a)) },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "eigvecs", Parameters: of(Square, "A"), Manual: "of a symmetric matrix, as columns in the order of `eigvals`"},
				ID:        tree.Eigenvectors, Topic: Spectra, Shape: sameShape, Cost: factorisation(60, 3),
			},
			Transform: func(m M, a matrix) matrix { return m.Eigenvectors(symmetric(m, a)) },
		},
	}
}

func symmetric[T any](m *machine.Machine[T], a arith.Matrix[T]) arith.Matrix[T] {
	arith.Resolve(m.Symmetric(machine.Square(a)), "a matrix that is not symmetric")
	return a
}

func lowerQuantile(args []*tree.Expr) *tree.Expr {
	return tree.CallOf(tree.Quantile, tree.Scalar, tree.CallOf(tree.Sort, args[0].Shape, args[0]), args[1])
}

// quantifier is any or all. Of one inequality it is a bound on an extreme entry, which the judges can steer by and expand.
func quantifier(name string, every bool) FunctionTraits {
	return FunctionTraits{
		Signature: Signature{Name: name, Parameters: of(Tests, "conditions")}, Topic: Conditions,
		Lower: func(args []*tree.Expr) *tree.Expr {
			tests, zero := args[0], tree.Integer(0)
			switch {
			case tests.Op != tree.Compare && every:
				return tree.Compared(evidence.AtMost, tree.Total(tree.Binary(tree.Subtract, tree.One, tests)), zero)
			case tests.Op != tree.Compare:
				return tree.Compared(evidence.Above, tree.Total(tests), zero)
			}
			a, b := tests.Args[0], tests.Args[1]
			if !a.Shape.IsScalar() && !b.Shape.IsScalar() {
				a, b = tree.Binary(tree.Subtract, a, b), zero
			}
			extreme := func(e *tree.Expr, largest bool) *tree.Expr {
				if e.Shape.IsScalar() {
					return e
				} else if largest {
					return tree.CallOf(tree.Greatest, tree.Scalar, e)
				}
				return tree.CallOf(tree.Least, tree.Scalar, e)
			}
			below := tests.Relation == evidence.Below || tests.Relation == evidence.AtMost
			return tree.Compared(tests.Relation, extreme(a, below == every), extreme(b, below != every))
		},
	}
}
