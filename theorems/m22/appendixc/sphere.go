package appendixc

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func sphereBackgroundClaims() []oracles.Claim {
	return []oracles.Claim{
		eq87, eq88, eq90, eq91, eq92, eq93, eq94,
		eq95, eq95.Corrected(`The harmonic polynomials of degree $k$ satisfy $H_d f = ξ_{d,k} f$.`,
			oracles.Identity(kernelEigenfunction(drawHarmonicPolynomial)).Costing(smallSphereCost)),
		eq96, eq96.Corrected(`$ξ_{d,k} = ∫ h(x/\sqrt{d}) Q_k(\sqrt{d} x) τ^1_d(dx)$.`, oracles.Integral(eigenvalueIntegral(0))),
	}
}

const smallSphereCost = 80 * time.Microsecond

var eq87 = oracles.Claim{
	ID:    "m22/eq-87",
	Title: "The harmonics decompose L² of the sphere",
	Where: "Appendix C.1.1, eqs 86-87",
	Statement: `$L^2 = ⊕_ℓ V_{d,ℓ}$, an orthogonal sum: a polynomial $f$ has $‖f‖^2 = ∑_{k,s} ⟨f,Y_{ks}⟩^2$ ` +
		`and $f(x) = ∑_{k,s} ⟨f,Y_{ks}⟩ Y_{ks}(x)$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Note:       `Checked on polynomials, which are dense in $L^2$.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d, degree := c.Int("d", 3, 4), c.Int("degree", 0, 4)
		f, x := generators.Polynomial(c, "f", d, 0, degree), generators.Design(c, "x", numerics.Sphere, 1, d)
		tau := numerics.Sphere.Cubature(d, 2*degree)
		beta := basisCoefficients(tau, numerics.Sphere.StackedFeatures(degree, tau.Points), f)
		norm := math.Sqrt(tau.Mean(func(z []float64) float64 { return f(z) * f(z) }))
		return mat.NewVecDense(2, []float64{norm, f(x.RawRowView(0))}),
			mat.NewVecDense(2, []float64{floats.Norm(beta, 2), floats.Dot(beta, numerics.Sphere.StackedFeatures(degree, x).RawRowView(0))})
	}).Costing(2 * smallSphereCost),
}

var eq88 = oracles.Claim{
	ID:         "m22/eq-88",
	Title:      "The dimension of the harmonics of degree ℓ",
	Where:      "Appendix C.1.1, eq 88",
	Statement:  `The homogeneous $q$ of degree $ℓ$ with $Δq = 0$ form a space of dimension $\frac{2ℓ+d−2}{d−2} \binom{ℓ+d−3}{ℓ}$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		d, ell := c.Int("d", 3, 6), c.Int("ell", 0, 5)
		return float64(laplacianNullity(d, ell)), models.HarmonicDimensionFormula(d, ell)
	}).Costing(500 * time.Microsecond),
}

// laplacianNullity is the dimension of the kernel of the Laplacian on homogeneous polynomials.
func laplacianNullity(d, degree int) int {
	sources := numerics.Monomials(d, degree)
	if degree < 2 {
		return len(sources)
	}
	images := numerics.Monomials(d, degree-2)
	laplacian := mat.NewDense(len(images), len(sources), nil)
	for row, m := range images {
		for i := range m {
			m[i] += 2
			column := slices.IndexFunc(sources, func(source numerics.Monomial) bool { return slices.Equal(source, m) })
			laplacian.Set(row, column, float64(m[i]*(m[i]-1)))
			m[i] -= 2
		}
	}
	var svd mat.SVD
	if !svd.Factorize(laplacian, mat.SVDNone) {
		panic(numerics.ErrNoSpectrum)
	}
	return len(sources) - svd.Rank(0x1p-26)
}

var eq90 = oracles.Claim{
	ID:         "m22/eq-90",
	Title:      "Gegenbauer polynomials are orthogonal, with squared norm 1/B",
	Where:      "Appendix C.1.2, eq 90",
	Statement:  `With $Q_k(d) = 1$, $E[Q_j(\sqrt{d} x_1) Q_k(\sqrt{d} x_1)] = δ_{jk}/B(d,k)$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Note:       `Both sides are multiplied by $\sqrt{B(d,j) B(d,k)}$, so that every degree is seen at the same resolution.`,
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
		d, top := c.Int("d", 3, 300), c.Int("top", 0, 7)
		rule := numerics.CoordinateRule(d, 2*top)
		return models.EntriesUpTo(top, func(j, k int) float64 {
			return rule.Mean(func(t float64) float64 { return models.ScaledGegenbauer(d, j, t) * models.ScaledGegenbauer(d, k, t) })
		}), numerics.Eye(top + 1)
	}).Costing(50 * time.Microsecond),
}

var eq91 = oracles.Claim{
	ID:         "m22/eq-91",
	Title:      "Gegenbauer polynomials reproduce themselves on the sphere",
	Where:      "Appendix C.1.2, eq 91",
	Statement:  `$E_z[Q_j(⟨x,z⟩) Q_k(⟨y,z⟩)] = δ_{jk} Q_k(⟨x,y⟩)/B(d,k)$ for all $x$ and $y$ on the sphere.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/eq-92"},
	Note:       `Both sides are multiplied by $\sqrt{B(d,j) B(d,k)}$. The hypercube has its own claim, m22/cube-reproducing.`,
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
		d, top := c.Int("d", 3, 40), c.Int("top", 0, 5)
		t := models.PointCosine(models.DrawSpherePoint(c, "x", d), models.DrawSpherePoint(c, "y", d))
		// z enters through two coordinates: along x, and across it in the plane of x and y.
		along, across := numerics.CoordinateRule(d, 2*top), numerics.CoordinateRule(d-1, top)
		return models.EntriesUpTo(top, func(j, k int) float64 {
			return along.Mean(func(u float64) float64 {
				width := math.Sqrt(max(0, 1-t*t) * (1 - u*u))
				return models.ScaledGegenbauer(d, j, u) * across.Mean(func(v float64) float64 { return models.ScaledGegenbauer(d, k, t*u+width*v) })
			})
		}), diagonalUpTo(top, func(k int) float64 { return numerics.Sphere.Gegenbauer(d, k, t) })
	}).Costing(40 * time.Microsecond),
}

var eq92 = oracles.Claim{
	ID:         "m22/eq-92",
	Title:      "The addition formula on the sphere",
	Where:      "Appendix C.1.2, eq 92",
	Statement:  `$Q_k(⟨x,y⟩) = \frac{1}{B(d,k)} ∑_i Y_{ki}(x) Y_{ki}(y)$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d, k := c.Int("d", 3, 9), c.Int("k", 0, 6)
		points := generators.Design(c, "points", numerics.Sphere, 2, d)
		y := numerics.Sphere.FeatureMatrix(k, points)
		return numerics.Sphere.GegenbauerMatrix(points, k), numerics.Scaled(1/numerics.Sphere.Dim(d, k), numerics.Product(y, y.T()))
	}),
}

var eq93 = oracles.Claim{
	ID:         "m22/eq-93",
	Title:      "The Gegenbauer polynomial is the kernel of the projector",
	Where:      "Appendix C.1.2, eq 89 and eq 93",
	Statement:  `$∑_s ⟨f,Y_{ks}⟩ Y_{ks}(x) = B(d,k) E_y[Q_k(⟨x,y⟩) f(y)]$ for every $k$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/eq-92"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d, degree := c.Int("d", 3, 4), c.Int("degree", 0, 3)
		f, x := generators.Polynomial(c, "f", d, 0, degree), models.DrawSpherePoint(c, "x", d)
		tau := numerics.Sphere.Cubature(d, 2*degree+1)
		byBasis, byKernel := mat.NewVecDense(degree+2, nil), mat.NewVecDense(degree+2, nil)
		for k := range degree + 2 {
			byBasis.SetVec(k, floats.Dot(basisCoefficients(tau, numerics.Sphere.FeatureMatrix(k, tau.Points), f), numerics.Sphere.Features(k, x)))
			byKernel.SetVec(k, numerics.Sphere.Dim(d, k)*tau.Mean(func(y []float64) float64 {
				return c.Rounded(numerics.Sphere.Gegenbauer(d, k, models.PointCosine(x, y)) * f(y))
			}))
		}
		return byBasis, byKernel
	}).Costing(3 * smallSphereCost),
}

var eq94 = oracles.Claim{
	ID:    "m22/eq-94",
	Title: "A function of one coordinate is the sum of its Gegenbauer series",
	Where: "Appendix C.1.2, eq 94",
	Statement: `With $ξ_{d,k}(σ) = ∫ σ(x) Q_k(\sqrt{d} x) τ^1_d(dx)$, ` +
		`$σ(x) = ∑_k ξ_{d,k}(σ) B(d,k) Q_k(\sqrt{d} x)$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/eq-90"},
	Note:       `Checked pointwise on polynomials, where the series ends and the measure of convergence plays no part.`,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		d, degree := c.Int("d", 3, 60), c.Int("degree", 0, 6)
		radius := math.Sqrt(float64(d))
		sigma, x := c.Vector("sigma", degree+1), c.Real("x", -radius, radius)
		rule := numerics.CoordinateRule(d, 2*degree)
		for k := range degree + 1 {
			xi := rule.Mean(func(t float64) float64 {
				return c.Rounded(numerics.Horner(sigma, radius*t) * numerics.Sphere.Gegenbauer(d, k, t))
			})
			right += xi * numerics.Sphere.Dim(d, k) * numerics.Sphere.Gegenbauer(d, k, x/radius)
		}
		return numerics.Horner(sigma, x), right
	}),
}

var eq95 = oracles.Claim{
	ID:    "m22/eq-95",
	Title: "Eigenspaces of the kernel operator",
	Where: "Appendix C.1.2, eq 95 and the sentence after it",
	Statement: `For $H_d f(x) = E_y[h(⟨x,y⟩/d) f(y)]$, the space $V_k$ of homogeneous polynomials of degree $k$ ` +
		`is an eigenspace, with eigenvalue $ξ_{d,k}$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/eq-93", "m22/eq-94"},
	Note: `This reading follows the words. The corrected claim follows the symbol $V_k$, which denotes harmonics elsewhere. ` +
		`The input $h$ lists Taylor coefficients, and for $k = 2$ the input $f$ lists those of $x_1^2, x_1 x_2, x_2^2, x_1 x_3, …$.`,
	Remark: true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `A homogeneous polynomial of degree $k ≥ 2$ also has components of degree $k−2, k−4, …$ on the sphere, with other eigenvalues.`,
		Confirmation: `Closed form: for $h = 1$ and $f = x_1^2$, $H_d f = 1$, which is no multiple of $f$.`,
		Repair:       `Say "homogeneous harmonic polynomials".`,
		Consequence:  `None: the paper uses the harmonic spaces throughout.`,
	},
	Check: oracles.Identity(kernelEigenfunction(func(c *oracles.Case, d, k int) func([]float64) float64 {
		return generators.Polynomial(c, "f", d, k, k)
	})).Costing(smallSphereCost),
}

func drawHarmonicPolynomial(c *oracles.Case, d, k int) func([]float64) float64 {
	beta := c.Vector("f", int(numerics.Sphere.Dim(d, k)))
	return func(x []float64) float64 { return floats.Dot(beta, numerics.Sphere.Features(k, x)) }
}

// kernelEigenfunction compares H_d f with ξ_k·f at a point.
func kernelEigenfunction(draw func(c *oracles.Case, d, k int) func([]float64) float64) func(*oracles.Case) (left, right float64) {
	return func(c *oracles.Case) (left, right float64) {
		d, k, degree := c.Int("d", 3, 4), c.Int("k", 0, 3), c.Int("degree", 0, 5)
		h, f, x := generators.TaylorPolynomial(c, degree), draw(c, d, k), models.DrawSpherePoint(c, "x", d)
		image := numerics.Sphere.Cubature(d, k+degree+2).Mean(func(node []float64) float64 {
			// The nodes may be the very zeros of f, whose values there are then all rounding.
			y := make([]float64, d)
			for i := range y {
				y[i] = c.Rounded(node[i])
			}
			return c.Rounded(h.At(numerics.Sphere, d, models.PointCosine(x, y)) * f(y))
		})
		return image, sphereEigenvalue(h, d, k) * f(x)
	}
}

// sphereEigenvalue returns ξ_{d,k} from the Taylor coefficients of h, with no integration.
func sphereEigenvalue(h numerics.Kernel, d, k int) float64 {
	return numerics.AtDegree(h.Mu(numerics.Sphere, d), k) / numerics.Sphere.Dim(d, k)
}

var eq96 = oracles.Claim{
	ID:    "m22/eq-96",
	Title: "The eigenvalues of the kernel operator as integrals",
	Where: "Appendix C.1.2, eq 96",
	Statement: `$ξ_{d,k} = ∫ h(x/\sqrt{d}) Q_k(\sqrt{d} x) τ^1_{d−1}(dx)$, where $τ^1_d$ is the law of one coordinate ` +
		`on the sphere of radius $\sqrt{d}$ in $d$ dimensions.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/eq-94"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `By the definition above eq 94, $τ^1_{d−1}$ belongs to the sphere of one dimension less. The two laws differ from the fourth moment on.`,
		Confirmation: `Exact arithmetic (sympy): for $d = 3$, $h(t) = t^2$ and $k = 2$ the eigenvalue is $2/15$ and the integral is $1/12$.`,
		Repair:       `Write $τ^1_d$, here and in the sentence after eq 94.`,
		Consequence:  `None: Section 3.1 and Lemma 10 integrate over the right sphere.`,
	},
	Check: oracles.Integral(eigenvalueIntegral(1)),
}

// eigenvalueIntegral compares the integral of eq 96 under τ¹_{d−lost} with the eigenvalue.
func eigenvalueIntegral(lost int) func(*oracles.Case) (mean, formula float64) {
	return func(c *oracles.Case) (mean, formula float64) {
		d, k, degree := c.Int("d", 3, 30), c.Int("k", 0, 4), c.Int("degree", 0, 6)
		h, shrink := generators.TaylorPolynomial(c, degree), math.Sqrt(float64(d-lost)/float64(d))
		mean = numerics.CoordinateRule(d-lost, 2*k+degree).Mean(func(t float64) float64 {
			return c.Rounded(h.At(numerics.Sphere, d, shrink*t) * numerics.Sphere.Gegenbauer(d, k, shrink*t))
		})
		return mean, sphereEigenvalue(h, d, k)
	}
}
