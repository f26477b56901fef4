package m22

import "github.com/lemmacheck/lemmacheck/oracles"

func mainText() []oracles.Claim { return []oracles.Claim{theorem3Test, theorem3Train, theorem3Norm} }
