package run

import (
	"context"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/lemmacheck/lemmacheck/internal/cores"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Runner carries out plans on several cores. Its results do not depend on Jobs or Memory.
type Runner struct {
	// Jobs is the number of cores to use. Zero means all.
	Jobs int
	// Memory bounds the bytes of the units in flight. Zero means 4 GiB. A larger unit runs alone.
	Memory int64
	// UnitsOnly leaves every plan to be reduced by another process.
	UnitsOnly bool

	// The hooks may be nil, and are never called at once. They take an index into the plans, and one into that plan's units.

	// Known supplies an outcome that was found earlier or elsewhere.
	Known func(plan, unit int) (Outcome, bool)
	// Skip leaves a unit to another process. Its plan is then not reduced.
	Skip func(plan, unit int) bool
	// Ran is told each new outcome. An error stops the run.
	Ran func(plan, unit int, outcome Outcome) error
	// Reduced is told each result, in the order in which they finish. An error stops the run.
	Reduced func(plan int, result evidence.Judgement) error
}

const defaultMemory = 4 << 30

type job struct{ plan, unit int }

// reduceOnly is the unit of a job whose plan has nothing left to run.
const reduceOnly = -1

type session struct {
	Runner
	plans  []*Plan
	memory *semaphore.Weighted

	mutex    sync.Mutex
	queue    []job
	outcomes [][]Outcome
	missing  []int
	results  []*evidence.Judgement
}

// Run returns the result of each plan, or nil for one that was skipped in part or not finished.
// When ctx ends it returns at once with what is finished; the units in flight are abandoned.
func (r Runner) Run(ctx context.Context, plans []*Plan) ([]*evidence.Judgement, error) {
	if r.Jobs <= 0 {
		r.Jobs = runtime.GOMAXPROCS(0)
	}
	if r.Memory <= 0 {
		r.Memory = defaultMemory
	}
	s := &session{Runner: r, plans: plans, memory: semaphore.NewWeighted(r.Memory), results: make([]*evidence.Judgement, len(plans))}
	s.enqueue()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var workers sync.WaitGroup
	for range r.Jobs {
		workers.Go(func() {
			if err := s.work(ctx); err != nil {
				stop(err)
			}
			// A worker with nothing left lends its core to the trials that remain.
			takeBack := cores.Lend(1)
			context.AfterFunc(ctx, takeBack)
		})
	}
	finished := make(chan struct{})
	go func() {
		workers.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-ctx.Done():
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.results), context.Cause(ctx)
}

func (s *session) enqueue() {
	for p, plan := range s.plans {
		outcomes, missing := make([]Outcome, len(plan.Units)), 0
		for unit := range plan.Units {
			known := false
			if s.Known != nil {
				outcomes[unit], known = s.Known(p, unit)
			}
			if known {
				continue
			}
			if missing++; s.Skip == nil || !s.Skip(p, unit) {
				s.queue = append(s.queue, job{p, unit})
			}
		}
		if missing == 0 {
			s.queue = append(s.queue, job{p, reduceOnly})
		}
		s.outcomes, s.missing = append(s.outcomes, outcomes), append(s.missing, missing)
	}
}

// locked runs f unless the run is over, after which no hook may be called.
func (s *session) locked(ctx context.Context, f func() error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return f()
}

func (s *session) work(ctx context.Context) error {
	for {
		var next *job
		err := s.locked(ctx, func() error {
			if len(s.queue) > 0 {
				next, s.queue = &s.queue[0], s.queue[1:]
			}
			return nil
		})
		if next == nil {
			return err
		}
		complete := next.unit == reduceOnly
		if !complete {
			complete, err = s.runUnit(ctx, *next)
		}
		if complete && err == nil && !s.UnitsOnly {
			err = s.reduce(ctx, next.plan)
		}
		if err != nil {
			return err
		}
	}
}

func (s *session) within(ctx context.Context, bytes int64, f func()) error {
	bytes = min(bytes, s.Memory)
	if !s.memory.TryAcquire(bytes) {
		// The core would idle until there is room, so the trials that fill the memory may use it.
		takeBack := cores.Lend(1)
		err := s.memory.Acquire(ctx, bytes)
		if takeBack(); err != nil {
			return err
		}
	}
	defer s.memory.Release(bytes)
	f()
	return nil
}

func (s *session) runUnit(ctx context.Context, j job) (complete bool, err error) {
	var outcome Outcome
	plan := s.plans[j.plan]
	if err := s.within(ctx, plan.Units[j.unit].Bytes, func() { outcome = plan.Run(j.unit) }); err != nil {
		return false, err
	}
	evidence.Saturate(reflect.ValueOf(&outcome))
	err = s.locked(ctx, func() error {
		s.outcomes[j.plan][j.unit] = outcome
		s.missing[j.plan]--
		if complete = s.missing[j.plan] == 0; s.Ran != nil {
			return s.Ran(j.plan, j.unit, outcome)
		}
		return nil
	})
	return complete, err
}

func (s *session) reduce(ctx context.Context, p int) error {
	var result evidence.Judgement
	if err := s.within(ctx, s.plans[p].PeakBytes(), func() { result = s.plans[p].Reduce(s.outcomes[p]) }); err != nil {
		return err
	}
	evidence.Saturate(reflect.ValueOf(&result))
	return s.locked(ctx, func() error {
		s.results[p], s.outcomes[p] = &result, nil
		if s.Reduced != nil {
			return s.Reduced(p, result)
		}
		return nil
	})
}

// PeakBytes is the memory of the plan's largest unit.
func (p *Plan) PeakBytes() (peak int64) {
	for _, unit := range p.Units {
		peak = max(peak, unit.Bytes)
	}
	return peak
}

// Judge plans, runs and reduces one claim.
func (r Runner) Judge(claim Subject, settings Settings) (evidence.Judgement, error) {
	plan, err := NewPlan(claim, settings)
	if err != nil {
		return evidence.Judgement{}, err
	}
	results, err := r.Run(context.Background(), []*Plan{plan})
	if err != nil {
		return evidence.Judgement{}, err
	}
	return *results[0], nil
}
