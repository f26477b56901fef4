package maintext

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

var ridgeSolution = []string{`$\hat{f}$ minimises $∑_i (y_i − f(x_i))^2 + λ‖f‖_H^2$ with $λ > 0$; it is found in feature space, by least squares.`}

var testErrorFormula = oracles.Claim{
	ID:         "m22/eq-16",
	Title:      "The test error of kernel ridge regression, from the kernel matrix",
	Where:      "Section 4, eq 16",
	Statement:  `$‖f − \hat{f}‖^2 = E_x (f(x) − y^T (H + λI)^{−1} h(x))^2$.`,
	Hypotheses: ridgeSolution,
	Uses:       []string{"m22/eq-7", "m22/feature-map"},
	Check: oracles.Identity(func(c *oracles.Case) (parseval, formula float64) {
		p := models.DrawSmallRidge(c)
		beta, rule := c.Matrix("beta", p.Size(), 1), p.Cubature()
		miss := numerics.Minus(numerics.Product(p.Basis(rule.Points), beta), numerics.Product(p.H(rule.Points, p.X), p.Solve(p.Y)))
		return models.SumOfSquares(numerics.Minus(beta, numerics.Product(p.Scales(), p.Theta(p.Y)))), rule.Moments(miss, miss).At(0, 0)
	}).Costing(models.CubatureCost),
}

var trainingErrorFormula = oracles.Claim{
	ID:         "m22/eq-17",
	Title:      "The training error of kernel ridge regression, from the kernel matrix",
	Where:      "Section 4, eq 17",
	Statement:  `$\frac{1}{n} ∑_i (y_i − \hat{f}(x_i))^2 = \frac{1}{n} ‖y − H (H + λI)^{−1} y‖^2$.`,
	Hypotheses: ridgeSolution,
	Uses:       []string{"m22/eq-7", "m22/feature-map"},
	Check: oracles.Identity(func(c *oracles.Case) (residuals, formula float64) {
		p := models.DrawSmallRidge(c)
		meanSquare := func(fitted mat.Matrix) float64 {
			return models.SumOfSquares(numerics.Minus(p.Y, fitted)) / float64(p.N)
		}
		return meanSquare(numerics.Product(p.Phi(p.X), p.Theta(p.Y))), meanSquare(numerics.Product(p.H(p.X, p.X), p.Solve(p.Y)))
	}).Costing(models.CubatureCost / 2),
}

// rkhsNormToThe compares a power of the solution's RKHS norm with aᵀHa.
func rkhsNormToThe(power float64) func(*oracles.Case) (norm, formula float64) {
	return func(c *oracles.Case) (norm, formula float64) {
		p := models.DrawSmallRidge(c)
		a := p.Solve(p.Y)
		return math.Pow(mat.Norm(p.Theta(p.Y), 2), power), numerics.Product(a.T(), p.H(p.X, p.X), a).At(0, 0)
	}
}

var rkhsNormFormula = oracles.Claim{
	ID:         "m22/eq-18",
	Title:      "The RKHS norm of the solution, from the kernel matrix",
	Where:      "Section 4, eq 18",
	Statement:  `$‖\hat{f}‖_H = a^T H a$, where $a = (H + λI)^{−1} y$.`,
	Hypotheses: ridgeSolution,
	Uses:       []string{"m22/eq-7", "m22/feature-map"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The right side is the square of the norm.`,
		Confirmation: `Closed form: with $h = 1$, $n = 1$ and $y = λ = 1$, the solution is the constant $1/2$, of norm $1/2$, and $a^T H a = 1/4$.`,
		Repair:       `Write $‖\hat{f}‖_H^2$.`,
		Consequence:  `None: eq 21 has the square.`,
	},
	Check: oracles.Identity(rkhsNormToThe(1)).Costing(models.CubatureCost / 2),
}

var rkhsNormFormulaCorrected = rkhsNormFormula.Corrected(`$‖\hat{f}‖_H^2 = a^T H a$.`, oracles.Identity(rkhsNormToThe(2)).Costing(models.CubatureCost/2))

// tailNormOver compares E‖P_{>m} f‖²_H = Tr(T⁻¹·Cov β), for the kernel operator T, with Σ_{k>m} F_k²/divisor(k).
func tailNormOver(divisor func(f models.FeatureSpace, k int) float64) func(*oracles.Case) (mean, formula float64) {
	return func(c *oracles.Case) (mean, formula float64) {
		f := models.DrawFeatureSpace(c, 2)
		m := c.Int("m", 1, f.Degree-1)
		tail := numerics.DegreesAbove(m).Keep(generators.Target(c, f.Degree))
		for k, energy := range tail {
			formula += energy / divisor(f, k)
		}
		covariance := f.Diagonal(func(k int) float64 { return tail[k] / f.Dim(k) })
		return mat.Trace(numerics.SolvePD(numerics.Symmetrised(f.Operator()), covariance)), formula
	}
}

var rkhsTailNorm = oracles.Claim{
	ID:         "m22/rkhs-tail-norm",
	Title:      "The expected RKHS norm of the target's high degrees",
	Where:      "Section 4.1, after Assumption 3",
	Statement:  `$E‖P_{>m} f‖_H^2 = ∑_{k>m} F_k^2/μ_{d,k}$.`,
	Hypotheses: []string{`Assumption 2: the target's coefficients of degree $k$ are centred and independent, with variance $F_k^2/B(d,k)$.`, positiveCoefficients},
	Uses:       []string{"m22/eq-10/eigenvalues"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The RKHS norm divides by the eigenvalue $ξ_{d,k} = μ_{d,k}/B(d,k)$, so each term lacks a factor $B(d,k)$.`,
		Confirmation: `Closed form: on the circle, $Q_2 = \cos 2θ$ has $B = 2$ and RKHS norm 1 under the kernel $Q_2$, while $F_2^2/μ_2 = 1/2$.`,
		Repair:       `Write $∑_{k>m} F_k^2/ξ_{d,k}$, or describe Assumption 3 without the RKHS norm.`,
		Consequence:  `None for the proofs, which use the sum as printed. Assumption 3 is much weaker than the bound on the RKHS norm that it is said to imply.`,
	},
	Check: oracles.Integral(tailNormOver(func(f models.FeatureSpace, k int) float64 { return f.Mu[k] })).Costing(3 * models.CubatureCost),
}

var rkhsTailNormCorrected = rkhsTailNorm.Corrected(`$E‖P_{>m} f‖_H^2 = ∑_{k>m} F_k^2/ξ_{d,k}$.`, oracles.Integral(tailNormOver(models.FeatureSpace.Xi)).Costing(3*models.CubatureCost))

var biasVarianceSplit = oracles.Claim{
	ID:         "m22/bias-variance-split",
	Title:      "On each subspace the error is the squared bias plus the variance",
	Where:      "Section 4.1",
	Statement:  `$E_ε ‖P_V (f − \hat{f})‖^2 = ‖P_V (f − E_ε \hat{f})‖^2 + E_x \mathrm{Var}_ε (P_V \hat{f}(x))$.`,
	Hypotheses: []string{`$V$ is a range of degrees.`, `The noise is $±σ$, and all its values are enumerated.`},
	Check: oracles.Integral(func(c *oracles.Case) (mean, split float64) {
		f, n := models.DrawFeatureSpace(c, 0), c.Int("n", 1, 4)
		p := models.SmallRidge{FeatureSpace: f, N: n, X: f.Points(c, "X", n), Lambda: c.LogReal("lambda", 1e-3, 100)}
		from := c.Int("from", 0, f.Degree)
		v := numerics.Degrees{From: from, To: c.Int("to", from, f.Degree)}
		inside := v.Keep([]float64{1, 1, 1, 1})
		project := f.Diagonal(func(k int) float64 { return inside[k] })
		beta, sigma := c.Matrix("beta", f.Size(), 1), c.Real("sigma", 0, 10)
		clean := numerics.Product(f.Basis(p.X), beta)

		fit := numerics.Product(f.Scales(), p.Theta(numerics.Eye(n)))
		mean = numerics.Hypercube.Cubature(n, 2).Mean(func(signs []float64) float64 {
			y := numerics.Plus(clean, numerics.Scaled(sigma, mat.NewVecDense(n, signs)))
			return models.SumOfSquares(numerics.Product(project, numerics.Minus(beta, numerics.Product(fit, y))))
		})

		rule := f.Cubature()
		f.Kernel = numerics.GegenbauerKernel(v.Keep(f.Mu)...)
		weights := p.Solve(f.H(p.X, rule.Points)).T()
		bias := numerics.Minus(numerics.Product(f.Basis(rule.Points), project, beta), numerics.Product(weights, clean))
		return mean, rule.Moments(bias, bias).At(0, 0) + sigma*sigma*mat.Trace(rule.Moments(weights, weights))
	}).Costing(2 * models.CubatureCost),
}
