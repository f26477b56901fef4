package m22

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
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
		p := drawSmallRidge(c)
		beta, rule := c.Matrix("beta", p.size(), 1), p.cubature()
		miss := numerics.Minus(numerics.Product(p.basis(rule.Points), beta), numerics.Product(p.h(rule.Points, p.x), p.solve(p.y)))
		return sumOfSquares(numerics.Minus(beta, numerics.Product(p.scales(), p.theta(p.y)))), rule.Moments(miss, miss).At(0, 0)
	}).Costing(cubatureCost),
}

var trainingErrorFormula = oracles.Claim{
	ID:         "m22/eq-17",
	Title:      "The training error of kernel ridge regression, from the kernel matrix",
	Where:      "Section 4, eq 17",
	Statement:  `$\frac{1}{n} ∑_i (y_i − \hat{f}(x_i))^2 = \frac{1}{n} ‖y − H (H + λI)^{−1} y‖^2$.`,
	Hypotheses: ridgeSolution,
	Uses:       []string{"m22/eq-7", "m22/feature-map"},
	Check: oracles.Identity(func(c *oracles.Case) (residuals, formula float64) {
		p := drawSmallRidge(c)
		meanSquare := func(fitted mat.Matrix) float64 { return sumOfSquares(numerics.Minus(p.y, fitted)) / float64(p.n) }
		return meanSquare(numerics.Product(p.phi(p.x), p.theta(p.y))), meanSquare(numerics.Product(p.h(p.x, p.x), p.solve(p.y)))
	}).Costing(cubatureCost / 2),
}

// rkhsNormToThe compares a power of the solution's RKHS norm with aᵀHa.
func rkhsNormToThe(power float64) oracles.Check {
	return oracles.Identity(func(c *oracles.Case) (norm, formula float64) {
		p := drawSmallRidge(c)
		a := p.solve(p.y)
		return math.Pow(mat.Norm(p.theta(p.y), 2), power), numerics.Product(a.T(), p.h(p.x, p.x), a).At(0, 0)
	}).Costing(cubatureCost / 2)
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
	Check: rkhsNormToThe(1),
}

var rkhsNormFormulaCorrected = rkhsNormFormula.Corrected(`$‖\hat{f}‖_H^2 = a^T H a$.`, rkhsNormToThe(2))

// tailNormOver compares E‖P_{>m} f‖²_H = Tr(T⁻¹·Cov β), for the kernel operator T, with Σ_{k>m} F_k²/divisor(k).
func tailNormOver(divisor func(f featureSpace, k int) float64) oracles.Check {
	return oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
		f := drawFeatureSpace(c, 2)
		m := c.Int("m", 1, f.degree-1)
		tail := numerics.DegreesAbove(m).Keep(generators.Target(c, f.degree))
		for k, energy := range tail {
			formula += energy / divisor(f, k)
		}
		covariance := f.diagonal(func(k int) float64 { return tail[k] / f.dim(k) })
		return mat.Trace(numerics.SolvePD(numerics.Symmetrised(f.operator()), covariance)), formula
	}).Costing(3 * cubatureCost)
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
	Check: tailNormOver(func(f featureSpace, k int) float64 { return f.mu[k] }),
}

var rkhsTailNormCorrected = rkhsTailNorm.Corrected(`$E‖P_{>m} f‖_H^2 = ∑_{k>m} F_k^2/ξ_{d,k}$.`, tailNormOver(featureSpace.xi))

var biasVarianceSplit = oracles.Claim{
	ID:         "m22/bias-variance-split",
	Title:      "On each subspace the error is the squared bias plus the variance",
	Where:      "Section 4.1",
	Statement:  `$E_ε ‖P_V (f − \hat{f})‖^2 = ‖P_V (f − E_ε \hat{f})‖^2 + E_x \mathrm{Var}_ε (P_V \hat{f}(x))$.`,
	Hypotheses: []string{`$V$ is a range of degrees.`, `The noise is $±σ$, and all its values are enumerated.`},
	Check: oracles.Integral(func(c *oracles.Case) (mean, split float64) {
		f, n := drawFeatureSpace(c, 0), c.Int("n", 1, 4)
		p := smallRidge{featureSpace: f, n: n, x: f.points(c, "X", n), lambda: c.LogReal("lambda", 1e-3, 100)}
		from := c.Int("from", 0, f.degree)
		v := numerics.Degrees{From: from, To: c.Int("to", from, f.degree)}
		inside := v.Keep([]float64{1, 1, 1, 1})
		project := f.diagonal(func(k int) float64 { return inside[k] })
		beta, sigma := c.Matrix("beta", f.size(), 1), c.Real("sigma", 0, 10)
		clean := numerics.Product(f.basis(p.x), beta)

		fit := numerics.Product(f.scales(), p.theta(numerics.Eye(n)))
		mean = numerics.Hypercube.Cubature(n, 2).Mean(func(signs []float64) float64 {
			y := numerics.Plus(clean, numerics.Scaled(sigma, mat.NewVecDense(n, signs)))
			return sumOfSquares(numerics.Product(project, numerics.Minus(beta, numerics.Product(fit, y))))
		})

		rule := f.cubature()
		f.kernel = numerics.GegenbauerKernel(v.Keep(f.mu)...)
		weights := p.solve(f.h(p.x, rule.Points)).T()
		bias := numerics.Minus(numerics.Product(f.basis(rule.Points), project, beta), numerics.Product(weights, clean))
		return mean, rule.Moments(bias, bias).At(0, 0) + sigma*sigma*mat.Trace(rule.Moments(weights, weights))
	}).Costing(2 * cubatureCost),
}
