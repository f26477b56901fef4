package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// headOf returns the name in NAME(…), and any other node as it is.
func headOf(n *syntax.Node) *syntax.Node {
	if n.Kind == syntax.Call {
		return n.Args[0]
	}
	return n
}

// sourceName returns the name in NAME or NAME(…), in lower case.
func sourceName(n *syntax.Node) string {
	if headOf(n).Kind != syntax.Name {
		return ""
	}
	return strings.ToLower(headOf(n).Text)
}

// unknownSource reports what is not among the names of domains, or of laws.
func (c *checker) unknownSource(what string, names []string, n *syntax.Node) {
	name, suggestion := sourceName(n), "use one of: "+strings.Join(names, ", ")
	if local := foreignSources[name]; local != "" {
		suggestion = "write " + local
	} else if nearest, ok := syntax.Nearest(name, names); ok {
		suggestion = "did you mean " + nearest + "?"
	} else if builtin.Laws[name] != nil {
		suggestion = "for a random variable, write random x ~ " + brief(n)
	} else if n.Kind == syntax.Matrix {
		suggestion = "write real(a, b) for an interval, or {a, b} for a list of values"
	}
	c.fail(n.Start(), suggestion, "%s is not a %s", brief(n), what)
}

// settledArguments checks those of a domain or a law, which cannot wait for the judge's estimates.
func (c *checker) settledArguments(n *syntax.Node, signature builtin.Signature) (args []*tree.Expr, ok bool) {
	c.settled(func() *tree.Expr {
		args, ok = c.arguments(n, signature)
		return nil
	})
	return args, ok
}

// anyDomain checks a range, a set or a named domain.
func (c *checker) anyDomain(n *syntax.Node) (source tree.Source, ok bool) {
	switch named := builtin.Domains[sourceName(n)]; {
	case n.Is("..") && c.isInfinity(n.Args[1]):
		source.Domain = tree.Onward
		source.Args, ok = all(n.Args[:1], c.count)
	case n.Is(".."):
		source.Domain = tree.Range
		source.Args, ok = all(n.Args, c.count)
	case n.Kind == syntax.Set:
		source.Domain = tree.Set
		source.Args, ok = all(n.Args, func(n *syntax.Node) *tree.Expr { return c.settled(func() *tree.Expr { return c.number(n) }) })
	case named == nil:
		c.unknownSource("domain", slices.Sorted(maps.Keys(builtin.Domains)), n)
	case named.Class != nil:
		c.fail(n.Start(), "put it on a for line of its own", "a loop cannot run over %s", brief(n))
	case named.Bare && n.Kind == syntax.Name:
		return tree.Source{Domain: named.ID}, true
	default:
		source.Domain = named.ID
		source.Args, ok = c.settledArguments(n, named.Signature)
		source.Downward = slices.Contains(source.Args, builtin.MinusInfinity)
		source.Args = slices.DeleteFunc(source.Args, func(end *tree.Expr) bool { return end == builtin.Infinity || end == builtin.MinusInfinity })
	}
	return source, ok
}

func shapeOfMember(source tree.Source) tree.Shape {
	if shape := builtin.DomainOf(source).Shape; shape != nil {
		return shape(source.Args)
	}
	return tree.Scalar
}

// domain checks that of an input.
func (c *checker) domain(n *syntax.Node) (tree.Source, bool) {
	source, ok := c.anyDomain(n)
	if ok && source.Domain == tree.Onward {
		source = tree.Source{Domain: tree.Range, Args: []*tree.Expr{source.Args[0], tree.Binary(tree.Add, source.Args[0], tree.One)}, Capped: true}
	}
	traits, args := builtin.DomainOf(source), source.Args
	switch {
	case !ok:
	case traits.OnlyInLoops:
		c.fail(n.Start(), "loop over it, as in sum(… for p in "+brief(n)+")", "%s is not a domain for an input", brief(n))
	case source.Needs() != 0:
		c.fail(n.Start(), "write random x ~ LAW for a value that changes with them", "a domain cannot depend on a random or a growing variable")
	case traits.Interval && len(args) == 2 && args[0].Op == tree.Constant && args[1].Op == tree.Constant && args[0].Value.Cmp(args[1].Value) > 0:
		c.fail(n.Start(), "put the smaller end first", "%s is empty", brief(n))
	default:
		return source, true
	}
	return source, false
}

// declaredSizes checks the sizes in x[n, d] or A[1..m].
func (c *checker) declaredSizes(target syntax.Target, most int) ([]*tree.Expr, bool) {
	if len(target.Sizes) > most {
		c.fail(target.Sizes[most].Start(), "remove it", "%s has one size too many", target.Name)
		return nil, false
	}
	return all(target.Sizes, func(n *syntax.Node) *tree.Expr {
		if !n.Is("..") {
			return c.size(n)
		}
		if n.Args[0].Text != "1" {
			return c.fail(n.Start(), "write 1.."+brief(n.Args[1]), "indices start at 1")
		}
		return c.size(n.Args[1])
	})
}

func (c *checker) forAll(clause syntax.Clause) {
	if class := classNamed(clause.Source); class != nil {
		c.forAllOfClass(clause, class)
		return
	}
	source, ok := c.domain(clause.Source)
	traits, mostSizes := builtin.DomainOf(source), 1
	if builtin.OfNumbers(source) || !ok {
		mostSizes = 2
	}
	for _, target := range clause.Targets {
		sizes, valid := c.declaredSizes(target, mostSizes)
		if valid && tree.NeedsOf(sizes) != 0 {
			c.fail(target.At, "write random x[n] ~ LAW", "the size of an input cannot grow")
			valid = false
		}
		if !ok || !valid {
			c.declare(target, &symbol{})
			continue
		}
		step := &tree.Step{Action: tree.Draw, Shape: shapeOfMember(source), Source: source}
		if builtin.OfNumbers(source) {
			step.Shape = tree.ShapeOf(sizes...)
		} else if len(sizes) > 0 {
			step.Members = sizes[0]
		}
		v := c.introduce(target, step)
		v.Fractional = traits.Fractional
		// A size with a single possible value may equal any other.
		v.Opaque = v.Opaque || traits.Single != nil && traits.Single(source.Args)
	}
}

func (c *checker) law(n *syntax.Node) (tree.Source, bool) {
	if table, class := c.memberNamed(n); table != nil && class.Class.Kind == builtin.OfLaws {
		return tree.Source{Law: tree.MemberLaw, Args: []*tree.Expr{table}}, true
	}
	named := builtin.Laws[sourceName(n)]
	if meaning := c.lookup(n.Text); named == nil && n.Kind == syntax.Name && meaning != nil && meaning.isUnknown() {
		return tree.Source{}, false
	} else if named == nil {
		c.unknownSource("law", slices.Sorted(maps.Keys(builtin.Laws)), n)
		return tree.Source{}, false
	}
	if named.ID == tree.Density {
		return c.density(n)
	}
	args, ok := c.settledArguments(n, named.Signature)
	return tree.Source{Law: named.ID, Args: args}, ok
}

// density checks density(EXPRESSION for x in real(a, b)).
func (c *checker) density(n *syntax.Node) (tree.Source, bool) {
	if n.Kind != syntax.Call || len(n.Args) != 2 || len(n.Clauses) == 0 || len(n.Clauses[0].Targets) != 1 {
		c.fail(n.Start(), "write "+builtin.Laws["density"].Usage(), "wrong arguments for density")
		return tree.Source{}, false
	}
	mass := c.shaped(builtin.Number, c.loop(builtin.Folds["integral"].ID, n, n.Args[1]), n.Args[1])
	if mass != nil && slices.ContainsFunc(n.Clauses[1:], func(clause syntax.Clause) bool { return len(clause.Targets) > 0 }) {
		mass = c.fail(n.Start(), "draw one after the other, each from its conditional density", "a density is that of one number")
	}
	return tree.Source{Law: tree.Density, Args: []*tree.Expr{mass}}, mass != nil
}

func (c *checker) random(clause syntax.Clause) {
	source, ok := c.law(clause.Source)
	traits := builtin.LawOf(source)
	if ok && traits.Number.OnlyAsLimit {
		c.fail(clause.Source.Start(), "write check eigvals(W) -> "+traits.Usage(), "this law is available only as a limit")
		ok = false
	}
	if ok && traits.Vector != nil && traits.Vector.Prepare != nil {
		source.Args = traits.Vector.Prepare(source.Args)
	}
	if ok && source.Law != tree.Density {
		source.Args = tree.Map(source.Args, c.hoist)
	}
	for _, target := range clause.Targets {
		sizes, valid := c.declaredSizes(target, 2)
		if ok && valid && traits.Vector != nil {
			sizes, valid = c.vectorSizes(target, source, sizes)
		}
		if !ok || !valid {
			c.declare(target, &symbol{})
			continue
		}
		step := &tree.Step{Action: tree.Sample, Needs: source.Needs() | tree.NeedsOf(sizes) | tree.Chance, Shape: tree.ShapeOf(sizes...), Source: source}
		if traits.Vector != nil {
			step.Dimension = sizes[len(sizes)-1]
		}
		if slices.Contains(c.given, target.Name) && source.Needs() == 0 {
			step.Needs = 0 // it is drawn once for a case, like an input
		}
		c.introduce(target, step).Degree = degreeOfDraw(step)
	}
}

// degreeOfDraw is 1, unless the moments of a random variable are not simply those of its law. One that has only two
// counts double.
func degreeOfDraw(step *tree.Step) int {
	switch law := builtin.LawOf(step.Source); {
	case step.Needs&tree.Chance == 0:
		return 0
	case step.Action != tree.Sample || step.Count != nil || step.Source.Needs()&tree.Chance != 0 || law.Number.HeavyTails:
		return tree.NotPolynomial
	case law.Vector != nil && law.Vector.TwoMoments:
		return 2
	}
	return 1
}

// vectorSizes checks that the last size is the dimension of a vector law.
func (c *checker) vectorSizes(target syntax.Target, source tree.Source, sizes []*tree.Expr) ([]*tree.Expr, bool) {
	traits := builtin.LawOf(source)
	if traits.Vector.Square && len(sizes) == 0 && traits.Vector.Dimension != nil {
		sizes = slices.Repeat([]*tree.Expr{traits.Vector.Dimension(source.Args)}, 2)
	}
	if traits.Vector.Square && (len(sizes) != 2 || !tree.MayEqual(sizes[0], sizes[1])) {
		c.fail(target.At, "write "+target.Name+"[n, n] ~ "+traits.Usage(), "a draw of %s is a square matrix", traits.Name)
		return nil, false
	}
	if traits.Vector.Dimension == nil {
		if len(sizes) == 0 {
			c.fail(target.At, "write "+target.Name+"[d] ~ "+traits.Usage(), "%s needs a dimension", target.Name)
		}
		return sizes, len(sizes) > 0
	}
	dimension := traits.Vector.Dimension(source.Args)
	if len(sizes) == 0 {
		return []*tree.Expr{dimension}, true
	}
	last := len(sizes) - 1
	if !tree.MayEqual(sizes[last], dimension) {
		c.fail(target.Sizes[last].Start(), "write x[d] for one vector, or X[n, d] for n of them in rows", "the law has dimension %s, not %s", dimension.Text, sizes[last].Text)
		return nil, false
	}
	return sizes, true
}
