package m22

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func lemma8() []oracles.Claim {
	return []oracles.Claim{{
		ID: "m22/lemma-8", Title: "The low-degree features are nearly orthonormal", Where: "Lemma 8",
		Statement:  `For some $C > 0$ and every $t > 0$, $P(‖Y^T Y/n − I‖_{\mathrm{op}} ≥ t) ≤ d \exp(−C d t^2/(1+t))$, where $Y = Y_{≤ℓ−1}$.`,
		Hypotheses: []string{uniformCovariates, levelRatio}, Uses: []string{"m22/eq-77"},
		Note: `With $t$ the observed norm, such a $C$ exists only if the $q$-th moment of $d t^2/(1+t)$ has a root of order $\log d$ at most, which is what is checked. ` +
			`The matrix Bernstein inequality has the prefactor $2B_{≤ℓ−1}$ in place of $d$; a smaller $C$ absorbs the difference. For $ℓ = 1$ the norm is zero.`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q, moment := drawDesigns(c, generators.Domain(c), c.Each("ell", 2, 3)), float64(c.Int("q", 1, 2))
			cost := func(d int) time.Duration {
				n, rank := q.samples(d), q.domain.DimUpTo(d, q.ell-1)
				return time.Duration(1e4 + n*(20*float64(d)+rank*(5+rank/40)) + 1e9*numerics.LanczosCost(int(rank)))
			}
			return oracles.Growth{
				Ladder: oracles.Ladder{Size: "d", From: 8, Cost: cost}, Order: oracles.BigO, InMean: true,
				Times: func(d int) float64 { return math.Pow(math.Log(float64(d)), moment) },
				Trial: func(d int, rng *rand.Rand) float64 {
					t := q.at(d, rng).gramDeviation()
					return math.Pow(float64(d)*t*t/(1+t), moment)
				},
			}
		}),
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

func (s *proofSetting) distanceFromIdentity(k int) float64 { return distanceFromScalar(s.Q(k), 1) }

// drawMirrored draws whether a degree k of the hypercube is replaced by d − k.
func drawMirrored(c *oracles.Case, domain numerics.Domain) func(d, k int) int {
	if domain == numerics.Hypercube && c.Choice("degree", "k", "d-k") == "d-k" {
		return func(d, k int) int { return d - k }
	}
	return func(_, k int) int { return k }
}

func proposition6() []oracles.Claim {
	// The norm falls with the degree, so the supremum is taken over the first few.
	const degrees = 4
	return []oracles.Claim{{
		ID: "m22/prop-6", Title: "Gegenbauer matrices above degree ℓ tend to the identity", Where: "Proposition 6",
		Statement:  `$E ‖Q_k − I‖_{\mathrm{op}}^q = o(1)$ for fixed $k > ℓ$ and $q ≥ 1$, and on the hypercube also for $Q_{d−k}$.`,
		Hypotheses: []string{uniformCovariates, levelRatio},
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawDesigns(c, generators.Domain(c), c.Each("ell", 1, 2))
			k, moment, degree := c.Int("k", q.ell+1, q.ell+2), float64(c.Int("q", 1, 4)), drawMirrored(c, q.domain)
			sequence := q.vanishesInMean(proofQuantity{1, func(s *proofSetting) float64 {
				return math.Pow(s.distanceFromIdentity(degree(s.d, k)), moment)
			}})
			sequence.Bridge = func(d int) float64 { return math.Pow(q.edgeOf(k)(d)-1, moment) }
			return sequence
		}).Weighing(2),
	}, {
		ID: "m22/prop-6/uniform", Title: "Gegenbauer matrices above degree ℓ tend to the identity together", Where: "Proposition 6",
		Statement:  `$E \sup_k ‖Q_k − I‖_{\mathrm{op}}^2 = o(1)$, over $k > ℓ$ on the sphere and over $ℓ < k < d − ℓ$ on the hypercube.`,
		Hypotheses: []string{uniformCovariates, levelRatio}, Note: "The supremum is taken over the four degrees after ℓ.",
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawDesigns(c, generators.Domain(c), c.Each("ell", 1, 2))
			sequence := q.vanishesInMean(proofQuantity{degrees, func(s *proofSetting) (worst float64) {
				for k := s.ell + 1; k <= s.ell+degrees; k++ {
					worst = max(worst, s.distanceFromIdentity(k))
				}
				return worst * worst
			}})
			sequence.Bridge = func(d int) float64 { return math.Pow(q.edgeOf(q.ell+1)(d)-1, 2) }
			return sequence
		}).Weighing(2),
	}}
}

func lemma9() []oracles.Claim {
	sidesWith := func(root func(q float64) float64) func(c *oracles.Case) (left, right float64) {
		return func(c *oracles.Case) (left, right float64) {
			n, d := c.Int("n", 1, 3), c.Int("d", 2, 3)
			ell, q := c.Int("ell", 1, d), float64(c.Int("q", 1, d))
			// By symmetry the first point may be fixed; the others run through the hypercube.
			others := numerics.Hypercube.Cubature(d*(n-1)+1, 0)
			design := func(signs []float64) *mat.Dense {
				return mat.NewDense(n, d, append(slices.Repeat([]float64{1}, d-1), signs...))
			}
			left = others.Mean(func(signs []float64) float64 {
				return math.Pow(numerics.OperatorNorm(numerics.Hypercube.GegenbauerMatrix(design(signs), ell)), q)
			})
			right = others.Mean(func(signs []float64) float64 {
				return math.Pow(numerics.OperatorNorm(numerics.Hypercube.FeatureMatrix(ell, design(signs))), 2*q)
			})
			return math.Pow(c.Rounded(left), root(q)), math.Pow(c.Rounded(right), 1/(2*q)) / math.Sqrt(numerics.Binomial(d, ell))
		}
	}
	exponent := oracles.Claim{
		ID: "m22/lemma-9/proof/exponent", Title: "Moments of the Gegenbauer matrix from those of the features", Where: "Lemma 9, proof",
		Statement: `$(E ‖Q_ℓ‖_{\mathrm{op}}^q)^{1/2} = B^{−1/2} (E ‖Y_ℓ‖_{\mathrm{op}}^{2q})^{1/(2q)}$.`, Hypotheses: []string{`$1 ≤ q ≤ d$.`},
		Uses: []string{"m22/gegenbauer-addition"}, Note: "The expectations run through every design of a small hypercube.",
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The left side is the $q$-th power of the right side.`,
			Confirmation: unitExample + `With $n = q = 2$, the left side is $(7/3)^{1/2}$ and the right side $(7/3)^{1/4}$.`,
			Repair:       `Write the exponent $1/(2q)$ on the left, here and in the last display of the proof.`,
			Consequence:  `None: $q$ is fixed and $δ$ is arbitrary.`,
		},
		Check: oracles.Identity(sidesWith(func(float64) float64 { return 0.5 })).Costing(2 * targetsCost),
	}
	return []oracles.Claim{{
		ID: "m22/lemma-9", Title: "The Gegenbauer matrix of degree ℓ has a small norm", Where: "Lemma 9",
		Statement:  `$E ‖Q_ℓ‖_{\mathrm{op}}^q = O(d^δ)$ for fixed $q$ and every $δ > 0$, and on the hypercube also for $Q_{d−ℓ}$.`,
		Hypotheses: []string{uniformCovariates, levelRatio}, Uses: []string{"m22/lemma-9/proof/exponent", "m22/prop-8/eq-85", "m22/lemma-12", "m22/lemma-14"},
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawDesigns(c, generators.Domain(c), c.Each("ell", 1, 2))
			moment, degree := float64(c.Int("q", 1, 3)), drawMirrored(c, q.domain)
			return q.isBigOInMean(0, proofQuantity{1, func(s *proofSetting) float64 {
				return math.Pow(symmetricNorm(s.Q(degree(s.d, s.ell))), moment)
			}})
		}).Weighing(2),
	}, exponent, exponent.Corrected(`$(E ‖Q_ℓ‖_{\mathrm{op}}^q)^{1/(2q)} = B^{−1/2} (E ‖Y_ℓ‖_{\mathrm{op}}^{2q})^{1/(2q)}$.`,
		oracles.Identity(sidesWith(func(q float64) float64 { return 1 / (2 * q) })).Costing(2*targetsCost))}
}
