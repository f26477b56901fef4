package run

import (
	"errors"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

const (
	// Shrinking a fault may take faultEvaluations. One that costs a worker its life, or a wait, counts for more.
	faultEvaluations, ofDeath, ofHang = 1200, 50, 120
	// briefPatience is the wait after which a simpler case is taken to hang too.
	briefPatience = 500 * time.Millisecond
)

// exercise runs the code on one case, and returns what went wrong, if anything.
func (r *Run) exercise(o draw.Origin) (c *draw.Case, fault *external.Fault) {
	c, _, _ = r.Attempt(o, func(c *draw.Case) { // any other panic is not the code's
		fault = external.Try(func() { CodeOf(r.Subject.Check).Exercise(c) })
	})
	return c, fault
}

// A faultShrinker looks for the simplest case in which the code fails. It keeps hangs and other faults apart.
type faultShrinker struct {
	draw.Shrinker
	r    *Run
	hung bool
	// fault is that of the best case.
	fault *external.Fault
}

func (s *faultShrinker) call(call external.Call) evidence.Value {
	if s.hung {
		call.Patience = briefPatience
	}
	return external.Directly(call)
}

func (s *faultShrinker) fails(o draw.Origin) ([]draw.Input, bool) {
	o.Caller = s.call
	c, fault := s.r.exercise(o)
	switch {
	case fault == nil:
		return nil, false
	case fault.Hung && !s.hung:
		s.Evaluations = 0 // each of those takes the whole timeout
	case fault.Hung:
		s.Evaluations -= ofHang
	case fault.Died:
		s.Evaluations -= ofDeath
	}
	if fault.Hung == s.hung && (s.fault == nil || draw.Simpler(c.Drawn(), s.Best)) {
		s.fault = fault
	}
	return c.Drawn(), fault.Hung == s.hung
}

// simplified returns a failure of the code under test with the simplest inputs that it can find, and any other error as it is.
// Those of a sampled claim or a ladder then include the draws and the size.
func (r *Run) simplified(err error) error {
	failure, ok := errors.AsType[*evidence.Failure](err)
	if !ok || !failure.OfCode || CodeOf(r.Subject.Check).Exercise == nil {
		return err
	}
	s := &faultShrinker{r: r, hung: failure.Hung}
	s.Shrinker = draw.Shrinker{Fails: s.fails, Evaluations: faultEvaluations, Rng: draw.NewRand(r.SeedFor(draw.ForShrinking))}
	// The simplest case of all comes first, since code that always fails would use up the budget on the way there.
	for o := (draw.Origin{}); s.fault == nil && s.Evaluations > faultEvaluations/2; s.Evaluations-- {
		s.Best, _ = s.fails(o)
		o = draw.Origin{Given: failure.Inputs, Source: draw.Source{Random: s.Rng}}
	}
	if s.fault == nil {
		return err
	}
	inputs := r.shown(draw.InputsOf(s.Shrink()))
	message := s.fault.Error()
	if first, _, _ := strings.Cut(failure.Message, "\n"); s.hung {
		message = first + "; simplified, " + message
	}
	return &evidence.Failure{Message: message, Inputs: inputs}
}

// shown adds to some inputs what a reader is shown with them, without running the code.
func (r *Run) shown(inputs evidence.Inputs) evidence.Inputs {
	o := draw.Replaying(inputs)
	o.Caller = func(external.Call) evidence.Value { panic(&external.Fault{}) }
	c, _ := r.exercise(o)
	for _, input := range c.Shown() {
		if _, known := inputs.Get(input.Name); !known {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// faultAt returns the failure of the code on recorded inputs, if it has one.
func (r *Run) faultAt(inputs evidence.Inputs) error {
	if CodeOf(r.Subject.Check).Exercise == nil {
		return nil
	}
	if _, fault := r.exercise(draw.Replaying(inputs)); fault != nil {
		return &evidence.Failure{Message: fault.Error(), Inputs: inputs}
	}
	return nil
}
