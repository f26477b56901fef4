package oracles

import (
	"math"
	"slices"
)

// Some inequalities fail only where eigenvalues are spread over decades, and the leading direction of one matrix is
// very nearly orthogonal to that of another. Random cases miss that, and a climb on the relative margin ends among
// commuting matrices. But with the spectra held fixed, the plain gap between the sides falls fastest toward just such a place.

// spectralGap is the most decades between two neighbouring singular values of a factor.
const spectralGap = 2.5

// turn gives the matrices of a case spectra that are spread over decades, and turns them to close the gap.
func (c *climber) turn(from *evaluation) {
	drawn, small := slices.Clone(from.drawn), c.rng.IntN(4) > 0
	for i := range drawn {
		d := &drawn[i]
		d.data = slices.Clone(d.data)
		switch {
		case d.isFreeMatrix():
			lengths := []float64{1}
			for range d.cols - 1 {
				lengths = append(lengths, lengths[len(lengths)-1]*math.Pow(10, -spectralGap*c.rng.Float64()))
			}
			for k := range d.data {
				d.data[k] = c.rng.NormFloat64()
			}
			d.orthogonalise(func(column int) float64 { return lengths[column] })
		case d.logarithmic && len(d.data) == 1 && small:
			// It may be what keeps a matrix from being singular.
			d.data[0] = d.fit(1e-14)
		}
	}
	if start := c.try(drawn); start != nil {
		c.optimise(start, fixedSpectra, glimpsed/10)
	}
}

// turnable returns the cases that have matrices of at least three dimensions, the smallest first. In two there is little to find.
func turnable(cases []*evaluation) []*evaluation {
	size := func(e *evaluation) (rows int) {
		for _, d := range e.drawn {
			if d.isFreeMatrix() {
				rows = max(rows, d.rows)
			}
		}
		return rows
	}
	cases = slices.DeleteFunc(slices.Clone(cases), func(e *evaluation) bool { return size(e) < 3 || e.guide != nil })
	slices.SortStableFunc(cases, func(a, b *evaluation) int { return size(a) - size(b) })
	return cases
}
