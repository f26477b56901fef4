package run

import (
	"runtime"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Judge turns a claim into work.
type Judge interface {
	Plan(r *Run) (Work, error)
	// DrawInputs draws the inputs of one case, and does as little else as it can.
	DrawInputs(c *draw.Case)
	// Replay judges one given case and fills in the result.
	Replay(r *Run, inputs evidence.Inputs, result *evidence.Judgement) error
}

type Work interface {
	Units() []Unit
	Run(unit int) Outcome
	Reduce(outcomes []Outcome, result *evidence.Judgement) error
}

// A Check is a statement in the form that one of the judges takes.
type Check struct {
	kind    evidence.Kind
	basis   evidence.Basis
	judge   Judge
	cost    time.Duration
	weight  float64
	resolve float64
	caller  uintptr
	code    *Code
	// misuse is a mistake in the declaration.
	misuse error
}

// NewCheck notes the place from which its caller was called.
func NewCheck(kind evidence.Kind, basis evidence.Basis, j Judge) Check {
	var caller [1]uintptr
	runtime.Callers(3, caller[:])
	return Check{kind: kind, basis: basis, judge: j, weight: 1, caller: caller[0]}
}

// Kind names the judge.
func (c Check) Kind() evidence.Kind { return c.kind }

// Evidence says what a verdict of this check rests on.
func (c Check) Evidence() evidence.Basis { return c.basis }

// Costing declares the nominal time of one evaluation of an exact check, where that is well above 25 µs.
// The judge divides its budget by it. Nothing is ever timed, so results do not depend on the machine.
func (c Check) Costing(evaluation time.Duration) Check {
	c.cost = evaluation
	return c
}

// Weighing multiplies the judge's budget, for a claim that matters more than its neighbours.
func (c Check) Weighing(weight float64) Check {
	c.weight = weight
	return c
}

// Judge is the one that decides the check, or nil for the zero check.
func (c Check) Judge() Judge { return c.judge }

// Weight is the factor of its budget.
func (c Check) Weight() float64 { return c.weight }

// Place is where the check was built, within its module. It is empty for the zero check.
func (c Check) Place() (file string, line int) {
	if c.caller == 0 {
		return "", 0
	}
	frame, _ := runtime.CallersFrames([]uintptr{c.caller}).Next()
	return withinModule(frame), frame.Line
}

// A Subject is what the engine needs of a claim.
type Subject struct {
	ID         string
	Hypotheses []string
	// Stored is a known counterexample.
	Stored evidence.Inputs
	Check  Check
}
