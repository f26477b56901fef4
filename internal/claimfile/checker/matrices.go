package checker

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

func (c *checker) index(n *syntax.Node) *Expr {
	base, indices := n.Args[0], n.Args[1:]
	if name, ok := c.expectationName(n); ok {
		return c.expectation(name, n)
	}
	if len(n.Clauses) > 0 {
		return c.fail(n.At, "write a loop in round brackets, as in sum(x[i] for i in 1..n)", "an index cannot hold a loop")
	}
	if base.Kind == syntax.Name {
		meaning := c.lookup(base.Text)
		if _, builtin := functions[base.Text]; builtin && meaning == nil {
			return c.fail(n.At, "call it with round brackets: "+base.Text+"(…)", "%s is a function", base.Text)
		}
		if meaning != nil && meaning.value != nil && meaning.value.isFamily() {
			return c.member(n, meaning.value)
		}
	}
	a := c.expr(base)
	switch {
	case a == nil:
		return nil
	case len(indices) > 2, len(indices) == 1 && !a.Shape.vector():
		return c.fail(n.At, "write A[i, j] for an entry, A[i, :] for a row and A[:, j] for a column", "%s is %s, and takes two indices", brief(base), a.Shape)
	}
	rows, cols := extent{one, one}, extent{one, one}
	switch {
	case len(indices) == 2:
		rows, cols = c.extent(indices[0], a.Shape.Rows), c.extent(indices[1], a.Shape.Cols)
	case a.Shape.Cols.is(1):
		rows = c.extent(indices[0], a.Shape.Rows)
	default:
		cols = c.extent(indices[0], a.Shape.Cols)
	}
	if rows.first == nil || cols.first == nil {
		return nil
	}
	if shape := (Shape{rows.length, cols.length}); !shape.Scalar() {
		return call("block", shape, a, rows.first, cols.first, rows.length, cols.length).linear(1)
	}
	return call("entry", scalar, a, rows.first, cols.first).linear(1)
}

func (c *checker) member(n *syntax.Node, family *Expr) *Expr {
	if len(n.Args) != 2 {
		return c.fail(n.At, "pick the member first, as in "+n.Args[0].Text+"[k][i, j]", "a family takes one index")
	}
	if k := c.position(n.Args[1], family.step.Members); k != nil {
		return build(Member, "", family.Shape, family, k, family.step.Members)
	}
	return nil
}

// An extent is a run of rows or of columns.
type extent struct{ first, length *Expr }

func (c *checker) extent(n *syntax.Node, size *Expr) extent {
	switch {
	case n.Kind == syntax.Whole:
		return extent{one, size}
	case !n.Is(".."):
		return extent{c.position(n, size), one}
	}
	first, last := c.position(n.Args[0], size), c.count(n.Args[1])
	if last != nil && !last.is(0) { // the end of an empty slice
		last = c.position(n.Args[1], size)
	}
	switch {
	case first == nil || last == nil:
		return extent{}
	case (first.Needs|last.Needs)&Chance != 0:
		return extent{c.fail(n.At, "draw its ends with for", "a range of indices cannot be random"), nil}
	}
	return extent{first, rangeLength(first, last)}
}

func rangeLength(first, last *Expr) *Expr {
	if first.is(1) {
		return last
	}
	return sizeOf("+", sizeOf("-", last, first), one)
}

func (c *checker) position(n *syntax.Node, size *Expr) *Expr {
	e := c.count(n)
	switch {
	case e == nil || e.Op != Constant:
		return e
	case e.Value.Sign() <= 0:
		return c.fail(n.Start(), "indices start at 1", "the index %s is out of range", brief(n))
	case size.Op == Constant && e.Value.Cmp(size.Value) > 0:
		return c.fail(n.Start(), "the last index is "+size.text, "the index %s is out of range", brief(n))
	}
	return e
}

// matrix checks [a, b; c, d], whose parts may be blocks.
func (c *checker) matrix(n *syntax.Node) *Expr {
	if len(n.Clauses) > 0 {
		if len(n.Args) > 1 || len(n.Args[0].Args) > 1 {
			return c.fail(n.At, "write [EXPRESSION for i in 1..n for j in 1..m]", "a loop takes one expression")
		}
		return c.loop("list", n, n.Args[0].Args[0])
	}
	rows, ok := all(n.Args, func(row *syntax.Node) *Expr {
		if blocks, ok := all(row.Args, c.expr); ok {
			return c.join("beside", row.Args, blocks)
		}
		return nil
	})
	if !ok {
		return nil
	}
	return c.join("above", n.Args, rows)
}

// join puts blocks beside or above one another.
func (c *checker) join(how string, nodes []*syntax.Node, blocks []*Expr) *Expr {
	if len(blocks) == 1 {
		return blocks[0]
	}
	turned := func(s Shape) Shape {
		if how == "beside" {
			return Shape{s.Cols, s.Rows}
		}
		return s
	}
	total := turned(blocks[0].Shape)
	for i, block := range blocks[1:] {
		shape := turned(block.Shape)
		if !mayEqual(shape.Cols, total.Cols) {
			return c.fail(nodes[i+1].Start(), "make the rows equally long, and the blocks of a row equally high",
				"%s is %s, and what comes before it is %s", brief(nodes[i+1]), block.Shape, turned(total))
		}
		total.Rows = sizeOf("+", total.Rows, shape.Rows)
	}
	return call(how, turned(total), blocks...).linear(len(blocks))
}
