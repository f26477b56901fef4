package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// Limits on the text of a claim, with its functions written out.
const (
	maxFileNodes   = 2_000_000 // operations in one file
	maxDepth       = 10_000    // operations within one another
	maxSlots       = 2000      // variables of one claim, with those of its loops
	maxConclusions = 100
	// maxDigits bounds the length of a constant, within the range of the high-precision arithmetic.
	maxDigits = 1e8
)

// capRanges ends each range a..inf where a case is still quick. The verdict says how far that was.
func (c *checker) capRanges() {
	const longest, shortest, quick, mostEntries = 1 << 40, 8, 300e3, 256 // quick is in nanoseconds
	capped := slices.DeleteFunc(slices.Clone(c.claim.Steps), func(step *tree.Step) bool { return !step.Source.Capped })
	for length := int64(longest); length >= shortest && len(capped) > 0; length /= 2 {
		for _, step := range capped {
			step.Source.Args[1] = tree.Binary(tree.Add, step.Source.Args[0], tree.Integer(length))
		}
		slow := slices.ContainsFunc(c.claim.Conclusions, func(conclusion *tree.Conclusion) bool {
			claim := c.claim.For(conclusion)
			least := cost.Within(claim, 0, 2).Work(conclusion).Nanoseconds
			return cost.Within(claim, 1, 2).Work(conclusion).Nanoseconds > max(quick, 4*least)
		})
		if !slow && cost.Within(c.claim, 1, 2).InputEntries() <= mostEntries {
			return
		}
	}
}

// checkLimits refuses a claim that would pass a limit at either end of its ranges.
func (c *checker) checkLimits() {
	for _, end := range []float64{1, 0} {
		s := cost.Within(c.claim, end, 2)
		mistakes := len(c.report.Mistakes)
		for _, step := range c.claim.Steps {
			if step.Action != tree.Draw {
				continue
			}
			if entries := s.Entries(step); entries > tree.MaxInputEntries {
				c.fail(step.At, "use smaller sizes: a counterexample is rarely large", "%s would have %.0f entries, and the limit for an input is %d", step.Name, entries, tree.MaxInputEntries)
			}
			if step.Source.Domain == tree.Range && (s.Value(step.Source.Args[0]) < -tree.MaxInteger || s.Value(step.Source.Args[1]) > tree.MaxInteger) {
				c.fail(step.At, "use real(a, b) for such a range", "the integers of %s pass the limit of 2^53", step.Name)
			}
		}
		for _, conclusion := range c.claim.Conclusions {
			if len(c.report.Mistakes) > mistakes {
				return // the rest would follow from it
			}
			switch work := cost.Within(c.claim.For(conclusion), end, 2).Work(conclusion); {
			case work.Entries > tree.MaxEntries:
				c.fail(work.Widest, "use smaller sizes", "this matrix would have %.3g entries, and the limit is %d", work.Entries, tree.MaxEntries)
			case work.Stored > tree.MaxStored:
				c.fail(work.Fullest, "use smaller sizes, or fewer lets", "the named matrices would have %.3g entries together, and the limit is %d", work.Stored, tree.MaxStored)
			case work.Iterations > tree.MaxIterations:
				c.fail(work.Longest, "use shorter ranges", "this would take %.3g turns of a loop, and the limit is %d", work.Iterations, tree.MaxIterations)
			case work.Operations > tree.MaxOperations:
				c.fail(conclusion.At, "use smaller sizes", "one evaluation would take %.3g operations, and the limit is %g", work.Operations, tree.MaxOperations)
			}
		}
	}
}

// digits estimates the length of an operation on constants that can be astronomically large, and is 0 for any other.
func digits(e *tree.Expr) float64 {
	estimate := builtin.FunctionOf(e).Digits
	if estimate == nil || slices.ContainsFunc(e.Args, func(arg *tree.Expr) bool { return arg.Op != tree.Constant }) {
		return 0
	}
	first, _ := e.Args[0].Value.Float64()
	last, _ := e.Args[len(e.Args)-1].Value.Float64()
	return estimate(first, last)
}
