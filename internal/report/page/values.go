package page

import (
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/lemmacheck/lemmacheck/internal/digits"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// decimal is [digits.Format] with a typographic minus and infinity.
func decimal(x float64, precision int) string {
	return typographic(digits.Format(evidence.Restored(x), precision))
}

var typographic = strings.NewReplacer("-", "−", "+Inf", "∞", "Inf", "∞").Replace

func grouped(n int) string { return humanize.Comma(int64(n)) }

// digitsFor is how many tell two numbers apart, within reason.
func digitsFor(a, b float64) int {
	const fewest, most = 3, 10
	needed := math.Ceil(math.Log10(max(math.Abs(a), math.Abs(b))/math.Abs(a-b))) + 1
	if !(needed > fewest) || a == b {
		return fewest + 1
	}
	return int(min(needed, most))
}

// apart is how many digits show where a claim lies in its interval, or how far outside.
func apart(e evidence.Estimate) int { return digitsFor(e.Low, e.High) }

func between(low, high float64) string {
	from, to := decimal(low, digitsFor(low, high)), decimal(high, digitsFor(low, high))
	if from == to {
		return "at " + from
	}
	return "between " + from + " and " + to
}

// inSymbols returns a result whose inputs are named as the source or the typeset statement names them. Those names,
// and the sentences that hold them, are then prose with mathematics between dollar signs.
func inSymbols(r oracles.Result) oracles.Result {
	rename := formula.Input
	if r.Code != "" {
		first, traceback, _ := strings.Cut(r.Reason, "\n")
		r.Coverage, r.Reason = formula.Literal(r.Coverage), view.Joined("\n", formula.Literal(first), traceback)
		rename = func(name string) string {
			if r.Reading == nil || name == "" || strings.ContainsAny(name, " $/[") {
				return formula.Literal(name)
			}
			return "$" + formula.Name(name) + "$"
		}
	}
	r.Judgement = view.Renamed(r.Judgement, rename)
	return r
}
