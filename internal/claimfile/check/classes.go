package check

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// classNamed returns the domain that a node names, if that is a class.
func classNamed(n *syntax.Node) *builtin.DomainTraits {
	if named := builtin.Domains[sourceName(n)]; named != nil && named.Class != nil {
		return named
	}
	return nil
}

// forAllOfClass checks "for f in convex(n)" and its kind.
func (c *checker) forAllOfClass(clause syntax.Clause, class *builtin.DomainTraits) {
	source, ok := c.classSource(clause.Source, class)
	for _, target := range clause.Targets {
		if ok && len(target.Sizes) > 0 {
			c.fail(target.At, "name each, as in for f, g in "+brief(clause.Source), "the members of a class do not form a family")
		}
		if !ok || len(target.Sizes) > 0 {
			c.declare(target, &symbol{})
			continue
		}
		step := &tree.Step{Action: tree.Draw, Name: target.Name, At: target.At, Shape: shapeOfMember(source), Source: source}
		step.Source.Class.Extremum = c.takesExtremum(class.Class.Extremum, target.Name)
		switch order := source.Args; {
		case class.Class.Kind != builtin.OfCovariances:
			c.declare(target, c.standingFor(c.store(step), class.Class.Kind))
		case source.Needs() == 0:
			c.introduce(target, step)
		default:
			step.Source = tree.Source{Domain: tree.Spectra, Args: order[1:]}
			step.Shape = shapeOfMember(step.Source)
			c.introduce(target, c.definition(tree.CallOf(tree.OfSpectrum, shapeOfMember(source), c.store(step), order[0]))).Symmetric = true
		}
	}
}

// classSource checks the arguments of a class, and then its options.
func (c *checker) classSource(n *syntax.Node, class *builtin.DomainTraits) (source tree.Source, ok bool) {
	plain, options := n, []*syntax.Node(nil)
	if n.Kind == syntax.Call {
		first := slices.IndexFunc(n.Args, func(arg *syntax.Node) bool { return arg.Is("==") })
		if first < 0 || first > 1+len(class.Parameters) {
			first = min(1+len(class.Parameters), len(n.Args))
		}
		plain, options = new(*n), n.Args[first:]
		plain.Args = n.Args[:first]
	}
	source.Domain = class.ID
	source.Args, ok = c.settledArguments(plain, class.Signature)
	var given []string
	for _, option := range options {
		name := option
		if option.Is("==") {
			name = option.Args[0]
		}
		if slices.Contains(given, strings.ToLower(name.Text)) {
			c.fail(option.Start(), "keep one", "%s is given twice", name.Text)
			ok = false
		}
		given, ok = append(given, strings.ToLower(name.Text)), c.option(&source, class, option, name) && ok
	}
	if !ok {
		return source, false
	}
	fixed := source.Args
	if class.Class.Kind == builtin.OfCovariances {
		fixed = fixed[1:]
	}
	if tree.NeedsOf(fixed) != 0 {
		c.fail(n.Start(), "a member stays the same as the size grows: scale it where it is used", "a class cannot depend on a random or a growing variable")
		return source, false
	}
	return source, true
}

// option adds one to a source.
func (c *checker) option(source *tree.Source, class *builtin.DomainTraits, n, name *syntax.Node) bool {
	known := class.Class.Options
	at := slices.IndexFunc(known, func(o builtin.Option) bool { return name.Kind == syntax.Name && strings.EqualFold(o.Name, name.Text) })
	add := func(name string, value *tree.Expr) bool {
		source.Args, source.Class.Options = append(source.Args, value), append(source.Class.Options, name)
		return value != nil
	}
	switch {
	case at < 0:
		c.unknownOption(class, name)
	case (known[at].Value == "") != (n == name):
		c.fail(n.Start(), "write "+known[at].Usage(), "wrong form for the option %s", name.Text)
	case known[at].Value == "":
		return add(known[at].Name, tree.One)
	case known[at].Value != builtin.IntervalValue:
		return add(known[at].Name, c.settled(func() *tree.Expr { return c.number(n.Args[1]) }))
	case sourceName(n.Args[1]) != builtin.DomainOf(tree.Source{Domain: tree.Real}).Name:
		c.fail(n.Args[1].Start(), "write "+known[at].Usage()+", where an end may be inf", "%s is not a closed interval", brief(n.Args[1]))
	default:
		interval, ok := c.domain(n.Args[1])
		for i := 0; ok && i < len(interval.Args); i++ {
			if i == 0 && !interval.Downward {
				add(builtin.LowerEnd, interval.Args[i])
			} else {
				add(builtin.UpperEnd, interval.Args[i])
			}
		}
		return ok
	}
	return false
}

func (c *checker) unknownOption(class *builtin.DomainTraits, name *syntax.Node) {
	var names, usages []string
	for _, option := range class.Class.Options {
		names, usages = append(names, option.Name), append(usages, option.Usage())
	}
	suggestion := "its options are " + strings.Join(usages, ", ")
	if nearest, near := syntax.Nearest(name.Text, names); near {
		suggestion = "did you mean " + nearest + "?"
	} else if usages == nil {
		suggestion = "write " + class.Usage()
	}
	c.fail(name.Start(), suggestion, "%s is not an option of %s", brief(name), class.Name)
}

// takesExtremum reports whether the claim may apply argmin or argmax to a name: to itself, or to a parameter that stands for it.
func (c *checker) takesExtremum(by, name string) (takes bool) {
	for _, line := range c.lines {
		line.Walk(func(n *syntax.Node) {
			if n.Kind == syntax.Call && len(n.Args) == 2 && len(n.Clauses) == 0 && n.Args[0].Text == by && n.Args[1].Kind == syntax.Name {
				takes = takes || n.Args[1].Text == name || slices.ContainsFunc(line.Params, func(p syntax.Target) bool { return p.Name == n.Args[1].Text })
			}
		})
	}
	return takes
}

// plainClause writes one of a for line. The = of an option has been read as a comparison.
func plainClause(clause syntax.Clause) string {
	if classNamed(clause.Source) == nil {
		return clause.String()
	}
	return strings.ReplaceAll(clause.String(), " == ", "=")
}
