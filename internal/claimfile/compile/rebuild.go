package compile

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/steer"
)

// A rebuilder evaluates a case again in other arithmetics. The judge has met its equality hypotheses in float64 only,
// so it first moves the last digits of the inputs until they are met in the arithmetic of the conclusion.
type rebuilder struct {
	statement
	double *eval.Program[float64]
	inputs *domain.Inputs
	// against, if not nil, is a condition that is to be made false in the same way.
	against *tree.Expr
}

func movedTo[T any](ar arith.Arithmetic[T], places []domain.Place, values []T) domain.Moved[T] {
	return func(name string, drawn []float64) []T {
		entries := slices.Clone(ar.Floats(drawn))
		for j, place := range places {
			if place.Name == name {
				entries[place.Entry] = values[j]
			}
		}
		return entries
	}
}

func rebuilt[T any](p *eval.Program[T], inputs *domain.Inputs, m domain.Moved[T]) *eval.Frame[T] {
	f := p.NewFrame(inputs)
	f.Rebuilt, f.Moved = true, m
	return f
}

// required evaluates what the hypotheses ask for.
func required[T any](r rebuilder, p *eval.Program[T], m domain.Moved[T]) (requirements []eval.Requirement[T]) {
	f := rebuilt(p, r.inputs, m)
	f.Required = &requirements
	if f.Start(); r.against != nil {
		requirements = append(requirements, p.Against(r.against)(f)...)
	}
	return requirements
}

func (r rebuilder) hasEqualities() bool {
	return r.against != nil || slices.ContainsFunc(r.claim.Steps, func(step *tree.Step) bool {
		return step.Action == tree.Assume && step.Needs == 0 && step.Expr.Contains(func(e *tree.Expr) bool { return e.Relation == evidence.Equal })
	})
}

// polished returns the real inputs at which the equalities hold in an arithmetic, or nothing if they need or allow no move.
func (r rebuilder) polished(ar *precise.Arithmetic) (places []domain.Place, values []precise.Number) {
	if !r.hasEqualities() {
		return nil, nil
	}
	p := compileIn(r.statement, ar)
	var met bool
	ar.Unrecorded(func() {
		met = !slices.ContainsFunc(required(r, p, nil), func(q eval.Requirement[precise.Number]) bool {
			return q.Equal && !slices.EqualFunc(q.Left, q.Right, func(a, b precise.Number) bool { return ar.Sub(a, b).IsZero() })
		})
	})
	if places = r.inputs.Free(); met || len(places) == 0 {
		return nil, nil
	}
	start := make([]float64, len(places))
	for j, place := range places {
		start[j] = place.Value
	}
	entries, weights, step := r.linearised(places, start)
	if step == nil {
		return nil, nil
	}
	values, ok := ar.Polish(start, func(xs []precise.Number) []precise.Number {
		requirements, residuals := required(r, p, movedTo(ar, places, xs)), make([]precise.Number, len(entries))
		for i, e := range entries {
			q := requirements[e.Gap]
			residuals[i] = ar.Mul(ar.Float(weights[i]), ar.Sub(q.Left[e.Index], q.Right[e.Index]))
		}
		return residuals
	}, step)
	if !ok {
		return nil, nil
	}
	return places, values
}

// linearised returns the equalities, with the inequalities that are ties, and the relative step that removes their residuals.
func (r rebuilder) linearised(places []domain.Place, start []float64) (entries []steer.Entry, weights []float64, step func([]float64) []float64) {
	if r.against != nil {
		r.double = r.inDouble() // compiling the condition writes to the program, which other cases share
	}
	gaps := func(x []float64) (gaps []steer.Gap) {
		values := make([]float64, len(x))
		for j := range x {
			values[j] = start[j] * (1 + x[j])
		}
		_ = arith.Try(func() { gaps = r.double.Rounded(required(r, r.double, movedTo(r.double.Arithmetic, places, values))) }) // nil says it
		return gaps
	}
	origin := make([]float64, len(places))
	at := gaps(origin)
	model := steer.Linearise(gaps, origin, at, slices.Repeat([]float64{math.Inf(1)}, len(places)))
	if at == nil || model == nil {
		return nil, nil, nil
	}
	for k, g := range at {
		for i := range g.Left {
			if g.Equal || g.Left[i] == g.Right[i] {
				entries, weights = append(entries, steer.Entry{Gap: k, Index: i}), append(weights, model.Weight(k, g))
			}
		}
	}
	return entries, weights, model.Stepper(entries, nil)
}

// precisely returns a frame that has yet to start, and its program.
func (r rebuilder) precisely(ar *precise.Arithmetic) (*eval.Program[precise.Number], *eval.Frame[precise.Number]) {
	places, values := r.polished(ar)
	p := compileIn(r.statement, ar)
	return p, rebuilt(p, r.inputs, movedTo(ar, places, values))
}
