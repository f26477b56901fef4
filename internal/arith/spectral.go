package arith

import (
	"math"
	"slices"
)

// Eigenvalues returns the ascending eigenvalues of a square matrix. It is undefined if any is complex.
func (al *Algebra[T]) Eigenvalues(a Matrix[T]) []T {
	if !al.Symmetric(a) {
		return al.RealEigenvalues(a)
	}
	values, _ := al.SymmetricEigen(a, false)
	return values
}

// SingularValues returns them in descending order.
func (al *Algebra[T]) SingularValues(a Matrix[T]) []T {
	if !al.Symmetric(a) {
		values, _, _ := al.SVD(a, false)
		return values
	}
	values, _ := al.SymmetricEigen(a, false)
	values = Map(Column(values), al.Abs).Data
	slices.SortFunc(values, func(x, y T) int { return al.Sign(al.Sub(y, x)) })
	return values
}

// OperatorNorm returns the largest singular value. Unlike the others, it loses no digits by way of the Gram matrix.
func (al *Algebra[T]) OperatorNorm(a Matrix[T]) T {
	if al.Symmetric(a) {
		values, _ := al.SymmetricEigen(a, false)
		return al.Largest(values)
	}
	if a.Rows > a.Cols {
		a = a.Transpose()
	}
	// A power of two takes the entries to where their squares neither overflow nor vanish, and rounds nothing.
	const safe, furthest = 200, 1000 // binary orders of magnitude
	_, exponent := math.Frexp(al.Float64(al.Largest(a.Data)))
	if exponent = min(max(exponent, -furthest), furthest); -safe < exponent && exponent < safe {
		values, _ := al.SymmetricEigen(al.Gram(a), false)
		return al.Sqrt(al.Largest(values))
	}
	return al.Mul(al.Float(math.Ldexp(1, exponent)), al.OperatorNorm(al.Scaled(al.Float(math.Ldexp(1, -exponent)), a)))
}

// LogDeterminant returns log det a, also where the determinant of a large symmetric matrix would overflow.
func (al *Algebra[T]) LogDeterminant(a Matrix[T]) T {
	const small = 16
	log := al.Log
	if a.Rows > small && al.Symmetric(a) {
		if values, _ := al.SymmetricEigen(a, false); al.Sign(values[0]) > 0 {
			return al.Sum(Map(Column(values), log).Data)
		}
	}
	return log(al.Determinant(a))
}

// LeastForm returns the least value of xᵀ(b − a)x over unit vectors x, which is not negative exactly when a ⪯ b.
// It is zero if it could be the rounding error of their entries.
func (al *Algebra[T]) LeastForm(a, b Matrix[T]) T {
	difference := Zip(b, a, al.Sub)
	values, _ := al.SymmetricEigen(al.SymmetricPart(difference), false)
	return al.unlessNoise(values[0], al.Mul(al.Int(a.Rows), al.Max(al.Largest(a.Data), al.Largest(b.Data))))
}

// unlessNoise makes x zero if it could be the rounding error of a quantity of size scale. It keeps any error that x carries.
func (al *Algebra[T]) unlessNoise(x, scale T) T {
	if al.Sign(x) != 0 && al.Negligible(x, scale) {
		return al.Zero
	}
	return x
}

// Rank counts the singular values that are not rounding error.
func (al *Algebra[T]) Rank(a Matrix[T]) int { return al.significant(al.SingularValues(a)) }

func (al *Algebra[T]) significant(descending []T) int {
	if i := slices.IndexFunc(descending, func(x T) bool { return al.Negligible(x, descending[0]) }); i >= 0 {
		return i
	}
	return len(descending)
}

// PseudoInverse returns the Moore–Penrose inverse, without the singular values that are rounding error.
func (al *Algebra[T]) PseudoInverse(a Matrix[T]) Matrix[T] {
	return al.PseudoInverseOfRank(a, al.significant)
}

// PseudoInverseOfRank is told the rank, from the descending singular values.
func (al *Algebra[T]) PseudoInverseOfRank(a Matrix[T], rank func(values []T) int) Matrix[T] {
	values, u, v := al.SVD(a, true)
	reciprocals := make([]T, len(values))
	for i := range rank(values) {
		reciprocals[i] = al.Quo(al.One, values[i])
	}
	return al.compose(v, reciprocals, u)
}

// compose returns u·diag(values)·vᵀ.
func (al *Algebra[T]) compose(u Matrix[T], values []T, v Matrix[T]) Matrix[T] {
	scaled := u.Clone()
	for i, x := range scaled.Data {
		scaled.Data[i] = al.Mul(x, values[i%u.Cols])
	}
	return al.Times(scaled, v.Transpose())
}

// bySpectrum reports whether a function of a is taken of its eigenvalues. Where those meet they have no derivative, though the function has.
func (al *Algebra[T]) bySpectrum(a Matrix[T]) bool {
	return !slices.ContainsFunc(a.Data, al.Varies) && al.Symmetric(a)
}

// roughNorm is that of the values, without their derivatives.
func (al *Algebra[T]) roughNorm(a Matrix[T]) float64 {
	return al.Float64(al.Norm(Map(a, al.Midpoint).Data))
}

// ofSymmetric applies f to the eigenvalues. Those at the level of rounding become zero first, since the square root
// of a singular matrix would otherwise be undefined, or lose half its digits.
func (al *Algebra[T]) ofSymmetric(a Matrix[T], f func(T) T) Matrix[T] {
	values, vectors := al.SymmetricEigen(a, true)
	scale := al.Largest(values)
	for i, x := range values {
		values[i] = f(al.unlessNoise(x, scale))
	}
	return al.compose(vectors, values, vectors)
}

// MatrixPower returns aᵖ: by products for a whole p, and otherwise the principal power.
func (al *Algebra[T]) MatrixPower(a Matrix[T], p T) Matrix[T] {
	n, whole := al.Whole(p)
	switch {
	case whole && n < 0:
		return bySquaring(al.Inverse(a), -n, Matrix[T]{}, al.Times)
	case whole && n == 0:
		return al.Identity(a.Rows)
	case whole:
		return bySquaring(a, n, Matrix[T]{}, al.Times)
	case al.bySpectrum(a) && !al.Varies(p):
		return al.ofSymmetric(a, func(x T) T { return al.Power(x, p) })
	}
	return al.Expm(al.Scaled(p, al.Logm(a)))
}

// Expm returns the matrix exponential, by scaling, Taylor's series and squaring where a is not symmetric.
func (al *Algebra[T]) Expm(a Matrix[T]) Matrix[T] {
	if al.bySpectrum(a) {
		return al.ofSymmetric(a, al.Function(Exp))
	}
	size := al.roughNorm(a)
	Reach(size < 1e6, Overflow)
	_, halvings := math.Frexp(max(8*size, 0.5))
	// The series leaves out the identity, so that the error is relative to a.
	sum := Zip(al.Identity(a.Rows), al.Converged(al.Scaled(al.Float(math.Ldexp(1, -halvings)), a), func(small Matrix[T]) Matrix[T] {
		sum, term := small, small
		for k := 2; !al.Negligible(al.Bound(term.Data...), al.Bound(small.Data...)); k++ {
			term = al.Scaled(al.Quo(al.One, al.Int(k)), al.Times(term, small))
			sum = Zip(sum, term, al.Add)
		}
		return sum
	}), al.Add)
	for range halvings {
		sum = al.Times(sum, sum)
	}
	return sum
}

// Sqrtm returns the principal square root, by the Denman–Beavers iteration where a is not symmetric.
func (al *Algebra[T]) Sqrtm(a Matrix[T]) Matrix[T] {
	if al.bySpectrum(a) {
		return al.ofSymmetric(a, al.Root)
	}
	return al.Converged(a, al.denmanBeavers)
}

func (al *Algebra[T]) denmanBeavers(a Matrix[T]) Matrix[T] {
	// Each step halves the distance at worst, and near the root squares it. The scale is taken out first.
	steps, unit := 30+al.Bits()/2, al.WholePower(al.Int(2), int(max(al.Size(al.Largest(a.Data)), -1000)/2))
	root, inverse := al.Scaled(al.Quo(al.One, al.Mul(unit, unit)), a), al.Identity(a.Rows)
	for range steps {
		next := Zip(root, al.Inverse(inverse), al.midpoint)
		inverse = Zip(inverse, al.Inverse(root), al.midpoint)
		change := al.Quo(al.Bound(Zip(next, root, al.Sub).Data...), al.Bound(root.Data...))
		if root = next; al.Negligible(al.Mul(change, change), al.Float(1e-4)) {
			return al.Scaled(unit, root)
		}
	}
	if values := Map(a, al.Value); al.Symmetric(values) {
		Reach(al.Sign(al.Eigenvalues(values)[0]) < 0, NoConvergence)
	}
	panic(Undefined{Reason: "a matrix with no real principal square root"})
}

// Logm returns the principal logarithm. Where a is not symmetric, square roots bring it near enough to the identity
// for the series of log(1 + x).
func (al *Algebra[T]) Logm(a Matrix[T]) Matrix[T] {
	if al.bySpectrum(a) {
		return al.ofSymmetric(a, al.Log)
	}
	return al.Converged(a, al.logarithmByRoots)
}

func (al *Algebra[T]) logarithmByRoots(a Matrix[T]) Matrix[T] {
	identity, factor := al.Identity(a.Rows), al.One
	for al.roughNorm(Zip(a, identity, al.Sub)) > 0.125 {
		Resolve(al.Float64(factor) < 0x1p60, NoConvergence)
		a, factor = al.Sqrtm(a), al.Add(factor, factor)
	}
	x := Zip(identity, a, al.Sub)
	sum, power := NewMatrix[T](a.Rows, a.Rows), x
	for k := 1; !al.Negligible(al.Bound(power.Data...), al.Bound(x.Data...)); k++ {
		sum = Zip(sum, al.Scaled(al.Quo(factor, al.Int(k)), power), al.Sub)
		power = al.Times(power, x)
	}
	return sum
}

// Eigenvectors returns those of a symmetric matrix as columns. The first entry of each that is not zero is positive,
// so that every precision finds the same ones.
func (al *Algebra[T]) Eigenvectors(a Matrix[T]) Matrix[T] {
	_, vectors := al.SymmetricEigen(a, true)
	rows := vectors.Transpose()
	for i := range rows.Rows {
		v := rows.Row(i)
		first := slices.IndexFunc(v, func(x T) bool { return !al.Negligible(al.Value(x), al.Int(4*len(v))) })
		if first >= 0 && al.Sign(v[first]) < 0 {
			copy(v, Map(Column(v), al.Neg).Data)
		}
	}
	return rows.Transpose()
}
