// Package cli gives a catalogue in any module the command line of lemmacheck.
package cli

import (
	"github.com/lemmacheck/lemmacheck/internal/command"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Main runs list, show, check, replay, mutate or merge on the catalogue, as the process's arguments say, and exits.
// The name is that of the program, for its help and for the commands that repeat a check.
// It takes the process over: it installs the fast kernels under gonum, and tunes the garbage collector.
func Main(name string, catalogue oracles.Catalogue) {
	command.Program{Name: name, Catalogue: catalogue}.Main()
}
