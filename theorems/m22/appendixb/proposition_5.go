package appendixb

import (
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

const gaussianTarget = "The variance given the design is an exact trace for Gaussian coefficients and noise, which Section B.3.1 takes."

func proposition5() []oracles.Claim {
	return append([]oracles.Claim{{
		ID: "m22/prop-5", Title: "The variance of the test error given the design vanishes", Where: "Proposition 5",
		Statement:  `$E_X \mathrm{Var}_{f_*,ε}(R_{\mathrm{test}} | X) = o(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
		Uses:     []string{"m22/risk-six-terms", "m22/eq-65", "m22/eq-71", "m22/eq-72", "m22/eq-75", "m22/t5-variance", "m22/eq-76"},
		Quantity: `$E_X \mathrm{Var}(R_{\mathrm{test}} | X)$`,
		Check:    oracles.Limit(vanishingInMean(products(10), (*proofSetting).varianceOfRisk)).Weighing(2),
	}, varianceTraces()}, sixTerms()...)
}

func sixTerms() []oracles.Claim {
	sidesWith := func(weightOfT5 float64) func(c *oracles.Case) (risk, terms float64) {
		return func(c *oracles.Case) (risk, terms float64) {
			s := drawProofSetting(c, 1, 5)
			degree := len(s.mu) - 1
			features, rule := s.domain.StackedFeatures(degree, s.x), s.domain.Cubature(s.d, 2*degree)
			_, count := features.Dims()
			beta, noise := c.Matrix("beta", count, 1), c.Matrix("epsilon", s.n, 1)
			f, v := numerics.Product(features, beta), numerics.Product(features, s.perFeature(s.eigenvalues()), beta)
			prediction := numerics.Product(s.kernelAt(rule.Points), s.Xi(), numerics.Plus(f, noise))
			miss := numerics.Minus(numerics.Product(s.domain.StackedFeatures(degree, rule.Points), beta), prediction)
			w := s.XiMXi()
			return rule.Moments(miss, miss).At(0, 0), models.SumOfSquares(beta) - 2*bilinear(f, s.Xi(), v) - 2*bilinear(noise, s.Xi(), v) +
				bilinear(f, w, f) + weightOfT5*bilinear(noise, w, f) + bilinear(noise, w, noise)
		}
	}
	printed := oracles.Claim{
		ID: "m22/risk-six-terms", Title: "The test error in six terms", Where: "Appendix B.3.1",
		Statement: `$R_{\mathrm{test}} = T_1 − 2T_2 − 2T_3 + T_4 + T_5 + T_6$.`,
		Hypotheses: anyDesign(`$V = E_x[h(x) f_*(x)]$, $T_1 = ‖f_*‖^2$, $T_2 = f^T Ξ V$, $T_3 = ε^T Ξ V$, ` +
			`$T_4 = f^T Ξ M Ξ f$, $T_5 = ε^T Ξ M Ξ f$ and $T_6 = ε^T Ξ M Ξ ε$.`),
		Uses: []string{"m22/eq-16", "m22/kernel-square-decomposition"},
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The cross term of $(f + ε)^T Ξ M Ξ (f + ε)$ appears twice.`,
			Confirmation: unitExample + `With one point, $f_* = 1$ and $ε = 1$, the test error is 47/75 and the six terms add up to 39/75.`,
			Repair:       `Write $2T_5$.`,
			Consequence:  `None: each term's variance is bounded by itself.`,
		},
		Check: oracles.Identity(sidesWith(1)).Costing(targetsCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$R_{\mathrm{test}} = T_1 − 2T_2 − 2T_3 + T_4 + 2T_5 + T_6$.`,
		oracles.Identity(sidesWith(2)).Costing(targetsCost))}
}
