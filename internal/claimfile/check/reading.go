package check

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A reading is what the checker has learnt of a claim's text, and a typesetter needs.
type reading struct {
	// shapes has the widest of each expression, which in a function's body may differ from call to call.
	shapes map[*syntax.Node]tree.Shape
	// expectations are the brackets that take a mean, and not an entry.
	expectations map[*syntax.Node]bool
	// statements has the text of each conclusion.
	statements map[*tree.Conclusion]*syntax.Node
}

func newReading() reading {
	return reading{map[*syntax.Node]tree.Shape{}, map[*syntax.Node]bool{}, map[*tree.Conclusion]*syntax.Node{}}
}

// remember notes what an expression turned out to be.
func (c *checker) remember(n *syntax.Node, e *tree.Expr) {
	if known, seen := c.reading.shapes[n]; !seen || known.IsVector() && !e.Shape.IsScalar() {
		c.reading.shapes[n] = e.Shape
	}
	if (n.Kind == syntax.Call || n.Kind == syntax.Index) && c.expectationIn(n) != nil {
		c.reading.expectations[n] = true
	}
}
