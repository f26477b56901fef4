package appendixb

import (
	"math"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func (s *proofSetting) distanceFromIdentity(k int) float64 {
	return s.distanceFromScalar(numerics.OnlyDegree(k, 1))
}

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
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio},
		Quantity:   `$E‖Q_k − I‖_{\mathrm{op}}^q$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawDesigns(c, generators.Domain(c), drawLateLevel(c))
			k, moment, degree := c.Int("k", q.Ell+1, q.Ell+2), float64(c.Int("q", 1, 4)), drawMirrored(c, q.Domain)
			sequence := q.vanishesInMean(proofQuantity{norms(1), func(s *proofSetting) float64 {
				return math.Pow(s.distanceFromIdentity(degree(s.d, k)), moment)
			}})
			sequence.Bridge = func(d int) float64 { return q.momentOfDistance(d, numerics.OnlyDegree(k, 1), moment) }
			return sequence
		}).Weighing(2),
	}, {
		ID: "m22/prop-6/uniform", Title: "Gegenbauer matrices above degree ℓ tend to the identity together", Where: "Proposition 6",
		Statement:  `$E \sup_k ‖Q_k − I‖_{\mathrm{op}}^2 = o(1)$, over $k > ℓ$ on the sphere and over $ℓ < k < d − ℓ$ on the hypercube.`,
		Hypotheses: []string{models.UniformCovariates, models.LevelRatio}, Note: "The supremum is taken over the four degrees after ℓ.",
		Quantity: `$E \sup_k ‖Q_k − I‖_{\mathrm{op}}^2$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawDesigns(c, generators.Domain(c), drawLevel(c))
			sequence := q.vanishesInMean(proofQuantity{norms(degrees), func(s *proofSetting) (worst float64) {
				for k := s.ell + 1; k <= s.ell+degrees; k++ {
					worst = max(worst, s.distanceFromIdentity(k))
				}
				return worst * worst
			}})
			sequence.Bridge = func(d int) float64 { return q.momentOfDistance(d, numerics.OnlyDegree(q.Ell+1, 1), 2) }
			return sequence
		}).Weighing(6),
	}}
}
