package compile

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// limitInLaw checks the distribution of a vector's entries, or of independent copies of a number, as many as the size.
func (s statement) limitInLaw() oracles.Check {
	program := s.inDouble()
	copies := func(size int) int {
		if s.Left.Shape.Scalar() {
			return size
		}
		return 1
	}
	return oracles.LimitInLaw(func(c *oracles.Case) oracles.Spectrum {
		defer discardUndefined(c)
		q := s.start(program, c)
		law := eval.LawOf(q.frame, s.Law)
		sample := func(size int, rng *rand.Rand) (points []float64) {
			q.frame.Grow(size)
			for range copies(size) {
				q.frame.Draw(rng)
				points = append(points, q.frame.Side(0).Data...)
			}
			return slices.Clip(points)
		}
		const perPoint = 200 // nanoseconds that the judge takes
		q.price(func(size int, work checker.Work) float64 {
			return trialCost(work, copies(size)) + perPoint*float64(size)
		})
		q.begin(func(size int) { sample(size, rehearsal()) })
		return oracles.Spectrum{Ladder: q.Ladder, CDF: law.CDF, Transforms: transforms(law), Sample: func(size int, rng *rand.Rand) []float64 {
			defer discardUndefined(c)
			return sample(size, rng)
		}}
	}).Weighing(ladderWeight)
}

// transforms are two bounded functions of the standardised point z, one that sees the spread and one the centre.
func transforms(law eval.Law) []oracles.Transform {
	standard := func(x float64) float64 { return (x - law.Centre) / law.Spread }
	list := []oracles.Transform{
		{Part: oracles.Part{Name: "the mean of 1/(1 + z²), for the standardised point z"}, F: func(x float64) float64 { return 1 / (1 + standard(x)*standard(x)) }},
		{Part: oracles.Part{Name: "the mean of 1/(1 + exp(z)), for the standardised point z"}, F: func(x float64) float64 { return 1 / (1 + math.Exp(standard(x))) }},
	}
	for i := range list {
		list[i].Limit = integrate(list[i].F, law)
	}
	return list
}

// integrate returns the mean of a bounded function by bisection, which finds the atoms of a law as well as its density.
func integrate(f func(float64) float64, law eval.Law) float64 {
	const tolerance = 1e-6 // of mass times width; the error is of second order
	point := func(angle float64) float64 { return law.Centre + law.Spread*math.Tan(angle) }
	var between func(a, b, below, upTo float64) float64
	between = func(a, b, below, upTo float64) float64 {
		middle := (a + b) / 2
		if !((upTo-below)*(b-a) > tolerance) {
			return (upTo - below) * f(point(middle))
		}
		split := law.CDF(point(middle))
		return between(a, middle, below, split) + between(middle, b, split, upTo)
	}
	return between(-math.Pi/2, math.Pi/2, 0, 1)
}
