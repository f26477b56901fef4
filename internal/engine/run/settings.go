package run

import (
	"fmt"
	"math/rand/v2"
	"strconv"
)

// Settings are all that a result depends on besides its claim. The zero value is seed 0 at effort 1.
type Settings struct {
	Seed uint64
	// Effort multiplies the work, which is counted in cases and sizes. Zero means 1.
	Effort float64
	// Resolve, unless it is zero, takes the place of [Check.Resolving].
	Resolve float64
	// Set pins inputs by name. Pinning the size of a ladder sets its top.
	Set map[string]string
	// Fresh ignores stored counterexamples.
	Fresh bool
	// Level is the nominal rate of false refutations of one statistical claim. Zero means [DefaultLevel].
	Level float64
	// Mutation makes the claim wrong on purpose.
	Mutation Mutation
	// Without drops the hypothesis of that name.
	Without string
}

const (
	// DefaultLevel is the nominal rate of false refutations of each statistical claim.
	DefaultLevel = 1e-8
	// MinEffort and MaxEffort bound [Settings.Effort].
	MinEffort, MaxEffort = 0.01, 10000
)

// ParseSeed reads a seed: a number, or "random" for a new one.
func ParseSeed(text string) (uint64, error) {
	if text == "random" {
		return uint64(rand.Uint32()), nil
	}
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("the seed %q is neither a whole number from 0 up nor \"random\"", text)
	}
	return seed, nil
}
