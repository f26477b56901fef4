package maintext

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

var lowFeaturesIsometry = oracles.Claim{
	ID:         "m22/eq-11",
	Title:      "With many samples the low-degree features are nearly orthonormal",
	Where:      "Section 3.2, eq 11",
	Statement:  `$E‖Y_{≤ℓ}^T Y_{≤ℓ}/n − I‖_{\mathrm{op}}^2 → 0$.`,
	Hypotheses: []string{models.UniformCovariates, `$n = ω(d^ℓ \log d)$; here $n$ is of order $d^κ$ with $κ > ℓ$.`},
	Note:       `Checked for $ℓ ≤ 2$ and $n$ of order $d^{ℓ+0.6}$ to $d^{ℓ+1}$. Nearer to $d^ℓ$, the norm falls too slowly to be seen.`,
	Quantity:   `$E‖Y_{≤ℓ}^T Y_{≤ℓ}/n − I‖_{\mathrm{op}}^2$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawTallRegime(c, 1, 2).Raised(c, 0.6, 1)
		return oracles.Sequence{
			Ladder: r.FeatureLadder(r.Ell),
			Trial: func(d int, rng *rand.Rand) float64 {
				eigenvalues := numerics.Eigenvalues(models.FeatureGram(r.Domain.StackedFeatures(r.Ell, r.Design(rng, d))))
				floats.AddConst(-r.Samples(d), eigenvalues)
				return math.Pow(floats.Norm(eigenvalues, math.Inf(1))/r.Samples(d), 2)
			},
			// Gaussian features would put the largest eigenvalue at the edge of Marchenko and Pastur's law.
			Bridge: func(d int) float64 {
				_, edge := numerics.MarchenkoPastur{Psi: r.Domain.DimUpTo(d, r.Ell) / r.Samples(d)}.Edges()
				return (edge - 1) * (edge - 1)
			},
			InMean: true, Order: r.Excess,
		}
	}).Weighing(2),
}

var selfInducedRidge = oracles.Claim{
	ID:         "m22/eq-12",
	Title:      "With few samples the high-degree part is nearly a ridge",
	Where:      "Section 3.2, eq 12",
	Statement:  `$E‖H_{>ℓ} − μ_{>ℓ} I‖_{\mathrm{op}}^2 → 0$.`,
	Hypotheses: []string{models.UniformCovariates, `$n = O(d^{ℓ+1} \exp(−a_d \sqrt{\log d}))$ with $a_d → ∞$; here $n$ is of order $d^κ$ with $κ < ℓ+1$.`, models.Assumption1b, models.Assumption1c},
	Note:       `Checked for $ℓ ≤ 2$ and $n$ of order $d^ℓ$ to $d^{ℓ+0.3}$. Nearer to $d^{ℓ+1}$, the norm falls too slowly to be seen.`,
	Quantity:   `$E‖H_{>ℓ} − μ_{>ℓ} I‖_{\mathrm{op}}^2$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := models.Regime{Domain: generators.Domain(c), Ell: c.Each("ell", 1, 2), Psi: c.LogReal("psi", 0.1, 0.3)}.Raised(c, 0, 0.3)
		return r.SquaredRemainder(generators.Kernel(c, r.Ell))
	}),
}

var spikesAndRidge = oracles.Claim{
	ID:         "m22/eq-13",
	Title:      "Between two levels the kernel matrix is a spike matrix plus a ridge",
	Where:      "Section 3.2, eq 13",
	Statement:  `$H = Y_{≤ℓ} D_{≤ℓ} Y_{≤ℓ}^T + μ_{>ℓ} I + Δ$ with $E‖Δ‖_{\mathrm{op}}^2 → 0$.`,
	Hypotheses: []string{models.UniformCovariates, models.BetweenLevels, models.Assumption1a, models.Assumption1b, models.Assumption1c},
	Uses:       []string{"m22/eq-12", "m22/stacked-features/corrected"},
	Note:       `Checked for $ℓ ≤ 1$ and $0.3 ≤ κ − ℓ ≤ 0.5$. $Δ$ is computed as $H_{>ℓ} − μ_{>ℓ} I$; m22/stacked-features/corrected checks the first term.`,
	Quantity:   `$E‖Δ‖_{\mathrm{op}}^2$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := models.Regime{Domain: generators.Domain(c), Ell: c.Each("ell", 0, 1), Psi: c.LogReal("psi", 0.5, 1)}.Raised(c, 0.3, 0.5)
		return r.SquaredRemainder(generators.Kernel(c, r.Ell))
	}),
}

var spikesDiverge = oracles.Claim{
	ID:         "m22/eq-13/spikes",
	Title:      "Between two levels the smallest spike grows like n times the least eigenvalue",
	Where:      "Section 3.2, before eq 13",
	Statement:  `The smallest non-zero eigenvalue of $H_{≤ℓ}$ is of order $n \min_{k≤ℓ} ξ_{d,k}$, which is $d^{κ−ℓ} → ∞$.`,
	Hypotheses: spikesAndRidge.Hypotheses,
	Note:       `The source writes $O(1)$ for the factor, and concludes that the eigenvalue diverges; that needs the lower bound, which is checked here.`,
	Uses:       []string{"m22/eq-11"},
	Quantity:   `the least non-zero eigenvalue of $H_{≤ℓ}$, over a factor that tends to a constant`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawTallRegime(c, 1, 2).Raised(c, 0.5, 0.9)
		h := generators.Kernel(c, r.Ell)
		return oracles.Growth{
			Ladder: r.FeatureLadder(r.Ell),
			Trial:  func(d int, rng *rand.Rand) float64 { return r.Spikes(h, r.Ell, r.Design(rng, d))[0] },
			Order:  oracles.Omega, Exponent: r.Excess, Times: func(d int) float64 { return r.SpikeTransient(h, r.Ell, d) },
		}
	}),
}

// mirrored returns S·Q·S, where S holds the full parity of each corner on its diagonal.
func mirrored(q *mat.SymDense, x *mat.Dense) *mat.SymDense {
	n := q.SymmetricDim()
	parity, product := make([]float64, n), mat.NewSymDense(n, nil)
	for i := range n {
		parity[i] = floats.Prod(x.RawRowView(i))
	}
	for i := range n {
		for j := i; j < n; j++ {
			product.SetSym(i, j, parity[i]*q.At(i, j)*parity[j])
		}
	}
	return product
}

var mirrorImage = oracles.Claim{
	ID:         "m22/remark-3-1",
	Title:      "On the hypercube the top degrees mirror the bottom ones",
	Where:      "Remark 3.1",
	Statement:  `$Q_{d−ℓ} = S Q_ℓ S$, where $S$ is diagonal with $S_{ii} = \prod_j x_{ij}$.`,
	Hypotheses: []string{`The $x_i$ are corners of the hypercube.`},
	Uses:       []string{"m22/gegenbauer-addition"},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (top, mirror mat.Matrix) {
		const cube = numerics.Hypercube
		ell := c.Int("ell", 0, 5)
		d := generators.Dimension(c, cube, ell, 9)
		x := generators.Design(c, "X", cube, c.Int("n", 1, 4), d)
		y := cube.FeatureMatrix(d-ell, x)
		return numerics.Scaled(1/cube.Dim(d, d-ell), numerics.Product(y, y.T())), mirrored(cube.GegenbauerMatrix(x, ell), x)
	}),
}

var highFrequenciesLearned = oracles.Claim{
	ID:         "m22/remark-3-1-learning",
	Title:      "A high-frequency kernel on the hypercube also learns the top degrees",
	Where:      "Remark 3.1",
	Statement:  `Ridge regression learns $P_{≥d−ℓ+1} f$ exactly: for a target on those degrees alone, $R_{\mathrm{test}} → 0$.`,
	Hypotheses: []string{`The $x_i$ are uniform on the hypercube.`, models.LevelRatio, `$μ_{d,k}$ and $μ_{d,d−k}$ are of order 1 for $k ≤ ℓ$.`, `$λ > 0$, and there is no noise.`},
	Uses:       []string{"m22/remark-3-1", "m22/eq-11"},
	Quantity:   `the test error $R_{\mathrm{test}}$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := models.Regime{Domain: numerics.Hypercube, Ell: c.Each("ell", 1, 2), Psi: c.LogReal("psi", 0.5, 3)}
		bottom, top := c.Reals("mu_bottom", r.Ell+1, 0.5, 2), c.Reals("mu_top", r.Ell+1, 0.5, 2)
		energy, lambda := generators.Target(c, r.Ell-1), c.LogReal("lambda", 0.03, 1)
		return oracles.Sequence{
			Ladder: r.Ladder(func(n int) float64 { return 2*price.TestError(n) + 15*float64(r.Ell+1)*price.Gram(n) }),
			Trial: func(d int, rng *rand.Rand) float64 {
				x := r.Design(rng, d)
				var blocks []models.FeatureBlock
				for k := range r.Ell + 1 {
					q, b := r.Domain.GegenbauerMatrix(x, k), r.Domain.Dim(d, k)
					blocks = append(blocks, models.FeatureBlock{Gram: q, Dim: b, Mu: bottom[k]},
						models.FeatureBlock{Gram: mirrored(q, x), Dim: b, Mu: top[k], Energy: numerics.AtDegree(energy, k)})
				}
				return models.BlockTestError(blocks, 0, lambda)
			},
			Scale: floats.Sum(energy),
		}
	}),
}
