package m22

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func varianceOfT1ToT3() []oracles.Claim {
	return slices.Concat(equation65(), equation66(), equation66CauchySchwarz(), equations67To71(), lowPartOfT3(), []oracles.Claim{
		varianceClaim("m22/eq-72", "eq 72", "T₃", `ε^T Ξ V`, oracles.Limit(vanishingInMean(2.5, (*proofSetting).varianceOfT3)),
			"m22/t3-low-rate", "m22/eq-67", "m22/lemma-9", "m22/lemma-10"),
	})
}

func equation65() []oracles.Claim {
	return boundPrintedAsEquality(oracles.Claim{
		ID: "m22/eq-65", Title: "The variance of the target's squared norm", Where: "Appendix B.3.1, eq 65",
		Hypotheses: []string{randomTarget},
		Erratum: &oracles.Erratum{
			Reason:       `Replacing each $F_{d,k}^2/B(d,k)$ by the largest makes the sum larger.`,
			Confirmation: unitExample + `The left side is 5/3 and the right side 3.`,
		},
	}, `∑_{k≥ℓ} ∑_s F_{d,k}^4/B(d,k)^2`, `∑_{k≥ℓ} F_{d,k}^2 · \max_{k≥ℓ} F_{d,k}^2/B(d,k)`,
		func(c *oracles.Case) (left, right float64) {
			domain, d, ell := generators.Domain(c), c.Int("d", 3, 8), c.Int("ell", 1, 2)
			energy := append(make([]float64, ell), c.Reals("F2", c.Int("degrees", 2, d+1-ell), 0, 10)...)
			variances := domain.Xi(d, energy)
			for k, variance := range variances {
				left += domain.Dim(d, k) * variance * variance
			}
			return left, floats.Sum(energy) * floats.Max(variances)
		})
}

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
	return boundPrintedAsEquality(oracles.Claim{
		ID: "m22/eq-66/cauchy-schwarz", Title: "The first part of T₂ by norms", Where: "Appendix B.3.1, eq 66, last line",
		Hypotheses: anyDesign(randomTarget),
		Note:       "Checked given the design. The left side is never the larger, so one design with a gap separates the expectations too.",
		Erratum: &oracles.Erratum{
			Reason:       `A quadratic form is only bounded by the product of the norms.`,
			Confirmation: unitExample + `With the two points $x$ and $−x$ and $β_* = 1$, the left side is 4/25 and the right side 8/25.`,
		},
	}, `β_*^T D Y^T Ξ F_{≥ℓ} Ξ Y D β_*`, `‖β_*‖^2 ‖F_{≥ℓ}‖_{\mathrm{op}} ‖D Y^T Ξ^2 Y D‖_{\mathrm{op}}`,
		func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c).withTarget(c)
			f := s.F(s.all())
			return bilinear(s.xiVLow(), f, s.xiVLow()),
				sumOfSquares(s.beta) * numerics.OperatorNorm(f) * numerics.OperatorNorm(numerics.Product(s.D(), s.YXi2Y(), s.D()))
		})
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
		varianceClaim("m22/eq-68", "eq 68", "the first part of T₂", `f_{≥ℓ}^T Ξ V_{<ℓ}`,
			oracles.Limit(vanishingInMean(1.5, func(s *proofSetting) float64 { return bilinear(s.xiVLow(), s.F(s.all()), s.xiVLow()) })),
			"m22/eq-66", "m22/eq-66/cauchy-schwarz", "m22/eq-67", "m22/prop-7/eq-81", "m22/cor-1", "m22/lemma-9"),
		varianceClaim("m22/eq-69", "eq 69", "the second part of T₂", `f_{<ℓ}^T Ξ V_{≥ℓ}`,
			oracles.Limit(vanishingInMean(1.5, func(s *proofSetting) float64 { return bilinear(s.xiFLow(), s.covarianceOfV(), s.xiFLow()) })),
			"m22/b23-woodbury", "m22/d-norm-b23/rate", "m22/prop-7/eq-81", "m22/lemma-10"),
		varianceClaim("m22/eq-70", "eq 70", "the third part of T₂", `f_{≥ℓ}^T Ξ V_{≥ℓ}`,
			oracles.Limit(vanishingInMean(4, func(s *proofSetting) float64 { return s.varianceOfZXiV(s.F(s.all())) })),
			"m22/cor-1", "m22/lemma-9", "m22/lemma-10"),
		varianceClaim("m22/eq-71", "eq 71", "T₂", `f^T Ξ V`, oracles.Limit(vanishingInMean(5, (*proofSetting).varianceOfT2)),
			"m22/eq-68", "m22/eq-69", "m22/eq-70"),
	}
}

func lowPartOfT3() []oracles.Claim {
	printed := oracles.Claim{
		ID: "m22/t3-low-rate", Title: "The low-degree part of T₃", Where: "Appendix B.3.1, step 3",
		Statement:  `$n^{−1} E_X ‖L Y^T A^{−2} Y L‖_{\mathrm{op}} = o(1)$.`,
		Hypotheses: alongTheorem3(assumption1c), Uses: []string{"m22/prop-7/eq-81"},
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `A factor $1/n$ of eq 67 is lost. What is left is the quantity of eq 81, which stays near 1 or above.`,
			Confirmation: simulatedExample + `With $ℓ = 1$, the left side is 1.02 at $d = 100$ and 1.06 at $d = 400$.`,
			Repair:       `Write $n^{−2}$.`,
			Consequence:  `None: eq 72 holds.`,
		},
		Check: oracles.Limit(vanishingInMean(1, func(s *proofSetting) float64 { return symmetricNorm(s.LYA2YL()) })),
	}
	return []oracles.Claim{printed, printed.Corrected(`$n^{−2} E_X ‖L Y^T A^{−2} Y L‖_{\mathrm{op}} = o(1)$.`,
		oracles.Limit(vanishingInMean(1, func(s *proofSetting) float64 { return symmetricNorm(s.LYA2YL()) / s.size() })))}
}
