package exact

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

// Tested describes a comparison with code under test in it. While rounding is measured, the code's values are held as
// they are, so the allowance comes from the formula.
type Tested struct {
	// Formula says of each side whether it is free of the code.
	Formula [2]bool
	// Inline says that the left side is the code. Otherwise the sides reach it through [draw.Case.Call].
	Inline bool
	// Computed says that some argument of the code is rounded on its way there.
	Computed bool
	// Inputs, if not nil, draws those of a case without running the code.
	Inputs func(c *draw.Case)
	// Truth, if not nil, gives the sides with no rounding in the formula, and the error of a quadrature or its like. It has no Excess.
	Truth func(c *draw.Case) Precise
}

// Guarding makes the left side of a Go claim code under test.
func (q *Comparison) Guarding(within float64) (run.Judge, run.Code) {
	guarded := *q
	if within > 0 {
		guarded.Within = within
	}
	guarded.Tested = &Tested{Formula: [2]bool{false, true}, Inline: true}
	return &guarded, run.Code{Exercise: func(c *draw.Case) {
		var stack string
		var left, right evidence.Value
		met, err := c.Play(func(c *draw.Case) {
			defer func() { stack = external.PanickingStack() }()
			left, right = q.Sides(c)
		})
		if met && (!left.Finite() || !right.Finite()) {
			err = evidence.ErrNotFinite
		}
		if err != nil {
			panic(&external.Fault{Problem: err.Error(), Trace: stack})
		}
	}}
}

// holding returns a caller that asks once for each place in the claim, so that every arithmetic sees the same values.
func (e *evaluation) holding(caller external.Caller) external.Caller {
	return func(call external.Call) evidence.Value {
		v, held := e.outputs[call.Site]
		if !held || v.Rows != call.Rows || v.Cols != call.Cols {
			if v = caller.OrDirectly()(call); e.outputs == nil {
				e.outputs = map[int]evidence.Value{}
			}
			e.outputs[call.Site] = v
		}
		return v
	}
}

// jittered returns the code's values as one more rounding might have left them. Whole numbers may be counts or indices, and stay.
func (e *evaluation) jittered(p draw.Probe) external.Caller {
	return func(call external.Call) evidence.Value {
		v := e.Call(call)
		largest := float.Largest(v.Data)
		v.Data = slices.Clone(v.Data)
		for i, x := range v.Data {
			size := math.Abs(x)
			if p.Normwise {
				size = largest
			}
			if move := size * p.Size * (2*p.Rand.Float64() - 1); x != math.Round(x) {
				v.Data[i] += move
			}
		}
		return v
	}
}

// settle replaces the sides by their true values, and keeps those that float64 gave. It may find that the case has none.
func (q *Comparison) settle(r *run.Run, e *evaluation) {
	if e.typed != nil {
		return
	}
	if e.typed = new(*e); q.Tested.Truth == nil {
		return
	}
	again := e.Again()
	met, err := again.Play(func(c *draw.Case) {
		if p := q.Tested.Truth(c); !p.Declined {
			e.left, e.right, e.doubt, e.settled = p.Left, p.Right, p.Error, true
		}
	})
	if e.Charge(again.Charged()); err != nil {
		panic(err)
	} else if !met {
		e.Case, e.met = again, false
	}
	q.compare(r, e)
}

// deviation is violation for code under test.
func (q *Comparison) deviation(r *run.Run, e *evaluation) *evidence.Counterexample {
	if q.settle(r, e); !e.met {
		return nil
	}
	found := &evidence.Counterexample{Inputs: draw.InputsOf(e.Drawn()), Left: e.left, Right: e.right}
	if e.excess > q.floor(e.scale) {
		if found.Uncertainty = q.allowanceOfCode(r, e, e.excess) + e.doubt; e.excess > found.Uncertainty {
			return found
		}
	} else if e.excess == 0 && q.isStrict() && q.Precise != nil {
		p := Precise{Declined: true}
		if _, _ = e.Again().Play(func(c *draw.Case) { p = q.Precise(c) }); !p.Declined && p.Excess == 0 && p.Error == 0 {
			return found
		}
	}
	return nil
}

// allowanceOfCode is how far the code may be from the formula. It calls the code no more once that explains the gap.
func (q *Comparison) allowanceOfCode(r *run.Run, e *evaluation, gap float64) float64 {
	typed := e
	if e.typed != nil {
		typed = e.typed
	}
	allowance, roundings := q.floor(e.scale), float64(argumentRatio)
	if q.Within > 0 {
		roundings = statedArgumentRatio
	}
	for k := 0; k < directions && q.Tested.Computed && gap > allowance; k++ {
		allowance = max(allowance, q.slopeInArguments(r, typed, k)*roundings*float.Epsilon)
	}
	if q.Within > 0 && !q.formulaIsZero(e) {
		return max(allowance, q.unattainable(r, typed))
	}
	if e.excess <= allowance || !q.isOnAJump(r, typed) {
		allowance = max(allowance, q.rounding(r, typed))
	}
	if len(typed.left.Data) == len(e.left.Data) && len(typed.right.Data) == len(e.right.Data) {
		allowance = max(allowance, ownErrorRatio*e.distanceTo(typed))
	}
	if gap > allowance && (q.Relation != evidence.Equal || q.formulaMoves(r, typed, longProbe(0)) == 0) {
		allowance = max(allowance, q.sizeOfTerms(r, typed)*termsRatio*float.Epsilon)
	}
	return allowance
}

// formulaIsZero reports whether a case has no relative error. If both sides hold code, either stands for the formula.
func (q *Comparison) formulaIsZero(e *evaluation) bool {
	free := q.Tested.Formula
	return (free[0] || !free[1]) && float.Largest(e.left.Data) == 0 || (free[1] || !free[0]) && float.Largest(e.right.Data) == 0
}

func (e *evaluation) distanceTo(other *evaluation) float64 {
	return float.Distance(e.left.Data, other.left.Data) + float.Distance(e.right.Data, other.right.Data)
}

// isOnAJump reports whether the code is equated to a formula that jumps just here, at inputs on which arithmetic is exact.
// Rounding would explain either value of floor(x) at x = 2, but the code was given exactly 2.
func (q *Comparison) isOnAJump(r *run.Run, e *evaluation) bool {
	inexact := func(d draw.Input) bool {
		return d.Shape == draw.MatrixShape || slices.ContainsFunc(d.Data, func(x float64) bool { return math.Abs(x) > plainNumbers || math.Mod(x*plainNumbers, 1) != 0 })
	}
	if q.Relation != evidence.Equal || q.Tested.Computed || slices.ContainsFunc(e.Drawn(), inexact) {
		return false
	}
	var near, far float64
	for k := range directions {
		short := longProbe(k)
		short.Size = jitter
		near, far = max(near, q.formulaMoves(r, e, short)), max(far, q.formulaMoves(r, e, longProbe(k)))
	}
	return near > far/2
}

// formulaMoves is how far a probe moves the sides that are free of the code.
func (q *Comparison) formulaMoves(r *run.Run, e *evaluation, probe draw.Probe) (distance float64) {
	p := q.probed(r, e, probe)
	if p != nil && q.Tested.Formula[0] {
		distance += float.Distance(p.left.Data, e.left.Data)
	}
	if p != nil && q.Tested.Formula[1] {
		distance += float.Distance(p.right.Data, e.right.Data)
	}
	return distance
}

func longProbe(direction int) draw.Probe {
	return draw.Probe{Rand: draw.NewRand(draw.Mix(draw.ForProbes, uint64(direction))), Size: draw.LongestStride, Normwise: true}
}

// unattainable is the error that the rounding of the inputs alone causes in an ill-conditioned case, as beside a zero of
// the formula. It is measured over a long stride, which the formula's own rounding does not affect.
func (q *Comparison) unattainable(r *run.Run, e *evaluation) float64 {
	slope := 0.0
	for k := range directions {
		if p := q.probed(r, e, longProbe(k)); p != nil {
			slope = max(slope, p.distanceTo(e)/draw.LongestStride)
		}
	}
	if slope <= illConditioned*e.scale {
		return 0
	}
	return min(slope/e.scale, termsRatio) * float.Epsilon * slope
}

// sizeOfTerms estimates what cancels within the code, where no formula shows it, as in kl(p, q) ≥ 0 at p = q.
// The stride is so long that noise in the code adds only a tiny fraction of itself.
func (q *Comparison) sizeOfTerms(r *run.Run, e *evaluation) (size float64) {
	for k := range directions {
		o := e.Probed(longProbe(k))
		o.Caller = e.trying(func(call external.Call) external.Call { return call })
		if p := q.evaluate(r, o); p.isLike(e) {
			size = max(size, p.distanceTo(e)/draw.LongestStride)
		}
	}
	return size
}

// slopeInArguments is how the sides move with the real arguments of the code, as sin(x + π) does however small x is.
// Each entry shrinks a little, as does its mirror image, which keeps signs and symmetry.
func (q *Comparison) slopeInArguments(r *run.Run, e *evaluation, direction int) float64 {
	o := e.Probed(draw.Probe{Rand: draw.NewRand(draw.ForProbes)})
	o.Caller = e.trying(func(call external.Call) external.Call {
		call.Arguments = slices.Clone(call.Arguments)
		for i, a := range call.Arguments {
			if a.IsNumber() && a.Data[0] == math.Round(a.Data[0]) {
				continue
			}
			call.Arguments[i].Data = slices.Clone(a.Data)
			for k := range a.Data {
				row, col := uint64(k/max(a.Cols, 1)), uint64(k%max(a.Cols, 1))
				call.Arguments[i].Data[k] *= 1 - argumentStride*draw.NewRand(draw.Mix(uint64(direction), uint64(i), row+col, row*col)).Float64()
			}
		}
		return call
	})
	if p := q.evaluate(r, o); p.isLike(e) {
		return p.distanceTo(e) / argumentStride
	}
	return 0
}

// trying returns a caller for a probe. That may have left the hypotheses, so a fault proves nothing, and the value stays as it was.
func (e *evaluation) trying(move func(external.Call) external.Call) external.Caller {
	return func(call external.Call) (v evidence.Value) {
		if external.Try(func() { v = external.Directly(move(call)) }) != nil {
			v = e.Call(call)
		}
		return v
	}
}
