package oracles

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/engine/stat"
)

// A Growth is a quantity whose absolute value is claimed to be of the order of size^Exponent × Times(size).
// It has either an Exact value or a random Trial at each size.
type Growth struct {
	Ladder
	Exact func(size int) float64
	Trial func(size int, rng *rand.Rand) float64

	// Order is [BigO], [Omega] or [Theta].
	Order    Relation
	Exponent float64
	// Times, if not nil, is a further positive factor of the order, such as a logarithm.
	Times func(size int) float64
	// Logarithmic says that Times grows or falls more slowly than any power.
	Logarithmic bool
	// InMean makes the claim one about the expectation of the trials. Otherwise it is one in probability.
	InMean bool
	// Attained says that every case attains the order of a bound. Its resolution is then that of the coarsest case, as for a Θ.
	Attained bool
}

// Rate checks a [Growth] by its exponent, and reports the largest constant found. For a constant that may depend on
// none of several inputs, see [Exists].
func Rate(growth func(c *Case) Growth) Check {
	return run.NewCheck(evidence.KindRate, evidence.Extrapolated, stat.Rate(func(c *draw.Case) stat.Growth {
		g := growth((*Case)(c))
		return stat.Growth{Quantity: g.ofOne(g.Exact, g.Trial), Order: g.Order, Exponent: g.Exponent, Times: g.Times, Logarithmic: g.Logarithmic, InMean: g.InMean, Attained: g.Attained}
	}))
}
