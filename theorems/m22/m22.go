// Package m22 holds the claims of the paper on inner-product kernel matrices in the polynomial regime.
package m22

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/appendixa"
	"github.com/lemmacheck/lemmacheck/theorems/m22/appendixb"
	"github.com/lemmacheck/lemmacheck/theorems/m22/appendixc"
	"github.com/lemmacheck/lemmacheck/theorems/m22/maintext"
)

// Claims returns the claims in the order of the paper.
func Claims() []oracles.Claim {
	return slices.Concat(maintext.Claims(), appendixa.Claims(), appendixb.Claims(), appendixc.Claims())
}
