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

// DistinctDesign is [Domain.Design] given that no two rows are equal, as they are almost surely on the sphere.
func (a Domain) DistinctDesign(rng *rand.Rand, n, d int) *mat.Dense {
	x := a.Design(rng, n, d)
	if a != Hypercube || d > 64 { // beyond that, a repeat is too rare ever to be drawn
		return x
	}
	if float64(n) > math.Exp2(float64(d)) {
		panic("numerics: the hypercube has fewer corners than the design has rows")
	}
	taken := make(map[uint64]bool, n)
	for i := 0; i < n; {
		var corner uint64
		for j, sign := range x.RawRowView(i) {
			corner |= math.Float64bits(sign) >> 63 << j
		}
		if taken[corner] {
			x.SetRow(i, HypercubeDesign(rng, 1, d).RawRowView(0))
			continue
		}
		taken[corner] = true
		i++
	}
	return x
}
