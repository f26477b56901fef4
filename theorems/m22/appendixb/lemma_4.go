package appendixb

import (
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

const eAndR = `$E = A/(κ_H + λ)$ and $R = ((κ_H + λ)(nD)^{−1} + Y^T E^{−1} Y/n)^{−1}$.`

func (s *proofSetting) E() *mat.Dense { return numerics.Scaled(1/(s.kappaH()+s.lambda), s.A()) }

func (s *proofSetting) R() *mat.Dense {
	return inverseOfPositive(numerics.Plus(numerics.Scaled(s.kappaH()+s.lambda, s.inverseND()), s.gram(inverseOfPositive(s.E()))))
}

func lemma4() []oracles.Claim {
	return []oracles.Claim{{
		ID: "m22/lemma-4", Title: "The smoother is the identity below degree ℓ", Where: "Lemma 4, eq 55",
		Statement:  `$‖Y^T Ξ Y D − I‖_{\mathrm{op}} = o_P(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c),
		Uses:       []string{"m22/lemma-4/proof/woodbury", "m22/lemma-4/proof/residual", "m22/eq-47", "m22/lemma-8"},
		Quantity:   `$‖Y^T Ξ Y D − I‖_{\mathrm{op}}$`,
		Check: oracles.Limit(vanishingLike(equivalentShrinkage, products(1), func(s *proofSetting) float64 {
			return numerics.OperatorNorm(plusIdentity(s.YXiYD(), -1))
		})).Weighing(2),
	}, {
		ID: "m22/lemma-4/proof/woodbury", Title: "The smoother below degree ℓ by the Woodbury formula", Where: "Lemma 4, proof",
		Statement: `$Y^T Ξ Y D = Y^T E^{−1} Y R/n$.`, Hypotheses: anyDesign(eAndR),
		Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
			s := smallSetting(c)
			return s.YXiYD(), numerics.Product(s.gram(inverseOfPositive(s.E())), s.R())
		}).Costing(stepCost),
	}, {
		ID: "m22/lemma-4/proof/residual", Title: "The distance of the smoother from the identity", Where: "Lemma 4, proof",
		Statement: `$Y^T Ξ Y D − I = −(κ_H + λ)(nD)^{−1} R$.`, Hypotheses: anyDesign(eAndR), Uses: []string{"m22/lemma-4/proof/woodbury"},
		Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
			s := smallSetting(c)
			return plusIdentity(s.YXiYD(), -1), numerics.Scaled(-(s.kappaH() + s.lambda), numerics.Product(s.inverseND(), s.R()))
		}).Costing(stepCost),
	}}
}
