package numerics

import "gonum.org/v1/gonum/mat"

// PseudoInverse returns the Moore–Penrose inverse of a matrix of known rank ≥ 1. The caller gives the
// rank because no threshold can tell a small singular value from a rounded zero.
func PseudoInverse(a mat.Matrix, rank int) *mat.Dense {
	var svd mat.SVD
	if !svd.Factorize(a, mat.SVDThin) {
		panic(ErrNoSpectrum)
	}
	rows, _ := a.Dims()
	var inverse mat.Dense
	svd.SolveTo(&inverse, Eye(rows), rank)
	return &inverse
}
