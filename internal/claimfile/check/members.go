package check

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A member of a class is declared as a function with no body, whose scope holds its table. So it can be passed like any other.

// tableName is one that no user can write.
const tableName = "its table"

func (c *checker) standingFor(table *tree.Expr, kind builtin.MemberKind) *symbol {
	params := []syntax.Target{{Name: "x"}}
	if kind == builtin.OfKernels {
		params = append(params, syntax.Target{Name: "y"})
	}
	return &symbol{params: params, body: &syntax.Node{}, scope: (&scope{line: c.line - 1}).with(tableName, &symbol{value: table})}
}

// memberNamed returns the table of the member that a node names, and its class, or nil.
func (c *checker) memberNamed(n *syntax.Node) (*tree.Expr, *builtin.DomainTraits) {
	function := c.passedFunction(c.scope, n).user
	if function == nil || function.scope.name != tableName {
		return nil, nil
	}
	table := function.scope.symbol.value
	return table, builtin.DomainOf(table.Step.Source)
}

// misusedLaw reports the name of a law where a value or a function is wanted.
func (c *checker) misusedLaw(n *syntax.Node) bool {
	_, class := c.memberNamed(n)
	if class != nil && class.Class.Kind == builtin.OfLaws {
		c.fail(n.At, "draw from it, with random x ~ "+n.Text, "%s is a law", n.Text)
	}
	return class != nil && class.Class.Kind == builtin.OfLaws
}

// ofMember checks a call of a member, or of a built-in that takes one. It reports false for any other call.
func (c *checker) ofMember(n *syntax.Node) (e *tree.Expr, is bool) {
	head, args := n.Args[0], n.Args[1:]
	if table, class := c.memberNamed(head); table != nil {
		if c.misusedLaw(head) {
			return nil, true
		}
		return c.valueOfMember(n, table, class), true
	}
	if len(args) == 0 || len(n.Clauses) > 0 || c.passedFunction(c.scope, head).user != nil {
		return nil, false
	}
	table, class := c.memberNamed(args[0])
	switch {
	case head.Text == "gram" && c.lookup(head.Text) == nil:
		return c.gram(n), true
	case table == nil || class.Class.Kind != builtin.OfFunctions:
	case head.Text == "grad" && len(args) == 2:
		if x := c.settled(func() *tree.Expr { return c.pointOf(table, args[1], false) }); x != nil {
			e = fractional(tree.CallOf(tree.MemberGradient, x.Shape, table, x))
		}
		return e, true
	case (head.Text == "argmin" || head.Text == "argmax") && len(args) == 1:
		if head.Text != class.Class.Extremum || !table.Step.Source.Class.Extremum {
			return c.fail(head.At, "argmin takes a member of convex or smooth, and argmax one of concave", "a member of %s need not have an %s", class.Name, head.Text), true
		}
		return fractional(tree.CallOf(tree.MemberExtremum, tree.ShapeOf(dimensionOf(table)), table)), true
	}
	return nil, false
}

func fractional(e *tree.Expr) *tree.Expr {
	e.Fractional = true
	return e
}

func dimensionOf(table *tree.Expr) *tree.Expr {
	if source := table.Step.Source; len(builtin.DomainOf(source).Parameters) > 0 {
		return source.Args[0]
	}
	return tree.One
}

// pointOf checks an argument of a member. One that takes a number may take each entry of an array instead.
func (c *checker) pointOf(table *tree.Expr, n *syntax.Node, eachEntry bool) *tree.Expr {
	x, dimension := c.expr(n), dimensionOf(table)
	if x == nil || eachEntry && dimension.Is(1) || x.Shape.IsVector() && tree.MayEqual(x.Shape.Length(), dimension) {
		return x
	}
	return c.fail(n.Start(), "pass a vector of that length", "%s is %s, and %s takes %s", brief(n), x.Shape, table.Step.Name, tree.ShapeOf(dimension))
}

func (c *checker) valueOfMember(n *syntax.Node, table *tree.Expr, class *builtin.DomainTraits) *tree.Expr {
	head, isKernel, usage := n.Args[0], class.Class.Kind == builtin.OfKernels, "(x)"
	if isKernel {
		usage = "(x, y)"
	}
	if len(n.Clauses) > 0 || len(n.Args) != 2 && !isKernel || len(n.Args) != 3 && isKernel {
		return c.fail(head.At, "write "+head.Text+usage, "wrong arguments for %s", head.Text)
	}
	points, ok := all(n.Args[1:], func(arg *syntax.Node) *tree.Expr { return c.pointOf(table, arg, !isKernel) })
	switch {
	case !ok:
		return nil
	case isKernel:
		return fractional(tree.CallOf(tree.KernelValue, tree.Scalar, table, points[0], points[1]))
	case dimensionOf(table).Is(1):
		return fractional(tree.CallOf(tree.MemberValue, points[0].Shape, table, points[0]))
	}
	return fractional(tree.CallOf(tree.MemberValue, tree.Scalar, table, points[0]))
}

// gram checks gram(k, X) and gram(k, X, Y), for any function k of two points.
func (c *checker) gram(n *syntax.Node) *tree.Expr {
	if len(n.Args) < 3 || len(n.Args) > 4 || c.passedFunction(c.scope, n.Args[1]).user == nil {
		return c.fail(n.Args[0].At, "write gram(k, X) or gram(k, X, Y), with the name of a kernel and points in rows", "wrong arguments for gram")
	}
	points, ok := all(n.Args[2:], func(arg *syntax.Node) *tree.Expr { return c.settled(func() *tree.Expr { return c.expr(arg) }) })
	if !ok {
		return nil
	}
	points = tree.Map(points, c.share)
	defer func(previous *scope) { c.scope = previous }(c.scope)
	list, call := &tree.Expr{Op: tree.Loop, Fold: tree.List, Slot: c.newSlot()}, &syntax.Node{Kind: syntax.Call, At: n.At, Args: []*syntax.Node{n.Args[1]}}
	var sizes []*tree.Expr
	for i, name := range []string{"each row", "each other row"} {
		rows, index := points[min(i, len(points)-1)], c.local(name, tree.Scalar)
		row := tree.Build(tree.Block, tree.ShapeOf(tree.One, rows.Shape.Cols), rows, index, tree.One, tree.One, rows.Shape.Cols)
		list.Clauses = append(list.Clauses, tree.Clause{Source: tree.Source{Domain: tree.Range, Args: []*tree.Expr{tree.One, rows.Shape.Rows}}, Slot: index.Slot})
		c.scope, sizes = c.scope.with(name, &symbol{value: tree.Transposed(row)}), append(sizes, rows.Shape.Rows)
		call.Args = append(call.Args, &syntax.Node{Kind: syntax.Name, At: n.Args[min(2+i, len(n.Args)-1)].Start(), Text: name})
	}
	value := c.number(call)
	if value == nil {
		return nil
	}
	list.Args, list.Shape = []*tree.Expr{value}, tree.ShapeOf(sizes...)
	return finished(list)
}
