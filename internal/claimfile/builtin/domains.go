package builtin

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A Domain is what a for ranges over, on a line of its own or in a loop. What it cannot do is nil.
type Domain[T any] struct {
	DomainTraits
	Draw func(m domain.Member[T], args Arguments[T]) arith.Matrix[T]
	// Each lists the members for a loop, and spends their number. A Range is counted by the loop itself.
	Each func(m *machine.Machine[T], args []T) (count int, member func(index int) arith.Matrix[T])
}

// Arguments are those of a domain, evaluated on demand.
type Arguments[T any] struct {
	Written []*tree.Expr
	Number  func(index int) T
	// Downward and Class are those of a [tree.Source].
	Downward bool
	Class    tree.Class
}

// Ends are those of an interval, and nil where it has none.
func (args Arguments[T]) Ends() (ends domain.Ends[T]) {
	for i := range args.Written {
		if ends[i] = new(args.Number(i)); args.Downward {
			ends[0], ends[1] = nil, ends[0]
		}
	}
	return ends
}

// DomainTraits are what a domain is in every arithmetic.
type DomainTraits struct {
	Signature
	ID tree.Domain
	// Notation is how a domain with no name is written.
	Notation string
	// Bare says that it may be written with no arguments at all.
	Bare bool
	// Shape is that of a member. It is nil for numbers, of which an array can be drawn.
	Shape func(args []*tree.Expr) tree.Shape
	// Fractional says that its numbers are not all whole, and Interval that its two arguments are its ends.
	Fractional, Interval bool
	// Single, if not nil, reports whether it has just one member.
	Single func(args []*tree.Expr) bool
	// Symmetric says that its members are, so that a gradient at one is taken among the symmetric matrices.
	Symmetric bool
	// Cubic says that building a member takes a product of matrices.
	Cubic bool
	// Members estimates, from rough arguments, their number and a typical one. It is nil if no loop can run over them.
	Members func(args []float64) (count, typical float64)
	// OnlyInLoops says that it cannot be drawn from.
	OnlyInLoops bool
	// Class is not nil for a class of functions, kernels, laws or covariances.
	Class *ClassTraits
}

// The usual range of positive, and the least usual shift that makes a matrix positive definite.
const leastPositive, greatestPositive, leastShift = 1e-4, 1e4, 1e-6

func domains[T any]() []Domain[T] {
	type (
		member = domain.Member[T]
		matrix = arith.Matrix[T]
	)
	sized := func(args []*tree.Expr) tree.Shape { return tree.ShapeOf(args...) }
	square := func(args []*tree.Expr) tree.Shape { return tree.ShapeOf(args[0], args[0]) }
	built := func(build func(member) matrix) func(member, Arguments[T]) matrix {
		return func(m member, _ Arguments[T]) matrix { return build(m) }
	}
	order := of(Size, "n")
	return append([]Domain[T]{
		{
			DomainTraits: DomainTraits{
				ID: tree.Range, Notation: "a..b", Signature: Signature{Manual: "the integers from a to b, which may be `inf`"}, Interval: true,
				Single: func(args []*tree.Expr) bool { return args[0].Print == args[1].Print },
				Members: func(ends []float64) (count, typical float64) {
					return max(ends[1]-ends[0]+1, 1), (ends[0] + ends[1]) / 2
				},
			},
			Draw: func(m member, args Arguments[T]) matrix {
				return m.Integers(m.Count(args.Number(0)), m.Count(args.Number(1)))
			},
		},
		{
			DomainTraits: DomainTraits{
				ID: tree.Set, Notation: "{a, b, c}", Signature: Signature{Manual: "the numbers listed"},
				Single:  func(args []*tree.Expr) bool { return len(args) == 1 },
				Members: func(args []float64) (count, typical float64) { return float64(len(args)), args[0] },
			},
			Draw: drawFromSet[T],
			Each: func(m *machine.Machine[T], args []T) (int, func(int) matrix) {
				m.Spend(len(args))
				return len(args), func(index int) matrix { return arith.Column(args[index : index+1]) }
			},
		},
		{
			DomainTraits: DomainTraits{
				Signature: Signature{
					Name: "real", Parameters: slices.Concat(of(NumberOrMinusInf, "a"), of(NumberOrInf, "b")),
					Manual: "an interval, whose ends are tried except under a strict inequality. They may be `-inf` and `inf`, and a bare `real` is all numbers.",
				},
				ID: tree.Real, Bare: true, Fractional: true, Interval: true,
			},
			Draw: func(m member, args Arguments[T]) matrix { return m.Reals(args.Ends()) },
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "positive", Manual: "all positive numbers"}, ID: tree.Positive, Fractional: true},
			Draw:         built(func(m member) matrix { return m.Positives(leastPositive, greatestPositive) }),
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "vector", Parameters: order, Manual: "Gaussian, integer, sparse and badly scaled entries"}, Shape: sized},
			Draw:         built(member.Any),
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "unit", Parameters: order, Manual: "vectors of length 1"}, Shape: sized},
			Draw:         built(member.UnitRows),
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "matrix", Parameters: of(Size, "n", "m"), Manual: "such entries as a vector's, and low ranks"}, Shape: sized},
			Draw:         built(member.Any),
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "symmetric", Parameters: order, Manual: "the symmetric ones among those"}, Shape: square, Symmetric: true},
			Draw:         built(member.Symmetric),
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "psd", Parameters: order, Manual: "GGᵀ, often singular"}, Shape: square, Symmetric: true, Cubic: true},
			Draw:         built(member.Semidefinite),
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "pd", Parameters: order, Manual: "GGᵀ + sI with s > 0"}, Shape: square, Symmetric: true, Cubic: true},
			Draw:         built(func(m member) matrix { return m.Definite(leastShift) }),
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "orthogonal", Parameters: order, Manual: "of either determinant"}, Shape: square, Cubic: true},
			Draw:         built(member.Orthogonal),
		},
		{
			DomainTraits: DomainTraits{
				Signature: Signature{Name: "permutations", Parameters: of(Size, "m"), Manual: "the vectors that hold 1 to m in some order"},
				Shape:     sized, OnlyInLoops: true,
				Members: func(args []float64) (count, typical float64) { return math.Gamma(max(args[0], 1) + 1), 1 },
			},
			Each: eachPermutation[T],
		},
		{
			DomainTraits: DomainTraits{ID: tree.Onward},
			Draw:         func(m member, args Arguments[T]) matrix { return m.Onward(m.Count(args.Number(0))) },
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "simplex", Parameters: order, Manual: "probability vectors, zeros included"}, Shape: sized},
			Draw:         built(member.Stochastic),
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "ball", Parameters: order, Manual: "vectors of length at most 1"}, Shape: sized},
			Draw:         built(member.Ball),
		},
		{
			DomainTraits: DomainTraits{
				Signature: Signature{Name: "box", Parameters: slices.Concat(order, of(Number, "a", "b")), Manual: "vectors with entries from a to b"},
				Shape:     func(args []*tree.Expr) tree.Shape { return tree.ShapeOf(args[0]) },
			},
			Draw: func(m member, args Arguments[T]) matrix {
				return m.Reals(domain.Ends[T]{new(args.Number(1)), new(args.Number(2))})
			},
		},
		{
			DomainTraits: DomainTraits{Signature: Signature{Name: "stochastic", Parameters: order, Manual: "matrices whose rows are probability vectors"}, Shape: square},
			Draw:         built(member.Stochastic),
		},
		{
			DomainTraits: DomainTraits{
				Signature: Signature{Name: "projector", Parameters: slices.Concat(order, of(Whole, "k")), Manual: "orthogonal, of rank k"},
				Shape:     square, Cubic: true,
			},
			Draw: func(m member, args Arguments[T]) matrix { return m.Projector(m.Count(args.Number(1))) },
		},
		{
			DomainTraits: DomainTraits{
				Signature: Signature{Name: "subsets", Parameters: of(Whole, "n", "k"), Manual: "ascending lists of k indices from 1 to n"},
				Shape:     func(args []*tree.Expr) tree.Shape { return tree.ShapeOf(args[1]) },
				Members: func(args []float64) (count, typical float64) {
					return max(roughBinomial(max(args[0], 0), min(max(args[1], 0), max(args[0], 0))), 1), 1
				},
			},
			Draw: func(m member, args Arguments[T]) matrix { return m.Subset(m.Count(args.Number(0))) },
			Each: eachSubset[T],
		},
	}, classes[T]()...)
}

// drawFromSet stores a whole number as itself, so that it can be pinned.
func drawFromSet[T any](m domain.Member[T], args Arguments[T]) arith.Matrix[T] {
	var whole []int
	for _, arg := range args.Written {
		if n, ok := arg.Whole(); ok && -tree.MaxInteger < n && n < tree.MaxInteger {
			whole = append(whole, int(n))
		}
	}
	if m.IsNumber && len(whole) == len(args.Written) {
		return arith.Column([]T{m.Each(whole...)})
	}
	return m.Among(len(args.Written), args.Number)
}

func eachPermutation[T any](m *machine.Machine[T], args []T) (count int, member func(int) arith.Matrix[T]) {
	const longest = 12 // 12! is already past the limit
	length := m.Count(args[0])
	count = 1
	for k := 2; k <= min(length, longest); k++ {
		count *= k
	}
	m.Spend(count)
	sorted := m.Alloc(length, 1)
	for i := range machine.NonEmpty(sorted).Data {
		sorted.Data[i] = m.Int(i + 1)
	}
	order := m.Copy(sorted)
	// The digits of the index, in the factorial system, say with which later place each is swapped.
	return count, func(index int) arith.Matrix[T] {
		copy(order.Data, sorted.Data)
		for place, weight := 0, count; place < length; place++ {
			weight /= length - place
			other := place + index/weight
			order.Data[place], order.Data[other], index = order.Data[other], order.Data[place], index%weight
		}
		return order
	}
}

// eachSubset must be asked for its members in order.
func eachSubset[T any](m *machine.Machine[T], args []T) (count int, member func(int) arith.Matrix[T]) {
	n, k := m.Count(args[0]), m.Count(args[1])
	if k < 0 || k > n {
		return 0, nil
	}
	m.Spend(int(min(roughBinomial(float64(n), float64(k)), 1e15)))
	subsets, indices, out := combin.NewCombinationGenerator(n, k), make([]int, k), m.Alloc(k, 1)
	return combin.Binomial(n, k), func(int) arith.Matrix[T] {
		subsets.Next()
		for i, index := range subsets.Combination(indices) {
			out.Data[i] = m.Int(index + 1)
		}
		return out
	}
}

// DomainOf describes the domain of a source. For a law, no mark is set.
func DomainOf(s tree.Source) *DomainTraits { return &traits.Domains[s.Domain].DomainTraits }

// Domains are those that a user can call, by name.
var Domains = byName(traits.Domains, func(d *Domain[float64]) (string, *DomainTraits) { return d.Name, &d.DomainTraits })

// OfNumbers reports whether a domain or a law is one of scalars.
func OfNumbers(s tree.Source) bool { return DomainOf(s).Shape == nil && LawOf(s).Vector == nil }

// DomainUsages lists how some of the domains are written.
func DomainUsages(wanted func(*DomainTraits) bool) (usages []string) {
	for _, d := range traits.Domains[1:] {
		if d.Manual != "" && wanted(&d.DomainTraits) {
			usages = append(usages, cmp.Or(d.Notation, d.Usage()))
		}
	}
	return usages
}
