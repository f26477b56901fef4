package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/numerics"
)

// A Vocabulary has the special functions of kernel regression on the sphere, for one number type.
type Vocabulary[T any] interface {
	// Gegenbauer is the polynomial of degree k in dimension d ≥ 2 at the cosine t, scaled to be 1 at t = 1.
	Gegenbauer(k, d int, t T) T
	// Stieltjes is the transform of the Marchenko–Pastur law of ratio psi at z < 0, with its derivative.
	Stieltjes(psi, z T) (value, derivative T)
}

// Numerics is the vocabulary in float64, as the catalogue has it.
type Numerics struct{}

func (Numerics) Gegenbauer(k, d int, t float64) float64 { return numerics.Sphere.Gegenbauer(d, k, t) }

func (Numerics) Stieltjes(psi, z float64) (value, derivative float64) {
	law := numerics.MarchenkoPastur{Psi: psi}
	return law.Stieltjes(z), law.StieltjesDerivative(z)
}

// Textbook is the vocabulary from its plain formulas, which cancel, and so are for arithmetics with digits to spare.
type Textbook[T any] struct{ *arith.Algebra[T] }

func (al Textbook[T]) Gegenbauer(k, d int, t T) T {
	below, q := al.One, t
	for j := 1; j <= k; j++ {
		below, q = q, al.Quo(al.Sub(al.Mul(al.Int(2*j+d-2), al.Mul(t, q)), al.Mul(al.Int(j), below)), al.Int(j+d-2))
	}
	return below
}

// Stieltjes takes the positive root of ψz·r² − b·r + 1 = 0, where b = 1 − ψ − z.
func (al Textbook[T]) Stieltjes(psi, z T) (value, derivative T) {
	b := al.Sub(al.Sub(al.One, psi), z)
	root := al.Sqrt(al.Sub(al.Mul(b, b), al.Mul(al.Int(4), al.Mul(psi, z))))
	r := al.Quo(al.Int(2), al.Add(b, root))
	return r, al.Quo(al.Mul(r, al.Add(al.One, al.Mul(psi, r))), root)
}

// degreeAndDimension compiles the first two arguments of a function on the sphere.
func (p *Program[T]) degreeAndDimension(e *checker.Expr) func(*Frame[T]) (k, d int) {
	degree, dimension := p.count(e.Args[0]), p.count(e.Args[1])
	return func(f *Frame[T]) (k, d int) {
		k, d = degree(f), dimension(f)
		arith.Require(k >= 0 && d >= 2, "a negative degree, or a sphere in fewer than 2 dimensions")
		f.spend(k)
		return k, d
	}
}

func (p *Program[T]) gegenbauer(e *checker.Expr) matrixCode[T] {
	indices, cosines := p.degreeAndDimension(e), p.matrix(e.Args[2])
	return func(f *Frame[T]) arith.Matrix[T] {
		k, d := indices(f)
		return f.mapped(cosines(f), func(t T) T { return p.vocabulary.Gegenbauer(k, d, t) })
	}
}

func (p *Program[T]) fieldNumber(e *checker.Expr) numberCode[T] {
	if e.Name == "harmonics" {
		indices := p.degreeAndDimension(e)
		return func(f *Frame[T]) T {
			k, d := indices(f)
			return p.Add(p.Binomial(p.Int(d+k-2), p.Int(k), f.spend), p.Binomial(p.Int(d+k-3), p.Int(k-1), f.spend))
		}
	}
	ratio, point, wantsDerivative := p.number(e.Args[0]), p.number(e.Args[1]), e.Name == "dstieltjes"
	return func(f *Frame[T]) T {
		psi, z := ratio(f), point(f)
		arith.Require(p.Sign(psi) > 0 && p.Sign(z) < 0, "the Stieltjes transform needs psi > 0 and z < 0")
		value, derivative := p.vocabulary.Stieltjes(psi, z)
		if wantsDerivative {
			return derivative
		}
		return value
	}
}
