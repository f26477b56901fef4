package domain

import "github.com/lemmacheck/lemmacheck/internal/arith"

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
	shift := m.number(".shift").Positives(leastShift, greatestShift).Data[0]
	for i := range a.Rows {
		a.Set(i, i, m.Add(a.At(i, i), shift))
	}
	return a
}

// Orthogonal is diag(±1, 1, …) times the reflection in each row of its factor that is not zero. It is rational.
func (m Member[T]) Orthogonal() arith.Matrix[T] {
	mirrors, q := m.Part(".mirrors").Any(), m.Identity(m.Rows)
	q.Data[0] = m.number(".sign").Each(1, -1)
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
