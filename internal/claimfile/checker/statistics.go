package checker

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
)

// A term is factor × weights[i] × of(entries i), to be summed over i. A nil part is 1.
type term struct{ factor, weights, of *Expr }

// mostTerms bounds the expansion of products.
const mostTerms = 32

// arraysIn returns the arrays whose entries e holds.
func (r *reducer) arraysIn(e *Expr) []*array {
	return slices.DeleteFunc(slices.Clone(r.arrays), func(a *array) bool {
		return !e.Contains(func(part *Expr) bool { return part == a.entry })
	})
}

// twoValues returns those of a law that has no more.
func twoValues(a *array) (low, high *Expr) {
	if values := a.Source.traits().TwoValues; values != nil {
		return integer(int64(values[0])), integer(int64(values[1]))
	}
	return nil, nil
}

// fold returns the sum, mean, product, least or largest of count entries.
func (r *reducer) fold(name string, entry, count *Expr) *Expr {
	arrays := r.arraysIn(entry)
	giveUpUnless(len(arrays) > 0 && !slices.ContainsFunc(arrays, func(a *array) bool { return a.count.print != count.print }))
	if name == "mean" {
		return entrywise("/", r.fold("sum", entry, count), count)
	}
	if low, _ := twoValues(arrays[0]); low != nil && len(arrays) == 1 && entry.Shape.Scalar() {
		return r.foldTwoValues(name, entry, arrays[0])
	}
	switch name {
	case "sum":
		total := integer(0)
		for _, t := range r.expand(entry) {
			total = entrywise("+", total, product(t.factor, r.sumOf(t, count)))
		}
		return total
	case "prod":
		giveUpUnless(r.limiting && entry.Shape.Scalar())
		return build(Entrywise, "exp", scalar, r.fold("sum", build(Entrywise, "log", scalar, entry), count))
	case "min":
		return r.extreme(entry, -1)
	}
	return r.extreme(entry, 1)
}

// foldTwoValues needs only the number of entries that take the higher value.
func (r *reducer) foldTwoValues(name string, entry *Expr, a *array) *Expr {
	low, high := twoValues(a)
	isHigh := entrywise("/", entrywise("-", a.entry, low), entrywise("-", high, low))
	highs := r.statistic(term{of: isHigh}, []*array{a})
	lows, atLow, atHigh := entrywise("-", a.count, highs), substitute(entry, a.entry, low), substitute(entry, a.entry, high)
	switch name {
	case "sum":
		return entrywise("+", entrywise("*", lows, atLow), entrywise("*", highs, atHigh))
	case "prod":
		return entrywise("*", entrywise("^", atLow, lows), entrywise("^", atHigh, highs))
	}
	choose := func(count, ifNone, otherwise *Expr) *Expr {
		return build(Logic, "ifelse", scalar, truth(Relation, "==", count, integer(0)), ifNone, otherwise)
	}
	return choose(highs, atLow, choose(lows, atHigh, entrywise(name, atLow, atHigh)))
}

func substitute(e, old, replacement *Expr) *Expr {
	if e == old {
		return replacement
	}
	if !e.Contains(func(part *Expr) bool { return part == old }) {
		return e
	}
	copied := *e
	copied.Args, copied.Needs = make([]*Expr, len(e.Args)), 0
	for i, arg := range e.Args {
		copied.Args[i] = substitute(arg, old, replacement)
	}
	return copied.inherit()
}

func product(a, b *Expr) *Expr {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return entrywise("*", a, b)
}

// expand multiplies an entry out, so that what depends on the size or on other statistics stands outside the sums.
func (r *reducer) expand(e *Expr) []term {
	switch {
	case len(r.arraysIn(e)) == 0 && e.Shape.Scalar():
		return []term{{factor: e}}
	case len(r.arraysIn(e)) == 0:
		return []term{{weights: e}}
	case e.Op != Entrywise:
	case e.Name == "+":
		return slices.Concat(r.expand(e.Args[0]), r.expand(e.Args[1]))
	case e.Name == "-":
		return slices.Concat(r.expand(e.Args[0]), multiply([]term{{factor: integer(-1)}}, r.expand(e.Args[1])))
	case e.Name == "*":
		return multiply(r.expand(e.Args[0]), r.expand(e.Args[1]))
	case e.Name == "/" && len(r.arraysIn(e.Args[1])) == 0:
		return multiply(r.expand(e.Args[0]), r.expand(entrywise("/", one, e.Args[1])))
	case e.Name == "^" && (e.Args[1].is(2) || e.Args[1].is(3) || e.Args[1].is(4)):
		base, terms := r.expand(e.Args[0]), []term{{}}
		for power, _ := e.Args[1].whole(); power > 0; power-- {
			terms = multiply(terms, base)
		}
		return terms
	}
	giveUpUnless(e.Shape.Scalar())
	return []term{{of: e}}
}

func multiply(as, bs []term) (terms []term) {
	giveUpUnless(len(as)*len(bs) <= mostTerms)
	for _, a := range as {
		for _, b := range bs {
			terms = append(terms, term{product(a.factor, b.factor), product(a.weights, b.weights), product(a.of, b.of)})
		}
	}
	return terms
}

// sumOf returns the sum of a term without its factor.
func (r *reducer) sumOf(t term, count *Expr) *Expr {
	switch {
	case t.of != nil:
		return r.statistic(term{weights: t.weights, of: t.of}, r.arraysIn(t.of))
	case t.weights != nil:
		return total(t.weights)
	}
	return count
}

func (r *reducer) statistic(t term, arrays []*array) *Expr {
	same := func(a, b *Expr) bool { return a == b || a != nil && b != nil && a.print == b.print }
	for _, s := range r.sums {
		if same(s.of, t.of) && same(s.weights, t.weights) {
			return s.variable
		}
	}
	v := r.variableOf(&Step{Action: Define})
	v.Needs |= t.of.Needs | arrays[0].count.Needs
	r.sums = append(r.sums, &statistic{t, arrays, v})
	return v
}

// extreme returns the largest entry, or the least for a negative sign. It passes through monotone functions.
func (r *reducer) extreme(e *Expr, sign int) *Expr {
	varies := func(e *Expr) bool { return len(r.arraysIn(e)) > 0 }
	giveUpUnless(e.Shape.Scalar())
	if e.Op == Variable {
		return r.end(r.arraysIn(e)[0], Extreme{Sign: sign})
	}
	giveUpUnless(e.Op == Entrywise)
	a, b := e.Args[0], e.Args[len(e.Args)-1]
	switch {
	case slices.Contains([]string{"exp", "log", "log2", "log10", "sqrt", "atan", "tanh", "normcdf", "floor", "ceil"}, e.Name):
		return build(Entrywise, e.Name, scalar, r.extreme(a, sign))
	case e.Name == "abs" && a.Op == Variable && !r.limiting:
		return r.end(r.arraysIn(a)[0], Extreme{Sign: sign, Folded: true})
	case e.Name == "abs" && sign > 0:
		return entrywise("max", r.extreme(a, 1), entrywise("*", integer(-1), r.extreme(a, -1)))
	case e.Name == "^" && b.is(2):
		return entrywise("^", r.extreme(build(Entrywise, "abs", scalar, a), sign), b)
	case len(e.Args) == 1 || varies(a) && varies(b):
	case (e.Name == "+" || e.Name == "-") && varies(a):
		return entrywise(e.Name, r.extreme(a, sign), b)
	case e.Name == "+":
		return entrywise("+", a, r.extreme(b, sign))
	case e.Name == "-":
		return entrywise("-", a, r.extreme(b, -sign))
	case e.Name == "*" && a.Op == Constant:
		return entrywise("*", a, r.extreme(b, sign*a.Value.Sign()))
	case (e.Name == "*" || e.Name == "/") && b.Op == Constant:
		return entrywise(e.Name, r.extreme(a, sign*b.Value.Sign()), b)
	}
	panic(irreducible{})
}

func (r *reducer) end(a *array, which Extreme) *Expr {
	giveUpUnless(!a.Source.discrete() && which.Sign != 0)
	if a.extremes[which] == nil {
		a.extremes[which] = r.draw(a, &Step{Source: a.Source, Extreme: which, Count: a.count})
	}
	return a.extremes[which]
}

func (s Source) discrete() bool { return s.traits().Atoms != nil }

// defineStatistics gives every sum its value. At a finite size the statistics of one array depend on one another, so
// it may have only those whose joint law is known. In the limit its sums are jointly normal, and independent of the rest.
func (r *reducer) defineStatistics() {
	var jointly []*statistic
	for _, a := range r.arrays {
		sums := slices.DeleteFunc(slices.Clone(r.sums), func(s *statistic) bool { return !slices.Contains(s.arrays, a) })
		kinds := min(len(sums), 1) + min(len(a.picked), 1) + len(a.extremes)
		giveUpUnless(kinds <= 1 || r.limiting)
		if len(sums) > 0 && (kinds > 1 || !r.defineExactly(a, sums)) {
			giveUpUnless(r.limiting)
			jointly = append(jointly, sums...)
		}
	}
	for len(jointly) > 0 {
		count := jointly[0].arrays[0].count
		group := slices.DeleteFunc(slices.Clone(r.sums), func(s *statistic) bool {
			return !slices.Contains(jointly, s) || s.arrays[0].count.print != count.print
		})
		r.defineJointly(group, count)
		jointly = slices.DeleteFunc(jointly, func(s *statistic) bool { return slices.Contains(group, s) })
	}
}

func (r *reducer) define(at *array, s *statistic, value *Expr) {
	s.variable.step.Expr = value
	r.steps[at.Slot] = append(r.steps[at.Slot], s.variable.step)
}

// defineExactly knows the laws that are closed under sums, and the sample variance of a normal one.
func (r *reducer) defineExactly(a *array, sums []*statistic) bool {
	if slices.ContainsFunc(sums, func(s *statistic) bool { return len(s.arrays) > 1 }) {
		return false
	}
	s, traits := sums[0], a.Source.traits()
	from := func(name string, args ...*Expr) *Expr { return r.draw(a, &Step{Source: Source{name, args}}) }
	if traits.Gaussian {
		return r.defineNormal(a, sums, from)
	}
	if traits.Sum == nil || len(sums) > 1 || s.weights != nil || traits.TwoValues == nil && s.of != a.entry {
		return false
	}
	var args []*Expr
	for _, parameter := range traits.Sum.Parameters {
		args = append(args, a.valueOf(parameter))
	}
	sum := from(traits.Sum.Law, args...)
	if traits.Sum.Over != nil {
		sum = entrywise("/", sum, a.valueOf(*traits.Sum.Over))
	}
	r.define(a, s, sum)
	return true
}

// valueOf writes a monomial out for the length and the parameters of an array.
func (a *array) valueOf(m law.Monomial) *Expr {
	var factors []*Expr
	if m.Factor != 1 {
		factors = append(factors, constant(new(big.Rat).SetFloat64(m.Factor)))
	}
	if m.N {
		factors = append(factors, a.count)
	}
	for i, marked := range []bool{m.A, m.B} {
		if marked {
			factors = append(factors, a.Source.Args[i])
		}
	}
	var value *Expr
	for _, factor := range factors {
		value = product(value, factor)
	}
	return cmp.Or(value, one)
}

func (r *reducer) defineNormal(a *array, sums []*statistic, from func(string, ...*Expr) *Expr) bool {
	n, mean, sd := a.count, a.Source.Args[0], a.Source.Args[1]
	var plain, squares *statistic
	for _, s := range sums {
		switch {
		case s.of == a.entry && s.weights != nil && len(sums) == 1:
			r.define(a, s, from("normal", product(mean, total(s.weights)), product(sd, call("fro", scalar, s.weights))))
			return true
		case s.of == a.entry && s.weights == nil:
			plain = s
		case s.of.print == a.entry.print*a.entry.print && s.weights == nil:
			squares = s
		default:
			return false
		}
	}
	if plain == nil && mean.is(0) {
		r.define(a, squares, product(product(sd, sd), from("chisq", n)))
		return true
	}
	sum := from("normal", product(n, mean), product(sd, build(Entrywise, "sqrt", scalar, n)))
	if plain != nil {
		r.define(a, plain, sum)
	}
	if squares != nil {
		aboutMean := product(product(sd, sd), from("chisq", entrywise("-", n, one)))
		r.define(a, squares, entrywise("+", aboutMean, entrywise("/", product(sum, sum), n)))
	}
	return true
}

// defineJointly leaves a group of sums to the central limit theorem, which needs the moments of their terms.
func (r *reducer) defineJointly(group []*statistic, count *Expr) {
	sums, last := &Sums{}, group[0].arrays[0]
	meanOf := func(e *Expr) *Expr {
		mean := build(Computed, "E", scalar, e)
		for _, a := range r.arraysIn(e) {
			mean.Steps = append(mean.Steps, a.one)
		}
		mean.Needs = 0
		return mean
	}
	for i, s := range group {
		giveUpUnless(s.weights == nil && len(s.arrays) <= 2 && s.of.outer == noLocal)
		giveUpUnless(!s.of.Contains(func(part *Expr) bool {
			return part.Op == Variable && part.Needs != 0 && len(r.arraysIn(part)) == 0
		}))
		for _, a := range s.arrays {
			giveUpUnless(a.Source.Needs() == 0)
			if sums.Extremes = sums.Extremes || len(a.extremes) > 0; a.Slot > last.Slot {
				last = a
			}
		}
		sums.Means = append(sums.Means, meanOf(s.of))
		for _, other := range group[:i+1] {
			both := product(s.of, other.of)
			giveUpUnless(len(r.arraysIn(both)) <= 2)
			sums.Products = append(sums.Products, meanOf(both))
		}
		var absolute []*Expr
		for _, order := range MomentOrders {
			absolute = append(absolute, meanOf(entrywise("^", build(Entrywise, "abs", scalar, s.of), constant(new(big.Rat).SetFloat64(order)))))
		}
		sums.Absolute = append(sums.Absolute, absolute)
	}
	all := r.draw(last, &Step{Sums: sums, Count: count})
	all.step.Shape = Shape{integer(int64(len(group))), one}
	all.Shape = all.step.Shape
	for i, s := range group {
		r.define(last, s, call("entry", scalar, all, integer(int64(i+1)), one))
	}
}
