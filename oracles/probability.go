package oracles

import (
	"math/rand/v2"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/engine/stat"
)

// An Event is a statement about a probability: P(Occurs) Relation Bound.
type Event struct {
	// Occurs draws one sample.
	Occurs   func(rng *rand.Rand) bool
	Relation Relation
	Bound    float64
	// Cost is the nominal time of one sample, where that is well above 100 ns.
	Cost time.Duration
	// Scored, if not nil, lets the judge reach probabilities down to 10⁻⁹. Without it, a case whose bound is far
	// below one in the number of samples stays undecided.
	Scored *Scored
	// Floor is the least probability that is to be resolved, for an event too costly for the default of 10⁻⁹. A case
	// with both sides below it can still refute the claim. Otherwise the verdict lists it as out of range.
	Floor float64
}

// Events is a statement about a function of a few probabilities, which must be monotone in each.
type Events struct {
	// Occur fills occurs, which has Count entries, from one draw.
	Count    int
	Occur    func(rng *rand.Rand, occurs []bool)
	Sides    func(probabilities []float64) (left, right float64)
	Relation Relation
	Cost     time.Duration
	Scored   *Scored
}

// Scored gives events as functions of independent standard normal numbers, so that the judge can move toward them.
type Scored struct {
	Dimension int
	// Margin says whether an event occurs at those scores, and how nearly: the nearer it is to occurring, the greater.
	Margin func(event int, scores []float64) (margin float64, occurs bool)
}

// Probability checks an [Event] with exact binomial bounds.
func Probability(event func(c *Case) Event) Check {
	return run.NewCheck(evidence.KindProbability, evidence.Statistical, stat.Probabilities(func(c *draw.Case) stat.Events {
		e := event((*Case)(c))
		return stat.Events{
			Count: 1, Relation: e.Relation, Cost: e.Cost, Scored: (*stat.Scored)(e.Scored), Bound: &e.Bound, Floor: e.Floor,
			Occur: func(rng *rand.Rand, occurs []bool) { occurs[0] = e.Occurs(rng) },
			Sides: func(p []float64) (float64, float64) { return p[0], e.Bound },
		}
	}))
}

// Probabilities checks [Events].
func Probabilities(events func(c *Case) Events) Check {
	return run.NewCheck(evidence.KindExpectation, evidence.Statistical, stat.Probabilities(func(c *draw.Case) stat.Events {
		e := events((*Case)(c))
		return stat.Events{Count: e.Count, Occur: e.Occur, Sides: e.Sides, Relation: e.Relation, Cost: e.Cost, Scored: (*stat.Scored)(e.Scored)}
	}))
}
