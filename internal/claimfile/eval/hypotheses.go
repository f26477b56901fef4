package eval

import (
	"math"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Requirement is an [oracles.Requirement] in any arithmetic.
type Requirement[T any] struct {
	Left, Right   []T
	Equal, Strict bool
}

type requirementsCode[T any] func(*Frame[T]) []Requirement[T]

func (p *Program[T]) hypothesis(step *checker.Step) action[T] {
	holds := p.test(step.Expr)
	if step.Needs&checker.Size != 0 { // it says where the ladder may start
		return func(f *Frame[T]) { arith.Require(holds(f), "a size at which "+step.Name+" is false") }
	}
	var requirements requirementsCode[T]
	// No steering could give an equality between random variables a positive probability.
	if !step.Expr.Contains(func(e *checker.Expr) bool { return e.Name == "==" && e.Needs&checker.Chance != 0 }) {
		requirements = p.requirements(step.Expr, true)
	}
	mayRound := step.Expr.Contains(func(e *checker.Expr) bool {
		return e.Op == checker.Function && e.Name != "entry" && e.Name != "mod" || e.Op == checker.Entrywise && (len(e.Args) == 1 || e.Name == "^")
	})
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

var opposites = map[string]string{"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!="}

// requirements compiles the relations that would give a condition the wanted value. Of an alternative it takes the nearer.
func (p *Program[T]) requirements(e *checker.Expr, wanted bool) requirementsCode[T] {
	switch {
	case e.Op == checker.Logic && e.Name == "not":
		return p.requirements(e.Args[0], !wanted)
	case e.Op == checker.Logic && e.Name != "ifelse":
		a, b := p.requirements(e.Args[0], wanted), p.requirements(e.Args[1], wanted)
		marginOfA, marginOfB := p.margin(e.Args[0]), p.margin(e.Args[1])
		return func(f *Frame[T]) []Requirement[T] {
			switch {
			case (e.Name == "and") == wanted:
				return append(a(f), b(f)...)
			case (marginOfA(f) >= marginOfB(f)) == wanted:
				return a(f)
			}
			return b(f)
		}
	case e.Op == checker.Relation && wanted:
		return p.requirement(e.Name, e.Args[0], e.Args[1])
	case e.Op == checker.Relation && e.Name != "==" && e.Args[0].Shape.Scalar():
		return p.requirement(opposites[e.Name], e.Args[0], e.Args[1])
	}
	holds := p.test(e)
	return func(f *Frame[T]) []Requirement[T] {
		if holds(f) == wanted {
			return []Requirement[T]{{Left: []T{p.Zero}, Right: []T{p.One}}}
		}
		return []Requirement[T]{{Left: []T{p.One}, Right: []T{p.Zero}}}
	}
}

func (p *Program[T]) requirement(relation string, small, large *checker.Expr) requirementsCode[T] {
	if strings.HasPrefix(relation, ">") {
		small, large = large, small
	}
	// A bound on the largest entry is one on each, and those can all be met in one step.
	entriesOf := func(e *checker.Expr, extreme string) func(*Frame[T]) []T {
		if relation != "==" && e.Op == checker.Function && e.Name == extreme {
			e = e.Args[0]
		}
		return p.entries(e)
	}
	a, b := entriesOf(small, "max"), entriesOf(large, "min")
	return func(f *Frame[T]) []Requirement[T] {
		r := Requirement[T]{slices.Clone(a(f)), slices.Clone(b(f)), relation == "==", len(relation) == 1}
		if len(r.Left) != len(r.Right) || small.Shape.Scalar() && len(r.Left) > 1 {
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
func (p *Program[T]) margin(e *checker.Expr) func(*Frame[T]) float64 {
	switch {
	case e.Op == checker.Logic && e.Name == "not":
		a := p.margin(e.Args[0])
		return func(f *Frame[T]) float64 { return -a(f) }
	case e.Op == checker.Logic && e.Name != "ifelse":
		a, b, pick := p.margin(e.Args[0]), p.margin(e.Args[1]), map[string]func(a, b float64) float64{"and": math.Min, "or": math.Max}[e.Name]
		return func(f *Frame[T]) float64 {
			first := a(f)
			second := first
			_ = arith.Try(func() { second = b(f) }) // the first may have been its guard
			return pick(first, second)
		}
	case e.Op == checker.Variable && p.definitions[e.Slot] != nil:
		return p.margin(p.definitions[e.Slot])
	case e.Op != checker.Relation:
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
			switch room := (x - y) / (1 + math.Abs(x) + math.Abs(y)); e.Name[0] {
			case '>':
				least = min(least, room)
			case '<':
				least = min(least, -room)
			default:
				least = min(least, -math.Abs(room))
			}
		}
		return least
	}
}

// Margin compiles by how much a condition of the conclusion holds, from −1 to 1.
func (p *Program[T]) Margin(condition *checker.Expr) func(*Frame[T]) float64 {
	return p.margin(condition)
}

// Against compiles the relations that would make a condition of the conclusion false.
func (p *Program[T]) Against(condition *checker.Expr) func(*Frame[T]) []Requirement[T] {
	return p.requirements(condition, false)
}
