// Package models holds what the parts of the paper share: its regimes, settings and hypotheses, and the prices of their trials.
package models

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Regime ties the sample size to the dimension: n = ψ·B(d,ℓ)·d^excess, of order d^κ with κ = ℓ + excess.
type Regime struct {
	Domain numerics.Domain
	Ell    int
	Psi    float64
	Excess float64
}

// DrawRegime draws n/B(d,ℓ) → ψ, on both domains and at each of the levels.
func DrawRegime(c *oracles.Case, levels ...int) Regime {
	return Regime{Domain: generators.Domain(c), Ell: c.Each("ell", levels...), Psi: c.LogReal("psi", 0.25, 3)}
}

// Raised draws an exponent κ above the level by least to most.
func (r Regime) Raised(c *oracles.Case, least, most float64) Regime {
	level := float64(r.Ell)
	r.Excess = c.Real("kappa", level+least, level+most) - level
	return r
}

// Samples is n(d) as a float, since a bridge goes far beyond the integers.
func (r Regime) Samples(d int) float64 {
	return max(1, math.Round(r.Psi*r.Domain.Dim(d, r.Ell)*math.Pow(float64(d), r.Excess)))
}

func (r Regime) N(d int) int { return int(min(r.Samples(d), math.MaxInt32)) }

func (r Regime) Design(rng *rand.Rand, d int) *mat.Dense { return r.Domain.Design(rng, r.N(d), d) }

func (r Regime) Law() numerics.MarchenkoPastur { return numerics.MarchenkoPastur{Psi: r.Psi} }

// UnitTarget returns Y_ℓ·β/√B for a unit vector β: the zonal function about a corner, which involves
// every coordinate, or the product of ℓ coordinates.
func (r Regime) UnitTarget(zonal bool, x *mat.Dense, rng *rand.Rand) *mat.VecDense {
	n, d := x.Dims()
	v := mat.NewVecDense(n, slices.Repeat([]float64{1 / math.Sqrt(r.Domain.Dim(d, r.Ell))}, n))
	if zonal {
		corner, q := numerics.HypercubeDesign(rng, 1, d).RawRowView(0), r.Domain.GegenbauerMonomials(d, r.Ell)
		for i := range n {
			v.SetVec(i, numerics.Horner(q, floats.Dot(corner, x.RawRowView(i))/float64(d)))
		}
		return v
	}
	for j, coordinate := range rng.Perm(d)[:r.Ell] {
		v.MulElemVec(v, x.ColView(coordinate))
		if r.Domain == numerics.Sphere {
			v.ScaleVec(math.Sqrt(1+2*float64(j)/float64(d)), v)
		}
	}
	return v
}

func DrawLaw(c *oracles.Case) numerics.MarchenkoPastur {
	return numerics.MarchenkoPastur{Psi: c.LogReal("psi", 1e-3, 1e3)}
}
