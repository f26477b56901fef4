package models

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// lastTailDegree ends a tail that follows the kernel. It has then fallen by a factor of 2¹⁰ or more.
const lastTailDegree = 16

// WithTail gives the target a squared norm "F2_tail" on the degrees above ℓ+1. Assumption 3 has two ways to hold, and
// each is a family: a flat tail ends at a degree m, whether or not the kernel goes as far, and a decaying one has
// F_k² ∝ μ_k/2^k on all of the kernel's degrees.
func (s Setting) WithTail(c *oracles.Case) Setting {
	var tail []float64
	if first := s.Ell + 2; c.Choice("tail", "flat", "decaying") == "flat" {
		tail = slices.Repeat([]float64{1}, c.Int("m", first, first+5)-first+1)
	} else {
		mu := s.Kernel.MuLimit()
		for k := first; k <= lastTailDegree && k < len(mu); k++ {
			tail = append(tail, math.Ldexp(mu[k], -k))
		}
	}
	if total, energy := floats.Sum(tail), c.Real("F2_tail", 0.1, 2); total > 0 {
		floats.Scale(energy/total, tail)
	}
	s.Energy = slices.Concat(s.Energy, tail)
	return s
}

// energyAt leaves out the degrees that a small hypercube does not have.
func (s Setting) energyAt(d int) []float64 {
	if s.Domain == numerics.Hypercube {
		return s.Energy[:min(len(s.Energy), d+1)]
	}
	return s.Energy
}

// fixedPart returns the values at the design of a deterministic target's components below degree ℓ. That of degree k is
// the zonal function about the corner (1, …, 1), with the squared norm F_k².
func (s Setting) fixedPart(x *mat.Dense) []*mat.VecDense {
	n, d := x.Dims()
	parts := make([]*mat.VecDense, s.Ell)
	for k := range parts {
		parts[k] = mat.NewVecDense(n, nil)
		height, q := math.Sqrt(s.Energy[k]*s.Domain.Dim(d, k)), s.Domain.GegenbauerMonomials(d, k)
		for i := range n {
			parts[k].SetVec(i, height*numerics.Horner(q, floats.Sum(x.RawRowView(i))/float64(d)))
		}
	}
	return parts
}
