package shortcut

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/routine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A lifter turns the term of a loop into the array of all its terms. Its methods panic where they cannot.
type lifter struct {
	*rewriter
	axes []axis
	// entries, if not nil, is a matrix over whose entries the only axis runs.
	entries *tree.Expr
	// guarded says that the loop may skip the expression, which must therefore have a value at every turn.
	guarded bool
}

// An axis is a variable that runs over length whole numbers, from first on.
type axis struct {
	slot          int
	first, length *tree.Expr
}

type axisSet int

const firstAxis, secondAxis, bothAxes axisSet = 1, 2, 3

// A lifted value is a number if it moves along no axis, a column if along one, and a matrix if along both.
type lifted struct {
	*tree.Expr
	axes axisSet
}

func (l *lifter) axesOf(e *tree.Expr) (axes axisSet) {
	for i, a := range l.axes {
		if slices.Contains(e.Free, a.slot) {
			axes |= 1 << i
		}
	}
	return axes
}

func (l *lifter) moves(e *tree.Expr) bool { return l.axesOf(e) != 0 }

func (l *lifter) all() axisSet { return 1<<len(l.axes) - 1 }

// along returns the only axis of a set.
func (l *lifter) along(axes axisSet) axis {
	tree.GiveUpUnless(l.entries == nil && (axes == firstAxis || axes == secondAxis))
	return l.axes[axes-1]
}

func (l *lifter) shapeOf(axes axisSet) tree.Shape {
	if axes == bothAxes {
		return tree.ShapeOf(l.axes[0].length, l.axes[1].length)
	}
	return tree.ShapeOf(l.along(axes).length)
}

// fixed passes on an expression that is the same at every turn.
func (l *lifter) fixed(e *tree.Expr) *tree.Expr {
	tree.GiveUpUnless(!l.moves(e) && (!l.guarded || alwaysHasValue(e)))
	return e
}

func alwaysHasValue(e *tree.Expr) bool {
	return !e.Contains(func(part *tree.Expr) bool {
		return part.Op != tree.Constant && part.Op != tree.Variable && (part.Op != tree.Entrywise || !isTotal(part))
	})
}

// isTotal reports whether an entrywise function has a value wherever its arguments have.
func isTotal(e *tree.Expr) bool {
	if last := e.Args[len(e.Args)-1]; e.Applies(tree.Power) {
		power, whole := last.Whole()
		return whole && power >= 0
	} else if e.Applies(tree.Divide) {
		return last.Op == tree.Constant && last.Value.Sign() != 0
	}
	return builtin.FunctionOf(e).Total
}

// number lifts an expression whose value is one.
func (l *lifter) number(e *tree.Expr) lifted {
	tree.GiveUpUnless(e.Shape.IsScalar())
	axes := l.axesOf(e)
	switch {
	case axes == 0:
		return lifted{l.fixed(e), 0}
	case (e.Op == tree.Variable || e.Op == tree.Parameter) && l.entries != nil:
		return lifted{l.entries, axes}
	case e.Op == tree.Variable:
		return lifted{tree.Run(routine.Counting, l.shapeOf(axes), l.along(axes).first, l.along(axes).length), axes}
	case e.Op == tree.Entrywise:
		tree.GiveUpUnless(!l.guarded || isTotal(e))
		return l.entrywise(e.Function, tree.Map(e.Args, l.number)...)
	case e.Op.IsLogical():
		return l.logical(e)
	case e.Op == tree.Entry:
		return l.entry(e)
	}
	return l.ofVectors(e)
}

func (l *lifter) entrywise(f tree.Function, args ...lifted) lifted {
	a, b := args[0], args[len(args)-1]
	switch axes := a.axes | b.axes; {
	case len(args) == 1:
		return lifted{tree.Unary(f, a.Expr), axes}
	case a.axes == 0 || b.axes == 0:
		return lifted{tree.Binary(f, a.Expr, b.Expr), axes}
	default:
		return lifted{tree.Binary(f, l.over(axes, a), l.over(axes, b)), axes}
	}
}

// logical writes a condition as 1 or 0.
func (l *lifter) logical(e *tree.Expr) lifted {
	one := lifted{Expr: tree.One}
	not := func(v lifted) lifted { return l.entrywise(tree.Subtract, one, v) }
	first := l.number(e.Args[0])
	if e.Op == tree.Not {
		return not(first)
	}
	defer func(outer bool) { l.guarded = outer }(l.guarded)
	l.guarded = l.guarded || e.Op != tree.Compare
	second := l.number(e.Args[1])
	switch e.Op {
	case tree.And:
		return l.entrywise(tree.Lesser, first, second)
	case tree.Or:
		return l.entrywise(tree.Greater, first, second)
	case tree.IfElse:
		return l.entrywise(tree.Add, l.entrywise(tree.Where, first, second), l.entrywise(tree.Where, not(first), l.number(e.Args[2])))
	default:
	}
	order := l.entrywise(tree.Order, first, second)
	return lifted{tree.Indicator(e.Relation, order.Expr), order.axes}
}

// run returns where an index starts, if it is a variable of the loop plus something fixed, and how many values it takes.
func (l *lifter) run(index, size *tree.Expr) (first, length *tree.Expr) {
	if !l.moves(index) {
		tree.GiveUpUnless(!l.guarded || index.Is(1) && size.Is(1))
		return index, tree.One
	}
	a, variable := l.along(l.axesOf(index)), index
	if index.Applies(tree.Add, tree.Subtract) && !l.moves(index.Args[1]) {
		variable = index.Args[0]
	}
	tree.GiveUpUnless(variable.Op == tree.Variable)
	if first = a.first; variable != index {
		first = tree.Binary(index.Function, first, index.Args[1])
	}
	tree.GiveUpUnless(!l.guarded || isWhole(first, a.length, size))
	return first, a.length
}

func isWhole(first, length, size *tree.Expr) bool { return first.Is(1) && isSame(length, size) }

func block(a, top, left, rows, cols *tree.Expr) *tree.Expr {
	if isWhole(top, rows, a.Shape.Rows) && isWhole(left, cols, a.Shape.Cols) {
		return a
	}
	return tree.Build(tree.Block, tree.ShapeOf(rows, cols), a, top, left, rows, cols)
}

func (l *lifter) entry(e *tree.Expr) lifted {
	a, ofRow, ofCol := l.fixed(e.Args[0]), l.axesOf(e.Args[1]), l.axesOf(e.Args[2])
	top, rows := l.run(e.Args[1], a.Shape.Rows)
	left, cols := l.run(e.Args[2], a.Shape.Cols)
	part := block(a, top, left, rows, cols)
	switch {
	case ofRow == ofCol:
		part = tree.CallOf(tree.Diagonal, tree.ShapeOf(rows), part)
	case ofRow == 0 || ofCol == firstAxis:
		part = tree.Transposed(part)
	}
	return lifted{part, ofRow | ofCol}
}
