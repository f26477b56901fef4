package check

import "github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"

func (c *checker) exists(line syntax.Line) {
	c.fail(line.At, "give the constant a value with let", "unnamed constants cannot be checked yet")
	c.forAll(line.Clauses[0])
}
