package appendixb

import (
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func varianceOfNoiseTerms() []oracles.Claim {
	return []oracles.Claim{
		{
			ID: "m22/eq-76", Title: "The variance of T₆ vanishes", Where: "Appendix B.3.1, eq 76",
			Statement:  `$E_X \mathrm{Var}(ε^T Ξ M Ξ ε | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/eq-79", "m22/prop-7/eq-81", "m22/t4-m-high", "m22/cor-1", "m22/lemma-9"},
			Quantity: `$E_X \mathrm{Var}(ε^T Ξ M Ξ ε | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(3), (*proofSetting).varianceOfT6)),
		},
		{
			ID: "m22/t5-variance", Title: "The variance of T₅ vanishes", Where: "Appendix B.3.1, step 6",
			Statement:  `$E_X \mathrm{Var}(ε^T Ξ M Ξ f | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/eq-75", "m22/eq-76"},
			Quantity: `$E_X \mathrm{Var}(ε^T Ξ M Ξ f | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(4), (*proofSetting).varianceOfT5)),
		},
	}
}
