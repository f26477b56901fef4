package draw

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// Nudged returns a neighbour of a case: every real input moved a little, or one input moved further.
func Nudged(drawn []Input, step float64, rng *rand.Rand) []Input {
	drawn = slices.Clone(drawn)
	if len(drawn) == 0 {
		return drawn
	}
	only := rng.IntN(2 * len(drawn))
	for i := range drawn {
		d := &drawn[i]
		if len(d.Data) == 0 || (i != only && (only < len(drawn) || d.Integer)) {
			continue
		}
		d.Data = slices.Clone(d.Data)
		switch k := rng.IntN(len(d.Data)); {
		case d.Integer:
			d.Data[k] = d.Fit(hop(&d.Domain, d.Data[k], rng))
		case i == only && d.IsFreeArray() && rng.IntN(2) == 0:
			d.tilt(max(step, 0.1)*rng.NormFloat64(), rng)
		case i == only && !d.isUnbounded() && rng.IntN(8) == 0:
			d.Data[k] = []float64{d.Lo, d.Hi}[rng.IntN(2)]
		default:
			unit := d.unit()
			for k, x := range d.Data {
				d.Data[k] = d.moved(x, step*rng.NormFloat64(), unit)
			}
		}
	}
	return drawn
}

// tilt rescales the rows or the columns of an array by a power of their index, or its leading ones by a factor.
// That changes a spectrum or a profile as a whole, which no small move of the entries does.
func (d *Input) tilt(by float64, rng *rand.Rand) {
	scale, length := d.scaleRows, d.Rows
	if d.Shape == MatrixShape && rng.IntN(2) == 0 {
		scale, length = d.scaleColumns, d.Cols
	}
	factor := func(i int) float64 { return math.Pow(float64(i+1), by) }
	if leading := rng.IntN(2 * length); leading < length {
		factor = func(i int) float64 { return math.Exp(2 * by * float64(min(i/(leading+1), 1))) }
	}
	scale(d.Data, factor)
}

// hop moves an integer to a neighbour, or anywhere if it has none.
func hop(d *Domain, x float64, rng *rand.Rand) float64 {
	switch {
	case d.Signs:
		return -x
	case d.opaque || d.isChoice():
		return Source{Random: rng}.number(d)
	}
	return x + math.Copysign(math.Floor(math.Pow(2+math.Abs(x)/2, rng.Float64())), rng.NormFloat64())
}

// Beside returns the inputs of a case, moved by about that fraction in a direction that is always the same. Those on which a constant may depend stay.
func (c *Case) Beside(distance float64) evidence.Inputs {
	chart, rng := &chart{drawn: c.drawn}, NewRand(0)
	chart.Axes = slices.DeleteFunc(chart.everyAxis(), func(a axis) bool { return a.input < c.above })
	low, high := chart.bounds()
	x := make([]float64, len(chart.Axes))
	for j := range x {
		if x[j] = distance * rng.NormFloat64() / 8; x[j] < low[j] || x[j] > high[j] {
			x[j] = -x[j]
		}
	}
	return InputsOf(chart.At(x))
}

// Scaled returns a new case whose real inputs are that multiple of this one's.
func (c *Case) Scaled(factor float64) *Case {
	drawn := slices.Clone(c.drawn)
	for i, d := range drawn {
		if Movable(d) {
			drawn[i].Data = floats.ScaleTo(make([]float64, len(d.Data)), factor, d.Data)
		}
	}
	return c.dealer.newCase(Origin{Given: InputsOf(drawn), solved: c.steerable, Caller: c.origin.Caller})
}
