package lr

import "github.com/lemmacheck/lemmacheck/oracles"

// Claims returns the claims in the order of the notes.
func Claims() []oracles.Claim { return nil }
