package jet

import (
	"math/bits"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// ValuesOf is a matrix without its derivatives, and ConstantsOf one that does not vary.
func ValuesOf[T any](a arith.Matrix[Number[T]]) arith.Matrix[T] {
	return arith.Matrix[T]{Rows: a.Rows, Cols: a.Cols, Data: Values(a.Data)}
}

func ConstantsOf[T any](a arith.Matrix[T]) arith.Matrix[Number[T]] {
	return arith.Matrix[Number[T]]{Rows: a.Rows, Cols: a.Cols, Data: Constants(a.Data)}
}

func (ar *Arithmetic[T]) varies(a arith.Matrix[Number[T]]) bool {
	return slices.ContainsFunc(a.Data, ar.Varies)
}

func (ar *Arithmetic[T]) Sum(xs []Number[T]) Number[T]              { return arith.Sum(ar, xs) }
func (ar *Arithmetic[T]) Dot(xs, ys []Number[T]) Number[T]          { return arith.Dot(ar, xs, ys) }
func (ar *Arithmetic[T]) Product(dst, a, b arith.Matrix[Number[T]]) { arith.Product(ar, dst, a, b) }

func (ar *Arithmetic[T]) betterPivot(a, b Number[T]) bool {
	return ar.base.Sign(ar.base.Sub(ar.base.Abs(a.Value), ar.base.Abs(b.Value))) > 0
}

func (ar *Arithmetic[T]) Inverse(a arith.Matrix[Number[T]]) arith.Matrix[Number[T]] {
	inverse := ar.base.Inverse(ValuesOf(a)) // which knows best whether there is one
	if !ar.varies(a) {
		return ConstantsOf(inverse)
	}
	return arith.Inverse(ar, a, ar.betterPivot)
}

// Determinant takes a small one by Bird's method, which does not divide, and so has a derivative at a singular matrix too.
func (ar *Arithmetic[T]) Determinant(a arith.Matrix[Number[T]]) Number[T] {
	const small = 6
	if !ar.varies(a) {
		return Constant(ar.base.Determinant(ValuesOf(a)))
	} else if a.Rows > small {
		return arith.Determinant(ar, a, ar.betterPivot)
	}
	x := a.Clone()
	for range a.Rows - 1 {
		var below Number[T]
		for i := a.Rows - 1; i >= 0; i-- {
			diagonal := x.At(i, i)
			clear(x.Row(i)[:i])
			x.Set(i, i, ar.Neg(below))
			below = ar.Add(below, diagonal)
		}
		x = ar.self.Times(x, a)
	}
	return ar.Mul(ar.self.WholePower(ar.self.Int(-1), a.Rows-1), x.Data[0])
}

// Converged hands the iteration to the arithmetic below, with the components side by side.
func (ar *Arithmetic[T]) Converged(a arith.Matrix[Number[T]], iteration func(arith.Matrix[Number[T]]) arith.Matrix[Number[T]]) arith.Matrix[Number[T]] {
	apart := func(a arith.Matrix[Number[T]]) arith.Matrix[T] { return arith.Column(Values(ar.Components(a.Data))) }
	together := func(components arith.Matrix[T]) arith.Matrix[Number[T]] {
		return arith.Matrix[Number[T]]{Rows: a.Rows, Cols: a.Cols, Data: ar.Assembled(Constants(components.Data))}
	}
	return together(ar.base.Converged(apart(a), func(components arith.Matrix[T]) arith.Matrix[T] { return apart(iteration(together(components))) }))
}

const repeated = "a derivative of a repeated eigenvalue"

// SymmetricEigen refines the eigenvectors of the value, as Ogita and Aishima do. Each round doubles the order that is right.
func (ar *Arithmetic[T]) SymmetricEigen(a arith.Matrix[Number[T]], vectors bool) ([]Number[T], arith.Matrix[Number[T]]) {
	plain, basis := ar.base.SymmetricEigen(ValuesOf(a), vectors || ar.varies(a))
	al, values, v := ar.self, Constants(plain), ConstantsOf(basis)
	if !ar.varies(a) {
		return values, v
	}
	scale, bound := al.Mul(al.Int(a.Rows), al.Largest(values)), al.Mul(al.Int(a.Rows), al.Bound(a.Data...))
	for round := bits.Len(uint(ar.order())); round >= 0; round-- {
		s, r := al.Times(v.Transpose(), al.Times(a, v)), arith.Zip(al.Identity(a.Rows), al.Gram(v.Transpose()), al.Sub)
		for i := range values {
			values[i] = al.Quo(s.At(i, i), al.Sub(al.One, r.At(i, i)))
		}
		turn := al.Scaled(al.Half, r)
		for k := range turn.Data {
			if i, j := k/a.Rows, k%a.Rows; i != j {
				pull, gap := al.Add(s.Data[k], al.Mul(values[j], r.Data[k])), al.Sub(values[j], values[i])
				if al.Negligible(al.Value(gap), scale) {
					arith.Resolve(al.Negligible(pull, bound), repeated)
				} else {
					turn.Data[k] = al.Quo(pull, gap)
				}
			}
		}
		v = arith.Zip(v, al.Times(v, turn), al.Add)
	}
	// Eigenvalues that cross here change places.
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return al.Compare(values[i], values[j]) })
	sorted, columns := slices.Clone(values), v.Clone()
	for k, from := range order {
		sorted[k] = values[from]
		for i := range v.Rows {
			columns.Set(i, k, v.At(i, from))
		}
	}
	return sorted, columns
}

// order is the sum of those of the derivatives that are being taken.
func (ar *Arithmetic[T]) order() (sum int) {
	for _, order := range ar.orders {
		sum += order
	}
	return sum
}

// RealEigenvalues follows each as a simple root of the characteristic polynomial. Each step gains an order.
func (ar *Arithmetic[T]) RealEigenvalues(a arith.Matrix[Number[T]]) []Number[T] {
	al, plain := ar.self, Constants(ar.base.RealEigenvalues(ValuesOf(a)))
	values := slices.Clone(plain)
	for i := 0; i < len(values) && ar.varies(a); i++ {
		slope := al.Int(-1)
		for j, other := range plain {
			if j != i {
				arith.Resolve(al.Compare(other, plain[i]) != 0, repeated)
				slope = al.Mul(slope, al.Sub(other, plain[i]))
			}
		}
		for range ar.order() + 1 {
			values[i] = al.Sub(values[i], al.Quo(al.Determinant(arith.Zip(a, al.Scaled(values[i], al.Identity(a.Rows)), al.Sub)), slope))
		}
	}
	return values
}

// SVD goes by the smaller Gram matrix. A singular value of zero has no derivative.
func (ar *Arithmetic[T]) SVD(a arith.Matrix[Number[T]], vectors bool) (values []Number[T], u, v arith.Matrix[Number[T]]) {
	switch {
	case !ar.varies(a):
		plain, u, v := ar.base.SVD(ValuesOf(a), vectors)
		return Constants(plain), ConstantsOf(u), ConstantsOf(v)
	case a.Rows > a.Cols:
		values, v, u = ar.SVD(a.Transpose(), vectors)
		return values, u, v
	}
	al := ar.self
	values, u = ar.SymmetricEigen(al.Gram(a), true)
	slices.Reverse(values)
	for i, square := range values {
		arith.Resolve(!al.Negligible(al.Value(square), al.Value(values[0])), "a derivative of a singular value of zero")
		slices.Reverse(u.Row(i))
	}
	values, v = arith.Map(arith.Column(values), al.Root).Data, al.Times(a.Transpose(), u)
	for k, x := range v.Data {
		v.Data[k] = al.Quo(x, values[k%v.Cols])
	}
	return values, u, v
}
