package typeset

import (
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// lawsInWords name each parameter, since papers differ on what the bare ones mean.
var lawsInWords = map[string]string{
	"uniform":          "the uniform law on $[#1, #2]$",
	"exponential":      "the exponential law of rate $#1$",
	"chisq":            `the $\chi^{2}$ law with $#1$ degrees of freedom`,
	"student":          "Student’s law with $#1$ degrees of freedom",
	"gamma":            "the gamma law of shape $#1$ and rate $#2$",
	"beta":             "the beta law with parameters $#1$ and $#2$",
	"semicircle":       "the semicircle law on $[-2, 2]$",
	"laplace":          "the Laplace law of mean $#1$ and scale $#2$",
	"lognormal":        "the lognormal law whose logarithm has mean $#1$ and standard deviation $#2$",
	"cauchy":           "the Cauchy law of centre $#1$ and scale $#2$",
	"pareto":           `the Pareto law of index $#1$ on $[1, \infty)$`,
	"gumbel":           "the Gumbel law of mode $#1$ and scale $#2$",
	"bernoulli":        "the Bernoulli law of mean $#1$",
	"rademacher":       `the uniform law on $\{-1, 1\}$`,
	"binomial":         "the binomial law of $#1$ trials with probability $#2$",
	"poisson":          "the Poisson law of mean $#1$",
	"geometric":        `the geometric law on $\{1, 2, \dots\}$ with success probability $#1$`,
	"categorical":      "the law on indices with probabilities $#1$",
	"marchenko_pastur": "the Marchenko–Pastur law of ratio $#1$",
	"sphere":           "the uniform law on the unit sphere",
	"ball":             "the uniform law on the unit ball",
	"multinomial":      "the multinomial law of $#1$ trials with probabilities $#2$",
	"dirichlet":        "the Dirichlet law with parameters $#1$",
	"haar":             "the Haar law on the orthogonal matrices",
	"wishart":          "the Wishart law with $#1$ degrees of freedom and scale $#2$",
}

// isDeclaredLaw reports whether a law is one of the claim's own inputs.
func (c *Claim) isDeclaredLaw(n *syntax.Node) bool {
	name, _ := sourceName(n)
	return n.Kind == syntax.Name && c.declares(n.Text) && builtin.Laws[name] == nil
}

// law writes one as a formula.
func (c *Claim) law(n *syntax.Node) piece {
	normal := symbol(`\mathcal{N}`)
	switch name, args := sourceName(n); {
	case c.isDeclaredLaw(n):
		return c.name(n.Text)
	case name == "normal" && args[1].Text == "1":
		return normal.of(c.values(args)...)
	case name == "normal":
		return normal.of(c.value(args[0]), c.value(args[1]).power("2"))
	case name == "mvnormal":
		return normal.of(c.values(args)...)
	case len(n.Clauses) > 0:
		return c.loop(name, n)
	case args == nil:
		return operator(name)
	default:
		return operator(name).of(c.values(args)...)
	}
}

func (c *Claim) lawInWords(n *syntax.Node) string {
	name, args := sourceName(n)
	if len(n.Clauses) > 0 {
		return "the density proportional to " + math(c.value(args[0]).tex) + " for " + list(each(c.clauses(n.Clauses), func(p piece) string { return math(p.tex) }))
	}
	if words, complete := fill(lawsInWords[name], c.values(args)); words != "" && complete && !c.isDeclaredLaw(n) {
		return words
	}
	return math(c.law(n).tex)
}

// drawn words a random line. Its law may be independent of the draws above it.
func (c *Claim) drawn(clause syntax.Clause, independent bool) (phrases []string) {
	name, _ := sourceName(clause.Source)
	law := builtin.Laws[name]
	ofVectors := law != nil && law.Vector != nil
	for i, targets := range alike(clause.Targets) {
		names := separated(", ", each(targets, func(t syntax.Target) piece { return c.name(t.Name) })).tex
		sizes, several := targets[0].Sizes, len(targets) > 1 || independent || i > 0
		subject := math(names)
		switch {
		case len(sizes) == 0:
		case ofVectors && (len(sizes) == 1 || law.Vector.Square):
			subject = math(names + ` \in \mathbb{R}^{` + c.size(sizes...).tex + "}")
		case ofVectors:
			subject, several = "the rows of "+math(names+` \in \mathbb{R}^{`+c.size(sizes...).tex+"}"), true
		default:
			subject, several = "the entries of "+math(names+` \in \mathbb{R}^{`+c.size(sizes...).tex+"}"), true
		}
		if subject += " drawn "; several {
			subject += "independently "
		}
		phrases = append(phrases, subject+"from "+c.lawInWords(clause.Source))
	}
	return phrases
}
