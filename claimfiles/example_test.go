package claimfiles_test

import (
	"fmt"
	"log"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func ExampleParse() {
	claims, err := claimfiles.Parse("doubt.claims", []byte(`
claim exponential-of-a-sum
  for n in 1..5
  for A, B in symmetric(n)
  check expm(A + B) == expm(A) * expm(B)
`))
	if err != nil {
		log.Fatal(err)
	}
	result, err := oracles.Judge(claims[0], oracles.Settings{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	n, _ := result.Counterexample.Inputs.Get("n")
	fmt.Printf("%s at n = %s, in %s arithmetic\n", result.Verdict, n, result.Counterexample.Arithmetic)
	// Output: refuted at n = 2, in 256-bit arithmetic
}

// In a test, claimfiles.Test(t, folder) loads and judges in one call, with a subtest for each claim.
func ExampleLoad() {
	claims, err := claimfiles.Load("testdata/lemmas")
	if err != nil {
		log.Fatal(err)
	}
	for _, claim := range claims {
		result, err := oracles.Judge(claim, oracles.Settings{Seed: 1})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(claim.ID, result.Verdict)
	}
	// Output:
	// draft/push-through refuted
	// final/push-through holds
}
