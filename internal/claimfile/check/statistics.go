package check

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A term is factor × weights[i] × of(entries i), to be summed over i. A nil part is 1.
type term struct{ factor, weights, of *tree.Expr }

// mostTerms bounds the expansion of products.
const mostTerms = 32

// arraysIn returns the arrays whose entries e holds.
func (r *reducer) arraysIn(e *tree.Expr) []*array {
	return slices.DeleteFunc(slices.Clone(r.arrays), func(a *array) bool {
		return !e.Contains(func(part *tree.Expr) bool { return part == a.entry })
	})
}

// twoValues returns those of a law that has no more.
func twoValues(a *array) (low, high *tree.Expr) {
	if values := builtin.LawOf(a.Source).Number.TwoValues; values != nil {
		return tree.Integer(int64(values[0])), tree.Integer(int64(values[1]))
	}
	return nil, nil
}

// fold returns the sum, product, least or largest of count entries.
func (r *reducer) fold(by tree.Function, entry, count *tree.Expr) *tree.Expr {
	arrays := r.arraysIn(entry)
	tree.GiveUpUnless(len(arrays) > 0 && !slices.ContainsFunc(arrays, func(a *array) bool { return a.count.Print != count.Print }))
	if low, _ := twoValues(arrays[0]); low != nil && len(arrays) == 1 && entry.Shape.IsScalar() {
		return r.foldTwoValues(by, entry, arrays[0])
	}
	switch by {
	case tree.Add:
		total := tree.Integer(0)
		for _, t := range r.expand(entry) {
			total = tree.Binary(tree.Add, total, product(t.factor, r.sumOf(t, count)))
		}
		return total
	case tree.Multiply:
		tree.GiveUpUnless(r.limiting && entry.Shape.IsScalar())
		return tree.Unary(tree.Exp, r.fold(tree.Add, tree.Unary(tree.Log, entry), count))
	case tree.Lesser:
		return r.extreme(entry, -1)
	case tree.Greater:
		return r.extreme(entry, 1)
	default:
		tree.GiveUpUnless(false)
		return nil
	}
}

// foldTwoValues needs only the number of entries that take the higher value.
func (r *reducer) foldTwoValues(by tree.Function, entry *tree.Expr, a *array) *tree.Expr {
	low, high := twoValues(a)
	isHigh := tree.Binary(tree.Divide, tree.Binary(tree.Subtract, a.entry, low), tree.Binary(tree.Subtract, high, low))
	highs := r.statistic(term{of: isHigh}, []*array{a})
	lows, atLow, atHigh := tree.Binary(tree.Subtract, a.count, highs), tree.Substitute(entry, a.entry, low), tree.Substitute(entry, a.entry, high)
	switch by {
	case tree.Add:
		return tree.Binary(tree.Add, tree.Binary(tree.Multiply, lows, atLow), tree.Binary(tree.Multiply, highs, atHigh))
	case tree.Multiply:
		return tree.Binary(tree.Multiply, tree.Binary(tree.Power, atLow, lows), tree.Binary(tree.Power, atHigh, highs))
	}
	tree.GiveUpUnless(by == tree.Lesser || by == tree.Greater)
	choose := func(count, ifNone, otherwise *tree.Expr) *tree.Expr {
		return tree.Choice(tree.Compared(evidence.Equal, count, tree.Integer(0)), ifNone, otherwise)
	}
	return choose(highs, atLow, choose(lows, atHigh, tree.Binary(by, atLow, atHigh)))
}

func product(a, b *tree.Expr) *tree.Expr {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return tree.Binary(tree.Multiply, a, b)
}

// expand multiplies an entry out, so that what depends on the size or on other statistics stands outside the sums.
func (r *reducer) expand(e *tree.Expr) []term {
	switch {
	case len(r.arraysIn(e)) == 0 && e.Shape.IsScalar():
		return []term{{factor: e}}
	case len(r.arraysIn(e)) == 0:
		return []term{{weights: e}}
	case e.Op != tree.Entrywise:
	case e.Applies(tree.Add):
		return slices.Concat(r.expand(e.Args[0]), r.expand(e.Args[1]))
	case e.Applies(tree.Subtract):
		return slices.Concat(r.expand(e.Args[0]), multiply([]term{{factor: tree.Integer(-1)}}, r.expand(e.Args[1])))
	case e.Applies(tree.Multiply):
		return multiply(r.expand(e.Args[0]), r.expand(e.Args[1]))
	case e.Applies(tree.Divide) && len(r.arraysIn(e.Args[1])) == 0:
		return multiply(r.expand(e.Args[0]), r.expand(tree.Binary(tree.Divide, tree.One, e.Args[1])))
	case e.Applies(tree.Power) && (e.Args[1].Is(2) || e.Args[1].Is(3) || e.Args[1].Is(4)):
		base, terms := r.expand(e.Args[0]), []term{{}}
		for power, _ := e.Args[1].Whole(); power > 0; power-- {
			terms = multiply(terms, base)
		}
		return terms
	}
	tree.GiveUpUnless(e.Shape.IsScalar())
	return []term{{of: e}}
}

func multiply(as, bs []term) (terms []term) {
	tree.GiveUpUnless(len(as)*len(bs) <= mostTerms)
	for _, a := range as {
		for _, b := range bs {
			terms = append(terms, term{product(a.factor, b.factor), product(a.weights, b.weights), product(a.of, b.of)})
		}
	}
	return terms
}

// sumOf returns the sum of a term without its factor.
func (r *reducer) sumOf(t term, count *tree.Expr) *tree.Expr {
	switch {
	case t.of != nil:
		return r.statistic(term{weights: t.weights, of: t.of}, r.arraysIn(t.of))
	case t.weights != nil:
		return tree.Total(t.weights)
	}
	return count
}

func (r *reducer) statistic(t term, arrays []*array) *tree.Expr {
	// A statistic is drawn once, so a loop around it cannot change its weights.
	tree.GiveUpUnless(t.weights == nil || r.isFixed(t.weights))
	same := func(a, b *tree.Expr) bool { return a == b || a != nil && b != nil && a.Print == b.Print }
	for _, s := range r.sums {
		if same(s.of, t.of) && same(s.weights, t.weights) {
			return s.variable
		}
	}
	v := r.variableOf(&tree.Step{Action: tree.Define})
	v.Needs |= t.of.Needs | arrays[0].count.Needs
	r.sums = append(r.sums, &statistic{t, arrays, v})
	return v
}

// extreme returns the largest entry, or the least for a negative sign. It passes through monotone functions.
func (r *reducer) extreme(e *tree.Expr, sign int) *tree.Expr {
	varies := func(e *tree.Expr) bool { return len(r.arraysIn(e)) > 0 }
	tree.GiveUpUnless(e.Shape.IsScalar())
	if e.Op == tree.Variable {
		return r.end(r.arraysIn(e)[0], tree.Extreme{Sign: sign})
	}
	tree.GiveUpUnless(e.Op == tree.Entrywise)
	a, b := e.Args[0], e.Args[len(e.Args)-1]
	switch {
	case builtin.FunctionOf(e).Increasing:
		return tree.Unary(e.Function, r.extreme(a, sign))
	case e.Applies(tree.Abs) && a.Op == tree.Variable && !r.limiting:
		return r.end(r.arraysIn(a)[0], tree.Extreme{Sign: sign, Folded: true})
	case e.Applies(tree.Abs) && sign > 0:
		return tree.Binary(tree.Greater, r.extreme(a, 1), tree.Binary(tree.Multiply, tree.Integer(-1), r.extreme(a, -1)))
	case e.Applies(tree.Power) && b.Is(2):
		return tree.Binary(tree.Power, r.extreme(tree.Unary(tree.Abs, a), sign), b)
	case len(e.Args) == 1 || varies(a) && varies(b):
	case e.Applies(tree.Add, tree.Subtract) && varies(a):
		return tree.Binary(e.Function, r.extreme(a, sign), b)
	case e.Applies(tree.Add):
		return tree.Binary(tree.Add, a, r.extreme(b, sign))
	case e.Applies(tree.Subtract):
		return tree.Binary(tree.Subtract, a, r.extreme(b, -sign))
	case e.Applies(tree.Multiply) && a.Op == tree.Constant:
		return tree.Binary(tree.Multiply, a, r.extreme(b, sign*a.Value.Sign()))
	case e.Applies(tree.Multiply, tree.Divide) && b.Op == tree.Constant:
		return tree.Binary(e.Function, r.extreme(a, sign*b.Value.Sign()), b)
	}
	tree.GiveUpUnless(false)
	return nil
}

func (r *reducer) end(a *array, which tree.Extreme) *tree.Expr {
	tree.GiveUpUnless(!builtin.LawOf(a.Source).IsDiscrete() && which.Sign != 0)
	if a.extremes[which] == nil {
		a.extremes[which] = r.draw(a, &tree.Step{Source: a.Source, Extreme: which, Count: a.count})
	}
	return a.extremes[which]
}
