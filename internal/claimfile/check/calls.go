package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

func (c *checker) call(n *syntax.Node) *tree.Expr {
	head := n.Args[0]
	if head.Kind != syntax.Name {
		return c.fail(n.At, "write a product with *", "no operator after %s", brief(head))
	}
	if kind := c.expectationIn(n); kind != nil {
		return c.expectation(kind, n)
	}
	if e, is := c.ofMember(n); is {
		return e
	}
	name, meaning, function := head.Text, c.meaningOf(head), c.callee(c.scope, head)
	switch {
	case function.user != nil:
		return c.invoke(n, function.user)
	case meaning != nil && meaning.isUnknown() && !isReserved(name):
		return nil
	case builtin.Derivatives[name] != nil && function.builtin == nil:
		return c.derivative(builtin.Derivatives[name], n)
	case len(n.Clauses) > 0 && (function.builtin != nil || builtin.Folds[name] != nil):
		return c.folded(n)
	case function.builtin != nil:
		return c.builtin(function.builtin, n)
	case meaning != nil && meaning.isUnknown():
		return nil
	case meaning != nil:
		return c.fail(n.At, "write "+name+"*(…) for a product, or "+name+"[…] for an entry", "%s is not a function", name)
	case builtin.Folds[name] != nil:
		return c.fail(head.At, "write "+name+"(EXPRESSION for x in real(a, b))", "%s needs a loop", name)
	case orders[name] != "":
		return c.fail(head.At, "write check a == b + "+name+"(g)", "%s(…) is allowed only as the last term of a statement", name)
	}
	if len(n.Clauses) == 0 {
		all(n.Args[1:], c.operand)
	}
	return c.fail(head.At, c.suggestFunction(name), "unknown function %s", name)
}

func (c *checker) suggestFunction(name string) string {
	if local := foreignFunctions[name]; local != "" {
		return "write " + local
	}
	if builtin.Laws[name] != nil {
		return "a law goes on a random line, or after ->"
	}
	known := slices.Concat(slices.Collect(maps.Keys(builtin.Functions)), slices.Collect(maps.Keys(builtin.Folds)), slices.Collect(maps.Keys(builtin.Derivatives)))
	slices.Sort(known)
	known = slices.Compact(known)
	if nearest, ok := syntax.Nearest(name, slices.Concat(known, c.visible())); ok {
		return "did you mean " + nearest + "?"
	}
	return "define it with let " + name + "(x) = …, or use one of: " + strings.Join(known, " ")
}

func (c *checker) builtin(function *builtin.FunctionTraits, n *syntax.Node) *tree.Expr {
	args, ok := c.arguments(n, function.Signature)
	switch {
	case ok:
		return function.Call(args)
	case function.Chooses && len(args) > 1 && c.isInferring():
		return cmp.Or(args[1:]...)
	}
	return nil
}

// arguments checks those of a call, or the lack of any after a bare name. One with a mistake is nil.
func (c *checker) arguments(n *syntax.Node, signature builtin.Signature) (args []*tree.Expr, ok bool) {
	head, nodes := n, []*syntax.Node(nil)
	if n.Kind == syntax.Call {
		head, nodes = n.Args[0], n.Args[1:]
	}
	parameters := signature.Parameters
	if len(nodes) > len(parameters) && !signature.Variadic || len(nodes) < len(parameters)-signature.Optional || len(n.Clauses) > 0 {
		if len(parameters) == 0 {
			c.fail(n.At, "write just "+head.Text, "%s takes no arguments", head.Text)
		} else {
			c.fail(head.At, "write "+signature.Usage(), "wrong arguments for %s", head.Text)
		}
		return nil, false
	}
	for i, node := range nodes {
		parameter := parameters[min(i, len(parameters)-1)]
		arg := c.argument(parameter.Kind, node)
		if arg != nil && parameter.Reused {
			arg = c.share(arg)
		}
		args = append(args, arg)
	}
	if slices.Contains(args, nil) {
		return args, false
	}
	if signature.Refuse == nil {
		return args, true
	}
	objection := signature.Refuse(args)
	if objection != nil {
		suggestion := strings.ReplaceAll(objection.Suggestion, "ARG", brief(nodes[0]))
		c.fail(n.Args[objection.Argument].Start(), suggestion, "%s", objection.Message)
	}
	return args, objection == nil
}

func (c *checker) argument(kind builtin.Kind, n *syntax.Node) *tree.Expr {
	//exhaustive:enforce
	switch kind {
	case builtin.Number:
		return c.number(n)
	case builtin.NumberOrInf:
		if c.isInfinity(n) {
			return builtin.Infinity
		}
		return c.number(n)
	case builtin.NumberOrMinusInf:
		if n.Kind == syntax.Prefix && n.Text == "-" && c.isInfinity(n.Args[0]) {
			return builtin.MinusInfinity
		}
		return c.number(n)
	case builtin.Tests:
		return c.tests(n)
	case builtin.Whole:
		return c.count(n)
	case builtin.Size:
		return c.size(n)
	case builtin.Condition:
		return c.condition(n)
	case builtin.Callable:
		return c.lambda(n)
	case builtin.Matrix, builtin.Square, builtin.Vector:
	}
	return c.shaped(kind, c.expr(n), n)
}

// shaped makes sure that a value is a Number, a Vector or a Square, if one of those is asked for.
func (c *checker) shaped(kind builtin.Kind, e *tree.Expr, n *syntax.Node) *tree.Expr {
	switch {
	case e == nil:
	case kind == builtin.Number && !e.Shape.IsScalar():
		return c.fail(n.Start(), "reduce it with tr, det, sum or a norm, or pick an entry", "%s is %s, where a number is needed", brief(n), e.Shape)
	case kind == builtin.Square && !e.Shape.IsSquare():
		return c.fail(n.Start(), "form a square one, such as A'*A", "%s is %s, where a square matrix is needed", brief(n), e.Shape)
	case kind == builtin.Vector && !e.Shape.IsVector():
		return c.fail(n.Start(), "take a column with A[:, j]", "%s is %s, where a vector is needed", brief(n), e.Shape)
	}
	return e
}

func (c *checker) isInfinity(n *syntax.Node) bool {
	if n.Kind == syntax.Prefix && n.Text == "+" {
		n = n.Args[0]
	}
	return n.Kind == syntax.Name && (n.Text == "inf" || n.Text == "Inf") && c.meaningOf(n) == nil
}
