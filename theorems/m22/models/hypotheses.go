package models

const (
	UniformCovariates = `The $x_i$ are independent and uniform on the sphere $S^{d−1}(\sqrt{d})$ or on the hypercube.`
	LevelRatio        = `$n/B(d,ℓ) → ψ > 0$.`
	BetweenLevels     = `$n$ is of order $d^κ$, and $κ$ is not an integer; $ℓ = ⌊κ⌋$.`
	Assumption1a      = `Assumption 1(a): $\min_{k<ℓ} ξ_{d,k} = Ω(d^{−ℓ+δ})$ for some $δ > 0$.`
	Assumption1b      = `Assumption 1(b): $μ_{d,ℓ} → μ_ℓ > 0$ and $μ_{d,>ℓ} → μ_{>ℓ} > 0$.`
	Assumption1c      = `Assumption 1(c), repaired: on the hypercube, $\max_{k≤ℓ} ξ_{d,d−k} = O(d^{−ℓ−δ})$ for some $δ > 0$.`
	Assumptions2And3  = `Assumptions 2 and 3: from degree $ℓ$ on, the target's coefficients are independent and centred, with variance $F_k^2/B(d,k)$ and a tail that decays.`
	RidgeAndNoise     = `$λ > 0$, and the noise is independent and centred, with variance $σ^2$ and a finite fourth moment.`

	RepairedAssumption1c = `As printed, Assumption 1(c) contradicts (a) and (b) (see m22/assumption-1c), so on the hypercube the claim is checked under the condition that Corollary 1 needs.`
)

// Theorem3Hypotheses are met by every setting.
var Theorem3Hypotheses = []string{UniformCovariates, LevelRatio, Assumption1a, Assumption1b, Assumption1c, Assumptions2And3, RidgeAndNoise}
