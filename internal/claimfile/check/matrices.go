package check

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

func (c *checker) index(n *syntax.Node) *tree.Expr {
	base, indices := n.Args[0], n.Args[1:]
	if kind := c.expectationIn(n); kind != nil {
		return c.expectation(kind, n)
	}
	if len(n.Clauses) > 0 {
		return c.fail(n.At, "write a loop in round brackets, as in sum(x[i] for i in 1..n)", "an index cannot hold a loop")
	}
	if base.Kind == syntax.Name {
		meaning := c.lookup(base.Text)
		if builtin.Functions[base.Text] != nil && meaning == nil {
			return c.fail(n.At, "call it with round brackets: "+base.Text+"(…)", "%s is a function", base.Text)
		}
		for meaning != nil && meaning.argument != nil && meaning.argument.node.Kind == syntax.Name && !meaning.argument.varies {
			meaning = c.lookupIn(meaning.argument.scope, meaning.argument.node.Text)
		}
		if meaning != nil && meaning.sequence != nil {
			return c.term(n, meaning.sequence)
		}
		if meaning != nil && meaning.value != nil && meaning.value.IsFamily() {
			return c.member(n, meaning.value)
		}
	}
	a := c.expr(base)
	switch {
	case a == nil:
		return nil
	case len(indices) > 2, len(indices) == 1 && !a.Shape.IsVector():
		return c.fail(n.At, "write A[i, j] for an entry, A[i, :] for a row and A[:, j] for a column", "%s is %s, and takes two indices", brief(base), a.Shape)
	}
	rows, cols := extent{first: tree.One, length: tree.One}, extent{first: tree.One, length: tree.One}
	switch {
	case len(indices) == 2:
		rows, cols = c.extent(indices[0], a.Shape.Rows), c.extent(indices[1], a.Shape.Cols)
	case a.Shape.Cols.Is(1):
		rows = c.extent(indices[0], a.Shape.Rows)
	default:
		cols = c.extent(indices[0], a.Shape.Cols)
	}
	if rows.first == nil || cols.first == nil {
		return nil
	}
	if rows.list != nil {
		a = pickRows(a, rows.list)
	}
	if cols.list != nil {
		a = tree.Transposed(pickRows(tree.Transposed(a), cols.list))
	}
	if shape := tree.ShapeOf(rows.length, cols.length); !shape.IsScalar() {
		return tree.Build(tree.Block, shape, a, rows.first, cols.first, rows.length, cols.length).LinearIn(1)
	}
	return tree.Build(tree.Entry, tree.Scalar, a, rows.first, cols.first).LinearIn(1)
}

func (c *checker) member(n *syntax.Node, family *tree.Expr) *tree.Expr {
	if len(n.Args) != 2 {
		return c.fail(n.At, "pick the member first, as in "+n.Args[0].Text+"[k][i, j]", "a family takes one index")
	}
	if k := c.inRange(c.count(n.Args[1]), n.Args[1], family.Step.Members); k != nil {
		return tree.Build(tree.Member, family.Shape, family, k, family.Step.Members)
	}
	return nil
}

// An extent is a run of rows or of columns, after a list of indices has picked some, if there is one.
type extent struct{ first, length, list *tree.Expr }

func pickRows(a, list *tree.Expr) *tree.Expr {
	return tree.CallOf(tree.Rows, tree.ShapeOf(list.Shape.Length(), a.Shape.Cols), a, list).LinearIn(1)
}

func (c *checker) extent(n *syntax.Node, size *tree.Expr) extent {
	if n.Kind == syntax.Whole {
		return extent{first: tree.One, length: size}
	} else if !n.Is("..") {
		index := c.settled(func() *tree.Expr { return c.argument(builtin.Vector, n) })
		if index != nil && !index.Shape.IsScalar() {
			return extent{tree.One, index.Shape.Length(), index}
		}
		return extent{first: c.inRange(c.whole(index, n), n, size), length: tree.One}
	}
	first, last := c.count(n.Args[0]), c.count(n.Args[1])
	if first == nil || last == nil {
		return extent{}
	}
	// The ends of an empty slice may lie just outside.
	if length := tree.RangeLength(first, last); !length.Is(0) && !last.Is(0) {
		first, last = c.inRange(first, n.Args[0], size), c.inRange(last, n.Args[1], size)
	}
	switch {
	case first == nil || last == nil:
		return extent{}
	case (first.Needs|last.Needs)&tree.Chance != 0:
		return extent{first: c.fail(n.At, "draw its ends with for", "a range of indices cannot be random")}
	}
	return extent{first: first, length: tree.RangeLength(first, last)}
}

func (c *checker) inRange(e *tree.Expr, n *syntax.Node, size *tree.Expr) *tree.Expr {
	switch {
	case e == nil || e.Op != tree.Constant:
		return e
	case e.Value.Sign() <= 0:
		return c.fail(n.Start(), "indices start at 1", "the index %s is out of range", brief(n))
	case size.Op == tree.Constant && e.Value.Cmp(size.Value) > 0:
		return c.fail(n.Start(), "the last index is "+size.Text, "the index %s is out of range", brief(n))
	}
	return e
}

// matrix checks [a, b; c, d], whose parts may be blocks.
func (c *checker) matrix(n *syntax.Node) *tree.Expr {
	if len(n.Clauses) > 0 {
		if len(n.Args) > 1 || len(n.Args[0].Args) > 1 {
			return c.fail(n.At, "write [EXPRESSION for i in 1..n for j in 1..m]", "a loop takes one expression")
		}
		return c.loop(tree.List, n, n.Args[0].Args[0])
	}
	rows, ok := all(n.Args, func(row *syntax.Node) *tree.Expr {
		if blocks, ok := all(row.Args, c.expr); ok {
			return c.join(tree.Beside, row.Args, blocks)
		}
		return nil
	})
	if !ok {
		return nil
	}
	return c.join(tree.Above, n.Args, rows)
}

// join puts blocks beside or above one another.
func (c *checker) join(how tree.Op, nodes []*syntax.Node, blocks []*tree.Expr) *tree.Expr {
	if len(blocks) == 1 {
		return blocks[0]
	}
	turned := func(s tree.Shape) tree.Shape {
		if how == tree.Beside {
			return s.Transposed()
		}
		return s
	}
	total := turned(blocks[0].Shape)
	for i, block := range blocks[1:] {
		shape := turned(block.Shape)
		if !tree.MayEqual(shape.Cols, total.Cols) {
			return c.fail(nodes[i+1].Start(), "make the rows equally long, and the blocks of a row equally high",
				"%s is %s, and what comes before it is %s", brief(nodes[i+1]), block.Shape, turned(total))
		}
		total.Rows = tree.SizeOf(tree.Add, total.Rows, shape.Rows)
	}
	return tree.Build(how, turned(total), blocks...).LinearIn(len(blocks))
}
