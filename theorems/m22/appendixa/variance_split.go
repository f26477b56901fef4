package appendixa

import (
	"math"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func varianceSplitClaims() []oracles.Claim {
	return []oracles.Claim{
		varianceSplit, varianceSplit.Corrected(`$\mathrm{Var}(Y^T A Y/B) ≤ 2(\mathrm{I}) + 2(\mathrm{II})$.`,
			oracles.Inequality(splitVariance(2)).Costing(quadraticFormCost)),
		offDiagonalTerm, diagonalTerm,
	}
}

var contractionHypotheses = []string{`$A ⪰ 0$`, `$‖A‖_{\mathrm{op}} ≤ 1$`}

const quadraticFormCost = 100 * time.Microsecond

// A harmonicForm is Y_ℓ(x)ᵀ·A·Y_ℓ(x) on a sphere small enough to integrate its square exactly.
type harmonicForm struct {
	d, ell, b int
	a, y      *mat.Dense
	tau       numerics.Cubature
}

func drawHarmonicForm(c *oracles.Case) harmonicForm {
	d := c.Int("d", 3, 4)
	ell := c.Int("ell", 1, 6-d)
	b, tau := int(numerics.Sphere.Dim(d, ell)), numerics.Sphere.Cubature(d, 4*ell)
	factor := c.Matrix("A.factor", b, c.Int("rank", 1, b))
	a := numerics.Product(factor, factor.T())
	a.Scale(1/max(1, numerics.OperatorNorm(a)), a)
	c.ShowMatrix("A", a)
	indices := mat.NewDense(b, d, nil)
	for i, alpha := range numerics.HarmonicIndices(d, ell) {
		indices.SetRow(i, indexEntries(alpha))
	}
	c.ShowMatrix("harmonics", indices)
	return harmonicForm{d: d, ell: ell, b: b, a: a, y: numerics.Sphere.FeatureMatrix(ell, tau.Points), tau: tau}
}

// meanSquare returns E[(YᵀmY − Tr m)²]/B².
func (f harmonicForm) meanSquare(m mat.Matrix) float64 {
	ym, trace, sum := numerics.Product(f.y, m), mat.Trace(m), 0.0
	for i, weight := range f.tau.Weights {
		centred := floats.Dot(ym.RawRowView(i), f.y.RawRowView(i)) - trace
		sum += weight * centred * centred
	}
	return sum / float64(f.b*f.b)
}

// terms returns (I) and (II): their sums of fourth moments are the mean squares of the two parts of A.
func (f harmonicForm) terms() (offDiagonal, diagonal float64) {
	return f.meanSquare(numerics.Minus(f.a, f.a.DiagView())), f.meanSquare(f.a.DiagView())
}

var varianceSplit = oracles.Claim{
	ID:    "m22/variance-split",
	Title: "The variance of the quadratic form splits into two terms",
	Where: "Appendix A.2",
	Statement: `$\mathrm{Var}(Y^T A Y/B) ≤ (\mathrm{I}) + (\mathrm{II})$, where ` +
		`$B^2 (\mathrm{I}) = |∑_{α≠β,γ≠δ} E[Y_α Y_β Y_γ Y_δ] A_{αβ} A_{γδ}|$ and $B^2 (\mathrm{II}) = |∑_{α,β} (E[Y_α^2 Y_β^2] − 1) A_{αα} A_{ββ}|$.`,
	Hypotheses: contractionHypotheses,
	Uses:       []string{"m22/prop-2"},
	Note:       `Row $i$ of "harmonics" is the index $α$ of row $i$ of $A$.`,
	Erratum: &oracles.Erratum{
		Grade:  oracles.Slip,
		Reason: `The covariance of the diagonal and off-diagonal parts is left out. It is zero on the hypercube, where $Y_α^2 = 1$, but not on the sphere.`,
		Confirmation: `Exact arithmetic (sympy): for $d = 4$ and $ℓ = 2$, let $A$ project on the difference of the harmonics $(2,0,0,0)$ and $(0,2,0,0)$. ` +
			`Then $(\mathrm{I}) = 1/135$ and $(\mathrm{II}) = 29/3240$, and the variance exceeds their sum by $\sqrt{2}/270$.`,
		Repair:      `Bound the variance by $2(\mathrm{I}) + 2(\mathrm{II})$.`,
		Consequence: `Proposition 1 survives, since both terms tend to zero.`,
	},
	Check: oracles.Inequality(splitVariance(1)).Costing(quadraticFormCost),
}

func splitVariance(factor float64) func(*oracles.Case) (left, right float64) {
	return func(c *oracles.Case) (left, right float64) {
		form := drawHarmonicForm(c)
		offDiagonal, diagonal := form.terms()
		return form.meanSquare(form.a), factor * (offDiagonal + diagonal)
	}
}

var offDiagonalTerm = oracles.Claim{
	ID:         "m22/off-diagonal-term",
	Title:      "Row sums of fourth moments bound the off-diagonal term",
	Where:      "Appendix A.2, step 1",
	Statement:  `$(\mathrm{I}) ≤ ‖C‖_{1,∞} ‖a‖_2^2/B^2$, where $C_{(α,β),(γ,δ)} = E[Y_α Y_β Y_γ Y_δ]$ and $a$ lists the off-diagonal entries of $A$.`,
	Hypotheses: contractionHypotheses,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		form := drawHarmonicForm(c)
		left, _ = form.terms()
		entries := mat.Norm(numerics.Minus(form.a, form.a.DiagView()), 2) / float64(form.b)
		return left, largestOffDiagonalRowSum(numerics.HarmonicIndices(form.d, form.ell), form.ell) * entries * entries
	}).Costing(5 * quadraticFormCost),
}

var diagonalTerm = oracles.Claim{
	ID:         "m22/diagonal-term",
	Title:      "Row sums of covariances bound the diagonal term",
	Where:      "Appendix A.2, step 2",
	Statement:  `$(\mathrm{II}) ≤ ‖\tilde{C}‖_{1,∞} ‖A‖_{\mathrm{op}}^2/B$, where $\tilde{C}_{αβ} = E[Y_α^2 Y_β^2] − 1$.`,
	Hypotheses: contractionHypotheses,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		form := drawHarmonicForm(c)
		_, left = form.terms()
		rowSum := largestDiagonalRowSum(numerics.HarmonicIndices(form.d, form.ell), form.ell, 1)
		return left, rowSum * math.Pow(numerics.OperatorNorm(form.a), 2) / float64(form.b)
	}).Costing(2 * quadraticFormCost),
}
