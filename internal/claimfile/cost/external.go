package cost

import "github.com/lemmacheck/lemmacheck/internal/claimfile/tree"

// What the user's code takes is not known, and is never timed. These are the nominal nanoseconds of a call in a batch,
// of each entry or unit of the size that it passes, and on a ladder of a call and of each matrix, to which a model is likely fitted.
const batchedCall, passedEntry, lonelyCall, fittedMatrix = 10_000, 30, 100_000, 300_000

// countExternal adds no operations: however many digits are wanted of the rest, the code runs as it does.
func (s *Scenario) countExternal(w *Work, e *tree.Expr, times float64) {
	nanoseconds := batchedCall + passedEntry*s.noteMatrix(w, e.Shape, e.At)
	if s.claim.Grow != nil {
		nanoseconds += lonelyCall
	}
	for _, arg := range e.Args {
		s.count(w, arg, times)
		rows, cols := s.size(arg.Shape.Rows), s.size(arg.Shape.Cols)
		if nanoseconds += passedEntry * rows * cols; s.claim.Grow != nil && !arg.Shape.IsVector() {
			nanoseconds += fittedMatrix + rows*cols*max(rows, cols)/20
		}
	}
	if e.Needs&tree.Size != 0 && s.claim.Grow != nil {
		nanoseconds += passedEntry * s.slots[s.claim.Grow.Slot]
	}
	w.add(times, 0, nanoseconds)
}
