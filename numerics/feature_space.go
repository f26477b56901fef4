package numerics

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// FeatureCovariance returns Σᵢ weights[i]·φᵢφᵢᵀ over the rows φᵢ of features. Weights may be negative.
func FeatureCovariance(features *mat.Dense, weights []float64) *mat.SymDense {
	_, p := features.Dims()
	covariance := mat.NewSymDense(p, nil)
	for i, weight := range weights {
		covariance.SymRankOne(covariance, weight, features.RowView(i))
	}
	return covariance
}

// SpanBasis returns an orthonormal basis of the span of independent rows, by a QR factorisation.
func SpanBasis(features *mat.Dense) [][]float64 {
	n, _ := features.Dims()
	var qr mat.QR
	var q mat.Dense
	qr.Factorize(features.T())
	qr.QTo(&q)
	return leadingColumns(&q, n)
}

// PrincipalBasis returns the top k eigenvectors of the rows' uncentred covariance, by a singular value decomposition.
func PrincipalBasis(features *mat.Dense, k int) [][]float64 {
	var svd mat.SVD
	if !svd.Factorize(features, mat.SVDFullV) {
		panic(ErrNoSpectrum)
	}
	var v mat.Dense
	svd.VTo(&v)
	return leadingColumns(&v, k)
}

func leadingColumns(a *mat.Dense, k int) [][]float64 {
	columns := make([][]float64, k)
	for j := range columns {
		columns[j] = mat.Col(nil, j, a)
	}
	return columns
}

// Projection returns the projection of v onto the span of an orthonormal basis.
func Projection(basis [][]float64, v []float64) []float64 {
	projection := make([]float64, len(v))
	for _, u := range basis {
		floats.AddScaled(projection, floats.Dot(u, v), u)
	}
	return projection
}

// MeanResidual returns the mean squared distance of the rows from the span of an orthonormal basis.
func MeanResidual(basis [][]float64, features *mat.Dense) float64 {
	n, _ := features.Dims()
	sum := 0.0
	for i := range n {
		row := features.RawRowView(i)
		distance := floats.Distance(row, Projection(basis, row), 2)
		sum += distance * distance
	}
	return sum / float64(n)
}

// TopEigenvalueSum returns the sum of the k largest eigenvalues, given in ascending order. By Ky Fan's theorem it is
// the supremum of ⟨UUᵀ, A⟩ over U with k orthonormal columns.
func TopEigenvalueSum(ascending []float64, k int) float64 {
	return floats.Sum(ascending[len(ascending)-k:])
}
