package numerics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// The functions of this file return new matrices, so that a formula can be written as one expression.

// Product returns first·rest[0]·rest[1]⋯, multiplied from the left.
func Product(first mat.Matrix, rest ...mat.Matrix) *mat.Dense {
	if len(rest) == 0 {
		return mat.DenseCopyOf(first)
	}
	product := times(first, rest[0])
	if len(rest) == 1 {
		return product
	}
	return Product(product, rest[1:]...)
}

// times scales rows or columns for a diagonal factor, which gonum would multiply entry by entry as a full one.
func times(a, b mat.Matrix) *mat.Dense {
	var product mat.Dense
	rows, inner := a.Dims()
	if size, _ := b.Dims(); size != inner {
		panic(mat.ErrShape)
	}
	if diagonal, ok := a.(*mat.DiagDense); ok {
		product.CloneFrom(b)
		for i := range rows {
			floats.Scale(diagonal.At(i, i), product.RawRowView(i))
		}
	} else if diagonal, ok := b.(*mat.DiagDense); ok {
		product.CloneFrom(a)
		scales := make([]float64, inner)
		for j := range scales {
			scales[j] = diagonal.At(j, j)
		}
		for i := range rows {
			floats.Mul(product.RawRowView(i), scales)
		}
	} else {
		product.Mul(a, b)
	}
	return &product
}

// Scaled returns factor·a.
func Scaled(factor float64, a mat.Matrix) *mat.Dense {
	var scaled mat.Dense
	scaled.Scale(factor, a)
	return &scaled
}

// Plus returns a + b.
func Plus(a, b mat.Matrix) *mat.Dense {
	var sum mat.Dense
	sum.Add(a, b)
	return &sum
}

// Minus returns a − b.
func Minus(a, b mat.Matrix) *mat.Dense {
	var difference mat.Dense
	difference.Sub(a, b)
	return &difference
}

// Eye returns the n×n identity matrix.
func Eye(n int) *mat.Dense {
	eye := mat.NewDense(n, n, nil)
	for i := range n {
		eye.Set(i, i, 1)
	}
	return eye
}

// Symmetrised returns (a + aᵀ)/2, for a matrix that is symmetric up to rounding.
func Symmetrised(a mat.Matrix) *mat.SymDense {
	sum := Plus(a, a.T())
	sum.Scale(0.5, sum)
	n, _ := sum.Dims()
	return mat.NewSymDense(n, sum.RawMatrix().Data)
}

// PowerPD returns the power p of a positive-definite matrix, such as its square root.
func PowerPD(a mat.Matrix, p float64) *mat.Dense {
	var eigen mat.EigenSym
	if !eigen.Factorize(Symmetrised(a), true) {
		panic(ErrNoSpectrum)
	}
	powers := eigen.Values(nil)
	for i, value := range powers {
		if value <= 0 {
			panic(ErrNotPositiveDefinite)
		}
		powers[i] = math.Pow(value, p)
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	return Product(&vectors, mat.NewDiagDense(len(powers), powers), vectors.T())
}
