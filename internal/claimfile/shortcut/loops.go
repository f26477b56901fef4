package shortcut

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/routine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// folds are the functions that gather an array as a loop gathers its terms.
var folds = map[tree.Function]tree.Function{tree.Add: tree.Sum, tree.Lesser: tree.Least, tree.Greater: tree.Greatest}

// loop computes all the terms of a loop at once, or else those of its innermost range. It returns nil if it can do neither.
func (r *rewriter) loop(e *tree.Expr) *tree.Expr {
	if whole := r.vectorised(e); whole != nil {
		return whole
	}
	last := len(e.Clauses) - 1
	for e.Clauses[last].IsFilter() {
		last--
	}
	fold := builtin.FoldOf(e)
	if last == 0 || fold.By != tree.Add || fold.Averages {
		return nil
	}
	// A loop owns the slots from its own on, which here leaves out those of the outer ranges.
	inner := *e
	inner.Clauses, inner.Slot = e.Clauses[last:], e.Clauses[last].Slot
	quick := r.vectorised(inner.Inherit())
	if quick == nil {
		return nil
	}
	quick.Args[2].Slot = r.slots
	r.slots++
	outer := e.WithOperands(r.rewrite)
	outer.Clauses, outer.Args = outer.Clauses[:last], []*tree.Expr{quick}
	return outer
}

// vectorised takes a loop over one range or two independent ones. A sum, a minimum or a maximum may have filters after them.
func (r *rewriter) vectorised(e *tree.Expr) *tree.Expr {
	l, fold, body, turns := &lifter{rewriter: r}, builtin.FoldOf(e), e.Args[0], tree.One
	var filter *tree.Expr
	for _, clause := range e.Clauses {
		switch {
		case clause.IsFilter() && filter == nil:
			filter = clause.Args[0]
		case clause.IsFilter():
			filter = tree.Logical(tree.And, filter, clause.Args[0])
		case clause.Domain != tree.Range || filter != nil || len(l.axes) == 2 || slices.ContainsFunc(clause.Args, l.moves):
			return nil
		default:
			length := tree.RangeLength(clause.Args[0], clause.Args[1])
			l.axes = append(l.axes, axis{clause.Slot, clause.Args[0], length})
			turns = tree.SizeOf(tree.Multiply, turns, tree.Binary(tree.Greater, length, tree.Integer(0)))
		}
	}
	if filter != nil {
		if folds[fold.By] == tree.NoFunction || fold.Averages || !body.Shape.IsScalar() {
			return nil
		}
		body = tree.Choice(filter, body, tree.Integer(0))
	}
	if !l.moves(body) || turns.Op == tree.Constant && r.size(turns) < tree.FewEntries ||
		slices.ContainsFunc(l.axes, func(a axis) bool { return a.length.Op == tree.Constant && a.length.Value.Cmp(tree.One.Value) <= 0 }) {
		return nil
	}
	whole := l.gathered(e, body, filter)
	if whole == nil {
		return nil
	} else if fold.Averages {
		whole = tree.Binary(tree.Divide, whole, turns)
	}
	either := tree.Build(tree.Either, e.Shape, turns, r.rewrite(whole), e.WithOperands(r.rewrite))
	either.Free = e.Free
	return either
}

// gathered returns the fold of all the terms, or nil.
func (l *lifter) gathered(e, body, filter *tree.Expr) (whole *tree.Expr) {
	defer tree.StopIfGivenUp()
	switch by := builtin.FoldOf(e).By; {
	case e.Fold == tree.List:
		return l.over(l.all(), l.number(body))
	case body.Shape.IsScalar() && folds[by] != tree.NoFunction:
		terms := l.over(l.all(), l.number(body))
		if filter != nil && by != tree.Add {
			terms = tree.Run(routine.Kept, terms.Shape, terms, l.over(l.all(), l.number(filter)))
		}
		return tree.CallOf(folds[by], tree.Scalar, terms)
	case by == tree.Add && len(l.axes) == 1:
		return l.sumOfArrays(body)
	}
	return nil
}

// apply computes a user's function of all the entries at once, or returns nil.
func (r *rewriter) apply(e *tree.Expr) (quick *tree.Expr) {
	defer tree.StopIfGivenUp()
	function := e.Args[1]
	l := &lifter{rewriter: r, axes: []axis{{slot: function.Parameters[0].Slot}}, entries: e.Args[0]}
	tree.GiveUpUnless(l.moves(function.Args[0]) && !e.Shape.IsScalar())
	return r.rewrite(l.number(function.Args[0]).Expr)
}

// over repeats a value along the axes that it lacks.
func (l *lifter) over(axes axisSet, v lifted) *tree.Expr {
	switch v.axes {
	case axes:
		return v.Expr
	case 0:
		return tree.Filled(l.shapeOf(axes), v.Expr)
	case firstAxis:
		return tree.Run(routine.AsColumns, l.shapeOf(axes), v.Expr, l.axes[1].length)
	default:
		return tree.Run(routine.AsRows, l.shapeOf(axes), v.Expr, l.axes[0].length)
	}
}
