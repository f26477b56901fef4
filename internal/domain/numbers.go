package domain

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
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

// Reals lie above the first end and below the second, as far as there are any.
func (m Member[T]) Reals(ends ...T) arith.Matrix[T] {
	c, bounds := m.Inputs.Case, allReals
	for i, end := range ends {
		bounds[i] = m.Float64(end)
		arith.Reach(math.Abs(bounds[i]) < math.Inf(1), arith.Overflow)
	}
	drawn, values := m.real(bounds, func() []float64 {
		if m.IsNumber {
			return []float64{c.Real(m.Name, bounds[0], bounds[1])}
		}
		return c.Reals(m.Name, m.Rows*m.Cols, bounds[0], bounds[1])
	})
	values = values.Clone()
	for k, x := range drawn {
		for i, end := range ends {
			if x == bounds[i] { // 0.1 in float64 lies outside real(0, 1/10)
				values.Data[k], m.Inputs.OnBoundary = end, true
			}
		}
	}
	return values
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
