package oracles

import (
	"fmt"
	"os"
	"strconv"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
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
	settings, strict, err := settingsFromEnvironment()
	if err != nil {
		t.Fatal(err)
	}
	if len(claims) == 0 {
		t.Fatal("there are no claims to check")
	}
	for _, claim := range claims {
		t.Run(claim.ID, func(t *testing.T) {
			t.Helper()
			if testing.Short() && claim.Check.Evidence() != evidence.Exact {
				t.Skip("-short checks exact claims only")
			}
			result, err := Judge(claim, settings)
			if err != nil {
				t.Fatal(err)
			}
			if strict {
				result.Expected = Holds
			}
			if t.Log(result); !result.AsExpected() {
				t.Errorf("%s: %s, expected %s. To repeat: %s go test -run '^%s$'", claim.ID, result.Verdict, result.Expected, asEnvironment(settings), t.Name())
			}
		})
	}
}

func settingsFromEnvironment() (settings Settings, strict bool, err error) {
	settings = Settings{Seed: 1, Effort: 1}
	read := func(name string, parse func(string) error) {
		if text := os.Getenv(name); text != "" && err == nil {
			if err = parse(text); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	read("LEMMACHECK_SEED", func(text string) (err error) { settings.Seed, err = run.ParseSeed(text); return err })
	read("LEMMACHECK_EFFORT", func(text string) (err error) { settings.Effort, err = strconv.ParseFloat(text, 64); return err })
	read("LEMMACHECK_RESOLVE", func(text string) (err error) { settings.Resolve, err = evidence.ParseResolution(text); return err })
	read("LEMMACHECK_FRESH", func(text string) (err error) { settings.Fresh, err = strconv.ParseBool(text); return err })
	read("LEMMACHECK_STRICT", func(text string) (err error) { strict, err = strconv.ParseBool(text); return err })
	if err == nil && settings.Effort == 0 {
		err = fmt.Errorf("LEMMACHECK_EFFORT: effort 0 is outside the range %g to %d", run.MinEffort, run.MaxEffort)
	}
	return settings, strict, err
}

func asEnvironment(settings Settings) string {
	text := fmt.Sprintf("LEMMACHECK_SEED=%d LEMMACHECK_EFFORT=%g", settings.Seed, settings.Effort)
	if settings.Resolve > 0 {
		text += fmt.Sprintf(" LEMMACHECK_RESOLVE=%g", settings.Resolve)
	}
	return text
}
