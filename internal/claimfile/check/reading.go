package check

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/typeset"
)

// A reading is what the checker has learnt of a claim's text, and the typesetter needs.
type reading struct {
	meanings map[*syntax.Node]typeset.Meaning
	// statements has the text of each conclusion.
	statements map[*tree.Conclusion]*syntax.Node
}

func newReading() reading {
	return reading{map[*syntax.Node]typeset.Meaning{}, map[*tree.Conclusion]*syntax.Node{}}
}

// remember notes what an expression turned out to be.
func (c *checker) remember(n *syntax.Node, e *tree.Expr) {
	meaning, seen := c.reading.meanings[n]
	if !seen || meaning.Shape.IsVector() && !e.Shape.IsScalar() {
		meaning.Shape = e.Shape
	}
	if n.Kind == syntax.Call || n.Kind == syntax.Index {
		// A parameter that stands for a built-in is still the user's name.
		name := n.Args[0]
		isUsers := c.lookup(name.Text) != nil && !name.Unshadowed && c.passedFunction(c.scope, name) != callee{}
		meaning.Expectation, meaning.Builtin = c.expectationIn(n) != nil, !isUsers
	}
	c.reading.meanings[n] = meaning
}

// Typesetter returns one for the claim's expressions.
func (c Claim) Typesetter() *typeset.Claim { return typeset.New(c.Lines, c.reading.meanings) }

// Text returns that of a conclusion.
func (c Claim) Text(conclusion *tree.Conclusion) *syntax.Node {
	return c.reading.statements[conclusion]
}
