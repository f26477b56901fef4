package external

import (
	"cmp"
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// loadingTimeouts is how many times the timeout of a call, or the default if that is longer, a worker may take to start.
const loadingTimeouts = 3

// A pool holds the workers of one file or program. It starts one only when all others are busy, or after one has died.
type pool struct {
	launch
	ctx      context.Context
	timeout  time.Duration
	output   *printer
	seats    *semaphore.Weighted
	greeting greeting

	mutex sync.Mutex
	idle  []*worker
	alive sync.WaitGroup
}

// open starts the first worker.
func (p *pool) open() error {
	w, fault := p.start()
	if fault != nil {
		return fault
	}
	p.greeting, p.idle = w.greeting, []*worker{w}
	return nil
}

var stopped = &Fault{Problem: "was stopped with the run"}

func (p *pool) start() (*worker, *Fault) {
	p.mutex.Lock()
	if p.ctx.Err() != nil {
		p.mutex.Unlock()
		return nil, stopped
	}
	p.alive.Add(1)
	p.mutex.Unlock()
	w, err := startWorker(p.ctx, p.command(), p.output, p.alive.Done)
	if err != nil {
		p.alive.Done()
		return nil, &Fault{Problem: "could not be started: " + err.Error()}
	}
	return w, w.greet(loadingTimeouts * max(p.timeout, DefaultTimeout))
}

// wait returns once the context has ended all workers.
func (p *pool) wait() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.alive.Wait()
}

func (p *pool) take() (*worker, *Fault) {
	p.mutex.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mutex.Unlock()
		w := p.idle[last]
		p.idle = p.idle[:last]
		return w, nil
	}
	p.mutex.Unlock()
	w, fault := p.start()
	if fault == nil && w.greeting.Version != p.greeting.Version {
		w.kill()
		return nil, &Fault{Problem: "could not be called: " + p.title + " has changed since the run began"}
	}
	return w, fault
}

func (p *pool) answer(calls []Call) ([]evidence.Value, *Fault) {
	if p.seats.Acquire(p.ctx, 1) != nil {
		return nil, stopped
	}
	defer p.seats.Release(1)
	w, fault := p.take()
	if fault != nil {
		return nil, fault
	}
	values, fault := w.exchange(calls, min(cmp.Or(calls[0].Patience, p.timeout), p.timeout))
	if !w.killed.Load() {
		p.mutex.Lock()
		p.idle = append(p.idle, w)
		p.mutex.Unlock()
	}
	return values, fault
}
