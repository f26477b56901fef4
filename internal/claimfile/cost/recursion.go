package cost

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

func (s *Scenario) countInvocation(w *Work, call *tree.Expr, times float64) {
	for _, arg := range call.Args[1:] {
		s.count(w, arg, times)
	}
	s.pass(call)
	function := call.Args[0]
	if function.IsRecursive() {
		calls, depth := s.recursion(function)
		times, w.Depth = min(times*calls, endless), max(w.Depth, depth)
		w.noteLoop(times, call.At)
	}
	w.add(times, 1, 40+4*float64(function.Slots))
	s.count(w, function.Args[0], times)
}

// recursion estimates how often a function runs for one call, and how deep. One that branches is run once for each
// combination of its counters, since its results are kept.
func (s *Scenario) recursion(function *tree.Expr) (calls, depth float64) {
	const withoutCounter = 32 // as when an argument is halved, or converges
	combinations := 1.0
	for i := range function.Parameters {
		steps := s.countdown(function, i)
		combinations, depth = combinations*(1+steps), max(depth, steps)
	}
	if depth == 0 {
		return withoutCounter, withoutCounter
	}
	if function.Branches() {
		return combinations, depth
	}
	return 1 + depth, depth
}

// countdown returns how far a parameter is from where the recursion ends, or 0 if the calls do not step it.
func (s *Scenario) countdown(function *tree.Expr, index int) (steps float64) {
	parameter := function.Parameters[index]
	isParameter := func(e *tree.Expr) bool { return e.Op == tree.Parameter && e.Slot == parameter.Slot }
	stepped := function.Contains(func(e *tree.Expr) bool {
		if e.Op != tree.Recur || e.Slot != function.Slot {
			return false
		}
		next := e.Args[index]
		byLoop := next.Op == tree.Variable && !next.IsClosed()
		return byLoop || next.Applies(tree.Add, tree.Subtract) && slices.ContainsFunc(next.Args, isParameter)
	})
	if !stepped || parameter.Fractional {
		return 0
	}
	function.Contains(func(e *tree.Expr) bool {
		ends := e.Args
		if e.Op == tree.Loop && e.Clauses[0].Domain == tree.Range {
			ends = e.Clauses[0].Args
		} else if e.Op != tree.Compare {
			return false
		}
		if ends[0].Contains(isParameter) || ends[1].Contains(isParameter) {
			steps = max(steps, math.Abs(s.Value(ends[0])-s.Value(ends[1])))
		}
		return false
	})
	return steps
}
