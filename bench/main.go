// Bench times the harness's heavy trials and exact checks on one thread. It prints the same JSON lines
// as peer.py, the NumPy and Hypothesis baseline, or runs both and prints a table of ratios.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// The baseline has no harmonics below three dimensions, and the machine no memory far above the limit.
const minPoints, maxPoints = 7, 20000

type options struct {
	Workloads []string `arg:"" optional:"" enum:"risk,spectrum,opnorm,smoother,woodbury,shrink" help:"Any of ${enum}. None means all."`
	Sizes     []int    `placeholder:"N" help:"Run risk, spectrum and opnorm on these numbers of points instead of 200, 1000 and 3000."`
	Python    string   `placeholder:"PATH" help:"Also run the baseline with this Python, and print a table of ratios."`
}

// A measurement is the median time of one trial, and the value of the last.
type measurement struct {
	Workload string  `json:"workload"`
	N        int     `json:"n"`
	D        int     `json:"d"`
	Seconds  float64 `json:"seconds"`
	Value    float64 `json:"value"`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Name("bench"), kong.Description("Time lemmacheck's trials on one thread."))
	fast.Install()
	runtime.GOMAXPROCS(1) // the garbage collector counts too
	command.FatalIfErrorf(o.run(os.Stdout))
}

func (o options) Validate() error {
	for _, n := range o.Sizes {
		if n < minPoints || n > maxPoints {
			return fmt.Errorf("--sizes: %d is not between %d and %d", n, minPoints, maxPoints)
		}
	}
	return nil
}

func (o options) run(out io.Writer) error {
	kernels, err := fast.Kernels()
	if err != nil {
		return err
	}
	if o.Python != "" {
		return sideBySide(out, o.Python, kernels, o.selected())
	}
	for _, w := range o.selected() {
		for _, s := range w.sizes {
			if err := json.NewEncoder(out).Encode(measure(w, s)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o options) selected() (chosen []workload) {
	for _, w := range workloads {
		if len(o.Workloads) > 0 && !slices.Contains(o.Workloads, w.name) {
			continue
		}
		if w.heavy && len(o.Sizes) > 0 {
			w.sizes = nil
			for _, n := range o.Sizes {
				w.sizes = append(w.sizes, sizeFor(n))
			}
		}
		chosen = append(chosen, w)
	}
	return chosen
}

// measure repeats a trial as peer.py does: at least three times, and for at least a second.
func measure(w workload, s size) measurement {
	// Each row of the baseline has a new process. A heap left large by the row before would have this one fault in fresh pages.
	runtime.GC()
	rng := rand.New(rand.NewPCG(1, 1))
	m := measurement{Workload: w.name, N: s.n, D: s.d}
	var seconds []float64
	for total := 0.0; len(seconds) < 3 || total < 1; total += seconds[len(seconds)-1] {
		start := time.Now()
		m.Value = w.trial(rng, s.n, s.d)
		seconds = append(seconds, time.Since(start).Seconds())
	}
	slices.Sort(seconds)
	m.Seconds = (seconds[(len(seconds)-1)/2] + seconds[len(seconds)/2]) / 2
	return m
}
