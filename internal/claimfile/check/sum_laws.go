package check

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// defineStatistics gives every sum its value. At a finite size the statistics of one array depend on one another, so
// it may have only those whose joint law is known. In the limit its sums are jointly normal, and independent of the rest.
func (r *reducer) defineStatistics() {
	var jointly []*statistic
	for _, a := range r.arrays {
		sums := slices.DeleteFunc(slices.Clone(r.sums), func(s *statistic) bool { return !slices.Contains(s.arrays, a) })
		kinds := min(len(sums), 1) + min(len(a.picked), 1) + len(a.extremes)
		tree.GiveUpUnless(kinds <= 1 || r.limiting)
		if len(sums) > 0 && (kinds > 1 || !r.defineExactly(a, sums)) {
			tree.GiveUpUnless(r.limiting)
			jointly = append(jointly, sums...)
		}
	}
	for len(jointly) > 0 {
		count := jointly[0].arrays[0].count
		group := slices.DeleteFunc(slices.Clone(r.sums), func(s *statistic) bool {
			return !slices.Contains(jointly, s) || s.arrays[0].count.Print != count.Print
		})
		r.defineJointly(group, count)
		jointly = slices.DeleteFunc(jointly, func(s *statistic) bool { return slices.Contains(group, s) })
	}
}

func (r *reducer) define(at *array, s *statistic, value *tree.Expr) {
	s.variable.Step.Expr = value
	r.steps[at.Slot] = append(r.steps[at.Slot], s.variable.Step)
}

// defineExactly knows the laws that are closed under sums, and the sample variance of a normal one.
func (r *reducer) defineExactly(a *array, sums []*statistic) bool {
	if slices.ContainsFunc(sums, func(s *statistic) bool { return len(s.arrays) > 1 }) {
		return false
	}
	s, traits := sums[0], builtin.LawOf(a.Source).Number
	from := func(name string, args ...*tree.Expr) *tree.Expr {
		return r.draw(a, &tree.Step{Source: tree.Source{Law: builtin.Laws[name].ID, Args: args}})
	}
	if traits.Gaussian {
		return r.defineNormal(a, sums, from)
	}
	if traits.Sum == nil || len(sums) > 1 || s.weights != nil || traits.TwoValues == nil && s.of != a.entry {
		return false
	}
	var args []*tree.Expr
	for _, parameter := range traits.Sum.Parameters {
		args = append(args, a.valueOf(parameter))
	}
	sum := from(traits.Sum.Law, args...)
	if traits.Sum.Over != nil {
		sum = tree.Binary(tree.Divide, sum, a.valueOf(*traits.Sum.Over))
	}
	r.define(a, s, sum)
	return true
}

// valueOf writes a monomial out for the length and the parameters of an array.
func (a *array) valueOf(m law.Monomial) *tree.Expr {
	var factors []*tree.Expr
	if m.Factor != 1 {
		factors = append(factors, tree.Rational(new(big.Rat).SetFloat64(m.Factor)))
	}
	if m.N {
		factors = append(factors, a.count)
	}
	for i, marked := range []bool{m.A, m.B} {
		if marked {
			factors = append(factors, a.Source.Args[i])
		}
	}
	var value *tree.Expr
	for _, factor := range factors {
		value = product(value, factor)
	}
	return cmp.Or(value, tree.One)
}

func (r *reducer) defineNormal(a *array, sums []*statistic, from func(string, ...*tree.Expr) *tree.Expr) bool {
	n, mean, sd := a.count, a.Source.Args[0], a.Source.Args[1]
	var plain, squares *statistic
	for _, s := range sums {
		switch {
		case s.of == a.entry && s.weights != nil && len(sums) == 1:
			r.define(a, s, from("normal", product(mean, tree.Total(s.weights)), product(sd, tree.CallOf(tree.Frobenius, tree.Scalar, s.weights))))
			return true
		case s.of == a.entry && s.weights == nil:
			plain = s
		case s.of.Print == a.entry.Print*a.entry.Print && s.weights == nil:
			squares = s
		default:
			return false
		}
	}
	if plain == nil && mean.Is(0) {
		r.define(a, squares, product(product(sd, sd), from("chisq", n)))
		return true
	}
	sum := from("normal", product(n, mean), product(sd, tree.Unary(tree.Sqrt, n)))
	if plain != nil {
		r.define(a, plain, sum)
	}
	if squares != nil {
		aboutMean := product(product(sd, sd), from("chisq", tree.Binary(tree.Subtract, n, tree.One)))
		r.define(a, squares, tree.Binary(tree.Add, aboutMean, tree.Binary(tree.Divide, product(sum, sum), n)))
	}
	return true
}

// defineJointly leaves a group of sums to the central limit theorem, which needs the moments of their terms.
func (r *reducer) defineJointly(group []*statistic, count *tree.Expr) {
	sums, last := &tree.Sums{}, group[0].arrays[0]
	meanOf := func(e *tree.Expr) *tree.Expr {
		mean := tree.Build(tree.Computed, tree.Scalar, e)
		for _, a := range r.arraysIn(e) {
			mean.Steps = append(mean.Steps, a.draw)
		}
		mean.Needs = 0
		return mean
	}
	for i, s := range group {
		tree.GiveUpUnless(s.weights == nil && len(s.arrays) <= 2 && s.of.IsClosed())
		tree.GiveUpUnless(!s.of.Contains(func(part *tree.Expr) bool {
			return part.Op == tree.Variable && part.Needs != 0 && len(r.arraysIn(part)) == 0
		}))
		for _, a := range s.arrays {
			tree.GiveUpUnless(a.Source.Needs() == 0)
			if sums.Extremes = sums.Extremes || len(a.extremes) > 0; a.Slot > last.Slot {
				last = a
			}
		}
		sums.Means = append(sums.Means, meanOf(s.of))
		for _, other := range group[:i+1] {
			both := product(s.of, other.of)
			tree.GiveUpUnless(len(r.arraysIn(both)) <= 2)
			sums.Products = append(sums.Products, meanOf(both))
		}
		var absolute []*tree.Expr
		for _, order := range tree.MomentOrders {
			absolute = append(absolute, meanOf(tree.Binary(tree.Power, tree.Unary(tree.Abs, s.of), tree.Rational(new(big.Rat).SetFloat64(order)))))
		}
		sums.Absolute = append(sums.Absolute, absolute)
	}
	all := r.draw(last, &tree.Step{Sums: sums, Count: count})
	all.Step.Shape = tree.ShapeOf(tree.Integer(int64(len(group))))
	all.Shape = all.Step.Shape
	for i, s := range group {
		r.define(last, s, tree.Build(tree.Entry, tree.Scalar, all, tree.Integer(int64(i+1)), tree.One))
	}
}
