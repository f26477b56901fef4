package oracles_test

import (
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Is the determinant subadditive? In a test of your own, oracles.Test(t, claim) does the judging and the reporting.
func Example() {
	claim := oracles.Claim{
		ID: "det-is-subadditive",
		Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			n := c.Int("n", 1, 6)
			a, b := generators.PositiveSemidefinite(c, "A", n), generators.PositiveSemidefinite(c, "B", n)
			var sum mat.Dense
			sum.Add(a, b)
			return mat.Det(&sum), mat.Det(a) + mat.Det(b)
		}),
	}
	result, err := oracles.Judge(claim, oracles.Settings{Seed: 1})
	if err != nil {
		panic(err)
	}
	n, _ := result.Counterexample.Inputs.Get("n")
	fmt.Println(result.Verdict, "at n =", n)
	// Output: refuted at n = 2
}
