package run

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Run is one claim under one set of settings.
type Run struct {
	Settings
	*draw.Dealer
	Subject Subject
}

func New(claim Subject, settings Settings) (*Run, error) {
	settings.Effort = cmp.Or(settings.Effort, 1)
	settings.Level = cmp.Or(settings.Level, DefaultLevel)
	settings.Resolve = cmp.Or(settings.Resolve, claim.Check.resolve)
	if err := Ready(claim); err != nil {
		return nil, err
	}
	switch {
	case !(settings.Resolve >= 0 && settings.Resolve < 1):
		return nil, fmt.Errorf("the resolution %g is not between 0 and 1", settings.Resolve)
	case !(settings.Effort >= MinEffort && settings.Effort <= MaxEffort):
		return nil, fmt.Errorf("effort %g is outside the range %g to %d", settings.Effort, MinEffort, MaxEffort)
	}
	const cheapEvaluation = 25 * time.Microsecond // of an exact check that declares no cost
	cases := draw.NewDealer(claim.ID, settings.Seed, settings.Set, settings.Without, cmp.Or(max(claim.Check.cost, 0), cheapEvaluation))
	cases.Sampled = claim.Check.basis != evidence.Exact && claim.Check.kind != evidence.KindConstant
	return &Run{settings, cases, claim}, nil
}

// Budget scales a judge's nominal time by the effort and the claim's weight.
func (r *Run) Budget(base time.Duration) time.Duration {
	return time.Duration(float64(base) * r.Effort * r.Subject.Check.weight)
}

// Stored returns the claim's known counterexample, if this run should use it.
func (r *Run) Stored() evidence.Inputs {
	if r.Fresh || len(r.Set) > 0 {
		return nil
	}
	return r.Subject.Stored
}

func (r *Run) blankResult() evidence.Judgement {
	check := r.Subject.Check
	unit := evidence.Relative
	switch check.kind {
	case evidence.KindRate, evidence.KindConstant:
		unit = evidence.Exponent
	case evidence.KindProbability:
		unit = evidence.Absolute
	}
	return evidence.Judgement{Kind: check.kind, Evidence: check.basis, ResolutionUnit: unit}
}

// conclude runs a judge's adaptive work, and makes any failure in it the claim's error.
func (r *Run) conclude(decide func(*evidence.Judgement) error) evidence.Judgement {
	start := time.Now()
	result := r.blankResult()
	if err := guarded(func() error { return decide(&result) }); err != nil {
		result = r.blankResult()
		result.Verdict, result.Reason = evidence.Error, err.Error()
		if failure, ok := errors.AsType[*evidence.Failure](err); ok {
			result.Failing = failure.Inputs
		}
	}
	result.Seconds = time.Since(start).Seconds()
	return result
}

func guarded(f func() error) (err error) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case *evidence.Failure:
			err = raised
		default:
			err = fmt.Errorf("panic: %v", raised)
		}
	}()
	return f()
}

const OutsideHypotheses = "these inputs are incomplete, or do not meet the hypotheses"
