package appendixb

import (
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func lowPartOfT3() []oracles.Claim {
	printed := oracles.Claim{
		ID: "m22/t3-low-rate", Title: "The low-degree part of T₃", Where: "Appendix B.3.1, step 3",
		Statement:  `$n^{−1} E_X ‖L Y^T A^{−2} Y L‖_{\mathrm{op}} = o(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/prop-7/eq-81"},
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `A factor $1/n$ of eq 67 is lost. What is left is the quantity of eq 81, which stays near 1 or above.`,
			Confirmation: simulatedExample + `With $ℓ = 1$, the left side is 1.02 at $d = 100$ and 1.06 at $d = 400$.`,
			Repair:       `Write $n^{−2}$.`,
			Consequence:  `None: eq 72 holds.`,
		},
		Quantity: `$n^{−1} E_X ‖L Y^T A^{−2} Y L‖_{\mathrm{op}}$`,
		Check:    oracles.Limit(vanishingInMean(products(1), func(s *proofSetting) float64 { return symmetricNorm(s.LYA2YL()) })),
	}
	return []oracles.Claim{printed, printed.Corrected(`$n^{−2} E_X ‖L Y^T A^{−2} Y L‖_{\mathrm{op}} = o(1)$.`,
		oracles.Limit(vanishingInMean(products(1), func(s *proofSetting) float64 { return symmetricNorm(s.LYA2YL()) / s.size() }))).Plotting(`$n^{−2} E_X ‖L Y^T A^{−2} Y L‖_{\mathrm{op}}$`)}
}

func equation72() []oracles.Claim {
	return []oracles.Claim{
		{
			ID: "m22/eq-72", Title: "The variance of T₃ vanishes", Where: "Appendix B.3.1, eq 72",
			Statement:  `$E_X \mathrm{Var}(ε^T Ξ V | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/t3-low-rate", "m22/eq-67", "m22/lemma-9", "m22/lemma-10"},
			Quantity: `$E_X \mathrm{Var}(ε^T Ξ V | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(2.5), (*proofSetting).varianceOfT3)),
		},
	}
}
