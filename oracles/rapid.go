package oracles

import (
	"flag"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"
)

// rapidSettings guards rapid's process-wide flags, which every draw reads and a shrink must set.
var rapidSettings sync.RWMutex

var smallEntry = func() *rapid.Generator[int] {
	g := rapid.IntRange(-4, 4)
	_ = g.String() // a shared generator races until it has its name
	return g
}()

// fillFromRapid draws values that a person can compute with: integers, and fractions of a narrow range.
func fillFromRapid(t *rapid.T, d *domain, data []float64) {
	width := d.hi - d.lo
	entry, origin, step := smallEntry, 0.0, 1.0
	switch {
	case d.signs, math.IsInf(d.lo, -1) && math.IsInf(d.hi, 1):
	case d.usual != [2]float64{}:
		entry, step = rapid.IntRange(1, 8), 0.5
	case d.integer:
		entry = rapid.IntRange(int(d.lo), int(d.hi))
	case width >= 4 || width == 0:
		origin = d.simplest()
	default:
		step = math.Exp2(math.Floor(math.Log2(width / 4)))
		entry = rapid.IntRange(int(math.Ceil(d.lo/step)), int(math.Floor(d.hi/step)))
	}
	for i := range data {
		data[i] = d.fit(origin + step*float64(entry.Draw(t, "")))
	}
}

// owns reports whether a panic is rapid's way of ending a case that ran out of recorded choices.
func (s source) owns(raised any) bool {
	return s.rapid != nil && strings.HasPrefix(fmt.Sprintf("%T", raised), "rapid.")
}

// exploreWithRapid calls f with the choices of one seed, which must not be 0.
func exploreWithRapid(seed uint64, f func(source)) {
	rapidSettings.RLock()
	defer rapidSettings.RUnlock()
	rapid.Custom(func(t *rapid.T) bool {
		f(source{rapid: t})
		return rapid.Bool().Draw(t, "") // rapid refuses a generator that draws nothing
	}).Example(int(seed))
}

// shrinkWithRapid has rapid look for choices on which fails is true, starting at seed, and then shrink them.
// It stops after a count of evaluations, since rapid's own limit is a time and would make results vary.
func shrinkWithRapid(seed uint64, evaluations int, fails func(source) bool) {
	rapidSettings.Lock()
	restore := setRapidFlags(map[string]string{
		"rapid.seed": strconv.FormatUint(seed, 10), "rapid.checks": strconv.Itoa(5 * evaluations), "rapid.failfile": "",
	})
	// rapid has read the flags by the time of its first case, so a user's own tests see them for an instant only.
	release := sync.OnceFunc(func() {
		restore()
		rapidSettings.Unlock()
	})
	var done sync.WaitGroup
	done.Go(func() {
		defer release()
		silent := &silentTest{}
		rapid.Check(silent, func(t *rapid.T) {
			release()
			silent.started = true
			if evaluations--; evaluations < 0 {
				runtime.Goexit()
			}
			if fails(source{rapid: t}) {
				t.Fatal("refuted")
			}
		})
	})
	done.Wait()
}

func setRapidFlags(values map[string]string) (restore func()) {
	if !testing.Testing() {
		// rapid asks testing.Short, which insists on registered and parsed flags.
		testing.Init()
		if !flag.Parsed() {
			_ = flag.CommandLine.Parse(nil) // there is nothing to parse
		}
	}
	previous := map[string]string{}
	swap := func(from, into map[string]string) {
		for name, value := range from {
			setting := flag.Lookup(name).Value
			into[name] = setting.String()
			if err := setting.Set(value); err != nil {
				panic(err)
			}
		}
	}
	swap(values, previous)
	return func() { swap(previous, values) }
}

// silentTest is the test that rapid.Check reports to. Its other methods are never reached.
type silentTest struct {
	rapid.TB
	started bool
}

// Name ends the check once it has run, because rapid next asks for it in order to write a fail file.
func (t *silentTest) Name() string {
	if t.started {
		runtime.Goexit()
	}
	return "lemmacheck"
}

func (*silentTest) Helper()               {}
func (*silentTest) Failed() bool          { return false }
func (*silentTest) Logf(string, ...any)   {}
func (*silentTest) Errorf(string, ...any) {}
