package appendixa

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

const unboundedDegree = `Lemma 1 does not bound the degree $α$`

func lemma1Claims() []oracles.Claim {
	return []oracles.Claim{
		eq33, eq33.Corrected(eq33.Statement, oracles.Rate(boundedDegrees(mismatchedMean))).Assuming(smallShifts, boundedDegree),
		eq34, eq34.Corrected(eq34.Statement, oracles.Rate(boundedDegrees(dampedNormError))).Assuming(smallShifts, boundedDegree),
		changeOfMeasure, dampingVariance, dampingVarianceAttained,
		eq35, eq35.Corrected(`$(E[\tilde{Q}_α^2 g])^2 ≤ ‖\tilde{Q}_α‖_{L^4}^4 E[g^2]$.`, oracles.Inequality(dampedCauchySchwarz(4)).Costing(polarMeansCost)),
	}
}

const (
	smallShifts    = `$0 ≤ k_1, k_2 ≤ 4ℓ$`
	positiveDegree = `$α > 0$`
	boundedDegree  = `$0 < α ≤ ℓ$`
	polarMeansCost = 100 * time.Microsecond
	// Beyond this dimension the ratios of Gamma functions lose the digits that a correction of order 1/d needs.
	largestDampedDimension = 20_000
)

// A leastConstant is the smallest C_ℓ that satisfies a bound of Lemma 1 for all k_1, k_2 ≤ 4ℓ.
type leastConstant func(d, ell, alpha int) float64

// mismatchedMean is the least constant of eq 33.
func mismatchedMean(d, ell, alpha int) float64 {
	constant := 0.0
	for k2 := range 4*ell + 1 {
		rule := dampedRule(d, k2, alpha)
		for k1 := range 4*ell + 1 {
			constant = max(constant, float64(d)*math.Abs(rule.Mean(func(t float64) float64 { return qTilde(d+k1, alpha, t) })))
		}
	}
	return constant
}

// dampedNormError is the least constant of eq 34.
func dampedNormError(d, ell, alpha int) float64 {
	constant := 0.0
	for k2 := 1; k2 <= 4*ell; k2++ {
		constant = max(constant, float64(d)/float64(k2)*math.Abs(dampedNorm(d, alpha, k2)-1))
	}
	return constant
}

// dampedNorm returns E[Q̃_α^(d)(x_1)²·(1−x_1²)^(k/2)].
func dampedNorm(d, alpha, k int) float64 {
	return dampedRule(d, k, 2*alpha).Mean(func(t float64) float64 { return intPower(qTilde(d, alpha, t), 2) })
}

// boundedDegrees follows the constant for all α ≤ ℓ as d grows.
func boundedDegrees(constant leastConstant) func(*oracles.Case) oracles.Growth {
	return func(c *oracles.Case) oracles.Growth {
		ell := c.Each("ell", 1, 2, 3, 4)
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "d", From: 3, To: largestDampedDimension}, Order: oracles.BigO,
			Exact: func(d int) (largest float64) {
				for alpha := 1; alpha <= ell; alpha++ {
					largest = max(largest, constant(d, ell, alpha))
				}
				return largest
			},
		}
	}
}

// growingDegree is the ladder of a quantity whose quadrature grows with the size.
func growingDegree(size string) oracles.Ladder {
	return oracles.Ladder{Size: size, From: 8, To: 128, Cost: func(n int) time.Duration { return time.Duration(n*n) * time.Microsecond }}
}

var eq33 = oracles.Claim{
	ID:         "m22/lemma-1/eq-33",
	Title:      "A Gegenbauer polynomial of a nearby dimension is almost centred",
	Where:      "Lemma 1, eq 33",
	Statement:  `$|E[\tilde{Q}_α^{(d+k_1)}(x_1) (1−x_1^2)^{k_2/2}]| ≤ C_ℓ/d$ on the unit sphere in $d$ dimensions.`,
	Hypotheses: []string{smallShifts, positiveDegree},
	Uses:       []string{"m22/lemma-1/proof/change-of-measure", "m22/lemma-1/proof/damping"},
	Note:       `The ladder follows the least constant as $α = 2m$ grows; for odd $α$ the mean is zero.`,
	Erratum: &oracles.Erratum{
		Grade: oracles.FalseResult,
		Cause: unboundedDegree,
		Reason: `The degree $α$ is not bounded, and for $k_1 > d + 2k_2$ the mean grows with it. ` +
			`The proof passes to large $d$ at the price of a larger constant, but in the small dimensions no constant serves every $α$.`,
		Confirmation: `Closed form, checked with sympy up to $α = 20$: for $ℓ = 1$, $d = 3$, $k_1 = 4$, $k_2 = 0$ and even $α$ the mean is ` +
			`$\frac{(α+2)(α+3)}{6} \sqrt{(2α+5)/(5 \binom{α+4}{4})}$, which grows like $\sqrt{α}$.`,
		Repair:      `Assume $α ≤ ℓ$.`,
		Consequence: `Lemma 2, Lemma 3 and Proposition 1 survive: they apply the bound only to entries of an index of degree $ℓ$.`,
	},
	Quantity: `the least $C_ℓ$ that will do`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		ell, d := c.Each("ell", 1, 2), c.Each("d", 3, 4, 12)
		return oracles.Growth{Ladder: growingDegree("m"), Order: oracles.BigO, Exact: func(m int) float64 { return mismatchedMean(d, ell, 2*m) }}
	}),
}

var eq34 = oracles.Claim{
	ID:         "m22/lemma-1/eq-34",
	Title:      "Damping hardly changes the norm of a Gegenbauer polynomial",
	Where:      "Lemma 1, eq 34",
	Statement:  `$|E[\tilde{Q}_α^{(d)}(x_1)^2 (1−x_1^2)^{k_2/2}] − 1| ≤ C_ℓ k_2/d$ on the unit sphere in $d$ dimensions.`,
	Hypotheses: []string{smallShifts, positiveDegree},
	Uses:       []string{"m22/eq-35", "m22/lemma-14", "m22/lemma-1/proof/damping"},
	Note:       `The ladder follows the least constant as $d$ grows, with $α = 1$ and with $α = d$.`,
	Erratum: &oracles.Erratum{
		Grade: oracles.FalseResult,
		Cause: unboundedDegree,
		Reason: `The degree $α$ is not bounded. A polynomial of high degree moves its mass away from $x_1 = 0$, ` +
			`and the constant that hypercontractivity gives grows with $α$.`,
		Confirmation: `Closed form from the three-term recurrence, checked with sympy: for $k_2 = 2$ and $α = d$ the left side is ` +
			`$19/40$ at $d = 8$ and $81/176$ at $d = 16$, and tends to $4/9$.`,
		Repair:      `Assume $α ≤ ℓ$.`,
		Consequence: `Lemma 2, Lemma 3 and Proposition 1 survive: they apply the bound only to entries of an index of degree $ℓ$.`,
	},
	Quantity: `the least $C_ℓ$ that will do`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		ell, grows := c.Each("ell", 1, 2), c.EachChoice("alpha", "1", "d") == "d"
		return oracles.Growth{Ladder: growingDegree("d"), Order: oracles.BigO, Exact: func(d int) float64 {
			if grows {
				return dampedNormError(d, ell, d)
			}
			return dampedNormError(d, ell, 1)
		}}
	}),
}

var changeOfMeasure = oracles.Claim{
	ID:    "m22/lemma-1/proof/change-of-measure",
	Title: "The mean, moved to the polynomial's own dimension",
	Where: "Lemma 1, proof",
	Statement: `$E_d[\tilde{Q}_α^{(d+k_1)} (1−x_1^2)^{k_2/2}] = \frac{Γ(d/2) Γ((k_1+d−1)/2)}{Γ((k_1+d)/2) Γ((d−1)/2)} ` +
		`E_{d+k_1}[\tilde{Q}_α^{(d+k_1)} ((1−x_1^2)^{(k_2−k_1)/2} − 1)]$.`,
	Hypotheses: []string{smallShifts, positiveDegree},
	Uses:       []string{"m22/unit-gegenbauer-norm"},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		d, k1, k2, alpha := c.Int("d", 2, 12), c.Int("k1", 0, 12), c.Int("k2", 0, 12), c.Int("alpha", 1, 10)
		left = polarMean(d, func(cos, sin float64) float64 { return c.Rounded(qTilde(d+k1, alpha, cos) * intPower(sin, k2)) })
		moved := polarMean(d+k1, func(cos, sin float64) float64 {
			return c.Rounded(qTilde(d+k1, alpha, cos) * (intPower(sin, k2-k1) - 1))
		})
		return left, halfGamma(d) * halfGamma(k1+d-1) / (halfGamma(k1+d) * halfGamma(d-1)) * moved
	}).Costing(polarMeansCost),
}

var dampingVariance = oracles.Claim{
	ID:         "m22/lemma-1/proof/damping",
	Title:      "A fixed power of 1 − x_1² is close to 1 in mean square",
	Where:      "Lemma 1, proof",
	Statement:  `For large $d$, $E_{d+k_1}[((1−x_1^2)^{(k_2−k_1)/2} − 1)^2] ≤ C/d^2$.`,
	Hypotheses: []string{smallShifts},
	Quantity:   `$E[((1−x_1^2)^{(k_2−k_1)/2} − 1)^2]$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		k1, k2 := c.Int("k1", 0, 12), c.Int("k2", 0, 12)
		return oracles.Growth{Ladder: oracles.Ladder{Size: "d", From: 64}, Order: oracles.BigO, Exponent: -2, Exact: func(d int) float64 { return dampingSquare(d, k1, k2) }}
	}),
}

func dampingSquare(d, k1, k2 int) float64 {
	return numerics.CoordinateRule(d+k1, 40).Mean(func(t float64) float64 { return intPower(math.Expm1(float64(k2-k1)/2*math.Log1p(-t*t)), 2) })
}

var dampingVarianceAttained = tight.Attained(dampingVariance, `$d^2$ times the mean square tends to $3(k_2 − k_1)^2/4$.`,
	oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		k1, k2 := c.Int("k1", 0, 12), c.Int("k2", 0, 12)
		return oracles.Sequence{
			Ladder: oracles.Ladder{Size: "d", From: 64}, Limit: 0.75 * intPower(float64(k2-k1), 2),
			Exact: func(d int) float64 { return intPower(float64(d), 2) * dampingSquare(d, k1, k2) },
		}
	})).Plotting(`$d^2$ times the mean square`)

var eq35 = oracles.Claim{
	ID:         "m22/eq-35",
	Title:      "Cauchy–Schwarz for the damped norm",
	Where:      "Lemma 1, proof, eq 35",
	Statement:  `With $g = (1−x_1^2)^{k_2/2} − 1$, $(E[\tilde{Q}_α^2 g])^2 ≤ ‖\tilde{Q}_α‖_{L^4}^2 E[g^2]$.`,
	Hypotheses: []string{smallShifts, positiveDegree},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `Cauchy–Schwarz gives $E[\tilde{Q}_α^4]$, the fourth power of the norm, which exceeds its square.`,
		Confirmation: `Exact arithmetic (sympy): for $d = 3$, $α = 1$ and $k_2 = 2$ the sides are $9/25$ and $3\sqrt{5}/25$.`,
		Repair:       `Write $‖\tilde{Q}_α‖_{L^4}^4$.`,
		Consequence:  `None: the power changes only the constant.`,
	},
	Check: oracles.Inequality(dampedCauchySchwarz(2)).Costing(polarMeansCost),
}

func dampedCauchySchwarz(normPower float64) func(*oracles.Case) (left, right float64) {
	return func(c *oracles.Case) (left, right float64) {
		d, k2, alpha := c.Int("d", 3, 12), c.Int("k2", 0, 8), c.Int("alpha", 1, 6)
		moment := func(ofQ, ofG int) float64 {
			return polarMean(d, func(cos, sin float64) float64 {
				return intPower(qTilde(d, alpha, cos), ofQ) * intPower(intPower(sin, k2)-1, ofG)
			})
		}
		return intPower(moment(2, 1), 2), math.Pow(moment(4, 0), normPower/4) * moment(0, 2)
	}
}
