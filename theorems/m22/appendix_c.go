package m22

import "github.com/lemmacheck/lemmacheck/oracles"

func appendixC() []oracles.Claim { return nil }
