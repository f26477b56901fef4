package cost

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// The usual numbers of evaluations of a body.
const (
	ofIntegral, ofSeries, ofRoot, ofLineSearch = 250, 400, 120, 300
	// A search in several dimensions takes this many for each pair of them.
	ofSearch = 1500
)

// countCalculus counts a sequence, a term of one, a derivative or a numerical operation.
func (s *Scenario) countCalculus(w *Work, e *tree.Expr, times float64) {
	switch e.Op {
	case tree.Sequence:
		s.countRules(w, e, times, 0)
	case tree.Term:
		w.add(times, 1, 20)
		s.count(w, e.Args[1], times)
		// An endless rule is followed as far as it is read, once.
		if whole := e.Args[0].Step.Expr; !s.inRule {
			s.countRules(w, whole, 1, 2*s.size(e.Args[1]))
		}
	case tree.Derivative:
		s.countDerivative(w, e, times)
	default:
		s.countNumerical(w, e, times)
	}
}

// countRules counts the rules that end, or with a reach those that do not.
func (s *Scenario) countRules(w *Work, sequence *tree.Expr, times, reach float64) {
	const perTerm = 200 // nanoseconds
	defer func(outer bool) { s.inRule = outer }(s.inRule)
	s.inRule = true
	for i := 0; i < len(sequence.Args); i += 3 {
		first, last, rule := s.Value(sequence.Args[i]), s.Value(sequence.Args[i+1]), sequence.Args[i+2]
		if endless := sequence.Args[i+1] == tree.Endless; endless != (reach > 0) {
			continue
		} else if endless {
			last = reach
		}
		terms := min(max(last-first+1, 1), endless)
		s.slots[rule.Parameters[0].Slot] = (first + last) / 2
		w.noteLoop(times*terms, sequence.At)
		w.add(times*terms, 1, perTerm)
		w.Stored += terms * (s.entries(rule.Args[0].Shape) + termOverhead)
		s.count(w, rule.Args[0], times*terms)
	}
}

// termOverhead is the room that a term takes beside its entries, in entries.
const termOverhead = 6

func (s *Scenario) countDerivative(w *Work, e *tree.Expr, times float64) {
	const perOperation = 40 // nanoseconds, for the memory of each coefficient
	directions, coefficients := s.entries(e.Args[1].Shape), 1+s.size(e.Args[2])
	if e.Partial == tree.Hessian {
		directions, coefficients = directions*(directions+1)/2, 3
	}
	var once Work
	for _, step := range e.Steps {
		s.countStep(&once, step, 1)
	}
	s.count(&once, e.Args[0], 1)
	s.count(w, e.Args[1], times)
	operations := once.Operations * coefficients * coefficients
	w.add(times*directions, operations, 500+once.Nanoseconds*coefficients+perOperation*operations)
	w.noteLoop(times*directions*once.Iterations, e.At)
	w.Entries, w.Depth = max(w.Entries, once.Entries), max(w.Depth, once.Depth)
}

func (s *Scenario) countNumerical(w *Work, e *tree.Expr, times float64) {
	const operations, nanoseconds = 40, 120 // for each evaluation, besides the body
	evaluations, dimension := map[tree.Op]float64{tree.Integral: ofIntegral, tree.Series: ofSeries, tree.Root: ofRoot, tree.Optimum: ofLineSearch}[e.Op], 0.0
	for _, clause := range e.Clauses {
		switch traits := builtin.DomainOf(clause.Source); {
		case clause.IsFilter():
		case traits.Members != nil:
			evaluations, s.slots[clause.Slot] = traits.Members(tree.Map(clause.Args, s.Value))
		case traits.Shape != nil:
			dimension += s.entries(traits.Shape(clause.Args)) + 1
		default:
			dimension++
			s.slots[clause.Slot] = 64
		}
	}
	var once Work
	for _, operand := range e.Operands() {
		if slices.Contains(e.Args[1:], operand) {
			s.count(w, operand, times)
		} else {
			s.count(&once, operand, 1)
		}
	}
	if dimension > 1 {
		// The search runs in float64 whatever the arithmetic.
		spent := times * ofSearch * math.Min(dimension*dimension, 1e4) * (once.Nanoseconds + 3*nanoseconds)
		w.Nanoseconds, w.Computing, evaluations = w.Nanoseconds+spent, w.Computing+spent, 1
	}
	times = min(times*evaluations, endless)
	w.add(times, once.Operations+operations, once.Nanoseconds+nanoseconds)
	w.Computing += times * once.Computing
	w.noteLoop(times*(1+once.Iterations)/4, e.At) // these counts are rough, and evaluation enforces the limit
	w.Entries, w.Depth = max(w.Entries, once.Entries), max(w.Depth, once.Depth)
}
