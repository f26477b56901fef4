package m22

import "github.com/lemmacheck/lemmacheck/oracles"

func mainText() []oracles.Claim { return nil }
