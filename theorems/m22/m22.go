// Package m22 holds the claims of the paper on inner-product kernel matrices in the polynomial regime.
package m22

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// Claims returns the claims in the order of the paper.
func Claims() []oracles.Claim {
	return slices.Concat(mainText(), appendixA(), appendixB(), appendixB5(), appendixC())
}
