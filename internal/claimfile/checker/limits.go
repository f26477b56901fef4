package checker

import (
	"math"
	"slices"
)

// Limits on what a claim may ask for. Evaluation enforces those that cannot be foreseen from the text.
const (
	MaxNodes        = 100_000   // operations in one expression, with its functions written out
	MaxFileNodes    = 2_000_000 // and in one file
	maxDepth        = 10_000    // operations within one another
	maxSlots        = 2000      // variables of one claim, with those of its loops
	maxConclusions  = 100
	MaxInputEntries = 1 << 16    // entries of one input drawn by for
	MaxEntries      = 1 << 24    // entries of any matrix
	MaxStored       = 1 << 27    // entries of all the named matrices of a claim
	MaxIterations   = 10_000_000 // turns of all loops in one evaluation
	MaxInteger      = 1 << 53    // beyond which float64 skips integers
	// MaxOperations bounds the arithmetic of one evaluation.
	MaxOperations = 1e11
	// maxDigits bounds the length of a constant, within the range of the high-precision arithmetic.
	maxDigits = 1e8
)

// checkLimits refuses a claim that would pass a limit at either end of its ranges.
func (c *checker) checkLimits() {
	for _, end := range []float64{1, 0} {
		s := c.claim.Scenario(end, 2)
		mistakes := len(c.report.Mistakes)
		for _, step := range c.claim.Steps {
			if step.Action != Draw {
				continue
			}
			if entries := s.entries(step.Shape) * s.members(step); entries > MaxInputEntries {
				c.fail(step.At, "use smaller sizes: a counterexample is rarely large", "%s would have %.0f entries, and the limit for an input is %d", step.Name, entries, MaxInputEntries)
			}
			if step.Source.Name == "range" && (s.value(step.Source.Args[0]) < -MaxInteger || s.value(step.Source.Args[1]) > MaxInteger) {
				c.fail(step.At, "use real(a, b) for such a range", "the integers of %s pass the limit of 2^53", step.Name)
			}
		}
		for _, conclusion := range c.claim.Conclusions {
			if len(c.report.Mistakes) > mistakes {
				return // the rest would follow from it
			}
			switch work := c.claim.For(conclusion).Scenario(end, 2).Work(conclusion); {
			case work.Entries > MaxEntries:
				c.fail(work.widest, "use smaller sizes", "this matrix would have %.3g entries, and the limit is %d", work.Entries, MaxEntries)
			case work.Stored > MaxStored:
				c.fail(work.fullest, "use smaller sizes, or fewer lets", "the named matrices would have %.3g entries together, and the limit is %d", work.Stored, MaxStored)
			case work.Iterations > MaxIterations:
				c.fail(work.longest, "use shorter ranges", "this would take %.3g turns of a loop, and the limit is %d", work.Iterations, MaxIterations)
			case work.Operations > MaxOperations:
				c.fail(conclusion.At, "use smaller sizes", "one evaluation would take %.3g operations, and the limit is %g", work.Operations, MaxOperations)
			}
		}
	}
}

// digits estimates the length of an operation on constants that can be astronomically large, and is 0 for any other.
func (e *Expr) digits() float64 {
	if e.Op != Entrywise || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Op != Constant }) {
		return 0
	}
	x, _ := e.Args[0].Value.Float64()
	switch e.Name {
	case "factorial", "gamma":
		logarithm, _ := math.Lgamma(max(x, 1))
		return logarithm / math.Ln10
	case "^":
		exponent, _ := e.Args[1].Value.Float64()
		return exponent * math.Log10(math.Abs(x)+math.SmallestNonzeroFloat64)
	}
	return 0
}
