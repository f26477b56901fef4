package syntax

import (
	"strings"

	"github.com/alecthomas/participle/v2/lexer"
)

// Operators bind in this order, loosest first, as in Julia.
const (
	limitLevel = iota + 1
	orLevel
	andLevel
	notLevel
	comparisonLevel
	rangeLevel
	sumLevel
	productLevel
	signLevel
	powerLevel
)

func level(op string) int {
	switch op {
	case "->":
		return limitLevel
	case "or":
		return orLevel
	case "and":
		return andLevel
	case "..", ":":
		return rangeLevel
	case "+", "-", ".+", ".-":
		return sumLevel
	case "*", "/", ".*", "./", "·", "⊗", `\`:
		return productLevel
	case "^", ".^":
		return powerLevel
	}
	return comparisonLevel
}

// IsComparison reports whether the node is ==, <, ⪯ or one of their kind.
func (n *Node) IsComparison() bool { return n.Kind == Infix && level(n.Text) == comparisonLevel }

func (e *exprRule) node() *Node {
	c := climber{e.First, e.Rest}
	return c.expression(limitLevel)
}

// A climber holds what is left of a flat expression.
type climber struct {
	next operandRule
	rest []infixRule
}

func (c *climber) expression(loosest int) *Node {
	left := c.operand(loosest)
	for len(c.rest) > 0 && level(c.rest[0].Op.Value) >= loosest {
		op := c.rest[0].Op
		c.next, c.rest = c.rest[0].Operand, c.rest[1:]
		right := c.expression(min(level(op.Value)+1, powerLevel)) // only powers group to the right
		left = &Node{Kind: Infix, At: position(op), Text: plainOperator(op.Value), Args: []*Node{left, right}}
	}
	return left
}

func plainOperator(op string) string {
	switch op {
	case "=":
		return "=="
	case ":":
		return ".."
	}
	return op
}

func (c *climber) operand(loosest int) *Node {
	if len(c.next.Prefixes) == 0 {
		n := c.next.Atom.node()
		for _, suffix := range c.next.Suffixes {
			n = suffix.apply(n)
		}
		return n
	}
	op := c.next.Prefixes[0].Op
	c.next.Prefixes = c.next.Prefixes[1:]
	text, reach := op.Value, signLevel
	if text == "not" || text == "!" {
		text, reach = "not", max(notLevel, loosest)
	}
	return &Node{Kind: Prefix, At: position(op), Text: text, Args: []*Node{c.expression(reach)}}
}

func (a *atomRule) node() *Node {
	n := &Node{At: position(lexer.Token{Pos: a.Pos})}
	switch {
	case a.Name != "":
		n.Kind, n.Text = Name, a.Name
	case a.Number != "":
		n.Kind, n.Text = Number, a.Number
	case a.Formula != "":
		n.Kind, n.Text = Formula, a.Formula
	case a.Group != nil:
		n.Kind, n.Args = Group, []*Node{a.Group.node()}
	case a.Set != nil:
		n.Kind, n.Args = Set, nodes(a.Set)
	case a.Whole:
		n.Kind, n.Text = Whole, ":"
	default:
		n.Kind = Matrix
		for _, row := range a.Rows {
			entries := nodes(row.Items)
			n.Args = append(n.Args, &Node{Kind: Row, At: entries[0].Start(), Args: entries})
			n.Clauses, n.Given = append(n.Clauses, row.clauses()...), append(n.Given, nodes(row.Given)...)
		}
	}
	return n
}

func (s *suffixRule) apply(base *Node) *Node {
	n := &Node{At: position(lexer.Token{Pos: s.Pos}), Args: []*Node{base}}
	switch {
	case s.Op != "":
		n.Kind, n.Text = Postfix, s.Op
	case s.Power != "":
		digits, negative := strings.CutPrefix(s.Power, "-")
		exponent := &Node{Kind: Number, At: n.At, Text: digits}
		if digits == "n" {
			exponent.Kind = Name
		}
		if negative {
			exponent = &Node{Kind: Prefix, At: n.At, Text: "-", Args: []*Node{exponent}}
		}
		n.Kind, n.Text, n.Args = Infix, "^", append(n.Args, exponent)
	case s.Call != nil:
		n.Kind, n.Args, n.Clauses, n.Given = Call, append(n.Args, nodes(s.Call.Items)...), s.Call.clauses(), nodes(s.Call.Given)
	default:
		n.Kind, n.Args, n.Clauses, n.Given = Index, append(n.Args, nodes(s.Index.Items)...), s.Index.clauses(), nodes(s.Index.Given)
	}
	return n
}

func nodes(rules []exprRule) []*Node {
	var out []*Node
	for i := range rules {
		out = append(out, rules[i].node())
	}
	return out
}

// node writes "with probability p" as P[…] >= p, and "with high probability" as P[…] -> 1.
func (r *checkRule) node() *Node {
	statement := r.Statement.node()
	if r.With == nil {
		return statement
	}
	at, start := position(lexer.Token{Pos: r.With.Pos}), statement.Start()
	chance := &Node{Kind: Index, At: start, Args: []*Node{{Kind: Name, At: start, Text: "P", Unshadowed: true}, statement}}
	if r.With.Least == nil {
		return &Node{Kind: Infix, At: at, Text: "->", Args: []*Node{chance, {Kind: Number, At: at, Text: "1"}}}
	}
	return &Node{Kind: Infix, At: at, Text: ">=", Args: []*Node{chance, r.With.Least.node()}}
}

func (l *listRule) clauses() []Clause { return clauses(l.Clauses) }

func clauses(rules []clauseRule) []Clause {
	var out []Clause
	for _, clause := range rules {
		if clause.If != nil {
			out = append(out, Clause{Source: clause.If.node()})
		}
		out = append(out, bindings(clause.For)...)
	}
	return out
}

func bindings(rules []bindingRule) []Clause {
	var out []Clause
	for _, rule := range rules {
		out = append(out, Clause{targets(rule.Targets), rule.Source.node()})
	}
	return out
}

func targets(rules []targetRule) []Target {
	out := make([]Target, len(rules))
	for i, rule := range rules {
		out[i] = rule.Name.target()
		out[i].Sizes = nodes(rule.Sizes)
	}
	return out
}

func (n nameRule) target() Target { return Target{At: position(n.Name), Name: n.Name.Value} }

// tightness is the level of the operator that a node applies last.
func (n *Node) tightness() int {
	switch {
	case n.Kind == Infix:
		return level(n.Text)
	case n.Kind == Prefix && n.Text == "not":
		return notLevel
	case n.Kind == Prefix:
		return signLevel
	}
	return powerLevel + 1
}

func (n *Node) atLeast(level int) *Node {
	if n.tightness() >= level {
		return n
	}
	return &Node{Kind: Group, At: n.Start(), Args: []*Node{n}}
}

// Apply builds a node of one of the kinds Prefix, Infix, Postfix and Index, with the brackets that its text needs.
func Apply(kind Kind, at Pos, op string, args ...*Node) *Node {
	n := &Node{Kind: kind, At: at, Text: op, Args: args}
	switch own := n.tightness(); {
	case kind != Infix:
		args[0] = args[0].atLeast(own)
	case own == powerLevel || own == comparisonLevel:
		args[0], args[1] = args[0].atLeast(own+1), args[1].atLeast(own+1)
	default:
		args[0], args[1] = args[0].atLeast(own), args[1].atLeast(own+1)
	}
	return n
}
