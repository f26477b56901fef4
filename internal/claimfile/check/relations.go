package check

import (
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// links splits a < b <= c into a < b and b <= c.
func links(n *syntax.Node) []*syntax.Node {
	previous := n.Args[0]
	if !previous.IsComparison() {
		return []*syntax.Node{n}
	}
	link := *n
	link.Args = []*syntax.Node{previous.Args[1], n.Args[1]}
	return append(links(previous), &link)
}

func (c *checker) comparisons(n *syntax.Node) *tree.Expr {
	tests, ok := all(links(n), func(link *syntax.Node) *tree.Expr {
		relation, a, b := c.comparison(link)
		n.All = n.All || a != nil && !a.Shape.IsScalar() && relation != evidence.LoewnerAtMost && relation != evidence.Equal
		switch {
		case a == nil:
			return nil
		case relation == evidence.LoewnerAtMost:
			return tree.Ordered(evidence.AtLeast, a, b)
		case link.Is("!="):
			return tree.Logical(tree.Not, tree.Compared(relation, a, b))
		}
		return tree.Compared(relation, a, b)
	})
	if !ok {
		return nil
	}
	for _, test := range tests[1:] {
		tests[0] = tree.Logical(tree.And, tests[0], test)
	}
	return tests[0]
}

// relations has the one that each sign is about. That of != is denied.
var relations = map[string]evidence.Relation{
	"==": evidence.Equal, "!=": evidence.Equal, "<=": evidence.AtMost, "<": evidence.Below, ">=": evidence.AtLeast, ">": evidence.Above,
}

// comparison checks one relation, and returns it between values of one shape.
func (c *checker) comparison(n *syntax.Node) (relation evidence.Relation, a, b *tree.Expr) {
	args, ok := all(n.Args, c.operand)
	if ok {
		a, b, ok = c.align(n, args[0], args[1])
	}
	if !ok {
		return "", nil, nil
	}
	a, b = spread(a, b.Shape), spread(b, a.Shape)
	switch n.Text {
	case "⪯", "⪰", "≺", "≻":
		if !a.Shape.IsSquare() {
			return "", c.fail(n.At, "compare vectors with <=", "%s needs square matrices: %s", n.Text, describe(n, args[0], args[1])), nil
		}
		if n.Is("⪰") || n.Is("≻") {
			a, b = b, a
		}
		if n.Is("≺") || n.Is("≻") {
			return evidence.Above, tree.CallOf(tree.LeastForm, tree.Scalar, a, b), tree.Integer(0)
		}
		return evidence.LoewnerAtMost, a, b
	case "<", "<=", ">", ">=":
		if !a.Shape.IsVector() {
			small, large := n.Args[0], n.Args[1]
			if n.Text[0] == '>' {
				small, large = large, small
			}
			difference := brief(large) + " - " + brief(small)
			if small.Is("+") || small.Is("-") {
				difference = brief(large) + " - (" + brief(small) + ")"
			}
			return "", c.fail(n.At, fmt.Sprintf("for the Loewner order write ispsd(%[1]s) or %[2]s ⪯ %[3]s; for entry by entry, min(%[1]s) >= 0", difference, brief(small), brief(large)),
				"%s between matrices is ambiguous", n.Text), nil
		}
	}
	return relations[n.Text], a, b
}

// spread repeats a scalar over a shape.
func spread(e *tree.Expr, shape tree.Shape) *tree.Expr {
	if e.Shape.IsScalar() && !shape.IsScalar() {
		return tree.Filled(shape, e)
	}
	return e
}
