package draw

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// fillArray draws in one of several styles, since many statements fail only for sparse, nearly singular,
// badly scaled or highly structured arrays.
func (s Source) fillArray(d *Domain, data []float64) {
	rng := s.Random
	for i := range data {
		data[i] = rng.NormFloat64()
	}
	if s.Even || len(data) == 0 {
		return
	}
	const specialStyles, styles = 8, 16
	style := rng.IntN(styles)
	if s.Ends {
		style %= specialStyles
	}
	switch style {
	case 0:
		for i := range data {
			data[i] = math.Round(1.5*data[i]) + 0
		}
	case 1:
		for i := range data {
			if rng.IntN(2) == 0 {
				data[i] = 0
			}
		}
	case 2:
		d.scaleRows(data, func(int) float64 { return math.Sqrt(wideScale(rng)) })
	case 3:
		floats.Scale(math.Sqrt(wideScale(rng)), data)
	case 4:
		nearRankOne(rng, d, data)
	case 5, 6:
		d.setDiagonal(data, spectrum(rng, d.diagonalLength()))
	case 7:
		if d.Shape == MatrixShape {
			d.scaleColumns(data, spectrum(rng, d.Cols))
		} else {
			d.scaleRows(data, spectrum(rng, d.Rows))
		}
	}
	if s.Decades > 0 {
		s.stretch(d, data)
	}
}

// stretch moves an array far from unit size: as a whole, or row by row, or column by column.
func (s Source) stretch(d *Domain, data []float64) {
	switch far := func(int) float64 { return s.farScale() }; s.Random.IntN(4) {
	case 0:
		d.scaleRows(data, far)
	case 1:
		d.scaleColumns(data, far)
	case 2:
		floats.Scale(s.farScale(), data)
	}
}

// spectrum returns a decreasing profile: flat and then zero, spiked, a power law or geometric.
func spectrum(rng *rand.Rand, length int) func(index int) float64 {
	spikes, floor, power := 1+int(float64(length)*float.Square(rng.Float64())), 0.0, 2*float.Square(rng.Float64())
	switch rng.IntN(4) {
	case 0:
		return func(i int) float64 { return math.Pow(float64(i+1), -power) }
	case 1:
		return func(i int) float64 { return math.Pow(10, -power*float64(i)/max(float64(length-1), 1)) }
	case 2:
		floor = math.Pow(1e-3, rng.Float64())
	}
	return func(i int) float64 {
		if i < spikes {
			return 1
		}
		return floor
	}
}

func (d *Domain) diagonalLength() int {
	if d.Shape == MatrixShape {
		return min(d.Rows, d.Cols)
	}
	return d.Rows
}

// setDiagonal makes a matrix diagonal. A vector is its own diagonal.
func (d *Domain) setDiagonal(data []float64, entry func(index int) float64) {
	clear(data)
	step := 1
	if d.Shape == MatrixShape {
		step = d.Cols + 1
	}
	for i := range d.diagonalLength() {
		data[i*step] = entry(i)
	}
}

func (d *Domain) scaleRows(data []float64, factor func(row int) float64) {
	for i := range d.Rows {
		floats.Scale(factor(i), data[i*d.Cols:(i+1)*d.Cols])
	}
}

func (d *Domain) scaleColumns(data []float64, factor func(column int) float64) {
	for j := range d.Cols {
		by := factor(j)
		for k := j; k < len(data); k += d.Cols {
			data[k] *= by
		}
	}
}

func nearRankOne(rng *rand.Rand, d *Domain, data []float64) {
	distance := math.Pow(1e-2, rng.Float64())
	for i := 1; i < d.Rows; i++ {
		factor := rng.NormFloat64()
		for j := range d.Cols {
			data[i*d.Cols+j] = distance*data[i*d.Cols+j] + factor*data[j]
		}
	}
}
