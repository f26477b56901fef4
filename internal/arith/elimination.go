package arith

// These serve every arithmetic that has no library to do them.

// Sum adds numbers one by one.
func Sum[T any](ar Arithmetic[T], xs []T) (sum T) {
	for _, x := range xs {
		sum = ar.Add(sum, x)
	}
	return sum
}

// Dot adds products one by one.
func Dot[T any](ar Arithmetic[T], xs, ys []T) (sum T) {
	for i, x := range xs {
		sum = ar.Add(sum, ar.Mul(x, ys[i]))
	}
	return sum
}

// Product sets dst to a·b.
func Product[T any](ar Arithmetic[T], dst, a, b Matrix[T]) {
	columns := b.Transpose()
	for i := range a.Rows {
		for j := range b.Cols {
			dst.Set(i, j, ar.Dot(a.Row(i), columns.Row(j)))
		}
	}
}

// Inverse inverts by elimination. better says which of two candidates makes the better pivot.
func Inverse[T any](ar Arithmetic[T], a Matrix[T], better func(a, b T) bool) Matrix[T] {
	inverse := Over(ar).Identity(a.Rows)
	ar.RequireNonzero(eliminate(ar, a.Clone(), inverse, better), Singular)
	return inverse
}

// Determinant is to a determinant as [Inverse] is to an inverse.
func Determinant[T any](ar Arithmetic[T], a Matrix[T], better func(a, b T) bool) T {
	return eliminate(ar, a.Clone(), NewMatrix[T](a.Rows, 0), better)
}

// eliminate overwrites b with a⁻¹b by Gauss–Jordan elimination, and returns the determinant of a, which it destroys.
func eliminate[T any](ar Arithmetic[T], a, b Matrix[T], better func(a, b T) bool) T {
	subtractMultiple := func(dst []T, factor T, row []T) {
		for j, x := range row {
			dst[j] = ar.Sub(dst[j], ar.Mul(factor, x))
		}
	}
	det := ar.Float(1)
	for k := range a.Rows {
		best := k
		for i := k + 1; i < a.Rows; i++ {
			if better(a.At(i, k), a.At(best, k)) {
				best = i
			}
		}
		pivot := a.At(best, k)
		if ar.Sign(pivot) == 0 {
			// The rest multiplies the error of the pivot, by no more than Hadamard's bound.
			for i := k + 1; i < a.Rows; i++ {
				pivot = ar.Mul(pivot, ar.Add(ar.Sum(Map(Column(a.Row(i)[k:]), ar.Abs).Data), ar.Abs(a.At(k, i))))
			}
			return ar.Mul(det, pivot)
		}
		if det = ar.Mul(det, pivot); best != k {
			det = ar.Neg(det)
		}
		for _, rows := range [][2][]T{{a.Row(k)[k:], a.Row(best)[k:]}, {b.Row(k), b.Row(best)}} {
			for j, x := range rows[1] {
				rows[1][j] = rows[0][j]
				rows[0][j] = ar.Quo(x, pivot)
			}
		}
		for i := range a.Rows {
			if i > k || i < k && b.Cols > 0 {
				factor := a.At(i, k)
				subtractMultiple(a.Row(i)[k+1:], factor, a.Row(k)[k+1:])
				subtractMultiple(b.Row(i), factor, b.Row(k))
			}
		}
	}
	return det
}

// Cholesky returns the lower triangular L with a positive diagonal and LLᵀ = a, which must be symmetric.
func (al *Algebra[T]) Cholesky(a Matrix[T]) Matrix[T] {
	const indefinite = "the Cholesky factor of a matrix that is not positive definite"
	l := NewMatrix[T](a.Rows, a.Rows)
	for i := range a.Rows {
		for j := range i {
			l.Set(i, j, al.Quo(al.Sub(a.At(i, j), al.Dot(l.Row(i)[:j], l.Row(j)[:j])), l.At(j, j)))
		}
		pivot := al.Sub(a.At(i, i), al.Dot(l.Row(i)[:i], l.Row(i)[:i]))
		Resolve(al.Sign(pivot) > 0, indefinite)
		l.Set(i, i, al.Sqrt(pivot))
	}
	return l
}

// OrthonormalRows makes them so in place, by the Gram–Schmidt process. A second pass removes what rounding left.
func (al *Algebra[T]) OrthonormalRows(a Matrix[T]) Matrix[T] {
	if quick, ok := al.Arithmetic.(ofPoints[T]); ok && quick.orthonormalise(a) {
		return a
	}
	subtract := func(row []T, factor T, other []T) {
		for j, x := range other {
			row[j] = al.Sub(row[j], al.Mul(factor, x))
		}
	}
	if direct, ok := al.Arithmetic.(interface{ Subtract([]T, T, []T) }); ok {
		subtract = direct.Subtract
	}
	for i := range a.Rows {
		row := a.Row(i)
		for k := range 2 * i {
			subtract(row, al.Dot(row, a.Row(k%i)), a.Row(k%i))
		}
		copy(row, al.Scaled(al.Quo(al.One, al.Norm(row)), Column(row)).Data)
	}
	return a
}
