package m22

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func appendixB5() []oracles.Claim {
	return slices.Concat(lemma10Claims(), proposition8Claims(), lemma11Claims())
}
