package numerics

import (
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// PseudoInverse returns the Moore–Penrose inverse of a matrix of known rank ≥ 1. The caller gives the
// rank because no threshold can tell a small singular value from a rounded zero.
func PseudoInverse(a mat.Matrix, rank int) *mat.Dense {
	return arith.Dense(bySpectrum(a, func(a arith.Matrix[float64]) arith.Matrix[float64] {
		return arith.Float64.PseudoInverseOfRank(a, func([]float64) int { return rank })
	}))
}
