package models

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/numerics"
)

// FeatureBlock is a group of uncorrelated features of equal variance, seen through n samples.
type FeatureBlock struct {
	Gram   *mat.SymDense // Z·Zᵀ/Dim, for the n×Dim matrix Z of features scaled to unit variance
	Dim    float64       // the number of features
	Mu     float64       // their total variance
	Energy float64       // the target's squared norm on them, spread evenly
}

// BlockTestError returns the test error of ridge regression on the features of all blocks, averaged
// exactly over the target, the label noise and the test point.
func BlockTestError(blocks []FeatureBlock, noise, lambda float64) float64 {
	n := blocks[0].Gram.SymmetricDim()
	sum := func(weight func(FeatureBlock) float64) *mat.SymDense {
		total := make([]float64, n*n)
		for _, b := range blocks {
			gram := b.Gram.RawSymmetric()
			for i := range n {
				floats.AddScaled(total[i*n+i:(i+1)*n], weight(b), gram.Data[i*gram.Stride+i:i*gram.Stride+n])
			}
		}
		return mat.NewSymDense(n, total)
	}
	inverse := numerics.BothHalves(numerics.InversePD(numerics.ShiftDiagonal(sum(func(b FeatureBlock) float64 { return b.Mu }), lambda)))
	second := numerics.BothHalves(sum(func(b FeatureBlock) float64 { return b.Mu * b.Mu / b.Dim }))
	cross := numerics.BothHalves(sum(func(b FeatureBlock) float64 { return b.Mu * b.Energy / b.Dim }))
	labels := numerics.BothHalves(numerics.ShiftDiagonal(sum(func(b FeatureBlock) float64 { return b.Energy }), noise))
	risk := numerics.TraceProduct(numerics.Product(inverse, second), numerics.Product(inverse, labels)) - 2*numerics.TraceProduct(inverse, cross)
	for _, b := range blocks {
		risk += b.Energy
	}
	return risk
}

// GaussianGram draws Z·Zᵀ/p for an n×p matrix Z of independent standard normals. Bartlett's
// triangular factor stands in for Z, so the cost does not grow with p.
func GaussianGram(rng *rand.Rand, n int, p float64) *mat.SymDense {
	factor := mat.NewDense(n, int(min(float64(n), p)), nil)
	for i := range n {
		row := factor.RawRowView(i)
		for j := range min(i, len(row)) {
			row[j] = rng.NormFloat64()
		}
		if i < len(row) {
			row[i] = math.Sqrt(distuv.ChiSquared{K: p - float64(i), Src: rng}.Rand())
		}
	}
	var gram mat.SymDense
	gram.SymOuterK(1/p, factor)
	return &gram
}
