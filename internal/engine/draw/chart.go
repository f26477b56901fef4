package draw

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// A chart lays the real inputs of a case out as coordinates of about unit size.
type chart struct {
	drawn []Input
	Axes  []axis
	Gauge Gauge
}

// A Gauge normalises the free arrays at every point. Without one, many margins are best where an input, or a
// direction of all inputs, vanishes, and a run ends in a case of equality of lower dimension.
type Gauge int

const (
	NoGauge Gauge = iota
	// FixedLengths keeps the length of each array.
	FixedLengths
	// isotropic keeps the columns of all arrays of one height in isotropic position: Σ vvᵀ is a multiple of I.
	isotropic
	// graded moves each entry in steps of the size of its column, and each column by factors too. It follows a spectrum
	// that is spread over decades, where the other gauges see only its top.
	graded
	Gauges
	// FixedSpectra keeps the columns of each matrix orthogonal and of their lengths, so that it only turns.
	FixedSpectra
)

// An axis moves one entry of one input, in steps of unit, or by factors if its range is logarithmic.
// With no unit, it rescales the column of that entry.
type axis struct {
	input, entry int
	unit         float64
}

// reach bounds each coordinate, since far from a start there is only overflow and rounding to be found.
const reach = 30

func (d *Input) unit() float64 { return min(max(float.Largest(d.Data), 1e-3), d.Hi-d.Lo) }

// moved returns an entry after a step.
func (d *Domain) moved(x, step, unit float64) float64 {
	if d.Logarithmic {
		return d.Fit(x * math.Exp(step))
	}
	return d.Fit(x + step*unit)
}

func NewChart(drawn []Input, g Gauge) *chart {
	c := &chart{drawn: drawn, Gauge: g}
	var rescalings []axis
	for _, a := range c.everyAxis() {
		d := &drawn[a.input]
		if d.inEmptyColumn(a.entry) || g == FixedSpectra && (!d.IsFreeMatrix() || a.entry/d.Cols < a.entry%d.Cols) {
			continue
		}
		if g == FixedSpectra {
			a.unit = d.columnLength(a.entry % d.Cols)
		}
		if g == graded && d.IsFreeMatrix() {
			a.unit = max(d.columnLength(a.entry%d.Cols), 1e-9*a.unit)
			if a.entry < d.Cols {
				rescalings = append(rescalings, axis{a.input, a.entry, 0})
			}
		}
		c.Axes = append(c.Axes, a)
	}
	c.Axes = append(c.Axes, rescalings...)
	return c
}

func (c *chart) everyAxis() (axes []axis) {
	for i, d := range c.drawn {
		unit := d.unit()
		for k := 0; k < len(d.Data) && Movable(d); k++ {
			axes = append(axes, axis{i, k, unit})
		}
	}
	return axes
}

// bounds returns the coordinates of the ends of each range.
func (c *chart) bounds() (low, high []float64) {
	for _, a := range c.Axes {
		d := &c.drawn[a.input]
		coordinate := func(end float64) float64 {
			if d.Logarithmic {
				return math.Log(end / d.Data[a.entry])
			}
			return (end - d.Data[a.entry]) / a.unit
		}
		low, high = append(low, max(coordinate(d.Lo), -reach)), append(high, min(coordinate(d.Hi), reach))
	}
	return low, high
}

func (d *Input) columnLength(column int) (length float64) {
	for k := column; k < len(d.Data); k += d.Cols {
		length = math.Hypot(length, d.Data[k])
	}
	return length
}

// inEmptyColumn tells the entries that a matrix of low rank does without. They stay zero.
func (d *Input) inEmptyColumn(entry int) bool {
	if d.Shape != MatrixShape || entry%d.Cols == 0 {
		return false
	}
	for k := entry % d.Cols; k < len(d.Data); k += d.Cols {
		if d.Data[k] != 0 {
			return false
		}
	}
	return true
}

// At returns the inputs at a point. The origin is the start.
func (c *chart) At(x []float64) []Input {
	drawn := slices.Clone(c.drawn)
	for i := range drawn {
		drawn[i].Data = slices.Clone(drawn[i].Data)
	}
	for j, a := range c.Axes {
		d, step := &drawn[a.input], min(max(x[j], -reach), reach)
		if a.unit > 0 {
			d.Data[a.entry] = d.moved(d.Data[a.entry], step, a.unit)
			continue
		}
		for k := a.entry; k < len(d.Data); k += d.Cols {
			d.Data[k] *= math.Exp(step)
		}
	}
	switch c.Gauge {
	case FixedLengths, graded:
		for i, d := range drawn {
			if length := floats.Norm(d.Data, 2); d.IsFreeArray() && len(d.Data) > 1 && length > 0 {
				floats.Scale(floats.Norm(c.drawn[i].Data, 2)/length, d.Data)
			}
		}
	case isotropic:
		whiten(drawn)
	case FixedSpectra:
		for i := range drawn {
			if drawn[i].IsFreeMatrix() {
				drawn[i].Orthogonalise(c.drawn[i].columnLength)
			}
		}
	}
	return drawn
}

// whiten sets the free arrays of the first one's height side by side, and makes the rows orthonormal by Gram–Schmidt.
func whiten(drawn []Input) {
	var rows [][][]float64 // each row is a piece of every array
	for _, d := range drawn {
		if !d.IsFreeArray() || rows != nil && d.Rows != len(rows) {
			continue
		}
		if rows == nil {
			rows = make([][][]float64, d.Rows)
		}
		for i := range rows {
			rows[i] = append(rows[i], d.Data[i*d.Cols:(i+1)*d.Cols])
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
		for k := 0; k < len(row) && length > math.Sqrt(float.Epsilon); k++ {
			floats.Scale(1/length, row[k])
		}
	}
}

func (d *Input) IsFreeMatrix() bool {
	return d.Shape == MatrixShape && d.IsFreeArray() && d.Rows > 1 && d.Cols > 1
}

// Orthogonalise gives the columns those lengths, and makes them orthogonal by Gram–Schmidt as far as there is room.
func (d *Input) Orthogonalise(length func(column int) float64) {
	column := func(j int) blas64.Vector { return blas64.Vector{N: d.Rows, Inc: d.Cols, Data: d.Data[j:]} }
	for j := range d.Cols {
		for k := j - j%d.Rows; k < j; k++ {
			blas64.Axpy(-blas64.Dot(column(j), column(k)), column(k), column(j))
		}
		if norm := blas64.Nrm2(column(j)); norm > 0 {
			blas64.Scal(1/norm, column(j))
		}
	}
	d.scaleColumns(d.Data, length)
}
