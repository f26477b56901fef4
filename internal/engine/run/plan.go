// Package run splits a claim into seeded units that run anywhere, and reduces their outcomes in a fixed order.
package run

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Plan is the work of one claim. Its units may run in any order, at once, or in other processes
// that have made the same plan.
type Plan struct {
	Claim Subject
	Units []Unit

	run    *Run
	work   Work
	failed error
	// faulted is the first unit so far in which the code under test failed.
	faulted atomic.Pointer[faultedUnit]
}

type faultedUnit struct {
	unit    int
	failure *evidence.Failure
}

// NewPlan plans a claim. It fails only on bad settings: a fault in the claim becomes its error verdict.
func NewPlan(claim Subject, settings Settings) (*Plan, error) {
	r, err := New(claim, settings)
	if err != nil {
		return nil, err
	}
	p := &Plan{Claim: claim, run: r}
	p.failed = guarded(func() (err error) {
		p.work, err = claim.Check.judge.Plan(r)
		return err
	})
	if p.failed == nil {
		p.Units = p.work.Units()
	}
	return p, nil
}

// Run does the work of one unit.
func (p *Plan) Run(unit int) Outcome {
	// Only the first failure counts, and each hang takes the whole timeout.
	if earlier := p.faulted.Load(); earlier != nil && earlier.unit < unit {
		return Outcome{Failure: earlier.failure}
	}
	start := time.Now()
	var outcome Outcome
	if err := guarded(func() error { outcome = p.work.Run(unit); return nil }); err != nil {
		failure, _ := errors.AsType[*evidence.Failure](err)
		outcome = Outcome{Failure: cmp.Or(failure, &evidence.Failure{Message: err.Error()})}
	}
	if outcome.Failure != nil && outcome.Failure.OfCode {
		p.faulted.CompareAndSwap(nil, &faultedUnit{unit, outcome.Failure})
	}
	outcome.Seconds = time.Since(start).Seconds()
	return outcome
}

// Reduce takes the outcome of every unit, in order, does the adaptive work that they call for
// (confirming and shrinking), and gives the verdict.
func (p *Plan) Reduce(outcomes []Outcome) evidence.Judgement {
	result := p.run.conclude(func(result *evidence.Judgement) error {
		return p.run.simplified(guarded(func() error { return p.decide(outcomes, result) }))
	})
	for _, outcome := range outcomes {
		result.Seconds += outcome.Seconds
	}
	return result
}

func (p *Plan) decide(outcomes []Outcome, result *evidence.Judgement) error {
	if p.failed != nil {
		return p.failed
	}
	if len(outcomes) != len(p.Units) {
		return fmt.Errorf("%d outcomes were given for %d units", len(outcomes), len(p.Units))
	}
	if i := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Failure != nil }); i >= 0 {
		return outcomes[i].Failure
	}
	return p.work.Reduce(outcomes, result)
}

// Replay judges a claim on the given inputs alone. The verdict is Refuted if they are still a counterexample.
func Replay(claim Subject, inputs evidence.Inputs, settings Settings) (evidence.Judgement, error) {
	r, err := New(claim, settings)
	if err != nil {
		return evidence.Judgement{}, err
	}
	return r.conclude(func(result *evidence.Judgement) error {
		if err := r.faultAt(inputs); err != nil {
			return err
		}
		return claim.Check.judge.Replay(r, inputs, result)
	}), nil
}
