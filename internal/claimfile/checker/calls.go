package checker

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// foreignFunctions gives the local way to say what other languages call by these names.
var foreignFunctions = map[string]string{
	"trace": "tr(A)", "eye": "I(n)", "identity": "I(n)", "transpose": "A'", "inverse": "inv(A)", "solve": `A \ b`, "determinant": "det(A)",
	"ln": "log(x)", "pow": "x^p", "eig": "eigvals(A)", "svd": "svdvals(A)", "frobenius": "fro(A)", "diagm": "diag(v)",
	"maximum": "max(v)", "minimum": "min(v)", "choose": "binomial(n, k)", "nchoosek": "binomial(n, k)", "isposdef": "ispd(A)",
	"lambda_max": "eigmax(A)", "lambda_min": "eigmin(A)", "Phi": "normcdf(x)", "Φ": "normcdf(x)", "Γ": "gamma(x)", "loggamma": "lgamma(x)",
	"std": "sqrt(Var[x])", "arctan": "atan(x)", "sgn": "sign(x)", "permutations": "sum(… for p in permutations(m))",
}

func (c *checker) call(n *syntax.Node) *Expr {
	head := n.Args[0]
	if head.Kind != syntax.Name {
		return c.fail(n.At, "write a product with *", "no operator after %s", brief(head))
	}
	if name, ok := c.expectationName(n); ok {
		return c.expectation(name, n)
	}
	name, meaning := head.Text, c.lookup(head.Text)
	_, builtin := functions[name]
	switch {
	case meaning != nil && meaning.params != nil:
		return c.expand(n, meaning)
	case builtin:
		return c.builtin(name, n)
	case meaning != nil && meaning.value == nil && meaning.body == nil:
		return nil
	case meaning != nil:
		return c.fail(n.At, "write "+name+"*(…) for a product, or "+name+"[…] for an entry", "%s is not a function", name)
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
	if _, law := laws[name]; law {
		return "a law goes on a random line, or after ->"
	}
	if nearest, ok := syntax.Nearest(name, append(Functions(), c.visible()...)); ok {
		return "did you mean " + nearest + "?"
	}
	return "define it with let " + name + "(x) = …, or use one of: " + strings.Join(Functions(), " ")
}

// expand checks the body of a user's function, with each parameter standing for the text of its argument.
func (c *checker) expand(n *syntax.Node, function *symbol) *Expr {
	if len(n.Args)-1 != len(function.params) || len(n.Clauses) > 0 {
		return c.wrongArguments(n, syntax.Clause{Targets: function.params}.Names())
	}
	inner := function.scope
	for i, param := range function.params {
		inner = inner.with(param.Name, &symbol{body: n.Args[i+1], scope: c.scope})
	}
	return c.within(inner, function.body)
}

func (c *checker) wrongArguments(n *syntax.Node, usage string) *Expr {
	name := n.Args[0].Text
	return c.fail(n.Args[0].At, "write "+name+"("+usage+")", "wrong arguments for %s", name)
}

func (c *checker) builtin(name string, n *syntax.Node) *Expr {
	if len(n.Clauses) > 0 {
		if len(n.Args) != 2 || !slices.Contains([]string{"sum", "prod", "mean", "min", "max"}, name) {
			return c.fail(n.Args[0].At, "write sum(EXPRESSION for i in 1..n), or likewise prod, mean, min or max", "%s cannot take this loop", name)
		}
		return c.loop(name, n, n.Args[1])
	}
	switch name {
	case "min", "max":
		return c.extremum(name, n)
	case "norm":
		return c.norm(n)
	case "dot":
		return c.dot(n)
	case "ifelse":
		return c.ifElse(n)
	case "kernel":
		return c.kernel(n)
	}
	function := functions[name]
	if args, ok := c.arguments(n, function.usage, function.optional); ok {
		return function.lower(name, args)
	}
	return nil
}

// arguments checks those of a call against a usage such as "n, m".
func (c *checker) arguments(n *syntax.Node, usage string, optional int) (args []*Expr, ok bool) {
	var nodes []*syntax.Node
	if n.Kind == syntax.Call {
		nodes = n.Args[1:]
	} else {
		n = &syntax.Node{Args: []*syntax.Node{n}}
	}
	kinds := strings.Fields(strings.ReplaceAll(usage, ",", ""))
	if len(nodes) > len(kinds) || len(nodes) < len(kinds)-optional || len(n.Clauses) > 0 {
		if usage == "" {
			return nil, c.fail(n.At, "write just "+n.Args[0].Text, "%s takes no arguments", n.Args[0].Text) != nil
		}
		return nil, c.wrongArguments(n, usage) != nil
	}
	for i, node := range nodes {
		args = append(args, c.argument(kinds[i], node))
	}
	return args, !slices.Contains(args, nil)
}

// argument checks one of a kind: a size (n, m, d), a whole number (k), any matrix (A, B), a square one (S),
// a vector (v, w), or else a number.
func (c *checker) argument(kind string, n *syntax.Node) *Expr {
	switch kind {
	case "n", "m", "d":
		return c.size(n)
	case "k":
		return c.count(n)
	case "A", "B", "S", "v", "w":
	default:
		return c.number(n)
	}
	e := c.expr(n)
	switch {
	case e == nil:
	case kind == "S" && !e.Shape.square():
		return c.fail(n.Start(), "form a square one, such as A'*A", "%s is %s, where a square matrix is needed", brief(n), e.Shape)
	case (kind == "v" || kind == "w") && !e.Shape.vector():
		return c.fail(n.Start(), "take a column with A[:, j]", "%s is %s, where a vector is needed", brief(n), e.Shape)
	}
	return e
}
