package domain

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// Each of these draws a number, or every entry of an array.

// Integers are those from lo to hi.
func (m Member[T]) Integers(lo, hi int) arith.Matrix[T] {
	return m.shaped(m.Floats(m.integers(lo, hi)))
}

func (m Member[T]) integers(lo, hi int) []float64 {
	c, count := m.Inputs.Case, m.Rows*m.Cols
	return m.Inputs.Factor(m.Name, count, func() []float64 {
		if m.IsNumber {
			return []float64{float64(c.Int(m.Name, lo, hi))}
		}
		values := make([]float64, count)
		for i, n := range c.Ints(m.Name, count, lo, hi) {
			values[i] = float64(n)
		}
		return values
	})
}

// Ends are the lower and the upper one of an interval, and nil where it has none.
type Ends[T any] [2]*T

// Reals lie between the ends.
func (m Member[T]) Reals(ends Ends[T]) arith.Matrix[T] {
	if m.Chart != nil {
		arith.Require(ends[0] == nil || ends[1] == nil || m.Compare(*ends[0], *ends[1]) <= 0, "an empty interval")
		return m.charted(ends)
	}
	bounds := allReals
	for i, end := range ends {
		if end != nil {
			bounds[i] = m.Float64(*end)
			arith.Reach(math.Abs(bounds[i]) < math.Inf(1), arith.Overflow)
		}
	}
	drawn, values := m.between(bounds)
	values = values.Clone()
	for k, x := range drawn {
		for i, end := range ends {
			if x == bounds[i] && end != nil { // 0.1 in float64 lies outside real(0, 1/10)
				values.Data[k], m.Inputs.OnBoundary = *end, true
			}
		}
	}
	return values
}

// Between are those from lo to hi. They must not be changed.
func (m Member[T]) Between(lo, hi float64) arith.Matrix[T] {
	_, values := m.between([2]float64{lo, hi})
	return values
}

func (m Member[T]) between(bounds [2]float64) (drawn []float64, values arith.Matrix[T]) {
	return m.real(bounds, func() []float64 {
		if m.IsNumber {
			return []float64{m.Inputs.Case.Real(m.Name, bounds[0], bounds[1])}
		}
		return m.Inputs.Case.Reals(m.Name, m.Rows*m.Cols, bounds[0], bounds[1])
	})
}

// Subset is an ascending list of different indices up to n. Its factor picks each from those that are left.
func (m Member[T]) Subset(n int) arith.Matrix[T] {
	arith.Require(m.Rows <= n, "a subset that is larger than its set")
	var chosen []float64
	for _, pick := range m.Part(".picks").integers(1, n) {
		index := 1 + math.Mod(pick-1, float64(n-len(chosen)))
		at := 0
		for ; at < len(chosen) && chosen[at] <= index; at++ {
			index++
		}
		chosen = slices.Insert(chosen, at, index)
	}
	return m.shaped(m.Floats(chosen))
}

// Positives are mostly from lo to hi.
func (m Member[T]) Positives(lo, hi float64) arith.Matrix[T] {
	_, values := m.real(positives, func() []float64 {
		switch {
		case m.IsNumber && m.moderate:
			return []float64{m.Inputs.Case.LogReal(m.Name, lo, hi)}
		case m.IsNumber:
			return []float64{m.Inputs.Case.Positive(m.Name, lo, hi)}
		}
		return m.Inputs.Case.Positives(m.Name, m.Rows*m.Cols, lo, hi)
	})
	return values
}

// Each is one number, and the judge meets every one of the values.
func (m Member[T]) Each(values ...int) T {
	if m.Chart != nil {
		return m.Int(values[int(math.Mod(math.Abs(m.Float64(m.Chart(1)[0])), float64(len(values))))])
	}
	draw := func() []float64 { return []float64{float64(m.Inputs.Case.Each(m.Name, values...))} }
	return m.Float(m.Inputs.Factor(m.Name, 1, draw)[0])
}

// Among picks from some numbers. Its factor is a position in their list.
func (m Member[T]) Among(count int, number func(index int) T) arith.Matrix[T] {
	out := arith.NewMatrix[T](m.Rows, m.Cols)
	for k, position := range m.Part(".choice").integers(1, count) {
		out.Data[k] = number(int(position) - 1)
	}
	return out
}

// Magnitudes are a list from lo to hi and no further, evenly over the orders of magnitude.
func (m Member[T]) Magnitudes(lo, hi float64) arith.Matrix[T] {
	_, values := m.real([2]float64{lo, hi}, func() []float64 {
		return m.Inputs.State().Draw(m.Name, draw.Domain{Shape: draw.ListShape, Rows: m.Rows, Cols: 1, Lo: lo, Hi: hi, Logarithmic: true})
	})
	return values
}

// Option picks one of some words, and shrinks toward the first. If each is set, even a judge with few cases meets them all.
func (m Member[T]) Option(each bool, options ...string) string {
	return options[int(m.Inputs.Factor(m.Name, 1, func() []float64 {
		d := draw.ChoiceAmong(options, nil)
		d.Exhaustive = each
		return m.Inputs.State().Draw(m.Name, d)
	})[0])]
}

// Integer is one from lo to hi.
func (m Member[T]) Integer(lo, hi int) int { return int(m.integers(lo, hi)[0]) }

// Onward are the integers from lo on. Only the judge of an unnamed constant goes far among them.
func (m Member[T]) Onward(lo int) arith.Matrix[T] {
	return m.shaped(m.Floats(m.Inputs.Factor(m.Name, m.Rows*m.Cols, func() []float64 {
		d := draw.Endless(lo)
		if !m.IsNumber {
			d.Shape, d.Rows, d.Cols = draw.ListShape, m.Rows*m.Cols, 1
		}
		return m.Inputs.State().Draw(m.Name, d)
	})))
}
