package m22

import "github.com/lemmacheck/lemmacheck/oracles"

func appendixA() []oracles.Claim { return nil }
