package m22_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22"
)

// fit is the code under test: kernel ridge regression by a Cholesky factorisation.
func fit(x, y *mat.Dense, h func(cosine float64) float64, lambda float64) *mat.Dense {
	n, d := x.Dims()
	system := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			system.SetSym(i, j, h(floats.Dot(x.RawRowView(i), x.RawRowView(j))/float64(d)))
		}
		system.SetSym(i, i, system.At(i, i)+lambda)
	}
	var factor mat.Cholesky
	var a mat.Dense
	if !factor.Factorize(system) {
		panic("the system is not positive definite")
	}
	if err := factor.SolveTo(&a, y); err != nil {
		panic(err)
	}
	return &a
}

// fitScaled has a common bug: it takes λ from a convention in which the loss is a mean, not a sum.
func fitScaled(x, y *mat.Dense, h func(cosine float64) float64, lambda float64) *mat.Dense {
	n, _ := x.Dims()
	return fit(x, y, h, lambda*float64(n))
}

// Theorem 3 says what test error any correct kernel ridge regression has, so it can test yours.
// In a test, write oracles.Test(t, m22.RidgeSolverClaim("my/fit", fit)).
func Example() {
	for _, claim := range []oracles.Claim{
		m22.RidgeSolverClaim("my/fit", fit),
		m22.RidgeSolverClaim("my/fit-scaled", fitScaled),
	} {
		result, err := oracles.Judge(claim, oracles.Settings{Seed: 1})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.ID, result.Verdict)
	}
	// Output:
	// my/fit holds
	// my/fit-scaled refuted
}
