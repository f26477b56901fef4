package m22

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// appendixB is the proof of Theorem 3, Sections B.1 to B.4.
func appendixB() []oracles.Claim {
	return slices.Concat(
		proofOutline(), lowDegreeError(), highDegreeError(), levelError(),
		lemma4(), lemma5(), lemma6(),
		proposition5(), varianceOfT1ToT3(), varianceOfT4ToT6(),
		lemma8(), proposition6(), lemma9(), corollary1(), proposition7(), proposition7Steps(),
		trainingErrorAndNorm(),
	)
}

const (
	proofNotation = `$Y = Y_{≤ℓ−1}$, $D = D_{≤ℓ−1}$, $Ξ = (H + λI)^{−1}$, $A = ∑_{k≥ℓ} μ_{d,k} Q_k + λI$ and $L = ((nD)^{−1} + Y^T A^{−1} Y/n)^{−1}$.`
	positiveRidge = `$λ > 0$, and $μ_{d,k} > 0$ for $k ≤ ℓ$.`
	nearlyWhite   = `$‖Y^T Y/n − I‖_{\mathrm{op}} < 1/2$.`
	randomTarget  = `Assumption 2: from degree $ℓ$ on, the target's coefficients are independent and centred, with variance $F_{d,k}^2/B(d,k)$.`
	lightTop      = `Assumption 1(c), repaired as in Lemma 10: on the hypercube, $\max_{k≤ℓ} ξ_{d,d−k} = O(d^{−ℓ−1})$.`

	// underCorollary1 qualifies the errata that exist only on the hypercube.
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
	return append([]string{proofNotation, uniformCovariates, levelRatio, assumption1a, assumption1b, assumptions2And3, ridgeAndNoise}, further...)
}
