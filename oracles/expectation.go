package oracles

import (
	"math/rand/v2"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/engine/stat"
)

// A Mean is a statement about an expectation: E[Sample] Relation Claimed.
type Mean struct {
	Sample   func(rng *rand.Rand) float64
	Relation Relation
	Claimed  float64
	// Scale is the typical size against which a mean near zero is resolved. The default is 1.
	Scale float64
	// Cost is the nominal time of one sample, where that is well above 100 ns.
	Cost time.Duration
}

// Moments is a statement about any function of several expectations, such as a variance.
type Moments struct {
	// Sample fills values, which has Count entries, from one draw.
	Count  int
	Sample func(rng *rand.Rand, values []float64)
	// Sides computes both sides from the expectations of the values. They are compared entry by entry.
	Sides    func(means []float64) (left, right []float64)
	Relation Relation
	Scale    float64
	Cost     time.Duration
	// Rare says that the values can vary although draws seldom show it. Samples that never vary then decide nothing.
	Rare bool
	// Spiked says that an event too rare to be drawn makes a value vastly larger, so that samples decide nothing.
	Spiked bool
}

// Expectation checks a [Mean] by sampling. Prefer [Integral] where enumeration or quadrature is possible.
func Expectation(mean func(c *Case) Mean) Check {
	return run.NewCheck(evidence.KindExpectation, evidence.Statistical, stat.Expectations(func(c *draw.Case) stat.Moments {
		m := mean((*Case)(c))
		return stat.Moments{
			Count: 1, Relation: m.Relation, Scale: m.Scale, Cost: m.Cost,
			Sample: func(rng *rand.Rand, values []float64) { values[0] = m.Sample(rng) },
			Sides:  func(means []float64) ([]float64, []float64) { return []float64{means[0]}, []float64{m.Claimed} },
		}
	}))
}

// Expectations checks [Moments] by sampling.
func Expectations(moments func(c *Case) Moments) Check {
	return run.NewCheck(evidence.KindExpectation, evidence.Statistical, stat.Expectations(func(c *draw.Case) stat.Moments { return stat.Moments(moments((*Case)(c))) }))
}
