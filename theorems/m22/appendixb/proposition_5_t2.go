package appendixb

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// varianceOfFXiVLow is that of f_{≥ℓ}ᵀΞV_{<ℓ}, from the definition.
func (s *proofSetting) varianceOfFXiVLow() float64 {
	s.noise = 0
	f := s.everyTarget().labels
	_, runs := f.Dims()
	f.Sub(f, numerics.Product(s.fLow(), mat.NewDense(1, runs, slices.Repeat([]float64{1}, runs))))
	return meanSquare(numerics.Product(s.xiVLow().T(), f))
}

func equation66() []oracles.Claim {
	sidesWith := func(last func(s *proofSetting) mat.Matrix) func(c *oracles.Case) (variance, formula float64) {
		return func(c *oracles.Case) (variance, formula float64) {
			s := smallSetting(c).withTarget(c)
			return s.varianceOfFXiVLow(), bilinear(s.xiVLow(), s.F(s.all()), numerics.Product(last(s), s.Y(), s.D(), s.beta))
		}
	}
	const opening = `$\mathrm{Var}(f_{≥ℓ}^T Ξ V_{<ℓ} | X) = ∑_{k≥ℓ} (F_{d,k}^2/B(d,k)) β_*^T D Y^T Ξ Y_k Y_k^T `
	printed := oracles.Claim{
		ID: "m22/eq-66", Title: "The variance of the first part of T₂", Where: "Appendix B.3.1, eq 66, first line",
		Statement: opening + `Y D β_*$.`, Hypotheses: anyDesign(randomTarget),
		Note: "Checked given the design. With one point and ℓ = 1 neither side depends on it.",
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The second factor $Ξ$ is missing.`,
			Confirmation: unitExample + `With one point and $β_* = 1$, the variance is 3/25 and the right side 3/5.`,
			Repair:       `Write $Y_k Y_k^T Ξ Y D β_*$.`,
			Consequence:  `None: the factor is back on the next line.`,
		},
		Check: oracles.Integral(sidesWith(func(s *proofSetting) mat.Matrix { return numerics.Eye(s.n) })).Costing(targetsCost),
	}
	return []oracles.Claim{printed, printed.Corrected(opening+`Ξ Y D β_*$.`,
		oracles.Integral(sidesWith(func(s *proofSetting) mat.Matrix { return s.Xi() })).Costing(targetsCost))}
}

func equation66CauchySchwarz() []oracles.Claim {
	sides := func(c *oracles.Case) (left, right float64) {
		s := smallSetting(c).withTarget(c)
		f := s.F(s.all())
		return bilinear(s.xiVLow(), f, s.xiVLow()),
			models.SumOfSquares(s.beta) * numerics.OperatorNorm(f) * numerics.OperatorNorm(numerics.Product(s.D(), s.YXi2Y(), s.D()))
	}
	printed := oracles.Claim{
		ID: "m22/eq-66/cauchy-schwarz", Title: "The first part of T₂ by norms", Where: "Appendix B.3.1, eq 66, last line",
		Statement:  `$β_*^T D Y^T Ξ F_{≥ℓ} Ξ Y D β_* = ‖β_*‖^2 ‖F_{≥ℓ}‖_{\mathrm{op}} ‖D Y^T Ξ^2 Y D‖_{\mathrm{op}}$.`,
		Hypotheses: anyDesign(randomTarget),
		Note:       "Checked given the design. The left side is never the larger, so one design with a gap separates the expectations too.",
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Cause:        equalsForAtMost,
			Reason:       `A quadratic form is only bounded by the product of the norms.`,
			Confirmation: unitExample + `With the two points $x$ and $−x$ and $β_* = 1$, the left side is 4/25 and the right side 8/25.`,
			Repair:       writeAtMost,
			Consequence:  onlyBoundIsUsed,
		},
		Check: oracles.Identity(sides).Costing(stepCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$β_*^T D Y^T Ξ F_{≥ℓ} Ξ Y D β_* ≤ ‖β_*‖^2 ‖F_{≥ℓ}‖_{\mathrm{op}} ‖D Y^T Ξ^2 Y D‖_{\mathrm{op}}$.`,
		oracles.Inequality(sides).Costing(stepCost))}
}

func equations67To71() []oracles.Claim {
	return []oracles.Claim{
		{
			ID: "m22/eq-67", Title: "The squared smoother below degree ℓ", Where: "Appendix B.3.1, eq 67",
			Statement: `$D Y^T Ξ^2 Y D = L Y^T A^{−2} Y L/n^2$.`, Hypotheses: anyDesign(), Uses: []string{"m22/eq-79"},
			Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
				s := smallSetting(c)
				return numerics.Product(s.D(), s.YXi2Y(), s.D()), numerics.Scaled(1/s.size(), s.LYA2YL())
			}).Costing(stepCost),
		},
		{
			ID: "m22/eq-68", Title: "The variance of the first part of T₂ vanishes", Where: "Appendix B.3.1, eq 68",
			Statement:  `$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ V_{<ℓ} | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/eq-66", "m22/eq-66/cauchy-schwarz", "m22/eq-67", "m22/prop-7/eq-81", "m22/cor-1", "m22/lemma-9"},
			Quantity: `$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ V_{<ℓ} | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(1.5), func(s *proofSetting) float64 { return bilinear(s.xiVLow(), s.F(s.all()), s.xiVLow()) })),
		},
		{
			ID: "m22/eq-69", Title: "The variance of the second part of T₂ vanishes", Where: "Appendix B.3.1, eq 69",
			Statement:  `$E_X \mathrm{Var}(f_{<ℓ}^T Ξ V_{≥ℓ} | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/b23-woodbury", "m22/d-norm-b23/rate", "m22/prop-7/eq-81", "m22/lemma-10"},
			Quantity: `$E_X \mathrm{Var}(f_{<ℓ}^T Ξ V_{≥ℓ} | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(1.5), func(s *proofSetting) float64 { return bilinear(s.xiFLow(), s.covarianceOfV(), s.xiFLow()) })),
		},
		{
			ID: "m22/eq-70", Title: "The variance of the third part of T₂ vanishes", Where: "Appendix B.3.1, eq 70",
			Statement:  `$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ V_{≥ℓ} | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/cor-1", "m22/lemma-9", "m22/lemma-10"},
			Quantity: `$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ V_{≥ℓ} | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(4), func(s *proofSetting) float64 { return s.varianceOfZXiV(s.F(s.all())) })),
		},
		{
			ID: "m22/eq-71", Title: "The variance of T₂ vanishes", Where: "Appendix B.3.1, eq 71",
			Statement:  `$E_X \mathrm{Var}(f^T Ξ V | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/eq-68", "m22/eq-69", "m22/eq-70"},
			Quantity: `$E_X \mathrm{Var}(f^T Ξ V | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(5), (*proofSetting).varianceOfT2)),
		},
	}
}
