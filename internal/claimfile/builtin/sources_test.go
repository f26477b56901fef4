package builtin_test

import (
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/compile"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func verdictOf(t *testing.T, lines string) oracles.Result {
	t.Helper()
	claims, err := compile.File("test", []byte("claim c\n"+strings.ReplaceAll(lines, " | ", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	result, err := oracles.Judge(claims[0], oracles.Settings{Seed: 1, Effort: 0.3})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Each domain has what the manual says of all its members, and some narrower statements that must be refuted.
var documented = map[string]struct {
	input, all string
	reaches    []string
}{
	"a..b":            {"x in -3..7", "-3 <= x and x <= 7 and x == round(x)", []string{"x > -3", "x < 7"}},
	"{a, b, c}":       {"x in {0.1, 2, pi}", "x == 0.1 or x == 2 or x == pi", []string{"x != 0.1", "x != 2", "x != pi"}},
	"real(a, b)":      {"x in real(0.1, inf)", "x >= 1/10", []string{"x != 0.1", "x <= 1e30"}},
	"positive":        {"x in positive", "x > 0", []string{"x >= 1e-30", "x <= 1e30"}},
	"vector(n)":       {"x in vector(3)", "length(x) == 3", []string{"min(abs(x)) != 0", "min(x) >= -1e30"}},
	"unit(n)":         {"x in unit(3)", "norm(x) == 1", []string{"min(x) >= -0.999", "max(x) <= 0.999"}},
	"matrix(n, m)":    {"x in matrix(2, 3)", "length(x[1, :]) == 3", []string{"rank(x) != 1", "max(x) <= 1e30"}},
	"symmetric(n)":    {"x in symmetric(3)", "x == x'", []string{"eigmin(x)*eigmax(x) >= 0"}},
	"psd(n)":          {"x in psd(3)", "x == x' and ispsd(x)", []string{"rank(x) != 1", "tr(x) <= 1e30"}},
	"pd(n)":           {"x in pd(3)", "x == x' and ispd(x)", []string{"eigmin(x) >= 1e-30", "tr(x) <= 1e30"}},
	"orthogonal(n)":   {"x in orthogonal(3)", "x'*x == I", []string{"det(x) >= 0", "det(x) <= 0"}},
	"simplex(n)":      {"x in simplex(3)", "sum(x) == 1 and min(x) >= 0", []string{"min(x) > 0", "max(x) < 1", "max(x) >= 0.34"}},
	"ball(n)":         {"x in ball(3)", "norm(x) <= 1", []string{"norm(x) < 1", "norm(x) > 0", "min(x) >= -0.999"}},
	"box(n, a, b)":    {"x in box(3, -1, 0.1)", "-1 <= min(x) and max(x) <= 1/10", []string{"sum(x) >= -2.999", "sum(x) <= 0.299"}},
	"stochastic(n)":   {"x in stochastic(3)", "x*ones(3) == ones(3) and min(x) >= 0", []string{"min(x) > 0", "max(x'*ones(3)) <= 2.9"}},
	"projector(n, k)": {"k in 0..3 | for x in projector(3, k)", "x == x' and x*x == x and tr(x) == k", []string{"abs(x[1, 2]) <= 0.499"}},
	"subsets(n, k)":   {"S in subsets(5, 3)", "1 <= S[1] and S[1] < S[2] and S[2] < S[3] and S[3] <= 5 and sum(1 for U in subsets(5, 3) if U == S) == 1", []string{"sum(S) > 6", "sum(S) < 12", "S != [1; 3; 5]"}},
	"permutations(m)": {"m in 1..5", "sum(sort(p) == [i for i in 1..m] for p in permutations(m)) == m!", []string{"max(p[1] for p in permutations(m)) < m"}},
}

func TestEachDomainHasItsDocumentedRange(t *testing.T) {
	for _, usage := range builtin.DomainUsages(func(d *builtin.DomainTraits) bool { return d.Class == nil }) {
		domain, known := documented[usage]
		if !known {
			t.Errorf("nothing says what the members of %s are", usage)
			continue
		}
		if r := verdictOf(t, "for "+domain.input+" | check not not ("+domain.all+")"); r.Verdict != oracles.Holds {
			t.Errorf("%s has a member outside its range: %v", usage, r)
		}
		for _, narrower := range domain.reaches {
			if r := verdictOf(t, "for "+domain.input+" | check "+narrower); r.Verdict != oracles.Refuted {
				t.Errorf("%s stops short: %v", usage, r)
			}
		}
	}
}

// A polynomial's mean comes from the law's moments. Under sort it can only be sampled.
func TestEachLawOfVectorsHasTheMomentsOfItsSamples(t *testing.T) {
	for name, law := range builtin.Laws {
		if law.Vector == nil {
			continue
		}
		source := name
		if len(law.Parameters) > 0 {
			const covariance = "[2, 1, 0; 1, 2, 1; 0, 1, 1]"
			source += map[string]string{
				"mvnormal": "([1; 0; -1], " + covariance + ")", "wishart": "(2, " + covariance + ")",
				"multinomial": "(4, [0.2; 0.3; 0.5])", "dirichlet": "([0.5; 1; 3])",
			}[name]
		}
		draw, polynomials := "random x[3] ~ "+source, []string{"x[1]", "x[1]*x[2] + x[3]^2", "x[1]^3", "x[1]^4", "x[1]^2*x[2]^2"}
		if law.Vector.Square {
			draw = "random X[3, 3] ~ " + source + " | let x = [X[1, 2]; X[2, 3]; X[3, 3]]"
		}
		if law.Vector.TwoMoments {
			polynomials = polynomials[:2]
		}
		for _, polynomial := range polynomials {
			lines := draw + " | check E[sum(sort([" + polynomial + "; 0])) - E[" + polynomial + "] + 1] == 1"
			if r := verdictOf(t, lines); r.Verdict != oracles.Holds || r.Evidence == evidence.Exact {
				t.Errorf("%s: %v", lines, r)
			}
		}
	}
}
