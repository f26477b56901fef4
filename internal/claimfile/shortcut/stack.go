package shortcut

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/routine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// stack returns the matrix that has, for each turn along one axis, the value of a vector as a row.
func (l *lifter) stack(v *tree.Expr, axes axisSet) *tree.Expr {
	turns, length := l.along(axes).length, v.Shape.Length()
	tree.GiveUpUnless(l.axesOf(v)&^axes == 0 && v.Shape.IsVector() && !v.Shape.IsScalar() && !l.moves(length))
	shape := tree.ShapeOf(turns, length)
	switch {
	case !l.moves(v):
		return tree.Run(routine.AsRows, shape, l.fixed(v), turns)
	case v.Applies(tree.Transpose):
		return l.stack(v.Args[0], axes)
	case v.Op == tree.Block:
		return l.slices(v)
	case v.Applies(tree.Product) && v.Shape.IsColumn():
		tree.GiveUpUnless(!l.guarded)
		return tree.Times(l.stack(v.Args[1], axes), tree.Transposed(l.fixed(v.Args[0])))
	case v.Applies(tree.Product):
		tree.GiveUpUnless(!l.guarded)
		return tree.Times(l.stack(v.Args[0], axes), l.fixed(v.Args[1]))
	}
	tree.GiveUpUnless(v.Op == tree.Entrywise && (!l.guarded || isTotal(v)))
	args := tree.Map(v.Args, func(arg *tree.Expr) *tree.Expr {
		switch {
		case !arg.Shape.IsScalar():
			return l.stack(arg, axes)
		case l.moves(arg):
			return tree.Run(routine.AsColumns, shape, l.number(arg).Expr, length)
		}
		return l.fixed(arg)
	})
	if len(args) == 1 {
		return tree.Unary(v.Function, args[0])
	}
	return tree.Binary(v.Function, args[0], args[1])
}

// slices stacks a moving row or column of a fixed matrix.
func (l *lifter) slices(v *tree.Expr) *tree.Expr {
	a, top, left, rows, cols := l.fixed(v.Args[0]), v.Args[1], v.Args[2], v.Args[3], v.Args[4]
	if rows.Is(1) {
		tree.GiveUpUnless(!l.moves(left) && (!l.guarded || isWhole(left, cols, a.Shape.Cols)))
		top, rows = l.run(top, a.Shape.Rows)
		return block(a, top, left, rows, cols)
	}
	tree.GiveUpUnless(!l.moves(top) && (!l.guarded || isWhole(top, rows, a.Shape.Rows)))
	left, cols = l.run(left, a.Shape.Cols)
	return tree.Transposed(block(a, top, left, rows, cols))
}

// ofVectors lifts an inner product, a sum or a length.
func (l *lifter) ofVectors(e *tree.Expr) lifted {
	tree.GiveUpUnless(e.Op == tree.Call)
	v := e.Args[0]
	pair := len(v.Args) == 2 && !v.Args[0].Shape.IsScalar() && !v.Args[1].Shape.IsScalar()
	switch axes := l.axesOf(e); {
	case e.Applies(tree.Frobenius):
		return l.entrywise(tree.Sqrt, l.ofVectors(tree.CallOf(tree.SumOfSquares, tree.Scalar, v)))
	case e.Applies(tree.Product):
		return l.inner(v, e.Args[1])
	case e.Applies(tree.Sum) && v.Applies(tree.Multiply) && pair:
		return l.inner(v.Args[0], v.Args[1])
	case e.Applies(tree.SumOfSquares) && axes == bothAxes:
		tree.GiveUpUnless(v.Applies(tree.Subtract) && pair)
		a, b := l.byAxis(v.Args[0], v.Args[1])
		return lifted{tree.Run(routine.SquaredDistances, l.shapeOf(axes), a, b), axes}
	case e.Applies(tree.SumOfSquares):
		return l.inner(v, v)
	case e.Applies(tree.Sum) && v.Applies(tree.Power) && v.Args[1].Is(2):
		return l.ofVectors(tree.CallOf(tree.SumOfSquares, tree.Scalar, v.Args[0]))
	default:
		tree.GiveUpUnless(e.Applies(tree.Sum))
		return lifted{tree.Times(l.stack(v, axes), tree.Filled(tree.ShapeOf(v.Shape.Length()), tree.One)), axes}
	}
}

// byAxis stacks two vectors, of which each moves along its own axis, and returns that of the first axis first.
func (l *lifter) byAxis(u, v *tree.Expr) (_, _ *tree.Expr) {
	if l.axesOf(u) == secondAxis {
		u, v = v, u
	}
	return l.stack(u, firstAxis), l.stack(v, secondAxis)
}

func (l *lifter) inner(u, v *tree.Expr) lifted {
	axes := l.axesOf(u) | l.axesOf(v)
	if !l.moves(u) {
		u, v = v, u
	}
	switch {
	case axes == bothAxes:
		a, b := l.byAxis(u, v)
		return lifted{tree.Times(a, tree.Transposed(b)), axes}
	case l.moves(v):
		return lifted{tree.Run(routine.RowProducts, l.shapeOf(axes), l.stack(u, axes), l.stack(v, axes)), axes}
	case !v.Shape.IsColumn():
		v = tree.Transposed(v)
	}
	return lifted{tree.Times(l.stack(u, axes), l.fixed(v)), axes}
}

// sumOfArrays adds up vectors, or outer products with or without weights.
func (l *lifter) sumOfArrays(term *tree.Expr) *tree.Expr {
	ones := tree.Transposed(tree.Filled(l.shapeOf(firstAxis), tree.One))
	switch {
	case term.Shape.IsColumn():
		return tree.Transposed(tree.Times(ones, l.stack(term, firstAxis)))
	case term.Shape.IsVector():
		return tree.Times(ones, l.stack(term, firstAxis))
	}
	tree.GiveUpUnless(term.Applies(tree.Product) && term.Args[0].Shape.IsColumn())
	return tree.Times(tree.Transposed(l.stack(term.Args[0], firstAxis)), l.stack(term.Args[1], firstAxis))
}
