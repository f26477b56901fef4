package m22

import "github.com/lemmacheck/lemmacheck/oracles"

func appendixB5() []oracles.Claim { return nil }
