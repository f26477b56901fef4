package typeset

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// loop writes NAME(body for … if …).
func (c *Claim) loop(name string, n *syntax.Node) piece {
	body := n.Args[1]
	switch name {
	case "sum":
		return c.series(`\sum`, c.value(body), singly(n.Clauses))
	case "prod":
		return c.series(`\prod`, c.value(body).atLeast(applied), singly(n.Clauses))
	case "integral":
		return c.integral(c.value(body), singly(n.Clauses))
	}
	over := c.stacked(c.clauses(n.Clauses))
	switch name {
	case "min", "max":
		return join(reaching, "@ @", symbol(`\`+name).subscript(over), c.value(body).following(applied))
	case "any", "all":
		return operator(name).subscript(over).of(c.write(body))
	}
	return operator(name).subscript(over).of(c.value(body))
}

// singly gives each name a clause of its own.
func singly(clauses []syntax.Clause) (single []syntax.Clause) {
	for _, clause := range clauses {
		if len(clause.Targets) == 0 {
			single = append(single, clause)
		}
		for _, target := range clause.Targets {
			single = append(single, syntax.Clause{Targets: []syntax.Target{target}, Source: clause.Source})
		}
	}
	return single
}

// clauses writes each as a membership or a condition, in small type.
func (c *Claim) clauses(clauses []syntax.Clause) []piece {
	return each(singly(clauses), func(clause syntax.Clause) piece {
		return c.small(func() piece {
			if len(clause.Targets) == 0 {
				return c.write(clause.Source)
			}
			return join(relation, `@ \in @`, c.name(clause.Targets[0].Name), c.domain(clause.Source))
		})
	})
}

func (c *Claim) stacked(rows []piece) string {
	if len(rows) == 1 {
		return rows[0].tex
	}
	return `\substack{` + separated(` \\ `, rows).tex + "}"
}

// series writes one sign for each name, with the filters that follow it beneath.
func (c *Claim) series(sign string, term piece, clauses []syntax.Clause) piece {
	if len(clauses) == 0 {
		return term.following(open)
	}
	end := 1
	for end < len(clauses) && len(clauses[end].Targets) == 0 {
		end++
	}
	below, above := c.clauses(clauses[:end]), ""
	if source := clauses[0].Source; source.Is("..") {
		below[0], above = symbol(c.name(clauses[0].Targets[0].Name).tex+"="+c.script(source.Args[0])), "^{"+c.script(source.Args[1])+"}"
	}
	return join(open, sign+"_{"+c.stacked(below)+"}"+above+" @", c.series(sign, term, clauses[end:])).heightened()
}

func (c *Claim) integral(integrand piece, clauses []syntax.Clause) piece {
	for _, clause := range slices.Backward(clauses) {
		if len(clause.Targets) == 0 {
			integrand = times(integrand, c.value(clause.Source))
			continue
		}
		var ends [2]piece
		c.small(func() piece { ends = c.ends(clause.Source); return piece{} })
		integrand = join(open, `\int_{@}^{@} @ \,\mathrm{d}@`, ends[0], ends[1], integrand.following(open), c.name(clause.Targets[0].Name)).heightened()
	}
	return integrand
}

// sourceName returns the name of a domain or a law, with its arguments.
func sourceName(n *syntax.Node) (string, []*syntax.Node) {
	if n.Kind == syntax.Call {
		return strings.ToLower(n.Args[0].Text), n.Args[1:]
	}
	return strings.ToLower(n.Text), nil
}

// ends returns those of real, real(a, b) or positive.
func (c *Claim) ends(n *syntax.Node) [2]piece {
	switch name, args := sourceName(n); {
	case len(args) == 2:
		return [2]piece{c.value(args[0]), c.value(args[1])}
	case name == "positive":
		return [2]piece{symbol("0"), symbol(`\infty`)}
	}
	return [2]piece{symbol(`-\infty`), symbol(`\infty`)}
}

func isInfinite(end piece) bool { return strings.TrimLeft(end.tex, "+-") == `\infty` }

// domain writes one as a set.
func (c *Claim) domain(n *syntax.Node) piece {
	switch name, args := sourceName(n); {
	case n.Is("..") && isInfinite(c.value(n.Args[1])):
		return join(atom, `\{@, \dots\}`, c.value(n.Args[0]))
	case n.Is(".."):
		return join(atom, `\{@, \dots, @\}`, c.values(n.Args)...)
	case n.Kind == syntax.Set:
		return c.write(n)
	case name == "real" && args == nil:
		return symbol(`\mathbb{R}`)
	case name == "real" || name == "positive":
		ends, left, right := c.ends(n), "[", "]"
		if isInfinite(ends[0]) || name == "positive" {
			left = "("
		}
		if isInfinite(ends[1]) {
			right = ")"
		}
		return separated(", ", ends[:]).between(left, right)
	case name == "vector" && len(args) == 1:
		return symbol(`\mathbb{R}`).power(c.script(args[0]))
	case name == "matrix" && len(args) == 2:
		return symbol(`\mathbb{R}`).power(c.small(func() piece { return c.size(args...) }).tex)
	case args == nil:
		return operator(name)
	default:
		return operator(name).of(each(args, c.write)...)
	}
}
