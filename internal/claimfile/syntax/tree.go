// Package syntax reads the text of a claim file into lines of expression trees, and reports mistakes with their place.
package syntax

import (
	"slices"
	"strings"
)

// A Pos is a place in a file. Both numbers count from 1, and the column counts characters.
type Pos struct {
	Line, Column int
	// File is empty but in one that a manuscript includes.
	File string
}

// A Kind says what a Node is.
type Kind int

// The kinds of node.
const (
	Number  Kind = iota // Text holds the digits
	Name                // Text holds the name
	Prefix              // Text Args[0]
	Infix               // Args[0] Text Args[1]
	Postfix             // Args[0] Text
	Group               // (Args[0])
	Call                // Args[0](Args[1:] Clauses)
	Index               // Args[0][Args[1:]]
	Matrix              // [Args Clauses], each of Args a Row
	Row                 // Args, side by side
	Set                 // {Args}
	Whole               // the ":" of A[i, :]
	Formula             // Text is $…$, \eqref{LABEL} or NextDisplay. None is left once the LaTeX has been read.
)

// A Node is an expression. Pasted spellings have already been replaced with plain ones.
type Node struct {
	Kind    Kind
	At      Pos
	Text    string
	Args    []*Node
	Clauses []Clause
	// Given is what follows the bar in E[x | y].
	Given []*Node
	// Unshadowed marks a name that means the built-in, whatever the user has defined.
	Unshadowed bool
	// The checker sets Inner on a · that it reads as an inner product, and which * therefore cannot replace.
	// It sets All on a comparison of vectors that stands for one condition.
	Inner, All bool
	// Open, if not nil, is notation whose meaning depends on types. The checker puts that in its place, and sets Decided.
	Open    Open
	Decided bool
}

// A Clause is "for Targets in Source", or "if Source" when it has no targets.
type Clause struct {
	Targets []Target
	Source  *Node
}

// A Target is a name being introduced, with the sizes in its square brackets.
type Target struct {
	At    Pos
	Name  string
	Sizes []*Node
}

// A Line is one logical line of a file.
type Line struct {
	At      Pos
	Keyword string   // in lower case; empty if the line starts with none
	Name    Target   // of claim, let, grow and expect, or the number of resolve. Its one size is the index of a term.
	Title   string   // of claim, or the text of source, at and note
	Claims  []Target // of uses and corrects
	Params  []Target // of a let that defines a function
	Clauses []Clause // of for, random and the rule of a sequence
	Body    *Node    // of let, assume and check
	// Within is the accuracy that a check states. Random is set on an external line once its code is known.
	Within *Node
	Random bool
	// Step marks a check that was read from LaTeX. At is then the place of its relation.
	Step bool

	// A Broken line has been reported already. Mentions lists its names, whose later uses are then no new mistake.
	Broken   bool
	Mentions []string
}

// Start is the place of the node's first character.
func (n *Node) Start() Pos {
	switch n.Kind {
	case Infix, Postfix, Call, Index:
		return n.Args[0].Start()
	}
	return n.At
}

// Is reports whether the node is the infix operator op.
func (n *Node) Is(op string) bool { return n.Kind == Infix && n.Text == op }

// String writes the expression in its plain spelling.
func (n *Node) String() string {
	var b strings.Builder
	n.write(&b)
	return b.String()
}

// Worded is String with all(…) around each comparison that means that.
func (n *Node) Worded() string { return n.worded().String() }

func (n *Node) worded() *Node {
	copied := *n
	copied.Args, copied.All = nil, false
	for _, arg := range n.Args {
		copied.Args = append(copied.Args, arg.worded())
	}
	if n.All {
		return &Node{Kind: Call, Args: []*Node{{Kind: Name, Text: "all"}, &copied}}
	}
	return &copied
}

// Walk visits the node and all its parts.
func (n *Node) Walk(visit func(*Node)) {
	visit(n)
	for _, part := range slices.Concat(n.Args, n.Given) {
		part.Walk(visit)
	}
	for _, clause := range n.Clauses {
		clause.Source.Walk(visit)
	}
}

// Walk visits every expression of the line.
func (l Line) Walk(visit func(*Node)) {
	whole := &Node{Kind: Row, Args: slices.Clone(l.Name.Sizes), Clauses: l.Clauses}
	if l.Body != nil {
		whole.Args = append(whole.Args, l.Body)
	}
	whole.Walk(visit)
}

func (n *Node) write(b *strings.Builder) {
	list := func(open string, items []*Node, separator, closer string) {
		b.WriteString(open)
		for i, item := range items {
			if i > 0 {
				b.WriteString(separator)
			}
			item.write(b)
		}
		if len(n.Given) > 0 {
			b.WriteString(" | " + (&Node{Kind: Row, Args: n.Given}).String())
		}
		for _, clause := range n.Clauses {
			b.WriteString(" " + clause.String())
		}
		b.WriteString(closer)
	}
	switch n.Kind {
	case Number, Name, Whole, Formula:
		b.WriteString(n.Text)
	case Prefix:
		list(strings.Replace(n.Text, "not", "not ", 1), n.Args, "", "")
	case Infix:
		list("", n.Args, n.spaced(), "")
	case Postfix:
		list("", n.Args, "", n.Text)
	case Group:
		list("(", n.Args, "", ")")
	case Call:
		n.Args[0].write(b)
		list("(", n.Args[1:], ", ", ")")
	case Index:
		n.Args[0].write(b)
		list("[", n.Args[1:], ", ", "]")
	case Matrix:
		list("[", n.Args, "; ", "]")
	case Row:
		list("", n.Args, ", ", "")
	case Set:
		list("{", n.Args, ", ", "}")
	}
}

func (n *Node) spaced() string {
	if n.Text == "·" && !n.Inner {
		return "*"
	}
	switch n.Text {
	case "*", "·", "/", "^", "..", `\`:
		return n.Text
	}
	return " " + n.Text + " "
}

// String writes the clause in its plain spelling.
func (c Clause) String() string {
	if len(c.Targets) == 0 {
		return "if " + c.Source.String()
	}
	return "for " + c.Names() + " in " + c.Source.String()
}

// Names writes the clause's targets.
func (c Clause) Names() string {
	names := make([]string, len(c.Targets))
	for i, target := range c.Targets {
		names[i] = target.Name
		if len(target.Sizes) > 0 {
			names[i] += "[" + (&Node{Kind: Row, Args: target.Sizes}).String() + "]"
		}
	}
	return strings.Join(names, ", ")
}
