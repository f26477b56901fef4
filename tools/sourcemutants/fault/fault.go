// Package fault is what a mutated source file calls in place of an arithmetic operator.
// One build holds every mutant, and the environment picks the one that is live.
package fault

import (
	"os"
	"strconv"
)

// Variable names the live mutant, counting from 1.
const Variable = "LEMMACHECK_SOURCE_MUTANT"

// MaxSites bounds the number of mutants in one build.
const MaxSites = 1 << 12

var (
	live, _ = strconv.Atoi(os.Getenv(Variable)) // unset means none
	// Reached marks the sites that have run. It is meant for one goroutine.
	Reached [MaxSites]bool
)

// Swapped pairs each operator with its fault.
var Swapped = map[byte]byte{'+': '-', '-': '+', '*': '/', '/': '*'}

// Apply returns x op y, with the operator swapped if the site is live.
func Apply[T int | float64](site int, op byte, x, y T) T {
	Reached[site] = true
	if site == live {
		op = Swapped[op]
	}
	switch op {
	case '+':
		return x + y
	case '-':
		return x - y
	case '*':
		return x * y
	}
	return x / y
}
