package appendixb

import (
	"math"

	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// drawResolvent draws ψ and ζ < 0, and integrates (x − ζ)^−power against the law.
func drawResolvent(c *oracles.Case) (psi, zeta float64, integral func(power float64) float64) {
	law, zeta := models.DrawLaw(c), -c.LogReal("minus_zeta", 1e-4, 1e3)
	return law.Psi, zeta, func(power float64) float64 {
		return law.Mean(func(x float64) float64 { return math.Pow(x-zeta, -power) })
	}
}

var stieltjesHypotheses = []string{`$ψ > 0$ and $ζ < 0$.`, `$r(ζ) = ∫ (x − ζ)^{−1} ν_ψ(dx)$, computed by quadrature.`}

var stieltjesQuadratic = oracles.Claim{
	ID:         "m22/mp-quadratic",
	Title:      "The Stieltjes transform solves a quadratic",
	Where:      "Appendix B.2.1",
	Statement:  `$ζ ψ r^2 + (ζ + ψ − 1) r + 1 = 0$. The roots have the negative product $1/(ζψ)$, so $r$ is the only positive one.`,
	Hypotheses: stieltjesHypotheses,
	Uses:       []string{"m22/eq-14"},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		psi, zeta, integral := drawResolvent(c)
		r := c.Rounded(integral(1))
		return zeta*psi*r*r + (zeta+psi-1)*r, -1
	}),
}

var stieltjesClosedForm = oracles.Claim{
	ID:         "m22/eq-60",
	Title:      "The Stieltjes transform in closed form",
	Where:      "Appendix B.2.1, eq 60",
	Statement:  `$r(ζ) = \frac{−\sqrt{(ζ − ψ − 1)^2 − 4ψ} + 1 − ζ − ψ}{2ζψ}$.`,
	Hypotheses: stieltjesHypotheses,
	Uses:       []string{"m22/mp-quadratic"},
	Check: oracles.Identity(func(c *oracles.Case) (r, formula float64) {
		psi, zeta, integral := drawResolvent(c)
		return integral(1), (-c.Rounded(math.Sqrt((zeta-psi-1)*(zeta-psi-1)-4*psi)) + 1 - zeta - psi) / (2 * zeta * psi)
	}),
}

var stieltjesDerivative = oracles.Claim{
	ID:         "m22/eq-61",
	Title:      "The derivative of the Stieltjes transform",
	Where:      "Appendix B.2.1, eq 61",
	Statement:  `$r′(ζ) = −\frac{r^2 + ψ r^3}{ζ ψ r^2 − 1}$.`,
	Hypotheses: stieltjesHypotheses,
	Uses:       []string{"m22/mp-quadratic"},
	Check: oracles.Identity(func(c *oracles.Case) (derivative, formula float64) {
		psi, zeta, integral := drawResolvent(c)
		r := integral(1)
		return integral(2), -(r*r + psi*r*r*r) / (zeta*psi*r*r - 1)
	}),
}
