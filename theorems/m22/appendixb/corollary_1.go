package appendixb

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func corollary1() []oracles.Claim {
	return slices.Concat([]oracles.Claim{{
		ID: "m22/cor-1", Title: "A summable series of Gegenbauer matrices above degree ℓ is bounded", Where: "Corollary 1",
		Statement:  corollary1Statement,
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio, `$μ_{d,k} ≥ 0$ and $∑_{k>ℓ} μ_{d,k} = O(1)$.`, models.Assumption1c},
		Uses:       []string{"m22/prop-6/uniform", "m22/lemma-9", "m22/lemma-8", "m22/eq-78"},
		Note:       "The weights are read as non-negative, as they are for a kernel. m22/cor-1/signed takes any real sequence.",
		Quantity:   `$E‖∑_{k>ℓ} μ_{d,k} Q_k‖_{\mathrm{op}}^2$, over a bounded equivalent`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawHeavySequence(c)
			return q.staysBounded(proofQuantity{norms(1), func(s *proofSetting) float64 {
				return math.Pow(s.normOfSeries(s.above().Keep(s.mu), 0), 2)
			}}, func(d int) float64 {
				return q.momentOfNorm(d, numerics.DegreesAbove(q.Ell).Keep(q.spectrum(d).mu), 2)
			})
		}).Weighing(3),
	}}, signedWeights(), equation78())
}

const corollary1Statement = `$E ‖∑_{k>ℓ} μ_{d,k} Q_k‖_{\mathrm{op}}^2 = O(1)$.`

func signedWeights() []oracles.Claim {
	cancelling := func(least, most float64) func(c *oracles.Case) oracles.Growth {
		return func(c *oracles.Case) oracles.Growth {
			q := drawDesigns(c, generators.Domain(c), drawLevel(c))
			rest, growth := c.Real("sum", 1, 4), c.Real("growth", least, most)
			weights := func(cancelled float64) []float64 {
				return append(numerics.OnlyDegree(q.Ell+1, rest+cancelled), -cancelled)
			}
			return q.staysBounded(proofQuantity{norms(1), func(s *proofSetting) float64 {
				return math.Pow(s.normOfSeries(weights(math.Pow(float64(s.d), growth)), 0), 2)
			}}, func(d int) float64 { return q.momentOfNorm(d, weights(1), 2) })
		}
	}
	printed := oracles.Claim{
		ID: "m22/cor-1/signed", Title: "A series of Gegenbauer matrices with weights of either sign is bounded", Where: "Corollary 1",
		Statement:  corollary1Statement,
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio, `$∑_{k>ℓ} μ_{d,k} = O(1)$.`, models.Assumption1c}, Uses: []string{"m22/prop-6/uniform"},
		Note:   `This is the literal reading. Everywhere else $μ_{d,k}$ is non-negative, and with that reading the corollary holds (m22/cor-1).`,
		Remark: true,
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The corollary speaks of any sequence and does not say that it is non-negative. Large weights of opposite signs cancel in the sum, but not in the matrix.`,
			Confirmation: `Simulation (numpy) on the hypercube with $n = d$: $‖d Q_2 − d Q_3‖_{\mathrm{op}}$ is 32 at $d = 100$ and 59 at $d = 400$.`,
			Repair:       `Ask for non-negative weights, or bound the sum of their absolute values.`,
			Consequence:  `None: the corollary is only applied to $μ_{d,k}$ and $F_{d,k}^2$.`,
		},
		Quantity: `$E‖∑_{k>ℓ} μ_{d,k} Q_k‖_{\mathrm{op}}^2$, over a bounded equivalent`,
		Check:    oracles.Rate(cancelling(1, 3)),
	}
	return []oracles.Claim{printed,
		printed.Corrected(corollary1Statement, oracles.Rate(cancelling(0, 0)).Weighing(3)).Assuming(models.UniformCovariates, models.LevelRatio, `$∑_{k>ℓ} |μ_{d,k}| = O(1)$.`, models.Assumption1c)}
}

// normOfTop returns the norm of the kernel matrix on the hypercube's degrees above d − ℓ.
func (s *proofSetting) normOfTop() float64 {
	return s.normOfSeries(numerics.DegreesAbove(s.d-s.ell).Keep(s.mu), 0)
}

func equation78() []oracles.Claim {
	sidesWith := func(degree func(d, k int) int) func(c *oracles.Case) (left, right float64) {
		return func(c *oracles.Case) (left, right float64) {
			s := &proofSetting{domain: numerics.Hypercube, n: c.Int("n", 1, 6), ell: c.Int("ell", 1, 3)}
			s.d = c.Int("d", 2*s.ell+1, 7)
			s.x, s.mu = generators.Design(c, "X", s.domain, s.n, s.d), c.Reals("mu", s.d+1, 0, 10)
			largest, gram := 0.0, mat.NewDense(s.n, s.n, nil)
			for k := range s.ell {
				top := s.domain.FeatureMatrix(s.d-k, s.x)
				largest = max(largest, s.mu[degree(s.d, k)]/s.dim(s.d-k))
				gram.Add(gram, numerics.Product(top, top.T()))
			}
			return numerics.OperatorNorm(s.H(numerics.DegreesAbove(s.d - s.ell))), largest * float64(s.ell) * numerics.OperatorNorm(gram)
		}
	}
	const top, features = `$‖∑_{k<ℓ} μ_{d,d−k} Q_{d−k}‖_{\mathrm{op}} `, `/B(d,d−k)) ℓ ‖Y_{≥d−ℓ+1}‖_{\mathrm{op}}^2$.`
	firstLine := oracles.Claim{
		ID: "m22/eq-78/first-line", Title: "The top degrees of the hypercube by their largest eigenvalue", Where: "Corollary 1, proof, eq 78",
		Statement: top + `= (\sup_{k<ℓ} μ_{d,k}` + features, Hypotheses: []string{`$μ_{d,k} ≥ 0$.`},
		Note: "Checked given the design. With one point neither side depends on it.",
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The weights on the right are those of the degrees $d − k$, and the step is an upper bound.`,
			Confirmation: unitExample + `With one point and $μ_{d,3} = 2$, the left side is 2 and the right side 1.`,
			Repair:       `Write $≤$ for $=$, and $μ_{d,d−k}$ for $μ_{d,k}$.`,
			Consequence:  `None: the next line uses the right weights.`,
		},
		Check: oracles.Identity(sidesWith(func(_, k int) int { return k })).Costing(stepCost),
	}
	bound := oracles.Claim{
		ID: "m22/eq-78", Title: "The top degrees of the hypercube have a small norm", Where: "Corollary 1, proof, eq 78",
		Statement:  `$(E ‖∑_{k<ℓ} μ_{d,d−k} Q_{d−k}‖_{\mathrm{op}}^2)^{1/2} = O(d^{−ℓ−δ} n)$.`,
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio, models.Assumption1c}, Uses: []string{"m22/eq-78/first-line", "m22/lemma-8"},
		Quantity: `$E‖∑_{k<ℓ} μ_{d,d−k} Q_{d−k}‖_{\mathrm{op}}^2/n^2$, over a factor that tends to a constant`,
		Check:    oracles.Rate(normOfHeavyTop),
	}
	attained := tight.Attained(bound, `If the top eigenvalues are of order $d^{−ℓ−δ}$, the left side is $Ω(d^{−ℓ−δ} n)$.`, oracles.Rate(tight.FromBelow(normOfHeavyTop)))
	return []oracles.Claim{bound, attained, firstLine, firstLine.Corrected(top+`≤ (\sup_{k<ℓ} μ_{d,d−k}`+features,
		oracles.Inequality(sidesWith(func(d, k int) int { return d - k })).Costing(stepCost))}
}

func normOfHeavyTop(c *oracles.Case) oracles.Growth {
	q := drawProofSequenceOn(c, numerics.Hypercube, drawLevel(c), c.Real("delta", 0.1, 2))
	q.heavyTop = true
	return q.straightened(q.isBigOInMean(-2*(float64(q.Ell)+q.delta), proofQuantity{norms(1), func(s *proofSetting) float64 {
		return math.Pow(s.normOfTop()/s.size(), 2)
	}}), q.transientOfTop)
}
