package latex_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/check"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/latex"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

const declarations = `claim c
  for n, T in 1..3
  for a, lam, x0, beta_hat, sigma_star, λ in real
  for x, y in vector(n)
  for A, Sigma in pd(n)
  for Z[1..T] in vector(n)
  random u, w ~ normal(0, 1)
  let f(t) = t^2
  let q(v) = v'*v
`

// forms has the ways to make a number (#), a vector (@), a matrix (&), a condition (?) and a random number (~) from smaller ones.
// A ¤ is the variable of a loop. The first few of each have no parts.
var forms = map[rune][]string{
	'#': {
		"a", "lam", "x0", "beta_hat", "sigma_star", "λ", "n", "T", "2", "0.5", "12", "pi", "x[1]", "A[1, n]",
		"# + #", "# - #", "# * #", "# / #", "# ^ #", "-#", "n!", "abs(#)", "sqrt(#)", "exp(#)", "log(#)", "log2(#)", "sin(#)", "atan(#)", "gamma(#)", "floor(#)",
		"erf(#)", "normcdf(#)", "beta(#, #)", "binomial(#, #)", "max(#, #)", "f(#)", "q(@)", "diff(f, #)", "diff(f, #, 2)", "diff(a * #, a)", "ifelse(?, #, #)", "# * ?",
		"@' * @", "dot(@, @)", "norm(@)", "norm(@, 1)", "norm(@, inf)", "sum(@)", "max(@)", "@[n]", "&[n, 1]", "tr(&)", "det(&)", "fro(&)", "opnorm(&)", "nuclear(&)", "eigmin(&)",
		"sum(x[¤] * # for ¤ in 1..n)", "prod((¤ + #) for ¤ in 1..n)", "sum(¤ + # for ¤ in 1..n if ¤ != T)", "sum(# / ¤^2 for ¤ in 1..inf)", "mean(¤ * # for ¤ in {1, 2})",
		"max(x[¤] + # for ¤ in 1..n)", "min(¤ * # for ¤ in real(0, 1))", "argmax(# * ¤ for ¤ in real(0, 1))", "integral(¤ + # for ¤ in real(0, #))", "integral(# * ¤ for ¤ in real)",
		"E[~]", "Var[~]", "Cov[~, ~]", "P[~ > a]", "E[u * a | w > 0]",
	},
	'@': {
		"x", "y", "Z[T]", "ones(n)", "A[:, 1]",
		"@ + @", "@ - @", "# * @", "& * @", "@ / #", "@ .* @", "@ ./ @", "@ .^ 2", "-@", "exp(@)", "abs(@)", "diag(&)", "grad(q, @)", "grad(x' * @, x)",
		"[¤ * # for ¤ in 1..n]", "sum(x[¤] * @ for ¤ in 1..n)",
	},
	'&': {
		"A", "Sigma", "I(n)",
		"& + &", "& * &", "# * &", "&'", "inv(&)", "pinv(&)", "& ^ 2", "& ^ T", "@ * @'", "expm(&)", "sqrtm(&)", "exp(&)", "abs(&)", "& .* &", "hessian(q, @)", "diag(@)",
	},
	'?': {"a > 0", "# < #", "# <= # <= #", "# != #", "? and ?", "? or ?", "not ?"},
	'~': {"u", "w", "~ + ~", "~ * ~", "a * ~", "~ ^ 2"},
}

func generated(t *rapid.T, kind rune, depth int) string {
	choices := forms[kind]
	if depth == 0 {
		choices = slices.DeleteFunc(slices.Clone(choices), func(form string) bool { return strings.ContainsAny(form, "#@&?~") })
	}
	var text strings.Builder
	// rapid leans toward the ends of a range.
	for _, r := range choices[rapid.Uint32().Draw(t, "form")*2654435761>>8%uint32(len(choices))] {
		switch {
		case forms[r] != nil:
			text.WriteString("(" + generated(t, r, depth-1) + ")")
		case r == '¤':
			text.WriteByte("ijkl"[depth])
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

// shape writes a tree with all of its structure, and none of its brackets.
func shape(n *syntax.Node) string {
	if n.Kind == syntax.Group {
		return shape(n.Args[0])
	}
	text := fmt.Sprint(n.Kind, n.Text, "(")
	for i, part := range slices.Concat(n.Args, n.Given) {
		if i == len(n.Args) {
			text += "|"
		}
		text += shape(part) + ","
	}
	for _, clause := range n.Clauses {
		text += clause.Names() + ":" + shape(clause.Source)
	}
	return text + ")"
}

// readBack checks a claim's lines with a formula in place of its conclusions.
func readBack(claim check.Claim, formula string) (check.Claim, error) {
	lines := slices.DeleteFunc(slices.Clone(claim.Lines), func(l syntax.Line) bool { return l.Keyword == "check" })
	at := syntax.Pos{Line: 1, Column: 1}
	lines = append(lines, syntax.Line{At: at, Keyword: "check", Body: &syntax.Node{Kind: syntax.Formula, At: at, Text: "$" + formula + "$"}})
	report := &syntax.Report{}
	_, claims := check.Paper(latex.Read(lines, nil, report), report)
	if err := report.Err(); err != nil {
		return check.Claim{}, err
	}
	return claims[0], nil
}

func TestWhatIsTypesetReadsBackAsTheSameTree(t *testing.T) {
	compared := 0
	for seed := range 1000 {
		statement := rapid.Custom(func(t *rapid.T) string {
			kind := rapid.SampledFrom([]rune("##@&")).Draw(t, "kind")
			return generated(t, kind, 3) + " == " + generated(t, kind, 1)
		}).Example(seed)
		lines, report := syntax.Parse("generated", []byte(declarations+"check "+statement))
		_, claims := check.Paper(lines, report)
		if report.Err() != nil {
			continue
		}
		compared++
		original := claims[0].Text(claims[0].Conclusions[0])
		formula := claims[0].Typesetter().Expression(original)
		again, err := readBack(claims[0], formula)
		if err != nil {
			t.Errorf("%s: %v", formula, err)
		} else if read := again.Text(again.Conclusions[0]); shape(read) != shape(original) {
			t.Errorf("%s\nis read as %s\nand was    %s", formula, read, original)
		}
	}
	if compared < 850 {
		t.Errorf("only %d statements were free of mistakes", compared)
	}
}

// Where the plain notation has two spellings, such as A \ b and inv(A)*b, a formula reads back as one of them, and is typeset as before.
func TestTheExamplesReadBack(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"examples/*.claims", "claimfiles/testdata/*.claims", "claimfiles/testdata/*/*.claims"} {
		found, _ := filepath.Glob("../../../" + pattern) // the patterns are well formed
		paths = append(paths, found...)
	}
	compared := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		lines, report := syntax.Parse(path, text)
		_, claims := check.Paper(latex.Read(lines, nil, report), report)
		if report.Err() != nil {
			continue
		}
		for _, claim := range claims {
			for _, conclusion := range claim.Conclusions {
				compared++
				formula := claim.Typesetter().Expression(claim.Text(conclusion))
				if again, err := readBack(claim, formula); err != nil {
					t.Errorf("%s: %s: %v", claim.Name, formula, err)
				} else if second := again.Typesetter().Expression(again.Text(again.Conclusions[0])); second != formula {
					t.Errorf("%s: %s\nis read as %s", claim.Name, formula, second)
				}
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d conclusions were found", compared)
	}
}
