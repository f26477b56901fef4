package numerics

import "slices"

// HarmonicIndex is the index α = (α_1, …, α_d) of a spherical harmonic on R^d.
// For j ≤ d−2, α_j is the degree of the Gegenbauer factor in the angle θ_{d−j}.
// The frequency in θ_1 is α_{d−1}, and α_d picks its cosine (0) or its sine (1).
type HarmonicIndex []int

// At returns α_j, counting from 1.
func (alpha HarmonicIndex) At(j int) int { return alpha[j-1] }

// Tail returns |α^j| = α_j + … + α_{d−1}. Tail(1) is the degree of the harmonic.
func (alpha HarmonicIndex) Tail(j int) int {
	sum := 0
	for _, degree := range alpha[j-1 : len(alpha)-1] {
		sum += degree
	}
	return sum
}

// Dimension returns d_j = 2|α^{j+1}| + d − j + 1, the dimension of the j-th Gegenbauer factor.
func (alpha HarmonicIndex) Dimension(j int) int { return 2*alpha.Tail(j+1) + len(alpha) - j + 1 }

// HarmonicIndices lists the indices of degree k on R^d, d ≥ 2, in the order of [Domain.Features].
func HarmonicIndices(d, k int) []HarmonicIndex {
	blocks := make([][]HarmonicIndex, k+1)
	blocks[0] = []HarmonicIndex{make(HarmonicIndex, d)}
	for frequency := 1; frequency <= k; frequency++ {
		for phase := range 2 {
			alpha := make(HarmonicIndex, d)
			alpha[d-2], alpha[d-1] = frequency, phase
			blocks[frequency] = append(blocks[frequency], alpha)
		}
	}
	for j := d - 2; j >= 1; j-- {
		for inner := k - 1; inner >= 0; inner-- {
			for step := 1; inner+step <= k; step++ {
				for _, alpha := range blocks[inner] {
					extended := slices.Clone(alpha)
					extended[j-1] = step
					blocks[inner+step] = append(blocks[inner+step], extended)
				}
			}
		}
	}
	return blocks[k]
}
