package m22

import (
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/external"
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
	return solverClaim(id, func(_ *oracles.Case, r numerics.RidgeRegression, x, y *mat.Dense) *mat.Dense {
		return solve(mat.DenseCopyOf(x), y, func(t float64) float64 { return numerics.Horner(r.Kernel, t) }, r.Ridge)
	})
}

// BoundSolverClaim returns m22/thm-3/solver, which is [RidgeSolverClaim] for the command line. It calls the function
// kernel_ridge(X, Y, h, lam) of --python or --program, where h lists the coefficients of a polynomial from degree 0 up.
func BoundSolverClaim() oracles.Claim { return boundSolverClaim(nil) }

func boundSolverClaim(code *external.Code) oracles.Claim {
	const name = "kernel_ridge"
	solve := func(c *oracles.Case, r numerics.RidgeRegression, x, y *mat.Dense) *mat.Dense {
		n, _ := y.Dims()
		call := external.Call{Function: code.Function(name), Rows: n, Cols: n}
		for _, v := range []oracles.Value{evidence.Matrix(x), evidence.Matrix(y), oracles.List(r.Kernel), oracles.Number(r.Ridge)} {
			call.Arguments = append(call.Arguments, external.Argument{Value: v})
		}
		return mat.NewDense(n, n, (*draw.Case)(c).Call(call).Data)
	}
	claim := solverClaim("m22/thm-3/solver", solve)
	claim.Where, claim.Added = "Theorem 3", true
	claim.Note = `It calls your own kernel_ridge(X, Y, h, lam). That returns $A = (K + λI)^{-1} Y$, where $K_{ij} = Σ_k h_k (⟨x_i, x_j⟩/d)^k$ and $k$ counts from 0.`
	claim.Check = run.Calling(claim.Check, run.Code{
		Functions: []string{name}, Bound: code,
		Rebind: func(code *external.Code) oracles.Check { return boundSolverClaim(code).Check },
		Exercise: func(state *draw.Case) {
			const leastDimension, mostDimension = 4, 16
			c := (*oracles.Case)(state)
			s := drawSolverSetting(c)
			d := c.Int("d", leastDimension, mostDimension)
			solve(c, s.Model(d).Regression(), s.Design(c.Rand(), d), numerics.Eye(s.N(d)))
		},
	})
	return claim
}

func drawSolverSetting(c *oracles.Case) models.Setting {
	return models.DrawRegime(c, 1, 2).With(c, generators.FiniteKernel)
}

func solverClaim(id string, solve func(c *oracles.Case, r numerics.RidgeRegression, x, y *mat.Dense) *mat.Dense) oracles.Claim {
	return oracles.Claim{
		ID:         id,
		Title:      "A solver's test error tends to the limit of Theorem 3",
		Statement:  maintext.Theorem3Test.Statement,
		Hypotheses: models.Theorem3Hypotheses,
		Quantity:   maintext.Theorem3Test.Quantity,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			s := drawSolverSetting(c)
			ladder := s.Ladder(func(n int) float64 { return 6*price.Product(n) + 30*price.Gram(n) })
			sequence := s.TestError(ladder, maintext.TestErrorLimit(s))
			sequence.Trial = func(d int, rng *rand.Rand) float64 {
				r, x := s.Model(d).Regression(), s.Design(rng, d)
				return testError(r, x, solve(c, r, x, numerics.Eye(s.N(d))))
			}
			return sequence
		}).Weighing(2),
	}
}

// testError is E(f(z) − f̂(z))² given the design, for the coefficients W·y that a solver gives.
func testError(r numerics.RidgeRegression, x, w *mat.Dense) float64 {
	n, _ := x.Dims()
	if rows, columns := w.Dims(); rows != n || columns != n {
		panic(fmt.Sprintf("the solver returned %d×%d coefficients for %d×%d labels", rows, columns, n, n))
	}
	second := numerics.Product(numerics.PolynomialGram(x, r.Second), w)
	labels := numerics.Product(w, numerics.ShiftDiagonal(numerics.PolynomialGram(x, r.Target), r.Noise))
	return floats.Sum(r.Target) - 2*numerics.TraceProduct(w, numerics.PolynomialGram(x, r.Cross)) + numerics.TraceProduct(second.T(), labels)
}
