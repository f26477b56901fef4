package oracles_test

import (
	"math"
	"testing"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// 1 ∓ (3/n + 3·log(n)/crest) has no limit, and turns at n = crest.
func TestClosedFormThatTurnsAwayDoesNotHold(t *testing.T) {
	t.Parallel()
	const top = 10000
	for _, sign := range []float64{-1, 1} {
		for crest := 100.0; crest < top/2; crest *= 1.2 {
			result := judge(t, oracles.Limit(func(*oracles.Case) oracles.Sequence {
				return oracles.Sequence{Ladder: oracles.Ladder{Size: "n", From: 8, To: top}, Limit: 1, Exact: func(size int) float64 {
					n := float64(size)
					return 1 + sign*3*(1/n+math.Log(n)/crest)
				}}
			}), oracles.Settings{Seed: 1})
			if result.Verdict == oracles.Holds {
				t.Errorf("with the sign %g and a turn at %.0f it holds, to %.2g", sign, crest, result.Resolution)
			}
		}
	}
}
