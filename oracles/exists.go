package oracles

import (
	"math/rand/v2"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/constant"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A Need is the least constant for which one case of a bound holds, such as left/right for left ≤ C·right.
// It has either an Exact value or a random Sample. Leave the costly work to those: a case may be far too large to run.
type Need struct {
	Exact func() float64
	// The need is the mean of the samples. If Tail is not 0, it is the level that they exceed with that probability.
	Sample func(rng *rand.Rand) float64
	Tail   float64
	// Cost is the nominal time of Exact, or of one sample, where that is well above 100 ns.
	Cost time.Duration
}

// Exists checks that one constant, of that name, covers the [Need] of every case. It pushes the inputs toward the ends
// of their ranges, singly and together, and refutes where the need grows without bound. Otherwise it reports the best
// constant found. Draw the sizes with [Case.Size], and call [Case.Exists] after any inputs on which the constant may depend.
func Exists(name string, need func(c *Case) Need) Check {
	return run.NewCheck(evidence.KindConstant, evidence.Extrapolated, constant.OfNeeds(name, func(c *draw.Case) constant.Declared {
		return constant.Declared(need((*Case)(c)))
	}))
}
