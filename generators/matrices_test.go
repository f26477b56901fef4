package generators_test

import (
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func singularValues(a mat.Matrix) []float64 {
	var svd mat.SVD
	svd.Factorize(a, mat.SVDNone)
	return svd.Values(nil)
}

func scaledIdentity(n int, scale float64) mat.Matrix {
	a := mat.NewDiagDense(n, nil)
	for i := range n {
		a.SetDiag(i, scale)
	}
	return a
}

func TestMatricesHaveTheirProperties(t *testing.T) {
	oracles.Test(t,
		oracles.Claim{ID: "positive definite", Check: oracles.Loewner(func(c *oracles.Case) (mat.Matrix, mat.Matrix) {
			n := c.Int("n", 1, 5)
			return scaledIdentity(n, 0.01), generators.PositiveDefinite(c, "A", n)
		})},
		oracles.Claim{ID: "semidefinite, and not always definite", Expect: oracles.Refuted, Check: oracles.Loewner(func(c *oracles.Case) (mat.Matrix, mat.Matrix) {
			n := c.Int("n", 1, 5)
			return scaledIdentity(n, 1e-6), generators.PositiveSemidefinite(c, "A", n)
		})},
		oracles.Claim{ID: "orthogonal", Check: oracles.MatrixIdentity(func(c *oracles.Case) (mat.Matrix, mat.Matrix) {
			n := c.Int("n", 1, 5)
			var gram mat.Dense
			q := generators.Orthogonal(c, "Q", n)
			gram.Mul(q.T(), q)
			return &gram, scaledIdentity(n, 1)
		})},
		oracles.Claim{ID: "low rank", Check: oracles.Identity(func(c *oracles.Case) (float64, float64) {
			rank := c.Int("rank", 1, 3)
			values := singularValues(generators.LowRank(c, "A", 5, 4, rank))
			return values[0] + values[rank], values[0]
		})},
		oracles.Claim{ID: "full rank", Check: oracles.Inequality(func(c *oracles.Case) (float64, float64) {
			a := generators.FullRank(c, "A", 5, c.Int("columns", 1, 4))
			var gram mat.Dense
			gram.Mul(a.T(), a)
			return 1, mat.Det(&gram)
		})},
		oracles.Claim{ID: "condition number", Check: oracles.Inequality(func(c *oracles.Case) (float64, float64) {
			values := singularValues(generators.IllConditioned(c, "A", 4, 1e6))
			return values[0] / values[3], 1e6
		})},
	)
}
