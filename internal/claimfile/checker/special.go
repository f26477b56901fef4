package checker

import (
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// extremum checks min or max: of the entries of one argument, or entry by entry across several.
func (c *checker) extremum(name string, n *syntax.Node) *Expr {
	args, ok := all(n.Args[1:], c.expr)
	if !ok {
		return nil
	}
	e := args[0]
	if len(args) == 1 {
		return call(name, scalar, e)
	}
	for i, arg := range args[1:] {
		if !e.Shape.Scalar() && !arg.Shape.Scalar() && !e.Shape.fits(arg.Shape) {
			return c.fail(n.Args[i+2].Start(), "give the arguments one shape", "%s of %s and %s", name, e.Shape, arg.Shape)
		}
		e = entrywise(name, e, arg)
	}
	return e
}

func (c *checker) isInfinity(n *syntax.Node) bool {
	return n.Kind == syntax.Name && (n.Text == "inf" || n.Text == "Inf") && c.lookup(n.Text) == nil
}

func (c *checker) norm(n *syntax.Node) *Expr {
	if len(n.Args) > 3 {
		return c.wrongArguments(n, "v, p")
	}
	v := c.expr(n.Args[1])
	switch {
	case v == nil:
		return nil
	case !v.Shape.vector():
		return c.fail(n.Args[0].At, fmt.Sprintf("choose opnorm(%[1]s), fro(%[1]s) or nuclear(%[1]s)", brief(n.Args[1])),
			"norm of a matrix is ambiguous: it could be opnorm, fro or nuclear")
	case len(n.Args) == 2:
		return call("fro", scalar, v)
	}
	magnitudes := build(Entrywise, "abs", v.Shape, v)
	if c.isInfinity(n.Args[2]) {
		return call("max", scalar, magnitudes)
	}
	p := c.number(n.Args[2])
	if p == nil {
		return nil
	}
	return entrywise("^", total(entrywise("^", magnitudes, p)), entrywise("/", one, p))
}

func (c *checker) dot(n *syntax.Node) *Expr {
	args, ok := c.arguments(n, "A, B", 0)
	switch {
	case !ok:
		return nil
	case !args[0].Shape.fits(args[1].Shape):
		return c.fail(n.Args[0].At, "give both the same shape", "dot of %s and %s", args[0].Shape, args[1].Shape)
	}
	return total(entrywise("*", args[0], args[1]))
}

func (c *checker) ifElse(n *syntax.Node) *Expr {
	if len(n.Args) != 4 {
		return c.wrongArguments(n, "condition, a, b")
	}
	test := c.condition(n.Args[1])
	branches, ok := all(n.Args[2:], c.number)
	if test == nil || !ok {
		return nil
	}
	return build(Logic, "ifelse", scalar, test, branches[0], branches[1])
}

// kernel checks kernel(h, X, Y): the matrix of h(⟨x, y⟩/d) over the rows x of X and y of Y, which defaults to X.
func (c *checker) kernel(n *syntax.Node) *Expr {
	if len(n.Args) < 3 || len(n.Args) > 4 || n.Args[1].Kind != syntax.Name {
		return c.fail(n.Args[0].At, "write let h(t) = …, then kernel(h, X) or kernel(h, X, Y)", "wrong arguments for kernel")
	}
	designs, ok := all(n.Args[2:], c.expr)
	if !ok {
		return nil
	}
	x, y, symmetry := designs[0], designs[len(designs)-1], ""
	if len(designs) == 1 {
		x = c.share(x)
		y, symmetry = x, "symmetric"
	}
	if !mayEqual(x.Shape.Cols, y.Shape.Cols) {
		return c.fail(n.Args[3].Start(), "put one point in each row", "these points differ in dimension: the matrices are %s and %s", x.Shape, y.Shape)
	}
	const cosineName = "the cosine" // no user's name has a space
	defer func(previous *scope) { c.scope = previous }(c.scope)
	entry := c.local(cosineName, scalar)
	c.scope = c.scope.with(cosineName, &symbol{value: entrywise("/", entry, x.Shape.Cols)})
	h := n.Args[1]
	body := c.settled(func() *Expr {
		return c.number(&syntax.Node{Kind: syntax.Call, At: h.At, Args: []*syntax.Node{h, {Kind: syntax.Name, At: h.At, Text: cosineName}}})
	})
	if body == nil {
		return nil
	}
	products := times(x, transposed(y))
	e := build(Apply, symmetry, products.Shape, products, body)
	e.Slot = entry.Slot
	e.bind(entry.Slot)
	return e
}
