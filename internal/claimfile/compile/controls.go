package compile

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// controls are what a random limit offers the judge as control variates.
type controls struct {
	arrays []eval.Control
	// roundings give the relative change that rounding makes to the extents of arrays, such as round(c·n).
	roundings []part
}

func (s statement) controls(program *eval.Program[float64]) *controls {
	const mostArrays, mostRoundings = 3, 2
	c, seen := &controls{arrays: eval.Controls(program)}, map[uint64]bool{}
	c.arrays = c.arrays[:min(len(c.arrays), mostArrays)]
	for _, step := range s.claim.Steps {
		if step.Action != tree.Sample {
			continue
		}
		for _, extent := range []*tree.Expr{step.Shape.Rows, step.Shape.Cols} {
			s.walk(extent, func(e, _ *tree.Expr) {
				if !roundsTheSize(e) || !e.IsClosed() || seen[e.Print] || len(c.roundings) == mostRoundings {
					return
				}
				seen[e.Print] = true
				rounded, exact := program.Number(e), program.Number(e.Args[0])
				c.roundings = append(c.roundings, func(f *eval.Frame[float64]) float64 { return (rounded(f) - exact(f)) / max(math.Abs(exact(f)), 1) })
			})
		}
	}
	return c
}

func roundsTheSize(e *tree.Expr) bool { return e.Needs == tree.Size && builtin.FunctionOf(e).Rounds }

// count has two for each array, one for each rounding, and one for the size by which a dithered trial is off its rung.
func (c *controls) count() int { return 2*len(c.arrays) + len(c.roundings) + min(len(c.roundings), 1) }

// noteDraw adds the controls of the present draw to those of the trial.
func (q *sequence) noteDraw() {
	if q.Formula.Controls != nil {
		for k, array := range q.controls.arrays {
			array(q.frame, q.Formula.Controls[2*k:])
		}
	}
}

// noteSize sets the controls of the size that a trial had.
func (q *sequence) noteSize(size, rung int) {
	if q.Formula.Controls == nil || len(q.controls.roundings) == 0 {
		return
	}
	values := q.Formula.Controls[2*len(q.controls.arrays):]
	values[0] = 1/float64(size) - 1/float64(rung)
	for k, rounding := range q.controls.roundings {
		_ = arith.Try(func() { values[k+1] = rounding(q.frame) }) // it may stand in a branch that is not taken
	}
}
