package m22

import "github.com/lemmacheck/lemmacheck/oracles"

func appendixB() []oracles.Claim { return nil }
