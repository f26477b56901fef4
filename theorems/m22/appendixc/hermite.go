package appendixc

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func hermiteClaims() []oracles.Claim {
	return []oracles.Claim{
		eq97, eq98,
		tauTildeLimit, tauTildeLimit.Corrected(`The law $τ^1_d$ of $x_1$ tends weakly to the standard Gaussian.`, oracles.Limit(coordinateDistribution(0))),
		eq99, eq100,
	}
}

var eq97 = oracles.Claim{
	ID:        "m22/eq-97",
	Title:     "Hermite polynomials are orthogonal, with squared norm k!",
	Where:     "Appendix C.1.3, eq 97",
	Statement: `$E[\mathrm{He}_j(G) \mathrm{He}_k(G)] = k! δ_{jk}$ for a standard Gaussian $G$.`,
	Note:      `Both sides are divided by $\sqrt{j! k!}$, so that every degree is seen at the same resolution.`,
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
		top := c.Int("top", 0, 12)
		rule := numerics.GaussianRule(2 * top)
		return models.EntriesUpTo(top, func(j, k int) float64 {
			product := rule.Mean(func(g float64) float64 { return numerics.Hermite(j, g) * numerics.Hermite(k, g) })
			return product / math.Sqrt(numerics.Factorial(j)*numerics.Factorial(k))
		}), numerics.Eye(top + 1)
	}).Weighing(0.25),
}

var eq98 = oracles.Claim{
	ID:        "m22/eq-98",
	Title:     "A function is the sum of its Hermite series",
	Where:     "Appendix C.1.3, eq 98",
	Statement: `$g(x) = ∑_k μ_k(g) \mathrm{He}_k(x)/k!$, where $μ_k(g) = E[g(G) \mathrm{He}_k(G)]$.`,
	Uses:      []string{"m22/eq-97"},
	Note:      `Checked pointwise on polynomials, which are dense in Gaussian $L^2$.`,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		degree := c.Int("degree", 0, 8)
		g, x, rule := c.Vector("g", degree+1), c.Real("x", -4, 4), numerics.GaussianRule(2*degree)
		for k := range degree + 1 {
			mu := rule.Mean(func(t float64) float64 { return c.Rounded(numerics.Horner(g, t) * numerics.Hermite(k, t)) })
			right += mu * numerics.Hermite(k, x) / numerics.Factorial(k)
		}
		return numerics.Horner(g, x), right
	}),
}

var tauTildeLimit = oracles.Claim{
	ID:        "m22/tau-tilde-limit",
	Title:     "One coordinate on the sphere becomes Gaussian",
	Where:     "Appendix C.1.3, before eq 99",
	Statement: `The law $\tilde{τ}^1_d$ of $\sqrt{d} x_1$, for $x$ uniform on the sphere of radius $\sqrt{d}$, tends weakly to the standard Gaussian.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `$\sqrt{d} x_1$ has variance $d$, so its mass escapes and its distribution function tends to $1/2$ everywhere.`,
		Confirmation: `Closed form: the density of $x_1$ is at most $1/\sqrt{2π}$ for $d ≥ 3$, so $P(\sqrt{d} x_1 ≤ 1) ≤ 1/2 + 1/\sqrt{2πd}$, against $Φ(1) = 0.841$.`,
		Repair:       `Write $τ^1_d$, the law of $x_1$.`,
		Consequence:  `None: eqs 99 and 100 carry the right scaling, and hold.`,
	},
	Quantity: `the distribution function at $x$`,
	Check:    oracles.Limit(coordinateDistribution(0.5)),
}

// coordinateDistribution is the distribution function of d^power·x_1 at a point, which is claimed to tend to Φ.
func coordinateDistribution(power float64) func(*oracles.Case) oracles.Sequence {
	return func(c *oracles.Case) oracles.Sequence {
		x := c.Real("x", -2.5, 2.5)
		return oracles.Sequence{
			Ladder: oracles.Ladder{Size: "d", From: 16, To: 100_000},
			Exact: func(d int) float64 {
				t := x / math.Pow(float64(d), power+0.5)
				return (1 + math.Copysign(mathext.RegIncBeta(0.5, float64(d-1)/2, t*t), t)) / 2
			},
			Limit: distuv.UnitNormal.CDF(x),
		}
	}
}

var eq99 = oracles.Claim{
	ID:        "m22/eq-99",
	Title:     "Gegenbauer polynomials of the sphere tend to Hermite polynomials",
	Where:     "Appendix C.1.3, eq 99",
	Statement: `For fixed $k$, the coefficients of $\sqrt{B(d,k)} Q_k(\sqrt{d} x)$ tend to those of $\mathrm{He}_k(x)/\sqrt{k!}$.`,
	Uses:      []string{"m22/tau-tilde-limit", "m22/eq-90", "m22/eq-97"},
	Quantity:  "the coefficient",
	Check:     oracles.Limits(hermiteLimit(numerics.Sphere)),
}

// hermiteLimit follows each coefficient of √B·Q_k(√d·x), the leading one first.
func hermiteLimit(domain numerics.Domain) func(*oracles.Case) oracles.Sequences {
	return func(c *oracles.Case) oracles.Sequences {
		k := c.Each("k", 0, 1, 2, 3, 4, 5, 6, 7)
		hermite, parts := numerics.HermiteCoefficients(k), make([]oracles.Part, k+1)
		for power, coefficient := range hermite {
			parts[k-power] = oracles.Part{Name: fmt.Sprintf("x^%d", power), Limit: coefficient / math.Sqrt(numerics.Factorial(k))}
		}
		return oracles.Sequences{Ladder: oracles.Ladder{Size: "d", From: 32}, Parts: parts, Exact: func(d int) []float64 {
			coefficients := make([]float64, k+1)
			for power, coefficient := range domain.GegenbauerMonomials(d, k) {
				coefficients[k-power] = coefficient * math.Sqrt(domain.Dim(d, k)/math.Pow(float64(d), float64(power)))
			}
			return coefficients
		}}
	}
}

var eq100 = oracles.Claim{
	ID:        "m22/eq-100",
	Title:     "Gegenbauer coefficients tend to Hermite coefficients",
	Where:     "Appendix C.1.3, eq 100",
	Statement: `For fixed $k$, $ξ_{d,k}(σ) \sqrt{B(d,k) k!} → μ_k(σ) = E[σ(G) \mathrm{He}_k(G)]$.`,
	Uses:      []string{"m22/eq-99", "m22/eq-94", "m22/eq-98"},
	Note:      `Checked on $σ(x) = e^{ax} + \cos(bx)$, whose Hermite coefficients have a closed form.`,
	Quantity:  `$ξ_{d,k}(σ) \sqrt{B(d,k) k!}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		k, a, b := c.Int("k", 0, 5), c.Real("a", 0.5, 2), c.Real("b", 0, 2)
		order := float64(k)
		return oracles.Sequence{
			Ladder: oracles.Ladder{Size: "d", From: 64},
			Exact: func(d int) float64 {
				return math.Sqrt(numerics.Factorial(k)) * numerics.CoordinateRule(d, 63).Mean(func(t float64) float64 {
					x := math.Sqrt(float64(d)) * t
					return (math.Exp(a*x) + math.Cos(b*x)) * models.ScaledGegenbauer(d, k, t)
				})
			},
			Limit: math.Pow(a, order)*math.Exp(a*a/2) + math.Pow(b, order)*math.Exp(-b*b/2)*math.Cos(order*math.Pi/2),
		}
	}),
}
