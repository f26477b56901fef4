package oracles

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	epsilon = 0x1p-52
	// roundingRatio is how many times its rounding error a gap must be to count, as in LAPACK's residual tests.
	roundingRatio = 4096
	// jitter is the relative size of the perturbation that stands for one rounding of every input.
	jitter = 4 * epsilon
	// A stride is a relative perturbation that changes every intermediate rounding.
	shortestStride, longestStride = 0x1p-20, 0x1p-8
)

// A probe perturbs the real inputs of a case.
type probe struct {
	rng  *rand.Rand
	size float64
	// normwise moves each entry by a fraction of the largest one, as a backward-stable algorithm may.
	normwise bool
}

func (p *probe) next() float64 { return p.size * (2*p.rng.Float64() - 1) }

func (p *probe) perturbed(d *domain, data []float64) []float64 {
	scale := 0.0
	if p.normwise {
		scale = largest(data)
	}
	moved := make([]float64, len(data))
	for i, x := range data {
		// Near an end of the range the move is inward, since a clamped value would look like a kink.
		size := max(scale, math.Abs(x))
		move := size * p.next()
		if reach := longestStride * size; x+reach > d.hi {
			move = -math.Abs(move)
		} else if x-reach < d.lo {
			move = math.Abs(move)
		}
		moved[i] = d.fit(x + move)
	}
	return moved
}

// roundingFloor is the allowance of a case in which nothing cancels.
func roundingFloor(scale float64) float64 { return roundingRatio * epsilon * scale }

// floor is the allowance of a case of this comparison in which nothing cancels.
func (q *Comparison) floor(scale float64) float64 { return max(roundingFloor(scale), q.Accuracy*scale) }

// allowance measures the gap that rounding alone could open in this case.
func (q *Comparison) allowance(r *run, e *evaluation) float64 {
	const directions = 3
	allowance := q.floor(e.scale)
	for k := 0; k < directions && !e.settled && q.Accuracy == 0; k++ {
		if p := q.probed(r, e, probe{newRand(mix(forProbes, uint64(k))), jitter, true}); p != nil {
			moved := distance(p.left.Data, e.left.Data) + distance(p.right.Data, e.right.Data)
			allowance = max(allowance, moved*roundingRatio*epsilon/jitter)
		}
		// No stride could tell a gap this large from rounding, and a case that looks fine needs only an estimate.
		if math.Abs(e.margin()) < 64*longestStride && (k == 0 || e.excess > allowance) {
			allowance = max(allowance, math.Sqrt(roundingRatio)*q.roughness(r, e, k))
		}
	}
	// Sides this small may be nothing but a residual, such as a squared error. It takes only a few values,
	// which three jitters often leave as they are, so many more are tried.
	for k := 0; k < 8*directions && !e.settled && q.Accuracy == 0 && e.scale < math.Sqrt(epsilon) && e.excess > allowance; k++ {
		if p := q.probed(r, e, probe{newRand(mix(forProbes, uint64(k))), 16 * jitter, false}); p != nil {
			allowance = max(allowance, 8*math.Abs(p.excess-e.excess))
		}
	}
	return allowance
}

// probed evaluates a perturbed case. It returns nil if that leaves the hypotheses or changes a shape.
func (q *Comparison) probed(r *run, e *evaluation, p probe) *evaluation {
	moved := q.evaluate(r, origin{given: inputsOf(e.drawn), probe: &p, solved: e.steerable})
	if !moved.usable() || len(moved.left.Data) != len(e.left.Data) || len(moved.right.Data) != len(e.right.Data) {
		return nil
	}
	return moved
}

// roughness finds the rounding that a jitter cannot move, such as that of a term which a sum nearly absorbs.
// The true gap is smooth in the inputs, so along a line much longer than the gap its fourth difference is all rounding.
func (q *Comparison) roughness(r *run, e *evaluation, direction int) float64 {
	if len(e.left.Data) != len(e.right.Data) {
		return 0
	}
	// Uneven nodes keep a staircase from looking like a line.
	nodes := [...]float64{0.2, 0.3671, 0.5827, 0.7549, 1}
	stride := min(max(256*math.Abs(e.margin()), shortestStride), longestStride)
	difference, norm := make([]float64, len(e.left.Data)), 0.0
	for _, t := range nodes {
		p := q.probed(r, e, probe{newRand(mix(forProbes, uint64(direction))), t * stride, false})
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
	return largest(difference) / norm
}

// suspicious reports whether a case deserves a closer look.
func (q *Comparison) suspicious(e *evaluation) bool {
	if q.Precise != nil && (q.Relation == Below || q.Relation == Above) {
		return e.excess >= -roundingFloor(e.scale)
	}
	const nearRoot = 1e-6
	return e.excess > q.floor(e.scale) || q.Precise != nil && e.guide != nil && *e.guide > -nearRoot
}

// isFar reports whether a case has inputs so large or so small that its measured rounding cannot be trusted.
func (c *Case) isFar() bool {
	const far = 1e8
	return slices.ContainsFunc(c.drawn, func(d draw) bool {
		return !d.integer && slices.ContainsFunc(d.data, func(x float64) bool { return x != 0 && (math.Abs(x) > far || math.Abs(x) < 1/far) })
	})
}

// violation returns the case as a counterexample if rounding cannot explain it, and nil otherwise.
// A precise evaluation replaces the sides of e.
func (q *Comparison) violation(r *run, e *evaluation) *Counterexample {
	inputs, p := inputsOf(e.drawn), Precise{Declined: true}
	if q.Precise != nil {
		again := e.again()
		met, err := again.play(func(c *Case) { p = q.Precise(c) })
		if e.charged += again.charged; err != nil {
			panic(err)
		}
		if again.exit == outOfRange && q.suspicious(e) {
			e.met, e.exit, e.tested = false, outOfRange, append(e.tested, again.tested[len(again.tested)-1])
		}
		if !met || p.Declined && e.isFar() {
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
		return &Counterexample{Inputs: inputs, Left: e.left, Right: e.right, Uncertainty: allowance}
	}
	e.left, e.right, e.settled = p.Left, p.Right, true
	e.scale = max(largest(p.Left.Data), largest(p.Right.Data))
	e.excess = r.Mutation.worsen(q.Relation, p.Excess, e.scale)
	if tied := e.excess == 0 && p.Error == 0 && (q.Relation == Below || q.Relation == Above); !(e.excess > p.Error) && !tied {
		return nil
	}
	if p.Note == "" && p.Excess > 0 && slices.Equal(p.Left.Data, p.Right.Data) {
		p.Note = hiddenGap(p.Excess)
	}
	return (&Counterexample{Inputs: inputs, Left: p.Left, Right: p.Right, Uncertainty: p.Error, Arithmetic: p.Arithmetic, Note: p.Note}).withInfinities()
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
