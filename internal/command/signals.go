package command

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// An interruption is the signal that stopped a run.
type interruption struct{ signal syscall.Signal }

func (i interruption) Error() string { return "stopped by a signal (" + i.signal.String() + ")" }

// exitStatus follows the convention of shells.
func (i interruption) exitStatus() int { return 128 + int(i.signal) }

// untilInterrupted returns a context that ends on Ctrl-C or SIGTERM. A second signal ends the process at once.
var untilInterrupted = sync.OnceValue(func() context.Context {
	ctx, stop := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		received := <-signals
		signal.Stop(signals)
		stop(interruption{received.(syscall.Signal)})
	}()
	return ctx
})

// outliveReader keeps a run that has files to write alive when its standard output is closed, as by | head.
func outliveReader() { signal.Ignore(syscall.SIGPIPE) }
