package precise

import (
	"math/big"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
)

type matrix = arith.Matrix[Number]

func (ar *Arithmetic) Sum(xs []Number) (sum Number) {
	for _, x := range xs {
		sum = ar.Add(sum, x)
	}
	return sum
}

func (ar *Arithmetic) Dot(xs, ys []Number) (sum Number) {
	for i, x := range xs {
		sum = ar.Add(sum, ar.Mul(x, ys[i]))
	}
	return sum
}

func (ar *Arithmetic) Product(dst, a, b matrix) {
	columns := b.Transpose()
	for i := range a.Rows {
		for j := range b.Cols {
			dst.Set(i, j, ar.Dot(a.Row(i), columns.Row(j)))
		}
	}
}

func (ar *Arithmetic) Inverse(a matrix) matrix {
	al := arith.Over(ar)
	inverse := al.Identity(a.Rows)
	det := ar.eliminate(a.Clone(), inverse)
	ar.RequireNonzero(det, arith.Singular)
	if !det.Exact() {
		condition := ar.Mul(al.Largest(a.Data), al.Largest(inverse.Data))
		arith.Resolve(!ar.Negligible(ar.Rounded(al.One), condition), arith.Singular)
	}
	return inverse
}

func (ar *Arithmetic) Determinant(a matrix) Number {
	return ar.eliminate(a.Clone(), arith.NewMatrix[Number](a.Rows, 0))
}

// eliminate overwrites b with a⁻¹b by Gauss–Jordan elimination, and returns the determinant of a, which it destroys.
func (ar *Arithmetic) eliminate(a, b matrix) Number {
	det := ar.Float(1)
	for k := range a.Rows {
		best := k
		for i := k + 1; i < a.Rows; i++ {
			if new(big.Float).Abs(ar.float(a.At(i, k))).Cmp(new(big.Float).Abs(ar.float(a.At(best, k)))) > 0 {
				best = i
			}
		}
		pivot := a.At(best, k)
		if det = ar.Mul(det, pivot); ar.Sign(pivot) == 0 {
			return det
		}
		if best != k {
			det = ar.Neg(det)
		}
		for _, rows := range [][2][]Number{{a.Row(k)[k:], a.Row(best)[k:]}, {b.Row(k), b.Row(best)}} {
			for j, x := range rows[1] {
				rows[1][j] = rows[0][j]
				rows[0][j] = ar.Quo(x, pivot)
			}
		}
		for i := range a.Rows {
			if i > k || i < k && b.Cols > 0 {
				factor := a.At(i, k)
				ar.subtractMultiple(a.Row(i)[k:], factor, a.Row(k)[k:])
				ar.subtractMultiple(b.Row(i), factor, b.Row(k))
			}
		}
	}
	return det
}

func (ar *Arithmetic) subtractMultiple(dst []Number, factor Number, row []Number) {
	for j, x := range row {
		dst[j] = ar.Sub(dst[j], ar.Mul(factor, x))
	}
}
