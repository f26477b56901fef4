package appendixb

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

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
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio}, Uses: []string{"m22/lemma-9/proof/exponent", "m22/prop-8/eq-85", "m22/lemma-12", "m22/lemma-14"},
		Quantity: `$E‖Q_ℓ‖_{\mathrm{op}}^q$, over a bounded equivalent`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawDesigns(c, generators.Domain(c), drawLevel(c))
			moment, degree := float64(c.Int("q", 1, 3)), drawMirrored(c, q.Domain)
			return q.staysBounded(proofQuantity{norms(1), func(s *proofSetting) float64 {
				return math.Pow(s.normOfSeries(numerics.OnlyDegree(degree(s.d, s.ell), 1), 0), moment)
			}}, func(d int) float64 { return q.momentOfNorm(d, numerics.OnlyDegree(q.Ell, 1), moment) })
		}).Weighing(2),
	}, {
		ID: "m22/lemma-9/edge", Title: "The norm of the Gegenbauer matrix tends to the edge of its spectrum", Where: "Lemma 9",
		Statement:  `$‖Q_ℓ‖_{\mathrm{op}} → (1 + \sqrt{ψ})^2$ in probability.`,
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio}, Added: true,
		Note:     "The source calls Lemma 9 loose. This is the value that is measured.",
		Quantity: `$‖Q_ℓ‖_{\mathrm{op}}$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawDesigns(c, generators.Domain(c), drawLevel(c))
			_, edge := q.Law().Edges()
			sequence := q.tendsTo(edge, proofQuantity{norms(1), func(s *proofSetting) float64 { return s.normOfSeries(numerics.OnlyDegree(s.ell, 1), 0) }})
			sequence.Bridge = func(d int) float64 { return q.momentOfNorm(d, numerics.OnlyDegree(q.Ell, 1), 1) }
			return sequence
		}),
	}, exponent, exponent.Corrected(`$(E ‖Q_ℓ‖_{\mathrm{op}}^q)^{1/(2q)} = B^{−1/2} (E ‖Y_ℓ‖_{\mathrm{op}}^{2q})^{1/(2q)}$.`,
		oracles.Identity(sidesWith(func(q float64) float64 { return 1 / (2 * q) })).Costing(2*targetsCost))}
}
