package appendixb

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func lemma5() []oracles.Claim {
	return slices.Concat([]oracles.Claim{equation56()}, equation57(), []oracles.Claim{equation58()}, lemma5KappaM(), lemma5Woodbury())
}

func equation56() oracles.Claim {
	return oracles.Claim{
		ID: "m22/lemma-5/eq-56", Title: "The squared smoother is the identity below degree ℓ", Where: "Lemma 5, eq 56",
		Statement:  `$‖Y^T Ξ Y D^2 Y^T Ξ Y − I‖_{\mathrm{op}} = o_P(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/lemma-4"},
		Quantity: `$‖Y^T Ξ Y D^2 Y^T Ξ Y − I‖_{\mathrm{op}}$`,
		Check: oracles.Limit(vanishingLike(func(s *proofSetting, e numerics.RidgeEquivalent) float64 {
			return 1 - math.Pow(1-equivalentShrinkage(s, e), 2)
		}, products(1), func(s *proofSetting) float64 {
			g := s.YXiYD()
			return symmetricNorm(plusIdentity(numerics.Product(g, g.T()), -1))
		})).Weighing(2),
	}
}

func equation57() []oracles.Claim {
	norm := proofQuantity{products(2.5), func(s *proofSetting) float64 { return s.size() * symmetricNorm(s.XiMXiOn(s.above())) }}
	light := oracles.Claim{
		ID: "m22/lemma-5/eq-57", Title: "The solution has little weight above degree ℓ", Where: "Lemma 5, eq 57",
		Statement:  `$n ‖Ξ M_{>ℓ} Ξ‖_{\mathrm{op}} = O_P(1/d)$.`,
		Hypotheses: alongTheorem3(lightTop), Uses: []string{"m22/eq-47", "m22/lemma-5/proof/kappa-m", "m22/lemma-10"},
		Note:     twoRepairs("m22/lemma-5/eq-57/hypercube"),
		Quantity: `$n ‖Ξ M_{>ℓ} Ξ‖_{\mathrm{op}}$`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawProofSequence(c)
			growth := q.isBigO(-1, norm)
			growth.Ladder = q.favouringLevelTwo(growth.Ladder)
			return growth
		}).Weighing(2),
	}
	heavy := oracles.Claim{
		ID: "m22/lemma-5/eq-57/hypercube", Title: "The solution has little weight above degree ℓ when the top degrees are heavy", Where: light.Where,
		Statement: light.Statement, Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/eq-47/hypercube", "m22/lemma-5/proof/kappa-m"},
		Note:   underCorollary1,
		Remark: true,
		Erratum: &oracles.Erratum{
			Grade: oracles.Gap,
			Reason: `The rate needs $ξ_{d,k} = O(d^{−ℓ−1})$ for every $k > ℓ$, and the repaired Assumption 1(c) allows $d^{−ℓ−δ}$ on the top degrees of the hypercube. ` +
				`The full parity alone contributes $(n ξ_{d,d})^2$, of order $d^{−2δ}$, which is larger than $1/d$ when $δ < 1/2$.`,
			Confirmation: simulatedExample + `With $ℓ = 1$ and $ξ_{d,d} = d^{−5/4}$ added, $d$ times the left side is 1.45 at $d = 100$ and 2.75 at $d = 400$.`,
			Repair:       `Assume the decay of Lemma 10, or write $O(d^{−1} + d^{−δ})$, which follows from $M_{>ℓ} ⪯ (\sup_{k>ℓ} ξ_{d,k}) H$.`,
			Consequence:  `Eq 57 does not survive under that condition. Proposition 3(b) and Theorem 3 need only $o_P(1)$, and survive. The sphere is not affected.`,
		},
		Quantity: `$n ‖Ξ M_{>ℓ} Ξ‖_{\mathrm{op}}$`,
		Check:    oracles.Rate(func(c *oracles.Case) oracles.Growth { return drawVeryHeavySequence(c).isBigO(-1, norm) }),
	}
	return []oracles.Claim{light, heavy, heavy.Corrected(
		`$n ‖Ξ M_{>ℓ} Ξ‖_{\mathrm{op}} ≤ n \sup_{k>ℓ} ξ_{d,k}/(4λ)$ on every design, which under Assumption 1 is $O(d^{−1} + d^{−δ})$.`,
		oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			return s.size() * numerics.OperatorNorm(s.XiMXiOn(s.above())), s.size() * floats.Max(s.eigenvalues()[s.ell+1:]) / (4 * s.lambda)
		}).Costing(stepCost)).Assuming(anyDesign()...)}
}

func equation58() oracles.Claim {
	return oracles.Claim{
		ID: "m22/lemma-5/eq-58", Title: "The low-degree part of the smoother has a small trace", Where: "Lemma 5, eq 58",
		Statement:  `$\mathrm{Tr}(W Ξ Y D^2 Y^T Ξ) = o_P(1)$ for every symmetric $W$ with $‖W‖_{\mathrm{op}} = O_P(d^γ)$ and $γ < 1$.`,
		Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/lemma-5/proof/woodbury", "m22/lemma-4"},
		Note:     `The trace is largest at $W = d^γ I$, and vanishes for every $γ < 1$ if it is $O_P(1/d)$ at $W = I$: that rate is what is checked.`,
		Quantity: `$\mathrm{Tr}(Ξ Y D^2 Y^T Ξ)$`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			return drawHeavySequence(c).isBigO(-1, proofQuantity{products(1), func(s *proofSetting) float64 { return models.SumOfSquares(s.XiYD()) }})
		}).Weighing(2),
	}
}

func lemma5KappaM() []oracles.Claim {
	ratioIsBounded := func(power float64) func(c *oracles.Case) oracles.Growth {
		return func(c *oracles.Case) oracles.Growth {
			return drawSpectra(c).spectrumIsBigO(0, func(s *proofSetting) float64 {
				return s.kappaM() / math.Pow(s.kappaH()+s.lambda, 2) / math.Pow(floats.Max(s.eigenvalues()[s.ell+1:]), power)
			})
		}
	}
	printed := oracles.Claim{
		ID: "m22/lemma-5/proof/kappa-m", Title: "The scalar part of M from the largest eigenvalue", Where: "Lemma 5, proof",
		Statement: `$n κ_M/(κ_H + λ)^2 = O(\sup_{k>ℓ} n ξ_k^2)$.`, Hypotheses: alongTheorem3(),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `$κ_M = ∑_{k>ℓ} ξ_k μ_{d,k}$ has one spare factor $ξ_k$, not two.`,
			Confirmation: `Closed form: for $ℓ = λ = 1$ and $H = Q_0 + Q_1 + Q_2$, the left side is $B(d,2)/4$ times $n ξ_2^2$.`,
			Repair:       `Write $\sup_{k>ℓ} n ξ_k$.`,
			Consequence:  `None: the rate $1/d$ that follows is that of the repaired expression.`,
		},
		Quantity: "the left side, over its claimed order",
		Check:    oracles.Rate(ratioIsBounded(2)),
	}
	return []oracles.Claim{printed, printed.Corrected(`$n κ_M/(κ_H + λ)^2 = O(\sup_{k>ℓ} n ξ_k)$.`, oracles.Rate(ratioIsBounded(1))),
		tight.Attained(printed, `$n κ_M/(κ_H + λ)^2 = Ω(\sup_{k>ℓ} n ξ_k)$, for a kernel that keeps a share of its weight on degree $ℓ+1$.`, oracles.Rate(tight.FromBelow(ratioIsBounded(1))))}
}

func lemma5Woodbury() []oracles.Claim {
	sidesWith := func(power float64) func(c *oracles.Case) (left, right float64) {
		return func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			w, half := generators.Symmetric(c, "W", s.n), numerics.Product(numerics.PowerPD(s.E(), power), s.Y(), s.R())
			return bilinear(s.XiYD(), w, s.XiYD()), bilinear(half, w, half) / (s.size() * s.size())
		}
	}
	printed := oracles.Claim{
		ID: "m22/lemma-5/proof/woodbury", Title: "The trace of eq 58 by the Woodbury formula", Where: "Lemma 5, proof",
		Statement:  `$\mathrm{Tr}(W Ξ Y D^2 Y^T Ξ) = \mathrm{Tr}(W E Y R^2 Y^T E)/n^2$ for a symmetric $W$.`,
		Hypotheses: anyDesign(eAndR),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The Woodbury formula gives $Ξ Y D = E^{−1} Y R/n$, with the inverse of $E$.`,
			Confirmation: unitExample + `With one point and $W = 1$, the left side is 1/25 and the right side 256/2025.`,
			Repair:       `Write $E^{−1}$ for both factors $E$.`,
			Consequence:  `None: $‖E^{−1}‖_{\mathrm{op}} = O_P(1)$, which is easier to see than the bound on $‖E‖_{\mathrm{op}}$.`,
		},
		Check: oracles.Identity(sidesWith(1)).Costing(stepCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$\mathrm{Tr}(W Ξ Y D^2 Y^T Ξ) = \mathrm{Tr}(W E^{−1} Y R^2 Y^T E^{−1})/n^2$.`,
		oracles.Identity(sidesWith(-1)).Costing(stepCost))}
}
