package latex

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// law reads one that has a single way to write its parameters, or returns nil if the list is no law.
func (r *reader) law(s items) *node {
	it, bracket := s.first(), s.last()
	if meaning, _ := r.find(it); meaning != nil && !meaning.isFunction && it.font == "" || !it.isSymbol() {
		return nil
	}
	if it.isLetter("chi") && it.sup.String() == "2" && len(s) <= 2 {
		return call(it.at, "chisq", r.expression(slices.Concat(it.sub, s[1:].first().inner), it.at))
	}
	written := strings.ToLower(it.text)
	law := laws[written]
	if builtin.Laws[it.text] != nil {
		law = it.text
	}
	switch {
	case len(s) == 1 && builtin.Laws[written] != nil:
		return name(it.at, written)
	case len(s) != 2 || !bracket.opensWith("(", "["):
		return nil
	case law == "" && slices.Contains([]string{"gam", "gamma", "exp", "geom", "geo"}, written) && it.kind == word && it.text != written:
		tex.Fail(it.at, "name the law in the plain notation", "papers differ on the parameters of %s", it.text)
	case law == "":
		return nil
	}
	if bracket.inner.only().opensWith("[") && law == "uniform" {
		bracket = bracket.inner[0]
	}
	args := r.values(bracket.inner.splitAt(","), it.at)
	if law != "normal" || len(args) != 2 || it.text == law {
		return applied(name(it.at, law), args...)
	}
	spread := bracket.inner.splitAt(",")[1]
	matrix, _ := r.find(spread.last())
	switch variance := args[1]; {
	case spread.last().isLetter("I") || matrix != nil && len(matrix.sizes) > 0 && matrix.domain != nil && len(spread) == 1 && len(spread[0].sub) == 0:
		law = "mvnormal"
	case variance.Is("^") && variance.Args[1].Text == "2":
		args[1] = ungrouped(variance.Args[0])
	case variance.Kind != syntax.Number || variance.Text != "1":
		args[1] = call(it.at, "sqrt", variance)
	}
	return applied(name(it.at, law), args...)
}

func (r *reader) requiredLaw(s items, at tex.Place) *node {
	law := r.law(s)
	if law == nil {
		tex.Fail(at, "name the law in the plain notation", "cannot read %s as a law", brief(s))
	}
	return law
}

var laws = map[string]string{
	"n": "normal", "normal": "normal", "u": "uniform", "unif": "uniform", "uniform": "uniform", "bet": "beta", "beta": "beta",
	"ber": "bernoulli", "bern": "bernoulli", "bernoulli": "bernoulli", "bin": "binomial", "binom": "binomial", "binomial": "binomial",
	"poi": "poisson", "pois": "poisson", "poiss": "poisson", "poisson": "poisson", "mult": "multinomial", "multinomial": "multinomial",
	"dir": "dirichlet", "dirichlet": "dirichlet", "cat": "categorical", "categorical": "categorical",
}
