package maintext

import (
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

const (
	genericKernel       = `$h$ is fixed and smooth, with $h^{(k)}(0) > 0$ for $k < ℓ$.`
	printedAssumption1c = `Assumption 1(c): on the hypercube, $\min_{k≤ℓ} μ_{d,k} = O(d^{−ℓ−δ})$ for some $δ > 0$.`
)

// coefficientLadder is for quantities made of a kernel's Gegenbauer coefficients.
var coefficientLadder = oracles.Ladder{Size: "d", From: 16, Cost: func(int) time.Duration { return 100 * time.Microsecond }}

// muTendsTo compares the limit of μ_{d,k} with a formula in h⁽ᵏ⁾(0).
func muTendsTo(limit func(derivative float64, k int) float64) func(*oracles.Case) oracles.Sequence {
	return func(c *oracles.Case) oracles.Sequence {
		domain, k := generators.Domain(c), c.Int("k", 0, 6)
		h := generators.FixedKernel(c, k)
		return oracles.Sequence{
			Ladder: coefficientLadder,
			Exact:  func(d int) float64 { return h.Mu(domain, d)[k] },
			Limit:  limit(numerics.Factorial(k)*h.MuLimit()[k], k),
		}
	}
}

var muLimit = oracles.Claim{
	ID:         "m22/mu-limit",
	Title:      "The Gegenbauer coefficients tend to the derivatives of the kernel",
	Where:      "Section 3.2, after Assumption 1",
	Statement:  `$μ_{d,k} → h^{(k)}(0)$.`,
	Hypotheses: []string{`$h$ is fixed and smooth.`},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `A factor $1/k!$ is missing: $Q_k(d t)$ tends to $t^k$, so $μ_{d,k}$ tends to the Taylor coefficient.`,
		Confirmation: `Closed form: on the hypercube $h = \exp$ has $μ_{d,2} = \binom{d}{2} \cosh^{d−2}(1/d) \sinh^2(1/d) → 1/2$, while $h″(0) = 1$.`,
		Repair:       `Write $h^{(k)}(0)/k!$.`,
		Consequence:  `The theorems need only a positive limit. A reader who computes $ζ$ from the printed value gets a wrong risk for $ℓ ≥ 2$.`,
	},
	Quantity: `$μ_{d,k}$`,
	Check:    oracles.Limit(muTendsTo(func(derivative float64, _ int) float64 { return derivative })),
}

var muLimitCorrected = muLimit.Corrected(`$μ_{d,k} → h^{(k)}(0)/k!$.`,
	oracles.Limit(muTendsTo(func(derivative float64, k int) float64 { return derivative / numerics.Factorial(k) })))

// leastLowEigenvalue is min_{k<ℓ} ξ_{d,k}.
func leastLowEigenvalue(h numerics.Kernel, domain numerics.Domain, d, ell int) float64 {
	return slices.Min(domain.Xi(d, h.Mu(domain, d)[:ell]))
}

var genericAssumption1a = oracles.Claim{
	ID:         "m22/assumption-1a-generic",
	Title:      "A smooth universal kernel meets Assumption 1(a)",
	Where:      "Section 3.2, after Assumption 1",
	Statement:  `$\min_{k<ℓ} ξ_{d,k} = Ω(d^{−ℓ+δ})$, with $δ = 1$.`,
	Hypotheses: []string{genericKernel},
	Note:       `"Universal" is read as the sentence uses it: positive derivatives at 0. For the usual meaning see m22/assumption-1a-generic/dense.`,
	Uses:       []string{"m22/mu-limit/corrected", "m22/dimension-order"},
	Quantity:   `$\min_{k<ℓ} ξ_{d,k}$`,
	Check:      oracles.Rate(lowEigenvaluesOfAFixedKernel),
}

func lowEigenvaluesOfAFixedKernel(c *oracles.Case) oracles.Growth {
	domain, ell := generators.Domain(c), c.Int("ell", 1, 5)
	h := generators.FixedKernel(c, ell)
	return oracles.Growth{
		Ladder: coefficientLadder,
		Exact:  func(d int) float64 { return leastLowEigenvalue(h, domain, d, ell) },
		Order:  oracles.Omega, Exponent: float64(1 - ell),
	}
}

var denseAssumption1a = oracles.Claim{
	ID:         "m22/assumption-1a-generic/dense",
	Title:      "A smooth kernel with a dense RKHS meets Assumption 1(a)",
	Where:      genericAssumption1a.Where,
	Statement:  `$\min_{k<ℓ} ξ_{d,k} = Ω(d^{−ℓ+δ})$ for some $δ > 0$, so that $d^{−ℓ}/\min_{k<ℓ} ξ_{d,k} → 0$.`,
	Hypotheses: []string{`$h$ is fixed and smooth, and $ξ_{d,k} > 0$ on every degree of every dimension.`},
	Note:       `"Universal" is read in its usual meaning, where the sentence means positive derivatives at 0 (m22/assumption-1a-generic). The kernels are $\exp$ without its Taylor term of degree $j$.`,
	Remark:     true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `A universal kernel may have $h^{(k)}(0) = 0$. The higher Taylor terms then keep $μ_{d,k}$ positive, but only of order $1/d$.`,
		Confirmation: `Closed form: on the hypercube $h(t) = e^t − 1$ has every $ξ_{d,k} > 0$, and $ξ_{d,0} = \cosh^d(1/d) − 1$ is about $1/(2d)$, which fails at $ℓ = 1$.`,
		Repair:       `Ask for $h^{(k)}(0) > 0$ in place of universality.`,
		Consequence:  `None: the theorems assume 1(a) itself.`,
	},
	Quantity: `$d^{−ℓ}/\min_{k<ℓ} ξ_{d,k}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		domain, ell := generators.Domain(c), c.Int("ell", 1, 3)
		taylor := numerics.ExponentialKernel(1).MuLimit()
		taylor[c.Int("j", 0, ell)] = 0
		h := numerics.TaylorKernel(taylor...)
		return oracles.Sequence{
			Ladder: coefficientLadder,
			Exact: func(d int) float64 {
				return math.Pow(float64(d), -float64(ell)) / leastLowEigenvalue(h, domain, d, ell)
			},
		}
	}),
}

var denseAssumption1aCorrected = denseAssumption1a.Corrected(genericAssumption1a.Statement, oracles.Rate(lowEigenvaluesOfAFixedKernel)).Plotting(genericAssumption1a.Quantity).Assuming(genericKernel)

// leastCoefficient is min_{k≤ℓ} μ_{d,k} on the hypercube.
func leastCoefficient(h numerics.Kernel, d, ell int) float64 {
	return slices.Min(h.Mu(numerics.Hypercube, d)[:ell+1])
}

var smoothAssumption1c = oracles.Claim{
	ID:         "m22/assumption-1c",
	Title:      "A smooth kernel meets Assumption 1(c)",
	Where:      "Section 3.2, Assumption 1(c) and after it",
	Statement:  `On the hypercube, $\min_{k≤ℓ} μ_{d,k} = O(d^{−ℓ−δ})$ for some $δ > 0$; it is checked with $δ = 0$.`,
	Hypotheses: []string{`$h$ is fixed and $ℓ+1$ times differentiable.`},
	Erratum: &oracles.Erratum{
		Grade: oracles.Gap,
		Cause: `Assumption 1(c) bounds the wrong end of the spectrum, and contradicts (a) and (b)`,
		Reason: `The condition is about the wrong end of the spectrum, and no kernel can meet it together with (a) and (b): ` +
			`those give $μ_{d,k} ≥ ξ_{d,k} = Ω(d^{−ℓ+δ})$ for $k < ℓ$, and $μ_{d,ℓ} → μ_ℓ > 0$.`,
		Confirmation: `Closed form: $h = \exp$ has $μ_{d,k} = \binom{d}{k} \cosh^{d−k}(1/d) \sinh^k(1/d) → 1/k!$.`,
		Repair:       `Bound the top eigenvalues, as Corollary 1 does and Remark 3.1 suggests: $\max_{k≤ℓ} ξ_{d,d−k} = O(d^{−ℓ−δ})$.`,
		Consequence:  `As printed, Theorems 1 and 3 say nothing on the hypercube. Under the repaired condition the checks of both hold there.`,
	},
	Quantity: `$\min_{k≤ℓ} μ_{d,k}$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		ell := c.Int("ell", 1, 4)
		h := generators.FixedKernel(c, ell)
		return oracles.Growth{
			Ladder: coefficientLadder,
			Exact:  func(d int) float64 { return leastCoefficient(h, d, ell) },
			Order:  oracles.BigO, Exponent: -float64(ell),
		}
	}),
}

// topEigenvalues follows max_{k≤ℓ} |ξ_{d,d−k}| in even dimensions. An analytic h has exponentially small ones.
func topEigenvalues(ell int, h func(d int, t float64) float64, order oracles.Relation, exponent float64) oracles.Growth {
	return oracles.Growth{
		Ladder: oracles.Ladder{Size: "half_d", From: 16, To: 256, Cost: func(half int) time.Duration { return time.Duration(half) * 4 * time.Microsecond }},
		Exact: func(half int) (largest float64) {
			d := 2 * half
			rule := numerics.Hypercube.CosineRule(d, d)
			for k := range ell + 1 {
				xi := rule.Mean(func(t float64) float64 {
					parity := math.Cos(math.Pi * math.Round(float64(half)*(1-t)))
					return h(d, t) * parity * numerics.Hypercube.Gegenbauer(d, k, t)
				})
				largest = max(largest, math.Abs(xi))
			}
			return largest
		},
		Order: order, Exponent: exponent,
	}
}

// drawKink draws h(t) = max(t,0)^p, with p just above ℓ+1.
func drawKink(c *oracles.Case, ell int) (h func(d int, t float64) float64, p float64) {
	p = c.Real("p", float64(ell)+1.1, float64(ell)+1.9)
	return func(_ int, t float64) float64 { return math.Pow(max(t, 0), p) }, p
}

// topEigenvaluesOfSmooth takes a kernel with a kink, or in each dimension the hardest function whose derivative of order
// ℓ+1 is bounded by 1: the wave that follows the full parity.
func topEigenvaluesOfSmooth(families ...string) func(*oracles.Case) oracles.Growth {
	return func(c *oracles.Case) oracles.Growth {
		ell := c.Int("ell", 1, 3)
		derivatives := float64(ell + 1)
		h := func(d int, t float64) float64 {
			frequency := math.Pi * float64(d) / 2
			return math.Cos(frequency*t) / math.Pow(frequency, derivatives)
		}
		if c.EachChoice("h", families...) == "kink" {
			h, _ = drawKink(c, ell)
		}
		return topEigenvalues(ell, h, oracles.BigO, -derivatives)
	}
}

var smoothAssumption1cCorrected = smoothAssumption1c.Corrected(
	`On the hypercube, $\max_{k≤ℓ} |ξ_{d,d−k}| = O(d^{−ℓ−1})$, uniformly over the $h$ whose derivative of order $ℓ+1$ is bounded by a constant.`,
	oracles.Rate(topEigenvaluesOfSmooth("kink", "wave"))).Plotting(topEigenvalueOrder.Quantity).Assuming(`$h$ is $ℓ+1$ times continuously differentiable.`)

var smoothAssumption1cAttained = tight.Attained(smoothAssumption1cCorrected,
	`For $h(t) = \cos(ωt)/ω^{ℓ+1}$ with $ω = πd/2$, $\max_{k≤ℓ} |ξ_{d,d−k}| = Ω(d^{−ℓ−1})$.`,
	oracles.Rate(tight.FromBelow(topEigenvaluesOfSmooth("wave"))))

var topEigenvalueOrder = oracles.Claim{
	ID:        "m22/assumption-1c/order",
	Title:     "The top eigenvalues of a kernel with a kink",
	Where:     smoothAssumption1c.Where,
	Statement: `On the hypercube in even dimensions, $h(t) = \max(t,0)^p$ has $\max_{k≤ℓ} |ξ_{d,d−k}| = Θ(d^{−p−1/2})$, for $ℓ + 1 < p < ℓ + 2$.`,
	Added:     true,
	Note:      `The repaired Assumption 1(c) has at least half a power of $d$ to spare on these kernels; this is the order that is measured.`,
	Quantity:  `$\max_{k≤ℓ} |ξ_{d,d−k}|$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		ell := c.Int("ell", 1, 3)
		h, p := drawKink(c, ell)
		return topEigenvalues(ell, h, oracles.Theta, -p-0.5)
	}),
}

var vacuousOnHypercube = oracles.Claim{
	ID:         "m22/assumption-1c/never-met",
	Title:      "Theorem 3 on the hypercube, under Assumption 1 as printed",
	Where:      "Assumption 1(c); Theorem 3",
	Statement:  `The limit of m22/thm-3/test, for kernels that meet Assumption 1(a), (b) and the printed (c).`,
	Hypotheses: []string{models.LevelRatio, models.Assumption1a, models.Assumption1b, printedAssumption1c, models.Assumptions2And3, models.RidgeAndNoise},
	Expect:     oracles.Inconclusive,
	Note:       `No kernel meets the three parts at once (see m22/assumption-1c), so every case is discarded. Part (c) is tested generously, as $\min_{k≤ℓ} μ_{d,k} ≤ 1000 d^{−ℓ}$ at $d = 10^{12}$.`,
	Quantity:   `the test error $R_{\mathrm{test}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		const d = 1e12
		s := models.Regime{Domain: numerics.Hypercube, Ell: c.Each("ell", 1, 2, 3), Psi: c.LogReal("psi", 0.25, 3)}.With(c, generators.Kernel)
		c.Assume(printedAssumption1c, leastCoefficient(s.Kernel, d, s.Ell) <= 1000*math.Pow(d, -float64(s.Ell)))
		return s.TestError(s.RiskLadder(), TestErrorLimit(s))
	}),
}
