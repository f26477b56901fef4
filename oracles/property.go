package oracles

import (
	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/exact"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
)

// Property makes an exact claim a plain rapid property, for [rapid.Check] and [rapid.MakeFuzz]. rapid then draws and
// shrinks the cases under its own flags. A case fails if it violates the claim by more than its rounding, whatever
// verdict the claim expects, and is skipped if it does not meet the hypotheses. Unlike [Judge], it does not climb.
func Property(claim Claim) func(*rapid.T) {
	r, err := run.New(claim.subject(), Settings{})
	comparison, isExact := claim.Check.Judge().(*exact.Comparison)
	return func(t *rapid.T) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		} else if !isExact {
			t.Fatalf("%s is no property: its evidence is %s, so one case cannot decide it", claim.ID, claim.Check.Evidence())
		}
		if result := comparison.Try(t, r); result.Verdict != Holds {
			t.Fatal(view.Text(claim.ID, result))
		}
	}
}

// Generator makes a rapid generator of anything that is drawn from a case, as by the functions of package generators.
// A value whose case is discarded is drawn again.
func Generator[V any](from func(c *Case) V) *rapid.Generator[V] {
	return draw.Generator(func(c *draw.Case) V { return from((*Case)(c)) })
}
