package mutation

import (
	"sync/atomic"
	"testing"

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
