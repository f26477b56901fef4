package external

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

const (
	// maxLine holds the largest matrix of a claim file in decimals.
	maxLine = 512 << 20
	// pipeRoom is what a pipe takes at once, whether or not it is being read.
	pipeRoom = 4096
	// grace is the time that a worker gets to say where it hung, and its pipes to drain.
	grace = 200 * time.Millisecond
)

// A worker is one process that speaks the protocol. It serves one caller at a time.
type worker struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Scanner
	printed  *transcript
	greeting greeting
	cancel   context.CancelFunc
	// ended is closed once the process, and all that it started, are gone.
	ended        chan struct{}
	killed, hung atomic.Bool
}

// startWorker calls done when the worker has ended, unless it fails.
func startWorker(ctx context.Context, process *exec.Cmd, output *printer, done func()) (*worker, error) {
	w := &worker{process: process, printed: &transcript{printer: output}, ended: make(chan struct{})}
	// The pipe is not that of StdoutPipe, which Wait would close with replies still in it.
	replies, stdout, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = stdout.Close() }() // the process has its own copy
	process.Stdout, process.Stderr, process.WaitDelay = stdout, w.printed, grace
	var killFamily func()
	if w.requests, err = process.StdinPipe(); err == nil {
		killFamily, err = startWithFamily(process)
	}
	if err != nil {
		return nil, errors.Join(err, replies.Close())
	}
	w.replies = bufio.NewScanner(replies)
	w.replies.Buffer(make([]byte, 64<<10), maxLine)
	ctx, w.cancel = context.WithCancel(ctx)
	context.AfterFunc(ctx, killFamily)
	go func() {
		_ = process.Wait() // ProcessState says how it ended
		w.cancel()
		killFamily()
		w.printed.flush()
		close(w.ended)
		done()
		// A process that has left the family may still hold the pipe open.
		time.AfterFunc(5*grace, func() { _ = replies.Close() })
	}()
	return w, nil
}

func (w *worker) kill() {
	w.killed.Store(true)
	w.cancel()
	<-w.ended
}

// watch ends the worker unless the timer is reset or stopped in time.
func (w *worker) watch(patience time.Duration) *time.Timer {
	return time.AfterFunc(patience, func() {
		w.killed.Store(true)
		w.hung.Store(true)
		_ = w.process.Process.Signal(syscall.SIGTERM) // Python answers with a traceback; the rest is for any that ignore it
		time.AfterFunc(grace, w.cancel)
	})
}

// next returns the next message, and passes on whatever else was printed. If there is none, the worker has ended.
func (w *worker) next(patience time.Duration) ([]byte, *Fault) {
	for w.replies.Scan() {
		noise, message := splitMessage(w.replies.Bytes())
		if len(noise) > 0 {
			w.printed.note(string(noise))
		}
		if message != nil && !w.hung.Load() {
			return message, nil
		}
	}
	select {
	case <-w.ended:
	case <-time.After(10 * grace):
	}
	switch w.kill(); {
	case w.hung.Load():
		return nil, hang(patience, w.printed.tail())
	case errors.Is(w.replies.Err(), bufio.ErrTooLong):
		return nil, &Fault{Problem: fmt.Sprintf("wrote a line of more than %d MiB", maxLine>>20)}
	}
	return nil, &Fault{Problem: "ended its process (" + w.process.ProcessState.String() + ")", Trace: w.printed.tail(), Died: true}
}

func (w *worker) greet(patience time.Duration) *Fault {
	defer w.watch(patience).Stop()
	message, fault := w.next(patience)
	if fault != nil {
		fault.Problem += " before it named its functions"
	} else if w.greeting, fault = decodeGreeting(message); fault != nil {
		w.kill()
	}
	return fault
}

// exchange sends all calls at once, and reads the replies as they come. So it knows in which one a worker hung or died.
func (w *worker) exchange(calls []Call, patience time.Duration) (values []evidence.Value, fault *Fault) {
	var requests []byte
	for _, call := range calls {
		requests = appendRequest(requests, call, w.greeting.Packed)
	}
	w.printed.forget()
	watchdog := w.watch(patience)
	defer watchdog.Stop()
	write := func() { _, _ = w.requests.Write(requests) } // a worker that has died is found by reading
	if len(requests) <= pipeRoom {
		write()
	} else {
		go write()
	}
	for i := range calls {
		message, fault := w.next(patience)
		if fault != nil {
			return values, fault
		}
		watchdog.Reset(patience)
		value, fault := decodeReply(message)
		if fault != nil {
			if i < len(calls)-1 {
				w.kill() // the other replies are not worth waiting for
			}
			return values, fault
		}
		values = append(values, value)
	}
	return values, nil
}
