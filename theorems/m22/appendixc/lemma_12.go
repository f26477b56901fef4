package appendixc

import (
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

var lemma12 = oracles.Claim{
	ID:         "m22/lemma-12",
	Title:      "Hypercontractivity on the hypercube",
	Where:      "Lemma 12",
	Statement:  `On the hypercube, ` + reverseHolder + `.`,
	Hypotheses: []string{degreeAtMostEll, integerExponent},
	Note:       `The sphere has its own claim, m22/lemma-14.`,
	Check:      oracles.Inequality(cubeReverseHolder(degreeAtMostEll, func(_, ell int) (lowest, highest int) { return 0, ell })).Costing(cubeNormCost),
}

var lemma12Attained = tight.Attained(lemma12, `For $q = 2$ the two sides are equal, by Parseval's identity.`,
	oracles.Identity(func(c *oracles.Case) (norm, bound float64) {
		d := c.Int("d", 1, 6)
		ell := c.Int("ell", 0, d)
		coefficients, values := drawParitySum(c, d, 0, ell)
		return normAndBound(d, ell, 2, coefficients, values)
	}).Costing(cubeNormCost))
