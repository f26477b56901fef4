package checker

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// Work is what one evaluation takes.
type Work struct {
	// Operations counts arithmetic. Nanoseconds is a nominal time in float64, by fixed formulas.
	Operations, Nanoseconds float64
	// Computing is the part of Nanoseconds that goes to sums and quadratures of expectations.
	Computing float64
	// PerDraw is the part of Nanoseconds that each draw of the random variables repeats.
	PerDraw float64
	// Iterations counts the turns of loops, and Entries those of the largest matrix.
	Iterations, Entries float64
	// Stored counts the entries of all the steps, which are held at once.
	Stored                   float64
	longest, widest, fullest syntax.Pos
}

func (w *Work) add(times, operations, nanoseconds float64) {
	w.Operations += times * operations
	w.Nanoseconds += times * nanoseconds
}

// Work counts what it takes to run every step and then one conclusion.
func (s *Scenario) Work(conclusion *Conclusion) Work {
	var w Work
	tally := func(needs Needs, count func()) {
		before := w.Nanoseconds
		if count(); needs&(Chance|Mean) != 0 {
			w.PerDraw += w.Nanoseconds - before
		}
	}
	for _, step := range s.claim.Steps {
		tally(step.Needs, func() { s.countStep(&w, step, 1) })
		if w.Stored <= MaxStored {
			w.fullest = step.At
		}
		if step.Action != Assume {
			w.Stored += s.entries(step.Shape) * s.members(step)
		}
	}
	for _, side := range conclusion.Sides() {
		tally(side.Needs, func() { s.count(&w, side, 1) })
	}
	return w
}

func (s *Scenario) noteMatrix(w *Work, shape Shape, at syntax.Pos) float64 {
	entries := s.entries(shape)
	if entries > w.Entries && at.Line > 0 {
		w.widest = at
	}
	w.Entries = max(w.Entries, entries)
	return entries
}

func (s *Scenario) countStep(w *Work, step *Step, times float64) {
	if step.Expr != nil {
		s.count(w, step.Expr, times)
		return
	}
	entries := s.noteMatrix(w, step.Shape, step.At) * s.members(step)
	w.add(times, entries, 10+8*entries)
	switch step.Source.Name {
	case "psd", "pd", "orthogonal":
		w.add(times*entries, 2*s.size(step.Shape.Rows), 2*s.size(step.Shape.Rows))
	case "mvnormal":
		dimension := s.size(step.Source.Args[2])
		w.add(times*entries, dimension, 2+dimension/4)
	}
	w.add(times*entries, 0, step.Source.traits().DrawCost)
}

// perNode is the nominal nanoseconds that a quadrature spends on a point besides evaluating there.
const perNode = 120

// nodes estimates at how many values of one random number a computed mean evaluates.
func (s *Scenario) nodes(step *Step) float64 {
	const ofDensity = 350
	atoms, first := step.Source.traits().Atoms, 0.0
	if atoms == nil {
		return ofDensity
	}
	if len(step.Source.Args) > 0 {
		first = s.size(step.Source.Args[0])
	}
	return atoms(first)
}

// PilotDraws is how many draws a RunningMean takes for each of the judge's.
const PilotDraws = 8

func (s *Scenario) count(w *Work, e *Expr, times float64) {
	if e.Op == Constant || e.Op == Variable {
		return
	}
	entries := s.noteMatrix(w, e.Shape, e.At)
	switch e.Op {
	case Loop:
		times = s.countLoop(w, e, times)
		switch e.Name {
		case "prod":
			w.add(times*entries, s.size(e.Shape.Rows), s.size(e.Shape.Rows))
		case "list":
			entries = 1
		}
	case Apply:
		s.count(w, e.Args[0], times)
		s.count(w, e.Args[1], times*entries)
		return
	case ExactMean, RunningMean:
		if e.Op == RunningMean {
			times *= PilotDraws
		} else {
			times *= s.cubaturePoints(e)
			w.noteLoop(times, e.At)
		}
		for _, step := range e.Steps {
			if step.Expr == nil || step.Expr.Op != RunningMean {
				s.countStep(w, step, times)
			}
		}
	case Computed:
		// However many digits are wanted of the rest, this is done in float64.
		inner := Work{}
		times *= entries
		for _, step := range e.Steps {
			if step.Action == Sample {
				times = min(times*math.Pow(s.nodes(step), s.entries(step.Shape)), 1e100)
			}
			s.countStep(&inner, step, times)
		}
		s.count(&inner, e.Args[0], times)
		w.Nanoseconds, w.Computing = w.Nanoseconds+inner.Nanoseconds+perNode*times, w.Computing+inner.Nanoseconds+perNode*times
		w.Entries = max(w.Entries, inner.Entries)
		return
	case Function:
		s.countFunction(w, e, times)
	case Entrywise:
		if len(e.Args) == 1 || e.Name == "^" {
			w.add(times*entries, 30, 15)
		}
		if e.Name == "^" && e.Args[1].Shape.Scalar() && e.Args[1].Needs&(Chance|Mean) == 0 {
			w.add(times*entries, 0, 12*math.Log2(1+s.size(e.Args[1])/4))
		}
	}
	w.add(times, entries, 4+2*entries)
	for _, arg := range e.Args {
		s.count(w, arg, times)
	}
}

// countLoop returns how often the body runs.
func (s *Scenario) countLoop(w *Work, e *Expr, times float64) float64 {
	for _, clause := range e.Clauses {
		for _, arg := range clause.Args {
			s.count(w, arg, times)
		}
		switch first := s.value(clause.Args[0]); clause.Name {
		case "range":
			last := s.value(clause.Args[1])
			times, s.slots[clause.Slot] = times*max(last-first+1, 1), (first+last)/2
		case "set":
			times, s.slots[clause.Slot] = times*float64(len(clause.Args)), first
		case "permutations":
			times *= math.Gamma(s.size(clause.Args[0]) + 1)
		}
		times = min(times, 1e100)
	}
	w.noteLoop(times, e.At)
	return times
}

func (w *Work) noteLoop(turns float64, at syntax.Pos) {
	if turns > w.Iterations {
		w.longest = at
	}
	w.Iterations += turns
}

// factorisations gives the operations of each, and its nominal nanoseconds when large, for each unit of size cubed.
var factorisations = map[string]struct{ operations, nanoseconds float64 }{
	"inv": {2, 0.1}, "det": {1, 0.05}, "logdet": {1, 0.05}, "power": {4, 0.1},
	"eigvals": {30, 0.1}, "leastform": {30, 0.1}, "opnorm": {30, 0.1}, "svdvals": {60, 1}, "rank": {60, 1},
	"pinv": {90, 6}, "expm": {60, 3}, "logm": {60, 3}, "sqrtm": {60, 3},
}

func (s *Scenario) countFunction(w *Work, e *Expr, times float64) {
	if len(e.Args) == 0 || e.Name == "entry" {
		return
	}
	first := e.Args[0].Shape
	rows, cols := s.size(first.Rows), s.size(first.Cols)
	w.add(times, rows*cols, 10+rows*cols)
	if cost, ok := factorisations[e.Name]; ok {
		side := min(rows, cols)
		cube := rows * cols * side
		w.add(times, cost.operations*cube, 200+cost.nanoseconds*cube+cost.operations*side*side*(0.7+100/(20+side)))
	}
	switch e.Name {
	case "product":
		others := s.size(e.Shape.Cols)
		multiplications := rows * cols * others
		w.add(times, 2*multiplications, multiplications*(0.04+1/min(rows, others, 50)+10/(10+rows)))
	case "sort":
		comparisons := rows * cols * math.Log2(1+rows*cols)
		w.add(times, comparisons, 20*comparisons)
	case "gegenbauer":
		w.add(times*s.entries(e.Shape), 8*s.size(e.Args[0]), 30+10*s.size(e.Args[0]))
	case "binomial", "harmonics":
		factors := s.size(e.Args[1])
		if e.Name == "harmonics" {
			factors = 2 * min(factors, s.size(e.Args[0]))
		}
		w.add(times*factors, 5, 10)
		if e.Name == "binomial" {
			// A loop's variable stands at its middle here, where the factors are twice as many as on average.
			w.noteLoop(times*min(factors, math.Abs(s.size(e.Args[0])-factors))/2, e.At)
		}
	}
}
