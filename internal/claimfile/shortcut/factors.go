package shortcut

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/routine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A factor of a product is some kind of function of its source, perhaps transposed. It need not be formed to be applied.
type factor struct {
	kind   kind
	turned bool
	// source is as it was typed, unless it is ready.
	source *tree.Expr
	ready  bool
	// function and parameter are those of a spectral factor.
	function  tree.Function
	parameter *tree.Expr
}

type kind int

const (
	plain kind = iota
	inverse
	pseudoInverse
	divisor  // the left side of a backslash
	diagonal // the source is a matrix, of which only the diagonal is read, or that diagonal
	spectral
)

var kinds = map[tree.Function]kind{tree.Inverse: inverse, tree.PseudoInverse: pseudoInverse, tree.Divisor: divisor}

func (f factor) shape() tree.Shape {
	shape := f.source.Shape
	if f.kind == diagonal && shape.IsVector() {
		return tree.ShapeOf(shape.Length(), shape.Length())
	}
	if f.turned != (f.kind == pseudoInverse || f.kind == divisor) {
		return shape.Transposed()
	}
	return shape
}

func transposedAll(factors []factor) []factor {
	factors = slices.Clone(factors)
	slices.Reverse(factors)
	for i := range factors {
		factors[i].turned = !factors[i].turned
	}
	return factors
}

// areEqual reports whether two products are surely the same.
func areEqual(a, b []factor) bool {
	return slices.EqualFunc(a, b, func(f, g factor) bool {
		return f.kind == g.kind && f.kind != spectral && f.turned == g.turned && isSame(f.source, g.source)
	})
}

func isSame(a, b *tree.Expr) bool {
	switch {
	case a == b:
		return true
	case a.Op != b.Op || a.Op == tree.Shortcut:
		return false
	case a.Op == tree.Constant:
		return a.Value.Cmp(b.Value) == 0
	case a.Op == tree.Variable || a.Op == tree.Parameter:
		return a.Slot == b.Slot
	}
	return a.Op.IsPlain() && a.Function == b.Function && a.Relation == b.Relation && slices.EqualFunc(a.Args, b.Args, isSame)
}

// mostFactors bounds the search for the best order, and mostRepeated the power that is written out.
const mostFactors, mostRepeated = 8, 4

// gather appends the factors of e, and sets its numbers aside.
func (c *chain) gather(e *tree.Expr, turned bool, room int) {
	e = c.opened(e)
	f := factor{source: e, turned: turned}
	power, whole := int64(0), false
	if isPower(e) {
		power, whole = e.Args[1].Whole()
	}
	_, isFunction := routine.Functions[e.Function]
	switch definition := c.definitions[e.Slot]; {
	case e.Applies(tree.Transpose):
		c.gather(e.Args[0], !turned, room)
		return
	case e.Applies(tree.Product) && room > 1 && (len(c.factors) == 0 && room == mostFactors || !e.Shape.IsScalar()):
		first, second, before := e.Args[0], e.Args[1], len(c.factors)
		if turned {
			first, second = second, first
		}
		c.gather(first, turned, room-1)
		c.gather(second, turned, room-(len(c.factors)-before))
		return
	case e.Applies(tree.Multiply, tree.Divide) && e.Args[1].Shape.IsScalar() && !e.Shape.IsScalar():
		c.scales = append(c.scales, scale{e.Function, e.Args[1]})
		c.gather(e.Args[0], turned, room)
		return
	case e.Applies(tree.Multiply) && e.Args[0].Shape.IsScalar() && !e.Shape.IsScalar():
		c.scales = append(c.scales, scale{e.Function, e.Args[0]})
		c.gather(e.Args[1], turned, room)
		return
	case whole && 0 < power && power <= int64(min(room, mostRepeated)) && !e.Args[0].Contains(isPower):
		f.source = e.Args[0]
		c.factors = append(c.factors, slices.Repeat([]factor{f}, int(power))...)
		return
	case whole && power == -1:
		f.kind, f.source = inverse, e.Args[0]
	case kinds[e.Function] != plain:
		f.kind, f.source = kinds[e.Function], e.Args[0]
	case e.Applies(tree.DiagonalMatrix):
		f.kind, f.source = diagonal, e.Args[0]
	case e.Op == tree.Variable && definition != nil && definition.Applies(tree.DiagonalMatrix):
		f.kind = diagonal
	case isFunction && len(e.Args) == 1:
		f.kind, f.source, f.function, f.parameter = spectral, e.Args[0], e.Function, tree.One
	case isFunction && e.Args[1].Op == tree.Constant && !whole:
		f.kind, f.source, f.function, f.parameter = spectral, e.Args[0], e.Function, e.Args[1]
	}
	c.factors = append(c.factors, f)
}

// An operand is a matrix that is still to be transposed, if it is turned.
type operand struct {
	*tree.Expr
	turned bool
}

func (o operand) shape() tree.Shape {
	if o.turned {
		return o.Shape.Transposed()
	}
	return o.Shape
}

func (o operand) transposed() operand { return operand{o.Expr, !o.turned} }

func (o operand) formed() *tree.Expr {
	if !o.turned || o.Shape.IsScalar() {
		return o.Expr
	}
	return tree.Run(routine.Transpose, o.shape(), o.Expr)
}

func (c *chain) source(f factor) operand {
	if f.ready {
		return operand{f.source, f.turned}
	}
	return operand{c.rewrite(f.source), f.turned}
}

// formed returns the factor as a matrix.
func (c *chain) formed(f factor) operand {
	o := c.source(f)
	//exhaustive:enforce
	switch f.kind {
	case inverse:
		o.Expr = tree.Run(routine.Inverse, o.Shape, o.Expr)
	case pseudoInverse:
		o.Expr = tree.Run(routine.PseudoInverse, o.Shape.Transposed(), o.Expr)
	case divisor:
		o.Expr = tree.Run(routine.Divide, o.Shape.Transposed(), o.Expr, tree.IdentityMatrix(o.Shape.Rows))
	case spectral:
		o.Expr = tree.Run(routine.Functions[f.function].Of(), o.Shape, o.Expr, f.parameter)
	case diagonal:
		if o.turned = false; o.Shape.IsVector() {
			o.Expr = tree.CallOf(tree.DiagonalMatrix, f.shape(), o.Expr)
		}
	case plain:
	}
	return o
}

// applied returns f·b. It reports false if that is best done by forming f.
func (c *chain) applied(f factor, b operand) (operand, bool) {
	a, shape := c.source(f), tree.ShapeOf(f.shape().Rows, b.shape().Cols)
	by := func(r tree.Routine, more ...*tree.Expr) (operand, bool) {
		return operand{Expr: tree.Run(r, shape, append([]*tree.Expr{a.formed(), b.formed()}, more...)...)}, true
	}
	switch {
	case f.kind == inverse:
		return by(routine.Solve)
	case f.kind == pseudoInverse:
		return by(routine.LeastSquares)
	case f.kind == divisor:
		return by(routine.Divide)
	case f.kind == spectral && shape.IsColumn():
		return by(routine.Functions[f.function].Times(), f.parameter)
	case f.kind != diagonal:
		return operand{}, false
	}
	weights := a.Expr
	if !a.Shape.IsVector() {
		weights = tree.CallOf(tree.Diagonal, tree.ShapeOf(shape.Rows), weights)
	}
	spread := routine.AsColumns
	if b.turned {
		spread = routine.AsRows
	}
	return operand{tree.Binary(tree.Multiply, b.Expr, tree.Run(spread, b.Shape, weights, shape.Cols)), b.turned}, true
}

func isPower(e *tree.Expr) bool { return e.Applies(tree.MatrixPower) }
