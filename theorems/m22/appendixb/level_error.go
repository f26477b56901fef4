package appendixb

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func levelError() []oracles.Claim {
	return slices.Concat(levelTerms(), normOfD(), targetTail(), simplifiedB22())
}

// levelForm returns ξ_ℓ²·B(d,ℓ)·ΞQ_ℓΞ.
func (s *proofSetting) levelForm() *mat.Dense {
	xi := s.eigenvalues()[s.ell]
	return numerics.Scaled(xi*xi*s.dim(s.ell), numerics.Product(s.Xi(), s.Q(s.ell), s.Xi()))
}

func (s *proofSetting) B23() float64 {
	xi := s.eigenvalues()[s.ell]
	return xi * xi * models.SumOfSquares(numerics.Product(s.domain.FeatureMatrix(s.ell, s.x).T(), s.xiFLow()))
}

func levelTerms() []oracles.Claim {
	return []oracles.Claim{{
		ID: "m22/level-l-decomposition", Title: "The error on degree ℓ in four terms", Where: "Appendix B.2, step 4",
		Statement: `With $W = ξ_ℓ^2 B(d,ℓ) Ξ Q_ℓ Ξ$, $E_{f_*,ε} ‖P_ℓ(f_* − \hat{f})‖^2$ is the sum of ` +
			`$B_{21} = F_{d,ℓ}^2 (1 − 2 ξ_ℓ \mathrm{Tr}(Ξ Q_ℓ) + \mathrm{Tr}(W Q_ℓ))$, $B_{22} = ∑_{k>ℓ} F_{d,k}^2 \mathrm{Tr}(W Q_k)$, ` +
			`$B_{23} = ξ_ℓ^2 ‖Y_ℓ^T Ξ Y β_*‖^2$ and $V_2 = σ^2 \mathrm{Tr}(W)$.`,
		Hypotheses: anyDesign(randomTarget), Uses: []string{"m22/eq-16", "m22/gegenbauer-addition"},
		Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
			s := smallSetting(c).withTarget(c)
			w, q := s.levelForm(), s.Q(s.ell)
			b21 := s.energy[s.ell] * (1 - 2*s.eigenvalues()[s.ell]*numerics.TraceProduct(s.Xi(), q) + numerics.TraceProduct(w, q))
			b22 := numerics.TraceProduct(w, s.F(s.above()))
			return s.everyTarget().meanError(s.level()), b21 + b22 + s.B23() + s.noise*mat.Trace(w)
		}).Costing(targetsCost),
	}, {
		ID: "m22/b23-woodbury", Title: "The squared resolvent between the low-degree features", Where: "Appendix B.2, step 4",
		Statement:  `$Y^T Ξ^2 Y = D^{−1} L Y^T A^{−2} Y L D^{−1}/n^2$.`,
		Hypotheses: anyDesign(), Uses: []string{"m22/eq-79"},
		Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
			s := smallSetting(c)
			return s.YXi2Y(), numerics.Scaled(s.size(), numerics.Product(s.inverseND(), s.LYA2YL(), s.inverseND()))
		}).Costing(stepCost),
	}, {
		ID: "m22/eq-54", Title: "The fixed part of the target does not leak into degree ℓ", Where: "Appendix B.2, eq 54",
		Statement:  `$B_{23} = ξ_ℓ^2 ‖Y_ℓ^T Ξ Y β_*‖^2 = o_P(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c),
		Uses:       []string{"m22/b23-woodbury", "m22/d-norm-b23", "m22/d-norm-b23/rate", "m22/lemma-9", "m22/prop-7/eq-81"},
		Quantity:   `$B_{23}$`,
		Check:      oracles.Limit(vanishingInProbability(products(1.5), (*proofSetting).B23)),
	}}
}

func (s *proofSetting) largestLowInverse() float64 { return 1 / floats.Min(s.eigenvalues()[:s.ell]) }

func normOfD() []oracles.Claim {
	norm := oracles.Claim{
		ID: "m22/d-norm-b23", Title: "The norm of D", Where: "Appendix B.2, after eq 54",
		Statement: `$‖D‖_{\mathrm{op}} = \max_{k<ℓ} ξ_k^{−1}$.`, Hypotheses: anyDesign(),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The entries of $D$ are the $ξ_k$, so the right side is the norm of its inverse.`,
			Confirmation: `Closed form: for $ℓ = 1$ and $ξ_0 = 2$, the two sides are 2 and 1/2.`,
			Repair:       `Write $‖D^{−1}‖_{\mathrm{op}}$.`,
			Consequence:  `None: eq 54 uses the inverse.`,
		},
		Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			return numerics.OperatorNorm(s.D()), s.largestLowInverse()
		}),
	}
	rate := oracles.Claim{
		ID: "m22/d-norm-b23/rate", Title: "The smallest low-degree eigenvalue is that of a smooth kernel", Where: "Appendix B.2, after eq 54; Appendix B.3.1, after eq 69",
		Statement: `$\max_{k<ℓ} ξ_k^{−1} = O(d^{ℓ−1})$.`, Hypotheses: alongTheorem3(),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `Assumption 1(a) gives only $ξ_k = Ω(d^{−ℓ+δ})$, and $δ$ may be below 1.`,
			Confirmation: `Closed form: $ℓ = 1$ and $ξ_0 = d^{−1/2}$ meet Assumption 1(a), and $ξ_0^{−1} = \sqrt{d}$ is not bounded.`,
			Repair:       `Write $O(d^{ℓ−δ})$, with the $δ$ of Assumption 1(a).`,
			Consequence:  `None: eqs 54 and 69 still vanish, once the exponent from Lemma 9 is taken below $2δ$.`,
		},
		Quantity: `$\max_{k<ℓ} ξ_k^{−1}$`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawSpectra(c)
			return q.spectrumIsBigO(float64(q.Ell-1), (*proofSetting).largestLowInverse)
		}),
	}
	return []oracles.Claim{
		norm,
		norm.Corrected(`$‖D^{−1}‖_{\mathrm{op}} = \max_{k<ℓ} ξ_k^{−1}$.`, oracles.Identity(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			return numerics.OperatorNorm(numerics.InversePD(s.D())), s.largestLowInverse()
		})),
		rate,
		rate.Corrected(`$\max_{k<ℓ} ξ_k^{−1} = O(d^{ℓ−δ})$, with the $δ$ of Assumption 1(a).`, oracles.Rate(lowInverseAtTheEdge)),
		tight.Attained(rate, `At the edge of Assumption 1(a), $\max_{k<ℓ} ξ_k^{−1} = Ω(d^{ℓ−δ})$.`, oracles.Rate(tight.FromBelow(lowInverseAtTheEdge))),
	}
}

// B22OverTrace returns B₂₂ divided by ξ_ℓ²·B(d,ℓ)·Tr(ΞQ_ℓΞ).
func (s *proofSetting) B22OverTrace() float64 {
	w := s.levelForm()
	return numerics.TraceProduct(w, s.F(s.above())) / mat.Trace(w)
}

func targetTail() []oracles.Claim {
	deviation := proofQuantity{norms(1), func(s *proofSetting) float64 { return s.distanceFromScalar(s.above().Keep(s.energy)) }}
	light := oracles.Claim{
		ID: "m22/target-tail", Title: "The high-degree part of the target acts as noise", Where: "Appendix B.2, steps 1 and 4",
		Statement:  `$∑_{k>ℓ} F_{d,k}^2 Q_k = F_{>ℓ}^2 (I + Δ)$ with $‖Δ‖_{\mathrm{op}} = o_P(1)$.`,
		Hypotheses: alongTheorem3(lightTop), Uses: []string{"m22/prop-6/uniform"}, Note: twoRepairs("m22/target-tail/hypercube"),
		Quantity: `$‖Δ‖_{\mathrm{op}}$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			sequence := q.vanishes(deviation)
			sequence.Bridge = func(d int) float64 {
				s := q.spectrum(d)
				return q.momentOfDistance(d, s.above().Keep(s.energy), 1)
			}
			return sequence
		}),
	}
	heavy := oracles.Claim{
		ID: "m22/target-tail/hypercube", Title: "The high-degree part of the target acts as noise when the top degrees are heavy", Where: light.Where,
		Statement: light.Statement, Hypotheses: alongTheorem3(models.Assumption1c), Uses: light.Uses,
		Note:   underCorollary1,
		Remark: true,
		Erratum: &oracles.Erratum{
			Grade: oracles.Gap,
			Reason: `With $μ_{d,d−ℓ}$ of order $d^{−δ}$ and $δ < 1$, Assumption 3 lets the target keep a fixed share of its norm on degree $d − ℓ$. ` +
				`That Gegenbauer matrix has the spectrum of $Q_ℓ$, and does not approach the identity.`,
			Confirmation: simulatedExample + `With $ℓ = 1$ and the high-degree part moved to degree $d − 1$, $‖Δ‖$ is 2.8 at $d = 100$ and 2.95 at $d = 400$.`,
			Repair:       `Assume the decay of Lemma 10 on the top degrees, or claim only that the matrix acts as $F_{>ℓ}^2 I$ in the trace against $Ξ Q_ℓ Ξ$.`,
			Consequence:  `The simplification of $B_{22}$ needs another argument for such targets. Its conclusion holds in simulation, and so does Proposition 3 (m22/prop-3/hypercube).`,
		},
		Quantity: `$‖Δ‖_{\mathrm{op}}$`,
		Check:    oracles.Limit(func(c *oracles.Case) oracles.Sequence { return drawVeryHeavySequence(c).vanishes(deviation) }),
	}
	return []oracles.Claim{light, heavy, heavy.Corrected(`$∑_{k>ℓ} F_{d,k}^2 \mathrm{Tr}(Ξ Q_ℓ Ξ Q_k) = (F_{>ℓ}^2 + o_P(1)) \mathrm{Tr}(Ξ Q_ℓ Ξ)$.`,
		oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawVeryHeavySequence(c)
			sequence := q.tendsTo(q.energyHigh, proofQuantity{products(3), (*proofSetting).B22OverTrace})
			// The kernel's weight on the top degrees, of order d^−δ, ties Ξ to them.
			sequence.Order = q.delta
			return sequence
		})).Plotting(`the sum, over $\mathrm{Tr}(Ξ Q_ℓ Ξ)$`)}
}

func simplifiedB22() []oracles.Claim {
	ratio := proofQuantity{products(3), (*proofSetting).B22OverTrace}
	printed := oracles.Claim{
		ID: "m22/b22-simplified", Title: "The leak of the high degrees into degree ℓ", Where: "Appendix B.2, step 4",
		Statement:  `$B_{22} = ξ_ℓ^2 B(d,ℓ) (1 + o_P(1)) \mathrm{Tr}(Ξ Q_ℓ Ξ)$.`,
		Hypotheses: alongTheorem3(lightTop), Uses: []string{"m22/target-tail"},
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The factor $F_{>ℓ}^2$ of the line before is lost.`,
			Confirmation: simulatedExample + `With $ℓ = 1$, the ratio of the two sides is 1.97 at $d = 100$ and 1.99 at $d = 400$.`,
			Repair:       `Multiply the right side by $F_{>ℓ}^2$.`,
			Consequence:  `None: the factor is back in the next display.`,
		},
		Quantity: `$B_{22}/(ξ_ℓ^2 B(d,ℓ) \mathrm{Tr}(Ξ Q_ℓ Ξ))$`,
		Check:    oracles.Limit(func(c *oracles.Case) oracles.Sequence { return drawProofSequence(c).tendsTo(1, ratio) }),
	}
	return []oracles.Claim{printed, printed.Corrected(`$B_{22} = F_{>ℓ}^2 ξ_ℓ^2 B(d,ℓ) (1 + o_P(1)) \mathrm{Tr}(Ξ Q_ℓ Ξ)$.`,
		oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			sequence := q.tendsTo(q.energyHigh, ratio)
			sequence.Order = 1
			return sequence
		}))}
}

func lowInverseAtTheEdge(c *oracles.Case) oracles.Growth {
	q := drawSpectra(c)
	return q.spectrumIsBigO(float64(q.Ell)-q.delta, (*proofSetting).largestLowInverse)
}
