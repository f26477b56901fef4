package claimfiles_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/oracles"
)

var (
	generatedPairs = flag.Int("generate", 3, "pairs of claims from each family in TestGeneratedClaims")
	generatedSeed  = flag.Uint64("generate.seed", 1, "the seed from which they are made and judged")
)

// A family makes a claim that is true by a closed form, and a twin with a planted error.
type family func(d dice) (truth, planted string)

type dice struct{ *rand.Rand }

func (d dice) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }

// decimal has two digits after the point, so that it is the same number in Go and in a claim.
func (d dice) decimal(lo, hi float64) float64 { return math.Round(100*(lo+(hi-lo)*d.Float64())) / 100 }

func (d dice) either(options ...string) string { return options[d.IntN(len(options))] }

// offBy returns a factor that is wrong by that much, either way.
func (d dice) offBy(relative float64) string {
	return fmt.Sprintf("(1 %s %g)", d.either("+", "-"), relative)
}

// A term is coefficient × n^power × log(n)^logs.
type term struct {
	coefficient, power float64
	logs               int
}

func (t term) String() string {
	return fmt.Sprintf("%g*n^(%g)*log(n)^(%d)", t.coefficient, t.power, t.logs)
}

// sumOfTerms has lesser terms that are often far larger at first, and of either sign.
func (d dice) sumOfTerms() (text string, leading term) {
	var terms []term
	for power := d.decimal(-2, 2); len(terms) < 3; power = math.Round(100*(power-d.decimal(0.01, 0.6))) / 100 {
		terms = append(terms, term{d.decimal(0.1, 9) * math.Pow10(d.between(0, 2*len(terms))) * float64(1-2*d.IntN(2)), power, d.between(-3, 5)})
	}
	return fmt.Sprintf("(%v + %v + %v)", terms[2], terms[0], terms[1]), terms[0]
}

// twins gives a statement the factor 1, and a wrong one.
func twins(format, wrong string) (truth, planted string) {
	return strings.Replace(format, "§", "1", 1), strings.Replace(format, "§", wrong, 1)
}

var families = map[string]family{
	"limits of powers and logarithms": func(d dice) (_, _ string) {
		sum, leading := d.sumOfTerms()
		return twins(fmt.Sprintf("grow n\ncheck %s/(%v) -> §", sum, leading), d.offBy(0.001))
	},
	"rates of powers and logarithms": func(d dice) (_, _ string) {
		sum, leading := d.sumOfTerms()
		return twins(fmt.Sprintf("grow n\ncheck %s == Theta(%v*§)", sum, leading), d.either("n^0.01", "n^(-0.01)", "log(n)", "1/sqrt(log(n))"))
	},
	"partial sums": func(d dice) (_, _ string) {
		power, logs := d.decimal(-0.9, 3), d.between(0, 2)
		return twins(fmt.Sprintf("grow n\ncheck sum(k^(%[1]g)*log(k)^%[2]d for k in 2..n)/(n^(%[1]g + 1)*log(n)^%[2]d) -> §/(%[1]g + 1)", power, logs), d.offBy(0.05))
	},
	"moments of named laws": func(d dice) (_, _ string) {
		a, p := d.decimal(0.2, 12), d.decimal(0.1, 9)
		return twins(d.either(
			fmt.Sprintf("random x ~ normal(0, %[1]g)\ncheck E[abs(x)^%[2]g] == §*(%[1]g*sqrt(2))^%[2]g*gamma((%[2]g + 1)/2)/sqrt(pi)", a, p),
			fmt.Sprintf("random x ~ normal(%[1]g, 1)\ncheck E[exp(-%[2]g^3*x^2)] == §*exp(-%[2]g^3*%[1]g^2/(1 + 2*%[2]g^3))/sqrt(1 + 2*%[2]g^3)", a, p),
			fmt.Sprintf("for t in real(0, %[1]g)\nrandom x ~ normal(0, %[2]g)\ncheck E[exp(t*x - (t*%[2]g)^2/2)] == §", a, p),
			fmt.Sprintf("random x ~ exponential(%[1]g)\ncheck E[x^(%[2]g - 1)] == §*gamma(%[2]g)/%[1]g^(%[2]g - 1)", a, p),
			fmt.Sprintf("random x ~ chisq(%[1]g)\ncheck E[x^%[2]g] == §*2^%[2]g*gamma(%[1]g/2 + %[2]g)/gamma(%[1]g/2)", a, p),
			fmt.Sprintf("let v = %[1]g + %[2]g\nrandom x ~ student(v)\ncheck E[abs(x)^%[2]g] == §*v^(%[2]g/2)*gamma((%[2]g + 1)/2)*gamma(%[1]g/2)/(sqrt(pi)*gamma(v/2))", a, p),
			fmt.Sprintf("random x ~ uniform(0, %[1]g)\ncheck E[log(%[1]g/x)^%[2]g] == §*gamma(%[2]g + 1)", a, p),
			fmt.Sprintf("random k ~ poisson(%[1]g*%[2]g)\ncheck E[1/(k + 1)] == §*(1 - exp(-%[1]g*%[2]g))/(%[1]g*%[2]g)", a, p),
			fmt.Sprintf("for m in 1..60\nrandom k ~ binomial(m, 1/(1 + %[1]g))\ncheck E[%[2]g^k] == §*((%[1]g + %[2]g)/(1 + %[1]g))^m", a, p),
		), d.offBy(0.001))
	},
	"moments that exist or do not": func(d dice) (_, _ string) {
		freedom := d.between(1, 9)
		format := d.either("random x ~ student(%[1]d)\ncheck E[abs(x)^%[2]g] <= 1e30", "random x ~ chisq(2*%[1]d)\ncheck E[x^(-%[2]g)] <= 1e30")
		return fmt.Sprintf(format, freedom, float64(freedom)-d.decimal(0.1, 0.9)), fmt.Sprintf(format, freedom, float64(freedom)+d.decimal(0, 0.5))
	},
	"tails of named laws": func(d dice) (_, _ string) {
		a, top := d.decimal(0.2, 5), d.between(2, 30)
		law, tail, _ := strings.Cut(d.either(
			fmt.Sprintf("normal(0, %[1]g);erfc(t/(%[1]g*sqrt(2)))/2", a), fmt.Sprintf("exponential(%[1]g);exp(-%[1]g*t)", a),
			"chisq(4);(1 + t/2)*exp(-t/2)", "student(1);1/2 - atan(t)/pi", "student(2);1/2 - t/(2*sqrt(2 + t^2))",
		), ";")
		return twins(fmt.Sprintf("for t in real(0, %d)\nrandom x ~ %s\ncheck P[x > t] == §*(%s)", top, law, tail), d.offBy(0.001))
	},
	// Sorting hides a sum's law from the checker, so these are left to sampling and splitting.
	"sampled tails": func(d dice) (_, _ string) {
		dimension, t := d.between(3, 30), d.decimal(1, 5.5)
		return twins(fmt.Sprintf("random x[%[1]d] ~ normal(0, 1)\ncheck P[sum(sort(x)) > %[2]g*sqrt(%[1]d)] <= §*erfc(%[2]g/sqrt(2))/2", dimension, t), "0.25")
	},
	"sampled moments": func(d dice) (_, _ string) {
		dimension := d.between(5, 20)
		k := d.between(1, dimension)
		return twins(d.either(
			fmt.Sprintf("random x[%[1]d] ~ uniform(0, 1)\ncheck E[sort(x)[%[2]d]] == §*%[2]d/(%[1]d + 1)", dimension, k),
			fmt.Sprintf("random x[%[1]d] ~ exponential(1)\ncheck E[sort(x)[%[2]d]] == §*sum(1/(%[1]d - j) for j in 0..%[2]d - 1)", dimension, k),
			fmt.Sprintf("random G[%[1]d + 8, 3] ~ normal(0, 1)\ncheck E[tr(inv(G'*G))] == §*3/(%[1]d + 4)", dimension),
		), d.offBy(0.03))
	},
	"sampled limits": func(d dice) (_, _ string) {
		level, bias := d.decimal(0.2, 0.8), fmt.Sprintf("(1 + %g/n^%g)", d.decimal(-3, 3), d.decimal(0.3, 1.5))
		return twins(fmt.Sprintf("grow n\nrandom x[n] ~ exponential(1)\ncheck %[1]s*sort(x)[ceil(%[2]g*n)] -> -§*log(1 - %[2]g)", bias, level), d.offBy(0.2))
	},
	"sampled rates": func(d dice) (_, _ string) {
		power, bias := d.decimal(0.3, 2), fmt.Sprintf("(1 + %g/n^%g)", d.decimal(0, 3), d.decimal(0.3, 1.5))
		return twins(fmt.Sprintf("grow n\nrandom x[n] ~ uniform(0, 1)\ncheck %[1]s*sort(x)[3]^%[2]g == Theta(§*n^(-%[2]g))", bias, power), d.either("n^0.25", "n^(-0.25)"))
	},
	"sharp bounds under an equality": func(d dice) (_, _ string) {
		weights, p := make([]string, d.between(2, 6)), d.decimal(1.2, 5)
		for i := range weights {
			weights[i] = fmt.Sprint(d.decimal(0.1, 20))
		}
		// Hölder's inequality, which is attained.
		return twins(fmt.Sprintf("for x[1..%[1]d] in positive\nlet w = [%[2]s]\nassume sum(x.^%[3]g) == 1\ncheck w'*x <= §*norm(w, %[3]g/(%[3]g - 1))",
			len(weights), strings.Join(weights, "; "), p), "0.999")
	},
}

// TestGeneratedClaims judges, at the default effort, claims that no threshold was set on. None may get the wrong verdict.
func TestGeneratedClaims(t *testing.T) {
	for name, generate := range families {
		t.Run(name, func(t *testing.T) {
			if testing.Short() {
				t.Skip("these take the default effort")
			}
			t.Parallel()
			d, undecided := dice{rand.New(rand.NewPCG(*generatedSeed, uint64(len(name))))}, map[oracles.Verdict]int{}
			for range *generatedPairs {
				truth, planted := generate(d)
				for _, text := range []string{truth, planted + "\nexpect refuted"} {
					result, err := oracles.Runner{Jobs: 1}.Judge(parse(t, "claim generated\n"+text)[0], oracles.Settings{Seed: *generatedSeed, Effort: 1})
					if err != nil || !result.AsExpected() && result.Verdict != oracles.Inconclusive {
						t.Errorf("%s\n%v %v", text, result, err)
					} else if !result.AsExpected() {
						undecided[result.Expected]++
						t.Logf("undecided: %q: %s", text, result.Reason)
					}
				}
			}
			t.Logf("%s: of %d pairs, %d true and %d planted claims are inconclusive", name, *generatedPairs, undecided[oracles.Holds], undecided[oracles.Refuted])
			if undecided[oracles.Holds]+undecided[oracles.Refuted] > *generatedPairs {
				t.Error("most claims are left undecided")
			}
		})
	}
}
