package builtin

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// constrainedLaws are those on a ball, a simplex, the orthogonal group and the semidefinite cone.
func constrainedLaws[T any]() []Law[T] {
	return []Law[T]{multinomial[T](), dirichlet[T](), ball[T](), haar[T](), wishart[T]()}
}

var chiSquared, binomial = law.Of(arith.Float64, "chisq"), law.Of(arith.Float64, "binomial")

func costOfEach(nanoseconds, perDimension float64) func(float64) Cost {
	return func(dimension float64) Cost {
		return Cost{Operations: 4 + perDimension*dimension, Nanoseconds: nanoseconds + perDimension*dimension}
	}
}

// eachRow makes a move of one that changes a point in place.
func eachRow[T any](move func(m *machine.Machine[T], args []arith.Matrix[T], point []T)) Move[T] {
	return func(m *machine.Machine[T], args []arith.Matrix[T], points arith.Matrix[T]) arith.Matrix[T] {
		for i := range points.Rows {
			move(m, args, points.Row(i))
		}
		return points
	}
}

// aroundProbabilities gives standard entries z the mean p and the covariance spread²·(diag p − ppᵀ), all times total.
func aroundProbabilities[T any](m *machine.Machine[T], z, p []T, total, spread T) {
	for i := range z {
		z[i] = m.Mul(m.Root(p[i]), z[i])
	}
	sum := m.Sum(z)
	for i := range z {
		z[i] = m.Add(m.Mul(total, p[i]), m.Mul(spread, m.Sub(z[i], m.Mul(p[i], sum))))
	}
}

func multinomial[T any]() Law[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	parameters := func(m M, args []matrix) (n float64, p []float64) {
		n = float64(m.Count(args[0].Data[0]))
		arith.Require(n >= 0, law.Invalid)
		return n, law.Probabilities(m.Algebra, args[1].Data)
	}
	// deal gives each cell a binomial share of what the earlier ones left.
	deal := func(m M, args []matrix, counts []float64, share func(cell int, n, p float64) float64) {
		n, p := parameters(m, args)
		rest := slices.Clone(p)
		for i := len(p) - 2; i >= 0; i-- {
			rest[i] += rest[i+1]
		}
		for i := range counts {
			if counts[i] = 0; n > 0 && p[i] > 0 {
				counts[i] = share(i, n, min(p[i]/rest[i], 1))
			}
			n -= counts[i]
		}
	}
	return Law[T]{
		LawTraits: LawTraits{
			Signature: Signature{Name: "multinomial", Parameters: slices.Concat(of(Whole, "n"), of(Vector, "p"))},
			Vector: &VectorTraits{
				Dimension:  func(args []*tree.Expr) *tree.Expr { return args[1].Shape.Length() },
				TwoMoments: true, Factor: ".weights", Cost: costOfEach(150, 0),
			},
		},
		Transform: eachRow(func(m M, args []matrix, z []T) {
			counts := make([]float64, len(z))
			deal(m, args, counts, func(cell int, n, p float64) float64 { return binomial.At(n, p).AtScore(m.Float64(z[cell])) })
			copy(z, m.Floats(counts))
		}),
		Draw: func(m M, args []matrix, rng *rand.Rand, counts []float64) {
			deal(m, args, counts, func(cell int, n, p float64) float64 {
				binomial.Fill(rng, n, p, counts[cell:cell+1])
				return counts[cell]
			})
		},
		Confine: eachRow(func(m M, args []matrix, x []T) {
			n, weights := parameters(m, args)
			for i, p := range weights {
				if p > 0 {
					weights[i] = math.Abs(m.Float64(x[i])) + math.SmallestNonzeroFloat64
				}
			}
			floats.CumSum(weights, weights)
			before := 0.0
			for i, sum := range weights {
				through := math.Round(n * (sum / weights[len(weights)-1]))
				x[i], before = m.Float(through-before), through
			}
		}),
		Like: eachRow(func(m M, args []matrix, z []T) {
			parameters(m, args)
			aroundProbabilities(m, z, args[1].Data, args[0].Data[0], m.Sqrt(args[0].Data[0]))
		}),
	}
}

func dirichlet[T any]() Law[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	shape := func(m M, args []matrix, i int) float64 {
		a := m.Float64(args[0].Data[i])
		arith.Require(a > 0 && a < math.Inf(1), law.Invalid)
		return a
	}
	normalise := func(m M, _ []matrix, x []T) {
		for i := range x {
			x[i] = m.Abs(x[i])
		}
		copy(x, m.Scaled(m.Quo(m.One, m.Sum(x)), arith.Column(x)).Data)
	}
	return Law[T]{
		LawTraits: LawTraits{
			Signature: Signature{Name: "dirichlet", Parameters: of(Vector, "a")},
			Vector: &VectorTraits{
				Dimension:  func(args []*tree.Expr) *tree.Expr { return args[0].Shape.Length() },
				TwoMoments: true, Factor: ".weights", Cost: costOfEach(100, 0),
			},
		},
		Transform: eachRow(func(m M, args []matrix, z []T) {
			for i := range z {
				z[i] = m.Float(chiSquared.At(2*shape(m, args, i), 0).AtScore(m.Float64(z[i])))
			}
			normalise(m, args, z)
		}),
		// Gamma draws of a small shape underflow, so each is found as a logarithm: G(a) = G(a + 1)·U^(1/a).
		Draw: func(m M, args []matrix, rng *rand.Rand, point []float64) {
			for i := range point {
				a := shape(m, args, i)
				point[i] = math.Log(distuv.Gamma{Alpha: a + 1, Beta: 1, Src: rng}.Rand()) - rng.ExpFloat64()/a
			}
			largest := floats.Max(point)
			for i, logarithm := range point {
				point[i] = math.Exp(max(logarithm-largest, -600))
			}
		},
		Confine: eachRow(normalise),
		Like: eachRow(func(m M, args []matrix, z []T) {
			for i := range z {
				shape(m, args, i)
			}
			total := m.Sum(args[0].Data)
			aroundProbabilities(m, z, m.Scaled(m.Quo(m.One, total), args[0]).Data, m.One, m.Quo(m.One, m.Sqrt(m.Add(total, m.One))))
		}),
	}
}

func ball[T any]() Law[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	scale := func(m M, x []T, by T) {
		for i := range x {
			x[i] = m.Mul(by, x[i])
		}
	}
	return Law[T]{
		LawTraits: LawTraits{Signature: Signature{Name: "ball", Manual: "uniform, of radius 1"}, Vector: &VectorTraits{Factor: ".point", Cost: costOfEach(80, 0)}},
		// The length of a normal point is independent of its direction, and gives the radius.
		Transform: eachRow(func(m M, _ []matrix, z []T) {
			d := float64(len(z))
			inside := chiSquared.At(d, 0).Tails(m.Float64(m.Dot(z, z))).Below
			m.Normalise(z)
			scale(m, z, m.Float(math.Pow(inside, 1/d)))
		}),
		// Points outside are inverted, so that the sphere itself stays a null set.
		Confine: eachRow(func(m M, _ []matrix, x []T) {
			if square := m.Dot(x, x); m.Sign(m.Sub(square, m.One)) > 0 {
				scale(m, x, m.Quo(m.One, square))
			}
		}),
		Moments: func(al *arith.Algebra[T], d int) (law.Profile[T], T) {
			coupling := al.Quo(al.Int(d+2), al.Int(d+4))
			return law.Profile[T]{SD: al.Quo(al.One, al.Sqrt(al.Int(d+2))), Kurtosis: al.Mul(al.Int(3), coupling)}, coupling
		},
	}
}

func haar[T any]() Law[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	orthonormalise := func(m M, _ []matrix, q matrix) matrix { return m.OrthonormalRows(machine.Square(q)) }
	return Law[T]{
		LawTraits: LawTraits{
			Signature: Signature{Name: "haar", Manual: "`Q[n, n]`, orthogonal"},
			Vector:    &VectorTraits{Square: true, TwoMoments: true, Factor: ".rows", Cost: costOfEach(20, 1)},
		},
		Transform: orthonormalise, Confine: orthonormalise,
		Like: func(m M, _ []matrix, z matrix) matrix { return m.Scaled(m.Quo(m.One, m.Sqrt(m.Int(z.Rows))), z) },
	}
}

func wishart[T any]() Law[T] {
	type (
		M      = *machine.Machine[T]
		matrix = arith.Matrix[T]
	)
	freedom := func(m M, args []matrix) float64 {
		df := m.Float64(args[0].Data[0])
		arith.Require(df > float64(args[1].Rows-1) || df >= 0 && df == math.Trunc(df), law.Invalid)
		return df
	}
	between := func(m M, outer, a matrix) matrix { return m.SymmetricPart(m.Multiplied(m.Multiplied(outer, a), outer)) }
	return Law[T]{
		LawTraits: LawTraits{
			Signature: Signature{Name: "wishart", Parameters: slices.Concat(of(Number, "df"), of(Square, "S"))},
			Vector: &VectorTraits{
				Dimension: func(args []*tree.Expr) *tree.Expr { return args[1].Shape.Rows },
				Prepare: func(args []*tree.Expr) []*tree.Expr {
					return []*tree.Expr{args[0], tree.CallOf(tree.Sqrtm, args[1].Shape, args[1])}
				},
				Square: true, TwoMoments: true, Factor: ".unconfined",
				Cost: func(d float64) Cost { return Cost{Operations: 4 * d, Nanoseconds: 20 + d/2 + 3000/d} },
			},
		},
		// This is Bartlett's decomposition. With fewer degrees of freedom than rows, its last columns are zero.
		Transform: func(m M, args []matrix, z matrix) matrix {
			df := freedom(m, args)
			for i := range z.Rows {
				columns := min(i, int(math.Ceil(df)))
				score := m.Float64(z.At(i, i))
				if clear(z.Row(i)[columns:]); df > float64(i) {
					z.Set(i, i, m.Float(math.Sqrt(chiSquared.At(df-float64(i), 0).AtScore(score))))
				}
			}
			return m.Gram(m.Multiplied(args[1], z))
		},
		Confine: func(m M, args []matrix, x matrix) matrix {
			values, vectors := m.SymmetricEigen(between(m, m.PseudoInverse(args[1]), x), true)
			clear(values[:max(x.Rows-int(math.Ceil(min(freedom(m, args), float64(x.Rows)))), 0)])
			for k, entry := range vectors.Data {
				vectors.Data[k] = m.Mul(entry, m.Sqrt(m.Abs(values[k%x.Rows])))
			}
			return m.Gram(m.Multiplied(args[1], vectors))
		},
		Like: func(m M, args []matrix, z matrix) matrix {
			freedom(m, args)
			df := args[0].Data[0]
			return between(m, args[1], arith.Zip(m.Scaled(df, m.Identity(z.Rows)), m.Scaled(m.Sqrt(m.Add(df, df)), z), m.Add))
		},
	}
}
