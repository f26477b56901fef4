package shortcut

import (
	"cmp"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/routine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A chain is a product of matrices and numbers. It is multiplied out in the cheapest order, and only as far as it is needed.
type chain struct {
	*rewriter
	factors []factor
	scales  []scale
}

// A scale is a number by which the product is multiplied or divided.
type scale struct {
	by     tree.Function
	number *tree.Expr
}

func (r *rewriter) chainOf(e *tree.Expr) *chain {
	c := &chain{rewriter: r}
	c.gather(e, false, mostFactors)
	return c
}

func (c *chain) scaled(e *tree.Expr) *tree.Expr {
	for _, s := range slices.Backward(c.scales) {
		e = tree.Binary(s.by, e, c.rewrite(s.number))
	}
	return e
}

func (c *chain) cheapest(candidates []operand) operand {
	return slices.MinFunc(candidates, func(a, b operand) int {
		return cmp.Compare(c.sizes.WorkOf(a.Expr).Nanoseconds, c.sizes.WorkOf(b.Expr).Nanoseconds)
	})
}

// products returns the best way to each run of the factors: [i][j] is that of factors[i:j].
func (c *chain) products(factors []factor) [][]operand {
	best := make([][]operand, len(factors))
	for i := len(factors) - 1; i >= 0; i-- {
		best[i] = make([]operand, len(factors)+1)
		best[i][i+1] = c.formed(factors[i])
		for j := i + 2; j <= len(factors); j++ {
			var candidates []operand
			for k := j - 1; k > i; k-- {
				candidates = append(candidates, multiplied(best[i][k], best[k][j], factors[i:k], factors[k:j]))
			}
			if o, ok := c.applied(factors[i], best[i+1][j]); ok {
				candidates = append(candidates, o)
			}
			if o, ok := c.applied(transposedAll(factors[j-1 : j])[0], best[i][j-1].transposed()); ok {
				candidates = append(candidates, o.transposed())
			}
			best[i][j] = c.cheapest(candidates)
		}
	}
	return best
}

// multiplied returns a·b, which are the products of these factors.
func multiplied(a, b operand, ofA, ofB []factor) operand {
	shape := tree.ShapeOf(a.shape().Rows, b.shape().Cols)
	switch {
	case areEqual(ofA, transposedAll(ofB)):
		return operand{Expr: tree.Run(routine.Gram(a.turned), shape, a.Expr)}
	case areEqual(ofA, ofB):
		return operand{tree.Run(routine.Square, a.Shape, a.Expr), a.turned}
	}
	return operand{Expr: tree.Run(routine.Product(a.turned, b.turned), shape, a.Expr, b.Expr)}
}

func (c *chain) value() *tree.Expr {
	return c.scaled(c.products(c.factors)[0][len(c.factors)].formed())
}

func (c *chain) isPlain() bool { return len(c.factors) == 1 && c.factors[0].kind == plain }

// The rest return nil if there is nothing to gain.

func (c *chain) entry(row, col *tree.Expr) *tree.Expr {
	if c.isPlain() {
		return nil
	}
	unit := func(index, length *tree.Expr, turned bool) []factor {
		if length.Is(1) && index.Is(1) {
			return nil
		}
		return []factor{{source: tree.Run(routine.Unit, tree.ShapeOf(length), index, length), turned: turned, ready: true}}
	}
	c.factors = slices.Concat(unit(row, c.factors[0].shape().Rows, true), c.factors, unit(col, c.factors[len(c.factors)-1].shape().Cols, false))
	return c.value()
}

func (c *chain) trace() *tree.Expr {
	switch f := c.factors[0]; {
	case len(c.factors) > 1:
	case f.kind == inverse:
		return c.scaled(tree.Run(routine.TraceOfInverse, tree.Scalar, c.source(f).Expr))
	case f.kind == spectral:
		return c.scaled(tree.Run(routine.Functions[f.function].Trace(), tree.Scalar, c.source(f).Expr, f.parameter))
	default:
		return nil
	}
	var candidates []operand
	for turn := range c.factors {
		factors := slices.Concat(c.factors[turn:], c.factors[:turn])
		best := c.products(factors)
		for k := 1; k < len(factors); k++ {
			a, b := best[0][k], best[k][len(factors)].transposed()
			switch {
			case areEqual(factors[:k], transposedAll(factors[k:])):
				a.Expr = tree.Run(routine.SumOfSquares, tree.Scalar, a.Expr)
			case areEqual(factors[:k], factors[k:]):
				a.Expr = tree.Run(routine.TraceOfSquare, tree.Scalar, a.Expr)
			default:
				a.Expr = tree.Run(routine.Inner, tree.Scalar, a.Expr, operand{b.Expr, a.turned != b.turned}.formed())
			}
			candidates = append(candidates, a)
		}
	}
	return c.scaled(c.cheapest(candidates).Expr)
}

func (c *chain) diagonal(shape tree.Shape) *tree.Expr {
	last := len(c.factors)
	if last == 1 || c.factors[0].shape().Rows.Print != c.factors[last-1].shape().Cols.Print {
		return nil
	}
	best, candidates := c.products(c.factors), []operand(nil)
	for k := 1; k < last; k++ {
		candidates = append(candidates, operand{Expr: tree.Run(routine.RowProducts, shape, best[0][k].formed(), best[k][last].transposed().formed())})
	}
	return c.scaled(c.cheapest(candidates).Expr)
}
