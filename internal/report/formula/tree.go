package formula

// A node is a part of a formula: a token, row, scripted, fraction, root, accented, fenced or grid.
type node interface{ isNode() }

// A class decides a token's font and the space around it.
type class int

const (
	variable class = iota
	upright
	// italic is a name of several letters.
	italic
	function
	number
	words
	ordinary
	binary
	relation
	separator
	opening
	closing
	large
	// blank is a space of the source, which only plain text keeps; gap is a space that is typeset.
	blank
	gap
)

type (
	token struct {
		class class
		text  string
	}
	row      []node
	scripted struct {
		base     node
		sub, sup row
	}
	fraction struct {
		above, below node
		isBinomial   bool
	}
	root     struct{ radicand node }
	accented struct {
		base node
		// mark is the combining character.
		mark rune
	}
	// fenced has delimiters that grow with its body.
	fenced struct {
		left, right string
		body        row
	}
	// grid is a matrix, the cases of a definition, or a stack of conditions, by the name that TeX has for it.
	grid struct {
		name  string
		cells [][]row
	}
)

func (token) isNode()    {}
func (row) isNode()      {}
func (scripted) isNode() {}
func (fraction) isNode() {}
func (root) isNode()     {}
func (accented) isNode() {}
func (fenced) isNode()   {}
func (grid) isNode()     {}

// classOf is the class by which a node meets its neighbours.
func classOf(n node) class {
	switch n := n.(type) {
	case token:
		return n.class
	case scripted:
		return classOf(n.base)
	}
	return ordinary
}

// isOperand reports whether the class is that of a factor, rather than of what stands between factors.
func (c class) isOperand() bool {
	return c != binary && c != relation && c != separator && c != blank && c != gap
}

// solid returns the row without the spaces of the source.
func (r row) solid() row {
	var kept row
	for _, n := range r {
		if t, isToken := n.(token); !isToken || t.class != blank {
			kept = append(kept, n)
		}
	}
	return kept
}

// depthChange is +1 for an opening bracket and −1 for a closing one.
func depthChange(n node) int {
	switch classOf(n) {
	case opening:
		return 1
	case closing:
		return -1
	}
	return 0
}

func asRow(n node) row {
	if r, isRow := n.(row); isRow {
		return r
	}
	return row{n}
}
