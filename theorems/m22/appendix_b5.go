package m22

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func appendixB5() []oracles.Claim {
	return slices.Concat(lemma10Claims(), lemma11Claims())
}
