package typeset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// A class words the members of a domain. In its texts @ stands for their names, #1 for an argument, and %1 for one in brackets if it is a sum.
type class struct{ one, many string }

func members(adjective, noun, rest string) class {
	plural := strings.Replace(noun+"s", "matrixs", "matrices", 1)
	return class{strings.TrimSpace(adjective + " " + noun + " @ " + rest), strings.TrimSpace(adjective + " " + plural + " @ " + rest)}
}

const square, space = `$%1 \times %1$`, `$\mathbb{R}^{#1}$`

var classes = map[string]class{
	"vector":     members("", "vector", "in "+space),
	"unit":       members("unit", "vector", "in "+space),
	"ball":       members("", "vector", "in "+space+" of length at most $1$"),
	"box":        members("", "vector", "in $[#2, #3]^{#1}$"),
	"simplex":    members("probability", "vector", "in "+space),
	"matrix":     members(`$%1 \times %2$`, "matrix", ""),
	"symmetric":  members("symmetric "+square, "matrix", ""),
	"psd":        members("positive semidefinite "+square, "matrix", ""),
	"pd":         members("positive definite "+square, "matrix", ""),
	"orthogonal": members("orthogonal "+square, "matrix", ""),
	"stochastic": members("row-stochastic "+square, "matrix", ""),
	"projector":  members("orthogonal "+square, "projector", "of rank $#2$"),
	"covariance": members("symmetric "+square, "matrix", "with eigenvalues in $[#2, #3]$"),
	"subsets":    members("", "set", "of $#2$ indices from $1$ to $#1$"),
	"convex":     members("convex", "function", "on "+space),
	"concave":    members("concave", "function", "on "+space),
	"increasing": members("non-decreasing", "function", `on $\mathbb{R}$`),
	"smooth":     members("$%2$-smooth", "function", "on "+space),
	"lipschitz":  members("$%2$-Lipschitz", "function", "on "+space),
	"holder":     members("Hölder", "function", "on "+space+" of exponent $#2$ and constant $#3$"),
	"kernels":    members("positive semidefinite", "kernel", "on "+space+" bounded by $1$"),
	"laws":       members("", "law", ""),
}

// options words what narrows a class.
var options = map[string]string{
	"smooth": "$%1$-smooth", "strong": "$%1$-strongly convex", "lipschitz": "$%1$-Lipschitz",
	"mean": "of mean $#1$", "var": "of variance $#1$", "support": "supported in $#1$", "subgaussian": "$%1$-sub-Gaussian", "symmetric": "symmetric about the mean",
}

// fill puts arguments into a text. It reports whether there were enough.
func fill(text string, args []piece) (string, bool) {
	var pairs []string
	for i, arg := range args {
		pairs = append(pairs, fmt.Sprint("#", i+1), arg.tex, fmt.Sprint("%", i+1), arg.atLeast(product).tex)
	}
	text = strings.NewReplacer(pairs...).Replace(text)
	return text, !strings.ContainsAny(text, "#%")
}

// forAll words one clause of a for line.
func (c *Claim) forAll(clause syntax.Clause) (phrases []string) {
	for _, targets := range alike(clause.Targets) {
		words := c.class(clause.Source, targets[0].Sizes)
		names := each(targets, func(t syntax.Target) piece { return c.name(t.Name) })
		isFamily := len(targets[0].Sizes) > 0 && !ofNumbers(clause.Source)
		if isFamily {
			last := c.small(func() piece { return c.size(targets[0].Sizes...) }).tex
			names = each(names, func(name piece) piece { return join(limit, `@, \dots, @`, name.subscript("1"), name.subscript(last)) })
		}
		text := "every " + words.one
		if len(targets) > 1 || isFamily {
			text = "all " + words.many
		}
		listed := separated(", ", names).tex
		phrases = append(phrases, strings.NewReplacer("$@", "$"+listed, "@", math(listed)).Replace(text))
	}
	return phrases
}

// alike groups neighbours that have the same sizes.
func alike(targets []syntax.Target) (groups [][]syntax.Target) {
	sameText := func(a, b *syntax.Node) bool { return a.String() == b.String() }
	for _, target := range targets {
		if last := len(groups) - 1; last >= 0 && slices.EqualFunc(groups[last][0].Sizes, target.Sizes, sameText) {
			groups[last] = append(groups[last], target)
		} else {
			groups = append(groups, []syntax.Target{target})
		}
	}
	return groups
}

func ofNumbers(domain *syntax.Node) bool {
	name, _ := sourceName(domain)
	return domain.Is("..") || domain.Kind == syntax.Set || name == "real" || name == "positive"
}

func (c *Claim) class(domain *syntax.Node, sizes []*syntax.Node) class {
	name, args := sourceName(domain)
	set := func() string { return c.domain(domain).tex }
	switch {
	case ofNumbers(domain) && len(sizes) == 1:
		return members("", "vector", "of "+math(c.size(sizes...).tex)+" entries in "+math(set()))
	case ofNumbers(domain) && len(sizes) == 2:
		return members(math(c.size(sizes...).tex), "matrix", "with entries in "+math(set()))
	case domain.Is("..") && isInfinite(c.value(domain.Args[1])):
		least := ` \ge ` + c.value(domain.Args[0]).tex + "$"
		return class{"integer $@" + least, "integers $@" + least}
	case domain.Is(".."):
		return members("", "integer", "from "+math(c.value(domain.Args[0]).tex)+" to "+math(c.value(domain.Args[1]).tex))
	case name == "positive":
		return class{"$@ > 0$", "$@ > 0$"}
	case name == "real" && args == nil:
		return class{"real @", "real @"}
	}
	plain, narrowing := c.options(name, args)
	one, complete := fill(classes[name].one, plain)
	many, _ := fill(classes[name].many, plain)
	switch {
	case one == "" || !complete:
		return class{`$@ \in ` + set() + "$", `$@ \in ` + set() + "$"}
	case len(narrowing) > 0:
		return class{one + " that is " + list(narrowing), many + " that are " + list(narrowing)}
	}
	return class{one, many}
}

// options parts the arguments of a domain into plain ones, and the words for those such as smooth=L.
func (c *Claim) options(domain string, args []*syntax.Node) (plain []piece, narrowing []string) {
	for _, arg := range args {
		switch {
		case domain == "laws" && arg.Kind == syntax.Name:
			narrowing = append(narrowing, options[arg.Text])
		case arg.Is("==") && options[arg.Args[0].Text] != "":
			write := c.value
			if arg.Args[0].Text == "support" {
				write = c.domain
			}
			words, _ := fill(options[arg.Args[0].Text], []piece{write(arg.Args[1])})
			narrowing = append(narrowing, words)
		default:
			plain = append(plain, c.write(arg))
		}
	}
	return plain, narrowing
}
