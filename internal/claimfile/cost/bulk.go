package cost

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// InBulk returns the scenario for the same claim with shortcuts.
func (s *Scenario) InBulk() *Scenario {
	claim := *s.claim
	claim.InBulk = true
	return &Scenario{claim: &claim, slots: s.slots, known: s.known}
}

func (s *Scenario) extent(shape tree.Shape) tree.Extent {
	return tree.Extent{Rows: s.size(shape.Rows), Cols: s.size(shape.Cols)}
}

// countInBulk counts the time of an operation on whole arrays, and reports false for any other.
func (s *Scenario) countInBulk(w *Work, e *tree.Expr, times float64) bool {
	const perCall, perMove = 30, 0.3 // nanoseconds
	entries, args := s.entries(e.Shape), e.Args
	switch bulk := builtin.FunctionOf(e).Bulk; {
	case e.Op == tree.Either && tree.PaysAtOnce(s.Value(args[0])):
		args = args[1:2]
	case e.Op == tree.Either:
		args = args[2:]
	case e.Op == tree.Shortcut:
		w.add(times, 0, e.Routine.Nanoseconds(s.extent(args[0].Shape), s.extent(args[min(1, len(args)-1)].Shape), s.extent(e.Shape)))
	case entries >= tree.FewEntries && e.Op == tree.Entrywise && bulk != arith.OneByOne:
		each := bulk.Nanoseconds()
		if _, whole := args[len(args)-1].Whole(); e.Applies(tree.Power) && !whole {
			each = 8 // it may well go one by one
		}
		w.add(times, 0, 2*perCall+each*entries)
	case e.Op == tree.Block || e.Op == tree.Fill || e.Applies(tree.Identity, tree.Diagonal, tree.DiagonalMatrix):
		w.add(times, 0, perCall+perMove*entries)
	case e.Applies(tree.Trace):
		w.add(times, 0, 4*s.size(args[0].Shape.Rows))
	default:
		return false
	}
	for _, arg := range args {
		s.count(w, arg, times)
	}
	return true
}
