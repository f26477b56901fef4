package lr

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const missingHalf = `The constant $α$ has $h″(0)$ where Taylor's formula gives $h″(0)/2$`

const (
	halvedSurrogates = `$K^{\mathrm{lin}} = γI + α11^T + βXX^T/d$, with $α = h(0) + h″(0) \mathrm{Tr}(Σ^2)/(2d^2)$, $β = h′(0)$ and $γ = h(τ) − h(0) − h′(0)τ$.`

	alphaConfirmation = `Closed form, matched by exact enumeration for $d ≤ 12$: for $h(t) = (1 + t)^2$, random signs and $Σ = I$, the diagonal of $K − K^{\mathrm{lin}}$ is $−2/d$ and the other entries have mean $−1/d$. So $1^T(K − K^{\mathrm{lin}})1/n$ has mean $−(n + 1)/d$, which does not vanish.`
	asTranscribed     = `The paper's formulas are taken as the notes transcribe them, and were not compared with the published text.`
	alphaRepair       = `Use $α = h(0) + h″(0) \mathrm{Tr}(Σ^2)/(2d^2)$.`
	alphaConsequence  = `The variance bound survives. The surplus is a multiple of $11^T$, along which $K$ has an eigenvalue of order $n$; lr/variance-bound and lr/main-theorem hold with $α$ as printed.`
)

var correctedHighDimension = []string{assumption1, assumption2, assumption4, halvedSurrogates}

// A reading gives the constants of K^lin.
type reading func(m model) constants

func printed(m model) constants { return m.constants }

// halved has the Taylor coefficient h″(0)/2 in α.
func halved(m model) constants { return constants{m.h0 + m.h2*m.meanSquare, m.beta, m.gamma} }

// offDiagonal is the matrix of f(⟨xᵢ,xⱼ⟩/d) with a zero diagonal.
func offDiagonal(x *mat.Dense, f numerics.InnerProductKernel) *mat.SymDense {
	a := f.Gram(x)
	for i := range rows(x) {
		a.SetSym(i, i, 0)
	}
	return a
}

// offDiagonalError is the norm of what βXXᵀ/d + α11ᵀ leaves of K off the diagonal.
func (r regime) offDiagonalError(read reading) func(int, *rand.Rand) float64 {
	return r.trial(func(m model, x *mat.Dense, _ *rand.Rand) float64 {
		k := read(m)
		return numerics.LanczosNorm(offDiagonal(x, func(t float64) float64 { return m.h(t) - k.alpha - k.beta*t }))
	})
}

var alphaBlock = oracles.Claim{
	ID:         "lr/alpha-block",
	Title:      "Off the diagonal the kernel is linear plus a constant",
	Where:      "Step 2; eq 3.3 of the paper",
	Statement:  `Off the diagonal, $K(X,X)$ is $βXX^T/d + α11^T$ up to a matrix whose norm tends to $0$.`,
	Hypotheses: highDimension,
	Uses:       []string{"lr/inner-products"},
	Note:       asTranscribed,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Gap,
		Cause:        missingHalf,
		Reason:       `The paper's $α$ has $h″(0)$ where Taylor's formula gives $h″(0)/2$. Each entry is off by only $h″(0) \mathrm{Tr}(Σ^2)/(2d^2)$, but $11^T$ has norm $n$, so the error is of order one.`,
		Confirmation: alphaConfirmation, Repair: alphaRepair, Consequence: alphaConsequence,
	},
	Quantity: "the norm of the off-diagonal error",
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, everyLaw...)
		return oracles.Sequence{Ladder: r.ladder(price.Lanczos), Trial: r.offDiagonalError(printed)}
	}),
}

var alphaBlockCorrected = alphaBlock.Corrected(
	`With $h″(0)/2$ in $α$, the off-diagonal part of $K(X,X) − βXX^T/d − α11^T$ has norm $O(d^{−θ})$.`,
	oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawRegime(c, everyLaw...)
		return oracles.Growth{Ladder: r.ladder(price.Lanczos), Trial: r.offDiagonalError(halved), Order: oracles.BigO, Exponent: -r.theta()}
	}).Weighing(2),
).Assuming(correctedHighDimension...)

var alphaBlockSize = oracles.Claim{
	ID:         "lr/alpha-block/size",
	Title:      "The missing factor 1/2 is the whole error",
	Where:      alphaBlock.Where,
	Statement:  `For sub-Gaussian entries and the printed $α$, the norm of the off-diagonal error is $(1 + o(1)) n h″(0) \mathrm{Tr}(Σ^2)/(2d^2)$.`,
	Hypotheses: highDimension,
	Added:      true,
	Note:       `A refutation alone would not notice if $α$ were mistyped here.`,
	Quantity:   `the norm of the error, over $n h″(0) \mathrm{Tr}(Σ^2)/(2d^2)$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, subGaussianLaws...)
		norm := r.offDiagonalError(printed)
		return oracles.Sequence{
			Ladder: r.laterLadder(price.Lanczos),
			Trial: func(d int, rng *rand.Rand) float64 {
				m := r.at(d)
				return norm(d, rng) / (float64(m.n) * m.h2 * m.meanSquare)
			},
			Limit: 1, Order: 1,
		}
	}),
}

// fourthMoment is the claim that E Tr(E₂⁴) is O(d^exponent).
func (r regime) fourthMoment(exponent float64) oracles.Growth {
	return oracles.Growth{
		Ladder: r.ladder(price.Product),
		Trial: r.trial(func(m model, x *mat.Dense, _ *rand.Rand) float64 {
			e2 := mat.DenseCopyOf(offDiagonal(x, func(t float64) float64 { return m.h2 * (t*t - m.meanSquare) }))
			return squaredFrobenius(numerics.Product(e2, e2))
		}),
		InMean: true, Order: oracles.BigO, Exponent: exponent,
	}
}

const quadraticPart = `$E_2$ has the entries $h″(0) ((⟨x_i,x_j⟩/d)^2 − \mathrm{Tr}(Σ^2)/d^2)/2$ off the diagonal, and $0$ on it.`

var fourthMomentTrace = oracles.Claim{
	ID:         "lr/fourth-moment-trace",
	Title:      "The fourth moment of the centred quadratic part",
	Where:      "Step 2; proof of Proposition A.2 of the paper",
	Statement:  `$E \mathrm{Tr}(E_2^4) = O(d^{−4θ})$.`,
	Hypotheses: []string{assumption1, assumption2, assumption4, quadraticPart},
	Note:       asTranscribed,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Gap,
		Cause:        `The fourth moment of the quadratic part is of order $1/d$, not $d^{−4θ}$`,
		Reason:       `$E_2$ has about $n$ eigenvalues of order $d^{−1/2}$, so the trace of its fourth power is of order $1/d$. The paper's bound is smaller for every $m > 0$, since then $4θ > 1$.`,
		Confirmation: `Closed form: $E \mathrm{Tr}(E_2^4) ≥ (E \mathrm{Tr}(E_2^2))^2/n$ by Cauchy–Schwarz. For $h(t) = (1 + t)^2$, random signs and $Σ = I$, each entry has variance $2(d − 1)/d^3$ (matched by exact enumeration for $d ≤ 12$). At $n = d$ the trace is thus at least $4(d − 1)^4/d^5$, against a claimed $O(d^{−2})$.`,
		Repair:       `$E \mathrm{Tr}(E_2^4) = O(1/d)$.`,
		Consequence:  `Markov's inequality then gives only $‖E_2‖ = O((δd)^{−1/4})$. That still vanishes, which is all that the variance bound needs. The norm itself is measured at $O(d^{−θ})$ (lr/alpha-block/corrected), but a proof needs higher moments.`,
	},
	Quantity: `$E \mathrm{Tr}(E_2^4)$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawRegime(c, everyLaw...)
		return r.fourthMoment(-4 * r.theta())
	}),
}

var fourthMomentTraceCorrected = fourthMomentTrace.Corrected(
	`$E \mathrm{Tr}(E_2^4) = O(1/d)$. For entries with few moments, whose mean is carried by draws too rare to sample, the order is checked in probability.`,
	oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawRegime(c, everyLaw...)
		growth := r.fourthMoment(-1)
		growth.InMean = math.IsInf(r.entries.M, 1)
		return growth
	}).Weighing(2),
)

// ofOrderEta is the claim that a distance between K and K^lin is O(η) at a fixed confidence level.
func (r regime) ofOrderEta(read reading, seconds func(n int) float64, distance func(k, klin *mat.SymDense) float64) oracles.Growth {
	return oracles.Growth{
		Ladder: r.ladder(seconds),
		Trial:  r.trial(func(m model, x *mat.Dense, _ *rand.Rand) float64 { return distance(m.h.Gram(x), read(m).klin(x)) }),
		Order:  oracles.BigO, Exponent: -r.theta(), Times: printedLog,
	}
}

func operatorDistance(k, klin *mat.SymDense) float64 {
	return numerics.LanczosNorm(difference(k, klin))
}

var linearisationBound = oracles.Claim{
	ID:         "lr/linearisation-bound",
	Title:      "The kernel matrix is a linear kernel plus a ridge",
	Where:      "Step 2; Proposition A.2 of the paper",
	Statement:  `For $d$ large enough, $‖K(X,X) − K^{\mathrm{lin}}‖ ≤ η = d^{−θ}(δ^{−1/2} + \mathrm{log}^{0.51} d)$ with probability $1 − δ − d^{−2}$.`,
	Hypotheses: highDimension,
	Note:       `No single $d$ can refute a statement about large $d$, so it is checked as a rate: the median of the norm must be $O(η)$. ` + asTranscribed,
	Uses:       []string{"lr/alpha-block", "lr/diagonal-gap", "lr/fourth-moment-trace", "lr/inner-products/maximum"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.FalseResult,
		Cause:        missingHalf,
		Reason:       `With the paper's $α$, which lacks Taylor's factor $1/2$, the norm tends to $n h″(0) \mathrm{Tr}(Σ^2)/(2d^2)$, which is of order one, while $η$ tends to $0$.`,
		Confirmation: alphaConfirmation, Repair: alphaRepair, Consequence: alphaConsequence,
	},
	Quantity: `$‖K − K^{\mathrm{lin}}‖/\log^{0.51} d$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return drawRegime(c, everyLaw...).ofOrderEta(printed, price.Lanczos, operatorDistance)
	}),
}

var linearisationBoundCorrected = linearisationBound.Corrected(
	`With $h″(0)/2$ in $α$, $‖K(X,X) − K^{\mathrm{lin}}‖ = O(d^{−θ} \mathrm{log}^{0.51} d)$ in probability.`,
	oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return drawRegime(c, everyLaw...).ofOrderEta(halved, price.Lanczos, operatorDistance)
	}).Weighing(4),
).Assuming(correctedHighDimension...)
