package compile

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A quantity can look settled on every rung while one of its parts is on the way to change everything.
// These follow the parts of a formula on their own.

type part func(*eval.Frame[float64]) float64

// watched are the parts of a left side that are followed.
type watched struct {
	// rivals are the ratios of the two terms of a sum, a minimum or a maximum.
	rivals []part
	// bent are the random arguments of nonlinear functions, and stepped those among them of functions with jumps.
	bent, stepped []part
}

// watch compiles the parts that change with the size and have one value in each draw.
func (s statement) watch(program *eval.Program[float64]) (w watched) {
	const mostParts = 24
	local := map[*tree.Expr]bool{}
	s.walk(s.Left, func(e, parent *tree.Expr) {
		local[e] = parent != nil && (local[parent] || !parent.Op.IsPlain() && parent.Op != tree.Variable && parent.Op != tree.Moment)
		if local[e] || e.Op != tree.Entrywise || !e.Shape.IsScalar() || e.Needs&tree.Size == 0 || len(w.rivals)+len(w.bent) == mostParts {
			return
		}
		args := slices.Clone(e.Args)
		for i, arg := range args {
			if arg.Op == tree.Moment {
				args[i] = arg.Args[0]
			}
			if args[i].Needs&tree.Mean != 0 {
				return
			}
		}
		first, last := program.Number(args[0]), program.Number(args[len(args)-1])
		switch {
		case len(args) == 2 && e.Applies(tree.Add, tree.Subtract, tree.Lesser, tree.Greater):
			w.rivals = append(w.rivals, func(f *eval.Frame[float64]) float64 { return first(f) / last(f) })
		case args[0].Needs&tree.Chance == 0 || e.Applies(tree.Multiply, tree.Divide):
		case builtin.FunctionOf(e).Rounds:
			w.stepped = append(w.stepped, first)
			fallthrough
		default:
			w.bent = append(w.bent, first)
		}
	})
	return w
}

// caveat is [oracles.Ladder.Caveat].
func (q *sequence) caveat(w watched, top int, verdict oracles.Verdict) string {
	creeping := w.bent
	if verdict == oracles.Holds {
		creeping = w.stepped
		for _, ratio := range w.rivals {
			if size := q.takeover(ratio); size > float64(top) {
				return fmt.Sprintf("a small term grows, and would take over near %s = %.1g", q.Size, size)
			}
		}
	}
	if slices.ContainsFunc(creeping, q.creeps) {
		return "a part of the formula drifts like a logarithm, so the whole may change its course"
	}
	return ""
}

// A progress is the mean of a part at the last of three sizes, and the two steps that led there.
type progress struct{ reached, earlier, latest float64 }

// follow reports false unless the part has a value at the probes, and moves beyond its noise.
func (q *sequence) follow(value part) (p progress, moves bool) {
	const draws = 96
	var means, errors [3]float64
	undefined := arith.Try(func() {
		for k, size := range q.probes() {
			mean, deviation := stat.MeanStdDev(q.probe(size, draws, value), nil)
			means[k], errors[k] = mean, deviation/math.Sqrt(draws)
		}
	})
	p = progress{means[2], means[1] - means[0], means[2] - means[1]}
	return p, undefined == nil && p.earlier*p.latest > 0 && math.Abs(means[2]-means[0]) > significantMove*math.Hypot(errors[0], errors[2])
}

// takeover returns the size at which the lesser of two terms would draw level if it gains steadily, and otherwise 0.
func (q *sequence) takeover(ratio part) float64 {
	p, moves := q.follow(func(f *eval.Frame[float64]) float64 { return math.Log(math.Abs(ratio(f))) })
	if !moves || p.reached*p.latest > 0 || math.Abs(p.latest) < leastGain || p.latest/p.earlier < steadyGain {
		return 0
	}
	return float64(q.probes()[2]) * math.Pow(probeStride, -p.reached/p.latest)
}

// creeps reports whether a part moves by nearly equal steps, which a power of the size would not.
func (q *sequence) creeps(value part) bool {
	p, moves := q.follow(value)
	return moves && dyingOut < p.latest/p.earlier && p.latest/p.earlier < fastestCreep
}

// probes returns three sizes in geometric progression, the largest at which a draw is quick.
func (q *sequence) probes() [3]int {
	top := probeStride * probeStride * q.From
	for 2*top < min(q.To, largestSize) && q.Cost(2*top) < probeBudget {
		top *= 2
	}
	// Where a matrix grows like a high power of the size, even that may be too large.
	for top >= 2*probeStride*probeStride && q.Cost(top) > 2*probeBudget {
		top /= 2
	}
	return [3]int{top / probeStride / probeStride, top / probeStride, top}
}

// probe returns a value of a few draws at one size.
func (q *sequence) probe(size, draws int, value part) []float64 {
	q.frame.Grow(q.admitted(size))
	values, rng := make([]float64, draws), probeStream()
	for i := range values {
		q.frame.Draw(rng)
		values[i] = value(q.frame)
	}
	return values
}

// eventDrawsNear reports whether the margin of an event under P is on its way to zero, although no draw has crossed yet.
func (q *sequence) eventDrawsNear() (near bool) {
	const draws = 24
	_ = arith.Try(func() { // a size at which it has no value is for the judge to meet
		for _, margin := range q.margins {
			var means [3]float64
			for k, size := range q.probes() {
				means[k] = stat.Mean(q.probe(size, draws, margin), nil)
			}
			earlier, latest := means[1]-means[0], means[2]-means[1]
			remaining := math.Abs(latest) * logarithmsReach
			if ratio := latest / earlier; ratio < dyingOut {
				remaining = math.Abs(latest) * powersReach
			}
			near = near || latest*means[2] < 0 && remaining > math.Abs(means[2])
		}
	})
	return near
}
