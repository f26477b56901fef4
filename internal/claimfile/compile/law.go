package compile

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/quadrature"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// limitInLaw checks the distribution of a vector's entries, or of independent copies of a number, as many as the size.
func (s statement) limitInLaw() oracles.Check {
	start := s.sequences()
	copies := func(size int) int {
		if s.Left.Shape.IsScalar() {
			return size
		}
		return 1
	}
	return oracles.LimitInLaw(func(c *oracles.Case) oracles.Spectrum {
		defer domain.LeaveUndefined(c)
		q := start(c)
		if q.Formula.Expansion != nil {
			return oracles.Spectrum{Ladder: q.Ladder}
		}
		claimed, profile := eval.LawOf(q.frame, s.Law)
		dithered := q.dithering()
		sample := func(size int, rng *rand.Rand) (points []float64) {
			const sizesPerTrial = 8
			for k := range copies(size) {
				if k%max(copies(size)/sizesPerTrial, 1) == 0 {
					q.frame.Grow(q.admitted(dithered(size, rng)))
				}
				q.frame.Draw(rng)
				points = append(points, q.frame.Side(0).Data...)
			}
			return slices.Clip(points)
		}
		const perPoint = 200 // nanoseconds that the judge takes
		q.price(func(size int, work cost.Work) float64 {
			return trialCost(work, copies(size)) + perPoint*float64(size)
		})
		q.begin(func(size int) { sample(size, probeStream()) })
		return oracles.Spectrum{Ladder: q.Ladder, CDF: continuousCDF(claimed), Transforms: transforms(claimed, profile), Sample: func(size int, rng *rand.Rand) []float64 {
			defer domain.LeaveUndefined(c)
			return sample(size, rng)
		}}
	}).Weighing(ladderWeight)
}

// continuousCDF returns the distribution function of a law with a density. Points may converge to an atom without ever
// being on it, so for a lattice law it returns nil, and the transforms decide alone.
func continuousCDF(d law.Distribution) func(float64) float64 {
	if d.Step > 0 {
		return nil
	}
	return func(x float64) float64 { return d.Tails(x).Below }
}

// transforms are bounded functions of the standardised point z: one sees the spread, one the centre, and for a
// lattice law one sees whether the points gather at its atoms.
func transforms(d law.Distribution, profile law.Profile[float64]) []oracles.Transform {
	standard := func(x float64) float64 { return (x - profile.Mean) / cmp.Or(profile.SD, 1) }
	list := []oracles.Transform{
		{Part: oracles.Part{Name: "the mean of 1/(1 + z²), for the standardised point z"}, F: func(x float64) float64 { return 1 / (1 + standard(x)*standard(x)) }},
		{Part: oracles.Part{Name: "the mean of 1/(1 + exp(z)), for the standardised point z"}, F: func(x float64) float64 { return 1 / (1 + math.Exp(standard(x))) }},
	}
	if d.Step > 0 {
		list = append(list, oracles.Transform{Part: oracles.Part{Name: "the mean nearness to an atom"}, F: func(x float64) float64 {
			return (1 + math.Cos(2*math.Pi*(x-d.Low)/d.Step)) / 2
		}})
	}
	for i, transform := range list {
		const tolerance = 1e-8
		// A bounded function may be followed to where the points round to the ends of the support.
		over := d
		if over.Step == 0 {
			over.Low, over.High = math.Inf(-1), math.Inf(1)
		}
		list[i].Limit = quadrature.Mean(over, func(x float64) quadrature.Sample { return quadrature.Sample{Value: transform.F(x)} }, tolerance).Value
	}
	return list
}
