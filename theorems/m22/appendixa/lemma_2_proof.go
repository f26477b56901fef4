package appendixa

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const droppedHalf = `A product of Gamma ratios has $d−j$ for $(d−j)/2$`

func lemma2FactorClaims() []oracles.Claim {
	return []oracles.Claim{
		eq40, eq40.Corrected(`$E[(1−z_1^2)^{2m}] = ∏_{0≤k<2m} \frac{d−j+2k}{d−j+2k+1}$.`, oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
			p := drawPolarSetting(c)
			return p.sineMoment(), halfStepProduct(p.n, 2*p.m, 2)
		})),
		eq41, eq41.Corrected(`$E[\tilde{Q}_{α_j}^{(d_j)}(z_1)^2 (1−z_1^2)^m] = ∏_{0≤k<m} \frac{d−j+2k}{d−j+2k+1}$.`, oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
			p := drawPolarSetting(c)
			return p.squaredNorm(c.Int("alpha_j", 1, 6)), halfStepProduct(p.n, p.m, 2)
		})),
		eq40And41Gamma, eq40And41LowerBound, eq42,
	}
}

// A polarSetting is one factor of eq 27: z is uniform on the sphere S^n, n = d−j, and m = |α^{j+1}|.
type polarSetting struct{ n, m int }

var polarHypotheses = []string{`$z$ is uniform on $S^{d−j}$, with $j ≤ d−2$`, `$m = |α^{j+1}| ≤ ℓ$`}

func drawPolarSetting(c *oracles.Case) polarSetting {
	return polarSetting{n: c.Int("d-j", 2, 20), m: c.Int("m", 0, 5)}
}

// sineMoment is the expectation of eq 40.
func (p polarSetting) sineMoment() float64 {
	return numerics.CoordinateRule(p.n+1, 4*p.m).Mean(func(t float64) float64 { return intPower(1-t*t, 2*p.m) })
}

// squaredNorm is the expectation of eq 41.
func (p polarSetting) squaredNorm(degree int) float64 {
	return numerics.CoordinateRule(p.n+1, 2*degree+2*p.m).Mean(func(t float64) float64 {
		return intPower(qTilde(2*p.m+p.n+1, degree, t), 2) * intPower(1-t*t, p.m)
	})
}

// halfStepProduct returns the product over 0 ≤ k < count of (n + k·step)/(n + (k + 1/2)·step).
func halfStepProduct(n, count int, step float64) float64 {
	product := 1.0
	for k := range count {
		product *= (float64(n) + float64(k)*step) / (float64(n) + (float64(k)+0.5)*step)
	}
	return product
}

var eq40 = oracles.Claim{
	ID:         "m22/eq-40",
	Title:      "The moments of the sine as a product",
	Where:      "Lemma 2, proof, eq 40",
	Statement:  `$E[(1−z_1^2)^{2m}] = ∏_{0≤k<2m} \frac{d−j+k}{d−j+k+1/2}$.`,
	Hypotheses: polarHypotheses,
	Uses:       []string{"m22/eq-40-41-gamma"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Cause:        droppedHalf,
		Reason:       `The Gamma functions on the line above are taken at $(d−j)/2$, and the product drops that half.`,
		Confirmation: `Exact arithmetic (sympy): for $d−j = 2$ and $m = 1$ the mean is $8/15$ and the product is $24/35$.`,
		Repair:       `Write $(d−j)/2$ for $d−j$ in the product.`,
		Consequence:  `None: the lower bound $(2/3)^{2ℓ}$ holds for the right product too.`,
	},
	Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
		p := drawPolarSetting(c)
		return p.sineMoment(), halfStepProduct(p.n, 2*p.m, 1)
	}),
}

var eq41 = oracles.Claim{
	ID:         "m22/eq-41",
	Title:      "The norm of a polar factor as a product",
	Where:      "Lemma 2, proof, eq 41",
	Statement:  `$E[\tilde{Q}_{α_j}^{(d_j)}(z_1)^2 (1−z_1^2)^m] = ∏_{0≤k<2m} \frac{d−j+k}{d−j+k+1/2}$.`,
	Hypotheses: polarHypotheses,
	Uses:       []string{"m22/eq-40-41-gamma"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Cause:        droppedHalf,
		Reason:       `The product drops the half in $(d−j)/2$, as in eq 40, and has $2m$ factors where the Gamma functions give $m$.`,
		Confirmation: `Exact arithmetic (sympy): for $d−j = 2$, $m = 1$ and $α_j = 1$ the mean is $2/3$ and the product is $24/35$.`,
		Repair:       `Write $(d−j)/2$ for $d−j$, and stop the product at $k = m−1$.`,
		Consequence:  `None: the lower bound $(2/3)^{2ℓ}$ holds for the right product too.`,
	},
	Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
		p := drawPolarSetting(c)
		return p.squaredNorm(c.Int("alpha_j", 1, 6)), halfStepProduct(p.n, 2*p.m, 1)
	}),
}

var eq40And41Gamma = oracles.Claim{
	ID:    "m22/eq-40-41-gamma",
	Title: "The two expectations as ratios of Gamma functions",
	Where: "Lemma 2, proof, eqs 40-41",
	Statement: `The expectations of eqs 40 and 41 are $\frac{Γ((d−j+1)/2)}{Γ((d−j)/2)} \frac{Γ((s+d−j)/2)}{Γ((s+d−j+1)/2)}$, ` +
		`with $s = 4m$ and $s = 2m$.`,
	Hypotheses: polarHypotheses,
	Uses:       []string{"m22/unit-gegenbauer-norm"},
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
		p := drawPolarSetting(c)
		ratio := func(s int) float64 { return halfGamma(p.n+1) / halfGamma(p.n) * halfGamma(s+p.n) / halfGamma(s+p.n+1) }
		return mat.NewVecDense(2, []float64{p.sineMoment(), p.squaredNorm(c.Int("alpha_j", 1, 6))}),
			mat.NewVecDense(2, []float64{ratio(4 * p.m), ratio(2 * p.m)})
	}),
}

var eq40And41LowerBound = oracles.Claim{
	ID:         "m22/eq-40-41-lower-bound",
	Title:      "The denominators of R_j stay away from zero",
	Where:      "Lemma 2, proof, eqs 40-41",
	Statement:  `The expectations of eqs 40 and 41 are both at least $(2/3)^{2ℓ}$.`,
	Hypotheses: polarHypotheses,
	Uses:       []string{"m22/eq-40", "m22/eq-41"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		p := drawPolarSetting(c)
		return intPower(2.0/3, 2*c.Int("ell", p.m, 6)), min(p.sineMoment(), p.squaredNorm(c.Int("alpha_j", 1, 6)))
	}),
}

var eq42 = oracles.Claim{
	ID:         "m22/eq-42",
	Title:      "The numerator of R_j is of order 1/(d−j+1)",
	Where:      "Lemma 2, proof, eq 42",
	Statement:  `$|E[\tilde{Q}_{α_j}^{(d_j)}(z_1) (1−z_1^2)^{(|α^{j+1}|+m)/2}]| ≤ C_ℓ/(d−j+1)$ for $z$ uniform on $S^{d−j}$.`,
	Hypotheses: []string{`$α ∈ A_{d,ℓ}$ and $α_j > 0$`, `$m = |β^{j+1}| + |γ^{j+1}| + |δ^{j+1}| ≤ 3ℓ$`},
	Uses:       []string{"m22/lemma-1/eq-33"},
	Quantity:   "the left side, at its largest",
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		ell := c.Each("ell", 2, 3, 4, 5)
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "d-j+1", From: 3, To: largestDampedDimension}, Order: oracles.BigO, Exponent: -1,
			Exact: func(p int) (largest float64) {
				for degree := 1; degree <= ell; degree++ {
					for tail := range ell - degree + 1 {
						for m := range 3*ell + 1 {
							mean := dampedRule(p, tail+m, degree).Mean(func(t float64) float64 { return qTilde(p+2*tail, degree, t) })
							largest = max(largest, math.Abs(mean))
						}
					}
				}
				return largest
			},
		}
	}),
}
