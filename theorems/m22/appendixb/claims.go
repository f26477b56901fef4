// Package appendixb holds the claims of Appendix B, the proof of Theorem 3.
package appendixb

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// Claims returns the claims in the order of the paper.
func Claims() []oracles.Claim {
	return slices.Concat(
		proofOutline(), lowDegreeError(), highDegreeError(), levelError(),
		lemma4(), lemma5(), lemma6(),
		[]oracles.Claim{stieltjesQuadratic, stieltjesClosedForm, stieltjesDerivative, traceRQ, traceRQR, traceRQRQ},
		proposition5(), equation65(), equation66(), equation66CauchySchwarz(), equations67To71(), lowPartOfT3(), equation72(),
		highDegreeNorm(), highDegreeSum(), boundOfT41(), highPartOfM(), rateOfT42(), equations73To75(), varianceOfNoiseTerms(),
		lemma8(), proposition6(), lemma9(), corollary1(), proposition7(), proposition7Steps(),
		trainingErrorAndNorm(),
		lemma10Claims(), proposition8Claims(), lemma11Claims(),
	)
}

const (
	proofNotation = `$Y = Y_{≤ℓ−1}$, $D = D_{≤ℓ−1}$, $Ξ = (H + λI)^{−1}$, $A = ∑_{k≥ℓ} μ_{d,k} Q_k + λI$ and $L = ((nD)^{−1} + Y^T A^{−1} Y/n)^{−1}$.`
	positiveRidge = `$λ > 0$, and $μ_{d,k} > 0$ for $k ≤ ℓ$.`
	nearlyWhite   = `$‖Y^T Y/n − I‖_{\mathrm{op}} < 1/2$.`
	randomTarget  = `Assumption 2: from degree $ℓ$ on, the target's coefficients are independent and centred, with variance $F_{d,k}^2/B(d,k)$.`
	lightTop      = `Assumption 1(c), repaired as in Lemma 10: on the hypercube, $\max_{k≤ℓ} ξ_{d,d−k} = O(d^{−ℓ−1})$.`

	// These causes are shared by errata of several results.
	equalsForAtMost      = `A chain of bounds has $=$ for $≤$`
	obliqueForOrthogonal = `An oblique projector is taken to have norm at most 1`

	// These are the repair and the consequence of a step whose two sides are only ordered.
	writeAtMost, onlyBoundIsUsed = `Write $≤$ for $=$.`, `None: only the upper bound is used.`

	// underCorollary1 explains the remarks that exist only on the hypercube.
	underCorollary1 = `No kernel on the hypercube meets Assumption 1(c) as printed (see m22/assumption-1c), so there the printed statement is empty, not false. ` +
		`The counterexample meets the condition of Corollary 1, which is taken to be the one intended.`

	// unitExample opens the confirmations that fixtures/reference/appendix_b.py computes.
	unitExample = `Exact arithmetic (sympy) on the hypercube with $d = 3$, and $ℓ = μ_{d,k} = F_{d,k}^2 = λ = σ^2 = 1$ unless stated. `
	// simulatedExample opens those of fixtures/reference/appendix_b_simulated.py.
	simulatedExample = `Simulation (numpy) on the hypercube with $n = B(d,ℓ)$, $H = Q_0 + … + Q_{ℓ+1}$, $λ = F_ℓ^2 = 1$ and $F_{ℓ+1}^2 = 2$. `
)

func anyDesign(further ...string) []string {
	return append([]string{proofNotation, positiveRidge}, further...)
}

func alongTheorem3(further ...string) []string {
	return append([]string{proofNotation, models.UniformCovariates, models.LevelRatio, models.Assumption1a, models.Assumption1b, models.Assumptions2And3, models.RidgeAndNoise}, further...)
}
