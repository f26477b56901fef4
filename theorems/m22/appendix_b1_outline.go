package m22

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func proofOutline() []oracles.Claim {
	return slices.Concat([]oracles.Claim{kernelSquare()}, equation47(), proposition3(), []oracles.Claim{proposition4()})
}

// kernelAt returns a row h(x) for each row x of points.
func (s *proofSetting) kernelAt(points *mat.Dense) *mat.Dense {
	h, profile := numerics.CrossCosines(points, s.x), s.atCosine(s.mu)
	h.Apply(func(_, _ int, t float64) float64 { return profile(t) }, h)
	return h
}

func kernelSquare() oracles.Claim {
	return oracles.Claim{
		ID: "m22/kernel-square-decomposition", Title: "The second moment of the kernel vector, degree by degree", Where: "Appendix B.1",
		Statement: `$M = E_x[h(x) h(x)^T] = ∑_k ξ_k^2 Y_k Y_k^T$, where $h(x)$ holds the kernel between $x$ and each point of the design.`,
		Uses:      []string{"m22/eq-10"},
		Check: oracles.MatrixIntegral(func(c *oracles.Case) (mean, formula mat.Matrix) {
			s := drawProofSetting(c, 2, 5)
			rule := s.domain.Cubature(s.d, 2*(len(s.mu)-1))
			h := s.kernelAt(rule.Points)
			scaled := numerics.Product(s.domain.StackedFeatures(len(s.mu)-1, s.x), s.perFeature(s.eigenvalues()))
			return rule.Moments(h, h), numerics.Product(scaled, scaled.T())
		}).Costing(100 * time.Microsecond),
	}
}

// distanceFromScalar returns ‖Δ‖ in W = κ(I + Δ).
func distanceFromScalar(w mat.Matrix, kappa float64) float64 {
	return symmetricNorm(plusIdentity(numerics.Scaled(1/kappa, w), -1))
}

func equation47() []oracles.Claim {
	deviation := proofQuantity{2, func(s *proofSetting) float64 {
		return max(distanceFromScalar(s.H(s.above()), s.kappaH()), distanceFromScalar(s.M(s.above()), s.kappaM()))
	}}
	light := oracles.Claim{
		ID: "m22/eq-47", Title: "The high-degree parts of H and M are nearly scalar", Where: "Appendix B.1, eq 47",
		Statement: `$H_{>ℓ} = κ_H (I + Δ_H)$ and $M_{>ℓ} = κ_M (I + Δ_M)$, with $κ_H = ∑_{k>ℓ} ξ_k B(d,k)$, $κ_M = ∑_{k>ℓ} ξ_k^2 B(d,k)$, ` +
			`and $‖Δ_H‖_{\mathrm{op}}$ and $‖Δ_M‖_{\mathrm{op}}$ both $o_P(1)$.`,
		Hypotheses: alongTheorem3(lightTop), Uses: []string{"m22/prop-6/uniform", "m22/cor-1"}, Note: twoRepairs("m22/eq-47/hypercube"),
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			sequence := q.vanishes(deviation)
			// Degree ℓ+1 dominates M, and the edge of its spectrum is known.
			sequence.Bridge = func(d int) float64 { return q.edgeOf(q.ell+1)(d) - 1 }
			return sequence
		}),
	}
	heavy := oracles.Claim{
		ID: "m22/eq-47/hypercube", Title: "M above degree ℓ is nearly scalar when the top degrees are heavy", Where: light.Where,
		Statement: light.Statement, Hypotheses: alongTheorem3(assumption1c), Uses: light.Uses,
		Note: underCorollary1,
		Erratum: &oracles.Erratum{
			Grade: oracles.Gap,
			Reason: `The full parity alone adds an eigenvalue $n ξ_{d,d}^2$ of order $d^{−ℓ−2δ}$ to $M_{>ℓ}$, while $κ_M$ may be of order $d^{−ℓ−1}$. ` +
				`For $δ ≤ 1/2$ the matrix is not close to a multiple of the identity.`,
			Confirmation: simulatedExample + `With $ℓ = 1$ and $ξ_{d,d} = d^{−5/4}$ added, $‖Δ_M‖$ is 4.7 at $d = 100$ and 9.7 at $d = 400$.`,
			Repair:       `Assume the decay of Lemma 10 on the top degrees, or claim only $n ‖M_{>ℓ}‖_{\mathrm{op}} = O_P(d^{−1} + d^{−2δ})$.`,
			Consequence:  `The rate in eq 57 fails with it. Proposition 3 needs only $n ‖M_{>ℓ}‖_{\mathrm{op}} = o_P(1)$, and survives.`,
		},
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence { return drawVeryHeavySequence(c).vanishes(deviation) }),
	}
	return []oracles.Claim{light, heavy, heavy.Corrected(`$n ‖M_{>ℓ}‖_{\mathrm{op}} = O_P(d^{−1} + d^{−2δ})$.`,
		oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawVeryHeavySequence(c)
			return q.isBigO(-2*q.delta, proofQuantity{1, func(s *proofSetting) float64 { return s.size() * symmetricNorm(s.M(s.above())) }})
		}))}
}

func twoRepairs(other string) string {
	return "As printed, no kernel on the hypercube meets Assumption 1(c). This claim takes the stronger of the paper's two repairs, and " +
		other + " the weaker."
}

func proposition3() []oracles.Claim {
	errorTendsTo := func(q proofSequence, on func(*proofSetting) numerics.Degrees, limit float64) oracles.Sequence {
		sequence := q.tendsTo(limit, proofQuantity{3, func(s *proofSetting) float64 { return s.meanError(on(s)) }})
		sequence.Bridge = q.equivalent(equivalentError(on))
		return sequence
	}
	onLevel := func(q proofSequence) float64 {
		zeta := (q.lambda + q.muHigh) / q.muLevel
		return q.energyLevel*q.law().Bias(zeta) + (q.energyHigh+q.noise)*q.law().Variance(zeta)
	}
	return []oracles.Claim{{
		ID: "m22/prop-3/low", Title: "Degrees below ℓ are learned", Where: "Proposition 3(a)",
		Statement:  `$E_{f_*,ε} ‖P_{≤ℓ−1}(f_* − \hat{f})‖^2 = o_P(1)$.`,
		Hypotheses: alongTheorem3(assumption1c), Uses: []string{"m22/eq-48", "m22/eq-52"},
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			return errorTendsTo(drawHeavySequence(c), (*proofSetting).below, 0)
		}),
	}, {
		ID: "m22/prop-3/high", Title: "Degrees above ℓ are not learned at all", Where: "Proposition 3(b)",
		Statement:  `$E_{f_*,ε} ‖P_{>ℓ}(f_* − \hat{f})‖^2 = F_{>ℓ}^2 + o_P(1)$.`,
		Hypotheses: alongTheorem3(lightTop), Uses: []string{"m22/eq-53", "m22/lemma-5/eq-57"},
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
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			return errorTendsTo(q, (*proofSetting).level, onLevel(q))
		}).Weighing(3),
	}, {
		ID: "m22/prop-3/hypercube", Title: "The error from degree ℓ on when the top degrees are heavy", Where: "Proposition 3(b) and (c)",
		Statement:  `$E_{f_*,ε} ‖P_{≥ℓ}(f_* − \hat{f})‖^2 = F_ℓ^2 B(ψ,ζ_*) + (F_{>ℓ}^2 + σ^2) V(ψ,ζ_*) + F_{>ℓ}^2 + o_P(1)$.`,
		Hypotheses: alongTheorem3(assumption1c), Uses: []string{"m22/target-tail/hypercube", "m22/lemma-5/eq-57/hypercube", "m22/lemma-6"},
		Note: `Half of the target's squared norm above degree $ℓ$ lies on the top degrees of the hypercube, where two steps of the proof fail. ` +
			`They lower the error by a term of order $d^{−δ}$, which is still large where one can simulate, so the bridge includes them.`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequenceOn(c, numerics.Hypercube, c.Each("ell", 1, 2), c.Real("delta", 0.25, 0.95))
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
		Note: "Coefficients and noise are drawn from a Gaussian, a two-point or a heavy-tailed law, and the kernel and the target have degree ℓ+1.",
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			laws := map[string]numerics.EntryLaw{"Gaussian": numerics.GaussianEntries(), "signs": numerics.RademacherEntries(), "Lomax": numerics.HeavyEntries(0)}
			law := laws[c.Choice("law", "Gaussian", "signs", "Lomax")]
			ladder := q.ladder(3)
			traces := ladder.Cost
			ladder.Cost = func(d int) time.Duration {
				return traces(d) + time.Duration(q.domain.Dim(d, q.ell+1)*(6*q.samples(d)+30*runs))
			}
			ladder.Bytes = func(d int) int64 { return int64(32 * q.domain.Dim(d, q.ell+1) * q.samples(d)) }
			return oracles.Sequence{Ladder: ladder, InMean: true, Scale: q.energyLevel + q.energyHigh + q.noise, Trial: func(d int, rng *rand.Rand) float64 {
				s, draw := q.at(d, rng), law.Sampler(d, rng)
				s.mu, s.energy = s.mu[:q.ell+2], s.energy[:q.ell+2]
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
