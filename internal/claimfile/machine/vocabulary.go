package machine

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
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

// SphereIndices returns a degree and a dimension.
func (m *Machine[T]) SphereIndices(degree, dimension T) (k, d int) {
	k, d = m.Count(degree), m.Count(dimension)
	arith.Require(k >= 0 && d >= 2, "a negative degree, or a sphere in fewer than 2 dimensions")
	m.Spend(k)
	return k, d
}
