package m22

import (
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/maintext"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// A RidgeSolver fits kernel ridge regression at the rows x_i of x, to each column of labels in y. The same
// column of its result holds the a that minimises Σ (y_i − f(x_i))² + λ‖f‖²_H over f = Σ a_i·h(⟨·,x_i⟩/d).
// It may be called concurrently.
type RidgeSolver func(x, y *mat.Dense, h func(cosine float64) float64, lambda float64) *mat.Dense

// RidgeSolverClaim returns Theorem 3 as a claim about your own code: on both domains and for ℓ = 1 and 2,
// the test error of its fits must tend to the theorem's limit. Pass it to [oracles.Test] or [oracles.Judge].
//
// The solver is given the unit vectors as labels, and its fits are combined linearly, as those of ridge
// regression can be. That averages exactly over targets and noise, which is far sharper than sampling them.
func RidgeSolverClaim(id string, solve RidgeSolver) oracles.Claim {
	return oracles.Claim{
		ID:         id,
		Title:      "A solver's test error tends to the limit of Theorem 3",
		Statement:  maintext.Theorem3Test.Statement,
		Hypotheses: models.Theorem3Hypotheses,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			s := models.DrawRegime(c, 1, 2).With(c, generators.FiniteKernel)
			ladder := s.Ladder(func(n int) float64 { return 6*price.Product(n) + 30*price.Gram(n) })
			sequence := s.TestError(ladder, maintext.TestErrorLimit(s))
			sequence.Trial = func(d int, rng *rand.Rand) float64 { return solve.testError(s.Model(d).Regression(), s.Design(rng, d)) }
			return sequence
		}).Weighing(2),
	}
}

// testError is E(f(z) − f̂(z))² given the design, for the coefficients W·y that the solver gives.
func (solve RidgeSolver) testError(r numerics.RidgeRegression, x *mat.Dense) float64 {
	n, _ := x.Dims()
	w := solve(mat.DenseCopyOf(x), numerics.Eye(n), func(t float64) float64 { return numerics.Horner(r.Kernel, t) }, r.Ridge)
	if rows, columns := w.Dims(); rows != n || columns != n {
		panic(fmt.Sprintf("the solver returned %d×%d coefficients for %d×%d labels", rows, columns, n, n))
	}
	second := numerics.Product(numerics.PolynomialGram(x, r.Second), w)
	labels := numerics.Product(w, numerics.ShiftDiagonal(numerics.PolynomialGram(x, r.Target), r.Noise))
	return floats.Sum(r.Target) - 2*numerics.TraceProduct(w, numerics.PolynomialGram(x, r.Cross)) + numerics.TraceProduct(second.T(), labels)
}
