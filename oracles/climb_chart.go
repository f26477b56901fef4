package oracles

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A chart lays the real inputs of a case out as coordinates of about unit size.
type chart struct {
	drawn []draw
	axes  []axis
	gauge gauge
}

// A gauge normalises the free arrays at every point. Without one, many margins are best where an input, or a
// direction of all inputs, vanishes, and a run ends in a case of equality of lower dimension.
type gauge int

const (
	noGauge gauge = iota
	// fixedLengths keeps the length of each array.
	fixedLengths
	// isotropic keeps the columns of all arrays of one height in isotropic position: Σ vvᵀ is a multiple of I.
	isotropic
	gauges
)

// An axis moves one entry of one input, in steps of unit, or by factors if its range is logarithmic.
type axis struct {
	input, entry int
	unit         float64
}

// reach bounds each coordinate, since far from a start there is only overflow and rounding to be found.
const reach = 30

func newChart(drawn []draw, g gauge) *chart {
	c := &chart{drawn: drawn, gauge: g}
	for i, d := range drawn {
		unit := min(max(largest(d.data), 1e-3), d.hi-d.lo)
		for k := range d.data {
			if movable(d) && !d.inEmptyColumn(k) {
				c.axes = append(c.axes, axis{i, k, unit})
			}
		}
	}
	return c
}

// inEmptyColumn tells the entries that a matrix of low rank does without. They stay zero.
func (d *draw) inEmptyColumn(entry int) bool {
	if d.shape != matrix || entry%d.cols == 0 {
		return false
	}
	for k := entry % d.cols; k < len(d.data); k += d.cols {
		if d.data[k] != 0 {
			return false
		}
	}
	return true
}

// at returns the inputs at a point. The origin is the start.
func (c *chart) at(x []float64) []draw {
	drawn := slices.Clone(c.drawn)
	for i := range drawn {
		drawn[i].data = slices.Clone(drawn[i].data)
	}
	for j, a := range c.axes {
		d, step := &drawn[a.input], min(max(x[j], -reach), reach)
		if d.logarithmic {
			d.data[a.entry] = d.fit(d.data[a.entry] * math.Exp(step))
		} else {
			d.data[a.entry] = d.fit(d.data[a.entry] + step*a.unit)
		}
	}
	switch c.gauge {
	case fixedLengths:
		for i, d := range drawn {
			if length := floats.Norm(d.data, 2); d.isFreeArray() && len(d.data) > 1 && length > 0 {
				floats.Scale(floats.Norm(c.drawn[i].data, 2)/length, d.data)
			}
		}
	case isotropic:
		whiten(drawn)
	}
	return drawn
}

// whiten sets the free arrays of the first one's height side by side, and makes the rows orthonormal by Gram–Schmidt.
func whiten(drawn []draw) {
	var rows [][][]float64 // each row is a piece of every array
	for _, d := range drawn {
		if !d.isFreeArray() || rows != nil && d.rows != len(rows) {
			continue
		}
		if rows == nil {
			rows = make([][][]float64, d.rows)
		}
		for i := range rows {
			rows[i] = append(rows[i], d.data[i*d.cols:(i+1)*d.cols])
		}
	}
	dot := func(a, b [][]float64) (sum float64) {
		for k := range a {
			sum += floats.Dot(a[k], b[k])
		}
		return sum
	}
	for i, row := range rows {
		for _, earlier := range rows[:i] {
			along := dot(row, earlier)
			for k := range row {
				floats.AddScaled(row[k], -along, earlier[k])
			}
		}
		length := math.Sqrt(dot(row, row))
		for k := 0; k < len(row) && length > math.Sqrt(epsilon); k++ {
			floats.Scale(1/length, row[k])
		}
	}
}
