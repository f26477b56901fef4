package appendixa

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func lemma3Claims() []oracles.Claim {
	return []oracles.Claim{
		lemma3, lemma3Sharp, eq44, gProductIntegral, sineIntegral,
		eq45, eq45.Corrected(`Eq 45 holds with the exponents $−c_j^α$ and $−c_j^β$.`, oracles.Identity(expandedPrefactor(-1))),
		eq45Telescoped, eq45Telescoped.Corrected(
			`The first line of eq 45 telescopes as printed, with the product over $j ≥ 2$ and with $Γ(|α^j|+|β^j|+(d−j+1)/2)$ in its numerator.`,
			oracles.Identity(telescopedPrefactor(2, 1))),
		mNearOne,
	}
}

const (
	disjointSupports = `$S_α ∩ S_β = ∅$`
	earlySupport     = `$\max S_β ≤ d − \sqrt{d}$`
	pairsOnWindow    = `The maximum is over all pairs supported on $1$, $d−2$, $d−1$ and the three positions around $d − \sqrt{d}$.`
)

// An indexPair is α and β with the dimension of their sphere.
type indexPair struct {
	d           int
	alpha, beta numerics.HarmonicIndex
}

// drawLemma3Pair draws a pair that meets both hypotheses of Lemma 3.
func drawLemma3Pair(c *oracles.Case) indexPair {
	d, ell := c.Int("d", 3, 12), c.Int("ell", 1, 4)
	beta := drawIndexOn(c, "beta", d, ell, positionsUpTo(lastEarlyPosition(d)))
	return indexPair{d, drawIndexOn(c, "alpha", d, ell, vacantPositions(beta)), beta}
}

func lastEarlyPosition(d int) int { return int(float64(d) - math.Sqrt(float64(d))) }

func (p indexPair) occupied(j int) bool { return p.alpha.At(j)+p.beta.At(j) > 0 }

func (p indexPair) moment() float64 { return squaresMoment(p.alpha, p.beta) }

// prefactor is M as the proof defines it: E[Y_α²Y_β²] without the factors 1 + O(1/(d−j+1)) of the occupied positions.
func (p indexPair) prefactor() float64 {
	m := p.moment()
	for j := 1; j <= p.d-2; j++ {
		owner, other := p.alpha, p.beta
		if p.beta.At(j) > 0 {
			owner, other = other, owner
		}
		if p.occupied(j) {
			m /= dampedNorm(owner.Dimension(j), owner.At(j), 2*other.Tail(j+1))
		}
	}
	return m
}

// distanceFromOne follows the largest |quantity − 1| over the pairs on a window that meet the hypotheses of Lemma 3.
// The exponent is that of d. The ladder climbs in √d, since rounding d − √d would make it ragged.
func distanceFromOne(quantity func(indexPair) float64, exponent float64) func(*oracles.Case) oracles.Growth {
	return func(c *oracles.Case) oracles.Growth {
		ell, overlapping, late := c.Each("ell", 1, 2, 3), c.Dropped(disjointSupports), c.Dropped(earlySupport)
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "sqrt_d", From: 8, To: int(math.Sqrt(largestDampedDimension)), Cost: func(root int) time.Duration {
				return time.Duration(ell*ell*ell*(root*root+500)) * 200
			}},
			Order: oracles.BigO, Exponent: 2 * exponent,
			Exact: func(root int) (largest float64) {
				d := root * root
				edge := lastEarlyPosition(d)
				window := indexWindow{1, edge - 1, edge, edge + 1, d - 2, d - 1}
				const earlySlots = 0b111
				patterns, indices := window.patterns(ell), window.indices(ell)
				for a, alpha := range patterns {
					for b, beta := range patterns {
						if (overlapping || supportMask(alpha)&supportMask(beta) == 0) && (late || supportMask(beta)&^earlySlots == 0) {
							largest = max(largest, math.Abs(quantity(indexPair{d, indices[a], indices[b]})-1))
						}
					}
				}
				return largest
			},
		}
	}
}

var lemma3 = oracles.Claim{
	ID:         "m22/lemma-3",
	Title:      "Squares of harmonics with disjoint supports are almost uncorrelated",
	Where:      "Lemma 3, eq 43",
	Statement:  `$|E[Y_α^2 Y_β^2] − 1| ≤ C_ℓ/\sqrt{d}$.`,
	Hypotheses: []string{disjointSupports, earlySupport},
	Uses:       []string{"m22/eq-44", "m22/lemma-1/eq-34", "m22/m-near-one"},
	Note:       pairsOnWindow,
	Quantity:   `$\max |E[Y_α^2 Y_β^2] − 1|$`,
	Check:      oracles.Rate(distanceFromOne(indexPair.moment, -0.5)),
}

var lemma3Sharp = oracles.Claim{
	ID:         "m22/lemma-3/sharp",
	Title:      "The correlation of the squares is of order 1/d",
	Where:      "Lemma 3, eq 43",
	Statement:  `$|E[Y_α^2 Y_β^2] − 1| ≤ C_ℓ/d$.`,
	Hypotheses: lemma3.Hypotheses,
	Added:      true,
	Note:       `Eq 43 has half a power of $d$ to spare; this rate is attained. ` + pairsOnWindow,
	Quantity:   `$\max |E[Y_α^2 Y_β^2] − 1|$`,
	Check:      oracles.Rate(distanceFromOne(indexPair.moment, -1)),
}

func azimuthIntegral(alpha, beta numerics.HarmonicIndex) float64 {
	return numerics.AngleIntegral(2*math.Pi, func(theta float64) float64 { return intPower(gAlpha(alpha, theta)*gAlpha(beta, theta), 2) })
}

var eq44 = oracles.Claim{
	ID:    "m22/eq-44",
	Title: "The mixed moment factorises over the angles",
	Where: "Lemma 3, proof, eq 44",
	Statement: `$E[Y_α^2 Y_β^2] = \frac{Γ(d/2)}{2π^{d/2}} C_α C_β ∫_0^{2π} g_α^2 g_β^2 dθ ∏_{j=1}^{d−2} ∫_0^π ` +
		`\tilde{Q}_{α_j}(\cos θ)^2 \tilde{Q}_{β_j}(\cos θ)^2 \sin(θ)^{2|α^{j+1}|+2|β^{j+1}|+d−j−1} dθ$.`,
	Uses: []string{"m22/eq-25", "m22/prop-2", "m22/g-product-integral", "m22/sine-integral"},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		d, ell := c.Int("d", 3, 9), c.Int("ell", 0, 4)
		alpha, beta := drawIndex(c, "alpha", d, ell), drawIndex(c, "beta", d, ell)
		right = cAlpha(alpha) * cAlpha(beta) / sphereArea(d) * azimuthIntegral(alpha, beta)
		for j := 1; j <= d-2; j++ {
			right *= polarIntegral(d-j-1, func(cos, sin float64) float64 {
				return intPower(polarFactor(alpha, j, cos, sin)*polarFactor(beta, j, cos, sin), 2)
			})
		}
		return squaresMoment(alpha, beta), right
	}).Costing(60 * time.Microsecond),
}

var gProductIntegral = oracles.Claim{
	ID:         "m22/g-product-integral",
	Title:      "The integral over the first angle",
	Where:      "Lemma 3, proof, after eq 44",
	Statement:  `$∫_0^{2π} g_α(θ)^2 g_β(θ)^2 dθ = π/2$.`,
	Hypotheses: []string{oneFrequency},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		ell := c.Int("ell", 0, 7)
		alpha, beta := drawIndex(c, "alpha", 3, ell), drawIndex(c, "beta", 3, c.Int("beta.degree", 0, 2))
		c.Assume(oneFrequency, alpha.At(2) == 0 || beta.At(2) == 0)
		return azimuthIntegral(alpha, beta), math.Pi / 2
	}),
}

const oneFrequency = `$α_{d−1} = 0$ or $β_{d−1} = 0$`

var sineIntegral = oracles.Claim{
	ID:        "m22/sine-integral",
	Title:     "The integral of a power of the sine",
	Where:     "Lemma 3, proof, after eq 44",
	Statement: `$∫_0^π \sin(θ)^k dθ = \sqrt{π} Γ((k+1)/2)/Γ(k/2+1)$, where $k = 2|α^{j+1}|+2|β^{j+1}|+d−j−1$.`,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		k := c.Int("k", 1, 56)
		return sinePowerIntegral(k), math.SqrtPi * halfGamma(k+1) / halfGamma(k+2)
	}),
}

// sineRatio returns Γ(m + (d−j)/2)/Γ(m + (d−j+1)/2).
func (p indexPair) sineRatio(j, m int) float64 { return halfGammaRatio(2*m+p.d-j, 2*m+p.d-j+1) }

// firstLine is the first line of eq 45.
func (p indexPair) firstLine() float64 {
	product := 1 / halfGamma(p.d)
	for j := 1; j <= p.d-2; j++ {
		a, b := p.alpha.Tail(j+1), p.beta.Tail(j+1)
		product *= p.sineRatio(j, a+b) / (p.sineRatio(j, a) * p.sineRatio(j, b))
	}
	return product
}

var eq45 = oracles.Claim{
	ID:    "m22/eq-45",
	Title: "The prefactor M, expanded",
	Where: "Lemma 3, proof, eq 45",
	Statement: `With $ρ_j(m) = Γ(m+(d−j+1)/2)/Γ(m+(d−j)/2)$, $a_j = |α^{j+1}|$ and $b_j = |β^{j+1}|$, ` +
		`$M = \frac{1}{Γ(d/2)} ∏_{j≤d−2} \frac{ρ_j(a_j) ρ_j(b_j)}{ρ_j(a_j+b_j)} ∏_{j∈S_α∪S_β} ρ_j(a_j)^{c_j^α} ρ_j(b_j)^{c_j^β} ρ_j(a_j+b_j)$, ` +
		`where $c_j^α$ is $1$ if $α_j > 0$ and $0$ otherwise.`,
	Hypotheses: []string{disjointSupports, earlySupport},
	Uses:       []string{"m22/eq-44", "m22/g-product-integral", "m22/sine-integral"},
	Note:       `Both products run over $j ≤ d−2$, the positions that have a polar angle.`,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The integral at an occupied position contributes the reciprocal of the printed ratio. As printed, $M$ grows with $d$.`,
		Confirmation: `Exact arithmetic (sympy): for $d = 3$, $α = (0,1,0)$ and $β = (1,0,0)$, $M = 3/2$ and eq 45 gives $3π/8$.`,
		Repair:       `Use the exponents $−c_j^α$ and $−c_j^β$.`,
		Consequence:  `None: the estimate that follows describes the repaired factors, and Lemma 3 holds.`,
	},
	Check: oracles.Identity(expandedPrefactor(1)),
}

func expandedPrefactor(sign int) func(*oracles.Case) (left, right float64) {
	return func(c *oracles.Case) (left, right float64) {
		p := drawLemma3Pair(c)
		right = p.firstLine()
		for j := 1; j <= p.d-2; j++ {
			if a, b := p.alpha.Tail(j+1), p.beta.Tail(j+1); p.occupied(j) {
				right *= intPower(1/p.sineRatio(j, a), sign*min(p.alpha.At(j), 1)) * intPower(1/p.sineRatio(j, b), sign*min(p.beta.At(j), 1)) / p.sineRatio(j, a+b)
			}
		}
		return p.prefactor(), right
	}
}

var eq45Telescoped = oracles.Claim{
	ID:    "m22/eq-45-telescoped",
	Title: "The first line of eq 45 telescopes",
	Where: "Lemma 3, proof, after eq 45",
	Statement: `With $s_j = |α^j|+|β^j|$ and $e_j = (d−j+1)/2$, the first line of eq 45 is ` +
		`$\frac{Γ(|α^2|+d/2) Γ(|β^2|+d/2) Γ(s_{d−1}+1)}{Γ(d/2) Γ(α_{d−1}+1) Γ(β_{d−1}+1) Γ(s_2+d/2)}$ times the product over the occupied $j ≤ d−2$ of ` +
		`$\frac{Γ(|α^{j+1}|+e_j) Γ(|β^{j+1}|+e_j) Γ(s_j+(d−j−1)/2)}{Γ(|α^j|+e_j) Γ(|β^j|+e_j) Γ(s_{j+1}+e_j)}$.`,
	Hypotheses: []string{disjointSupports, earlySupport},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The numerator has $(d−j−1)/2$ for $(d−j+1)/2$, and the product includes $j = 1$, which the boundary factor already accounts for.`,
		Confirmation: `Exact arithmetic (sympy): for $d = 3$, $α = (0,1,0)$ and $β = (1,0,0)$, the first line is $1$ and the telescoped form is $2/3$.`,
		Repair:       `Write $(d−j+1)/2$, and start the product at $j = 2$.`,
		Consequence:  `None: each repaired factor is $1 + O(1/(d−j))$, as the proof says.`,
	},
	Check: oracles.Identity(telescopedPrefactor(1, -1)),
}

// telescopedPrefactor starts the product at j = first, and has Γ(s_j + (d−j+offset)/2) in its numerator.
func telescopedPrefactor(first, offset int) func(*oracles.Case) (left, right float64) {
	return func(c *oracles.Case) (left, right float64) {
		p := drawLemma3Pair(c)
		d, a, b := p.d, p.alpha.Tail, p.beta.Tail
		right = halfGamma(2*a(2)+d) * halfGamma(2*b(2)+d) / (halfGamma(d) * halfGamma(2*a(2)+2*b(2)+d)) * numerics.Binomial(a(d-1)+b(d-1), a(d-1))
		for j := first; j <= d-2; j++ {
			if e := d - j + 1; p.occupied(j) {
				right *= halfGammaRatio(2*a(j+1)+e, 2*a(j)+e) * halfGammaRatio(2*b(j+1)+e, 2*b(j)+e) *
					halfGammaRatio(2*a(j)+2*b(j)+d-j+offset, 2*a(j+1)+2*b(j+1)+e)
			}
		}
		return p.firstLine(), right
	}
}

var mNearOne = oracles.Claim{
	ID:         "m22/m-near-one",
	Title:      "The prefactor M tends to 1",
	Where:      "Lemma 3, proof",
	Statement:  `$M = 1 + O(d^{−1/2})$, where $M$ is $E[Y_α^2 Y_β^2]$ without the factors $1 + K_j |α^{j+1}|/(d−j+1)$ and $1 + K_j |β^{j+1}|/(d−j+1)$.`,
	Hypotheses: []string{disjointSupports, earlySupport},
	Uses:       []string{"m22/eq-45", "m22/eq-45-telescoped"},
	Note:       pairsOnWindow,
	Quantity:   `$\max |M − 1|$`,
	Check:      oracles.Rate(distanceFromOne(indexPair.prefactor, -0.5)),
}
