package appendixb

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/oracles"
)

const lowMoment = `$Γ$ is too low a moment of the rows for $q ≥ 2$`

func proposition8Claims() []oracles.Claim {
	const repairs = ` with $Γ = E[\max_i ‖y_i‖^{2q}]^{1/q}$ and $\log(1+\min(n,B))$.`
	return []oracles.Claim{
		eq84, eq84.Corrected(`Eq 84 holds`+repairs, oracles.Rate(boundedRatio(repairedBound.covarianceRatio, drawCovariance, 1, 1, 2, 3))),
		eq85, eq85.Corrected(`Eq 85 holds`+repairs, oracles.Rate(boundedRatio(repairedBound.sharpNormRatio, drawCovariance, 1, 1, 2, 3))),
		proposition8FirstMoment, proposition8FirstMoment.Corrected(`For $q = 1$, eqs 84 and 85 hold as printed if $\min(n,B) ≥ 2$.`,
			oracles.Rate(boundedRatio(func(r sparseRows, outcomes rowOutcomes, q float64) float64 {
				return printedBound.covarianceRatio(r, outcomes, q) + printedBound.normRatio(r, outcomes, q)
			}, drawCovariance, 2, 1))).Plotting("the two left sides, each over its bound, added"),
		rowSymmetrisation, proposition8Scaling, lawOfRows, sampledRows,
		khintchine, khintchine.Corrected(
			`$E[‖∑_i ε_i y_i y_i^T/n‖^q]^{1/q} ≤ C \frac{\sqrt{\log(1+\min(n,B))}}{n} E[‖∑_i ‖y_i‖^2 y_i y_i^T‖^{q/2}]^{1/q}$.`,
			oracles.Rate(boundedRatio(repairedBound.khintchineRatio, drawCovariance, 1, 1, 2, 3))),
		solveForDeviation,
	}
}

var independentRows = []string{`the $n$ rows $y_i ∈ R^B$ of $Y$ are independent, with $E[y_i y_i^T] = Σ$`, `$q ≥ 1$ is an integer`}

const (
	printedGamma = `$Γ = E[\max_i ‖y_i‖^{q_*}]^{2/q_*}$ with $q_* = 2q/(2q−1)$`
	rowsOnAxes   = `A row is $±\sqrt{B/p}$ times a uniform axis with probability $p$, and zero otherwise, so $Σ = I$. The corrected claim also has a scaled $Σ$ with a spike. ` +
		`The ladders follow the ratio of the sides as $1/p$, $n$, $B$ or both sides grow; what stays fixed equals the input "side".`
	heavyRows = `Exact enumeration (sympy) for $n = B = q = 2$ and rows that are $\sqrt{2/p}$ times a uniform axis with probability $p$: `
)

// A rowBound is a version of the right sides in Proposition 8.
type rowBound struct {
	// lengthPower is the moment of the longest row in Γ, and khintchinePower that of Khintchine's right side.
	lengthPower, khintchinePower func(q float64) float64
	logShift                     int
}

var (
	printedBound = rowBound{
		lengthPower:     func(q float64) float64 { return 2 * q / (2*q - 1) },
		khintchinePower: func(float64) float64 { return 1 },
	}
	repairedBound = rowBound{
		lengthPower:     func(q float64) float64 { return 2 * q },
		khintchinePower: func(q float64) float64 { return q },
		logShift:        1,
	}
)

func (b rowBound) log(r sparseRows) float64 { return math.Log(float64(b.logShift + min(r.n, r.b))) }

// delta is δ with C_q = 1.
func (b rowBound) delta(r sparseRows, q float64) float64 {
	return math.Sqrt(r.gamma(b.lengthPower(q)) * b.log(r) / float64(r.n))
}

func (b rowBound) covariance(r sparseRows, q float64) float64 {
	delta := b.delta(r, q)
	return max(math.Sqrt(r.variance(1))*delta, delta*delta)
}

func (b rowBound) covarianceRatio(r sparseRows, outcomes rowOutcomes, q float64) float64 {
	return outcomes.moment(q, rowOutcome.deviation) / b.covariance(r, q)
}

// normRatio has both sides of eq 85 divided by √n.
func (b rowBound) normRatio(r sparseRows, outcomes rowOutcomes, q float64) float64 {
	return outcomes.moment(2*q, func(o rowOutcome) float64 { return math.Sqrt(o.top) }) / (math.Sqrt(r.variance(1)) + b.delta(r, q))
}

// sharpNormRatio is normRatio over the larger of the two terms, which is within a factor of 2 of their sum. The sum
// nears it so slowly that the ratio would pass for a logarithm.
func (b rowBound) sharpNormRatio(r sparseRows, outcomes rowOutcomes, q float64) float64 {
	root, delta := math.Sqrt(r.variance(1)), b.delta(r, q)
	return b.normRatio(r, outcomes, q) * (root + delta) / max(root, delta)
}

func (b rowBound) khintchineRatio(r sparseRows, outcomes rowOutcomes, q float64) float64 {
	n := float64(r.n)
	spread := outcomes.moment(b.khintchinePower(q), func(o rowOutcome) float64 { return math.Sqrt(r.squaredLength() * n * o.top) })
	if spread == 0 { // Every row of the trial is zero.
		return 0
	}
	return outcomes.moment(q, signedNorm) / (math.Sqrt(b.log(r)) / n * spread)
}

func signedNorm(o rowOutcome) float64 { return o.signed }

var eq84 = oracles.Claim{
	ID:    "m22/prop-8/eq-84",
	Title: "Moments of the error of a sample covariance",
	Where: "Proposition 8, eq 84",
	Statement: `$E[‖Y^T Y/n − Σ‖^q]^{1/q} ≤ \max(‖Σ‖^{1/2} δ, δ^2)$, where $δ = C_q \sqrt{Γ \log(\min(n,B))/n}$ and ` +
		printedGamma + `.`,
	Hypotheses: independentRows,
	Uses:       []string{"m22/prop-8/proof/symmetrisation", "m22/prop-8/proof/khintchine", "m22/prop-8/proof/solve"},
	Note:       rowsOnAxes + ` The case $\min(n,B) = 1$ is m22/prop-8/q1.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.FalseResult,
		Cause:        lowMoment,
		Reason:       `For $q ≥ 2$ the left side is a moment of order $2q$ of the rows, and $Γ$ one of order $q_* < 2$, so heavy tails break the bound.`,
		Confirmation: heavyRows + `the left side is $\sqrt{2/p − 5/2 + p}$, which diverges as $p → 0$, while $Γ = (2/p)(2p−p^2)^{3/2} → 0$.`,
		Repair:       `Take $Γ = E[\max_i ‖y_i‖^{2q}]^{1/q}$, and $\log(1+\min(n,B))$ for the logarithm.`,
		Consequence:  `Lemma 9 and Theorem 3 survive: their rows have constant length, so the two definitions of $Γ$ agree.`,
	},
	Quantity: "the left side, over its bound",
	Check:    oracles.Rate(boundedRatio(printedBound.covarianceRatio, identityCovariance, 2, 1, 2, 3)),
}

var eq85 = oracles.Claim{
	ID:         "m22/prop-8/eq-85",
	Title:      "Moments of the norm of a matrix with independent rows",
	Where:      "Proposition 8, eq 85",
	Statement:  `$E[‖Y‖^{2q}]^{1/(2q)} ≤ C_q [‖Σ‖^{1/2} \sqrt{n} + \sqrt{Γ \log(\min(n,B))}]$, where ` + printedGamma + `.`,
	Hypotheses: independentRows,
	Uses:       []string{"m22/prop-8/eq-84"},
	Note:       rowsOnAxes + ` The case $\min(n,B) = 1$ is m22/prop-8/q1.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.FalseResult,
		Cause:        lowMoment,
		Reason:       `For $q ≥ 2$, $Γ$ is too low a moment to control heavy tails, as in eq 84.`,
		Confirmation: heavyRows + `$E‖Y‖^4 = 8/p + 2$ diverges as $p → 0$, while the right side tends to $C_2 \sqrt{2}$.`,
		Repair:       `Take $Γ = E[\max_i ‖y_i‖^{2q}]^{1/q}$, and $\log(1+\min(n,B))$ for the logarithm.`,
		Consequence:  `Lemma 9 and Theorem 3 survive: their rows have constant length, so the two definitions of $Γ$ agree.`,
	},
	Quantity: "the left side, over its bound",
	Check:    oracles.Rate(boundedRatio(printedBound.normRatio, identityCovariance, 2, 1, 2, 3)),
}

var proposition8FirstMoment = oracles.Claim{
	ID:         "m22/prop-8/q1",
	Title:      "The first moment, down to one row or one column",
	Where:      "Proposition 8, eqs 84-85",
	Statement:  `For $q = 1$, eqs 84 and 85 hold for all $n, B ≥ 1$.`,
	Hypotheses: independentRows[:1],
	Note:       `The check takes eq 84 with $\min(n,B) = 1$, where the value of the constant plays no part. The corrected claim covers the other sizes.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `If $n = 1$ or $B = 1$ the logarithm vanishes, so eq 84 says that the sample covariance is exact. For $n = 1$, a row of length $\sqrt{B}$ breaks eq 85 too.`,
		Confirmation: `Closed form: for $n = 1$, $B = 2$ and a row that is $\sqrt{2}$ times a uniform axis, $‖Y^T Y − I‖ = 1$ surely, and the bound is $0$.`,
		Repair:       `Assume $\min(n,B) ≥ 2$, or write $\log(1+\min(n,B))$.`,
		Consequence:  `None: the paper applies the proposition as $n$ and $B$ grow.`,
	},
	Check: oracles.IntegralBound(func(c *oracles.Case) (mean, bound float64) {
		r := drawFewRows(c, identityCovariance)
		if min(r.n, r.b) > 1 {
			c.Discard("the bound does not depend on its constant")
		}
		return r.enumerate().moment(1, rowOutcome.deviation), printedBound.covariance(r, 1)
	}),
}

var rowSymmetrisation = oracles.Claim{
	ID:         "m22/prop-8/proof/symmetrisation",
	Title:      "Random signs bound the error of a sample covariance",
	Where:      "Proposition 8, proof",
	Statement:  `$E[‖Y^T Y/n − Σ‖^q]^{1/q} ≤ C E[‖∑_i ε_i y_i y_i^T/n‖^q]^{1/q}$ for independent signs $ε_i$.`,
	Hypotheses: independentRows,
	Note:       `Checked by enumeration with the classical constant $C = 2$.`,
	Check: oracles.IntegralBound(func(c *oracles.Case) (mean, bound float64) {
		outcomes, q := drawFewRows(c, drawCovariance).enumerate(), float64(c.Int("q", 1, 4))
		return outcomes.moment(q, rowOutcome.deviation), 2 * outcomes.moment(q, signedNorm)
	}),
}

var khintchine = oracles.Claim{
	ID:         "m22/prop-8/proof/khintchine",
	Title:      "The noncommutative Khintchine inequality, averaged over the rows",
	Where:      "Proposition 8, proof",
	Statement:  `$E[‖∑_i ε_i y_i y_i^T/n‖^q]^{1/q} ≤ C \frac{\sqrt{\log(\min(n,B))}}{n} E[‖∑_i ‖y_i‖^2 y_i y_i^T‖^{1/2}]$.`,
	Hypotheses: independentRows,
	Note:       rowsOnAxes,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Gap,
		Cause:        lowMoment,
		Reason:       `Khintchine's inequality holds given the rows. Averaging over them keeps the $q$-th moment on the right, and the proof has the first.`,
		Confirmation: heavyRows + `the left side is $\sqrt{2/p − 1/2}$, and the expectation on the right is $4 − (3−\sqrt{2})p$.`,
		Repair:       `Keep the $q$-th moment on the right; Cauchy–Schwarz then leads to the moment $2q$ of the longest row.`,
		Consequence:  `Proposition 8 does not survive as printed for $q ≥ 2$. It holds with the repaired $Γ$.`,
	},
	Quantity: "the left side, over its bound",
	Check:    oracles.Rate(boundedRatio(printedBound.khintchineRatio, identityCovariance, 2, 1, 2, 3)),
}

var solveForDeviation = oracles.Claim{
	ID:         "m22/prop-8/proof/solve",
	Title:      "Solving the quadratic inequality",
	Where:      "Proposition 8, proof",
	Statement:  `$V ≤ \max(‖Σ‖^{1/2} δ, δ^2)$.`,
	Hypotheses: []string{selfBounding},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		delta, sigma := c.LogReal("delta", 1e-3, 1e3), c.LogReal("Sigma", 1e-3, 1e3)
		v := c.LogReal("V.scaled", 0.01, 2) * delta * (delta + math.Sqrt(sigma))
		c.Show("V", oracles.Number(v))
		c.Assume(selfBounding, v <= delta/4*math.Sqrt(v+sigma))
		return v, max(math.Sqrt(sigma)*delta, delta*delta)
	}),
}

const selfBounding = `$0 ≤ V ≤ \frac{δ}{4} \sqrt{V + ‖Σ‖}$`

var proposition8Scaling = oracles.Claim{
	ID:         "m22/prop-8/scaling",
	Title:      "The bounds have the right powers of ‖Σ‖",
	Where:      "Proposition 8, eqs 84-85",
	Statement:  `The ratio of the sides of the corrected eqs 84 and 85 does not change when the rows are multiplied by a constant.`,
	Hypotheses: independentRows,
	Added:      true,
	Note:       `The constant $C_q$ may not depend on $Σ$. A ladder in the sizes would not notice a wrong power of its norm.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (scaled, unscaled mat.Matrix) {
		r, q := drawFewRows(c, drawCovariance), float64(c.Int("q", 1, 3))
		ratios := func() mat.Matrix {
			outcomes := r.enumerate()
			return mat.NewVecDense(2, []float64{repairedBound.covarianceRatio(r, outcomes, q), repairedBound.normRatio(r, outcomes, q)})
		}
		scaled = ratios()
		r.scale = 1
		return scaled, ratios()
	}).Costing(targetsCost),
}

var lawOfRows = oracles.Claim{
	ID:         "m22/prop-8/rows",
	Title:      "The rows have the moments that the bounds are given",
	Where:      "Proposition 8",
	Statement:  `Over the enumerated outcomes of one row $y$, the probabilities add up to $1$, $E‖y‖^2 = \mathrm{Tr} Σ$ and $E[‖y‖^{2q}]^{1/q} = Γ$.`,
	Hypotheses: independentRows,
	Added:      true,
	Check: oracles.MatrixIntegral(func(c *oracles.Case) (means, formulas mat.Matrix) {
		r, q := sparseRows{1, c.Int("B", 1, 3), c.LogReal("p", 0.01, 1), drawCovariance(c)}, float64(c.Int("q", 1, 3))
		outcomes, trace := r.enumerate(), 0.0
		for axis := 1; axis <= r.b; axis++ {
			trace += r.variance(axis)
		}
		one, squaredLength := func(rowOutcome) float64 { return 1 }, func(o rowOutcome) float64 { return o.top }
		return mat.NewVecDense(3, []float64{outcomes.moment(1, one), outcomes.moment(1, squaredLength), outcomes.moment(q, squaredLength)}),
			mat.NewVecDense(3, []float64{1, trace, r.gamma(repairedBound.lengthPower(q))})
	}),
}

var sampledRows = oracles.Claim{
	ID:         "m22/prop-8/rows/sampled",
	Title:      "The rows that are sampled are those that are enumerated",
	Where:      "Proposition 8",
	Statement:  `The mean of $‖Y^T Y/n − Σ‖$ over sampled rows is its mean over the enumerated outcomes.`,
	Hypotheses: independentRows[:1],
	Added:      true,
	Quantity:   `$E‖Y^T Y/n − Σ‖$`,
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		r := sparseRows{c.Int("n", 2, 3), c.Int("B", 2, 3), c.Real("p", 0.3, 0.9), drawCovariance(c)}
		return oracles.Mean{
			Sample:   func(rng *rand.Rand) float64 { return r.sampleAxes(rng).deviation() },
			Relation: oracles.Equal, Claimed: r.enumerate().moment(1, rowOutcome.deviation), Scale: r.scale, Cost: 300 * time.Nanosecond,
		}
	}).Weighing(0.2),
}
