package appendixb

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const schurComplement = `$W = A^{1/2} Π A^{1/2}$, where $Π$ projects off the range of $A^{1/2} (I − Y Y^†)$, as in Lemma 11.`

const tallFeatures = `$B_{≤ℓ−1} < n$, as Lemma 11 requires.`

// whiteCost is the nominal time of a step on a whiteSetting.
const whiteCost = 2 * stepCost

// whiteSetting draws a setting outside the proof's exceptional event.
func whiteSetting(c *oracles.Case) *proofSetting { return drawProofSetting(c, 2, 12).assumeWhite(c) }

func (s *proofSetting) assumeWhite(c *oracles.Case) *proofSetting {
	c.Assume(nearlyWhite, s.gramDeviation() < 0.5)
	return s
}

// withCorners adds every corner of the hypercube to the design. They lie on the sphere too, and with them
// a design is often nearly white for ℓ = 2, which a few arbitrary points seldom are.
func (s *proofSetting) withCorners() *proofSetting {
	var stacked mat.Dense
	stacked.Stack(s.x, numerics.Hypercube.Cubature(s.d, 0).Points)
	s.x, s.n = &stacked, s.n+1<<s.d
	return s
}

// pseudoInverse returns Y†.
func (s *proofSetting) pseudoInverse() *mat.Dense {
	return numerics.Product(inverseOfPositive(numerics.Product(s.Y().T(), s.Y())), s.Y().T())
}

// W returns A^½ΠA^½ = A − AN(NᵀAN)⁻¹NᵀA, where the columns of N span the complement of those of Y.
func (s *proofSetting) W() *mat.Dense {
	if s.n == s.lowRank() {
		return s.A()
	}
	var qr mat.QR
	var q mat.Dense
	qr.Factorize(s.Y())
	qr.QTo(&q)
	complement := q.Slice(0, s.n, s.lowRank(), s.n)
	an := numerics.Product(s.A(), complement)
	return numerics.Minus(s.A(), numerics.Product(an, inverseOfPositive(numerics.Product(complement.T(), an)), an.T()))
}

// ridgelessL returns (YᵀA⁻¹Y/n)⁻¹.
func (s *proofSetting) ridgelessL() *mat.Dense { return inverseOfPositive(s.gram(s.AInverse())) }

func proposition7Steps() []oracles.Claim {
	return slices.Concat(boundsOnL(), dropRidge(), obliqueProjector(), factorAInverse(), normOfAInverse(), []oracles.Claim{{
		ID: "m22/prop-7/proof/contraction", Title: "L times the weighted Gram matrix is a contraction", Where: "Proposition 7, proof",
		Statement: `$‖L^{1/2} Y^T A^{−1} Y L^{1/2}/n‖_{\mathrm{op}} ≤ 1$.`, Hypotheses: anyDesign(),
		Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			root := numerics.PowerPD(s.L(), 0.5)
			return numerics.OperatorNorm(numerics.Product(root, s.gram(s.AInverse()), root)), 1
		}).Costing(stepCost),
	}})
}

func boundsOnL() []oracles.Claim {
	return []oracles.Claim{{
		ID: "m22/prop-7/proof/l-vs-gram", Title: "L without its ridge is larger", Where: "Proposition 7, proof",
		Statement: `$‖L‖_{\mathrm{op}} ≤ ‖(Y^T A^{−1} Y/n)^{−1}‖_{\mathrm{op}}$.`, Hypotheses: anyDesign(nearlyWhite),
		Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := whiteSetting(c)
			return numerics.OperatorNorm(s.L()), numerics.OperatorNorm(s.ridgelessL())
		}).Costing(stepCost),
	}, {
		ID: "m22/prop-7/proof/l-vs-a", Title: "L is at most twice A", Where: "Proposition 7, proof",
		Statement: `$‖L‖_{\mathrm{op}} ≤ 2 ‖A‖_{\mathrm{op}}$.`, Hypotheses: anyDesign(nearlyWhite),
		Uses: []string{"m22/prop-7/proof/l-vs-gram", "m22/lemma-11"},
		Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := drawProofSetting(c, 2, 12)
			if !c.Dropped(nearlyWhite) {
				s.withCorners().assumeWhite(c)
			}
			return numerics.OperatorNorm(s.L()), 2 * numerics.OperatorNorm(s.A())
		}).Costing(stepCost).Weighing(2),
	}, {
		ID: "m22/prop-7/proof/l-vs-d", Title: "L is at most nD", Where: "Proposition 7, proof",
		Statement: `$‖L‖_{\mathrm{op}} ≤ n ‖D‖_{\mathrm{op}}$.`, Hypotheses: anyDesign(),
		Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			return numerics.OperatorNorm(s.L()), s.size() * numerics.OperatorNorm(s.D())
		}).Costing(stepCost),
	}}
}

func dropRidge() []oracles.Claim {
	sidesWith := func(l func(*proofSetting) *mat.Dense) func(c *oracles.Case) (left, right float64) {
		return func(c *oracles.Case) (left, right float64) {
			s := whiteSetting(c)
			c.Assume(tallFeatures, s.n > s.lowRank())
			middle := s.gram(numerics.Product(s.AInverse(), s.AInverse()))
			outer := numerics.Product(s.pseudoInverse(), s.W(), s.pseudoInverse().T())
			return numerics.OperatorNorm(numerics.Product(l(s), middle, l(s))),
				s.size() * s.size() * numerics.OperatorNorm(numerics.Product(outer, middle, outer))
		}
	}
	const right = ` = n ‖Y^† W (Y^†)^T Y^T A^{−2} Y Y^† W (Y^†)^T‖_{\mathrm{op}}$`
	printed := oracles.Claim{
		ID: "m22/prop-7/proof/drop-ridge", Title: "The matrix of eq 81 by Lemma 11", Where: "Proposition 7, proof",
		Statement: `$‖L Y^T A^{−2} Y L/n‖_{\mathrm{op}}` + right + ".", Hypotheses: anyDesign(nearlyWhite, tallFeatures, schurComplement), Uses: []string{"m22/lemma-11"},
		Erratum: &oracles.Erratum{
			Grade:        oracles.Gap,
			Cause:        `Lemma 11 is applied to $L$ without its term $(nD)^{−1}$`,
			Reason:       `Lemma 11 gives the inverse of $Y^T A^{−1} Y/n$ alone, and $L$ also has the term $(nD)^{−1}$.`,
			Confirmation: unitExample + `With two equal points, the left side is 4/81 and the right side 1.`,
			Repair:       `The identity holds for $L_0 = (Y^T A^{−1} Y/n)^{−1}$. For $L$ itself, use the bound $‖L‖_{\mathrm{op}}/λ$ from the end of the proof.`,
			Consequence:  `With the argument for eq 80, that gives $O(d^δ)$ in eq 81 for every $δ > 0$, which is all that Proposition 5 uses.`,
		},
		Check: oracles.Identity(sidesWith((*proofSetting).L)).Costing(whiteCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$‖L_0 Y^T A^{−2} Y L_0/n‖_{\mathrm{op}}`+right+`, with $L_0 = (Y^T A^{−1} Y/n)^{−1}$.`,
		oracles.Identity(sidesWith((*proofSetting).ridgelessL)).Costing(whiteCost))}
}

func obliqueProjector() []oracles.Claim {
	twiceTheNorm := func(s *proofSetting) float64 {
		return 2 * numerics.OperatorNorm(numerics.Product(s.W(), s.AInverse(), s.AInverse(), s.W()))
	}
	printed := oracles.Claim{
		ID: "m22/prop-7/proof/oblique", Title: "The matrix of eq 81 is at most 2", Where: "Proposition 7, proof",
		Statement:  `$‖L Y^T A^{−2} Y L/n‖_{\mathrm{op}} ≤ 2 ‖W A^{−2} W‖_{\mathrm{op}} ≤ 2$.`,
		Hypotheses: anyDesign(nearlyWhite, schurComplement), Uses: []string{"m22/prop-7/proof/drop-ridge"},
		Erratum: &oracles.Erratum{
			Grade: oracles.Gap,
			Cause: obliqueForOrthogonal,
			Reason: `The second inequality fails: $A^{−1} W = A^{−1/2} Π A^{1/2}$ is an oblique projector. ` +
				`Its norm is at least 1, and equals 1 only if $A$ preserves the range of $Y$.`,
			Confirmation: unitExample + `With the three points $x$, $x$ and $−x$, the middle term is 786/361, about 2.18.`,
			Repair:       `By Kantorovich's inequality, $‖W A^{−2} W‖_{\mathrm{op}} ≤ (1 + κ)^2/(4κ)$, where $κ ≤ ‖A‖_{\mathrm{op}}/λ$ is the condition number of $A$.`,
			Consequence: `With Lemma 9 the proof gives $O(d^δ)$ in eq 81 for every $δ > 0$, which is all that Proposition 5 uses. ` +
				`The printed $O(1)$ holds in simulation, but is left without a proof.`,
		},
		Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := whiteSetting(c)
			middle := twiceTheNorm(s)
			// Of the two links, the one that is nearer to failing.
			if first := numerics.OperatorNorm(s.LYA2YL()); first/middle > middle/2 {
				return first, middle
			}
			return middle, 2
		}).Costing(whiteCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$2 ‖W A^{−2} W‖_{\mathrm{op}} ≤ (1 + κ)^2/(2κ)$, where $κ$ is the condition number of $A$.`,
		oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := whiteSetting(c)
			kappa := numerics.OperatorNorm(s.A()) * numerics.OperatorNorm(s.AInverse())
			return twiceTheNorm(s), (1 + kappa) * (1 + kappa) / (2 * kappa)
		}).Costing(whiteCost))}
}

func factorAInverse() []oracles.Claim {
	sides := func(c *oracles.Case) (left, right float64) {
		s := smallSetting(c)
		return numerics.OperatorNorm(s.LYA2YL()),
			numerics.OperatorNorm(s.AInverse()) * numerics.OperatorNorm(numerics.Product(s.L(), s.gram(s.AInverse()), s.L()))
	}
	printed := oracles.Claim{
		ID: "m22/prop-7/proof/factor-a-inverse", Title: "One factor A⁻¹ taken out of the norm", Where: "Proposition 7, proof",
		Statement:  `$‖L Y^T A^{−2} Y L/n‖_{\mathrm{op}} = ‖A^{−1}‖_{\mathrm{op}} ‖L Y^T A^{−1} Y L/n‖_{\mathrm{op}}$.`,
		Hypotheses: anyDesign(),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Cause:        equalsForAtMost,
			Reason:       `$A^{−2} ⪯ ‖A^{−1}‖_{\mathrm{op}} A^{−1}$ gives only an upper bound.`,
			Confirmation: unitExample + `With two equal points, the left side is 4/81 and the right side 28/81.`,
			Repair:       writeAtMost,
			Consequence:  onlyBoundIsUsed,
		},
		Check: oracles.Identity(sides).Costing(stepCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$‖L Y^T A^{−2} Y L/n‖_{\mathrm{op}} ≤ ‖A^{−1}‖_{\mathrm{op}} ‖L Y^T A^{−1} Y L/n‖_{\mathrm{op}}$.`,
		oracles.Inequality(sides).Costing(stepCost))}
}

func normOfAInverse() []oracles.Claim {
	sidesWith := func(power float64) func(c *oracles.Case) (left, right float64) {
		return func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			return numerics.OperatorNorm(s.AInverse()), math.Pow(s.lambda, power)
		}
	}
	printed := oracles.Claim{
		ID: "m22/prop-7/proof/a-inverse", Title: "The ridge bounds the inverse of A", Where: "Proposition 7, proof",
		Statement: `$‖A^{−1}‖_{\mathrm{op}} ≤ λ$.`, Hypotheses: anyDesign(),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `$A ⪰ λI$ bounds the inverse by $1/λ$.`,
			Confirmation: unitExample + `With two equal points and $λ = 1/2$, the left side is 2.`,
			Repair:       `Write $λ^{−1}$.`,
			Consequence:  `None: the display above it has $λ^{−1}$.`,
		},
		Check: oracles.Inequality(sidesWith(1)).Costing(stepCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$‖A^{−1}‖_{\mathrm{op}} ≤ λ^{−1}$.`, oracles.Inequality(sidesWith(-1)).Costing(stepCost))}
}
