package appendixb

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// A resolventTrace is Tr f(Q_ℓ)/n, with its finite-size equivalent and the limit that is claimed for it.
type resolventTrace struct {
	f      func(q, zeta float64) float64
	bridge func(r models.Regime, d int, zeta float64) float64
	limit  func(zeta, r, rPrime float64) float64
}

func (t resolventTrace) sequence(c *oracles.Case) oracles.Sequence {
	r, zeta := models.DrawRegime(c, 1, 2, 3), c.LogReal("zeta", 0.1, 4)
	return oracles.Sequence{
		Ladder: r.Balanced(r.Ladder(price.Eigenvalues)),
		Trial: func(d int, rng *rand.Rand) (trace float64) {
			for _, q := range r.Spectrum(d, rng) {
				trace += t.f(q, zeta)
			}
			return trace / r.Samples(d)
		},
		Bridge: func(d int) float64 { return t.bridge(r, d, zeta) },
		Limit:  t.limit(zeta, r.Law().Stieltjes(-zeta), r.Law().StieltjesDerivative(-zeta)),
	}
}

const (
	lemma7Title   = "A trace of the Gegenbauer matrix and its resolvent"
	withResolvent = ` in probability, where $R = (Q_ℓ + ζI)^{−1}$.`
)

var lemma7Hypotheses = []string{models.UniformCovariates, models.LevelRatio, `$ζ > 0$.`}

var traceRQ = oracles.Claim{
	ID:         "m22/lemma-7/eq-62",
	Title:      lemma7Title,
	Where:      "Lemma 7, eq 62",
	Statement:  `$\mathrm{Tr}(R Q_ℓ)/n → 1 − ζ r(−ζ)$` + withResolvent,
	Hypotheses: lemma7Hypotheses,
	Uses:       []string{"m22/thm-2"},
	Quantity:   `$\mathrm{Tr}(R Q_ℓ)/n$`,
	Check: oracles.Limit(resolventTrace{
		f: func(q, zeta float64) float64 { return q / (q + zeta) },
		bridge: func(r models.Regime, d int, zeta float64) float64 {
			return 1 / (r.Samples(d) * (1/r.Domain.Dim(d, r.Ell) + r.Resolvent(d, zeta, 0, 0).Kappa))
		},
		limit: func(zeta, r, _ float64) float64 { return 1 - zeta*r },
	}.sequence).Weighing(2),
}

var traceRQR = oracles.Claim{
	ID:         "m22/lemma-7/eq-63",
	Title:      lemma7Title,
	Where:      "Lemma 7, eq 63",
	Statement:  `$\mathrm{Tr}(R Q_ℓ R)/n → r(−ζ) − ζ r′(−ζ)$` + withResolvent,
	Hypotheses: lemma7Hypotheses,
	Uses:       []string{"m22/thm-2"},
	Quantity:   `$\mathrm{Tr}(R Q_ℓ R)/n$`,
	Check: oracles.Limit(resolventTrace{
		f: func(q, zeta float64) float64 { return q / ((q + zeta) * (q + zeta)) },
		bridge: func(r models.Regime, d int, zeta float64) float64 {
			return r.Resolvent(d, zeta, 0, 1).Norm / r.Samples(d)
		},
		limit: func(zeta, r, rPrime float64) float64 { return r - zeta*rPrime },
	}.sequence).Weighing(2),
}

var traceRQRQ = oracles.Claim{
	ID:         "m22/lemma-7/eq-64",
	Title:      lemma7Title,
	Where:      "Lemma 7, eq 64",
	Statement:  `$\mathrm{Tr}(R Q_ℓ R Q_ℓ)/n → 1 − 2ζ r(−ζ) + ζ^2 r′(−ζ)$` + withResolvent,
	Hypotheses: lemma7Hypotheses,
	Uses:       []string{"m22/thm-2"},
	Quantity:   `$\mathrm{Tr}(R Q_ℓ R Q_ℓ)/n$`,
	Check: oracles.Limit(resolventTrace{
		f: func(q, zeta float64) float64 { return q * q / ((q + zeta) * (q + zeta)) },
		bridge: func(r models.Regime, d int, zeta float64) float64 {
			return r.Resolvent(d, zeta, 1, 0).Norm / r.Samples(d)
		},
		limit: func(zeta, r, rPrime float64) float64 { return 1 - 2*zeta*r + zeta*zeta*rPrime },
	}.sequence).Weighing(2),
}
