package maintext

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

var dimensionOrder = oracles.Claim{
	ID:        "m22/dimension-order",
	Title:     "The space of degree k has dimension of order d^k",
	Where:     "Section 3.1",
	Statement: `For fixed $k$, $B(d,k) = Θ(d^k)$.`,
	Quantity:  `$B(d,k)$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		domain, k := generators.Domain(c), c.Int("k", 0, 30)
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "d", From: k + 2},
			Exact:  func(d int) float64 { return domain.Dim(d, k) },
			Order:  oracles.Theta, Exponent: float64(k),
		}
	}),
}

var gegenbauerAddition = oracles.Claim{
	ID:        "m22/gegenbauer-addition",
	Title:     "The addition formula for Gegenbauer polynomials",
	Where:     "Section 3.1; Appendix C.2.2",
	Statement: `$Q_k(⟨x_1,x_2⟩) = \frac{1}{B(d,k)} ∑_s Y_{ks}(x_1) Y_{ks}(x_2)$, so that $Q_k = Y_k Y_k^T/B(d,k)$ as matrices.`,
	Note:      `Section 3.1 names the index of the sum $k$; it is read as $s$.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (recurrence, features mat.Matrix) {
		domain, k := generators.Domain(c), c.Int("k", 0, 6)
		d := generators.Dimension(c, domain, k, 7)
		x := generators.Design(c, "X", domain, c.Int("n", 1, 4), d)
		y := domain.FeatureMatrix(k, x)
		return domain.GegenbauerMatrix(x, k), numerics.Scaled(1/domain.Dim(d, k), numerics.Product(y, y.T()))
	}),
}

var gegenbauerOrthogonality = oracles.Claim{
	ID:         "m22/gegenbauer-orthogonality",
	Title:      "The Gegenbauer polynomials are orthogonal",
	Where:      "Section 3.1; Appendix C.2.2",
	Statement:  `$E[Q_k(⟨1,x⟩) Q_l(⟨1,x⟩)] = δ_{kl}/B(d,k)$.`,
	Hypotheses: []string{`$x$ is uniform, and $k, l ≤ d$ on the hypercube.`},
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (moments, formula mat.Matrix) {
		domain, top := generators.Domain(c), c.Int("k", 0, 12)
		d := generators.Dimension(c, domain, top, 60)
		rule := domain.CosineRule(d, 2*top)
		// Both sides are scaled by √(B_k·B_l), or the high degrees would drown in the rounding of the low ones.
		sum := mat.NewSymDense(top+1, nil)
		for i, t := range rule.Nodes {
			q := domain.GegenbauerUpTo(d, top, t)
			for k := range q {
				q[k] = c.Rounded(q[k] * math.Sqrt(domain.Dim(d, k)))
			}
			sum.SymRankOne(sum, rule.Weights[i], mat.NewVecDense(top+1, q))
		}
		return sum, numerics.Eye(top + 1)
	}).Costing(models.CubatureCost),
}

var eigendecomposition = oracles.Claim{
	ID:        "m22/eq-10",
	Title:     "A kernel is a series of Gegenbauer polynomials",
	Where:     "Section 3.1, eq 10",
	Statement: `$h(⟨x_1,x_2⟩/d) = ∑_k μ_{d,k} Q_k(⟨x_1,x_2⟩)$, so that $H = ∑_k μ_{d,k} Q_k$.`,
	Uses:      []string{"m22/gegenbauer-addition", "m22/eq-10/eigenvalues"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (kernel, series mat.Matrix) {
		domain := generators.Domain(c)
		d, h := generators.Dimension(c, domain, 0, 30), numerics.ExponentialKernel(c.Real("rate", 0, 4))
		x := generators.Design(c, "X", domain, c.Int("n", 1, 3), d)
		return h.Matrix(domain, x), domain.SeriesMatrix(x, h.Mu(domain, d))
	}),
}

var operatorEigenvalues = oracles.Claim{
	ID:        "m22/eq-10/eigenvalues",
	Title:     "The polynomial basis diagonalises the kernel operator",
	Where:     "Section 3.1, eq 10",
	Statement: `$h(⟨x_1,x_2⟩/d) = ∑_k ξ_{d,k} ∑_s Y_{ks}(x_1) Y_{ks}(x_2)$ with $ξ_{d,k} = μ_{d,k}/B(d,k)$: the operator is diagonal in the basis $Y_{ks}$.`,
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (operator, diagonal mat.Matrix) {
		f := models.DrawFeatureSpace(c, 0)
		return f.Operator(), f.Diagonal(f.Xi)
	}).Costing(2 * models.CubatureCost),
}

// xiFormula compares ξ_{d,k} with E[h(t)·Q_k(d·t)], for a cosine t with the given law.
func xiFormula(domain numerics.Domain, law func(d, degree int) numerics.Rule) func(*oracles.Case) (mean, xi float64) {
	return func(c *oracles.Case) (mean, xi float64) {
		degree := c.Int("degree", 0, 6)
		k := c.Int("k", 0, degree)
		d, h := generators.Dimension(c, domain, k, 20), generators.TaylorPolynomial(c, degree)
		mean = law(d, degree+k).Mean(func(t float64) float64 { return c.Rounded(h.At(domain, d, t) * domain.Gegenbauer(d, k, t)) })
		return mean, h.Mu(domain, d)[k] / domain.Dim(d, k)
	}
}

const printedXi = `$ξ_{d,k} = E[h(x_1/\sqrt{d}) Q_k(\sqrt{d} x_1)]$`

var xiOnSphere = oracles.Claim{
	ID:         "m22/xi-formula-sphere",
	Title:      "The kernel's eigenvalues on the sphere, from one coordinate",
	Where:      "Section 3.1, after eq 10",
	Statement:  printedXi + `.`,
	Hypotheses: []string{`$x$ is uniform on the sphere.`},
	Uses:       []string{"m22/gegenbauer-orthogonality"},
	Check:      oracles.Integral(xiFormula(numerics.Sphere, numerics.CoordinateRule)),
}

var xiOnHypercube = oracles.Claim{
	ID:         "m22/xi-formula-hypercube",
	Title:      "The kernel's eigenvalues on the hypercube, from one coordinate",
	Where:      "Section 3.1, after eq 10",
	Statement:  printedXi + `.`,
	Hypotheses: []string{`$x$ is uniform on the hypercube.`},
	Uses:       []string{"m22/gegenbauer-orthogonality"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `$\sqrt{d} x_1$ has the law of $⟨x_1,x_2⟩$ on the sphere only. On the hypercube it is $±\sqrt{d}$, where $Q_2$ vanishes.`,
		Confirmation: `Exact arithmetic: for $d = 2$, $h(t) = t^2 = (Q_0 + Q_2)/2$ has $ξ_{2,2} = 1/2$, and the formula gives 0.`,
		Repair:       `Write $E[h(⟨1,x⟩/d) Q_k(⟨1,x⟩)]$, which is right on both domains.`,
		Consequence:  `None: the proofs use only the expansion, eq 10.`,
	},
	Check: oracles.Integral(xiFormula(numerics.Hypercube, func(d, _ int) numerics.Rule {
		t := 1 / math.Sqrt(float64(d))
		return numerics.Rule{Nodes: []float64{-t, t}, Weights: []float64{0.5, 0.5}}
	})),
}

var xiOnHypercubeCorrected = xiOnHypercube.Corrected(`$ξ_{d,k} = E[h(⟨1,x⟩/d) Q_k(⟨1,x⟩)]$.`, oracles.Integral(xiFormula(numerics.Hypercube, numerics.Hypercube.CosineRule)))

var stackedFeatures = oracles.Claim{
	ID:        "m22/stacked-features",
	Title:     "The low-degree part of the kernel matrix, from stacked features",
	Where:     "Section 3.1",
	Statement: `$Y_{≤ℓ} = [Y_0^T, …, Y_ℓ^T]^T$ has $n$ rows, and $H_{≤ℓ} = Y_{≤ℓ} D_{≤ℓ} Y_{≤ℓ}^T$.`,
	Uses:      []string{"m22/gegenbauer-addition"},
	Note:      `The sides are the number of rows of the printed matrix, and $n$.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `With the transposes, the blocks $Y_k$ stand on top of one another: that needs equal widths, and gives $(ℓ+1) n$ rows.`,
		Confirmation: `Counting: on the hypercube with $d = n = ℓ = 1$ both blocks are $1 × 1$, so the printed matrix is $2 × 1$, not $1 × 2$.`,
		Repair:       `Write $Y_{≤ℓ} = [Y_0, …, Y_ℓ]$.`,
		Consequence:  `None: every later use has the blocks side by side.`,
	},
	Check: oracles.Identity(func(c *oracles.Case) (rows, n float64) {
		f := models.DrawFeatureSpace(c, 1)
		x := f.Points(c, "X", c.Int("n", 1, 4))
		for k := range f.Degree + 1 {
			rows += float64(f.Domain.FeatureMatrix(k, x).RawMatrix().Rows)
		}
		return rows, float64(x.RawMatrix().Rows)
	}),
}

var stackedFeaturesCorrected = stackedFeatures.Corrected(
	`$∑_{k≤ℓ} μ_{d,k} Q_k = Y_{≤ℓ} D_{≤ℓ} Y_{≤ℓ}^T$ with $Y_{≤ℓ} = [Y_0, …, Y_ℓ]$.`,
	oracles.MatrixIdentity(func(c *oracles.Case) (series, features mat.Matrix) {
		f := models.DrawFeatureSpace(c, 0)
		x := f.Points(c, "X", c.Int("n", 1, 4))
		return f.Domain.SeriesMatrix(x, f.Mu), numerics.Product(f.Basis(x), f.Diagonal(f.Xi), f.Basis(x).T())
	}))
