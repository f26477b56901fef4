package compile

import (
	"flag"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

var (
	meanCount = flag.Int("means", 150, "how many random means to compute and to sample")
	meanSeed  = flag.Uint64("means.seed", 1, "their seed")
)

// A grammar maps a symbol to its forms. A form names symbols in braces.
type grammar map[string][]string

func (g grammar) expand(rng *rand.Rand, text string, depth int) string {
	before, rest, found := strings.Cut(text, "{")
	if !found {
		return text
	}
	symbol, after, _ := strings.Cut(rest, "}")
	forms := g[symbol]
	if depth <= 0 {
		forms = forms[:min(2, len(forms))] // these name no symbol that leads back
	}
	return before + g.expand(rng, forms[rng.IntN(len(forms))], depth-1) + g.expand(rng, after, depth)
}

var means = grammar{
	"law": {
		"normal(0, 1)", "bernoulli(0.3)", "normal(0.5, 2)", "uniform(-1, 2)", "exponential(2)", "rademacher", "poisson(1.5)", "binomial(3, 0.4)", "chisq(2)",
		"normal(z, 1)", "bernoulli(normcdf(z))",
	},
	"array": {
		"x", "x", "x", "y", "u", "w .* x", "{array} - {constant}", "{array} * {constant}", "{array}.^2", "abs({array})", "exp({array}/4)", "{array} + {array}",
		"{array} - mean(x)", "max({array}, 0.5)", "{array} .* {array}", "[{term} for i in 1..3]", "z*{array}", "-{array}", "{array}/{constant}", "1 ./ (1 + {array}.^2)",
	},
	"term":     {"x[i]", "x[i]^2", "w[i]*x[i]", "i*x[i]", "(x[i] > 0.5)", "x[i]*y[i]", "x[4 - i]", "x[i] - x[1]", "ifelse(x[i] > 0, x[i], -1)", "x[i]*z"},
	"constant": {"2", "0.7", "-1.5", "c", "(1 - c)"},
	"number": {
		"sum({array})", "max({array})", "min({array})", "mean({array})", "norm({array})", "prod({array})", "dot(w, {array})", "w'*({array})", "x'*x", "x[2]", "y[1]", "z",
		"sum({term} for i in 1..3)", "max({term} for i in 1..3)", "prod({term} for i in 1..3)", "mean({term} for i in 1..3)", "sum({term} for i in 1..3 if i != 2)",
		"{number} - {number}", "{number}*{number}", "({number})^2", "abs({number})", "max({number}, {number})", "norm({array}, 1)", "norm({array}, inf)",
		"sum(sin(k*{number}) for k in 1..2)", "max(dot(cos(k*w), {array}) for k in 1..2)", "min(x[k] for k in 1..2)", "sum(max({array} - k) for k in 1..2)", "f({number})",
		"tr(x*x')", "sum(x[1..2])",
	},
	"bounded": {"({number} > 0.77)", "cos({number})", "tanh({number})", "(abs({number}) < 1.23 or {number} > 2.1)", "prod(cos({array}))"},
}

// The compiler rewrites a mean in terms of a few statistics, and plain draws know nothing of that.
func TestComputedMeansAgreeWithSamples(t *testing.T) {
	rng, compared := rand.New(rand.NewPCG(*meanSeed, 0)), 0
	for range *meanCount {
		setting := means.expand(rng, "claim m\nlet w = [1; -2; 0.5]\nlet c = sqrt(3)\nlet f(t) = t*abs(t)\nrandom z ~ normal(0, 1)\n"+
			"random x[3] ~ {law}\nrandom y[3] ~ {law}\nlet u = 2*x - 1\n", 1)
		integrand := means.expand(rng, "{bounded}", 2+rng.IntN(3))
		mean, sampled := statementOf(setting+"check E["+integrand+"] == 0"), statementOf(setting+"check 0 + "+integrand+" == 0")
		if mean == nil || !mean.Integral {
			continue
		}
		var computed float64
		if arith.Try(func() { computed = mean.inDouble().NewFrame(&domain.Inputs{}).Start().Side(0).Data[0] }) != nil {
			continue
		}
		compared++
		const draws, errors = 20_000, 5.5
		frame, values := sampled.forDraws().NewFrame(&domain.Inputs{}).Start(), make([]float64, draws)
		for i := range values {
			frame.Draw(rng)
			values[i] = frame.Side(0).Data[0]
		}
		estimate, deviation := stat.MeanStdDev(values, nil)
		if math.Abs(estimate-computed) > errors*deviation/math.Sqrt(draws)+20.0/draws {
			t.Errorf("%scheck E[%s]\nis computed as %g, and samples give %g", setting, integrand, computed, estimate)
		}
	}
	if t.Logf("%d means were computed", compared); compared < *meanCount/5 {
		t.Error("too few to test the rewriting")
	}
}

// statementOf returns nil for a text with a mistake.
func statementOf(text string) *statement {
	lines, report := syntax.Parse("test", []byte(text))
	claims := check.File(lines, report)
	if report.Err() != nil {
		return nil
	}
	return new(newStatement(claims[0], claims[0].Conclusions[0]))
}
