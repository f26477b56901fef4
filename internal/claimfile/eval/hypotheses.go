package eval

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Requirement is an [oracles.Requirement] in any arithmetic.
type Requirement[T any] struct {
	Left, Right   []T
	Equal, Strict bool
}

type requirementsCode[T any] func(*Frame[T]) []Requirement[T]

func (p *Program[T]) hypothesis(step *tree.Step) action[T] {
	holds := p.test(step.Expr)
	if step.Needs&tree.Size != 0 { // it says where the ladder may start
		return func(f *Frame[T]) { arith.Require(holds(f), "a size at which "+step.Name+" is false") }
	}
	var requirements requirementsCode[T]
	// No steering could give an equality between random variables a positive probability.
	if !step.Expr.Contains(func(e *tree.Expr) bool { return e.Relation == evidence.Equal && e.Needs&tree.Chance != 0 }) {
		requirements = p.requirements(step.Expr, true)
	}
	mayRound := step.Expr.Contains(func(e *tree.Expr) bool { return e.Function != tree.NoFunction && !builtin.FunctionOf(e).Exact })
	return func(f *Frame[T]) {
		in := f.inputs
		switch f.tied = false; {
		case f.Required != nil:
			if requirements != nil && !in.Case.Dropped(step.Name) {
				*f.Required = append(*f.Required, requirements(f)...)
			}
		case f.Rebuilt:
			if !in.Case.Dropped(step.Name) && !holds(f) {
				panic(arith.Undefined{Reason: step.Name, Cause: arith.Unmet})
			}
		case requirements == nil:
			in.Case.Assume(step.Name, holds(f))
		default:
			met := holds(f)
			arith.Resolve(met || !f.tied || !mayRound || !in.Confirmable, arith.Imprecise)
			in.Case.AssumeNear(step.Name, met, func() []oracles.Requirement { return p.Rounded(requirements(f)) })
		}
	}
}

// Rounded converts requirements to float64.
func (p *Program[T]) Rounded(requirements []Requirement[T]) []oracles.Requirement {
	out := make([]oracles.Requirement, len(requirements))
	for i, r := range requirements {
		out[i] = oracles.Requirement{Left: p.rounded(r.Left), Right: p.rounded(r.Right), Equal: r.Equal, Strict: r.Strict}
	}
	return out
}

func (p *Program[T]) rounded(xs []T) []float64 {
	out := make([]float64, len(xs))
	for i, x := range xs {
		out[i] = p.Float64(x)
	}
	return out
}

var opposites = map[evidence.Relation]evidence.Relation{
	evidence.Below: evidence.AtLeast, evidence.AtMost: evidence.Above, evidence.Above: evidence.AtMost, evidence.AtLeast: evidence.Below,
}

// requirements compiles the relations that would give a condition the wanted value. Of an alternative it takes the nearer.
func (p *Program[T]) requirements(e *tree.Expr, wanted bool) requirementsCode[T] {
	switch {
	case e.Op == tree.Not:
		return p.requirements(e.Args[0], !wanted)
	case e.Op == tree.And || e.Op == tree.Or:
		a, b := p.requirements(e.Args[0], wanted), p.requirements(e.Args[1], wanted)
		marginOfA, marginOfB := p.margin(e.Args[0]), p.margin(e.Args[1])
		return func(f *Frame[T]) []Requirement[T] {
			switch {
			case (e.Op == tree.And) == wanted:
				return append(a(f), b(f)...)
			case (marginOfA(f) >= marginOfB(f)) == wanted:
				return a(f)
			}
			return b(f)
		}
	case e.Op == tree.Compare && wanted:
		return p.requirement(e.Relation, e.Args[0], e.Args[1])
	case e.Op == tree.Compare && e.Relation != evidence.Equal && e.Args[0].Shape.IsScalar():
		return p.requirement(opposites[e.Relation], e.Args[0], e.Args[1])
	}
	holds := p.test(e)
	return func(f *Frame[T]) []Requirement[T] {
		if holds(f) == wanted {
			return []Requirement[T]{{Left: []T{p.Zero}, Right: []T{p.One}}}
		}
		return []Requirement[T]{{Left: []T{p.One}, Right: []T{p.Zero}}}
	}
}

func (p *Program[T]) requirement(relation evidence.Relation, small, large *tree.Expr) requirementsCode[T] {
	if relation == evidence.Above || relation == evidence.AtLeast {
		small, large = large, small
	}
	// A bound on the largest entry is one on each, and those can all be met in one step.
	entriesOf := func(e *tree.Expr, extreme tree.Function) func(*Frame[T]) []T {
		if relation != evidence.Equal && e.Applies(extreme) {
			e = e.Args[0]
		}
		return p.entries(e)
	}
	a, b := entriesOf(small, tree.Greatest), entriesOf(large, tree.Least)
	return func(f *Frame[T]) []Requirement[T] {
		r := Requirement[T]{slices.Clone(a(f)), slices.Clone(b(f)), relation == evidence.Equal, relation == evidence.Below || relation == evidence.Above}
		if len(r.Left) != len(r.Right) || small.Shape.IsScalar() && len(r.Left) > 1 {
			left, right := r.Left, r.Right
			r.Left, r.Right = nil, nil
			for _, x := range left {
				r.Left, r.Right = append(r.Left, slices.Repeat([]T{x}, len(right))...), append(r.Right, right...)
			}
		}
		return []Requirement[T]{r}
	}
}

// margin compiles by how much a condition holds, from −1 to 1. It is continuous where the condition's sides are.
func (p *Program[T]) margin(e *tree.Expr) func(*Frame[T]) float64 {
	switch {
	case e.Op == tree.Not:
		a := p.margin(e.Args[0])
		return func(f *Frame[T]) float64 { return -a(f) }
	case e.Op == tree.And || e.Op == tree.Or:
		a, b, pick := p.margin(e.Args[0]), p.margin(e.Args[1]), math.Min
		if e.Op == tree.Or {
			pick = math.Max
		}
		return func(f *Frame[T]) float64 {
			first := a(f)
			second := first
			_ = arith.Try(func() { second = b(f) }) // the first may have been its guard
			return pick(first, second)
		}
	case e.Op == tree.Variable && p.definitions[e.Slot] != nil:
		return p.margin(p.definitions[e.Slot])
	case e.Op != tree.Compare:
		holds := p.test(e)
		return func(f *Frame[T]) float64 {
			if holds(f) {
				return 1
			}
			return -1
		}
	}
	a, b := p.entries(e.Args[0]), p.entries(e.Args[1])
	return func(f *Frame[T]) float64 {
		xs, ys, least := a(f), b(f), 1.0
		for i := range min(len(xs), len(ys)) {
			x, y := p.Float64(xs[i]), p.Float64(ys[i])
			room := (x - y) / (1 + math.Abs(x) + math.Abs(y))
			switch e.Relation {
			case evidence.Above, evidence.AtLeast:
				least = min(least, room)
			case evidence.Below, evidence.AtMost:
				least = min(least, -room)
			default:
				least = min(least, -math.Abs(room))
			}
		}
		return least
	}
}

// Margin compiles by how much a condition of the conclusion holds, from −1 to 1.
func (p *Program[T]) Margin(condition *tree.Expr) func(*Frame[T]) float64 {
	return p.margin(condition)
}

// Against compiles the relations that would make a condition of the conclusion false.
func (p *Program[T]) Against(condition *tree.Expr) func(*Frame[T]) []Requirement[T] {
	return p.requirements(condition, false)
}
