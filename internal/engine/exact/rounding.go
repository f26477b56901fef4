package exact

import (
	"fmt"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// floor is the allowance of a case of this comparison in which nothing cancels.
func (q *Comparison) floor(scale float64) float64 {
	if q.Within > 0 {
		return max(q.Within+float.Epsilon, q.Accuracy) * scale
	}
	return max(float.RoundingFloor(scale), q.Accuracy*scale)
}

// allowance is the gap that this case may have.
func (q *Comparison) allowance(r *run.Run, e *evaluation) float64 {
	if q.Tested != nil {
		return q.allowanceOfCode(r, e, math.Inf(1))
	}
	return q.rounding(r, e)
}

// rounding measures the gap that rounding alone could open in this case.
func (q *Comparison) rounding(r *run.Run, e *evaluation) float64 {
	allowance := q.floor(e.scale)
	if e.settled || q.Accuracy > 0 {
		return allowance
	}
	for k := range directions {
		if p := q.probed(r, e, draw.Probe{Rand: draw.NewRand(draw.Mix(draw.ForProbes, uint64(k))), Size: jitter, Normwise: true}); p != nil {
			allowance = max(allowance, p.distanceTo(e)*float.RoundingRatio*float.Epsilon/jitter)
		}
		// No stride could tell a gap this large from rounding, and a case that looks fine needs only an estimate.
		if math.Abs(e.margin()) < largestRoughGap && (k == 0 || e.excess > allowance) {
			allowance = max(allowance, math.Sqrt(float.RoundingRatio)*q.roughness(r, e, k))
		}
	}
	mayBeResidual := e.scale < math.Sqrt(float.Epsilon)
	for k := 0; k < residualProbes && mayBeResidual && e.excess > allowance; k++ {
		if p := q.probed(r, e, draw.Probe{Rand: draw.NewRand(draw.Mix(draw.ForProbes, uint64(k))), Size: residualJitter * jitter, Normwise: false}); p != nil {
			allowance = max(allowance, residualRoom*math.Abs(p.excess-e.excess))
		}
	}
	return allowance
}

// probed evaluates a perturbed case. It returns nil if that leaves the hypotheses or changes a shape.
func (q *Comparison) probed(r *run.Run, e *evaluation, p draw.Probe) *evaluation {
	o := e.Probed(p)
	if q.calls() {
		o.Caller = e.jittered(p)
	}
	moved := q.evaluate(r, o)
	if !moved.isLike(e) {
		return nil
	}
	if q.Tested != nil && q.Tested.Inline {
		moved.left = e.left
		q.compare(r, moved)
	}
	return moved
}

// roughness finds the rounding that a jitter cannot move, such as that of a term which a sum nearly absorbs.
// The true gap is smooth in the inputs, so along a line much longer than the gap its fourth difference is all rounding.
func (q *Comparison) roughness(r *run.Run, e *evaluation, direction int) float64 {
	if len(e.left.Data) != len(e.right.Data) {
		return 0
	}
	// Uneven nodes keep a staircase from looking like a line.
	nodes := [...]float64{0.2, 0.3671, 0.5827, 0.7549, 1}
	stride := min(max(stridesPerGap*math.Abs(e.margin()), shortestStride), draw.LongestStride)
	difference, norm := make([]float64, len(e.left.Data)), 0.0
	for _, t := range nodes {
		p := q.probed(r, e, draw.Probe{Rand: draw.NewRand(draw.Mix(draw.ForProbes, uint64(direction))), Size: t * stride, Normwise: false})
		if p == nil {
			return 0
		}
		weight := 1.0
		for _, other := range nodes {
			if other != t {
				weight /= t - other
			}
		}
		norm = math.Hypot(norm, weight)
		for i := range difference {
			difference[i] += weight * (p.left.Data[i] - p.right.Data[i])
		}
	}
	return float.Largest(difference) / norm
}

// suspicious reports whether a case deserves a closer look.
func (q *Comparison) suspicious(e *evaluation) bool {
	if q.Precise != nil && q.isStrict() {
		return e.excess >= -float.RoundingFloor(e.scale)
	}
	return e.excess > q.floor(e.scale) || q.Precise != nil && e.Nearness() != nil && *e.Nearness() > -NearRoot
}

// violation returns the case as a counterexample if rounding cannot explain it, and nil otherwise.
// A precise evaluation replaces the sides of e.
func (q *Comparison) violation(r *run.Run, e *evaluation) *evidence.Counterexample {
	if q.Tested != nil {
		return q.deviation(r, e)
	}
	inputs, p := draw.InputsOf(e.Drawn()), Precise{Declined: true}
	if q.Precise != nil {
		again := e.Again()
		met, err := again.Play(func(c *draw.Case) { p = q.Precise(c) })
		if e.Charge(again.Charged()); err != nil {
			panic(err)
		}
		if q.suspicious(e) && e.FollowOutOfRange(again) {
			e.met = false
		}
		if !met || p.Declined && e.IsFar() {
			return nil
		}
	}
	if p.Declined {
		if !q.suspicious(e) {
			return nil
		}
		allowance := q.allowance(r, e)
		if e.excess <= allowance {
			return nil
		}
		return &evidence.Counterexample{Inputs: inputs, Left: e.left, Right: e.right, Uncertainty: allowance}
	}
	e.left, e.right, e.settled = p.Left, p.Right, true
	e.scale = max(float.Largest(p.Left.Data), float.Largest(p.Right.Data))
	e.excess = r.Mutation.Worsen(q.Relation, p.Excess, e.scale)
	if q.Within > 0 {
		p.Error += q.floor(e.scale)
	}
	if tied := e.excess == 0 && p.Error == 0 && q.isStrict(); !(e.excess > p.Error) && !tied {
		return nil
	}
	if p.Note == "" && p.Excess > 0 && slices.Equal(p.Left.Data, p.Right.Data) {
		p.Note = hiddenGap(p.Excess)
	}
	return (&evidence.Counterexample{Inputs: inputs, Left: p.Left, Right: p.Right, Uncertainty: p.Error, Arithmetic: p.Arithmetic, Note: p.Note}).WithInfinities()
}

// hiddenGap describes two sides that differ, and yet round to the same float64.
func hiddenGap(gap float64) string {
	const least = 1e-300
	amount := fmt.Sprintf("%.3g", gap)
	if gap < least {
		amount = fmt.Sprintf("less than %g", least)
	}
	return "two sides that differ beyond the digits shown, by " + amount
}
