package oracles

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"time"
)

// Settings are all that a result depends on besides its claim. The zero value is seed 0 at effort 1.
type Settings struct {
	Seed uint64
	// Effort multiplies the work, which is counted in cases and sizes. Zero means 1.
	Effort float64
	// Set pins inputs by name. Pinning the size of a ladder sets its top.
	Set map[string]string
	// Fresh ignores stored counterexamples.
	Fresh bool
	// Level is the nominal rate of false refutations of one statistical claim. Zero means [DefaultLevel].
	Level float64
	// Mutation makes the claim wrong on purpose.
	Mutation Mutation
	// Without drops the hypothesis of that name.
	Without string
}

const (
	// DefaultLevel is the nominal rate of false refutations of each statistical claim.
	DefaultLevel = 1e-8
	// MinEffort and MaxEffort bound [Settings.Effort].
	MinEffort, MaxEffort = 0.01, 10000
)

// A Unit is a piece of work that depends on no other.
type Unit struct {
	// Cost is a nominal time, the same on every machine.
	Cost time.Duration
	// Bytes is the memory that the unit needs at its peak.
	Bytes int64
}

// An Outcome is what one unit found. It survives a round trip through JSON exactly.
type Outcome struct {
	Seconds float64  `json:"seconds"`
	Failure *Failure `json:"failure,omitempty"`
	// Search is the outcome of an exact judge, and Data that of any other.
	Search *Search   `json:"search,omitempty"`
	Data   []float64 `json:"data,omitempty"`
	// Found is the tightest case that a scout came upon.
	Found Inputs `json:"found,omitempty"`
}

// A Failure is a panic, a NaN or an overflow, with the inputs that raised it.
type Failure struct {
	Message string `json:"message"`
	Inputs  Inputs `json:"inputs,omitempty"`
}

func (f *Failure) Error() string { return f.Message }

// A judge turns a claim into work.
type judge interface {
	plan(r *run) (work, error)
	// rehearse draws the inputs of one case, and does as little else as it can.
	rehearse(c *Case)
	// replay judges one given case and fills in the result.
	replay(r *run, inputs Inputs, result *Result) error
}

type work interface {
	units() []Unit
	run(unit int) Outcome
	reduce(outcomes []Outcome, result *Result) error
}

// A run is one claim under one set of settings.
type run struct {
	Settings
	claim Claim
	key   uint64
}

// Purposes keep the random streams of a run apart.
const (
	forCases uint64 = iota
	forUnits
	forProbes
	forShrinking
	forConfirming
	forScouting
	forRetrying
)

func newRun(claim Claim, settings Settings) (*run, error) {
	settings.Effort = cmp.Or(settings.Effort, 1)
	settings.Level = cmp.Or(settings.Level, DefaultLevel)
	switch {
	case claim.Check.judge == nil:
		return nil, fmt.Errorf("claim %q has no check", claim.ID)
	case !(settings.Effort >= MinEffort && settings.Effort <= MaxEffort):
		return nil, fmt.Errorf("effort %g is outside the range %g to %d", settings.Effort, MinEffort, MaxEffort)
	}
	id := fnv.New64a()
	_, _ = id.Write([]byte(claim.ID)) // a hash never fails
	return &run{Settings: settings, claim: claim, key: mix(settings.Seed, id.Sum64())}, nil
}

func (r *run) seed(purpose uint64, indices ...int) uint64 {
	seed := mix(r.key, purpose)
	for _, index := range indices {
		seed = mix(seed, uint64(index))
	}
	return seed
}

func (r *run) newCase(o origin) *Case {
	return &Case{run: r, origin: o, strata: 1, drawn: make([]draw, 0, 4)}
}

// budget scales a judge's nominal time by the effort and the claim's weight.
func (r *run) budget(base time.Duration) time.Duration {
	return time.Duration(float64(base) * r.Effort * r.claim.Check.weight)
}

// stored returns the claim's known counterexample, if this run should use it.
func (r *run) stored() Inputs {
	if r.Fresh || len(r.Set) > 0 {
		return nil
	}
	return r.claim.Stored
}

func (r *run) blankResult() Result {
	check := r.claim.Check
	unit := Relative
	switch check.kind {
	case KindRate:
		unit = Exponent
	case KindProbability:
		unit = Absolute
	}
	return Result{Claim: r.claim.Located(), Kind: check.kind, Expected: r.claim.Expected(), Evidence: check.evidence, ResolutionUnit: unit}
}

// conclude runs a judge's adaptive work, and makes any failure in it the claim's error.
func (r *run) conclude(decide func(*Result) error) Result {
	start := time.Now()
	result := r.blankResult()
	if err := guarded(func() error { return decide(&result) }); err != nil {
		result = r.blankResult()
		result.Verdict, result.Reason = Error, err.Error()
		if failure, ok := errors.AsType[*Failure](err); ok {
			result.Failing = failure.Inputs
		}
	}
	result.Seconds = time.Since(start).Seconds()
	return result
}

func guarded(f func() error) (err error) {
	defer func() {
		if raised := recover(); raised != nil {
			err = fmt.Errorf("panic: %v", raised)
		}
	}()
	return f()
}

// A Plan is the work of one claim. Its units may run in any order, at once, or in other processes
// that have made the same plan.
type Plan struct {
	Claim Claim
	Units []Unit

	run    *run
	work   work
	failed error
}

// NewPlan plans a claim. It fails only on bad settings: a fault in the claim becomes its error verdict.
func NewPlan(claim Claim, settings Settings) (*Plan, error) {
	r, err := newRun(claim, settings)
	if err != nil {
		return nil, err
	}
	p := &Plan{Claim: claim, run: r}
	p.failed = guarded(func() (err error) {
		p.work, err = claim.Check.judge.plan(r)
		return err
	})
	if p.failed == nil {
		p.Units = p.work.units()
	}
	return p, nil
}

// Run does the work of one unit.
func (p *Plan) Run(unit int) Outcome {
	start := time.Now()
	var outcome Outcome
	if err := guarded(func() error { outcome = p.work.run(unit); return nil }); err != nil {
		outcome = Outcome{Failure: &Failure{Message: err.Error()}}
	}
	outcome.Seconds = time.Since(start).Seconds()
	return outcome
}

// Reduce takes the outcome of every unit, in order, does the adaptive work that they call for
// (confirming and shrinking), and gives the verdict.
func (p *Plan) Reduce(outcomes []Outcome) Result {
	result := p.run.conclude(func(result *Result) error {
		if p.failed != nil {
			return p.failed
		}
		if len(outcomes) != len(p.Units) {
			return fmt.Errorf("%d outcomes were given for %d units", len(outcomes), len(p.Units))
		}
		if i := slices.IndexFunc(outcomes, func(o Outcome) bool { return o.Failure != nil }); i >= 0 {
			return outcomes[i].Failure
		}
		return p.work.reduce(outcomes, result)
	})
	for _, outcome := range outcomes {
		result.Seconds += outcome.Seconds
	}
	return result
}

// Replay judges a claim on the given inputs alone. The verdict is Refuted if they are still a counterexample.
func Replay(claim Claim, inputs Inputs, settings Settings) (Result, error) {
	r, err := newRun(claim, settings)
	if err != nil {
		return Result{}, err
	}
	return r.conclude(func(result *Result) error { return claim.Check.judge.replay(r, inputs, result) }), nil
}
