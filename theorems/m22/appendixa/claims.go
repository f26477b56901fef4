// Package appendixa holds the claims of Appendix A, the proof of Proposition 1 on the sphere.
package appendixa

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// Claims returns the claims in the order of the paper.
func Claims() []oracles.Claim {
	return slices.Concat(proposition2Claims(), varianceSplitClaims(), rowSumClaims(),
		lemma1Claims(), lemma2Claims(), lemma2FactorClaims(), lemma3Claims())
}
