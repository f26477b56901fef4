package formula_test

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/theorems"
)

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		`$‖A‖_{\mathrm{op}} ≤ \mathrm{Tr}(A)$.`: "‖A‖_op ≤ Tr(A).",
		`$\sum_{k=0}^{ℓ} μ_kQ_k$`:               "∑_{k=0}^ℓ μ_k Q_k",
		`$(A^{-1})^\top x_1^2$`:                 "(A⁻¹)ᵀ x₁²",
		`$\frac{a+b}{2c}$`:                      "(a+b)/(2c)",
		`$\frac{1}{n} ‖f‖^2 + \frac12$`:         "(1/n) ‖f‖² + 1/2",
		`$a/\frac{b}{c}$`:                       "a/(b/c)",
		`$\frac{a}{b}^2$`:                       "(a/b)²",
		`$\frac{\frac{a}{b}}{Γ(d)}$`:            "(a/b)/Γ(d)",
		`$\sqrt{2d} \sqrt{d}x √(a+(b))$`:        "√(2d) √d x √(a+(b))",
		`$\binom{d}{k} \hat f \mathbb{E}$`:      "C(d, k) f̂ 𝔼",
		`$r'_ψ(-ζ)$ and $F_ℓ²$`:                 "r′_ψ(−ζ) and F_ℓ²",
		`$2\log d \, \left\{x\right\}$`:         "2 log d {x}",
		`costs $5`:                              "costs $5",
		`$\nonsense{x}$`:                        `\nonsense{x}`,
	} {
		if got := formula.Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNamesOfInputs(t *testing.T) {
	for name, want := range map[string]string{
		"psi": "ψ", "sigma2": "σ²", "mu_ell": "μ_ℓ", "F2_high": "F_high²", "n_over_d": "n/d", "inverse_tau": "1/τ", "h_to_d": "h^d", "sqrt_d": "√d",
		"d-j+1": "d−j+1", "k1": "k₁", "linear_share": "linear share", "height_over_noise": "height/noise", "a $x$": "a $x$",
	} {
		if got := formula.Plain(formula.Input(name)); got != want {
			t.Errorf("%s is written %s, want %s", name, got, want)
		}
	}
}

func TestDollarsThatAreNoFormula(t *testing.T) {
	for text, want := range map[string]string{"from $5 to $6, or $x^2$": "from $5 to $6, or x²", formula.Literal("$x^2$") + " $x^2$": "$x^2$ x²"} {
		if got := formula.Plain(text); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestHTML(t *testing.T) {
	for text, want := range map[string]string{
		`<b> $x_i^2$`:       "&lt;b&gt; <math><msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup></math>",
		`$\frac{1}{√d}$, a`: "<math><mfrac><mn>1</mn><msqrt><mi>d</mi></msqrt></mfrac><mtext>,</mtext></math> a",
		`$\text{<i>}$`:      "<math><mtext>&lt;i&gt;</mtext></math>",
		`$<i>{$`:            "<code>&lt;i&gt;{</code>",
	} {
		if got := string(formula.HTML(text)); got != want {
			t.Errorf("HTML(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		`$\foo$`:                              `unknown command \foo`,
		`$x^$`:                                "an argument is missing",
		`$x_{i$`:                              "this brace is never closed",
		`$x}$`:                                "nothing opens",
		`$\left( x$`:                          `\left has no \right`,
		`$x$ and $y`:                          "outside a pair of dollar signs",
		"$" + strings.Repeat("{", 1000) + "$": "nested too deeply",
	} {
		if err := formula.Check(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Check(%.20q) = %v, want %q", text, err, want)
		}
	}
}

func TestTheCatalogueTypesets(t *testing.T) {
	for _, c := range theorems.Catalogue() {
		texts := append([]string{c.Title, c.Statement, c.Note}, c.Hypotheses...)
		if e := c.Erratum; e != nil {
			texts = append(texts, e.Reason, e.Confirmation, e.Repair, e.Consequence)
		}
		for _, text := range texts {
			if err := formula.Check(text); err != nil {
				t.Errorf("%s: %v", c.ID, err)
			}
		}
	}
}

// FuzzHTML checks that any text becomes well-formed markup with no element but those of a formula.
func FuzzHTML(f *testing.F) {
	f.Add(`a $\left<\frac{x_i'}{√(2)}\right> \hat{y}² ≤ \mathrm{<b>}$ <script>`)
	f.Add(`$(\frac12)^2 | \binom nk \mathbb{<}$`)
	allowed := strings.Fields("code math wbr mi mn mo mtext mspace mrow msub msup msubsup mfrac msqrt mover")
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < ' ' || r >= 0xfffd }), " ")
		formula.Plain(text)
		markup := strings.ReplaceAll(string(formula.HTML(text)), "<wbr>", "<wbr/>")
		for decoder := xml.NewDecoder(strings.NewReader(markup)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				t.Fatalf("%s: %v", markup, err)
			}
			if start, isStart := token.(xml.StartElement); isStart && !slices.Contains(allowed, start.Name.Local) {
				t.Fatalf("%s has the element %s", markup, start.Name.Local)
			}
		}
	})
}
