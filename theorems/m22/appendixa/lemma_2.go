package appendixa

import (
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func lemma2Claims() []oracles.Claim {
	return []oracles.Claim{lemma2, lastIndex, eq37, eq37Holder, eq38, eq38Sharp}
}

var lemma2 = oracles.Claim{
	ID:        "m22/lemma-2",
	Title:     "Each lone position makes a fourth moment smaller",
	Where:     "Lemma 2, eq 36",
	Statement: `$|E[Y_α Y_β Y_γ Y_δ]| ≤ C_ℓ ∏_{j∈r} \frac{1}{d−j}$, where $r$ holds the $j ≤ d−1$ at which exactly one of the four indices is non-zero.`,
	Uses:      []string{"m22/prop-2", "m22/lemma-2/proof/last-index", "m22/eq-38", "m22/eq-40-41-lower-bound", "m22/eq-42"},
	Note: `The ladder follows the least constant over all quadruples with a lone position that are supported on ` +
		`$1$, $2$, one further position and $d−1$. Eq 37 covers the quadruples with none.`,
	Quantity: `the least $C_ℓ$ that will do`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		ell, third := c.Each("ell", 2, 3), c.EachChoice("position", "d/2", "d-2")
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "d", From: 16, To: 4096, Cost: func(d int) time.Duration { return time.Duration(ell*ell*ell*(d+200)) * 2 * time.Microsecond }},
			Order:  oracles.BigO,
			Exact: func(d int) float64 {
				if third == "d/2" {
					return loneConstant(indexWindow{1, 2, d / 2, d - 1}, ell)
				}
				return loneConstant(indexWindow{1, 2, d - 2, d - 1}, ell)
			},
		}
	}),
}

// loneConstant is the least constant of eq 36 for the quadruples on the window that have a lone position.
func loneConstant(window indexWindow, ell int) float64 {
	patterns, indices, constant := window.patterns(ell), window.indices(ell), 0.0
	d := len(indices[0])
	for _, places := range numerics.Subsets(len(patterns)+3, 4) {
		var small, spread [4]numerics.HarmonicIndex
		var mask uint64
		for i, place := range places {
			small[i], spread[i] = patterns[place-i], indices[place-i]
			mask ^= oddPositions(small[i])
		}
		if mask != 0 {
			continue
		}
		if lone := lonePositions(small[:]); lone != nil {
			scaled := math.Abs(numerics.HarmonicMoment(spread[:]...))
			for _, slot := range lone {
				scaled *= float64(d - window[slot-1])
			}
			constant = max(constant, scaled)
		}
	}
	return constant
}

var lastIndex = oracles.Claim{
	ID:         "m22/lemma-2/proof/last-index",
	Title:      "A lone frequency makes the fourth moment vanish",
	Where:      "Lemma 2, proof",
	Statement:  `$E[Y_α Y_β Y_γ Y_δ] = 0$.`,
	Hypotheses: []string{loneFrequency},
	Uses:       []string{"m22/prop-2"},
	Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
		d := c.Int("d", 3, 4)
		ell, early := c.Int("ell", 1, 10-2*d), positionsUpTo(d-2)
		if c.Dropped(loneFrequency) {
			early = append(early, d-1)
		}
		frequency := c.Int("frequency", 1, ell)
		alpha := drawIndexOn(c, "alpha before d-1", d, ell-frequency, early[:d-2])
		alpha[d-2], alpha[d-1] = frequency, c.Int("sine", 0, 1)
		quadruple := []numerics.HarmonicIndex{alpha, drawIndexOn(c, "beta", d, ell, early), drawIndexOn(c, "gamma", d, ell, early), drawIndexOn(c, "delta", d, ell, early)}
		return numerics.Sphere.Cubature(d, 4*ell).Mean(func(x []float64) float64 { return c.Rounded(floats.Prod(angularFeatures(quadruple, x))) }), 0
	}).Costing(500 * time.Microsecond),
}

const loneFrequency = `exactly one of the four indices is non-zero at $d−1$`

// fourthNorms returns the product of the L⁴ norms of the harmonics.
func fourthNorms(indices []numerics.HarmonicIndex) float64 {
	product := 1.0
	for _, alpha := range indices {
		product *= math.Pow(squaresMoment(alpha, alpha), 0.25)
	}
	return product
}

var eq37 = oracles.Claim{
	ID:        "m22/eq-37",
	Title:     "Fourth moments of the basis are bounded",
	Where:     "Lemma 2, proof, eq 37",
	Statement: `$|E[Y_α Y_β Y_γ Y_δ]| ≤ 3^{2ℓ}$.`,
	Uses:      []string{"m22/eq-37/holder", "m22/lemma-14"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		d, ell := c.Int("d", 3, 9), c.Int("ell", 0, 3)
		return math.Abs(numerics.HarmonicMoment(drawQuadruple(c, d, ell)...)), intPower(3, 2*ell)
	}),
}

var eq37Holder = oracles.Claim{
	ID:        "m22/eq-37/holder",
	Title:     "Hölder's inequality for four harmonics",
	Where:     "Lemma 2, proof, eq 37",
	Statement: `$|E[Y_α Y_β Y_γ Y_δ]| ≤ ‖Y_α‖_4 ‖Y_β‖_4 ‖Y_γ‖_4 ‖Y_δ‖_4$.`,
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		quadruple := drawQuadruple(c, c.Int("d", 3, 7), c.Int("ell", 1, 4))
		return math.Abs(numerics.HarmonicMoment(quadruple...)), fourthNorms(quadruple)
	}).Costing(40 * time.Microsecond),
}

const (
	sharedFrequency = `$d−1 ∉ r$`
	loneRatioCost   = 100 * time.Microsecond
)

var eq38 = oracles.Claim{
	ID:    "m22/eq-38",
	Title: "The fourth moment factorises over the lone positions",
	Where: "Lemma 2, proof, eqs 38-39",
	Statement: `$|E[Y_α Y_β Y_γ Y_δ]| ≤ 3^{2ℓ} ∏_{j∈r} R_j$, where $R_j$ is the absolute mean of the product of the four $j$-th factors of eq 27, ` +
		`over the product of their $L^4$ norms.`,
	Hypotheses: []string{sharedFrequency},
	Uses:       []string{"m22/eq-37", "m22/prop-2"},
	Check: oracles.Inequality(factorisedMoment(func(quadruple []numerics.HarmonicIndex) float64 {
		return intPower(3, 2*quadruple[0].Tail(1))
	})).Costing(loneRatioCost),
}

var eq38Sharp = oracles.Claim{
	ID:         "m22/eq-38/sharp",
	Title:      "The factorised bound before hypercontractivity",
	Where:      "Lemma 2, proof, eqs 38-39",
	Statement:  `$|E[Y_α Y_β Y_γ Y_δ]| ≤ ‖Y_α‖_4 ‖Y_β‖_4 ‖Y_γ‖_4 ‖Y_δ‖_4 ∏_{j∈r} R_j$.`,
	Hypotheses: []string{sharedFrequency},
	Added:      true,
	Note:       `The factor $3^{2ℓ}$ leaves eq 38 so much slack that an error in $R_j$ would pass; this form is attained.`,
	Check:      oracles.Inequality(factorisedMoment(fourthNorms)).Costing(loneRatioCost),
}

func factorisedMoment(prefactor func([]numerics.HarmonicIndex) float64) func(*oracles.Case) (left, right float64) {
	return func(c *oracles.Case) (left, right float64) {
		d := c.Int("d", 3, 6)
		quadruple := drawQuadruple(c, d, c.Int("ell", 1, 4))
		lone := lonePositions(quadruple)
		if slices.Contains(lone, d-1) {
			c.Discard(sharedFrequency)
		}
		right = prefactor(quadruple)
		for _, j := range lone {
			right *= math.Abs(polarMean(d-j+1, func(cos, sin float64) float64 {
				product := 1.0
				for _, theta := range quadruple {
					product *= polarFactor(theta, j, cos, sin)
				}
				return c.Rounded(product)
			}))
			for _, theta := range quadruple {
				right /= math.Pow(polarMean(d-j+1, func(cos, sin float64) float64 { return intPower(polarFactor(theta, j, cos, sin), 4) }), 0.25)
			}
		}
		return math.Abs(numerics.HarmonicMoment(quadruple...)), right
	}
}
