package oracles

import (
	"math/rand/v2"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/stat"
)

// A Ladder says at which sizes a quantity can be computed, and at what price. The judge picks the rungs
// and the number of trials from its budget, so more effort reaches larger sizes.
type Ladder struct {
	// Size names the variable that grows.
	Size string
	// From is the least size at which the statement makes sense.
	From int
	// To is the largest size that can be computed accurately. The default is 10⁷.
	To int
	// Cost is the nominal time of one evaluation or trial. The default is 20 µs at any size.
	Cost func(size int) time.Duration
	// Bytes is the memory of one trial, where that matters.
	Bytes func(size int) int64

	// Settles is a size before which the quantity may change its course. A ladder that stops short of it refutes nothing.
	Settles int
	// Logs is the total power of the logarithms of the size in the quantity. On a short ladder they pass for a small power.
	Logs float64
	// Accuracy is the relative error of an Exact value, where that is more than rounding.
	Accuracy float64
	// Formula is filled in for the claims of a claim file. A Go claim may set its Aims, to have a coarse limit sharpened unasked.
	Formula stat.Formula
}

// of gives the engine some quantities on the ladder, which come in exactly one of the two forms.
func (l Ladder) of(exact func(int) []float64, trial func(int, *rand.Rand) []float64) stat.Quantity {
	if (exact == nil) == (trial == nil) && l.Formula.Expansion == nil {
		panic("a quantity on a ladder needs either Exact or Trial")
	}
	if exact != nil {
		return stat.Quantity{Ladder: stat.Ladder(l), Values: func(size int, _ *rand.Rand) []float64 { return exact(size) }}
	}
	return stat.Quantity{Ladder: stat.Ladder(l), Values: trial, Random: true}
}

// ofOne is of for a single quantity.
func (l Ladder) ofOne(exact func(int) float64, trial func(int, *rand.Rand) float64) stat.Quantity {
	var (
		exactly  func(int) []float64
		randomly func(int, *rand.Rand) []float64
	)
	if exact != nil {
		exactly = func(size int) []float64 { return []float64{exact(size)} }
	}
	if trial != nil {
		randomly = func(size int, rng *rand.Rand) []float64 { return []float64{trial(size, rng)} }
	}
	return l.of(exactly, randomly)
}
