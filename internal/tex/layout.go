package tex

import "slices"

// A Kind says what a Node is.
type Kind uint8

// The kinds of node.
const (
	Symbol   Kind = iota // Text is a letter or a sign, in Unicode
	Number               // Text holds the digits
	Operator             // Text is an upright name, such as log
	Unknown              // Text is the name of a command
	Words                // Text is prose
	Blank                // a space of the source
	Gap                  // a space that is set: Text is Thin or Wide
	NewRow
	NewCell

	Group       // Args[0], in braces
	Font        // Args[0] in the font Text, which is named by its plainest command
	Prose       // Args[0], which is Words with formulas between them
	Accent      // Args[0] under the accent Text
	Fraction    // Args[0] over Args[1]
	Binomial    // Args[0] choose Args[1]
	Root        // of Args[0], with the index Args[1]
	Stack       // Args[0], with Args[1] above it and Args[2] below
	Brace       // Args[0], whose scripts are a remark on it
	Environment // Args[0], in the environment Text
)

// The widths of a Gap.
const Thin, Wide = "thin", "wide"

// Stretched is the size of a delimiter after \left, \middle or \right.
const Stretched = "stretched"

// A Side says which end of a pair a delimiter is declared to be.
type Side uint8

// The sides.
const (
	Unsided Side = iota
	Left
	Middle
	Right
)

// A Node is a part of a formula as it is set.
type Node struct {
	Kind Kind
	// Side and Size are those of a delimiter, as in \left( or \big|. The empty one of \left. has no Text.
	Side Side
	// Doubled says that it was given two subscripts or two superscripts, which TeX refuses.
	Doubled  bool
	Size     string
	At       Place
	Text     string
	Args     []Row
	Sub, Sup Row
}

// A Row is nodes side by side.
type Row []Node

// Is reports whether the node is one of these symbols.
func (n Node) Is(symbols ...string) bool { return n.Kind == Symbol && slices.Contains(symbols, n.Text) }

// HasScripts reports whether it has a subscript or a superscript.
func (n Node) HasScripts() bool { return len(n.Sub)+len(n.Sup) > 0 }

// Split cuts a row at the nodes of one kind, and drops those.
func (r Row) Split(at Kind) []Row {
	var parts []Row
	start := 0
	for i, n := range r {
		if n.Kind == at {
			parts, start = append(parts, r[start:i:i]), i+1
		}
	}
	return append(parts, r[start:])
}

// Contains reports whether any node of the row, or any part of one, is one that is looked for.
func (r Row) Contains(sought func(Node) bool) bool {
	within := func(part Row) bool { return part.Contains(sought) }
	return slices.ContainsFunc(r, func(n Node) bool {
		return sought(n) || within(n.Sub) || within(n.Sup) || slices.ContainsFunc(n.Args, within)
	})
}
