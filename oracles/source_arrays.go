package oracles

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
)

// fillArray draws in one of several styles, since many statements fail only for sparse, nearly singular,
// badly scaled or highly structured arrays.
func (s source) fillArray(d *domain, data []float64) {
	rng := s.random
	for i := range data {
		data[i] = rng.NormFloat64()
	}
	if s.even || len(data) == 0 {
		return
	}
	const specialStyles, styles = 8, 16
	style := rng.IntN(styles)
	if s.ends {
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
		if d.shape == matrix {
			d.scaleColumns(data, spectrum(rng, d.cols))
		} else {
			d.scaleRows(data, spectrum(rng, d.rows))
		}
	}
	if s.decades > 0 {
		s.stretch(d, data)
	}
}

// stretch moves an array far from unit size: as a whole, or row by row, or column by column.
func (s source) stretch(d *domain, data []float64) {
	switch far := func(int) float64 { return s.farScale() }; s.random.IntN(4) {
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
	spikes, floor, power := 1+int(float64(length)*square(rng.Float64())), 0.0, 2*square(rng.Float64())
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

func (d *domain) diagonalLength() int {
	if d.shape == matrix {
		return min(d.rows, d.cols)
	}
	return d.rows
}

// setDiagonal makes a matrix diagonal. A vector is its own diagonal.
func (d *domain) setDiagonal(data []float64, entry func(index int) float64) {
	clear(data)
	step := 1
	if d.shape == matrix {
		step = d.cols + 1
	}
	for i := range d.diagonalLength() {
		data[i*step] = entry(i)
	}
}

func (d *domain) scaleRows(data []float64, factor func(row int) float64) {
	for i := range d.rows {
		floats.Scale(factor(i), data[i*d.cols:(i+1)*d.cols])
	}
}

func (d *domain) scaleColumns(data []float64, factor func(column int) float64) {
	for j := range d.cols {
		by := factor(j)
		for k := j; k < len(data); k += d.cols {
			data[k] *= by
		}
	}
}

func nearRankOne(rng *rand.Rand, d *domain, data []float64) {
	distance := math.Pow(1e-2, rng.Float64())
	for i := 1; i < d.rows; i++ {
		factor := rng.NormFloat64()
		for j := range d.cols {
			data[i*d.cols+j] = distance*data[i*d.cols+j] + factor*data[j]
		}
	}
}
