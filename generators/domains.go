package generators

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	members "github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Domain draws the input "domain". Every claim meets both the sphere and the hypercube.
func Domain(c *oracles.Case) numerics.Domain {
	if c.EachChoice("domain", numerics.Sphere.String(), numerics.Hypercube.String()) == numerics.Sphere.String() {
		return numerics.Sphere
	}
	return numerics.Hypercube
}

// Dimension draws the input "d", from the least dimension in which the domain has the degree, up to largest.
func Dimension(c *oracles.Case, domain numerics.Domain, degree, largest int) int {
	if domain == numerics.Sphere {
		return c.Int("d", 2, largest)
	}
	return c.Int("d", max(1, degree), largest)
}

// Design draws any n points of the domain as rows, repeated and aligned ones among them: it serves
// statements about every design. For a uniform sample use [numerics.Domain.Design].
// On the sphere the input is name.direction, in which a zero row stands for the first axis, and the
// points themselves are shown under name.
func Design(c *oracles.Case, name string, domain numerics.Domain, n, d int) *mat.Dense {
	if domain == numerics.Hypercube {
		return c.Signs(name, n, d)
	}
	x := arith.Dense(members.InFloat64(c, name, n, d).UnitRows())
	x.Scale(math.Sqrt(float64(d)), x)
	c.ShowMatrix(name, x)
	return x
}
