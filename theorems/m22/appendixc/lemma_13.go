package appendixc

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var lemma13 = oracles.Claim{
	ID:         "m22/lemma-13",
	Title:      "Hypercontractivity for the top degrees of the hypercube",
	Where:      "Lemma 13",
	Statement:  `On the hypercube, ` + reverseHolder + `.`,
	Hypotheses: []string{topDegreesOnly, integerExponent},
	Uses:       []string{"m22/lemma-12", "m22/lemma-13/proof/mirror"},
	Check:      oracles.Inequality(cubeReverseHolder(topDegreesOnly, func(d, ell int) (lowest, highest int) { return d - ell, d })).Costing(cubeNormCost),
}

var lemma13Mirror = oracles.Claim{
	ID:        "m22/lemma-13/proof/mirror",
	Title:     "A parity is the full parity times that of the complement",
	Where:     "Lemma 13, proof",
	Statement: `$Y_S(x) = Y_{S^c}(x) ∏_i x_i$ for every set $S$ and vertex $x$.`,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		d := c.Int("d", 1, 9)
		k, x := c.Int("k", 0, d), c.Signs("x", 1, d).RawRowView(0)
		parities, complements := numerics.Hypercube.Features(k, x), numerics.Hypercube.Features(d-k, x)
		// Taking complements reverses the order of the sets.
		slices.Reverse(complements)
		floats.Scale(floats.Prod(x), complements)
		return mat.NewVecDense(len(parities), parities), mat.NewVecDense(len(complements), complements)
	}),
}
