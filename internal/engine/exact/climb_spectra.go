package exact

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// Some inequalities fail only where eigenvalues are spread over decades, and the leading direction of one matrix is
// very nearly orthogonal to that of another. Random cases miss that, and a climb on the relative margin ends among
// commuting matrices. But with the spectra held fixed, the plain gap between the sides falls fastest toward just such a place.

// spectralGap is the most decades between two neighbouring singular values of a factor.
const spectralGap = 2.5

// spread returns the inputs of a case with new matrices, whose spectra are spread over decades.
// If onAxes, the leading direction of each is a coordinate axis of its own, as far as there are enough.
func (c *climber) spread(from *evaluation, onAxes bool) []draw.Input {
	drawn, small := slices.Clone(from.Drawn()), c.rng.IntN(4) > 0
	axis, sharedGap := 0, c.rng.Float64()
	for i := range drawn {
		d := &drawn[i]
		d.Data = slices.Clone(d.Data)
		switch {
		case d.IsFreeMatrix():
			lengths := []float64{1}
			for column := range d.Cols - 1 {
				gap := c.rng.Float64()
				if onAxes && column == 0 {
					gap = sharedGap + gap/2
				}
				lengths = append(lengths, lengths[column]*math.Pow(10, -spectralGap*gap))
			}
			for k := range d.Data {
				if d.Data[k] = c.rng.NormFloat64(); onAxes && k%d.Cols == 0 && k/d.Cols != axis%d.Rows {
					d.Data[k] = 0
				}
			}
			d.Orthogonalise(func(column int) float64 { return lengths[column] })
			axis++
		case d.Logarithmic && len(d.Data) == 1 && small:
			// It may be what keeps a matrix from being singular.
			d.Data[0] = d.Fit(1e-14)
		}
	}
	return drawn
}

// turn turns matrices of widely spread spectra to close the gap.
func (c *climber) turn(from *evaluation) {
	if start := c.try(c.spread(from, false)); start != nil {
		c.optimise(start, draw.FixedSpectra, glimpsed/10)
	}
}

// align tries leading directions that are exactly orthogonal. The terms of first order then vanish, and along the axes
// they leave no rounding behind, which would swamp the rest in any other position.
func (c *climber) align(from *evaluation) {
	if e := c.try(c.spread(from, true)); e != nil && c.suspicious(e) {
		c.offer(e)
	}
}

// turnable returns the cases that have matrices of at least three dimensions, the smallest first. In two there is little to find.
func turnable(cases []*evaluation) []*evaluation {
	size := func(e *evaluation) (rows int) {
		for _, d := range e.Drawn() {
			if d.IsFreeMatrix() {
				rows = max(rows, d.Rows)
			}
		}
		return rows
	}
	cases = slices.DeleteFunc(slices.Clone(cases), func(e *evaluation) bool { return size(e) < 3 || e.Nearness() != nil })
	slices.SortStableFunc(cases, func(a, b *evaluation) int { return size(a) - size(b) })
	return cases
}
