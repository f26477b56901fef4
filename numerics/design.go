package numerics

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// SphereDesign draws n independent rows, uniform on the sphere of radius √d in d dimensions.
func SphereDesign(rng *rand.Rand, n, d int) *mat.Dense {
	x := mat.NewDense(n, d, nil)
	for i := range n {
		row := x.RawRowView(i)
		squares := 0.0
		for squares == 0 {
			for j := range row {
				row[j] = rng.NormFloat64()
				squares += row[j] * row[j]
			}
		}
		floats.Scale(math.Sqrt(float64(d)/squares), row)
	}
	return x
}

// HypercubeDesign draws n independent rows, uniform on {−1, +1}^d.
func HypercubeDesign(rng *rand.Rand, n, d int) *mat.Dense {
	signs := make([]float64, n*d)
	var bits uint64
	for i := range signs {
		if i%64 == 0 {
			bits = rng.Uint64()
		}
		signs[i] = float64(bits&1)*2 - 1
		bits >>= 1
	}
	return mat.NewDense(n, d, signs)
}
