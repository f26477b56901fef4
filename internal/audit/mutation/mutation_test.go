package mutation

import (
	"sync/atomic"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestAnOverstatedResolutionSurvives(t *testing.T) {
	// The bound is tight while its resolution is measured, and loose by the time that its mutant runs.
	var loosened atomic.Bool
	claims := []oracles.Claim{
		{ID: "honest", Check: oracles.Inequality(func(c *oracles.Case) (float64, float64) { return c.Real("x", 1, 2), 2.5 })},
		{ID: "overstated", Check: oracles.Inequality(func(c *oracles.Case) (float64, float64) {
			if loosened.Load() {
				return c.Real("x", 1, 2), 1000
			}
			return c.Real("x", 1, 2), 2.5
		})},
	}
	study, err := New(report.Request{Seed: 1, Effort: 0.1}, claims)
	if err != nil {
		t.Fatal(err)
	}
	r, err := study.Run(t.Context(), 1, func(done float64) { loosened.Store(done >= measuringShare) })
	if survivors := r.Survivors(); err != nil || len(r.Mutants) != 2 || len(survivors) != 1 || survivors[0].ID != "overstated" {
		t.Errorf("the mutants are %+v, with the error %v", r.Mutants, err)
	}
	if r.MutantSeed == r.Seed {
		t.Error("the mutants ran on the seed that measured the resolutions")
	}
}

func TestVacuousAndCaughtMutantsAreNotCountedAsKilled(t *testing.T) {
	bound, limit := &oracles.Result{Judgement: evidence.Judgement{Relation: oracles.AtMost}}, &oracles.Result{Judgement: evidence.Judgement{Relation: oracles.Equal}}
	for _, test := range []struct {
		original *oracles.Result
		by       float64
		verdict  oracles.Verdict
		want     Mutant
	}{
		{bound, 0.5, oracles.Refuted, Mutant{Killed: true, Caught: true}},
		{bound, 1.5, oracles.Refuted, Mutant{Vacuous: true}},
		{limit, 0.5, oracles.Inconclusive, Mutant{Caught: true}},
		{limit, 0.5, oracles.Holds, Mutant{}},
	} {
		got := newMutant(test.original, &oracles.Result{Judgement: evidence.Judgement{Verdict: test.verdict}}, run.Mutation{By: test.by, Unit: evidence.Relative})
		survives := len(Report{Mutants: []Mutant{got}}.Survivors()) > 0
		if got.Killed != test.want.Killed || got.Caught != test.want.Caught || got.Vacuous != test.want.Vacuous || survives != (test.verdict == oracles.Holds) {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}
