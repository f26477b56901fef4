package eval

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

// external compiles a call of the user's code, which takes and gives float64 whatever the arithmetic.
func (p *Program[T]) external(e *tree.Expr) matrixCode[T] {
	callee, args, rows, cols := e.Callee, tree.Map(e.Args, p.matrix), p.count(e.Shape.Rows), p.count(e.Shape.Cols)
	return func(f *Frame[T]) arith.Matrix[T] {
		call := external.Call{Function: callee.Bound, Site: e.Slot, Arguments: make([]external.Argument, len(args))}
		for i, arg := range args {
			call.Arguments[i] = p.argument(arg(f), callee.Forms[i])
		}
		out := arith.Matrix[T]{Rows: rows(f), Cols: cols(f)}
		if machine.Entries(out.Rows, out.Cols); callee.Rank > 0 {
			call.Rows = out.Rows
		}
		if callee.Rank > 1 {
			call.Cols = out.Cols
		}
		if callee.Random {
			call.Seed = f.seedFor(callee.Value)
		}
		value := f.inputs.State().Call(call)
		if p.claim.Grow != nil && e.Needs&tree.Chance == 0 {
			requireRepeatable(call, value, f.inputs.State().Call(call))
		}
		if e.Needs == 0 || f.rng == nil && p.claim.Grow == nil {
			f.inputs.Case.Show(callee.Value, value)
		}
		out.Data = p.Floats(slices.Clone(value.Data))
		// A ladder must end before it takes the code's rounding for a remainder.
		for i := 0; i < len(out.Data) && p.claim.Grow != nil; i++ {
			out.Data[i] = p.Truncated(out.Data[i], p.Float(float.RoundingFloor(math.Abs(value.Data[i]))))
		}
		return out
	}
}

// requireRepeatable keeps a ladder from taking noise for a trend.
func requireRepeatable(call external.Call, first, second evidence.Value) {
	if float.Distance(first.Data, second.Data) > float.RoundingFloor(float.Largest(first.Data)) {
		panic(&external.Fault{Problem: call.String() + " gave two different values: a function that is random must take a seed"})
	}
}

func (p *Program[T]) argument(a arith.Matrix[T], form tree.ArgumentForm) external.Argument {
	v := evidence.Value{Data: p.rounded(a.Data)}
	arith.Reach(v.Finite(), arith.Overflow)
	switch form {
	case tree.AsMatrix:
		v.Rows, v.Cols = a.Rows, a.Cols
	case tree.AsVector:
		v.Rows = a.Rows
	case tree.AsReal, tree.AsInteger:
	}
	return external.Argument{Value: v, Whole: form == tree.AsInteger}
}

// seedFor takes a seed from the present draw. Where the random variables are inputs of the case, it is fixed by one too.
func (f *Frame[T]) seedFor(name string) uint32 {
	if f.rng != nil {
		return f.rng.Uint32()
	}
	return uint32(f.inputs.Factor(name+".seed", 1, func() []float64 { return []float64{float64(f.inputs.Case.Rand().Uint32())} })[0])
}
