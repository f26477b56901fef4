package external

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"
)

// DefaultTimeout is how long one call may take.
const DefaultTimeout = 10 * time.Second

// A Binding says what is to run. It comes from whoever starts a check, and never from a file.
type Binding struct {
	// Python lists files, and Programs commands for the shell.
	Python, Programs []string
	// Go holds function values by name. Their types are checked by reflection.
	Go map[string]any
	// Timeout is that of one call. Zero means [DefaultTimeout].
	Timeout time.Duration
	// Jobs bounds the workers of each file or program. Zero means one for each core.
	Jobs int
	// Output takes what the code prints.
	Output io.Writer
}

// Flags are those that make the same binding on a command line.
func (b Binding) Flags() (flags []string) {
	for _, file := range b.Python {
		flags = append(flags, "--python", file)
	}
	for _, command := range b.Programs {
		flags = append(flags, "--program", command)
	}
	if len(flags) > 0 && cmp.Or(b.Timeout, DefaultTimeout) != DefaultTimeout {
		flags = append(flags, "--timeout", strconv.FormatFloat(b.Timeout.Seconds(), 'f', -1, 64))
	}
	return flags
}

// Code is a binding whose workers are running. A nil Code has no functions.
type Code struct {
	binding   Binding
	pools     []*pool
	functions map[string][]*Function
	stop      context.CancelFunc
}

// Start loads the code, to learn its functions. The workers end when ctx does, or at [Code.Close].
func Start(ctx context.Context, b Binding) (*Code, error) {
	ctx, stop := context.WithCancel(ctx)
	c := &Code{binding: b, functions: map[string][]*Function{}, stop: stop}
	if err := c.load(ctx); err != nil {
		err = cmp.Or(context.Cause(ctx), err)
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Code) load(ctx context.Context) error {
	b := c.binding
	timeout, output := cmp.Or(b.Timeout, DefaultTimeout), &printer{to: cmp.Or(b.Output, io.Discard)}
	if timeout < 0 {
		return errors.New("the timeout is negative")
	}
	for _, name := range slices.Sorted(maps.Keys(b.Go)) {
		f, err := goFunctionOf(b.Go[name], timeout)
		if err != nil {
			return fmt.Errorf("the Go function %s %w", name, err)
		}
		c.functions[name] = []*Function{{Name: name, Random: f.random, host: f}}
	}
	for _, file := range slices.Compact(slices.Clone(b.Python)) {
		c.pools = append(c.pools, &pool{launch: python(file)})
	}
	for _, command := range slices.Compact(slices.Clone(b.Programs)) {
		c.pools = append(c.pools, &pool{launch: program(command)})
	}
	for _, p := range c.pools {
		p.ctx, p.timeout, p.output, p.seats = ctx, timeout, output, semaphore.NewWeighted(int64(cmp.Or(b.Jobs, runtime.GOMAXPROCS(0))))
		if err := p.open(); err != nil {
			return fmt.Errorf("%s %w", p.title, err)
		}
		for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.greeting.Functions, p.greeting.Random)))) {
			c.functions[name] = append(c.functions[name], &Function{Name: name, Random: slices.Contains(p.greeting.Random, name), host: p})
		}
	}
	return nil
}

// Close ends every worker, with whatever it has started, and waits for that.
func (c *Code) Close() {
	if c == nil {
		return
	}
	c.stop()
	for _, p := range c.pools {
		p.wait()
	}
}

// Flags are those of the binding.
func (c *Code) Flags() []string {
	if c == nil {
		return nil
	}
	return c.binding.Flags()
}

// Digest changes when the code of a Python file or a program does, and not with the folder that holds it.
func (c *Code) Digest() string {
	if c == nil || len(c.pools) == 0 {
		return ""
	}
	var parts []string
	for _, p := range c.pools {
		parts = append(parts, p.fingerprint, p.greeting.Version)
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}
