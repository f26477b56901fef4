package maintext

import (
	"math"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

var theorem2 = oracles.Claim{
	ID:         "m22/thm-2",
	Title:      "The spectrum of the Gegenbauer matrix tends to the Marchenko–Pastur law",
	Where:      "Theorem 2; Section 1.1.1",
	Statement:  `The empirical distribution of the eigenvalues of $Q_ℓ$ tends to $ν_{\mathrm{MP},ψ}$.`,
	Hypotheses: []string{models.UniformCovariates, models.LevelRatio},
	Note:       `The theorem claims almost sure convergence; independent trials can show only convergence in probability.`,
	Uses:       []string{"m22/prop-1", "m22/gegenbauer-addition", "m22/eq-14"},
	Quantity:   `the eigenvalues of $Q_ℓ$`,
	Check: oracles.LimitInLaw(func(c *oracles.Case) oracles.Spectrum {
		r := models.DrawRegime(c, 1, 2, 3)
		return r.TendsTo(r.Law())
	}).Weighing(8),
}

var marchenkoPasturLaw = oracles.Claim{
	ID:    "m22/eq-14",
	Title: "The Marchenko–Pastur law",
	Where: "Section 3.2, eq 14",
	Statement: `The atom $(1 − 1/ψ)_+$ at 0 and the density $\sqrt{(λ_+ − x)(x − λ_−)}/(2πψx)$ between $λ_± = (1 ± \sqrt{ψ})^2$ ` +
		`have total mass 1, and the $k$-th moment $∑_{j<k} \frac{ψ^j}{j+1} \binom{k}{j} \binom{k−1}{j}$ of the Marchenko–Pastur law.`,
	Hypotheses: []string{`$ψ > 0$.`},
	Check: oracles.Identity(func(c *oracles.Case) (integral, moment float64) {
		law, k := models.DrawLaw(c), c.Int("k", 0, 8)
		moment = 1
		for j := 1; j < k; j++ {
			moment += math.Pow(law.Psi, float64(j)) / float64(j+1) * numerics.Binomial(k, j) * numerics.Binomial(k-1, j)
		}
		return law.Mean(func(x float64) float64 { return math.Pow(x, float64(k)) }), moment
	}),
}
