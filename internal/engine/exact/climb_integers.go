package exact

import (
	"math"
	"slices"
	"sort"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// solveInteger moves one integer of a case to where a condition comes nearest to failing. An equation among k integers is
// then searched in k − 1 dimensions, where a walk would have to stumble on all k at once.
func (c *climber) solveInteger() {
	from := c.evaluate(c.r, draw.Origin{Source: draw.Source{Random: c.rng, Even: true}})
	if c.left--; !from.usable() {
		return
	}
	i := c.rng.IntN(len(from.Drawn()))
	d := from.Drawn()[i]
	if !d.IsRange() {
		return
	}
	entry := c.rng.IntN(len(d.Data))
	marginAt := func(offset int) float64 {
		drawn := slices.Clone(from.Drawn())
		drawn[i].Data = slices.Clone(d.Data)
		drawn[i].Data[entry] = d.Lo + float64(offset)
		e := c.try(drawn)
		if e == nil {
			return math.Inf(-1)
		} else if c.suspicious(e) {
			c.offer(e)
		}
		return e.margin()
	}
	sort.Search(int(d.Hi-d.Lo), func(offset int) bool { return c.left <= 0 || marginAt(offset+1) <= marginAt(offset) })
}
