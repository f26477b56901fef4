package appendixb

import (
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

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

func equation47() []oracles.Claim {
	deviation := proofQuantity{norms(2), func(s *proofSetting) float64 {
		return max(s.distanceFromScalar(s.above().Keep(s.mu)), s.distanceFromScalar(s.above().Keep(s.timesXi(s.mu))))
	}}
	light := oracles.Claim{
		ID: "m22/eq-47", Title: "The high-degree parts of H and M are nearly scalar", Where: "Appendix B.1, eq 47",
		Statement: `$H_{>ℓ} = κ_H (I + Δ_H)$ and $M_{>ℓ} = κ_M (I + Δ_M)$, with $κ_H = ∑_{k>ℓ} ξ_k B(d,k)$, $κ_M = ∑_{k>ℓ} ξ_k^2 B(d,k)$, ` +
			`and $‖Δ_H‖_{\mathrm{op}}$ and $‖Δ_M‖_{\mathrm{op}}$ both $o_P(1)$.`,
		Hypotheses: alongTheorem3(lightTop), Uses: []string{"m22/prop-6/uniform", "m22/cor-1"}, Note: twoRepairs("m22/eq-47/hypercube"),
		Quantity: `$\max(‖Δ_H‖_{\mathrm{op}}, ‖Δ_M‖_{\mathrm{op}})$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			q := drawProofSequence(c)
			sequence := q.vanishes(deviation)
			sequence.Bridge = func(d int) float64 {
				s := q.spectrum(d)
				return max(q.momentOfDistance(d, s.above().Keep(s.mu), 1), q.momentOfDistance(d, s.above().Keep(s.timesXi(s.mu)), 1))
			}
			return sequence
		}),
	}
	heavy := oracles.Claim{
		ID: "m22/eq-47/hypercube", Title: "M above degree ℓ is nearly scalar when the top degrees are heavy", Where: light.Where,
		Statement: light.Statement, Hypotheses: alongTheorem3(models.Assumption1c), Uses: light.Uses,
		Note:   underCorollary1,
		Remark: true,
		Erratum: &oracles.Erratum{
			Grade: oracles.Gap,
			Reason: `The full parity alone adds an eigenvalue $n ξ_{d,d}^2$ of order $d^{−ℓ−2δ}$ to $M_{>ℓ}$, while $κ_M$ may be of order $d^{−ℓ−1}$. ` +
				`For $δ ≤ 1/2$ the matrix is not close to a multiple of the identity.`,
			Confirmation: simulatedExample + `With $ℓ = 1$ and $ξ_{d,d} = d^{−5/4}$ added, $‖Δ_M‖$ is 4.7 at $d = 100$ and 9.7 at $d = 400$.`,
			Repair:       `Assume the decay of Lemma 10 on the top degrees, or claim only $n ‖M_{>ℓ}‖_{\mathrm{op}} = O_P(d^{−1} + d^{−2δ})$.`,
			Consequence:  `The rate in eq 57 fails with it. Proposition 3 needs only $n ‖M_{>ℓ}‖_{\mathrm{op}} = o_P(1)$, and survives.`,
		},
		Quantity: `$\max(‖Δ_H‖_{\mathrm{op}}, ‖Δ_M‖_{\mathrm{op}})$`,
		Check:    oracles.Limit(func(c *oracles.Case) oracles.Sequence { return drawVeryHeavySequence(c).vanishes(deviation) }),
	}
	return []oracles.Claim{light, heavy, heavy.Corrected(`$n ‖M_{>ℓ}‖_{\mathrm{op}} = O_P(d^{−1} + d^{−2δ})$.`,
		oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawVeryHeavySequence(c)
			return q.isBigO(-2*q.delta, proofQuantity{products(1), func(s *proofSetting) float64 { return s.size() * symmetricNorm(s.M(s.above())) }})
		})).Plotting(`$n ‖M_{>ℓ}‖_{\mathrm{op}}$`)}
}
