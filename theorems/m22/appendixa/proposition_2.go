package appendixa

import (
	"math"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func proposition2Claims() []oracles.Claim {
	return []oracles.Claim{
		eq25, unitGegenbauerNorm, eq26, proposition2, proposition2Span, cAlphaForms,
		sinThetaCartesian, sinThetaCartesian.Corrected(
			`$\cos θ_k = x_{k+1}/r_{k+1}$ and $|\sin θ_k| = r_k/r_{k+1}$, where $r_k^2 = x_1^2 + … + x_k^2$.`,
			oracles.MatrixIdentity(anglesFromPoint(math.Abs))),
		sineProduct, eq28,
	}
}

var eq25 = oracles.Claim{
	ID:    "m22/eq-25",
	Title: "Spherical coordinates and the density of the uniform law",
	Where: "Appendix A.1, eq 25 and the measure after it",
	Statement: `The point of eq 25 has norm $1$, and in its angles the uniform law has the density ` +
		`$\frac{Γ(d/2)}{2π^{d/2}} ∏_{j=1}^{d−2} \sin(θ_{d−j})^{d−j−1}$.`,
	Note: `The area element comes from the Jacobian, and the total area from quadrature.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d := c.Int("d", 2, 6)
		theta := drawAngles(c, d)
		sines, area := 1.0, 2*math.Pi
		for j := 1; j <= d-2; j++ {
			sines *= intPower(theta.sin(d-j), d-j-1)
			area *= sinePowerIntegral(d - j - 1)
		}
		return mat.NewVecDense(3, []float64{floats.Norm(theta.point(), 2), theta.areaElement(), area / sphereArea(d)}),
			mat.NewVecDense(3, []float64{1, sines, 1})
	}),
}

var unitGegenbauerNorm = oracles.Claim{
	ID:    "m22/unit-gegenbauer-norm",
	Title: "The normalised Gegenbauer polynomials are orthonormal",
	Where: "Appendix A.1",
	Statement: `$\frac{Γ(d/2)}{\sqrt{π} Γ((d−1)/2)} ∫_0^π \tilde{Q}_k(\cos θ) \tilde{Q}_{k'}(\cos θ) \sin(θ)^{d−2} dθ = δ_{kk'}$, ` +
		`where $\tilde{Q}_k(t) = \sqrt{B(d,k)} Q_k(dt)$.`,
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
		d, top := c.Int("d", 2, 30), c.Int("top", 0, 5)
		return models.EntriesUpTo(top, func(j, k int) float64 {
			integral := polarIntegral(d-2, func(cos, _ float64) float64 {
				return models.ScaledGegenbauer(d, j, cos) * models.ScaledGegenbauer(d, k, cos)
			})
			return halfGamma(d) / (math.SqrtPi * halfGamma(d-1)) * integral
		}), numerics.Eye(top + 1)
	}).Costing(300 * time.Microsecond),
}

var eq26 = oracles.Claim{
	ID:         "m22/eq-26",
	Title:      "The number of indices is the dimension of the harmonics",
	Where:      "Appendix A.1, eq 26",
	Statement:  `$|A_{d,ℓ}| = 2 \binom{d+ℓ−2}{d−2} − \binom{d+ℓ−3}{d−3} = \frac{2ℓ+d−2}{d−2} \binom{d+ℓ−3}{ℓ}$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/eq-88"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d, ell := c.Int("d", 3, 8), c.Int("ell", 0, 6)
		count := float64(len(printedIndexSet(d, ell)))
		difference := 2*numerics.Binomial(d+ell-2, d-2) - numerics.Binomial(d+ell-3, d-3)
		return mat.NewVecDense(2, []float64{count, count}), mat.NewVecDense(2, []float64{difference, models.HarmonicDimensionFormula(d, ell)})
	}).Costing(100 * time.Microsecond),
}

var proposition2 = oracles.Claim{
	ID:    "m22/prop-2",
	Title: "An explicit orthonormal basis of spherical harmonics",
	Where: "Proposition 2, eq 27",
	Statement: `The products $Y_α = C_α^{1/2} g_α(θ_1) ∏_{j=1}^{d−2} \tilde{Q}^{(d_j)}_{α_j}(\cos θ_{d−j}) \sin(θ_{d−j})^{|α^{j+1}|}$, ` +
		`for $α ∈ A_{d,ℓ}$, are orthonormal, and there are $B(d,ℓ)$ of them.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/eq-25", "m22/unit-gegenbauer-norm", "m22/eq-26", "m22/eq-28"},
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
		d := c.Int("d", 3, 6)
		ell := c.Int("ell", 0, 24/(d*(d-2))+1)
		indices, tau := printedIndexSet(d, ell), numerics.Sphere.Cubature(d, 2*ell)
		y := models.Tabulated(tau, func(x []float64) []float64 { return angularFeatures(indices, x) })
		return tau.Moments(y, y), numerics.Eye(int(numerics.Sphere.Dim(d, ell)))
	}).Costing(time.Millisecond).Weighing(2),
}

var proposition2Span = oracles.Claim{
	ID:         "m22/prop-2/span",
	Title:      "The explicit basis spans the harmonics of degree ℓ",
	Where:      "Proposition 2, eq 27",
	Statement:  `The $Y_α$ span $V_{d,ℓ}$: $∑_α Y_α(x) Y_α(y)$ is its reproducing kernel $B(d,ℓ) Q_ℓ(d⟨x,y⟩)$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/eq-28", "m22/eq-26"},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		d, ell := c.Int("d", 3, 8), c.Int("ell", 0, 4)
		x, y, indices := models.DrawSpherePoint(c, "x", d), models.DrawSpherePoint(c, "y", d), printedIndexSet(d, ell)
		atY := angularFeatures(indices, y)
		for i, atX := range angularFeatures(indices, x) {
			left += c.Rounded(atX * atY[i])
		}
		return left, numerics.Sphere.Dim(d, ell) * numerics.Sphere.Gegenbauer(d, ell, models.PointCosine(x, y))
	}).Costing(100 * time.Microsecond),
}

var cAlphaForms = oracles.Claim{
	ID:    "m22/c-alpha-forms",
	Title: "The normalising constant telescopes",
	Where: "Proposition 2",
	Statement: `$\frac{2π^{d/2}}{π Γ(d/2)} ∏_{j=1}^{d−2} \frac{Γ(d_j/2)}{\sqrt{π} Γ((d_j−1)/2)} = ` +
		`\frac{2Γ(d_1/2)}{Γ(d/2) Γ((d_{d−2}−1)/2)} ∏_{2≤j≤d−2, α_j>0} \frac{Γ(d_j/2)}{Γ((d_{j−1}−1)/2)}$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		d := c.Int("d", 3, 20)
		alpha := drawIndex(c, "alpha", d, c.Int("ell", 0, 8))
		right = 2 * halfGamma(alpha.Dimension(1)) / (halfGamma(d) * halfGamma(alpha.Dimension(d-2)-1))
		for j := 2; j <= d-2; j++ {
			if alpha.At(j) > 0 {
				right *= halfGamma(alpha.Dimension(j)) / halfGamma(alpha.Dimension(j-1)-1)
			}
		}
		return cAlpha(alpha), right
	}),
}

var sinThetaCartesian = oracles.Claim{
	ID:         "m22/sin-theta-cartesian",
	Title:      "The angles in Cartesian coordinates",
	Where:      "Proposition 2, proof",
	Statement:  `$\cos θ_k = x_{k+1}/r_{k+1}$ and $\sin θ_k = r_k/r_{k+1}$, where $r_k^2 = x_1^2 + … + x_k^2$.`,
	Hypotheses: []string{`$1 ≤ k ≤ d−1$`, `$r_{k+1} > 0$`},
	Uses:       []string{"m22/eq-25"},
	Note:       `The source gives no range for $k$, and the formula fails only at $k = 1$, where the proof does not use it. Each side lists the cosine, then the sine.`,
	Remark:     true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `$θ_1$ runs up to $2π$, so its sine can be negative, which a square root is not.`,
		Confirmation: `Closed form: for $d = 3$, $θ_1 = 3π/2$ and $θ_2 = π/2$ the point is $(−1,0,0)$; the sine is $−1$ and the formula gives $1$.`,
		Repair:       `Write $|\sin θ_k|$, or state the formula for the sine for $k ≥ 2$.`,
		Consequence:  `None: the proof uses it only for $k ≥ 2$.`,
	},
	Check: oracles.MatrixIdentity(anglesFromPoint(func(sin float64) float64 { return sin })),
}

func anglesFromPoint(ofSine func(float64) float64) func(*oracles.Case) (left, right mat.Matrix) {
	return func(c *oracles.Case) (left, right mat.Matrix) {
		d := c.Int("d", 3, 8)
		k, theta := c.Int("k", 1, d-1), drawRegularAngles(c, d)
		x := theta.point()
		radius := floats.Norm(x[:k+1], 2)
		return mat.NewVecDense(2, []float64{theta.cos(k), ofSine(theta.sin(k))}),
			mat.NewVecDense(2, []float64{x[k] / radius, floats.Norm(x[:k], 2) / radius})
	}
}

var sineProduct = oracles.Claim{
	ID:    "m22/sine-product",
	Title: "The powers of the sines in Cartesian coordinates",
	Where: "Proposition 2, proof",
	Statement: `On the unit sphere, $∏_{j=1}^{d−2} \sin(θ_{d−j})^{|α^{j+1}|} = ` +
		`(x_1^2+x_2^2)^{α_{d−1}/2} ∏_{j=1}^{d−2} (x_1^2+…+x_{d−j+1}^2)^{α_j/2}$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/sin-theta-cartesian"},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		d := c.Int("d", 3, 9)
		alpha, theta := drawIndex(c, "alpha", d, c.Int("ell", 0, 6)), drawAngles(c, d)
		x := theta.point()
		left, right = 1, intPower(math.Hypot(x[0], x[1]), alpha.At(d-1))
		for j := 1; j <= d-2; j++ {
			left *= intPower(theta.sin(d-j), alpha.Tail(j+1))
			right *= intPower(floats.Norm(x[:d-j+1], 2), alpha.At(j))
		}
		return left, right
	}),
}

var eq28 = oracles.Claim{
	ID:    "m22/eq-28",
	Title: "The harmonics in Cartesian coordinates are homogeneous",
	Where: "Proposition 2, proof, eq 28",
	Statement: `With $r_k^2 = x_1^2 + … + x_k^2$, $C_α^{1/2} h_α(x_1,x_2) ∏_{j=1}^{d−2} r_{d−j+1}^{α_j} \tilde{Q}^{(d_j)}_{α_j}(x_{d−j+1}/r_{d−j+1})$ ` +
		`equals $r_d^ℓ$ times eq 27 at the direction of $x$.`,
	Hypotheses: models.ThreeDimensionsOrMore,
	Uses:       []string{"m22/sine-product", "m22/sin-theta-cartesian"},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		d, ell := c.Int("d", 3, 9), c.Int("ell", 0, 6)
		alpha, theta, radius := drawIndex(c, "alpha", d, ell), drawRegularAngles(c, d), c.LogReal("radius", 0.1, 10)
		x := theta.point()
		floats.Scale(radius, x)
		return cartesianHarmonic(alpha, x), intPower(radius, ell) * angularHarmonic(alpha, theta)
	}),
}
