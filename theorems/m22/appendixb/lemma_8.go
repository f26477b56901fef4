package appendixb

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func (q proofSequence) lowFeatureLadder() oracles.Ladder {
	return oracles.Ladder{Size: "d", From: 8, Cost: func(d int) time.Duration {
		n, rank := q.Samples(d), q.Domain.DimUpTo(d, q.Ell-1)
		return time.Duration(1e4 + n*(20*float64(d)+rank*(5+rank/40)) + 1e9*price.Lanczos(int(rank)))
	}}
}

func lemma8() []oracles.Claim {
	return []oracles.Claim{{
		ID: "m22/lemma-8", Title: "The low-degree features are nearly orthonormal", Where: "Lemma 8",
		Statement:  `For some $C > 0$ and every $t > 0$, $P(‖Y^T Y/n − I‖_{\mathrm{op}} ≥ t) ≤ d \exp(−C d t^2/(1+t))$, where $Y = Y_{≤ℓ−1}$.`,
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio}, Uses: []string{"m22/eq-77"},
		Note: `With $t$ the observed norm, such a $C$ exists only if the $q$-th moment of $d t^2/(1+t)$ has a root of order $\log d$ at most, which is what is checked. ` +
			`The matrix Bernstein inequality has the prefactor $2B_{≤ℓ−1}$ in place of $d$; a smaller $C$ absorbs the difference. For $ℓ = 1$ the norm is zero.`,
		Quantity: `$E(d t^2/((1+t) \log d))^q$ at $t = ‖Y^T Y/n − I‖_{\mathrm{op}}$`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q, moment := drawDesigns(c, generators.Domain(c), c.Each("ell", 2, 3)), float64(c.Int("q", 1, 2))
			return oracles.Growth{
				Ladder: q.lowFeatureLadder(), Order: oracles.BigO, InMean: true,
				Times: func(d int) float64 {
					return math.Pow(math.Log(float64(d)), moment)
				},
				Trial: func(d int, rng *rand.Rand) float64 {
					t := q.at(d, rng).gramDeviation()
					return math.Pow(float64(d)*t*t/(1+t), moment)
				},
			}
		}).Weighing(2),
	}, {
		ID: "m22/lemma-8/order", Title: "The low-degree features are orthonormal to within 1/√d", Where: "Lemma 8",
		Statement:  `For $ℓ ≥ 2$, $‖Y^T Y/n − I‖_{\mathrm{op}}/(2\sqrt{r} + r) → 1$ in probability, where $r = B_{≤ℓ−1}/n$ is of order $1/d$.`,
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio}, Added: true,
		Note:     "This is the size that is measured, and that of Gaussian features. Lemma 8 leaves room for a logarithm.",
		Quantity: `$‖Y^T Y/n − I‖_{\mathrm{op}}/(2\sqrt{r} + r)$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawDesigns(c, generators.Domain(c), c.Each("ell", 2, 3))
			return oracles.Sequence{Ladder: q.lowFeatureLadder(), Limit: 1, Order: 1, Trial: func(d int, rng *rand.Rand) float64 {
				r := q.Domain.DimUpTo(d, q.Ell-1) / q.Samples(d)
				return q.at(d, rng).gramDeviation() / (2*math.Sqrt(r) + r)
			}}
		}).Weighing(2),
	}, {
		ID: "m22/eq-77", Title: "The top degrees of the hypercube mirror the lowest", Where: "Lemma 8, proof, eq 77",
		Statement: `$Y_{≥d−ℓ+1} = S Y_{≤ℓ−1}$, where $S$ is the diagonal matrix of full parities, and each set is listed in the place of its complement.`,
		Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
			n, d := c.Int("n", 1, 5), c.Int("d", 1, 7)
			k, x := c.Int("k", 0, d), generators.Design(c, "X", numerics.Hypercube, n, d)
			top, parities := numerics.Hypercube.FeatureMatrix(d-k, x), numerics.Hypercube.FeatureMatrix(d, x)
			for i := range n {
				// Taking complements reverses the order of Subsets.
				slices.Reverse(top.RawRowView(i))
			}
			return top, numerics.Product(mat.NewDiagDense(n, mat.Col(nil, 0, parities)), numerics.Hypercube.FeatureMatrix(k, x))
		}),
	}}
}
