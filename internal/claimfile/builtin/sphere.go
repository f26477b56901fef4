package builtin

import (
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// ofTheSphere are the functions of kernel regression.
func ofTheSphere[T any]() []Function[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	degreeAndDimension := slices.Concat(of(Whole, "k"), of(Size, "d"))
	stieltjes := func(m M, psi, z T) (value, derivative T) {
		arith.Require(m.Sign(psi) > 0 && m.Sign(z) < 0, "the Stieltjes transform needs psi > 0 and z < 0")
		return m.Vocabulary.Stieltjes(psi, z)
	}
	return []Function[T]{
		{FunctionTraits: FunctionTraits{
			Signature: Signature{
				Name: "kernel", Optional: 1, Refuse: unlessSameDimension,
				Parameters: []Parameter{{Name: "h", Kind: Callable}, {Name: "X", Kind: Matrix, Reused: true}, {Name: "Y", Kind: Matrix}},
				Manual:     "the matrix of h(⟨x, y⟩/d) over the rows of X and of Y, which have d entries. Y is X if left out. h is a built-in function or one of yours.",
			},
			Topic: Kernels, Lower: lowerKernel,
		}},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{
					Name: "gegenbauer", Parameters: slices.Concat(degreeAndDimension, of(Matrix, "t")),
					Manual: "the Gegenbauer polynomial of degree k in dimension d at the cosine t, equal to 1 at t = 1. t may be a matrix.",
				},
				ID: tree.Gegenbauer, Topic: Kernels,
				Shape: func(args []*tree.Expr) tree.Shape { return args[2].Shape },
				Cost: func(s Sizes) Cost {
					k := s.Argument(0)
					return Cost{Operations: s.ResultEntries * 8 * k, Nanoseconds: s.ResultEntries * (30 + 10*k)}
				},
			},
			General: func(m M, args []matrix) matrix {
				k, d := m.SphereIndices(args[0].Data[0], args[1].Data[0])
				return m.Mapped(args[2], func(t T) T { return m.Vocabulary.Gegenbauer(k, d, t) })
			},
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "harmonics", Parameters: degreeAndDimension, Manual: "the number of spherical harmonics of degree k"},
				Topic:     Kernels,
				Cost:      func(s Sizes) Cost { return productCost(2 * min(s.Argument(0), s.Argument(1))) },
				Estimate:  func(k, d float64) float64 { return roughBinomial(k+d-1, k) },
			},
			OfNumbers: func(m M, degree, dimension T) T {
				k, d := m.SphereIndices(degree, dimension)
				return m.Add(m.Binomial(m.Int(d+k-2), m.Int(k), m.Spend), m.Binomial(m.Int(d+k-3), m.Int(k-1), m.Spend))
			},
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{
					Name: "stieltjes", Parameters: of(Number, "psi", "z"),
					Manual: "∫ ν(dx)/(x − z), for z < 0. ν is the Marchenko–Pastur law of ZZᵀ/p, for Z of size n×p and n/p → psi.",
				},
				Topic: Kernels,
			},
			OfNumbers: func(m M, psi, z T) T { value, _ := stieltjes(m, psi, z); return value },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "dstieltjes", Parameters: of(Number, "psi", "z"), Manual: "the derivative of `stieltjes` in z"},
				Topic:     Kernels,
			},
			OfNumbers: func(m M, psi, z T) T { _, derivative := stieltjes(m, psi, z); return derivative },
		},
	}
}

func unlessSameDimension(args []*tree.Expr) *Objection {
	x, y := args[1].Shape, args[len(args)-1].Shape
	if tree.MayEqual(x.Cols, y.Cols) {
		return nil
	}
	return &Objection{3, fmt.Sprintf("these points differ in dimension: the matrices are %s and %s", x, y), "put one point in each row"}
}

func lowerKernel(args []*tree.Expr) *tree.Expr {
	h, x, y := args[0], args[1], args[len(args)-1]
	cosines := tree.Binary(tree.Divide, tree.Times(x, tree.Transposed(y)), x.Shape.Cols)
	e := tree.Build(tree.Apply, cosines.Shape, cosines, h)
	e.Symmetric = x == y
	return e
}
