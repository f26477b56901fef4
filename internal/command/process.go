package command

import (
	"flag"
	"os"
	"runtime/debug"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// No library of this module changes its process. The command line owns its own, and does so here.

func ownTheProcess() error {
	if _, err := fast.Kernels(); err != nil {
		return err
	}
	fast.Install()
	// RAPID_LOG would have rapid write every draw to standard output, which may be a report.
	return flag.Set("rapid.log", "false")
}

// tuneCollector keeps the heap within the memory, and collects a small heap less often, which lets cores scale.
func tuneCollector(peakBytes int64) {
	const smallTrial, lazyPercent = 64 << 20, 400
	debug.SetMemoryLimit(audit.Memory() / 10 * 9)
	if os.Getenv("GOGC") == "" && peakBytes <= smallTrial {
		debug.SetGCPercent(lazyPercent)
	}
}
