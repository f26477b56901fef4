package appendixa

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// drawIndex draws an element of A_{d,ℓ}.
func drawIndex(c *oracles.Case, name string, d, ell int) numerics.HarmonicIndex {
	return drawIndexOn(c, name, d, ell, positionsUpTo(d-1))
}

func positionsUpTo(last int) []int {
	positions := make([]int, last)
	for j := range positions {
		positions[j] = j + 1
	}
	return positions
}

// drawIndexOn draws an element of A_{d,ℓ} by placing ℓ units on the free positions.
func drawIndexOn(c *oracles.Case, name string, d, ell int, free []int) numerics.HarmonicIndex {
	alpha := make(numerics.HarmonicIndex, d)
	for _, unit := range c.Ints(name+".units", ell, 0, len(free)-1) {
		alpha[free[unit]-1]++
	}
	if alpha.At(d-1) > 0 {
		alpha[d-1] = c.Int(name+".sine", 0, 1)
	}
	showIndex(c, name, alpha)
	return alpha
}

func showIndex(c *oracles.Case, name string, alpha numerics.HarmonicIndex) {
	c.Show(name, oracles.List(indexEntries(alpha)))
}

func indexEntries(alpha numerics.HarmonicIndex) []float64 {
	entries := make([]float64, len(alpha))
	for j, entry := range alpha {
		entries[j] = float64(entry)
	}
	return entries
}

// vacantPositions lists the j in [d−1] outside the support of α.
func vacantPositions(alpha numerics.HarmonicIndex) []int {
	return slices.DeleteFunc(positionsUpTo(len(alpha)-1), func(j int) bool { return alpha.At(j) > 0 })
}

// An indexWindow is an ascending list of positions that ends with d−1. A maximum over all indices
// is out of reach in large dimensions, so claims take it over the indices supported on a window.
type indexWindow []int

// patterns lists the indices of degree ℓ on the window, as indices of a small sphere.
func (w indexWindow) patterns(ell int) []numerics.HarmonicIndex {
	return numerics.HarmonicIndices(len(w)+1, ell)
}

// indices lists the patterns spread out to their positions.
func (w indexWindow) indices(ell int) []numerics.HarmonicIndex {
	indices, d := w.patterns(ell), w[len(w)-1]+1
	for i, pattern := range indices {
		indices[i] = make(numerics.HarmonicIndex, d)
		for slot, j := range w {
			indices[i][j-1] = pattern[slot]
		}
		indices[i][d-1] = pattern[len(w)]
	}
	return indices
}

// oddPositions marks the odd entries of α, folded into 64 bits. By reflection symmetry, the mean of
// a product of harmonics is zero unless their masks cancel.
func oddPositions(alpha numerics.HarmonicIndex) uint64 {
	var mask uint64
	for j, entry := range alpha {
		mask ^= uint64(entry&1) << (j % 64)
	}
	return mask
}

// supportMask marks S_α, the j in [d−1] with α_j > 0, for d ≤ 64.
func supportMask(alpha numerics.HarmonicIndex) uint64 {
	var mask uint64
	for j, entry := range alpha[:len(alpha)-1] {
		mask |= uint64(min(entry, 1)) << j
	}
	return mask
}

// lonePositions returns r(α,β,…): the j in [d−1] at which exactly one of the indices is non-zero.
func lonePositions(indices []numerics.HarmonicIndex) []int {
	var lone []int
	for j := 1; j < len(indices[0]); j++ {
		occupants := 0
		for _, alpha := range indices {
			occupants += min(alpha.At(j), 1)
		}
		if occupants == 1 {
			lone = append(lone, j)
		}
	}
	return lone
}

// drawQuadruple draws α, β, γ freely, and δ among the indices that leave the moment a chance of being non-zero.
func drawQuadruple(c *oracles.Case, d, ell int) []numerics.HarmonicIndex {
	alpha, beta, gamma := drawIndex(c, "alpha", d, ell), drawIndex(c, "beta", d, ell), drawIndex(c, "gamma", d, ell)
	wanted := oddPositions(alpha) ^ oddPositions(beta) ^ oddPositions(gamma)
	candidates := slices.DeleteFunc(numerics.HarmonicIndices(d, ell), func(delta numerics.HarmonicIndex) bool { return oddPositions(delta) != wanted })
	if len(candidates) == 0 {
		candidates = append(candidates, alpha)
	}
	delta := candidates[c.Int("delta.choice", 0, len(candidates)-1)]
	showIndex(c, "delta", delta)
	return []numerics.HarmonicIndex{alpha, beta, gamma, delta}
}

// squaresMoment returns E[Y_α²·Y_β²].
func squaresMoment(alpha, beta numerics.HarmonicIndex) float64 {
	return numerics.HarmonicMoment(alpha, alpha, beta, beta)
}
