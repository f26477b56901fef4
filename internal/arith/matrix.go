package arith

import "slices"

// A Matrix holds its entries row by row. A vector is a matrix of one column.
type Matrix[T any] struct {
	Rows, Cols int
	Data       []T
}

// NewMatrix returns a matrix of zeros: the zero value of every number type is the number zero.
func NewMatrix[T any](rows, cols int) Matrix[T] {
	return Matrix[T]{rows, cols, make([]T, rows*cols)}
}

// Column views values as a vector.
func Column[T any](values []T) Matrix[T] { return Matrix[T]{len(values), 1, values} }

func (a Matrix[T]) At(i, j int) T     { return a.Data[i*a.Cols+j] }
func (a Matrix[T]) Set(i, j int, x T) { a.Data[i*a.Cols+j] = x }
func (a Matrix[T]) Row(i int) []T     { return a.Data[i*a.Cols : (i+1)*a.Cols] }
func (a Matrix[T]) Clone() Matrix[T]  { return Matrix[T]{a.Rows, a.Cols, slices.Clone(a.Data)} }

// TransposeInto sets dst to aᵀ and returns it.
func (a Matrix[T]) TransposeInto(dst Matrix[T]) Matrix[T] {
	for i := range a.Rows {
		for j, x := range a.Row(i) {
			dst.Data[j*a.Rows+i] = x
		}
	}
	return dst
}

// Transpose returns aᵀ.
func (a Matrix[T]) Transpose() Matrix[T] { return a.TransposeInto(NewMatrix[T](a.Cols, a.Rows)) }

// Map returns f of each entry.
func Map[T any](a Matrix[T], f func(T) T) Matrix[T] {
	out := NewMatrix[T](a.Rows, a.Cols)
	for i, x := range a.Data {
		out.Data[i] = f(x)
	}
	return out
}

// Zip returns f of each pair of entries.
func Zip[T any](a, b Matrix[T], f func(T, T) T) Matrix[T] {
	out := NewMatrix[T](a.Rows, a.Cols)
	for i, x := range a.Data {
		out.Data[i] = f(x, b.Data[i])
	}
	return out
}

// An Algebra is an arithmetic with the operations that are written once over it.
type Algebra[T any] struct {
	Arithmetic[T]
	Zero, One, Half T
	elementary      [Elementaries]func(T) T
	jets            Differentiating[T]
}

// Over builds the algebra of an arithmetic.
func Over[T any](ar Arithmetic[T]) *Algebra[T] {
	al := &Algebra[T]{Arithmetic: ar, Zero: ar.Float(0), One: ar.Float(1), Half: ar.Float(0.5)}
	al.jets, _ = ar.(Differentiating[T])
	for function := range Elementaries {
		al.elementary[function] = ar.Function(function)
	}
	return al
}

// Identity returns the identity matrix of order n.
func (al *Algebra[T]) Identity(n int) Matrix[T] {
	a := NewMatrix[T](n, n)
	for i := range n {
		a.Set(i, i, al.One)
	}
	return a
}

// Times returns a·b.
func (al *Algebra[T]) Times(a, b Matrix[T]) Matrix[T] {
	dst := NewMatrix[T](a.Rows, b.Cols)
	al.Product(dst, a, b)
	return dst
}

// Gram returns a·aᵀ.
func (al *Algebra[T]) Gram(a Matrix[T]) Matrix[T] {
	if direct, ok := al.Arithmetic.(interface{ Gram(Matrix[T]) Matrix[T] }); ok {
		return direct.Gram(a)
	}
	return al.Times(a, a.Transpose())
}

// Scaled returns c·a.
func (al *Algebra[T]) Scaled(c T, a Matrix[T]) Matrix[T] {
	return Map(a, func(x T) T { return al.Mul(c, x) })
}

// Norm returns the Euclidean length of xs.
func (al *Algebra[T]) Norm(xs []T) T { return al.Sqrt(al.Dot(xs, xs)) }

// Normalise scales a vector to length 1 in place. The zero vector, to which every input shrinks, becomes (1, 0, …).
func (al *Algebra[T]) Normalise(v []T) {
	if quick, ok := al.Arithmetic.(ofPoints[T]); ok && quick.normalise(v) {
		return
	}
	length := al.Norm(v)
	if al.Sign(length) == 0 {
		v[0] = al.One
		return
	}
	for i, x := range v {
		v[i] = al.Quo(x, length)
	}
}

// Largest returns the largest magnitude in xs.
func (al *Algebra[T]) Largest(xs []T) T {
	most := al.Zero
	for _, x := range xs {
		most = al.Max(most, al.Abs(x))
	}
	return most
}

// Symmetric reports whether a equals its transpose, up to rounding.
func (al *Algebra[T]) Symmetric(a Matrix[T]) bool {
	if a.Rows != a.Cols {
		return false
	}
	scale := al.Mul(al.Bound(a.Data...), al.Int(a.Rows))
	for i := range a.Rows {
		for j := range i {
			if !al.Negligible(al.Sub(a.At(i, j), a.At(j, i)), scale) {
				return false
			}
		}
	}
	return true
}

// SymmetricPart returns (a + aᵀ)/2.
func (al *Algebra[T]) SymmetricPart(a Matrix[T]) Matrix[T] { return Zip(a, a.Transpose(), al.midpoint) }

func (al *Algebra[T]) midpoint(x, y T) T { return al.Mul(al.Half, al.Add(x, y)) }

// Trace adds up the diagonal.
func (al *Algebra[T]) Trace(a Matrix[T]) T {
	sum := al.Zero
	for i := range a.Rows {
		sum = al.Add(sum, a.At(i, i))
	}
	return sum
}
