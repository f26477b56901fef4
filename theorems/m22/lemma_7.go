package m22

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// lemma7 is one of the limits of Tr f(Q_ℓ)/n.
func lemma7(equation, statement string, f func(q, zeta float64) float64, bridge func(r regime, d int, zeta float64) float64,
	limit func(zeta, r, rPrime float64) float64,
) oracles.Claim {
	return oracles.Claim{
		ID:         "m22/lemma-7/eq-" + equation,
		Title:      "A trace of the Gegenbauer matrix and its resolvent",
		Where:      "Lemma 7, eq " + equation,
		Statement:  statement + ` in probability, where $R = (Q_ℓ + ζI)^{−1}$.`,
		Hypotheses: []string{uniformCovariates, levelRatio, `$ζ > 0$.`},
		Uses:       []string{"m22/thm-2"},
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			r, zeta := drawRegime(c, 1, 2, 3), c.LogReal("zeta", 0.1, 4)
			return oracles.Sequence{
				Ladder: r.balanced(r.ladder(numerics.EigenvaluesCost)),
				Trial: func(d int, rng *rand.Rand) (trace float64) {
					for _, q := range r.spectrum(d, rng) {
						trace += f(q, zeta)
					}
					return trace / r.samples(d)
				},
				Bridge: func(d int) float64 { return bridge(r, d, zeta) },
				Limit:  limit(zeta, r.law().Stieltjes(-zeta), r.law().StieltjesDerivative(-zeta)),
			}
		}).Weighing(2),
	}
}

var traceRQ = lemma7("62", `$\mathrm{Tr}(R Q_ℓ)/n → 1 − ζ r(−ζ)$`,
	func(q, zeta float64) float64 { return q / (q + zeta) },
	func(r regime, d int, zeta float64) float64 {
		return 1 / (r.samples(d) * (1/r.domain.Dim(d, r.ell) + r.resolvent(d, zeta, 0, 0).Kappa))
	},
	func(zeta, r, _ float64) float64 { return 1 - zeta*r })

var traceRQR = lemma7("63", `$\mathrm{Tr}(R Q_ℓ R)/n → r(−ζ) − ζ r′(−ζ)$`,
	func(q, zeta float64) float64 { return q / ((q + zeta) * (q + zeta)) },
	func(r regime, d int, zeta float64) float64 { return r.resolvent(d, zeta, 0, 1).Norm / r.samples(d) },
	func(zeta, r, rPrime float64) float64 { return r - zeta*rPrime })

var traceRQRQ = lemma7("64", `$\mathrm{Tr}(R Q_ℓ R Q_ℓ)/n → 1 − 2ζ r(−ζ) + ζ^2 r′(−ζ)$`,
	func(q, zeta float64) float64 { return q * q / ((q + zeta) * (q + zeta)) },
	func(r regime, d int, zeta float64) float64 { return r.resolvent(d, zeta, 1, 0).Norm / r.samples(d) },
	func(zeta, r, rPrime float64) float64 { return 1 - 2*zeta*r + zeta*zeta*rPrime })
