package appendixb

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func proofOutline() []oracles.Claim {
	return slices.Concat([]oracles.Claim{kernelSquare()}, equation47(), proposition3(), []oracles.Claim{proposition4()})
}

func twoRepairs(other string) string {
	return "As printed, no kernel on the hypercube meets Assumption 1(c). This claim takes the stronger of the paper's two repairs, and " +
		other + " the weaker."
}

func proposition3() []oracles.Claim {
	errorTendsTo := func(q proofSequence, on func(*proofSetting) numerics.Degrees, limit float64) oracles.Sequence {
		sequence := q.tendsTo(limit, proofQuantity{products(3), func(s *proofSetting) float64 { return s.meanError(on(s)) }})
		sequence.Bridge = q.equivalent(equivalentError(on))
		return sequence
	}
	onLevel := func(q proofSequence) float64 {
		zeta := (q.lambda + q.muHigh) / q.muLevel
		return q.energyLevel*q.Law().Bias(zeta) + (q.energyHigh+q.noise)*q.Law().Variance(zeta)
	}
	return []oracles.Claim{{
		ID: "m22/prop-3/low", Title: "Degrees below ℓ are learned", Where: "Proposition 3(a)",
		Statement:  `$E_{f_*,ε} ‖P_{≤ℓ−1}(f_* − \hat{f})‖^2 = o_P(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/eq-48", "m22/eq-52"},
		Quantity: `$E‖P_{≤ℓ−1}(f_* − \hat{f})‖^2$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			return errorTendsTo(drawHeavySequence(c), (*proofSetting).below, 0)
		}),
	}, {
		ID: "m22/prop-3/high", Title: "Degrees above ℓ are not learned at all", Where: "Proposition 3(b)",
		Statement:  `$E_{f_*,ε} ‖P_{>ℓ}(f_* − \hat{f})‖^2 = F_{>ℓ}^2 + o_P(1)$.`,
		Hypotheses: alongTheorem3(lightTop), Uses: []string{"m22/eq-53", "m22/lemma-5/eq-57"},
		Quantity: `$E‖P_{>ℓ}(f_* − \hat{f})‖^2$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			return errorTendsTo(q, (*proofSetting).above, q.energyHigh)
		}),
	}, {
		ID: "m22/prop-3/level", Title: "The error on degree ℓ", Where: "Proposition 3(c)",
		Statement:  `$E_{f_*,ε} ‖P_ℓ(f_* − \hat{f})‖^2 = F_ℓ^2 B(ψ,ζ_*) + (F_{>ℓ}^2 + σ^2) V(ψ,ζ_*) + o_P(1)$, with $ζ_* = (λ + μ_{>ℓ})/μ_ℓ$.`,
		Hypotheses: alongTheorem3(lightTop),
		Uses: []string{
			"m22/level-l-decomposition", "m22/eq-54", "m22/b22-simplified", "m22/lemma-6",
			"m22/lemma-7/eq-62", "m22/lemma-7/eq-63", "m22/lemma-7/eq-64",
		},
		Quantity: `$E‖P_ℓ(f_* − \hat{f})‖^2$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			return errorTendsTo(q, (*proofSetting).level, onLevel(q))
		}).Weighing(3),
	}, {
		ID: "m22/prop-3/hypercube", Title: "The error from degree ℓ on when the top degrees are heavy", Where: "Proposition 3(b) and (c)",
		Statement:  `$E_{f_*,ε} ‖P_{≥ℓ}(f_* − \hat{f})‖^2 = F_ℓ^2 B(ψ,ζ_*) + (F_{>ℓ}^2 + σ^2) V(ψ,ζ_*) + F_{>ℓ}^2 + o_P(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/target-tail/hypercube", "m22/lemma-5/eq-57/hypercube", "m22/lemma-6"},
		Note: `Half of the target's squared norm above degree $ℓ$ lies on the top degrees of the hypercube, where two steps of the proof fail. ` +
			`They lower the error by a term of order $d^{−δ}$, which is still large where one can simulate, so the bridge includes them.`,
		Quantity: `$E‖P_{≥ℓ}(f_* − \hat{f})‖^2$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequenceOn(c, numerics.Hypercube, drawLevel(c), c.Real("delta", 0.25, 0.95))
			q.heavyTop = true
			return errorTendsTo(q, (*proofSetting).atLeast, onLevel(q)+q.energyHigh)
		}).Weighing(2),
	}}
}

func proposition4() oracles.Claim {
	const runs = 32
	return oracles.Claim{
		ID: "m22/prop-4", Title: "The test error concentrates on its mean over target and noise", Where: "Proposition 4",
		Statement:  `$E |R_{\mathrm{test}} − E_{f_*,ε} R_{\mathrm{test}}| = o(1)$.`,
		Hypotheses: alongTheorem3(lightTop), Uses: []string{"m22/prop-5"},
		Note:     "Coefficients and noise are drawn from a Gaussian, a two-point or a heavy-tailed law, and the kernel and the target have degree ℓ+1.",
		Quantity: `$E|R_{\mathrm{test}} − E_{f_*,ε} R_{\mathrm{test}}|$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			laws := map[string]numerics.EntryLaw{"Gaussian": numerics.GaussianEntries(), "signs": numerics.RademacherEntries(), "Lomax": numerics.HeavyEntries(0)}
			law := laws[c.Choice("law", "Gaussian", "signs", "Lomax")]
			ladder := q.ladder(products(3))
			traces := ladder.Cost
			ladder.Cost = func(d int) time.Duration {
				return traces(d) + time.Duration(q.Domain.Dim(d, q.Ell+1)*(6*q.Samples(d)+30*runs))
			}
			ladder.Bytes = func(d int) int64 { return int64(32 * q.Domain.Dim(d, q.Ell+1) * q.Samples(d)) }
			return oracles.Sequence{Ladder: ladder, InMean: true, Scale: q.energyLevel + q.energyHigh + q.noise, Trial: func(d int, rng *rand.Rand) float64 {
				s, draw := q.at(d, rng), law.Sampler(d, rng)
				s.mu, s.energy = s.mu[:q.Ell+2], s.energy[:q.Ell+2]
				draws := mat.NewDense(s.sourcesOfRandomness(), runs, nil)
				draws.Apply(func(int, int, float64) float64 { return draw() }, draws)
				mean, deviation := s.meanError(s.all()), 0.0
				for _, risk := range s.regress(draws).testErrors() {
					deviation += math.Abs(risk-mean) / runs
				}
				return deviation
			}}
		}).Weighing(2),
	}
}
