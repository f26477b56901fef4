package numerics

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Features returns Y_k(x), the orthonormal polynomials of degree k at x: spherical
// harmonics in the order of [HarmonicIndices], or parities in the order of [Subsets].
// On the sphere only the direction of x matters, so any radius will do.
func (a Domain) Features(k int, x []float64) []float64 { return a.featuresByDegree(k, x)[k] }

// FeatureMatrix returns the n × B(d,k) matrix Y_k whose rows are the features of the rows of the design.
func (a Domain) FeatureMatrix(k int, design mat.Matrix) *mat.Dense {
	return a.featureBlocks(k, k, design)
}

// StackedFeatures returns the n × B_{≤k} matrix Y_{≤k} = [Y_0, …, Y_k] of the design.
func (a Domain) StackedFeatures(k int, design mat.Matrix) *mat.Dense {
	return a.featureBlocks(0, k, design)
}

func (a Domain) featureBlocks(lowest, highest int, design mat.Matrix) *mat.Dense {
	n, d := design.Dims()
	x := make([]float64, d)
	blocks := make([][]float64, highest+1)
	var rows []float64
	for i := range n {
		a.fillFeatures(blocks, mat.Row(x, i, design))
		for _, block := range blocks[lowest:] {
			rows = append(rows, block...)
		}
		if i == 0 {
			rows = append(make([]float64, 0, n*len(rows)), rows...)
		}
	}
	return mat.NewDense(n, len(rows)/n, rows)
}

func (a Domain) featuresByDegree(k int, x []float64) [][]float64 {
	blocks := make([][]float64, k+1)
	a.fillFeatures(blocks, x)
	return blocks
}

// fillFeatures sets blocks[k] to Y_k(x) for every k, reusing the storage. Both
// bases grow one coordinate at a time, so a feature costs one multiplication.
func (a Domain) fillFeatures(blocks [][]float64, x []float64) {
	for k := range blocks {
		blocks[k] = blocks[k][:0]
	}
	blocks[0] = append(blocks[0], 1)
	if a == Hypercube {
		fillParities(blocks, x)
	} else {
		fillHarmonics(blocks, x)
	}
}

func fillParities(blocks [][]float64, x []float64) {
	for _, coordinate := range x {
		for k := len(blocks) - 1; k > 0; k-- {
			blocks[k] = appendScaled(blocks[k], coordinate, blocks[k-1])
		}
	}
}

// fillHarmonics normalises for the Gaussian while it builds, because a harmonic
// of the first coordinates then keeps its norm when a coordinate is added.
func fillHarmonics(blocks [][]float64, x []float64) {
	top := len(blocks) - 1
	toRadius := math.Sqrt(float64(len(x))) / floats.Norm(x, 2)

	plane, power := complex(toRadius*x[1], toRadius*x[0]), complex(math.Sqrt2, 0)
	for k := 1; k <= top; k++ {
		power *= plane / complex(math.Sqrt(float64(2*k)), 0)
		blocks[k] = append(blocks[k], real(power), imag(power))
	}

	radius2 := real(plane)*real(plane) + imag(plane)*imag(plane)
	for p := 3; p <= len(x); p++ {
		coordinate := toRadius * x[p-1]
		radius2 += coordinate * coordinate
		// Going down in degree reads each block before this coordinate extends it.
		for inner := top - 1; inner >= 0; inner-- {
			dimension := p + 2*inner
			b := UnitGegenbauer(dimension)
			below, value, link, norm := 0.0, 1.0, 0.0, 1.0
			for step := 1; inner+step <= top; step++ {
				next := b(step)
				below, value, link = value, (coordinate*value-link*radius2*below)/next, next
				norm *= math.Sqrt(float64(dimension + 2*step - 2))
				blocks[inner+step] = appendScaled(blocks[inner+step], value/norm, blocks[inner])
			}
		}
	}

	toSphere := 1.0
	for k := 1; k <= top; k++ {
		toSphere *= math.Sqrt(1 + float64(2*k-2)/float64(len(x)))
		floats.Scale(toSphere, blocks[k])
	}
}

func appendScaled(dst []float64, factor float64, src []float64) []float64 {
	dst = append(dst, src...)
	floats.Scale(factor, dst[len(dst)-len(src):])
	return dst
}

// Subsets lists the subsets of size k of {0, …, d−1}, ordered by their largest elements.
func Subsets(d, k int) [][]int {
	if k == 0 {
		return [][]int{{}}
	}
	var sets [][]int
	for last := k - 1; last < d; last++ {
		for _, rest := range Subsets(last, k-1) {
			sets = append(sets, append(rest, last))
		}
	}
	return sets
}
