package domain

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// Any is a vector or a matrix with no constraint. It is its own factor, and must not be changed.
func (m Member[T]) Any() arith.Matrix[T] {
	_, values := m.real(allReals, func() []float64 {
		if m.IsList {
			return m.Inputs.Case.Vector(m.Name, m.Rows)
		}
		return m.Inputs.Case.Matrix(m.Name, m.Rows, m.Cols).RawMatrix().Data
	})
	return values
}

// UnitRows has points of the unit sphere as its rows. A list is one such point.
func (m Member[T]) UnitRows() arith.Matrix[T] {
	a := m.Part(".direction").Any().Clone()
	if m.IsList {
		m.Normalise(a.Data)
		return a
	}
	for i := range a.Rows {
		m.Normalise(a.Row(i))
	}
	return a
}

// Symmetric is built from the upper triangle of its factor.
func (m Member[T]) Symmetric() arith.Matrix[T] {
	a := m.Part(".upper").Any().Clone()
	for i := range a.Rows {
		for j := range i {
			a.Set(i, j, a.At(j, i))
		}
	}
	return a
}

// Semidefinite is GGᵀ for a square factor G, which is often singular or nearly so.
func (m Member[T]) Semidefinite() arith.Matrix[T] {
	return m.Gram(m.Part(".factor").Any())
}

// Definite is GGᵀ + sI, where s is mostly from leastShift to 4.
func (m Member[T]) Definite(leastShift float64) arith.Matrix[T] {
	const greatestShift = 4
	a := m.Semidefinite()
	shift := m.Number(".shift").Positives(leastShift, greatestShift).Data[0]
	for i := range a.Rows {
		a.Set(i, i, m.Add(a.At(i, i), shift))
	}
	return a
}

// Orthogonal is diag(±1, 1, …) times the reflection in each row of its factor that is not zero. It is rational.
func (m Member[T]) Orthogonal() arith.Matrix[T] {
	mirrors, q := m.Part(".mirrors").Any(), m.Identity(m.Rows)
	q.Data[0] = m.Number(".sign").Each(1, -1)
	for k := range mirrors.Rows {
		v := mirrors.Row(k)
		half := m.Mul(m.Half, m.Dot(v, v))
		for i := 0; i < q.Rows && m.Sign(half) != 0; i++ {
			row := q.Row(i)
			along := m.Quo(m.Dot(row, v), half)
			for j := range row {
				row[j] = m.Sub(row[j], m.Mul(along, v[j]))
			}
		}
	}
	return q
}

// Ball is a point of the unit ball.
func (m Member[T]) Ball() arith.Matrix[T] {
	m.IsNumber, m.IsList = false, true
	direction := m.UnitRows()
	radius := m.Number(".radius").Between(0, 1)
	return m.Scaled(radius.Data[0], direction)
}

// Stochastic has probability vectors as its rows, and a list is one. Weights that are all zero give (1, 0, …).
func (m Member[T]) Stochastic() arith.Matrix[T] {
	m.IsNumber = false
	a := m.Part(".weights").Between(0, 1).Clone()
	length := a.Cols
	if m.IsList {
		length = a.Rows
	}
	for row := range slices.Chunk(a.Data, length) {
		total := m.Sum(row)
		if m.Sign(total) == 0 {
			row[0], total = m.One, m.One
		}
		for i, x := range row {
			row[i] = m.Quo(x, total)
		}
	}
	return a
}

// Projector is the one onto the first rows of an orthogonal matrix.
func (m Member[T]) Projector(rank int) arith.Matrix[T] {
	arith.Require(0 <= rank && rank <= m.Rows, "a projector whose rank is above its order")
	q := m.Orthogonal()
	clear(q.Data[rank*q.Cols:])
	return m.Gram(q.Transpose())
}
