package eval

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/calculus"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// goal is the number of bits that a numerical operation aims at. Where they nest, a higher precision could not afford
// many, and an inner one aims a little higher, so that its error is not taken for roughness.
func goal(rough, nested bool, depth int) float64 {
	const innerMargin = 4
	switch inner := float64(innerMargin * min(depth, 2)); {
	case nested && rough:
		return 28 + inner
	case nested:
		return 23 + inner
	case rough:
		return 34
	}
	return 60
}

// invariants compiles the parts of a numerical operation that are evaluated once.
func (p *Program[T]) invariants(e *tree.Expr) action[T] {
	values := tree.Map(e.Args[1:], p.matrix)
	return func(f *Frame[T]) {
		for i, value := range values {
			f.bind(e.Parameters[i].Slot, value(f))
		}
	}
}

// line compiles the body of a numerical operation as a function of its one variable.
func (p *Program[T]) line(e *tree.Expr) func(*Frame[T]) calculus.Line[T] {
	clause := e.Clauses[0]
	body, invariants, arguments, admits := p.entries(e.Args[0]), p.invariants(e), p.arguments(clause.Source), p.filters(e.Clauses)
	bends, nests := slices.ContainsFunc(e.Clauses, tree.Clause.IsFilter), false
	e.Args[0].Contains(func(part *tree.Expr) bool {
		nests = nests || part.Op.IsNumerical() && part.Op != tree.Root
		bends = bends || !part.IsClosed() && (part.Op == tree.Compare || part.Op == tree.Entrywise && watchesOperand(part) || builtin.FunctionOf(part).Jumps || builtin.FunctionOf(part).Kinked)
		return false
	})
	return func(f *Frame[T]) calculus.Line[T] {
		invariants(f)
		p.Truncated(p.Zero, p.Zero) // so that no tie within it calls for more digits
		l := calculus.Line[T]{Algebra: p.Algebra, Ends: arguments(f).Ends(), Nested: f.nesting > 0, Costly: nests}
		l.Goal = goal(p.IsRough(), (l.Nested || l.Costly) && (e.Op == tree.Integral || e.Op == tree.Series), f.nesting)
		at := func(x T, watched *[]calculus.Watched[T]) []T {
			before, outer := f.Arena.Mark(), f.watched
			defer func() { f.watched, f.nesting = outer, f.nesting-1; f.Arena.Release(before) }()
			f.watched, f.nesting, f.Numbers[clause.Slot], f.Evaluations = watched, f.nesting+1, x, f.Evaluations+1
			if f.Spend(1); !admits(f) {
				return nil
			}
			return slices.Clone(body(f))
		}
		if l.At = func(x T) []T { return at(x, nil) }; bends {
			l.Watch = func(x T) (watched []calculus.Watched[T]) {
				// The parts up to where it has no value still tell.
				if undefined := arith.Try(func() { at(x, &watched) }); undefined != nil && undefined.Reason == arith.TooCostly {
					panic(*undefined)
				}
				return watched
			}
		}
		return l
	}
}

// filters compiles the ifs among some clauses.
func (p *Program[T]) filters(clauses []tree.Clause) testCode[T] {
	var tests []testCode[T]
	for _, clause := range clauses {
		if clause.IsFilter() {
			tests = append(tests, p.test(clause.Args[0]))
		}
	}
	return func(f *Frame[T]) bool {
		return !slices.ContainsFunc(tests, func(holds testCode[T]) bool { return !holds(f) })
	}
}

// watchesOperand reports whether an entrywise operation may bend anywhere but where a plain variable is 0.
func watchesOperand(e *tree.Expr) bool {
	operand := e.Args[0]
	switch {
	case e.Applies(tree.Add, tree.Subtract, tree.Multiply):
		return false
	case e.Applies(tree.Divide):
		operand = e.Args[1]
	case !e.Applies(tree.Power) && (len(e.Args) == 2 || kindOf(builtin.FunctionOf(e)) != calculus.AtZero):
		return true
	}
	return !operand.IsClosed() && operand.Op != tree.Variable
}

func kindOf(function *builtin.FunctionTraits) calculus.Kind {
	switch {
	case function.Waves:
		return calculus.Phase
	case function.Rounds:
		return calculus.AtIntegers
	}
	return calculus.AtZero
}

// watched compiles a number, and has a line around it watch its course.
func (p *Program[T]) watched(e *tree.Expr, kind calculus.Kind) numberCode[T] {
	code := p.number(e)
	if e.IsClosed() || e.Op == tree.Variable && kind == calculus.AtZero {
		return code
	} else if kind == calculus.AtZero && e.Contains(func(part *tree.Expr) bool { return builtin.FunctionOf(part).Waves }) {
		kind = calculus.Wavy
	}
	return func(f *Frame[T]) T {
		x := code(f)
		if f.watched != nil {
			f.watch(x, kind)
		}
		return x
	}
}

func (f *Frame[T]) watch(x T, kind calculus.Kind) {
	const most = 256
	if len(*f.watched) < most {
		*f.watched = append(*f.watched, calculus.Watched[T]{Value: x, Kind: kind})
	}
}

// watchEntries does for a function of each entry what [Program.watched] does for one of a number.
func (f *Frame[T]) watchEntries(function *builtin.FunctionTraits, ofOne bool, a, b []T) {
	for i := range a {
		switch {
		case ofOne || function.ID == tree.Power:
			f.watch(a[i], kindOf(function))
		case function.ID == tree.Divide:
			f.watch(b[i], calculus.AtZero)
		case function.ID == tree.Lesser || function.ID == tree.Greater || function.ID == tree.Order:
			f.watch(f.Sub(a[i], b[i]), calculus.AtZero)
		}
	}
}

func (p *Program[T]) integral(e *tree.Expr) matrixCode[T] {
	line, rows, cols := p.line(e), p.count(e.Shape.Rows), p.count(e.Shape.Cols)
	return func(f *Frame[T]) arith.Matrix[T] {
		out := arith.Matrix[T]{Rows: rows(f), Cols: cols(f)}
		out.Data = line(f).Integral(machine.Entries(out.Rows, out.Cols))
		return out
	}
}

func (p *Program[T]) root(e *tree.Expr) numberCode[T] {
	line := p.line(e)
	return func(f *Frame[T]) T { return line(f).Root() }
}

// isCheapFarOut reports whether the body over a..inf takes no longer at a large index than at a small one.
func isCheapFarOut(e *tree.Expr) bool {
	return !e.Args[0].Contains(func(part *tree.Expr) bool {
		lengthens := part.Op == tree.Call && builtin.FunctionOf(part).Cost != nil && !part.Applies(tree.Product)
		return slices.Contains(part.Free, e.Slot) && (lengthens || !part.Op.IsPlain() && !part.Op.IsLogical() && part.Op != tree.Variable)
	})
}

func (p *Program[T]) endlessSum(e *tree.Expr) matrixCode[T] {
	line, first, rows, cols := p.line(e), p.count(e.Clauses[0].Args[0]), p.count(e.Shape.Rows), p.count(e.Shape.Cols)
	moves := func(part *tree.Expr) bool { return slices.Contains(part.Free, e.Slot) }
	cheap := isCheapFarOut(e)
	smooth := cheap && !e.Args[0].Contains(func(part *tree.Expr) bool {
		function := builtin.FunctionOf(part)
		// A kink or a branch is watched, so that the smooth part starts beyond it.
		watched := part.Op.IsLogical() && part.Relation != evidence.Equal || part.Applies(tree.Lesser, tree.Greater, tree.Abs)
		return moves(part) && part.Op != tree.Variable && !watched && (!function.Smooth && !function.Linear && part.Function != tree.Product || function.Waves)
	})
	landmarks := tree.Map(landmarksIn(e.Args[0], e.Slot, false), p.number)
	return func(f *Frame[T]) arith.Matrix[T] {
		series := calculus.Series[T]{Line: line(f), First: first(f), Cheap: cheap, Smooth: smooth}
		for _, landmark := range landmarks {
			_ = arith.Try(func() { series.Landmark = max(series.Landmark, math.Abs(p.Float64(landmark(f)))) }) // it may be guarded
		}
		if builtin.FoldOf(e).By == tree.Multiply {
			return f.Boxed(series.Product())
		}
		return arith.Matrix[T]{Rows: rows(f), Cols: cols(f), Data: series.Total()}
	}
}

// landmarksIn lists the fixed numbers with which a term compares its index, or which it hands to a long product.
func landmarksIn(e *tree.Expr, slot int, compared bool) (landmarks []*tree.Expr) {
	if !e.MovesFrom(slot) {
		if compared && e.Shape.IsScalar() {
			return []*tree.Expr{e}
		}
		return nil
	}
	compared = compared || e.Op == tree.Compare || e.Op == tree.Call && builtin.FunctionOf(e).Cost != nil || e.Applies(tree.Lesser, tree.Greater, tree.Abs)
	for _, operand := range e.Operands() {
		if operand.Op != tree.Lambda && e.Op != tree.Term {
			landmarks = append(landmarks, landmarksIn(operand, slot, compared)...)
		}
	}
	return landmarks
}

// histogram compiles a user's density as a table, from which it is drawn.
func (p *Program[T]) histogram(mass *tree.Expr) func(*Frame[T]) law.Family[T] {
	rough := p.inFloat64(arith.Double{})
	line := rough.line(mass)
	return func(f *Frame[T]) law.Family[T] {
		edges, masses := line(translated(f, rough, p.rounded)).Histogram()
		return law.Histogram(p.Algebra, edges, masses)
	}
}
