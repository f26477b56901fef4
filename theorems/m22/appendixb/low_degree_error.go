package appendixb

import (
	"math"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// stepCost is the nominal time of a step on a small setting, and targetsCost that of one that runs through everyTarget.
const (
	stepCost    = 50 * time.Microsecond
	targetsCost = 250 * time.Microsecond
)

// YXiYD returns YᵀΞYD.
func (s *proofSetting) YXiYD() *mat.Dense { return numerics.Product(s.Y().T(), s.XiYD()) }

// lowResidual returns ‖(I − G)β_*‖².
func (s *proofSetting) lowResidual(g mat.Matrix) float64 {
	return models.SumOfSquares(numerics.Minus(s.beta, numerics.Product(g, s.beta)))
}

func (s *proofSetting) B11() float64 { return s.lowResidual(s.YXiYD()) }
func (s *proofSetting) B12() float64 { return bilinear(s.XiYD(), s.F(s.all()), s.XiYD()) }
func (s *proofSetting) V1() float64  { return s.noise * models.SumOfSquares(s.XiYD()) }

func lowDegreeError() []oracles.Claim {
	const otherTerms = `$B_{12} = ∑_{k≥ℓ} F_{d,k}^2 \mathrm{Tr}(Q_k Ξ Y D^2 Y^T Ξ)$ and $V_1 = σ^2 \mathrm{Tr}(Ξ^2 Y D^2 Y^T)$.`
	split := oracles.Claim{
		ID: "m22/eq-48", Title: "The error below degree ℓ in three terms", Where: "Appendix B.2, eq 48",
		Statement:  `$E_{f_*,ε} ‖P_{≤ℓ−1}(f_* − \hat{f})‖^2 = B_{11} + B_{12} + V_1$, with $B_{11} = ‖(I − Y^T Ξ Y D) β_*‖^2$, ` + otherTerms,
		Hypotheses: anyDesign(randomTarget), Uses: []string{"m22/eq-16"},
		Note: "One factor Y in each term is printed without its transpose, and is read in the only way that fits the shapes.",
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The coefficients of the solution are $D Y^T Ξ y$, so $D$ stands on the left of $Y^T Ξ Y$. The two do not commute once $ℓ ≥ 2$.`,
			Confirmation: unitExample + `With $ℓ = 2$, the one point $(1,1,1)$ and $P_{≤1} f_* = 1$, the error is 61/75 and the printed sum is 69/75.`,
			Repair:       `$B_{11} = ‖(I − D Y^T Ξ Y) β_*‖^2$.`,
			Consequence:  `None: Lemma 4 bounds the matrix and its transpose alike.`,
		},
		Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
			s := smallSetting(c).withTarget(c)
			return s.everyTarget().meanError(s.below()), s.B11() + s.B12() + s.V1()
		}).Costing(targetsCost),
	}
	return []oracles.Claim{
		split,
		split.Corrected(`The same with $B_{11} = ‖(I − D Y^T Ξ Y) β_*‖^2$, `+otherTerms,
			oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
				s := smallSetting(c).withTarget(c)
				return s.everyTarget().meanError(s.below()), s.lowResidual(s.YXiYD().T()) + s.B12() + s.V1()
			}).Costing(targetsCost)),
		{
			ID: "m22/eq-49", Title: "The fixed part of the target is recovered", Where: "Appendix B.2, eq 49",
			Statement:  `$B_{11} = ‖(I − Y^T Ξ Y D) β_*‖^2 = o_P(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/lemma-4"},
			Quantity: `$B_{11}$`,
			Check:    oracles.Limit(vanishingInProbability(products(1), (*proofSetting).B11)),
		}, {
			ID: "m22/eq-50", Title: "The random part of the target does not leak below degree ℓ", Where: "Appendix B.2, eq 50",
			Statement:  `$B_{12} = \mathrm{Tr}(F_{≥ℓ} Ξ Y D^2 Y^T Ξ) = o_P(1)$, where $F_{≥ℓ} = ∑_{k≥ℓ} F_{d,k}^2 Q_k$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/lemma-5/eq-58", "m22/lemma-9", "m22/target-tail"},
			Quantity: `$B_{12}$`,
			Check: oracles.Limit(vanishingLike(func(s *proofSetting, e numerics.RidgeEquivalent) float64 {
				return s.below().Sum(e.Bias) - math.Pow(equivalentShrinkage(s, e), 2)
			}, products(1.5), (*proofSetting).B12)),
		}, {
			ID: "m22/eq-51", Title: "The noise does not leak below degree ℓ", Where: "Appendix B.2, eq 51",
			Statement:  `$V_1 = σ^2 \mathrm{Tr}(Ξ Y D^2 Y^T Ξ) = o_P(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/lemma-5/eq-58"},
			Quantity: `$V_1$`,
			Check: oracles.Limit(vanishingLike(func(s *proofSetting, e numerics.RidgeEquivalent) float64 {
				return s.below().Sum(e.Variance)
			}, products(1), (*proofSetting).V1)),
		}, {
			ID: "m22/eq-52", Title: "The three terms below degree ℓ vanish together", Where: "Appendix B.2, eq 52",
			Statement:  `$B_{11} + B_{12} + V_1 = o_P(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/eq-49", "m22/eq-50", "m22/eq-51"},
			Quantity: `$B_{11} + B_{12} + V_1$`,
			Check: oracles.Limit(vanishingLike(equivalentError((*proofSetting).below), products(2), func(s *proofSetting) float64 {
				return s.B11() + s.B12() + s.V1()
			})),
		},
	}
}
