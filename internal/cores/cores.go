// Package cores lets a large computation borrow the cores of workers that have nothing to do.
// Until a core is lent, everything runs on the caller's goroutine alone.
package cores

import (
	"sync"
	"sync/atomic"
)

// idle counts lent cores that nobody has borrowed. It dips below zero while a core that was taken
// back finishes the piece of work it had begun.
var idle atomic.Int64

// Lend offers n cores to whoever calls Share, until takeBack is called.
func Lend(n int) (takeBack func()) {
	idle.Add(int64(n))
	return func() { idle.Add(-int64(n)) }
}

// Share calls work(0) … work(pieces−1), on the caller's goroutine and on any idle cores, and returns
// when all are done. The pieces must be independent, so that no result depends on who ran them.
// A panic in a piece is raised again in the caller.
func Share(pieces int, work func(piece int)) {
	if pieces < 2 || idle.Load() <= 0 {
		for piece := range pieces {
			work(piece)
		}
		return
	}
	var (
		next    atomic.Int64
		helpers sync.WaitGroup
		failure atomic.Pointer[any]
	)
	runNext := func() bool {
		defer func() {
			if reason := recover(); reason != nil {
				failure.Store(&reason)
			}
		}()
		piece := int(next.Add(1)) - 1
		if piece < pieces {
			work(piece)
		}
		return piece < pieces
	}
	for started := 1; started < pieces && borrow(); started++ {
		helpers.Go(func() {
			defer idle.Add(1)
			for idle.Load() >= 0 && runNext() {
			}
		})
	}
	for runNext() {
	}
	helpers.Wait()
	if reason := failure.Load(); reason != nil {
		panic(*reason)
	}
}

func borrow() bool {
	n := idle.Load()
	return n > 0 && idle.CompareAndSwap(n, n-1)
}
