package models

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// gaussianModel has the spectrum of the Gaussian covariates. With z_0 = μ_{d,0} as printed, the variance
// and the target's squared norm on degree 0 both gain a factor μ_{d,0}.
func (s Setting) gaussianModel(d int) numerics.RidgeModel {
	model, mu := s.Model(d), s.Kernel.Mu(s.Domain, d)
	model.Energy = slices.Clone(model.Energy)
	model.Energy[0] *= mu[0]
	mu[0] *= mu[0]
	model.Kernel = numerics.GegenbauerKernel(mu...)
	return model
}

// gaussianTestError is R_Gauss given one draw of the covariates.
func (s Setting) gaussianTestError(rng *rand.Rand, d int) float64 {
	n, model := s.N(d), s.gaussianModel(d)
	mu, apart := model.Kernel.Mu(s.Domain, d), s.Ell+2
	var blocks []FeatureBlock
	for k := range apart + 1 {
		blocks = append(blocks, FeatureBlock{Dim: s.Domain.Dim(d, k), Mu: numerics.AtDegree(mu, k), Energy: numerics.AtDegree(model.Energy, k)})
	}
	// The further degrees have far more features than there are samples. One block stands for them, with the mean and the variance of their sum.
	rest := FeatureBlock{Dim: s.Domain.Dim(d, apart+1), Mu: numerics.AboveDegree(mu, apart), Energy: numerics.AboveDegree(model.Energy, apart)}
	if rest.Mu > 0 {
		rest.Dim = rest.Mu * rest.Mu / floats.Dot(numerics.DegreesAbove(apart).Keep(mu), s.Domain.Xi(d, mu))
	}
	if rest.Mu+rest.Energy > 0 {
		blocks = append(blocks, rest)
	}
	blocks = slices.DeleteFunc(blocks, func(b FeatureBlock) bool { return b.Dim == 0 })
	blocks[0].Gram = mat.NewSymDense(n, slices.Repeat([]float64{1}, n*n))
	for k := 1; k < len(blocks); k++ {
		blocks[k].Gram = GaussianGram(rng, n, blocks[k].Dim)
	}
	return BlockTestError(blocks, s.Sigma2, s.Lambda)
}

// GaussianGap is R_test − R_Gauss along the ladder, against the target's squared norm from degree ℓ on.
func (s Setting) GaussianGap() oracles.Sequence {
	blocks := float64(s.Ell + 3)
	return oracles.Sequence{
		Ladder: s.Ladder(func(n int) float64 {
			return 2.5*price.TestError(n) + blocks*(price.Product(n)/2+1.2e-8*float64(n)*float64(n))
		}),
		Trial: func(d int, rng *rand.Rand) float64 {
			return s.Model(d).Regression().TestError(s.Design(rng, d)) - s.gaussianTestError(rng, d)
		},
		Bridge: func(d int) float64 { return s.Equivalent(d).Test - s.gaussianModel(d).Equivalent(s.Samples(d)).Test },
		Scale:  s.F2() + s.F2Above(),
	}
}
