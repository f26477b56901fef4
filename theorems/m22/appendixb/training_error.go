package appendixb

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func trainingErrorAndNorm() []oracles.Claim {
	return slices.Concat(trainingTerms(), lowPartOfTrainingError(), []oracles.Claim{{
		ID: "m22/rkhs-b21-woodbury", Title: "The fixed part of the target in the RKHS norm", Where: "Appendix B.4, step 1",
		Statement:  `$Y^T Ξ H Ξ Y/n = (nD)^{−1} L Y^T A^{−1} Y/n − λ Y^T Ξ^2 Y/n$.`,
		Hypotheses: anyDesign(), Uses: []string{"m22/eq-79"},
		Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
			s := smallSetting(c)
			woodbury := numerics.Product(s.inverseND(), s.L(), s.gram(s.AInverse()))
			return s.gram(s.XiHXi()), numerics.Minus(woodbury, numerics.Scaled(s.lambda/s.size(), s.YXi2Y()))
		}).Costing(stepCost),
	}, {
		ID: "m22/train-variance", Title: "The variance of the regularised fit vanishes", Where: "Appendix B.4, step 2",
		Statement:  `$n^{−2} E_X \mathrm{Var}_{f_*,ε}(y^T Ξ y | X) = o(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/b23-woodbury", "m22/prop-7/eq-81", "m22/cor-1", "m22/lemma-9"}, Note: gaussianTarget,
		Quantity: `$n^{−2} E_X \mathrm{Var}(y^T Ξ y | X)$`,
		Check:    oracles.Limit(vanishingInMean(products(1), func(s *proofSetting) float64 { return s.varianceOfFit() / (s.size() * s.size()) })),
	}})
}

// XiHXi returns ΞHΞ.
func (s *proofSetting) XiHXi() *mat.Dense { return numerics.Product(s.Xi(), s.H(s.all()), s.Xi()) }

// threeTerms returns (β_*ᵀYᵀWYβ_* + ∑ F_{d,k}²·Tr(WQ_k) + σ²·Tr W)/n.
func (s *proofSetting) threeTerms(w *mat.Dense) float64 {
	return (bilinear(s.fLow(), w, s.fLow()) + numerics.TraceProduct(w, s.F(s.all())) + s.noise*mat.Trace(w)) / s.size()
}

func trainingTerms() []oracles.Claim {
	const terms = ` = (β_*^T Y^T W Y β_* + ∑_{k≥ℓ} F_{d,k}^2 \mathrm{Tr}(W Q_k) + σ^2 \mathrm{Tr}(W))/n$, with `
	return []oracles.Claim{{
		ID: "m22/train-decomposition", Title: "The training error in three terms", Where: "Appendix B.4, step 1",
		Statement: `$E_{f_*,ε} R_{\mathrm{train}}` + terms + `$W = λ^2 Ξ^2$.`, Hypotheses: anyDesign(randomTarget), Uses: []string{"m22/eq-17"},
		Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
			s := smallSetting(c).withTarget(c)
			r := s.everyTarget()
			residuals := numerics.Minus(r.labels, numerics.Product(r.features, r.solution))
			return meanSquare(residuals) / s.size(), s.lambda * s.lambda * s.threeTerms(numerics.Product(s.Xi(), s.Xi()))
		}).Costing(targetsCost),
	}, {
		ID: "m22/rkhs-decomposition", Title: "The squared RKHS norm in three terms", Where: "Appendix B.4, step 1",
		Statement: `$E_{f_*,ε} ‖\hat{f}‖_H^2/n` + terms + `$W = Ξ H Ξ$.`, Hypotheses: anyDesign(randomTarget),
		Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
			s := smallSetting(c).withTarget(c)
			solution := s.everyTarget().solution
			for j, xi := range s.perFeature(s.eigenvalues()).RawBand().Data {
				floats.Scale(1/math.Sqrt(xi), solution.RawRowView(j))
			}
			return meanSquare(solution) / s.size(), s.threeTerms(s.XiHXi())
		}).Costing(targetsCost),
	}}
}

func lowPartOfTrainingError() []oracles.Claim {
	overPowerOfN := func(power float64) func(c *oracles.Case) oracles.Sequence {
		return vanishingInProbability(products(1), func(s *proofSetting) float64 {
			norm := math.Pow(s.size(), 3) * symmetricNorm(numerics.Product(s.inverseND(), s.LYA2YL(), s.inverseND()))
			return norm / math.Pow(s.size(), power)
		})
	}
	const norm = ` ‖D^{−1} L Y^T A^{−2} Y L D^{−1}‖_{\mathrm{op}} = o_P(1)$.`
	printed := oracles.Claim{
		ID: "m22/train-b11-rate", Title: "The fixed part of the target in the training error", Where: "Appendix B.4, step 1",
		Statement: `$n^{−2}` + norm, Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/b23-woodbury", "m22/prop-7/eq-81"},
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The factor $1/n$ of the training error is lost. What is left is of order $d^{ℓ−2δ}$, with the $δ$ of Assumption 1(a). Even for a smooth kernel, where $δ = 1$, it vanishes only at $ℓ = 1$.`,
			Confirmation: simulatedExample + `With $ℓ = 2$, the left side is 1.5 at $d = 15$ and 2.2 at $d = 30$.`,
			Repair:       `Write $n^{−3}$.`,
			Consequence:  `None: the term vanishes, and eq 20 stands.`,
		},
		Quantity: `$n^{−2} ‖D^{−1} L Y^T A^{−2} Y L D^{−1}‖_{\mathrm{op}}$`,
		Check:    oracles.Limit(overPowerOfN(2)),
	}
	return []oracles.Claim{printed, printed.Corrected(`$n^{−3}`+norm, oracles.Limit(overPowerOfN(3))).Plotting(`$n^{−3} ‖D^{−1} L Y^T A^{−2} Y L D^{−1}‖_{\mathrm{op}}$`)}
}
