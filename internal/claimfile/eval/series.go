package eval

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// series compiles a sum or a product whose last index grows, or returns nil for any other loop.
// The result reports false while that index is a number, as it is within a partial sum of an outer series.
func (p *Program[T]) series(e *tree.Expr) func(*Frame[T]) (T, bool) {
	clause, body, fold := e.Clauses[0], e.Args[0], builtin.FoldOf(e)
	adds := func(loop *tree.Expr) bool {
		return builtin.FoldOf(loop).By == tree.Add || builtin.FoldOf(loop).By == tree.Multiply
	}
	if p.expanding == nil || len(e.Clauses) > 1 || clause.Domain != tree.Range || !adds(e) {
		return nil
	}
	// Its expansion at infinity says nothing of a term that is defined piece by piece, or has a feature far out.
	piecewise := body.Contains(func(part *tree.Expr) bool {
		rough := (part.Op.IsPlain() || part.Op.IsLogical()) && !builtin.FunctionOf(part).Smooth
		return rough || part.Needs != 0 || part.Op == tree.Loop && !adds(part) || part.Op == tree.Recur
	})
	if piecewise {
		return nil
	}
	var landmarks []numberCode[T]
	body.Contains(func(part *tree.Expr) bool {
		if part.Op == tree.Constant || (part.Op == tree.Variable || part.Op == tree.Parameter) && part.Slot < e.Slot {
			landmarks = append(landmarks, p.number(part))
		}
		return false
	})
	first, last, term := p.count(clause.Args[0]), p.number(clause.Args[1]), p.number(body)
	return func(f *Frame[T]) (total T, grows bool) {
		end := last(f)
		if !math.IsNaN(p.Float64(end)) {
			return total, false
		}
		regular := 0.0
		for _, landmark := range landmarks {
			x := p.Float64(landmark(f))
			arith.Reach(!math.IsNaN(x), notExpandable) // it is the index of an outer series
			regular = max(regular, math.Abs(x))
		}
		total = p.expanding.Series(func(k T) T {
			if f.Numbers[clause.Slot] = k; fold.By == tree.Multiply {
				return p.Log(term(f))
			}
			return term(f)
		}, first(f), end, int(min(regular, 1e9)))
		switch {
		case fold.By == tree.Multiply:
			return p.Exp(total), true
		case fold.Averages:
			return p.Quo(total, p.Sub(end, p.Int(first(f)-1))), true
		}
		return total, true
	}
}
