package cost

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// Work is what one evaluation takes.
type Work struct {
	// Operations counts arithmetic. Nanoseconds is a nominal time in float64, by fixed formulas.
	Operations, Nanoseconds float64
	// Computing is the part of Nanoseconds that goes to sums and quadratures of expectations.
	Computing float64
	// PerDraw is the part of Nanoseconds that each draw of the random variables repeats.
	PerDraw float64
	// Iterations counts the turns of loops, Depth the calls within one another, and Entries those of the largest matrix.
	Iterations, Depth, Entries float64
	// Stored counts the entries of all the steps, which are held at once.
	Stored float64
	// These are where the most turns, the largest matrix and the step that passes the limit on storage are written.
	Longest, Widest, Fullest syntax.Pos
}

func (w *Work) add(times, operations, nanoseconds float64) {
	w.Operations += times * operations
	w.Nanoseconds += times * nanoseconds
}

func (w *Work) noteLoop(turns float64, at syntax.Pos) {
	if turns > w.Iterations {
		w.Longest = at
	}
	w.Iterations += turns
}

// NearsALimit reports whether the work is past half of any limit of the language.
func (w Work) NearsALimit() bool {
	return w.Entries > tree.MaxEntries/2 || w.Stored > tree.MaxStored/2 || w.Iterations > tree.MaxIterations/2 || w.Depth > tree.MaxCallDepth/2
}

// Work counts what it takes to run every step and then one conclusion.
func (s *Scenario) Work(conclusion *tree.Conclusion) Work {
	var w Work
	tally := func(needs tree.Needs, count func()) {
		before := w.Nanoseconds
		count()
		if needs&(tree.Chance|tree.Mean) != 0 {
			w.PerDraw += w.Nanoseconds - before
		}
	}
	for _, step := range s.claim.Steps {
		if w.Stored <= tree.MaxStored {
			w.Fullest = step.At
		}
		tally(step.Needs, func() { s.countStep(&w, step, 1) })
		if step.Action != tree.Assume {
			w.Stored += s.Entries(step)
		}
	}
	for _, side := range conclusion.Sides() {
		tally(side.Needs, func() { s.count(&w, side, 1) })
	}
	return w
}

// WorkOf counts what one expression takes.
func (s *Scenario) WorkOf(e *tree.Expr) (w Work) {
	s.count(&w, e, 1)
	return w
}

func (s *Scenario) noteMatrix(w *Work, shape tree.Shape, at syntax.Pos) float64 {
	entries := s.entries(shape)
	if entries > w.Entries && at.Line > 0 {
		w.Widest = at
	}
	w.Entries = max(w.Entries, entries)
	return entries
}

func (s *Scenario) countStep(w *Work, step *tree.Step, times float64) {
	if step.Expr != nil {
		s.count(w, step.Expr, times)
		return
	}
	s.noteMatrix(w, step.Shape, step.At)
	entries, law := s.Entries(step), builtin.LawOf(step.Source)
	each := 8.0
	if law.Number.Gaussian && entries >= tree.FewEntries {
		each = 2 // they are drawn in bulk
	}
	w.add(times, entries, 10+each*entries)
	switch {
	case builtin.DomainOf(step.Source).Cubic && builtin.DomainOf(step.Source).Class != nil:
		w.add(times*entries, 4*s.size(step.Shape.Rows), 16*s.size(step.Shape.Rows)) // its axes are turned one reflection at a time
	case builtin.DomainOf(step.Source).Cubic:
		w.add(times*entries, 2*s.size(step.Shape.Rows), 2*s.size(step.Shape.Rows))
	case law.Vector != nil && law.Vector.Cost != nil:
		each := law.Vector.Cost(s.size(step.Dimension))
		w.add(times*entries, each.Operations, each.Nanoseconds)
	}
	w.add(times*entries, 0, law.Number.DrawCost)
	if step.Source.Law == tree.Density && step.Source.Needs()&tree.Chance != 0 {
		s.count(w, step.Source.Args[0], 10*times) // it is tabulated for every draw
	}
}

// PilotDraws is how many draws a RunningMean takes for each of the judge's.
const PilotDraws = 8

// endless caps a count that would overflow.
const endless = 1e100

func (s *Scenario) count(w *Work, e *tree.Expr, times float64) {
	if e.Op == tree.External {
		s.countExternal(w, e, times)
		return
	}
	if len(e.Args) == 0 && e.Op != tree.Call {
		return
	}
	entries := s.noteMatrix(w, e.Shape, e.At)
	if s.claim.InBulk && s.countInBulk(w, e, times) {
		return
	}
	//exhaustive:enforce
	switch e.Op {
	case tree.Loop:
		times = s.countLoop(w, e, times)
		if builtin.FoldOf(e).By == tree.Multiply {
			w.add(times*entries, s.size(e.Shape.Rows), s.size(e.Shape.Rows))
		} else if e.Fold == tree.List {
			entries = 1
		}
	case tree.Apply:
		s.count(w, e.Args[0], times)
		s.count(w, e.Args[1].Args[0], times*entries)
		return
	case tree.Invoke:
		s.countInvocation(w, e, times)
		return
	case tree.ExactMean:
		times *= s.CubaturePoints(e)
		w.noteLoop(times, e.At)
		s.countRedrawing(w, e, times)
	case tree.RunningMean:
		times *= PilotDraws
		s.countRedrawing(w, e, times)
	case tree.Sequence, tree.Term, tree.Derivative, tree.Integral, tree.Series, tree.Root, tree.Optimum:
		s.countCalculus(w, e, times)
		return
	case tree.Computed:
		s.countQuadrature(w, e, times*entries)
		return
	case tree.Call, tree.Block, tree.Above, tree.Beside, tree.Fill:
		s.countCall(w, e, times)
	case tree.Entrywise:
		s.countEntrywise(w, e, times*entries)
	case tree.Constant, tree.Variable, tree.Parameter, tree.Member, tree.Entry, tree.Lambda, tree.Recur, tree.Moment,
		tree.Compare, tree.Not, tree.And, tree.Or, tree.IfElse, tree.Shortcut, tree.External, tree.Either:
	}
	w.add(times, entries, 4+2*entries)
	for _, arg := range e.Args {
		s.count(w, arg, times)
	}
}

func (s *Scenario) countRedrawing(w *Work, mean *tree.Expr, times float64) {
	for _, step := range mean.Steps {
		if step.Expr == nil || step.Expr.Op != tree.RunningMean {
			s.countStep(w, step, times)
		}
	}
}

// countQuadrature adds no operations: however many digits are wanted of the rest, it is done in float64.
func (s *Scenario) countQuadrature(w *Work, mean *tree.Expr, times float64) {
	const perNode = 120 // nanoseconds, besides evaluating there
	var inner Work
	for _, step := range mean.Steps {
		if step.Action == tree.Sample {
			times = min(times*step.Outcomes(s.nodes(step), s.entries(step.Shape)), endless)
		}
		s.countStep(&inner, step, times)
	}
	s.count(&inner, mean.Args[0], times)
	w.Nanoseconds = w.Nanoseconds + inner.Nanoseconds + perNode*times
	w.Computing = w.Computing + inner.Nanoseconds + perNode*times
	w.Entries, w.Depth = max(w.Entries, inner.Entries), max(w.Depth, inner.Depth)
}

// nodes estimates at how many values of one random number a computed mean evaluates.
func (s *Scenario) nodes(step *tree.Step) float64 {
	const ofDensity = 350
	atoms, first := builtin.LawOf(step.Source).Number.Atoms, 0.0
	if atoms == nil {
		return ofDensity
	}
	if args := step.Source.Args; len(args) > 0 && args[0].Shape.IsScalar() {
		first = min(max(s.Value(args[0]), 1e-6), 1e30)
	} else if len(args) > 0 {
		first = s.entries(args[0].Shape)
	}
	return atoms(first)
}

func (s *Scenario) countEntrywise(w *Work, e *tree.Expr, times float64) {
	if price := builtin.FunctionOf(e).Cost; price != nil {
		w.add(times, price(builtin.Sizes{}).Operations, price(builtin.Sizes{}).Nanoseconds)
	}
	if len(e.Args) == 1 || e.Applies(tree.Power) {
		w.add(times, 30, 15)
	}
	if e.Applies(tree.Power) && e.Args[1].Shape.IsScalar() && e.Args[1].Needs&(tree.Chance|tree.Mean) == 0 {
		w.add(times, 0, 12*math.Log2(1+s.size(e.Args[1])/4)) // by squaring
	}
}

// countLoop returns how often the body runs.
func (s *Scenario) countLoop(w *Work, e *tree.Expr, times float64) float64 {
	for _, clause := range e.Clauses {
		for _, arg := range clause.Args {
			s.count(w, arg, times)
		}
		if !clause.IsFilter() {
			members, typical := builtin.DomainOf(clause.Source).Members(tree.Map(clause.Args, s.Value))
			times, s.slots[clause.Slot] = min(times*members, endless), typical
		}
	}
	w.noteLoop(times, e.At)
	return times
}

func (s *Scenario) countCall(w *Work, e *tree.Expr, times float64) {
	if len(e.Args) == 0 {
		return
	}
	rows, cols := s.size(e.Args[0].Shape.Rows), s.size(e.Args[0].Shape.Cols)
	w.add(times, rows*cols, 10+rows*cols)
	if price := builtin.FunctionOf(e).Cost; price != nil {
		more := price(builtin.Sizes{
			Rows: rows, Cols: cols, ResultCols: s.size(e.Shape.Cols), ResultEntries: s.entries(e.Shape),
			Argument: func(index int) float64 { return s.size(e.Args[index]) },
		})
		w.add(times, more.Operations, more.Nanoseconds)
		w.noteLoop(times*more.Turns, e.At)
	}
}
