package constant

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// Declared is an oracles.Need.
type Declared struct {
	Exact  func() float64
	Sample func(rng *rand.Rand) float64
	Tail   float64
	Cost   time.Duration
}

// OfNeeds returns the judge of a claim that is written in Go.
func OfNeeds(name string, need func(*draw.Case) Declared) *Judge {
	return &Judge{Name: name, Measure: func(c *draw.Case, q Request) Need {
		d := need(c)
		d.Cost = max(d.Cost, 100*time.Nanosecond)
		switch {
		case (d.Exact == nil) == (d.Sample == nil) || !(0 <= d.Tail && d.Tail < 1):
			panic("a Need has either Exact or Sample, and a Tail from 0 to below 1")
		case q.Budget == 0:
			return Need{}
		case d.Sample != nil:
			return d.sampled(c, q)
		case d.Cost > q.Budget:
			c.OutOfRange(draw.TooCostly)
		}
		c.Charge(4 * d.Cost)
		value := d.Exact()
		switch {
		case math.IsNaN(value):
			c.Undefined("the need is not a number")
		case !math.IsInf(value, 1) && isRounding(c, value, need):
			c.OutOfRange("too few digits")
		}
		return Exactly(max(value, 0))
	}}
}

// isRounding reports whether a need moves far more than its inputs do, as one does whose terms have cancelled.
func isRounding(c *draw.Case, value float64, need func(*draw.Case) Declared) (is bool) {
	const distance, most = 1e-9, 1e-3
	if !slices.ContainsFunc(c.Drawn(), draw.Movable) {
		return false
	}
	for _, by := range []float64{distance, -distance / math.E, distance / 9} {
		_, _ = c.Scaled(1 + by).Play(func(beside *draw.Case) { is = is || !(math.Abs(need(beside).Exact()-value) <= most*math.Abs(value)) }) // a neighbour may lie outside
	}
	return is
}

// Sample draws, in rounds that grow, until a need is known well enough or there can be no more. A few draws understate their
// own spread, so the first round takes a share of all that there may be. upTo returns the need after a number of draws.
func Sample(care Care, least, most int, upTo func(draws int) Need) Need {
	const growth = 4
	aim := aimedError
	if care == Glancing {
		aim = glancingError
	}
	for draws := max(least, most/growth/growth); ; draws = min(growth*draws, most) {
		if n := upTo(draws); n.High <= n.Low*(1+2*aim) || draws+draws/2 >= most {
			return n
		}
	}
}

func (d Declared) sampled(c *draw.Case, q Request) Need {
	// So many samples must be expected on either side of a level.
	const leastSamples, leastBeyond, mostSamples = 16, 8, 1 << 20
	least, most := float64(leastSamples), min(int(q.Budget/d.Cost), mostSamples)
	if d.Tail > 0 {
		least = leastBeyond / min(d.Tail, 1-d.Tail)
	}
	if least > float64(most) {
		c.OutOfRange(draw.TooCostly)
	}
	var samples []float64
	return Sample(q.Care, int(least), most, func(draws int) Need {
		for len(samples) < draws {
			c.Charge(d.Cost)
			if samples = append(samples, d.Sample(q.Rng)); math.IsInf(samples[len(samples)-1], 0) {
				c.OutOfRange("overflow")
			}
		}
		count := float64(draws)
		mean, deviation := stat.MeanStdDev(samples, nil)
		at := func(errors float64) float64 { return mean + errors*deviation/math.Sqrt(count) }
		if slices.Sort(samples); d.Tail > 0 && !math.IsNaN(mean) {
			at = func(errors float64) float64 {
				return stat.Quantile(1-d.Tail+errors*math.Sqrt(d.Tail*(1-d.Tail)/count), stat.Empirical, samples, nil)
			}
		}
		return Need{Value: max(at(0), 0), Low: max(at(-1), 0), High: max(at(1), 0), Samples: draws}
	})
}
