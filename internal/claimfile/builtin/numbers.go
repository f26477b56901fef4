package builtin

import (
	"fmt"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

func operators[T any]() []Function[T] {
	type M = *machine.Machine[T]
	powerDigits := func(base, exponent float64) float64 {
		return exponent * math.Log10(math.Abs(base)+math.SmallestNonzeroFloat64)
	}
	return []Function[T]{
		{FunctionTraits: FunctionTraits{ID: tree.Add, Bulk: arith.BulkAdd, Total: true, Exact: true, Smooth: true}, OfNumbers: M.Add},
		{FunctionTraits: FunctionTraits{ID: tree.Subtract, Bulk: arith.BulkSub, Total: true, Exact: true, Smooth: true}, OfNumbers: M.Sub},
		{FunctionTraits: FunctionTraits{ID: tree.Multiply, Bulk: arith.BulkMul, Total: true, Exact: true, Smooth: true}, OfNumbers: M.Mul},
		{FunctionTraits: FunctionTraits{ID: tree.Divide, Bulk: arith.BulkQuo, Exact: true, Smooth: true, Linear: true}, OfNumbers: M.Quo},
		{FunctionTraits: FunctionTraits{ID: tree.Power, Bulk: arith.BulkPower, Smooth: true, Digits: powerDigits}, OfNumbers: M.Power},
		{FunctionTraits: FunctionTraits{ID: tree.Lesser, Bulk: arith.BulkMin, Total: true, Exact: true}, OfNumbers: M.Min},
		{FunctionTraits: FunctionTraits{ID: tree.Greater, Bulk: arith.BulkMax, Total: true, Exact: true}, OfNumbers: M.Max},
		{FunctionTraits: FunctionTraits{ID: tree.Order, Bulk: arith.BulkCompare}, OfNumbers: func(m M, a, b T) T { return m.Int(m.Compare(a, b)) }},
		{FunctionTraits: FunctionTraits{ID: tree.Possible, Exact: true}, OfNumber: func(m M, p T) T {
			const infinite = 1 << 20 // bits
			arith.Require(m.Size(p) < infinite, "a density of infinite mass")
			arith.Require(m.Sign(p) != 0, "a condition of probability zero, or too small to tell from that")
			return p
		}},
		{FunctionTraits: FunctionTraits{ID: tree.NotNegative, Exact: true}, OfNumber: func(m M, x T) T {
			arith.Require(m.Sign(m.Value(x)) >= 0, "a density that is negative")
			return x
		}},
		{FunctionTraits: FunctionTraits{ID: tree.Where, Bulk: arith.BulkMul}, OfNumbers: func(m M, condition, x T) T {
			if m.Sign(condition) == 0 {
				return m.Zero
			}
			return x
		}},
	}
}

// each describes a function of each entry.
func each[T any](name string, f FunctionTraits, of func(*machine.Machine[T], T) T) Function[T] {
	f.Name, f.Parameters, f.Topic, f.entrywise = name, []Parameter{{Name: "x", Kind: Matrix}}, EntryByEntry, true
	return Function[T]{FunctionTraits: f, OfNumber: of}
}

func ofEachEntry[T any]() []Function[T] {
	type (
		M     = *machine.Machine[T]
		marks = FunctionTraits
	)
	var (
		smooth    = marks{Smooth: true}
		rising    = marks{Smooth: true, Increasing: true}
		logarithm = marks{Smooth: true, Increasing: true, Logarithm: true}
		rounding  = marks{Increasing: true, Jumps: true, Rounds: true}
		cosh      = func(m M, x T) T { return m.Mul(m.Half, m.Add(m.Exp(x), m.Exp(m.Neg(x)))) }
	)
	return []Function[T]{
		each("exp", marks{ID: tree.Exp, Bulk: arith.BulkExp, Total: true, Smooth: true, Increasing: true}, M.Exp),
		each("log", marks{ID: tree.Log, Bulk: arith.BulkLog, Smooth: true, Increasing: true, Logarithm: true}, M.Log),
		each("log2", logarithm, func(m M, x T) T { return m.Quo(m.Log(x), m.Log(m.Int(2))) }),
		each("log10", logarithm, func(m M, x T) T { return m.Quo(m.Log(x), m.Log(m.Int(10))) }),
		each("sqrt", marks{ID: tree.Sqrt, Bulk: arith.BulkSqrt, Smooth: true, Increasing: true}, M.Root),
		each("abs", marks{ID: tree.Abs, Bulk: arith.BulkAbs, Total: true}, M.Abs),
		each("sign", marks{ID: tree.Sign, Bulk: arith.BulkSign, Total: true}, func(m M, x T) T { return m.Int(m.Compare(x, m.Zero)) }),
		each("floor", rounding, M.Floor),
		each("ceil", rounding, func(m M, x T) T { return m.Neg(m.Floor(m.Neg(x))) }),
		each("round", rounding, func(m M, x T) T { // halves go away from zero
			return m.Mul(m.Int(m.Sign(x)), m.Floor(m.Add(m.Abs(x), m.Half)))
		}),
		each("sin", marks{Bulk: arith.BulkSin, Smooth: true, Total: true, Waves: true}, M.Sin),
		each("cos", marks{Bulk: arith.BulkCos, Smooth: true, Total: true, Waves: true}, M.Cos),
		each("tan", smooth, func(m M, x T) T { return m.Quo(m.Sin(x), m.Cos(x)) }),
		each("atan", marks{Bulk: arith.BulkAtan, Smooth: true, Increasing: true}, M.Atan),
		each("sinh", rising, func(m M, x T) T { return m.Mul(m.Tanh(x), cosh(m, x)) }),
		each("cosh", smooth, cosh),
		each("tanh", marks{Bulk: arith.BulkTanh, Total: true, Smooth: true, Increasing: true}, M.Tanh),
		each("erf", rising, func(m M, x T) T { return m.Sub(m.One, m.Erfc(x)) }),
		each("erfc", smooth, M.Erfc),
		each("normcdf", rising, func(m M, x T) T { return specials(m).NormalCDF(x) }),
		each("factorial", marks{ID: tree.Factorial, Smooth: true, Digits: gammaDigits}, M.Factorial),
		each("gamma", marks{Smooth: true, Digits: gammaDigits}, M.Gamma),
		each("lgamma", smooth, M.LogGamma),
	}
}

func gammaDigits(x, _ float64) float64 { return logFactorial(max(x, 1)-1) / math.Ln10 }

func logFactorial(x float64) float64 {
	y, _ := math.Lgamma(x + 1)
	return y
}

func roughBinomial(n, k float64) float64 {
	return math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k))
}

// productCost is that of so many factors of a binomial coefficient.
func productCost(factors float64) Cost {
	return Cost{Operations: 5 * factors, Nanoseconds: 10 * factors}
}

func ofNumbers[T any]() []Function[T] {
	type M = *machine.Machine[T]
	return []Function[T]{
		{
			FunctionTraits: FunctionTraits{ID: tree.Pi, Smooth: true},
			General:        func(m M, _ []arith.Matrix[T]) arith.Matrix[T] { return m.Boxed(m.Pi()) },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "binomial", Parameters: of(Number, "n", "k")},
				Topic:     Numbers, Smooth: true, Estimate: roughBinomial,
				Cost: func(s Sizes) Cost {
					n, k := s.Argument(0), s.Argument(1)
					cost := productCost(k)
					// A loop's variable stands at its middle here, where the factors are twice as many as on average.
					cost.Turns = min(k, math.Abs(n-k)) / 2
					return cost
				},
			},
			OfNumbers: func(m M, n, k T) T { return m.Binomial(n, k, m.Spend) },
		},
		{
			FunctionTraits: FunctionTraits{
				Signature: Signature{Name: "mod", Parameters: of(Number, "a", "b"), Manual: "with the sign of b"},
				Topic:     Numbers, Exact: true, Jumps: true,
			},
			OfNumbers: M.Mod,
		},
		{FunctionTraits: FunctionTraits{
			Signature: Signature{
				Name: "ifelse", Parameters: slices.Concat(of(Condition, "condition"), of(Matrix, "a", "b")),
				Refuse: func(args []*tree.Expr) *Objection { return unlessSameShape("ifelse", args[1], args[2]) },
			},
			Topic: Conditions, Chooses: true,
			Lower: func(args []*tree.Expr) *tree.Expr { return tree.Choice(args[0], args[1], args[2]) },
		}},
	}
}

func unlessSameShape(name string, a, b *tree.Expr) *Objection {
	if a.Shape.Fits(b.Shape) {
		return nil
	}
	return &Objection{Message: fmt.Sprintf("%s of %s and %s", name, a.Shape, b.Shape), Suggestion: "give both the same shape"}
}
