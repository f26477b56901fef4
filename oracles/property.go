package oracles

import "pgregory.net/rapid"

// Property makes an exact claim a plain rapid property, for [rapid.Check] and [rapid.MakeFuzz]. rapid then draws and
// shrinks the cases under its own flags. A case fails if it violates the claim by more than its rounding, whatever
// verdict the claim expects, and is skipped if it does not meet the hypotheses. Unlike [Judge], it does not climb.
func Property(claim Claim) func(*rapid.T) {
	r, err := newRun(claim, Settings{})
	comparison, exact := claim.Check.judge.(*Comparison)
	return func(t *rapid.T) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		} else if !exact {
			t.Fatalf("%s is no property: its evidence is %s, so one case cannot decide it", claim.ID, claim.Check.evidence)
		}
		e := comparison.evaluate(r, origin{source: source{rapid: t, inProperty: true}})
		switch {
		case e.err != nil:
			t.Fatalf("%s: %s: %v, raised by %s", claim.ID, Error, e.err, inputsOf(e.drawn))
		case !e.met:
			t.Skip(e.whyLeft())
		case comparison.Precise == nil && !comparison.suspicious(e):
			return
		}
		if violation := comparison.recorded(r, inputsOf(e.drawn)); violation != nil {
			t.Fatalf("%s: %s by %s", claim.ID, Refuted, violation)
		}
	}
}

// Generator makes a rapid generator of anything that is drawn from a case, as by the functions of package generators.
// A value whose case is discarded is drawn again.
func Generator[V any](draw func(c *Case) V) *rapid.Generator[V] {
	r := &run{Settings: Settings{Effort: 1}}
	return rapid.Custom(func(t *rapid.T) (value V) {
		c, met, err := r.attempt(origin{source: source{rapid: t, inProperty: true}}, func(c *Case) { value = draw(c) })
		switch {
		case err != nil:
			panic(err)
		case !met:
			t.Skip(c.whyLeft())
		case len(c.drawn) == 0:
			rapid.Bool().Draw(t, "") // rapid refuses a generator that draws nothing
		}
		return value
	})
}
