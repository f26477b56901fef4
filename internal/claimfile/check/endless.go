package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// isEndless reports whether no loop could list the members of a clause.
func isEndless(clause tree.Clause) bool {
	return !clause.IsFilter() && builtin.DomainOf(clause.Source).Members == nil
}

// endless turns a loop with such clauses into integrals, series, a root or optima, from the inside out.
func (c *checker) endless(loop *tree.Expr, n *syntax.Node) *tree.Expr {
	fold, body, clauses := builtin.FoldOf(loop), loop.Args[0], loop.Clauses
	several := slices.ContainsFunc(clauses[1:], func(clause tree.Clause) bool { return !clause.IsFilter() })
	switch {
	case fold.Endless == tree.Root && len(clauses) > 1:
		return c.fail(n.At, "narrow the interval, and nest one root in another for two unknowns", "root takes one variable and no filter")
	case fold.Search.Argument && several:
		return c.fail(n.At, "search over a vector, or take the inner "+fold.Name[len("arg"):]+" first", "%s takes one variable", fold.Name)
	case fold.Endless == tree.Series && fold.By == tree.Multiply && !body.Shape.IsScalar():
		return c.fail(n.At, "take the limit of a sequence of partial products", "the factors of an endless product must be numbers")
	}
	for len(clauses) > 0 {
		from := innermost(clauses, fold)
		e := &tree.Expr{Op: fold.Endless, At: n.Start(), Fold: fold.ID, Shape: body.Shape, Slot: clauses[from].Slot, Search: fold.Search}
		e.Args, e.Clauses, clauses = []*tree.Expr{body}, clauses[from:], clauses[:from]
		switch first := e.Clauses[0]; {
		case !fold.Only && !isEndless(first):
			e.Op, e.Slot = tree.Loop, first.Slot-1
			body = finished(e)
			continue
		case fold.Search.Argument:
			e.Shape = shapeOfMember(first.Source)
			e.Fractional = builtin.DomainOf(first.Source).Fractional
		case fold.Endless != tree.Optimum && fold.OfNone != nil:
			for _, filter := range slices.Backward(e.Clauses[1:]) {
				e.Args[0] = tree.Choice(filter.Args[0], e.Args[0], spread(tree.Integer(int64(*fold.OfNone)), body.Shape))
			}
			e.Clauses = e.Clauses[:1]
		}
		e.Search.Tame = e.Op == tree.Optimum && isTame(e)
		c.setAsideInvariants(e)
		body = e.Inherit()
	}
	return body
}

// setAsideInvariants makes the parts of a body that its variables do not move further arguments, which are evaluated once.
func (c *checker) setAsideInvariants(e *tree.Expr) {
	var rewrite func(part *tree.Expr) *tree.Expr
	rewrite = func(part *tree.Expr) *tree.Expr {
		switch {
		case len(part.Args) == 0 || part.TimesIdentity:
		case !part.MovesFrom(e.Slot):
			v := tree.Stored(c.newSlot(), part.Shape)
			e.Args, e.Parameters = append(e.Args, part), append(e.Parameters, v)
			return v
		case part.Op.IsPlain():
			return part.WithOperands(rewrite)
		}
		return part
	}
	body := rewrite(e.Args[0])
	e.Args[0] = body
}

// innermost returns where the last group of clauses starts. Finite ones go together, and so do those of one search.
func innermost(clauses []tree.Clause, fold *builtin.Fold) int {
	last := len(clauses) - 1
	for clauses[last].IsFilter() {
		last--
	}
	together := func(clause tree.Clause) bool {
		if !isEndless(clauses[last]) {
			return !isEndless(clause)
		}
		return fold.Endless == tree.Optimum && isEndless(clause) && clause.Domain != tree.Onward && clauses[last].Domain != tree.Onward
	}
	from := last
	for i := last - 1; i >= 0 && (clauses[i].IsFilter() || together(clauses[i])); i-- {
		if !clauses[i].IsFilter() {
			from = i
		}
	}
	return from
}
