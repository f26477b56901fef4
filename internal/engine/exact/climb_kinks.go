package exact

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evolve"
)

// evolve climbs along a ridge on which gradients and blind steps both stall, until at most so many evaluations are left.
func (c *climber) evolve(start *evaluation, end int) {
	// A run is given up if it has not gained a share of what is still lacking, in so many evaluations for each coordinate.
	const firstStep, patience, share = 0.2, 30, 0.03
	room, _ := roomFrom(start)
	chart, best := draw.NewChart(start.Drawn(), draw.NoGauge), start
	mark, markedAt := room(start), c.left
	evolve.Landscape{
		Dimension: len(chart.Axes),
		At: func(x []float64) (height, violation float64) {
			e := c.try(chart.At(x))
			if e == nil {
				return 0, math.Inf(1)
			}
			if room(e) < room(best) {
				if c.suspicious(e) && !c.suspicious(best) {
					c.offer(e)
				}
				best = e
			}
			if room(best) < mark-share*math.Abs(mark) {
				mark, markedAt = room(best), c.left
			}
			return -room(e), 0
		},
		Spent: func() bool {
			return c.left <= end || math.Abs(room(best)) < glimpsed || markedAt-c.left > patience*(4+len(chart.Axes))
		},
	}.From(c.rng, make([]float64, len(chart.Axes)), firstStep, polished)
	c.offer(best)
}

// isFlat reports whether both sides may be all rounding, as where a function is constant. That would lure every climb.
func (q *Comparison) isFlat(e *evaluation) bool { return q.Kinked && e.scale < flatScale }
