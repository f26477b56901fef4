package check

import "github.com/lemmacheck/lemmacheck/internal/claimfile/tree"

// share sets a value aside so that it is computed once, unless it depends on a loop around it.
func (c *checker) share(e *tree.Expr) *tree.Expr {
	if e.Op == tree.Constant || e.Op == tree.Variable || !e.IsClosed() || e.Needs&tree.Mean != 0 {
		return e
	}
	return c.store(c.definition(e))
}

// hoist sets aside the parts of e that do not change from draw to draw. It leaves alone those that may never be
// evaluated, since they may be undefined.
func (c *checker) hoist(e *tree.Expr) *tree.Expr {
	if e.Needs&tree.Chance == 0 && e.IsClosed() {
		return c.share(e)
	}
	if !e.Op.IsPlain() {
		return e
	}
	return e.WithOperands(c.hoist)
}
