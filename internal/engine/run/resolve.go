package run

import (
	"fmt"
	"math"
	"strconv"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// ResolvingBudgets is how many times its own budget a claim may spend on a resolution that was asked for.
const ResolvingBudgets = 200

// Resolving asks for a resolution, as a fraction, an exponent or an absolute error, whichever the result states. The judge
// works at it, and a claim that would hold more coarsely is inconclusive.
func (c Check) Resolving(resolution float64) Check {
	c.resolve = resolution
	return c
}

// FallShort makes a verdict inconclusive for want of the resolution. effort is what it would take, and may be infinite.
func (r *Run) FallShort(result *evidence.Judgement, effort float64) {
	written := func(x float64) string {
		if result.ResolutionUnit == evidence.Relative {
			return fmt.Sprintf("%.2g%%", 100*x)
		}
		return fmt.Sprintf("%.2g", x)
	}
	rough, _ := strconv.ParseFloat(fmt.Sprintf("%.0e", effort), 64) // it has just been written
	needed := fmt.Sprintf("that would take an effort of about %g", rough)
	if math.IsInf(effort, 0) {
		needed = "more effort would not reach that"
	} else if effort > MaxEffort {
		needed += fmt.Sprintf(", and the most is %d", MaxEffort)
	}
	result.Reason = fmt.Sprintf("it holds to %s, not to the %s that was asked for: %s", written(result.Resolution), written(r.Resolve), needed)
	result.Verdict, result.Resolution = evidence.Inconclusive, 0
}
