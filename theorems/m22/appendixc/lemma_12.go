package appendixc

import (
	"github.com/lemmacheck/lemmacheck/oracles"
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
