package typeset_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/compile"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func compiled(t *testing.T, lines string) oracles.Claim {
	t.Helper()
	claims, err := compile.File("test", []byte("claim c\n"+strings.ReplaceAll(lines, " ;; ", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	drawable(t, claims[0])
	return claims[0]
}

func drawable(t *testing.T, claim oracles.Claim) {
	t.Helper()
	for _, text := range []string{claim.Reading.Given, claim.Reading.Conclusion, claim.Reading.Notation, claim.Quantity} {
		if err := formula.Check(text); err != nil {
			t.Errorf("%s: %v", claim.ID, err)
		}
	}
}

func TestFormulasShowHowTheyWereRead(t *testing.T) {
	const declarations = "for n, T in 2..4 ;; for a, b, lam, x0, beta_hat, x_star, O in real ;; for x, y in vector(n) ;; for A, B in matrix(n, n) ;; " +
		"for X in matrix(n, T) ;; random z ~ normal(0, 1) ;; let f(t) = t^2 ;; let value = "
	for typed, want := range map[string]string{
		"a/2*b":                                `\frac{a}{2} b`,
		"a/(2*b)":                              `\frac{a}{2 b}`,
		"((a)) - (b - 1)":                      `a - (b - 1)`,
		"-a^2":                                 `-a^{2}`,
		"(-a)^2*-b":                            `(-a)^{2} (-b)`,
		"a^b^2":                                `a^{b^{2}}`,
		"a^(1/2*b)":                            `a^{(1/2) b}`,
		"2*(1/3)":                              `2 \cdot \frac{1}{3}`,
		"a*2.5e-3":                             `a (2.5 \cdot 10^{-3})`,
		"log(a)^2":                             `(\log(a))^{2}`,
		"E[z]^2 + E[z^2 | z > 0]":              `(\mathbb{E}[z])^{2} + \mathbb{E}[z^{2} \mid z > 0]`,
		"E[z > a] - P(z > a or z < b)":         `\mathbb{E}[\mathbf{1}\{z > a\}] - \mathbb{P}(z > a \text{ or } z < b)`,
		"lam*x0*beta_hat*x_star^2":             `\mathit{lam}\, x_{0} \hat{\beta} (x^{\star})^{2}`,
		"O*(a + b)":                            `O \cdot (a + b)`,
		"A^T*(A*B)'":                           `A^{(T)} (A B)^{\top}`,
		"abs(a)*abs(A)":                        `\lvert a\rvert \operatorname{abs}(A)`,
		"exp(A) - expm(A)":                     `\operatorname{exp}(A) - \operatorname{expm}(A)`,
		`A \ x`:                                `A^{-1} x`,
		`X \ x`:                                `X^{\dagger} x`,
		"A.*B*x.^2":                            `(A \odot B) x^{\circ 2}`,
		"A .+ 1":                               `A \oplus 1`,
		"x·y + opnorm(A)":                      `\langle x, y\rangle + \lVert A\rVert_{\mathrm{op}}`,
		"A[1, :]*x + x[n - 1]":                 `A_{1,:} x + x_{n - 1}`,
		"sum(x[i] + 1 for i in 1..n)*a":        `\left(\sum_{i=1}^{n} (x_{i} + 1)\right) a`,
		"max(x[i] for i in 1..n) + 1":          `(\max_{i \in \{1, \dots, n\}} x_{i}) + 1`,
		"integral(t for t in positive)":        `\int_{0}^{\infty} t \,\mathrm{d}t`,
		"diff(a*b, a) + diff(f, b, 2)":         `\frac{\partial}{\partial a} (a b) + f^{(2)}(b)`,
		"ifelse(a < b <= 1, a, [1, 2]*[a; b])": `\begin{cases} a & \text{if } a < b \le 1 \\ \begin{pmatrix} 1 & 2 \end{pmatrix} \begin{pmatrix} a \\ b \end{pmatrix} & \text{otherwise} \end{cases}`,
		"prod(i for i, j in 1..n if i != j)":   `\prod_{i=1}^{n} \prod_{\substack{j=1 \\ i \ne j}}^{n} i`,
	} {
		given := compiled(t, declarations+typed+" ;; check a == a").Reading.Given
		if _, got, _ := strings.Cut(given, `\mathit{value} = `); got != want+"$," {
			t.Errorf("%s\n got %s\nwant %s", typed, got, want)
		}
	}
}

func TestClaimsInWords(t *testing.T) {
	for _, row := range []struct{ lines, reading, quantity string }{
		{
			"for n in 1..30 ;; for p, t in real(0, 1) ;; random x[n] ~ bernoulli(p) ;; check exp(-2*n*t^2) >= P[mean(x) - p >= t]",
			"For every integer n from 1 to 30 and all p, t ∈ [0, 1], with the entries of x ∈ ℝ^n drawn independently from the Bernoulli law of mean p, exp(−2 n t²) ≥ ℙ(mean(x) − p ≥ t)",
			"ℙ(mean(x) − p ≥ t)",
		},
		{
			"for d in 1..3 ;; for A[1..3] in pd(d + 1) ;; for x[1..d] in positive ;; assume x[1] < 2 ;; check x <= 2*x within 1e-6",
			"For every integer d from 1 to 3, all positive definite (d + 1) × (d + 1) matrices A₁, …, A₃ and every vector x of d entries in (0, ∞), provided that x₁ < 2, x ≤ 2 x in every entry to within 10⁻⁶",
			"x",
		},
		{
			"for s in positive ;; grow n ;; random X[n, 2] ~ normal(0, s) ;; check X'*X/n -> s^2*I",
			"For every s > 0, as the integer n → ∞, with the entries of X ∈ ℝ^{n × 2} drawn independently from 𝒩(0, s²), Xᵀ X/n → s² I in norm and in probability",
			"‖Xᵀ X/n − s² I‖/‖s² I‖",
		},
		{
			"exists C, c ;; for n in 1..inf ;; check n <= C*exp(c*n)",
			"There are constants C, c > 0 such that, for every integer n ≥ 1, n ≤ C exp(c n)", "n",
		},
		{
			"for f in convex(2, smooth=3, strong=1) ;; for x in vector(2) ;; check norm(grad(f, 2*x)) >= f(argmin(f)) - f(x)",
			"For every convex function f on ℝ² that is 3-smooth and 1-strongly convex and every vector x in ℝ², ‖∇ f(2 x)‖ ≥ f(argmin(f)) − f(x)", "‖∇ f(2 x)‖",
		},
		{
			"for L in laws(support=real(-1, 1), symmetric) ;; random x ~ L ;; check E[x] == 0",
			"For every law L that is supported in [−1, 1] and symmetric about the mean, with x drawn from L, 𝔼[x] = 0", "𝔼[x]",
		},
		{"grow n ;; check (1 + 1/n)^n == exp(1) + O(1/n)", "As the integer n → ∞, (1 + 1/n)^n = exp(1) + O(1/n)", "|(1 + 1/n)^n − exp(1)|"},
		{"random u ~ uniform(0, 1) ;; random v ~ exponential(2) ;; check u*v >= 0", "With u drawn from the uniform law on [0, 1] and v drawn independently from the exponential law of rate 2, u v ≥ 0 almost surely", "u v"},
		{"random u ~ uniform(0, 1) ;; let w = 2*u ;; random v ~ poisson(w) ;; check E[v] == 1", "With u drawn from the uniform law on [0, 1], where w = 2 u, with v drawn from the Poisson law of mean w, 𝔼[v] = 1", "𝔼[v]"},
	} {
		claim := compiled(t, row.lines)
		if got := formula.Plain(claim.Reading.Given + " " + claim.Reading.Conclusion); got != row.reading {
			t.Errorf("%s\n got %s\nwant %s", row.lines, got, row.reading)
		}
		if got := formula.Plain(claim.Quantity); got != row.quantity {
			t.Errorf("%s: the quantity is %s, want %s", row.lines, got, row.quantity)
		}
	}
}

func TestAParameterNamedLikeABuiltInIsTheUsersName(t *testing.T) {
	given := compiled(t, "let twice(abs, x) = abs(abs(x)) ;; check twice(sqrt, 16) == 2").Reading.Given
	if strings.Contains(given, `\lvert`) || strings.Count(given, "abs") != 3 {
		t.Error(given)
	}
}

func TestNamesNeverLookAlike(t *testing.T) {
	claim := compiled(t, "for lambda, λ, x1, y0, y_0 in real ;; for x in vector(2) ;; check lambda + λ + y0 + y_0 + x1 == x[1]")
	if got, want := claim.Reading.Conclusion, `$\mathit{lambda} + \mathit{λ} + \mathit{y0} + \mathit{y\_0} + x_{1} = (x)_{1}$`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestWhatIsNeverCheckedIsStillWritten(t *testing.T) {
	compiled(t, "let first(a, b) = a ;; check first(1, dot(sum(i for i in vector if 1), (2)(3), {:})) == 1")
}

func TestEveryExampleCanBeDrawn(t *testing.T) {
	files, _ := filepath.Glob("../../../examples/*.claims")
	if len(files) == 0 {
		t.Fatal("no examples")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		claims, err := compile.File(file, text)
		if err != nil {
			t.Error(err)
		}
		for _, claim := range claims {
			drawable(t, claim)
		}
	}
}
