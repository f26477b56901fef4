package oracles

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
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
	// graded moves each entry in steps of the size of its column, and each column by factors too. It follows a spectrum
	// that is spread over decades, where the other gauges see only its top.
	graded
	gauges
	// fixedSpectra keeps the columns of each matrix orthogonal and of their lengths, so that it only turns.
	fixedSpectra
)

// An axis moves one entry of one input, in steps of unit, or by factors if its range is logarithmic.
// With no unit, it rescales the column of that entry.
type axis struct {
	input, entry int
	unit         float64
}

// reach bounds each coordinate, since far from a start there is only overflow and rounding to be found.
const reach = 30

func (d *draw) unit() float64 { return min(max(largest(d.data), 1e-3), d.hi-d.lo) }

// moved returns an entry after a step.
func (d *domain) moved(x, step, unit float64) float64 {
	if d.logarithmic {
		return d.fit(x * math.Exp(step))
	}
	return d.fit(x + step*unit)
}

func newChart(drawn []draw, g gauge) *chart {
	c := &chart{drawn: drawn, gauge: g}
	var rescalings []axis
	for _, a := range c.everyAxis() {
		d := &drawn[a.input]
		if d.inEmptyColumn(a.entry) || g == fixedSpectra && (!d.isFreeMatrix() || a.entry/d.cols < a.entry%d.cols) {
			continue
		}
		if g == fixedSpectra {
			a.unit = d.columnLength(a.entry % d.cols)
		}
		if g == graded && d.isFreeMatrix() {
			a.unit = max(d.columnLength(a.entry%d.cols), 1e-9*a.unit)
			if a.entry < d.cols {
				rescalings = append(rescalings, axis{a.input, a.entry, 0})
			}
		}
		c.axes = append(c.axes, a)
	}
	c.axes = append(c.axes, rescalings...)
	return c
}

func (c *chart) everyAxis() (axes []axis) {
	for i, d := range c.drawn {
		unit := d.unit()
		for k := 0; k < len(d.data) && movable(d); k++ {
			axes = append(axes, axis{i, k, unit})
		}
	}
	return axes
}

// bounds returns the coordinates of the ends of each range.
func (c *chart) bounds() (low, high []float64) {
	for _, a := range c.axes {
		d := &c.drawn[a.input]
		coordinate := func(end float64) float64 {
			if d.logarithmic {
				return math.Log(end / d.data[a.entry])
			}
			return (end - d.data[a.entry]) / a.unit
		}
		low, high = append(low, max(coordinate(d.lo), -reach)), append(high, min(coordinate(d.hi), reach))
	}
	return low, high
}

func (d *draw) columnLength(column int) (length float64) {
	for k := column; k < len(d.data); k += d.cols {
		length = math.Hypot(length, d.data[k])
	}
	return length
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
		if a.unit > 0 {
			d.data[a.entry] = d.moved(d.data[a.entry], step, a.unit)
			continue
		}
		for k := a.entry; k < len(d.data); k += d.cols {
			d.data[k] *= math.Exp(step)
		}
	}
	switch c.gauge {
	case fixedLengths, graded:
		for i, d := range drawn {
			if length := floats.Norm(d.data, 2); d.isFreeArray() && len(d.data) > 1 && length > 0 {
				floats.Scale(floats.Norm(c.drawn[i].data, 2)/length, d.data)
			}
		}
	case isotropic:
		whiten(drawn)
	case fixedSpectra:
		for i := range drawn {
			if drawn[i].isFreeMatrix() {
				drawn[i].orthogonalise(c.drawn[i].columnLength)
			}
		}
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

func (d *draw) isFreeMatrix() bool {
	return d.shape == matrix && d.isFreeArray() && d.rows > 1 && d.cols > 1
}

// orthogonalise gives the columns those lengths, and makes them orthogonal by Gram–Schmidt as far as there is room.
func (d *draw) orthogonalise(length func(column int) float64) {
	column := func(j int) blas64.Vector { return blas64.Vector{N: d.rows, Inc: d.cols, Data: d.data[j:]} }
	for j := range d.cols {
		for k := j - j%d.rows; k < j; k++ {
			blas64.Axpy(-blas64.Dot(column(j), column(k)), column(k), column(j))
		}
		if norm := blas64.Nrm2(column(j)); norm > 0 {
			blas64.Scal(1/norm, column(j))
		}
	}
	d.scaleColumns(d.data, length)
}
