package eval

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/calculus"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/evolve"
)

// Searches is the state of the optima that are not bracketed, and so may fall short.
type Searches struct {
	// Thorough has each of them look for other peaks. Only such a search is ever beyond doubt.
	Thorough bool
	// Doubted lists the slots of those that are not, and Misplaced says that the place of one was used.
	Doubted   []int
	Misplaced bool
	// Pushed, if not nil, is the slot of one that is taken to be a little better than it was found.
	Pushed *int
}

// FallsShort is why a case that rests on such an optimum is undecided.
const FallsShort = "an optimum that was only searched for may be better than it was found"

// IsInDoubt reports whether any has been used that is not beyond doubt.
func (s Searches) IsInDoubt() bool { return s.Misplaced || len(s.Doubted) > 0 }

// thoroughStarts is how many more searches must agree before one is believed.
const thoroughStarts = 20

func (p *Program[T]) optimum(e *tree.Expr) matrixCode[T] {
	first, rest := e.Clauses[0], e.Clauses[1:]
	isInequality := func(clause tree.Clause) bool {
		return clause.IsFilter() && !clause.Args[0].Contains(func(part *tree.Expr) bool { return part.Relation == evidence.Equal })
	}
	switch {
	case builtin.DomainOf(first.Source).Members != nil:
		return p.bestMember(e)
	case first.Domain == tree.Onward:
		return p.overIntegers(e)
	case first.Domain != tree.Real || slices.ContainsFunc(rest, func(clause tree.Clause) bool { return !isInequality(clause) }):
		return p.searched(e)
	}
	line, sign := p.signedLine(e), p.Int(e.Search.Sign)
	return func(f *Frame[T]) arith.Matrix[T] {
		if e.Search.Argument {
			return f.Boxed(line(f).Maximiser())
		}
		return f.Boxed(p.Mul(sign, line(f).Supremum()))
	}
}

// signedLine turns a minimum into a maximum.
func (p *Program[T]) signedLine(e *tree.Expr) func(*Frame[T]) calculus.Line[T] {
	line := p.line(e)
	return func(f *Frame[T]) calculus.Line[T] {
		l := line(f)
		if at := l.At; e.Search.Sign < 0 {
			l.At = func(x T) []T { return arith.Map(arith.Column(at(x)), p.Neg).Data }
		}
		return l
	}
}

// bestMember compiles argmax or argmin over a finite domain. It takes the first of a tie.
func (p *Program[T]) bestMember(e *tree.Expr) matrixCode[T] {
	height, invariants, variable := p.number(e.Args[0]), p.invariants(e), e.Clauses[0].Slot
	// The loop's own slot holds the best member so far, and its height.
	best := e.Slot - 1
	run := p.iterate(e.Clauses, func(f *Frame[T]) {
		if y := height(f); f.terms[best] == 0 || p.Compare(y, f.Numbers[best]) == e.Search.Sign {
			member := f.matrices[variable].Clone()
			if e.Shape.IsScalar() {
				member = arith.Column([]T{f.Numbers[variable]})
			}
			f.Numbers[best], f.matrices[best], f.terms[best] = y, member, 1
		}
	})
	return func(f *Frame[T]) arith.Matrix[T] {
		invariants(f)
		f.terms[best] = 0
		run(f)
		arith.Require(f.terms[best] > 0, machine.EmptyLoop)
		return f.matrices[best]
	}
}

// overIntegers compiles an optimum over a..inf.
func (p *Program[T]) overIntegers(e *tree.Expr) matrixCode[T] {
	line, first, cheap := p.signedLine(e), p.count(e.Clauses[0].Args[0]), isCheapFarOut(e)
	return func(f *Frame[T]) arith.Matrix[T] {
		place, height, certain := calculus.Series[T]{Line: line(f), First: first(f), Cheap: cheap}.Highest()
		if e.Search.Argument {
			arith.Require(place != nil, "an optimum that is not reached")
			return f.Boxed(f.doubted(e, certain, p.Int(*place), p.Zero))
		}
		return f.Boxed(f.doubted(e, certain, p.Mul(p.Int(e.Search.Sign), height), p.Abs(height)))
	}
}

// doubted notes an optimum that is not certain, and pushes it if that is asked for.
func (f *Frame[T]) doubted(e *tree.Expr, certain bool, value, scale T) T {
	const push = 1e-11 // far less than any violation, so that it cannot carry one across to the other side
	switch {
	case certain:
	case !f.inputs.Confirmable: // a sample or a rung is not looked at again
		panic(arith.Undefined{Reason: FallsShort})
	case e.Search.Argument:
		f.Misplaced = true
	case f.Pushed != nil && *f.Pushed == e.Slot:
		// By different amounts, so that several in a loop do not cancel.
		return f.Add(value, f.Mul(f.Float(float64(e.Search.Sign)*push*(1.5+math.Sin(float64(f.Turns)))), f.Max(scale, f.Float(1e-30))))
	case !slices.Contains(f.Doubted, e.Slot):
		f.Doubted = append(slices.Clip(f.Doubted), e.Slot)
	}
	return value
}

// chart compiles the giving of values to the variables of some clauses, from free coordinates. It returns how many those take.
func (p *Program[T]) chart(clauses []tree.Clause) func(f *Frame[T], z []float64) int {
	var binders []func(*Frame[T], func(int) []T)
	for _, clause := range clauses {
		if clause.IsFilter() {
			continue
		}
		shape := tree.Scalar
		if of := builtin.DomainOf(clause.Source).Shape; of != nil {
			shape = of(clause.Args)
		}
		draw, arguments, rows, cols := p.builtins.Domains[clause.Domain].Draw, p.arguments(clause.Source), p.count(shape.Rows), p.count(shape.Cols)
		binders = append(binders, func(f *Frame[T], next func(int) []T) {
			member := domain.Member[T]{Algebra: p.Algebra, Chart: next, Rows: rows(f), Cols: cols(f), IsNumber: shape.IsScalar(), IsList: shape.IsColumn()}
			machine.Entries(member.Rows, member.Cols)
			f.bind(clause.Slot, draw(member, arguments(f)))
		})
	}
	return func(f *Frame[T], z []float64) (used int) {
		next := func(count int) []T {
			if used += count; z == nil {
				return slices.Repeat([]T{p.Half}, count)
			}
			return p.Floats(z[used-count : used])
		}
		for _, bind := range binders {
			bind(f, next)
		}
		return used
	}
}

// searched compiles an optimum in several dimensions. It is looked for in float64, and then evaluated where it was found.
func (p *Program[T]) searched(e *tree.Expr) matrixCode[T] {
	rough := p.inFloat64(arith.Double{})
	landscape, chart, height, invariants := landscapeOf(rough, e), p.chart(e.Clauses), p.number(e.Args[0]), p.invariants(e)
	return func(f *Frame[T]) arith.Matrix[T] {
		invariants(f)
		more, g := 0, translated(f, rough, p.rounded)
		if g.nesting++; f.Thorough && e.Search.Tame {
			more = thoroughStarts
		}
		found, agreed := landscape(g).Search(more)
		f.Evaluations += g.Evaluations
		f.Searches = g.Searches
		arith.Reach(found[0].Feasible(), "an optimum over a region in which no point was found")
		level, apart := math.Abs(found[0].Height)+1e-3*found[0].Spread, math.Abs(found[0].Height-found[1].Height)
		// A sample cannot afford more than that its best two searches agree.
		certain := e.Search.Tame && (agreed && f.Thorough || !f.inputs.Confirmable && apart <= Accuracy*level)
		at := func(z []float64) (place []T, y T) {
			chart(f, z)
			y = height(f)
			arith.Reach(!p.Varies(y), calculus.ThroughOptimum)
			return slices.Clone(f.matrices[e.Slot].Data), y
		}
		place, y := at(found[0].Point)
		if !e.Search.Argument {
			return f.Boxed(f.doubted(e, certain, p.Truncated(y, p.Float(1e-8*level+4*min(apart, Accuracy*level))), p.Float(level)))
		}
		arith.Reach(found[0].Settled && found[1].Feasible(), arith.Imprecise)
		other, _ := at(found[1].Point)
		gap, scale := p.Float64(p.Largest(arith.Zip(arith.Column(place), arith.Column(other), p.Sub).Data)), max(p.Float64(p.Largest(place)), 1e-3)
		arith.Reach(gap < Accuracy*scale, calculus.Several+", or is too flat")
		out := f.matrices[e.Slot]
		out.Data = arith.Map(arith.Column(place), func(x T) T { return f.doubted(e, certain, p.Truncated(x, p.Float(8*gap+2*Accuracy*scale)), p.Zero) }).Data
		return out
	}
}

// landscapeOf compiles the objective and the filters of a search.
func landscapeOf(p *Program[float64], e *tree.Expr) func(*Frame[float64]) evolve.Landscape {
	chart, height, sign := p.chart(e.Clauses), p.number(e.Args[0]), float64(e.Search.Sign)
	var filters []requirementsCode[float64]
	for _, clause := range e.Clauses {
		if clause.IsFilter() {
			filters = append(filters, p.requirements(clause.Args[0], true))
		}
	}
	return func(f *Frame[float64]) evolve.Landscape {
		before := f.Arena.Mark()
		// shortfalls are those of the equalities, and violation that of the inequalities.
		shortfalls := func(z []float64) (residuals []float64, violation float64) {
			f.Arena.Release(before)
			f.Turns, f.Evaluations = 0, f.Evaluations+2
			chart(f, z)
			for _, filter := range filters {
				for _, r := range filter(f) {
					for i, left := range r.Left {
						if gap := left - r.Right[i]; r.Equal {
							residuals = append(residuals, gap)
						} else if gap > 0 || gap == 0 && r.Strict {
							violation += gap + math.SmallestNonzeroFloat64
						}
					}
				}
			}
			return residuals, violation
		}
		var onto calculus.Projection
		return evolve.Landscape{Dimension: chart(f, nil), At: func(z []float64) (y, violation float64) {
			undefined := arith.Try(func() {
				var residuals []float64
				if residuals, violation = shortfalls(z); residuals != nil {
					onto.Move(z, func(z []float64) []float64 { residuals, violation = shortfalls(z); return residuals })
				}
				if violation == 0 {
					y = sign * height(f)
				}
			})
			if undefined != nil || math.IsNaN(y*0+violation) {
				return 0, math.Inf(1)
			}
			return y, violation
		}}
	}
}
