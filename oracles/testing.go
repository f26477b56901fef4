package oracles

import (
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/gotest"
)

// Test checks each claim in a subtest named by its id, and logs the evidence. A subtest fails when the verdict
// is not the expected one. With -short, only exact claims are checked. Settings come from the environment:
//
//	LEMMACHECK_SEED     a number, or random (default 1)
//	LEMMACHECK_EFFORT   multiplies the work (default 1)
//	LEMMACHECK_RESOLVE  asks for a resolution, such as 1%
//	LEMMACHECK_FRESH    1 ignores stored counterexamples
//	LEMMACHECK_STRICT   1 expects every claim to hold, known errata too
func Test(t *testing.T, claims ...Claim) {
	t.Helper()
	subjects := make([]run.Subject, len(claims))
	for i, claim := range claims {
		subjects[i] = claim.subject()
	}
	environment := gotest.Begin(t, subjects)
	for _, claim := range claims {
		t.Run(claim.ID, func(t *testing.T) {
			t.Helper()
			gotest.SkipIfShort(t, claim.Check)
			result, err := Judge(claim, environment.Settings)
			if err != nil {
				t.Fatal(err)
			}
			if environment.Strict {
				result.Expected = Holds
			}
			if t.Log(result); !result.AsExpected() {
				t.Errorf("%s: %s, expected %s. To repeat: %s", claim.ID, result.Verdict, result.Expected, environment.Command(t.Name()))
			}
		})
	}
}
