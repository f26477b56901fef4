package builtin

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/special"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

func specials[T any](m *machine.Machine[T]) special.Functions[T] {
	return special.Functions[T]{Algebra: m.Algebra}
}

// worth is the cost, for each entry, of that many elementary functions.
func worth(elementary float64) func(Sizes) Cost {
	return func(Sizes) Cost { return Cost{Operations: 60 * elementary, Nanoseconds: 20 * elementary} }
}

// eachPair describes a function of two numbers, either of which may be a matrix.
func eachPair[T any](name, first, second string, f FunctionTraits, of2 func(*machine.Machine[T], T, T) T) Function[T] {
	f.Name, f.Parameters, f.Topic, f.entrywise, f.Refuse = name, of(Matrix, first, second), EntryByEntry, true, unlessOneShape(name)
	return Function[T]{FunctionTraits: f, OfNumbers: of2}
}

func specialFunctions[T any]() []Function[T] {
	type (
		M      = *machine.Machine[T]
		marks  = FunctionTraits
		matrix = arith.Matrix[T]
	)
	return []Function[T]{
		each("asin", marks{Bulk: arith.BulkAsin, Increasing: true}, func(m M, x T) T { return specials(m).Asin(x) }),
		each("acos", marks{Bulk: arith.BulkAcos}, func(m M, x T) T { return specials(m).Acos(x) }),
		each("normpdf", marks{Smooth: true, Total: true}, func(m M, x T) T { return specials(m).NormalDensity(x) }),
		each("norminv", marks{Increasing: true, Cost: worth(40)}, func(m M, p T) T { return specials(m).NormalQuantile(p) }),
		each("digamma", marks{Smooth: true, Cost: worth(20)}, func(m M, x T) T { return m.Polygamma(0, x) }),
		each("trigamma", marks{Smooth: true, Cost: worth(20)}, func(m M, x T) T { return m.Polygamma(1, x) }),
		each("zeta", marks{Smooth: true, Cost: worth(60)}, func(m M, s T) T { return specials(m).Zeta(s) }),
		each("lambertw", marks{Increasing: true, Smooth: true, Cost: worth(15)}, func(m M, x T) T { return specials(m).LambertW(x) }),
		eachPair("beta", "a", "b", marks{Smooth: true, Cost: worth(20)}, func(m M, a, b T) T { return specials(m).Beta(a, b) }),
		eachPair("besseli", "v", "x", marks{Smooth: true, Cost: worth(40)}, func(m M, v, x T) T { return specials(m).BesselI(v, x) }),
		eachPair("besselj", "v", "x", marks{Waves: true, Cost: worth(40)}, func(m M, v, x T) T { return specials(m).BesselJ(v, x) }),
		eachPair("besselk", "v", "x", marks{Smooth: true, Cost: worth(250)}, func(m M, v, x T) T { return specials(m).BesselK(v, x) }),
		eachPair("xlogy", "x", "y", marks{ID: tree.XLogY, Cost: worth(1), Signature: Signature{Manual: "0 at x = 0"}}, func(m M, x, y T) T {
			if m.Sign(x) == 0 {
				return x
			}
			return m.Mul(x, m.Log(y))
		}),
		{FunctionTraits: marks{
			Signature: Signature{Name: "clamp", Parameters: of(Matrix, "x", "a", "b"), Refuse: unlessOneShape("clamp")}, Topic: EntryByEntry,
			Lower: func(args []*tree.Expr) *tree.Expr {
				return tree.Binary(tree.Lesser, tree.Binary(tree.Greater, args[0], args[1]), args[2])
			},
		}},
		{
			FunctionTraits: marks{
				Signature: Signature{Name: "hermite", Parameters: slices.Concat(of(Whole, "k"), of(Matrix, "x")), Manual: "the probabilists'"},
				Topic:     EntryByEntry,
				Shape:     func(args []*tree.Expr) tree.Shape { return args[1].Shape },
				Cost: func(s Sizes) Cost {
					steps := s.ResultEntries * s.Argument(0)
					return Cost{Operations: 4 * steps, Nanoseconds: 8 * steps, Turns: s.Argument(0)}
				},
			},
			Combine: func(m M, degree, x matrix) matrix {
				k := m.Count(degree.Data[0])
				m.Spend(max(k, 0))
				return m.Mapped(x, func(x T) T { return specials(m).Hermite(k, x) })
			},
		},
	}
}
