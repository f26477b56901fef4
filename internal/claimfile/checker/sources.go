package checker

import (
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// domains gives the arguments of each named domain.
var domains = map[string]string{
	"real": "a, b", "positive": "", "vector": "n", "unit": "n",
	"matrix": "n, m", "symmetric": "n", "psd": "n", "pd": "n", "orthogonal": "n",
}

// laws gives the arguments of each law: those of vectors, and those of numbers from their own descriptions.
var laws = func() map[string]string {
	all := map[string]string{"mvnormal": "v, S", "sphere": ""}
	for name, traits := range law.All {
		all[name] = traits.Parameters
	}
	return all
}()

// traits are those of a law of numbers. Any other source has none.
func (s Source) traits() law.Traits { return law.All[s.Name] }

var foreignSources = map[string]string{
	"n": "normal(mean, sd)", "gaussian": "normal(mean, sd)", "u": "uniform(a, b)", "unif": "uniform(a, b)", "exp": "exponential(rate)",
	"mp": "marchenko_pastur(psi)", "r": "real", "spd": "pd(n)", "sym": "symmetric(n)", "int": "a..b", "integer": "a..b",
}

// sourceName returns the name in NAME or NAME(…), in lower case.
func sourceName(n *syntax.Node) string {
	if n.Kind == syntax.Call {
		n = n.Args[0]
	}
	if n.Kind != syntax.Name {
		return ""
	}
	return strings.ToLower(n.Text)
}

// source checks a domain or a law against its table.
func (c *checker) source(what string, table map[string]string, n *syntax.Node) (Source, bool) {
	name := sourceName(n)
	usage, known := table[name]
	if known {
		var args []*Expr
		ok := c.settled(func() *Expr {
			if args, known = c.arguments(n, usage, 0); known {
				return one
			}
			return nil
		}) != nil
		return Source{name, args}, ok
	}
	names := slices.Sorted(maps.Keys(table))
	suggestion := "use one of: " + strings.Join(names, ", ")
	if nearest, ok := syntax.Nearest(name, names); ok {
		suggestion = "did you mean " + nearest + "?"
	} else if local := foreignSources[name]; local != "" {
		suggestion = "write " + local
	} else if _, isLaw := laws[name]; isLaw {
		suggestion = "for a random variable, write random x ~ " + brief(n)
	} else if n.Kind == syntax.Matrix {
		suggestion = "write real(a, b) for an interval, or {a, b} for a list of values"
	}
	c.fail(n.Start(), suggestion, "%s is not a %s", brief(n), what)
	return Source{}, false
}

func (c *checker) domain(n *syntax.Node) (source Source, shape Shape, ok bool) {
	switch {
	case n.Is(".."), n.Kind == syntax.Set:
		source, _, ok = c.loopSource(n)
	case sourceName(n) == "real" && n.Kind == syntax.Name:
		source, ok = Source{Name: "real"}, true
	case sourceName(n) == "real" && len(n.Args) == 3 && c.isInfinity(n.Args[2]):
		source = Source{"real", []*Expr{c.settled(func() *Expr { return c.number(n.Args[1]) })}}
		ok = source.Args[0] != nil
	default:
		source, ok = c.source("domain", domains, n)
	}
	if !ok {
		return source, scalar, false
	}
	args := source.Args
	if needsOf(args) != 0 {
		return source, scalar, c.fail(n.Start(), "write random x ~ LAW for a value that changes with them", "a domain cannot depend on a random or a growing variable") != nil
	}
	switch source.Name {
	case "range", "real":
		if len(args) == 2 && args[0].Op == Constant && args[1].Op == Constant && args[0].Value.Cmp(args[1].Value) > 0 {
			return source, scalar, c.fail(n.Start(), "put the smaller end first", "%s is empty", brief(n)) != nil
		}
	case "vector", "unit":
		return source, Shape{args[0], one}, true
	case "matrix", "symmetric", "psd", "pd", "orthogonal":
		return source, Shape{args[0], args[len(args)-1]}, true
	}
	return source, scalar, true
}

// declaredSizes checks the sizes in x[n, d] or A[1..m].
func (c *checker) declaredSizes(target syntax.Target, most int) ([]*Expr, bool) {
	if len(target.Sizes) > most {
		return nil, c.fail(target.Sizes[most].Start(), "remove it", "%s has one size too many", target.Name) != nil
	}
	return all(target.Sizes, func(n *syntax.Node) *Expr {
		if !n.Is("..") {
			return c.size(n)
		}
		if n.Args[0].Text != "1" {
			return c.fail(n.Start(), "write 1.."+brief(n.Args[1]), "indices start at 1")
		}
		return c.size(n.Args[1])
	})
}

func shapeOf(sizes []*Expr) Shape {
	sizes = append(sizes, one, one)
	return Shape{sizes[0], sizes[1]}
}

func (c *checker) forAll(clause syntax.Clause) {
	source, shape, ok := c.domain(clause.Source)
	for _, target := range clause.Targets {
		most := 1
		if source.OfNumbers() || !ok {
			most = 2
		}
		sizes, valid := c.declaredSizes(target, most)
		if valid && needsOf(sizes) != 0 {
			valid = c.fail(target.At, "write random x[n] ~ LAW", "the size of an input cannot grow") != nil
		}
		if !ok || !valid {
			c.declare(target, &symbol{})
			continue
		}
		step := &Step{Action: Draw, Shape: shape, Source: source}
		if source.OfNumbers() {
			step.Shape = shapeOf(sizes)
		} else if len(sizes) > 0 {
			step.Members = sizes[0]
		}
		v := c.introduce(target, step)
		v.real = source.Name == "real" || source.Name == "positive"
		// A size with a single possible value may equal any other.
		v.opaque = v.opaque || source.Name == "set" && len(source.Args) == 1 || source.Name == "range" && source.Args[0].print == source.Args[1].print
	}
}

// OfNumbers reports whether a domain or a law is one of scalars.
func (s Source) OfNumbers() bool {
	return !slices.Contains([]string{"vector", "unit", "matrix", "symmetric", "psd", "pd", "orthogonal", "mvnormal", "sphere"}, s.Name)
}

func (c *checker) law(n *syntax.Node) (Source, bool) {
	source, ok := c.source("law", laws, n)
	if ok && source.Name == "mvnormal" && !mayEqual(source.Args[0].Shape.length(), source.Args[1].Shape.Rows) {
		return source, c.fail(n.Start(), "write mvnormal(zeros(n), S) with S of size n×n", "the mean is %s and the covariance is %s", source.Args[0].Shape, source.Args[1].Shape) != nil
	}
	return source, ok
}

func (c *checker) random(clause syntax.Clause) {
	source, ok := c.law(clause.Source)
	if ok && source.traits().OnlyAsLimit {
		ok = c.fail(clause.Source.Start(), "write check eigvals(W) -> "+source.Name+"("+laws[source.Name]+")", "this law is available only as a limit") != nil
	}
	if ok && source.Name == "mvnormal" {
		source.Args[1] = call("sqrtm", source.Args[1].Shape, source.Args[1])
	}
	for i := 0; ok && i < len(source.Args); i++ {
		source.Args[i] = c.hoist(source.Args[i])
	}
	for _, target := range clause.Targets {
		sizes, valid := c.declaredSizes(target, 2)
		if ok && valid && !source.OfNumbers() {
			sizes, valid = c.vectorSizes(target, source, sizes)
		}
		if !ok || !valid {
			c.declare(target, &symbol{})
			continue
		}
		needs := needsOf(source.Args)
		v := c.introduce(target, &Step{Action: Sample, Needs: needs | needsOf(sizes) | Chance, Shape: shapeOf(sizes), Source: source})
		if v.Degree = 1; needs&Chance != 0 || source.traits().HeavyTails {
			v.Degree = notPolynomial // its mean and variance are not simply those of its law
		}
		if !source.OfNumbers() {
			v.step.Source.Args = append(slices.Clip(source.Args), sizes[len(sizes)-1])
		}
	}
}

// vectorSizes checks that the last size is the dimension of a vector law.
func (c *checker) vectorSizes(target syntax.Target, source Source, sizes []*Expr) ([]*Expr, bool) {
	switch {
	case source.Name == "sphere" && len(sizes) == 0:
		return nil, c.fail(target.At, "write "+target.Name+"[d] ~ sphere", "%s needs a dimension", target.Name) != nil
	case source.Name == "sphere":
		return sizes, true
	}
	dimension := source.Args[1].Shape.Rows
	if len(sizes) == 0 {
		return []*Expr{dimension}, true
	}
	if last := len(sizes) - 1; !mayEqual(sizes[last], dimension) {
		return nil, c.fail(target.Sizes[last].Start(), "write x[d] for one vector, or X[n, d] for n of them in rows", "the law has dimension %s, not %s", dimension.text, sizes[last].text) != nil
	}
	return sizes, true
}
