package generators

import (
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Polynomial draws a polynomial in d variables whose monomials have degrees from lowest to highest.
// The input lists the coefficients by degree, in the order of [numerics.Monomials].
func Polynomial(c *oracles.Case, name string, d, lowest, highest int) func(x []float64) float64 {
	var monomials []numerics.Monomial
	for degree := lowest; degree <= highest; degree++ {
		monomials = append(monomials, numerics.Monomials(d, degree)...)
	}
	coefficients := c.Vector(name, len(monomials))
	return func(x []float64) float64 {
		sum := 0.0
		for i, m := range monomials {
			sum += coefficients[i] * m.At(x)
		}
		return sum
	}
}
