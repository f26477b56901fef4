package lr

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

// remainder is what h(0) + βt leaves of h(t).
func (m model) remainder(t float64) float64 { return m.h(t) - m.h0 - m.beta*t }

// surrogateError is K(X,x) − βXx/d, with a column for each of some fresh points x.
func (m model) surrogateError(x *mat.Dense, rng *rand.Rand) *mat.Dense {
	return numerics.InnerProductKernel(func(t float64) float64 { return m.h(t) - m.beta*t }).Cross(x, m.Draw(testPoints, rng))
}

// ofLinearisationOrder is the claim that a quantity is O(d^−(4θ−1)). The source's factor log^4.1 d would hide an
// error of 0.8 in the exponent at reachable sizes, so it is left out of the claims that hold without it.
func (r regime) ofLinearisationOrder(seconds func(n int) float64, quantity func(model, *mat.Dense, *rand.Rand) float64) oracles.Growth {
	return oracles.Growth{Ladder: r.laterLadder(seconds), Trial: r.trial(quantity), Order: oracles.BigO, Exponent: linearisationExponent(r.entries.M)}
}

// linearisationExponent is −(4θ − 1).
func linearisationExponent(m float64) float64 { return 1 - 4*theta(m) }

// linearisationLog is log^4.1 d.
func linearisationLog(d int) float64 { return math.Pow(math.Log(float64(d)), 4.1) }

const withoutLogarithm = `Checked without the logarithm, which is stronger.`

var testVectorExpansion = oracles.Claim{
	ID:         "lr/test-vector-expansion",
	Title:      "The test vector is linear and carries no ridge",
	Where:      "Step 3",
	Statement:  `For a fresh $x$, $K(x,x_j) = h(0) + β⟨x,x_j⟩/d + O((⟨x,x_j⟩/d)^2)$.`,
	Hypotheses: highDimension,
	Uses:       []string{"lr/inner-products"},
	Quantity:   `the remainder, over $(⟨x,x_j⟩/d)^2$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return oracles.Growth{Ladder: fewPoints(2 * handful), Trial: drawRegime(c, everyLaw...).remainderOverSquare, Order: oracles.BigO}
	}).Weighing(0.5),
}

func (r regime) remainderOverSquare(d int, rng *rand.Rand) float64 {
	m, remainders, squares := r.at(d), 0.0, 0.0
	for _, t := range numerics.CrossCosines(m.Draw(handful, rng), m.Draw(handful, rng)).RawMatrix().Data {
		remainders, squares = remainders+math.Abs(m.remainder(t)), squares+t*t
	}
	// The mean square keeps the ratio defined when sparse covariates are all orthogonal.
	return remainders / max(squares, m.meanSquare)
}

var testVectorExpansionAttained = tight.Attained(testVectorExpansion, `For sub-Gaussian entries, the remainder over $(⟨x,x_j⟩/d)^2$ tends to $h″(0)/2$.`,
	oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, subGaussianLaws...)
		return oracles.Sequence{Ladder: fewPoints(2 * handful), Trial: r.remainderOverSquare, Limit: r.kernel.MuLimit()[2]}
	}).Weighing(0.3))

var testVectorError = oracles.Claim{
	ID:         "lr/test-vector-error",
	Title:      "The test vector's remainders are summable",
	Where:      "Step 3",
	Statement:  `$E_x Σ_j (K(x,x_j) − h(0) − β⟨x,x_j⟩/d)^2 = O(d^{−(4θ−1)} \mathrm{log}^{4.1} d)$.`,
	Hypotheses: highDimension,
	Note:       withoutLogarithm,
	Uses:       []string{"lr/test-vector-expansion", "lr/test-vector-error/entry"},
	Quantity:   `$E_x ∑_j (K(x,x_j) − h(0) − β⟨x,x_j⟩/d)^2$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return drawRegime(c, everyLaw...).ofLinearisationOrder(price.Gram, model.summedRemainders)
	}).Weighing(3),
}

func (m model) summedRemainders(x *mat.Dense, rng *rand.Rand) float64 {
	return squaredFrobenius(numerics.InnerProductKernel(m.remainder).Cross(x, m.Draw(testPoints, rng))) / testPoints
}

var testVectorErrorAttained = tight.Attained(testVectorError, `For sub-Gaussian entries, the sum is $Ω(d^{−(4θ−1)}) = Ω(1/d)$.`,
	oracles.Rate(tight.FromBelow(func(c *oracles.Case) oracles.Growth {
		return drawRegime(c, subGaussianLaws...).ofLinearisationOrder(price.Gram, model.summedRemainders)
	})))

var testVectorErrorValue = oracles.Claim{
	ID:         "lr/test-vector-error/value",
	Title:      "The size of the summed remainders",
	Where:      testVectorError.Where,
	Statement:  `For sub-Gaussian entries, $E_x Σ_j (K(x,x_j) − h(0) − β⟨x,x_j⟩/d)^2 = (1 + o(1)) 3n (h″(0) \mathrm{Tr}(Σ^2)/(2d^2))^2$.`,
	Hypotheses: highDimension,
	Added:      true,
	Quantity:   `the sum, over $n (h″(0) \mathrm{Tr}(Σ^2)/(2d^2))^2$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, subGaussianLaws...)
		return oracles.Sequence{
			Ladder: r.laterLadder(price.Gram),
			Trial: r.trial(func(m model, x *mat.Dense, rng *rand.Rand) float64 {
				meanRemainder := m.h2 * m.meanSquare
				return m.summedRemainders(x, rng) / (float64(m.n) * meanRemainder * meanRemainder)
			}),
			Limit: 3, InMean: true, Order: 1,
		}
	}).Weighing(2),
}

var testVectorEntry = oracles.Claim{
	ID:         "lr/test-vector-error/entry",
	Title:      "Each remainder of the test vector is small",
	Where:      "Step 3",
	Statement:  `$|K(x,x_j) − h(0) − β⟨x,x_j⟩/d| = O(d^{−2θ})$, up to logarithms.`,
	Hypotheses: highDimension,
	Note:       withoutLogarithm,
	Uses:       []string{"lr/inner-products"},
	Quantity:   `$E|K(x,x_j) − h(0) − β⟨x,x_j⟩/d|$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawRegime(c, everyLaw...)
		return oracles.Growth{
			Ladder: fewPoints(2 * handful),
			Trial: func(d int, rng *rand.Rand) float64 {
				m := r.at(d)
				return m.meanOverPairs(rng, func(t float64) float64 { return math.Abs(m.remainder(t)) })
			},
			InMean: true, Order: oracles.BigO, Exponent: -2 * r.theta(),
		}
	}),
}

var thetaThreshold = oracles.Claim{
	ID:         "lr/theta-threshold",
	Title:      "Eight moments are the threshold",
	Where:      "Step 3",
	Statement:  `$θ > 1/4$ exactly when $m > 0$: $θ − 1/4$ has the sign of $m$.`,
	Hypotheses: []string{`$θ = 1/2 − 2/(8+m)$ and $m > −8$.`},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		m := float64(c.Int("sign", -1, 1)) * c.LogReal("size", 1e-9, 7.99)
		sign := func(x float64) float64 { return max(-1, min(1, x*math.MaxFloat64)) }
		return sign(theta(m) - 0.25), sign(m)
	}),
}

var errorExponent = oracles.Claim{
	ID:         "lr/error-exponent",
	Title:      "The exponent of the linearisation error",
	Where:      "Step 12",
	Statement:  `$4θ − 1 = m/(8 + m)$.`,
	Hypotheses: []string{`$θ = 1/2 − 2/(8+m)$ and $m > 0$.`},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		m := c.LogReal("m", 1e-3, 1e6)
		return 4*c.Rounded(theta(m)) - 1, m / (8 + m)
	}),
}

var testVectorSurrogate = oracles.Claim{
	ID:         "lr/test-vector-surrogate",
	Title:      "The test vector can be replaced by its linear part",
	Where:      "Step 4; Lemma B.2 of the paper",
	Statement:  `$E_x‖K(X,x) − βXx/d‖^2 = O(d^{−(4θ−1)} \mathrm{log}^{4.1} d)$.`,
	Hypotheses: highDimension,
	Uses:       []string{"lr/test-vector-error"},
	Note:       asTranscribed,
	Erratum: &oracles.Erratum{
		Grade:        oracles.FalseResult,
		Cause:        `The surrogate of the test vector drops the constant $h(0)$`,
		Reason:       `Step 3 keeps the constant $h(0)$, but the surrogate $βXx/d$ of Step 4 and of the paper drops it. That leaves $h(0)$ in each of $n$ entries, so the squared error grows like $n h(0)^2$.`,
		Confirmation: `Closed form, matched by exact enumeration for $d ≤ 12$: for $h(t) = (1 + t)^2$, random signs and $Σ = I$, the left side is $n(1 + 2/d + (3d − 2)/d^3)$.`,
		Repair:       `Apply $K(X,X)^{−1}$ before taking the norm, or keep $h(0)1$ in the surrogate.`,
		Consequence:  `The variance bound survives. It needs the error only after $K(X,X)^{−1}$, which shrinks the vector $1$ by a factor of order $n$.`,
	},
	Quantity: `$E_x‖K(X,x) − βXx/d‖^2/\log^{4.1} d$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		growth := drawRegime(c, everyLaw...).ofLinearisationOrder(price.Gram, func(m model, x *mat.Dense, rng *rand.Rand) float64 {
			return squaredFrobenius(m.surrogateError(x, rng)) / testPoints
		})
		growth.Times = linearisationLog
		return growth
	}).Weighing(0.5),
}

var testVectorSurrogateCorrected = testVectorSurrogate.Corrected(
	`$E_x‖K(X,X)^{−1}(K(X,x) − βXx/d)‖^2 = O(d^{−(4θ−1)})$.`,
	oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return drawRegime(c, distinctLaws...).ofLinearisationOrder(price.Inverse, func(m model, x *mat.Dense, rng *rand.Rand) float64 {
			return numerics.Interpolate(m.h.Gram(x), m.surrogateError(x, rng)).Variance()
		})
	}).Weighing(2),
).Plotting(`$E_x‖K^{−1}(K(X,x) − βXx/d)‖^2$`)
