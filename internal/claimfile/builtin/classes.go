package builtin

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/class"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A MemberKind says what the members of a class are. All but a matrix travel as tables.
type MemberKind int

// The kinds.
const (
	OfFunctions MemberKind = iota
	OfKernels
	OfLaws
	OfCovariances
)

// ClassTraits are those of a domain whose members no loop can run over.
type ClassTraits struct {
	Kind MemberKind
	// Options are written name=value after the arguments, or as a bare name if they have none.
	Options []Option
	// Extremum is the built-in that gives one of a member, if any does.
	Extremum string
	// InWords describes a table.
	InWords func(table []float64) string
}

// An Option narrows a class. Value is how the manual writes one.
type Option struct{ Name, Value string }

// Usage is as a user types it.
func (o Option) Usage() string {
	if o.Value == "" {
		return o.Name
	}
	return o.Name + "=" + o.Value
}

// An interval is passed as the two options that are its ends.
const (
	IntervalValue       = "real(a, b)"
	LowerEnd, UpperEnd  = "from", "to"
	symmetricAboutMean  = "symmetric"
	smoothness, modulus = "smooth", "strong"
)

// option is nil if it was not given.
func (args Arguments[T]) option(name string) *T {
	if at := slices.Index(args.Class.Options, name); at >= 0 {
		return new(args.Number(len(args.Written) - len(args.Class.Options) + at))
	}
	return nil
}

func classes[T any]() []Domain[T] {
	type (
		member = domain.Member[T]
		matrix = arith.Matrix[T]
	)
	n := of(Size, "n")
	// A table has about so many entries, which is all that the count of work needs to know.
	table := func(perCoordinate, besides int64) func([]*tree.Expr) tree.Shape {
		return func(args []*tree.Expr) tree.Shape {
			if perCoordinate == 0 {
				return tree.ShapeOf(tree.Integer(besides))
			}
			return tree.ShapeOf(tree.SizeOf(tree.Add, tree.SizeOf(tree.Multiply, tree.Integer(perCoordinate), args[0]), tree.Integer(besides)))
		}
	}
	functions := func(signature Signature, traits ClassTraits, draw func(member, class.Functions, Arguments[T]) *class.Function[T]) Domain[T] {
		traits.InWords = class.FunctionInWords
		return Domain[T]{
			DomainTraits: DomainTraits{Signature: signature, Class: &traits, Shape: table(6, 16)},
			Draw: func(m member, args Arguments[T]) matrix {
				common := class.Functions{Dimension: machine.Entries(m.Count(args.Number(0)), 1), Extremum: args.Class.Extremum, Moderate: args.Class.Moderate}
				return arith.Column(draw(m, common, args).Table())
			},
		}
	}
	convexity := func(args Arguments[T]) class.Convexity[T] {
		return class.Convexity[T]{Smooth: args.option(smoothness), Strong: args.option(modulus), Lipschitz: args.option("lipschitz")}
	}
	constants := []Option{{smoothness, "L"}, {modulus, "mu"}, {"lipschitz", "M"}}
	return []Domain[T]{
		functions(Signature{Name: "convex", Parameters: n, Manual: "convex functions on ℝⁿ"}, ClassTraits{Options: constants, Extremum: "argmin"},
			func(m member, c class.Functions, args Arguments[T]) *class.Function[T] {
				return class.Convex(m, c, convexity(args))
			}),
		functions(Signature{Name: "concave", Parameters: n, Manual: "their negatives"}, ClassTraits{Options: constants, Extremum: "argmax"},
			func(m member, c class.Functions, args Arguments[T]) *class.Function[T] {
				return class.Concave(m, c, convexity(args))
			}),
		functions(Signature{Name: "smooth", Parameters: slices.Concat(n, of(Number, "L")), Manual: "functions with an L-Lipschitz gradient"}, ClassTraits{Extremum: "argmin"},
			func(m member, c class.Functions, args Arguments[T]) *class.Function[T] {
				return class.Smooth(m, c, args.Number(1))
			}),
		functions(Signature{Name: "lipschitz", Parameters: slices.Concat(n, of(Number, "L")), Manual: "L-Lipschitz functions"}, ClassTraits{},
			func(m member, c class.Functions, args Arguments[T]) *class.Function[T] {
				return class.Lipschitz(m, c, args.Number(1))
			}),
		functions(Signature{Name: "holder", Parameters: slices.Concat(n, of(Number, "b", "L")), Manual: "functions that change by at most L‖x − y‖ᵇ, for b ≤ 1"}, ClassTraits{},
			func(m member, c class.Functions, args Arguments[T]) *class.Function[T] {
				return class.Holder(m, c, args.Number(1), args.Number(2))
			}),
		{
			DomainTraits: DomainTraits{
				Signature: Signature{Name: "increasing", Manual: "functions of a number that never fall"},
				Class:     &ClassTraits{InWords: class.FunctionInWords}, Shape: table(0, 24),
			},
			Draw: func(m member, args Arguments[T]) matrix {
				return arith.Column(class.Increasing(m, args.Class.Moderate).Table())
			},
		},
		{
			DomainTraits: DomainTraits{
				Signature: Signature{Name: "kernels", Parameters: of(Size, "d"), Manual: "positive-semidefinite kernels `k(x, y)` on ℝᵈ with k(x, x) ≤ 1"},
				Class:     &ClassTraits{Kind: OfKernels, InWords: class.KernelInWords}, Shape: table(4, 8),
			},
			Draw: func(m member, args Arguments[T]) matrix {
				return arith.Column(class.Kernels(m, machine.Entries(m.Count(args.Number(0)), 1), args.Class.Moderate).Table())
			},
		},
		{
			DomainTraits: DomainTraits{
				Signature: Signature{Name: "laws", Manual: "laws of a number, for `random x ~ L`"}, Shape: table(0, 12),
				Class: &ClassTraits{
					Kind: OfLaws, InWords: class.LawInWords,
					Options: []Option{{"mean", "m"}, {"var", "v"}, {"support", IntervalValue}, {"subgaussian", "s"}, {symmetricAboutMean, ""}},
				},
			},
			Draw: func(m member, args Arguments[T]) matrix {
				return arith.Column(class.Laws[T]{
					Mean: args.option("mean"), Variance: args.option("var"), SubGaussian: args.option("subgaussian"),
					Support: domain.Ends[T]{args.option(LowerEnd), args.option(UpperEnd)}, Symmetric: args.option(symmetricAboutMean) != nil,
					Moderate: args.Class.Moderate, Selection: args.Class.Selection,
				}.Draw(m).Table(m.Algebra))
			},
		},
		{
			DomainTraits: DomainTraits{
				Signature: Signature{Name: "covariance", Parameters: slices.Concat(n, of(Number, "a", "b")), Manual: "symmetric matrices with their spectrum from a to b. If n grows, the spectrum keeps its shape."},
				Class:     &ClassTraits{Kind: OfCovariances}, Symmetric: true, Cubic: true,
				Shape: func(args []*tree.Expr) tree.Shape { return tree.ShapeOf(args[0], args[0]) },
			},
			Draw: func(m member, args Arguments[T]) matrix { return class.Covariance(m, args.Number(1), args.Number(2)) },
		},
		{
			DomainTraits: DomainTraits{ID: tree.Spectra, Class: &ClassTraits{Kind: OfCovariances, InWords: class.SpectrumInWords}, Shape: table(0, 5)},
			Draw: func(m member, args Arguments[T]) matrix {
				return arith.Column(class.Spectra(m, args.Number(0), args.Number(1)).Table())
			},
		},
	}
}

// ofMembers are the functions that read a table, which is their first argument.
func ofMembers[T any]() []Function[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	price := func(perEntry float64) func(Sizes) Cost {
		return func(s Sizes) Cost {
			return Cost{Operations: perEntry * s.Rows * s.ResultEntries / 8, Nanoseconds: perEntry * s.Rows * s.ResultEntries}
		}
	}
	// eachPoint takes the entries one by one for a function of one number.
	eachPoint := func(gradient bool) func(M, matrix, matrix) matrix {
		return func(m M, table, x matrix) matrix {
			f := class.ReadFunction(m.Algebra, table.Data)
			n, out := f.Dimension(), m.Alloc(x.Rows, x.Cols)
			arith.Require(n == 1 || n == len(x.Data), machine.ShapesDiffer)
			for at := 0; at < len(x.Data); at += n {
				if gradient {
					copy(out.Data[at:], f.Gradient(x.Data[at:at+n]))
				} else {
					out.Data[at] = f.At(x.Data[at : at+n])
				}
			}
			if !gradient && n > 1 {
				return arith.Column(out.Data[:1])
			}
			return out
		}
	}
	bends := func(m M, table, x matrix) (bends []T) {
		if f := class.ReadFunction(m.Algebra, table.Data); f.Dimension() == 1 {
			for _, x := range x.Data {
				bends = append(bends, f.Bends(x)...)
			}
		}
		return bends
	}
	return []Function[T]{
		{FunctionTraits: FunctionTraits{ID: tree.MemberValue, Cost: price(24), Kinked: true}, Bends: bends, Combine: eachPoint(false)},
		{FunctionTraits: FunctionTraits{ID: tree.MemberGradient, Cost: price(12), Kinked: true}, Bends: bends, Combine: eachPoint(true)},
		{
			FunctionTraits: FunctionTraits{ID: tree.MemberExtremum},
			Transform: func(m M, table matrix) matrix {
				f := class.ReadFunction(m.Algebra, table.Data)
				return arith.Column(f.Extremum())
			},
		},
		{
			FunctionTraits: FunctionTraits{ID: tree.KernelValue, Cost: price(16)},
			General: func(m M, args []matrix) matrix {
				k := class.ReadKernel(m.Algebra, args[0].Data)
				arith.Require(len(args[1].Data) == len(args[2].Data) && k.Takes(len(args[1].Data)), machine.ShapesDiffer)
				return m.Boxed(k.At(args[1].Data, args[2].Data))
			},
		},
		{
			FunctionTraits: FunctionTraits{ID: tree.OfSpectrum, Cost: price(1)},
			Combine: func(m M, table, order matrix) matrix {
				s, a := class.ReadSpectrum(m.Algebra, table.Data), machine.NonEmpty(m.Alloc(m.Count(order.Data[0]), m.Count(order.Data[0])))
				s.Fill(a)
				return a
			},
		},
	}
}

// lawOfAMember has no name: a user writes that of the member.
func lawOfAMember[T any]() Law[T] {
	const usualAtoms = 4
	return Law[T]{
		LawTraits: LawTraits{ID: tree.MemberLaw, Number: law.Traits{Name: "a member of laws", Atoms: func(float64) float64 { return usualAtoms }, DrawCost: 30}},
		Tabulate: func(al *arith.Algebra[T], table []T) law.Family[T] {
			l := class.ReadLaw(al, table)
			switch reach := al.Mul(l.Deviation, al.Sqrt(al.Int(3))); l.Shape {
			case class.Normal:
				return law.Fixed(al, l.Shape, l.Mean, l.Deviation, al.Zero)
			case class.Uniform:
				return law.Fixed(al, l.Shape, al.Sub(l.Mean, reach), al.Add(l.Mean, reach), al.Zero)
			case class.Exponential:
				return law.Fixed(al, l.Shape, al.Quo(al.One, l.Deviation), al.Zero, al.Sub(l.Mean, l.Deviation))
			}
			return law.OnPoints(al, l.Points, l.Masses)
		},
	}
}
