package builtin

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A Law of numbers is an entry of package law. One of vectors is an entry here, as an image of standard normal points.
type Law[T any] struct {
	LawTraits
	// Tabulate gives a law of numbers whose parameter is a vector.
	Tabulate  func(al *arith.Algebra[T], table []T) law.Family[T]
	Transform Move[T]
	// Draw, if not nil, is a quicker way to one point, which is then confined.
	Draw func(m *machine.Machine[T], args []arith.Matrix[T], rng *rand.Rand, point []float64)
	// Like, if not nil, is an affine map with the mean and the covariance of Transform.
	Like Move[T]
	// Confine moves any points into the support.
	Confine Move[T]
	// Moments describes the entries of a point, and gives E[zᵢ²zⱼ²] of two that are standardised. It is nil if Transform or Like is affine.
	Moments func(al *arith.Algebra[T], dimension int) (entry law.Profile[T], coupling T)
}

// A Move gets one point in each row, and may change them.
type Move[T any] func(m *machine.Machine[T], args []arith.Matrix[T], points arith.Matrix[T]) arith.Matrix[T]

// LawTraits are what a law is in every arithmetic. Exactly one of Number and Vector is set.
type LawTraits struct {
	Signature
	ID     tree.Law
	Number law.Traits
	Vector *VectorTraits
}

// VectorTraits are those of a law of vectors.
type VectorTraits struct {
	// Dimension is nil if the declaration of the variable must give it.
	Dimension func(args []*tree.Expr) *tree.Expr
	// Prepare, if not nil, rewrites the arguments as the transform wants them.
	Prepare func(args []*tree.Expr) []*tree.Expr
	// Square says that a draw is one square matrix, and not a point in each row.
	Square bool
	// TwoMoments says that no more of them are known, and that no quadrature suits it.
	TwoMoments bool
	// Factor ends the name of the input that is moved into the support, where it is claimed for every draw.
	Factor string
	// Cost, if not nil, is that of each entry.
	Cost func(dimension float64) Cost
}

func laws[T any]() []Law[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	correlate := func(m M, args []matrix, z matrix) matrix {
		return shifted(m.Multiplied(z, args[1]), args[0].Data, m.Add)
	}
	normalise := func(m M, _ []matrix, points matrix) matrix {
		for i := range points.Rows {
			m.Normalise(points.Row(i))
		}
		return points
	}
	return slices.Concat(lawsOfNumbers[T](), []Law[T]{
		{
			LawTraits: LawTraits{
				Signature: Signature{Name: "mvnormal", Parameters: slices.Concat(of(Vector, "mean"), of(Square, "covariance")), Refuse: unlessCovarianceFits, Manual: "the mean may be `0`"},
				Vector: &VectorTraits{
					Dimension: func(args []*tree.Expr) *tree.Expr { return args[1].Shape.Rows },
					Prepare: func(args []*tree.Expr) []*tree.Expr {
						if args[0].Is(0) {
							args[0] = tree.Filled(tree.ShapeOf(args[1].Shape.Rows), args[0])
						}
						return []*tree.Expr{args[0], tree.CallOf(tree.Sqrtm, args[1].Shape, args[1])}
					},
					Cost: func(dimension float64) Cost { return Cost{Operations: dimension, Nanoseconds: 2 + dimension/4} },
				},
			},
			Transform: correlate,
			// The support is all of space unless the covariance is singular.
			Confine: func(m M, args []matrix, x matrix) matrix {
				centred := shifted(x, args[0].Data, m.Sub)
				return correlate(m, args, m.Multiplied(centred, m.PseudoInverse(args[1])))
			},
		},
		{
			LawTraits: LawTraits{Signature: Signature{Name: "sphere", Manual: "of radius 1"}, Vector: &VectorTraits{}},
			Transform: normalise, Confine: normalise,
			Moments: func(al *arith.Algebra[T], d int) (law.Profile[T], T) {
				coupling := al.Quo(al.Int(d), al.Int(d+2))
				return law.Profile[T]{SD: al.Quo(al.One, al.Sqrt(al.Int(d))), Kurtosis: al.Mul(al.Int(3), coupling)}, coupling
			},
		},
	}, constrainedLaws[T]())
}

func lawsOfNumbers[T any]() (entries []Law[T]) {
	for _, traits := range law.All {
		parameters := of(Number, strings.Fields(strings.ReplaceAll(traits.Parameters, ",", ""))...)
		if traits.Counts {
			parameters[0].Kind = Whole
		}
		entries = append(entries, Law[T]{LawTraits: LawTraits{Signature: Signature{Name: traits.Name, Parameters: parameters, Manual: traits.Manual}, Number: traits}})
	}
	return append(entries, Law[T]{
		LawTraits: LawTraits{
			Signature: Signature{Name: "categorical", Parameters: of(Vector, "p"), Manual: "on 1 to n"},
			Number:    law.Traits{Name: "categorical", Atoms: func(length float64) float64 { return length }, DrawCost: 30},
		},
		Tabulate: law.Categorical[T],
	}, lawOfAMember[T](), Law[T]{LawTraits: LawTraits{
		Signature: Signature{Name: "density", Parameters: of(Number, "EXPRESSION for x in real(a, b)"), Manual: "normalised for you"},
		ID:        tree.Density, Number: law.Traits{Name: "density", HeavyTails: true, DrawCost: 60},
	}})
}

func unlessCovarianceFits(args []*tree.Expr) *Objection {
	mean, covariance := args[0].Shape, args[1].Shape
	if args[0].Is(0) || tree.MayEqual(mean.Length(), covariance.Rows) {
		return nil
	}
	return &Objection{
		Message:    fmt.Sprintf("the mean is %s and the covariance is %s", mean, covariance),
		Suggestion: "write mvnormal(zeros(n), S) with S of size n×n",
	}
}

// shifted moves every row of points in place.
func shifted[T any](points arith.Matrix[T], by []T, move func(a, b T) T) arith.Matrix[T] {
	arith.Require(len(by) == points.Cols, machine.ShapesDiffer)
	for i := range points.Rows {
		row := points.Row(i)
		for j, x := range by {
			row[j] = move(row[j], x)
		}
	}
	return points
}

// LawOf describes the law of a source. For a domain, no mark is set.
func LawOf(s tree.Source) *LawTraits { return &traits.Laws[s.Law].LawTraits }

// Laws are those that a user can call, by name.
var Laws = byName(traits.Laws, func(l *Law[float64]) (string, *LawTraits) { return l.Name, &l.LawTraits })

// IsDiscrete reports whether it is a law of numbers with atoms.
func (l *LawTraits) IsDiscrete() bool { return l.Number.Atoms != nil }

// Densities counts the continuous random variables of a mean, with an array as two.
func Densities(mean *tree.Expr) (count int) {
	for _, step := range mean.Steps {
		if step.Action == tree.Sample && !LawOf(step.Source).IsDiscrete() {
			if count++; !step.Shape.IsScalar() {
				count++
			}
		}
	}
	return count
}
