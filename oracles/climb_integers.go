package oracles

import (
	"math"
	"slices"
	"sort"
)

// solveInteger moves one integer of a case to where a condition comes nearest to failing. An equation among k integers is
// then searched in k − 1 dimensions, where a walk would have to stumble on all k at once.
func (c *climber) solveInteger() {
	from := c.evaluate(c.r, origin{source: source{random: c.rng, even: true}})
	if c.left--; !from.usable() {
		return
	}
	i := c.rng.IntN(len(from.drawn))
	d := from.drawn[i]
	if !d.isRange() {
		return
	}
	entry := c.rng.IntN(len(d.data))
	marginAt := func(offset int) float64 {
		drawn := slices.Clone(from.drawn)
		drawn[i].data = slices.Clone(d.data)
		drawn[i].data[entry] = d.lo + float64(offset)
		e := c.try(drawn)
		if e == nil {
			return math.Inf(-1)
		} else if c.suspicious(e) {
			c.offer(e)
		}
		return e.margin()
	}
	sort.Search(int(d.hi-d.lo), func(offset int) bool { return c.left <= 0 || marginAt(offset+1) <= marginAt(offset) })
}

// isRange reports whether an input is made of integers whose order means something, and too many to try in turn.
func (d *draw) isRange() bool {
	const few = 16
	return d.integer && !d.opaque && !d.isChoice() && len(d.data) > 0 && d.hi-d.lo > few
}
